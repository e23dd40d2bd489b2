"""Reading and searching the site in Chromium."""

import pytest

from support.websites import MARKUP

KINDS_OF_PAGE = [
    "index.html",
    "search.html?q=permit",
    "sheds/index.html",
    "sheds/check.html",
    "sheds/check.html#floor_area=200",
    "sheds/check.html#floor_area=200&paved_share=55&height=14&neighbors=lake;school&applied=",
    "sheds/section-12-9.1.html",
    "sheds/trees.html",
    "sheds/tree-height_standard.html#floor_area=200&height=14",
    "sheds/thresholds.html",
    "sheds/map.html",
    "sheds/glossary.html",
    "sheds/findings.html",
    "404.html",
    "../code/alder/section-4.2.html",
    "../code/alder/section-5-2.html",
]


def faults_of(page):
    """Serious faults of accessibility, with everything unfolded; and a page wider than its screen."""
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page.wait_for_function(
        "!document.querySelector('#stage:empty:not(:has(+ #compared > *)), .hits:empty, .tree:not(:has(.lit))')"
    )
    page.evaluate("document.querySelectorAll('#page details').forEach((each) => (each.open = true))")
    found = axe.run(page, options={"preload": False, "resultTypes": ["violations"]}).response["violations"]
    faults = [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]
    return faults + ["too wide"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize(("screen", "scheme"), [("desktop", "light"), ("phone", "dark")])
def test_every_kind_of_page_is_accessible(sheds, code, visit, screen, scheme):
    page, faults = visit("about:blank", screen, scheme), {}
    for name in KINDS_OF_PAGE:
        page.goto(f"{sheds.as_uri()}/{name}")
        faults[name] = faults_of(page)
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    ("name", "screen", "scheme"),
    [
        ("compare.html", "phone", "light"),
        ("bellevue/check.html#project_type=other", "desktop", "dark"),
        ("somerset/section-15-8-4.html", "phone", "light"),
        ("bellevue/tree-article_applies.html#project_type=other", "desktop", "dark"),
    ],
)
def test_the_villages_pages_are_accessible(villages, served, visit, name, screen, scheme):
    assert faults_of(visit(f"{served(villages)}/{name}", screen, scheme)) == []


def search(page, words):
    page.get_by_role("searchbox").first.fill(words)
    page.keyboard.press("Enter")
    page.locator(".hits a").first.wait_for()
    return page.locator(".hits a")


@pytest.mark.parametrize("how", ["file", "served"])
def test_search_finds_a_citation(villages, served, visit, how):
    home = villages / "somerset" / "glossary.html"
    page = visit(home if how == "file" else served(home))
    search(page, "400-46C(3)").first.click()
    assert page.locator(":target .words").inner_text().split()[:2] == ["(3)", "Infiltration."]


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("12-9.1", "§ 12-9.1 Rain"),
        ("12-9.9", "§ 12-9.9 Height and setback"),
        ("12-9.10", "§ 12-9.10 Permits"),
        ("Sec. 12–9.9 b (2)", "§ 12-9.9B(2)"),
        ("schools", "§ 12-9.9B(2)"),
        ("paved share", "PAVED SHARE"),
    ],
)
def test_search_puts_the_right_provision_first(sheds, visit, words, first):
    found = [" ".join(title.split()) for title in search(visit(sheds / "index.html"), words).all_inner_texts()]
    assert found[0] == first
    assert words != "12-9.1" or "§ 12-9.10 Permits" not in found


def test_references_and_terms_show_a_preview(sheds, visit):
    page = visit(sheds / "sheds" / "section-12-2.html")
    page.get_by_role("link", name="Subsection B").first.hover()
    page.get_by_role("tooltip").get_by_text("A shed under 120 square feet is exempt").wait_for()
    page.keyboard.press("Escape")
    page.locator("a.term").first.focus()
    page.get_by_role("tooltip").get_by_text("A small building that no one lives in.").wait_for()


def test_a_tap_on_a_term_shows_its_meaning(sheds, visit):
    page = visit(sheds / "sheds" / "section-12-2.html", "phone", has_touch=True)
    page.locator("a.term").first.tap()
    page.get_by_role("tooltip").get_by_text("A small building").wait_for()
    assert page.url.endswith("section-12-2.html")


@pytest.mark.parametrize(
    ("site", "file", "address", "citation"),
    [
        ("sheds", "sheds/section-12-9.9.html#12-9.9B-2", "12-9.9B(2)",
         "Town of Alder (invented), Sheds and Paving § 12-9.9B(2)"),
        ("code", "alder/section-4.2.html#4.2.1", "4.2.1",
         "Town of Alder, Alder Code § 4.2.1 (a restatement, not the enacted text)"),
    ],
)  # fmt: skip
def test_a_citation_is_copied_with_its_link(request, served, visit, site, file, address, citation):
    link = f"{served(request.getfixturevalue(site))}/{file}"
    page = visit(link.partition("#")[0], permissions=["clipboard-read", "clipboard-write"])
    page.locator(f"[data-copy='{address}']").click()
    page.get_by_role("status").get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == f"{citation} {link}"


def test_search_matches_words_and_not_their_beginnings_or_their_spacing(code, visit):
    page = visit(code / "search.html")
    for words, sections in {
        "fee": ["5-1"],
        "fees": ["5-1"],
        "feet": ["4.2.1", "4.2.2"],
        "stormwater": ["1-1", "5-1"],
        "storm water": ["1-1", "5-1"],
        "wetland setback": ["4.2.1"],
        "pave": ["4.2.2"],
        "wetl": ["4.2"],
        "fee zeppelin": ["5-1"],
        "9-99": [],
    }.items():
        page.locator("#query").fill(words)
        page.wait_for_function("document.querySelector('#page [role=status]').textContent")
        titles = [title.split() for title in page.locator(".hits a").all_inner_texts()]
        assert sorted(title[1] for title in titles if title[0] == "§") == sections, words
        assert ("Nothing has all" in page.inner_text("#page [role=status]")) == ("zeppelin" in words)


def test_the_address_of_an_inner_section_leads_to_its_place(code, visit):
    page = visit(code / "alder" / "section-4.2.2.html")
    page.wait_for_url("**/section-4.2.html#4.2.2")
    assert "Paving" in page.inner_text(":target")


def test_a_wide_table_prints_whole(code, visit):
    pypdfium2 = pytest.importorskip("pypdfium2")
    printed = pypdfium2.PdfDocument(visit(code / "alder" / "section-5-2.html").pdf(prefer_css_page_size=True))
    text = "".join("".join(each.get_textpage().get_text_bounded().split()) for each in printed)
    assert all(f"{row},{column:03}" in text for row in (1, 2) for column in range(20))
    assert "Page1of1" in text and "Arestatement" in text and "notlegaladvice" in text


def test_the_page_for_a_wrong_address_leads_home_from_any_depth(sheds, served, browser):
    page = browser.new_page()
    page.route("**/gone.html", lambda route: route.fulfill(status=404, path=sheds / "404.html"))
    page.goto(f"{served(sheds)}/sheds/old/gone.html")
    page.locator(f"a[href='{served(sheds)}/index.html']").click()
    assert page.inner_text("h1") == "Sheds and Paving"
    page.close()


def test_the_menu_opens_from_the_keyboard_on_a_phone(sheds, visit):
    page = visit(sheds / "index.html", "phone")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.locator(".md-sidebar--primary").get_by_role("link", name="Glossary").wait_for()


@pytest.mark.parametrize("builder", ["hostile", "by_zensical"])
def test_markup_stays_text_in_what_scripts_draw(request, builder, visit):
    site = request.getfixturevalue(builder)
    page = visit(site / "one" / "check.html")

    def shows(selector):
        page.locator(selector).filter(has_text=MARKUP).first.wait_for(state="attached")
        assert page.evaluate("window.ran ?? document.querySelector('#injected, img[src=x]')") is None

    shows("#prompt")
    page.locator(".choice").first.click()
    page.locator("#stage input").fill("5")
    page.keyboard.press("Enter")
    page.evaluate("document.querySelectorAll('.result').forEach((each) => (each.open = true))")
    for selector in (".label", ".result blockquote", ".because", ".checklist", "#ledger"):
        shows(selector)
    page.emulate_media(media="print")
    shows("#determination")
    page.emulate_media(media="screen")
    for name, selector in [
        ("one/tree-covered.html", "#page"),
        ("compare.html", ".side"),
        ("search.html?q=words", ".hits"),
    ]:
        page.goto(f"{site.as_uri()}/{name}")
        shows(selector)
    page.goto(f"{site.as_uri()}/one/section-1-2.html")
    page.get_by_role("link", name="§ 1-1", exact=True).hover()
    shows("#preview")

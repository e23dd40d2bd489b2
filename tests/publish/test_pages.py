"""What the built pages hold."""

import re

import pytest

from ordc.outputs.site.brand import contrast, read_color, shades
from ordc.pipeline import compile_file
from support.websites import MARKUP, SHEDS, faulty_links, read_page, text_of, texts

HEADER = "ordinance: Plain\n  id: plain\n\n"


def source(tmp_path, text):
    (tmp_path / "plain.ord").write_text(HEADER + text, encoding="utf-8")
    return tmp_path / "plain.ord"


def test_no_link_or_anchor_is_dead(villages, sheds):
    assert faulty_links(villages) == faulty_links(sheds) == []


def test_every_page_says_that_it_is_not_legal_advice(villages):
    assert [file.name for file in villages.rglob("*.html") if "not legal advice" not in file.read_text("utf-8")] == []


@pytest.mark.parametrize("id", ["bellevue", "somerset"])
def test_every_provision_has_its_words_and_citation_and_every_outcome_its_tree(villages, id):
    compilation = compile_file(id)
    pages = [read_page(file) for file in (villages / id).glob("section-*.html")]
    shown = {
        button.get("data-copy"): text_of(button.getparent().getparent())
        for page in pages
        for button in page.xpath("//*[@data-copy]")
    }
    assert shown.keys() == compilation.document.by_address.keys()
    for provision in compilation.document.provisions:
        assert not provision.depth or set(re.findall(r"[a-z]+", provision.text)) <= set(
            re.findall(r"[a-z]+", shown[provision.address])
        )
    assert all((villages / id / f"tree-{key}.html").is_file() for key in compilation.program.outcomes)


def test_a_section_has_its_table_rules_and_notes(sheds):
    page = sheds / "sheds" / "section-12-9.1.html"
    assert texts(page, "//*[@id='page']//th") == ["Paved share", "Rain"]
    assert texts(page, "//*[@class='aside rules']//li")[0].startswith(
        "The rain kept is 90% if the paved share is at most 40%"
    )
    reading, erratum = texts(page, "//*[@class='aside reading']")
    assert "not enacted" in reading and "gravel" in reading
    assert "not enacted" in erratum and "“§ 12-3B”" in erratum
    (link,) = read_page(page).xpath("//a[@class='erratum']")
    assert (link.text, link.get("href")) == ("§ 12-3B", "section-12-2.html#12-2B")


def test_a_table_of_rules_is_laid_out_as_in_the_source(build, tmp_path):
    text = """§ 1-1. Setbacks.

  | Bar \\| kept | b |

  fact: width, a length in feet
  fact: zone, one of "town", "country"
  outcome: setback, a length in feet
  table: setback by width, zone
    |               | "town" | "country" |
    | up to 20 feet | 3 feet | 10 feet   |
    | over 20 feet  | 6 feet | no rule   |
"""
    page = read_page(build("table", source(tmp_path, text)) / "plain" / "section-1-1.html")
    assert [[text_of(cell) for cell in row] for row in page.xpath("//tr")] == [
        ["Bar | kept", "b"],
        ["Width", "Zone: town", "Zone: country"],
        ["at most 20 feet", "3 feet", "10 feet"],
        ["more than 20 feet", "6 feet", "no rule"],
    ]


def test_cited_by_follows_errata(sheds):
    (about,) = texts(sheds / "sheds" / "section-12-2.html", "//*[@id='12-2B']//*[@class='about']")
    assert about.endswith("Cited by § 12-2A, § 12-2C, § 12-9.1")


def test_words_that_resume_after_a_list_stand_after_it(build, tmp_path):
    text = "§ 1-1. Fences.\n\nA. A fence of:\n\n  (1) Wood; or\n\n  (2) Wire,\n\nneeds a permit.\n"
    page = build("resumed", source(tmp_path, text)) / "plain" / "section-1-1.html"
    assert texts(page, "//p[@class='is-prose']") == ["A fence of:", "Wood; or", "Wire,", "needs a permit."]


def test_enacted_words_stand_beside_the_restatement(build, tmp_path):
    enacted = tmp_path / "enacted.txt"
    enacted.write_text("§ 12-2. Applicability.\n\nA. No person shall erect a shed.\n\nB. Saving small ones.\n", "utf-8")
    page = build("official", SHEDS, "--official", enacted) / "sheds" / "section-12-2.html"
    assert texts(page, "//*[@id='12-2A']/*[@class='enacted']/p") == ["No person shall erect a shed."]
    assert texts(page, "//*[@id='12-2A']/*[@class='words']/p")[0].startswith("Every shed needs a permit")


@pytest.mark.parametrize("text", ["", "Only a preamble.\n", "§ 1-1. Fences.\n\nA. Under Subsection B.\n\nB. Words.\n"])
def test_a_source_with_no_rules_gets_a_site_with_no_interview(build, tmp_path, text):
    site = build("no-rules", source(tmp_path, text))
    assert faulty_links(site) == []
    assert not (site / "plain" / "check.html").exists()
    assert texts(site / "index.html", "//h1") == ["Plain"]


def test_a_page_of_a_long_code_does_not_carry_the_whole_menu(build, tmp_path):
    site = build(
        "long", source(tmp_path, "".join(f"§ 1-{n}. Topic.\n\nSee § 1-{n % 150 + 1}.\n\n" for n in range(1, 151)))
    )
    assert faulty_links(site) == []
    assert len(read_page(site / "plain" / "section-1-77.html").xpath("//a[contains(@class, 'md-nav__link')]")) < 50


def test_markup_stays_text_in_every_page(build, hostile_sources):
    site = build("hostile-pages", *hostile_sources, "--name", MARKUP + '"')
    for file in site.rglob("*.html"):
        assert read_page(file).xpath("//*[@id='injected' or @onerror or @onfocus]|//script[contains(., 'ran=1')]") == []
    section = site / "one" / "section-1-2.html"
    for place in (
        "//h1",
        "//title",
        "//p[@class='is-prose']",
        "//th",
        "//*[@class='aside reading']",
        "//*[@class='masthead-name']",
    ):
        assert MARKUP in texts(section, place)[0], place
    assert faulty_links(site) == []


def test_name_logo_and_color(build, tmp_path):
    (tmp_path / "seal").write_text('<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" id="seal"/>')
    site = build("branded", SHEDS, "--name", "Alder & Co", "--logo", tmp_path / "seal", "--color", "#7A1F2B")
    (name,) = read_page(site / "index.html").xpath("//*[@class='masthead-name']")
    assert text_of(name) == "Alder & Co"
    assert 'id="seal"' in (site / name.find("img").get("src")).read_text()
    assert "--brand: #7a1f2b" in (site / "assets" / "ordc" / "brand.css").read_text()


@pytest.mark.parametrize("color", ["#000", "#fff", "#ff0", "#777", "#00f", "f00"])
def test_any_color_leaves_text_readable(color):
    found = {name: read_color(shade) for name, shade in shades(color).items()}
    assert contrast(found["brand"], found["on-brand"]) >= 4.5
    assert contrast(found["brand-on-light"], read_color("#fff")) >= 4.5
    assert contrast(found["brand-on-dark"], read_color("#20262d")) >= 4.5


def test_zensical_builds_the_same_pages(hostile, by_zensical):
    def pages(site):
        places = "//title|//*[@id='page']|//*[@id='page']//@href|//*[@id='page']//@src|//footer|//*[@id='injected']"
        return {
            file.relative_to(site): [
                each if isinstance(each, str) else text_of(each) for each in read_page(file).xpath(places)
            ]
            for file in site.rglob("*.html")
        }

    assert pages(by_zensical) == pages(hostile)
    assert faulty_links(by_zensical) == []

"""The interview in Chromium: whole interviews against the interpreter, and the parts of one question."""

import json
import random
import shutil
from datetime import date
from pathlib import Path
from urllib.parse import urlencode

import pytest

from ordc.explain.overview import overview
from ordc.loading import load_program
from ordc.run.facts.files import read_facts_file
from ordc.run.facts.sites import read_site
from support.firefox import firefox
from support.interviews import Keyboard, Mouse, results, saved_facts, unfold, words
from support.programs import random_facts

EXAMPLES = Path(__file__).parents[2] / "examples"
DAY = date(2026, 6, 1)
ON_DAY = f"#_on={DAY}"
SHED = "#floor_area=200&paved_share=55&height=14&neighbors=lake&applied=none"
HOUSE = {"project_type": "one or two family dwelling", "land_disturbance": "14000", "in_common_plan": False}


def check_results(page, program, facts):
    found = overview(program, read_site(program, facts), DAY)
    assert results(page) == {(line.key, line.kind) for line in found.lines}
    assert found.headline in words(page, "#verdict")
    return found


@pytest.fixture
def bellevue(villages, visit):
    return lambda fragment="", **options: visit(villages / "bellevue" / "check.html", fragment=fragment, **options)


@pytest.fixture
def shed(sheds, visit):
    return lambda fragment="", **options: visit(sheds / "sheds" / "check.html", fragment=fragment, **options)


@pytest.fixture
def yard(yards, visit):
    return lambda fragment="": visit(yards / "yards" / "check.html", fragment=fragment)


def test_a_homeowner_is_told_no_in_a_sentence_with_the_deciding_facts(bellevue):
    page = bellevue(screen="phone")
    hands = Keyboard(page)
    assert "who needs a stormwater permit" in words(page, ".opening")
    assert "silviculture: logging" in words(page, "#stage") and "mill and crush: the old" in words(page, "#stage")
    assert hands.finish(HOUSE) == list(HOUSE)
    assert words(page, "#prompt") == "You do not need a stormwater permit."
    assert "(14,000 square feet) is less than 1 acre" in words(page, "#verdict")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_yes_says_why_and_what_to_do_next(bellevue):
    page = bellevue()
    Mouse(page).finish(HOUSE | {"in_common_plan": True})
    assert words(page, "#prompt") == "You need a stormwater permit before work starts."
    assert "The work is part of a subdivision" in words(page, "#verdict")
    assert words(page, "#next li").startswith("Apply to the Public Works Department")
    titles = page.locator("#topics .choice span").evaluate_all("(all) => all.map((each) => each.firstChild.data)")
    assert len(set(titles)) == len(titles) <= 10


def test_a_resident_who_knows_nothing_is_soon_done_and_never_asked_for_an_engineers_figures(bellevue):
    page, program = bellevue("#project_type=other&*within_jurisdiction=yes&*state_agency=no"), load_program("bellevue")
    hands = Mouse(page)
    page.get_by_role("button", name="Every topic").click()
    asked = hands.finish({})
    assert 0 < len(asked) <= 15
    assert not any(program.fact(key).words.asked_of or program.fact(key).judge for key in asked)
    assert "Cannot be decided yet" in words(page, "#verdict") and "Have the engineer answer" in words(page, "#next")


@pytest.mark.parametrize("id", ["bellevue", "somerset"])
def test_an_engineers_whole_interview_matches_the_interpreter(villages, visit, tmp_path, id):
    facts = read_facts_file(EXAMPLES / f"{id}-shop.toml")
    page = visit(villages / id / "check.html", fragment=ON_DAY)
    hands = Mouse(page)
    hands.finish(facts)
    page.get_by_label("questions for the engineer").check()
    page.get_by_role("button", name="Water quality about").click()
    assert "tss_reduction_achieved" in hands.finish(facts)
    found = check_results(page, load_program(id), read_facts_file(saved_facts(page, tmp_path)))
    assert {line.kind for line in found.lines if line.key == "tss_standard"} <= {"met", "judgment"}


@pytest.mark.parametrize("id", ["bellevue", "somerset"])
def test_links_to_random_sites_match_the_interpreter(villages, visit, id):
    program, chance = load_program(id), random.Random(6)
    page = visit(villages / id / "check.html")
    for _ in range(2):
        facts = {key: value for key, value in random_facts(program, chance).items() if key in program.facts}
        texts = {key: json.dumps(value) if isinstance(value, list) else value for key, value in facts.items()}
        page.goto("about:blank")
        page.goto(f"{(villages / id / 'check.html').as_uri()}{ON_DAY}&{urlencode(texts)}")
        if Mouse(page).at != "verdict":
            page.get_by_role("button", name="See the answer so far").click()
        check_results(page, program, facts)


def test_a_whole_interview_in_firefox(villages, tmp_path):
    program = shutil.which("firefox-esr") or pytest.skip("there is no firefox-esr on the PATH")
    with firefox(program, tmp_path) as browser:
        browser.do("Navigate", url=(villages / "bellevue" / "check.html").as_uri())
        browser.at("[value='one or two family dwelling']", "ElementClick")
        browser.at("[data-path=land_disturbance] input", "ElementSendKeys", text="14 000\ue007")
        browser.at("[data-path=in_common_plan] [name=back]", "ElementClick")
        assert browser.at("[data-path=land_disturbance] input", "GetElementProperty", name="value") == "14,000"
        browser.at("#stage .primary", "ElementClick")
        browser.at("[data-path=in_common_plan] [value=yes]", "ElementClick")
        browser.at("#confirm .primary", "ElementClick")
        assert browser.at("#verdict h2", "GetElementText") == "You need a stormwater permit before work starts."
        browser.at("#file", "ElementSendKeys", text=str(EXAMPLES / "bellevue-subdivision.toml"))
        assert browser.at("#verdict.is-unmet h2", "GetElementText") == "Does not comply"


@pytest.mark.parametrize("way", ["button", "browser"])
def test_going_back_keeps_every_answer(shed, way):
    page = shed()
    hands = Mouse(page)
    for text in ("200", "55", "14"):
        hands.write(text)
    address = page.url
    for path, text in (("height", "14"), ("paved_share", "55"), ("floor_area", "200")):
        hands.press("[name=back]") if way == "button" else page.go_back()
        assert page.locator(f"[data-path={path}] input").input_value() == text
        assert page.url == address
    page.reload()
    for path in ("floor_area", "paved_share", "height"):
        page.locator(f"[data-path={path}] .primary").click()
    assert (hands.at, page.url) == ("neighbors", address)


def test_back_works_from_a_link_and_undoes_starting_again(shed):
    page = shed("#floor_area=200&paved_share=55")
    hands = Mouse(page)
    hands.press("[name=back]")
    assert hands.at == "paved_share"
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start again").click()
    assert "=" not in page.url
    page.go_back()
    page.locator("[data-path=paved_share]").wait_for()
    assert page.url.endswith("#floor_area=200&paved_share=55")


def test_progress_counts_the_questions(shed):
    page = shed()
    hands = Mouse(page)
    assert words(page, ".progress").endswith("question 1 of about 5")
    hands.write("200")
    assert words(page, ".progress").endswith("question 2 of about 5")


def test_a_number_in_the_wrong_unit_is_queried(bellevue):
    page = bellevue("#project_type=one+or+two+family+dwelling&in_common_plan=no")
    hands = Mouse(page)
    hands.write("1.5")
    assert hands.at == "land_disturbance" and "Did you mean 1.5 acres?" in words(page, "#fault")
    hands.press("[name=instead]")
    assert "You need a stormwater permit" in words(page, "#stage")
    page = bellevue("#project_type=one+or+two+family+dwelling&in_common_plan=no&land_disturbance=1.5")
    Mouse(page)
    assert "Did you mean 1.5 acres?" in words(page, "#verdict")


@pytest.mark.parametrize(
    ("typed", "read"),
    [("40 000", "40,000 square feet"), ("1\u202f200.5", "1,200.5 square feet"), ("1 1/2 acres", "1 1/2 acres")],
)
def test_numbers_are_read_as_people_write_them(shed, typed, read):
    page = shed()
    Mouse(page).write(typed)
    assert read in words(page, "#ledger")


def test_impossible_answers_are_refused_or_queried(yard):
    page = yard("#trees=none&lot_area=5000")
    hands = Mouse(page)
    hands.write("-3")
    assert "cannot be negative" in words(page, "#fault")
    hands.write("6000")
    assert "paved area (6,000 square feet) is more than lot area" in words(page, "#fault")
    hands.press("[name=anyway]")
    assert words(page, "#prompt") == "The facts contradict one another"
    page.locator("#next").get_by_role("button", name="Change paved area").click()
    hands.write("600")
    assert hands.at == "confirm"


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [([".primary"], "Complies"), (["input", ".primary"], "Does not comply"), (["[name=unknown]"], "Provisional")],
)
def test_it_ends_by_confirming_what_the_verdict_rests_on(yard, keys, verdict):
    page = yard("#trees=none&lot_area=5000")
    hands = Mouse(page)
    hands.write("600")
    assert words(page, "#confirm .choice") == "The lot is not on the shore § 5-2"
    for key in keys:
        hands.press(key)
    assert words(page, "#prompt").startswith(verdict)


def test_lists_within_lists_get_another_item_and_each_has_its_results(yard, tmp_path):
    page = yard("#lot_area=5000&paved_area=100")
    hands = Mouse(page)
    hands.finish({"trees": ("oak", "No. 2"), "diameter": "12", "start": "22:30"})
    assert ("hours_standard", "unmet") in results(page) and "10:30 p.m." in words(page, "#ledger")
    page.locator("[data-add='trees.oak.stems']").click()
    assert hands.finish({"trees.oak.stems": ("a", "b"), "diameter": "9"}) == [
        "trees.oak.stems",
        "trees.oak.stems.b.diameter",
    ]
    assert words(page, "[data-list=trees] > .group > summary") == "Tree “oak” 1 not met Tree “No. 2” 1 met"
    page.locator("[data-add=trees]").click()
    page.locator(".names p").nth(1).get_by_role("button", name="Remove").click()
    hands.name_items(["elm", "elm"])
    assert "name of its own" in words(page, "#fault")
    assert hands.finish({"trees": ("elm", "ash"), "diameter": "1"}) == ["trees", "trees.ash.diameter"]
    assert read_facts_file(saved_facts(page, tmp_path))["trees"] == {
        "elm": {"stems": {"a": {"diameter": "12 inches"}, "b": {"diameter": "9 inches"}}},
        "ash": {"diameter": "1 inches"},
    }


def test_a_new_item_inherits_nothing_that_was_said_of_the_others(yard):
    page = yard('#lot_area=5000&paved_area=100&start=08:00&diameter=5&trees=["a","b"]')
    hands = Mouse(page)
    page.locator("[data-add=trees]").click()
    assert hands.finish({"trees": ("a", "b", "c"), "diameter": "30"}) == ["trees", "trees.c.diameter"]
    assert words(page, "[data-list=trees] > .group > summary").endswith("“b” 1 met Tree “c” 1 not met")


def test_a_source_without_plain_words_starts_with_its_sections(yards, visit):
    page = visit(yards / "parking" / "check.html")
    hands = Mouse(page)
    hands.press(".choice:has-text('Signs')")
    hands.finish({"frontage": "80", "sign_area": "110", "district": "business"})
    assert words(page, "#prompt") == "Does not comply"
    assert "sign area is at most 100 square feet" in words(page, "#next")


def test_not_knowing_is_never_taken_for_no(shed):
    page = shed()
    Mouse(page).finish({})
    assert {kind for _, kind in results(page)} == {"waiting"}


def test_the_kinds_of_result_look_different(shed):
    page = shed("#floor_area=200&height=14&neighbors=lake;school&applied=none&paved_share=")
    kinds = {
        "decision_due": "inapplicable",
        "rain_kept": "waiting",
        "height_standard": "judgment",
        "setback": "conflict",
    }
    assert results(page) >= kinds.items()
    look = "(badge) => [getComputedStyle(badge).backgroundColor, getComputedStyle(badge, '::before').content]"
    grounds, signs = zip(*(page.locator(f"[data-outcome={key}] .badge").evaluate(look) for key in kinds), strict=True)
    assert len(set(grounds)) == len(set(signs)) == 4


def test_reasons_give_the_words_the_numbers_and_what_would_change_them(shed):
    page = shed(SHED)
    page.locator("[data-outcome=rain_kept] > summary").click()
    rain = words(page, "[data-outcome=rain_kept]")
    assert "(55%) is more than 40%" in rain and "A lot shall soak up this much rain" in rain
    assert "If paved share were 40% or less, this would be 90%." in rain
    assert "If floor area were under 120 square feet, this would not apply." in rain
    page.get_by_role("link", name="See your path").click()
    page.get_by_role("link", name="Back to your answers").click()
    assert ("rain_kept", "answer") in results(page)


def test_a_finding_can_be_recorded_and_withdrawn(shed):
    page = shed("#floor_area=100")
    page.get_by_text("For an official to find").click()
    for choice, kind in (("Yes", "answer"), ("No finding yet", "exempt")):
        page.get_by_role("button", name="Change: hazard found").first.click()
        assert "Only the Inspector can make this finding" in words(page, "#stage")
        page.locator("#stage").get_by_role("button", name=choice).click()
        Mouse(page).finish({})
        assert ("permit_required", kind) in results(page)


def test_a_shared_link_restores_the_answers_and_sends_none(sheds, served, visit):
    page = visit(served(sheds / "sheds" / "check.html"), permissions=["clipboard-read", "clipboard-write"])
    hands, requests = Mouse(page), []
    page.on("request", lambda request: requests.append(request.url))
    hands.finish({"floor_area": "200", "paved_share": "55"})
    page.get_by_role("button", name="Copy a link").click()
    page.get_by_role("status").get_by_text("Copied").wait_for()
    assert results(visit(page.evaluate("navigator.clipboard.readText()"))) == results(page)
    assert [url for url in requests if not url.endswith("/logo.svg")] == []


def test_a_link_of_the_first_release_still_opens(bellevue):
    page = bellevue("#project_type=other&_about=s-400-46C-1+tss_reduction_required&land_disturbance=3+acres&site_area=")
    Mouse(page)
    assert "3 acres" in words(page, "#ledger") and "I don’t know" in words(page, "#ledger")
    assert words(page, ".toast") == "" and "You need a stormwater permit" in words(page, "#stage")


def test_a_damaged_link_keeps_what_it_can(shed):
    page = shed('#floor_area=200&height=tall&__proto__=1&neighbors=["moon"&_on=someday&x=%&parts=[1]')
    assert Mouse(page).at == "paved_share"
    assert "Left out 6 answers" in words(page, ".toast")


def test_a_division_by_zero_spoils_only_its_own_result(yards, visit):
    page = visit(yards / "fees" / "check.html", fragment="#lots=0")
    unfold(page)
    assert "divides by zero" in words(page, "#verdict") and words(page, "[data-outcome=fee]") == "Fee: $5"
    page.get_by_role("button", name="Change: lots").click()
    page.keyboard.press("Enter")
    assert "divides by zero" in words(page, "#fault")


def test_a_day_before_the_ordinance_has_no_answer(shed):
    page = shed(SHED)
    page.get_by_label("As of").fill("2019-01-01")
    page.keyboard.press("Enter")
    assert "holds no text for that day" in words(page, "#verdict")


def test_every_screen_is_accessible_on_a_phone(yards, visit):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page = visit(yards / "yards" / "check.html", "phone", "dark")
    hands, faults = Mouse(page), {}

    def check():
        found = axe.run(page, "#page", {"preload": False, "resultTypes": ["violations"]}).response["violations"]
        faults[hands.at] = [each["id"] for each in found if each["impact"] in ("serious", "critical")]
        faults[hands.at] += ["too wide"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")

    check()
    for value in (("oak",), "12", "08:00", "5000", "6000"):
        hands.answer(value)
    check()
    hands.write("600")
    check()
    hands.press(".primary")
    unfold(page)
    check()
    page.get_by_role("button", name="Print the letter").click()
    check()
    assert faults == {screen: [] for screen in ("trees", "paved_area", "confirm", "verdict", "letter")}

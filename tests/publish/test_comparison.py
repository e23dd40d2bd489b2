"""One project under two ordinances: carrying it between their interviews, and the page that compares them."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from ordc.outputs.site.interview import concepts
from ordc.pipeline import compile_file
from support.interviews import Mouse, words

HOUSE = "#project_type=one+or+two+family+dwelling&land_disturbance=5000&in_common_plan=no"
SOMERSETS_OWN = {"development_type": "redevelopment", "initial_construction": False}


def answers(page):
    return dict(parse_qsl(urlsplit(page.url).fragment))


@pytest.fixture
def open_at(villages, visit):
    """Opens pages of the site one after another, in one tab."""
    page = visit("about:blank", permissions=["clipboard-read", "clipboard-write"])

    def go(address):
        page.goto("about:blank")
        page.goto(f"{villages.as_uri()}/{address}")
        return page, Mouse(page)

    return go


def carry(page, village):
    page.get_by_role("link", name="Try the same project").click()
    page.wait_for_url(f"**/{village}/check.html*")
    return Mouse(page)


def test_only_what_means_the_same_is_carried_and_the_way_back_loses_nothing(open_at):
    page, _ = open_at(f"bellevue/check.html{HOUSE}&within_jurisdiction=no&runoff_hazard_found=yes&watershed=other")
    before = answers(page)
    carry(page, "somerset")
    assert answers(page) == {"project_type": "single family or duplex", "land_disturbance": "5000 square feet"}
    assert "Carried over 2 answers" in words(page, "#carried")
    carry(page, "bellevue")
    assert answers(page) == before


def test_other_is_not_carried_to_an_ordinance_with_more_choices(open_at):
    page, _ = open_at(
        'somerset/check.html#project_type=other&development_areas=["a"]&development_areas.a.land_disturbance=9000'
    )
    assert carry(page, "bellevue").at == "project_type"
    assert answers(page)["development_areas.a.land_disturbance"] == "9000 square feet"


@pytest.mark.parametrize(("choice", "area"), [("Keep my answers", "3 acres"), ("Replace them", "5000 square feet")])
def test_answers_to_another_project_are_replaced_only_on_request(open_at, choice, area):
    open_at("somerset/check.html#land_disturbance=3+acres")
    page, _ = open_at(f"bellevue/check.html{HOUSE}")
    assert carry(page, "somerset").at == "clash" and "3 acres" in words(page, "#clash")
    page.get_by_role("button", name=choice).click()
    assert answers(page)["land_disturbance"] == area


def test_without_same_as_only_a_measurement_means_the_same_in_another_town(tmp_path):
    facts = "  fact: inside, yes or no\n  fact: height, a length in feet\n  fact: paid, money\n"
    found = []
    for town in ("Alder", "Birch"):
        (tmp_path / "a.ord").write_text(
            f"ordinance: A\n  id: a\n  jurisdiction: {town}\n\n§ 1. A.\n\nB.\n\n{facts}", "utf-8"
        )
        found.append(concepts(compile_file(tmp_path / "a.ord").program).items())
    assert [key for key, _ in found[0] & found[1]] == ["height"]


def test_the_comparison_shows_one_project_its_inputs_and_the_differences_first(open_at):
    open_at(f"bellevue/check.html{HOUSE}")
    page, hands = open_at("compare.html")
    assert hands.finish(SOMERSETS_OWN) == list(SOMERSETS_OWN)
    assert words(page, "#inputs tbody tr").startswith("Kind of project A house or duplex")
    applies = words(page, "#verdicts .differs >> nth=0")
    assert "You do not need a stormwater permit" in applies and "You need a storm water permit" in applies
    assert page.locator("#differences tbody tr").count() == page.locator("#differences .differs").count() > 0
    shown = words(page, "#compared")
    page.get_by_role("button", name="Copy a link").click()
    page.get_by_role("status").get_by_text("Copied").wait_for()
    link = page.evaluate("sessionStorage.clear(), navigator.clipboard.readText()")
    assert words(open_at(f"compare.html#{urlsplit(link).fragment}")[0], "#compared") == shown
    page.get_by_role("button", name="Change: land disturbance").click()
    hands.write("2 acres")
    assert all("land_disturbance=2+acres" in own for own in answers(page).values())
    assert "do not need" not in words(page, "#verdicts")


def test_two_projects_are_never_shown_as_one(open_at):
    open_at("somerset/check.html#project_type=other&site_area=30+acres")
    open_at(f"bellevue/check.html{HOUSE}")
    page, _ = open_at("compare.html")
    assert "Village of Somerset are of another project" in words(page, "#compared")
    assert "30 acres" not in words(page, "#inputs")
    page.get_by_role("button", name="Compare that project instead").click()
    assert "30 acres" in words(page, "#inputs") and "house" not in words(page, "#inputs")


def test_without_a_project_the_comparison_is_short(open_at):
    page, hands = open_at("compare.html")
    assert hands.at == "project_type"
    assert page.evaluate("document.documentElement.scrollHeight / innerHeight") < 3


def test_a_question_whose_choices_differ_is_asked_once_under_each(open_at):
    page, hands = open_at("compare.html")
    facts = {"project_type": "other", "development_type": "new development", "land_disturbance": "2 acres"}
    facts |= {"initial_construction": True, "platted_before_adoption": False, "adjacent_waters": ["stream"]}
    hands.finish(facts)
    page.get_by_role("button", name="Answer more").click()
    assert hands.finish(facts).count("adjacent_waters") == 2
    assert all("adjacent_waters" in own for own in answers(page).values())

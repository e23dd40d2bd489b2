"""The interview in Chromium, against the interpreter."""

import json
import random
from datetime import date
from pathlib import Path
from urllib.parse import urlencode

import pytest

from ordc.explain.summary import gap_at
from ordc.graph.values import show, to_json
from ordc.pipeline import compile_file
from ordc.run.evaluate import evaluate
from ordc.run.facts.files import read_facts_file
from ordc.run.facts.sites import read_site
from ordc.run.results import outcomes_of
from support.programs import random_facts
from support.websites import SHEDS

EXAMPLES = Path(__file__).parents[2] / "examples"
DAY = date(2026, 6, 1)
ON_DAY = f"#_on={DAY}"
SHED = "#floor_area=200&paved_share=55&height=14"


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, selector):
        self.page.locator(f"#stage {selector}").click()

    def write(self, text):
        self.page.locator("#stage input").fill(text)
        self.page.keyboard.press("Enter")


class Keyboard(Mouse):
    def press(self, selector):
        target = self.page.locator(f"#stage {selector}").element_handle()
        for _ in range(60):
            if target.evaluate("(target) => target === document.activeElement"):
                return self.page.keyboard.press("Space")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {selector}")

    def write(self, text):
        if self.page.locator("#stage [type=date]").count():
            text = date.fromisoformat(text).strftime("%m%d%Y")
        if not self.page.locator("#stage input:focus").count():
            self.press("input")
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")


def answer(hands, fact, site):
    value = to_json(site[fact.key], fact.type) if fact.key in site else ...
    if value is ...:
        hands.press("[name=unknown]")
    elif value is None:
        hands.press("button[value=none]")
    elif isinstance(value, list):
        for choice in value or [""]:
            hands.press(f"input[value={json.dumps(choice)}]")
        hands.press(".primary")
    elif fact.type.kind in ("number", "date"):
        hands.write(str(value))
    else:
        hands.press(f"button[value={json.dumps(show(value, fact.type))}]")


def interview(hands, program, site):
    """Answers to the end, checking that each question can still matter. Returns the facts given."""
    given, asked, stage = {}, set(), hands.page.locator("#stage > *")
    while (step := stage.evaluate("(stage) => stage.dataset.fact ?? stage.id")) != "finished":
        if step == "topics":
            hands.press("button:has-text('everything')")
            continue
        outcomes = outcomes_of(evaluate(program, given, DAY)).values()
        assert any(step in outcome.missing for outcome in outcomes)
        assert step not in asked and not program.fact(step).judge
        answer(hands, program.fact(step), site)
        asked.add(step)
        given |= {step: site[step]} if step in site else {}
    waiting = {key for outcome in outcomes_of(evaluate(program, given, DAY)).values() for key in outcome.missing}
    assert all(key in asked or program.fact(key).judge for key in waiting)
    return given


def expected_badge(trace, decision, outcome):
    if outcome.status == "conflict" or (outcome.status == "not_applicable" and gap_at(trace, decision)):
        return "the ordinance is unclear"
    if outcome.judge or (outcome.missing and all(trace.program.fact(key).judge for key in outcome.missing)):
        return "an official must decide"
    if outcome.status == "unknown":
        return "more facts needed"
    if decision.type.kind == "boolean":
        return "yes" if outcome.value else "no"
    if outcome.status == "not_applicable":
        return "not required" if any(rule.requirement for rule in decision.rules) else "does not apply"
    if decision.combination == "union":
        return f"{len(outcome.value)} item{'s' * (len(outcome.value) != 1)}"
    return show(outcome.value, decision.type).lower()


def badges(page):
    page.locator(".result").first.wait_for(state="attached")
    script = (
        "(all) => all.map((each) => [each.dataset.outcome, each.querySelector('.badge').textContent.toLowerCase()])"
    )
    return dict(page.locator(".result").evaluate_all(script))


def check_results(page, program, facts):
    trace = evaluate(program, facts, DAY)
    expected = {key: expected_badge(trace, program.decision(key), each) for key, each in outcomes_of(trace).items()}
    assert badges(page) == expected


def reasons(page, key):
    page.locator(f"[data-outcome={key}] > summary").click()
    return " ".join(page.locator(f"[data-outcome={key}] .reasons > div").inner_text().split())


@pytest.mark.parametrize(
    ("example", "hands", "screen"),
    [
        ("bellevue-shop", Keyboard, "desktop"),
        ("bellevue-house", Mouse, "desktop"),
        ("somerset-shop", Mouse, "phone"),
        ("somerset-garage", Keyboard, "phone"),
    ],
)
def test_a_whole_interview_matches_the_interpreter(villages, visit, tmp_path, example, hands, screen):
    id = example.split("-")[0]
    program = compile_file(id).program
    site = read_site(program, read_facts_file(EXAMPLES / f"{example}.toml")).facts
    page = visit(villages / id / "check.html", screen, fragment=ON_DAY)
    given = interview(hands(page), program, site)
    check_results(page, program, given)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a facts file").press("Enter")
    download.value.save_as(tmp_path / "saved.toml")
    assert read_site(program, read_facts_file(tmp_path / "saved.toml")).facts == given


@pytest.mark.parametrize("id", ["bellevue", "somerset"])
def test_links_to_random_sites_match_the_interpreter(villages, visit, id):
    program, chance = compile_file(id).program, random.Random(6)
    page = visit(villages / id / "check.html")
    for _ in range(8):
        facts = random_facts(program, chance)
        texts = {key: json.dumps(value) if isinstance(value, list) else value for key, value in facts.items()}
        page.goto("about:blank")
        page.goto(f"{(villages / id / 'check.html').as_uri()}{ON_DAY}&{urlencode(texts)}")
        check_results(page, program, read_site(program, facts).facts)


@pytest.fixture
def shed(sheds, visit):
    return lambda fragment="", **options: visit(sheds / "sheds" / "check.html", fragment=fragment, **options)


def test_units_a_bad_answer_and_the_way_back(shed):
    page = shed()
    page.locator("#stage input").fill("-3")
    page.keyboard.press("Enter")
    assert "cannot be negative" in page.locator("#fault").inner_text()
    page.locator("#stage input").fill("11")
    page.get_by_label("Unit").select_option("square meters")
    page.get_by_role("button", name="Next").click()
    assert badges(page)["permit_required"] == "no"
    page.get_by_role("button", name="Back").click()
    assert (page.locator("#stage input").input_value(), page.get_by_label("Unit").input_value()) == (
        "11",
        "square meters",
    )
    assert badges(page)["permit_required"] == "more facts needed"
    Mouse(page).write("12")
    assert badges(page)["permit_required"] == "yes"


def test_not_knowing_is_never_taken_for_no(shed):
    page = shed(ON_DAY)
    program = compile_file(SHEDS).program
    assert interview(Mouse(page), program, {}) == {}
    assert set(badges(page).values()) == {"more facts needed"}


def test_the_kinds_of_result_look_different(shed):
    page = shed("#floor_area=200&height=14&neighbors=lake;school&applied=none")
    keys = ["decision_due", "rain_kept", "height_standard", "setback"]
    words = ["does not apply", "more facts needed", "an official must decide", "the ordinance is unclear"]
    assert [badges(page)[key] for key in keys] == words
    look = "(badge) => [getComputedStyle(badge).backgroundColor, getComputedStyle(badge, '::before').content]"
    grounds, signs = zip(*(page.locator(f"[data-outcome={key}] .badge").evaluate(look) for key in keys), strict=True)
    assert len(set(grounds)) == len(set(signs)) == 4


def test_a_gap_is_unclear_and_not_unrequired(shed):
    assert badges(shed("#floor_area=200&neighbors=farm"))["setback"] == "the ordinance is unclear"


def test_reasons_give_the_words_the_numbers_and_what_would_change_them(shed):
    page = shed(SHED)
    rain = reasons(page, "rain_kept")
    assert "Paved share (55%) is more than 40%" in rain and "A lot shall soak up this much rain" in rain
    assert "If paved share were 40% or less, this would be 90%." in rain
    assert "If floor area were under 120 square feet, this would not apply." in rain
    assert "If height were 12 feet or less, this would be met." in reasons(page, "height_standard")


def test_an_assumption_can_be_changed_and_restored(shed):
    page = shed("#floor_area=100")
    assert "no, unless the Inspector finds otherwise" in page.locator("#ledger").inner_text()
    for choice, result in (("Yes", "yes"), ("Assume no", "no")):
        page.get_by_role("button", name="Change: hazard found").click()
        assert "Only the Inspector can make this finding" in page.locator("#stage").inner_text()
        page.locator("#stage").get_by_role("button", name=choice).click()
        assert badges(page)["permit_required"] == result


def test_a_resident_is_asked_only_about_the_topics_chosen(villages, visit):
    page = visit(villages / "bellevue" / "check.html", fragment="#project_type=other")
    assert badges(page)["article_applies"] == "yes"
    page.get_by_label("Fueling and vehicle maintenance areas").check()
    page.get_by_role("button", name="Next").click()
    page.locator("[data-fact=fueling_area] [value=no]").click()
    assert "You have not covered every topic" in page.locator("#finished").inner_text()


def test_a_shared_link_restores_the_answers_and_sends_none(sheds, served, visit):
    page = visit(served(sheds / "sheds" / "check.html"), permissions=["clipboard-read", "clipboard-write"])
    page.locator("#stage input").wait_for()
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    Mouse(page).write("200")
    Mouse(page).write("55")
    page.get_by_role("button", name="Copy a link").click()
    page.get_by_role("status").get_by_text("Copied").wait_for()
    assert badges(visit(page.evaluate("navigator.clipboard.readText()"))) == badges(page)
    assert badges(page)["rain_kept"] == "75%"
    assert [url for url in requests if not url.endswith("/logo.svg")] == []


def test_a_damaged_link_keeps_what_it_can(shed):
    page = shed('#floor_area=200&height=tall&__proto__=1&neighbors=["moon"&_on=someday&x=%')
    assert badges(page)["permit_required"] == "yes"
    assert "Left out 5 answers" in page.locator(".toast").inner_text()


def test_a_division_by_zero_spoils_only_its_own_result(build, visit, tmp_path):
    rules = "  fact: lots, a number\n  outcome: share, money\n  rule: share is $5 / lots\n"
    rules += "  outcome: fee, money\n  rule: fee is $5\n"
    (tmp_path / "fees.ord").write_text(f"ordinance: Fees\n  id: fees\n\n§ 1-1. Fees.\n\nPay $5.\n\n{rules}", "utf-8")
    page = visit(build("fees", tmp_path / "fees.ord") / "fees" / "check.html", fragment="#lots=0")
    assert badges(page) == {"share": "cannot be worked out", "fee": "$5"}
    assert "1-1" in page.locator("[data-outcome=fee] .cite").inner_text()
    page.get_by_role("button", name="Change: lots").click()
    page.keyboard.press("Enter")
    assert "divides by zero" in page.locator("#fault").inner_text()


def test_a_day_before_the_ordinance_has_no_answer(shed):
    page = shed(SHED)
    page.get_by_label("Results as of").fill("2019-01-01")
    page.keyboard.press("Enter")
    assert set(badges(page).values()) == {"no text for that day"}


def test_the_path_lights_up_in_the_tree(shed):
    page = shed(SHED)
    reasons(page, "rain_kept")
    page.get_by_role("link", name="See your path").click()
    assert page.locator(".tree .leaf.lit > b").inner_text() == "75%"
    assert "75%" in page.locator(".flowchart .leaf.lit").text_content()
    page.get_by_role("link", name="Back to your answers").click()
    assert badges(page)["rain_kept"] == "75%"


def test_the_comparison_shows_the_project_under_both_villages(villages, visit):
    fragment = "#project_type=other&development_type=new+development&land_disturbance=10+acres&site_area=10+acres"
    fragment += "&initial_construction=yes&platted_before_adoption=no&follows_subdivider_plan=no"
    page = visit(villages / "somerset" / "check.html", fragment=fragment)
    own = badges(page)["permit_fee"]
    page.get_by_role("link", name="Compare").first.click()
    page.locator(".yours").first.wait_for()
    assert page.locator(".side[data-outcome=permit_fee] .badge").last.inner_text() == own == "$500"


def test_printing_gives_the_determination(shed):
    page = shed(f"{SHED}&applied=2026-06-01&_on={DAY}")
    badges(page)
    page.emulate_media(media="print")
    page.get_by_role("heading", name="Determination").wait_for()
    printed = " ".join(page.locator("body").inner_text().split())
    for words in (
        "Height standard At most 12 feet 14 feet An official must decide § 12-9.9A",
        "Needs judgment by the Plan Commission",
        "Decision due June 15, 2026 § 12-9.10A",
        "How tall will the shed be? 14 feet",
        "Not decided: more facts needed",
        "The questions do not cover 1 provision",
        "Decided as of June 1, 2026",
        "not legal advice",
        compile_file(SHEDS).program.source_hash,
    ):
        assert words in printed
    assert "Copy a link" not in printed

"""The first screen, `why` on lists, and the interview."""

import json
import tomllib
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
ON = ("--as-of", "2026-06-01")
CURED = ("--set", "signs.road.top=15", "--set", "signs.road.face_area=30")
GAP = """\
ordinance: Walls
  id: walls

§ 1-1. Fees.

  fact: material, one of "wood", "stone"
  fact: tall, yes or no
  outcome: fee, money
  rule: fee is $10 when material is "wood"
  gap: fee when material is "stone" and tall
    reading: No fee is set for a tall stone wall.
"""
SOIL = """\
ordinance: Soil
  id: soil

§ 1-1. Infiltration.

  fact: soil rate, a rate in inches per hour
  fact: paved, a percent
  fact: disturbed, an area in square feet
  fact: zone, one of "a", "b", "c"
  outcome: share, a percent
    shown as: target
  rule: share is 75% when disturbed >= 1 acre and paved > 40%
  outcome: width, a length in feet
    shown as: target
  rule: width is 30 feet when zone is "c"
  rule: width is 10 feet otherwise
  outcome: volume, a percent
    shown as: target
  rule: volume is 2 * paved when paved > 10%

§ 1-2. Slow soil.

  exempt: from 1-1 when soil rate < 0.6 inches per hour
"""


def words(done):
    return " ".join(done.stdout.split())


def source(folder, text):
    (folder / "law.ord").write_text(text, encoding="utf-8")
    return folder / "law.ord"


def settings(**facts):
    return [word for name, value in facts.items() for word in ("--set", f"{name}={value}")]


@pytest.mark.parametrize("columns", ["80", "100"])
def test_the_first_screen_fits(ordc, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    done = ordc("decide", "bellevue", EXAMPLES / "bellevue-shop.toml")
    assert len(done.stdout.splitlines()) <= 30 and "57% against 60%" in words(done) and "Design targets" in done.stdout


def test_it_opens_with_the_verdict_and_names_the_item(ordc, signs, shop):
    printed = words(ordc("decide", signs, shop, *ON))
    order = ["Does not comply", "2 square feet over", "(sign “road”) 18 feet against", "Design targets", "June 8, 2026"]
    assert printed.startswith(order[0]) and sorted(order, key=printed.index) == order


def test_fail_unless(ordc, signs, shop):
    def status(command, wanted, *more):
        return ordc(command, signs, shop, *more, "--fail-unless", wanted).exit_code

    confirmed = settings(town_land="no", has_flashing_light="no", signal_hidden="no")
    assert [status("decide", "complies"), status("decide", "complies", *CURED, "--json")] == [1, 1]
    assert [status("decide", "provisional", *CURED), status("decide", "complies", *CURED, *confirmed)] == [0, 0]
    assert [status("report", "complies"), status("report", "complies", *CURED, *confirmed)] == [1, 0]


def test_closed_days_add_to_the_files(ordc, signs, shop):
    shop.write_text(f"closed_days = [2026-06-02]\n{shop.read_text()}")
    result = json.loads(ordc("decide", signs, shop, "--closed", "June 3, 2026", "--json").stdout)
    assert result["outcomes"]["decision_due"]["value"] == "2026-06-10"
    assert ordc("decide", signs, "--closed", "soon").exit_code == 2


def test_a_slip_in_an_items_name_is_pointed_out(ordc, signs, shop):
    assert 'did you mean "road"' in ordc("decide", signs, shop, "--set", "signs.raod.top=3").stderr


def test_a_gap_that_waits_is_worded_alike_everywhere(ordc, tmp_path):
    law, stone = source(tmp_path, GAP), settings(material="stone")
    for command in (["decide", law], ["why", law, "fee"], ["report", law], ["compare", law, law]):
        assert "waits for tall" in words(ordc(*command, *stone)).lower(), command
        assert "gives no answer" in words(ordc(*command, *stone, "--set", "tall=yes")), command


def test_a_target_that_waits_for_one_fact_shows_its_likely_value(ordc, tmp_path):
    law = source(tmp_path, SOIL)
    printed = words(ordc("decide", law, *settings(paved=50, disturbed="2 acres", zone="a")))
    assert "75%, unless soil rate is less than 0.6 inches per hour" in printed
    printed = words(ordc("decide", law, *settings(soil_rate=1, disturbed="2 acres")))
    assert '10 feet, unless zone is "c" (then 30 feet)' in printed and "75%, unless paved is at most 40%" in printed
    assert "Volume Waits for paved" in printed


@pytest.mark.parametrize(
    ("facts", "warning"),
    [
        ({"paved": "0.55"}, 'write "55%"'),
        ({"disturbed": "3"}, 'write "3 acres"'),
        ({"paved": "0.55%", "disturbed": "3 square feet"}, ""),
        ({"paved": "55", "disturbed": "0"}, ""),
    ],
)
def test_a_bare_number_that_may_be_in_another_unit(ordc, tmp_path, facts, warning):
    done = ordc("decide", source(tmp_path, SOIL), *settings(**facts), "--json")
    assert done.exit_code == 0 and warning in done.stderr and bool(done.stderr) == bool(warning)


def test_a_source_may_state_the_usual_range(ordc, signs):
    assert 'write "20,000 square feet"' in ordc("decide", signs, "--set", "lot_area=20000").stderr


def test_a_number_is_told_apart_from_its_limit(ordc, tmp_path):
    lines = "fact: part, a number\n  fact: whole, a number\n  require: cover, that part / whole >= 5%"
    law = source(tmp_path, f"ordinance: Cover\n  id: cover\n\n§ 1-1. Cover.\n\n  {lines}\n")
    printed = words(ordc("why", law, "cover", *settings(part=50000, whole=1000001)))
    assert printed.count("4.999995%") == 2


def test_a_right_is_never_no(ordc, signs, shop):
    assert "Appeal available Has not been invoked" in words(ordc("decide", signs, shop, "--all"))


def test_why_goes_through_a_fold_item_by_item(ordc, signs, shop):
    tree = json.loads(ordc("why", signs, "counted area", shop, "--json").stdout)["tree"]
    items = tree["reasons"][0]["reasons"]
    told = ["sign “front”: 50 square feet", "sign “road”: 32 square feet", "sign “roof” is left out"]
    assert [item["text"] for item in items] == told and items[2]["reasons"][0]["text"] == 'sign kind is "flag"'
    assert "the signs are not known" in ordc("why", signs, "counted area", "--set", "farm=no").stdout


def test_why_of_a_long_list_puts_what_is_open_first(ordc, signs, tmp_path):
    rows = [{"sign_kind": "wall", "face_area": 1}] * 500 + [{"name": "last", "sign_kind": "wall"}]
    (tmp_path / "many.json").write_text(json.dumps({"farm": False, "signs": rows}))
    printed = ordc("why", signs, "counted area", tmp_path / "many.json").stdout
    assert printed.index("“last”") < printed.index("“1”") and "and 481 more" in printed


def test_why_takes_an_item(ordc, signs, shop):
    asked = [("height_limit", "--item", "road"), ("height_limit", "--item", "signs.road"), ("signs.road.height_limit",)]
    for what, *item in asked:
        printed = words(ordc("why", signs, what, shop, *item))
        assert printed.startswith("Height limit: 15 feet") and 'sign kind is "freestanding"' in printed
    assert json.loads(ordc("why", signs, "height_limit", shop, "--json").stdout)["status"] == "by_item"
    assert 'did you mean "road"' in ordc("why", signs, "height_limit", shop, "--item", "raod").stderr


def test_why_gives_the_facts_behind_a_yes(ordc, signs):
    printed = words(ordc("why", signs, "permit required", *settings(farm="yes", lot_area=2)))
    assert printed.startswith("You need a sign permit.") and "lot area (2 acres) is less than 5 acres" in printed


@pytest.fixture
def interview(ordc, signs, tmp_path):
    def run(*replies):
        done = ordc("ask", signs, tmp_path / "site.toml", input="".join(f"{reply}\n" for reply in replies))
        assert done.exit_code == 0, done.stderr
        verdict = json.loads(ordc("decide", signs, tmp_path / "site.toml", "--json").stdout)["verdict"]
        return done.stdout, tomllib.loads((tmp_path / "site.toml").read_text(encoding="utf-8")), verdict

    return run


TWO_SIGNS = ("no", "a", "b.2", "", "wall", 10, 10, "freestanding", 10, 10, "2026-06-01")


def test_the_interview_adds_items_and_records_what_is_confirmed(interview):
    printed, facts, verdict = interview(*TWO_SIGNS, "yes", "")
    assert "Add another sign?" in printed and facts["signs"]["b.2"]["sign_kind"] == "pole"
    assert (verdict, facts["town_land"], facts["signs"]["a"]["has_flashing_light"]) == ("complies", False, False)
    assert "refused" not in facts


def test_an_assumption_that_is_ticked_is_asked_of_each_item(interview):
    _, facts, verdict = interview(*TWO_SIGNS, "yes", "9", "2", "no", "yes")
    assert verdict == "does_not_comply" and [own["has_flashing_light"] for own in facts["signs"].values()] == [
        False,
        True,
    ]


@pytest.mark.parametrize("ending", [("?",), ("done",), ()])
def test_nothing_is_confirmed_without_a_reply(interview, ending):
    printed, facts, verdict = interview(*TWO_SIGNS, "yes", *ending)
    assert verdict == "provisional" and "town_land" not in facts and "Not confirmed" in printed


def test_an_engineers_questions_come_last_and_can_be_left(interview):
    printed, facts, verdict = interview(*TWO_SIGNS, "skip all")
    assert verdict == "incomplete" and "for the engineer" in printed and "filed" in facts


def test_half_a_list_is_never_saved(interview):
    assert "signs" not in interview("no", "a", "b", "done")[1]


def test_an_unusual_number_is_queried(interview):
    assert interview("yes", "20000", "20000 square feet")[1]["lot_area"].endswith(" acres")


def test_going_on_keeps_items_rulings_and_the_letter(ordc, signs, shop):
    ruling = '[signs.road.rulings.height_standard]\ngranted = true\nby = "Plan Commission"\ndate = 2026-05-04\n'
    shop.write_text(f"closed_days = [2026-06-02]\n{shop.read_text().replace('filed = 2026-06-01', '')}\n{ruling}")
    assert ordc("ask", signs, shop, "-o", shop, input="2026-06-01\n").exit_code == 0
    printed = ordc("report", signs, shop, *ON).stdout
    assert all(kept in printed for kept in ("M-12", "Excused by Plan Commission", "June 9, 2026", "“roof”"))


def test_a_blank_file_claims_no_item_until_its_lines_are_opened(ordc, signs, tmp_path):
    blank = ordc("facts", signs).stdout
    assert "signs" not in tomllib.loads(blank)
    head, mark, rest = blank.partition("# [signs.first]")
    opened = "\n".join(line.removeprefix("#") for line in (mark + rest).split("\n"))
    (tmp_path / "site.toml").write_text(head + opened, encoding="utf-8")
    assert list(json.loads(ordc("decide", signs, tmp_path / "site.toml", "--json").stdout)["items"]["signs"]) == [
        "first"
    ]

"""decide, why, ask, facts, compare, test and new, as people run them."""

import json
import subprocess
import sys
import tomllib
from datetime import date

import pytest

FRONT = ("--set", "fence height=5 feet", "--set", "yard=front")
PARTS = 'fence_height = "5 feet"\n[parts.street]\nyard = "front"\n[parts.garden]\nyard = "rear"\n'


@pytest.fixture
def fences(tmp_path, monkeypatch, ordc):
    monkeypatch.chdir(tmp_path)
    assert ordc("new", "fences").exit_code == 0
    (tmp_path / "parts.toml").write_text(PARTS)
    return tmp_path / "fences.ord"


def test_a_new_source_is_clean_and_never_written_over(fences, ordc):
    assert json.loads(ordc("check", fences, "--json").stdout)["diagnostics"] == []
    assert ordc("test", fences).stdout == "3 examples passed, 0 failed\n"
    fences.write_text("mine")
    assert (ordc("new", fences).exit_code, fences.read_text()) == (1, "mine")


def test_test_says_what_failed_and_what_no_example_reaches(fences, ordc):
    text = fences.read_text(encoding="utf-8")
    fences.write_text(
        text[: text.index("example: The same")].replace("limit is 4 feet because", "limit is 5 feet because"),
        encoding="utf-8",
    )
    done = ordc("test", fences)
    assert done.exit_code == 1 and "in fact, height limit is 4 feet because 10-2B" in done.stderr
    assert "No example reaches 1 rule:\n  § 10-2A" in done.stdout


def test_decide_gives_the_verdict_then_questions_then_assumptions(ordc):
    printed = ordc("decide", "bellevue", "--set", "project_type=other", "--all").stdout
    assert printed.startswith("Cannot be decided yet") and printed.index("\nStill needed") < printed.index("\nAssumed")
    assert "unless the Public Works Department finds" in " ".join(printed.split()) and "no lawyer" in printed


def test_decide_as_json_records_the_day(fences, ordc):
    result = json.loads(ordc("decide", fences, *FRONT, "--json").stdout)
    assert (result["schema"], result["ordinance"], result["as_of"]) == (1, "fences", date.today().isoformat())
    assert result["outcomes"]["height_limit"] == {"status": "decided", "value": 4, "unit": "feet", "cites": ["10-2B"]}


def test_a_day_for_which_there_is_no_text(ordc):
    assert "holds no text for that day" in ordc("decide", "bellevue", "--as-of", "2001-01-01").stdout
    earlier = json.loads(ordc("why", "bellevue", "400-49D(3)", "--as-of", "2023-04-11", "--json").stdout)
    assert (earlier["status"], earlier["no_text"]) == ("unknown", ["400-49"])


def test_parts_report_what_is_common_once(fences, ordc):
    result = json.loads(ordc("decide", fences, "parts.toml", "--json").stdout)
    assert list(result["outcomes"]) == ["permit_required"]
    assert [part["outcomes"]["height_standard"]["value"] for part in result["parts"].values()] == ["not met", "met"]
    printed = ordc("decide", fences, "parts.toml").stdout
    assert printed.count("Permit required") == 1 and "Not met\n  Height standard (street)" in printed
    why = ordc("why", fences, "height limit", "parts.toml").stdout
    assert "street: Height limit: 4 feet" in why and "garden: Height limit: 6 feet" in why
    assert json.loads(ordc("why", fences, "height limit", "parts.toml", "--json").stdout)["status"] == "by_part"


def test_why_gives_the_numbers_what_was_replaced_and_the_reading(fences, ordc):
    printed = " ".join(ordc("why", fences, "height_standard", *FRONT).stdout.split())
    assert printed.startswith("Height standard: not met (5 feet against 4 feet: 1 foot over) § 10-2A")
    assert "this replaces 6 feet § 10-2A" in printed and "A corner lot has one front yard" in printed


def test_why_explains_a_no_and_a_provision(fences, ordc):
    low = ("--set", "fence_height=36 inches")
    assert "fence height (3 feet) is at most 3 feet" in ordc("why", fences, "permit required", *low).stdout
    answers = [json.loads(ordc("why", fences, what, *low, "--json").stdout) for what in ("§ 10-1A", "10-1B", "10-2")]
    assert [(answer["status"], answer["cites"]) for answer in answers] == [
        *(("not_applicable", ["10-1B"]), ("decided", ["10-1B"]), ("decided", ["10-2"]))
    ]


def test_an_acknowledged_gap_is_not_shown_as_nothing_owed(ordc):
    site = ["project_type=other", "development_type=routine maintenance", "land_disturbance=6 acres"]
    site += ["follows_subdivider_plan=no"]
    printed = ordc("decide", "somerset", *(word for fact in site for word in ("--set", fact))).stdout
    assert "The text gives no answer" in printed[printed.index("What the text does not settle") :]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["decide", "belleview"], 1, 'did you mean "bellevue"'),
        (["decide", "fences.ord", "absent.toml"], 1, "cannot read absent.toml"),
        (["decide", "fences.ord", "--set", "yard"], 2, "equals sign"),
        (["decide", "fences.ord", "--as-of", "soon"], 2, "not a date"),
        (["why", "fences.ord", "hieght limit"], 1, 'did you mean "height_limit"'),
        (["decid"], 2, 'did you mean "decide"'),
    ],
)
def test_mistakes_get_a_message_and_the_right_status(fences, ordc, arguments, status, words):
    done = ordc(*arguments)
    assert (done.exit_code, done.stdout) == (status, "") and words in done.stderr


def test_a_faulty_fact_is_shown_on_its_line(fences, ordc):
    fences.with_name("parts.toml").write_text(PARTS.replace('"rear"', '"raer"'))
    assert "parts.toml:5:1" in ordc("decide", fences, "parts.toml").stderr


def test_three_answers_give_bellevues_solids_figure(fences, ordc):
    done = ordc("ask", "bellevue", "-o", "site.toml", input="other\n3 acres\nnew development\n")
    assert done.exit_code == 0 and "80%" in done.stdout
    result = json.loads(ordc("decide", "bellevue", "site.toml", "--json").stdout)
    assert result["outcomes"]["tss_reduction_required"]["value"] == 80


def test_the_interview_takes_mistakes_going_back_and_not_knowing(fences, ordc):
    done = ordc("ask", fences, input="tall\n2 feet\nback\n5 feet\ndon't know\n")
    assert '"tall" is not a number' in done.stdout and "Still open" in done.stdout
    assert tomllib.loads(fences.with_name("fences-facts.toml").read_text()) == {"fence_height": "5 feet"}
    resumed = ordc("ask", fences, "fences-facts.toml", "-o", "fences-facts.toml", input="1\n")
    assert "How tall" not in resumed.stdout and "Not met" in resumed.stdout
    assert ordc("ask", fences, "-o", "parts.toml").exit_code == 1


def test_compare_gives_each_ordinance_the_facts_that_it_knows(ordc):
    site = ["project_type=other", "development_type=new development", "land_disturbance=3 acres", "in_common_plan=no"]
    site += ["follows_subdivider_plan=no", "adjacent_waters=highly susceptible wetland"]
    arguments = ["compare", "bellevue", "somerset", *(word for fact in site for word in ("--set", fact))]
    results = json.loads(ordc(*arguments, "--json").stdout)["results"]
    assert [result["outcomes"]["protective_area_width"]["value"] for result in results] == [75, 50]
    assert any(line.startswith("  ≠") and "75 feet" in line for line in ordc(*arguments).stdout.splitlines())
    assert "somerset cannot take this project_type" in ordc(*arguments, "--set", "project_type=silviculture").stderr
    assert ordc(*arguments, "--set", "watershd=East River").exit_code == 1


def test_deciding_loads_no_heavy_library():
    script = "import sys, ordc.cli.decide, ordc; ordc.load('bellevue').decide({}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "ordc.api" in loaded and not {"networkx", "jinja2", "polars", "z3", "docx", "mkdocs", "yaml"} & set(loaded)


def test_a_damaged_or_unwritable_cache_changes_nothing(tmp_path, monkeypatch, ordc):
    arguments = ("decide", "somerset", "--set", "project_type=other", "--json")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("ordc.loading.built_copy", lambda path: tmp_path / "absent")
    fresh = ordc(*arguments).stdout
    assert ordc(*arguments).stdout == fresh
    (copy,) = (tmp_path / "ordc").glob("somerset-*")
    copy.write_bytes(copy.read_bytes()[:-100])
    assert ordc(*arguments).stdout == fresh
    monkeypatch.setenv("XDG_CACHE_HOME", str(copy))
    assert ordc(*arguments).stdout == fresh


PARKING = """\
ordinance: Parking
  id: parking

§ 1-1. A space for each 100 square feet.

  fact: floor, an area in square feet
  fact: lot, an area in square feet
  fact: spaces, a whole number
  always: floor <= lot
  require: enough, that spaces >= 1 per 100 square feet * floor
"""


@pytest.mark.parametrize(
    ("site", "warning"),
    [
        ("spaces = 30", "together they come to 31"),
        ("spaces = 31", ""),
        ("spaces = 31\nlot = 1550", "§ 1-1 expects floor <= lot"),
    ],
)
def test_decide_warns_of_facts_that_may_mislead(site, warning, tmp_path, ordc):
    (tmp_path / "parking.ord").write_text(PARKING, encoding="utf-8")
    (tmp_path / "site.toml").write_text(f"{site}\n[parts.shop]\nfloor = 1500\n[parts.cafe]\nfloor = 1600\n")
    done = ordc("decide", tmp_path / "parking.ord", tmp_path / "site.toml")
    assert done.exit_code == 0 and warning in done.stderr and bool(done.stderr) == bool(warning)


def test_the_interview_starts_a_file_that_is_not_there_yet(fences, ordc):
    assert ordc("ask", fences, "mine.json", input="2 feet\n").exit_code == 0
    assert json.loads(fences.with_name("mine.json").read_text()) == {"fence_height": "2 feet"}


def test_why_and_report_take_a_folder_or_a_stored_graph(ordc, tmp_path, request):
    code = request.config.rootpath / "examples" / "zoning"
    facts, stored = code / "main-street.toml", tmp_path / "zoning.json"
    assert ordc("compile", code, "--to", "json", "-o", stored).exit_code == 0
    for source in (code, stored):
        assert ordc("why", source, "§ 4-2B", facts).stdout.startswith("§ 4-2B applies")
        assert "20 spaces, which is 4 spaces short" in ordc("report", source, facts).stdout
    assert "stored graph has no words" in ordc("why", stored, "4-2B", facts, "--official", facts).stderr

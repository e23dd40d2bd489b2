"""Proofs about lists, clocks, assumptions and several files. Every witness is decided, and pasted in as an example."""

import json

import pytest

import ordc as library

SIGNS = """\
ordinance: Signs
  id: signs
  closed: Saturday, Sunday, US federal holidays

§ 1-1. Terms.

  list: signs, each a sign
  list: faces, each a face, for each sign
    assume: one
  fact: wall, a length in feet
  fact: height, a length in feet, for each sign
  fact: lit, yes or no, for each sign
    assume: no
  fact: size, an area in square feet at most 10 square feet, for each face
  fact: day, a date
  fact: hour, a time of day
  fact: offenses, a whole number

§ 1-2. Rules.

"""


@pytest.fixture
def proved(ordc, tmp_path):
    def run(lines, *options):
        path, text = tmp_path / "signs.ord", SIGNS + "".join(f"  {line}\n" for line in lines.splitlines())
        path.write_text(text, encoding="utf-8")
        done = ordc("prove", path, "--json", *options)
        assert done.stdout, done.stderr
        proof, ordinance = json.loads(done.stdout), library.load(path)
        shown = [finding for finding in proof["findings"] if finding["kind"] != "dead"]
        for finding in shown:
            result = ordinance.decide(finding["witness"], as_of=finding.get("as_of")).to_dict()
            steps = iter(finding.get("item", "").split("."))
            for key, name in zip(steps, steps, strict=False):
                result = result["items"][key][name]
            assert result["outcomes"][finding["outcome"]]["status"] == {"gap": "not_applicable"}.get(
                finding["kind"], "conflict"
            )
        for hazard in proof["assumptions"]:
            true, assumed = (
                ordinance.decide(hazard[site]).outcomes[hazard["outcome"]] for site in ("witness", "passes_as")
            )
            assert true.value == "not met" != assumed.value
        path.write_text("\n".join([text, *(finding["example"] for finding in shown)]), encoding="utf-8")
        tested = ordc("test", path)
        assert tested.exit_code == 0, tested.stdout + tested.stderr
        return proof | {"text": lambda: " ".join(ordc("prove", path, *options).stdout.split())}

    return run


def test_a_witness_with_one_item_is_flat(proved):
    proof = proved("outcome: fee, money, for each sign\nrule: fee is $1\nrule: fee is $2 when height > 10 feet")
    (conflict,) = proof["findings"]
    assert conflict["witness"] == {"height": 20} and "item" not in conflict


def test_a_conflict_that_needs_several_items_has_them(proved):
    (conflict,) = proved(
        "define: area is the sum of size for all faces\noutcome: fee, money, for each sign\nrule: fee is $1\n"
        "rule: fee is $2 when area > 15 square feet and the number of signs > 1"
    )["findings"]
    first, _ = conflict["witness"]["signs"]
    assert conflict["item"] == "signs.1" and sum(face["size"] for face in first["faces"]) > 15


def test_a_witness_may_need_a_list_with_no_item(proved):
    (gap,) = proved("outcome: fee, money\nrule: fee is $1 when there is a sign")["findings"]
    assert gap["witness"] == {"signs": []}


def test_what_holds_for_a_few_items_is_never_called_proved_for_all(proved):
    rules = "outcome: fee, money\nrule: fee is $1\nrule: fee is $2 when the number of signs > 3"
    lines = f"{rules}\nclaim: Cheap\n  that fee < $2"
    proof = proved(lines)
    assert (proof["sound"], proof["all_sites"], proof["up_to_items"]) == (True, False, 3)
    assert [claim["status"] for claim in proof["claims"]] == ["bounded"]
    assert not proof["findings"] and len(proof["unreached"]) == 1
    assert "up to 3 items in each list" in proof["text"]() and "Proved" not in proof["text"]()
    assert [each["kind"] for each in proved(lines, "--items", "4")["findings"]] == ["conflict"]


def test_a_claim_that_holds_whatever_a_fold_comes_to_is_proved(proved):
    rules = "outcome: fee, money\nrule: fee is $1 otherwise\nrule: fee is $2 when the number of signs > 1"
    assert [each["status"] for each in proved(f"{rules}\nclaim: Cheap\n  that fee < $3")["claims"]] == ["proved"]


def test_a_rule_that_no_number_of_items_can_reach_is_dead(proved):
    total = "(the sum of height for all signs)"
    proof = proved(f"outcome: tall, yes or no\nrule: tall is yes when {total} > 9 feet and {total} < 5 feet")
    assert [each["kind"] for each in proof["findings"]] == ["dead"]


def test_an_always_line_that_needs_more_items_leaves_the_proof_open(proved):
    proof = proved("always: the number of signs >= 5\noutcome: fee, money\nrule: fee is $1")
    assert not proof["sound"] and "--items" in proof["not_proved"][0]["message"]


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [
        ("hour is from 10 p.m. until 7 a.m.", "hour is from 7 a.m. until 10 p.m.", False),
        ("hour is between 10 p.m. and 7 a.m.", "hour is from 7 a.m. until 10 p.m.", True),
        ("day is between November 15 and March 1", "day is between March 2 and November 14", False),
        ("day is between November 15 and March 1", "day is a holiday and day is a Monday", True),
        ("day is a business day", "day is a Sunday or day is a holiday", False),
        ("the year of day is 2031", "day is before January 1, 2031", False),
        ("the year of day is 2031", "day is a holiday", True),
        ("the months from day to today >= 3 months", "the business days from day to today < 64 business days", True),
        (
            "the business days from day to today >= 10 business days",
            "today is before 10 business days after day",
            False,
        ),
        ("(30 days after day, or the next business day) is a holiday", "offenses > 0", False),
        ("today is after the first January 1 after day", "today is before 30 days after day", True),
        ("2 ^ offenses > 100", "offenses < 7", False),
        ("2 ^ offenses > 100", "the remainder of offenses / 5 is 3", True),
    ],
)
def test_clocks_calendars_and_powers(proved, one, other, overlap):
    rules = f"rule: fee is $1 when {one}\nrule: fee is $2 when {other}\nrule: fee is $0 otherwise"
    proof = proved(f"outcome: fee, money\n{rules}")
    assert not proof["not_proved"] and any(each["kind"] == "conflict" for each in proof["findings"]) == overlap


def test_a_lookup_that_the_compiler_makes_has_no_dead_entries(proved):
    proof = proved("outcome: renewal, a date\nrule: renewal is the first January 1 after day")
    assert proof["sound"] and not proof["findings"]


def test_only_the_assumptions_that_can_hide_a_failure_are_listed(proved):
    proof = proved(
        "fact: waived, yes or no\n  assume: no\nfact: frontage, a length in feet\n  assume: wall\n"
        "require: darkness, for each sign, that not lit or waived\n"
        "require: face standard, for each face, that size <= 5 square feet\n"
        "require: room, that frontage >= 10 feet"
    )
    hidden = {each["fact"]: each["outcome"] for each in proof["assumptions"]}
    assert hidden == {"faces": "face_standard", "lit": "darkness", "frontage": "room"} and proof["sound"]
    assert '"lit" is no (darkness, § 1-2)' in proof["text"]()


def test_a_folder_is_proved_as_one_code(ordc, tmp_path):
    chapters = {
        "a": "fact: corner, yes or no\n  outcome: fee, money\n  rule: fee is $1",
        "b": "rule: fee is $2 when corner",
    }
    for number, (name, lines) in enumerate(chapters.items(), 1):
        text = f"ordinance: Chapter {name}\n  id: {name}\n\n§ {number}-1. Fees.\n\n  {lines}\n"
        text += "  rule: fee is $3 when corner and not corner\n"
        (tmp_path / f"{name}.ord").write_text(text, encoding="utf-8")
    conflict, _, dead = json.loads(ordc("prove", tmp_path, "--json").stdout)["findings"]
    assert conflict["cites"] == ["1-1", "2-1"] and (dead["file"][-5:], dead["line"]) == ("b.ord", 7)
    assert "(line 7 of b.ord)" in ordc("prove", tmp_path).stdout


def test_the_timeout_is_for_the_whole_run(proved):
    cubes = "offenses * offenses * offenses + x * x * x is y * y * y and offenses * x > 0"
    hard = (f"outcome: fee{at}, money\nrule: fee{at} is $1\nrule: fee{at} is $2 when {cubes}" for at in range(40))
    proof = proved("\n".join(["fact: x, a whole number\nfact: y, a whole number", *hard]), "--timeout", "0.5")
    assert len(proof["not_proved"]) >= 40
    assert "more questions; --timeout gives more" in proof["text"]()


def test_a_number_is_told_in_a_unit_in_which_it_ends(proved):
    proof = proved(
        "outcome: fee, money\nrule: fee is $1 when wall < 6 feet + 10 inches\nrule: fee is $2 when wall > 82/12 feet"
    )
    assert "wall is 82 inches" in proof["findings"][0]["message"]

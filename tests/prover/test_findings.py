import json
import sys
import textwrap
from datetime import date

import pytest

import ordc as library
from ordc.backends.z3 import prove
from ordc.backends.z3.oracle import Oracle
from ordc.pipeline import compile_source

HEADER = """\
ordinance: Sheds
  id: sheds
  numbering: A. (1)
  closed: Saturday, Sunday, US federal holidays

§ 1-1. Terms.

  fact: area, an area in square feet
  fact: paved, an area in square feet
  fact: use, one of "home", "shop", "farm"
  fact: corner, yes or no
  fact: hazard, yes or no
    assume: no
  fact: units, a whole number
  fact: share, a number
  fact: filed, a date
  fact: revised, a date or none

§ 1-2. Rules.
"""


def source(*provisions, outcome="fee, money"):
    """Each provision is given by its formal lines, and they are lettered from A."""
    lettered = (f"\n{chr(65 + at)}. Words.\n\n{textwrap.indent(lines, '  ')}\n" for at, lines in enumerate(provisions))
    return HEADER + (f"\n  outcome: {outcome}\n" if outcome else "") + "".join(lettered)


@pytest.fixture
def proved(ordc, tmp_path):
    """The JSON of a proof. Every witness is replayed with `ordc decide`, and pasted into the source as an example."""

    def run(text, *options):
        path, facts = tmp_path / "sheds.ord", tmp_path / "facts.json"
        path.write_text(text, encoding="utf-8")
        done = ordc("prove", path, "--json", *options)
        proof = json.loads(done.stdout)
        assert done.exit_code == (0 if proof["sound"] else 1)
        shown = [finding for finding in proof["findings"] if finding["kind"] != "dead"]
        for finding in shown:
            facts.write_text(json.dumps(finding["witness"]))
            day = ["--as-of", finding["as_of"]] if "as_of" in finding else []
            result = json.loads(ordc("decide", path, facts, "--json", *day).stdout)["outcomes"][finding["outcome"]]
            assert result["status"] == {"conflict": "conflict", "gap": "not_applicable"}[finding["kind"]]
            assert result["cites"] == finding["cites"]
        path.write_text("\n".join([text, *(finding["example"] for finding in shown)]), encoding="utf-8")
        assert ordc("test", path).exit_code == 0
        return proof

    return run


def of_kind(proof, kind):
    return [finding for finding in proof["findings"] if finding["kind"] == kind]


def test_a_conflict_at_one_point_is_found_and_told(proved):
    proof = proved(source("rule: fee is $1 when area <= 1 acre", "rule: fee is $2 when area >= 1 acre"))
    (conflict,) = proof["findings"]
    assert (conflict["outcome"], conflict["cites"], conflict["witness"]) == ("fee", ["1-2A", "1-2B"], {"area": 43560})
    assert "area is 1 acre" in conflict["message"] and "§ 1-2B gives $2" in conflict["message"]


def test_each_pair_of_rules_in_conflict_is_listed(proved):
    rules = ['rule: fee is $1 when use is "home"', "rule: fee is $2 when corner", "rule: fee is $3 when area > 1 acre"]
    proof = proved(source(*rules, "rule: fee is $0 otherwise"))
    assert [each["cites"] for each in proof["findings"]] == [["1-2A", "1-2B"], ["1-2A", "1-2C"], ["1-2B", "1-2C"]]


def test_an_outcome_that_only_inherits_a_conflict_is_not_listed(proved):
    proof = proved(source("rule: fee is $1", "rule: fee is $2 when corner", "outcome: tax, money\nrule: tax is fee"))
    assert [each["outcome"] for each in proof["findings"]] == ["fee"]


@pytest.mark.parametrize(
    ("rules", "witness"),
    [
        (["rule: fee is $1", "rule: fee is $2 when hazard"], {"hazard": True}),
        (["rule: fee is $1", "rule: fee is $2 when revised is none"], {"revised": "none"}),
        (["rule: fee is $1", "rule: fee is $2 when 3 * area is 1 square foot"], {"area": "1/3"}),
        (["rule: fee is $1", "rule: fee is $2 when share * share is 49"], {"share": 7}),
        (["rule: fee is $1", "rule: fee is $2 when share > 1.01 and share < 1.03"], {"share": 1.02}),
        (["rule: fee is $1", "rule: fee is $2 when share is 0.12345678901234567891"], None),
        (["rule: fee is $1", "rule: fee is not applicable when units > 2 and units < 4"], {"units": 3}),
        (["rule: fee is $1", "rule: fee is $2 when filed < 1850-01-01"], {"filed": "1849-12-31"}),
    ],
)
def test_witnesses_are_few_round_and_exact(proved, rules, witness):
    (conflict,) = proved(source(*rules))["findings"]
    assert witness is None or conflict["witness"] == witness


@pytest.mark.parametrize(
    "rules",
    [
        ["rule: fee is $1", "rule: fee is $2 when corner despite A"],
        ["rule: fee is $2 * units when units <= 5", "rule: fee is $10 when units >= 5"],
        ["rule: fee is $1 when units <= 2", "rule: fee is $2 when units >= 3"],
        ["rule: fee is $1 when area < 43,560 square feet", "rule: fee is $2 when area >= 1 acre"],
        ["always: paved <= area\nrule: fee is $1 when paved <= area"],
        ["only: when corner\nrule: fee is $1"],
        ["rule: fee is $1", "exempt: from A when corner"],
        ["rule: fee is $1 when corner", "rule: fee is not applicable otherwise"],
        ["only: when corner\nrule: fee is $1", "outcome: tax, money\nrule: tax is fee / 2"],
        ["only: when corner\nrule: fee is $1", "require: cheap, that fee < $5"],
        ["only: when corner\nrule: fee is $1", "outcome: tax, money\ntable: tax by fee\n  | $1 or more | $1 |"],
        ["rule: fee is $1", "outcome: big, yes or no\nrule: big is yes when corner"],
        ["rule: fee is $1", "outcome: most, money, the greatest\nrule: most is $1 when corner"],
        ["rule: fee is $1", 'outcome: papers, a checklist\nrule: papers includes "map" when corner'],
    ],
)
def test_sound_sources_prove_clean(proved, rules):
    proof = proved(source(*rules))
    assert proof["sound"] and not proof["findings"]


def test_a_witness_keeps_the_stated_relations(proved):
    text = source("always: paved <= area\nrule: fee is $1", "rule: fee is $2 when paved > 2 acres and area > 1 acre")
    witness = proved(text)["findings"][0]["witness"]
    assert witness["paved"] <= witness["area"]


def test_relations_that_no_site_meets_are_an_error(ordc, tmp_path):
    (tmp_path / "x.ord").write_text(source("always: paved < area\nalways: area < paved\nrule: fee is $1"), "utf-8")
    done = ordc("prove", tmp_path / "x.ord")
    assert done.exit_code == 1 and "error[no-site]" in done.stderr and "always: area < paved" in done.stderr


def test_a_conflict_on_one_day_carries_that_day(proved):
    proof = proved(
        source("in force: until July 1, 2040\nrule: fee is $1", "in force: from July 1, 2040\nrule: fee is $2")
    )
    assert [(each["kind"], each["as_of"]) for each in proof["findings"]] == [("conflict", "2040-07-01")]


def test_each_gap_is_listed(proved):
    bands = ["area < 1 acre", "area > 1 acre and area < 5 acres", "area > 5 acres"]
    proof = proved(source(*(f"rule: fee is $1 when {band}" for band in bands)))
    assert sorted(each["witness"]["area"] for each in of_kind(proof, "gap")) == [43560, 217800]


def test_a_row_missing_from_a_table_is_one_gap(proved):
    table = 'table: fee by use, corner\n  | | yes | no |\n  | "home" | $1 | $2 |\n  | "shop" | $3 | no rule |'
    witnesses = [each["witness"] for each in proved(source(table))["findings"]]
    assert sorted(witnesses, key=len) == [{"use": "farm"}, {"use": "shop", "corner": False}]


def test_an_exception_out_of_play_does_not_hide_a_gap(proved):
    proof = proved(source("rule: fee is $1 when units > 0", "only: when corner\nrule: fee is $2 despite A"))
    assert [each["witness"] for each in proof["findings"]] == [{"corner": False, "units": 0}]


def test_an_acknowledged_gap_is_listed_and_passes(proved):
    known = 'rule: fee is $1 when use is "home"\ngap: fee when use is {}\n  reading: The text is silent.'
    whole = proved(source(known.format('not "home"')))
    assert whole["sound"] and [each["acknowledged"] for each in whole["findings"]] == ["The text is silent."]
    part = proved(source(known.format('"shop"')))
    assert not part["sound"]
    assert [each["witness"] for each in part["findings"] if not each["acknowledged"]] == [{"use": "farm"}]
    assert [each["code"] for each in proved(source(known.format('"home"')))["diagnostics"]] == ["no-such-gap"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (["rule: fee is $1", "rule: fee is $2 when area < 0"], "no site meets its condition"),
        (["rule: fee is $1", "only: when corner\nrule: fee is $2 when not corner"], "its provision is out of play"),
        (["rule: fee is $1 despite B", "rule: fee is $2 when corner"], "whenever it holds, § 1-2A outranks it"),
        (["rule: fee is $1", "exempt: from A when units > 1 and units < 2"], "exemption in § 1-2B can never hold"),
        (["rule: fee is $1", "exempt: from A when units > 9", "apply: A when units > 5 despite B"], "§ 1-2C lifts it"),
        (["rule: fee is $1", "apply: A when units < 5 despite C", "exempt: from A when units > 9"], "never needed"),
        (
            ["rule: fee is $1 otherwise", "table: fee by units when units > 3\n  | < 2 | $2 |\n  | >= 2 | $3 |"],
            "never used where units is less than 2",
        ),
    ],
)
def test_dead_lines_are_listed_and_do_not_fail_the_run(proved, rules, words):
    proof = proved(source(*rules))
    (dead,) = proof["findings"]
    assert proof["sound"] and (dead["kind"], dead["cites"]) == ("dead", ["1-2B"]) and words in dead["message"]


def test_a_rule_that_is_never_the_greatest_is_dead(proved):
    text = source(
        "rule: fee is $5 when corner", "rule: fee is $1 when corner and hazard", outcome="fee, money, the greatest"
    )
    assert [each["cites"] for each in of_kind(proved(text), "dead")] == [["1-2B"]]


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        ("fee >= $5", "proved"),
        ("fee > $5", "refuted"),
        ("(20 business days after filed) >= (26 days after filed)", "proved"),
        ("(20 business days after filed) <= (40 days after filed)", "proved"),
        ("(20 business days after filed) <= (30 days after filed)", "refuted"),
        ("(10 business days after filed) < (11 business days after filed)", "proved"),
        ("(6 months after filed) > (180 days after filed)", "proved"),
        ("(6 months after filed) > (181 days after filed)", "refuted"),
        ("(1 year before (1 year after filed)) is filed", "refuted"),
        ("(1 month after filed) is not February 28, 2150", "refuted"),
        ("share * share >= 0", "proved"),
        ("share * share is not 2", "not_proved"),
        ("1 / share > 0", "not_proved"),
    ],
)
def test_claims(proved, claim, status):
    proof = proved(source(f"rule: fee is $2 * units, not less than $5\nclaim: It holds\n  that {claim}"))
    assert [each["status"] for each in proof["claims"]] == [status]
    assert proof["sound"] == (status == "proved")


def test_a_counterexample_gives_the_result_and_its_provision(proved):
    text = source(
        "rule: fee is $1", 'exempt: from A when use is "farm"\nclaim: All pay\n  that fee applies\n  when corner'
    )
    (claim,) = proved(text)["claims"]
    assert (claim["witness"], claim["cites"]) == ({"use": "farm", "corner": True}, ["1-2B"])
    assert "fee is not applicable" in claim["message"]


def test_a_claim_about_no_site_says_so(proved):
    (claim,) = proved(source("rule: fee is $1\nclaim: Empty\n  that fee > $5\n  when area < 0"))["claims"]
    assert claim["status"] == "proved" and "no site meets" in claim["message"]


def test_what_runs_out_of_time_is_not_proved(proved):
    cubes = "fact: x, a whole number at least 1\nfact: y, a whole number at least 1\nrule: fee is $1"
    hard = "rule: fee is $2 when x * x * x + y * y * y is units * units * units"
    proof = proved(source(cubes, hard), "--timeout", "0.3")
    assert not proof["sound"] and not proof["findings"]
    assert 'not proved that "fee" has no conflict' in proof["not_proved"][0]["message"]


def test_a_division_by_zero_is_a_warning_and_no_witness_meets_it(proved):
    text = source(
        "rule: fee is $1", "rule: fee is $2 when units < 2", "outcome: each, money\nrule: each is $9 / (units - 1)"
    )
    proof = proved(text)
    assert [each["witness"] for each in proof["findings"]] == [{"units": 0}]
    assert [each["code"] for each in proof["diagnostics"]] == ["division-by-zero"]


def test_the_oracle_rules_out_only_what_is_impossible():
    text = source("define: small is area < 1 acre\ndefine: large is area > 2 acres\nalways: small\nrule: fee is $1")
    program = compile_source(text, "sheds.ord").program
    oracle, small, large = Oracle(program), program.definitions["small"], program.definitions["large"]
    assert not oracle.possible({small: True, large: True})
    assert oracle.possible({small: False, large: False}) and oracle.possible({large: True}) and oracle.possible({})


def test_without_z3_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    with pytest.raises(library.OrdcError, match=r"z3-solver"):
        prove(compile_source(source("rule: fee is $1"), "sheds.ord").program, today=date(2026, 1, 1))

import random
import runpy
import sys
from pathlib import Path

import pytest

from ordc.outputs.amendments.amendment import compare
from ordc.outputs.amendments.versions import read_version, version_of
from ordc.pipeline import compile_source
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.states import Unsettled
from support.programs import AS_OF, generated, random_facts

MUTATIONS = runpy.run_path(str(Path(__file__).resolve().parents[2] / "benchmarks" / "mutations.py"))
EXEMPTED = {"permit_required", "decision_due", "permit_lapses"}


def changed(found):
    return {change["outcome"] for change in found["changes"]}


def test_a_moved_edge_yields_the_site_on_it(amended):
    found = amended("< 1 acre", "<= 1 acre")
    assert changed(found) == EXEMPTED and found["unchanged"] == ["setback", "height_standard"] and found["exit"] == 0
    assert found["changes"][0] == {
        "outcome": "permit_required",
        "witness": {"lot_area": 43560, "use": "home"},
        "old": {"status": "decided", "value": True, "cites": ["7-1A"]},
        "new": {"status": "not_applicable", "cites": ["7-1B"], "reason": "exempt"},
        "responsible": ["7-1B"],
    }


@pytest.mark.parametrize(
    "edit",
    [
        ("< 1 acre", "< 43,560 square feet"),
        ("lot area < 1 acre and not hazard", "not (hazard or lot area >= 1 acre)"),
        ("6 months after", "0.5 years after"),
        ('"shop" | 6 feet', '"shop" | 2 yards'),
        ('one of "home", "shop"', 'one of "shop", "home"'),
        ("height <= 12 feet", "2 * height <= 8 yards"),
    ],
)
def test_the_same_law_in_other_words_yields_nothing(amended, edit):
    found = amended(*edit)
    assert found["same_in_effect"] and not found["changes"] and len(found["unchanged"]) == 5


@pytest.mark.parametrize(
    ("edit", "outcomes"),
    [
        (("20 business days after", "21 business days after"), {"decision_due"}),
        (("20 business days after", "28 days after"), {"decision_due"}),
        (("6 months after", "183 days after"), {"permit_lapses"}),
        (("US federal holidays", "US federal holidays, July 9, 2041"), {"decision_due"}),
        (("US federal holidays", "US federal holidays, February 29"), {"decision_due"}),
        ((", US federal holidays", ""), {"decision_due"}),
        (("US federal holidays", "US federal holidays, July 4"), set()),
        (("assume: no", "assume: yes"), EXEMPTED),
        (("    assume: no\n", ""), EXEMPTED),
        (("height <= 12 feet", "height <= 12 feet\n      unless excused by: Board"), {"height_standard"}),
        (("height <= 12 feet", "12 feet / height >= 1"), {"height_standard"}),
        (("setback, a length in feet", "setback, a length in inches"), set()),
        (("lot area, an area in square feet", "lot area, an area in acres"), set()),
        (("at most 100 feet", "at most 50 feet"), set()),
        (('one of "home", "shop"', 'one of "home", "shop", "farm"'), {"setback"}),
        (("fact: filed, a date", "fact: filed, a date\n  fact: spare, a date"), set()),
        (("permit lapses", "permit ends"), {"permit_lapses", "permit_ends"}),
    ],
)
def test_every_kind_of_change_is_a_change(amended, edit, outcomes):
    found = amended(*edit)
    assert changed(found) == outcomes and not found["not_proved"] and not found["same_in_effect"]
    assert outcomes or found["declarations"]


def test_each_edit_gets_its_own_witness_and_the_blame(amended):
    found = amended(
        "< 1 acre", "< 2 acres", "rule: permit required is yes", 'rule: permit required is yes when use is "home"'
    )
    blamed = [each["responsible"] for each in found["changes"] if each["outcome"] == "permit_required"]
    assert sorted(blamed) == [["7-1A"], ["7-1B"]]


def test_a_witness_carries_its_unit_where_the_unit_has_changed(amended):
    found = amended("lot area, an area in square feet", "lot area, an area in acres", "< 1 acre", "<= 1 acre")
    change = found["changes"][0]
    areas = [change[key]["lot_area"] for key in ("witness", "old_witness", "new_witness")]
    assert areas == ["1 acre", 43560, 1]


def test_a_new_fact_is_left_out_of_the_old_witness(amended):
    found = amended("and not hazard", "and not hazard and not corner\n  fact: corner, yes or no\n    assume: no")
    change = found["changes"][0]
    assert change["witness"]["corner"] is True and "corner" not in change["old_witness"]


def test_a_new_fact_is_not_blamed_where_it_plays_no_part(amended):
    exemption = "D. Words.\n\n  fact: old, yes or no\n    assume: no\n  exempt: from this section when old\n\n§ 7-2. St"
    found = amended("§ 7-2. St", exemption, "< 1 acre", "< 0.5 acres")
    assert {tuple(each["responsible"]) for each in found["changes"]} == {("7-1B",), ("7-1D",)}


def test_an_amendment_is_compared_from_the_day_it_takes_effect(amended):
    (change,) = amended("height <= 12 feet", "height <= 14 feet\n    amended: March 1, 2090")["changes"]
    assert change["as_of"] == "2090-03-01" and (change["old"]["value"], change["new"]["value"]) == ("not met", "met")


def test_what_cannot_be_settled_is_not_proved(amended):
    found = amended("height <= 12 feet", "height <= 12 feet and height * height is not 2 square feet")
    assert [each["outcome"] for each in found["not_proved"]] == ["height_standard"]
    assert "height_standard" not in found["unchanged"] and not found["same_in_effect"] and found["exit"] == 1


def test_without_z3_the_words_are_still_given(amended, monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    found = amended("12 feet", "14 feet")
    assert [each["kind"] for each in found["provisions"]] == ["reworded"] and not found["unchanged"]
    assert "z3-solver" in found["not_proved"][0]["message"] and found["exit"] == 1


@pytest.mark.parametrize(
    ("ordinance", "words"), [("bellevue", "receiving lake area >"), ("somerset", "channel drainage")]
)
def test_a_mutant_of_the_real_law(ordinance, words):
    old = read_version(ordinance)
    mutant = next(each for each in MUTATIONS["mutants"](old) if words in old.document.lines[each.span.line - 1])
    assert MUTATIONS["judge"](old, mutant)[0] == "differs"


@pytest.mark.parametrize("seed", range(200, 212))
def test_no_random_site_tells_apart_what_is_proved_unchanged(seed):
    old, rng = version_of(generated(seed)[1]), random.Random(seed)
    mutants = MUTATIONS["mutants"](old)
    texts = (mutant.applied_to(old.document.lines) for mutant in rng.sample(mutants, len(mutants)))
    new = next(version for text in texts if (version := version_of(compile_source(text, "mutant.ord"))).runs)
    unchanged = compare(old, new, timeout=20).effects.unchanged
    for _ in range(50):
        facts = read_site(old.program, random_facts(new.program, rng, 0)).facts
        before, after = (evaluate(version.program, facts, AS_OF).states for version in (old, new))
        for key in unchanged:
            was, now = before[old.program.outcomes[key]], after[new.program.outcomes[key]]
            assert was == now or (isinstance(was, Unsettled) and type(was) is type(now))

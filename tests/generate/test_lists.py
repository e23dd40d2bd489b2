"""Lists, reasons and labels in the checkers, as a developer uses them."""

import json
import pickle
import random
import subprocess
import sys
from datetime import date, time
from pathlib import Path

import jsonschema
import pytest

import ordc
from ordc.backends.checkers.python.checker import module
from ordc.backends.checkers.schema import schema
from ordc.pipeline import compile_file
from support.checkers import assert_decides, assert_same_in_javascript, in_python
from support.programs import AS_OF, random_facts

SIGNS = Path(__file__).with_name("signs.ord")
TWO = {
    "front": {"height": 14, "faces": [{"face_area": 20.1}, {"face_area": 20.2}]},
    "side": {"height": 8, "faces": [{"face_area": 10}], "removed": None},
}
RULING = {"granted": True, "by": "Sign Board", "date": "2026-05-04"}


@pytest.fixture(scope="module")
def program():
    return compile_file(SIGNS).program


@pytest.fixture(scope="module")
def signs(program):
    return in_python(program)


def test_evaluate_takes_a_list_and_gives_each_items_outcomes(signs):
    outcomes = signs.evaluate(signs=TWO)
    assert (outcomes.total_area, outcomes.height_standard) == (50.3, "needs judgment")
    assert {name: own.sign_area for name, own in outcomes.signs.items()} == {"front": 40.3, "side": 10}
    with pytest.raises(signs.ByItemError, match="sign_area differs from item to item"):
        _ = outcomes.sign_area
    with pytest.raises(signs.UnknownError, match=r"signs\.1\.height"):
        _ = signs.evaluate(signs=[{"faces": "none"}]).height_standard


def test_an_items_facts_may_be_given_as_the_sites_own(signs):
    outcomes = signs.evaluate(height=8, face_area=120, lit_until=time(23))
    assert (outcomes.area_standard, outcomes.lighting_standard, outcomes.signs) == ("not met", "not met", {})
    assert (signs.evaluate().total_area, signs.evaluate().height_standard) == (0, None)
    with pytest.raises(signs.UnknownError, match="faces"):
        _ = signs.evaluate(height=8).total_area


def test_evaluate_takes_an_offices_closed_days(signs):
    monday = date(2026, 6, 15)
    assert signs.evaluate(filed=monday).due == date(2026, 6, 18)
    assert signs.evaluate(filed=monday, closed_days=[date(2026, 6, 16)]).due == date(2026, 6, 19)


def test_an_error_has_its_diagnostics_and_can_cross_to_another_process(signs):
    with pytest.raises(signs.FactError) as refusal:
        signs.decide({"signs": {"front": {"height": "tall"}}, "fild": 1})
    assert [found.code for found in refusal.value.diagnostics] == ["bad-value", "unknown-fact"]
    assert 'of sign "front"' in refusal.value.diagnostics[0].message
    assert b"Diagnostic" not in pickle.dumps(refusal.value.__reduce__()[1:])


def test_a_checker_explains_and_labels_as_the_api_does(signs):
    facts, ordinance = {"signs": TWO, "parts": {"a": {"filed": "2026-06-15"}, "b": {}}}, ordc.load(SIGNS)
    ours, theirs = signs.examine(facts, as_of=AS_OF), ordinance.examine(facts, as_of=AS_OF)
    why = ours.why("height standard", part="a", item="front")
    assert why == theirs.why("height standard", part="a", item="front")
    assert (why["value"], why["cites"], ours.questions()) == ("needs judgment", ["1-1"], ["filed"])
    assert ours.overview() == theirs.overview()
    with pytest.raises(signs.FactError, match="several parts"):
        ours.why("due")
    with pytest.raises(LookupError, match='did you mean "due"'):
        ours.why("dues", part="a")
    assert {name: getattr(signs, name) for name in ("ordinance", "facts", "lists", "outcomes")} == ordinance.describe()
    assert (signs.facts[0]["hint"], signs.facts[0]["usualMax"]) == ("From the ground to the top edge.", 40)


def test_one_failing_item_leaves_the_others_questions_open(program, signs):
    facts = {"signs": {"tall": {"height": 14}, "other": {}}}
    assert signs.examine(facts).questions(["height_standard"]) == ["signs.other.height"]
    assert_same_in_javascript([(program, [[facts, AS_OF, "questions"]])])


def test_reasons_need_only_the_standard_library(program, tmp_path):
    (tmp_path / "signs.py").write_text(module(program), encoding="utf-8")
    use = "import signs; site = signs.examine({'height': 14}); site.overview(); print(site.why('1-1')['status'])"
    assert subprocess.check_output([sys.executable, "-S", "-E", "-c", use], cwd=tmp_path, text=True) == "decided\n"


WRITTEN = [
    {"signs": [{"name": "a.b", "height": 1}, {"name": 7}, {"name": " "}, None]},
    {"signs.a.b.height": 13, "signs.c.faces.1.face_area": 2, "Signs": {"c": {"height": 1}}},
    {"signs": {"a": {"faces": "one"}, "b": {"faces": []}}, "face_area": 60, "lit_until": "11 PM"},
    {"signs": {"a": {"height": 13, "rulings": {"height standard": RULING}}, "b": {"height": 13}}},
    {"signs": "ONE", "height": 13, "rulings": {"height_standard": RULING | {"granted": "no"}}},
    {"filed": "2026-06-15", "closed_days": "2026-06-16; 2026-06-17", "letter": {"to": "Applicant"}},
    {"signs": TWO, "rulings": {"height_standard": RULING}},
    *(
        {"signs": bad}
        for bad in (3, "two", [1], [{"name": "a"}, {"name": "a "}], {"": {}}, [{"filed": 1}], [{"name": []}])
    ),
    *({"rulings": bad} for bad in (1, {"due": RULING}, {"area_standard": RULING}, {"height_standard": {"by": "x"}})),
    *({"lit_until": moment} for moment in ("noon", "24:00", "0:30 a.m.", "9.15 pm", "25:00", "9", 1320)),
]


def test_every_way_of_writing_a_site_is_read_as_the_interpreter_does(program, signs):
    for facts in WRITTEN:
        assert_decides(signs, program, facts, AS_OF)
    assert_same_in_javascript([(program, [[facts, AS_OF] for facts in WRITTEN])])


def test_many_items(program, signs):
    rows = [{"height": number % 15, "face_area": 0.01, "faces": "one"} for number in range(600)]
    sites = [{"signs": rows}, {"signs": [{"faces": [{}]}] * 600}]
    for facts in sites:
        assert_decides(signs, program, facts, AS_OF)
    assert_same_in_javascript([(program, [[facts, AS_OF] for facts in sites])])


def test_decide_runs_its_compiled_rules_and_shares_nothing_between_results(monkeypatch):
    program, rng = compile_file("bellevue").program, random.Random(0)
    checker = in_python(program)
    monkeypatch.setattr(checker._engine(), "decide", None)
    for absent in (0, 0.2, 0.8):
        facts = random_facts(program, rng, absent)
        before = json.dumps(result := checker.decide(facts))
        for entry in result["outcomes"].values():
            entry.get("cites", entry.get("missing")).clear()
        assert json.dumps(checker.decide(facts)) == before


def test_the_schema_checks_items(program):
    written = json.loads(schema(program))
    jsonschema.Draft202012Validator.check_schema(written)
    is_valid = jsonschema.Draft202012Validator(written).is_valid
    good = [{"signs": TWO}, {"signs": "none"}, {"signs": [{"name": "a", "lit_until": "22:00"}]}, {"signs.a.height": 1}]
    assert all(map(is_valid, [*good, {"signs": {"a": {"rulings": {"height_standard": RULING}}}}]))
    bad = [[{"height": -1}], [{"filed": None}], {"a": {"faces": [{"height": 1}]}}, "two"]
    assert not any(is_valid({"signs": items}) for items in bad)

"""An independent engine runs the model to the interpreter's answers."""

import json
import random
import re
from datetime import date, time, timedelta
from pathlib import Path

import pytest
from lxml import etree

from ordc.backends.dmn.feel import FORMS
from ordc.backends.dmn.library import functions
from ordc.backends.dmn.model import as_dmn
from ordc.base.diagnostics import FactError
from ordc.graph.calendar import federal_holidays
from ordc.graph.given import Item
from ordc.graph.operators import OPERATORS
from ordc.graph.values import to_json
from ordc.loading import load_program
from ordc.pipeline import compile_source
from ordc.run.assumptions import states_of
from ordc.run.evaluate import evaluate
from ordc.run.facts.files import read_facts_file
from ordc.run.facts.sites import read_site
from ordc.run.outcomes import outcome_of
from ordc.run.states import Conflict, Unknown, Unsettled
from support.checkers import node
from support.conformance import HEADER, SUITES
from support.programs import AS_OF, generated, random_facts

HERE = Path(__file__).parent
MODULES = HERE / "node_modules"

pytestmark = pytest.mark.skipif(
    not (MODULES / "feelin").is_dir(), reason="the DMN engine is absent: run npm install --prefix tests/export"
)


def sent(value, type):
    if value is None:
        return "none"
    if isinstance(value, tuple):
        return "one" if value else "none"
    if isinstance(value, time):
        return {"time": value.isoformat()}
    return {"date": value.isoformat()} if isinstance(value, date) else to_json(value, type)


def job(program, sites):
    """`sites` holds pairs of checked facts and the day asked about."""
    model = as_dmn(program)
    names = {key: model.renamed.get(key, key) for key in [*program.facts, *program.lists, *program.outcomes]}
    types = {node.key: node.type for node in program.asked}
    inputs = [
        {"as_of": {"date": day.isoformat()}} | {names[key]: sent(facts[key], types[key]) for key in facts}
        for facts, day in sites
    ]
    return {"xml": model.xml.decode(), "wanted": [names[key] for key in program.outcomes], "sites": inputs}


def run(jobs):
    return node(HERE / "engine.mjs", input=json.dumps(jobs))


def as_row(program, facts):
    """The same site with its one item of each list written flat; nothing if a model cannot take it."""
    row = {}
    for key, given in facts.items():
        if isinstance(given, tuple) and given:
            if len(given) > 1 or (own := as_row(program, given[0].facts)) is None:
                return None
            row |= own | {key: (Item("", {}),)}
        elif key not in program.facts and key not in program.lists:
            return None
        else:
            row.setdefault(key, given)
    return row


def agree(cases):
    """Compares every outcome of every site, and gives the statuses that were seen."""
    cases = [
        (program, [(row, day) for facts, day in sites if (row := as_row(program, facts)) is not None])
        for program, sites in cases
    ]
    jobs, seen = [job(*case) for case in cases], set()
    for (program, sites), each, results in zip(cases, jobs, run(jobs), strict=True):
        for (facts, day), result in zip(sites, results, strict=True):
            trace = evaluate(program, facts, day)
            for key, name in zip(program.outcomes, each["wanted"], strict=True):
                compare(trace, key, result[name])
                seen.add(result[name]["status"])
    return seen


def compare(trace, key, theirs):
    program = trace.program
    where = f"{key} with {trace.facts}: {theirs}"
    state = next(states_of(trace, program.outcomes[key]), None)
    every = [item.states[node] for node in program.order for item in trace.at_level(program.levels[node])]
    complete = not any(isinstance(each, Unknown) and (each.missing or each.of_items) for each in every)
    if (
        program.lists
        and any(isinstance(each, Unsettled) for each in every)
        and theirs["status"] in ("unknown", "conflict")
    ):
        # A model waits for a list, or for an item, where the interpreter may see that it cannot matter.
        return
    if isinstance(state, Unsettled):
        assert theirs["value"] is None and theirs["status"] in ("conflict", "unknown"), where
        if isinstance(state, Conflict) and complete:
            assert theirs["status"] == "conflict" and state.cites <= set(theirs["cites"]), where
        return
    ours = outcome_of(trace, program.decision(key)).to_dict()
    value = ours.get("value")
    assert theirs["status"] == ours["status"], where
    if isinstance(value, list):
        assert sorted(theirs["value"]) == sorted(value), where
    elif isinstance(state, time):
        assert time.fromisoformat(theirs["value"]) == state, where
    else:
        assert theirs["value"] == (pytest.approx(value, rel=1e-12) if type(value) in (int, float) else value), where
    if not any(isinstance(each, Unsettled) for each in every):
        assert sorted(theirs["cites"]) == sorted(ours["cites"]), where


def random_sites(program, count, absent=0):
    rng = random.Random(0)
    return [(read_site(program, random_facts(program, rng, absent, flat=True)).facts, AS_OF) for _ in range(count)]


def compiled(text):
    compilation = compile_source(HEADER + text, "test.ord")
    assert not compilation.errors, compilation.errors
    return compilation.program


@pytest.mark.parametrize("name", ["bellevue", "somerset"])
def test_a_bundled_ordinance(name):
    program = load_program(name)
    shop = read_site(program, read_facts_file(HERE.parents[1] / "examples" / f"{name}-shop.toml")).facts
    examples = [(example.facts, example.as_of or AS_OF) for example in program.examples[::40]]
    # A random site is nearly always exempt, so most of each is the shop, or assumed.
    ordinary = {key: node.value for key in program.facts if (node := program.fact(key).assumption)} | shop
    rng = random.Random(0)
    mixed = [
        (facts | {key: value for key, value in ordinary.items() if rng.random() < 0.85}, day)
        for facts, day in random_sites(program, 3)
    ]
    assert {"decided", "not_applicable"} <= agree([(program, [*examples, *mixed])])
    model = as_dmn(program)
    assert model.omitted == {} and b"more than one item in any of: development_areas" in model.xml


def test_the_conformance_suite():
    def sites(suite):
        for case in suite.cases:
            try:
                yield from (
                    (facts, case.as_of) for facts in read_site(suite.program, case.facts).whole_parts().values()
                )
            except FactError:
                continue

    assert len(agree([(suite.program, list(sites(suite))) for suite in SUITES])) == 4


def test_generated_programs():
    programs = [generated(seed)[1].program for seed in range(10)]
    assert (
        len(agree([(program, random_sites(program, 8) + random_sites(program, 2, 0.3)) for program in programs])) == 4
    )


def test_generated_programs_with_lists_and_clocks():
    def rows(program, rng):
        return [
            (read_site(program, random_facts(program, rng, absent, flat=True)).facts, AS_OF)
            for absent in (0, 0, 0, 0.2)
        ]

    programs = [generated(seed, lists=True)[1].program for seed in range(5)]
    assert {"decided", "not_applicable"} <= agree([(program, rows(program, random.Random(0))) for program in programs])


def test_every_operator_has_a_form():
    assert {*FORMS, "today"} == set(OPERATORS)


def test_no_function_calls_itself_nor_does_an_entry_of_its_context():
    for name, function in functions(compiled(AWKWARD)).items():
        assert not re.search(rf"\b{name}\(", function.body)
        for entry, body in re.findall(r"(?ms)^  (\w+): (.*?)(?=^  \w+:|\Z)", function.body):
            assert not re.search(rf"\b{entry}\(", body)


@pytest.mark.parametrize("name", ["bellevue", "somerset"])
def test_the_model_is_valid_dmn(name):
    schema = etree.XMLSchema(file=str(MODULES / "dmn-moddle/resources/dmn/xsd/DMN13.xsd"))
    schema.assertValid(etree.fromstring(as_dmn(load_program(name)).xml))


def test_every_closed_day():
    program = compiled("""§ 1. Days.

  fact: filed, a date
  outcome: due, a date
  rule: due is 1 business day after filed
  outcome: waited, a time in days
  rule: waited is today - filed
""")
    holidays = (day for year in (2020, 2021, 2022) for day in federal_holidays(year))
    days = sorted({date(2020, 6, 18), *(day - timedelta(1) for day in holidays)})
    assert agree([(program, [({"filed": day}, AS_OF) for day in days])]) == {"decided"}


AWKWARD = """§ 1. Names that DMN keeps, and words that are markup.

  fact: count, a whole number
  fact: item, one of "a\\b <c> & d", "settle"
  fact: well, a length in feet or none
  fact: rules, yes or no
  outcome: value, a number
  rule: value is count / 3 when item is "a\\b <c> & d" and rules
  require: settle, that not well < 10 feet
"""


def test_names_that_dmn_keeps_for_itself():
    program = compiled(AWKWARD)
    assert agree([(program, random_sites(program, 12))]) == {"decided", "not_applicable"}
    assert as_dmn(program).renamed == {key: f"{key}_2" for key in ("count", "item", "value", "settle")}


@pytest.mark.parametrize("inputs", [{}, {"item_2": "setle", "count_2": 3}, {"well": -1}, {"well": "far"}])
def test_a_missing_or_impossible_fact_settles_nothing(inputs):
    [[result]] = run([job(compiled(AWKWARD), []) | {"sites": [inputs | {"rules": True}]}])
    assert list(result.values()) == [{"status": "unknown", "value": None, "cites": []}] * 2

"""The JavaScript checker against the interpreter."""

import random
import re

import pytest

from ordc.backends.checkers import javascript
from ordc.backends.checkers.templating import RUNTIME
from ordc.graph.operators import OPERATORS
from ordc.pipeline import compile_file
from support.checkers import assert_same_in_javascript, compiled, node
from support.conformance import SUITES
from support.programs import AS_OF, generated, random_facts


def sites_for(program, count):
    rng = random.Random(1)
    return [[random_facts(program, rng, rng.choice([0, 0.1, 0.3, 0.7])), AS_OF] for _ in range(count)]


def with_parts(sites):
    """The facts of each site, and those of the two before it as its parts."""
    return [
        [whole | {"parts": {"a": a, "b": b}}, AS_OF]
        for (a, _), (b, _), (whole, _) in zip(*[iter(sites)] * 3, strict=False)
    ]


def questions_about(program, sites, count):
    rng, subjects = random.Random(2), [*program.outcomes, *program.outcomes, *program.definitions, *program.positions]
    for site in sites:
        yield [*site, "questions", rng.choice([None, [rng.choice(list(program.outcomes))]])]
        yield from ([*site, "why", rng.choice(subjects)] for _ in range(count))


def programs_of(kind):
    if kind in ("bellevue", "somerset"):
        return [compile_file(kind).program]
    return [generated(seed, lists=kind == "lists")[1].program for seed in range(16)]


KINDS = ["plain", "lists", "bellevue", "somerset"]


def test_the_conformance_suite():
    assert_same_in_javascript([(suite.program, [[case.facts, case.as_of] for case in suite.cases]) for suite in SUITES])


def test_explanations_of_the_conformance_suite():
    jobs = []
    for suite in SUITES:
        whole = [[case.facts, case.as_of] for case in suite.cases if "parts" not in case.facts]
        jobs.append((suite.program, [[*site, "why", key] for site in whole for key in suite.program.outcomes]))
    assert_same_in_javascript(jobs)


@pytest.mark.parametrize("kind", KINDS)
def test_decisions_with_partial_facts(kind):
    sites = {program: sites_for(program, 12) for program in programs_of(kind)}
    assert_same_in_javascript([(program, own + with_parts(own[:6])) for program, own in sites.items()])


@pytest.mark.parametrize("kind", KINDS)
def test_explanations_with_partial_facts(kind):
    programs = programs_of(kind)
    assert_same_in_javascript([(each, list(questions_about(each, sites_for(each, 5), 5))) for each in programs])


def test_every_operator_is_written():
    table = (RUNTIME / "js" / "operators.js").read_text(encoding="utf-8").partition("const OPERATORS = {")[2]
    assert re.findall(r"^  (\w+)[:,]", table.partition("\n};")[0], re.M) == list(OPERATORS)


SPELLINGS = {
    "lot": [
        "1.2 acres", "1 1/2 ac", "1,200.5 sq. ft.", "1,5", "12 m²", "３ acres", "1e3", "1e101", 1e21, 1.5e-7, ".5",
        "5.", "-1", "+1", "3 feet", "3 furlongs", "1/0", "", "none", [1], {}, "9" * 101, "1\u00a0acre", "1 ac per day",
    ],
    "rate": ["0.6 in/hr", "2 ft per 3 days", "2 ft per 0 days", "1 inch", "1/3"],
    "share": ["35%", "35 percent", 35, "101%", "$3"],
    "price": ["$1,200.50", "-$1", "$-1", "-$-1", "50 cents"],
    "units": [2, 2.5, "2/1"],
    "filed": [
        "July 1st, 2025", "Tuesday, 1 Jul 2025", "2025-07-01T09:30:00Z", "7/1/2025", "13/1/2025", "1/1/25", "soon",
        "2025-02-29", "0001-01-01", "0000-01-01", "9999-12-31", "Sept. 3 2025", "2025 May 1", 20250701, "2025-13-01",
    ],
    "corner": ["Yes", "n", 1, 0, "maybe", 2],
    "use": ["HOME", " shop ", "shpo", 3, ["home"]],
    "waters": ["lake; bog", "none", [], ["Lake", ""], ["sea"], {"lake": True}],
    "Lot ": [1], "lto": [1], "due": [1], "__proto__": [1], "constructor": [1],
    "parts": [
        {"__proto__": {"lot": 1}, "b": {"lot": "1/3"}, "c": None},
        {"a": {"lot": -1}}, {"": {}}, ["a"], {"a": 1}, {}, [],
    ],
}  # fmt: skip
EVERY_TYPE = """\
§ 1-1. Echoes.

  fact: lot, an area in square feet
  fact: rate, a rate in inches per hour
  fact: share, a percent between 0% and 100%
  fact: price, money
  fact: units, a whole number
  fact: filed, a date
  fact: corner, yes or no
    assume: no
  fact: use, one of "home", "shop"
  fact: waters, any of "lake", "bog"
  outcome: size, an area in acres
  rule: size is lot
  outcome: due, a date
  rule: due is 3 business days after filed
  require: rate standard, that rate < 0 inches per hour
  require: share standard, that share < 0%
  require: price standard, that price < $0
  require: units standard, that units < 0
  require: use standard, that corner or use is "shop" or waters includes "lake"
"""


def test_facts_are_read_and_refused_as_the_interpreter_does():
    calls = [[{name: value}, AS_OF] for name, values in SPELLINGS.items() for value in values]
    assert_same_in_javascript([(compiled(EVERY_TYPE), [*calls, [{"lot": 1, "LOT": 2}, AS_OF], [{}, "then"]])])


def test_business_days_agree_over_the_years():
    eves = ("06-17", "07-02", "11-09", "11-22", "12-22", "12-29")
    days = [f"{year}-{eve}" for year in range(2018, 2034) for eve in eves]
    assert_same_in_javascript([(compiled(EVERY_TYPE), [[{"filed": day}, AS_OF] for day in days])])


def test_a_classic_script_describes_its_facts_and_shows_each_node():
    use = """
        const { facts, outcomes, examine, decide } = ordc.conformance;
        const site = examine({ lot: `1 ${facts[0].units[1]}` }), refused = [];
        const acts = [() => decide({ filed: new Date() }), () => decide({}, { as_of: "" }), () => site.why("sise")];
        for (const act of acts) try { act(); } catch (error) { refused.push(error.message); }
        const states = [facts[0], facts[5], outcomes[0]].map(({ node }) => site.state(node));
        console.log(JSON.stringify([facts[6].assume, states, refused]));
    """
    assumed, states, refused = node("-", input=javascript.script(compiled(EVERY_TYPE)) + use)
    assert assumed is False
    assert states == [
        {"status": "decided", "value": 43560, "shown": "43,560 square feet"},
        {"status": "unknown", "missing": ["filed"]},
        {"status": "decided", "value": 1, "shown": "1 acre"},
    ]
    assert all(words in message for words, message in zip(['"filed"', "asOf", '"size"?'], refused, strict=True))


def test_a_gap_and_a_repeated_shortfall():
    source = """\
§ 1-1. Sheds.

  fact: height, a length in feet
  require: height standard, that height <= 10 feet and height <= 120 inches and height < 11 feet
  outcome: fee, money
  rule: fee is $5 when height < 12 feet
  gap: fee when height >= 12 feet
    reading: The text sets no fee for a tall shed.
"""
    site = [{"height": 12}, AS_OF]
    assert_same_in_javascript([(compiled(source), [site, [*site, "why", "fee"]])])

"""The formulas against the interpreter, node by node."""

import random
from dataclasses import replace
from datetime import date

import pytest
import z3

from ordc.backends.z3 import periods, terms
from ordc.backends.z3.logic import every
from ordc.backends.z3.search import Search, Setting
from ordc.backends.z3.translation import Translation
from ordc.backends.z3.variables import TODAY, holds, variables_for
from ordc.graph.calendar import Calendar, add_business_days, add_months
from ordc.pipeline import compile_file
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.states import Conflict, Fault, Unknown
from support.programs import AS_OF, generated, random_facts

UNSETTLED = {Unknown: terms.UNKNOWN, Conflict: terms.CONFLICT, Fault: terms.FAULT}


def compare_on_sites(program, seed, absences):
    """Any fact may be left out, which tries the formulas for unknown nodes far harder than a source can."""
    program = replace(program, relations=())
    (variables,) = variables_for({key: program.fact(key) for key in program.facts})
    variables = {key: replace(each, omitted=z3.Bool(f"no {key}")) for key, each in variables.items()}
    version = Translation(program, variables, program.calendar)
    search, rng = Search([(version, program.order)], Setting(AS_OF, 60)), random.Random(seed)
    for absent in absences:
        facts, day = read_site(program, random_facts(program, rng, absent)).facts, rng.choice([AS_OF, date(2026, 7, 2)])
        site = [each.being(facts[key]) if key in facts else each.omitted for key, each in variables.items()]
        model = search.find(*site, day.toordinal() == TODAY)
        states = evaluate(program, facts, day).states
        expected = {at: UNSETTLED.get(type(states[at])) or terms.constant(states[at]) for at in program.order}
        agreements = {at: terms.alike(version.terms[at], term) for at, term in expected.items()}
        if not holds(model, every(agreements.values())):
            wrong = next(at for at, agreement in agreements.items() if not holds(model, agreement))
            pytest.fail(f"{program.nodes[wrong]} is {states[wrong]} for {facts}")


@pytest.mark.parametrize("seed", range(40))
def test_generated_programs(seed):
    compare_on_sites(generated(seed)[1].program, seed, (0, 0, 0, 0.15, 0.4))


@pytest.mark.parametrize("ordinance", ["bellevue", "somerset"])
def test_bundled_ordinances(ordinance):
    compare_on_sites(compile_file(ordinance).program, 0, (0, 0.2))


@pytest.mark.parametrize("count", [1, -1, 6, 12, -25, 1200])
def test_the_bounds_of_a_period_in_months_are_true(count):
    days = [date.fromordinal(day) for day in range(date(2095, 1, 1).toordinal(), date(2105, 1, 1).toordinal())]
    lengths, known = {(add_months(day, count) - day).days for day in days}, periods._month_lengths(count)
    assert min(known) <= min(lengths) and max(lengths) <= max(known) <= min(known) + 4


@pytest.mark.parametrize("count", [1, -1, 5, -12])
def test_the_bounds_of_a_period_in_business_days_are_true_and_tight(count):
    calendar = Calendar(frozenset({5, 6}), frozenset({date(2099, 12, 28)}), frozenset({(12, 24)}), federal=True)
    days = [date.fromordinal(day) for day in range(date(2088, 1, 1).toordinal(), date(2112, 1, 1).toordinal())]
    lengths = {(add_business_days(calendar, day, count) - day).days for day in days}
    known = periods._business_lengths(calendar, count)
    assert (min(known), max(known)) == (min(lengths), max(lengths))

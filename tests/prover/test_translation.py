"""The formulas against the interpreter, node by node."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest

from ordc.backends.symbolic.unrolling import Place, unrolled
from ordc.backends.z3 import algebra, periods
from ordc.backends.z3.logic import FALSE, every, flag
from ordc.backends.z3.search import Search, Setting
from ordc.backends.z3.translation import Translation
from ordc.backends.z3.variables import TODAY, holds, variables_for
from ordc.base.diagnostics import FactError
from ordc.graph.calendar import Calendar, add_business_days, add_months
from ordc.pipeline import compile_file
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.states import Conflict, Fault, Unknown, Unsettled
from support.conformance import SUITES
from support.programs import AS_OF, generated, random_facts

FLAGS = {Unknown: "unknown", Conflict: "conflict", Fault: "fault"}


def comes_to(found, state, node):
    if type(state) in FLAGS:
        return getattr(found.trouble, FLAGS[type(state)])
    return algebra.agree(found, algebra.constant(state, node.type.kind), node.type.kind)


def flattened(lists, site):
    """The values of the unrolled facts, by key, for the site of a trace; nothing if a list is unknown or too long."""
    values = {}
    for key in lists.program.facts:
        place, holder = lists.places.get(key, Place(key)), site
        for items, number in place.items:
            holder = holder and next(iter(holder.items[items.key][number:]), None)
        if holder and place.counts:
            values[key] = holder.states[lists.source.lists[place.key]]
            if isinstance(values[key], Unknown) or lists.program.fact(key).refuses(values[key]):
                return None
        elif holder and place.key in holder.facts:
            values[key] = holder.facts[place.key]
    return values


class Prover:
    """Any fact may be left out, which tries the formulas for unknown nodes far harder than a source can."""

    def __init__(self, program):
        self.source = replace(program, relations=())
        self.lists = unrolled(self.source, 3)
        flat = self.lists.program
        (variables,) = variables_for({key: flat.fact(key) for key in flat.facts})
        self.variables = {key: replace(each, omitted=flag(f"no {key}")) for key, each in variables.items()}
        self.version = Translation(self.lists, self.variables)
        self.search = Search([(self.version, [])], Setting(AS_OF, 600), everything=True)

    def compare(self, facts, day):
        """Node by node, for the site and the first item of each list. Returns whether it could."""
        lists, trace = self.lists, evaluate(self.source, facts, day)
        if (values := flattened(lists, trace)) is None:
            return False
        site = [each.being(values[key]) if key in values else each.omitted for key, each in self.variables.items()]
        model = self.search.find(*site, day.toordinal() == TODAY)
        nodes = [at for at in self.search.scopes[0].nodes if at < len(self.source.nodes)]
        expected = {at: lists.state(trace, at) for at in nodes if trace.at_level(self.source.levels[at])[:1]}
        # Whether an unrolled fold is open, and why, may differ while an item's facts are missing.
        open_fold = any(isinstance(state, Unsettled) for each in self.source.lists for item in trace.at_level(each)
                        for state in map(item.states.__getitem__, nodes) if state != Unknown())  # fmt: skip
        agreements = {
            at: comes_to(self.version.states[at], state, self.source.nodes[at])
            | (~self.version.states[at].settled if open_fold else FALSE)
            for at, state in expected.items()
            if state != Unknown() and not (open_fold and isinstance(state, Unsettled))
        }
        if not holds(model, every(agreements.values())):
            wrong = next(at for at, agreement in agreements.items() if not holds(model, agreement))
            pytest.fail(f"{self.source.nodes[wrong]} is {expected[wrong]} for {facts}")
        return True


def compare_on_sites(program, seed, absences):
    prover, rng = Prover(program), random.Random(seed)
    for absent in absences:
        facts = read_site(program, random_facts(program, rng, absent)).facts
        prover.compare(facts, rng.choice([AS_OF, date(2026, 7, 2)]))


@pytest.mark.parametrize("suite", SUITES, ids=str)
def test_conformance(suite):
    """The interpreter gives what each case expects, so it is enough to agree with it. Rulings are not the prover's."""
    prover = Prover(suite.program)
    for case in suite.cases:
        with suppress(FactError):
            if not re.search("rulings|closed_days", str(case.facts)):
                for facts in read_site(suite.program, case.facts).whole_parts().values():
                    prover.compare(facts, case.as_of)


@pytest.mark.parametrize("seed", range(40))
def test_generated_programs(seed):
    compare_on_sites(generated(seed)[1].program, seed, (0, 0, 0, 0.15, 0.4))


@pytest.mark.parametrize("seed", range(15))
def test_generated_programs_with_lists_and_clocks(seed):
    compare_on_sites(generated(seed, lists=True)[1].program, seed, (0, 0, 0, 0, 0.15))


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

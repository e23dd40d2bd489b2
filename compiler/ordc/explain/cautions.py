"""Warnings about a site's facts that change no outcome, but that whoever relies on the outcomes should see."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from fractions import Fraction

from ordc.base.diagnostics import Diagnostic, cite
from ordc.explain.english import value_words
from ordc.graph.nodes import Operation
from ordc.graph.program import Program
from ordc.graph.units import BUSINESS_DAYS, DAYS, FEET, MONTHS, PERCENT, UNITS
from ordc.graph.values import show
from ordc.run.evaluate import Trace, evaluate
from ordc.run.facts.sites import Site

# Two parts that each need 5 feet, or 10 days, do not need more together.
_NOT_ADDED = {unit.dimension for unit in (FEET, DAYS, MONTHS, BUSINESS_DAYS, UNITS["decibel"])}


def cautions(program: Program, site: Site, as_of: date) -> list[Diagnostic]:
    only = None if site.parts else program.needed_by(relation.test for relation in program.relations)
    traces = [evaluate(program, facts, as_of, only=only) for facts in site.whole_parts().values()]
    return list(dict.fromkeys([*_broken_relations(program, traces), *_counted_twice(program, site, traces)]))


def _broken_relations(program: Program, traces: list[Trace]) -> Iterator[Diagnostic]:
    for relation in program.relations:
        if any(trace.states[relation.test] is False for trace in traces):
            message = f"{cite(relation.origin.address)} expects {relation.title}, and the facts say otherwise"
            yield Diagnostic(
                "unlikely-facts", message, None, relation.origin.address, "check these facts", severity="warning"
            )


def _counted_twice(program: Program, site: Site, traces: list[Trace]) -> Iterator[Diagnostic]:
    """An amount given once for the whole site that is enough for each part alone, and not for all together."""
    own = {program.facts[key] for facts in site.parts.values() for key in facts}
    decisions = map(program.decision, program.outcomes if own else ())
    measures = [(rule, test) for decision in decisions for rule in decision.rules for test in rule.measures]
    for rule, test in measures:
        node = program.nodes[test]
        assert isinstance(node, Operation)
        larger, smaller = node.arguments if node.operator in ("more", "at_least") else node.arguments[::-1]
        type = program.nodes[larger].type
        met = [trace.states for trace in traces if trace.states[rule.wins] is True and trace.states[test] is True]
        if len(met) < 2 or type.kind != "number" or type.unit == PERCENT or type.unit.dimension in _NOT_ADDED:
            continue
        if own.intersection(program.needed_by([larger])) or own.isdisjoint(program.needed_by([smaller])):
            continue
        total, whole = sum(state for states in met if isinstance(state := states[smaller], Fraction)), met[0][larger]
        if isinstance(whole, Fraction) and total > whole:
            message = (
                f"{cite(rule.origin.address)} is met by each part alone, but {value_words(program, larger)} "
                f"({show(whole, type)}) is the whole site's, and together they come to {show(Fraction(total), type)}"
            )
            yield Diagnostic(
                "counted-twice", message, None, rule.origin.address, "give each part its own share", severity="warning"
            )

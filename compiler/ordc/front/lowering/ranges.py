"""Whether a value lies between two ends: of numbers or dates, on the clock, or in the year."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from ordc.front.lowering import comparisons, quantities, timing
from ordc.front.lowering.arithmetic import expect
from ordc.front.lowering.context import Context, Term
from ordc.front.syntax import tree
from ordc.graph.nodes import Constant, NodeId, Operation, Origin
from ordc.graph.operators import ORDERINGS, Operator
from ordc.graph.units import DAYS, NUMBER
from ordc.graph.values import BOOLEAN, DATE, show

_ON_THE_CLOCK: dict[Operator, Operator] = {"less": "from_until", "at_most": "between_times"}


def is_season(written: tree.Range) -> bool:
    return len(written.bounds) == 2 and all(isinstance(bound.operand, tree.Yearly) for bound in written.bounds)


def in_season(context: Context, subject: Term, written: tree.Range, origin: Origin) -> NodeId:
    expect(context, subject, "date")
    ends = []
    for bound in written.bounds:
        assert isinstance(bound.operand, tree.Yearly)
        stated = timing.yearly(context, bound.operand)
        inward = {"more": 1, "less": -1}.get(comparisons.operator_of(bound.operator), 0)
        day = (stated + timedelta(inward)).replace(year=stated.year)
        words = show(day, DATE).partition(",")[0]
        ends.append(context.graph.constant(day, DATE, replace(context.origin(bound.operand.span), wording=words)))
    return context.graph.operation("in_season", BOOLEAN, origin, subject.node, *ends)


def part_of_year(context: Context, subject: Term, operator: Operator, day: tree.Yearly, origin: Origin) -> NodeId:
    """`is on or after July 1 of any year`, which runs to the end of that year."""
    stated = {"less": "<", "at_most": "<=", "more": ">", "at_least": ">="}.get(operator)
    first = tree.Prefixed(day.span, ">=", replace(day, text="January 1") if stated else day)
    last = tree.Prefixed(day.span, "<=", replace(day, text="December 31") if stated else day)
    if stated:
        if (stated, timing.yearly(context, day).strftime("%m-%d")) in (("<", "01-01"), (">", "12-31")):
            raise context.report("bad-date", "no day of the year is so", origin.span, 'write "is between" two days')
        end = tree.Prefixed(day.span, stated, day)
        first, last = (first, end) if stated.startswith("<") else (end, last)
    return in_season(context, subject, tree.Range(day.span, (first, last)), origin)


def tests(context: Context, subject: Term, written: tree.Range, ends: Sequence[Term], origin: Origin) -> list[NodeId]:
    """Conditions that must all hold. In `1 to 5 acres`, the first number takes the second's unit."""
    graph = context.graph
    operators = [comparisons.operator_of(bound.operator) for bound in written.bounds]
    if graph.type(subject.node).kind == "time" and operators[0] == "at_least" and len(ends) == 2:
        for end in ends:
            expect(context, end, "time", help="write a time such as 10 p.m.")
        start, stop = (end.node for end in ends)
        if graph.twin[start] == graph.twin[stop]:
            message = "this starts and ends at the same time, so it could be no time at all, or the whole day"
            raise context.report("ambiguous", message, origin.span, "for the whole day, leave the condition out")
        return [graph.operation(_ON_THE_CLOCK[operators[1]], BOOLEAN, origin, subject.node, start, stop)]
    number, last = quantities.value_of(context, ends[0].node), graph.type(ends[-1].node)
    if number is not None and graph.type(ends[0].node).unit == NUMBER and last.kind == "number":
        words = replace(ends[0].origin, wording=f"{ends[0].origin.wording} {last.unit.plural}".strip())
        ends = [Term(quantities.number(context, number, last.unit, words), words), *ends[1:]]
    found = [
        comparisons.compare(context, subject, operator, end, context.origin(bound.span))
        for bound, operator, end in zip(written.bounds, operators, ends, strict=True)
    ]
    warn_if_empty(context, found, origin)
    return found


def runs_over_midnight(context: Context, sides: Sequence[NodeId]) -> bool:
    """Whether two tests say that a time is after one hour, and before an earlier one."""
    ends: dict[bool, Any] = {}
    for node in map(context.graph.nodes.__getitem__, sides):
        if isinstance(node, Operation) and node.operator in ORDERINGS:
            end = context.graph.nodes[node.arguments[1]]
            if isinstance(end, Constant) and end.type.kind == "time":
                ends[node.operator in ("more", "at_least")] = end.value
    return len(ends) == 2 and bool(ends[True] > ends[False])


def warn_if_empty(context: Context, conditions: Sequence[NodeId], origin: Origin) -> None:
    """Of conditions that must all hold, when one puts a value above a constant and another below a lower one."""
    graph = context.graph
    floors: dict[NodeId, Constant] = {}
    ceilings: dict[NodeId, Constant] = {}
    for node in map(graph.nodes.__getitem__, conditions):
        if not (isinstance(node, Operation) and node.operator in ORDERINGS):
            continue
        if isinstance(end := graph.nodes[node.arguments[1]], Constant):
            (floors if node.operator in ("more", "at_least") else ceilings)[graph.twin[node.arguments[0]]] = end
    for subject in sorted(floors.keys() & ceilings.keys()):
        floor: Any = floors[subject]
        if floor.value > ceilings[subject].value:
            low, high = floor.origin.wording, ceilings[subject].origin.wording
            help = "put the lower end first"
            if floor.type.kind == "time":
                help = f'to run over midnight, write "is from {low} until {high}"'
            elif floor.type.unit.dimension == DAYS.dimension and floor.type.unit.size < 1:
                help += '; for a clock, declare the fact as a time of day, and write "is from 10 p.m. until 6 a.m."'
            message = f"this is never true: the range from {low} up to {high} is empty"
            context.report("never-true", message, origin.span, help, severity="warning")


def window(context: Context, subject: Term, length: Term, after: bool, start: Term, origin: Origin) -> NodeId:
    """`subject is within length after start`, or before it. Both ends count."""
    kind = expect(context, subject, "date", "time").kind
    expect(context, start, kind)
    reach = replace(
        length.origin, wording=f"{length.origin.wording} {'after' if after else 'before'} {start.origin.wording}"
    )
    far = Term(timing.period(context, length, after, start, reach), reach)
    first, last = (start, far) if after else (far, start)
    if kind == "time":
        return context.graph.operation("between_times", BOOLEAN, origin, subject.node, first.node, last.node)
    sides: tuple[tuple[Operator, str, Term], ...] = (("at_least", "after", first), ("at_most", "before", last))
    parts = []
    for operator, side, end in sides:
        words = replace(origin, wording=f"{subject.origin.wording} is on or {side} {end.origin.wording}")
        parts.append(comparisons.compare(context, subject, operator, end, words))
    return context.graph.all(parts, origin)

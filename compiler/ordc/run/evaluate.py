"""The meaning of each kind of node, with any facts missing.

More facts never change a value that fewer facts gave, and `Unknown` names every absent fact that could matter.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import product
from math import prod
from typing import assert_never

from ordc.graph.calendar import with_days_of
from ordc.graph.given import CLOSED_DAYS, Facts
from ordc.graph.nodes import Constant, Decision, Fact, Fold, ItemList, Junction, Lookup, NodeId, Operation, Step
from ordc.graph.program import Program
from ordc.run.facts.sites import Site
from ordc.run.folds import fold
from ordc.run.operators import operate
from ordc.run.settle import settle
from ordc.run.states import State, Unknown, Unsettled, blocked_among, joined, negated, unknown_among
from ordc.run.traces import Assuming, Trace, open_traces


def evaluate(
    program: Program, facts: Facts, as_of: date, *, assuming: Assuming = True, only: Iterable[NodeId] | None = None
) -> Trace:
    """Work out every node, or `only` those of a `Program.needed_by`, for the site and for each of its items."""
    site = open_traces(program, facts, as_of, assuming)
    traces = {level: site.at_level(level) for level in ("", *program.lists)}
    nodes, levels = program.nodes, program.levels
    for index in program.order if only is None else only:
        node = nodes[index]
        for trace in traces[levels[index]]:
            match node:
                case Junction():
                    state = joined(map(trace.states.__getitem__, node.arguments), node.operator == "any")
                case Constant():
                    state = node.value
                case Operation():
                    state = _operation(node, trace)
                case Step():
                    state = trace.states[node.argument]
                case Fact():
                    state = _fact(node, trace, assuming)
                case Lookup():
                    state = _lookup(node, trace.states)
                case Decision():
                    state = trace.after_ruling(node, settle(node, trace.states).state)
                case ItemList():
                    state = trace.count_of(node)
                case Fold():
                    state = fold(node, trace)
                case _:
                    assert_never(node)
            trace.states[index] = state
    return site


def evaluate_parts(program: Program, site: Site, as_of: date, *, assuming: Assuming = True) -> dict[str, Trace]:
    """By the name of each part. A site that is not divided is one part with no name."""
    return {name: evaluate(program, facts, as_of, assuming=assuming) for name, facts in site.whole_parts().items()}


def is_asked(fact: Fact, trace: Trace) -> bool:
    """Whether what is known of the site has set a fact's assumption aside."""
    return fact.asked_when is not None and trace.states[fact.asked_when] is True


def _fact(node: Fact, trace: Trace, assuming: Assuming) -> State:
    if node.key in trace.facts:
        return trace.given(node)
    assumes = (assuming == "findings" and node.judge) or (assuming is True and trace.standing != "any")
    if assumes and not is_asked(node, trace):
        if node.assumption:
            return node.assumption.value
        if node.stand_in is not None:
            return trace.states[node.stand_in]
    return Unknown(1 << node.index)


def _operation(node: Operation, trace: Trace) -> State:
    program, states = trace.program, trace.states
    if node.operator == "not":
        return negated(states[node.arguments[0]])
    arguments = [*map(states.__getitem__, node.arguments)]
    if node.operator == "or_else":
        return _or_else(*arguments)
    is_settled = True
    for argument in arguments:
        if argument is None:
            return False if node.type.kind == "boolean" else None
        is_settled = is_settled and not isinstance(argument, Unsettled)
    if is_settled:
        calendar = program.calendar_at(node.origin.address) if program.calendars else program.calendar
        return operate(node, arguments, with_days_of(calendar, trace.facts.get(CLOSED_DAYS)), trace.as_of)
    if not (blocked := blocked_among(arguments)):
        return unknown_among(arguments)
    # An argument that may yet turn out to be None would remove the need for the others.
    may_be_none = any(isinstance(states[at], Unknown) and program.nodes[at].type.optional for at in node.arguments)
    return unknown_among(arguments) if may_be_none else blocked


def _or_else(first: State, second: State) -> State:
    if isinstance(first, Unknown):
        return unknown_among([first, second])
    return second if first is None else first


def open_cells(node: Lookup, states: Sequence[State]) -> dict[tuple[int, ...], NodeId]:
    """The cells that the facts have not ruled out, by their place on each axis."""
    places = [[place for place, condition in enumerate(axis) if states[condition] is not False] for axis in node.axes]
    strides = [prod(map(len, node.axes[axis + 1 :])) for axis in range(len(node.axes))]
    return {at: node.cells[sum(map(prod, zip(at, strides, strict=True)))] for at in product(*places)}


def telling_axes(node: Lookup, states: Sequence[State]) -> list[int]:
    """The axes along which the open cells differ. Two cells agree if they have one value, or are one node."""
    cells = open_cells(node, states).items()
    contents = [(at, (cell,) if isinstance(states[cell], Unsettled) else states[cell]) for at, cell in cells]
    return [
        axis
        for axis in range(len(node.axes) if len(contents) > 1 else 0)
        if len({(at[:axis], at[axis + 1 :], content) for at, content in contents})
        > len({(at[:axis], at[axis + 1 :]) for at, _ in contents})
    ]


def _lookup(node: Lookup, states: Sequence[State]) -> State:
    values = [states[cell] for cell in open_cells(node, states).values()]
    if len(values) == 1:
        return values[0]
    keys = [states[condition] for axis in telling_axes(node, states) for condition in node.axes[axis]]
    return unknown_among(keys + values) or blocked_among(keys + values) or values[0]

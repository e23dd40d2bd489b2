"""Each kind of node, on columns. `ordc.run.evaluate` defines what they mean."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import reduce
from itertools import product
from typing import Any

from ordc.backends.polars import numbers
from ordc.backends.polars.dates import count_from
from ordc.backends.polars.numbers import Number
from ordc.backends.polars.settle import settle
from ordc.backends.polars.states import (
    Column,
    Members,
    State,
    Trouble,
    constant,
    equal,
    gathered,
    overlaps,
    pick,
    same,
    side_by_side,
)
from ordc.backends.polars.terms import FALSE, TRUE, ZERO, Term, all_of, any_of, firsts, null, select, untold, whole
from ordc.backends.polars.terms import equal as equal_wholes
from ordc.graph.nodes import Constant, Decision, Fact, Junction, Lookup, NodeId, Operation, Step
from ordc.graph.program import Program
from ordc.graph.values import Kind

_MAX_COMPARED_CELLS = 5_000

States = Mapping[NodeId, State]


def lower(
    program: Program, needed: Iterable[NodeId], facts: Mapping[str, State], as_of: date, citing: bool
) -> tuple[States, dict[str, Members]]:
    """The state of each node, and each outcome's citations, which are empty unless `citing`."""
    states: dict[NodeId, State] = {}
    cites: dict[str, Members] = {}
    for index in needed:
        match node := program.nodes[index]:
            case Constant():
                states[index] = constant(node.value, node.type.kind)
            case Fact():
                states[index] = facts[node.key]
            case Operation(operator="today"):
                states[index] = constant(as_of, "date")
            case Operation():
                states[index] = _operation(node, states, program)
            case Junction():
                states[index] = _junction(node, states)
            case Step():
                states[index] = states[node.argument]
            case Lookup():
                states[index] = _lookup(node, states)
            case Decision():
                states[index], cites[node.key] = settle(node, states, program.nodes, citing)
    return states, cites


def _operation(node: Operation, states: States, program: Program) -> State:
    arguments = [states[argument] for argument in node.arguments]
    none = any_of(argument.none for argument in arguments)
    may_be_none = any_of(states[at].trouble.unknown for at in node.arguments if program.nodes[at].type.optional)
    trouble = gathered((argument.trouble for argument in arguments), may_be_none)
    if none is not FALSE and len(arguments) > 1:
        trouble = trouble.only(~none)
    value, fault = _operate(node, [argument.value for argument in arguments], program)
    if isinstance(value, Number):
        value = numbers.bounded(value)
        # What the columns cannot work out may be a fault, such as a date past the year 9999.
        fault |= (untold(value.top) | untold(value.bottom)) & null()
    if fault is not FALSE:
        trouble = side_by_side([trouble, Trouble(fault=fault & all_of(argument.known for argument in arguments))])
    return State(value & ~none, FALSE, trouble) if isinstance(value, Term) else State(value, none, trouble)


def _operate(node: Operation, values: Sequence[Any], program: Program) -> tuple[Column, Term]:
    """The result, and the rows in which it cannot be worked out."""
    match node.operator:
        case "divide":
            return numbers.divide(*values), numbers.is_zero(values[1])
        case "add_days" | "add_months" | "add_business_days":
            (start, parts), (count, per) = map(numbers.as_ratio, values)
            day = count_from(node.operator, start // parts, count // per, program.calendar)
            return Number(Fraction(1), day), ~equal_wholes(count % per, ZERO)
        case _ if node.type.kind == "boolean":
            return _test(node, values, program.nodes[node.arguments[0]].type.kind), FALSE
        case _:
            return _arithmetic(node, values), FALSE


def _arithmetic(node: Operation, values: Sequence[Number]) -> Number:
    match node.operator:
        case "add":
            return numbers.add(*values)
        case "subtract" | "days_between":
            return numbers.add(values[0], numbers.negated(values[1]))
        case "multiply" | "convert":
            return numbers.multiply(*values)
        case "round_nearest":
            return numbers.round_nearest(*values)
        case "round_up":
            return numbers.round_up(*values)
        case "round_down":
            return numbers.round_down(*values)
        case "greatest" | "least":
            return reduce(lambda one, other: numbers.extreme(one, other, node.operator == "greatest"), values)
    raise NotImplementedError(node.operator)


def _test(node: Operation, values: Sequence[Any], kind: Kind) -> Term:
    left, right = values[0], values[-1]
    match node.operator:
        case "less":
            return numbers.is_less(left, right)
        case "at_least":
            return ~numbers.is_less(left, right)
        case "more":
            return numbers.is_less(right, left)
        case "at_most":
            return ~numbers.is_less(right, left)
        case "equal":
            return equal(left, right, kind)
        case "unequal":
            return ~equal(left, right, kind)
        case "among" | "overlaps":
            return overlaps(left, right)
        case "disjoint":
            return ~overlaps(left, right)
        case "present":
            return TRUE
        case "is_yes" | "not":
            assert isinstance(left, Term)
            return ~left if node.operator == "not" else left
    raise NotImplementedError(node.operator)


def _junction(node: Junction, states: States) -> State:
    arguments = [states[argument] for argument in node.arguments]
    trouble = gathered(argument.trouble for argument in arguments)
    if trouble.anywhere is FALSE:
        return State((any_of if node.operator == "any" else all_of)(argument.value for argument in arguments))
    settled = any_of(argument.yes if node.operator == "any" else argument.no for argument in arguments)
    return State(settled if node.operator == "any" else ~settled, FALSE, trouble.only(~settled))


def _lookup(node: Lookup, states: States) -> State:
    kind = node.type.kind
    opened = [[~states[condition].no for condition in axis] for axis in node.axes]
    cells = dict(zip(product(*(range(len(axis)) for axis in node.axes)), node.cells, strict=True))
    troubles = [
        states[cell].trouble.only(all_of(axis[place] for axis, place in zip(opened, at, strict=True)))
        for at, cell in cells.items()
        if states[cell].settled is not TRUE
    ]
    leading = []
    for axis, conditions in enumerate(node.axes):
        waiting = gathered(states[condition].trouble for condition in conditions)
        leading.append(opened[axis] if waiting.anywhere is FALSE else firsts(opened[axis]))
        if waiting.anywhere is not FALSE:
            matters = _axis_matters(axis, opened, cells, states, kind) if len(cells) <= _MAX_COMPARED_CELLS else null()
            troubles.append(waiting.only(matters))
    found = [states[cell] for cell in node.cells]
    for masks in reversed(leading):
        lines = (found[start : start + len(masks)] for start in range(0, len(found), len(masks)))
        found = [pick(list(zip(masks, line, strict=True)), kind) for line in lines]
    trouble = gathered(troubles)
    return State(found[0].value, found[0].none & ~trouble.anywhere, trouble)


def _axis_matters(
    axis: int, opened: Sequence[Sequence[Term]], cells: Mapping[tuple[int, ...], NodeId], states: States, kind: Kind
) -> Term:
    """Where two open cells that lie along this axis disagree."""
    lines: defaultdict[tuple[int, ...], list[NodeId]] = defaultdict(list)
    for at, cell in cells.items():
        lines[at[:axis] + at[axis + 1 :]].append(cell)
    others = [*opened[:axis], *opened[axis + 1 :]]
    return any_of(
        all_of(other[place] for other, place in zip(others, at, strict=True))
        & _disagree(opened[axis], line, states, kind)
        for at, line in lines.items()
    )


def _disagree(opened: Sequence[Term], line: Sequence[NodeId], states: States, kind: Kind) -> Term:
    """Two cells agree if they have the same value, or are the same node."""
    leading = list(zip(firsts(opened), line, strict=True))
    first = pick([(rows, states[cell]) for rows, cell in leading], kind)
    first_settled = ~any_of(rows & ~states[cell].settled for rows, cell in leading)
    first_node = select([(rows, whole(cell)) for rows, cell in leading])

    def agrees(cell: NodeId) -> Term:
        state = states[cell]
        by_value = first_settled & state.settled & same(first, state, kind)
        return by_value | (~state.settled & equal_wholes(first_node, whole(cell)))

    return any_of(rows & ~agrees(cell) for rows, cell in zip(opened, line, strict=True))

"""Operations and junctions. `ordc.run.evaluate` defines what they mean."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Literal

from ordc.backends.symbolic.algebra import Algebra, Mask, Values
from ordc.backends.symbolic.states import State, calm, certain, choose, gathered, side_by_side
from ordc.graph.nodes import Operation
from ordc.graph.values import Type

Calculation = Literal[
    "add", "subtract", "multiply", "divide", "power", "remainder", "convert",
    "round_nearest", "round_up", "round_down",
    "add_days", "add_months", "add_business_days", "next_business_day",
    "days_between", "business_days_between", "months_between", "year_of", "today", "add_minutes", "minutes_between",
    "on_weekday", "is_business_day", "is_holiday", "in_season",
]  # fmt: skip
"""The operators that each back end works out for itself. The algebra is enough for the rest."""

Calculate = Callable[[Calculation, Sequence[Values], Mask], tuple[Values, Mask]]
"""From the arguments' values, and where all are known, to the result and where it cannot be worked out."""


def operation(
    on: Algebra, node: Operation, arguments: Sequence[State], types: Sequence[Type], calculate: Calculate
) -> State:
    if node.operator == "or_else":
        return _or_else(on, arguments[0], arguments[1], node.type)
    none = on.any(argument.none for argument in arguments)
    # An argument that may yet turn out to be None would remove the need for the others.
    may_be_none = on.any(each.trouble.unknown for each, type in zip(arguments, types, strict=True) if type.optional)
    trouble = gathered(on, (argument.trouble for argument in arguments), may_be_none)
    if len(arguments) > 1:
        trouble = trouble.only(~none)
    if none is on.yes:
        value, fault = on.merge([], node.type.kind), on.no
    else:
        value, fault = _result(on, node, arguments, types, calculate)
    if fault is not on.no:
        trouble = side_by_side(on, [trouble, replace(calm(on), fault=fault & on.all(each.known for each in arguments))])
    return State(value & ~none, on.no, trouble) if node.type.kind == "boolean" else State(value, none, trouble)


def _or_else(on: Algebra, first: State, second: State, type: Type) -> State:
    missing = on.union([first.trouble.missing, on.restricted(second.trouble.missing, first.trouble.unknown)])
    return choose(on, first.none, second, replace(first, trouble=replace(first.trouble, missing=missing)), type.kind)


def _result(
    on: Algebra, node: Operation, arguments: Sequence[State], types: Sequence[Type], calculate: Calculate
) -> tuple[Values, Mask]:
    values = [argument.value for argument in arguments]
    match operator := node.operator:
        case "less" | "at_least":
            below = on.less(values[0], values[1])
            found = below if operator == "less" else ~below
        case "more" | "at_most":
            above = on.less(values[1], values[0])
            found = above if operator == "more" else ~above
        case "equal" | "unequal":
            alike = on.equal(values[0], values[1], types[0].kind)
            found = alike if operator == "equal" else ~alike
        case "among":
            named = values[1].items()
            found = on.any(where & on.equal(values[0], on.scalar(name), "choice") for name, where in named)
        case "overlaps" | "disjoint":
            shared = on.overlaps(values[0], values[1])
            found = shared if operator == "overlaps" else ~shared
        case "greatest" | "least":
            found = reduce(lambda one, other: on.extreme(one, other, node.type.kind, operator == "greatest"), values)
        case "from_until" | "between_times":
            found = within_cycle(on, values[0], values[1], values[2], closed=operator == "between_times")
        case "is_yes" | "or_else":
            found = values[0]
        case "not":
            found = ~values[0]
        case "present":
            found = on.yes
        case _:
            return calculate(operator, values, on.all(argument.known for argument in arguments))
    return found, on.no


def within_cycle(on: Algebra, point: Values, start: Values, end: Values, closed: bool) -> Mask:
    """On a clock or in a year, where a stretch may run past the end and begin again. `closed` takes its end in."""
    started, running = ~on.less(point, start), ~on.less(end, point) if closed else on.less(point, end)
    return (started & running) | (on.less(end, start) & (started | running))


def junction(on: Algebra, operator: Literal["all", "any"], arguments: Sequence[State]) -> State:
    trouble = gathered(on, (argument.trouble for argument in arguments))
    if trouble.anywhere is on.no:
        return certain(on, (on.any if operator == "any" else on.all)(argument.value for argument in arguments))
    settled = on.any(argument.yes if operator == "any" else argument.no for argument in arguments)
    return State(settled if operator == "any" else ~settled, on.no, trouble.only(~settled))

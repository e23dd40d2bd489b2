"""The signs and adjustments of a value: sums, products, floors and caps, rounding, and periods of time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ordc.front.lowering import quantities
from ordc.front.lowering.context import Context
from ordc.front.lowering.quantities import combine, convert, in_one_unit, number, value_of
from ordc.graph.nodes import NodeId, Operator, Origin
from ordc.graph.units import BUSINESS_DAYS, DAYS, MONTHS, NUMBER, RATIO, UNITS
from ordc.graph.values import DATE, Kind, Type, describe_type

_ROUNDING: dict[str, Operator] = {
    ", rounded to the nearest": "round_nearest",
    ", rounded up": "round_up",
    ", rounded down": "round_down",
}
_PERIODS: dict[str, Operator] = {"days": "add_days", "months": "add_months", "business days": "add_business_days"}


class Term(NamedTuple):
    """A node, and where it is used. A fact has one node, but many uses for a message to point at."""

    node: NodeId
    origin: Origin


def expect(context: Context, term: Term, *kinds: Kind, help: str = "") -> Type:
    type = context.graph.type(term.node)
    if type.kind not in kinds:
        wanted = " or ".join("a number" if kind == "number" else describe_type(Type(kind)) for kind in kinds)
        message = f'"{term.origin.wording}" is {describe_type(type)}, but {wanted} is needed here'
        raise context.report("wrong-type", message, term.origin.span, help or "check the name, and how it is declared")
    return type


def alike(context: Context, terms: Sequence[Term]) -> list[NodeId]:
    """Numbers in one unit, or dates."""
    kind = expect(context, terms[0], "number", "date").kind
    for term in terms[1:]:
        expect(
            context,
            term,
            kind,
            help='three or more values are joined by commas alone: "greatest of a, b, c"' * (len(terms) > 2),
        )
    nodes = [term.node for term in terms]
    return nodes if kind == "date" else in_one_unit(context, nodes, [term.origin for term in terms])


def extreme(context: Context, greatest: bool, terms: Sequence[Term], origin: Origin) -> NodeId:
    nodes = alike(context, terms)
    return combine(context, "greatest" if greatest else "least", origin, nodes, context.graph.type(nodes[0]))


def negative(context: Context, term: Term, origin: Origin) -> NodeId:
    type = expect(context, term, "number")
    if (value := value_of(context, term.node)) is not None:
        return number(context, -value, type.unit, origin)
    return combine(context, "subtract", origin, (number(context, Fraction(0), type.unit, origin), term.node), type)


def link(context: Context, left: Term, sign: str, right: Term | None, origin: Origin) -> NodeId:
    if sign in _ROUNDING:
        return _round(context, left, _ROUNDING[sign], right, origin)
    assert right
    if sign in (", not less than", ", not more than"):
        return extreme(context, sign == ", not less than", (left, right), origin)
    if sign == "in excess of":
        return _excess(context, left, right, origin)
    if sign in "+-":
        return _sum(context, left, sign, right, origin)
    unit = expect(context, left, "number").unit
    expect(context, right, "number")
    if sign == "per":
        return quantities.rate(context, left.node, right.node, origin)
    is_rate = "per" in unit.plural.split() or any(power < 0 for _, power in unit.dimension)
    if sign == "of" and unit.dimension and not is_rate:
        message = f'"of" follows a percent, a fraction or a rate, and "{left.origin.wording}" is none of them'
        raise context.report("wrong-unit", message, left.origin.span, "to multiply, write *")
    return quantities.product(context, left.node, right.node, -1 if sign == "/" else 1, origin)


def _sum(context: Context, left: Term, sign: str, right: Term, origin: Origin) -> NodeId:
    kinds = [context.graph.type(term.node).kind for term in (left, right)]
    if kinds == ["date", "date"] and sign == "-":
        return combine(context, "days_between", origin, (left.node, right.node), Type("number", DAYS))
    expect(context, left, "number", help='to count from a date, write "10 days after" or "10 days before" it')
    nodes = alike(context, (left, right))
    return combine(context, "add" if sign == "+" else "subtract", origin, nodes, context.graph.type(nodes[0]))


def _excess(context: Context, amount: Term, threshold: Term, origin: Origin) -> NodeId:
    expect(context, amount, "number")
    difference = _sum(context, amount, "-", threshold, origin)
    type = context.graph.type(difference)
    return combine(context, "greatest", origin, (difference, number(context, Fraction(0), type.unit, origin)), type)


def for_each(
    context: Context, amount: Term, step: Term, measured: Term, rounding: Operator | None, origin: Origin
) -> NodeId:
    """`amount` times the number of steps in `measured`."""
    type = expect(context, amount, "number")
    expect(context, measured, "number")
    steps, size = alike(context, (measured, step))
    if not value_of(context, size):
        raise context.report("division-by-zero", "this divides by zero", step.origin.span, "give a larger step")
    counting = context.origin(step.origin.span.through(origin.span))
    # Dividing by one would make a whole number seem to need rounding.
    if value_of(context, size) != 1:
        steps = combine(context, "divide", counting, (steps, size), Type("number", NUMBER))
    if rounding:
        whole = Type("number", NUMBER, whole=True, optional=context.graph.type(steps).optional)
        steps = context.graph.operation(
            rounding, whole, counting, steps, number(context, Fraction(1), NUMBER, counting)
        )
    return combine(context, "multiply", origin, (amount.node, steps), type)


def _round(context: Context, term: Term, operator: Operator, step: Term | None, origin: Origin) -> NodeId:
    unit = expect(context, term, "number").unit
    if step is None:
        if any(name in UNITS for name, _ in unit.dimension):
            help = f'say to what, as in "rounded up to the next 1 {unit.singular.replace("$", "dollar")}"'
            raise context.report(
                "wrong-unit", f'"{term.origin.wording}" has a unit, so its rounding needs one', origin.span, help
            )
        step = Term(number(context, Fraction(1), NUMBER if unit == RATIO else unit, origin), origin)
    # The law seldom says that money is counted in cents.
    context.figures.pop(step.origin.span, None)
    value, size = alike(context, (term, step))
    if not value_of(context, size):
        raise context.report(
            "bad-number", "nothing can be rounded to a step of zero", step.origin.span, "give a larger step"
        )
    type = replace(context.graph.type(size), optional=context.graph.type(value).optional)
    return context.graph.operation(operator, type, origin, value, size)


def period(context: Context, length: Term, after: bool, start: Term, origin: Origin) -> NodeId:
    measured = expect(context, length, "number").unit.dimension
    expect(context, start, "date")
    unit = next((unit for unit in (DAYS, MONTHS, BUSINESS_DAYS) if unit.dimension == measured), None)
    count = convert(context, length.node, unit) if unit else length.node
    if unit is None or (value_of(context, count) or 1).denominator != 1:
        message = f'"{length.origin.wording}" is not a whole number of days, business days or months'
        raise context.report("wrong-unit", message, length.origin.span, 'write a period such as "20 business days"')
    if unit == BUSINESS_DAYS and "closed" not in context.document.header:
        help = "add a line such as closed: Saturday, Sunday, US federal holidays to the header"
        raise context.report(
            "no-calendar", "the header does not say when the office is closed", length.origin.span, help
        )
    if unit == DAYS and value_of(context, count) == 1:
        # "1 day after" only says "once it has passed".
        context.figures.pop(length.origin.span, None)
    if not after:
        count = negative(context, Term(count, length.origin), length.origin)
    return combine(context, _PERIODS[unit.plural], origin, (start.node, count), DATE)

"""Arithmetic on numbers with units. After this, a back end sees only bare numbers that are safe to combine."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ordc.base.words import nearest
from ordc.front.lowering.context import Context, understood_start
from ordc.front.lowering.reporting import Abandoned
from ordc.front.syntax.tree import Quantity
from ordc.graph import units
from ordc.graph.literals import parse_number
from ordc.graph.nodes import Constant, Decision, Fact, NodeId, Operation, Origin, Step
from ordc.graph.operators import Operator
from ordc.graph.units import BUSINESS_DAYS, MONTHS, NUMBER, RATIO, Unit, converts
from ordc.graph.values import Type, describe_type, key_of, show_quantity


def quantity(context: Context, written: Quantity, origin: Origin) -> NodeId:
    if written.smaller:
        return _mixed(context, written, written.smaller)
    unit = context.bare_unit
    if written.unit:
        spelling = written.unit.text.casefold()
        if key_of(spelling) in context.unreadable and spelling not in context.units:
            raise Abandoned
        if spelling not in context.units:
            likely = nearest(spelling, context.units)
            help = f'did you mean "{likely}"?' if likely else f"declare it with a line such as unit: {spelling}"
            help = help if likely else understood_start(spelling, context.units.__contains__) or help
            message = f'"{written.unit.text}" is not a unit'
            raise context.report("unknown-unit", message, written.unit.span, help, replacement=likely)
        unit = context.units[spelling]
    try:
        value = context.note_figure(written.span, parse_number(written.number)) if written.number else Fraction(1)
    except ValueError as cause:
        raise context.report("bad-number", str(cause), written.span, "in a list, put a space after the comma") from None
    if not written.unit and unit != NUMBER:
        origin = replace(origin, wording=show_quantity(value, unit))
    elif not written.unit and value < 1 and origin.wording[:1].isalpha():
        # "One-third" is a share, as 1/3 is.
        unit = RATIO if value else unit
    return number(context, value, unit, origin)


def _mixed(context: Context, written: Quantity, smaller: Quantity) -> NodeId:
    """`5 feet 6 inches`."""
    assert written.unit
    larger = Quantity(written.span.through(written.unit.span), written.number, written.unit)
    first, second = (quantity(context, part, context.origin(part.span)) for part in (larger, smaller))
    unit, other = context.graph.type(first).unit, context.graph.type(second).unit
    if unit.dimension != other.dimension or other.size >= unit.size:
        message = f'"{context.wording(written.span)}" is not one amount'
        raise context.report(
            "wrong-unit", message, written.span, "put the larger unit first, or a sign between the two"
        )
    amounts = (value_of(context, part) or Fraction(0) for part in (first, convert(context, second, unit)))
    return number(context, sum(amounts, Fraction(0)), unit, context.origin(written.span))


def called(context: Context, index: NodeId) -> str:
    """A node's name, or else its words."""
    node = context.graph.nodes[index]
    return node.name if isinstance(node, Fact | Decision | Step) else node.origin.wording


def number(context: Context, value: Fraction, unit: Unit, origin: Origin) -> NodeId:
    return context.graph.constant(value, Type("number", unit, whole=value.denominator == 1), origin)


def value_of(context: Context, node: NodeId) -> Fraction | None:
    """A constant's number."""
    found = context.graph.nodes[node]
    return found.value if isinstance(found, Constant) and isinstance(found.value, Fraction) else None


def convert(context: Context, node: NodeId, unit: Unit) -> NodeId:
    found = context.graph.nodes[node]
    if found.type.unit == unit:
        return node
    factor = found.type.unit.size / unit.size
    if (value := value_of(context, node)) is not None:
        return number(context, value * factor, unit, found.origin)
    if factor == 1:
        return node
    type = replace(found.type, unit=unit, whole=found.type.whole and factor.denominator == 1)
    return context.graph.operation("convert", type, found.origin, node, number(context, factor, NUMBER, found.origin))


def fits(context: Context, node: NodeId, unit: Unit) -> bool:
    """Whether a number measures what `unit` does. A bare 0 fits anything, and a plain number is not a percent."""
    own = context.graph.type(node).unit
    if own == unit or (own == NUMBER and value_of(context, node) == 0):
        return True
    return converts(own, unit)


def mismatch(context: Context, node: NodeId, wanted: Type, other: str, at: Origin | None = None) -> Abandoned:
    found = context.graph.nodes[node]
    mended = None
    words = found.origin.wording if at is None else at.wording
    help = "use a value of the same kind; a rate is written with per, as in $5 per foot"
    help = help if wanted.kind == found.type.kind else "use a value of the same kind"
    if found.type.unit.plural.startswith(f"{wanted.unit.plural} per "):
        help = '"per" makes a rate; for an amount, write "for each 4 seats" or "per 300 square feet of floor area"'
    if wanted.kind == "number" and value_of(context, node) is not None and found.type.unit == NUMBER:
        unit = wanted.unit.plural
        mended = f"${words}" if unit == "$" else f"{words} {unit}".replace(" %", "%")
        help = f'give its unit, as in "{mended}"'
        if unit == "%" and (share := value_of(context, node) or 0) < 1:
            help, mended = f'write "{show_quantity(Fraction(share * 100), wanted.unit)}" or "{mended}"', None
        if context.is_reading:
            help = f'no heading gives its unit; end the table: line in ", as printed in {unit.replace("$", "dollars")}"'
    message = f'"{words}" is {describe_type(found.type)}, but {other} is {describe_type(wanted)}'
    code = "wrong-unit" if wanted.kind == found.type.kind else "wrong-type"
    is_counted_otherwise = wanted.unit.dimension in (BUSINESS_DAYS.dimension, MONTHS.dimension)
    if isinstance(found, Operation) and found.operator == "days_between" and is_counted_otherwise:
        later, earlier = (called(context, end) for end in found.arguments)
        mended = f"the {wanted.unit.plural} from {earlier} to {later}"
        help = f'write "{mended}"'
    return context.report(code, message, (at or found.origin).span, help, replacement=mended)


def in_one_unit(context: Context, nodes: Sequence[NodeId], origins: Sequence[Origin]) -> list[NodeId]:
    """Numbers brought to one unit: a fact's or an outcome's where it can be, so that constants do the changing."""

    def preference(place: int) -> tuple[bool, bool, bool]:
        unit, value = context.graph.type(nodes[place]).unit, value_of(context, nodes[place])
        return (
            unit == RATIO or (unit == NUMBER and value == 0),
            value is not None,
            value is not None and unit == NUMBER,
        )

    leader = min(range(len(nodes)), key=preference)
    type = context.graph.type(nodes[leader])
    for node, origin in zip(nodes, origins, strict=True):
        if not fits(context, node, type.unit):
            raise mismatch(context, node, type, f'"{origins[leader].wording}"', origin)
    return [convert(context, node, type.unit) for node in nodes]


def combine(context: Context, operator: Operator, origin: Origin, nodes: Sequence[NodeId], like: Type) -> NodeId:
    """An operation whose result is `like` a type, and is whole or optional as its arguments are."""
    types = [context.graph.type(node) for node in nodes]
    whole = (
        like.kind == "number" and operator != "divide" and all(each.whole or each.kind != "number" for each in types)
    )
    type = Type(like.kind, like.unit, whole=whole, optional=any(type.optional for type in types))
    return context.graph.operation(operator, type, origin, *nodes)


def product(context: Context, left: NodeId, right: NodeId, power: int, origin: Origin) -> NodeId:
    """`left` times `right`, or with a power of -1 divided by it."""
    one, other = context.graph.type(left).unit, context.graph.type(right).unit
    if power < 0 and value_of(context, right) == 0:
        raise context.report("division-by-zero", "this divides by zero", origin.span, "check the divisor")
    if one.dimension and not other.dimension:
        unit, right = one, convert(context, right, NUMBER)
    elif other.dimension and not one.dimension and power > 0:
        unit, left = other, convert(context, left, NUMBER)
    else:
        unit = units.unit_of(units.times(one.dimension, other.dimension, power), context.units)
        unit = NUMBER if one == other == NUMBER and power > 0 else unit
        left = convert(context, left, units.unit_of(one.dimension, context.units))
        right = convert(context, right, units.unit_of(other.dimension, context.units))
    return combine(context, "multiply" if power > 0 else "divide", origin, (left, right), Type("number", unit))


def rate(context: Context, left: NodeId, right: NodeId, origin: Origin) -> NodeId:
    """`left per right`. Between two written quantities, it is one constant with a unit of its own."""
    amount, count = value_of(context, left), value_of(context, right)
    one, other = context.graph.type(left).unit, context.graph.type(right).unit
    if amount is None or not count or not other.dimension:
        return product(context, left, right, -1, origin)
    if one.dimension == other.dimension:
        return number(context, amount * one.size / (count * other.size), units.RATIO, origin)
    return number(context, amount, units.per(one, other, count), origin)

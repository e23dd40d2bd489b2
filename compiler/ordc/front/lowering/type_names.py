"""The types that facts and outcomes are declared with."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ordc.front.lowering import expressions, grades, quantities
from ordc.front.lowering.comparisons import operator_of
from ordc.front.lowering.context import Context
from ordc.front.lowering.tables.printed import labels
from ordc.front.syntax.tree import Choices, Range, TypeName, Word
from ordc.graph.units import DOLLARS, NUMBER, PERCENT, RATIO, Unit, describe
from ordc.graph.values import Kind, Type

_KINDS: dict[str, Kind] = {"yes or no": "boolean", "a date": "date", "a time of day": "time"}
_PLAIN = {"a percent": PERCENT, "money": DOLLARS}
_CHECKED = ("a length in", "an area in", "a volume in", "a time in", "a weight in")


def type_of(context: Context, written: TypeName) -> Type:
    base, optional = written.base, written.optional
    if base.startswith("one of the printed"):
        named = labels(context, written.span, of_rows=base.endswith("rows"))
        written = replace(written, choices=Choices(written.span, tuple(Word(each.span, each.text) for each in named)))
    if written.choices:
        # An empty set is already written "none".
        is_set = base == "any of"
        choices = _choices(context, written.choices)
        if written.order:
            grades.declare(context, choices, written.order)
        return Type("set" if is_set else "choice", choices=choices, optional=optional and not is_set)
    if base in _KINDS:
        return Type(_KINDS[base], optional=optional)
    whole = base.startswith(("a whole", "a count"))
    return Type("number", _unit(context, written), whole=whole, optional=optional)


def _choices(context: Context, written: Choices) -> tuple[str, ...]:
    seen: dict[str, str] = {}
    for item in written.items:
        if not item.text or ";" in item.text:
            raise context.report("bad-choice", "a choice cannot be empty or hold a semicolon", item.span, "reword it")
        if item.text.casefold() in seen:
            context.report("declared-twice", f'"{item.text}" is listed twice', item.span, "list it once")
        seen.setdefault(item.text.casefold(), item.text)
    return tuple(seen.values())


def _unit(context: Context, written: TypeName) -> Unit:
    if not written.measure:
        return _PLAIN.get(written.base, NUMBER)
    node = expressions.term(context, written.measure).node
    unit = context.graph.type(node).unit
    if unit == RATIO and (size := quantities.value_of(context, node)) and size != 1:
        # "Hours per week" cancel, but a bare 40 is still 40 of them.
        words = context.wording(written.measure.span)
        unit = replace(unit, singular=words, plural=words, size=size)
    if written.base in _CHECKED and not describe(unit).startswith(written.base.removesuffix(" in")):
        message = f'"{unit.plural}" measures {describe(unit)}, not {written.base.removesuffix(" in")}'
        raise context.report("wrong-unit", message, written.measure.span, "change the unit or the type")
    return unit


def limits_of(context: Context, written: TypeName, type: Type, name: str) -> tuple[Fraction | None, Fraction | None]:
    """A fact's least and greatest values. A number is not negative unless its range says so."""
    if written.limits:
        return range_ends(context, written.limits, type, name, Fraction(0))
    return Fraction(0) if type.kind == "number" else None, None


def range_ends(
    context: Context, written: Range, type: Type, name: str, floor: Fraction | None = None
) -> tuple[Fraction | None, Fraction | None]:
    """The least and greatest numbers of a range. `floor` is the least, unless the range gives its own."""
    if type.kind != "number":
        raise context.report("wrong-type", "only a number can have a range", written.span, "leave it out")
    ends: dict[str, Fraction | None] = {"at_least": floor, "at_most": None}
    for bound in written.bounds:
        node = expressions.value(context, bound.operand, type, name, bare_numbers=True)
        ends[operator_of(bound.operator)] = quantities.value_of(context, node)
    low, high = ends["at_least"], ends["at_most"]
    if low is not None and high is not None and low > high:
        raise context.report("bad-range", "no value lies in this range", written.span, "put the lower end first")
    return low, high

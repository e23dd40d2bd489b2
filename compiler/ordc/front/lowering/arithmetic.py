"""The signs and adjustments of a value: sums, products, floors and caps, rounding, and periods of time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from ordc.front.lowering import absence, quantities
from ordc.front.lowering.context import Context, Mention, Term
from ordc.front.lowering.quantities import combine, convert, in_one_unit, number, value_of
from ordc.front.syntax.tree import Expression, Word
from ordc.graph.nodes import Lookup, NodeId, Operation, Origin
from ordc.graph.operators import Operator
from ordc.graph.units import DAYS, DOLLARS, NUMBER, RATIO, UNITS, Unit
from ordc.graph.values import KINDS, Kind, Type, describe_type, show_quantity

_ROUNDING: dict[str, Operator] = {
    ", rounded to the nearest": "round_nearest",
    ", rounded up": "round_up",
    ", rounded down": "round_down",
}
_MOST_DIMENSIONS = 6


def expect(context: Context, term: Term, *kinds: Kind, help: str = "") -> Type:
    type = context.graph.type(term.node)
    if type.kind not in kinds:
        wanted = " or ".join(KINDS[kind].noun for kind in kinds)
        message = f'"{term.origin.wording}" is {describe_type(type)}, but {wanted} is needed here'
        raise context.report("wrong-type", message, term.origin.span, help or "check the name, and how it is declared")
    return type


def alike(context: Context, terms: Sequence[Term]) -> list[NodeId]:
    """Numbers in one unit, or dates, or times of day."""
    kind = context.graph.type(terms[0].node).kind
    if not KINDS[kind].ordered:
        expect(context, terms[0], "number", "date")
    for term in terms[1:]:
        expect(
            context,
            term,
            kind,
            help='three or more values are joined by commas alone: "greatest of a, b, c"' * (len(terms) > 2),
        )
    nodes = [term.node for term in terms]
    return nodes if kind != "number" else in_one_unit(context, nodes, [term.origin for term in terms])


def extreme(context: Context, greatest: bool, terms: Sequence[Term], origin: Origin) -> NodeId:
    nodes = alike(context, terms)
    sure = [node for term, node in zip(terms, nodes, strict=True) if not absence.spared(context, term)]
    if len(sure) < len(nodes):
        # One that is absent is passed over by letting another of them stand in for it.
        stand_in = sure[0] if sure else nodes[0]
        for term, node in () if sure else zip(terms[1:], nodes[1:], strict=True):
            stand_in = absence.or_else(context, term, node, stand_in)
        nodes = [absence.or_else(context, term, node, stand_in) for term, node in zip(terms, nodes, strict=True)]
    found = combine(context, "greatest" if greatest else "least", origin, nodes, context.graph.type(nodes[0]))
    if not sure:
        context.mentions.append(Mention(found, origin, if_any=True))
    absence.note_doubts(context, terms, found, "extreme")
    return found


def total(context: Context, average: bool, terms: Sequence[Term], origin: Origin) -> NodeId:
    if average and (term := next((term for term in terms if absence.spared(context, term)), None)):
        help = "write a rule for each case, or make the values a list"
        raise context.report("ambiguous", "an average could count this as 0, or leave it out", term.origin.span, help)
    found = terms[0]
    for term in terms[1:]:
        found = Term(_sum(context, found, "+", term, origin, adds_up=not average), origin)
    count = number(context, Fraction(len(terms)), NUMBER, replace(origin, wording=str(len(terms))))
    return quantities.product(context, found.node, count, -1, origin) if average else found.node


def choose(context: Context, test: NodeId, then: NodeId, otherwise: NodeId, origin: Origin) -> NodeId:
    """One of two values that are of one kind and unit."""
    graph = context.graph
    one, other = graph.type(then), graph.type(otherwise)
    choices = tuple(dict.fromkeys((*one.choices, *other.choices)))
    type = replace(one, choices=choices, whole=one.whole and other.whole, optional=one.optional or other.optional)
    denial = graph.negation(test, graph.nodes[test].origin)
    return graph.add(Lookup(type, origin, ((test, denial),), (then, otherwise)))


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
        return band(context, left, right, None, origin)
    if sign == "^":
        return _power(context, left, right, origin)
    if sign in ("+", "-"):
        return _sum(context, left, sign, right, origin)
    unit = expect(context, left, "number").unit
    expect(context, right, "number")
    if sign == "per":
        return quantities.rate(context, left.node, right.node, origin)
    if sign == "of" and unit.dimension and not (_is_rate(unit) or _is_rate(context.graph.type(right.node).unit)):
        message = f'"of" follows a percent, a fraction or a rate, and "{left.origin.wording}" is none of them'
        raise context.report("wrong-unit", message, left.origin.span, "to multiply, write *")
    return quantities.product(context, left.node, right.node, -1 if sign == "/" else 1, origin)


def _is_rate(unit: Unit) -> bool:
    return "per" in unit.plural.split() or any(power < 0 for _, power in unit.dimension)


def _sum(context: Context, left: Term, sign: str, right: Term, origin: Origin, *, adds_up: bool = True) -> NodeId:
    kinds = [context.graph.type(term.node).kind for term in (left, right)]
    if kinds == ["date", "date"] and sign == "-":
        return combine(context, "days_between", origin, (left.node, right.node), Type("number", DAYS))
    help = 'to count from a date, write "10 days after" or "10 days before" it'
    if kinds[0] == "time":
        help = f'write "the hours from {right.origin.wording} to {left.origin.wording}"'
        help = help if kinds[1] == "time" else 'write "30 minutes after" or "30 minutes before" it'
    expect(context, left, "number", help=help)
    nodes = alike(context, (left, right))
    for place, term in enumerate((left, right)):
        if absence.spared(context, term):
            nodes[place] = absence.or_else(context, term, nodes[place], _zero(context, nodes[place], origin))
    found = combine(context, "add" if sign == "+" else "subtract", origin, nodes, context.graph.type(nodes[0]))
    absence.note_doubts(context, (left, right) if adds_up else (), found, "sum")
    return found


def _zero(context: Context, like: NodeId, origin: Origin) -> NodeId:
    return number(context, Fraction(0), context.graph.type(like).unit, replace(origin, wording="0"))


def band(context: Context, amount: Term, low: Term | None, high: Term | None, origin: Origin) -> NodeId:
    """The part of an amount that lies over `low` and up to `high`."""
    expect(context, amount, "number")
    if low and high:
        bottom, top = (value_of(context, end) for end in alike(context, (low, high)))
        if bottom is not None and top is not None and bottom >= top:
            message = f"nothing lies over {low.origin.wording} and up to {high.origin.wording}"
            raise context.report("bad-range", message, origin.span, "put the lower end first")
    if high:
        capped = replace(origin, wording=f"{amount.origin.wording} up to {high.origin.wording}") if low else origin
        value, cap = alike(context, (amount, high))
        nodes = (value, absence.or_else(context, high, cap, value))
        amount = Term(combine(context, "least", capped, nodes, context.graph.type(value)), capped, amount.mentions)
    if not low:
        return amount.node
    difference = _sum(context, amount, "-", low, origin, adds_up=False)
    nodes = (difference, _zero(context, difference, origin))
    return combine(context, "greatest", origin, nodes, context.graph.type(difference))


def remainder(context: Context, dividend: Term, divisor: Term, origin: Origin) -> NodeId:
    expect(context, dividend, "number")
    nodes = alike(context, (dividend, divisor))
    if value_of(context, nodes[1]) == 0:
        raise context.report("division-by-zero", "this divides by zero", origin.span, "check the divisor")
    return combine(context, "remainder", origin, nodes, context.graph.type(nodes[0]))


def _power(context: Context, base: Term, exponent: Term, origin: Origin) -> NodeId:
    type, count = expect(context, base, "number"), value_of(context, exponent.node)
    if base.origin.wording.startswith("-"):
        help = f"write either ({base.origin.wording}) ^ ... or -({base.origin.wording[1:].strip()} ^ ...)"
        raise context.report("ambiguous", "the minus sign could go with the number or the power", origin.span, help)
    if not expect(context, exponent, "number").whole:
        message = f'a power is a whole number, but "{exponent.origin.wording}" may not be'
        help = 'round it, as in "(n, rounded down)", or count whole years with "the years from A to B"'
        raise context.report("needs-rounding", message, exponent.origin.span, help)
    context.figures.pop(exponent.origin.span, None)
    if type.unit.dimension:
        if count is None or not 1 <= count <= _MOST_DIMENSIONS:
            message = f'"{base.origin.wording}" has a unit, so its power is a number from 1 to {_MOST_DIMENSIONS}'
            raise context.report("wrong-unit", message, origin.span, "raise a plain number, as in $10 * 1.03 ^ n")
        found = base.node
        for _ in range(int(count) - 1):
            found = quantities.product(context, found, base.node, 1, origin)
        return found
    plain = convert(context, base.node, NUMBER)
    whole = context.graph.type(plain).whole and count is not None and count >= 0
    optional = type.optional or context.graph.type(exponent.node).optional
    result = Type("number", NUMBER if type.unit == NUMBER else RATIO, whole=whole, optional=optional)
    return context.graph.operation("power", result, origin, plain, exponent.node)


def for_each(
    context: Context, amount: Term, step: Term, measured: Term, rounding: Operator | None, origin: Origin
) -> NodeId:
    """`amount` times the number of steps in `measured`."""
    type = expect(context, amount, "number")
    expect(context, measured, "number")
    _warn_if_whole_months(context, measured, rounding, origin)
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


def _warn_if_whole_months(context: Context, term: Term, rounding: Operator | None, origin: Origin) -> None:
    node = context.graph.nodes[term.node]
    if rounding == "round_up" and isinstance(node, Operation) and node.operator == "months_between":
        start, end = (quantities.called(context, each) for each in node.arguments)
        message = f'"{term.origin.wording}" counts whole months only, so a part of one is lost before it is rounded up'
        help = f'write an amount, and then "for each month or fraction thereof from {start} to {end}"'
        context.report("misleading", message, origin.span, help, severity="warning")


def places_in(step: Expression) -> int | None:
    """How many decimal places a step of rounding keeps, if it is given so."""
    if not isinstance(step, Word):
        return None
    if step.text.endswith(" decimal places"):
        return int(count) if (count := step.text.split()[0]).isdecimal() and len(count) < 3 else None
    return {"whole number": 0, "tenth": 1, "hundredth": 2}.get(step.text)


def decimal_step(context: Context, term: Term, places: int, origin: Origin) -> Term:
    unit = expect(context, term, "number").unit
    unit = DOLLARS if unit.dimension == DOLLARS.dimension else NUMBER if unit == RATIO else unit
    step = Fraction(1, 10**places)
    if unit != DOLLARS and any(name in UNITS for name, _ in unit.dimension):
        message = f'"{term.origin.wording}" has a unit, so its rounding needs one'
        raise context.report("wrong-unit", message, origin.span, f'write "the nearest {show_quantity(step, unit)}"')
    return Term(number(context, step, unit, origin), origin)


def _round(context: Context, term: Term, operator: Operator, step: Term | None, origin: Origin) -> NodeId:
    unit = expect(context, term, "number").unit
    _warn_if_whole_months(context, term, operator, origin)
    if step is None:
        if any(name in UNITS for name, _ in unit.dimension):
            help = f'say to what, as in "rounded up to the next 1 {unit.singular.replace("$", "dollar")}"'
            raise context.report(
                "wrong-unit", f'"{term.origin.wording}" has a unit, so its rounding needs one', origin.span, help
            )
        step = Term(number(context, Fraction(1), NUMBER if unit == RATIO else unit, origin), origin)
    # The law seldom says that money is counted in cents.
    context.figures.pop(step.origin.span, None)
    if unit.plural.startswith("$ per") and context.graph.type(step.node).unit.dimension == DOLLARS.dimension:
        amount = value_of(context, convert(context, step.node, DOLLARS)) or Fraction(0)
        mended = show_quantity(amount, unit)
        message = f'"{term.origin.wording}" is a rate, so its rounding must say per what'
        words = mended if "nearest" in origin.wording or "next" in origin.wording else f"nearest {mended}"
        raise context.report("wrong-unit", message, step.origin.span, f'write "{words}"', replacement=words)
    value, size = alike(context, (term, step))
    if not value_of(context, size):
        raise context.report(
            "bad-number", "nothing can be rounded to a step of zero", step.origin.span, "give a larger step"
        )
    type = replace(context.graph.type(size), optional=context.graph.type(value).optional)
    return context.graph.operation(operator, type, origin, value, size)

"""Comparisons of numbers, dates, choices and sets."""

from __future__ import annotations

from dataclasses import replace
from datetime import time
from fractions import Fraction

from ordc.base.words import listed, nearest
from ordc.front.lowering import grades, quantities, timing
from ordc.front.lowering.arithmetic import alike, expect
from ordc.front.lowering.context import Context, Term
from ordc.front.syntax.tree import Choices, Name, Word
from ordc.graph.nodes import Constant, Decision, Fact, NodeId, Operation, Origin
from ordc.graph.operators import ORDERINGS, Operator
from ordc.graph.units import BUSINESS_DAYS, MONTHS
from ordc.graph.values import BOOLEAN, KINDS, Type, describe_type

_SPELLINGS: dict[Operator, tuple[str, ...]] = {
    "less": ("<", "less than", "under", "before"),
    "at_most": ("<=", "≤", "at most", "up to", "on or before", "or less"),
    "more": (">", "more than", "over", "after"),
    "at_least": (">=", "≥", "at least", "on or after", "or more"),
    "equal": ("=", "is", "one of"),
    "unequal": ("≠", "not"),
    "overlaps": ("includes", "includes any of"),
    "disjoint": ("does not include", "does not include any of"),
}
_OPERATORS = {spelling: operator for operator, spellings in _SPELLINGS.items() for spelling in spellings}
_DENIED: dict[Operator, Operator] = {
    "less": "at_least", "at_most": "more", "more": "at_most", "at_least": "less", "equal": "unequal",
}  # fmt: skip


def operator_of(words: str) -> Operator:
    words = words.removeprefix("is ")
    return _DENIED[operator_of(words[4:])] if words.startswith("not ") else _OPERATORS[words]


def compare(context: Context, left: Term, operator: Operator, right: Term, origin: Origin) -> NodeId:
    one, other = context.graph.type(left.node), context.graph.type(right.node)
    if operator in ("overlaps", "disjoint"):
        message = '"includes" is followed by choices in quotes'
        raise context.report("wrong-type", message, right.origin.span, 'write, say, includes "lake"')
    span = context.graph.nodes[left.node]
    if isinstance(span, Operation) and span.operator == "days_between" and other.kind == "number":
        later, earlier = (Term(end, left.origin) for end in span.arguments)
        if other.unit.dimension == MONTHS.dimension:
            # Months differ in length, so they are counted out from the earlier date.
            words = replace(origin, wording=f"{right.origin.wording} after {quantities.called(context, earlier.node)}")
            return compare(
                context, later, operator, Term(timing.period(context, right, True, earlier, words), words), origin
            )
        if other.unit == BUSINESS_DAYS:
            raise quantities.mismatch(context, left.node, other, f'"{right.origin.wording}"', left.origin)
    end = context.graph.nodes[right.node]
    if isinstance(end, Constant) and end.value == time(0) and operator in ("less", "at_most"):
        message = "a day starts at midnight, so no time of day is before it"
        help = 'name both ends, as in "is from 10 p.m. until midnight"'
        context.report("never-true", message, origin.span, help, severity="warning")
    if operator in ORDERINGS and isinstance(end, Operation) and end.operator == "add_minutes":
        message = f'the clock starts again at midnight, which may lie between this and "{right.origin.wording}"'
        help = 'name both ends, as in "is from A until B", or write "is within 30 minutes after A"'
        context.report("misleading", message, origin.span, help, severity="warning")
    if operator in ORDERINGS and one.kind == "choice":
        return grades.compare(context, left, operator, right, origin)
    if operator not in ("equal", "unequal") or KINDS[one.kind].ordered:
        return context.graph.operation(operator, BOOLEAN, origin, *alike(context, (left, right)))
    expect(context, right, one.kind)
    if one.choices and not set(one.choices) & set(other.choices):
        message = f'"{left.origin.wording}" and "{right.origin.wording}" have no choice in common'
        raise context.report("wrong-type", message, origin.span, "check the two names")
    return context.graph.operation(operator, BOOLEAN, origin, left.node, right.node)


def has_value(context: Context, subject: Term, wanted: bool, origin: Origin) -> NodeId:
    """`is given` or `is none`. A set is none when it is empty."""
    type = context.graph.type(subject.node)
    if type.kind == "set":
        empty = context.graph.constant(frozenset(), replace(type, optional=False), replace(origin, wording="none"))
        return context.graph.operation("unequal" if wanted else "equal", BOOLEAN, origin, subject.node, empty)
    if not type.optional:
        help = 'end its type with "or none"; a fact that is merely missing makes the answer unknown'
        raise context.report("wrong-type", f'"{subject.origin.wording}" is never none', subject.origin.span, help)
    return _present(context, subject, wanted, origin)


def parity(context: Context, subject: Term, *, is_odd: bool, origin: Origin) -> NodeId:
    type = expect(context, subject, "number")
    if not type.whole:
        message = f'"{subject.origin.wording}" may be a fraction, which is neither odd nor even'
        raise context.report("wrong-type", message, subject.origin.span, "declare it as a whole number")
    two, wanted = (
        quantities.number(context, Fraction(count), type.unit, replace(origin, wording=str(count)))
        for count in (2, int(is_odd))
    )
    words = replace(origin, wording=f"the remainder of {subject.origin.wording} / 2")
    left = quantities.combine(context, "remainder", words, (subject.node, two), type)
    return context.graph.operation("equal", BOOLEAN, origin, left, wanted)


def applies(context: Context, subject: Term, wanted: bool, origin: Origin) -> NodeId:
    node = context.graph.nodes[subject.node]
    if not isinstance(node, Decision) and (isinstance(node, Fact) or not node.type.optional):
        help = 'only an outcome or a provision applies; for a fact that may be none, write "is given"'
        message = f'"{subject.origin.wording}" is not an outcome'
        raise context.report("not-an-outcome", message, subject.origin.span, help)
    return _present(context, subject, wanted, origin)


def _present(context: Context, subject: Term, wanted: bool, origin: Origin) -> NodeId:
    context.written_tests.add((subject.node, origin.address))
    present = context.graph.operation("present", BOOLEAN, origin, subject.node)
    return present if wanted else context.graph.negation(present, origin)


def compare_choices(context: Context, left: Term, words: str, right: Choices, origin: Origin) -> NodeId:
    operator = operator_of(words)
    type = context.graph.type(left.node)
    if operator in ("overlaps", "disjoint"):
        expect(context, left, "set", help='it holds one value; write "is" or "is one of"')
        if len(right.items) > 1 and not words.endswith("any of"):
            help = f'write "{words} any of", or test each choice by itself and join them with "and"'
            raise context.report("ambiguous", "this could mean any of these choices, or all of them", right.span, help)
    elif operator not in ("equal", "unequal"):
        expect(context, left, "choice", help="only a single choice can be higher or lower than another")
        limit = Term(choices(context, right, type, left.origin.wording), context.origin(right.span))
        return grades.compare(context, left, operator, limit, origin)
    elif "one of" in words or (type.kind != "set" and len(right.items) > 1):
        expect(context, left, "choice", help='for a set, write "includes any of"')
        members = chosen(context, right, type, left.origin.wording)
        members = members if operator == "equal" else frozenset(type.choices) - members
        among = context.graph.constant(members, Type("set", choices=type.choices), context.origin(right.span))
        return context.graph.operation("among", BOOLEAN, origin, left.node, among)
    elif type.kind == "set":
        message = f'"{left.origin.wording}" may hold several choices at once, so "{words}" could be misread'
        raise context.report("ambiguous", message, origin.span, 'write "includes" or "does not include"')
    return context.graph.operation(
        operator, BOOLEAN, origin, left.node, choices(context, right, type, left.origin.wording)
    )


def choices(context: Context, written: Choices, type: Type, subject: str) -> NodeId:
    """Quoted words as a value of `subject`, which is a choice or a set."""
    if type.kind not in ("choice", "set"):
        message = f'"{subject}" is {describe_type(type)}, not a choice'
        raise context.report("wrong-type", message, written.span, "write its value without quotes")
    members = chosen(context, written, type, subject)
    if type.kind == "choice" and len(members) > 1:
        raise context.report("wrong-type", f'"{subject}" holds one choice at a time', written.span, "give just one")
    value = members if type.kind == "set" else min(members)
    return context.graph.add(
        Constant(Type(type.kind, choices=type.choices), context.origin(written.span), value), ("choice", value)
    )


def refuse_unquoted(context: Context, written: Name, type: Type) -> None:
    choice = next((choice for choice in type.choices if choice.casefold() == written.text.casefold()), None)
    if choice and context.key(written) not in context.declared:
        message, mended = "a choice is written in quotes", f'"{choice}"'
        raise context.report("unknown-name", message, written.span, f"write {mended}", replacement=mended)


def chosen(context: Context, written: Choices, type: Type, subject: str) -> frozenset[str]:
    def choice(context: Context, item: Word) -> str:
        if item.text in type.choices:
            return item.text
        if same := next((known for known in type.choices if known.casefold() == item.text.casefold()), None):
            return same
        likely = nearest(item.text, type.choices)
        quoted = [f'"{known}"' for known in type.choices]
        help = f'did you mean "{likely}"?' if likely else f"its choices are {listed(quoted)}"
        message = f'"{item.text}" is not one of the choices of "{subject}"'
        raise context.report("unknown-choice", message, item.span, help, replacement=likely and f'"{likely}"')

    return frozenset(context.each(written.items, choice))

"""Comparisons of numbers, dates, choices and sets."""

from __future__ import annotations

from ordc.base.words import listed, nearest
from ordc.front.lowering.arithmetic import Term, alike, expect
from ordc.front.lowering.context import Context
from ordc.front.syntax.tree import Choices, Word
from ordc.graph.nodes import Constant, NodeId, Operator, Origin
from ordc.graph.values import BOOLEAN, Type, describe_type

_SPELLINGS: dict[Operator, tuple[str, ...]] = {
    "less": ("<", "less than", "under", "before"),
    "at_most": ("<=", "≤", "at most", "up to", "on or before", "or less"),
    "more": (">", "more than", "over", "after"),
    "at_least": (">=", "≥", "at least", "on or after", "or more"),
    "equal": ("=", "is", "one of"),
    "unequal": ("≠", "not", "not one of"),
    "overlaps": ("includes", "includes any of"),
    "disjoint": ("does not include", "does not include any of"),
}
_OPERATORS = {spelling: operator for operator, spellings in _SPELLINGS.items() for spelling in spellings}


def operator_of(words: str) -> Operator:
    return _OPERATORS[words.removeprefix("is ")]


def compare(context: Context, left: Term, operator: Operator, right: Term, origin: Origin) -> NodeId:
    one, other = context.graph.type(left.node), context.graph.type(right.node)
    if operator in ("overlaps", "disjoint"):
        message = '"includes" is followed by choices in quotes'
        raise context.report("wrong-type", message, right.origin.span, 'write, say, includes "lake"')
    if operator not in ("equal", "unequal") or one.kind in ("number", "date"):
        return context.graph.operation(operator, BOOLEAN, origin, *alike(context, (left, right)))
    expect(context, right, one.kind)
    if one.choices and not set(one.choices) & set(other.choices):
        message = f'"{left.origin.wording}" and "{right.origin.wording}" have no choice in common'
        raise context.report("wrong-type", message, origin.span, "check the two names")
    return context.graph.operation(operator, BOOLEAN, origin, left.node, right.node)


def compare_choices(context: Context, left: Term, words: str, right: Choices, origin: Origin) -> NodeId:
    operator = operator_of(words)
    type = context.graph.type(left.node)
    if operator in ("overlaps", "disjoint"):
        expect(context, left, "set", help='it holds one value; write "is" or "is one of"')
        if len(right.items) > 1 and not words.endswith("any of"):
            help = f'write "{words} any of", or test each choice by itself and join them with "and"'
            raise context.report("ambiguous", "this could mean any of these choices, or all of them", right.span, help)
    elif operator not in ("equal", "unequal"):
        raise context.report("wrong-type", "choices have no order", origin.span, 'write "is" or "is one of"')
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

"""Choices that have an order, as in `condition is "fair" or better`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ordc.front.lowering.context import Context, Term
from ordc.front.syntax.tree import Word
from ordc.graph.nodes import Constant, NodeId, Origin
from ordc.graph.operators import OPERATORS, Operator
from ordc.graph.values import BOOLEAN, Type


def declare(context: Context, choices: tuple[str, ...], order: Word) -> None:
    rising = choices if order.text.endswith("highest") else choices[::-1]
    if context.grades.setdefault(frozenset(choices), rising) != rising:
        message = "another line puts these same choices in another order"
        raise context.report("declared-twice", message, order.span, "give both one order, or reword the choices of one")


def compare(context: Context, left: Term, operator: Operator, right: Term, origin: Origin) -> NodeId:
    graph, rising = context.graph, _rising(context, left, origin)
    if set(graph.type(right.node).choices) != set(rising):
        message = f'"{left.origin.wording}" and "{right.origin.wording}" do not have the same choices'
        raise context.report("wrong-type", message, origin.span, "give the two the same choices")

    def among(term: Term, members: Sequence[str], origin: Origin) -> NodeId:
        words = replace(right.origin, wording=" or ".join(f'"{member}"' for member in members))
        listed = graph.constant(frozenset(members), Type("set", choices=graph.type(term.node).choices), words)
        return graph.operation("among", BOOLEAN, origin, term.node, listed)

    def passing(limit: object) -> list[str]:
        holds, place = OPERATORS[operator].apply, rising.index(limit)
        return [choice for at, choice in enumerate(rising) if holds(at, place)]

    if isinstance(limit := graph.nodes[right.node], Constant):
        if not (members := passing(limit.value)):
            help = f"the order is {', '.join(rising)}, from lowest to highest"
            raise context.report("never-true", "this is never true: no choice is so", origin.span, help)
        return among(left, members, origin)
    cases = [
        (
            among(right, [each], replace(origin, wording=f'{right.origin.wording} is "{each}"')),
            among(left, members, origin),
        )
        for each in rising
        if (members := passing(each))
    ]
    return graph.any((graph.all(case, origin) for case in cases), origin)


def _rising(context: Context, subject: Term, origin: Origin) -> tuple[str, ...]:
    """The order of a list proves nothing: "Class A" comes first and is the best, and "poor" comes first too."""
    choices = context.graph.type(subject.node).choices
    if rising := context.grades.get(frozenset(choices)):
        return rising
    help = f'if "{choices[0]}" is the lowest, end its list with ", from lowest to highest"; if it is the highest, with '
    help += '", from highest to lowest"; or list those that count, after "is one of"'
    raise context.report("wrong-type", f'the choices of "{subject.origin.wording}" have no order', origin.span, help)

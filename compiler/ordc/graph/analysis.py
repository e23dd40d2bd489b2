"""Questions about the shape of the graph, whatever the facts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import floor

from ordc.graph.nodes import (
    Constant,
    Decision,
    Fact,
    Fold,
    ItemList,
    Junction,
    Lookup,
    Node,
    NodeId,
    Operation,
    Rule,
    Step,
    inputs,
)
from ordc.graph.operators import ORDERINGS

_BOUND_DEPTH = 6


def reachable(nodes: Sequence[Node], root: NodeId, enter: Callable[[Node], bool]) -> Iterator[NodeId]:
    """The root and what it is worked out from, left to right, going only through the nodes that `enter` allows."""
    seen, pending = set(), [root]
    while pending:
        if (index := pending.pop()) not in seen:
            seen.add(index)
            yield index
            if enter(nodes[index]):
                pending += reversed(inputs(nodes[index]))


def _is_inline(node: Node) -> bool:
    return isinstance(node, Operation | Junction) or (isinstance(node, Step) and node.role == "definition")


def _may_lack(node: Node) -> bool:
    """Whether a node can be `None` of itself, and not just because an input is."""
    replaces = isinstance(node, Operation) and node.operator == "or_else"
    return node.type.optional and (replaces or isinstance(node, Decision | Fact | Fold | Lookup))


def needs(nodes: Sequence[Node], value: NodeId) -> list[NodeId]:
    """The outcomes, facts and other nodes that may be none, without which a value cannot be worked out."""
    found = reachable(nodes, value, lambda node: _is_inline(node) and node.type.optional and not _may_lack(node))
    return [index for index in found if _may_lack(nodes[index])]


def measures(nodes: Sequence[Node], condition: NodeId) -> tuple[NodeId, ...]:
    """The comparisons of size or date that a condition asks to be true."""
    found = reachable(nodes, condition, lambda node: _is_inline(node) and not isinstance(node, Operation))
    return tuple(index for index in found if isinstance(node := nodes[index], Operation) and node.operator in ORDERINGS)


def bound(nodes: Sequence[Node], value: NodeId, upper: bool, depth: int = _BOUND_DEPTH) -> Fraction | None:
    """A number that a value never goes above (or below), where that is plain from its form."""
    node = nodes[value]
    if isinstance(node, Constant | Fact):
        number = node.value if isinstance(node, Constant) else node.high if upper else node.low
        return number if isinstance(number, Fraction) else None
    if not depth or isinstance(node, Decision | Junction | Fold | ItemList):
        return None
    parts = node.cells if isinstance(node, Lookup) else inputs(node)
    operator = node.operator if isinstance(node, Operation) else "one of"
    if operator not in ("one of", "greatest", "least", "convert") and not operator.startswith("round"):
        return None
    bounds = [bound(nodes, part, upper, depth - 1) for part in dict.fromkeys(parts)]
    known = [number for number in bounds if number is not None]
    if operator == ("least" if upper else "greatest"):
        return (min if upper else max)(known, default=None)
    if len(known) < len(bounds):
        return None
    if operator == "convert":
        return known[0] * known[1]
    if operator.startswith("round"):
        return (-(-known[0] // known[1]) if upper else known[0] // known[1]) * known[1]
    return (max if upper else min)(known)


def ranked(decision: Decision, rule: Rule, *, upward: bool) -> list[Rule]:
    """The rules that outrank this one, or else those that it outranks, directly or not."""
    steps: dict[int, list[int]] = {place: [] for place in range(len(decision.rules))}
    for lower, each in enumerate(decision.rules):
        for higher in each.outranked_by:
            steps[lower if upward else higher].append(higher if upward else lower)
    reached: set[int] = set()
    pending = list(steps[decision.rules.index(rule)])
    while pending:
        if (place := pending.pop()) not in reached:
            reached.add(place)
            pending += steps[place]
    return [decision.rules[place] for place in sorted(reached)]


def samples(node: Node, edges: Iterable[Fraction], whole: bool) -> list[Fraction]:
    """A number that the node can take from each edge, and from each stretch around them, wherever there is one."""
    limits = (node.low, node.high) if isinstance(node, Fact) else ()
    ends = sorted({*edges, *(limit for limit in limits if limit is not None)}) or [Fraction(0)]
    if whole:
        near = {Fraction(floor(end) + step) for end in ends for step in (-1, 0, 1)}
    else:
        near = {ends[0] - 1, *ends, ends[-1] + 1, *((one + other) / 2 for one, other in pairwise(ends))}
    return sorted(number for number in near if not (isinstance(node, Fact) and node.refuses(number)))

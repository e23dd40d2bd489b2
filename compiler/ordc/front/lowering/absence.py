"""Values that may be none or not applicable: what `(if any)` does with them, and a warning where it is left out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from ordc.front.lowering.context import Context, Doubt, Term
from ordc.front.lowering.reporting import lineage
from ordc.graph.analysis import needs, reachable
from ordc.graph.builder import TRUE
from ordc.graph.nodes import Decision, Fact, Fold, Junction, Lookup, Node, NodeId, Operation, Origin, Rule, Step
from ordc.graph.operators import in_family
from ordc.graph.values import BOOLEAN

_TESTS = in_family("ordering", "matching", "timing")
_CONSEQUENCES = {
    "sum": "the whole sum has no value, and its rule does not hold",
    "extreme": "the other values are not used either, and the rule does not hold",
    "comparison": "this comparison is false, and the requirement is not met",
}
_REMEDIES = {"sum": "to count it as 0", "extreme": "to pass it over", "comparison": "to let the comparison drop out"}


class Demand(NamedTuple):
    """A condition as a requirement reads it."""

    test: NodeId
    applies: tuple[NodeId, ...]
    """Unless all of these hold, there is nothing to test."""


def present(context: Context, needed: Iterable[NodeId], origin: Origin) -> tuple[NodeId, ...]:
    return tuple(context.graph.operation("present", BOOLEAN, origin, node) for node in needed)


def denial(context: Context, test: NodeId, origin: Origin) -> NodeId:
    """`is not between` and the like. As any comparison is, it is false where one of its sides is absent."""
    guards = present(context, _needs_of_sides(context.graph.nodes, test, _TESTS), origin)
    context.guards.update(guards)
    return context.graph.all((*guards, context.graph.negation(test, origin)), origin)


def spared(context: Context, term: Term) -> list[NodeId]:
    """What a term needs, of that which is written with `(if any)`."""
    marked = _marked(context, term)
    return [need for need in needs(context.graph.nodes, term.node) if need in marked] if marked else []


def _marked(context: Context, term: Term) -> set[NodeId]:
    return {need for each in term.mentions if each.if_any for need in needs(context.graph.nodes, each.node)}


def or_else(context: Context, term: Term, node: NodeId, fallback: NodeId) -> NodeId:
    """`node` is the term's value, perhaps in another unit. Where what it spares is absent, `fallback` stands in."""
    graph = context.graph
    if not (marked := spared(context, term)):
        return node
    type = replace(graph.type(node), whole=graph.type(node).whole and graph.type(fallback).whole)
    if len(marked) == len(needs(graph.nodes, node)):
        type = replace(type, optional=graph.type(fallback).optional)
        return graph.operation("or_else", type, term.origin, node, fallback)
    there = graph.all(present(context, marked, term.origin), term.origin)
    return graph.add(Lookup(type, term.origin, ((there, graph.negation(there, term.origin)),), (node, fallback)))


def note_doubts(
    context: Context, terms: Iterable[Term], used_in: NodeId, use: Literal["sum", "extreme", "comparison"]
) -> None:
    context.doubts += (Doubt(each, used_in, use) for term in terms for each in term.mentions if not each.if_any)


def note_test(context: Context, test: Term, *, is_denial: bool = False) -> None:
    """Remember what a comparison spares, or might, should a requirement ask for it."""
    if marked := _marked(context, test):
        sides = _needs_of_sides(context.graph.nodes, test.node, (*_TESTS, "is_yes"))
        context.droppable[test.node] = tuple(need for need in sides if need in marked)
    note_doubts(context, [test], test.node, "comparison")
    if is_denial:
        # In a requirement, a comparison of an outcome that is not applicable is not asked for either.
        may_drop = context.line.keyword in ("require", "define")
        for each in test.mentions:
            if not (may_drop and (each.if_any or not isinstance(context.graph.nodes[each.node], Fact))):
                context.doubts.append(Doubt(each, test.node, "denial"))


def demand(context: Context, condition: NodeId, origin: Origin, *, dropping: bool = True) -> Demand:
    """Comparisons of what is absent and spared drop out. One of an outcome that is not applicable voids the whole."""
    nodes = context.graph.nodes
    parts = list(reachable(nodes, condition, _is_inline))
    excused = {need for part in parts for need in context.droppable.get(part, ())}
    test, remains = _without_absent(context, condition, parts) if excused and dropping else (condition, TRUE)
    excused |= _tested(context, parts)
    compared = _needs_of_sides(nodes, condition, _TESTS)
    needed = [need for need in compared if not isinstance(nodes[need], Fact) and need not in excused]
    return Demand(test, (*present(context, needed, origin), *(() if remains == TRUE else (remains,))))


def _without_absent(context: Context, condition: NodeId, parts: Sequence[NodeId]) -> tuple[NodeId, NodeId]:
    """The condition with those tests left out whose subjects are absent, and whether any test remains."""
    graph = context.graph
    found: dict[NodeId, tuple[NodeId, NodeId]] = {}
    # Within an expression, a node is always made after its inputs.
    for index in sorted(parts):
        node = graph.nodes[index]
        origin = node.origin
        if needed := context.droppable.get(index):
            found[index] = index, graph.all(present(context, needed, origin), origin)
        elif isinstance(node, Step) and node.role == "definition" and node.argument in found:
            test, remains = found[node.argument]
            found[index] = index if test == node.argument else test, remains
        elif isinstance(node, Operation) and node.operator == "not" and node.arguments[0] in found:
            test, remains = found[node.arguments[0]]
            found[index] = graph.negation(test, origin), remains
        elif isinstance(node, Junction) and not found.keys().isdisjoint(node.arguments):
            pairs = [found.get(part, (part, TRUE)) for part in node.arguments]
            if node.operator == "all":
                test = graph.all((graph.any((graph.negation(on, origin), part), origin) for part, on in pairs), origin)
            else:
                test = graph.any((graph.all((on, part), origin) for part, on in pairs), origin)
            found[index] = test, graph.any((on for _, on in pairs), origin)
    return found.get(condition, (condition, TRUE))


def _is_inline(node: Node) -> bool:
    return isinstance(node, Operation | Junction) or (isinstance(node, Step) and node.role == "definition")


def _tested(context: Context, parts: Iterable[NodeId]) -> set[NodeId]:
    """What the source itself tests with `applies` or `is given`."""
    nodes = (context.graph.nodes[part] for part in parts if part not in context.guards)
    return {node.arguments[0] for node in nodes if isinstance(node, Operation) and node.operator == "present"}


def _needs_of_sides(nodes: Sequence[Node], condition: NodeId, operators: Sequence[str]) -> list[NodeId]:
    parts = (nodes[index] for index in reachable(nodes, condition, _is_inline))
    sides = (
        side for node in parts if isinstance(node, Operation) and node.operator in operators for side in node.arguments
    )
    return list(dict.fromkeys(need for side in sides for need in needs(nodes, side)))


def warn_of_doubts(context: Context) -> None:
    """Where a rule rests on a name that may be absent, and nothing about the outcome shows that this was foreseen."""
    nodes = context.graph.nodes
    doubts: dict[NodeId, list[tuple[Doubt, NodeId]]] = {}
    for doubt in context.doubts:
        for need in needs(nodes, doubt.mention.node) if doubt.use != "denial" else ():
            node = nodes[need]
            if isinstance(node, Fact) or (doubt.use == "sum" and isinstance(node, Decision) and len(node.rules) == 1):
                doubts.setdefault(doubt.used_in, []).append((doubt, need))
    warned = set()
    for index in context.bound.values() if doubts else ():
        if isinstance(decision := nodes[index], Decision):
            for doubt in _unforeseen(context, decision, doubts):
                if doubt.mention not in warned:
                    warned.add(doubt.mention)
                    _warn(context, doubt)
    for doubt in context.doubts:
        if doubt.use == "denial" and doubt.mention not in warned:
            _warn_of_denial(context, doubt)


def _warn_of_denial(context: Context, doubt: Doubt) -> None:
    """No deposit is surely "not more than $5", yet that is false. A test in or above its provision shows foresight."""
    nodes, index = context.graph.nodes, doubt.mention.node
    origin = nodes[doubt.used_in].origin
    places = lineage(context.document, origin.address)
    for need in needs(nodes, index):
        node = nodes[need]
        is_likely = isinstance(node, Fact) or (isinstance(node, Decision) and _has_one_case(node))
        if is_likely and not any((each, at) in context.written_tests for each in (need, index) for at in places):
            name = doubt.mention.origin.wording.removesuffix(" (if any)")
            absent, there = ("is none", "is given") if isinstance(node, Fact) else ("does not apply", "applies")
            message = f'where "{name}" {absent}, this is false, as every comparison of it is'
            help = f'to take that case in, write "({name} {absent} or {origin.wording})"; '
            help += f'if this is meant, "({name} {there} and {origin.wording})"'
            context.address = origin.address
            context.report("may-be-none", message, origin.span, help, severity="warning")
            return


def _has_one_case(decision: Decision) -> bool:
    return len(decision.rules) == 1 and decision.rules[0].when is not None


def _unforeseen(
    context: Context, decision: Decision, doubts: dict[NodeId, list[tuple[Doubt, NodeId]]]
) -> Iterator[Doubt]:
    nodes = context.graph.nodes

    def below(roots: Iterable[NodeId | None]) -> set[NodeId]:
        starts = {root for root in roots if root is not None}
        return {at for root in starts for at in reachable(nodes, root, lambda node: not isinstance(node, Decision))}

    foreseen: set[NodeId] | None = None
    for rule in decision.rules:
        parts = below([rule.value])
        for doubt, need in (each for part in sorted(parts & doubts.keys()) for each in doubts[part]):
            if doubt.use == "comparison" and (rule.requirement is None or need not in _compared(nodes, doubt)):
                continue
            if foreseen is None:
                foreseen = below(part for each in decision.rules for part in (each.when, each.gate.test))
            filters = below(node.where for part in parts if isinstance(node := nodes[part], Fold))
            tested = need in foreseen or need in filters or need in _tested(context, parts)
            if not tested and _is_likely_absent(nodes[need], rule) and not _has_fallback(decision, rule):
                yield doubt


def _compared(nodes: Sequence[Node], doubt: Doubt) -> list[NodeId]:
    return _needs_of_sides(nodes, doubt.used_in, _TESTS)


def _has_fallback(decision: Decision, rule: Rule) -> bool:
    return rule.when is None and not rule.otherwise and any(other.otherwise for other in decision.rules)


def _is_likely_absent(need: Node, user: Rule) -> bool:
    """Any outcome can be not applicable, but this is plain only of one whose single rule has a `when`."""
    return not isinstance(need, Decision) or (user.when is None and need.rules[0].when is not None)


def _warn(context: Context, doubt: Doubt) -> None:
    origin = doubt.mention.origin
    absent = "not applicable" if isinstance(context.graph.nodes[doubt.mention.node], Decision) else "none"
    mended = f"{origin.wording} (if any)"
    message = f'where "{origin.wording}" is {absent}, {_CONSEQUENCES[doubt.use]}'
    test = "applies" if absent != "none" else "is given"
    meant = (
        f'start it with "{origin.wording} {test} and"'
        if doubt.use == "comparison"
        else f'add "when {origin.wording} {test}"'
    )
    help = f'write "{mended}" {_REMEDIES[doubt.use]}; or, if this is meant, {meant}'
    context.address = origin.address
    context.report("may-be-none", message, origin.span, help, severity="warning", replacement=mended)

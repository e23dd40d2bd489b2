"""A program with lists as one without, for the sites that have up to so many items in each.

Every node keeps its number, and stands for the first item of its list. The other items get copies. A list becomes
a fact, the number of its items, and a fold becomes plain arithmetic. Items differ only in their facts, so what is
asked of the first is asked of them all.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import product
from typing import Any, assert_never

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.graph.builder import Builder
from ordc.graph.given import Facts, Item
from ordc.graph.nodes import (
    Constant,
    Decision,
    Fact,
    Fold,
    Gate,
    ItemList,
    Junction,
    Lookup,
    Node,
    NodeId,
    Operation,
    Step,
    inputs,
)
from ordc.graph.operators import in_family
from ordc.graph.program import Program
from ordc.graph.values import BOOLEAN, COUNT, Type, Value
from ordc.run.states import State, Unknown
from ordc.run.traces import Trace

MAX_NODES = 200_000

Path = tuple[int, ...]
"""An item's number in each list that leads to it, from 0."""

Lineage = tuple[tuple[ItemList, int], ...]
"""The lists that lead to an item, outermost first, each with the item's number in it from 0."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where in a site a fact of an unrolled program belongs."""

    key: str
    items: Lineage = ()
    counts: ItemList | None = None
    """The list, if the fact is the number of its items."""


@dataclass(frozen=True, eq=False)
class Unrolled:
    source: Program
    program: Program
    places: Mapping[str, Place]
    """By key, what each fact that is an item's, or that counts a list, stands for."""
    exists: Mapping[str, NodeId]
    """By a list's key, the node that is true if it has a first item."""
    folds: frozenset[NodeId] = frozenset()

    @cached_property
    def risky(self) -> frozenset[NodeId]:
        """The outcomes that rest on a division or a power, or on a period whose length is worked out."""
        nodes, found = self.source.nodes, set[NodeId]()
        for index in self.source.order:
            node = nodes[index]
            if (isinstance(node, Operation) and _may_fail(node, nodes)) or not found.isdisjoint(inputs(node)):
                found.add(index)
        return frozenset(found.intersection(self.source.outcomes.values()))

    @cached_property
    def _asked(self) -> Mapping[str, list[Fact | ItemList]]:
        found: dict[str, list[Fact | ItemList]] = {level: [] for level in ("", *self.source.lists)}
        for node in self.source.asked:
            found[node.each if isinstance(node, Fact) else node.within].append(node)
        return found

    def presence(self, nodes: Iterable[NodeId]) -> list[NodeId]:
        """The tests that the items of which some of the source's nodes speak are there."""
        levels = {self.source.levels[node] for node in nodes if node < len(self.source.nodes)} if self.exists else ()
        return [self.exists[level] for level in sorted(levels) if level]

    def is_there(self, key: str, values: Mapping[str, Value]) -> bool:
        """Whether the lists, as these values count them, have the item whose fact this is."""
        steps = self.places[key].items if key in self.places else ()
        for depth, (items, number) in enumerate(steps):
            count = values.get(_key(items.key, tuple(at for _, at in steps[:depth])), _assumed(items))
            if not isinstance(count, Fraction) or count <= number:
                return False
        return True

    def assumed_counts(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """The lists that these values leave to be assumed, though they have a fact of the one item."""
        steps = (self.places[key].items for key in values if key in self.places)
        keys = (
            _key(items.key, tuple(at for _, at in own[:depth])) for own in steps for depth, (items, _) in enumerate(own)
        )
        return {key: Fraction(1) for key in keys if key not in values}

    def facts(self, values: Mapping[str, Value], level: str = "", path: Path = ()) -> Facts:
        """The same site, as the source takes it."""
        found: dict[str, Any] = {}
        for node in self._asked[level]:
            key = _key(node.key, path)
            if isinstance(node, Fact):
                found |= {node.key: values[key]} if key in values else {}
            elif isinstance(count := values.get(key, _assumed(node)), Fraction):
                own = (self.facts(values, node.key, (*path, at)) for at in range(int(count)))
                found[node.key] = tuple(Item(str(at), facts) for at, facts in enumerate(own, 1))
        return found

    def state(self, site: Trace, node: NodeId) -> State:
        """What one of the source's nodes came to for the site, or for the first item."""
        for key in self.source.nesting(self.source.levels[node]):
            if not site.items[key] or site.items[key][0].standing != "there":
                return Unknown()
            site = site.items[key][0]
        return site.states[node]


def unrolled(source: Program, size: int) -> Unrolled:
    """Raises `OrdcError` if that would make too many nodes."""
    if not source.lists:
        return Unrolled(source, source, {}, {})
    if sum(size ** len(source.nesting(level)) for level in source.levels) > MAX_NODES + len(source.nodes):
        message = f"sites with {size:,} items in each list are too large to reason about"
        raise OrdcError([Diagnostic("too-large", message, help="give --items a smaller number")])
    return _Unroller(source, size).result()


def _may_fail(node: Operation, nodes: Sequence[Node]) -> bool:
    last = nodes[node.arguments[-1]] if node.arguments else None
    number = last.value if isinstance(last, Constant) and isinstance(last.value, Fraction) else None
    if node.operator in ("divide", "remainder"):
        return not number
    if node.operator in ("power", *in_family("period")):
        return number is None or number.denominator != 1 or (node.operator == "power" and number < 0)
    return False


def _key(key: str, path: Path) -> str:
    return f"{key} {path}" if any(path) else key


def _assumed(items: ItemList) -> Fraction | None:
    return Fraction(items.assumption == "one") if items.assumption else None


class _Unroller:
    def __init__(self, source: Program, size: int) -> None:
        self._source, self._size = source, size
        self._nesting = {level: source.nesting(level) for level in ("", *source.lists)}
        self._graph = Builder()
        self._graph.nodes, self._graph.twin = list(source.nodes), list(range(len(source.nodes)))
        self._copies: dict[tuple[NodeId, Path], NodeId] = {}
        self._facts: dict[str, NodeId] = {}
        self._places: dict[str, Place] = {}
        self._tests: dict[tuple[str, Path], NodeId] = {}

    def result(self) -> Unrolled:
        source, graph, order = self._source, self._graph, list[NodeId]()
        for index in source.order:
            start = len(graph.nodes)
            first, *others = self._paths(source.levels[index])
            graph.nodes[index] = self._copy(index, first)
            order += [*range(start, start := len(graph.nodes)), index]
            self._copies |= {(index, path): graph.add(self._copy(index, path)) for path in others}
            order += range(start, len(graph.nodes))
        start = len(graph.nodes)
        relations = [
            replace(relation, test=self._where_there(relation.test, path), each="")
            for relation in source.relations
            for path in self._paths(source.levels[relation.test])
        ]
        exists = {level: self._exists(level, self._paths(level)[0]) for level in source.lists}
        facts = {node.key: index for index, node in enumerate(graph.nodes) if isinstance(node, Fact)}
        order += range(start, len(graph.nodes))
        flat = replace(source, nodes=graph.nodes, order=order, facts=facts, lists={}, relations=tuple(relations))
        folds = frozenset(index for index, node in enumerate(source.nodes) if isinstance(node, Fold))
        return Unrolled(
            source, flat, self._places, exists, folds | {at for (node, _), at in self._copies.items() if node in folds}
        )

    def _paths(self, level: str) -> list[Path]:
        return list(product(range(self._size), repeat=len(self._nesting[level])))

    def _at(self, index: NodeId, path: Path) -> NodeId:
        """A node as it is for an item, or for that which the item lies within."""
        return self._copies.get((index, path[: len(self._nesting[self._source.levels[index]])]), index)

    def _exists(self, level: str, path: Path) -> NodeId:
        if (level, path) not in self._tests:
            graph, items = self._graph, self._source.item_list(level)
            count, number = self._at(self._source.lists[level], path), self._number(path[-1], items)
            tests = [self._exists(items.within, path[:-1])] if items.within else []
            tests.append(graph.operation("more", BOOLEAN, items.origin, count, number))
            self._tests[level, path] = graph.all(tests, items.origin)
        return self._tests[level, path]

    def _where_there(self, test: NodeId, path: Path) -> NodeId:
        if not path:
            return test
        origin, there = self._source.nodes[test].origin, self._exists(self._source.levels[test], path)
        return self._graph.any([self._graph.negation(there, origin), self._at(test, path)], origin)

    def _number(self, number: int, node: Node, type: Type = COUNT) -> NodeId:
        return self._graph.constant(Fraction(number), replace(type, optional=False), node.origin)

    def _copy(self, index: NodeId, path: Path) -> Node:
        def own(*nodes: NodeId) -> tuple[NodeId, ...]:
            return tuple(self._at(each, path) for each in nodes)

        match node := self._source.nodes[index]:
            case Fact():
                stand_in, asked = (None if at is None else own(at)[0] for at in (node.stand_in, node.asked_when))
                fact = replace(node, stand_in=stand_in, asked_when=asked)
                return self._fact(fact, node.each, path, None) if path else node
            case ItemList():
                usual = None if (assumed := _assumed(node)) is None else Constant(COUNT, node.origin, assumed)
                count = Fact(COUNT, node.origin, node.name, node.key, node.index, node.question, "", usual)
                return self._fact(replace(count, low=Fraction(0), high=Fraction(self._size)), node.within, path, node)
            case Fold():
                return Step(node.type, node.origin, "definition", node.origin.wording, self._fold(node, path))
            case _ if not any(path):
                return replace(node, each="") if path and isinstance(node, Decision) else node
            case Constant():
                return node
            case Operation() | Junction():
                return replace(node, arguments=own(*node.arguments))
            case Lookup():
                return replace(node, axes=tuple(own(*axis) for axis in node.axes), cells=own(*node.cells))
            case Step():
                return replace(node, argument=own(node.argument)[0], when=None)
            case Decision():
                rules = []
                for rule in node.rules:
                    test, met, holds, wins, value = own(
                        rule.gate.test, rule.condition, rule.holds, rule.wins, rule.value
                    )
                    rules.append(replace(rule, gate=Gate(test), condition=met, holds=holds, wins=wins, value=value))
                return replace(node, rules=tuple(rules), some_rule_holds=own(node.some_rule_holds)[0], each="")
            case _:
                assert_never(node)

    def _fact(self, fact: Fact, level: str, path: Path, counts: ItemList | None) -> Fact:
        key, steps = _key(fact.key, path), zip(map(self._source.item_list, self._nesting[level]), path, strict=True)
        self._places[key] = Place(fact.key, tuple(steps), counts)
        if any(path):
            self._facts[key] = len(self._facts)
        return replace(
            fact, key=key, each="", index=len(self._source.asked) + self._facts[key] if any(path) else fact.index
        )

    def _fold(self, node: Fold, path: Path) -> NodeId:
        graph, origin, items = self._graph, node.origin, self._source.nodes[node.over]
        assert isinstance(items, ItemList)
        shares = []
        for item in ((*path, number) for number in range(self._size)):
            value = self._at(node.value, item)
            tests = [self._exists(items.key, item), self._at(node.keep, item)]
            if graph.type(value).optional:
                tests.append(graph.operation("present", BOOLEAN, origin, value))
            shares.append((graph.all(tests, origin), value))
        match node.operator:
            case "any":
                return graph.any([graph.all(share, origin) for share in shares], origin)
            case "all":
                return graph.all(
                    [graph.any([graph.negation(kept, origin), is_so], origin) for kept, is_so in shares], origin
                )
            case "count":
                return self._count(node, [graph.all(share, origin) for share in shares])
            case "sum":
                return self._sum(node, shares)
            case "average":
                # A table of divisions by constants keeps the arithmetic linear.
                count, total = self._count(node, [kept for kept, _ in shares]), self._sum(node, shares)
                numbers = [self._number(number, node) for number in range(self._size + 1)]
                keys = tuple(graph.operation("equal", BOOLEAN, origin, count, number) for number in numbers)
                means = [graph.operation("divide", node.type, origin, total, number) for number in numbers[1:]]
                return graph.add(Lookup(node.type, origin, (keys,), (graph.constant(None, node.type, origin), *means)))
            case "greatest" | "least":
                best = graph.constant(None, node.type, origin)
                for kept, value in shares:
                    so_far = graph.operation("or_else", node.type, origin, best, value)
                    best = self._if(node, kept, graph.operation(node.operator, node.type, origin, so_far, value), best)
                return best
            case _:
                assert_never(node.operator)

    def _if(self, node: Fold, test: NodeId, then: NodeId, otherwise: NodeId) -> NodeId:
        keys = (test, self._graph.negation(test, node.origin))
        return self._graph.add(Lookup(node.type, node.origin, (keys,), (then, otherwise)))

    def _sum(self, node: Fold, shares: Sequence[tuple[NodeId, NodeId]]) -> NodeId:
        type, zero = replace(node.type, optional=False), self._number(0, node, node.type)
        terms = [self._if(node, kept, value, zero) for kept, value in shares]
        return reduce(lambda total, term: self._graph.operation("add", type, node.origin, total, term), terms)

    def _count(self, node: Fold, tests: Sequence[NodeId]) -> NodeId:
        return self._sum(node, [(test, self._number(1, node)) for test in tests])

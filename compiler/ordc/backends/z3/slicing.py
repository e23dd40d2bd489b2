"""Which nodes, and which `always:` lines, a question has to know of."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable

from ordc.graph.nodes import Fact, Node, NodeId, Operation, inputs
from ordc.graph.program import Program


class Slicer:
    """`Program.needed_by`, for the thousands of slices of one proof. It goes only through what `enter` allows."""

    def __init__(self, program: Program, enter: Callable[[Node], bool] = lambda _: True) -> None:
        self._inputs = [frozenset(inputs(node) if enter(node) else ()) for node in program.nodes]
        self._places = {node: place for place, node in enumerate(program.order)}

    def __call__(self, roots: Iterable[NodeId]) -> list[NodeId]:
        found = fresh = set(roots)
        while fresh:
            fresh = set[NodeId]().union(*map(self._inputs.__getitem__, fresh)) - found
            found |= fresh
        return sorted(found, key=self._places.__getitem__)


class Relations:
    def __init__(self, program: Program, needed: Slicer) -> None:
        self._program = program
        # Only a sketch has any that are of an item. It does not know that the item is there, so it goes without.
        self.tests = [relation.test for relation in program.relations if not program.levels[relation.test]]
        self._facts = {test: self._asked(needed([test])) for test in self.tests}
        self._about: dict[str, list[NodeId]] = defaultdict(list)
        for test, keys in self._facts.items():
            for key in keys:
                self._about[key].append(test)

    def bearing_on(self, nodes: Iterable[NodeId]) -> list[NodeId]:
        """Those that share a fact with some nodes, or with one that does. Any site can be made to keep the rest."""
        found: set[NodeId] = set()
        seen = self._asked(nodes) if self.tests else set()
        pending = list(seen)
        while pending:
            for test in self._about.get(pending.pop(), ()):
                found.add(test)
                pending += self._facts[test] - seen
                seen |= self._facts[test]
        return sorted(found)

    def _asked(self, nodes: Iterable[NodeId]) -> set[str]:
        """The keys of the facts among some nodes, and "" for the day asked about."""
        return {
            node.key if isinstance(node, Fact) else ""
            for node in map(self._program.nodes.__getitem__, nodes)
            if isinstance(node, Fact) or (isinstance(node, Operation) and node.operator == "today")
        }

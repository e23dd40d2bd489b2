"""Which `always:` lines a question has to know of."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ordc.graph.nodes import Fact, NodeId, Operation
from ordc.graph.program import Program


class Relations:
    def __init__(self, program: Program) -> None:
        self._program = program
        # Only a sketch has any that are of an item. It does not know that the item is there, so it goes without.
        self.tests = [relation.test for relation in program.relations if not program.levels[relation.test]]
        self._facts = {test: self._asked(program.needed_by([test])) for test in self.tests}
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

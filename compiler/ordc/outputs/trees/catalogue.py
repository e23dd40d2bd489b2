"""The trees that are still to be written, and the key of each part that a step links to."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from ordc.base.diagnostics import cite
from ordc.explain.summary import in_brief
from ordc.graph import nodes
from ordc.graph.nodes import Decision, NodeId, bars
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.outputs.trees.amounts import Amount
from ordc.outputs.trees.checks import checks
from ordc.outputs.trees.diagram import Fork
from ordc.outputs.trees.growing import Grower
from ordc.outputs.trees.pruning import Possible, Pruned
from ordc.outputs.trees.translation import Link
from ordc.outputs.trees.wording import link_title


@dataclass(frozen=True, slots=True)
class Plan:
    """A tree that is still to be put into words."""

    key: str
    kind: Literal["outcome", "provision", "definition", "part"]
    title: str
    cites: tuple[str, ...]
    pruned: Pruned
    decision: Decision | None = None
    provision: str = ""
    start: Fork | None = None
    """Of a tree that continues another."""
    sequels: dict[Fork, str] = field(default_factory=dict)


class Catalogue:
    def __init__(self, program: Program, possible: Possible | None, headings: Mapping[str, str]) -> None:
        self.program, self.grower = program, Grower(program, possible)
        self.translation = self.grower.translation
        self.checks = cache(checks)
        self.pending: deque[Plan] = deque()
        self._keys: dict[Link | NodeId, str] = {}
        self._uses = Counter[str]()
        self._headings = headings
        for decision in map(program.decision, program.outcomes):
            cites = in_brief(program, [rule.origin.address for rule in decision.rules] or [decision.origin.address])
            pruned = self.grower.outcomes[program.outcomes[decision.key]]
            self.pending.append(Plan(decision.key, "outcome", decision.label, cites, pruned, decision))

    def link_title(self, link: Link) -> str:
        return link_title(self.program, link, self._headings)

    def fresh_key(self, stem: str) -> str:
        self._uses[stem] += 1
        return stem if self._uses[stem] == 1 else f"{stem}--{self._uses[stem]}"

    def link_key(self, link: Link, used_at: tuple[str, ...]) -> str:
        if link not in self._keys:
            node = self.program.nodes[link.node]
            cites = self.link_cites(link) or used_at
            plan = Plan("", "part", self.link_title(link), cites, self.grower.condition(link))
            if link.gate:
                plan = replace(plan, key=f"applies-{link.address or 'at-all'}", kind="provision")
                plan = replace(plan, provision=cite(link.address))
            elif isinstance(node, nodes.Step) and node.role == "definition":
                plan = replace(plan, key=f"meaning-{key_of(node.name)}", kind="definition")
            self._keys[link] = self.fresh_key(plan.key or f"condition-{link.address}")
            self.pending.append(replace(plan, key=self._keys[link]))
        return self._keys[link]

    def link_cites(self, link: Link) -> tuple[str, ...]:
        if link.address or not link.gate:
            return (link.address,) if link.address else ()
        return in_brief(self.program, (self.program.nodes[bar.line].origin.address for bar in bars(link.gate)))

    def amount_key(self, decision: Decision, amount: Amount) -> str:
        """The tree that works an amount out, if one does."""
        node = self.program.nodes[amount.node]
        if amount.fixed or not (isinstance(node, nodes.Lookup) or node.type.kind == "boolean"):
            return node.key if isinstance(node, Decision) and self.program.outcomes.get(node.key) == amount.node else ""
        if amount.node not in self._keys:
            address = node.origin.address
            key = self._keys[amount.node] = self.fresh_key(f"{decision.key}-{address}")
            title = f"{decision.label}, under {cite(address)}"
            self.pending.append(Plan(key, "part", title, (address,), self.grower.table(amount.node), decision))
        return self._keys[amount.node]

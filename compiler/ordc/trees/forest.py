"""A decision tree for every outcome, and for every part that they share. This is the place to start reading.

`translation` turns conditions into terms over variables; `expansion` asks those in turn and merges what comes out
the same; `pruning` drops what no site can reach; and this module puts the result into words.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from typing import Literal

from ordc.base.diagnostics import cite
from ordc.graph import nodes
from ordc.graph.nodes import Decision, NodeId, bars
from ordc.graph.program import Program
from ordc.graph.values import key_of, members
from ordc.interpreter.summary import in_brief
from ordc.trees.checks import checks
from ordc.trees.diagram import Edge, End, Fork, forks
from ordc.trees.growing import Grower
from ordc.trees.leaves import amount_words, condition_end, outcome_end
from ordc.trees.model import MAX_STEPS, Branch, Item, Jump, Leaf, Step, Tree
from ordc.trees.pruning import Possible, Pruned
from ordc.trees.terms import Amount, Cells, bits
from ordc.trees.translation import Link
from ordc.trees.wording import asked, link_title, plain_label

_MOST_NESTED = 4


def forest(program: Program, prove: bool = True) -> dict[str, Tree]:
    """By key: the outcomes in the order printed, then the shared parts. `prove` prunes further if z3 is installed."""
    return _Forest(program, _prover(program) if prove else None).trees()


def _prover(program: Program) -> Possible | None:
    from ordc.prover import available

    if not available():
        return None

    @cache
    def oracle() -> Possible:
        from ordc.prover.oracle import Oracle

        return Oracle(program).possible

    return lambda answers: oracle()(answers)


@dataclass(frozen=True, slots=True)
class _Plan:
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


class _Forest:
    def __init__(self, program: Program, possible: Possible | None) -> None:
        self.program, self.grower = program, Grower(program, possible)
        self.translation = self.grower.translation
        self.checks = cache(checks)
        self.pending: deque[_Plan] = deque()
        self._keys: dict[Link | NodeId, str] = {}
        self._uses = Counter[str]()

    def trees(self) -> dict[str, Tree]:
        for decision in map(self.program.decision, self.program.outcomes):
            cites = in_brief(
                self.program, [rule.origin.address for rule in decision.rules] or [decision.origin.address]
            )
            pruned = self.grower.outcomes[decision.key]
            self.pending.append(_Plan(decision.key, "outcome", decision.label, cites, pruned, decision))
        found = {}
        while self.pending:
            plan = self.pending.popleft()
            found[plan.key] = _Writer(self, plan).tree()
        return found

    def fresh_key(self, stem: str) -> str:
        self._uses[stem] += 1
        return stem if self._uses[stem] == 1 else f"{stem}--{self._uses[stem]}"

    def link_key(self, link: Link) -> str:
        if link not in self._keys:
            node = self.program.nodes[link.node]
            plan = _Plan("", "part", link_title(self.program, link), self.link_cites(link), self.grower.condition(link))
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
            return node.key if isinstance(node, Decision) else ""
        if amount.node not in self._keys:
            address = node.origin.address
            key = self._keys[amount.node] = self.fresh_key(f"{decision.key}-{address}")
            title = f"{decision.label}, under {cite(address)}"
            self.pending.append(_Plan(key, "part", title, (address,), self.grower.table(amount.node), decision))
        return self._keys[amount.node]


class _Writer:
    def __init__(self, forest: _Forest, plan: _Plan) -> None:
        self._forest, self._plan, self._program = forest, plan, forest.program
        self._start = Edge(0, (), plan.start) if plan.start else plan.pruned.start
        self._forks = _nearest(self._start)
        self._ids = count(1)
        self._stocked = _stocked(plan.pruned.start) if plan.decision else {}
        self._heads = self._find_heads()
        self._numbers = {fork: number for number, fork in enumerate(self._reading_order(), 1)}

    def tree(self) -> Tree:
        plan, start = self._plan, self._start
        parts: list[Step | Leaf] = [self._step(fork) for fork in self._heads]
        if isinstance(start.to, End):
            parts = [self._leaf(start, start.to, plan.cites, bool(start.adds))]
        return Tree(plan.key, plan.kind, plan.title, plan.cites, self._items(start), tuple(parts))

    def _find_heads(self) -> list[Fork]:
        """The steps that stand by themselves: the first, those with several ways in, and those nested too deep."""
        ways_in = Counter(edge.to for fork in self._forks for edge in fork.edges)
        depths: dict[Fork | End, int] = {}
        heads = []
        for fork in self._forks:
            onward = sum(isinstance(edge.to, Fork) for edge in fork.edges)
            if ways_in[fork] != 1 or depths[fork] >= _MOST_NESTED + (not onward):
                heads.append(fork)
                depths[fork] = 0
            depths |= {edge.to: depths[fork] + 1 for edge in fork.edges}
        return heads

    def _reading_order(self) -> Iterator[Fork]:
        nested = set(self._forks).difference(self._heads)
        pending = self._heads[::-1]
        while pending:
            yield (fork := pending.pop())
            pending += (e.to for e in reversed(_in_order(fork)) if isinstance(e.to, Fork) and e.to in nested)

    def _step(self, fork: Fork) -> Step:
        forest, variable, edges = self._forest, fork.variable, _in_order(fork)
        answers = [self._reachable(fork, edge.cells) for edge in edges]
        node = self._program.nodes[variable.node]
        addresses: Iterable[str] = fork.addresses
        if link := forest.translation.links.get(variable):
            question = short = link_title(self._program, link)
            labels, tree = [plain_label(variable, cells) for cells in answers], forest.link_key(link)
            addresses = forest.link_cites(link) if link.gate else addresses
        else:
            question, short, labels = asked(forest.translation.subjects, variable, answers)
            tree = node.key if isinstance(node, Decision) else ""
        cites = self._program.in_document_order(addresses) or self._plan.cites
        branches = [
            Branch(f"b{next(self._ids)}", label, forest.checks(variable, edge.cells), self._items(edge), to)
            for edge, label in zip(edges, labels, strict=True)
            for to in [self._target(fork, edge, cites)]
        ]
        number = self._numbers[fork]
        return Step(f"s{number}", number, question, short, cites, tree, tuple(branches))

    def _reachable(self, fork: Fork, cells: Cells) -> Cells:
        """Leaves out of a label the choices that earlier answers rule out."""
        variable, regions = fork.variable, self._forest.translation.regions
        kept = cells & (variable.absent - 1) if variable.kind == "range" else 0
        here = self._plan.pruned.reach[fork]
        return (
            kept | sum(1 << cell for cell in bits(cells & ~kept) if regions.both(here, variable.regions[cell])) or cells
        )

    def _target(self, fork: Fork, edge: Edge, cites: tuple[str, ...]) -> Step | Leaf | Jump:
        if isinstance(edge.to, End):
            return self._leaf(edge, edge.to, cites, bool(edge.adds) or self._stocked.get(fork, False))
        if edge.to not in self._numbers:
            return self._sequel(edge.to, cites)
        number = self._numbers[edge.to]
        return Jump(f"s{number}", number) if edge.to in self._heads else self._step(edge.to)

    def _sequel(self, fork: Fork, cites: tuple[str, ...]) -> Leaf:
        plan = self._plan
        if fork not in plan.sequels:
            key = plan.sequels[fork] = self._forest.fresh_key(f"{plan.key.removesuffix('-continued')}-continued")
            title = plan.title if plan.start else f"{plan.title} (continued)"
            self._forest.pending.append(replace(plan, key=key, kind="part", title=title, start=fork))
        return Leaf(f"e{next(self._ids)}", "continued", "Go on to the next part", cites, tree=plan.sequels[fork])

    def _leaf(self, edge: Edge, end: End, asked_at: tuple[str, ...], gathered: bool) -> Leaf:
        plan, program = self._plan, self._program
        reasons = [address for amount, address in edge.reasons if not end.amounts or amount in end.amounts]
        whole = end.kind == "yes" or (gathered and end.kind in ("listed", "gathered"))
        cites = program.in_document_order([end.gap.origin.address] if end.gap else reasons)
        cites = cites or (plan.cites if whole else asked_at)
        tree = ""
        if plan.decision:
            kind, text, note = outcome_end(program, plan.decision, end, cites, gathered)
            tree = self._forest.amount_key(plan.decision, end.amounts[0]) if len(end.amounts) == 1 else ""
        else:
            kind, text, note = condition_end(end, plan.provision)
        return Leaf(f"e{next(self._ids)}", kind, text, cites, note, tree, tuple(one.node for one in end.amounts))

    def _items(self, edge: Edge) -> tuple[Item, ...]:
        found = []
        for amount, address in edge.adds:
            decision = self._plan.decision
            assert decision
            texts = members(amount.value, decision.type) if isinstance(amount.value, frozenset) else []
            tree = self._forest.amount_key(decision, amount)
            for text in texts or [amount_words(self._program, decision, amount)]:
                found.append(Item(text, (address,), amount.node, tree))
        return tuple(found)


def _nearest(start: Edge) -> list[Fork]:
    """As many steps as fit in one tree. Each comes after all the others that lead to it."""
    return forks(start)[:MAX_STEPS]


def _stocked(start: Edge) -> dict[Fork | End, bool]:
    """Whether anything can have been added on the way to each step."""
    found = {start.to: bool(start.adds)}
    for fork in forks(start):
        for edge in fork.edges:
            found[edge.to] = found.get(edge.to, False) or found[fork] or bool(edge.adds)
    return found


def _in_order(fork: Fork) -> list[Edge]:
    """Yes before no, and otherwise from the least answer up."""
    variable = fork.variable
    yes_or_no = variable.kind in ("link", "member") or tuple(variable.points) == (False, True)
    yes = 0b10 if yes_or_no else next(iter(variable.probes.values())) if variable.kind == "pair" else 0
    return sorted(fork.edges, key=lambda edge: (not edge.cells & yes, edge.cells & -edge.cells))

"""Puts a diagram into words, as numbered steps that are each printed once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from ordc.graph.values import members
from ordc.outputs.trees.catalogue import Catalogue, Plan
from ordc.outputs.trees.clauses import Cells, bits, lowest
from ordc.outputs.trees.diagram import Edge, End, Fork, forks
from ordc.outputs.trees.leaves import amount_words, condition_end, outcome_end
from ordc.outputs.trees.model import MAX_STEPS, Branch, Item, Jump, Leaf, Step, Tree
from ordc.outputs.trees.wording import asked, catch_all, cells_for_yes, outcome_asked, plain_label

_MOST_NESTED = 4


def write(catalogue: Catalogue, plan: Plan) -> Tree:
    return _Writer(catalogue, plan).tree()


class _Writer:
    def __init__(self, catalogue: Catalogue, plan: Plan) -> None:
        self._catalogue, self._plan, self._program = catalogue, plan, catalogue.program
        self._start = Edge(0, (), plan.start) if plan.start else plan.pruned.start
        self._forks = forks(self._start)[:MAX_STEPS]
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
        catalogue, variable, edges = self._catalogue, fork.variable, _in_order(fork)
        answers = [self._reachable(fork, edge.cells) for edge in edges]
        link = catalogue.translation.links.get(variable)
        cites = catalogue.link_cites(link) if link and link.gate else self._program.in_document_order(fork.addresses)
        cites = cites or self._plan.cites
        if link:
            question = short = catalogue.link_title(link)
            labels, tree = [plain_label(variable, cells) for cells in answers], catalogue.link_key(link, cites)
        else:
            question, short, labels = asked(catalogue.translation.subjects, variable, answers)
            tree = outcome_asked(self._program, variable)
        branches = [
            Branch(f"b{next(self._ids)}", label, catalogue.checks(variable, edge.cells), self._items(edge), to)
            for edge, label in zip(edges, labels, strict=True)
            for to in [self._target(fork, edge, cites)]
        ]
        number = self._numbers[fork]
        return Step(f"s{number}", number, question, short, cites, tree, tuple(branches))

    def _reachable(self, fork: Fork, cells: Cells) -> Cells:
        """Leaves out of a label the choices that earlier answers rule out."""
        variable, regions = fork.variable, self._catalogue.translation.regions
        kept = cells & variable.answers if variable.kind == "range" else 0
        here = self._plan.pruned.reach[fork]
        reached = (cell for cell in bits(cells & ~kept) if regions.both(here, variable.regions[cell]))
        return (kept | sum(1 << cell for cell in reached)) or cells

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
            key = plan.sequels[fork] = self._catalogue.fresh_key(f"{plan.key.removesuffix('-continued')}-continued")
            title = plan.title if plan.start else f"{plan.title} (continued)"
            self._catalogue.pending.append(replace(plan, key=key, kind="part", title=title, start=fork))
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
            tree = self._catalogue.amount_key(plan.decision, end.amounts[0]) if len(end.amounts) == 1 else ""
        else:
            kind, text, note = condition_end(end, plan.provision)
        return Leaf(f"e{next(self._ids)}", kind, text, cites, note, tree, tuple(one.node for one in end.amounts))

    def _items(self, edge: Edge) -> tuple[Item, ...]:
        found = []
        for amount, address in edge.adds:
            decision = self._plan.decision
            assert decision
            texts = members(amount.value, decision.type) if isinstance(amount.value, frozenset) else []
            tree = self._catalogue.amount_key(decision, amount)
            for text in texts or [amount_words(self._program, decision, amount)]:
                found.append(Item(text, (address,), amount.node, tree))
        return tuple(found)


def _stocked(start: Edge) -> dict[Fork | End, bool]:
    """Whether anything can have been added on the way to each step."""
    found = {start.to: bool(start.adds)}
    for fork in forks(start):
        for edge in fork.edges:
            found[edge.to] = found.get(edge.to, False) or found[fork] or bool(edge.adds)
    return found


def _in_order(fork: Fork) -> list[Edge]:
    """Yes before no, the catch-all last, and otherwise from the least answer up."""
    variable, answers = fork.variable, [edge.cells for edge in fork.edges]
    yes, rest = cells_for_yes(variable, answers), catch_all(variable, answers)
    return sorted(fork.edges, key=lambda edge: (not edge.cells & yes, edge.cells == rest, lowest(edge.cells)))

"""Finds a small diagram for each outcome and shared part: whole if it can, else with its conditions set apart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from graphlib import TopologicalSorter
from typing import Any

from ordc.graph.nodes import Decision, Junction, NodeId, Step
from ordc.graph.program import Program
from ordc.outputs.trees.amounts import Amount, Manner
from ordc.outputs.trees.clauses import (
    AFFIRMED,
    NO,
    YES,
    Clause,
)
from ordc.outputs.trees.diagram import Edge, End, Fork, forks
from ordc.outputs.trees.expansion import expand
from ordc.outputs.trees.model import MAX_STEPS
from ordc.outputs.trees.pruning import Possible, Pruned, Pruner
from ordc.outputs.trees.puzzles import Case, Conditions, Puzzle, Rules
from ordc.outputs.trees.translation import Convert, Link, Translation

_MOST_WORTH_PRUNING = 3 * MAX_STEPS


class Grower:
    def __init__(self, program: Program, possible: Possible | None) -> None:
        self.translation = translation = Translation(program)
        self._program, self._clauses = program, translation.clauses
        self._pruner = Pruner(translation, possible)
        self.outcomes: dict[NodeId, Pruned] = {}
        # In this order, nothing has to wait for a long chain of other things.
        self._begun: set[NodeId] = set()
        self._grow(program.order)

    def _grow(self, order: Iterable[NodeId]) -> None:
        program = self._program
        for index in order:
            if isinstance(node := program.nodes[index], Decision) and index not in self._begun:
                # The condition of an acknowledged gap may ask about an outcome that comes later.
                asked = program.needed_by(gap.when for gap in program.gaps if program.gap_in(gap) == index)
                self._begun.add(index)
                self._grow(() if index in asked else asked)
                self._grow_outcome(index, node)
            elif isinstance(node, Step) and node.type.kind == "boolean" and not node.type.optional:
                self.translation.condition(index, node.origin.address)

    def condition(self, link: Link) -> Pruned:
        translation = self.translation

        def puzzle(convert: Convert) -> Puzzle:
            if link.gate:
                return Conditions(tuple(translation.lines(link.gate, convert)))
            index = link.node
            while isinstance(node := self._program.nodes[index], Step) and node.role != "provision":
                if index != link.node and node.role == "definition":
                    break
                index = node.argument
            named = isinstance(node, Step)
            return Conditions(((convert(index, link.address) if named else translation.opened(index, convert), ""),))

        return self._smallest(map(puzzle, (translation.condition, translation.folded)), 2)

    def table(self, index: NodeId) -> Pruned:
        """A rule's table by itself."""
        address, manner = self._program.nodes[index].origin.address, Manner("agree", False, {}, False)
        value = self.translation.value(index, address, self.translation.folded)
        return self._smallest([Rules(manner, (), (Case(YES, value, address),))], 1)

    def _grow_outcome(self, index: NodeId, decision: Decision) -> None:
        pruned = self._smallest(self._puzzles(decision), 3)
        self.outcomes[index] = self._spelled_out(pruned) if decision.type.kind == "boolean" else pruned
        ends = {end: region for end, region in pruned.reach.items() if isinstance(end, End)}
        self.translation.variables.endings[index] = (ends, [fork.variable for fork in forks(pruned.start)])

    def _spelled_out(self, pruned: Pruned) -> Pruned:
        """A tree that would only send its reader to another takes that one's steps."""
        steps = forks(pruned.start)
        link = self.translation.links.get(steps[0].variable) if len(steps) == 1 and not pruned.start.adds else None
        if link is None or steps[0].variable.sites_in_doubt or any(edge.adds for edge in steps[0].edges):
            return pruned
        onward: dict[Fork | End, Edge] = {End("yes" if e.cells == AFFIRMED else "no"): e for e in steps[0].edges}
        inner = self.condition(link)
        for fork in forks(inner.start):
            fork.edges = [edge.then(onward[edge.to]) if edge.to in onward else edge for edge in fork.edges]
        return inner if isinstance(inner.start.to, Fork) else pruned

    def _smallest(self, puzzles: Iterable[Puzzle], count: int) -> Pruned:
        """The last of the puzzles grows no faster than its source, so it needs no limit."""
        found = []
        for number, puzzle in enumerate(puzzles, 1):
            start = expand(self.translation, puzzle, limited=number < count)
            if start and (number == count or len(forks(start)) <= _MOST_WORTH_PRUNING):
                found.append(self._pruner.prune(start))
                if len(forks(found[-1].start)) <= MAX_STEPS:
                    return found[-1]
        return min(found, key=lambda pruned: len(forks(pruned.start)))

    def _puzzles(self, decision: Decision) -> Iterator[Puzzle]:
        translation, clauses, rules = self.translation, self._clauses, decision.rules
        around = translation.around([rule.gate for rule in rules])
        for convert in (translation.condition, translation.folded):
            holds = [
                clauses.all([around, translation.gate(rule.gate), convert(rule.condition, rule.origin.address)])
                for rule in rules
            ]
            values = [translation.value(rule.value, rule.origin.address, convert) for rule in rules]
            wins = self._unless_outranked(decision, holds)
            yield self._rules(decision, wins, values, clauses.any(holds), convert, decision.combination == "union")
        for index in self._program.needed_by(rule.wins for rule in rules):
            if isinstance(self._program.nodes[index], Junction):
                translation.condition(index, "")
        wins = [
            clauses.all([around, translation.apart(clause, around, rule.wins)])
            for clause, rule in zip(wins, rules, strict=True)
        ]
        values = [
            clauses.amount(Amount(rule.value, False)) if value.support else value
            for rule, value in zip(rules, values, strict=True)
        ]
        some = translation.apart(clauses.any(holds), YES, decision.some_rule_holds)
        yield self._rules(decision, wins, values, some, translation.folded, gathers=True)

    def _unless_outranked(self, decision: Decision, holds: Sequence[Clause]) -> list[Clause]:
        clauses = self._clauses
        higher: dict[int, Clause] = {}
        for place in _tiers(decision):
            above = decision.rules[place].outranked_by
            higher[place] = clauses.any(clause for other in above for clause in (holds[other], higher[other]))
        return [clauses.all([clause, clauses.negation(higher[place])]) for place, clause in enumerate(holds)]

    def _rules(
        self,
        decision: Decision,
        wins: list[Clause],
        values: list[Clause],
        some: Clause,
        convert: Convert,
        gathers: bool,
    ) -> Rules:
        translation, clauses = self.translation, self._clauses
        cases = list(map(Case, wins, values, [rule.origin.address for rule in decision.rules]))
        limits = {value.amount: rule.limit for value, rule in zip(values, decision.rules, strict=True) if value.amount}
        if decision.combination == "agree":
            tiers = _tiers(decision)
            # A rule and its exception read best as printed, but a long ladder stays short only from the top down.
            if max(tiers.values(), default=0) > 1:
                cases = [cases[place] for place in sorted(range(len(cases)), key=tiers.__getitem__)]
        elif not gathers:
            cases = _most_telling_first(cases, limits, decision.combination == "greatest")
        optional = any(self._program.nodes[rule.value].type.optional for rule in decision.rules)
        manner = Manner(decision.combination, gathers, limits, decision.combination == "agree" or optional)
        unheld = [(convert(one.when, one.address), one.address) for one in decision.unheld if one.address]
        in_play = translation.gate(self._program.gates[decision.origin.address])
        gaps = [
            (clauses.all([in_play, convert(gap.when, gap.origin.address), clauses.negation(some)]), gap)
            for gap in self._program.gaps
            if self._program.nodes[self._program.gap_in(gap)] is decision
        ]
        doubtful = not gathers and translation.variables.doubtful(some.support)
        return Rules(manner, tuple(unheld), tuple(cases), some if doubtful else NO, tuple(gaps))


def _tiers(decision: Decision) -> dict[int, int]:
    """How far down the ranking each rule is, by its place. Each comes after those that outrank it."""
    above = {place: rule.outranked_by for place, rule in enumerate(decision.rules)}
    tiers: dict[int, int] = {}
    for place in TopologicalSorter(above).static_order():
        tiers[place] = max((tiers[other] + 1 for other in above[place]), default=0)
    return tiers


def _most_telling_first(cases: list[Case], limits: dict[Amount, Any], greatest: bool) -> list[Case]:
    """Once the greatest figure is known to apply, nothing need be asked about the smaller ones."""

    def figure(case: Case) -> Any:
        amount = case.value.amount
        return amount and (amount.value if amount.fixed else limits[amount])

    known = [case for case in cases if figure(case) is not None]
    return [*(case for case in cases if figure(case) is None), *sorted(known, key=figure, reverse=greatest)]

"""What is still to be decided, part of the way down a tree. `amounts` says how the rules come together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ordc.graph.program import Gap
from ordc.outputs.trees.amounts import Amount, Manner
from ordc.outputs.trees.clauses import NO, YES, Clause
from ordc.outputs.trees.diagram import End, Reason

Answer = Callable[[Clause], Clause]


class Move(NamedTuple):
    to: Puzzle | End
    adds: tuple[tuple[Amount, str], ...] = ()
    reasons: frozenset[Reason] = frozenset()


class Puzzle(Protocol):
    def clauses(self) -> Sequence[Clause]:
        """In the order that they should be asked about."""

    def after(self, answer: Answer) -> Move: ...


@dataclass(frozen=True, slots=True)
class Conditions:
    """Whether all of some lines hold."""

    lines: tuple[tuple[Clause, str], ...]

    def clauses(self) -> Sequence[Clause]:
        return [clause for clause, _ in self.lines]

    def after(self, answer: Answer) -> Move:
        lines = tuple((left, address) for clause, address in self.lines if (left := answer(clause)) is not YES)
        if failed := [address for clause, address in lines if clause is NO]:
            return Move(End("no"), reasons=frozenset((None, address) for address in failed if address))
        if any(clause.support for clause, _ in lines):
            return Move(Conditions(lines))
        return Move(End("doubt" if lines else "yes"))


class Case(NamedTuple):
    """A rule that has neither won nor lost."""

    wins: Clause
    value: Clause
    address: str


@dataclass(frozen=True, slots=True)
class Rules:
    manner: Manner = field(compare=False)
    unheld: tuple[tuple[Clause, str], ...]
    cases: tuple[Case, ...]
    some_holds: Clause = NO
    gaps: tuple[tuple[Clause, Gap], ...] = ()
    won: frozenset[Amount] = frozenset()

    def clauses(self) -> Sequence[Clause]:
        cases = (clause for case in self.cases for clause in (case.wins, case.value))
        return [*(clause for clause, _ in self.unheld), *cases, self.some_holds, *(clause for clause, _ in self.gaps)]

    def after(self, answer: Answer) -> Move:
        manner = self.manner
        unheld = tuple((left, address) for clause, address in self.unheld if (left := answer(clause)) is not NO)
        if lacking := frozenset((None, address) for clause, address in unheld if clause is YES):
            return Move(End("no text"), reasons=lacking)
        cases, given = [], []
        for case in self.cases:
            if (wins := answer(case.wins)) is not NO:
                value = answer(case.value)
                if wins is YES and value.amount and not unheld:
                    given.append((value.amount, case.address))
                else:
                    cases.append(Case(wins, value, case.address))
        won = self.won if manner.gathers or not given else manner.telling(self.won.union(amount for amount, _ in given))
        if won or given:
            open_cases = tuple(case for case in cases if not manner.adds_nothing(case.value.amount, won))
            rest = Rules(manner, unheld, open_cases, won=won)
        else:
            gaps = tuple((left, gap) for clause, gap in self.gaps if (left := answer(clause)) is not NO)
            rest = Rules(manner, unheld, tuple(cases), answer(self.some_holds), gaps)
        is_open = any(clause.support for clause in rest.clauses())
        to = End("conflict") if manner.conflict(rest.won) else rest if is_open else rest._end()
        reasons = frozenset[Reason](given)
        if isinstance(to, End) and to.kind == "value" and not won:
            reasons |= {(case.value.amount, case.address) for case in cases}
        return Move(to, tuple(given)) if manner.gathers else Move(to, (), reasons)

    def _end(self) -> End:
        won = self.won
        if self.cases:
            doubtful = [case.value.amount for case in self.cases if case.value.amount]
            if won or self.manner.gathers or len(doubtful) < len(self.cases):
                return End("doubt")
            if not self.manner.agreed(doubtful, self.some_holds is YES):
                return End("doubt")
            won = frozenset(doubtful[:1])
        if won:
            amounts = tuple(sorted(won, key=lambda amount: (not amount.fixed, amount.node)))
            if amounts[0].fixed and amounts[0].value is None:
                return End("none")
            return End("rivals" if len(won) > 1 and self.manner.combination == "agree" else "value", amounts)
        if gap := next((gap for clause, gap in self.gaps if clause is YES), None):
            return End("gap", gap=gap)
        if self.manner.gathers:
            return End("gathered" if self.manner.may_conflict else "listed")
        return End("none")

"""What is still to be decided, part of the way down a tree. Each kind mirrors a part of the interpreter."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from ordc.graph.nodes import Combination
from ordc.graph.program import Gap
from ordc.outputs.trees.diagram import End, Reason
from ordc.outputs.trees.terms import NO, YES, Amount, Term

Answer = Callable[[Term], Term]


class Move(NamedTuple):
    to: Puzzle | End
    adds: tuple[tuple[Amount, str], ...] = ()
    reasons: frozenset[Reason] = frozenset()


class Puzzle(Protocol):
    def terms(self) -> Sequence[Term]:
        """In the order that they should be asked about."""

    def after(self, answer: Answer) -> Move: ...


@dataclass(frozen=True, slots=True)
class Conditions:
    """Whether all of some lines hold."""

    lines: tuple[tuple[Term, str], ...]

    def terms(self) -> Sequence[Term]:
        return [term for term, _ in self.lines]

    def after(self, answer: Answer) -> Move:
        lines = tuple((left, address) for term, address in self.lines if (left := answer(term)) is not YES)
        if failed := [address for term, address in lines if term is NO]:
            return Move(End("no"), reasons=frozenset((None, address) for address in failed if address))
        if any(term.support for term, _ in lines):
            return Move(Conditions(lines))
        return Move(End("doubt" if lines else "yes"))


class Case(NamedTuple):
    """A rule that has neither won nor lost."""

    wins: Term
    value: Term
    address: str


@dataclass(frozen=True, slots=True)
class Manner:
    """How an outcome's rules come together."""

    combination: Combination
    gathers: bool
    """Each amount is added on the way, so that later steps need not be repeated for each earlier answer."""
    limits: Mapping[Amount, Any]
    may_conflict: bool

    def best(self, *values: Any) -> Any:
        return max(values) if self.combination == "greatest" else min(values)

    def adds_nothing(self, amount: Amount | None, won: Iterable[Amount]) -> bool:
        if amount is None or self.gathers:
            return False
        limit = amount.value if amount.fixed else self.limits.get(amount)
        if self.combination == "agree" or limit is None:
            return amount in won
        fixed = (other.value for other in won if other.value is not None)
        return amount in won or any(self.best(limit, value) == value for value in fixed)


@dataclass(frozen=True, slots=True)
class Rules:
    manner: Manner = field(compare=False)
    unheld: tuple[tuple[Term, str], ...]
    cases: tuple[Case, ...]
    some_holds: Term = NO
    gaps: tuple[tuple[Term, Gap], ...] = ()
    won: frozenset[Amount] = frozenset()

    def terms(self) -> Sequence[Term]:
        cases = (term for case in self.cases for term in (case.wins, case.value))
        return [*(term for term, _ in self.unheld), *cases, self.some_holds, *(term for term, _ in self.gaps)]

    def after(self, answer: Answer) -> Move:
        manner = self.manner
        unheld = tuple((left, address) for term, address in self.unheld if (left := answer(term)) is not NO)
        if lacking := frozenset((None, address) for term, address in unheld if term is YES):
            return Move(End("no text"), reasons=lacking)
        cases, given = [], []
        for case in self.cases:
            if (wins := answer(case.wins)) is not NO:
                value = answer(case.value)
                if wins is YES and value.amount and not unheld:
                    given.append((value.amount, case.address))
                else:
                    cases.append(Case(wins, value, case.address))
        won = self.won if manner.gathers or not given else self._with(amount for amount, _ in given)
        if won or given:
            open_cases = tuple(case for case in cases if not manner.adds_nothing(case.value.amount, won))
            rest = Rules(manner, unheld, open_cases, won=won)
        else:
            gaps = tuple((left, gap) for term, gap in self.gaps if (left := answer(term)) is not NO)
            rest = Rules(manner, unheld, tuple(cases), answer(self.some_holds), gaps)
        to = rest._conflict() or (rest if any(term.support for term in rest.terms()) else rest._end())
        reasons = frozenset[Reason](given)
        if isinstance(to, End) and to.kind == "value" and not won:
            reasons |= {(case.value.amount, case.address) for case in cases}
        return Move(to, tuple(given)) if manner.gathers else Move(to, (), reasons)

    def _with(self, amounts: Iterable[Amount]) -> frozenset[Amount]:
        won = self.won.union(amounts)
        fixed = [amount for amount in won if amount.value is not None]
        if self.manner.combination == "agree" or not fixed:
            return won
        best = self.manner.best(*(amount.value for amount in fixed))
        top = [amount for amount in fixed if amount.value == best]
        return frozenset([*top, *(amount for amount in won if not self.manner.adds_nothing(amount, top))])

    def _conflict(self) -> End | None:
        fixed = [amount for amount in self.won if amount.fixed]
        if len(fixed) > 1 or (len(self.won) > 1 and any(amount.value is None for amount in fixed)):
            return End("conflict")
        return None

    def _end(self) -> End:
        won = self.won
        if self.cases:
            values = {case.value.amount for case in self.cases}
            amount = values.pop()
            if won or values or amount is None or not amount.fixed or self.manner.gathers:
                return End("doubt")
            if amount.value is not None and self.some_holds is not YES:
                return End("doubt")
            won = frozenset([amount])
        if won:
            amounts = tuple(sorted(won, key=lambda amount: (not amount.fixed, amount.node)))
            if amounts[0].fixed and amounts[0].value is None:
                return End("none")
            return End("rivals" if len(won) > 1 and self.manner.combination == "agree" else "value", amounts)
        if gap := next((gap for term, gap in self.gaps if term is YES), None):
            return End("gap", gap=gap)
        if self.manner.gathers:
            return End("gathered" if self.manner.may_conflict else "listed")
        return End("none")

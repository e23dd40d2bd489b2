"""Conditions over variables with a few cells each, which simplify as the variables are answered."""

from __future__ import annotations

import operator
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Literal

from ordc.graph.nodes import NodeId
from ordc.graph.values import Value
from ordc.outputs.trees.amounts import Amount
from ordc.outputs.trees.regions import Region

Cells = int
"""A set of one variable's cells, a bit for each."""

DENIED: Cells = 0b01
AFFIRMED: Cells = 0b10
"""The cells of a yes/no variable."""

LESS, SAME, MORE = 0b001, 0b010, 0b100
"""The cells of a `pair`."""


def union(masks: Iterable[int]) -> int:
    return reduce(operator.or_, masks, 0)


def lowest(mask: int) -> int:
    """Its lowest bit alone."""
    return mask & -mask


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield lowest(mask).bit_length() - 1
        mask ^= lowest(mask)


def is_point(cell: int) -> bool:
    """The cells of a `range` are by turns a stretch and a point."""
    return cell % 2 == 1


def point_from(cell: int) -> int:
    """The place among a range's points of a cell that is one, or else of the point at which it starts."""
    return (cell - 1) // 2


def point_to(cell: int) -> int:
    return cell // 2


@dataclass(eq=False, slots=True)
class Variable:
    """What one step can ask. Its cells are its answers, then `absent`, then `doubt`.

    The answers are: for a `link` or `member`, no and yes; for a `choice`, its `points`; for a `range`, its `points`
    and the stretches around them; for a `pair`, less, equal and more.
    """

    index: int
    kind: Literal["link", "member", "choice", "range", "pair"]
    node: NodeId
    points: Sequence[Value]
    regions: Sequence[Region]
    """For each cell, the sites that fall in it."""
    inputs: int = 0
    """A bit for each node that it rests on, as in `Subjects.inputs`."""
    computed: int = 0
    """Those of them that pass through arithmetic, of which its regions know nothing."""
    probes: dict[NodeId, Cells] = field(default_factory=dict)
    """Yes/no nodes that tell its cells apart, and where each is yes."""
    possible: Cells = field(init=False)

    def __post_init__(self) -> None:
        self.possible = sum(1 << cell for cell, region in enumerate(self.regions) if region)

    @property
    def answers(self) -> Cells:
        """All but `absent` and `doubt`."""
        return self.absent - 1

    @property
    def sites_without(self) -> Region:
        return self.regions[-2]

    @property
    def sites_in_doubt(self) -> Region:
        return self.regions[-1]

    @property
    def absent(self) -> Cells:
        """A fact that is none, or an outcome that is not applicable."""
        return 1 << len(self.regions) - 2

    @property
    def doubt(self) -> Cells:
        """It rests on a conflict, or on a provision of which the source holds no text."""
        return 1 << len(self.regions) - 1


@dataclass(eq=False, slots=True)
class Clause:
    """Equal clauses are one object. A `table` has a `row` of conditions, and then a clause for each of them."""

    form: Literal["truth", "amount", "test", "not", "all", "any", "row", "table"]
    parts: tuple[Clause, ...] = ()
    support: int = 0
    """A bit for each variable in it."""
    depth: int = 0
    yes: Cells = 0
    address: str = ""
    amount: Amount | None = None


YES, NO, DOUBT = Clause("truth"), Clause("truth"), Clause("truth")


class Clauses:
    def __init__(self) -> None:
        self.variables: list[Variable] = []
        self.work = 0
        self._known: dict[Hashable, Clause] = {}
        self._answered: dict[tuple[Clause, int, int], Clause] = {}

    def amount(self, amount: Amount) -> Clause:
        return self._known.setdefault(amount, Clause("amount", amount=amount))

    def test(self, variable: Variable, yes: Cells, address: str) -> Clause:
        yes &= variable.possible
        if yes == variable.possible or not (yes or variable.possible & variable.doubt):
            return YES if yes else NO
        test = Clause("test", support=1 << variable.index, yes=yes, address=address)
        return self._known.setdefault((variable, yes, address), test)

    def negation(self, clause: Clause) -> Clause:
        if clause.form == "truth":
            return NO if clause is YES else YES if clause is NO else DOUBT
        return clause.parts[0] if clause.form == "not" else self._compound("not", (clause,))

    def all(self, clauses: Iterable[Clause]) -> Clause:
        return self._junction("all", clauses, YES, NO)

    def any(self, clauses: Iterable[Clause]) -> Clause:
        return self._junction("any", clauses, NO, YES)

    def table(self, conditions: Sequence[Clause], entries: Sequence[Clause]) -> Clause:
        return self._table(self._compound("row", tuple(conditions)), entries)

    def answered(self, clause: Clause, variable: Variable, cell: int) -> Clause:
        """What is left of a clause once a variable is known to be in a cell."""
        if not clause.support >> variable.index & 1:
            return clause
        if clause.form == "test":
            return YES if clause.yes >> cell & 1 else DOUBT if 1 << cell == variable.doubt else NO
        if (found := self._answered.get(key := (clause, variable.index, cell))) is None:
            found = self._answered[key] = self._answer(clause, variable, cell)
        return found

    def first(self, clause: Clause) -> Variable:
        """The variable that a reader meets first."""
        while clause.parts:
            clause = next(part for part in clause.parts if part.support)
        return self.variables[clause.support.bit_length() - 1]

    def _answer(self, clause: Clause, variable: Variable, cell: int) -> Clause:
        if clause.form == "table" and YES in (row := self.answered(clause.parts[0], variable, cell)).parts:
            return self.answered(clause.parts[row.parts.index(YES) + 1], variable, cell)
        self.work += len(clause.parts)
        parts = [self.answered(part, variable, cell) for part in clause.parts]
        match clause.form:
            case "not":
                return self.negation(parts[0])
            case "all":
                return self.all(parts)
            case "any":
                return self.any(parts)
            case "table":
                return self._table(parts[0], parts[1:])
            case _:
                return self._compound("row", tuple(parts))

    def _table(self, row: Clause, entries: Sequence[Clause]) -> Clause:
        if YES in row.parts:
            return entries[row.parts.index(YES)]
        left = {entry for condition, entry in zip(row.parts, entries, strict=True) if condition is not NO}
        if len(left) == 1:
            return left.pop()
        if not row.support and not any(entry.support for entry in left):
            return DOUBT
        kept = (NO if condition is NO else entry for condition, entry in zip(row.parts, entries, strict=True))
        return self._compound("table", (row, *kept))

    def _junction(
        self, form: Literal["all", "any"], clauses: Iterable[Clause], neutral: Clause, settling: Clause
    ) -> Clause:
        parts = dict.fromkeys(
            part for clause in clauses for part in (clause.parts if clause.form == form else (clause,))
        )
        parts.pop(neutral, None)
        if settling in parts:
            return settling
        return self._compound(form, tuple(parts)) if len(parts) > 1 else next(iter(parts), neutral)

    def _compound(self, form: Literal["not", "all", "any", "row", "table"], parts: tuple[Clause, ...]) -> Clause:
        if (found := self._known.get((form, parts))) is None:
            found = self._known[form, parts] = Clause(form, parts)
            for part in parts:
                found.support |= part.support
                found.depth = max(found.depth, part.depth + 1)
        return found


def addresses_asking(clauses: Iterable[Clause], support: int) -> set[str]:
    """Where the tests on some variables are written."""
    seen = {clause for clause in clauses if clause.support & support}
    pending = list(seen)
    while pending:
        fresh = {part for part in pending.pop().parts if part.support & support} - seen
        seen |= fresh
        pending += fresh
    return {clause.address for clause in seen if clause.address}

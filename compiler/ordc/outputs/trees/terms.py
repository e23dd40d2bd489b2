"""Conditions over variables with a few cells each, which simplify as the variables are answered."""

from __future__ import annotations

import operator
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Literal

from ordc.graph.nodes import NodeId
from ordc.graph.values import Value
from ordc.outputs.trees.regions import Region

Cells = int
"""A set of one variable's cells, a bit for each."""


def union(masks: Iterable[int]) -> int:
    return reduce(operator.or_, masks, 0)


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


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
    def absent(self) -> Cells:
        """A fact that is none, or an outcome that is not applicable."""
        return 1 << len(self.regions) - 2

    @property
    def doubt(self) -> Cells:
        """It rests on a conflict, or on a provision of which the source holds no text."""
        return 1 << len(self.regions) - 1


@dataclass(frozen=True, slots=True)
class Amount:
    """The value of a rule: a constant, or else a formula."""

    node: NodeId
    fixed: bool
    value: Value = None


@dataclass(eq=False, slots=True)
class Term:
    """Equal terms are one object. A `table` has a `row` of conditions, and then a term for each of them."""

    form: Literal["truth", "amount", "test", "not", "all", "any", "row", "table"]
    parts: tuple[Term, ...] = ()
    support: int = 0
    """A bit for each variable in it."""
    depth: int = 0
    yes: Cells = 0
    address: str = ""
    amount: Amount | None = None


YES, NO, DOUBT = Term("truth"), Term("truth"), Term("truth")


class Terms:
    def __init__(self) -> None:
        self.variables: list[Variable] = []
        self.work = 0
        self._known: dict[Hashable, Term] = {}
        self._answered: dict[tuple[Term, int, int], Term] = {}

    def amount(self, amount: Amount) -> Term:
        return self._known.setdefault(amount, Term("amount", amount=amount))

    def test(self, variable: Variable, yes: Cells, address: str) -> Term:
        yes &= variable.possible
        if yes == variable.possible or not (yes or variable.possible & variable.doubt):
            return YES if yes else NO
        test = Term("test", support=1 << variable.index, yes=yes, address=address)
        return self._known.setdefault((variable, yes, address), test)

    def negation(self, term: Term) -> Term:
        if term.form == "truth":
            return NO if term is YES else YES if term is NO else DOUBT
        return term.parts[0] if term.form == "not" else self._compound("not", (term,))

    def all(self, terms: Iterable[Term]) -> Term:
        return self._junction("all", terms, YES, NO)

    def any(self, terms: Iterable[Term]) -> Term:
        return self._junction("any", terms, NO, YES)

    def table(self, conditions: Sequence[Term], entries: Sequence[Term]) -> Term:
        return self._table(self._compound("row", tuple(conditions)), entries)

    def answered(self, term: Term, variable: Variable, cell: int) -> Term:
        """What is left of a term once a variable is known to be in a cell."""
        if not term.support >> variable.index & 1:
            return term
        if term.form == "test":
            return YES if term.yes >> cell & 1 else DOUBT if 1 << cell == variable.doubt else NO
        if (found := self._answered.get(key := (term, variable.index, cell))) is None:
            found = self._answered[key] = self._answer(term, variable, cell)
        return found

    def first(self, term: Term) -> Variable:
        """The variable that a reader meets first."""
        while term.parts:
            term = next(part for part in term.parts if part.support)
        return self.variables[term.support.bit_length() - 1]

    def _answer(self, term: Term, variable: Variable, cell: int) -> Term:
        if term.form == "table" and YES in (row := self.answered(term.parts[0], variable, cell)).parts:
            return self.answered(term.parts[row.parts.index(YES) + 1], variable, cell)
        self.work += len(term.parts)
        parts = [self.answered(part, variable, cell) for part in term.parts]
        match term.form:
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

    def _table(self, row: Term, entries: Sequence[Term]) -> Term:
        if YES in row.parts:
            return entries[row.parts.index(YES)]
        left = {entry for condition, entry in zip(row.parts, entries, strict=True) if condition is not NO}
        if len(left) == 1:
            return left.pop()
        if not row.support and not any(entry.support for entry in left):
            return DOUBT
        kept = (NO if condition is NO else entry for condition, entry in zip(row.parts, entries, strict=True))
        return self._compound("table", (row, *kept))

    def _junction(self, form: Literal["all", "any"], terms: Iterable[Term], neutral: Term, settling: Term) -> Term:
        parts = dict.fromkeys(part for term in terms for part in (term.parts if term.form == form else (term,)))
        parts.pop(neutral, None)
        if settling in parts:
            return settling
        return self._compound(form, tuple(parts)) if len(parts) > 1 else next(iter(parts), neutral)

    def _compound(self, form: Literal["not", "all", "any", "row", "table"], parts: tuple[Term, ...]) -> Term:
        if (found := self._known.get((form, parts))) is None:
            found = self._known[form, parts] = Term(form, parts)
            for part in parts:
                found.support |= part.support
                found.depth = max(found.depth, part.depth + 1)
        return found


def addresses_asking(terms: Iterable[Term], support: int) -> set[str]:
    """Where the tests on some variables are written."""
    seen = {term for term in terms if term.support & support}
    pending = list(seen)
    while pending:
        fresh = {part for part in pending.pop().parts if part.support & support} - seen
        seen |= fresh
        pending += fresh
    return {term.address for term in seen if term.address}

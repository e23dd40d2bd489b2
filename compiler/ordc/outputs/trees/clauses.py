"""Conditions over variables with a few cells each, which simplify as the variables are answered."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ordc.graph.nodes import Bar, ItemList, NodeId
from ordc.graph.program import Program
from ordc.graph.values import Value
from ordc.outputs.trees.amounts import Amount
from ordc.outputs.trees.cells import AFFIRMED, DENIED, Cells

Kind = Literal["choice", "range", "member", "some", "every", "shared", "reasons", "exemptions"]
Junctor = Literal["all", "any"]


@dataclass(eq=False, slots=True)
class Variable:
    """What one question can ask."""

    kind: Kind
    """A `choice` has a cell for each point, and a `range` has by turns a stretch and a point. The rest are yes or no:
    whether a set has a `member`, whether `some` item or `every` item passes a test, whether a condition holds that
    has a `shared` tree, and whether any of some `reasons` or `exemptions` fits."""
    node: NodeId
    points: Sequence[Value] = (False, True)
    answers: Cells = DENIED | AFFIRMED
    """Those that some site can give."""
    absent: Cells = field(default_factory=Cells)
    """One more cell, for a fact that may be none or an outcome that may not apply."""
    usual: Cells | None = None
    """The answer in the ordinary case, if the source names one."""
    lines: tuple[Line, ...] = ()
    """The reasons or the exemptions; or, for a fold, what it asks of each item."""
    part: Part | None = None
    """What a shared one stands for."""
    level: str = ""
    """The key of the list for each of whose items it has an answer."""

    @property
    def possible(self) -> Cells:
        return self.answers | self.absent

    @property
    def is_fold(self) -> bool:
        return self.kind in ("some", "every")

    @property
    def is_yes_or_no(self) -> bool:
        return self.kind == "member" or (self.kind != "range" and self.points[-1] is True)

    @property
    def has_many_choices(self) -> bool:
        return self.kind == "choice" and len(self.points) > 2


@dataclass(eq=False, slots=True)
class Clause:
    """Equal clauses are one object. The parts of a `table` are a `row` of keys, and then an entry for each key."""

    form: Literal["truth", "amount", "test", "all", "any", "named", "row", "table"]
    parts: tuple[Clause, ...] = ()
    support: frozenset[Variable] = frozenset()
    weight: int = 0
    """How many tests it has when it is written out."""
    variable: Variable | None = None
    cells: Cells = field(default_factory=Cells)
    amount: Amount | None = None
    name: tuple[NodeId, bool] | None = None
    """The definition that it spells out, and whether it affirms that."""

    @property
    def entries(self) -> Iterator[tuple[Clause, Clause]]:
        return zip(self.parts[0].parts, self.parts[1:], strict=True)


class Line(NamedTuple):
    """A condition, and where it is written."""

    clause: Clause
    address: str
    bar: Bar | None = None
    """If it keeps a provision in play."""
    is_exemption: bool = False
    """The condition is that the exemption does not take effect."""

    @property
    def cites(self) -> frozenset[str]:
        """With those of the lines that it stands for."""
        own, variable = frozenset([self.address] if self.address else []), self.clause.variable
        if variable and variable.part:
            return own.union(variable.part.cites)
        return own.union(*(line.cites for line in (variable.lines if variable else ())))

    @property
    def is_own(self) -> bool:
        """It is a rule's own condition, and no part of a gate."""
        return self.bar is None and bool(self.address)


@dataclass(frozen=True, eq=False, slots=True)
class Part:
    """Some lines that have a tree of their own: a long definition, a source's scope, or a provision's exemptions."""

    lines: tuple[Line, ...]
    nodes: tuple[NodeId, ...]
    """All are true just when the lines all hold."""
    level: str
    cites: tuple[str, ...]
    """Enough for a step that asks it. Its own tree has them all."""
    home: str = ""
    definition: NodeId | None = None
    is_exemption: bool = False
    """It is asked the other way round: whether the project is exempt."""


YES, NO = Clause("truth"), Clause("truth")


class Clauses:
    def __init__(self, program: Program) -> None:
        self._program = program
        self.never_empty: set[NodeId] = set()
        """The lists that an `always:` line says have an item."""
        self.work = 0
        """How many parts have been gone through, so that a caller can give up on a tree that grows too large."""
        self._known: dict[Hashable, Clause] = {}
        self._variables: dict[Hashable, Variable] = {}
        self._negations = {YES: NO, NO: YES}
        self._answered: dict[tuple[Clause, Variable, int], Clause] = {}
        self._places: dict[Clause, Mapping[int, int]] = {}

    def amount(self, amount: Amount) -> Clause:
        return self._known.setdefault(amount, Clause("amount", amount=amount))

    def test(self, variable: Variable, cells: Cells = AFFIRMED) -> Clause:
        cells &= variable.possible
        if not cells or cells == variable.possible:
            return YES if cells else NO
        if (found := self._known.get((variable, cells))) is None:
            weight = sum(line.clause.weight for line in variable.lines if variable.is_fold) + 1
            found = self._known[variable, cells] = Clause("test", (), frozenset([variable]), weight, variable, cells)
        return found

    def whole(self, kind: Kind, lines: Sequence[Line], node: NodeId = 0, level: str = "") -> Clause:
        """Conditions that are asked about as one."""
        variable = Variable(kind, node, lines=tuple(lines), level=level)
        return self.test(self._variables.setdefault((kind, node, *lines), variable))

    def fold(self, kind: Kind, each: Clause, over: NodeId) -> Clause:
        """Whether `some` item of a list passes a test, or `every` one. What is not about the item stands outside."""
        items = self._program.nodes[over]
        assert isinstance(items, ItemList)
        while each.name:
            each = each.parts[0]
        within, across = ("all", "any") if kind == "some" else ("any", "all")

        def is_outer(clause: Clause) -> bool:
            return all(variable.level != items.key for variable in clause.support)

        if is_outer(each):
            some = YES if over in self.never_empty else self.whole("some", [Line(YES, "")], over, items.within)
            return self.all([some, each]) if kind == "some" else self.any([self.negation(some), each])
        outer = [part for part in each.parts if is_outer(part)] if each.form in (within, across) else []
        if not outer:
            return self.whole(kind, [Line(each, "")], over, items.within)
        form: Junctor = "all" if each.form == "all" else "any"
        apart, inner = self.joined(form, outer), self.joined(form, (part for part in each.parts if part not in outer))
        apart = apart if form == within else self.fold(kind, apart, over)
        return self.joined(form, [apart, self.fold(kind, inner, over)])

    def named(self, name: tuple[NodeId, bool], meaning: Clause) -> Clause:
        if len(meaning.support) < 2:
            return meaning
        return self._known.setdefault(
            (name, meaning), Clause("named", (meaning,), meaning.support, meaning.weight, name=name)
        )

    def negation(self, clause: Clause) -> Clause:
        if clause not in self._negations:
            if clause.variable:
                opposite = self.test(clause.variable, clause.variable.possible - clause.cells)
            elif clause.name:
                opposite = self.named((clause.name[0], not clause.name[1]), self.negation(clause.parts[0]))
            elif clause.form == "table":
                opposite = self.table(clause.parts[0].parts, [self.negation(entry) for entry in clause.parts[1:]])
            else:
                opposite = self.joined("any" if clause.form == "all" else "all", map(self.negation, clause.parts))
            self._negations[clause] = opposite
        return self._negations[clause]

    def all(self, clauses: Iterable[Clause]) -> Clause:
        return self.joined("all", clauses)

    def any(self, clauses: Iterable[Clause]) -> Clause:
        return self.joined("any", clauses)

    def joined(self, form: Junctor, clauses: Iterable[Clause]) -> Clause:
        """Tests of one variable become one test."""
        neutral, settling = (YES, NO) if form == "all" else (NO, YES)
        found: dict[Variable | Clause, Clause] = {}
        for clause in clauses:
            for part in clause.parts if clause.form == form else (clause,):
                key = part.variable or part
                if part.variable and (other := found.get(key)):
                    cells = other.cells & part.cells if form == "all" else other.cells | part.cells
                    part = self.test(part.variable, cells)
                if part is settling:
                    return settling
                if part is not neutral:
                    found[key] = part
        parts = tuple(found.values())
        return self._compound(form, parts) if len(parts) > 1 else next(iter(parts), neutral)

    def table(self, keys: Sequence[Clause], entries: Sequence[Clause]) -> Clause:
        """The entry whose key holds. Exactly one does."""
        if YES in keys:
            return entries[keys.index(YES)]
        left = [(key, entry) for key, entry in zip(keys, entries, strict=True) if key is not NO]
        if len({entry for _, entry in left}) < 2:
            return left[0][1] if left else entries[0]
        row = self._compound("row", tuple(key for key, _ in left))
        return self._compound("table", (row, *(entry for _, entry in left)))

    def rebuilt(self, clause: Clause, parts: Sequence[Clause]) -> Clause:
        """A clause of the same form, with other parts."""
        self.work += len(parts)
        if clause.name:
            return self.named(clause.name, parts[0])
        if clause.form == "table":
            return self.table(parts[0].parts, parts[1:])
        if clause.form == "row":
            return self._compound("row", tuple(parts))
        return self.joined("all" if clause.form == "all" else "any", parts)

    def answered(self, clause: Clause, variable: Variable, cell: int) -> Clause:
        """What is left of a clause once a variable is known to be in a cell."""
        if variable not in clause.support:
            return clause
        if clause.variable:
            return YES if clause.cells & Cells.of([cell]) else NO
        if clause.form == "table" and (place := self._place(clause.parts[0], variable, cell)):
            return self.answered(clause.parts[place], variable, cell)
        if (found := self._answered.get(key := (clause, variable, cell))) is None:
            parts = [self.answered(part, variable, cell) for part in clause.parts]
            found = self._answered[key] = self.rebuilt(clause, parts)
        return found

    def _place(self, row: Clause, variable: Variable, cell: int) -> int | None:
        """Among its table's parts, of the entry for an answer, found without going through every key."""
        if row.support != {variable}:
            return None
        if row not in self._places:
            self._places[row] = {cell: place for place, key in enumerate(row.parts, 1) for cell in key.cells}
        return self._places[row].get(cell)

    def _compound(self, form: Literal["all", "any", "row", "table"], parts: tuple[Clause, ...]) -> Clause:
        if (found := self._known.get((form, parts))) is None:
            support = frozenset[Variable]().union(*(part.support for part in parts))
            found = self._known[form, parts] = Clause(form, parts, support, sum(part.weight for part in parts))
        return found


def conjuncts(clause: Clause) -> tuple[Clause, ...]:
    return clause.parts if clause.form == "all" else (clause,)


def tests_in(clauses: Iterable[Clause]) -> Iterator[tuple[Variable, Cells]]:
    """In the order that they are written, those inside folds included."""
    seen: set[Clause] = set()
    pending = list(clauses)[::-1]
    while pending:
        if (clause := pending.pop()) not in seen:
            seen.add(clause)
            pending += reversed(clause.parts)
            if clause.variable:
                yield clause.variable, clause.cells
                pending += (line.clause for line in clause.variable.lines)


def first_asked(clause: Clause) -> Variable:
    """The variable that a reader meets first."""
    while clause.variable is None:
        clause = next(part for part in clause.parts if part.support)
    return clause.variable


def answers_apart(clauses: Iterable[Clause], variable: Variable) -> list[Cells]:
    """A variable's cells, in groups within which the clauses make no difference."""
    seen = {clause for clause in clauses if variable in clause.support}
    pending = list(seen)
    while pending:
        fresh = {part for part in pending.pop().parts if variable in part.support} - seen
        seen |= fresh
        pending += fresh
    return variable.possible.runs(clause.cells for clause in seen if clause.variable)


def amounts_in(value: Clause) -> set[Amount]:
    """Those that a rule's value can come to."""
    return {value.amount} if value.amount else set().union(*map(amounts_in, set(value.parts[1:])))

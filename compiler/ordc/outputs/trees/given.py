"""What is left of clauses once something is known."""

from __future__ import annotations

from collections.abc import Mapping

from ordc.outputs.trees.cells import AFFIRMED, Cells
from ordc.outputs.trees.clauses import NO, YES, Clause, Clauses, Variable


class Given:
    """Simplifies clauses by what is known of some variables, and tells which of them it relied on."""

    def __init__(self, clauses: Clauses, known: Mapping[Variable, Cells], of_every_item: bool = False) -> None:
        self.clauses, self._known, self._of_every_item = clauses, known, of_every_item
        self._found: dict[Clause, tuple[Clause, frozenset[Variable]]] = {}

    def __call__(self, clause: Clause) -> Clause:
        return self._simplified(clause)[0]

    def relies_on(self, clause: Clause) -> frozenset[Variable]:
        return self._simplified(clause)[1]

    def _simplified(self, clause: Clause) -> tuple[Clause, frozenset[Variable]]:
        if not self._known or not clause.support:
            return clause, frozenset()
        if clause not in self._found:
            self._found[clause] = self._test(clause, clause.variable) if clause.variable else self._compound(clause)
        return self._found[clause]

    def _test(self, test: Clause, variable: Variable) -> tuple[Clause, frozenset[Variable]]:
        if (known := self._known.get(variable)) and not (known & test.cells and known - test.cells):
            return YES if known & test.cells else NO, test.support
        if variable.is_fold and self._of_every_item:
            each, used = self._simplified(variable.lines[0].clause)
            fold = self.clauses.fold(variable.kind, each, variable.node)
            return fold if test.cells == AFFIRMED else self.clauses.negation(fold), used
        return test, frozenset()

    def _compound(self, clause: Clause) -> tuple[Clause, frozenset[Variable]]:
        parts = [self(part) for part in clause.parts]
        left = clause if parts == list(clause.parts) else self.clauses.rebuilt(clause, parts)
        if left is (NO if clause.form == "all" else YES if clause.form == "any" else None) and left in parts:
            return left, min((self.relies_on(part) for part in clause.parts if self(part) is left), key=len)
        return left, frozenset[Variable]().union(*map(self.relies_on, clause.parts))

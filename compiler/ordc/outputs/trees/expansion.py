"""Asks a puzzle's variables in the order that they are read, until every path has an answer."""

from __future__ import annotations

from heapq import heappop, heappush

from ordc.outputs.trees.clauses import Cells, Clause, Variable, addresses_asking, bits, union
from ordc.outputs.trees.diagram import Edge, End, Fork, Reason, reduced
from ordc.outputs.trees.puzzles import Move, Puzzle
from ordc.outputs.trees.translation import Translation

_MOST_STATES = 400
_MOST_WORK = 400_000


def expand(translation: Translation, puzzle: Puzzle, limited: bool) -> Edge | None:
    """Nothing, if it is `limited` and the puzzle turns out to be too large."""
    return _Expansion(translation).run(puzzle, limited)


class _Expansion:
    def __init__(self, translation: Translation) -> None:
        self._clauses, self._variables = translation.clauses, translation.variables
        self._forks: dict[Puzzle, tuple[Fork, set[Reason]]] = {}
        # An answer only ever takes variables away, so every way into a puzzle is known before its turn comes.
        self._pending: list[tuple[int, int, Puzzle]] = []

    def run(self, puzzle: Puzzle, limited: bool) -> Edge | None:
        work = self._clauses.work
        start = self._edge(0, puzzle.after(lambda clause: clause), set())
        while self._pending:
            if limited and (len(self._forks) > _MOST_STATES or self._clauses.work - work > _MOST_WORK):
                return None
            self._ask(heappop(self._pending)[2])
        return reduced(start)

    def _edge(self, cells: Cells, move: Move, earlier: set[Reason]) -> Edge:
        if isinstance(move.to, End):
            return Edge(cells, move.adds, move.to, move.reasons | earlier)
        if move.to not in self._forks:
            first = self._clauses.first(next(clause for clause in move.to.clauses() if clause.support))
            self._forks[move.to] = (Fork(first, [], set()), set())
            heappush(self._pending, (-_support(move.to).bit_count(), len(self._forks), move.to))
        fork, reasons = self._forks[move.to]
        reasons |= move.reasons | earlier
        return Edge(cells, move.adds, fork)

    def _ask(self, puzzle: Puzzle) -> None:
        fork, earlier = self._forks[puzzle]
        asked = [fork.variable]
        if fork.variable.kind == "member":
            asked = self._alike(puzzle, fork.variable)
            fork.variable = self._variables.members(fork.variable.node, [member.points[0] for member in asked])
        clauses = puzzle.clauses()
        fork.addresses = addresses_asking(clauses, sum(1 << variable.index for variable in asked))
        for cell in bits(fork.variable.possible):
            self._clauses.work += len(clauses)
            fork.edges.append(self._edge(1 << cell, self._after(puzzle, asked, cell), earlier))

    def _after(self, puzzle: Puzzle, asked: list[Variable], cell: int) -> Move:
        def answer(clause: Clause) -> Clause:
            for variable in asked:
                clause = self._clauses.answered(clause, variable, cell)
            return clause

        return puzzle.after(answer)

    def _alike(self, puzzle: Puzzle, member: Variable) -> list[Variable]:
        """The choices of a set, any one of which has the same effect as this one."""
        effect = self._after(puzzle, [member], 1)
        settled = _support(puzzle) & ~(0 if isinstance(effect.to, End) else _support(effect.to))
        others = (self._clauses.variables[index] for index in bits(settled))
        fellows = (other for other in others if other.kind == "member" and other.node == member.node)
        return [other for other in fellows if self._after(puzzle, [other], 1)[:2] == effect[:2]]


def _support(puzzle: Puzzle) -> int:
    return union(clause.support for clause in puzzle.clauses())

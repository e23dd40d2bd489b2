"""The things that steps ask about, and the sites that give each answer."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Mapping, Sequence
from datetime import date, time
from fractions import Fraction
from typing import Any, Literal

from ordc.graph.analysis import reachable, samples
from ordc.graph.nodes import Decision, Fact, NodeId, Operator
from ordc.graph.values import KINDS, Value
from ordc.outputs.trees.clauses import AFFIRMED, DOUBT, NO, YES, Cells, Clause, Clauses, Variable, bits
from ordc.outputs.trees.diagram import End
from ordc.outputs.trees.regions import ANYWHERE, NOWHERE, Region, Regions
from ordc.outputs.trees.subjects import Subjects, is_opaque

Truths = tuple[Region, Region, Region]
"""Where a condition is no, yes and in doubt."""


def cells_where(operator: Operator, point: int, count: int) -> Cells:
    """Of `count` cells in rising order, those that stand so to the one at `point`."""
    below, at, every = (1 << point) - 1, 1 << point, (1 << count) - 1
    above = every & ~below & ~at
    ways = {"less": below, "at_most": below | at, "more": above, "at_least": above | at, "unequal": every & ~at}
    return ways.get(operator, at)


def cell_of(kind: str, points: Sequence[Any], value: Any) -> int:
    if kind != "range":
        return points.index(value)
    return bisect_left(points, value) + bisect_right(points, value)


class Variables:
    def __init__(self, subjects: Subjects, clauses: Clauses, regions: Regions) -> None:
        self._subjects, self._clauses, self._regions = subjects, clauses, regions
        self._nodes = subjects.program.nodes
        self._known: dict[Hashable, Variable] = {}
        self._truths: dict[Clause, Truths] = {
            NO: (ANYWHERE, NOWHERE, NOWHERE),
            YES: (NOWHERE, ANYWHERE, NOWHERE),
            DOUBT: (NOWHERE, NOWHERE, ANYWHERE),
        }
        self._within: dict[tuple[Variable, Cells], Region] = {}
        self.endings: dict[NodeId, tuple[Mapping[End, Region], Sequence[Variable]]] = {}
        """For each outcome whose tree is built: the sites that reach each end, and what its steps ask."""

    def of(self, subject: NodeId) -> Variable:
        """A fact, an outcome or a formula, with a cell for each stretch or choice that any rule tells apart."""
        twin = self._subjects.twin[subject]
        if twin not in self._known:
            node = self._nodes[twin]
            bounds: set[Any] = {bound.value for bound in self._subjects.bounds_on[twin]}
            kind: Literal["range", "choice"] = "range" if KINDS[node.type.kind].ordered else "choice"
            choices = {"boolean": (False, True), "choice": node.type.choices}.get(node.type.kind, ("",))
            points = sorted(bounds) if kind == "range" else choices
            inhabited = self._inhabited(twin, points) if kind == "range" else [True] * len(points)
            inputs, asked = self._subjects.inputs[twin], self.endings[twin][1] if twin in self.endings else ()
            computed = inputs & ~(1 << twin)
            if isinstance(node, Decision) and twin not in self.endings:
                # Only the condition of its own gap can ask about an outcome whose tree is not yet built.
                regions = self._free([*inhabited, True], True)
            elif isinstance(node, Decision):
                regions, computed = self._of_outcome(twin, kind, points, self._free(inhabited)), computed * bool(bounds)
            elif isinstance(node, Fact) or is_opaque(node):
                regions = self._free([*inhabited, node.type.optional], self._may_be_in_doubt(twin))
            else:
                regions = self._of_formula(self._free(inhabited), self._subjects.sources[twin])
                if node.type.kind == "boolean":
                    # A test of something that is absent is no.
                    no, yes, absent, doubt = regions
                    regions = [self._regions.either(no, absent), yes, NOWHERE, doubt]
            named = twin if isinstance(node, Fact | Decision) else subject
            self._add(twin, _resting_on(asked, Variable(self._next, kind, named, points, regions, inputs, computed)))
        return self._known[twin]

    def _may_be_in_doubt(self, subject: NodeId) -> bool:
        below = reachable(self._nodes, subject, lambda node: not isinstance(node, Decision))
        return any(self.of(index).sites_in_doubt for index in below if isinstance(self._nodes[index], Decision))

    def pair(self, comparison: NodeId, key: Hashable) -> Variable:
        """How two values compare, neither of them a constant."""
        if key not in self._known:
            regions = self._of_formula(self._free([True] * 3), self._subjects.sources[comparison])
            inputs = self._subjects.inputs[comparison]
            self._add(key, Variable(self._next, "pair", comparison, (), regions, inputs, inputs))
        return self._known[key]

    def members(self, fact: NodeId, choices: Sequence[Value]) -> Variable:
        """Whether a set has any of these choices."""
        key = (fact, frozenset(choices))
        if key not in self._known:
            if len(choices) == 1:
                no, yes, _ = self._free([True, True])
            else:
                each = [self.members(fact, [choice]).regions for choice in choices]
                no, yes = self._regions.all(one[0] for one in each), self._regions.any(one[1] for one in each)
            self._add(key, Variable(self._next, "member", fact, choices, (no, yes, NOWHERE, NOWHERE)))
        return self._known[key]

    def link(self, node: NodeId, clause: Clause) -> Variable:
        """A condition that has a tree of its own."""
        no, yes, doubt = self.truths(clause)
        asked = [self._clauses.variables[index] for index in bits(clause.support)]
        variable = _resting_on(asked, Variable(self._next, "link", node, (), (no, yes, NOWHERE, doubt)))
        variable.probes[node] = AFFIRMED
        self._clauses.variables.append(variable)
        return variable

    def doubtful(self, support: int) -> bool:
        return any(self._clauses.variables[index].sites_in_doubt for index in bits(support))

    def within(self, variable: Variable, cells: Cells) -> Region:
        if (variable, cells) not in self._within:
            self._within[variable, cells] = self._regions.any(variable.regions[cell] for cell in bits(cells))
        return self._within[variable, cells]

    def truths(self, clause: Clause) -> Truths:
        if clause not in self._truths:
            self._truths[clause] = self._find_truths(clause)
        return self._truths[clause]

    def _find_truths(self, clause: Clause) -> Truths:
        regions = self._regions
        if clause.form == "test":
            variable = self._clauses.first(clause)
            no = variable.possible & ~clause.yes & ~variable.doubt
            return self.within(variable, no), self.within(variable, clause.yes), variable.sites_in_doubt
        if clause.form == "table":
            rows = zip(map(self.truths, clause.parts[0].parts), map(self.truths, clause.parts[1:]), strict=True)
            picked = [[regions.either(key[2], regions.both(key[1], truth)) for truth in entry] for key, entry in rows]
            no, yes, doubt = map(regions.any, zip(*picked, strict=True))
            return no, yes, doubt
        noes, yeses, doubts = zip(*map(self.truths, clause.parts), strict=True)
        if clause.form == "not":
            return yeses[0], noes[0], doubts[0]
        neutral = yeses if clause.form == "all" else noes
        if doubt := regions.any(doubts):
            doubt = regions.both(doubt, regions.all(map(regions.either, neutral, doubts)))
        if clause.form == "all":
            return regions.any(noes), regions.all(yeses), doubt
        return regions.all(noes), regions.any(yeses), doubt

    @property
    def _next(self) -> int:
        return len(self._clauses.variables)

    def _add(self, key: Hashable, variable: Variable) -> None:
        self._clauses.variables.append(variable)
        self._known[key] = variable

    def _free(self, inhabited: Sequence[bool], absent: bool = False) -> list[Region]:
        """A region for each answer of a variable that nothing else constrains, and one for its absence."""
        cells = iter(self._regions.cells(sum(inhabited) + absent))
        return [next(cells) if some else NOWHERE for some in (*inhabited, absent)]

    def _inhabited(self, subject: NodeId, points: Sequence[Any]) -> list[bool]:
        """Which stretches and points hold a value that the subject can take."""
        node = self._nodes[subject]
        edges, is_time = list(map(_as_number, points)), node.type.kind == "time"
        tried = samples(node, edges, node.type.whole or node.type.kind != "number")
        found = {cell_of("range", edges, sample) for sample in tried if not is_time or 0 <= sample < 24 * 60}
        return [cell in found for cell in range(2 * len(points) + 1)]

    def _of_formula(self, free: Sequence[Region], sources: frozenset[NodeId]) -> list[Region]:
        regions, inputs = self._regions, [self.of(source) for source in sorted(sources)]
        there = regions.all(self.within(source, source.answers) for source in inputs)
        if doubt := regions.any(source.sites_in_doubt for source in inputs):
            doubt = regions.all([doubt, *(self.within(one, one.possible & ~one.absent) for one in inputs)])
        absent = regions.any(source.sites_without for source in inputs)
        return [*(regions.both(there, region) for region in free[:-1]), absent, doubt]

    def _of_outcome(self, outcome: NodeId, kind: str, points: Sequence[Value], free: Sequence[Region]) -> list[Region]:
        regions = self._regions
        endings, _ = self.endings[outcome]
        found = [NOWHERE] * (len(free) + 1)
        answers, absent, doubt = range(len(free) - 1), len(free) - 1, len(free)
        for end, region in endings.items():
            if end.kind in ("none", "gap", "conflict"):
                reached = {doubt if end.kind == "conflict" else absent: ANYWHERE}
            elif end.kind == "value" and all(amount.fixed for amount in end.amounts) and points != ("",):
                reached = {cell_of(kind, points, end.amounts[0].value): ANYWHERE}
            elif end.kind == "value":
                reached = {cell: free[cell] for cell in answers}
            elif end.kind == "no text":
                reached = {doubt: ANYWHERE}
            else:
                cells = [*answers, *[absent] * (end.kind != "rivals"), *[doubt] * (end.kind != "listed")]
                reached = dict(zip(cells, regions.cells(len(cells)), strict=True))
            for cell, part in reached.items():
                found[cell] = regions.either(found[cell], regions.both(region, part))
        return found


def _as_number(point: Fraction | date | time) -> Fraction:
    if isinstance(point, time):
        return Fraction(point.hour * 60 + point.minute)
    return Fraction(point.toordinal()) if isinstance(point, date) else point


def _resting_on(others: Sequence[Variable], variable: Variable) -> Variable:
    for other in others:
        variable.inputs |= other.inputs
        variable.computed |= other.computed
    return variable

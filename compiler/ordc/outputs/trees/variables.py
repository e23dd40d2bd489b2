"""The things that steps ask about, and the sites that give each answer."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from typing import Any, Literal

from ordc.graph.analysis import samples
from ordc.graph.nodes import Decision, Fact, NodeId, Operator
from ordc.graph.values import Value
from ordc.outputs.trees.diagram import End
from ordc.outputs.trees.regions import ANYWHERE, NOWHERE, Region, Regions
from ordc.outputs.trees.subjects import Subjects
from ordc.outputs.trees.terms import DOUBT, NO, YES, Cells, Term, Terms, Variable, bits

Truths = tuple[Region, Region, Region]
"""Where a condition is no, yes and in doubt."""

AFFIRMED: Cells = 0b10
"""The cell of a link or member that is yes."""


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
    def __init__(self, subjects: Subjects, terms: Terms, regions: Regions) -> None:
        self._subjects, self._terms, self._regions = subjects, terms, regions
        self._nodes = subjects.program.nodes
        self._known: dict[Hashable, Variable] = {}
        self._truths: dict[Term, Truths] = {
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
            kind: Literal["range", "choice"] = "range" if node.type.kind in ("number", "date") else "choice"
            choices = {"boolean": (False, True), "choice": node.type.choices}.get(node.type.kind, ("",))
            points = sorted(bounds) if kind == "range" else choices
            inhabited = self._inhabited(twin, points) if kind == "range" else [True] * len(points)
            free = self._free(inhabited, isinstance(node, Fact) and node.type.optional)
            inputs, asked = self._subjects.inputs[twin], self.endings[twin][1] if twin in self.endings else ()
            if isinstance(node, Decision):
                regions, computed = self._of_outcome(twin, kind, points, free), inputs & ~(1 << twin) if bounds else 0
            elif isinstance(node, Fact):
                regions, computed = [*free, NOWHERE], 0
            else:
                regions, computed = self._of_formula(free, self._subjects.sources[twin]), inputs & ~(1 << twin)
            named = twin if isinstance(node, Fact | Decision) else subject
            self._add(twin, _resting_on(asked, Variable(self._next, kind, named, points, regions, inputs, computed)))
        return self._known[twin]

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

    def link(self, node: NodeId, term: Term) -> Variable:
        """A condition that has a tree of its own."""
        no, yes, doubt = self.truths(term)
        asked = [self._terms.variables[index] for index in bits(term.support)]
        variable = _resting_on(asked, Variable(self._next, "link", node, (), (no, yes, NOWHERE, doubt)))
        variable.probes[node] = AFFIRMED
        self._terms.variables.append(variable)
        return variable

    def doubtful(self, support: int) -> bool:
        return any(self._terms.variables[index].regions[-1] for index in bits(support))

    def within(self, variable: Variable, cells: Cells) -> Region:
        if (variable, cells) not in self._within:
            self._within[variable, cells] = self._regions.any(variable.regions[cell] for cell in bits(cells))
        return self._within[variable, cells]

    def truths(self, term: Term) -> Truths:
        if term not in self._truths:
            self._truths[term] = self._find_truths(term)
        return self._truths[term]

    def _find_truths(self, term: Term) -> Truths:
        regions = self._regions
        if term.form == "test":
            variable = self._terms.first(term)
            no = variable.possible & ~term.yes & ~variable.doubt
            return self.within(variable, no), self.within(variable, term.yes), variable.regions[-1]
        if term.form == "table":
            rows = zip(map(self.truths, term.parts[0].parts), map(self.truths, term.parts[1:]), strict=True)
            picked = [[regions.either(key[2], regions.both(key[1], truth)) for truth in entry] for key, entry in rows]
            no, yes, doubt = map(regions.any, zip(*picked, strict=True))
            return no, yes, doubt
        noes, yeses, doubts = zip(*map(self.truths, term.parts), strict=True)
        if term.form == "not":
            return yeses[0], noes[0], doubts[0]
        neutral = yeses if term.form == "all" else noes
        if doubt := regions.any(doubts):
            doubt = regions.both(doubt, regions.all(map(regions.either, neutral, doubts)))
        if term.form == "all":
            return regions.any(noes), regions.all(yeses), doubt
        return regions.all(noes), regions.any(yeses), doubt

    @property
    def _next(self) -> int:
        return len(self._terms.variables)

    def _add(self, key: Hashable, variable: Variable) -> None:
        self._terms.variables.append(variable)
        self._known[key] = variable

    def _free(self, inhabited: Sequence[bool], absent: bool = False) -> list[Region]:
        """A region for each answer of a variable that nothing else constrains, and one for its absence."""
        cells = iter(self._regions.cells(sum(inhabited) + absent))
        return [next(cells) if some else NOWHERE for some in (*inhabited, absent)]

    def _inhabited(self, subject: NodeId, points: Sequence[Any]) -> list[bool]:
        """Which stretches and points hold a value that the subject can take."""
        node = self._nodes[subject]
        whole = node.type.whole or node.type.kind == "date"
        edges = [Fraction(point.toordinal()) if isinstance(point, date) else point for point in points]
        found = {cell_of("range", edges, sample) for sample in samples(node, edges, whole)}
        return [cell in found for cell in range(2 * len(points) + 1)]

    def _of_formula(self, free: Sequence[Region], sources: frozenset[NodeId]) -> list[Region]:
        regions, inputs = self._regions, [self.of(source) for source in sorted(sources)]
        there = regions.all(self.within(source, source.absent - 1) for source in inputs)
        if doubt := regions.any(source.regions[-1] for source in inputs):
            doubt = regions.all([doubt, *(self.within(one, one.possible & ~one.absent) for one in inputs)])
        absent = regions.any(source.regions[-2] for source in inputs)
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


def _resting_on(others: Sequence[Variable], variable: Variable) -> Variable:
    for other in others:
        variable.inputs |= other.inputs
        variable.computed |= other.computed
    return variable

"""The verdict, on columns. `ordc.run.verdict` defines it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ordc.backends.polars.algebra import COLUMNS
from ordc.backends.polars.evaluation import Rows
from ordc.backends.polars.terms import FALSE, TRUE, Vector, any_of
from ordc.backends.symbolic.algebra import Members
from ordc.backends.symbolic.operations import junction
from ordc.backends.symbolic.states import State, Trouble
from ordc.graph.given import NEEDS_JUDGMENT, NOT_MET
from ordc.graph.nodes import Decision, ItemList, NodeId
from ordc.graph.program import Gap, Program
from ordc.run.traces import Assuming
from ordc.run.verdict import VERDICTS


def gap_holds(rows: Rows, gap: Gap) -> State:
    when, in_play, some_rule = (rows.states[node] for node in gap_tests(rows.program, gap))
    return junction(COLUMNS, "all", [when, in_play, replace(some_rule, value=~some_rule.value)])


def gap_tests(program: Program, gap: Gap) -> tuple[NodeId, NodeId, NodeId]:
    decision = program.nodes[program.gap_in(gap)]
    assert isinstance(decision, Decision)
    return gap.when, program.gates[decision.origin.address].test, decision.some_rule_holds


def contradiction_text(address: str, title: str, item: str = "") -> str:
    return f"{address}: {title}" + (f" ({item})" if item else "")


@dataclass(frozen=True)
class Verdicts:
    site: Rows
    """As it is assumed to be."""

    @cached_property
    def _needed(self) -> list[NodeId]:
        program = self.site.program
        gaps = (test for gap in program.gaps for test in gap_tests(program, gap))
        return program.needed_by([*map(program.outcomes.__getitem__, program.requirements), *gaps])

    @cached_property
    def requirements(self) -> list[State]:
        self.site.run(self._needed)
        return [self.site.outcome(self.site.program.outcomes[key]) for key in self.site.program.requirements]

    @cached_property
    def contradictions(self) -> Members:
        program = self.site.program
        bare = self._again(False, program.needed_by(relation.test for relation in program.relations))
        return COLUMNS.union(
            {contradiction_text(each.origin.address, each.title): rows.states[each.test].no & _is_described(rows)}
            for each in program.relations
            for rows in bare.at_level(program.levels[each.test])
        )

    @cached_property
    def verdicts(self) -> Members:
        """The rows of each."""
        states = self.requirements
        tests = [
            any_of(self.contradictions.values()),
            any_of(state.known & state.value.get(NOT_MET, FALSE) for state in states),
            any_of(rows for rows, _ in _open_matters(self.site)),
            any_of(state.known & state.value.get(NEEDS_JUDGMENT, FALSE) for state in states),
            any_of(rows for rows, _ in self._unconfirmed),
            TRUE,
        ]
        return dict(zip(VERDICTS, COLUMNS.firsts(tests), strict=True)) if states else {}

    @cached_property
    def to_confirm(self) -> Members:
        favourable = any_of(self.verdicts.get(verdict, FALSE) for verdict in ("needs_judgment", "provisional"))
        waiting = COLUMNS.union(trouble.missing for _, trouble in self._unconfirmed)
        return {key: rows & favourable & self._taken.get(key, TRUE) for key, rows in waiting.items()}

    @cached_property
    def _unconfirmed(self) -> list[tuple[Vector, Trouble]]:
        return list(_open_matters(self._again("findings", self._needed))) if self._is_assuming else []

    @cached_property
    def _is_assuming(self) -> bool:
        table = self.site.table
        return bool(table.program.lists) or any(table.states(node.key) is not TRUE for node in table.program.assumes)

    @cached_property
    def _taken(self) -> Members:
        """Where each fact or list is assumed, officials' findings aside."""
        site, taken = self.site, {}
        for node in site.program.asked:
            if isinstance(node, ItemList):
                taken[node.key] = any_of(rows.there & any_of(rows.taken(node)) for rows in site.at_level(node.within))
            elif node.is_assumed and not node.judge and site.program.facts[node.key] in self._needed_nodes:
                assumed = any_of(rows.there & ~rows.is_asked(node) for rows in site.at_level(node.each))
                taken[node.key] = assumed & ~site.table.states(node.key)
        return taken

    @cached_property
    def _needed_nodes(self) -> frozenset[NodeId]:
        return frozenset(self._needed)

    def _again(self, assuming: Assuming, needed: list[NodeId]) -> Rows:
        rows = self.site
        if self._is_assuming:
            named = {key for key, where in self._taken.items() if where is not FALSE} if assuming else ()
            rows = Rows(replace(rows.table, assuming=assuming, citing=False, named=named))
        rows.run(needed)
        return rows


def _is_described(rows: Rows) -> Vector:
    """An item that is only supposed is still described by those of its facts that were given."""
    if rows.outer is None or rows.stands_for_any:
        return FALSE if rows.outer else TRUE
    return rows.own & (rows.own_there | rows.outer.describes(rows.level)) & _is_described(rows.outer)


def _open_matters(site: Rows) -> Iterator[tuple[Vector, Trouble]]:
    """For each requirement and acknowledged gap, the rows that it leaves open, and what it waits for."""
    program = site.program
    for index in map(program.outcomes.__getitem__, program.requirements):
        for rows in site.at_level(program.levels[index]):
            trouble = rows.seen(rows.states[index]).trouble
            yield trouble.anywhere, trouble
    for gap in program.gaps:
        for rows in site.at_level(program.levels[program.gap_in(gap)]):
            holds = gap_holds(rows, gap)
            yield rows.active & ~holds.no, rows.seen(replace(holds, none=holds.no)).trouble

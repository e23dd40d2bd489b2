"""What a tree has to settle: the conditions that all of an outcome's rules share, and then what tells them apart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ordc.graph.nodes import Decision, NodeId, Rule
from ordc.graph.program import Gap
from ordc.outputs.trees.cells import Cells
from ordc.outputs.trees.clauses import (
    NO,
    YES,
    Clause,
    Line,
    Part,
    Variable,
    amounts_in,
    answers_apart,
    conjuncts,
    first_asked,
)
from ordc.outputs.trees.given import Given
from ordc.outputs.trees.translation import Translation

_MOST_TRIED = 200


class Case(NamedTuple):
    """A rule, or several that rank alike and give one value."""

    holds: Clause
    value: Clause
    rules: tuple[Rule, ...] = ()
    above: tuple[int, ...] = ()
    """The places of the cases that directly outrank it."""
    clear: tuple[Clause, ...] = ()
    """The parts of `holds` which say that an exemption does not take effect."""

    @property
    def cites(self) -> frozenset[str]:
        return frozenset(rule.origin.address for rule in self.rules)

    @property
    def gives_none(self) -> bool:
        return bool(self.value.amount and self.value.amount.is_none)


@dataclass(frozen=True, slots=True)
class Draft:
    """The law on one matter, line by line. A case holds, and a gap opens, when all of its lines do."""

    cases: tuple[tuple[tuple[Line, ...], Case], ...]
    gaps: tuple[tuple[tuple[Line, ...], Gap], ...] = ()
    unheld: tuple[Line, ...] = ()
    """When the source holds no text."""

    def clauses(self) -> Iterator[Clause]:
        yield from (line.clause for line in self.unheld)
        yield from (line.clause for lines, _ in (*self.cases, *self.gaps) for line in lines)
        yield from (case.value for _, case in self.cases)


@dataclass(frozen=True, slots=True)
class Problem:
    conditions: tuple[Line, ...]
    """Unless all hold, there is no answer."""
    cases: tuple[Case, ...]
    gaps: tuple[tuple[Clause, Gap], ...] = ()
    unheld: tuple[Line, ...] = ()
    assumes: frozenset[Variable] = frozenset()
    """It is its draft only where these have the answers that they were given."""

    def clauses(self) -> Iterator[Clause]:
        yield from (line.clause for line in (*self.unheld, *self.conditions))
        yield from (clause for case in self.cases for clause in (case.holds, case.value))
        yield from (clause for clause, _ in self.gaps)


def posed(draft: Draft, given: Given) -> Problem:
    """What is left of a draft, with the lines that all its answers need set before the rest."""

    def left(lines: Iterable[Line]) -> dict[Clause, Line]:
        return _by_clause(line._replace(clause=given(line.clause)) for line in lines)

    def beyond(lines: dict[Clause, Line]) -> Clause:
        return given.clauses.all(clause for clause in lines if clause not in common)

    def telling(lines: Sequence[Line], value: Clause = YES) -> list[Clause]:
        return [failed] if (failed := failing(lines, given)) else [*(line.clause for line in lines), value]

    rules = [(left(lines), case._replace(value=given(case.value))) for lines, case in draft.cases]
    gaps = [(lines, gap) for each, gap in draft.gaps if NO not in (lines := left(each))]
    valued = {place for place, (lines, case) in enumerate(rules) if NO not in lines and not case.gives_none}
    common = _common([*(rules[place][0] for place in sorted(valued)), *(lines for lines, _ in gaps)])
    cases = [case for _, case in rules]
    relied = [line.clause for line in draft.unheld] + [each for lines, _ in draft.gaps for each in telling(lines)]
    for place, (lines, case) in enumerate(rules):
        # To say "not applicable" only where no other rule gives a value changes nothing.
        is_idle = case.gives_none and not gaps and _is_below(cases, place, valued)
        holds = NO if is_idle else beyond(lines)
        clear = tuple(clause for clause, line in lines.items() if line.is_exemption and clause not in common)
        cases[place] = Case(NO, NO, case.rules, case.above) if holds is NO else case._replace(holds=holds, clear=clear)
        relied += () if is_idle else telling(draft.cases[place][0], draft.cases[place][1].value)
    unheld = (line._replace(clause=clause) for line in draft.unheld if (clause := given(line.clause)) is not NO)
    assumes = frozenset[Variable]().union(*map(given.relies_on, relied))
    openings = tuple((beyond(lines), gap) for lines, gap in gaps)
    return Problem(tuple(common.values()), tuple(cases), openings, tuple(unheld), assumes)


def failing(lines: Iterable[Line], given: Given) -> Clause | None:
    """The line that fails on the fewest assumptions, if any fails."""
    failed = (line.clause for line in lines if given(line.clause) is NO)
    return min(failed, key=lambda clause: len(given.relies_on(clause)), default=None)


class _Reach(NamedTuple):
    """When an outcome has a value."""

    needs: frozenset[Clause]
    are_enough: bool


class Drafts:
    def __init__(self, translation: Translation) -> None:
        self._translation, self._clauses, self._program = translation, translation.clauses, translation.program
        self._reach: dict[NodeId, _Reach] = {}
        self._gaps: dict[NodeId, list[Gap]] = defaultdict(list)
        for gap in self._program.gaps:
            self._gaps[self._program.gap_in(gap)].append(gap)
        self.of_outcome = {
            index: self._of_outcome(index, node)
            for index in self._program.order
            if isinstance(node := self._program.nodes[index], Decision)
        }

    def known(self) -> dict[Variable, Cells]:
        """That the outcomes which always have a value have one."""
        always = (index for index, reach in self._reach.items() if reach.are_enough and not reach.needs)
        return {variable: variable.answers for variable in map(self._translation.variables.of, always)}

    def of_part(self, part: Part) -> Draft:
        """Whether all its lines hold."""
        return Draft(((part.lines, Case(YES, self._translation.verdict(YES))),))

    def of_value(self, value: Clause, rules: tuple[Rule, ...] = ()) -> Draft:
        return Draft((((), Case(YES, value, rules)),))

    def _of_outcome(self, index: NodeId, decision: Decision) -> Draft:
        translation, in_play = self._translation, self._translation.gate(self._program.gates[decision.origin.address])
        cases = list(map(self._case, decision.rules))
        gaps = [
            (_by_clause([*in_play, *translation.lines(gap.when, gap.origin.address)]), gap) for gap in self._gaps[index]
        ]
        common = _common([*(lines for lines, case in cases if not case.gives_none), *(lines for lines, _ in gaps)])
        unheld = (Line(translation.condition(each.when), each.address) for each in decision.unheld if each.address)
        self._reach[index] = _Reach(frozenset(common), self._is_total(cases, common))

        def unimplied(lines: dict[Clause, Line]) -> tuple[Line, ...]:
            """To ask whether another outcome has a value is already to ask all that it needs."""
            tested = [(reach, clause in common) for clause in lines if (reach := self._reach_tested(clause, index))]
            implied = {need for reach, by_all in tested for need in reach.needs if by_all or need not in common}
            return tuple(line for clause, line in lines.items() if clause not in implied)

        return self._spelled_out(
            Draft(
                tuple((unimplied(lines), case) for lines, case in cases),
                tuple((unimplied(lines), gap) for lines, gap in gaps),
                tuple(unheld),
            )
        )

    def _case(self, rule: Rule) -> tuple[dict[Clause, Line], Case]:
        """With its lines, less those that ask for an outcome which is sure to have a value by then."""
        translation = self._translation
        own = _by_clause(translation.lines(rule.condition, rule.origin.address))
        lines = _by_clause(translation.gate(rule.gate)) | own
        there = {each.variable: each.cells for each in own if each.variable and each.cells == each.variable.answers}
        sure = {
            clause
            for clause in own
            if clause.variable in there and (reach := self._reach_tested(clause)) and reach.are_enough
            if reach.needs <= lines.keys()
        }
        value = Given(self._clauses, there)(translation.value(rule.value))
        return {c: line for c, line in lines.items() if c not in sure}, Case(YES, value, (rule,), rule.outranked_by)

    def _spelled_out(self, draft: Draft) -> Draft:
        """A tree that would only send its reader to another takes that one's steps."""
        asked = {clause for clause in draft.clauses() if clause.support}
        only = next(iter(asked)).variable if len(asked) == 1 else None
        if not (only and only.part and not only.part.is_exemption and asked == {self._clauses.test(only)}):
            return draft
        cases = ((only.part.lines if lines else (), case) for lines, case in draft.cases)
        return replace(draft, cases=tuple(cases))

    def _reach_tested(self, clause: Clause, besides: NodeId | None = None) -> _Reach | None:
        """Of the outcome, if any, that must have a value for a clause to hold."""
        variable = clause.variable
        if variable and variable.absent and not clause.cells & variable.absent and variable.node != besides:
            return self._reach.get(variable.node)
        return None

    def _is_total(self, cases: Sequence[tuple[dict[Clause, Line], Case]], common: dict[Clause, Line]) -> bool:
        """Whether the common lines are enough for a value. It is no also where that is hard to tell."""
        clauses, valued = self._clauses, {place for place, (_, case) in enumerate(cases) if not case.gives_none}
        every = [case for _, case in cases]
        for place, case in enumerate(every):
            may_lack = any(amount.is_none for amount in amounts_in(case.value))
            if may_lack and (place in valued or not _is_below(every, place, valued)):
                return False
        pending = [clauses.any(clauses.all(c for c in cases[at][0] if c not in common) for at in sorted(valued))]
        stop_at = clauses.work + 20 * _MOST_TRIED
        while pending and pending[-1] is not NO and clauses.work < stop_at:
            if (left := pending.pop()) is not YES:
                answers = answers_apart([left], variable := first_asked(left))
                if len(answers) > _MOST_TRIED:
                    return False
                clauses.work += len(answers)
                pending += dict.fromkeys(clauses.answered(left, variable, cells.first) for cells in answers)
        return not pending


def _by_clause(lines: Iterable[Line]) -> dict[Clause, Line]:
    found: dict[Clause, Line] = {}
    for line in lines:
        for part in [line.clause] if line.is_exemption else conjuncts(line.clause):
            found.setdefault(part, line._replace(clause=part))
    found.pop(YES, None)
    return found


def _common(demands: Sequence[dict[Clause, Line]]) -> dict[Clause, Line]:
    """A table is left out, to be asked about once, together with the values in it."""
    first, *others = demands or [{}]
    return {c: line for c, line in first.items() if c.form != "table" and all(c in lines for lines in others)}


def _is_below(cases: Sequence[Case], place: int, others: set[int]) -> bool:
    """Whether all the others outrank it. Down a long ladder that is not worked out, and counts as no."""
    found: set[int] = set()
    pending = [place]
    while pending and len(found) < _MOST_TRIED + len(cases[place].above):
        fresh = set(cases[pending.pop()].above) - found
        found |= fresh
        pending += fresh
    return others <= found

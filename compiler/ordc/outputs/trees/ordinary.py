"""The ordinary case: the facts that the source assumes are taken as given, and go to the notes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.outputs.trees.cells import Cells
from ordc.outputs.trees.clauses import Clauses, Variable, tests_in
from ordc.outputs.trees.given import Given
from ordc.outputs.trees.problems import Draft, Problem, failing, posed

_MOST_WIDENED = 12


@dataclass(frozen=True, slots=True)
class Ordinary:
    problem: Problem
    taken: Mapping[Variable, Cells]
    """The problem is the whole of its draft for every site that gives these answers."""


def ordinary(clauses: Clauses, draft: Draft, asked: Iterable[Variable]) -> Ordinary:
    """Takes the usual answer of all but the variables `asked`, and of those without which nothing would be left."""
    tests: dict[Variable, list[Cells]] = defaultdict(list)
    for variable, cells in tests_in(draft.clauses()):
        if variable.usual:
            tests[variable].append(cells)
    usual = {each: _like_usual(each, cells) for each, cells in tests.items()}
    needed = frozenset(asked)
    while True:
        usual = {each: cells for each, cells in usual.items() if each not in needed}
        given = Given(clauses, usual, of_every_item=True)
        if not (needed := _needed(draft, given)):
            problem = posed(draft, given)
            return Ordinary(problem, {each: cells for each, cells in usual.items() if each in problem.assumes})


def widened(clauses: Clauses, draft: Draft, taken: Mapping[Variable, Cells]) -> Mapping[Variable, Cells]:
    """What is taken, with the other choices that come to the same, as those in equal rows of a table do."""

    def problem(known: Mapping[Variable, Cells]) -> Problem:
        return posed(draft, Given(clauses, known, of_every_item=True))

    others = [(each, cell) for each in taken if each.has_many_choices for cell in each.possible - taken[each]]
    if others and len(others) <= _MOST_WIDENED:
        usual = problem(taken)
        for variable, cell in others:
            wider = {**taken, variable: taken[variable] | Cells.of([cell])}
            taken = wider if problem(wider) == usual else taken
    return taken


def own_questions(program: Program, draft: Draft) -> set[Variable]:
    """The facts that the rules' own words turn on, officials' findings aside."""
    written = [line.clause for lines, _ in draft.cases for line in lines if line.is_own]
    found = {each for clause in (*written, *(case.value for _, case in draft.cases)) for each in clause.support}
    return {each for each in found if isinstance(fact := program.nodes[each.node], Fact) and not fact.judge}


def _like_usual(variable: Variable, tests: list[Cells]) -> Cells:
    """The answers that no test tells from the usual one."""
    usual, alike = variable.usual or Cells(), variable.possible
    for cells in tests:
        alike = alike & cells if cells & usual else alike - cells
    return alike


def _needed(draft: Draft, given: Given) -> frozenset[Variable]:
    """Those whose usual answer leaves no rule standing, or leaves a requirement nothing to test."""
    valued = [(failing(lines, given), case) for lines, case in draft.cases if not case.gives_none]
    closing = [failed for failed, _ in valued if failed]
    closing = closing if len(closing) == len(valued) else []
    tests = (c.value for failed, c in valued if not failed and any(rule.requirement is not None for rule in c.rules))
    closing += (test for test in tests if not given(test).support)
    return frozenset[Variable]().union(*map(given.relies_on, closing))

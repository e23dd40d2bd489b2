"""Puts a diagram into words, as numbered steps that are each printed once."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ordc.base.words import capitalized
from ordc.explain.summary import in_brief
from ordc.outputs.trees.cells import Cells
from ordc.outputs.trees.checks import answer_check, check_of
from ordc.outputs.trees.clauses import NO, YES, Variable, conjuncts
from ordc.outputs.trees.diagram import End, Fork, Way
from ordc.outputs.trees.expansion import tiers
from ordc.outputs.trees.growing import Grown
from ordc.outputs.trees.layout import Stop
from ordc.outputs.trees.leaves import Leaves
from ordc.outputs.trees.model import Answer, Branch, Leaf, Point, Row, Step
from ordc.outputs.trees.names import choice_answer
from ordc.outputs.trees.problems import Case
from ordc.outputs.trees.questions import labels, question
from ordc.outputs.trees.statements import Statements


class Writer:
    def __init__(self, statements: Statements, grown: Grown, leaves: Leaves, cites: tuple[str, ...]) -> None:
        """`cites` are the whole tree's."""
        self._program, self._grown, self._cites = statements.names.program, grown, cites
        self._statements, self._leaves = statements, leaves
        self._numbers = {stop.head: number for number, stop in enumerate(grown.steps, 1)}

    def steps(self) -> tuple[Step, ...]:
        return tuple(map(self._step, self._grown.steps))

    def only(self) -> Leaf | None:
        start = self._grown.start
        return self._leaves.leaf(start.to, start.cites or self._cites) if isinstance(start.to, End) else None

    def rows(self, table_of: Callable[[Case], str]) -> tuple[Row, ...]:
        """The rules one by one, higher ranks first. Those with one condition and no rank stand together."""
        problem = self._grown.case.problem
        cases, depths = problem.cases, tiers(problem.cases)
        # A rule that cannot hold has no row, but passes its rank on.
        above: dict[int, frozenset[int]] = {}
        for place in depths:
            higher = ({at} if cases[at].holds is not NO else above[at] for at in cases[place].above)
            above[place] = frozenset[int]().union(*higher)
        ranking = frozenset[int]().union(*above.values())
        groups: dict[object, list[int]] = {}
        for place in sorted(depths, key=lambda at: (depths[at], cases[at].holds is not YES, at)):
            if cases[place].holds is not NO:
                groups.setdefault(place if place in ranking else (cases[place].holds, above[place]), []).append(place)
        numbers = {group[0]: number for number, group in enumerate(groups.values(), 1)}
        rows = [
            self._row(
                cases[group[0]],
                [leaf for place in group for leaf in self._gives(cases[place], table_of)],
                sorted(numbers[at] for at in above[group[0]]),
            )
            for group in groups.values()
        ]
        for clause, gap in problem.gaps:
            leaf = self._leaves.leaf(End("gap", gap=gap), [gap.origin.address])
            rows.append(self._row(Case(clause, YES), [leaf], range(1, len(rows) + 1)))
        return tuple(rows)

    def _row(self, case: Case, gives: Sequence[Leaf], above: Sequence[int]) -> Row:
        """An exemption is easier to read as it was written than denied."""
        clauses, outline = self._statements.clauses, self._statements.outline
        clear = {part for clause in case.clear for part in conjuncts(clause)}
        own = clauses.all(part for part in conjuncts(case.holds) if part not in clear)
        unless = tuple(outline(clauses.negation(clause)) for clause in case.clear)
        condition = None if own is YES else outline(own)
        return Row(condition, unless, check_of(self._program, case.holds), tuple(gives), tuple(above))

    def _gives(self, case: Case, table_of: Callable[[Case], str]) -> list[Leaf]:
        cites = self._program.in_document_order(case.cites) or self._cites
        if case.value.amount:
            return self._leaves.items(case.value.amount, cites)
        says = Point("The answer depends on more", cites=cites, opens=(table_of(case),))
        return [Leaf("value", says, nodes=(case.rules[0].value,))]

    def _step(self, stop: Stop) -> Step:
        cites = in_brief(self._program, (at for fork in stop.forks for at in fork.cites), 4) or self._cites
        if stop.head.variable.kind == "member":
            asked, branches = question(self._statements, stop.head.variable, ()), tuple(self._of_set(stop, cites))
            hint = f"{asked.hint} Take the first answer that fits." if branches[2:] else asked.hint
            return Step(self._numbers[stop.head], (replace(asked, hint=hint.strip()),), cites, branches)
        answers = {level[0].variable: [cells for fork in level for cells, _ in fork.edges] for level in stop.levels}

        def branch(variable: Variable, cells: Cells, way: Way) -> Branch:
            to = branches_of(way.to) if isinstance(way.to, Fork) and way.to not in self._numbers else None
            said = labels(self._statements.names, variable, cells, answers[variable])
            return Branch(said, answer_check(self._program, variable, cells), to or self._target(way, cites))

        def branches_of(fork: Fork) -> tuple[Branch, ...]:
            return tuple(branch(fork.variable, cells, way) for cells, way in fork.edges)

        questions = tuple(question(self._statements, variable, every) for variable, every in answers.items())
        return Step(self._numbers[stop.head], questions, cites, branches_of(stop.head))

    def _of_set(self, stop: Stop, cites: tuple[str, ...]) -> Iterator[Branch]:
        """A branch for each run of choices that lead one way."""
        for _, run in groupby(stop.forks, key=lambda fork: fork.edges[0][1].to):
            forks = list(run)
            ways = [fork.edges[0][1] for fork in forks]
            choices = (
                choice_answer(self._program.nodes[fork.variable.node], fork.variable.points[0]) for fork in forks
            )
            yield Branch(
                tuple(replace(choice, label=capitalized(choice.label)) for choice in choices),
                ["any", *(answer_check(self._program, fork.variable, fork.edges[0][0]) for fork in forks)],
                self._target(Way(ways[0].to, frozenset[str]().union(*(way.cites for way in ways))), cites),
            )
        are_all = len(stop.forks) == len(self._program.nodes[stop.head.variable.node].type.choices)
        yield Branch(
            (Answer("None of these" if are_all else "Anything else, or none"),),
            True,
            self._target(stop.forks[-1].edges[-1][1], cites),
        )

    def _target(self, way: Way, asked_at: tuple[str, ...]) -> Leaf | int:
        if isinstance(way.to, Fork):
            return self._numbers[way.to]
        return self._leaves.leaf(way.to, () if way.to.kind == "list" else way.cites or asked_at)

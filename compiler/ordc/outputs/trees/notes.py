"""What a tree takes as given, and what the law says where that is not so."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ordc.base.diagnostics import cite_all
from ordc.base.words import spelled
from ordc.explain.answers import stated
from ordc.graph.nodes import Fold, ItemList, NodeId
from ordc.outputs.trees.checks import answer_check, check_of
from ordc.outputs.trees.clauses import NO, YES, Clause, Line, Variable, conjuncts, tests_in
from ordc.outputs.trees.diagram import End
from ordc.outputs.trees.given import Given
from ordc.outputs.trees.leaves import Leaves
from ordc.outputs.trees.model import Check, Note, Point
from ordc.outputs.trees.ordinary import Ordinary
from ordc.outputs.trees.problems import Case, Draft
from ordc.outputs.trees.statements import Statements
from ordc.outputs.trees.translation import Translation


class _Saying(NamedTuple):
    """A line of the source."""

    when: Clause
    words: Callable[[], Point]
    value: Clause = YES


class Notes:
    def __init__(
        self,
        translation: Translation,
        draft: Draft,
        case: Ordinary,
        statements: Statements,
        leaves: Leaves,
        table_of: Callable[[Case], str],
    ) -> None:
        self._translation, self._program, self._clauses = translation, translation.program, translation.clauses
        self._draft, self._case, self._leaves, self._table_of = draft, case, leaves, table_of
        self._given = given = Given(self._clauses, case.taken, of_every_item=True)
        self._statements = replace(statements, spells_out=lambda named: bool(given.relies_on(named)))

    def written(self) -> tuple[Note, ...]:
        """One for each set of facts that the same lines turn on."""
        taken, given = self._case.taken, self._given
        lines: dict[frozenset[Variable], list[_Saying]] = {}
        for saying in self._sayings() if taken else ():
            if used := given.relies_on(saying.when) | given.relies_on(saying.value):
                lines.setdefault(used, []).append(saying)
        told = frozenset[Variable]().union(*lines)
        lines |= {frozenset([variable]): [] for variable in taken if variable not in told}
        places = {variable: place for place, variable in enumerate(taken)}
        folds = (line.clause for each, _ in tests_in(self._draft.clauses()) for line in each.lines)
        folded = {each for each, _ in tests_in(folds) if each.level}
        notes = []
        for used, sayings in lines.items():
            takes = (self._taken(each, each in folded) for each in sorted(used, key=places.__getitem__))
            sentences, checks = zip(*takes, strict=True)
            idle = ["all", *map(self._changes_nothing, sayings)] if sayings else False
            points = dict.fromkeys(saying.words() for saying in sayings)
            notes.append(Note(sentences, ["any", ["all", *checks], idle], tuple(points)))
        return tuple(notes)

    def _changes_nothing(self, saying: _Saying) -> Check:
        """That a line holds or fails just as it does in the ordinary case."""
        usual = self._given(saying.when)
        if usual is NO:
            return check_of(self._program, self._clauses.negation(saying.when))
        return usual is YES and not self._given.relies_on(saying.value) and check_of(self._program, saying.when)

    def _taken(self, variable: Variable, of_every_item: bool) -> tuple[str, Check]:
        program, cells = self._program, self._case.taken[variable]
        words, check = self._statements.statement(variable, cells).text, answer_check(program, variable, cells)
        node = program.nodes[self._translation.subjects.twin[variable.node]]
        if isinstance(items := program.nodes[node.over] if isinstance(node, Fold) else node, ItemList):
            words = stated(program, items, items.assumption)
        if not of_every_item:
            return words, check
        for key in reversed(program.nesting(variable.level)):
            check = ["every", program.lists[key], check]
        return f"for every {spelled(program.item_list(variable.level).singular)}, {words}", check

    def _sayings(self) -> Iterator[_Saying]:
        draft, problem = self._draft, self._case.problem
        drawn = zip(draft.cases, problem.cases, strict=True)
        valued = [lines for (lines, _), case in drawn if case.holds is not NO and not case.gives_none]
        asked = {line.clause for line in problem.conditions}
        barred = Counter(step for lines in valued for step in {line.bar.line for line in lines if line.bar})
        bars = (line.bar for lines, _ in (*draft.cases, *draft.gaps) for line in lines if line.bar)
        for step in dict.fromkeys(step for bar in bars for step in (bar.line, *bar.lifts)):
            when = self._clauses.all(part for part in conjuncts(self._translation.condition(step)) if part not in asked)
            yield _Saying(when, partial(self._line, step, when, barred[step] == len(valued)))
        for lines, case in draft.cases:
            own = [line for line in lines if line.is_own]
            yield _Saying(self._clauses.all(line.clause for line in own), partial(self._rule, own, case), case.value)
        for lines, gap in draft.gaps:
            when = self._clauses.all(line.clause for line in lines if line.is_own)
            yield _Saying(when, partial(self._when, "The ordinance gives no answer", when, gap.origin.address))
        for line in draft.unheld:
            yield _Saying(
                line.clause, partial(self._when, "This guide has no text to go by", line.clause, line.address)
            )

    def _line(self, index: NodeId, when: Clause, reaches_all: bool) -> Point:
        step = self._program.step(index)
        rules = "these rules" if reaches_all else "some of these rules"
        lead = {
            "exempt": f"The project is exempt from {rules}",
            "apply": "The rules apply after all, despite an exemption or a threshold,",
        }.get(step.role, f"{rules} apply only")
        return self._when(lead, when, step.origin.address)

    def _rule(self, own: Sequence[Line], case: Case) -> Point:
        when, rule = self._clauses.all(line.clause for line in own), next(iter(case.rules), None)
        address = rule.origin.address if rule else own[0].address if own else ""
        if rule and rule.requirement is not None:
            met = self._when("It is met only", self._translation.condition(rule.requirement), "")
            if when is YES:
                return replace(met, cites=(address,))
            return Point("This is required", (self._when("It applies", when, ""), met), (address,))
        if not case.value.amount:
            lead = Point("The answer is in a table", opens=(self._table_of(case),))
        elif rule:
            says = self._leaves.leaf(End("none") if case.gives_none else End("value", (case.value.amount,)), ()).says
            words = f"“{says.text}”" if case.value.amount.fixed else self._leaves.amount(case.value.amount).text
            lead = replace(says, text=f"{self._leaves.lead} {words}")
        else:
            lead = Point("The answer is yes only")
        point = self._when(lead.text, when, address)
        point = replace(point, opens=tuple(dict.fromkeys((*lead.opens, *point.opens))))
        higher = self._program.in_document_order(at for place in case.above for at in self._draft.cases[place][1].cites)
        return Point(f"Unless {cite_all(higher)} gives another answer", (point,)) if higher else point

    def _when(self, lead: str, clause: Clause, address: str) -> Point:
        point = Point("") if clause is YES else self._statements.outline(clause)
        return replace(
            point, text=f"{lead} when {point.text}" if point.text else lead, cites=(address,) * bool(address)
        )

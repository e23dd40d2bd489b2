"""Conditions as statements about the project: one sentence where that is plain, and otherwise a list."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ordc.base.words import listed, spelled
from ordc.explain.clauses import one
from ordc.explain.conditions import condition, presence
from ordc.explain.english import condition_words, subject_at, words_of_test
from ordc.explain.nouns import agreeing
from ordc.graph.nodes import Decision, ItemList, NodeId, Operation
from ordc.graph.operators import COMPARISONS
from ordc.outputs.trees.cells import AFFIRMED, DENIED, Cells
from ordc.outputs.trees.clauses import NO, YES, Clause, Clauses, Part, Variable, conjuncts
from ordc.outputs.trees.model import Point
from ordc.outputs.trees.names import Names, choice_answer

LEADS = {"all": "all of these are true", "any": "any of these is true"}
_LONGEST_SENTENCE = 190
_SAYS_NOTHING = re.compile(r"(?:(?:in )?general(?:ly)? ?|requirements?|standards?|applicability|scope|rules)+", re.I)


@dataclass(frozen=True, slots=True)
class Statements:
    clauses: Clauses
    names: Names
    headings: Mapping[str, str]
    spells_out: Callable[[Clause], bool] = bool
    """Any other definition is left at its own sentence, if it has one."""

    def outline(self, clause: Clause) -> Point:
        if clause.variable:
            return self.statement(clause.variable, clause.cells)
        if clause.form == "truth":
            return Point("always" if clause is YES else "never")
        if clause.name:
            return self._definition(clause, *clause.name)
        if (
            plainer := self._as_alternatives(clause) if clause.form == "table" else self._factored(clause)
        ) is not clause:
            return self.outline(plainer)
        points = list(self._parts(clause))
        if len(points) == 1:
            return points[0]
        is_flat = all(not point.points and not point.cites for point in points)
        is_flat = is_flat and all(part.variable and not part.variable.lines for part in clause.parts)
        sentence = (", and " if clause.form == "all" else ", or ").join(point.text for point in points)
        if is_flat and len(points) <= 3 and len(sentence) <= _LONGEST_SENTENCE and "there is none" not in sentence:
            return Point(sentence, opens=tuple(dict.fromkeys(key for point in points for key in point.opens)))
        return Point(LEADS[clause.form], tuple(points))

    def statement(self, variable: Variable, cells: Cells) -> Point:
        holds = cells == AFFIRMED
        if variable.part:
            return Point(self.of_part(variable.part, holds), opens=(self.names.tree_of(variable.part),))
        if variable.kind == "member":
            return self._includes(variable.node, variable.points, holds)
        if variable.is_fold:
            return self._fold(variable, holds)
        if variable.lines:
            either = self.clauses.any(line.clause for line in variable.lines)
            return self.outline(either if holds else self.clauses.negation(either))
        return Point(self._of_value(variable, cells), opens=self.names.opens(variable.node))

    def of_part(self, part: Part, holds: bool = True) -> str:
        program = self.names.program
        if part.definition is not None:
            return condition_words(program, part.definition, holds)
        subject = subject_at(program, part.level) if part.level else "the project"
        if not part.is_exemption:
            law = "this chapter" if part.home else "this ordinance"
            return f"{law} {'applies' if holds else 'does not apply'} to {subject}"
        headings = filter(None, map(self.headings.get, program.lineage(part.home)))
        heading = next((each for each in headings if not _SAYS_NOTHING.fullmatch(each)), "")
        rules = f"the rules on “{heading}”" if heading else "these rules"
        return f"{subject} is {'' if holds else 'not '}exempt from {rules}"

    def _of_value(self, variable: Variable, cells: Cells) -> str:
        names, program, index = self.names, self.names.program, variable.node
        node, others = program.nodes[index], variable.possible - cells
        if isinstance(node, Operation) and node.operator in COMPARISONS:
            return words_of_test(program, node, cells == AFFIRMED).format(*map(names.name, node.arguments))
        lacks_as_no = isinstance(node, Decision) or not variable.absent
        if variable.is_yes_or_no and (cells == AFFIRMED or (others == AFFIRMED and lacks_as_no)):
            return condition(program, index, cells == AFFIRMED).text
        name = names.name(index)
        if variable.absent in (cells, others):
            if isinstance(node, Decision):
                return f"{name} {'does not apply' if cells == variable.absent else 'applies'}"
            return presence(program, index, cells != variable.absent).text
        is_denied = variable.kind == "choice" and len(others) < len(cells) and not others & variable.absent
        said = [answer.label for answer in names.answers(variable, others if is_denied else cells - variable.absent)]
        said = [f"“{each}”" for each in said] if variable.kind == "choice" else said
        words = f"{name} {agreeing(name, 'is')} {'not ' * is_denied}{listed(said, 'or')}"
        if cells & variable.absent and not is_denied:
            words += ", or does not apply" if isinstance(node, Decision) else ", or there is none"
        return words

    def _definition(self, clause: Clause, index: NodeId, holds: bool) -> Point:
        program = self.names.program
        step = program.step(index)
        has_sentence = step.words.if_yes if holds else step.words.if_no
        if has_sentence and not self.spells_out(clause):
            return Point(condition_words(program, index, holds), cites=(step.origin.address,))
        meaning = self.outline(clause.parts[0])
        if has_sentence and meaning.points:
            return replace(meaning, text=f"{condition_words(program, index, holds)}, in that {meaning.text}")
        return meaning

    def _as_alternatives(self, table: Clause) -> Clause:
        alike: dict[Clause, list[Clause]] = {}
        for key, entry in table.entries:
            alike.setdefault(entry, []).append(key)
        return self.clauses.any(self.clauses.all([self.clauses.any(keys), entry]) for entry, keys in alike.items())

    def _factored(self, clause: Clause) -> Clause:
        """What several alternatives all begin with is said once."""

        def parts_of(each: Clause) -> Sequence[Clause]:
            return conjuncts(each.parts[0] if each.name and self.spells_out(each) else each)

        clauses = self.clauses
        groups: dict[Clause, list[Clause]] = {}
        for part in clause.parts if clause.form == "any" else ():
            groups.setdefault(parts_of(part)[0], []).append(part)
        if all(len(group) < 2 for group in groups.values()):
            return clause

        def once(first: Clause, group: list[Clause]) -> Clause:
            return clauses.all([first, clauses.any(clauses.all(parts_of(each)[1:]) for each in group)])

        return clauses.any(once(first, group) if group[1:] else group[0] for first, group in groups.items())

    def _parts(self, clause: Clause) -> Iterator[Point]:
        """The choices of one set are named together."""
        together = AFFIRMED if clause.form == "any" else DENIED
        groups: dict[NodeId | Clause, list[object]] = {}
        for part in clause.parts:
            if part.variable and part.variable.kind == "member" and part.cells == together:
                groups.setdefault(part.variable.node, []).extend(part.variable.points)
            else:
                groups[part] = []
        for key, choices in groups.items():
            yield self.outline(key) if isinstance(key, Clause) else self._includes(key, choices, together == AFFIRMED)

    def _includes(self, index: NodeId, choices: Sequence[object], holds: bool) -> Point:
        node, name = self.names.program.nodes[index], self.names.name(index)
        if len(choices) == len(node.type.choices) > 1:
            return Point(f"{name}: {'at least one' if holds else 'none'}")
        verb = agreeing(name, "includes") if holds else f"{agreeing(name, 'does')} not include"
        return Point(f"{name} {verb} {listed([f'“{choice_answer(node, each).label}”' for each in choices], 'or')}")

    def _fold(self, variable: Variable, holds: bool) -> Point:
        over, each = self.names.program.nodes[variable.node], variable.lines[0].clause
        assert isinstance(over, ItemList)
        kind = spelled(over.singular)
        if variable.kind == "every" and holds:
            opening = f"for every {kind},"
        else:
            each, holds = (self.clauses.negation(each), True) if variable.kind == "every" else (each, holds)
            opening = f"there is {one(kind) if holds else f'no {kind}'} for which"
        if each in (YES, NO):
            return Point(opening.removesuffix(" for which"))
        inner = self.outline(each)
        return replace(inner, text=f"{opening} {inner.text}")

"""Values and answers in words, with the trees and definitions that they lead to."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from ordc.explain.conditions import amount, condition
from ordc.explain.english import choice_words, label_of, unconverted
from ordc.explain.nouns import agreeing
from ordc.explain.phrases import say
from ordc.graph.analysis import reachable
from ordc.graph.nodes import Decision, Fact, Fold, ItemList, Lookup, Node, NodeId, Operation, Step
from ordc.outputs.trees.cells import Cells
from ordc.outputs.trees.clauses import Part, Variable
from ordc.outputs.trees.model import Answer, Point
from ordc.outputs.trees.subjects import Subjects
from ordc.outputs.trees.variables import ends, stretches

_MOST_MEANINGS = 12
_OF_DATES = {"less": "before", "at_most": "on or before", "more": "after", "at_least": "on or after", "equal": "on"}
_BOUNDS = {
    "number": {"less": "less than", "at_most": "at most", "more": "more than", "at_least": "at least", "equal": ""},
    "date": _OF_DATES,
    "time": {way: re.sub(r"^on\b", "at", words) for way, words in _OF_DATES.items()},
}


def choice_answer(node: Node | None, choice: object) -> Answer:
    own = node.words.choices if isinstance(node, Fact | Decision) else ()
    return Answer(choice_words(node, str(choice)), next((each.hint for each in own if each.choice == choice), ""))


class Names:
    """For one tree, whose definitions it gathers on the way."""

    def __init__(self, subjects: Subjects, tree_of: Callable[[NodeId | Part], str]) -> None:
        self.program, self.tree_of = subjects.program, tree_of
        self._subjects, self._nodes = subjects, subjects.program.nodes
        self._defined: list[NodeId] = []

    def name(self, index: NodeId) -> str:
        """As it stands in a sentence. An outcome goes by the title of its tree."""
        node = self._nodes[unconverted(self.program, index)]
        return f"“{label_of(self.program, node)}”" if isinstance(node, Decision) else amount(self.program, index)

    def opens(self, index: NodeId) -> tuple[str, ...]:
        """The trees of the outcomes and tables that a value names."""
        found = []
        for part in reachable(self._nodes, index, lambda node: isinstance(node, Operation | Fold)):
            match node := self._nodes[part]:
                case Decision() | Lookup():
                    found.append(self.tree_of(part))
                case Step(role="definition") if isinstance(self._nodes[node.argument], Lookup):
                    found.append(self.tree_of(part))
                case Step(role="definition") if part not in self._defined and not self.total(part):
                    self._defined.append(part)
        return tuple(found)

    def formula(self, index: NodeId) -> Point:
        """A definition's name says less than its meaning."""
        while isinstance(node := self._nodes[index], Step) and not isinstance(self._nodes[node.argument], Lookup):
            index = node.argument
        return Point(self.name(index), opens=self.opens(index))

    def meanings(self) -> Iterator[Point]:
        """Of the definitions named so far, and of those that they name in turn."""
        for _, index in zip(range(_MOST_MEANINGS), self._defined, strict=False):
            step, name = self.program.step(index), self.name(index)
            meaning = self.formula(step.argument)
            text = f"{name} {agreeing(name, 'is')} {meaning.text}"
            if step.type.kind == "boolean":
                text = (
                    f"“{condition(self.program, index).text}” means that {condition(self.program, step.argument).text}"
                )
            yield replace(meaning, text=text, cites=(step.origin.address,))

    def total(self, index: NodeId) -> tuple[Fact, ItemList] | None:
        """The fact and the list, if a value is only the sum of one over the other."""
        node = self._nodes[self._subjects.twin[index]]
        if isinstance(node, Fold) and node.operator == "sum" and node.where is None:
            each, over = self._nodes[node.value], self._nodes[node.over]
            if isinstance(each, Fact) and isinstance(over, ItemList):
                return each, over
        return None

    def answers(self, variable: Variable, cells: Cells) -> Iterator[Answer]:
        subjects, node, values = self._subjects, self._nodes[variable.node], cells & variable.answers
        if variable.kind == "range":
            bounds, words = subjects.bounds_on[subjects.twin[variable.node]], _BOUNDS[node.type.kind]
            for run in stretches(variable, cells):
                said = [
                    f"{words[way]} {subjects.written(bounds[at].written)}".strip() for way, at in ends(variable, run)
                ]
                yield Answer(" but ".join(said) or f"there is such a {node.type.kind.replace('number', 'figure')}")
        elif variable.is_yes_or_no:
            yield from (Answer("yes" if cell else "no") for cell in values)
        elif node.type.kind == "choice":
            yield from (choice_answer(node, variable.points[cell]) for cell in values)
        elif values:
            yield Answer("there is one")
        if cells & variable.absent:
            yield Answer(say("not applicable") if isinstance(node, Decision) else "there is none")

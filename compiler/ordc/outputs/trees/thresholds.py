"""Every threshold, deadline and set figure in the rules, with the outcomes that turn on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ordc.base.words import capitalized, listed
from ordc.explain.english import condition_words, unconverted, value_words, verb
from ordc.graph.nodes import COMPARISONS, Decision, Fact, Lookup, NodeId, Operation, Step, inputs
from ordc.graph.program import Program
from ordc.graph.values import KINDS, show
from ordc.outputs.trees.subjects import Subjects

Kind = Literal["threshold", "deadline", "figure"]
Found = tuple[Kind, str, str, str]
"""The fields of a `Threshold`, up to its address."""

_PERIODS = ("add_days", "add_months", "add_business_days")
_MOST_LISTED = 8


@dataclass(frozen=True, slots=True)
class Threshold:
    kind: Kind
    """A `figure` is one that a rule sets, rather than tests."""
    what: str
    figure: str
    address: str
    outcomes: tuple[str, ...]
    """The keys of those that turn on it; where one does so only by way of another, that other alone."""


def thresholds(program: Program) -> list[Threshold]:
    """In the order printed."""
    subjects = Subjects(program)
    rows: dict[Found, dict[str, None]] = defaultdict(dict)
    for decision in map(program.decision, program.outcomes):
        for found in _of_outcome(subjects, decision):
            rows[found][decision.key] = None
    ordered = sorted(rows, key=lambda found: program.positions.get(found[3], -1))
    return [Threshold(*found, tuple(rows[found])) for found in ordered]


def _of_outcome(subjects: Subjects, decision: Decision) -> Iterator[Found]:
    program = subjects.program
    values = {rule.value: rule.origin.address for rule in decision.rules}
    if KINDS[decision.type.kind].ordered:
        for value, address in values.items():
            if figure := _set_figure(subjects, value):
                yield "deadline" if decision.type.kind == "date" else "figure", decision.label, figure, address
    pending = [(part, decision.label) for rule in reversed(decision.rules) for part in (rule.value, rule.holds)]
    seen: set[NodeId] = set()
    while pending:
        index, name = pending.pop()
        node = program.nodes[index]
        if index in seen or isinstance(node, Decision):
            continue
        seen.add(index)
        if isinstance(node, Step) and node.role == "definition":
            name = capitalized(node.name)
            if node.type.kind == "number" and index not in subjects.constants and _holds_figure(subjects, index):
                yield "figure", name, value_words(program, node.argument), node.origin.address
        if isinstance(node, Operation) and node.origin.address:
            if node.operator in COMPARISONS:
                yield from _compared(subjects, index, node)
            elif node.operator in ("from_until", "between_times", "in_season"):
                subject, figure = value_words(program, node.arguments[0]), condition_words(program, index)
                yield "threshold", capitalized(subject), figure.removeprefix(f"{subject} is "), node.origin.address
            elif node.operator in _PERIODS and index not in values:
                yield "deadline", name, node.origin.wording, node.origin.address
        # A period that is compared, or counted from, is already in the words of the row for that.
        told = isinstance(node, Operation) and node.operator in (*COMPARISONS, *_PERIODS)
        below = (part for part in reversed(inputs(node)) if not (told and _is_period(program, part)))
        pending += ((part, name) for part in below)


def _is_period(program: Program, index: NodeId) -> bool:
    return isinstance(node := program.nodes[index], Operation) and node.operator in _PERIODS


def _holds_figure(subjects: Subjects, index: NodeId) -> bool:
    """Whether a formula has a number of its own in it, other than 0."""
    program = subjects.program
    node = program.nodes[index]
    pending = [node.argument if isinstance(node, Step) else index]
    while pending:
        part = unconverted(program, pending.pop())
        if part in subjects.constants:
            if subjects.constants[part]:
                return True
        elif isinstance(node := program.nodes[part], Operation):
            pending += node.arguments
    return False


def _set_figure(subjects: Subjects, value: NodeId) -> str:
    program = subjects.program
    node = program.nodes[value]
    if value in subjects.constants:
        return "" if subjects.constants[value] is None else subjects.written(value)
    if not isinstance(node, Lookup):
        own = not isinstance(node, Step) and _holds_figure(subjects, value)
        return value_words(program, value) if own else ""
    fixed = sorted({number for cell in node.cells if isinstance(number := subjects.constants.get(cell), Fraction)})
    others = (cell for cell in dict.fromkeys(node.cells) if not isinstance(subjects.constants.get(cell), Fraction))
    figures = [show(number, node.type) for number in fixed]
    figures = [f"from {figures[0]} to {figures[-1]}"] if len(figures) > _MOST_LISTED else figures
    figures += filter(None, (_set_figure(subjects, cell) for cell in others))
    return f"{listed(figures, 'or')}, by the table" if figures else ""


def _compared(subjects: Subjects, index: NodeId, node: Operation) -> Iterator[Found]:
    program = subjects.program
    kind = program.nodes[node.arguments[0]].type.kind
    if not KINDS[kind].ordered or index in subjects.constants:
        return
    one, other = node.arguments
    if bound := subjects.bounds.get(index):
        one, words = bound.subject, verb(program, replace(node, operator=bound.operator))
        figure = subjects.written(bound.written)
    else:
        words, figure = verb(program, node), value_words(program, other)
    figure = f"{words.removeprefix('is').strip() or 'exactly'} {figure}"
    what = "The day asked about" if _is_today(program, one) else capitalized(value_words(program, one))
    if kind == "number" or bound:
        yield "threshold", what, figure, node.origin.address
    elif _sets_time_limit(program, node):
        yield "deadline", what, figure, node.origin.address


def _is_today(program: Program, index: NodeId) -> bool:
    return isinstance(node := program.nodes[index], Operation) and node.operator == "today"


def _sets_time_limit(program: Program, comparison: Operation) -> bool:
    """Asking which of two events came first, or whether a day has come yet, sets none."""
    sides = comparison.arguments
    if any(_is_period(program, side) for side in sides):
        return True
    events = all(isinstance(program.nodes[side], Fact) for side in sides)
    return not events and not any(_is_today(program, side) for side in sides)

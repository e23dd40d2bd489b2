"""Every threshold, deadline and set figure in the rules, with the outcomes that turn on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Literal, NamedTuple

from ordc.base.words import capitalized
from ordc.explain.conditions import amount, condition
from ordc.explain.english import label_of, verb
from ordc.graph.analysis import reachable
from ordc.graph.nodes import Decision, Fold, Lookup, NodeId, Operation, Rule, Step, bars, inputs
from ordc.graph.operators import COMPARISONS, OPERATORS
from ordc.graph.program import Program
from ordc.graph.values import KINDS, show
from ordc.outputs.trees.subjects import Subjects

Kind = Literal["threshold", "deadline", "figure"]

MOST_OUTCOMES = 4
_MOST_CELLS = 12
_PURPOSES = {
    "exempt": "Part of an exemption",
    "only": "Helps decide whether the rules apply",
    "apply": "Helps decide whether the rules apply",
    "in force": "When the rules are in force",
    "standard": "A standard to meet",
    "unheld": "This guide holds no text for those days",
}


@dataclass(frozen=True, slots=True)
class Threshold:
    kind: Kind
    """A `figure` is one that a rule sets, rather than tests."""
    what: str
    figure: str
    when: str
    """The case that a figure is for, or what a threshold does."""
    addresses: tuple[str, ...]
    outcomes: tuple[str, ...]
    """The keys of those that turn on it directly. If there are more than `MOST_OUTCOMES`, not all are given."""


class _Row(NamedTuple):
    kind: Kind
    what: str
    figure: str
    when: str = ""


class _Use(NamedTuple):
    outcomes: frozenset[str] = frozenset()
    purposes: frozenset[str] = frozenset()

    def beside(self, other: _Use) -> _Use:
        outcomes = self.outcomes if len(self.outcomes) > MOST_OUTCOMES else self.outcomes | other.outcomes
        return _Use(outcomes, self.purposes | other.purposes)


def thresholds(program: Program) -> list[Threshold]:
    """In the order printed. A comparison of one value with another has no figure, and is left to the trees."""
    subjects, uses = Subjects(program), _uses(program)
    found: dict[_Row, list[tuple[str, _Use]]] = defaultdict(list)
    for index, use in uses.items():
        for row, address in _rows(subjects, index):
            if address and any(map(str.isdigit, row.figure)):
                found[row].append((address, use if row.kind == "threshold" else _Use(use.outcomes)))
    made = []
    for row, places in found.items():
        use = _Use()
        for _, other in places:
            use = use.beside(other)
        purposes = dict.fromkeys(words for purpose, words in _PURPOSES.items() if purpose in use.purposes)
        addresses = program.in_document_order(address for address, _ in places)
        outcomes = tuple(sorted(use.outcomes, key=program.outcomes.__getitem__))
        made.append(Threshold(*row._replace(when=row.when or ". ".join(purposes)), addresses, outcomes))
    made.reverse()
    return sorted(made, key=lambda row: (program.positions.get(row.addresses[0], -1), row.kind != "threshold"))


def _uses(program: Program) -> dict[NodeId, _Use]:
    """For each node that an outcome rests on, from the outcomes down."""
    uses = {index: _Use(frozenset([key])) for key, index in program.outcomes.items()}
    decisions = list(map(program.decision, program.outcomes))
    purposes = {rule.requirement: "standard" for each in decisions for rule in each.rules}
    purposes |= {unheld.when: "unheld" for each in decisions for unheld in each.unheld}
    for index in reversed(program.order):
        if (use := uses.get(index)) is None:
            continue
        node = program.nodes[index]
        purpose = purposes.get(index, node.role if isinstance(node, Step) else "")
        uses[index] = use = use._replace(purposes=frozenset([purpose])) if purpose in _PURPOSES else use
        # The keys of a table of figures are told beside its figures.
        is_of_figures = isinstance(node, Lookup) and KINDS[node.type.kind].ordered
        for part in set(node.cells if isinstance(node, Lookup) and is_of_figures else inputs(node)):
            if not isinstance(program.nodes[part], Decision):
                uses[part] = uses[part].beside(use) if part in uses else use
    return {index: uses[index] for index in reversed(program.order) if index in uses}


def _rows(subjects: Subjects, index: NodeId) -> Iterator[tuple[_Row, str]]:
    program = subjects.program
    match node := program.nodes[index]:
        case Decision() if KINDS[node.type.kind].ordered:
            for rule in reversed(node.rules):
                when = _case_of(program, node, rule)
                for row in reversed(list(_figures(subjects, label_of(program, node), rule.value, when))):
                    is_rest = rule.otherwise and not row.when
                    yield row._replace(when="In any other case") if is_rest else row, rule.origin.address
        case Step(role="definition") if KINDS[node.type.kind].ordered and index not in subjects.constants:
            for row in reversed(list(_figures(subjects, label_of(program, node), node.argument, []))):
                yield row, node.origin.address
        case Operation() if index not in subjects.constants:
            yield from ((row, node.origin.address) for row in _tested(subjects, index, node))


def _case_of(program: Program, decision: Decision, rule: Rule) -> list[NodeId]:
    """The `only:` lines that set a rule apart from its outcome's others, and its own condition."""
    shared = program.lineage(decision.origin.address)
    steps = [program.step(bar.line) for bar in bars(rule.gate, program.gates[shared[0]]) if not bar.lifts]
    own = [step.argument for step in reversed(steps) if step.role != "exempt" and step.origin.address not in shared]
    return own if rule.when is None else [*own, rule.when]


def _figures(subjects: Subjects, what: str, value: NodeId, when: Sequence[NodeId]) -> Iterator[_Row]:
    program, node = subjects.program, subjects.program.nodes[value]
    kind: Kind = "deadline" if node.type.kind == "date" else "figure"
    if isinstance(node, Lookup) and len(node.cells) <= _MOST_CELLS:
        for keys, cell in zip(product(*node.axes), node.cells, strict=True):
            yield from _figures(subjects, what, cell, [*when, *keys])
        return
    if isinstance(node, Lookup):
        fixed = {number for cell in node.cells if isinstance(number := subjects.constants.get(cell), Fraction)}
        ends = (show(end, node.type) for end in dict.fromkeys((min(fixed), max(fixed)))) if fixed else ()
        figure = f"{' to '.join(ends)}, by the table"
    elif value in subjects.constants:
        figure = "" if subjects.constants[value] is None else subjects.written(value)
    else:
        figure = amount(program, value) if _holds_figure(subjects, value) else ""
    cases = " and ".join(
        condition(program, each).enclosed if when[1:] else condition(program, each).text for each in when
    )
    yield _Row(kind, what, figure, f"If {cases}" if cases else "")


def _holds_figure(subjects: Subjects, index: NodeId) -> bool:
    """Whether a formula has a number of its own in it, other than 0, a unit's factor or a step to round to."""
    nodes = subjects.program.nodes
    parts = list(
        reachable(nodes, index, lambda node: isinstance(node, Operation | Fold) and node.type.kind != "boolean")
    )
    operations = [
        node for node in map(nodes.__getitem__, parts) if isinstance(node, Operation) and node.type.kind != "boolean"
    ]
    return any(
        isinstance(number := subjects.constants.get(part), Fraction) and number
        for node in operations
        for part in node.arguments[: 1 if node.operator == "convert" or node.operator.startswith("round") else None]
    )


def _tested(subjects: Subjects, index: NodeId, node: Operation) -> Iterator[_Row]:
    program = subjects.program
    if OPERATORS[node.operator].family == "timing":
        test = condition(program, index)
        yield _Row("threshold", _subject(program, node.arguments[0]), test.words)
    elif node.operator in COMPARISONS and KINDS[(kind := program.nodes[node.arguments[0]].type.kind)].ordered:
        (one, other), bound = node.arguments, subjects.bounds.get(index)
        if bound and bound.value:
            one, node, figure = bound.subject, replace(node, operator=bound.operator), subjects.written(bound.written)
        elif not bound and (_holds_figure(subjects, other) or _holds_figure(subjects, one)):
            figure = amount(program, other)
        else:
            return
        figure = f"{verb(program, node).removeprefix('is').strip() or 'exactly'} {figure}"
        yield _Row("deadline" if kind == "date" and not bound else "threshold", _subject(program, one), figure)


def _subject(program: Program, index: NodeId) -> str:
    is_today = isinstance(node := program.nodes[index], Operation) and node.operator == "today"
    return "The day asked about" if is_today else capitalized(amount(program, index))

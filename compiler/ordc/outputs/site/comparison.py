"""The outcomes that several ordinances have under the same name or `same as:`, side by side."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ordc.graph.nodes import Constant, Decision, Lookup
from ordc.graph.program import Program
from ordc.graph.values import show
from ordc.outputs.site.asides import Aside, rule_aside
from ordc.outputs.site.interview import outcome_concept
from ordc.outputs.site.volume import Volume

_MOST_FIGURES = 6
_WRITTEN = re.compile(r"(?:\w+ ){0,2}\$?\d")

Figures = dict[str, list[str]]
"""Thresholds in words, each with its addresses."""


@dataclass(frozen=True, slots=True)
class Side:
    volume: Volume
    decision: Decision
    figures: Sequence[str]
    """What it can come to, where the rules name a few fixed numbers."""
    rules: Sequence[tuple[Aside, list[str]]]
    """Each with the addresses that state it."""


@dataclass(frozen=True, slots=True)
class Limit:
    """What one quantity is held to."""

    what: str
    columns: Sequence[tuple[Volume, Figures]]

    @property
    def differs(self) -> bool:
        return len({frozenset(figures) for _, figures in self.columns}) > 1


@dataclass(frozen=True, slots=True)
class Comparison:
    shared: dict[str, list[list[Side]]]
    """By topic, a list of sides for each outcome."""
    alone: list[tuple[Volume, list[Decision]]]
    limits: list[Limit]
    """Those that differ come first."""


def comparison(volumes: Sequence[Volume]) -> Comparison | None:
    """Nothing, unless two of the ordinances have an outcome in common."""
    found: dict[str, tuple[str, dict[str, tuple[Volume, Decision]]]] = {}
    for volume in volumes:
        for topic in volume.topics:
            for decision in topic.outcomes:
                found.setdefault(outcome_concept(decision), (topic.title, {}))[1][volume.id] = volume, decision
    shared: dict[str, list[list[Side]]] = {}
    for title, having in found.values():
        if len(having) > 1:
            shared.setdefault(title, []).append([_side(*each) for each in having.values()])
    ids = {id for _, having in found.values() if len(having) > 1 for id in having}
    compared = [volume for volume in volumes if volume.id in ids]
    alone = [(each, [own[each.id][1] for _, own in found.values() if [*own] == [each.id]]) for each in compared]
    return Comparison(shared, alone, _limits(compared)) if shared else None


def _side(volume: Volume, decision: Decision) -> Side:
    rules: dict[str, tuple[Aside, list[str]]] = {}
    for rule in decision.rules:
        aside = rule_aside(volume, decision, rule)
        rules.setdefault(f"{aside.text}{aside.rows}", (aside, []))[1].append(rule.origin.address)
    return Side(volume, decision, _figures(volume.program, decision), list(rules.values()))


def _figures(program: Program, decision: Decision) -> list[str]:
    given = [program.nodes[rule.value] for rule in decision.rules]
    cells = [program.nodes[cell] for node in given if isinstance(node, Lookup) for cell in node.cells]
    values = [node for node in (*given, *cells) if not isinstance(node, Lookup)]
    numbers = {node.value for node in values if isinstance(node, Constant) and isinstance(node.value, Fraction)}
    shown = [show(number, decision.type) for number in sorted(numbers)] if len(numbers) <= _MOST_FIGURES else []
    return shown if all(isinstance(node, Constant) for node in values) or not shown else [*shown, "another figure"]


def _limits(volumes: Sequence[Volume]) -> list[Limit]:
    """Those on a quantity that two of the ordinances both hold to a written number."""
    found: dict[str, list[tuple[Volume, Figures]]] = {}
    for at, volume in enumerate(volumes):
        for row in volume.thresholds:
            if row.kind == "threshold" and _WRITTEN.match(row.figure):
                columns = found.setdefault(row.what, [(each, {}) for each in volumes])
                columns[at][1].setdefault(row.figure, []).extend(row.addresses)
    limits = (Limit(what, columns) for what, columns in found.items() if sum(bool(own) for _, own in columns) > 1)
    return sorted(limits, key=lambda limit: not limit.differs)

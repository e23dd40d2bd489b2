"""The outcomes that several ordinances have under the same name, side by side."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ordc.graph.nodes import Constant, Decision, Lookup
from ordc.graph.program import Program
from ordc.graph.values import show
from ordc.outputs.site.sections import Aside, rule_aside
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
class Comparison:
    shared: dict[str, list[list[Side]]]
    """By topic, a list of sides for each outcome."""
    alone: list[tuple[Volume, list[Decision]]]
    thresholds: dict[str, list[tuple[Volume, Figures]]]
    """By what is measured."""


def comparison(volumes: Sequence[Volume]) -> Comparison | None:
    """Nothing, unless two of the ordinances have an outcome in common."""
    shared: dict[str, list[list[Side]]] = {}
    seen: set[str] = set()
    for topic in (topic for volume in volumes for topic in volume.topics):
        for key in (decision.key for decision in topic.outcomes if decision.key not in seen):
            if len(having := [volume for volume in volumes if key in volume.program.outcomes]) > 1:
                seen.add(key)
                shared.setdefault(topic.title, []).append([_side(volume, key) for volume in having])
    compared = [volume for volume in volumes if seen & volume.program.outcomes.keys()]
    alone = [
        (each, [each.program.decision(key) for key in each.program.outcomes if key not in seen]) for each in compared
    ]
    return Comparison(shared, alone, _thresholds(compared)) if shared else None


def _side(volume: Volume, key: str) -> Side:
    decision = volume.program.decision(key)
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


def _thresholds(volumes: Sequence[Volume]) -> dict[str, list[tuple[Volume, Figures]]]:
    """Those on a quantity that two of the ordinances both hold to a written number."""
    found: dict[str, list[tuple[Volume, Figures]]] = {}
    for at, volume in enumerate(volumes):
        for row in volume.thresholds:
            if row.kind == "threshold" and _WRITTEN.match(row.figure):
                columns = found.setdefault(row.what, [(each, {}) for each in volumes])
                columns[at][1].setdefault(row.figure, []).append(row.address)
    return {what: columns for what, columns in found.items() if sum(bool(figures) for _, figures in columns) > 1}

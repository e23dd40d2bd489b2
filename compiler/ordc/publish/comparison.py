"""The outcomes that several ordinances have under the same name, side by side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ordc.graph.english import rule_words
from ordc.graph.nodes import Decision
from ordc.publish.volume import Volume


@dataclass(frozen=True, slots=True)
class Side:
    volume: Volume
    decision: Decision
    rules: Sequence[tuple[str, str]]
    """Each in English, with its address."""


@dataclass(frozen=True, slots=True)
class Comparison:
    shared: dict[str, list[list[Side]]]
    """By topic, a list of sides for each outcome."""
    alone: list[tuple[Volume, list[Decision]]]


def comparison(volumes: Sequence[Volume]) -> Comparison | None:
    """Nothing, unless two of the ordinances have an outcome in common."""
    shared: dict[str, list[list[Side]]] = {}
    seen: set[str] = set()
    for topic in (topic for volume in volumes for topic in volume.topics):
        for key in (decision.key for decision in topic.outcomes if decision.key not in seen):
            if len(having := [volume for volume in volumes if key in volume.program.outcomes]) > 1:
                seen.add(key)
                shared.setdefault(topic.title, []).append([_side(volume, key) for volume in having])
    alone = [
        (volume, [volume.program.decision(key) for key in volume.program.outcomes if key not in seen])
        for volume in volumes
        if seen & volume.program.outcomes.keys()
    ]
    return Comparison(shared, alone) if shared else None


def _side(volume: Volume, key: str) -> Side:
    decision = volume.program.decision(key)
    rules = [(rule_words(volume.program, decision, rule), rule.origin.address) for rule in decision.rules]
    return Side(volume, decision, rules)

"""What a form or an interview needs to know of the ordinance, its facts and its outcomes, ready for JSON."""

from __future__ import annotations

from typing import Any

from ordc.graph.nodes import Decision, Fact
from ordc.graph.program import Program
from ordc.graph.units import RATIO, UNITS, Unit
from ordc.graph.values import as_given, show, to_json

_EVERYDAY = (
    "feet", "inches", "yards", "miles", "meters", "square feet", "acres", "square miles", "square meters", "hectares",
    "cubic feet", "cubic yards", "gallons", "acre-feet", "cubic meters", "hours", "days", "weeks", "months", "years",
    "pounds", "tons", "kilograms",
)  # fmt: skip


def describe_program(program: Program) -> dict[str, Any]:
    ordinance = {
        "id": program.id,
        "title": program.title,
        "jurisdiction": program.jurisdiction,
        "notice": program.notice,
        "source_hash": program.source_hash,
        "effective": program.effective and program.effective.isoformat(),
    }
    return {
        "ordinance": ordinance,
        "facts": [_fact(program, program.fact(key)) for key in program.facts],
        "outcomes": [_outcome(program, program.decision(key)) for key in program.outcomes],
    }


def _common(node: Fact | Decision) -> dict[str, Any]:
    return {
        "key": node.key,
        "name": node.name,
        "cite": node.origin.address,
        "type": node.type.kind,
        "unit": "" if node.type.unit == RATIO else node.type.unit.plural,
        "choices": list(node.type.choices),
    }


def _fact(program: Program, fact: Fact) -> dict[str, Any]:
    found = _common(fact) | {
        "node": program.facts[fact.key],
        "question": fact.question,
        "judge": fact.judge,
        "optional": fact.type.optional,
        "whole": fact.type.whole,
        "units": units_on_offer(program, fact.type.unit),
        "min": to_json(fact.low, fact.type),
        "max": to_json(fact.high, fact.type),
    }
    if fact.assumption is None:
        return found
    ordinary = fact.assumption.value
    return found | {"assume": as_given(ordinary, fact.type), "assumeShown": show(ordinary, fact.type)}


def _outcome(program: Program, decision: Decision) -> dict[str, Any]:
    return _common(decision) | {
        "node": program.outcomes[decision.key],
        "label": decision.label,
        "requirement": any(rule.requirement is not None for rule in decision.rules),
        "checklist": decision.combination == "union",
    }


def units_on_offer(program: Program, unit: Unit) -> list[str]:
    """The declared unit, then the source's own and the everyday ones that measure the same."""
    own = (other for spelling, other in program.units.items() if spelling not in UNITS)
    others = (other for other in (*own, *(UNITS[name] for name in _EVERYDAY)) if other.dimension == unit.dimension)
    offered = [unit, *others] if unit.dimension else [unit]
    return list(dict.fromkeys(other.plural for other in offered if other.plural))

"""What a form or an interview needs to know of the ordinance, its facts, lists and outcomes, ready for JSON."""

from __future__ import annotations

from typing import Any

from ordc.explain.english import condition_words, label_of, question_of, value_words
from ordc.graph.nodes import Decision, Fact, ItemList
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
        "about": program.words.about,
        "office": program.words.office,
    }
    return {
        "ordinance": ordinance,
        "facts": [_fact(program, program.fact(key)) for key in program.facts],
        "lists": [_list(program, program.item_list(key)) for key in program.lists],
        "outcomes": [_outcome(program, program.decision(key)) for key in program.outcomes],
    }


def _common(program: Program, node: Fact | ItemList | Decision) -> dict[str, Any]:
    return {
        "key": node.key,
        "name": node.name,
        "label": label_of(program, node),
        "cite": node.origin.address,
        "hint": node.words.hint,
        "topic": node.words.topic,
    }


def _valued(node: Fact | Decision) -> dict[str, Any]:
    words = node.words
    return {
        "type": node.type.kind,
        "unit": "" if node.type.unit == RATIO else node.type.unit.plural,
        "choices": list(node.type.choices),
        "choiceWords": [
            {"choice": each.choice, "label": each.label, "hint": each.hint, "sameAs": each.same_as}
            for each in words.choices
        ],
        "each": node.each,
        "ifYes": words.if_yes,
        "ifNo": words.if_no,
    }


def _asked(program: Program, node: Fact | ItemList) -> dict[str, Any]:
    return {
        "index": node.index,
        "question": node.question,
        "prompt": question_of(program, node),
        "askedOf": node.words.asked_of,
        "sameAs": node.words.same_as,
    }


def _fact(program: Program, fact: Fact) -> dict[str, Any]:
    found = _common(program, fact) | _valued(fact) | _asked(program, fact)
    found |= {
        "node": program.facts[fact.key],
        "judge": fact.judge,
        "optional": fact.type.optional,
        "whole": fact.type.whole,
        "units": units_on_offer(program, fact.type.unit),
        "min": to_json(fact.low, fact.type),
        "max": to_json(fact.high, fact.type),
        "usualMin": to_json(fact.words.usual_low, fact.type),
        "usualMax": to_json(fact.words.usual_high, fact.type),
    }
    if fact.assumption:
        ordinary = fact.assumption.value
        found |= {"assume": as_given(ordinary, fact.type), "assumeShown": show(ordinary, fact.type)}
    if fact.stand_in is not None:
        found["assumeFrom"] = value_words(program, fact.stand_in)
    if fact.asked_when is not None:
        found["assumeUnless"] = condition_words(program, fact.asked_when)
    return found


def _list(program: Program, items: ItemList) -> dict[str, Any]:
    found = {"node": program.lists[items.key], "singular": items.singular, "within": items.within}
    assumed = {"assume": items.assumption} if items.assumption else {}
    return _common(program, items) | _asked(program, items) | found | assumed


def _outcome(program: Program, decision: Decision) -> dict[str, Any]:
    found = {
        "node": program.outcomes[decision.key],
        "requirement": decision.is_requirement,
        "checklist": decision.combination == "union",
        "ifNotApplicable": decision.words.if_not_applicable,
        "cure": decision.words.cure,
        "shownAs": decision.words.shown_as,
    }
    return _common(program, decision) | _valued(decision) | found


def units_on_offer(program: Program, unit: Unit) -> list[str]:
    """The declared unit, then the source's own and the everyday ones that measure the same."""
    own = (other for spelling, other in program.units.items() if spelling not in UNITS)
    others = (other for other in (*own, *(UNITS[name] for name in _EVERYDAY)) if other.dimension == unit.dimension)
    offered = [unit, *others] if unit.dimension else [unit]
    return list(dict.fromkeys(other.plural for other in offered if other.plural))

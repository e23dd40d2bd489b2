"""A JSON Schema of a site's facts, in their plain spelling. `decide` also accepts others, such as "yes" for true."""

from __future__ import annotations

import json
from typing import Any

from ordc.explain.descriptions import units_on_offer
from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.graph.values import as_given, to_json
from ordc.run.facts.sites import PARTS

_QUANTITY = r"^\s*[-+$ ]*\.?[0-9]"


def schema(program: Program) -> str:
    part = {
        "type": "object",
        "properties": {key: {"$ref": f"#/properties/{key}"} for key in program.facts},
        "additionalProperties": False,
    }
    parts = {
        "description": "Named parts of the site, each with facts of its own over the site's.",
        "type": "object",
        "propertyNames": {"minLength": 1},
        "additionalProperties": part,
    }
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": program.title,
        "description": "The facts of one site. Any may be left out or null; an outcome that needs it is then unknown.",
        "x-ordinance": program.id,
        "x-source-hash": program.source_hash,
        "type": "object",
        "properties": {key: _fact(program, program.fact(key)) for key in program.facts} | {PARTS: parts},
        "additionalProperties": False,
    }
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def _fact(program: Program, fact: Fact) -> dict[str, Any]:
    notes = {
        "title": fact.name,
        "description": fact.question,
        "x-cite": fact.origin.address,
        "x-judged-by": fact.judge,
        "x-unit": fact.type.unit.plural,
        "x-units": units_on_offer(program, fact.type.unit),
    }
    found = {keyword: note for keyword, note in notes.items() if note}
    if fact.type.optional or fact.type.kind == "set":
        values = {"anyOf": [_values(fact), {"const": "none"}]}
    else:
        values = _values(fact)
    return found | values | ({"default": as_given(fact.assumption.value, fact.type)} if fact.assumption else {})


def _values(fact: Fact) -> dict[str, Any]:
    match fact.type.kind:
        case "boolean":
            return {"type": ["boolean", "null"]}
        case "choice":
            return {"enum": [*fact.type.choices, None]}
        case "set":
            return {"type": ["array", "null"], "items": {"enum": list(fact.type.choices)}}
        case "date":
            return {"type": ["string", "null"], "format": "date", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"}
        case "number":
            ends = {"minimum": fact.low, "maximum": fact.high}
            limits = {keyword: to_json(end, fact.type) for keyword, end in ends.items() if end is not None}
            return {
                "type": ["integer" if fact.type.whole else "number", "string", "null"],
                "pattern": _QUANTITY,
            } | limits

"""A JSON Schema of a site's facts, in their plain spelling. `decide` also accepts others, such as "yes" for true."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any, assert_never
from urllib.parse import quote

from ordc.explain.descriptions import units_on_offer
from ordc.graph.nodes import Fact, ItemList
from ordc.graph.program import Program
from ordc.graph.values import as_given, to_json
from ordc.run.facts.items import MAX_ITEMS
from ordc.run.facts.sites import LETTER, OFFICE_CLOSED, PARTS, RULINGS

_QUANTITY = r"^\s*[-+$ ]*\.?[0-9]"
_DATE = {"type": "string", "format": "date", "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}$"}


def schema(program: Program) -> str:
    properties = {
        node.key: _fact(program, node) if isinstance(node, Fact) else _list(program, node) for node in program.asked
    }
    reserved = {
        RULINGS: _rulings(program),
        OFFICE_CLOSED: {"description": "Days on which the office is closed.", "type": "array", "items": _DATE},
        LETTER: {"description": "What a letter says of the project. It decides nothing.", "type": "object"},
    }
    properties |= {key: entry for key, entry in reserved.items() if key not in properties}
    parts = {
        "description": "Named parts of the site, each with facts of its own over the site's.",
        "type": "object",
        "propertyNames": {"minLength": 1},
        "additionalProperties": _some_of(program, properties),
    }
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": program.title,
        "description": "The facts of one site. Any may be left out or null; an outcome that needs it is then unknown.",
        "x-ordinance": program.id,
        "x-source-hash": program.source_hash,
        **_some_of(program, properties),
        "properties": properties | ({} if PARTS in program.lists else {PARTS: parts}),
    }
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"


def _some_of(program: Program, keys: Iterable[str]) -> dict[str, Any]:
    """An object with some of the site's properties, and with paths into the lists among them."""
    properties = {key: {"$ref": f"#/properties/{quote(key)}"} for key in keys}
    paths = {rf"^{key}\..+\.": True for key in properties if key in program.lists}
    return {"type": "object", "properties": properties, "additionalProperties": False} | (
        {"patternProperties": paths} if paths else {}
    )


def _list(program: Program, items: ItemList) -> dict[str, Any]:
    inside = [node.key for node in program.asked if node.key in program.contents[items.key].asked]
    item = _some_of(program, inside + [RULINGS] * (RULINGS not in program.facts))
    row = item | {"properties": {"name": {"type": ["string", "number"]}} | item["properties"]}
    forms = [
        {"type": "array", "items": row, "maxItems": MAX_ITEMS},
        {"type": "object", "propertyNames": {"minLength": 1}, "additionalProperties": item},
        {"enum": ["none", "one", None]},
    ]
    notes = {"x-singular": items.singular, "x-each": items.within, "default": items.assumption}
    return _notes(items, notes) | {"anyOf": forms}


def _rulings(program: Program) -> dict[str, Any]:
    fields = {"granted": {"type": "boolean"}, "by": {"type": "string"}, "date": _DATE, "reasons": {"type": "string"}}
    excusable = [key for key in program.requirements if any(rule.judge for rule in program.decision(key).rules)]
    return {
        "description": "Officials' decisions on shortfalls, by requirement.",
        "type": "object",
        "propertyNames": {"enum": excusable} if excusable else False,
        "additionalProperties": {
            "type": "object",
            "properties": fields,
            "required": ["granted", "by", "date"],
            "additionalProperties": False,
        },
    }


def _notes(node: Fact | ItemList, others: dict[str, Any]) -> dict[str, Any]:
    notes = {"title": node.name, "description": node.question, "x-cite": node.origin.address}
    notes |= {"x-label": node.words.label, "x-hint": node.words.hint, **others}
    return {keyword: note for keyword, note in notes.items() if note}


def _fact(program: Program, fact: Fact) -> dict[str, Any]:
    notes = {
        "x-each": fact.each,
        "x-judged-by": fact.judge,
        "x-unit": fact.type.unit.plural,
        "x-units": units_on_offer(program, fact.type.unit),
    }
    found = _notes(fact, notes)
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
            return _DATE | {"type": ["string", "null"]}
        case "time":
            return {"type": ["string", "null"], "pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"}
        case "number":
            ends = {"minimum": fact.low, "maximum": fact.high}
            limits = {keyword: to_json(end, fact.type) for keyword, end in ends.items() if end is not None}
            return {
                "type": ["integer" if fact.type.whole else "number", "string", "null"],
                "pattern": _QUANTITY,
            } | limits
        case _:
            assert_never(fact.type.kind)

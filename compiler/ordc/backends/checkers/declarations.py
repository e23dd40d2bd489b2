"""The JavaScript checker's types, for TypeScript."""

from __future__ import annotations

import json
from typing import assert_never

from ordc.backends.checkers.javascript import title_of
from ordc.backends.checkers.templating import fill, one_line
from ordc.graph.nodes import Decision, Fact, ItemList
from ordc.graph.program import Program
from ordc.graph.values import Type


def declarations(program: Program) -> str:
    asked = [(json.dumps(node.key), _given_type(node), _comment(node, node.question)) for node in program.asked]
    outcomes = [
        (json.dumps(decision.key), _json_type(decision.type), _comment(decision, decision.label))
        for decision in map(program.decision, program.outcomes)
    ]
    lists = [
        {
            "key": json.dumps(key),
            "asked": _union([node.key for node in program.asked if node.key in contents.asked]),
            "outcomes": _union(contents.outcomes),
        }
        for key, contents in program.contents.items()
    ]
    excusable = [key for key in program.requirements if any(rule.judge for rule in program.decision(key).rules)]
    return fill(
        "checker.d.ts.jinja",
        program,
        title=title_of(program),
        facts=asked,
        outcomes=outcomes,
        lists=lists,
        excusable=_union(excusable),
        by_item=_union([key for key in program.outcomes if program.decision(key).each]),
        is_free={name: name not in {*program.facts, *program.lists} for name in ("rulings", "closed_days", "parts")},
    )


def _union(words: list[str] | tuple[str, ...]) -> str:
    return " | ".join(map(json.dumps, words)) or "never"


def _comment(node: Fact | ItemList | Decision, words: str) -> str:
    unit = f"In {node.type.unit.plural}." if node.type.unit.plural else ""
    return one_line(f"{words or node.name} (§ {node.origin.address}) {unit}").replace("*/", "* /")


def _json_type(type: Type, array: str = "Array") -> str:
    match type.kind:
        case "boolean" | "number":
            return type.kind
        case "date" | "time":
            return "string"
        case "choice":
            return _union(type.choices)
        case "set":
            return f"{array}<{_union(type.choices)}>"
        case _:
            assert_never(type.kind)


def _given_type(node: Fact | ItemList) -> str:
    if isinstance(node, ItemList):
        return f"List<{json.dumps(node.key)}>"
    given = "number | bigint | string" if node.type.kind == "number" else _json_type(node.type, "ReadonlyArray")
    return given + (' | "none"' if node.type.optional else "")

"""What a node of the published graph says of itself, in plain values; and that graph as Graphviz's dot."""

from __future__ import annotations

import textwrap
from dataclasses import astuple
from fractions import Fraction
from typing import TYPE_CHECKING, Any, assert_never

from ordc.base.diagnostics import cite
from ordc.graph.nodes import Constant, Decision, Fact, Fold, ItemList, Junction, Lookup, Node, Operation, Step
from ordc.graph.program import Program
from ordc.graph.values import to_json

if TYPE_CHECKING:
    import networkx

_SHAPES = {
    "fact": "parallelogram", "list": "folder", "decision": "doubleoctagon", "step": "box", "lookup": "box3d",
    "fold": "invtrapezium", "constant": "plaintext",
}  # fmt: skip


def published(program: Program) -> networkx.DiGraph[int]:
    """A copy of the program's graph for others to read or change, with `attributes` in place of the records."""
    graph = program.graph.copy()
    graph.graph.update(ordinance=program.id, source_hash=program.source_hash)
    for _, held in graph.nodes(data=True):
        held.update(attributes(held.pop("node")))
    return graph


def attributes(node: Node) -> dict[str, Any]:
    return {
        "kind": "list" if isinstance(node, ItemList) else type(node).__name__.lower(),
        "type": node.type.kind,
        "unit": node.type.unit.plural or None,
        "address": node.origin.address,
        "span": list(astuple(node.origin.span)),
        "wording": node.origin.wording,
        **_particulars(node),
    }


def _particulars(node: Node) -> dict[str, Any]:
    match node:
        case Constant(value=value):
            return {"value": str(value) if isinstance(value, Fraction) else to_json(value, node.type)}
        case Fact(each=each) | ItemList(within=each):
            return {"name": node.key, "question": node.question, "each": each or None}
        case Operation() | Junction():
            return {"operator": node.operator, "arguments": list(node.arguments)}
        case Fold():
            return {"operator": node.operator, "arguments": [node.over, node.keep, node.value]}
        case Lookup():
            return {"axes": [list(axis) for axis in node.axes], "cells": list(node.cells)}
        case Step():
            return {"role": node.role, "name": node.name, "arguments": [node.argument]}
        case Decision():
            rules = [{"address": rule.origin.address, "wins": rule.wins, "value": rule.value} for rule in node.rules]
            return {"name": node.key, "combination": node.combination, "rules": rules, "each": node.each or None}
        case _:
            assert_never(node)


def as_dot(program: Program) -> str:
    graph = published(program)
    lines = [f"digraph {_quoted(program.id)} {{", "  rankdir=LR;", '  node [fontname="Helvetica"];']
    for index, node in graph.nodes(data=True):
        named = node["kind"] in ("fact", "list", "decision") or node.get("role") == "definition"
        words = node["name"] if named else node.get("operator") or node["wording"] or str(node.get("value"))
        label = textwrap.wrap(words, 36, max_lines=4)
        label += [cite(node["address"])] if node["kind"] in ("decision", "step", "lookup") else []
        lines.append(f"  {index} [label={_quoted(*label)}, shape={_SHAPES.get(node['kind'], 'ellipse')}];")
    return "\n".join([*lines, *(f"  {start} -> {end};" for start, end in graph.edges), "}", ""])


def _quoted(*lines: str) -> str:
    return '"' + "\\n".join(line.replace("\\", "\\\\").replace('"', '\\"') for line in lines) + '"'

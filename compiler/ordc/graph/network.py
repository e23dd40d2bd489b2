"""The program as a `networkx.DiGraph`, and that graph as JSON and as Graphviz's dot."""

from __future__ import annotations

import json
import textwrap
from dataclasses import astuple
from fractions import Fraction
from typing import Any

import networkx

from ordc.base.diagnostics import cite
from ordc.graph.nodes import Constant, Decision, Fact, Junction, Lookup, Node, Operation, Step, inputs
from ordc.graph.program import Program
from ordc.graph.values import to_json

_SHAPES = {
    "fact": "parallelogram",
    "decision": "doubleoctagon",
    "step": "box",
    "lookup": "box3d",
    "constant": "plaintext",
}


def network(program: Program) -> networkx.DiGraph[int]:
    """It holds every fact, definition and outcome, with all that they are worked out from."""
    graph: networkx.DiGraph[int] = networkx.DiGraph(ordinance=program.id, source_hash=program.source_hash)
    for index in program.needed_by(
        [*program.facts.values(), *program.definitions.values(), *program.outcomes.values()]
    ):
        node = program.nodes[index]
        graph.add_node(index, **_attributes(node))
        graph.add_edges_from((part, index) for part in inputs(node))
    return graph


def _attributes(node: Node) -> dict[str, Any]:
    common = {
        "kind": type(node).__name__.lower(),
        "type": node.type.kind,
        "unit": node.type.unit.plural or None,
        "address": node.origin.address,
        "span": list(astuple(node.origin.span)),
        "wording": node.origin.wording,
    }
    match node:
        case Constant(value=value):
            return common | {"value": str(value) if isinstance(value, Fraction) else to_json(value, node.type)}
        case Fact():
            return common | {"name": node.key, "question": node.question}
        case Operation() | Junction():
            return common | {"operator": node.operator, "arguments": list(node.arguments)}
        case Lookup():
            return common | {"axes": [list(axis) for axis in node.axes], "cells": list(node.cells)}
        case Step():
            return common | {"role": node.role, "name": node.name, "arguments": [node.argument]}
        case Decision():
            rules = [{"address": rule.origin.address, "wins": rule.wins, "value": rule.value} for rule in node.rules]
            return common | {"name": node.key, "combination": node.combination, "rules": rules}


def as_json(program: Program) -> str:
    graph = network(program)
    return json.dumps(networkx.node_link_data(graph, edges="edges"), indent=1, ensure_ascii=False) + "\n"


def as_dot(program: Program) -> str:
    graph = network(program)
    lines = [f"digraph {_quoted(program.id)} {{", "  rankdir=LR;", '  node [fontname="Helvetica"];']
    for index, node in graph.nodes(data=True):
        named = node["kind"] in ("fact", "decision") or node.get("role") == "definition"
        words = node["name"] if named else node.get("operator") or node["wording"] or str(node.get("value"))
        label = textwrap.wrap(words, 36, max_lines=4)
        label += [cite(node["address"])] if node["kind"] in ("decision", "step", "lookup") else []
        lines.append(f"  {index} [label={_quoted(*label)}, shape={_SHAPES.get(node['kind'], 'ellipse')}];")
    return "\n".join([*lines, *(f"  {start} -> {end};" for start, end in graph.edges), "}", ""])


def _quoted(*lines: str) -> str:
    return '"' + "\\n".join(line.replace("\\", "\\\\").replace('"', '\\"') for line in lines) + '"'

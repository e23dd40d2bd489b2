"""Clauses as tests of the values of the graph's nodes, by which a browser follows a site through a tree.

A check is `true`, `false`, or one of these lists, in which N is a node and V a value as JSON has it:

    ["all", check, ...]  ["any", check, ...]  ["not", check]
    ["is", N, [V, ...]]      `null` among them stands for none, or not applicable
    ["has", N, V]            of a set
    ["less", N, V]           also at_most, more, at_least and equal; none of them holds of nothing
    ["some", N, check]       it holds for some item of that list; also every
"""

from __future__ import annotations

from functools import lru_cache

from ordc.graph.program import Program
from ordc.graph.values import to_json
from ordc.outputs.trees.cells import AFFIRMED, Cells
from ordc.outputs.trees.clauses import YES, Clause, Part, Variable
from ordc.outputs.trees.model import Check
from ordc.outputs.trees.variables import ends, stretches


def check_of(program: Program, clause: Clause) -> Check:
    if clause.variable:
        return answer_check(program, clause.variable, clause.cells)
    if clause.form == "table":
        return ["any", *(["all", check_of(program, key), check_of(program, entry)] for key, entry in clause.entries)]
    parts = [check_of(program, part) for part in clause.parts]
    return clause is YES if not parts else parts[0] if clause.name else [clause.form, *parts]


@lru_cache(maxsize=64)
def part_check(part: Part) -> Check:
    holds = ["all", *(["is", node, [True]] for node in part.nodes)]
    return ["not", holds] if part.is_exemption else holds


def answer_check(program: Program, variable: Variable, cells: Cells) -> Check:
    index, node = variable.node, program.nodes[variable.node]
    lacks = ["is", index, [None]]
    if variable.kind in ("choice", "range") and variable.absent and cells in (variable.absent, variable.answers):
        return lacks if cells == variable.absent else ["not", lacks]
    match variable.kind:
        case "choice" if len(others := variable.possible - cells) < len(cells):
            return ["not", answer_check(program, variable, others)]
        case "choice":
            values = [variable.points[cell] for cell in cells & variable.answers]
            return ["is", index, values + [None] * len(cells & variable.absent)]
        case "range":
            bounds = (ends(variable, run) for run in stretches(variable, cells))
            ways = [["all", *([way, index, to_json(at, node.type)] for way, at in each)] for each in bounds]
            return ["any", *ways, *[lacks] * len(cells & variable.absent)]
        case "member":
            holds: Check = ["has", index, variable.points[0]]
        case "shared":
            assert variable.part
            holds = part_check(variable.part)
        case "some" | "every":
            holds = [variable.kind, index, check_of(program, variable.lines[0].clause)]
        case "reasons" | "exemptions":
            holds = ["any", *(check_of(program, line.clause) for line in variable.lines)]
    return holds if cells == AFFIRMED else ["not", holds]

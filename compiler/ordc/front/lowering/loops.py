"""Reports things that depend on themselves."""

from __future__ import annotations

from collections.abc import Sequence

from ordc.base.diagnostics import cite
from ordc.front.lowering.context import Context
from ordc.graph.nodes import Decision, Fact, NodeId, Origin, Step, inputs

_SHOWN = 12


def report_loop(
    context: Context,
    members: Sequence[tuple[str, Origin]],
    code: str = "loop",
    verb: str = "depends on",
    help: str = "reword one of them so that it rests on facts alone",
) -> None:
    """`members` are in words, each with its place; each one `verb` the next, and the last the first."""
    start = min(range(len(members)), key=lambda place: members[place][1].span)
    members = [*members[start:], *members[:start]]
    line = context.layout.line_in_words
    names = [f"{words} ({cite(origin.address)}, {line(origin.span)})" for words, origin in members[:_SHOWN]]
    names += [f"{len(members) - _SHOWN:,} more in turn"] * (len(members) > _SHOWN)
    chain = f", which {verb} ".join([*names[1:], "the first" if len(members) > 1 else "itself"])
    context.address = members[0][1].address
    context.report(code, f"this goes round in a loop: {names[0]} {verb} {chain}", members[0][1].span, help)


def order_nodes(context: Context) -> list[NodeId]:
    nodes = context.graph.nodes
    if not any(map(inputs, nodes)):
        return list(range(len(nodes)))
    from ordc.graph.network import of_nodes, schedule

    order, loops = schedule(of_nodes(nodes))
    for loop in loops:
        named = [node for index in loop if isinstance(node := nodes[index], Decision | Step | Fact)]
        report_loop(context, [(_in_words(node), node.origin) for node in named])
    return order


def _in_words(node: Decision | Step | Fact) -> str:
    if isinstance(node, Decision | Fact) or node.role == "definition":
        return f'"{node.name}"'
    return f"whether {cite(node.name)} applies" if node.role == "provision" else f"the {node.role}: line"

"""Reports things that depend on themselves."""

from __future__ import annotations

from collections.abc import Sequence

from ordc.base.diagnostics import cite
from ordc.front.lowering.context import Context
from ordc.front.lowering.ordering import after_their_needs
from ordc.graph.nodes import Decision, NodeId, Origin, Step, inputs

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
    names = [f"{words} ({cite(origin.address)}, line {origin.span.line})" for words, origin in members[:_SHOWN]]
    names += [f"{len(members) - _SHOWN:,} more in turn"] * (len(members) > _SHOWN)
    chain = f", which {verb} ".join([*names[1:], "the first" if len(members) > 1 else "itself"])
    context.address = members[0][1].address
    context.report(code, f"this goes round in a loop: {names[0]} {verb} {chain}", members[0][1].span, help)


def order_nodes(context: Context) -> list[NodeId]:
    nodes = context.graph.nodes
    order, loops = after_their_needs(range(len(nodes)), lambda node: inputs(nodes[node]))
    for loop in loops:
        named = [node for index in loop if isinstance(node := nodes[index], Decision | Step)]
        report_loop(context, [(_in_words(node), node.origin) for node in named])
    return order


def _in_words(node: Decision | Step) -> str:
    if isinstance(node, Decision) or node.role == "definition":
        return f'"{node.name}"'
    return f"whether {cite(node.name)} applies" if node.role == "provision" else f"the {node.role}: line"

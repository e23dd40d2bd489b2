"""The days for which the source holds no text: before it took effect, before an amendment, and while not in force."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from ordc.front.lowering import timing
from ordc.front.lowering.context import Context
from ordc.front.lowering.gates import must_have_provision
from ordc.front.lowering.header import effective_date
from ordc.front.lowering.reporting import lineage
from ordc.front.lowering.scopes import extent
from ordc.front.syntax.tree import Formal
from ordc.graph.builder import NOWHERE
from ordc.graph.nodes import Decision, Fact, NodeId, Step, Unheld, bars, inputs
from ordc.graph.values import BOOLEAN, DATE, show


def held_since(context: Context) -> dict[str, date]:
    """The first day with text: of everything, under the empty address, and of each provision that came later."""
    context.address, layout = "", context.layout
    effective = {source: effective_date(context, source.document) for source in layout.sources}
    earliest = min(effective[source] or date.min for source in layout.own)
    since = {"": earliest} if earliest > date.min else {}
    encoded = {above for line in context.document.statements for above in lineage(context.document, line.address)}
    for source, day in effective.items():
        if day and day > earliest:
            sections = (each.address for each in source.document.provisions if not each.parent)
            since |= {address: day for address in sections if address in encoded}
    for address, day in sorted(context.each_line(context.formals("amended"), _amendment)):
        since[address] = max(day, since.get(address, day))
    return since


def mark_unheld(context: Context, since: Mapping[str, date], order: Sequence[NodeId]) -> list[NodeId]:
    """Tell each decision when it has no text. Returns `order` with the nodes that this takes."""
    graph, known = context.graph, len(context.graph.nodes)
    tests = [Unheld(_before(context, day, address), address) for address, day in since.items()]
    everywhere = [test for test in tests if not test.address]
    amendments = [test for test in tests if test.address]
    resting_on = _amendments_used(context, amendments, order) if amendments else {}
    dated = bool(context.formals("in force"))
    late: dict[NodeId, range] = {}
    for index in context.bound.values():
        if isinstance(node := graph.nodes[index], Decision):
            start = len(graph.nodes)
            lapsed = _out_of_force(context, node) if dated else []
            late[index] = range(start, len(graph.nodes))
            used = [amendment for amendment in amendments if amendment in resting_on[index]]
            graph.nodes[index] = replace(node, unheld=(*everywhere, *used, *lapsed))
    early = range(known, min((added.start for added in late.values()), default=len(graph.nodes)))
    return [*early, *(node for index in order for node in (*late.get(index, ()), index))]


def _before(context: Context, day: date, address: str) -> NodeId:
    origin = replace(NOWHERE, address=address, wording=show(day, DATE))
    today = context.graph.operation("today", DATE, replace(origin, wording="today"))
    return context.graph.operation("less", BOOLEAN, origin, today, context.graph.constant(day, DATE, origin))


def _amendment(context: Context, formal: Formal) -> tuple[str, date]:
    must_have_provision(context, formal)
    return formal.address, timing.day(context, formal.get("value"))


def _amendments_used(
    context: Context, amendments: Sequence[Unheld], order: Sequence[NodeId]
) -> dict[NodeId, frozenset[Unheld]]:
    """For each node, the amended provisions that it rests on. A fact is the same fact whatever the law says."""
    document, nodes, nothing = context.document, context.graph.nodes, frozenset[Unheld]()
    under: dict[str, frozenset[Unheld]] = {}
    for amendment in amendments:
        for place in extent(document, amendment.address):
            address = document.provisions[place].address
            under[address] = under.get(address, nothing) | {amendment}
    used: dict[NodeId, frozenset[Unheld]] = {}
    for index in order:
        node = nodes[index]
        # An outcome that this one uses is unknown by itself, where it must be.
        below = (used.get(part, nothing) for part in inputs(node) if not isinstance(nodes[part], Decision | Fact))
        addresses = (
            [rule.origin.address for rule in node.rules] if isinstance(node, Decision) else [node.origin.address]
        )
        used[index] = nothing.union(*below, *(under.get(address, nothing) for address in addresses))
    return used


def _out_of_force(context: Context, decision: Decision) -> list[Unheld]:
    graph = context.graph
    periods = [
        [
            bar.line
            for bar in bars(rule.gate)
            if isinstance(step := graph.nodes[bar.line], Step) and step.role == "in force"
        ]
        for rule in decision.rules
    ]
    if not periods or not all(periods):
        return []
    some_in_force = graph.any((graph.all(lines, decision.origin) for lines in periods), decision.origin)
    none_in_force = graph.negation(some_in_force, decision.origin)
    addresses = dict.fromkeys(graph.nodes[line].origin.address for lines in periods for line in lines)
    return [Unheld(none_in_force, address) for address in addresses]

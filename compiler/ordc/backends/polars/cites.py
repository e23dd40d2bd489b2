"""An outcome's citations, on columns. `ordc.run.settle.cites` defines them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ordc.backends.polars.algebra import COLUMNS
from ordc.backends.polars.terms import FALSE, TRUE, Vector, any_of
from ordc.backends.symbolic.algebra import Members
from ordc.backends.symbolic.evaluation import Evaluation
from ordc.backends.symbolic.ranking import contenders
from ordc.backends.symbolic.states import same
from ordc.graph.nodes import Decision, NodeId, Rule, bars


def cites(found: Evaluation, index: NodeId) -> Members:
    node, states, settled = found.program.nodes[index], found.states, found.settlements[index]
    assert isinstance(node, Decision)
    entries = list(zip(node.rules, contenders(node, states), strict=True))
    holding = [entry.pending & states[rule.holds].yes for rule, entry in entries]
    none_holds, giving = ~any_of(holding), []
    for (rule, entry), holds in zip(entries, holding, strict=True):
        gives = same(COLUMNS, entry.value, settled.best, node.type.kind) if node.combination in _EXTREMES else TRUE
        giving.append((rule, (entry.won & gives) | (settled.agreed & (holds | (none_holds & entry.pending)))))
    failures = COLUMNS.restricted(_failures(found, node), settled.empty)
    reasons = COLUMNS.restricted(COLUMNS.union([_winners(found, giving), failures]), settled.state.settled)
    return COLUMNS.union([reasons, settled.state.trouble.cites])


_EXTREMES = ("greatest", "least")


def _addresses(places: Iterable[tuple[str, Vector]]) -> Members:
    return COLUMNS.union({address: rows} for address, rows in places if rows is not FALSE)


def _winners(found: Evaluation, giving: Sequence[tuple[Rule, Vector]]) -> Members:
    """The rules that give the value, and the `apply:` lines that they needed."""
    lifts = (
        (found.program.nodes[lift].origin.address, rows & ~found.states[bar.passes].yes & found.states[lift].yes)
        for rule, rows in giving
        for bar in bars(rule.gate)
        for lift in bar.lifts
    )
    return _addresses([*((rule.origin.address, rows) for rule, rows in giving), *lifts])


def _failures(found: Evaluation, node: Decision) -> Members:
    """The lines that took rules out of play, or else the rules themselves."""
    nodes, states = found.program.nodes, found.states
    every_bar = dict.fromkeys(bar for gate in dict.fromkeys(rule.gate for rule in node.rules) for bar in bars(gate))
    removed = _addresses((nodes[bar.line].origin.address, states[bar.clear].no) for bar in every_bar)
    failed = [rule.origin.address for rule in node.rules] or [node.origin.address]
    return COLUMNS.union([removed, dict.fromkeys(failed, ~any_of(removed.values()))])

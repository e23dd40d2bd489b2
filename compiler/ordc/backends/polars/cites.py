"""An outcome's citations, on columns. `ordc.run.settle.cites` defines them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ordc.backends.polars.algebra import COLUMNS
from ordc.backends.polars.evaluation import Rows
from ordc.backends.polars.terms import FALSE, TRUE, Vector, any_of
from ordc.backends.polars.verdicts import gap_holds, gap_tests
from ordc.backends.symbolic.algebra import Members
from ordc.backends.symbolic.evaluation import Evaluation
from ordc.backends.symbolic.ranking import contenders
from ordc.backends.symbolic.states import same
from ordc.graph.nodes import Bar, Decision, NodeId, Rule, bars

REASONS = ("gap", "exempt", "no_rule")
_EXTREMES = ("greatest", "least")


def cites(site: Rows, index: NodeId) -> Members:
    items = site.at_level(site.program.levels[index])
    own = [
        COLUMNS.restricted(_cites(item, index), item.there | (item.active & item.states[index].none)) for item in items
    ]
    return COLUMNS.union([*own, _addresses([(site.program.nodes[index].origin.address, ~_any_item(items))])])


def reasons(site: Rows, index: NodeId) -> Members:
    """Why an outcome is not applicable. `ordc.run.outcomes` defines it."""
    program, node, items = site.program, site.program.nodes[index], site.at_level(site.program.levels[index])
    assert isinstance(node, Decision)
    gaps = [gap for gap in program.gaps if program.gap_in(gap) == index]
    site.run(program.needed_by(test for gap in gaps for test in gap_tests(program, gap)))
    lines = [bar for bar in _every_bar(node) if program.step(bar.line).role != "in force"]
    in_gap = any_of(item.active & ~gap_holds(item, gap).no for item in items for gap in gaps)
    exempt = any_of(
        item.active & item.settlements[index].empty & any_of(item.states[bar.clear].no for bar in lines)
        for item in items
    )
    return COLUMNS.restricted(
        dict(zip(REASONS, COLUMNS.firsts([in_gap, exempt, TRUE]), strict=True)), site.outcome(index).none
    )


def _any_item(items: Sequence[Rows]) -> Vector:
    return any_of(item.active for item in items)


def _every_bar(node: Decision) -> Iterable[Bar]:
    return dict.fromkeys(bar for gate in dict.fromkeys(rule.gate for rule in node.rules) for bar in bars(gate))


def _cites(found: Evaluation, index: NodeId) -> Members:
    node, states, settled = found.program.nodes[index], found.states, found.settlements[index]
    assert isinstance(node, Decision)
    entries = list(zip(node.rules, contenders(node, states), strict=True))
    holding = [entry.pending & states[rule.holds].yes for rule, entry in entries]
    none_holds, giving = ~any_of(holding), []
    for (rule, entry), holds in zip(entries, holding, strict=True):
        gives = same(COLUMNS, entry.value, settled.best, node.type.kind) if node.combination in _EXTREMES else TRUE
        giving.append((rule, (entry.won & gives) | (settled.agreed & (holds | (none_holds & entry.pending)))))
    failures = COLUMNS.restricted(_failures(found, node), settled.empty)
    grounds = COLUMNS.restricted(COLUMNS.union([_winners(found, giving), failures]), settled.state.settled)
    return COLUMNS.union([grounds, settled.state.trouble.cites])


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
    removed = _addresses((nodes[bar.line].origin.address, states[bar.clear].no) for bar in _every_bar(node))
    failed = [rule.origin.address for rule in node.rules] or [node.origin.address]
    return COLUMNS.union([removed, dict.fromkeys(failed, ~any_of(removed.values()))])

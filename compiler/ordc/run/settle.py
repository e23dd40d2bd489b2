"""From an outcome's rules to its state and citations."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ordc.graph.nodes import Decision, Gate, Node, Rule, bars
from ordc.graph.values import Value
from ordc.run.states import Conflict, State, Unknown, Unsettled, blocked_among, unknown_among


@dataclass(frozen=True, slots=True)
class Settlement:
    state: State
    rules: Sequence[Rule] = ()
    """Those that give the value or are in conflict; while the state is unknown, those that can still change it."""


def settle(node: Decision, states: Sequence[State]) -> Settlement:
    if unheld := frozenset(entry.address for entry in node.unheld if states[entry.when] is True):
        return Settlement(Unknown(unheld=unheld))
    live = [rule for rule in node.rules if states[rule.wins] is not False]
    won = [rule for rule in live if states[rule.wins] is True and not isinstance(states[rule.value], Unsettled)]
    values = {states[rule.value] for rule in won}
    if len(values) > 1 and (node.combination == "agree" or None in values):
        return Settlement(Conflict(frozenset(rule.origin.address for rule in won)), won)
    if won:
        best = _combine(node, values)
        live = [rule for rule in live if not _adds_nothing(node, rule, states[rule.value], best)]
        if not live:
            return Settlement(best, [rule for rule in won if node.combination == "union" or states[rule.value] == best])
    elif agreed := _agreement(node, live, states):
        return agreed
    # No missing fact can remove a conflict or a fault in the value of a rule that has won.
    certain = blocked_among(states[rule.value] for rule in live if states[rule.wins] is True)
    waiting = [states[part] for rule in live for part in (rule.wins, rule.value)]
    return Settlement(certain or unknown_among(waiting) or blocked_among(waiting), live)


def _combine(node: Decision, values: set[Any]) -> Value:
    best: Value
    if len(values) == 1:
        (best,) = values
    elif node.combination == "union":
        best = frozenset().union(*values)
    else:
        best = max(values) if node.combination == "greatest" else min(values)
    return best


def _adds_nothing(node: Decision, rule: Rule, value: State, best: Value) -> bool:
    """Whether the outcome would be `best` whether this rule wins or not."""
    if isinstance(value, Unsettled):
        return isinstance(best, Fraction) and rule.limit is not None and _combine(node, {rule.limit, best}) == best
    if node.combination == "agree" or value is None or best is None:
        return value == best
    return _combine(node, {value, best}) == best


def _agreement(node: Decision, live: Sequence[Rule], states: Sequence[State]) -> Settlement | None:
    """Where every rule that can win gives one value, all that matters is whether any rule holds."""
    values = {states[rule.value] for rule in live}
    if values <= {None}:
        return Settlement(None)
    if len(values) > 1 or isinstance(value := values.pop(), Unsettled):
        return None
    match some := states[node.some_rule_holds]:
        case True:
            return Settlement(value, [rule for rule in live if states[rule.holds] is True] or live)
        case Unknown():
            return Settlement(some, live)
        case _:
            return None


def cites(node: Decision, settlement: Settlement, nodes: Sequence[Node], states: Sequence[State]) -> Iterable[str]:
    """The addresses that a result rests on, in no order."""
    match settlement.state:
        case Conflict():
            return settlement.state.cites
        case state if isinstance(state, Unsettled):
            return ()
        case _ if settlement.rules:
            lifts = (address for rule in settlement.rules for address in needed_lifts(rule.gate, nodes, states))
            return [*(rule.origin.address for rule in settlement.rules), *lifts]
        case _:
            gates = dict.fromkeys(rule.gate for rule in node.rules)
            removed = [address for gate in gates for address in removals(gate, nodes, states)]
            return removed or [rule.origin.address for rule in node.rules] or [node.origin.address]


def needed_lifts(gate: Gate, nodes: Sequence[Node], states: Sequence[State]) -> list[str]:
    """The `apply:` lines without which a gate would not be known to be open."""
    lifts = (lift for bar in bars(gate) if states[bar.passes] is not True for lift in bar.lifts)
    return [nodes[lift].origin.address for lift in lifts if states[lift] is True]


def removals(gate: Gate, nodes: Sequence[Node], states: Sequence[State]) -> list[str]:
    """The lines that shut a gate."""
    return [nodes[bar.line].origin.address for bar in bars(gate) if states[bar.clear] is False]

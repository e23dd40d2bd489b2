"""From an outcome's rules to its state and citations, on columns. `ordc.run.settle` defines them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ordc.backends.polars import numbers
from ordc.backends.polars.numbers import Number
from ordc.backends.polars.states import (
    Members,
    State,
    Trouble,
    gathered,
    is_subset,
    merge,
    pick,
    restricted,
    same,
    side_by_side,
    union,
)
from ordc.backends.polars.terms import FALSE, TRUE, Term, all_of, any_of, firsts
from ordc.graph.nodes import Decision, Node, NodeId, Rule, bars


@dataclass(frozen=True, slots=True)
class _Entry:
    rule: Rule
    wins: State
    value: State
    won: Term
    """It wins, and its value is settled."""
    pending: Term
    """It has not won, but is not ruled out."""


def settle(
    node: Decision, states: Mapping[NodeId, State], nodes: Sequence[Node], citing: bool
) -> tuple[State, Members]:
    kind = node.type.kind
    unheld = any_of(states[entry.when].yes for entry in node.unheld)
    entries = [_entry(rule, states) for rule in node.rules if states[rule.wins].no is not TRUE]
    some_won = any_of(entry.won for entry in entries)
    best, clash = _best(node, entries)
    clash &= ~unheld
    remaining = ~unheld & ~clash

    # Where nothing has won and every rule that can gives one value, all that matters is whether any rule holds.
    pending = [entry for entry in entries if entry.pending is not FALSE]
    offered = pick(list(zip(firsts(e.pending for e in pending), (e.value for e in pending), strict=True)), kind)
    empty = ~some_won & all_of(~entry.pending | entry.value.none for entry in pending)
    alike = all_of(~entry.pending | (entry.value.settled & same(entry.value, offered, kind)) for entry in pending)
    unanimous = remaining & ~some_won & ~empty & alike
    some = states[node.some_rule_holds]
    agreed = unanimous & some.yes

    remaining &= ~agreed & ~(unanimous & some.trouble.unknown) & ~empty
    live = [(entry, remaining & entry.pending & ~(some_won & _adds_nothing(node, entry, best))) for entry in pending]
    in_conflict = _addresses((entry.rule.origin.address, clash & entry.won) for entry in entries if citing)
    trouble = side_by_side(
        [Trouble(unheld, clash, cites=in_conflict), some.trouble.keeping(unanimous, FALSE), _waiting(live)]
    )
    found = pick([(~agreed, best), (agreed, offered)], kind)
    state = State(found.value, ~trouble.anywhere & (empty | (some_won & best.none)), trouble)
    if not citing:
        return state, {}

    holding = [entry.pending & states[entry.rule.holds].yes for entry in entries]
    none_holds = ~any_of(holding)
    giving = [
        (entry.rule, (entry.won & _gives(node, entry, best)) | (agreed & (holds | (none_holds & entry.pending))))
        for entry, holds in zip(entries, holding, strict=True)
    ]
    reasons = union([_winners(giving, states, nodes), restricted(_failures(node, states, nodes), empty)])
    return state, union([restricted(reasons, state.settled), trouble.cites])


def _entry(rule: Rule, states: Mapping[NodeId, State]) -> _Entry:
    wins, value = states[rule.wins], states[rule.value]
    return _Entry(rule, wins, value, wins.yes & value.settled, ~wins.settled | (wins.yes & ~value.settled))


def _best(node: Decision, entries: Sequence[_Entry]) -> tuple[State, Term]:
    """What the rules that have won come to, and where they conflict."""
    kind = node.type.kind
    if node.combination == "agree":
        leading = firsts(entry.won for entry in entries)
        best = pick([(rows, entry.value) for rows, entry in zip(leading, entries, strict=True)], kind)
        later = ((entry.won & ~rows, entry.value) for rows, entry in zip(leading, entries, strict=True))
        return best, any_of(rows & ~same(value, best, kind) for rows, value in later)
    none = any_of(entry.won & entry.value.none for entry in entries)
    offers = [(entry.won & ~entry.value.none, entry.value.value) for entry in entries]
    clash = none & any_of(rows for rows, _ in offers)
    if node.combination == "union":
        return State(merge(offers, kind), none), clash
    extreme, earlier = numbers.merge([]), FALSE
    for rows, value in offers:
        beats = rows & (~earlier | ~_is_covered(node, value, extreme))
        extreme, earlier = numbers.merge([(earlier & ~beats, extreme), (beats, value)]), earlier | rows
    return State(extreme, none), clash


def _is_covered(node: Decision, value: Number, best: Number) -> Term:
    return ~(numbers.is_less(best, value) if node.combination == "greatest" else numbers.is_less(value, best))


def _adds_nothing(node: Decision, entry: _Entry, best: State) -> Term:
    """Where the outcome would be `best` whether this rule wins or not."""
    value, limit = entry.value, entry.rule.limit
    if node.combination == "agree":
        return value.settled & same(value, best, node.type.kind)
    if node.combination == "union":
        covered = value.known & is_subset(value.value, best.value)
    else:
        covered = value.known & _is_covered(node, value.value, best.value)
        if limit is not None and node.type.kind == "number":
            covered |= ~value.settled & _is_covered(node, Number(limit), best.value)
    return (value.none & best.none) | (covered & ~best.none)


def _waiting(live: Sequence[tuple[_Entry, Term]]) -> Trouble:
    # No missing fact can remove a conflict or a fault in the value of a rule that has won.
    certain = gathered(entry.value.trouble.keeping(FALSE, rows & entry.wins.yes) for entry, rows in live)
    waiting = gathered(part.trouble.only(rows) for entry, rows in live for part in (entry.wins, entry.value))
    return side_by_side([certain, waiting.only(~certain.anywhere)])


def _gives(node: Decision, entry: _Entry, best: State) -> Term:
    return TRUE if node.combination in ("agree", "union") else same(entry.value, best, node.type.kind)


def _addresses(places: Iterable[tuple[str, Term]]) -> Members:
    return union({address: rows} for address, rows in places if rows is not FALSE)


def _winners(giving: Sequence[tuple[Rule, Term]], states: Mapping[NodeId, State], nodes: Sequence[Node]) -> Members:
    """The rules that give the value, and the `apply:` lines that they needed."""
    lifts = (
        (nodes[lift].origin.address, rows & ~states[bar.passes].yes & states[lift].yes)
        for rule, rows in giving
        for bar in bars(rule.gate)
        for lift in bar.lifts
    )
    return _addresses([*((rule.origin.address, rows) for rule, rows in giving), *lifts])


def _failures(node: Decision, states: Mapping[NodeId, State], nodes: Sequence[Node]) -> Members:
    """The lines that took rules out of play, or else the rules themselves."""
    every_bar = dict.fromkeys(bar for gate in dict.fromkeys(rule.gate for rule in node.rules) for bar in bars(gate))
    removed = _addresses((nodes[bar.line].origin.address, states[bar.clear].no) for bar in every_bar)
    failed = [rule.origin.address for rule in node.rules] or [node.origin.address]
    return union([removed, dict.fromkeys(failed, ~any_of(removed.values()))])

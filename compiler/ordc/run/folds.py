"""One value from those of a list's items. It is open only while an item that can change it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, assert_never

from ordc.graph.nodes import Fold, ItemList
from ordc.graph.values import Value
from ordc.run.operators import within_limit
from ordc.run.states import State, Unsettled, blocked_among, joined, negated, unknown_among
from ordc.run.traces import Trace


@dataclass(frozen=True, slots=True)
class Share:
    """What one item brings to a fold, as seen from outside the item."""

    item: Trace
    kept: State
    value: State


def shares(node: Fold, trace: Trace) -> Iterator[Share]:
    """One for every item, kept or not. `trace` is at the fold's level, or within it."""
    items = trace.program.nodes[node.over]
    assert isinstance(items, ItemList)
    holder = next(each for each in trace.lineage() if each.level == items.within)
    for item in holder.items[items.key]:
        kept, value = item.lifted(item.states[node.keep]), item.lifted(item.states[node.value])
        if item.standing != "there":
            kept = joined([kept, holder.states[node.over]], False)
        yield Share(item, False if value is None else kept, value)


def fold(node: Fold, trace: Trace) -> State:
    live = [share for share in shares(node, trace) if share.kept is not False]
    match node.operator:
        case "any":
            return joined([joined([share.kept, share.value], False) for share in live], True)
        case "all":
            return joined([joined([negated(share.kept), share.value], True) for share in live], False)
        case "count":
            counts = (Share(share.item, joined([share.kept, share.value], False), Fraction(1)) for share in live)
            return _combined(node, [share for share in counts if share.kept is not False])
        case "sum" | "greatest" | "least" | "average":
            return _combined(node, live)
        case _:
            assert_never(node.operator)


def _combined(node: Fold, live: Sequence[Share]) -> State:
    sure = [share.value for share in live if share.kept is True and not isinstance(share.value, Unsettled)]
    so_far = _value(node, sure)
    undecided = [
        share
        for share in live
        if isinstance(share.value, Unsettled) or (share.kept is not True and _changes(node, share.value, so_far))
    ]
    if not undecided:
        return within_limit(node.origin, so_far)
    # In an average, one open item makes every other matter again.
    telling = live if node.operator == "average" else undecided
    waiting = [state for share in telling for state in (share.kept, share.value)]
    certain = blocked_among(share.value for share in undecided if share.kept is True)
    return certain or unknown_among(waiting) or blocked_among(waiting)


def _value(node: Fold, values: Sequence[Any]) -> Value:
    found: Value
    if node.operator in ("sum", "count"):
        found = sum(values, Fraction(0))
    elif not values:
        found = None
    elif node.operator == "average":
        found = sum(values, Fraction(0)) / len(values)
    else:
        found = max(values) if node.operator == "greatest" else min(values)
    return found


def _changes(node: Fold, value: Value, so_far: Value) -> bool:
    return so_far is None or _value(node, [so_far, value]) != so_far

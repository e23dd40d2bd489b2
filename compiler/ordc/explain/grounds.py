"""The facts that settle a condition, as a flat list, without the definitions that lie between."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ordc.explain.english import is_test
from ordc.explain.items import ITEMS_SHOWN, own_words
from ordc.explain.phrases import say
from ordc.explain.phrasing import comparison, statement
from ordc.graph.nodes import Constant, Decision, Fold, Junction, Lookup, NodeId, Operation, Step
from ordc.run.folds import shares
from ordc.run.settle import settle
from ordc.run.states import Unsettled
from ordc.run.traces import Trace

MAX_DEPTH = 12
"""How many definitions and outcomes deep an explanation goes. Past that, ask why of the one that it stops at."""


@dataclass(frozen=True, slots=True)
class Ground:
    text: str
    address: str = ""
    """That of the rule of another outcome which it makes hold, if it bears on the condition in that way."""


def deciding(trace: Trace, index: NodeId, node: Junction, every: bool = False) -> list[NodeId]:
    """Unless `every` is wanted, one part is reason enough for a failed "and" or a true "or"."""
    state = trace.states[index]
    if isinstance(state, Unsettled):
        return [part for part in node.arguments if isinstance(trace.states[part], Unsettled)]
    found = [part for part in node.arguments if trace.states[part] is state]
    return found[:1] if state is (node.operator == "any") and not every else found


def grounds(trace: Trace, condition: NodeId, every: bool = False) -> list[Ground]:
    """With `every`, all that is wrong with the condition itself is named, as a list of deficiencies must."""
    return list(dict.fromkeys(_grounds(trace, condition, every, "", 0, set())))


def _grounds(trace: Trace, index: NodeId, every: bool, address: str, depth: int, seen: set[NodeId]) -> Iterator[Ground]:
    if index in seen:
        return
    seen.add(index)
    node, state = trace.program.nodes[index], trace.states[index]
    below: list[tuple[NodeId, str]] = []
    match node:
        case Constant():
            return
        case Operation() if is_test(node):
            yield Ground(comparison(trace, index, node, briefly=True), address)
            return
        case Junction():
            below = [(part, address) for part in deciding(trace, index, node, every and not depth)]
        case Operation() if node.operator != "present":
            below = [(node.arguments[0], address)]
        case Step() if node.role != "provision" and depth < MAX_DEPTH and (every or not node.words.if_yes):
            below = [(node.argument, address)]
        case Lookup():
            below = [(key, address) for axis in node.axes for key in axis if trace.states[key] is True]
        case Decision() if isinstance(state, bool) and depth < MAX_DEPTH:
            rules = settle(node, trace.states).rules
            below = [
                (part, rule.origin.address) for rule in rules for part in (rule.when, rule.value) if part is not None
            ]
            below = [each for each in below if not isinstance(trace.program.nodes[each[0]], Constant)]
        case Fold() if state is (node.operator == "any"):
            telling = [share.item for share in shares(node, trace) if share.kept is True and share.value is state]
            for item in telling[:ITEMS_SHOWN]:
                parts = (part for part in (node.where, node.value) if part is not None)
                found = [each for part in parts for each in _grounds(item, part, every, address, depth + 1, set())]
                for each in found or [Ground(statement(trace, index), address)]:
                    named = say("of item", item=own_words(item), words=each.text) if item.name else each.text
                    yield Ground(named, each.address)
            return
    if not below:
        yield Ground(statement(trace, index), address)
    for part, cited in below:
        yield from _grounds(trace, part, every, cited, depth + isinstance(node, Step | Decision), seen)

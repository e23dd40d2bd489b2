"""Which nodes a result rests on, for one site."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from ordc.graph.nodes import Decision, Junction, Lookup, Node, NodeId, inputs
from ordc.run.evaluate import open_cells
from ordc.run.states import State
from ordc.run.traces import Trace


def decisive(trace: Trace, roots: Iterable[NodeId], enter: Callable[[Node], bool] = lambda _: True) -> list[NodeId]:
    """The roots, and below each node that `enter` allows, the inputs that made it what it is."""
    seen: dict[NodeId, None] = {}
    pending = list(roots)
    while pending:
        if (index := pending.pop()) not in seen:
            seen[index] = None
            if enter(node := trace.program.nodes[index]):
                pending += _grounds(node, trace.states[index], trace.states)
    return list(seen)


def _grounds(node: Node, state: State, states: Sequence[State]) -> Sequence[NodeId]:
    match node:
        case Junction() if state is (node.operator == "any"):
            return [argument for argument in node.arguments if states[argument] is state]
        case Lookup():
            keys = (key for axis in node.axes for key in axis if states[key] is not False)
            return [*keys, *open_cells(node, states).values()]
        case Decision():
            values = (rule.value for rule in node.rules if states[rule.wins] is not False)
            return [*(rule.wins for rule in node.rules), *values, *(entry.when for entry in node.unheld)]
        case _:
            return inputs(node)

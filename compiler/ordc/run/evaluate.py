"""The meaning of each kind of node, with any facts missing.

More facts never change a value that fewer facts gave, and `Unknown` names every absent fact that could matter.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import product
from math import prod

from ordc.graph.nodes import Constant, Decision, Fact, Junction, Lookup, NodeId, Operation, Step
from ordc.graph.program import Program
from ordc.graph.values import Value
from ordc.run.facts.sites import Site
from ordc.run.operators import operate
from ordc.run.settle import settle
from ordc.run.states import State, Unknown, Unsettled, blocked_among, unknown_among


@dataclass(frozen=True, slots=True)
class Trace:
    """What every node came to for one site."""

    program: Program
    facts: Mapping[str, Value]
    as_of: date
    states: Sequence[State]
    """By `NodeId`."""

    def missing(self, state: State) -> tuple[str, ...]:
        """The keys of the facts that a state waits for, in the order declared."""
        if not isinstance(state, Unknown):
            return ()
        return tuple(
            key for key, bit in zip(self.program.facts, f"{state.missing:b}"[::-1], strict=False) if bit == "1"
        )


def evaluate(
    program: Program,
    facts: Mapping[str, Value],
    as_of: date,
    *,
    assuming: bool = True,
    only: Iterable[NodeId] | None = None,
) -> Trace:
    """Work out every node, or `only` those of a `Program.needed_by`. `facts` are by key, and already checked."""
    states: list[State] = [Unknown()] * len(program.nodes)
    for index in program.order if only is None else only:
        match node := program.nodes[index]:
            case Constant():
                states[index] = node.value
            case Operation():
                states[index] = _operation(node, states, program, as_of)
            case Junction():
                states[index] = _junction(node, states)
            case Step():
                states[index] = states[node.argument]
            case Fact():
                ordinary = node.assumption.value if assuming and node.assumption else Unknown(1 << node.index)
                states[index] = facts.get(node.key, ordinary)
            case Lookup():
                states[index] = _lookup(node, states)
            case Decision():
                states[index] = settle(node, states).state
    return Trace(program, facts, as_of, states)


def evaluate_parts(program: Program, site: Site, as_of: date, *, assuming: bool = True) -> dict[str, Trace]:
    """By the name of each part. A site that is not divided is one part with no name."""
    return {name: evaluate(program, facts, as_of, assuming=assuming) for name, facts in site.whole_parts().items()}


def _operation(node: Operation, states: Sequence[State], program: Program, today: date) -> State:
    arguments = [states[argument] for argument in node.arguments]
    if any(argument is None for argument in arguments):
        return False if node.type.kind == "boolean" else None
    if not any(isinstance(argument, Unsettled) for argument in arguments):
        return operate(node, arguments, program.calendar, today)
    # An argument that may yet turn out to be None would remove the need for the others.
    if any(isinstance(states[at], Unknown) and program.nodes[at].type.optional for at in node.arguments):
        return unknown_among(arguments)
    return blocked_among(arguments) or unknown_among(arguments)


def _junction(node: Junction, states: Sequence[State]) -> State:
    settling = node.operator == "any"
    arguments = [states[argument] for argument in node.arguments]
    if any(argument is settling for argument in arguments):
        return settling
    return unknown_among(arguments) or blocked_among(arguments) or not settling


def open_cells(node: Lookup, states: Sequence[State]) -> dict[tuple[int, ...], NodeId]:
    """The cells that the facts have not ruled out, by their place on each axis."""
    places = [[place for place, condition in enumerate(axis) if states[condition] is not False] for axis in node.axes]
    strides = [prod(map(len, node.axes[axis + 1 :])) for axis in range(len(node.axes))]
    return {at: node.cells[sum(map(prod, zip(at, strides, strict=True)))] for at in product(*places)}


def telling_axes(node: Lookup, states: Sequence[State]) -> list[int]:
    """The axes along which the open cells differ. Two cells agree if they have one value, or are one node."""
    cells = open_cells(node, states).items()
    contents = [(at, (cell,) if isinstance(states[cell], Unsettled) else states[cell]) for at, cell in cells]
    return [
        axis
        for axis in range(len(node.axes) if len(contents) > 1 else 0)
        if len({(at[:axis], at[axis + 1 :], content) for at, content in contents})
        > len({(at[:axis], at[axis + 1 :]) for at, _ in contents})
    ]


def _lookup(node: Lookup, states: Sequence[State]) -> State:
    keys = [states[condition] for axis in telling_axes(node, states) for condition in node.axes[axis]]
    values = [states[cell] for cell in open_cells(node, states).values()]
    return unknown_among(keys + values) or blocked_among(keys + values) or values[0]

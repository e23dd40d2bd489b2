"""Which edited lines made a site come out differently."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ordc.backends.z3.reasons import decisive
from ordc.graph.nodes import Constant, Decision, Fact, Junction, Lookup, NodeId, Operation, Step, inputs
from ordc.graph.operators import OPERATORS
from ordc.graph.program import Program
from ordc.graph.values import write
from ordc.outputs.amendments.alignment import spoken
from ordc.outputs.amendments.declarations import closures, unstated
from ordc.run.states import Unsettled
from ordc.run.traces import Trace

Group = tuple[str, ...]
"""What lines are weighed together by: their kind, and their provision or what they name."""


@dataclass(frozen=True, slots=True)
class Line:
    """A formal line of the old version (0) or the new (1)."""

    side: int
    address: str
    says: str
    part_of: NodeId
    """It bears on a result that rests on this node."""
    switch: NodeId | None = None
    idle: bool = False
    """While its switch has this value, it is as if the line were not there."""
    value: NodeId | None = None
    wins: NodeId | None = None
    """Of a rule, which bears on nothing unless it wins under one version or the other."""
    group: Group = ()


class Causes:
    """Lines of one kind in one provision are weighed together, since nothing says which became which."""

    def __init__(self, old: Program, new: Program, *, places: Mapping[str, str]) -> None:
        groups: dict[Group, list[Line]] = defaultdict(list)
        for side, program in enumerate((old, new)):
            for kind, line in _lines(program, side, places if side == 0 else {}):
                groups[kind].append(replace(line, group=kind))
        # A name that only one version has does nothing by itself: the lines that use it do.
        acting = (lines for lines in groups.values() if lines[0].switch is not None or lines[0].side != lines[-1].side)
        self._edited = [
            lines
            for lines in acting
            if {line.says for line in lines if line.side} != {line.says for line in lines if not line.side}
        ]
        self._bearing: dict[tuple[int, NodeId], list[int]] = defaultdict(list)
        for place, lines in enumerate(self._edited):
            for line in lines:
                self._bearing[line.side, line.part_of].append(place)

    def among(self, groups: Container[Group]) -> list[Line]:
        return [line for lines in self._edited if lines[0].group in groups for line in lines]

    def has_other(self, groups: Container[Group]) -> bool:
        return any(lines[0].group not in groups for lines in self._edited)

    def of(self, key: str, traces: Sequence[Trace]) -> list[Line]:
        """The edited lines that the outcome rests on and that act differently; else those that act at all."""
        grounds = [set(decisive(trace, [trace.program.outcomes[key]])) for trace in traces]
        places = {
            at for side, nodes in enumerate(grounds) for node in nodes for at in self._bearing.get((side, node), ())
        }
        bearing = [self._edited[place] for place in sorted(places)]
        bearing = [lines for lines in bearing if any(_may_win(line, traces[line.side]) for line in lines)]
        acts = [(lines, _acts(lines, 0, traces[0]), _acts(lines, 1, traces[1])) for lines in bearing]
        chosen = [lines for lines, old, new in acts if old != new] or [lines for lines, old, new in acts if old or new]
        return [line for lines in chosen for line in lines]


def _lines(program: Program, side: int, places: Mapping[str, str]) -> Iterator[tuple[Group, Line]]:
    for index, node in enumerate(program.nodes):
        address, says = places.get(node.origin.address, node.origin.address), spoken(node.origin.wording)
        match node:
            case Step(role="definition"):
                yield (node.role, node.name.casefold()), Line(side, address, says, index, value=index)
            case Step() if node.role != "provision":
                yield (node.role, address), Line(side, address, says, index, index, node.role in ("only", "in force"))
            case Operation() if OPERATORS[node.operator].needs == "calendar":
                yield (
                    ("closed", address),
                    Line(
                        side, address, ", ".join(closures(program.calendar_at(node.origin.address))), index, value=index
                    ),
                )
            case Fact():
                yield ("fact", node.key), Line(side, address, unstated(program, node), index, value=index)
            case Decision():
                yield ("outcome", node.key), Line(side, address, node.combination, index, value=index)
                for rule in node.rules:
                    address = places.get(rule.origin.address, rule.origin.address)
                    says = spoken(rule.origin.wording)
                    says += str([*_cells(program, rule.value)]) if isinstance(program.nodes[rule.value], Lookup) else ""
                    line = Line(side, address, says, index, rule.condition, False, rule.value, rule.wins)
                    yield ("rule", node.key, address), line


def _cells(program: Program, index: NodeId) -> Iterator[str]:
    """The values in a table. One that is read as printed changes while its line does not."""
    node = program.nodes[index]
    if isinstance(node, Constant):
        yield write(node.value, node.type)
    elif isinstance(node, Lookup | Operation | Junction):
        yield from (value for part in inputs(node) for value in _cells(program, part))


def _may_win(line: Line, trace: Trace) -> bool:
    return line.wins is None or trace.states[line.wins] is not False


def _acts(lines: Sequence[Line], side: int, trace: Trace) -> set[object]:
    """What one version's lines do for the site."""

    def state(node: NodeId | None) -> object:
        found = None if node is None else trace.states[node]
        if node is not None and isinstance(found, Fraction):
            return found * trace.program.nodes[node].type.unit.size
        return type(found) if isinstance(found, Unsettled) else found

    own = (line for line in lines if line.side == side and state(line.switch) is not line.idle)
    return {(state(line.switch), state(line.value)) for line in own}

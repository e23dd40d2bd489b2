"""`only:`, `in force:`, `exempt:` and `apply:`, lowered to a gate for each provision."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from ordc.base.diagnostics import cite
from ordc.front.lowering import expressions
from ordc.front.lowering.context import Context
from ordc.front.lowering.reporting import lineage
from ordc.front.lowering.scopes import Scope, scope
from ordc.front.syntax.tree import Formal
from ordc.graph.builder import NOWHERE, TRUE
from ordc.graph.nodes import Bar, Gate, NodeId, Origin, bars
from ordc.graph.operators import Operator
from ordc.graph.values import BOOLEAN, DATE

Keyword = Literal["only", "in force", "exempt", "apply"]

_ENDS: dict[str, Operator] = {"from": "at_least", "until": "at_most"}


@dataclass(frozen=True, slots=True, eq=False)
class _Line:
    keyword: Keyword
    origin: Origin
    step: NodeId
    condition: NodeId
    scope: Scope
    despite: tuple[Scope, ...] = ()


def lower_gates(context: Context) -> dict[str, Gate]:
    """A gate for every address, and one for the whole source under the empty address."""
    lines = context.each_line(context.formals("only", "in force", "exempt", "apply"), _line)
    gates = _Gates(context, lines)
    for line in lines:
        context.graph.fill(line.step, gates.in_effect(line), None if line.condition == TRUE else line.condition)
    return gates.of_provisions()


def must_have_provision(context: Context, formal: Formal) -> None:
    if not formal.address:
        message = f"this {formal.keyword}: line is above the first section, so it has no citation"
        raise context.report("no-provision", message, formal.span, "move it under the provision that it encodes")


def _line(context: Context, formal: Formal) -> _Line:
    must_have_provision(context, formal)
    keyword, origin = cast(Keyword, formal.keyword), context.origin(formal.span)
    conditions = context.each(formal.all("when"), expressions.condition)
    for end, operator in _ENDS.items():
        if written := formal.get(end):
            today = context.graph.operation("today", DATE, Origin(formal.address, written.span, "today"))
            day = expressions.term(context, written)
            conditions.append(context.graph.operation(operator, BOOLEAN, day.origin, today, day.node))
    own = Scope(frozenset([formal.address]), words=cite(formal.address))
    reach = scope(context, formal.get("places")) if formal.get("places") else own
    if keyword == "exempt" and formal.address in reach.included and not reach.excepted:
        message = f"{cite(formal.address)} cannot be exempt from itself"
        raise context.report(
            "exempts-itself", message, formal.get("places").span, "write only: when, with the opposite condition"
        )
    despite = tuple(context.each(formal.all("despite"), scope))
    if keyword == "apply" and not despite:
        help = 'add "despite" and the provisions whose exempt: or only: lines it lifts'
        raise context.report("reaches-nothing", "this apply: line lifts nothing", formal.span, help)
    step = context.graph.step(keyword, reach.words, origin)
    return _Line(keyword, origin, step, context.graph.all(conditions, origin), reach, despite)


class _Gates:
    def __init__(self, context: Context, lines: Sequence[_Line]) -> None:
        self._context = context
        self._document = context.document
        self._lines = lines
        self._by_step = {line.step: line for line in lines}
        self._bars: dict[tuple[NodeId, ...], Bar] = {}
        self._own: dict[str, list[_Line]] = defaultdict(list)
        for line in lines:
            if line.keyword in ("only", "in force"):
                self._own[line.origin.address].append(line)
        self._lifters = self._find_lifters()

    def in_effect(self, line: _Line) -> NodeId:
        """A line's condition; for `exempt:` and `apply:`, also that the line itself is in play."""
        if line.keyword in ("only", "in force"):
            return line.condition
        address = line.origin.address
        above = (own for provision in reversed(lineage(self._document, address)) for own in self._own[provision])
        in_play = [self._bar(own, address, without=line).clear for own in above]
        return self._context.graph.all([*in_play, line.condition], line.origin)

    def of_provisions(self) -> dict[str, Gate]:
        # A scope starts or stops only at an address that it names, so elsewhere a provision shares its parent's gate.
        named: dict[str, list[_Line]] = defaultdict(list)
        for line in self._lines:
            for address in line.scope.included | line.scope.excepted:
                named[address].append(line)
        gates = {"": self._extend(Gate(TRUE), [line for line in named[""] if self._covers(line, "")], "")}
        for provision in self._document.provisions:
            address, parent = provision.address, provision.parent
            changed = [
                line for line in named.get(address, ()) if self._covers(line, address) != self._covers(line, parent)
            ]
            started = [line for line in changed if self._covers(line, address)]
            if len(started) == len(changed) and all(line.keyword != "apply" for line in changed):
                gates[address] = self._extend(gates[parent], started, address)
            else:
                inherited = [self._by_step[bar.line] for bar in bars(gates[parent])]
                kept = [line for line in inherited if self._covers(line, address)]
                gates[address] = self._extend(Gate(TRUE), sorted(kept + started, key=lambda line: line.step), address)
        return gates

    def _covers(self, line: _Line, address: str) -> bool:
        return line.scope.covers(self._document, address)

    def _extend(self, outer: Gate, lines: Iterable[_Line], address: str) -> Gate:
        added = tuple(self._bar(line, address) for line in lines if line.keyword != "apply")
        if not added:
            return outer
        provision = None if address in self._context.layout.roots else self._document.by_address.get(address)
        origin = Origin(address, provision.marker.span, cite(address)) if provision else NOWHERE
        return Gate(self._context.graph.all([outer.test, *(bar.clear for bar in added)], origin), added, outer)

    def _bar(self, line: _Line, address: str, without: _Line | None = None) -> Bar:
        lifters = (lifter for lifter in self._lifters[line] if lifter is not without)
        lifts = tuple(lifter.step for lifter in lifters if self._covers(lifter, address))
        if (key := (line.step, *lifts)) not in self._bars:
            graph = self._context.graph
            passes = graph.negation(line.step, line.origin) if line.keyword == "exempt" else line.step
            self._bars[key] = Bar(line.step, passes, lifts, graph.any([passes, *lifts], line.origin))
        return self._bars[key]

    def _find_lifters(self) -> dict[_Line, list[_Line]]:
        document = self._document
        below: dict[str, list[_Line]] = defaultdict(list)
        for line in self._lines:
            if line.keyword in ("only", "exempt"):
                for address in lineage(document, line.origin.address):
                    below[address].append(line)
        lifters: dict[_Line, list[_Line]] = defaultdict(list)
        for lifter in self._lines:
            for despite in lifter.despite:
                named = dict.fromkeys(line for root in sorted(despite.included) for line in below[root])
                lifted = [line for line in named if despite.covers(document, line.origin.address)]
                lifted = [line for line in lifted if line.scope.overlaps(document, lifter.scope)]
                for line in lifted:
                    lifters[line].append(lifter)
                self._check_reach(lifter, despite, lifted)
        return lifters

    def _check_reach(self, lifter: _Line, despite: Scope, lifted: Sequence[_Line]) -> None:
        context, here = self._context, lifter.origin
        context.address = here.address
        if not lifted and not context.has_fault_in(despite.included):
            message = f"no exempt: or only: line in {despite.words} keeps {lifter.scope.words} out of play"
            context.report(
                "reaches-nothing", message, here.span, 'after "despite", name the provision that holds the exemption'
            )
        elif lifted and all(line.keyword == "only" and self._covers(line, here.address) for line in lifted):
            message = (
                "this apply: line is under the only: line that it would lift, so it is out of play when it is needed"
            )
            context.report(
                "never-lifts", message, here.span, 'add its condition to the only: line with "or"', severity="warning"
            )

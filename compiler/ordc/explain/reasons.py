"""Why a node came to what it did, as a tree of reasons in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ordc.base.diagnostics import cite
from ordc.explain.answers import answer
from ordc.explain.english import unconverted, value_words
from ordc.explain.phrasing import comparison, given_by, shown, statement
from ordc.graph.analysis import ranked
from ordc.graph.nodes import (
    COMPARISONS,
    Bar,
    Decision,
    Fact,
    Gate,
    Junction,
    Lookup,
    NodeId,
    Operation,
    Rule,
    Step,
    bars,
)
from ordc.run.evaluate import Trace, open_cells, telling_axes
from ordc.run.results import outcome_of
from ordc.run.settle import settle
from ordc.run.states import Conflict, Fault, Unknown, Unsettled

NO_EXEMPTION = "no exemption applies"
MAX_DEPTH = 12
"""How many definitions and outcomes deep an explanation goes. Past that, ask why of the one that it stops at."""


@dataclass(frozen=True, slots=True)
class Reason:
    text: str
    cites: tuple[str, ...] = ()
    reasons: tuple[Reason, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "cites": list(self.cites), "reasons": [reason.to_dict() for reason in self.reasons]}


def _reason(text: str, address: str, reasons: Iterable[Reason] = ()) -> Reason:
    return Reason(text, (address,) if address else (), tuple(dict.fromkeys(reasons)))


class Reasoner:
    """Gives the reasons for one explanation. A definition, outcome or line is opened up only where it first comes."""

    def __init__(self, trace: Trace) -> None:
        self._trace, self._program, self._nodes, self._states = trace, trace.program, trace.program.nodes, trace.states
        self._depth = 0
        self._opened: set[NodeId] = set()

    def of_node(self, root: NodeId) -> Iterator[Reason]:
        """The comparisons and named things that made a condition or a value what it is."""
        pending = [root]
        while pending:
            index = pending.pop()
            match node := self._nodes[index]:
                case Junction():
                    pending += reversed(self._deciding(index, node))
                case Operation() if node.operator in COMPARISONS:
                    yield self._comparison(index, node)
                case Operation():
                    pending += reversed(node.arguments)
                case Lookup():
                    yield from self._table(node)
                case Fact():
                    yield Reason(f"{node.name}: {shown(self._trace, index)}")
                case Decision() | Step():
                    yield self._named(index, node)

    def _deciding(self, index: NodeId, node: Junction) -> list[NodeId]:
        state = self._states[index]
        if isinstance(state, Unsettled):
            return [part for part in node.arguments if isinstance(self._states[part], Unsettled)]
        deciding = [part for part in node.arguments if self._states[part] is state]
        # One part is reason enough for a failed "and" or a true "or".
        return deciding[:1] if state is (node.operator == "any") else deciding

    def _comparison(self, index: NodeId, node: Operation) -> Reason:
        sides = (unconverted(self._program, side) for side in node.arguments)
        worked_out = (side for side in sides if not isinstance(self._nodes[side], Fact))
        below = (reason for side in worked_out for reason in self.of_node(side))
        return _reason(comparison(self._trace, index, node), node.origin.address, below)

    def _table(self, node: Lookup) -> Iterator[Reason]:
        for place, axis in enumerate(node.axes):
            possible = [condition for condition in axis if self._states[condition] is not False]
            if self._states[possible[0]] is True or place in telling_axes(node, self._states):
                yield from self.of_node(possible[0])
        if len(cells := set(open_cells(node, self._states).values())) == 1:
            yield from self.of_node(cells.pop())

    def _named(self, index: NodeId, node: Decision | Step) -> Reason:
        below: tuple[Reason, ...] = ()
        if index not in self._opened and self._depth < MAX_DEPTH:
            self._depth += 1
            below = self.inside(index, node)
            self._depth -= 1
        if isinstance(node, Decision):
            if isinstance(self._states[index], Fault):
                return Reason(f"{node.name}: {shown(self._trace, index)}")
            outcome = outcome_of(self._trace, node)
            return Reason(f"{node.name}: {answer(node, outcome)}", outcome.cites, below)
        if node.role == "definition":
            return _reason(f"{node.name}: {shown(self._trace, index)}", node.origin.address, below)
        return _reason(
            statement(self._trace, index), node.name if node.role == "provision" else node.origin.address, below
        )

    def inside(self, index: NodeId, node: Decision | Step) -> tuple[Reason, ...]:
        self._opened.add(index)
        if isinstance(node, Decision):
            found = self._decision(node)
        elif node.role == "provision":
            found = self.of_gate(self._program.gates[node.name])
        else:
            found = self._working(node.argument)
        return tuple(dict.fromkeys(found))

    def _working(self, value: NodeId) -> Iterator[Reason]:
        node = self._nodes[unconverted(self._program, value)]
        if isinstance(node, Operation) and node.type.kind != "boolean":
            yield _reason(f"it is {value_words(self._program, value)}", node.origin.address, self.of_node(value))
        else:
            yield from self.of_node(value)

    def of_gate(self, gate: Gate) -> Iterator[Reason]:
        """Why a provision is in play, is not, or may not be."""
        state = self._states[gate.test]
        found = sorted(bars(gate), key=lambda bar: self._nodes[bar.line].origin.span)
        if state is False:
            found = [bar for bar in found if self._states[bar.clear] is False]
        elif state is not True:
            found = [bar for bar in found if self._states[bar.clear] is not True]
        idle = [
            bar for bar in found if self._program.step(bar.line).role == "exempt" and self._states[bar.passes] is True
        ]
        for bar in found:
            if bar not in idle:
                yield from self._bar(bar)
        if fresh := [bar.line for bar in idle if bar.line not in self._opened]:
            self._opened.update(fresh)
            yield Reason(NO_EXEMPTION, self._program.in_document_order(self._nodes[at].origin.address for at in fresh))

    def _bar(self, bar: Bar) -> Iterator[Reason]:
        step, passes = self._program.step(bar.line), self._states[bar.passes]
        grounds = self.of_node(step.argument)
        if passes is True:
            yield from grounds
            return
        if self._states[bar.clear] is True:
            lifter = self._program.step(next(lift for lift in bar.lifts if self._states[lift] is True))
            text = f"{lifter.name} applies despite {cite(step.origin.address)}"
            yield _reason(text, lifter.origin.address, () if lifter.when is None else self.of_node(lifter.when))
            return
        if step.role == "exempt":
            text = f"the site {'is' if passes is False else 'may be'} exempt from {step.name}"
        elif step.role == "only":
            text = f"{step.name} {'does not' if passes is False else 'may not'} reach this site"
        else:
            text = f"{step.name} is not in force on that day"
        yield _reason(
            text, step.origin.address, [*grounds, *(reason for lift in bar.lifts for reason in self.of_node(lift))]
        )

    def _decision(self, node: Decision) -> Iterator[Reason]:
        settlement, states = settle(node, self._states), self._states
        if isinstance(settlement.state, Unknown) and not settlement.rules:
            return
        if settlement.state is None and not settlement.rules:
            yield from self._none_holds(node)
            return
        others = [rule for rule in node.rules if states[rule.wins] is True and rule not in settlement.rules]
        if len(settlement.rules) == 1 and not others and not isinstance(settlement.state, Unsettled):
            yield from self._rule(node, settlement.rules[0])
        else:
            shared = {rule.gate for rule in settlement.rules}
            for rule in sorted([*settlement.rules, *others], key=lambda rule: rule.origin.span):
                gives = "gives" if states[rule.wins] is True else "may give"
                own = self._rule(node, rule, with_gate=len(shared) > 1 or rule.gate not in shared)
                yield _reason(f"this {gives} {given_by(self._trace, rule)}", rule.origin.address, own)
            if len(shared) == 1:
                yield from self.of_gate(shared.pop())
        if others and node.combination in ("greatest", "least"):
            yield _reason(f"the {node.combination} of these is taken", node.origin.address)
        if isinstance(settlement.state, Conflict) and all(
            not isinstance(states[rule.value], Unsettled) and states[rule.wins] is True for rule in settlement.rules
        ):
            yield Reason("they disagree, and nothing says which prevails")

    def _none_holds(self, node: Decision) -> Iterator[Reason]:
        for gate in dict.fromkeys(rule.gate for rule in node.rules):
            if self._states[gate.test] is False:
                yield from self.of_gate(gate)
        for rule in node.rules:
            if self._states[rule.wins] is not False:
                yield _reason("if this rule holds, it gives not applicable", rule.origin.address)
            elif self._states[rule.gate.test] is not False and self._states[rule.holds] is False:
                yield self._failed(rule)

    def _failed(self, rule: Rule) -> Reason:
        text = f"the rule that gives {value_words(self._program, rule.value)}"
        if isinstance(self._nodes[rule.value], Lookup):
            text = "the table's rule" if rule.requirement is None else "the case for this requirement"
        shut = self._states[rule.gate.test] is False and self._states[rule.condition] is not False
        return _reason(
            f"{text} does not hold",
            rule.origin.address,
            self.of_gate(rule.gate) if shut else self.of_node(rule.condition),
        )

    def _rule(self, node: Decision, rule: Rule, with_gate: bool = True) -> Iterator[Reason]:
        states = self._states
        if (condition := rule.when if states[rule.condition] is True else rule.condition) is not None:
            yield from self.of_node(condition)
        yield from self._working(rule.value) if rule.requirement is None else self.of_node(rule.requirement)
        for other in ranked(node, rule, upward=False):
            if states[other.holds] is True and not other.otherwise:
                yield _reason(f"this replaces {given_by(self._trace, other)}", other.origin.address)
        for other in ranked(node, rule, upward=True):
            if states[other.holds] is False:
                yield self._failed(other)
            elif states[rule.wins] is not True and states[other.wins] is False:
                yield _reason("a rule above it may hold", other.origin.address, self.of_node(other.condition))
        if with_gate:
            yield from self.of_gate(rule.gate)

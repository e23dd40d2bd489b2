"""Why a node came to what it did, as a tree of reasons in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ordc.base.diagnostics import cite
from ordc.graph.english import condition_words, unconverted, value_words, verb
from ordc.graph.nodes import (
    COMPARISONS,
    Bar,
    Constant,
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
from ordc.graph.values import show
from ordc.interpreter.answers import answer
from ordc.interpreter.evaluate import Trace, open_cells, telling_axes
from ordc.interpreter.results import outcome_of
from ordc.interpreter.settle import settle
from ordc.interpreter.states import Conflict, Fault, Unknown, Unsettled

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
                    pending += reversed(self._deciding(index, node.arguments))
                case Operation() if node.operator in COMPARISONS:
                    yield self._comparison(index, node)
                case Operation():
                    pending += reversed(node.arguments)
                case Lookup():
                    yield from self._table(node)
                case Fact():
                    yield Reason(f"{node.name}: {self._shown(index)}")
                case Decision() | Step():
                    yield self._named(index, node)

    def _deciding(self, junction: NodeId, parts: Sequence[NodeId]) -> list[NodeId]:
        state = self._states[junction]
        if isinstance(state, Unsettled):
            return [part for part in parts if isinstance(self._states[part], Unsettled)]
        deciding = [part for part in parts if self._states[part] is state]
        # One part is reason enough for a failed "and" or a true "or".
        return deciding[:1] if state is (getattr(self._nodes[junction], "operator", "") == "any") else deciding

    def _shown(self, index: NodeId) -> str:
        node, state = self._nodes[index], self._states[index]
        match state:
            case Unknown():
                return "not known"
            case Conflict():
                return "in conflict"
            case Fault():
                return f"it {state.message}"
            case None if not isinstance(node, Fact):
                return "not applicable"
        assumed = isinstance(node, Fact) and node.key not in self._trace.facts
        return show(state, node.type) + (", assumed" if assumed else "")

    def _comparison(self, index: NodeId, node: Operation) -> Reason:
        state = self._states[index]
        sides = [unconverted(self._program, side) for side in node.arguments]
        left, right = (self._side(side, compared) for side, compared in zip(sides, node.arguments, strict=True))
        if isinstance(state, Unsettled):
            text = f"it is open whether {left} {verb(self._program, node)} {right}"
        elif any(self._states[side] is None for side in sides):
            text = f"{left} cannot be compared with {right}"
        elif isinstance(self._states[sides[0]], str) and isinstance(self._nodes[sides[1]], Constant):
            is_among = node.operator != "unequal" if state else node.operator == "unequal"
            text = f"{value_words(self._program, sides[0])} is {self._chosen(sides[0])}" + (
                "" if is_among else f", not {right}"
            )
        else:
            text = f"{left} {verb(self._program, node, state is True)} {right}"
        worked_out = (
            reason for side in sides if not isinstance(self._nodes[side], Fact) for reason in self.of_node(side)
        )
        return _reason(text, node.origin.address, worked_out)

    def _chosen(self, index: NodeId) -> str:
        choice = self._states[index]
        return self._shown(index).replace(f"{choice}", f'"{choice}"', 1)

    def _side(self, index: NodeId, compared: NodeId) -> str:
        """One side of a comparison, with the number compared wherever its words do not give it."""
        words, node, state = value_words(self._program, index), self._nodes[index], self._states[index]
        if isinstance(node, Constant):
            unit = node.type.unit
            written_in_it = not unit.dimension or any(name in words for name in (unit.singular, unit.plural))
            return words if written_in_it else f"{words} ({self._shown(index)})"
        if isinstance(state, Unknown):
            return words
        return f"{words} ({self._shown(compared if node.type.unit.dimension == () and compared != index else index)})"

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
                return Reason(f"{node.name}: {self._shown(index)}")
            outcome = outcome_of(self._trace, node)
            return Reason(f"{node.name}: {answer(node, outcome)}", outcome.cites, below)
        if node.role == "definition":
            return _reason(f"{node.name}: {self._shown(index)}", node.origin.address, below)
        return _reason(self.statement(index), node.name if node.role == "provision" else node.origin.address, below)

    def statement(self, condition: NodeId) -> str:
        state = self._states[condition]
        words = condition_words(self._program, condition, state is not False)
        return f"it is open whether {words}" if isinstance(state, Unsettled) else words

    def inside(self, index: NodeId, node: Decision | Step) -> tuple[Reason, ...]:
        self._opened.add(index)
        if isinstance(node, Decision):
            found = self._decision(node)
        else:
            found = (
                self.of_gate(self._program.gates[node.name])
                if node.role == "provision"
                else self._working(node.argument)
            )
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
        if state is not True:
            found = [
                bar
                for bar in found
                if self._states[bar.clear] is not True and (state is not False or self._states[bar.clear] is False)
            ]
        idle = [bar for bar in found if self._step(bar).role == "exempt" and self._states[bar.passes] is True]
        for bar in found:
            if bar not in idle:
                yield from self._bar(bar)
        if fresh := [bar.line for bar in idle if bar.line not in self._opened]:
            self._opened.update(fresh)
            yield Reason(NO_EXEMPTION, self._program.in_document_order(self._nodes[at].origin.address for at in fresh))

    def _step(self, bar: Bar) -> Step:
        step = self._nodes[bar.line]
        assert isinstance(step, Step)
        return step

    def _bar(self, bar: Bar) -> Iterator[Reason]:
        step, passes = self._step(bar), self._states[bar.passes]
        grounds = self.of_node(step.argument)
        if passes is True:
            yield from grounds
            return
        if self._states[bar.clear] is True:
            lift = next(lift for lift in bar.lifts if self._states[lift] is True)
            lifter = self._nodes[lift]
            assert isinstance(lifter, Step)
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
                yield _reason(f"this {gives} {self._gives(rule)}", rule.origin.address, own)
            if len(shared) == 1:
                yield from self.of_gate(shared.pop())
        if others and node.combination in ("greatest", "least"):
            yield _reason(f"the {node.combination} of these is taken", node.origin.address)
        if isinstance(settlement.state, Conflict) and all(
            not isinstance(states[rule.value], Unsettled) and states[rule.wins] is True for rule in settlement.rules
        ):
            yield Reason("they disagree, and nothing says which prevails")

    def _gives(self, rule: Rule) -> str:
        if not isinstance(self._states[rule.value], Unsettled):
            return self._shown(rule.value)
        return value_words(self._program, rule.value) if rule.requirement is None else "the verdict"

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
        for other in _related(node, rule, upward=False):
            if states[other.holds] is True and not other.otherwise:
                yield _reason(f"this replaces {self._gives(other)}", other.origin.address)
        for other in _related(node, rule, upward=True):
            if states[other.holds] is False:
                yield self._failed(other)
            elif states[rule.wins] is not True and states[other.wins] is False:
                yield _reason("a rule above it may hold", other.origin.address, self.of_node(other.condition))
        if with_gate:
            yield from self.of_gate(rule.gate)


def _related(decision: Decision, rule: Rule, upward: bool) -> list[Rule]:
    """The rules that outrank this one, or that it outranks."""
    steps: dict[int, list[int]] = {place: [] for place in range(len(decision.rules))}
    for lower, each in enumerate(decision.rules):
        for higher in each.outranked_by:
            steps[lower if upward else higher].append(higher if upward else lower)
    reached: set[int] = set()
    pending = list(steps[decision.rules.index(rule)])
    while pending:
        if (place := pending.pop()) not in reached:
            reached.add(place)
            pending += steps[place]
    return [decision.rules[place] for place in sorted(reached)]

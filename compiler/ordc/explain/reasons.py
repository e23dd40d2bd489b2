"""Why a node came to what it did, as a tree of reasons in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, assert_never

from ordc.base.diagnostics import cite
from ordc.explain.answers import answer, kind_of
from ordc.explain.english import is_test, name_of, subject_at, unconverted, value_words
from ordc.explain.grounds import MAX_DEPTH, deciding, grounds
from ordc.explain.items import ITEMS_SHOWN, own_words
from ordc.explain.phrases import say
from ordc.explain.phrasing import bare_value, comparison, given_by, shown, statement
from ordc.graph.analysis import needs, ranked
from ordc.graph.nodes import (
    Bar,
    Constant,
    Decision,
    Fact,
    Fold,
    Gate,
    ItemList,
    Junction,
    Lookup,
    NodeId,
    Operation,
    Rule,
    Step,
    bars,
)
from ordc.run.evaluate import open_cells, telling_axes
from ordc.run.folds import Share, shares
from ordc.run.gaps import gap_holds, gaps_of
from ordc.run.outcomes import outcome_of
from ordc.run.settle import settle
from ordc.run.states import Conflict, Fault, Unknown, Unsettled
from ordc.run.traces import Trace


@dataclass(frozen=True, slots=True)
class Reason:
    text: str
    cites: tuple[str, ...] = ()
    reasons: tuple[Reason, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "cites": list(self.cites), "reasons": [reason.to_dict() for reason in self.reasons]}


def _reason(text: str, address: str, reasons: Iterable[Reason] = ()) -> Reason:
    return Reason(text, (address,) if address else (), tuple(dict.fromkeys(reasons)))


def _tells(share: Share, whole: object) -> bool:
    is_open = isinstance(share.kept, Unsettled) or isinstance(share.value, Unsettled)
    return share.kept is not False and (is_open or (share.value == whole and type(share.value) is type(whole)))


class Reasoner:
    """Gives the reasons for one explanation. A definition, outcome or line is opened up only where it first comes."""

    def __init__(self, trace: Trace, outer: Reasoner | None = None) -> None:
        self._trace, self._program, self._nodes, self._states = trace, trace.program, trace.program.nodes, trace.states
        self._depth: int = outer._depth if outer else 0
        self._opened: set[tuple[Trace, NodeId]] = outer._opened if outer else set()

    def _is_fresh(self, index: NodeId) -> bool:
        """Whether a node is now opened for the first time, for the item that it belongs to."""
        level = self._program.levels[index]
        key = (next(trace for trace in self._trace.lineage() if trace.level == level), index)
        fresh = key not in self._opened
        self._opened.add(key)
        return fresh

    def of_node(self, root: NodeId) -> Iterator[Reason]:
        """The comparisons and named things that made a condition or a value what it is."""
        pending = [root]
        while pending:
            index = pending.pop()
            match node := self._nodes[index]:
                case Junction():
                    pending += reversed(deciding(self._trace, index, node))
                case Operation() if is_test(node):
                    yield self._comparison(index, node)
                case Operation():
                    pending += reversed(node.arguments)
                case Lookup():
                    yield from self._table(node)
                case Fact() | ItemList():
                    yield Reason(self._said(index))
                case Fold():
                    yield _reason(self._said(index), node.origin.address, self._items(index, node))
                case Decision() | Step():
                    yield self._named(index, node)
                case Constant():
                    pass
                case _:
                    assert_never(node)

    def _said(self, index: NodeId) -> str:
        state = self._states[index]
        if self._nodes[index].type.kind == "boolean" and isinstance(state, bool | Unknown):
            return statement(self._trace, index)
        return say("valued", name=value_words(self._program, index), value=shown(self._trace, index))

    def _comparison(self, index: NodeId, node: Operation) -> Reason:
        sides = (unconverted(self._program, side) for side in node.arguments)
        worked_out = (side for side in sides if not isinstance(self._nodes[side], Fact))
        below = (reason for side in worked_out for reason in self.of_node(side))
        return _reason(comparison(self._trace, index, node), node.origin.address, below)

    def _items(self, index: NodeId, node: Fold) -> Iterator[Reason]:
        """What each item brings to a fold. Of a long list, those that settle it or hold it open come first."""
        items, state, found = self._nodes[node.over], self._states[index], list(shares(node, self._trace))
        assert isinstance(items, ItemList)
        if not self._is_fresh(index):
            return
        if not found or found[0].item.standing != "there":
            words = say("list unknown" if found else "list empty", items=name_of(self._program, items))
            yield Reason(words if found or items.key in self._trace.facts else say("assumed clause", words=words))
            return
        if len(found) > ITEMS_SHOWN:
            found.sort(key=lambda share: not _tells(share, state))
        for share in found[:ITEMS_SHOWN]:
            yield Reasoner(share.item, self)._share(node, share)
        if len(found) > ITEMS_SHOWN:
            yield Reason(say("and more", count=f"{len(found) - ITEMS_SHOWN:,}"))

    def _share(self, node: Fold, share: Share) -> Reason:
        item, tests = own_words(self._trace), [] if node.where is None else [node.where]
        if share.kept is False:
            absent = [
                at for part in (*tests, node.value) for at in needs(self._nodes, part) if self._states[at] is None
            ]
            fails = node.where is not None and self._states[node.where] is False
            causes = tests if fails else absent or [node.keep]
            return _reason(say("left out", item=item), "", (why for at in causes for why in self.of_node(at)))
        below = [reason for part in (*tests, node.value) for reason in self.of_node(part)]
        if share.kept is not True:
            return _reason(say("may be left out", item=item), "", below)
        words = say("counts") if isinstance(self._nodes[node.value], Constant) else bare_value(self._trace, node.value)
        is_plain = isinstance(self._nodes[node.value], Fact) and self._nodes[node.value].type.kind != "boolean"
        if is_plain:
            words, below = shown(self._trace, node.value), below[:-1]
        return _reason(say("of item", item=item, words=words), "", below)

    def _table(self, node: Lookup) -> Iterator[Reason]:
        for place, axis in enumerate(node.axes):
            possible = [condition for condition in axis if self._states[condition] is not False]
            if self._states[possible[0]] is True or place in telling_axes(node, self._states):
                yield from self.of_node(possible[0])
        if len(cells := set(open_cells(node, self._states).values())) == 1:
            yield from self.of_node(cells.pop())

    def _named(self, index: NodeId, node: Decision | Step) -> Reason:
        below: tuple[Reason, ...] = ()
        if self._depth < MAX_DEPTH and self._is_fresh(index):
            self._depth += 1
            below = self.inside(index, node)
            self._depth -= 1
        if isinstance(node, Decision) and not isinstance(self._states[index], Fault):
            outcome = outcome_of(self._trace, node)
            if node.type.kind == "boolean" and kind_of(node, outcome) in ("answer", "no", "exempt"):
                return Reason(statement(self._trace, index), outcome.cites, below)
            words = answer(self._program, node, outcome)
            return Reason(say("valued", name=name_of(self._program, node), value=words), outcome.cites, below)
        if isinstance(node, Decision) or node.role == "definition":
            return _reason(self._said(index), node.origin.address, below)
        address = node.name if node.role == "provision" else node.origin.address
        return _reason(statement(self._trace, index), address, below)

    def inside(self, index: NodeId, node: Decision | Step) -> tuple[Reason, ...]:
        self._is_fresh(index)
        if isinstance(node, Decision):
            found: Iterable[Reason] = [*self._decision(node), *self._remarks(index, node)]
        elif node.role == "provision":
            found = self.of_gate(self._program.gates[node.name])
        else:
            found = self._working(node.argument)
        return tuple(dict.fromkeys(found))

    def _working(self, value: NodeId) -> Iterator[Reason]:
        node = self._nodes[unconverted(self._program, value)]
        if isinstance(node, Operation) and node.type.kind != "boolean":
            words = say("worked out", formula=value_words(self._program, value))
            yield _reason(words, node.origin.address, self.of_node(value))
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
        if fresh := [bar.line for bar in idle if self._is_fresh(bar.line)]:
            yield self._no_exemption(fresh)

    def _no_exemption(self, lines: Iterable[NodeId]) -> Reason:
        """With each fact that rules one out, once."""
        ruled_out: dict[str, list[str]] = {}
        addresses = []
        for step in map(self._program.step, lines):
            addresses.append(step.origin.address)
            fails = step.when if step.when is not None and self._states[step.when] is False else step.argument
            for ground in grounds(self._trace, fails):
                ruled_out.setdefault(ground.text, []).append(step.origin.address)
        in_order = self._program.in_document_order
        below = tuple(Reason(text, in_order(cited)) for text, cited in ruled_out.items())
        return Reason(say("no exemption"), in_order(addresses), below)

    def _bar(self, bar: Bar) -> Iterator[Reason]:
        step, passes = self._program.step(bar.line), self._states[bar.passes]
        causes = self.of_node(step.argument)
        if passes is True:
            yield from causes
            return
        if self._states[bar.clear] is True:
            lifter = self._program.step(next(lift for lift in bar.lifts if self._states[lift] is True))
            text = say("lifted", provisions=lifter.name, cite=cite(step.origin.address))
            yield _reason(text, lifter.origin.address, () if lifter.when is None else self.of_node(lifter.when))
            return
        phrase = {"exempt": "exempt", "only": "out of reach"}.get(step.role, "not in force")
        phrase = phrase if passes is False or step.role == "in force" else f"maybe {phrase}"
        text = say(phrase, subject=subject_at(self._program, self._program.levels[bar.line]), provisions=step.name)
        yield _reason(
            text, step.origin.address, [*causes, *(reason for lift in bar.lifts for reason in self.of_node(lift))]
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
                gives = say("gives" if states[rule.wins] is True else "may give", value=given_by(self._trace, rule))
                own = self._rule(node, rule, with_gate=len(shared) > 1 or rule.gate not in shared)
                yield _reason(gives, rule.origin.address, own)
            if len(shared) == 1:
                yield from self.of_gate(shared.pop())
        if others and node.combination in ("greatest", "least"):
            yield _reason(say("combined", combination=node.combination), node.origin.address)
        if isinstance(settlement.state, Conflict) and all(
            not isinstance(states[rule.value], Unsettled) and states[rule.wins] is True for rule in settlement.rules
        ):
            yield Reason(say("disagree"))

    def _remarks(self, index: NodeId, node: Decision) -> Iterator[Reason]:
        """An official's ruling on it, or a gap that it may fall into."""
        ruling = self._trace.ruling_on(node)
        if ruling and ruling.reasons and self._states[index] != settle(node, self._states).state:
            yield Reason(say("ruling reasons", reasons=ruling.reasons))
        for gap in gaps_of(self._trace, node) if self._states[index] is None else ():
            if (state := gap_holds(self._trace, gap)) is not False:
                yield _reason(
                    say("in gap" if state is True else "maybe in gap"), gap.origin.address, self.of_node(gap.when)
                )

    def _none_holds(self, node: Decision) -> Iterator[Reason]:
        for gate in dict.fromkeys(rule.gate for rule in node.rules):
            if self._states[gate.test] is False:
                yield from self.of_gate(gate)
        for rule in node.rules:
            if self._states[rule.wins] is not False:
                yield _reason(say("gives nothing"), rule.origin.address)
            elif self._states[rule.gate.test] is not False and self._states[rule.holds] is False:
                yield self._failed(rule)

    def _failed(self, rule: Rule) -> Reason:
        text = say("rule fails", value=value_words(self._program, rule.value))
        if isinstance(self._nodes[rule.value], Lookup):
            text = say("table fails" if rule.requirement is None else "case fails")
        shut = self._states[rule.gate.test] is False and self._states[rule.condition] is not False
        return _reason(
            text,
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
                yield _reason(say("replaces", value=given_by(self._trace, other)), other.origin.address)
        for other in ranked(node, rule, upward=True):
            if states[other.holds] is False:
                yield self._failed(other)
            elif states[rule.wins] is not True and states[other.wins] is False:
                yield _reason(say("may be outranked"), other.origin.address, self.of_node(other.condition))
        if with_gate:
            yield from self.of_gate(rule.gate)

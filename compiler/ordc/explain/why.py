"""The answer to "why?": for an outcome, a definition or a provision."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized
from ordc.explain.answers import headline
from ordc.explain.english import label_of, name_of
from ordc.explain.items import ITEMS_SHOWN, asked_for, holder_of, item_words, prefix_of
from ordc.explain.phrases import say
from ordc.explain.phrasing import bare_value, statement
from ordc.explain.reasons import Reason, Reasoner
from ordc.explain.rules import line_words, lines_by_address
from ordc.graph.nodes import Decision, Gate, NodeId, Step, inputs
from ordc.graph.program import Program, Reading
from ordc.graph.values import Value, to_json
from ordc.run.assumptions import assumed
from ordc.run.outcomes import no_text, outcome_of, status_of
from ordc.run.settle import needed_lifts, removals
from ordc.run.states import Conflict, State, Unknown, Unsettled, joined, unknown_among
from ordc.run.traces import Trace

_PROVISION = {"not_applicable": "does not apply", "conflict": "applies in conflict", "unknown": "may apply"}

Told = tuple[dict[str, Any], Reason]
"""A result as JSON has it, and its reasons."""


@dataclass(frozen=True, slots=True)
class Explanation:
    result: Mapping[str, Any]
    """The status, and the value, citations or missing facts, as an outcome has them in JSON."""
    tree: Reason
    readings: tuple[Reading, ...]
    assumed: Mapping[str, Value]

    def to_dict(self, program: Program) -> dict[str, Any]:
        return {
            **self.result,
            "cites": list(self.tree.cites),
            "tree": self.tree.to_dict(),
            "readings": [
                {"address": at.origin.address, "text": at.text, "by": at.author or None} for at in self.readings
            ],
            "assumed": {at: to_json(value, asked_for(program, at).type) for at, value in self.assumed.items()},
        }


def explain_name(trace: Trace, key: str) -> Explanation:
    """Of an outcome or a definition, for a site or for one of its items."""
    index = trace.program.outcomes[key] if key in trace.program.outcomes else trace.program.definitions[key]
    return _explanation(trace, told_of(trace, index), [index])


def told_of(trace: Trace, index: NodeId) -> Told:
    program, node = trace.program, trace.program.nodes[index]
    assert isinstance(node, Decision | Step)

    def head(each: Trace) -> Told:
        if isinstance(node, Decision):
            outcome = outcome_of(each, node)
            return outcome.to_dict(), Reason(headline(program, node, outcome), outcome.cites)
        state = each.states[index]
        words = say("not settled") if isinstance(state, Unsettled) else bare_value(each, index)
        text = say("valued", name=label_of(program, node), value=words)
        text = capitalized(statement(each, index)) if isinstance(state, bool) else text
        return _result(each, state, index), Reason(text, tuple(filter(None, [node.origin.address])))

    def tell(each: Trace, reasoner: Reasoner) -> Told:
        result, reason = head(each)
        return result, replace(reason, reasons=reasoner.inside(index, node))

    level = program.levels[index]
    trace = holder_of(trace, level)
    if alone := _alone(trace, level):
        return tell(alone, Reasoner(alone))
    if isinstance(node, Decision):
        result, reason = head(trace)
    else:
        result = _together(trace, level, index, head)
        words = say("by item" if result["status"] == "by_item" else "for each item")
        reason = Reason(say("valued", name=label_of(program, node), value=words), (node.origin.address,))
    return result, replace(reason, reasons=_each_item(trace, level, tell))


def explain_provision(trace: Trace, address: str) -> Explanation:
    """Whether a provision is in play. One that holds only exemptions or overrides applies when one of them does."""
    program = trace.program
    exceptions = _exceptions_in(program, address)
    roots = exceptions or [program.gates[address].test]
    deepest = max(roots, key=lambda root: len(program.nesting(program.levels[root])))
    level = program.levels[deepest]
    trace = holder_of(trace, level)
    # Exceptions for the items of another list cannot be told of these items.
    exceptions = [root for root in exceptions if program.levels[root] in ("", *program.nesting(level))]

    def tell(each: Trace, reasoner: Reasoner) -> Told:
        found = _by_exceptions(each, reasoner, exceptions) if exceptions else _by_gate(each, reasoner, address)
        state, cites, reasons = _unless_unheld(each, address, found[0]), found[1], found[2]
        result = _result(each, None if state is False else state, None)
        cites = list(state.cites) if isinstance(state, Conflict) else [] if isinstance(state, Unsettled) else cites
        below = () if result.get("no_text") else tuple(reasons)
        return result, Reason(_provision_words(address, result), program.in_document_order(cites), below)

    if alone := _alone(trace, level):
        return _explanation(trace, tell(alone, Reasoner(alone)), roots)
    result = _together(trace, level, deepest, lambda each: tell(each, Reasoner(each)))
    tree = Reason(_provision_words(address, result), (address,), _each_item(trace, level, tell))
    return _explanation(trace, (result, tree), roots)


def _exceptions_in(program: Program, address: str) -> list[NodeId]:
    """The exemptions and overrides of a provision that has no rule in or below it."""
    by_address = lines_by_address(program)
    lines = [line for at, found in by_address.items() if address in program.lineage(at) for line in found]
    if any(not isinstance(line, Step) for line in lines):
        return []
    steps = ((index, node) for index, node in enumerate(program.nodes) if isinstance(node, Step))
    return [index for index, step in steps if step.role in ("exempt", "apply") and step in lines]


def _outcomes_ruled(program: Program, address: str) -> list[NodeId]:
    outcomes = program.outcomes.items()
    return [at for key, at in outcomes if any(rule.origin.address == address for rule in program.decision(key).rules)]


def _provision_words(address: str, result: Mapping[str, Any]) -> str:
    phrase = "applies by item" if result["status"] == "by_item" else _PROVISION.get(result["status"], "applies")
    return say("has no text" if result.get("no_text") else phrase, cite=cite(address))


def _alone(trace: Trace, level: str) -> Trace | None:
    """The one trace at a level, where there is no need to say which item is meant."""
    found = trace.at_level(level)
    return found[0] if len(found) == 1 and found[0].is_there and found[0].path == trace.path else None


def _together(trace: Trace, level: str, index: NodeId, tell: Callable[[Trace], Told]) -> dict[str, Any]:
    """The result on which all the items agree, if they do."""
    items = trace.at_level(level)
    if waiting := unknown_among(each.rooted(each.for_all_it_may_be(each.states[index])) for each in items):
        return _result(trace, waiting, None)
    first, *others = [tell(each)[0] for each in items] or [{"status": "not_applicable"}]
    return first if all(other == first for other in others) else {"status": "by_item"}


def _each_item(trace: Trace, level: str, tell: Callable[[Trace, Reasoner], Told]) -> tuple[Reason, ...]:
    program, shared = trace.program, Reasoner(trace)
    items = trace.at_level(level)
    there = [item for item in items if item.is_there]
    found = []
    for item in there[:ITEMS_SHOWN]:
        reason = tell(item, Reasoner(item, shared))[1]
        named = item_words(item)
        found.append(replace(reason, text=say("of item", item=named, words=reason.text)) if named else reason)
    if len(there) > ITEMS_SHOWN:
        found.append(Reason(say("and more", count=f"{len(there) - ITEMS_SHOWN:,}")))
    if len(there) < len(items) or not items:
        found.append(
            Reason(say("list unknown" if items else "list empty", items=name_of(program, program.item_list(level))))
        )
    return tuple(found)


def _by_exceptions(trace: Trace, reasoner: Reasoner, lines: Sequence[NodeId]) -> tuple[State, list[str], list[Reason]]:
    program, state = trace.program, joined([trace.states[line] for line in lines], True)
    reasons = [
        Reason(
            f"{statement(trace, line)}. {line_words(program, step)}",
            (step.origin.address,),
            reasoner.inside(line, step),
        )
        for line, step in zip(lines, map(program.step, lines), strict=True)
        if state is not True or trace.states[line] is True
    ]
    return state, [reason.cites[0] for reason in reasons], reasons


def _by_gate(trace: Trace, reasoner: Reasoner, address: str) -> tuple[State, list[str], list[Reason]]:
    program, gate = trace.program, trace.program.gates[address]
    state, levels = trace.states[gate.test], [each.level for each in trace.lineage()]
    reasons = list(dict.fromkeys(reasoner.of_gate(gate))) or [Reason(say("no limit"))]
    for index in _outcomes_ruled(program, address) if state is True else ():
        reasons += reasoner.of_node(index) if program.levels[index] in levels else [told_of(trace, index)[1]]
    return state, _gate_cites(trace, gate, address), reasons


def _unless_unheld(trace: Trace, address: str, state: State) -> State:
    above = {"", *trace.program.lineage(address)}
    unheld = frozenset(at for at, since in trace.program.held_since.items() if at in above and trace.as_of < since)
    return Unknown(unheld=unheld) if unheld else state


def _gate_cites(trace: Trace, gate: Gate, address: str) -> list[str]:
    nodes, states = trace.program.nodes, trace.states
    return (
        removals(gate, nodes, states) if states[gate.test] is False else [address, *needed_lifts(gate, nodes, states)]
    )


def _result(trace: Trace, state: State, index: NodeId | None) -> dict[str, Any]:
    result: dict[str, Any] = {"status": status_of(state)}
    if result["status"] == "unknown":
        unheld = no_text(trace, state)
        return result | {"missing": list(trace.missing(state))} | ({"no_text": list(unheld)} if unheld else {})
    if state is None or isinstance(state, Unsettled):
        return result
    return result | {"value": state if index is None else to_json(state, trace.program.nodes[index].type)}


def _explanation(trace: Trace, told: Told, roots: Sequence[NodeId]) -> Explanation:
    *_, site = trace.lineage()
    taken = {
        path: value
        for path, value in assumed(site, roots).items()
        if path.startswith(trace.path) or trace.path.startswith(prefix_of(path))
    }
    return Explanation(*told, readings_behind(trace, told[1], roots), taken)


def readings_behind(trace: Trace, tree: Reason, roots: Iterable[NodeId]) -> tuple[Reading, ...]:
    """Those of the provisions that an explanation cites, and those about the outcomes that it uses."""
    program = trace.program
    provisions = {"", *(above for address in set(cited_in(tree)) for above in program.lineage(address))}
    used = list(roots)
    seen = set(used)
    for index in used if any(reading.about for reading in program.readings) else ():
        used += set(inputs(program.nodes[index])) - seen
        seen.update(inputs(program.nodes[index]))
    elsewhere = {
        gap.reading
        for gap in program.gaps
        for level in [program.levels[gap.when]]
        if all(each.states[gap.when] is False for each in holder_of(trace, level).at_level(level))
    }
    return tuple(
        at
        for at in program.readings
        if at not in elsewhere
        and (
            any(program.outcomes.get(key) in seen for key in at.about) if at.about else at.origin.address in provisions
        )
    )


def cited_in(reason: Reason, idle_exemptions: bool = True) -> Iterator[str]:
    if idle_exemptions or reason.text != say("no exemption"):
        yield from reason.cites
        for below in reason.reasons:
            yield from cited_in(below, idle_exemptions)

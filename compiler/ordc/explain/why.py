"""The answer to "why?": for an outcome, a definition or a provision."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized
from ordc.explain.answers import answer
from ordc.explain.english import line_words, lines_by_address
from ordc.explain.phrasing import statement
from ordc.explain.reasons import NO_EXEMPTION, Reason, Reasoner
from ordc.explain.summary import NO_ANSWER, gap_at
from ordc.graph.nodes import Decision, Gate, NodeId, Step
from ordc.graph.program import Program, Reading
from ordc.graph.values import Value, show, to_json
from ordc.run.evaluate import Trace
from ordc.run.results import assumed, no_text, outcome_of, status_of
from ordc.run.settle import needed_lifts, removals
from ordc.run.states import Conflict, State, Unknown, Unsettled, blocked_among, unknown_among

_IN_WORDS = {
    "not_applicable": "does not apply",
    "conflict": "turns on rules that conflict",
    "unknown": "may apply: more facts needed",
}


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
            "assumed": {key: to_json(value, program.fact(key).type) for key, value in self.assumed.items()},
        }


def explain_name(trace: Trace, key: str) -> Explanation:
    """Of an outcome or a definition."""
    program, reasoner = trace.program, Reasoner(trace)
    index = program.outcomes[key] if key in program.outcomes else program.definitions[key]
    node, state = program.nodes[index], trace.states[index]
    assert isinstance(node, Decision | Step)
    if isinstance(node, Decision):
        outcome = outcome_of(trace, node)
        words = NO_ANSWER if state is None and gap_at(trace, node) else answer(node, outcome)
        result, text, cites = outcome.to_dict(), f"{node.label}: {words}", outcome.cites
    else:
        result, cites = _result(trace, state, index), program.in_document_order(filter(None, [node.origin.address]))
        text = f"{capitalized(node.name)}: {'not settled' if isinstance(state, Unsettled) else show(state, node.type)}"
    return _explanation(trace, result, Reason(text, cites, reasoner.inside(index, node)), [index])


def explain_provision(trace: Trace, address: str) -> Explanation:
    """Whether a provision is in play. One that holds only exemptions or overrides applies when one of them does."""
    program, reasoner, states = trace.program, Reasoner(trace), trace.states
    lines = [
        line for at, found in lines_by_address(program).items() if address in program.lineage(at) for line in found
    ]
    rules = [line for line in lines if not isinstance(line, Step)]
    exceptions = [
        index
        for index, node in enumerate(program.nodes)
        if not rules and isinstance(node, Step) and node.role in ("exempt", "apply") and node in lines
    ]
    if exceptions:
        found = [states[index] for index in exceptions]
        state: State = True in found or unknown_among(found) or blocked_among(found) or False
        deciding = [index for index in exceptions if state is not True or states[index] is True]
        cites = [program.nodes[index].origin.address for index in deciding]
        reasons = [reason for index in deciding for reason in _exception(trace, reasoner, index)]
    else:
        gate = program.gates[address]
        state, cites = states[gate.test], _gate_cites(trace, gate, address)
        reasons = list(dict.fromkeys(reasoner.of_gate(gate))) or [Reason("nothing limits it")]
        for decision in dict.fromkeys(
            decision.key for decision, rule in rules if rule.origin.address == address and state is True
        ):
            reasons += reasoner.of_node(program.outcomes[decision])
    state = _unless_unheld(trace, address, state)
    result = _result(trace, None if state is False else state, None)
    cites = list(state.cites) if isinstance(state, Conflict) else [] if isinstance(state, Unsettled) else cites
    words = (
        "has no text in this source for that day"
        if result.get("no_text")
        else _IN_WORDS.get(result["status"], "applies")
    )
    tree = Reason(
        f"{cite(address)} {words}", program.in_document_order(cites), () if result.get("no_text") else tuple(reasons)
    )
    return _explanation(trace, result, tree, exceptions or [program.gates[address].test])


def _unless_unheld(trace: Trace, address: str, state: State) -> State:
    above = {"", *trace.program.lineage(address)}
    unheld = frozenset(at for at, since in trace.program.held_since.items() if at in above and trace.as_of < since)
    return Unknown(unheld=unheld) if unheld else state


def _exception(trace: Trace, reasoner: Reasoner, index: NodeId) -> Iterator[Reason]:
    step = trace.program.step(index)
    yield Reason(
        f"{statement(trace, index)}. {line_words(trace.program, step)}",
        (step.origin.address,),
        reasoner.inside(index, step),
    )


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


def _explanation(trace: Trace, result: dict[str, Any], tree: Reason, roots: list[NodeId]) -> Explanation:
    program = trace.program
    provisions = {"", *(above for address in cited_in(tree) for above in program.lineage(address))}
    outcomes = {node.key for index in program.needed_by(roots) if isinstance(node := program.nodes[index], Decision)}
    readings = (
        at
        for at in program.readings
        if (outcomes.intersection(at.about) if at.about else at.origin.address in provisions)
    )
    elsewhere = {gap.reading for gap in program.gaps if trace.states[gap.when] is False}
    return Explanation(result, tree, tuple(at for at in readings if at not in elsewhere), assumed(trace, roots))


def cited_in(reason: Reason, idle_exemptions: bool = True) -> Iterator[str]:
    if idle_exemptions or reason.text != NO_EXEMPTION:
        yield from reason.cites
    for below in reason.reasons:
        yield from cited_in(below, idle_exemptions)

"""Each outcome of one part of a site, in words, under the heading that it belongs to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ordc.base.diagnostics import cite_all, unbroken
from ordc.base.words import capitalized
from ordc.explain.answers import official, shortfall_words
from ordc.explain.english import condition_words, value_words, verb
from ordc.explain.phrasing import given_by, shown
from ordc.explain.summary import Entry, gap_at, in_brief
from ordc.graph.analysis import reachable
from ordc.graph.nodes import Decision, Fact, NodeId, Operation, Rule, Step
from ordc.outputs.report.model import Finding
from ordc.run.evaluate import Trace
from ordc.run.settle import settle
from ordc.run.states import Unsettled, unknown_among

_FACTS_NAMED = 6


def cites(addresses: Iterable[str]) -> str:
    return unbroken(cite_all(addresses))


def findings(trace: Trace, entry: Entry) -> Iterator[tuple[str, Finding]]:
    """The lists of the determination that an outcome goes in, each with its row."""
    decision, outcome = entry.decision, entry.outcome
    rules = settle(decision, trace.states).rules
    addresses = entry.cites or trace.program.in_document_order(rule.origin.address for rule in rules)
    if outcome.status in ("not_applicable", "unknown"):
        addresses = in_brief(trace.program, addresses)
    finding = Finding(
        name=decision.label, cites=cites(addresses or [decision.origin.address]), result=capitalized(entry.words)
    )
    heading, finding = _sorted(trace, entry, finding)
    if outcome.status != "not_applicable" and any(rule.requirement is not None for rule in rules):
        finding = _measured(trace, finding, [rule for rule in rules if trace.states[rule.wins] is True])
        yield "requirements", finding
    if heading:
        yield heading, finding


def _sorted(trace: Trace, entry: Entry, finding: Finding) -> tuple[str, Finding]:
    decision, outcome = entry.decision, entry.outcome
    shortfalls = "; ".join(map(shortfall_words, outcome.shortfalls))
    match outcome.status:
        case "conflict":
            return "conflicts", replace(finding, detail=_clash(trace, decision))
        case "unknown" if outcome.no_text:
            return "gaps", replace(finding, result="No text for that day", detail=f"{finding.result}.")
        case "unknown":
            return "undecided", _waiting(trace, finding, outcome.missing)
        case "not_applicable" if missing := gap_waits_for(trace, decision):
            return "undecided", _waiting(trace, finding, missing)
        case "not_applicable" if gap := gap_at(trace, decision):
            where = cites([gap.origin.address])
            return "gaps", replace(finding, result="The text gives no answer", detail=gap.reading.text, cites=where)
        case "not_applicable":
            return {"exempt": "exempt", "answer": "answers"}.get(entry.group, "inapplicable"), finding
    if outcome.judge:
        return "judgments", replace(finding, result=f"Needs judgment by {official(outcome.judge)}", detail=shortfalls)
    if any(rule.requirement is not None for rule in decision.rules):
        if outcome.value == "met":
            return "", finding
        heading = "unmet" if outcome.value == "not met" else "judgments"
        return heading, replace(finding, result=capitalized(str(outcome.value)), detail=shortfalls)
    if decision.combination == "union":
        return "", finding
    return "deadlines" if decision.type.kind == "date" else "answers", finding


def gap_waits_for(trace: Trace, decision: Decision) -> tuple[str, ...]:
    """Where no rule holds, the facts that would tell "nothing is required" from "the text gives no answer"."""
    program, states = trace.program, trace.states
    in_play = states[program.gates[decision.origin.address].test]
    gaps = [states[gap.when] for gap in program.gaps if gap.outcome == decision.key and states[gap.when] is not False]
    if not gaps or in_play is False or states[decision.some_rule_holds] is not False or gap_at(trace, decision):
        return ()
    return trace.missing(unknown_among([in_play, *gaps]))


def _waiting(trace: Trace, finding: Finding, missing: Iterable[str]) -> Finding:
    names = [trace.program.fact(key).name for key in missing]
    rest = [f"and {len(names) - _FACTS_NAMED} more"] if len(names) > _FACTS_NAMED else []
    return replace(finding, result="More facts needed", detail="; ".join(names[:_FACTS_NAMED] + rest))


def _clash(trace: Trace, decision: Decision) -> str:
    rules = settle(decision, trace.states).rules
    if any(isinstance(trace.states[part], Unsettled) for rule in rules for part in (rule.wins, rule.value)):
        return "It turns on another matter on which the rules conflict."
    sides = "; ".join(f"{cites([rule.origin.address])} gives {given_by(trace, rule)}" for rule in rules)
    return f"{sides}. Nothing ranks them."


def _measured(trace: Trace, finding: Finding, rules: Iterable[Rule]) -> Finding:
    """With what the rules call for and what the site has. A rule that may not apply has no say."""
    sides = [_sides(trace, rule, rule.requirement) for rule in rules if rule.requirement is not None]
    required, provided = (capitalized("; ".join(dict.fromkeys(pair[at] for pair in sides))) for at in (0, 1))
    return replace(finding, required=required, provided=provided)


def _sides(trace: Trace, rule: Rule, condition: NodeId) -> tuple[str, str]:
    program, nodes = trace.program, trace.program.nodes
    while isinstance(node := nodes[condition], Step) and node.role == "definition":
        condition = node.argument
    tests = [test for index in rule.measures if isinstance(test := nodes[index], Operation)]
    if rule.measures == (condition,):
        provided, required = tests[0].arguments
        limit = shown(trace, required) if _is_known(trace, required) else value_words(program, required)
        return f"{verb(program, tests[0]).removeprefix('is ')} {limit}", shown(trace, provided)
    targets = [test.arguments[1] for test in tests if isinstance(nodes[test.arguments[1]], Decision | Step | Fact)]
    named = [
        index
        for index in reachable(nodes, condition, lambda node: not isinstance(node, Decision))
        if isinstance(nodes[index], Fact | Decision) and index not in targets
    ]
    # A fact that is absent has no bearing on a condition that is settled without it.
    named = [index for index in named if _is_known(trace, index) or not _is_known(trace, condition)]
    figures = _values(trace, (index for index in targets if _is_known(trace, index)))
    return condition_words(program, condition) + (f" ({figures})" if figures else ""), _values(trace, named)


def _is_known(trace: Trace, index: NodeId) -> bool:
    return not isinstance(trace.states[index], Unsettled)


def _values(trace: Trace, nodes: Iterable[NodeId]) -> str:
    def value(index: NodeId) -> str:
        node = trace.program.nodes[index]
        is_no = isinstance(node, Decision) and node.type.kind == "boolean" and trace.states[index] is None
        return "no" if is_no else shown(trace, index)

    return "; ".join(f"{value_words(trace.program, index)}: {value(index)}" for index in dict.fromkeys(nodes))

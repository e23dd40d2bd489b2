"""A site's outcomes sorted for a reader: what needs attention, the answers, and what does not apply or is open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ordc.explain.answers import answer
from ordc.graph.nodes import Decision, Step, bars
from ordc.graph.program import Gap, Program
from ordc.graph.values import Value, members
from ordc.run.evaluate import Trace, evaluate
from ordc.run.results import Outcome, outcome_of

NO_ANSWER = "the text gives no answer"

Group = Literal["attention", "answer", "checklist", "exempt", "out of play", "open"]


@dataclass(frozen=True, slots=True)
class Entry:
    decision: Decision
    outcome: Outcome
    group: Group
    words: str
    cites: tuple[str, ...]
    """The outcome's; where the site is exempt, those of the exemptions alone."""
    items: tuple[tuple[str, str], ...] = ()
    """Of a checklist, even one that is still open: each item that is certain, and its address."""


def entries(trace: Trace) -> dict[str, Entry]:
    return {key: _entry(trace, trace.program.decision(key)) for key in trace.program.outcomes}


def _entry(trace: Trace, decision: Decision) -> Entry:
    outcome, states = outcome_of(trace, decision), trace.states
    entry = Entry(decision, outcome, "open" if outcome.missing else "answer", answer(decision, outcome), outcome.cites)
    if outcome.status == "conflict" or outcome.no_text or outcome.judge or outcome.value == "not met":
        return replace(entry, group="attention")
    if outcome.status != "not_applicable":
        if decision.combination != "union":
            return entry
        items = tuple(dict.fromkeys(_items(trace, decision)))
        return replace(entry, group="open" if outcome.missing else "checklist", items=items)
    if gap := gap_at(trace, decision):
        return replace(entry, group="attention", words=f"{NO_ANSWER}. {gap.reading.text}")
    if any(states[rule.gate.test] is not False for rule in decision.rules):
        return entry if decision.type.kind == "boolean" else replace(entry, group="out of play")
    shut = (bar.line for rule in decision.rules for bar in bars(rule.gate) if states[bar.clear] is False)
    lines = (trace.program.nodes[line] for line in shut)
    exemptions = [line.origin.address for line in lines if isinstance(line, Step) and line.role == "exempt"]
    if exemptions:
        return replace(entry, group="exempt", cites=trace.program.in_document_order(exemptions))
    return replace(entry, group="out of play")


def chief_assumptions(trace: Trace, outcomes: Collection[str] = ()) -> dict[str, Value]:
    """Assumptions that are enough for these answers. A result's `assumed` also has those that matter if one fails.

    They are taken in rounds, the most telling first, until no answer waits for another.
    """
    program = trace.program
    taken: dict[str, Value] = {}
    while True:
        bare = evaluate(program, {**trace.facts, **taken}, trace.as_of, assuming=False)
        missing = (bare.missing(bare.states[program.outcomes[key]]) for key in outcomes or program.outcomes)
        waiting = Counter(key for keys in missing for key in keys if program.fact(key).assumption)
        if not waiting:
            return {key: taken[key] for key in program.facts if key in taken}
        most = max(waiting.values())
        taken |= {
            key: node.value
            for key, count in waiting.items()
            if 4 * count >= most and (node := program.fact(key).assumption)
        }


def _items(trace: Trace, checklist: Decision) -> Iterator[tuple[str, str]]:
    for rule in checklist.rules:
        if trace.states[rule.wins] is True and isinstance(value := trace.states[rule.value], frozenset):
            yield from ((item, rule.origin.address) for item in members(value, checklist.type))


def gap_at(trace: Trace, decision: Decision) -> Gap | None:
    """The acknowledged gap that a site falls into: the outcome's provision is in play, and no rule holds."""
    program, states = trace.program, trace.states
    if states[program.gates[decision.origin.address].test] is not True or states[decision.some_rule_holds] is not False:
        return None
    return next((gap for gap in program.gaps if gap.outcome == decision.key and states[gap.when] is True), None)


def in_brief(program: Program, addresses: Iterable[str], most: int = 3) -> tuple[str, ...]:
    """A long list of citations, shortened by naming the provision above each group of them."""
    found = program.in_document_order(addresses)
    while len(found) > most:
        parents = Counter(program.parents[address] for address in found)
        shared = [parent for parent, count in parents.items() if parent and (count > 1 or parent in found)]
        if not shared:
            break
        depth = max(len(program.lineage(parent)) for parent in shared)
        if depth == 1 and len(found) <= 2 * most:
            break
        merged = {parent for parent in shared if len(program.lineage(parent)) == depth}
        found = program.in_document_order(min(merged.intersection(program.lineage(at)), default=at) for at in found)
    return found

"""Runs a source's examples, and finds the rules that none of them reaches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from ordc.base.diagnostics import Diagnostic, EvaluationError, cite
from ordc.base.words import listed
from ordc.graph.nodes import Decision, NodeId, Origin, Step
from ordc.graph.program import Example, Expectation, Program
from ordc.graph.values import write
from ordc.run.evaluate import Trace, evaluate
from ordc.run.results import Outcome, outcome_of
from ordc.run.states import Unsettled


@dataclass(frozen=True, slots=True)
class Run:
    failures: tuple[tuple[Example, tuple[Diagnostic, ...]], ...]
    unreached: tuple[Origin, ...]
    """Rules that win, and exemptions and `apply:` lines that hold, in no example that expects something of them."""


def run_examples(program: Program, today: date) -> Run:
    rules = {rule.origin for key in program.outcomes for rule in program.decision(key).rules}
    lines = {node.origin for node in program.nodes if isinstance(node, Step) and node.role in ("exempt", "apply")}
    unreached, failures = rules | lines, []
    for example in program.examples:
        needed = program.needed_by(program.outcomes[expected.outcome] for expected in example.expectations)
        trace = evaluate(program, example.facts, example.as_of or today, only=needed)
        if faults := tuple(fault for expected in example.expectations for fault in _check(trace, example, expected)):
            failures.append((example, faults))
        unreached -= set(_reached(trace, needed))
    return Run(tuple(failures), tuple(sorted(unreached, key=lambda origin: origin.span)))


def _reached(trace: Trace, needed: list[NodeId]) -> Iterator[Origin]:
    for index in needed:
        node = trace.program.nodes[index]
        if isinstance(node, Step) and trace.states[index] is True:
            yield node.origin
        elif isinstance(node, Decision):
            yield from (rule.origin for rule in node.rules if trace.states[rule.wins] is True)


def _check(trace: Trace, example: Example, expected: Expectation) -> Iterator[Diagnostic]:
    decision = trace.program.decision(expected.outcome)
    try:
        outcome = outcome_of(trace, decision)
    except EvaluationError as error:
        yield from (replace(fault, message=f"{example.title}: {fault.message}") for fault in error.diagnostics)
        return
    if decision.combination == "union" and outcome.missing and expected.form in ("includes", "does not include"):
        outcome = _so_far(trace, decision, outcome, expected.form == "includes")
    if not (_meets(outcome, expected) and set(expected.because) <= set(outcome.cites)):
        message = f"{example.title}: in fact, {decision.name} {_in_words(trace.program, expected.outcome, outcome)}"
        help = "mend the rule or the example; ordc why, with the same facts, shows the reasons"
        yield Diagnostic("example-failed", message, expected.origin.span, help=help)


def _so_far(trace: Trace, checklist: Decision, outcome: Outcome, certain: bool) -> Outcome:
    """An open checklist, as if it held only the items that are `certain`, or else all that are still possible."""
    rules = [rule for rule in checklist.rules if trace.states[rule.wins] is True or not certain]
    rules = [rule for rule in rules if trace.states[rule.wins] is not False]
    values = [trace.states[rule.value] for rule in rules]
    if any(isinstance(value, Unsettled) for value in values):
        return outcome
    items = frozenset(item for value in values if isinstance(value, frozenset) for item in value)
    return replace(outcome, status="decided", value=items, cites=tuple(rule.origin.address for rule in rules))


def _meets(outcome: Outcome, expected: Expectation) -> bool:
    match expected.form:
        case "unknown" | "conflict":
            return outcome.status == expected.form
        case "needs":
            return outcome.status == "unknown" and frozenset(outcome.missing) == expected.value
        case _ if outcome.status in ("unknown", "conflict"):
            return False
        case "is":
            return outcome.value == expected.value or (outcome.value is None and expected.value is False)
    held = outcome.value if isinstance(outcome.value, frozenset) else frozenset()
    assert isinstance(expected.value, frozenset)
    return expected.value <= held if expected.form == "includes" else expected.value.isdisjoint(held)


def _in_words(program: Program, key: str, outcome: Outcome) -> str:
    because = f" because {', '.join(outcome.cites)}"
    match outcome.status:
        case "decided":
            return f"is {write(outcome.value, program.decision(key).type)}{because}"
        case "not_applicable":
            return f"is not applicable{because}"
        case "conflict":
            return f"is a conflict between {listed([cite(address) for address in outcome.cites])}"
        case "unknown" if outcome.no_text:
            return f"is unknown: the source holds no text of {listed(outcome.no_text)} for that day"
        case "unknown":
            return f"needs {', '.join(program.fact(missing).name for missing in outcome.missing)}"

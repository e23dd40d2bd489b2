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
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import Site
from ordc.run.outcomes import Outcome, outcome_of
from ordc.run.results import decide
from ordc.run.states import Unsettled
from ordc.run.traces import Trace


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
        trace = evaluate(program, example.facts, example.as_of or today)
        if faults := tuple(fault for expected in example.expectations for fault in _check(trace, example, expected)):
            failures.append((example, faults))
        tested = {expected.outcome for expected in example.expectations if expected.outcome}
        unreached -= set(_reached(trace, program.needed_by(program.outcomes[key] for key in tested)))
    return Run(tuple(failures), tuple(sorted(unreached, key=lambda origin: origin.span)))


def _reached(site: Trace, needed: list[NodeId]) -> Iterator[Origin]:
    for index in needed:
        node = site.program.nodes[index]
        for trace in site.at_level(site.program.levels[index]) if isinstance(node, Step | Decision) else ():
            if isinstance(node, Decision):
                yield from (rule.origin for rule in node.rules if trace.states[rule.wins] is True)
            elif trace.states[index] is True:
                yield node.origin


def _check(site: Trace, example: Example, expected: Expectation) -> Iterator[Diagnostic]:
    try:
        in_fact = _otherwise(site, expected)
    except EvaluationError as error:
        for fault in error.diagnostics:
            yield replace(fault, message=f"{example.title}: {fault.message}", span=fault.span or expected.origin.span)
        return
    if in_fact:
        help = "mend the rule or the example; ordc why, with the same facts, shows the reasons"
        yield Diagnostic("example-failed", f"{example.title}: in fact, {in_fact}", expected.origin.span, help=help)


def _otherwise(site: Trace, expected: Expectation) -> str:
    """What is so, where it is not what was expected."""
    program = site.program
    if expected.form == "verdict":
        verdict = decide(program, Site(site.facts), site.as_of).verdict
        return "" if verdict == expected.value else f'the verdict is "{str(verdict).lower().replace("_", " ")}"'
    level = expected.item[-1][0] if expected.item else ""
    traces = [trace for trace in site.at_level(level) if set(expected.item) <= set(trace.names)]
    if len(traces) != 1:
        how_many = "more than one" if traces else "no"
        return f'{how_many} {program.item_list(level).singular} is named "{expected.item[-1][1]}"'
    decision = program.decision(expected.outcome)
    outcome = outcome_of(traces[0], decision)
    within = traces[0].at_level(decision.each)
    if outcome.missing and len(within) == 1 and expected.form in ("includes", "does not include"):
        outcome = _so_far(within[0], decision, outcome, expected.form == "includes")
    if _meets(outcome, expected) and set(expected.because) <= set(outcome.cites):
        return ""
    return f"{decision.name} {_in_words(program, expected.outcome, outcome)}"


def _so_far(trace: Trace, checklist: Decision, outcome: Outcome, certain: bool) -> Outcome:
    """An open checklist, as if it held only the items that are `certain`, or else all that are still possible."""
    if checklist.combination != "union":
        return outcome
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
            return outcome.status == "unknown" and frozenset(_keys(outcome)) == expected.value
        case _ if outcome.status in ("unknown", "conflict", "by_item"):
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
            return f"needs {', '.join(node.name for node in program.asked if node.key in _keys(outcome))}"
        case "by_item":
            return "differs from item to item"


def _keys(outcome: Outcome) -> set[str]:
    return {path.rpartition(".")[2] for path in outcome.missing}

"""Every question that `ordc prove` asks, in order."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ordc.backends.z3.claims import faults, verdict
from ordc.backends.z3.conflicts import conflicts
from ordc.backends.z3.dead import bars_by_line, dead_line, dead_rules
from ordc.backends.z3.findings import Finding, NotProved, Proof
from ordc.backends.z3.gaps import gaps, stale
from ordc.backends.z3.search import Search, Setting, Undecided
from ordc.backends.z3.silence import with_gap_tests
from ordc.backends.z3.translation import translate
from ordc.base.diagnostics import Diagnostic, SourceError, cite, in_order
from ordc.graph.program import Program

_KINDS = ("conflict", "gap", "dead")

Answer = Finding | Diagnostic | NotProved


def ask_all(source: Program, setting: Setting) -> Proof:
    program, gap_tests = with_gap_tests(source)
    (version,) = translate(program)
    with suppress(Undecided):
        if Search([(version, [])], setting).find() is None:
            message = "no site meets all the always: lines together, so anything at all could be proved"
            origin = program.relations[-1].origin
            raise SourceError([Diagnostic("no-site", message, origin.span, origin.address, "correct or remove one")])
    answers: list[Answer] = []
    for key in program.outcomes:
        name = f'"{program.decision(key).name}"'
        answers += _guarded(key, f"{name} has no other conflict", conflicts(version, key, setting))
        if key in gap_tests:
            answers += _guarded(key, f"{name} has no other gap", gaps(version, key, gap_tests[key], setting))
        answers += _guarded(key, f"every rule for {name} can win", dead_rules(version, key, setting))
        answers += _guarded(key, f"{name} can always be worked out", faults(version, key, setting))
    for line, bars in bars_by_line(program).items():
        origin = program.nodes[line].origin
        question = f"line {origin.span.line}, in {cite(origin.address)}, can make a difference"
        answers += _guarded(None, question, dead_line(version, line, bars, setting))
    answers += [stale(program.decision(gap.outcome), gap) for gap in program.gaps if gap.outcome not in gap_tests]
    findings = [each for each in answers if isinstance(each, Finding)]
    warnings = {(each.code, each.span): each for each in reversed(answers) if isinstance(each, Diagnostic)}
    return Proof(
        tuple(sorted(findings, key=lambda finding: (_KINDS.index(finding.kind), finding.line))),
        tuple(verdict(version, claim, setting) for claim in program.claims),
        tuple(each for each in answers if isinstance(each, NotProved)),
        tuple(in_order(warnings.values())),
    )


def _guarded(key: str | None, question: str, answers: Iterator[Answer]) -> Iterator[Answer]:
    """What was found before a question had to be left open still stands."""
    found = False
    try:
        for answer in answers:
            found = True
            yield answer
    except Undecided as reason:
        yield NotProved(key, question if found else question.replace(" has no other ", " has no "), str(reason))

"""Every question that `ordc prove` asks, in order."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from ordc.backends.z3.assumptions import Assumptions
from ordc.backends.z3.claims import faults, verdict
from ordc.backends.z3.conflicts import conflicts
from ordc.backends.z3.dead import Liveness
from ordc.backends.z3.findings import Finding, Hazard, NotProved, Proof, Unreached
from ordc.backends.z3.gaps import acknowledged, gaps
from ordc.backends.z3.search import Search, Setting, Undecided
from ordc.backends.z3.silence import with_tests
from ordc.backends.z3.translation import Translation, translate
from ordc.base.diagnostics import Diagnostic, SourceError, cite, in_order
from ordc.graph.nodes import Decision, NodeId, inputs
from ordc.graph.program import Program

_KINDS = ("conflict", "gap", "dead")
_DEEP = 8
"""An outcome that rests on a longer chain of others is first asked about alone."""

_VERY_DEEP = 24
"""Z3 is slow to find a site for so long a chain, so some are first tried at random."""

Answer = TypeVar("Answer")


def ask_all(source: Program, setting: Setting, assumptions: bool, dead_rules: bool, known_gaps: bool) -> Proof:
    tests = with_tests(source)
    program = tests.program
    (version,) = translate(program, items=setting.items)
    version.take_effect()
    answers: list[Finding | Diagnostic | NotProved | Unreached | Hazard] = [*_no_site(version, setting)]
    if answers:
        return Proof((), (), tuple(each for each in answers if isinstance(each, NotProved)), (), items=setting.items)
    depths = _depths(program)
    # An outcome that is known to have no conflict makes plainer the formulas of those that rest on it.
    for key, index in sorted(program.outcomes.items(), key=lambda outcome: depths[outcome[1]]):
        name, deep = f'"{program.decision(key).name}"', depths[index] > _DEEP
        answers += _guarded(key, f"{name} has no other conflict", conflicts(version, key, setting, deep))
        if key in tests.gaps:
            answers += _guarded(key, f"{name} has no other gap", gaps(version, key, tests.gaps[key], setting, deep))
        answers += _guarded(key, f"{name} can always be worked out", faults(version, key, setting, deep))
    claims = tuple(verdict(version, claim, setting) for claim in program.claims)
    answers += _dead(version, setting, depths) if dead_rules else ()
    if assumptions and tests.shortfalls:
        weighed = Assumptions(version, tests.shortfalls, setting)
        for asked in (each for each in program.asked if each.is_assumed):
            answers += _guarded(None, f'what is assumed of "{asked.name}" hides no shortfall', weighed.hazards(asked))
    for gap in tests.acknowledged if known_gaps else ():
        question = f"the gap: line in {cite(gap.origin.address)} is needed"
        answers += _guarded(gap.outcome, question, acknowledged(version, gap, tests, setting))
    findings = [each for each in answers if isinstance(each, Finding)]
    warnings = {(each.code, each.span): each for each in reversed(answers) if isinstance(each, Diagnostic)}
    return Proof(
        tuple(sorted(findings, key=lambda finding: (_KINDS.index(finding.kind), finding.line))),
        claims,
        tuple(each for each in answers if isinstance(each, NotProved)),
        tuple(in_order(warnings.values())),
        tuple(each for each in answers if isinstance(each, Hazard)),
        setting.items if program.lists else None,
        tuple(sorted((each for each in answers if isinstance(each, Unreached)), key=lambda each: each.line)),
    )


def _dead(
    version: Translation, setting: Setting, depths: dict[NodeId, int]
) -> Iterator[Finding | Unreached | NotProved]:
    program = version.lists.source
    liveness = Liveness(version, setting)
    if max(depths.values(), default=0) > _VERY_DEEP:
        liveness.try_sites()
    # A site that is found for one outcome shows much of what that outcome rests on to be alive as well.
    for key in sorted(program.outcomes, key=lambda key: -depths[program.outcomes[key]]):
        yield from _guarded(key, f'every rule for "{program.decision(key).name}" can win', liveness.dead_rules(key))
    for line in liveness.lines:
        origin = program.nodes[line].origin
        question = f"the {program.step(line).role}: line in {cite(origin.address)} can make a difference"
        yield from _guarded(None, question, liveness.dead_line(line))


def _no_site(version: Translation, setting: Setting) -> Iterator[NotProved]:
    """Where no site meets the `always:` lines, anything at all could be proved."""
    with suppress(Undecided):
        relations = [test for test in version.relations.tests if test < len(version.lists.source.nodes)]
        everything = Search([(version, [*version.relations.tests])], setting)
        if relations and everything.find() is None:
            if everything.is_bounded and not Search([(version.sketch, relations)], setting).rules_out():
                reason = f"no site with up to {setting.items} items in each list meets the always: lines; raise --items"
                yield NotProved(None, "the rules are sound", reason)
                return
            message = "no site meets all the always: lines together, so anything at all could be proved"
            origin = version.program.relations[-1].origin
            raise SourceError([Diagnostic("no-site", message, origin.span, origin.address, "correct or remove one")])


def _depths(program: Program) -> dict[NodeId, int]:
    """The longest chain of outcomes that each node rests on."""
    depths: dict[NodeId, int] = {}
    for index in program.order:
        node = program.nodes[index]
        depths[index] = max(map(depths.__getitem__, inputs(node)), default=0) + isinstance(node, Decision)
    return depths


def _guarded(key: str | None, question: str, answers: Iterator[Answer]) -> Iterator[Answer | NotProved]:
    """What was found before a question had to be left open still stands."""
    found = False
    try:
        for answer in answers:
            found = True
            yield answer
    except Undecided as reason:
        yield NotProved(key, question if found else question.replace(" has no other ", " has no "), str(reason))

"""Each outcome of a site, or of one of its items, with all that a reader is told of it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized
from ordc.explain.answers import (
    Kind,
    kind_of,
    margin_words,
    official,
    result_words,
    role_of,
    sentence_of,
    shortfalls,
    waits_for,
)
from ordc.explain.english import choice_words, label_of, unconverted
from ordc.explain.grounds import grounds
from ordc.explain.items import item_words
from ordc.explain.phrases import say
from ordc.explain.phrasing import demand, given_by, lone_measure, measured, requirement_words, run_together
from ordc.explain.summary import in_brief
from ordc.graph.nodes import Decision, Operation, Rule, bars
from ordc.graph.program import Program
from ordc.graph.values import members
from ordc.run.gaps import gap_holds, gaps_of
from ordc.run.outcomes import Outcome, outcome_of
from ordc.run.settle import settle
from ordc.run.states import Unsettled
from ordc.run.traces import Trace

_SCOPE = re.compile(r"\b(?:applies|permit (?:required|needed))$")
REPEATED = 80
"""The length of a requirement that a cure still says over again."""
SHORT: tuple[Kind, ...] = ("unmet", "judgment", "excused")
SET_ASIDE: tuple[Kind, ...] = ("exempt", "inapplicable")


@dataclass(frozen=True, slots=True)
class Line:
    key: str
    kind: Kind
    name: str
    result: str
    cites: tuple[str, ...]
    role: str
    """As `roles` gives it."""
    place: str = ""
    """The parts and items that it is about; empty for the whole site."""
    sentence: str = ""
    """The source's own words for the answer."""
    detail: str = ""
    """The shortfall, the two sides of a conflict, the reading of a gap, or that an exemption set it aside."""
    waits: tuple[str, ...] = ()
    day: str = ""
    """An answer that is a date, as ISO writes it."""
    items: tuple[tuple[str, str], ...] = ()
    """Of a checklist, even one that is still open: each item that is certain, and its address."""
    required: str = ""
    provided: str = ""
    margin: str = ""
    cure: str = ""
    judge: str = ""
    is_ruled: bool = False
    reasons: str = ""
    """Those given for the ruling."""


def roles(program: Program) -> dict[str, str]:
    """What each outcome is to a reader: "requirement", or its `shown as:`.

    Without one, a date is a deadline. Where a source marks no target, the limits that its requirements measure
    against are taken for them; and likewise the outcomes that say whether it applies.
    """
    decisions = [program.decision(key) for key in program.outcomes]
    marked = {decision.words.shown_as for decision in decisions}
    tests = (program.nodes[test] for decision in decisions for rule in decision.rules for test in rule.measures)
    limits = {unconverted(program, test.arguments[1]) for test in tests if isinstance(test, Operation)}

    def role(decision: Decision) -> str:
        if decision.is_requirement:
            return "requirement"
        if own := role_of(decision) or "deadline" * (decision.type.kind == "date"):
            return own
        if "target" not in marked and program.outcomes[decision.key] in limits:
            return "target"
        is_scope = "scope" not in marked and decision.type.kind == "boolean" and _SCOPE.search(decision.name)
        return "scope" if is_scope else ""

    return {decision.key: role(decision) for decision in decisions}


def lines_of(site: Trace, roles: Mapping[str, str]) -> Iterator[Line]:
    """One for each outcome, or one for each of its items where those differ."""
    program = site.program
    for decision in map(program.decision, program.outcomes):
        items = site.at_level(decision.each) or [site]
        found = [_line(item, decision, roles[decision.key]) for item in items]
        if len(found) > 1 and all(line == found[0] for line in found):
            yield replace(found[0], place=say("every item", kind=program.item_list(decision.each).singular))
        else:
            yield from (replace(line, place=item_words(item)) for line, item in zip(found, items, strict=True))


def _line(trace: Trace, decision: Decision, role: str) -> Line:
    program, outcome = trace.program, outcome_of(trace, decision)
    kind, words = kind_of(decision, outcome), result_words(program, decision, outcome)
    is_own = trace.level == decision.each
    rules = settle(decision, trace.states).rules if is_own else ()
    cites = outcome.cites or program.in_document_order(rule.origin.address for rule in rules)
    line = Line(
        decision.key,
        kind,
        label_of(program, decision),
        capitalized(words),
        (cites if outcome.status in ("decided", "conflict") else in_brief(program, cites))
        or (decision.origin.address,),
        role,
        sentence=sentence_of(decision, outcome),
        waits=waits_for(outcome),
        day=outcome.value.isoformat() if isinstance(outcome.value, date) else "",
    )
    if not is_own:
        return line
    if kind == "conflict":
        return replace(line, detail=_clash(trace, rules))
    if outcome.reason == "gap":
        gap = next(gap for gap in gaps_of(trace, decision) if gap_holds(trace, gap) is not False)
        return replace(line, detail=gap.reading.text * (kind == "gap"), cites=(gap.origin.address,))
    if kind == "exempt":
        shut = (bar.line for rule in decision.rules for bar in bars(rule.gate) if trace.states[bar.clear] is False)
        exemptions = [step.origin.address for step in map(program.step, shut) if step.role == "exempt"]
        return replace(line, detail=say("is exempt"), cites=in_brief(program, exemptions)) if exemptions else line
    if decision.combination == "union":
        return replace(line, items=tuple(dict.fromkeys(_items(trace, decision))))
    if winners := [rule for rule in rules if rule.requirement is not None and trace.states[rule.wins] is True]:
        return _measured(trace, decision, outcome, line, winners)
    return line


def _items(trace: Trace, checklist: Decision) -> Iterator[tuple[str, str]]:
    for rule in checklist.rules:
        if trace.states[rule.wins] is True and isinstance(value := trace.states[rule.value], frozenset):
            yield from ((choice_words(checklist, item), rule.origin.address) for item in members(value, checklist.type))


def _clash(trace: Trace, rules: Sequence[Rule]) -> str:
    if any(isinstance(trace.states[part], Unsettled) for rule in rules for part in (rule.wins, rule.value)):
        return say("clash elsewhere")
    sides = (say("clash side", cite=cite(rule.origin.address), value=given_by(trace, rule)) for rule in rules)
    return say("clash", sides="; ".join(sides))


def _measured(trace: Trace, decision: Decision, outcome: Outcome, line: Line, rules: Sequence[Rule]) -> Line:
    """With what the rules call for, what the site has, and what would cure a shortfall."""
    required, provided, wanted, lone = [], [], [], []
    for rule in rules:
        assert rule.requirement is not None
        wanted.append(demand(trace, rule.requirement))
        if test := lone_measure(trace, rule.requirement):
            lone.append(test)
            required.append(requirement_words(trace, test))
            provided.append(measured(trace, test, test.arguments[0]))
        else:
            required.append(wanted[-1])
            found = (
                [] if isinstance(trace.states[rule.requirement], Unsettled) else grounds(trace, rule.requirement, True)
            )
            provided += [say("cited", words=at.text, cite=cite(at.address)) if at.address else at.text for at in found]
    line = replace(line, required=_joined(required), provided=_joined(provided or [say("not known")]))
    if line.kind not in SHORT:
        return line
    clause = " and ".join(dict.fromkeys(wanted))
    cure = say("letter cure default", clause=clause) if len(clause) <= REPEATED else say("letter cure as required")
    if any(isinstance(each.required, date) and each.required < trace.as_of for each in outcome.shortfalls):
        cure = say("letter cure late")
    return replace(
        line,
        detail=shortfalls(outcome),
        margin="; ".join(map(margin_words, outcome.shortfalls)) if len(lone) == len(rules) else "",
        cure=decision.words.cure or cure,
        judge=official(outcome.judge) if outcome.judge else "",
        is_ruled=bool(outcome.ruling),
        reasons=outcome.ruling.reasons if outcome.ruling else "",
    )


def _joined(clauses: Sequence[str]) -> str:
    return capitalized("; ".join(run_together(clauses)))

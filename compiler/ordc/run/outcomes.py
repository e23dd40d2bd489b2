"""One outcome of a site or an item: its state, with its citations and what it waits for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from typing import Any, Literal

from ordc.base.diagnostics import Diagnostic, EvaluationError, cite
from ordc.graph.given import EXCUSED, MET, NEEDS_JUDGMENT, NOT_MET, Ruling
from ordc.graph.nodes import Decision, Operation, Rule, bars
from ordc.graph.program import Program, Status
from ordc.graph.units import DAYS, RATIO
from ordc.graph.values import Type, Value, decimal_places, to_json
from ordc.run.gaps import in_gap
from ordc.run.settle import Settlement, cites, settle
from ordc.run.states import Conflict, Fault, State, Unknown, Unsettled, unknown_among
from ordc.run.traces import Trace

Absent = Literal["exempt", "gap", "no_rule"]

_WORST_FIRST = (NOT_MET, "conflict", "unknown", NEEDS_JUDGMENT, EXCUSED, MET, "not_applicable")
_GRAVEST_FIRST: tuple[Absent, ...] = ("gap", "exempt", "no_rule")


@dataclass(frozen=True, slots=True)
class Shortfall:
    """One comparison of a requirement that fails. A number of days, where dates are compared."""

    provided: Fraction | date
    required: Fraction | date
    by: Fraction
    _type: Type = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        unit = DAYS.plural if self._type.kind == "date" else _unit_name(self._type)
        numbers = {"provided": self.provided, "required": self.required, "by": self.by}
        return {name: to_json(value, self._type) for name, value in numbers.items()} | ({"unit": unit} if unit else {})


@dataclass(frozen=True, slots=True)
class Outcome:
    """One outcome for one site. Look at `status` first: `value` is `None` unless it is `decided`."""

    status: Status
    value: Value
    cites: tuple[str, ...]
    missing: tuple[str, ...]
    no_text: tuple[str, ...]
    """The provisions, or "this ordinance", of which the source holds no text for the day asked about."""
    shortfalls: tuple[Shortfall, ...]
    judge: str | None
    """The official who decides, when a requirement needs judgment."""
    _type: Type = field(repr=False)
    reason: Absent | None = field(default=None, compare=False)
    """Why it is not applicable."""
    waits_for: tuple[str, ...] = field(default=(), compare=False)
    """Where the reason is a gap that only may hold: the absent facts that would tell."""
    ruling: Ruling | None = None
    """The recorded decision that settled a shortfall."""

    @property
    def unit(self) -> str | None:
        return _unit_name(self._type)

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"status": self.status}
        if self.status == "unknown":
            return found | {"missing": list(self.missing)} | ({"no_text": list(self.no_text)} if self.no_text else {})
        if self.status == "decided":
            found["value"] = to_json(self.value, self._type)
            if isinstance(self.value, Fraction) and decimal_places(self.value) is None:
                found["exact"] = str(self.value)
            if self.unit:
                found["unit"] = self.unit
        found["cites"] = list(self.cites)
        where_there_is_one = {
            "shortfalls": [shortfall.to_dict() for shortfall in self.shortfalls],
            "judge": self.judge,
            "reason": self.reason,
            "waits_for": list(self.waits_for),
            "ruling": self.ruling and self.ruling.to_dict(),
        }
        return found | {key: entry for key, entry in where_there_is_one.items() if entry}


def outcomes_of(trace: Trace) -> dict[str, Outcome]:
    """All the outcomes of a site; or those of an item, and of the items within it."""
    program = trace.program
    keys = program.contents[trace.level].outcomes if trace.level else program.outcomes
    return {key: outcome_of(trace, program.decision(key)) for key in keys}


def outcome_of(trace: Trace, decision: Decision) -> Outcome:
    """Where the outcome is for each item of a list within `trace`, what those items come to together."""
    traces = trace.at_level(decision.each)
    if not traces:
        return Outcome("not_applicable", None, (decision.origin.address,), (), (), (), None, decision.type, "no_rule")
    settled = [(each, settle(decision, each.states)) for each in traces]
    states = [each.for_all_it_may_be(each.after_ruling(decision, found.state)) for each, found in settled]
    marks = [_mark(state, decision) for state in states]
    if len(traces) > 1 and decision.is_requirement:
        telling: str | None = min(marks, key=_WORST_FIRST.index)
    else:
        telling = "unknown" if "unknown" in marks else None
    if telling == "unknown":
        waiting = unknown_among(each.rooted(state) for each, state in zip(traces, states, strict=True))
        return Outcome("unknown", None, (), trace.missing(waiting), no_text(trace, waiting), (), None, decision.type)
    entries = [
        _entry(each, decision, settlement, state)
        for (each, settlement), state, mark in zip(settled, states, marks, strict=True)
        if telling in (None, mark)
    ]
    return entries[0] if len(entries) == 1 else together(trace.program, entries)


def _mark(state: State, decision: Decision) -> str:
    """One of `_WORST_FIRST` for a requirement, and a status for any other outcome."""
    return state if isinstance(state, str) and decision.is_requirement else status_of(state)


def _entry(trace: Trace, decision: Decision, settlement: Settlement, state: State) -> Outcome:
    program, status = trace.program, status_of(state)
    cited = program.in_document_order(cites(decision, settlement, program.nodes, trace.states))
    if state is None:
        gap = trace.for_all_it_may_be(in_gap(trace, decision) or None)
        reason = "gap" if gap else _why_no_value(trace, decision, settlement)
        return Outcome(status, None, cited, (), (), (), None, decision.type, reason, trace.missing(gap))
    rules = settlement.rules if status == "decided" else ()
    short = [rule for rule in rules if rule.requirement and trace.states[rule.requirement] is False]
    ruling = trace.ruling_on(decision) if state != settlement.state else None
    judge = next((rule.judge for rule in short if rule.judge and not ruling), None)
    value = None if isinstance(state, Unsettled) else state
    return Outcome(status, value, cited, (), (), _shortfalls(trace, short), judge, decision.type, ruling=ruling)


def _why_no_value(trace: Trace, decision: Decision, settlement: Settlement) -> Absent:
    gates = () if settlement.rules else dict.fromkeys(rule.gate for rule in decision.rules)
    shut = (bar for gate in gates for bar in bars(gate) if trace.states[bar.clear] is False)
    return "exempt" if any(trace.program.step(bar.line).role != "in force" for bar in shut) else "no_rule"


def together(program: Program, entries: Sequence[Outcome]) -> Outcome:
    """One entry for those of several items, or of several parts."""
    first = entries[0]
    cited = program.in_document_order(address for entry in entries for address in entry.cites)
    if any((entry.status, entry.value) != (first.status, first.value) for entry in entries):
        return Outcome("by_item", None, cited, (), (), (), None, first._type)
    reasons = {entry.reason for entry in entries}
    return replace(
        first,
        cites=cited,
        shortfalls=tuple(dict.fromkeys(shortfall for entry in entries for shortfall in entry.shortfalls)),
        reason=next((reason for reason in _GRAVEST_FIRST if reason in reasons), None),
        waits_for=tuple(dict.fromkeys(path for entry in entries for path in entry.waits_for)),
        ruling=first.ruling if all(entry.ruling == first.ruling for entry in entries) else None,
    )


def status_of(state: State) -> Status:
    match state:
        case Fault(origin):
            message = f'with these facts, "{origin.wording}" in {cite(origin.address)} {state.message}'
            help = 'check the facts that it uses; if they are right, the rule needs a "when" for this case'
            place = f"{origin.file[0]}:{origin.span.line - origin.file[1]}:{origin.span.column}" if origin.file else ""
            span = None if place else origin.span
            raise EvaluationError([Diagnostic(state.code, message, span, origin.address, help)], place)
        case Unknown():
            return "unknown"
        case Conflict():
            return "conflict"
        case _:
            return "not_applicable" if state is None else "decided"


def no_text(trace: Trace, state: State) -> tuple[str, ...]:
    unheld = state.unheld if isinstance(state, Unknown) else ()
    return tuple(address or cite("") for address in trace.program.in_document_order(unheld))


def _shortfalls(trace: Trace, rules: Sequence[Rule]) -> tuple[Shortfall, ...]:
    found = []
    for test in dict.fromkeys(test for rule in rules for test in rule.measures if trace.states[test] is False):
        node = trace.program.nodes[test]
        assert isinstance(node, Operation)
        provided, required = (trace.states[side] for side in node.arguments)
        type = trace.program.nodes[node.arguments[0]].type
        if isinstance(provided, Fraction) and isinstance(required, Fraction):
            found.append(Shortfall(provided, required, abs(required - provided), type))
        elif isinstance(provided, date) and isinstance(required, date):
            found.append(Shortfall(provided, required, Fraction(abs((required - provided).days)), type))
    return tuple(dict.fromkeys(found))


def _unit_name(type: Type) -> str | None:
    return type.unit.plural or None if type.unit != RATIO else None

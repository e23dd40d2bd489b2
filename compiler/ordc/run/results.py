"""The result of deciding a site, as programs get it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import Any, TypeVar

from ordc.base.diagnostics import Diagnostic, EvaluationError, cite
from ordc.graph.nodes import Decision, NodeId, Operation, Rule
from ordc.graph.program import Program, Status
from ordc.graph.units import DAYS, RATIO
from ordc.graph.values import Type, Value, decimal_places, to_json
from ordc.run.evaluate import Trace, evaluate, evaluate_parts
from ordc.run.facts.sites import Site
from ordc.run.settle import cites, settle
from ordc.run.states import Conflict, Fault, State, Unknown, Unsettled, unknown_among

SCHEMA = 1

Entry = TypeVar("Entry")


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
        if self.shortfalls:
            found["shortfalls"] = [shortfall.to_dict() for shortfall in self.shortfalls]
        return found | ({"judge": self.judge} if self.judge else {})


@dataclass(frozen=True, slots=True)
class Part:
    """The outcomes and assumptions that are not the same for every part of a site."""

    outcomes: Mapping[str, Outcome]
    assumed: Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Result:
    ordinance: str
    source_hash: str
    as_of: date
    outcomes: Mapping[str, Outcome]
    """For a site with parts, only those that are the same for all."""
    assumed: Mapping[str, Value]
    parts: Mapping[str, Part]
    _program: Program = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        """Ready for `json.dumps`."""

        def findings(part: Part | Result) -> dict[str, Any]:
            return {
                "outcomes": {key: outcome.to_dict() for key, outcome in part.outcomes.items()},
                "assumed": {key: to_json(value, self._program.fact(key).type) for key, value in part.assumed.items()},
            }

        head = {"schema": SCHEMA, "ordinance": self.ordinance, "source_hash": self.source_hash}
        parts = {"parts": {name: findings(part) for name, part in self.parts.items()}} if self.parts else {}
        return head | {"as_of": self.as_of.isoformat()} | findings(self) | parts


def decide(program: Program, site: Site, as_of: date) -> Result:
    """Raises `EvaluationError` if an outcome turns on arithmetic that cannot be done."""
    traces = evaluate_parts(program, site, as_of)
    outcomes, own_outcomes = in_common({name: outcomes_of(trace) for name, trace in traces.items()})
    assumptions, own_assumptions = in_common({name: assumed(trace) for name, trace in traces.items()})
    parts = {name: Part(own_outcomes[name], own_assumptions[name]) for name in site.parts}
    return Result(program.id, program.source_hash, as_of, outcomes, assumptions, parts, program)


def in_common(parts: Mapping[str, Mapping[str, Entry]]) -> tuple[dict[str, Entry], dict[str, dict[str, Entry]]]:
    """The entries that all parts share, and what is left of each part."""
    first, *others = parts.values()
    common = {
        key: entry for key, entry in first.items() if all(key in other and other[key] == entry for other in others)
    }
    return common, {name: {key: own[key] for key in own if key not in common} for name, own in parts.items()}


def outcomes_of(trace: Trace) -> dict[str, Outcome]:
    return {key: outcome_of(trace, trace.program.decision(key)) for key in trace.program.outcomes}


def outcome_of(trace: Trace, decision: Decision) -> Outcome:
    program, settlement = trace.program, settle(decision, trace.states)
    state = settlement.state
    status = status_of(state)
    cited = program.in_document_order(cites(decision, settlement, program.nodes, trace.states))
    short = [rule for rule in settlement.rules if rule.requirement and trace.states[rule.requirement] is False]
    short = short if status == "decided" else []
    judge = next((rule.judge for rule in short if rule.judge), None)
    value = None if isinstance(state, Unsettled) else state
    return Outcome(
        status,
        value,
        cited,
        trace.missing(state),
        no_text(trace, state),
        _shortfalls(trace, short),
        judge,
        decision.type,
    )


def status_of(state: State) -> Status:
    match state:
        case Fault(origin):
            message = f'with these facts, "{origin.wording}" in {cite(origin.address)} {state.message}'
            help = 'check the facts that it uses; if they are right, the rule needs a "when" for this case'
            raise EvaluationError([Diagnostic(state.code, message, origin.span, origin.address, help)])
        case Unknown():
            return "unknown"
        case Conflict():
            return "conflict"
        case _:
            return "not_applicable" if state is None else "decided"


def no_text(trace: Trace, state: State) -> tuple[str, ...]:
    unheld = state.unheld if isinstance(state, Unknown) else ()
    return tuple(address or cite("") for address in trace.program.in_document_order(unheld))


def assumed(trace: Trace, outcomes: Sequence[NodeId] | None = None) -> dict[str, Value]:
    """The assumed facts that would be asked for, were nothing assumed."""
    program = trace.program
    absent = (program.fact(key) for key in program.facts if key not in trace.facts)
    ordinary = {fact.key: fact.assumption.value for fact in absent if fact.assumption}
    if not ordinary:
        return {}
    bare = evaluate(program, trace.facts, trace.as_of, assuming=False)
    waiting = unknown_among(bare.states[node] for node in outcomes or program.outcomes.values())
    return {key: ordinary[key] for key in bare.missing(waiting) if key in ordinary}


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

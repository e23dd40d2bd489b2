"""Decides with the interpreter the rows that the columns cannot."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import time
from fractions import Fraction
from typing import assert_never

import polars as pl

from ordc.backends.polars.cites import REASONS
from ordc.backends.polars.outputs import Form, Output, Role
from ordc.backends.polars.render import SEPARATOR, STATUS
from ordc.backends.polars.verdicts import contradiction_text
from ordc.base.diagnostics import EvaluationError
from ordc.graph.program import Program
from ordc.graph.values import Type, decimal_places, members, show, show_number
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import Site
from ordc.run.outcomes import Outcome, outcome_of
from ordc.run.traces import Trace
from ordc.run.verdict import VERDICTS, judge_site

Answer = list[object] | str
"""A row's cells, or else its error."""


def answer(trace: Trace, outputs: Sequence[Output], form: Form) -> Answer:
    """For a site, or for one item."""
    decision = trace.program.decision
    try:
        outcomes = {out.outcome: outcome_of(trace, decision(out.outcome)) for out in outputs if out.role == "value"}
        judged = _judged(trace) if any(not out.outcome for out in outputs) else {}
        return [
            _cell(out, outcomes[out.outcome], decision(out.outcome).type, form) if out.outcome else judged[out.role]
            for out in outputs
        ]
    except EvaluationError as error:
        return error.diagnostics[0].message
    except OverflowError:
        return "with these facts, a result is too large for a column of numbers; write the results as CSV"


def _judged(trace: Trace) -> dict[Role, str | None]:
    program = trace.program
    for key in program.requirements:
        # Arithmetic that cannot be done is the row's error, and never a verdict.
        outcome_of(trace, program.decision(key))
    bare = evaluate(program, trace.facts, trace.as_of, assuming=False) if program.lists or program.assumes else trace
    found = judge_site(Site(trace.facts), {"": trace}, {"": bare})
    broken = (contradiction_text(each.cites[0], each.text, each.item) for each in found.contradictions)
    return {
        "verdict": found.verdict,
        "to_confirm": SEPARATOR.join(found.to_confirm) or None,
        "contradictions": SEPARATOR.join(broken) or None,
    }


def column_type(program: Program, output: Output, form: Form) -> pl.DataType:
    """As a plan gives it."""
    if output.role != "value":
        return {"status": STATUS, "verdict": pl.Enum(VERDICTS), "reason": pl.Enum(REASONS)}.get(
            output.role, pl.String()
        )
    type = program.decision(output.outcome).type
    match type.kind:
        case "boolean":
            return pl.Boolean() if form == "typed" else pl.Enum(("no", "yes"))
        case "choice":
            return pl.Enum(type.choices)
        case "date":
            return pl.Date()
        case "number":
            return pl.String() if form == "text" else pl.Float64()
        case "set" | "time":
            return pl.String()
        case _:
            assert_never(type.kind)


def _cell(output: Output, outcome: Outcome, type: Type, form: Form) -> object:
    match output.role, outcome.value:
        case "status", _:
            return outcome.status
        case "cites", _:
            return SEPARATOR.join(outcome.cites) or None
        case "missing", _:
            return SEPARATOR.join(outcome.missing) or None
        case "reason", _:
            return outcome.reason
        case _, time() as clock:
            return clock.isoformat("minutes")
        case _, frozenset() as chosen:
            return SEPARATOR.join(members(chosen, type)) or "none"
        case _, bool() if form != "typed":
            return show(outcome.value, type)
        case _, Fraction() as number if form == "text":
            ends = decimal_places(number) is not None or abs(number) > 2**53
            return show_number(number).removeprefix("about ").replace(",", "") if ends else repr(float(number))
        case _, Fraction() as number:
            return float(number)
        case _:
            return outcome.value

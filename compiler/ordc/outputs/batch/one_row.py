"""Decides with the interpreter the few rows that the columns cannot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from fractions import Fraction

from ordc.backends.polars.outputs import Form, Output
from ordc.backends.polars.render import SEPARATOR
from ordc.base.diagnostics import EvaluationError
from ordc.graph.nodes import NodeId
from ordc.graph.program import Program
from ordc.graph.values import Type, Value, decimal_places, members, show, show_number
from ordc.run.evaluate import evaluate
from ordc.run.results import Outcome, outcome_of


def decide_row(
    program: Program,
    needed: Sequence[NodeId],
    facts: Mapping[str, Value],
    as_of: date,
    outputs: Sequence[Output],
    form: Form,
) -> list[object] | str:
    """The row's cells, or else its error."""
    trace = evaluate(program, facts, as_of, only=needed)
    try:
        outcomes = {
            out.outcome: outcome_of(trace, program.decision(out.outcome)) for out in outputs if out.role == "value"
        }
        return [_cell(out, outcomes[out.outcome], program.decision(out.outcome).type, form) for out in outputs]
    except EvaluationError as error:
        return error.diagnostics[0].message
    except OverflowError:
        return "with these facts, a result is too large for a column of numbers; write the results as CSV"


def _cell(output: Output, outcome: Outcome, type: Type, form: Form) -> object:
    match output.role, outcome.value:
        case "status", _:
            return outcome.status
        case "cites", _:
            return SEPARATOR.join(outcome.cites) or None
        case "missing", _:
            return SEPARATOR.join(outcome.missing) or None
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

"""From a program, and the layout of a table's facts, to the plan that gives the result columns."""

from __future__ import annotations

from datetime import date
from functools import lru_cache

from ordc.backends.polars import render
from ordc.backends.polars.inputs import Layout, state_of
from ordc.backends.polars.lower import lower
from ordc.backends.polars.outputs import Form, Output
from ordc.backends.polars.plan import Plan, schedule
from ordc.backends.polars.terms import any_of
from ordc.graph.program import Program

DOUBT = "?"
"""The column that marks the rows which the interpreter must decide."""


@lru_cache(maxsize=8)
def plan_for(
    program: Program, layouts: tuple[tuple[str, Layout], ...], outputs: tuple[Output, ...], as_of: date, form: Form
) -> Plan:
    roles, by_key = {output.role for output in outputs}, dict(layouts)
    needed = program.needed_by(program.outcomes[output.outcome] for output in outputs)
    facts = {key: state_of(program.fact(key), by_key.get(key), "missing" in roles) for key in program.facts}
    states, cites = lower(program, needed, facts, as_of, "cites" in roles)
    fact_places = {key: place for place, key in enumerate(program.facts)}

    def cells(output: Output) -> render.Cells:
        state = states[program.outcomes[output.outcome]]
        match output.role:
            case "value":
                return render.values(state, program.decision(output.outcome).type, form)
            case "status":
                return render.statuses(state)
            case "cites":
                return render.names(cites[output.outcome], program.in_document_order(cites[output.outcome]))
            case "missing":
                missing = state.trouble.missing
                return render.names(missing, sorted(missing, key=lambda key: fact_places.get(key, -1)))

    found = {output.name: cells(output) for output in outputs}
    doubt = any_of(each.doubt for each in found.values())
    return schedule({name: each.term for name, each in found.items()} | {DOUBT: doubt})

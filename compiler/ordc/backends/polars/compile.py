"""From a program, and the layout of a table's facts, to the plan that gives the result columns."""

from __future__ import annotations

from datetime import date
from functools import lru_cache

from ordc.backends.polars import render
from ordc.backends.polars.cites import cites
from ordc.backends.polars.evaluation import Rows
from ordc.backends.polars.inputs import Layout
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
    roles = {output.role for output in outputs}
    rows = Rows(program, dict(layouts), as_of, citing="cites" in roles, naming_missing="missing" in roles)
    rows.run(program.needed_by(program.outcomes[output.outcome] for output in outputs))
    fact_places = {key: place for place, key in enumerate(program.facts)}

    def cells(output: Output) -> render.Cells:
        state = rows.states[program.outcomes[output.outcome]]
        match output.role:
            case "value":
                return render.values(state, program.decision(output.outcome).type, form)
            case "status":
                return render.statuses(state)
            case "cites":
                cited = cites(rows, program.outcomes[output.outcome])
                return render.names(cited, program.in_document_order(cited))
            case "missing":
                missing = state.trouble.missing
                return render.names(missing, sorted(missing, key=lambda key: fact_places.get(key, -1)))

    found = {output.name: cells(output) for output in outputs}
    doubt = any_of(each.doubt for each in found.values())
    return schedule({name: each.term for name, each in found.items()} | {DOUBT: doubt})

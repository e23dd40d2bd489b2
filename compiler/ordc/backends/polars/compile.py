"""From a program, and the layout of a table's facts, to the plan that gives the result columns."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import assert_never

from ordc.backends.polars import render
from ordc.backends.polars.cites import REASONS, cites, reasons
from ordc.backends.polars.evaluation import Rows, Table
from ordc.backends.polars.inputs import Layout
from ordc.backends.polars.outputs import Form, Output
from ordc.backends.polars.plan import Plan, schedule
from ordc.backends.polars.terms import any_of
from ordc.backends.polars.verdicts import Verdicts
from ordc.backends.symbolic.algebra import Members
from ordc.graph.program import Program
from ordc.run.verdict import VERDICTS

DOUBT = "?"
"""The column that marks the rows which the interpreter must decide."""


@lru_cache(maxsize=8)
def plan_for(
    program: Program, layouts: tuple[tuple[str, Layout], ...], outputs: tuple[Output, ...], as_of: date, form: Form
) -> Plan:
    roles, asked = {output.role for output in outputs}, [node.key for node in program.asked]
    site = Rows(Table(program, dict(layouts), as_of, True, "cites" in roles, {*asked} if "missing" in roles else ()))
    site.run(program.needed_by(program.outcomes[output.outcome] for output in outputs if output.outcome))
    judged, places = Verdicts(site), {key: place for place, key in enumerate(asked)}

    def in_order(members: Members) -> render.Cells:
        return render.names(members, sorted(members, key=lambda key: places.get(key, -1)))

    def cells(output: Output) -> render.Cells:
        index = program.outcomes.get(output.outcome, 0)
        match output.role:
            case "value":
                return render.values(site.outcome(index), program.decision(output.outcome).type, form)
            case "status":
                return render.statuses(site.outcome(index))
            case "cites":
                cited = cites(site, index)
                return render.names(cited, program.in_document_order(cited))
            case "missing":
                return in_order(site.outcome(index).trouble.missing)
            case "reason":
                return render.word(reasons(site, index), REASONS)
            case "verdict":
                faults = any_of(state.trouble.fault for state in judged.requirements)
                verdicts = render.word(judged.verdicts, VERDICTS)
                return replace(verdicts, doubt=verdicts.doubt | faults)
            case "to_confirm":
                return in_order(judged.to_confirm)
            case "contradictions":
                return render.names(judged.contradictions, list(judged.contradictions))
            case _:
                assert_never(output.role)

    found = {output.name: cells(output) for output in outputs}
    doubt = any_of(each.doubt for each in found.values())
    return schedule({name: each.term for name, each in found.items()} | {DOUBT: doubt})

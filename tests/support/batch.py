"""Compares a batch with the interpreter, cell by cell."""

from datetime import time
from fractions import Fraction

import polars as pl

from ordc.base.diagnostics import OrdcError
from ordc.graph.values import decimal_places, members
from ordc.outputs.batch.engine import Batch, Request
from ordc.pipeline import compile_source
from ordc.run.facts.sites import read_site
from ordc.run.results import decide
from support.conformance import HEADER
from support.programs import AS_OF


def program_of(lines):
    compilation = compile_source(f"{HEADER}§ 1-1. Rules.\n\n{lines}", "test.ord")
    assert not compilation.errors, compilation.errors
    return compilation.program


def cell_text(value):
    if isinstance(value, list):
        return ";".join(value) or "none"
    return None if value is None else str(value)


def text_frame(sites):
    names = dict.fromkeys(name for site in sites for name in site)
    columns = {name: [cell_text(site.get(name)) for site in sites] for name in names}
    return pl.DataFrame(columns, dict.fromkeys(names, pl.String))


def typed_frame(program, sites):
    """Each column in its natural type, unless some row says `none`."""
    frame = text_frame(sites)
    for name in set(frame.columns).intersection(program.facts):
        cells, kind = [site.get(name) for site in sites], program.fact(name).type.kind
        if "none" not in cells:
            dtype = {"boolean": pl.Boolean, "number": pl.Float64, "set": pl.List(pl.String)}.get(kind, pl.String)
            series = pl.Series(name, cells, dtype)
            frame = frame.with_columns(series.str.to_date("%F") if kind == "date" else series)
    return frame


def run(program, frame, as_of=AS_OF, form="typed", explained=True):
    frame = frame if frame.width else pl.DataFrame({next(iter(program.facts), "id"): [None]})
    request = Request(as_of, cites=explained, missing=explained, form=form, verdict=True, reasons=explained)
    batch = Batch(program, request, frame.schema, lambda: [frame])
    return batch, batch.decide(frame)


def assert_agrees(program, sites, frame=None, as_of=AS_OF, form="typed", explained=True):
    """Returns how many sound rows the columns left to the interpreter."""
    batch, results = run(program, text_frame(sites) if frame is None else frame, as_of, form, explained)
    faults = 0
    for site, row in zip(sites, results.iter_rows(named=True), strict=True):
        try:
            result = decide(program, read_site(program, site), as_of)
        except OrdcError as error:
            assert row["error"], site
            assert all((row[key], row[f"{key}_status"]) == (None, "error") for key in program.outcomes)
            faults += error.diagnostics[0].code != "bad-value"
            continue
        assert row["error"] is None, (site, row["error"])
        broken = ";".join(f"{each.cites[0]}: {each.text}" for each in result.contradictions)
        judged = (result.verdict, ";".join(result.to_confirm) or None, broken or None)
        assert (row["verdict"], row["to_confirm"], row["contradictions"]) == judged, (site, row)
        for key, outcome in result.outcomes.items():
            value, found = _cell(outcome.value, program.decision(key).type, form), row[key]
            if isinstance(value, Fraction | float) and isinstance(found, str):
                found = type(value)(found)
            assert (row[f"{key}_status"], found) == (outcome.status, value), (key, site, row, outcome)
            if explained:
                assert row[f"{key}_reason"] == outcome.reason, (key, site, row, outcome)
                reasons = row[f"{key}_cites"] or "", row[f"{key}_missing"] or ""
                assert reasons == (";".join(outcome.cites), ";".join(outcome.missing)), (key, site, row, outcome)
    return batch.interpreted - faults


def _cell(value, type, form):
    match value:
        case time():
            return value.isoformat("minutes")
        case frozenset():
            return cell_text(members(value, type))
        case bool() if form != "typed":
            return "yes" if value else "no"
        case Fraction() if form != "text" or decimal_places(value) is None:
            return float(value)
    return value

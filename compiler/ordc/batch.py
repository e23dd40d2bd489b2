"""Deciding a table of sites, one a row: `ordc.batch.decide("bellevue", frame)`. It needs the `batch` extra."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, Literal

from ordc.api import Ordinance, day_asked, load
from ordc.base.diagnostics import render
from ordc.outputs.batch.extra import require

if TYPE_CHECKING:
    import polars

__all__ = ["decide"]

_ROWS_AT_ONCE = 2**19


def decide(
    ordinance: Ordinance | str | os.PathLike[str],
    frame: polars.DataFrame,
    *,
    outcomes: Iterable[str] | None = None,
    as_of: date | str | None = None,
    cites: bool = False,
    missing: bool = False,
    decimal: Literal["point", "comma"] | None = None,
    dates: Literal["day-first", "month-first"] | None = None,
) -> polars.DataFrame:
    """The frame's columns, then `NAME` and `NAME_status` for each outcome, then `error`.

    A bad row gets a message in `error`, and the others go on. Raises `FactError` for a fault in the columns
    themselves, and warns of one whose name is nearly a fact's.
    """
    require("polars")
    import polars

    from ordc.outputs.batch.engine import Batch, Request

    if not isinstance(frame, polars.DataFrame):
        raise TypeError(f"frame must be a polars.DataFrame, not {type(frame).__module__}.{type(frame).__name__}")
    if decimal not in (None, "point", "comma") or dates not in (None, "day-first", "month-first"):
        raise ValueError('decimal may be "point" or "comma", and dates may be "day-first" or "month-first"')
    program = (ordinance if isinstance(ordinance, Ordinance) else load(ordinance))._program
    request = Request(
        day_asked(as_of), [outcomes] if isinstance(outcomes, str) else outcomes, cites, missing, decimal, dates
    )
    batch = Batch(program, request, frame.schema, lambda: [frame])
    for found in batch.warnings:
        warnings.warn(render(found), stacklevel=2)
    results = [batch.decide(frame.slice(start, _ROWS_AT_ONCE)) for start in range(0, frame.height or 1, _ROWS_AT_ONCE)]
    return batch.beside(frame, polars.concat(results))

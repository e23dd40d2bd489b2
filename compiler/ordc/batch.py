"""Deciding a table of sites, one a row: `ordc.batch.decide("bellevue", frame)`. It needs the `batch` extra."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple, overload

from ordc.api import Ordinance, day_asked, load
from ordc.base.diagnostics import render
from ordc.outputs.batch.extra import require

if TYPE_CHECKING:
    import polars

__all__ = ["Results", "decide"]

_ROWS_AT_ONCE = 2**19


class Results(NamedTuple):
    sites: polars.DataFrame
    items: dict[str, polars.DataFrame]
    """By the key of each list, its frame with the items' results beside it."""


@overload
def decide(
    ordinance: Ordinance | str | os.PathLike[str],
    frame: polars.DataFrame,
    *,
    outcomes: Iterable[str] | None = None,
    as_of: date | str | None = None,
    cites: bool = False,
    missing: bool = False,
    reasons: bool = False,
    decimal: Literal["point", "comma"] | None = None,
    dates: Literal["day-first", "month-first"] | None = None,
) -> polars.DataFrame: ...


@overload
def decide(
    ordinance: Ordinance | str | os.PathLike[str],
    frame: polars.DataFrame,
    *,
    items: Mapping[str, polars.DataFrame],
    key: str | None = None,
    outcomes: Iterable[str] | None = None,
    as_of: date | str | None = None,
    cites: bool = False,
    missing: bool = False,
    reasons: bool = False,
    decimal: Literal["point", "comma"] | None = None,
    dates: Literal["day-first", "month-first"] | None = None,
) -> Results: ...


def decide(
    ordinance: Ordinance | str | os.PathLike[str],
    frame: polars.DataFrame,
    *,
    items: Mapping[str, polars.DataFrame] | None = None,
    key: str | None = None,
    outcomes: Iterable[str] | None = None,
    as_of: date | str | None = None,
    cites: bool = False,
    missing: bool = False,
    reasons: bool = False,
    decimal: Literal["point", "comma"] | None = None,
    dates: Literal["day-first", "month-first"] | None = None,
) -> polars.DataFrame | Results:
    """The frame's columns, then `NAME` and `NAME_status` for each outcome, the verdict, and `error`.

    A bad row gets a message in `error`, and the others go on. Raises `FactError` for a fault in the columns
    themselves, and warns of one whose name is nearly a fact's.

    `items` has a frame for each list, joined to the sites on the column `key`. With it, `Results` are returned.
    """
    require("polars")
    import polars

    from ordc.outputs.batch.engine import Batch, Request
    from ordc.outputs.batch.items import Join, require_list
    from ordc.outputs.batch.tables.grid import Chunk

    for each in (frame, *(items or {}).values()):
        if not isinstance(each, polars.DataFrame):
            raise TypeError(f"frame must be a polars.DataFrame, not {type(each).__module__}.{type(each).__name__}")
    if decimal not in (None, "point", "comma") or dates not in (None, "day-first", "month-first"):
        raise ValueError('decimal may be "point" or "comma", and dates may be "day-first" or "month-first"')
    program = (ordinance if isinstance(ordinance, Ordinance) else load(ordinance))._program
    request = Request(
        day_asked(as_of),
        [outcomes] if isinstance(outcomes, str) else outcomes,
        cites,
        missing,
        decimal,
        dates,
        reasons=reasons,
    )
    chunks = {
        require_list(program, name): Chunk(cells, polars.int_range(1, cells.height + 1, eager=True), 1)
        for name, cells in (items or {}).items()
    }
    batch = Batch(program, request.as_asked(program), frame.schema, lambda: [frame], is_joined=bool(items))
    join = Join(batch, lambda: [frame], chunks, key) if chunks else None
    tables = join.tables if join else {}
    for found in (*batch.warnings, *(each for table in tables.values() for each in table.batch.warnings)):
        warnings.warn(render(found), stacklevel=2)
    slices = (frame.slice(start, _ROWS_AT_ONCE) for start in range(0, frame.height or 1, _ROWS_AT_ONCE))
    sites = batch.beside(frame, polars.concat(map((join or batch).decide, slices)))
    for level, table in tables.items():
        if table.strays:
            warnings.warn(f'some rows of "{level}" belong to no site; their column "error" says why', stacklevel=2)
    return sites if items is None else Results(sites, {level: table.results() for level, table in tables.items()})

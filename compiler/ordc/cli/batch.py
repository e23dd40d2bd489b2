"""`ordc batch`"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ordc.base.diagnostics import Diagnostic, OrdcError, render
from ordc.base.files import is_same_file
from ordc.base.words import listed
from ordc.cli.options import FILE, as_of_option
from ordc.cli.progress import progress_bar

if TYPE_CHECKING:
    from ordc.backends.polars.outputs import Form
    from ordc.outputs.batch.conventions import DateOrder, DecimalMark

_FORMS: dict[str, Form] = {".csv": "text", ".tsv": "text", ".xlsx": "sheet", ".parquet": "typed"}


def item_tables(given: Sequence[str], option: str) -> dict[str, str]:
    places = {name: where for name, _, where in (each.partition("=") for each in given)}
    if not all(places.values()) or len(places) < len(given):
        raise click.BadParameter("name each list once, with its table, as in signs=signs.csv", param_hint=option)
    return places


@click.command("batch")
@click.argument("source", metavar="ORD")
@click.argument("table", type=FILE, metavar="IN")
@click.option("-o", "--output", type=FILE, metavar="OUT", help="A .csv, .tsv, .xlsx or .parquet; else CSV is printed.")
@click.option("--outcome", "outcomes", metavar="NAME", multiple=True, help="Only this outcome. May be repeated.")
@click.option("--cites", is_flag=True, help="Add each outcome's citations, as NAME_cites.")
@click.option("--missing", is_flag=True, help="Add the facts that each outcome waits for, as NAME_missing.")
@click.option("--reasons", is_flag=True, help="Add why each outcome is not applicable, as NAME_reason.")
@click.option("--fail-unless", type=click.Choice(["complies"]), help="Exit 1 unless that is every row's verdict.")
@as_of_option
@click.option("--sheet", metavar="NAME", help="The sheet to read, if several could be the table.")
@click.option("--items", metavar="LIST=TABLE", multiple=True, help="The file or sheet that holds a list's items.")
@click.option("--key", metavar="COLUMN", help="The column that joins items to their sites, if several could.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark, if the table leaves it open.")
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 01/02/2025, likewise.")
def command(
    source: str,
    table: Path,
    output: Path | None,
    outcomes: tuple[str, ...],
    cites: bool,
    missing: bool,
    reasons: bool,
    fail_unless: str | None,
    as_of: date,
    sheet: str | None,
    items: tuple[str, ...],
    key: str | None,
    decimal: DecimalMark | None,
    dates: DateOrder | None,
) -> None:
    """Decide every row of a CSV, XLSX or Parquet table.

    The results keep the table's columns, and add NAME and NAME_status for each outcome, and the verdict. A bad row
    gets a message in the column "error", the others go on, and the exit status is 1.

    A list's items come from a sheet of that name, or from --items, and their results go to a sheet or file of
    their own.
    """
    from ordc.outputs.batch.extra import require

    suffix = output.suffix.lower() if output else ".csv"
    if suffix not in _FORMS:
        raise click.BadParameter(f"end its name in {listed(list(_FORMS), 'or')}", param_hint="-o")
    places = item_tables(items, "--items")
    require("polars")
    if is_same_file(output, table):
        raise OrdcError(
            [Diagnostic("would-overwrite", f"{output} is the table being read", help="give -o another name")]
        )

    from ordc.loading import load_program
    from ordc.outputs.batch.engine import Request
    from ordc.outputs.batch.files import Job

    request = Request(
        as_of, outcomes or None, cites, missing, decimal, dates, _FORMS[suffix], bool(fail_unless), reasons
    )
    job = Job(load_program(source), request, table, sheet, places, key)
    for warning in job.warnings:
        click.echo(f"{render(warning)}\n", err=True)
    with progress_bar(f"Deciding {table.name}") as advance:
        summary = job.write(output or sys.stdout.buffer, advance)
    if output:
        where = f" Wrote {listed([str(file) for file in job.files(output).values()])}."
    else:
        where = " For the items' results, give -o." if job.has_items else ""
    click.echo(f"{summary}{where}", err=True)
    if summary.errors or summary.stray_items or (fail_unless and summary.verdicts[fail_unless] < summary.rows):
        sys.exit(1)

"""`ordc diff`"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ordc.base.diagnostics import render
from ordc.base.words import listed
from ordc.cli import batch
from ordc.cli.options import FILE, as_of_option, json_option, print_json
from ordc.cli.prove import items_option, timeout_option
from ordc.outputs.amendments.amendment import compare
from ordc.outputs.amendments.memo import memo
from ordc.outputs.amendments.packet import FORMATS, write_packet
from ordc.outputs.amendments.record import Sites
from ordc.outputs.amendments.terminal import as_text
from ordc.outputs.amendments.versions import read_version


@click.command("diff")
@click.argument("old")
@click.argument("new")
@click.option("--sites", type=FILE, metavar="FILE", help="Past applications, one a row: CSV, XLSX or Parquet.")
@click.option("--site-items", metavar="LIST=TABLE", multiple=True, help="The file or sheet with their items of a list.")
@as_of_option
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write the board's packet, as .docx or .html.")
@items_option
@timeout_option
@json_option
def command(
    old: str,
    new: str,
    sites: Path | None,
    output: Path | None,
    items: int,
    timeout: float,
    as_json: bool,
    **reading: Any,
) -> None:
    """Tell what an amendment changes, in words and in effect.

    OLD and NEW may be folders, each compared as one code. Exits 0 whatever changes; 1 if the amendment brings an
    error, such as a broken citation, or if an outcome could be neither proved the same nor shown to differ.
    """
    if output and output.suffix.lower() not in FORMATS:
        raise click.BadParameter(f"end its name in {listed(FORMATS, 'or')}", param_hint="-o")
    source_of = click.get_current_context().get_parameter_source
    given = {name: value for name, value in reading.items() if source_of(name) is not ParameterSource.DEFAULT}
    if given and not sites:
        raise click.UsageError(f"--{min(given).replace('_', '-')} says how to decide --sites, which is not given")
    given["items"] = batch.item_tables(given.pop("site_items", ()), "--site-items")
    before, after = read_version(old), read_version(new)
    amendment = compare(before, after, sites=Sites(sites, **given) if sites else None, timeout=timeout, items=items)
    for version, error in amendment.errors:
        click.echo(version.rendered(error) + "\n", err=True)
    for found in amendment.record.diagnostics if amendment.record else ():
        click.echo(render(found, str(sites)) + "\n", err=True)
    if output:
        write_packet(output, amendment)
        click.echo(f"Wrote {output}.", err=True)
    if as_json:
        print_json(amendment.to_dict())
    else:
        click.echo(as_text(memo(amendment)))
    sys.exit(0 if amendment.complete else 1)


command.params += [option for option in batch.command.params if option.name in ("sheet", "key", "decimal", "dates")]

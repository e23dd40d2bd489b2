"""`ordc facts`"""

from __future__ import annotations

from pathlib import Path

import click

from ordc.base.files import write_new_file
from ordc.cli.options import FILE
from ordc.loading import load_program
from ordc.run.facts.writing import blank_file


@click.command("facts")
@click.argument("source", metavar="ORD")
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write it to a new file, in place of printing it.")
def command(source: str, output: Path | None) -> None:
    """Write a blank facts file, in TOML, with every question."""
    text = blank_file(load_program(source))
    if output is None:
        click.echo(text, nl=False)
    elif output.suffix.lower() in (".json", ".yaml", ".yml"):
        raise click.BadParameter("the blank file is TOML, so end its name in .toml", param_hint="-o")
    else:
        write_new_file(output, text)
        click.echo(f"Wrote {output}. Fill it in, then run: ordc decide {source} {output}", err=True)

"""`ordc new`"""

from __future__ import annotations

import re
from pathlib import Path

import click

from ordc.base.bundled import data_folder
from ordc.base.files import write_new_file
from ordc.cli.options import FILE


@click.command("new")
@click.argument("file", type=FILE, default="ordinance.ord")
def command(file: Path) -> None:
    """Write a small commented source to start from."""
    file = file if file.suffix == ".ord" else Path(f"{file}.ord")
    id = "-".join(re.findall(r"[a-z0-9]+", file.stem.lower()))
    starter = (data_folder("site") / "starter.ord").read_text(encoding="utf-8")
    write_new_file(file, starter.replace("id: starter", f"id: {id if id[:1].isalpha() else 'starter'}"))
    click.echo(f"Wrote {file}. Edit it, then run: ordc check {file}, and ordc test {file}", err=True)

"""`ordc fmt`"""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ordc.base.diagnostics import OrdcError
from ordc.cli.options import FILE


@click.command("fmt")
@click.argument("files", metavar="FILE...", type=FILE, nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Write nothing, and exit with 1 if a file would change.")
@click.option("--diff", is_flag=True, help="Write nothing, and show what would change.")
def command(files: tuple[Path, ...], check: bool, diff: bool) -> None:
    """Give sources the one standard layout, changing no word."""
    from ordc.editor.layout import formatted
    from ordc.editor.saving import open_saved

    failed = False
    for path in files:
        try:
            saved = open_saved(path)
            text = formatted(saved.source)
            if text == saved.source.text:
                click.echo(f"{path} is already formatted.", err=True)
            elif check or diff:
                click.echo(saved.diff(text) if diff else f'{path} is not formatted: run "ordc fmt" on it.')
                failed |= check
            else:
                saved.rewrite(text)
                click.echo(f"Formatted {path}.", err=True)
        except OrdcError as error:
            click.echo(f"{error}\n\n{path} was left as it is.", err=True)
            failed = True
    sys.exit(1 if failed else 0)

"""`ordc fmt`"""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.cli.options import FILE


@click.command("fmt")
@click.argument("files", metavar="FILE...", type=FILE, nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Write nothing, and exit with 1 if a file would change.")
@click.option("--diff", is_flag=True, help="Write nothing, and show what would change.")
def command(files: tuple[Path, ...], check: bool, diff: bool) -> None:
    """Give sources the one standard layout, changing no word.

    A folder stands for the sources in it.
    """
    from ordc.editor.code import source_files

    failed = False
    for given in files:
        paths = source_files(given) if given.is_dir() else [given]
        if not paths:
            raise OrdcError([Diagnostic("unreadable-file", f'"{given}" holds no .ord source', help="name a file")])
        for path in paths:
            try:
                failed |= not _format(path, given.is_dir(), check, diff) and check
            except OrdcError as error:
                click.echo(f"{error}\n\n{path} was left as it is.", err=True)
                failed = True
    sys.exit(1 if failed else 0)


def _format(path: Path, in_code: bool, check: bool, show: bool) -> bool:
    """Whether it had the layout already."""
    from ordc.editor.code import in_its_code
    from ordc.editor.layout import formatted
    from ordc.editor.saving import diff, open_saved

    saved = open_saved(path)
    text = formatted(in_its_code(saved.source, whole_folder=in_code))
    if text == saved.source.text:
        click.echo(f"{path} is already formatted.", err=True)
    elif check or show:
        click.echo(diff(saved.source, text) if show else f'{path} is not formatted: run "ordc fmt" on it.')
    else:
        saved.rewrite(text)
        click.echo(f"Formatted {path}.", err=True)
    return text == saved.source.text

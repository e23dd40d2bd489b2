"""`ordc import`, and what the other commands that read real documents share with it."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import click

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import write_file
from ordc.cli.options import FILE, json_option, print_json

_Command = TypeVar("_Command", bound=Callable[..., Any])
_QUIET_SECONDS = 0.5
_BAR_WIDTH = 30


def import_options(command: _Command) -> _Command:
    """Adds `first_section` and `sections`, to pass on to `import_document`."""
    first = click.option(
        "--first-section", metavar="NUMBER", help="The first section's number, if the headings are lost."
    )
    sections = click.option(
        "--sections", type=FILE, metavar="FILE", help="A corrected list of where the sections start."
    )
    return first(sections(command))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Draws on a terminal only, and only once the work has taken long enough to be felt."""
    started, shown = time.monotonic(), -1
    is_terminal = sys.stderr.isatty()

    def advance(share: float) -> None:
        nonlocal shown
        percent = min(int(share * 100), 100)
        if is_terminal and percent > shown and time.monotonic() - started >= _QUIET_SECONDS:
            shown = percent
            click.echo(
                f"\r{label[:36]} [{'#' * (percent * _BAR_WIDTH // 100):<{_BAR_WIDTH}}] {percent}%", err=True, nl=False
            )

    try:
        yield advance
    finally:
        if shown >= 0:
            click.echo(f"\r{' ' * (len(label[:36]) + _BAR_WIDTH + 8)}\r", err=True, nl=False)


@click.command("import")
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=FILE, metavar="OUT.ord", help="The source to write; by default, named after FILE.")
@import_options
@click.option("--force", is_flag=True, help="Replace the output even if it has been edited.")
@json_option
def command(
    file: Path, output: Path | None, first_section: str | None, sections: Path | None, force: bool, as_json: bool
) -> None:
    """Turn a text, Markdown, HTML, Word or PDF file into a source.

    The wording is kept. What was set aside, and each guess, is listed. Where headings are lost, the section starts
    are written to OUT.sections.txt; correct them there, and import again.
    """
    from ordc.importer import import_document, report, starts
    from ordc.importer.seal import is_untouched, sealed

    output = output or Path(f"{file.stem}.ord")
    if file.suffix.lower() == ".ord":
        _refuse("unsupported-file", f"{file} is a source already", f'to check it, run "ordc check {file}"')
    if output.is_file() and file.exists() and output.samefile(file):
        _refuse("would-overwrite", f"{output} is the file being imported", "give -o another name")
    if output.is_file() and not (force or is_untouched(output)):
        help = "give -o another name, or add --force to replace it and lose what was written there"
        _refuse("would-overwrite", f"{output} has been edited since it was imported, or was never an import", help)
    kept = output.parent / f"{output.stem}.sections.txt"
    follow = sections or (kept if kept.is_file() and not is_untouched(kept) else None)
    if kept.is_file() and not (follow or first_section):
        first_section = next((start.number for start in starts.read_corrections(kept).starts), None)
    with progress_bar(f"Importing {file.name}") as advance:
        imported = import_document(file, first_section=first_section, sections=follow, progress=advance)
    write_file(output, sealed(imported.text))
    if imported.starts and not follow:
        write_file(kept, sealed(starts.written(imported.starts)))
    if as_json:
        print_json(report.as_dict(imported))
        return
    click.echo("\n".join([f"Wrote {output}.", *report.as_text(imported)]))
    if follow:
        click.echo(f"\nThe section starts were taken from {follow}.")
    elif imported.starts:
        click.echo(f"\nTo correct a section's start, number or title, edit {kept} and import again.")


def _refuse(code: str, message: str, help: str) -> NoReturn:
    raise OrdcError([Diagnostic(code, message, help=help)])

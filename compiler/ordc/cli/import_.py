"""`ordc import`"""

from __future__ import annotations

from pathlib import Path
from typing import NoReturn

import click

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import is_same_file, write_file
from ordc.cli.documents import import_options
from ordc.cli.options import FILE, json_option, print_json
from ordc.cli.progress import progress_bar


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
    from ordc.text.importer import import_document, report, starts
    from ordc.text.importer.seal import is_untouched, sealed

    output = output or Path(f"{file.stem}.ord")
    if file.suffix.lower() == ".ord":
        _refuse("unsupported-file", f"{file} is a source already", f'to check it, run "ordc check {file}"')
    if is_same_file(output, file):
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
    write_file(output, sealed(imported.text), on_purpose=True)
    if imported.starts and not follow:
        write_file(kept, sealed(starts.written(imported.starts)), on_purpose=True)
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

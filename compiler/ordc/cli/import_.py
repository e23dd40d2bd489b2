"""`ordc import`"""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import NoReturn

import click

from ordc.base.diagnostics import Diagnostic, OrdcError, SourceError
from ordc.base.files import is_same_file, read_bytes, write_file
from ordc.base.words import counted
from ordc.cli.documents import import_options
from ordc.cli.options import FILE, json_option, print_json
from ordc.cli.progress import progress_bar


@click.command("import")
@click.argument("file", type=FILE)
@click.option("-o", "--output", type=FILE, metavar="OUT.ord", help="The source to write; by default, named after FILE.")
@click.option("--into", type=FILE, metavar="SOURCE.ord", help="Give this source the new words, and keep its rules.")
@import_options
@click.option("--force", is_flag=True, help="Replace the output even if it has been edited.")
@json_option
def command(
    file: Path,
    output: Path | None,
    into: Path | None,
    first_section: str | None,
    sections: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Turn a text, Markdown, HTML, Word or PDF file into a source.

    The wording is kept. What was set aside, and each guess, is listed. Where headings are lost, the section starts
    are written to OUT.sections.txt; correct them there, and import again.

    With --into, each formal line stays with its provision, and rules whose words changed are marked for review.
    """
    from ordc.text.importer import import_document, report, starts
    from ordc.text.importer.seal import is_untouched, sealed

    output = output or into or Path(f"{file.stem}.ord")
    if file.suffix.lower() == ".ord":
        _refuse("unsupported-file", f"{file} is a source already", f'to check it, run "ordc check {file}"')
    if is_same_file(output, file):
        _refuse("would-overwrite", f"{output} is the file being imported", "give -o another name")
    if output.is_file() and not (force or is_same_file(output, into) or is_untouched(output)):
        help = f'keep its rules with "--into {output}", give -o another name, or add --force to lose what it holds'
        _refuse("would-overwrite", f"{output} has been edited since it was imported, or was never an import", help)
    kept = output.parent / f"{output.stem}.sections.txt"
    follow = sections or (kept if kept.is_file() and not is_untouched(kept) else None)
    if kept.is_file() and not (follow or first_section):
        first_section = next((start.number for start in starts.read_corrections(kept).starts), None)
    if into:
        _update(file, into, output, first_section, follow, force=force, as_json=as_json)
        return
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


def _update(
    file: Path, into: Path, output: Path, first: str | None, sections: Path | None, *, force: bool, as_json: bool
) -> None:
    from ordc.base.decoding import decode, encoded_like
    from ordc.editor.code import in_its_code
    from ordc.editor.source import Source
    from ordc.editor.updating import imported_for, update
    from ordc.editor.updating.exported import ADDED_BY_EXPORT, compilation_of, is_exported
    from ordc.text.importer import import_document, report

    if into.suffix.lower() != ".ord":
        _refuse(
            "unsupported-file",
            f"{into} is not a source",
            "give --into the .ord file that holds the rules; of a folder, each chapter in turn",
        )
    saved = read_bytes(into, SourceError)
    text = decode(saved, into, SourceError)
    with progress_bar(f"Importing {file.name}") as advance:
        imported = imported_for(
            text, partial(import_document, file, first_section=first, sections=sections, progress=advance)
        )
    updated = update(text, str(into), imported, force=force, on_disk=True)
    write_file(output, encoded_like(saved, updated.text, into), on_purpose=True)
    errors = len(compilation_of(in_its_code(Source(updated.text, str(into)))).errors)
    if as_json:
        print_json(report.as_dict(imported) | updated.as_dict() | {"errors": errors})
        return
    quiet = ADDED_BY_EXPORT if is_exported(imported) else ()
    click.echo("\n".join([f"Updated {output}.", *report.as_text(imported, quiet), *updated.as_text()]))
    if errors:
        click.echo(
            f'\nThere {"is" if errors == 1 else "are"} now {counted(errors, "error")}; "ordc check" shows where.'
        )


def _refuse(code: str, message: str, help: str) -> NoReturn:
    raise OrdcError([Diagnostic(code, message, help=help)])

"""What the commands that read a source or a real document share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ordc.base.diagnostics import SourceError
from ordc.base.words import counted
from ordc.cli.options import FILE, Command
from ordc.cli.progress import progress_bar

if TYPE_CHECKING:
    from ordc.text.document.model import Citation
    from ordc.text.review.texts import Text

_STATUS_WORDS = {"missing": "no such provision", "outside": "outside this text", "external": "another body of law"}


def import_options(command: Command) -> Command:
    """Adds `first_section` and `sections`, to pass on to `import_document`."""
    first = click.option(
        "--first-section", metavar="NUMBER", help="The first section's number, if the headings are lost."
    )
    sections = click.option(
        "--sections", type=FILE, metavar="FILE", help="A corrected list of where the sections start."
    )
    return first(sections(command))


def opened(file: Path, first_section: str | None, sections: Path | None) -> Text:
    """Raises `SourceError` if a source's layout is at fault, for then its addresses cannot be trusted."""
    from ordc.text.review.texts import Text, open_text

    if file.is_dir():
        from ordc.pipeline import compile_code

        code = compile_code(file)
        return Text(file, code.document, file_at=code.layout.file_at)
    with progress_bar(f"Reading {file.name}") as advance:
        text = open_text(file, first_section, sections, advance)
    if errors := [fault for fault in text.faults if fault.severity == "error"]:
        raise SourceError(errors, str(text.path), text.document.lines)
    if text.imported and (starts := text.imported.starts) and not (first_section or sections):
        click.echo(
            f"note: {file} prints no section numbers, so its {counted(len(starts), 'section')} are numbered from "
            f"{starts[0].number}; give --first-section if that is wrong",
            err=True,
        )
    return text


def citation_dict(text: Text, citation: Citation) -> dict[str, Any]:
    found = {"from": citation.address, "text": citation.text, "to": citation.to, "status": citation.status}
    return {**found, **text.place(citation.span), **({"meant": citation.meant} if citation.meant else {})}


def citation_line(citation: Citation) -> str:
    notes = [_STATUS_WORDS[citation.status]] if citation.status != "ok" else []
    notes += [f"erratum: means {', '.join(citation.meant)}"] if citation.meant else []
    targets = f" → {', '.join(citation.to)}" if citation.to else ""
    return f'"{citation.text}"{targets}' + (f" ({'; '.join(notes)})" if notes else "")

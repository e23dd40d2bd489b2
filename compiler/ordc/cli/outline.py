"""`ordc outline`, and what `check` and `refs` share with it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ordc.base.diagnostics import SourceError, cite
from ordc.base.words import counted
from ordc.cli.import_ import import_options, progress_bar
from ordc.cli.options import FILE, json_option, print_json

if TYPE_CHECKING:
    from ordc.document.model import Citation
    from ordc.review.texts import Text

_WIDTH = 110
_STATUS_WORDS = {"missing": "no such provision", "outside": "outside this text", "external": "another body of law"}


def opened(file: Path, first_section: str | None, sections: Path | None) -> Text:
    """Raises `SourceError` if a source's layout is at fault, for then its addresses cannot be trusted."""
    from ordc.review.texts import open_text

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


@click.command("outline")
@click.argument("file", type=FILE)
@import_options
@json_option
def command(file: Path, first_section: str | None, sections: Path | None, as_json: bool) -> None:
    """List the provisions and their citations.

    FILE is a .ord source, a bundled ordinance, or any file that "ordc import" reads.
    """
    from ordc.document.citations import citations

    text = opened(file, first_section, sections)
    provisions, found = text.document.provisions, citations(text.document)
    if as_json:
        outline = [{"address": each.address, "text": each.text, "parent": each.parent or None} for each in provisions]
        print_json({"provisions": outline, "citations": [citation_dict(text, each) for each in found]})
        return
    made_in: dict[str, list[Citation]] = {}
    for citation in found:
        made_in.setdefault(citation.address, []).append(citation)
    lines = [f"cites {citation_line(citation)}" for citation in made_in.pop("", ())]
    for provision in provisions:
        indent = "  " * provision.depth
        label = indent + (provision.address if provision.depth else cite(provision.address))
        words, room = provision.title or provision.text, max(_WIDTH - len(label), 20)
        lines.append(f"{label}  {words if len(words) <= room else words[: room - 1] + '…'}".rstrip())
        lines += [f"{indent}    cites {citation_line(citation)}" for citation in made_in.pop(provision.address, ())]
    click.echo("\n".join([*lines, "", f"{counted(len(provisions), 'provision')}, {counted(len(found), 'citation')}."]))

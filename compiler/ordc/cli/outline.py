"""`ordc outline`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ordc.base.diagnostics import cite
from ordc.base.words import counted
from ordc.cli.documents import citation_dict, citation_line, import_options, opened
from ordc.cli.options import FILE, json_option, print_json

if TYPE_CHECKING:
    from ordc.text.document.model import Citation

_WIDTH = 110


@click.command("outline")
@click.argument("file", type=FILE)
@import_options
@json_option
def command(file: Path, first_section: str | None, sections: Path | None, as_json: bool) -> None:
    """List the provisions and their citations.

    FILE is a .ord source, a folder of them, a bundled ordinance, or any file that "ordc import" reads.
    """
    from ordc.text.document.citations import citations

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

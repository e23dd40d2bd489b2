"""`ordc refs`: what cites a provision, and what it cites."""

from __future__ import annotations

from pathlib import Path

import click

from ordc.base.diagnostics import cite
from ordc.cli.documents import citation_dict, citation_line, import_options, opened
from ordc.cli.options import FILE, json_option, print_json


@click.command("refs")
@click.argument("file", type=FILE)
@click.argument("address")
@import_options
@json_option
def command(file: Path, address: str, first_section: str | None, sections: Path | None, as_json: bool) -> None:
    """Show what cites a provision and what it cites.

    FILE is a .ord source, a folder of them, a bundled ordinance, or any file that "ordc import" reads.
    """
    from ordc.text.review.links import links

    text = opened(file, first_section, sections)
    found = links(text.document, address)
    groups = {
        "cited_by": ("is cited by", found.cited_by),
        "covered_by": ("is part of a provision that is cited by", found.covered_by),
        "cites": ("cites", found.cites),
    }
    if as_json:
        lists = {key: [citation_dict(text, each) for each in group] for key, (_, group) in groups.items()}
        print_json({"address": found.address, **lists})
        return
    paragraphs = []
    for key, (heading, group) in groups.items():
        places = [cite(each.address) if each.address else "preamble" for each in group]
        width = max(map(len, places), default=0)
        rows = [f"  {place:<{width}}  {citation_line(each)}" for place, each in zip(places, group, strict=True)]
        if rows or key != "covered_by":
            paragraphs.append("\n".join([f"{cite(found.address)} {heading}{':' if rows else ' nothing.'}", *rows]))
    click.echo("\n\n".join(paragraphs))

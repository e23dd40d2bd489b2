"""`ordc renumber`"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ordc.base.diagnostics import Diagnostic, SourceError, cite, render
from ordc.base.files import read_text
from ordc.base.words import counted
from ordc.cli.options import FILE, json_option, print_json

if TYPE_CHECKING:
    from ordc.editor.renumbering.renumber import Renumbering
    from ordc.editor.renumbering.rewriting import Recitation
    from ordc.editor.saving import Saved


@click.command("renumber")
@click.argument("file", type=FILE)
@click.option("--since", type=FILE, metavar="OLD", help="The source before the edit; by default, git's last commit.")
@click.option("--dry-run", is_flag=True, help="Show the change, and write nothing.")
@click.option("--alone", is_flag=True, help="Change no other file, though it cites this one.")
@json_option
def command(file: Path, since: Path | None, dry_run: bool, alone: bool, as_json: bool) -> None:
    """Renumber after an insertion, deletion or move.

    Mark an inserted provision [new], or an inserted section "§ [new]. Title". Leave every other marker and citation
    as it was: they are rewritten for you, here and in the sources of the same folder that cite this one.
    """
    from ordc.editor.code import in_its_code
    from ordc.editor.renumbering.renumber import renumber
    from ordc.editor.saving import diff, open_saved, rewrite_all

    saved = open_saved(file)
    source = in_its_code(saved.source)
    done = renumber(source, _earlier(saved, since), alone=alone)
    before = {each.place: each for each in source.related}
    texts = [(before[each.result.place], each.result.text) for each in (done, *done.elsewhere)]
    changes = [(old, text) for old, text in texts if text != old.text]
    if not dry_run:
        rewrite_all(changes)
    if as_json:
        elsewhere = [{"file": each.result.path} | _as_json(each) for each in done.elsewhere]
        print_json({"addresses": [*map(asdict, done.moves)]} | _as_json(done) | {"elsewhere": elsewhere})
        return
    if done.moves:
        shown = [diff(old, text) for old, text in changes if dry_run]
        click.echo("\n\n".join(filter(None, [*shown, *_tables(done)])) + "\n")
    for each in (done, *done.elsewhere):
        for doubt in each.reviews:
            click.echo(render(doubt, each.result.path, each.result.document.lines) + "\n", err=True)
    click.echo(_summary(file, done, bool(changes), dry_run), err=True)


def _as_json(done: Recitation) -> dict[str, object]:
    return {"citations": [*map(asdict, done.citations)], "diagnostics": [each.to_dict() for each in done.reviews]}


def _earlier(saved: Saved, since: Path | None) -> str | None:
    from ordc.editor.renumbering.earlier import last_committed
    from ordc.editor.renumbering.renumber import is_evidence

    text = read_text(since, SourceError) if since else last_committed(saved.path)
    if text is None or is_evidence(text, saved.source):
        return text
    if since:
        message = f"{since} does not have the numbering that {saved.path} has now"
        help = "give the text as it was just before this edit, after any earlier renumbering"
        raise SourceError([Diagnostic("unsure-numbering", message, help=help)])
    click.echo(f"The last commit of {saved.path} is numbered differently, so it is not used.", err=True)
    return None


def _tables(done: Renumbering) -> list[str]:
    moves = [(move.old or "(new)", move.new or "(deleted)") for move in done.moves]
    citations = [
        (f"{Path(text.result.path).name}:" * (text is not done) + str(at.line), cite(at.address), at.old, at.new)
        for text in (done, *done.elsewhere)
        for at in text.citations
    ]
    return [_table(("Old", "New"), moves), _table(("Line", "In", "Citation", "Now"), citations)]


def _table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in [headings, *rows]) if rows else ""


def _summary(file: Path, done: Renumbering, changed: bool, dry_run: bool) -> str:
    doubts = sum(len(each.reviews) for each in (done, *done.elsewhere))
    to_review = f" Please review {counted(doubts, 'place')}, shown above." if doubts else ""
    if not changed:
        return f"{file} needs no renumbering.{to_review}"
    counts = f"{counted(sum(bool(move.new) for move in done.moves), 'provision')} and "
    counts += f"{counted(len(done.citations), 'citation')} in {file}"
    if citing := [len(each.citations) for each in done.elsewhere if each.citations]:
        counts += f", and {counted(sum(citing), 'citation')} in {counted(len(citing), 'other file')}"
    return f"{'Would renumber' if dry_run else 'Renumbered'} {counts}.{to_review}"

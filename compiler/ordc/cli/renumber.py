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
    from ordc.editor.saving import Saved


@click.command("renumber")
@click.argument("file", type=FILE)
@click.option("--since", type=FILE, metavar="OLD", help="The source before the edit; by default, git's last commit.")
@click.option("--dry-run", is_flag=True, help="Show the change, and write nothing.")
@json_option
def command(file: Path, since: Path | None, dry_run: bool, as_json: bool) -> None:
    """Renumber after an insertion, deletion or move.

    Mark an inserted provision [new], or an inserted section "§ [new]. Title". Leave every other marker and citation
    as it was: they are rewritten for you.
    """
    from ordc.editor.renumbering.renumber import renumber
    from ordc.editor.saving import open_saved

    saved = open_saved(file)
    done = renumber(saved.source, _earlier(saved, since))
    changed = done.result.text != saved.source.text
    if changed and not dry_run:
        saved.rewrite(done.result.text)
    if as_json:
        lists = {"addresses": [*map(asdict, done.moves)], "citations": [*map(asdict, done.citations)]}
        print_json(lists | {"diagnostics": [each.to_dict() for each in done.reviews]})
        return
    if done.moves:
        click.echo("\n\n".join(filter(None, [saved.diff(done.result.text) if dry_run else "", *_tables(done)])) + "\n")
    for each in done.reviews:
        click.echo(render(each, str(file), done.result.document.lines) + "\n", err=True)
    click.echo(_summary(file, done, changed, dry_run), err=True)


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
    citations = [(str(each.line), cite(each.address), each.old, each.new) for each in done.citations]
    return [_table(("Old", "New"), moves), _table(("Line", "In", "Citation", "Now"), citations)]


def _table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in [headings, *rows]) if rows else ""


def _summary(file: Path, done: Renumbering, changed: bool, dry_run: bool) -> str:
    to_review = f" Please review {counted(len(done.reviews), 'place')}, shown above." if done.reviews else ""
    if not changed:
        return f"{file} needs no renumbering.{to_review}"
    counts = f"{counted(sum(bool(move.new) for move in done.moves), 'provision')} and "
    counts += counted(len(done.citations), "citation")
    return f"{'Would renumber' if dry_run else 'Renumbered'} {counts} in {file}.{to_review}"

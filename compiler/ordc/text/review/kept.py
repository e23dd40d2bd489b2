"""Dismissals kept in a file of their own, for a document that cannot hold them."""

from __future__ import annotations

from pathlib import Path

from ordc.base.diagnostics import Diagnostic, SourceError, in_order
from ordc.base.files import read_text
from ordc.text.document.blocks import split_blocks
from ordc.text.document.dismissals import Dismissal, read_dismissals
from ordc.text.document.model import Document, Statement


def read_kept(path: Path, document: Document) -> list[Dismissal]:
    lines = read_text(path, SourceError).split("\n")
    blocks = split_blocks(lines)
    statements = [Statement(block.keyword, tuple(block.lines), "") for block in blocks]
    dismissals, faults = read_dismissals(statements, document, in_source=False)
    for block in blocks:
        if block.keyword != "dismiss" and (stray := [*block.markers, *block.lines]):
            help = 'start it with "dismiss:", indent it below one, or make it a comment with "#"'
            faults.append(Diagnostic("bad-dismissal", "this line is not part of a dismissal", stray[0].span, help=help))
    if faults:
        raise SourceError(in_order(faults), str(path), lines)
    return dismissals

"""Markers that a converter has gathered at the top of a page, away from the items that they numbered."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby

from ordc.base.words import counted
from ordc.text.document.numbering import counts, leading_markers
from ordc.text.importer.blocks import Block, Ledger
from ordc.text.importer.markers import is_marker
from ordc.text.importer.wraps import is_finished

_SURELY = 3
"""So many markers in a row, or so many rows of them, are no accident of the law's own."""


def gather_stranded(blocks: list[Block], ledger: Ledger) -> list[Block]:
    """Which item each numbered cannot be told, so they become a note, after the paragraph that they broke into."""
    groups = groupby(range(len(blocks)), lambda at: blocks[at].kind != "row" and is_marker(blocks[at].text))
    runs = [list(run) for is_bare, run in groups if is_bare]
    stranded = [run for run in runs if not all(_opens_list(blocks[at].text) for at in run[1:])]
    if len(stranded) < _SURELY:
        stranded = [run for run in stranded if len(run) >= _SURELY]
    elif sum(map(len, stranded)) > len(runs):
        stranded = [run for run in runs if len(run) > 1 or not blocks[run[0]].wrapped]
    if not stranded:
        return blocks
    places = counted(len(stranded), "place")
    message = f"in {places}, the first of them here, markers stand apart from their words. They are kept as notes, and "
    ledger.guess(
        blocks[stranded[0][0]].line, f"{message}those items have no address; a better copy would give them one"
    )
    return _as_notes(blocks, stranded)


def _opens_list(text: str) -> bool:
    return any(count.ordinal == 1 for count in counts(text[: leading_markers(text)[0][1]]))


def _as_notes(blocks: list[Block], runs: list[list[int]]) -> list[Block]:
    notes = {run[0]: Block(blocks[run[0]].line, " ".join(blocks[at].text for at in run), "note") for run in runs}
    within = {at for run in runs for at in run}
    kept: list[Block] = []
    waiting: list[Block] = []
    for index, block in enumerate(blocks):
        if index in within:
            waiting += [notes[index]] if index in notes else []
            continue
        if index - 1 in within:
            is_cut = bool(kept) and not is_finished(kept[-1].text) and block.text[0].islower()
            block = replace(block, wrapped=is_cut)
        if not block.wrapped:
            kept += waiting
            waiting = []
        kept.append(block)
    return kept + waiting

"""The changed provisions, with struck and inserted words marked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal, NamedTuple

from ordc.base.diagnostics import cite
from ordc.base.tables import cell_spans, is_ruled, unescaped
from ordc.outputs.amendments.alignment import spoken
from ordc.outputs.amendments.wording import Edit
from ordc.text.document.model import Paragraph, Provision

Mark = Literal["kept", "struck", "inserted"]

_WORD = re.compile(r"\s*(?:[\w$]+(?:[.,'’/-]\w+)*%?|\S)")
_WORDS_AROUND = 6
_LEAST_ALIKE = 0.3
"""Below this share of common words, a passage is struck whole and written again."""


class Run(NamedTuple):
    text: str
    mark: Mark = "kept"


Words = tuple[Run, ...]


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[tuple[Words, ...], ...]


@dataclass(frozen=True, slots=True)
class Passage:
    """One provision. Unless it has `changed`, it is there only to show where those below it stand."""

    depth: int
    marker: Words
    title: Words
    blocks: tuple[Words | Table, ...]
    changed: bool
    note: str = ""


def redline(edits: Sequence[Edit]) -> list[Passage]:
    """`edits` holds every provision, changed or not. Of one that only moves, just the opening words are shown."""
    places = {edit.old.address: edit.new.address for edit in edits if edit.old and edit.new}
    passages: list[Passage] = []
    waiting: list[Edit] = []
    for edit in edits:
        waiting = [above for above in waiting if above.latest.depth < edit.latest.depth]
        old, new = edit.old, edit.new
        elsewhere = bool(old and new and places.get(old.parent) != new.parent)
        if old and new and not (edit.reworded or elsewhere or old.marker.text != new.marker.text):
            waiting.append(edit)
            continue
        passages += [_context(above.latest) for above in waiting]
        whole = passage(edit, f"Moved from {cite(old.address)}." if old and elsewhere else "")
        is_renumbered = old and new and not edit.reworded
        passages.append(replace(whole, blocks=_context(edit.latest).blocks) if is_renumbered else whole)
        waiting = []
    return passages


def passage(edit: Edit, note: str = "") -> Passage:
    sides = (edit.old, edit.new)
    was, now = (_marker(side) if side else "" for side in sides)
    marker = (Run(now),) if was == now else tuple(run for run in (Run(was, "struck"), Run(now, "inserted")) if run.text)
    title = marked(*(side.title if side else "" for side in sides))
    blocks = _blocks(*(list(_pieces(side)) if side else [] for side in sides))
    return Passage(edit.latest.depth, marker, title, blocks, True, note)


def excerpts(edit: Edit) -> Iterator[list[Words]]:
    """Each paragraph or row that changes, as its cells, with only a few words on either side of a change."""
    whole = passage(edit)
    for block in (whole.title, *whole.blocks):
        for cells in block.rows if isinstance(block, Table) else [[block]]:
            if any(run.mark != "kept" for cell in cells for run in cell):
                yield [
                    tuple(_abridged(run, at == 0, at == len(cell) - 1) for at, run in enumerate(cell)) for cell in cells
                ]


def _abridged(run: Run, first: bool, last: bool) -> Run:
    words = run.text.split()
    start, end = [] if first else words[:_WORDS_AROUND], [] if last else words[-_WORDS_AROUND:]
    if run.mark == "kept" and len(words) > len(start) + len(end) + 1 and start + end:
        words = [*start, "…", *end]
    return Run(" " * run.text.startswith(" ") + " ".join(words), run.mark)


def _marker(provision: Provision) -> str:
    return provision.marker.text if provision.depth or not provision.address else f"{cite(provision.address)}."


def _context(provision: Provision) -> Passage:
    words = provision.text.split() if provision.depth else []
    lead = (Run(" ".join(words[:8]) + " …" * (len(words) > 8)),)
    return Passage(
        provision.depth, (Run(_marker(provision)),), (Run(provision.title),), (lead,) if words else (), False
    )


def _pieces(provision: Provision) -> Iterator[str | tuple[str, ...]]:
    """Each paragraph, and each row of a table as its cells."""
    for part in provision.body:
        if isinstance(part, Paragraph) and part.kind == "table":
            for row in (line.text.strip() for line in part.lines):
                if not is_ruled(row):
                    yield tuple(unescaped(row[start:end]) for start, end in cell_spans(row))
        elif isinstance(part, Paragraph):
            yield " ".join(part.text.split())


def _blocks(old: Sequence[str | tuple[str, ...]], new: Sequence[str | tuple[str, ...]]) -> tuple[Words | Table, ...]:
    blocks: list[Words | Table] = []

    def add(was: str | tuple[str, ...] | None, now: str | tuple[str, ...] | None) -> None:
        if was is not None and now is not None and type(was) is not type(now):
            add(was, None)
            add(None, now)
        elif isinstance(was, tuple) or isinstance(now, tuple):
            row = tuple(marked(*cells) for cells in zip_longest(was or (), now or (), fillvalue=""))
            table = blocks.pop() if blocks and isinstance(blocks[-1], Table) else None
            blocks.append(Table((*table.rows, row) if isinstance(table, Table) else (row,)))
        else:
            blocks.append(marked(was or "", now or ""))

    before, after = (
        [spoken("|".join(each) if isinstance(each, tuple) else each) for each in side] for side in (old, new)
    )
    for _, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        for was, now in zip_longest(old[start:end], new[new_start:new_end]):
            add(was, now)
    return tuple(blocks)


def marked(old: str, new: str) -> Words:
    """
    >>> [(run.text, run.mark) for run in marked("within 20 days", "within 30 days")]
    [('within', 'kept'), (' 20', 'struck'), (' 30', 'inserted'), (' days', 'kept')]
    """
    was, now = _WORD.findall(old), _WORD.findall(new)
    matcher = SequenceMatcher(None, [*map(spoken, was)], [*map(spoken, now)], autojunk=len(now) > 2000)
    stretches = matcher.get_opcodes()
    if len(was) > 8 and matcher.ratio() < _LEAST_ALIKE:
        stretches = [("replace", 0, len(was), 0, len(now))]
    runs: list[Run] = []
    struck = inserted = ""
    for place, (tag, start, end, new_start, new_end) in enumerate(stretches):
        words = "".join(now[new_start:new_end])
        # A short word left standing between two changes reads worse than one longer change.
        if tag != "equal" or (0 < place < len(stretches) - 1 and len(words.strip()) <= 3):
            struck, inserted = struck + "".join(was[start:end]), inserted + words
        else:
            runs += [Run(struck, "struck"), Run(inserted, "inserted"), Run(words)]
            struck = inserted = ""
    return tuple(run for run in (*runs, Run(struck, "struck"), Run(inserted, "inserted")) if run.text)

"""The memo as plain text, with changed words shown as [-struck-] and {+inserted+}."""

from __future__ import annotations

from collections.abc import Iterator

from ordc.backends.z3.report import wrapped
from ordc.outputs.amendments.memo import Item, Memo
from ordc.outputs.amendments.redline import Run, Table, Words, passage

_WORDS_AROUND = 6
_SIGNS = {"struck": "[-{}-]", "inserted": "{{+{}+}}"}


def as_text(memo: Memo) -> str:
    parts = ["\n".join([part.heading, *(line for item in part.items for line in _lines(item))]) for part in memo.parts]
    return "\n\n".join([*parts, wrapped(memo.summary, "")])


def _lines(item: Item) -> Iterator[str]:
    yield wrapped(item.text, hanging="  ")
    for shift in item.shifts:
        yield wrapped(f"{shift.name}: was {shift.old}, now {shift.new}", " " * 6, "  ")
    if item.edit:
        marked = passage(item.edit)
        for block in (marked.title, *marked.blocks):
            for cells in block.rows if isinstance(block, Table) else [[block]]:
                if any(run.mark != "kept" for cell in cells for run in cell):
                    yield wrapped(" | ".join(map(_excerpt, cells)), " " * 6)


def _excerpt(runs: Words) -> str:
    return "".join(_run(run, place == 0, place == len(runs) - 1) for place, run in enumerate(runs)).strip()


def _run(run: Run, first: bool, last: bool) -> str:
    space, words = " " * run.text.startswith(" "), run.text.split()
    if run.mark != "kept":
        return space + _SIGNS[run.mark].format(" ".join(words))
    start, end = [] if first else words[:_WORDS_AROUND], [] if last else words[-_WORDS_AROUND:]
    return space + " ".join([*start, "…", *end] if len(words) > len(start) + len(end) + 1 and start + end else words)

"""The memo as plain text, with changed words shown as [-struck-] and {+inserted+}."""

from __future__ import annotations

from collections.abc import Iterator

from ordc.backends.z3.report import wrapped
from ordc.outputs.amendments.memo import Item, Memo
from ordc.outputs.amendments.redline import Run, excerpts

_SIGNS = {"kept": "{}", "struck": "[-{}-]", "inserted": "{{+{}+}}"}


def as_text(memo: Memo) -> str:
    parts = ["\n".join([part.heading, *(line for item in part.items for line in _lines(item))]) for part in memo.parts]
    return "\n\n".join([*parts, wrapped(memo.summary, "")])


def _lines(item: Item) -> Iterator[str]:
    yield wrapped(item.text, hanging="  ")
    for shift in item.shifts:
        yield wrapped(f"{shift.name}: was {shift.old}, now {shift.new}", " " * 6, "  ")
    for cells in excerpts(item.edit) if item.edit else ():
        yield wrapped(" | ".join("".join(map(_run, runs)).strip() for runs in cells), " " * 6)


def _run(run: Run) -> str:
    return " " * run.text.startswith(" ") + _SIGNS[run.mark].format(run.text.strip())

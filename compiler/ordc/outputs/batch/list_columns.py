"""One row as the interpreter takes it. A column headed by the name of a list says how many items the row has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ordc.graph.given import Facts, Item
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.outputs.batch.cells import TYPED_MARK

_COUNTS = {"none": "0", "one": "1"}


@dataclass(frozen=True, slots=True)
class Row:
    """What the cells of one row say."""

    facts: Facts
    counts: Mapping[str, str]
    """By key, the cells that say how many items a list has."""
    fault: str

    def with_lists(self, joined: Mapping[str, tuple[Item, ...]]) -> Facts | str:
        lists = dict(joined)
        for key, cell in self.counts.items():
            try:
                lists[key] = _counted(cell, joined.get(key, ()))
            except ValueError as cause:
                return f"{key}: {cause}"
        return self.fault or {**self.facts, **lists}


def list_columns(program: Program, headers: Iterable[str]) -> dict[str, str]:
    """Their headers, by the key of each list."""
    return {key: header for header in headers if (key := key_of(header)) in program.lists}


def _counted(cell: str, joined: tuple[Item, ...]) -> tuple[Item, ...]:
    """`joined` are the row's items in the list's own table. Raises `ValueError` if the cell disagrees with them."""
    words = cell.removeprefix(TYPED_MARK).strip()
    count = _COUNTS.get(words.casefold(), words)
    if count == str(len(joined)):
        return joined
    if count == "1" and not joined:
        return (Item("", {}),)
    if not count.isdecimal():
        raise ValueError(f'"{words[:60]}" is not none, one or a count; give the items in a table of their own')
    raise ValueError(f"the cell says {words[:60]}, but the table of these items has {len(joined):,} for this row")

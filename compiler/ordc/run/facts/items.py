"""The ways in which a list's items may be written: as a table, as an array, in a word, or a fact at a time by path."""

from __future__ import annotations

from collections.abc import Mapping

from ordc.graph.nodes import ItemList
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.run.facts.values import is_absent

MAX_ITEMS = 100_000

Written = Mapping[str, object]


def split_paths(program: Program, given: Written) -> tuple[list[tuple[str, object]], dict[str, dict[str, Written]]]:
    """The entries without those such as `signs.front.face_area`; and those, by list and item, with what is left.

    A list that is given by paths alone gets an entry with no value.
    """
    entries: list[tuple[str, object]] = []
    by_path: dict[str, dict[str, dict[str, object]]] = {}
    for name, value in given.items():
        first, *rest = str(name).split(".")
        if len(rest) < 2 or key_of(first) not in program.lists:
            entries.append((name, value))
            continue
        # An item's name may hold dots, so it runs to the next list's name or to the last word.
        end = next((at for at in range(1, len(rest) - 2) if key_of(rest[at]) in program.lists), len(rest) - 1)
        by_path.setdefault(key_of(first), {}).setdefault(".".join(rest[:end]), {})[".".join(rest[end:])] = value
    written = {key_of(str(name)) for name, _ in entries} if by_path else set()
    return entries + [(key, None) for key in by_path if key not in written], {k: {**v} for k, v in by_path.items()}


def named_items(program: Program, items: ItemList, given: object, by_path: Mapping[str, Written]) -> dict[str, Written]:
    """Each item's facts as they were written, by its name. Raises `ValueError` with the cause in plain words."""
    word = given.strip().casefold() if isinstance(given, str) else None
    if word == "one" and not by_path:
        return {"": {}}
    if word == "none" or is_absent(given):
        pairs: list[tuple[object, object]] = []
    elif not isinstance(given, Mapping | list | tuple):
        raise ValueError(f'it is a list; write "none" or "one", or start each {items.singular} with {_heading(items)}')
    elif len(given) > MAX_ITEMS:
        raise ValueError(f"a list may have at most {MAX_ITEMS:,} items")
    else:
        pairs = list(given.items() if isinstance(given, Mapping) else _numbered(program, given))
    found: dict[str, Written] = {}
    for name, own in pairs:
        if own is not None and not isinstance(own, Mapping):
            raise ValueError(f"each {items.singular} has facts of its own; in TOML, start each with {_heading(items)}")
        if is_absent(name) or not isinstance(name, str | int | float):
            raise ValueError(f"the name of each {items.singular} is a word or a number")
        if str(name).strip() in found:
            raise ValueError(f'two are named "{name}"; give each {items.singular} a name of its own')
        found[str(name).strip()] = own or {}
    return found | {name: {**found.get(name, {}), **own} for name, own in by_path.items()}


def _numbered(program: Program, rows: list[object] | tuple[object, ...]) -> list[tuple[object, object]]:
    """An array's items, each by its `name`, or else by its number. A source's own fact called `name` stays a fact."""
    found: list[tuple[object, object]] = []
    for number, row in enumerate(rows, 1):
        if isinstance(row, Mapping) and "name" in row and "name" not in program.facts:
            own = {key: value for key, value in row.items() if key != "name"}
            found.append((number if is_absent(row["name"]) else row["name"], own))
        else:
            found.append((number, row))
    return found


def _heading(items: ItemList) -> str:
    return f"a line such as [{items.key}.first]"

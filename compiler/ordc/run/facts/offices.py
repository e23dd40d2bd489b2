"""What an office adds to a site's facts: its rulings on shortfalls, and its own closed days."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ordc.base.diagnostics import Diagnostic
from ordc.base.words import did_you_mean
from ordc.graph.calendar import Calendar
from ordc.graph.given import Facts, Ruling
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.run.facts.values import is_absent, read_answer, read_date

_NEEDED = ("granted", "by", "date")


def read_closed_days(given: object) -> Calendar:
    """Raises `ValueError`, as the next does."""
    days = given.split(";") if isinstance(given, str) else given if isinstance(given, list | tuple) else [given]
    return Calendar(dates=frozenset(read_date(day) for day in days if not is_absent(day)))


def read_ruling(program: Program, level: str, name: str, given: object) -> tuple[str, Ruling]:
    """The key of a requirement and the ruling on it, given for the site or for an item of the list `level`."""
    if (key := key_of(name)) not in program.requirements:
        raise ValueError(f'"{name}" is not a requirement of {program.id}; {did_you_mean(key, program.requirements)}')
    if not any(rule.judge for rule in program.decision(key).rules):
        raise ValueError(f'nobody may excuse "{name}"; the ordinance gives it no "unless excused by:"')
    if level and key not in program.contents[level].outcomes:
        raise ValueError(f'"{name}" is not for each {program.item_list(level).singular}; record it further out')
    entries = {key_of(str(field)): value for field, value in given.items()} if isinstance(given, Mapping) else {}
    help = "a ruling has granted, by and date, and may have reasons"
    if stray := [field for field in entries if field not in (*_NEEDED, "reasons")]:
        raise ValueError(f'the ruling on "{name}" has "{stray[0]}"; {help}')
    if absent := [field for field in _NEEDED if is_absent(entries.get(field))]:
        raise ValueError(f'the ruling on "{name}" lacks "{absent[0]}"; {help}')
    granted, day = read_answer(entries["granted"]), read_date(entries["date"])
    return key, Ruling(granted, str(entries["by"]).strip(), day, str(entries.get("reasons") or "").strip())


def ambiguous_rulings(
    program: Program, facts: Facts, level: str = "", outer: Facts | None = None
) -> Iterator[Diagnostic]:
    """Those given so far out that they could mean any of several items."""
    whole = {**(outer or {}), **facts}
    for key, given in facts.items():
        if isinstance(given, Ruling):
            lists = program.nesting(program.decision(key).each)[len(program.nesting(level)) :]
            if (count := _count(whole, lists)) > 1:
                items = program.item_list(lists[-1])
                message = f'the ruling on "{key}" could mean any of {count:,} {items.name}'
                path = "".join(f"{each}.NAME." for each in program.nesting(items.key))
                yield Diagnostic("bad-value", message, help=f"record it with its item, as in [{path}rulings.{key}]")
        elif isinstance(given, tuple):
            for item in given:
                yield from ambiguous_rulings(program, item.facts, key, whole)


def _count(facts: Facts, lists: tuple[str, ...]) -> int:
    """The items of the last of some nested lists. A list that is left out counts as one item."""
    if not lists:
        return 1
    if not isinstance(items := facts.get(lists[0]), tuple):
        return _count(facts, lists[1:])
    return sum(_count({**facts, **item.facts}, lists[1:]) for item in items)

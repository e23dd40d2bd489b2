"""A site and its items, as a Python checker's compiled `decide` reads them. All below the imports is copied into it.

Whatever is written in a rarer way raises `_Declined`, and is read by the interpreter.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from ordc.backends.checkers.runtime.generated import _ABSENT, _INDEXES
from ordc.backends.checkers.runtime.interpreting import _read_anew, _read_text

_COLLECTIONS = frozenset({list, tuple, set, frozenset})
_MOST_ITEMS = 100_000


class _Declined(Exception):
    """The compiled rules leave this site to the interpreter."""


class _Level:
    """What the ordinance says of the whole site, or of each item of one list."""

    def __init__(
        self,
        key: str,
        assumption: str,
        bits: int,
        facts: dict[str, tuple[Any, Any, Any]],
        assumed: dict[str, tuple[Any, Any, bool]],
        outcomes: dict[str, tuple[str, bool]],
        relations: Sequence[tuple[int, str, str]],
        lists: Sequence[_Level],
    ) -> None:
        self.key, self.assumption, self.lists, self.relations = key, assumption, lists, relations
        self.bits = bits
        """Those of the facts, lists and folds within one of its items."""
        self.assumed = assumed
        """For each assumed fact: its assumption, its choices, and whether it is an official's finding."""
        self.outcomes = outcomes
        """For each of its own: its address, and whether it is a requirement."""
        self.asked: dict[str, tuple[Any, Any, Any]] = dict(facts)
        """Its facts and lists and those within it: the class of each, and its choices, range, or yes and no."""
        self.homes: dict[str, _Level] = dict.fromkeys([*facts, *(inner.key for inner in lists)], self)
        self.assumable = frozenset([*assumed, *(inner.key for inner in lists)])
        """Unless all these are given, something may be assumed."""
        for inner in lists:
            self.asked |= {inner.key: (_Level, inner, None), **inner.asked}
            self.homes |= inner.homes


def _checked(given: Mapping[str, Any], level: _Level) -> dict[str, Any]:
    """Bare values by key. A list's is the names and facts of its items."""
    facts, asked = {}, level.asked
    if not asked.keys() >= given.keys():
        raise _Declined
    for key, value in given.items():
        kind, low, high = asked[key]
        if kind is bool:
            if value is True:
                facts[key] = low
                continue
            if value is False:
                facts[key] = high
                continue
        elif (form := type(value)) is kind:
            if form is date or (value in low if form is str else form is not frozenset and low <= value <= high):
                facts[key] = value
                continue
        elif form is int and kind is float and low <= value <= high:
            facts[key] = value
            continue
        if value is not None and (value := _converted(key, value, kind, low)) is not _ABSENT:
            facts[key] = (low if value else high) if kind is bool and value is not None else value
    return facts


def _converted(key: str, value: Any, kind: Any, detail: Any) -> Any:
    if kind is _Level:
        return _listed(value, detail)
    if type(value) is str:
        is_iso = kind is date and len(value) == 10 and value[4] == value[7] == "-"
        return date.fromisoformat(value) if is_iso else _read_text(key, value)
    if kind is frozenset and type(value) in _COLLECTIONS and detail.issuperset(value):
        return frozenset(value)
    return _read_anew(key, value)


def _listed(given: Any, level: _Level) -> dict[str, dict[str, Any]]:
    if type(given) is str and given in ("one", "none"):
        return {"": {}} if given == "one" else {}
    if type(given) not in (dict, list, tuple) or len(given) > _MOST_ITEMS:
        raise _Declined
    items = {}
    for name, own in given.items() if type(given) is dict else enumerate(given, 1):
        if type(own) is not dict or ("name" in own and "name" in _INDEXES):
            raise _Declined
        if type(given) is not dict:
            own = dict(own)
            name = own.pop("name", str(name))
        if type(name) is not str or not name or name != name.strip() or name in items:
            raise _Declined
        items[name] = _checked(own, level)
    return items


class _Item:
    """The site or one item, in one pass. `_work_out` fills in what its rules come to."""

    __slots__ = (
        "assuming", "bits", "broken", "doubt", "entries", "facts", "gaps", "is_any", "is_given", "items", "level",
        "name", "named", "open", "path", "presence", "required", "run", "taken", "values", "waiting",
    )  # fmt: skip
    waiting: int
    """The mask of all its outcomes."""
    open: int
    """That of its requirements."""
    values: tuple[Any, ...]
    required: tuple[Any, ...]
    gaps: tuple[int, ...]
    broken: tuple[int, ...]
    entries: dict[str, Any]
    taken: dict[str, Any]
    """What was assumed of the facts whose assumption turns on others."""

    def __init__(self, run: _Run, level: _Level, facts: dict[str, Any], bits: Any) -> None:
        self.run, self.level, self.facts, self.bits = run, level, facts, bits
        self.name = self.path = ""
        self.named: tuple[tuple[int, str, tuple[int, ...]], ...] = ()
        """It and those around it that have names, innermost first: the bits of each, its path and where it sorts."""
        self.presence = self.doubt = 0
        """The bit of its list, while that is unknown; and the same with those of the lists around it."""
        self.is_any, self.is_given, self.assuming = False, True, run.assuming is True
        self.items: dict[str, list[_Item]] = {}


class _Run:
    """One pass over a site. `assuming` is True, False or "findings", as in `ordc.run.traces`."""

    __slots__ = ("assuming", "has_names", "lifted", "places")

    def __init__(self, assuming: Any, has_names: bool) -> None:
        self.assuming, self.has_names = assuming, has_names
        if has_names:
            self.lifted: dict[tuple[str, int], list[tuple[_Item, int]]] = {}
            """By the path of a site or an item and the bit of a fold there: the named items' masks behind that bit."""
            self.places: dict[str, tuple[int, ...]] = {}
            """Where each path that has been found sorts."""


def _assumption_of(level: _Level, facts: Mapping[str, Any]) -> str:
    return level.assumption if level.asked.keys().isdisjoint(facts.keys()) else "one"


def _open(outer: _Item, number: int) -> list[_Item]:
    """The items of one of the lists directly within a site or an item."""
    run, level = outer.run, outer.level.lists[number]
    items = outer.items[level.key] = []

    def add(facts: dict[str, Any], presence: int) -> _Item:
        items.append(item := _Item(run, level, facts, outer.bits))
        item.path, item.named, item.presence, item.doubt = outer.path, outer.named, presence, outer.doubt | presence
        item.is_given = outer.is_given and not (presence and level.asked.keys().isdisjoint(facts.keys()))
        return item

    if level.key in outer.facts:
        for at, (name, own) in enumerate(outer.facts[level.key].items()):
            item = add(outer.facts | own if own else outer.facts, 0)
            if name:
                item.name, item.path = name, f"{outer.path}{level.key}.{name}."
                place = (*(outer.named[0][2] if outer.named else ()), _INDEXES[level.key], at)
                item.named = ((level.bits, item.path, place), *outer.named)
        return items
    assumption = "" if outer.is_any else _assumption_of(level, outer.facts)
    if assumption == "one":
        add(outer.facts, 0 if outer.assuming else outer.bits[level.key])
    if not (assumption and outer.assuming):
        # One item with no facts stands for any that the list may have. All that it lacks is the list.
        item = add({}, outer.bits[level.key])
        item.is_any, item.assuming, item.bits = True, False, dict.fromkeys(level.asked, item.presence)
    return items

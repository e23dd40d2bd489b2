"""Outcomes as JSON, for a Python checker's compiled `decide`. All below the imports is copied into it.

They follow `ordc.run.outcomes`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date, time
from functools import lru_cache
from typing import Any

from ordc.backends.checkers.runtime.absences import _paths
from ordc.backends.checkers.runtime.generated import _POSITIONS
from ordc.backends.checkers.runtime.numbers import _Exact, _fraction, _is_recurring, _plain, _quotient, _ratio
from ordc.backends.checkers.runtime.sites import _Item

_WORST_FIRST = ("not met", "unknown", "needs judgment", "met", "not_applicable")


@lru_cache(4096)
def _in_order(addresses: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(set(addresses), key=_POSITIONS.__getitem__))


def _cited(rules: Sequence[Any], addresses: Sequence[str], lifts: Sequence[Sequence[str]]) -> list[str]:
    """What the rules that `_settle` gave rest on, from the address and any `apply:` lines of each rule."""
    if len(rules) == 1 and not lifts:
        return [addresses[rules[0][5]]]
    cites = [addresses[rule[5]] for rule in rules]
    for rule in rules if lifts else ():
        cites += lifts[rule[5]]
    return [*_in_order(tuple(cites))]


def _json(value: Any, choices: Sequence[str] = ()) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float):
        return _plain(value)
    if isinstance(value, frozenset):
        return [*filter(value.__contains__, choices)]
    return value.isoformat("minutes") if isinstance(value, time) else value


def _number(value: float, unit: str, cites: list[str]) -> dict[str, Any]:
    entry: dict[str, Any] = {"status": "decided", "value": value if type(value) is int else _plain(value)}
    if type(value) is _Exact and _is_recurring(value):
        entry["exact"] = _fraction(value)
    if unit:
        entry["unit"] = unit
    entry["cites"] = cites
    return entry


def _in_gap(entry: dict[str, Any], gaps: Sequence[int], item: _Item) -> None:
    """Marks an outcome that is not applicable, if an acknowledged gap holds or still may."""
    waiting = 0
    for gap in gaps:
        waiting |= max(gap, 0)
    if waiting or 0 in gaps:
        entry["reason"] = "gap"
        if waiting := item.doubt | (0 if 0 in gaps else waiting):
            entry["waits_for"] = [*_paths([item], [waiting])]


def _fall_short(entry: dict[str, Any], failed: Sequence[tuple[Any, Any, str, int]], judges: Sequence[str]) -> None:
    """Adds each comparison that fails: what is provided and required, their unit, and a number for their type."""
    shortfalls = []
    for at, (provided, required, unit, _) in enumerate(failed):
        if provided is None or required is None or failed.index(failed[at]) < at:
            continue
        if isinstance(provided, date):
            margin: float = abs((required - provided).days)
        else:
            (one, below), (other, under) = _ratio(provided), _ratio(required)
            margin = _quotient(abs(one * under - other * below), below * under)
        shortfall = {"provided": _json(provided), "required": _json(required), "by": _json(margin)}
        shortfalls.append(shortfall | {"unit": unit} if unit else shortfall)
    if shortfalls:
        entry["shortfalls"] = shortfalls
    if judges:
        entry["judge"] = judges[0]


def _each_once(groups: Iterable[Iterable[Any]]) -> list[Any]:
    return list({repr(each): each for group in groups for each in group}.values())


def _together(entries: list[Any], is_requirement: bool, of: _Item) -> dict[str, Any]:
    """What the entries of several items come to. It shares no list with them."""
    marks = [entry.get("value", entry["status"]) if is_requirement else entry["status"] for entry in entries]
    telling = min(marks, key=_WORST_FIRST.index) if is_requirement else "unknown" if "unknown" in marks else None
    entries = [entry for entry, mark in zip(entries, marks, strict=True) if telling in (None, mark)]
    if telling == "unknown":
        missing = {path for entry in entries for path in entry["missing"]}
        return {"status": "unknown", "missing": sorted(missing, key=of.run.places.__getitem__)}
    cites = [*_in_order(tuple({address: None for entry in entries for address in entry["cites"]}))]
    if len({repr((entry["status"], entry.get("value"), entry.get("exact"))) for entry in entries}) > 1:
        return {"status": "by_item", "cites": cites}
    found = {key: value for key, value in entries[0].items() if key in ("status", "value", "exact", "unit")}
    if type(found.get("value")) is list:
        found["value"] = [*found["value"]]
    reasons = {entry.get("reason") for entry in entries}
    where_there_is_one = {
        "shortfalls": list(map(dict, _each_once(entry.get("shortfalls", ()) for entry in entries))),
        "judge": entries[0].get("judge"),
        "reason": next((reason for reason in ("gap", "exempt", "no_rule") if reason in reasons), None),
        "waits_for": _each_once(entry.get("waits_for", ()) for entry in entries),
    }
    return found | {"cites": cites} | {key: value for key, value in where_there_is_one.items() if value}

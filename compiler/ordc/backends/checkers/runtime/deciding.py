"""A Python checker's `decide`, around its compiled rules. All below the imports is copied into it.

It follows `ordc.run.results` and `ordc.run.verdict`, and gives the same object.
"""

from __future__ import annotations

import gc as _gc
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from ordc.backends.checkers.runtime.absences import _paths
from ordc.backends.checkers.runtime.entries import _json, _together
from ordc.backends.checkers.runtime.generated import (
    _ABSENT,
    _ASSUMABLE,
    _BITS,
    _HAS_FINDINGS,
    _HAS_REQUIREMENTS,
    _HEAD,
    _ORDER,
    _SITE,
    _work_out,
)
from ordc.backends.checkers.runtime.interpreting import _engine
from ordc.backends.checkers.runtime.sites import _assumption_of, _checked, _Declined, _Item, _Level, _Run

_MANY_ITEMS = 100


def decide(facts: Mapping[str, object], *, as_of: date | str | None = None) -> dict[str, Any]:
    """The verdict, and every outcome with its status and citations, ready for `json.dumps`. Any facts may be missing.

    A quantity is a bare number in its declared unit, or text such as "1.2 acres". `None` is a fact that is absent.
    """
    try:
        if type(as_of) is str and len(as_of) == 10 and as_of[4] == as_of[7] == "-":
            return _decided(facts, date.fromisoformat(as_of))
        if as_of is None or type(as_of) is date:
            return _decided(facts, as_of or date.today())
    except (_Declined, ArithmeticError, ValueError, TypeError):
        # Bad facts, a conflict and impossible arithmetic are put into words in one place.
        pass
    result: dict[str, Any] = _engine().decide(facts, as_of)
    return result


def _decided(given: Mapping[str, object], as_of: date) -> dict[str, Any]:
    if not hasattr(given, "items"):
        raise _Declined
    facts = _checked(given, _SITE)
    lists = [len(each) for each in facts.values() if type(each) is dict] if _SITE.lists else []
    if sum(lists) < _MANY_ITEMS or not _gc.isenabled():
        return _result(facts, as_of, bool(lists))
    # Every item's objects live to the end, so looking for garbage meanwhile would more than double the time.
    _gc.disable()
    try:
        return _result(facts, as_of, True)
    finally:
        _gc.enable()


def _result(facts: dict[str, Any], as_of: date, has_names: bool) -> dict[str, Any]:
    def work_out(assuming: object) -> list[_Item]:
        """The site, and then its items."""
        items = [_Item(_Run(assuming, has_names), _SITE, facts, _BITS)]
        _work_out(items[0], as_of)
        for item in items if _SITE.lists else ():
            for inner in item.items.values():
                items += inner
        return items

    first = work_out(True)
    bare = first
    for item in first:
        if not item.facts.keys() >= item.level.assumable:
            bare = work_out(False)
            break
    waiting = [item.waiting | (item.doubt and _doubt(item, item.values)) for item in bare]
    contradictions = _contradictions(bare) if _SITE.lists or -1 in bare[0].broken else []
    verdict = None if not _HAS_REQUIREMENTS else "inconsistent" if contradictions else _as_assumed(first)
    to_confirm = []
    if verdict in ("needs_judgment", "complies") and bare is not first:
        matters = _open_matters(doubting := bare)
        if matters and _HAS_FINDINGS:
            matters = _open_matters(doubting := work_out("findings"))
        if matters:
            verdict = "provisional" if verdict == "complies" else verdict
            unconfirmed = _taken(first, _paths(doubting, matters, _ASSUMABLE))
            to_confirm = [path for path, _, is_finding in unconfirmed if not is_finding]
    taken = [] if bare is first else _taken(first, _paths(bare, waiting, _ASSUMABLE))
    outcomes, items = _results(first[0])
    return {
        **_HEAD,
        "as_of": as_of.isoformat(),
        "verdict": verdict,
        "to_confirm": to_confirm,
        "contradictions": contradictions,
        "outcomes": outcomes,
        "items": items,
        "assumed": {path: value for path, value, _ in taken if value is not _ABSENT},
    }


def _contradictions(bare: list[_Item]) -> list[dict[str, Any]]:
    found = [
        (place, text, address, item.path[:-1])
        for item in bare
        if -1 in item.broken and item.is_given
        for (place, text, address), condition in zip(item.level.relations, item.broken, strict=True)
        if condition < 0
    ]
    if not found:
        return []
    distinct = dict.fromkeys(each[1:] for each in sorted(found, key=lambda each: each[0]))
    return [{"text": text, "cites": [address]} | ({"item": path} if path else {}) for text, address, path in distinct]


def _doubt(item: _Item, values: tuple[Any, ...]) -> int:
    """Where an item may not be there, nothing is known but that an outcome has no value either way."""
    return item.doubt if values.count(None) < len(values) else 0


def _open_matters(items: list[_Item]) -> list[int]:
    """Each item's mask of the requirements that are unknown and the gaps that hold or may; empty if there are none."""
    masks, in_gap = [], False
    for item in items:
        waiting = item.open | (item.doubt and _doubt(item, item.required))
        for gap in item.gaps:
            if gap >= 0:
                waiting, in_gap = waiting | gap | item.doubt, True
        masks.append(waiting)
    return masks if in_gap or any(masks) else []


def _as_assumed(items: list[_Item]) -> str:
    verdict = "complies"
    for item in items:
        if not item.doubt and "not met" in item.required:
            return "does_not_comply"
        if "needs judgment" in item.required:
            verdict = "needs_judgment"
    return "incomplete" if _open_matters(items) else verdict


def _taken(items: list[_Item], paths: Sequence[str]) -> list[tuple[str, Any, bool]]:
    """The assumed facts and lists among some paths, each with its value and whether it is an official's finding."""
    found, there = [], {item.path + item.level.key: item for item in items if not item.doubt}
    for path in paths:
        if (level := _SITE.homes.get(path)) is None:
            key = path.rpartition(".")[2]
            level = _SITE.homes[key]
            item = there.get(path[: -len(key)] + level.key)
        else:
            key, item = path, there.get(level.key)
        if item is None:
            continue
        if key in level.assumed:
            value, choices, is_finding = level.assumed[key]
            if value is None or type(value) in (bool, int, str):
                found.append((path, value, is_finding))
            elif value is not _ABSENT or key in item.taken:
                found.append((path, _json(item.taken[key] if value is _ABSENT else value, choices), is_finding))
        elif level.asked[key][0] is _Level and (taken := _assumption_of(level.asked[key][1], item.facts)):
            found.append((path, taken, False))
    return found


def _results(of: _Item) -> tuple[dict[str, Any], dict[str, Any]]:
    """The outcomes of a site or an item, with those of the items within it rolled up; and its named items' results."""
    if not of.items:
        return of.entries, {}
    outcomes = _ORDER[of.level.key] | of.entries
    groups = [(level, of.items[level.key]) for level in of.level.lists]
    for level, items in groups:
        groups += [(inner, [each for item in items for each in item.items[inner.key]]) for inner in level.lists]
        if len(items) == 1 and not items[0].path:
            outcomes |= items[0].entries
            continue
        for key, (address, is_requirement) in level.outcomes.items():
            if items:
                outcomes[key] = _together([item.entries[key] for item in items], is_requirement, of)
            else:
                outcomes[key] = {"status": "not_applicable", "cites": [address], "reason": "no_rule"}
    return outcomes, _named(of)


def _named(of: _Item) -> dict[str, Any]:
    """An unnamed item passes on the named ones within it."""
    found: dict[str, Any] = {}
    for key, items in of.items.items():
        if items and items[0].name:
            results = ((item.name, *_results(item)) for item in items)
            found[key] = {name: {"outcomes": outcomes, "items": inner} for name, outcomes, inner in results}
        elif items:
            found |= _named(items[0])
    return found

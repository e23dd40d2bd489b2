"""What a Python checker's `evaluate` needs besides its rules. All below the imports is copied into it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import date, time
from functools import partial
from typing import Any

from ordc.backends.checkers.runtime.deciding import decide
from ordc.backends.checkers.runtime.errors import ByItemError, ConflictError, UnknownError
from ordc.backends.checkers.runtime.generated import (
    _ABSENT,
    _ATTRIBUTES,
    _LISTS,
    _OPTIONAL,
    _PARAMETERS,
    Outcomes,
    evaluate,
)
from ordc.backends.checkers.runtime.interpreting import _operate, _read_anew, _read_text
from ordc.backends.checkers.runtime.numbers import _Exact, _fraction

# `evaluate` settles what it can at once, and leaves the rest to `decide`: an outcome that meets a fact which was not
# given, a conflict or impossible arithmetic.


class _Undecided(Exception):
    """A rule has met something that is not known."""


class _Unknown:
    """Stands for a value that is not known. It refuses every use, so that it can never pass for no or for zero."""

    def _refuse(self, *_: object) -> Any:
        raise _Undecided

    __bool__ = __int__ = __hash__ = __iter__ = __contains__ = __neg__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _refuse
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _refuse


_UNKNOWN: Any = _Unknown()
_FROM_JSON: dict[str, Callable[[Any], Any]] = {"date": date.fromisoformat, "time": time.fromisoformat, "set": frozenset}


def _known(value: Any) -> Any:
    """For the uses that `_UNKNOWN` cannot refuse by itself, such as `is`."""
    if value is _UNKNOWN:
        raise _Undecided
    return value


def _read(key: str, given: object, otherwise: object = _UNKNOWN) -> Any:
    """A fact that is not a bare value of its type, read or refused as `decide` would."""
    if given is None or given is _ABSENT:
        return otherwise
    value = _read_text(key, given) if type(given) is str else _read_anew(key, given)
    return otherwise if value is _ABSENT else value


class _Period(dict[date, date]):
    """The day on which a fixed period ends, by the day that it counts from. Each is worked out once."""

    def __init__(self, operator: str, source: str, count: int) -> None:
        self._add, self._count = partial(_operate, operator, source), count

    def __missing__(self, start: date) -> date:
        if len(self) > 20_000:
            self.clear()
        end: date = self._add(start, self._count)
        self[start] = end
        return end


def _settled(values: Sequence[Any], combine: Callable[[Sequence[Any]], Any] | None = None) -> Any:
    """An outcome's value, from those of the rules that win."""
    if not values or values.count(values[0]) == len(values):
        return values[0] if values else None
    if combine is None or None in values:
        raise ArithmeticError
    return combine(values)


def _union(lists: Sequence[frozenset[str]]) -> frozenset[str]:
    return frozenset[str]().union(*lists)


def _as_decide_takes(key: object, value: Any) -> Any:
    """To `decide`, `None` is always a fact left out."""
    if value is None:
        return "none" if key in _OPTIONAL else None
    if key in _LISTS and isinstance(value, list | tuple):
        return list(map(_item_as_decide_takes, value))
    if key in _LISTS and hasattr(value, "items"):
        return {name: _item_as_decide_takes(item) for name, item in value.items()}
    return _fraction(value) if type(value) is _Exact else value


def _item_as_decide_takes(item: Any) -> Any:
    return {key: _as_decide_takes(key, value) for key, value in item.items()} if hasattr(item, "items") else item


def _given(variables: Mapping[str, Any]) -> dict[str, Any]:
    """The facts among `evaluate`'s variables."""
    values = ((key, variables[name]) for name, key in _PARAMETERS.items())
    return {
        key: _as_decide_takes(key, value) for key, value in values if value is not _UNKNOWN and value is not _ABSENT
    }


def _refuse(variables: Mapping[str, Any]) -> None:
    decide(_given(variables))


def _value(entries: Mapping[str, Any], name: str) -> Any:
    key, kind = _ATTRIBUTES[name]
    entry = entries[key]
    if entry["status"] == "conflict":
        raise ConflictError(key, tuple(entry["cites"]))
    if entry["status"] == "unknown":
        raise UnknownError(key, tuple(entry["missing"]), tuple(entry.get("no_text", ())))
    if entry["status"] == "by_item":
        raise ByItemError(key)
    value = entry.get("value")
    return _FROM_JSON[kind](value) if value is not None and kind in _FROM_JSON else value


class _ItemOutcomes:
    """The outcomes of one item, and the items of the lists within it."""

    def __init__(self, result: Mapping[str, Any]) -> None:
        self._result = result

    def __getattr__(self, name: str) -> Any:
        if name in _PARAMETERS and _PARAMETERS[name] in _LISTS:
            return _items_in(self._result, _PARAMETERS[name])
        if name not in _ATTRIBUTES or _ATTRIBUTES[name][0] not in self._result["outcomes"]:
            raise AttributeError(f"this item has no outcome {name!r}", name=name, obj=self)
        return _value(self._result["outcomes"], name)


def _items_in(result: Mapping[str, Any], key: str) -> dict[str, Any]:
    return {name: _ItemOutcomes(own) for name, own in result.get("items", {}).get(key, {}).items()}


def _items(outcomes: Outcomes, key: str) -> dict[str, Any]:
    if not isinstance(outcomes, _Incomplete):
        return {}
    variables, name = outcomes._variables, f"_items of {key}"
    if name not in variables:
        variables[name] = _items_in(outcomes._decided(), key)
    found: dict[str, Any] = variables[name]
    return found


class _Incomplete(Outcomes):
    """Outcomes of which some are worked out, or refused, only when they are read."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in _ATTRIBUTES:
            raise AttributeError(f"the ordinance has no outcome {name!r}", name=name, obj=self)
        setattr(self, name, value := _value(self._decided()["outcomes"], name))
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        given = _given(self._variables)
        named = {name: given[key] for name, key in _PARAMETERS.items() if key in given}
        return partial(evaluate, **named, as_of=self._variables["as_of"]), ()

    def _decided(self) -> Any:
        variables = self._variables
        if "_result" not in variables:
            variables["_result"] = decide(_given(variables), as_of=variables["as_of"])
        return variables["_result"]


def _at_hand(outcomes: Outcomes) -> dict[str, object]:
    found: dict[str, object] = {}
    for name in Outcomes.__slots__[1:]:
        try:
            found[name] = object.__getattribute__(outcomes, name)
        except AttributeError:
            continue
    return found


def _incomplete(variables: dict[str, Any], at_once: bool) -> Outcomes:
    """A conflict or impossible arithmetic is raised `at_once`; a missing fact only by the outcomes that need it."""
    outcomes: _Incomplete = variables.pop("_outcomes")
    outcomes.__class__, outcomes._variables = _Incomplete, variables
    if at_once:
        entries = outcomes._decided()["outcomes"]
        for name, (key, _) in _ATTRIBUTES.items():
            if entries[key]["status"] not in ("unknown", "by_item"):
                setattr(outcomes, name, _value(entries, name))
    return outcomes

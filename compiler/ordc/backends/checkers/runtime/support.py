"""What every Python checker holds besides its rules. All below the imports is copied into it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache, partial
from math import floor, gcd
from typing import Any

from ordc.backends.checkers.runtime.generated import (
    _ABSENT,
    _ATTRIBUTES,
    _CALENDAR,
    _PARAMETERS,
    _PROGRAM,
    Outcomes,
    evaluate,
)


def decide(facts: Mapping[str, object], *, as_of: date | str | None = None) -> dict[str, Any]:
    """Every outcome with its status and citations, ready for `json.dumps`. Any facts may be missing.

    A quantity is a bare number in its declared unit, or text such as "1.2 acres". `None` is a fact that is absent.
    """
    result: dict[str, Any] = _engine().decide(facts, as_of)
    return result


class CheckerError(ValueError):
    """No answer can be given."""


class FactError(CheckerError):
    """A fact does not fit the ordinance."""


class EvaluationError(CheckerError):
    """A rule cannot be worked out for these facts, as when it divides by zero."""


class ConflictError(CheckerError):
    """Rules that hold disagree, and nothing ranks them."""

    def __init__(self, outcome: str, cites: tuple[str, ...]) -> None:
        super().__init__(outcome, cites)
        self.outcome, self.cites = outcome, cites

    def __str__(self) -> str:
        return f"the rules for {self.outcome} conflict: {', '.join(f'§ {address}' for address in self.cites)}"


class UnknownError(CheckerError):
    """An outcome needs facts that were not given, or text that the source does not hold for the day asked about."""

    def __init__(self, outcome: str, missing: tuple[str, ...], no_text: tuple[str, ...]) -> None:
        super().__init__(outcome, missing, no_text)
        self.outcome, self.missing, self.no_text = outcome, missing, no_text

    def __str__(self) -> str:
        if self.no_text:
            return f"{self.outcome} is unknown: the source holds no text of {', '.join(self.no_text)} for that day"
        return f"{self.outcome} needs facts that were not given: {', '.join(self.missing)}"


# In `evaluate` a number is an int, a float under 1e9 that means the decimal it prints as, or else an `_Exact`.
# Comparing any two of these is exact. Arithmetic is done on whole numerators and denominators.

_COLLECTIONS = frozenset({list, tuple, set, frozenset})
_TOO_LONG = 10**300


class _Exact(float):
    """The nearest float, which compares as the fraction that it stands for."""

    __slots__ = ("ratio",)
    ratio: tuple[int, int]

    def _less(self, other: Any) -> int:
        top, bottom = _ratio(other)
        return self.ratio[0] * bottom - top * self.ratio[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, int | float) and self._less(other) == 0

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: float) -> bool:
        return self._less(other) < 0

    def __le__(self, other: float) -> bool:
        return self._less(other) <= 0

    def __gt__(self, other: float) -> bool:
        return self._less(other) > 0

    def __ge__(self, other: float) -> bool:
        return self._less(other) >= 0


def _ratio(number: float) -> tuple[int, int]:
    """A number's numerator and denominator."""
    if type(number) is float:
        # No two decimals of 15 digits have the same float.
        hundredths = floor(number * 100.0 + 0.5)
        if hundredths / 100 == number:
            return hundredths, 100
        digits, _, exponent = repr(number).partition("e")
        whole, _, part = digits.partition(".")
        return int(whole + part), 10 ** (len(part) - int(exponent or 0))
    return number.ratio if isinstance(number, _Exact) else (int(number), 1)


def _quotient(top: int, bottom: int) -> float:
    nearest = top / bottom
    if -1e9 < nearest < 1e9 and (1_000_000 % bottom == 0 or top * 1_000_000 % bottom == 0):
        return nearest
    if top % bottom == 0:
        return top // bottom
    if bottom > _TOO_LONG:
        common = gcd(top, bottom)
        top, bottom = top // common, _bounded(bottom // common)
    exact = _Exact(nearest)
    exact.ratio = top, bottom
    return exact


def _bounded(whole: int) -> int:
    """A longer number is left to the interpreter, which has the limit."""
    if not -_TOO_LONG < whole < _TOO_LONG:
        raise OverflowError
    return whole


def _inverse(top: int, bottom: int) -> tuple[int, int]:
    if not top:
        raise ZeroDivisionError
    return (bottom, top) if top > 0 else (-bottom, -top)


def _count(number: float) -> int:
    """Of the days or months in a period."""
    top, bottom = _ratio(number)
    if top % bottom:
        raise ArithmeticError
    return top // bottom


def _add_months(start: date, count: int) -> date:
    day: date = _engine().add_months(start, count)
    return day


def _add_business_days(start: date, count: int) -> date:
    day: date = _engine().add_business_days(start, count)
    return day


class _Period(dict[date, date]):
    """The day on which a fixed period ends, by the day that it counts from. Each is worked out once."""

    def __init__(self, add: Callable[[date, int], date], count: int) -> None:
        self._add, self._count = add, count

    def __missing__(self, start: date) -> date:
        if len(self) > 20_000:
            self.clear()
        self[start] = end = self._add(start, self._count)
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


# Whatever `evaluate` does not settle at once, it leaves to the interpreter below: a fact in another form, and any
# outcome that meets an absent fact (a NameError), or a conflict or impossible arithmetic (an ArithmeticError).


def _read(key: str, given: object) -> Any:
    value = _engine().read(key, None if given is _ABSENT else given, _ABSENT)
    if isinstance(value, bool) or not hasattr(value, "denominator"):
        return value
    return value.numerator if value.denominator == 1 else _quotient(value.numerator, value.denominator)


def _refuse(variables: Mapping[str, object]) -> None:
    for name, key in _PARAMETERS.items():
        _read(key, variables.get(name))


class _Incomplete(Outcomes):
    """Outcomes of which some are worked out, or refused, only when they are read."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in _ATTRIBUTES:
            raise AttributeError(f"the ordinance has no outcome {name!r}", name=name, obj=self)
        if unknown := self._interpret([name]):
            raise unknown[0]
        return getattr(self, name)

    def __reduce__(self) -> tuple[Any, ...]:
        given = {name: self._variables[name] for name in (*_PARAMETERS, "as_of") if name in self._variables}
        ratios = {name: "{}/{}".format(*value.ratio) for name, value in given.items() if isinstance(value, _Exact)}
        given.update(ratios)
        return partial(evaluate, **given), ()

    def _interpret(self, names: Sequence[str]) -> list[UnknownError]:
        given = ((key, self._variables[name]) for name, key in _PARAMETERS.items() if name in self._variables)
        facts = {key: _ratio(value) if type(value) in (int, float, _Exact) else value for key, value in given}
        keys, unknown = [_ATTRIBUTES[name] for name in names], []
        for name, (outcome, value) in zip(
            names, _engine().outcomes(keys, facts, self._variables["as_of"]), strict=True
        ):
            if outcome.status == "conflict":
                raise ConflictError(_ATTRIBUTES[name], outcome.cites)
            if outcome.status == "unknown":
                unknown.append(UnknownError(_ATTRIBUTES[name], outcome.missing, outcome.no_text))
            else:
                setattr(self, name, value)
        return unknown


def _known(outcomes: Outcomes) -> dict[str, object]:
    known: dict[str, object] = {}
    for name in Outcomes.__slots__[1:]:
        try:
            known[name] = object.__getattribute__(outcomes, name)
        except AttributeError:
            continue
    return known


def _incomplete(variables: dict[str, Any], at_once: bool) -> Outcomes:
    """A conflict or impossible arithmetic is raised `at_once`; a missing fact only by the outcomes that need it."""
    outcomes: _Incomplete = variables.pop("_outcomes")
    outcomes.__class__, outcomes._variables = _Incomplete, variables
    if at_once:
        known = _known(outcomes)
        outcomes._interpret([name for name in Outcomes.__slots__[1:] if name not in known])
    return outcomes


@cache
def _engine() -> Any:
    return _interpreter()(_PROGRAM, _CALENDAR, FactError, EvaluationError)


def _interpreter() -> Any:
    """ordc's own interpreter. It is inside a function so that importing the checker does not pay for it."""
    from ordc.backends.checkers.runtime.engine import Engine

    return Engine

"""A Python checker's exact numbers. All below the imports is copied into it."""

from __future__ import annotations

from math import floor, gcd
from typing import Any

# Here a number is an int, a float under 1e9 that means the decimal it prints as, or else an `_Exact`.
# Comparing any two of these is exact. Arithmetic is done on whole numerators and denominators.

_TOO_LONG = 10**300


class _Exact(float):
    """The nearest float, which compares as the fraction that it stands for."""

    __slots__ = ("ratio",)
    ratio: tuple[int, int]

    def _less(self, other: Any) -> int:
        top, bottom = _ratio(other)
        return self.ratio[0] * bottom - top * self.ratio[1]

    def __eq__(self, other: object) -> bool:
        return other is not None and self._less(other) == 0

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
        millionths = floor(number * 1e6 + 0.5)
        if millionths / 1e6 == number:
            return millionths, 1_000_000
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


def _bare(value: Any) -> Any:
    """One of the interpreter's values, as the rules here hold it."""
    if isinstance(value, bool) or not hasattr(value, "denominator"):
        return value
    return value.numerator if value.denominator == 1 else _quotient(value.numerator, value.denominator)


def _plain(number: float) -> float:
    """A number as JSON has it."""
    if type(number) is float:
        return whole if (whole := int(number)) == number else number
    if not isinstance(number, _Exact):
        return number
    if abs(number) <= 2**53:
        return float(number)
    top, bottom = number.ratio
    nearest, rest = divmod(top, bottom)
    return nearest + (2 * rest + nearest % 2 > bottom)


def _fraction(number: _Exact) -> str:
    common = gcd(*number.ratio)
    return f"{number.ratio[0] // common}/{number.ratio[1] // common}"


def _is_recurring(number: _Exact) -> bool:
    """Whether no number of decimal places writes it."""
    top, bottom = number.ratio
    return 10**20 % bottom != 0 and top * pow(10, bottom.bit_length(), bottom) % bottom != 0

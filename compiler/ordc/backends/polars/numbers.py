"""Exact arithmetic on columns. Polars' own decimals round to a column's scale, so these are fractions."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, gcd, lcm

import polars as pl

from ordc.backends.polars.terms import FALSE, ONE, ZERO, Vector, choose, derive, equal, less, mask, null, select, whole
from ordc.base.limits import MAX_DIGITS

_LONGEST_SCALE = 10**MAX_DIGITS


@dataclass(frozen=True, slots=True)
class Number:
    """`scale * top / bottom`. Only division by a column gives a `bottom` other than 1, and it is positive."""

    scale: Fraction
    top: Vector = ONE
    bottom: Vector = ONE

    @property
    def constant(self) -> Fraction | None:
        if self.top.constant is None or self.bottom.constant is None:
            return None
        return self.scale * self.top.constant / self.bottom.constant


@dataclass(frozen=True, slots=True)
class Printed:
    """`scale` times the decimals that a column of floats prints as. It can only be compared with a constant."""

    scale: Fraction
    floats: Vector


def bounded(number: Number) -> Number:
    """Leaves a runaway scale to the interpreter, which limits the length of a number."""
    if max(abs(number.scale.numerator), number.scale.denominator) < _LONGEST_SCALE:
        return number
    return Number(Fraction(1), choose(null(), ONE, ZERO))


def as_ratio(number: Number) -> tuple[Vector, Vector]:
    return number.top * whole(number.scale.numerator), number.bottom * whole(number.scale.denominator)


def as_whole(number: Number) -> tuple[Vector, Vector]:
    """Rounded down; and where it was not whole."""
    top, bottom = as_ratio(number)
    return top // bottom, ~equal(top % bottom, ZERO)


def add(left: Number, right: Number) -> Number:
    scale, one, other = _on_one_bottom(left, right)
    return Number(scale, one + other, left.bottom if left.bottom is right.bottom else left.bottom * right.bottom)


def negated(number: Number) -> Number:
    return Number(-number.scale, number.top, number.bottom)


def multiply(left: Number, right: Number) -> Number:
    return Number(left.scale * right.scale, left.top * right.top, left.bottom * right.bottom)


def is_zero(number: Number) -> Vector:
    return equal(number.top, ZERO) | mask(not number.scale)


def divide(left: Number, right: Number) -> Number:
    """Meaningless where `right` is zero."""
    if (divisor := right.constant) is not None:
        return Number(left.scale / (divisor or 1), left.top, left.bottom)
    sign = choose(less(right.top, ZERO), whole(-1), ONE)
    size = choose(equal(right.top, ZERO), ONE, right.top * sign)
    return multiply(left, Number(1 / (right.scale or Fraction(1)), right.bottom * sign, size))


def round_down(number: Number, step: Number) -> Number:
    top, bottom = as_ratio(divide(number, step))
    return multiply(Number(Fraction(1), top // bottom), step)


def round_up(number: Number, step: Number) -> Number:
    return negated(round_down(negated(number), step))


def round_nearest(number: Number, step: Number) -> Number:
    return round_down(add(number, multiply(step, Number(Fraction(1, 2)))), step)


def is_less(left: Number | Printed, right: Number | Printed) -> Vector:
    if isinstance(left, Printed):
        return _against_floats(left, right, above=False)
    if isinstance(right, Printed):
        return _against_floats(right, left, above=True)
    # A constant is brought to the column's scale, which spares multiplying the column.
    if (limit := right.constant) is not None and left.bottom is ONE and left.scale > 0:
        return less(left.top, whole(ceil(limit / left.scale)))
    if (limit := left.constant) is not None and right.bottom is ONE and right.scale > 0:
        return less(whole(limit // right.scale), right.top)
    return less(*_on_one_bottom(left, right)[1:])


def is_equal(left: Number | Printed, right: Number | Printed) -> Vector:
    if isinstance(left, Printed) or isinstance(right, Printed):
        return ~is_less(left, right) & ~is_less(right, left)
    return equal(*_on_one_bottom(left, right)[1:])


def merge(options: Sequence[tuple[Vector, Number]]) -> Number:
    """The number whose mask holds. At most one does."""
    options = [(where, number) for where, number in options if where is not FALSE]
    if all(number is options[0][1] for _, number in options):
        return options[0][1] if options else Number(Fraction(0))
    scale = _common_scale([number for _, number in options])
    tops = [(where, _rescaled(number, scale)) for where, number in options]
    return Number(scale, select(tops), select([(where, number.bottom) for where, number in options]))


def _common_scale(numbers: Sequence[Number]) -> Fraction:
    above = gcd(*(number.scale.numerator for number in numbers))
    return Fraction(above or 1, lcm(*(number.scale.denominator for number in numbers)))


def _rescaled(number: Number, scale: Fraction) -> Vector:
    return number.top * whole(int(number.scale / scale))


def _on_one_bottom(left: Number, right: Number) -> tuple[Fraction, Vector, Vector]:
    scale = _common_scale([left, right])
    one, other = _rescaled(left, scale), _rescaled(right, scale)
    return (scale, one, other) if left.bottom is right.bottom else (scale, one * right.bottom, other * left.bottom)


def _against_floats(column: Printed, other: Number | Printed, above: bool) -> Vector:
    """Rounding to a float keeps order, so only the float nearest the constant needs a closer look."""
    assert isinstance(other, Number) and other.constant is not None
    limit = other.constant / column.scale
    if abs(limit) > _LONGEST_SCALE:
        return null()
    nearest = float(limit)
    strict, loose = (operator.gt, operator.ge) if above else (operator.lt, operator.le)
    comparison = loose if strict(Fraction(repr(nearest)), limit) else strict
    return derive(_compared, column.floats, settings=(comparison, nearest))


def _compared(floats: pl.Expr, comparison: Callable[[pl.Expr, float], pl.Expr], limit: float) -> pl.Expr:
    return comparison(floats, limit)

"""Columns of masks and whole numbers, as Polars expressions that fold constants and are built only once.

A null never stands for a missing fact. It means "the columns cannot tell", as after an overflow, and every
operation here passes it on unless the answer is the same either way. Such a row goes to the interpreter.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from weakref import WeakValueDictionary

import polars as pl

LIMIT = 2**125
"""No whole number in a column is larger, so the sum of two fits in 128 bits."""

_WIDTHS = ((2**7, pl.Int8), (2**15, pl.Int16), (2**31, pl.Int32), (2**63, pl.Int64))


@dataclass(frozen=True, eq=False, repr=False)
class Vector:
    """`build(*arguments as expressions, *settings)`. Wherever it is not null, it lies from `low` to `high`."""

    build: Callable[..., pl.Expr]
    arguments: tuple[Vector, ...]
    settings: tuple[Hashable, ...]
    low: int
    high: int
    nullable: bool

    @property
    def constant(self) -> int | None:
        return self.low if self.low == self.high and not self.nullable else None

    def __and__(self, other: Vector) -> Vector:
        return _connect(operator.and_, self, other, TRUE, FALSE)

    def __or__(self, other: Vector) -> Vector:
        return _connect(operator.or_, self, other, FALSE, TRUE)

    def __invert__(self) -> Vector:
        if self.constant is not None:
            return mask(not self.constant)
        return self.arguments[0] if self.build is operator.invert else derive(operator.invert, self)

    def __add__(self, other: Vector) -> Vector:
        if self.constant == 0 or other.constant == 0:
            return other if self.constant == 0 else self
        return _arithmetic(operator.add, _checked_sum, self, other)

    def __sub__(self, other: Vector) -> Vector:
        return self + other * whole(-1)

    def __mul__(self, other: Vector) -> Vector:
        if self.constant == 0 or other.constant == 0:
            return ZERO
        if self.constant == 1 or other.constant == 1:
            return other if self.constant == 1 else self
        return _arithmetic(operator.mul, _checked_product, self, other)

    def __floordiv__(self, positive: Vector) -> Vector:
        if positive.constant == 1:
            return self
        ends = [end // max(by, 1) for end in (self.low, self.high) for by in (positive.low, positive.high)]
        return _narrowed(operator.floordiv, self, positive, min(ends), max(ends))

    def __mod__(self, positive: Vector) -> Vector:
        if self.constant is not None and positive.constant:
            return whole(self.constant % positive.constant)
        return ZERO if positive.constant == 1 else _narrowed(operator.mod, self, positive, 0, positive.high)


_built: WeakValueDictionary[Hashable, Vector] = WeakValueDictionary()


def derive(
    build: Callable[..., pl.Expr],
    *arguments: Vector,
    settings: tuple[Hashable, ...] = (),
    low: int = 0,
    high: int = 1,
    nullable: bool = False,
) -> Vector:
    key = (build, arguments, settings, low, high)
    if (term := _built.get(key)) is None:
        nullable = nullable or any(argument.nullable for argument in arguments)
        term = _built[key] = Vector(build, arguments, settings, low, high, nullable)
    return term


def width(low: int, high: int) -> type[pl.DataType]:
    """The narrowest type for a range, which is the type of every whole-number term with that range."""
    return next((dtype for size, dtype in _WIDTHS if -size < low and high < size), pl.Int128)


def column(name: str, low: int = 0, high: int = 1) -> Vector:
    return derive(pl.col, settings=(name,), low=low, high=high)


def whole(number: int) -> Vector:
    return derive(_literal, settings=(number, width(number, number)), low=number, high=number)


def _literal(number: int, dtype: type[pl.DataType]) -> pl.Expr:
    return pl.lit(number if abs(number) <= LIMIT else None, dtype)


TRUE = derive(pl.lit, settings=(True,), low=1, high=1)
FALSE = derive(pl.lit, settings=(False,), low=0, high=0)
ZERO, ONE = whole(0), whole(1)


def null(dtype: type[pl.DataType] = pl.Boolean) -> Vector:
    """A new term each time, since two things that cannot be told need not be the same."""
    return Vector(pl.lit, (), (None, dtype), 0, 1, nullable=True)


def mask(holds: bool) -> Vector:
    return TRUE if holds else FALSE


def any_of(masks: Iterable[Vector]) -> Vector:
    return reduce(operator.or_, dict.fromkeys(masks), FALSE)


def all_of(masks: Iterable[Vector]) -> Vector:
    return reduce(operator.and_, dict.fromkeys(masks), TRUE)


def untold(term: Vector) -> Vector:
    """True where the term is null, and never null itself."""
    return Vector(pl.Expr.is_null, (term,), (), 0, 1, nullable=False) if term.nullable else FALSE


def less(left: Vector, right: Vector) -> Vector:
    if not (left.nullable or right.nullable) and (left.high < right.low or left.low >= right.high):
        return mask(left.high < right.low)
    return _paired(operator.lt, left, right)


def equal(left: Vector, right: Vector) -> Vector:
    if left is right:
        return TRUE
    if not (left.nullable or right.nullable) and (left.high < right.low or left.low > right.high):
        return FALSE
    return _paired(operator.eq, left, right)


def choose(condition: Vector, then: Vector, otherwise: Vector) -> Vector:
    """Between two whole numbers."""
    if condition.constant is not None or then is otherwise:
        return otherwise if condition is FALSE else then
    low, high = max(min(then.low, otherwise.low), -LIMIT), min(max(then.high, otherwise.high), LIMIT)
    then, otherwise = (_cast(term, width(low, high)) for term in (then, otherwise))
    if condition.nullable:
        return derive(_either, condition, then, ~condition, otherwise, low=low, high=high)
    return derive(_when, condition, then, otherwise, low=low, high=high)


def select(options: Sequence[tuple[Vector, Vector]]) -> Vector:
    """The whole number whose mask holds. At most one does; where none does, any of them."""
    masks: dict[Vector, Vector] = {}
    for condition, term in options:
        masks[term] = masks.get(term, FALSE) | condition
    chosen, *others = [term for term in masks if masks[term] is not FALSE] or [ZERO]
    for term in others:
        chosen = choose(masks[term], term, chosen)
    return chosen


def within(term: Vector, low: int, high: int) -> Vector:
    """Null outside a range."""
    if low <= term.low and term.high <= high:
        return term
    inside = ~less(term, whole(low)) & ~less(whole(high), term)
    return derive(_kept, inside, term, settings=(width(low, high),), low=low, high=high, nullable=True)


def as_type(term: pl.Expr, dtype: type[pl.DataType]) -> pl.Expr:
    """The term's range is known to fit, so Polars is spared checking it."""
    return term.cast(dtype, wrap_numerical=True)


BRANCHING: set[Callable[..., pl.Expr]] = set()
"""What builds a `when`, with its condition first."""


def branching(build: Callable[..., pl.Expr]) -> Callable[..., pl.Expr]:
    BRANCHING.add(build)
    return build


@branching
def _kept(inside: pl.Expr, term: pl.Expr, dtype: type[pl.DataType]) -> pl.Expr:
    return as_type(pl.when(inside).then(term), dtype)


@branching
def _when(condition: pl.Expr, then: pl.Expr, otherwise: pl.Expr) -> pl.Expr:
    return pl.when(condition).then(then).otherwise(otherwise)


@branching
def _either(condition: pl.Expr, then: pl.Expr, opposite: pl.Expr, otherwise: pl.Expr) -> pl.Expr:
    """Polars sends a null condition to `otherwise`, which would make an answer of it."""
    return pl.when(condition).then(then).when(opposite).then(otherwise)


def _connect(build: Callable[..., pl.Expr], left: Vector, right: Vector, neutral: Vector, settling: Vector) -> Vector:
    if left is neutral or right is settling or left is right:
        return right
    if right is neutral or left is settling:
        return left
    if any(one.build is operator.invert and one.arguments[0] is other for one, other in ((left, right), (right, left))):
        return settling
    return derive(build, left, right)


def _cast(term: Vector, dtype: type[pl.DataType]) -> Vector:
    if max(-term.low, term.high) > LIMIT:
        return null(dtype)
    if term.constant is not None:
        return derive(_literal, settings=(term.constant, dtype), low=term.low, high=term.high)
    if width(term.low, term.high) is dtype:
        return term
    return derive(as_type, term, settings=(dtype,), low=term.low, high=term.high)


def _paired(build: Callable[..., pl.Expr], left: Vector, right: Vector) -> Vector:
    dtype = width(min(left.low, right.low), max(left.high, right.high))
    return derive(build, _cast(left, dtype), _cast(right, dtype))


def _narrowed(operation: Callable[..., pl.Expr], left: Vector, right: Vector, low: int, high: int) -> Vector:
    """Worked out in a type that holds both arguments and the result."""
    if low == high and not (left.nullable or right.nullable):
        return whole(low)
    low, high = max(low, -LIMIT), min(high, LIMIT)
    dtype = width(min(low, left.low, right.low), max(high, left.high, right.high))
    term = derive(operation, _cast(left, dtype), _cast(right, dtype), low=low, high=high)
    if dtype is width(low, high):
        return term
    return derive(as_type, term, settings=(width(low, high),), low=low, high=high)


def _arithmetic(operation: Callable[..., int], checked: Callable[..., pl.Expr], left: Vector, right: Vector) -> Vector:
    ends = [operation(one, other) for one in (left.low, left.high) for other in (right.low, right.high)]
    if max(map(abs, ends)) <= LIMIT or (left.constant is not None and right.constant is not None):
        return _narrowed(operation, left, right, min(ends), max(ends))  # type: ignore[arg-type]
    # Polars would wrap around in silence.
    return derive(checked, _cast(left, pl.Int128), _cast(right, pl.Int128), low=-LIMIT, high=LIMIT, nullable=True)


def _checked_sum(left: pl.Expr, right: pl.Expr) -> pl.Expr:
    return pl.when((left.cast(pl.Float64) + right.cast(pl.Float64)).abs() < LIMIT / 2).then(left + right)


def _checked_product(left: pl.Expr, right: pl.Expr) -> pl.Expr:
    return pl.when((left.cast(pl.Float64) * right.cast(pl.Float64)).abs() < LIMIT / 2).then(left * right)

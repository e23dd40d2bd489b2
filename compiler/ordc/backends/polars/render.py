"""From an outcome's state to the cells that people get."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from math import gcd
from typing import assert_never, get_args

import polars as pl

from ordc.backends.polars.dates import FIRST_DAY, LAST_DAY
from ordc.backends.polars.numbers import Number, as_ratio, as_whole
from ordc.backends.polars.outputs import Form
from ordc.backends.polars.terms import (
    FALSE,
    LIMIT,
    ONE,
    TRUE,
    ZERO,
    Vector,
    any_of,
    as_type,
    branching,
    choose,
    derive,
    equal,
    less,
    untold,
    whole,
    within,
)
from ordc.backends.symbolic.algebra import Members
from ordc.backends.symbolic.states import State
from ordc.graph.program import Status
from ordc.graph.values import Type, decimal_places

_STATUSES = (*get_args(Status), "error")
STATUS = pl.Enum(_STATUSES)
SEPARATOR = ";"
WORD = 30
"""The members of a set that one whole number holds, a bit each."""

_EXACT_FLOATS = 2**53
_QUOTIENT_BITS = 57
_LARGEST_DIVISOR = 2**67
_PLACES_OF_A_QUOTIENT = 18


@dataclass(frozen=True, slots=True)
class Cells:
    term: Vector
    doubt: Vector
    """The rows that the interpreter must decide."""


def statuses(state: State) -> Cells:
    masks = {"unknown": state.trouble.unknown, "conflict": state.trouble.conflict, "not_applicable": state.none}
    fault = state.trouble.fault
    return Cells(_one_of(masks, _STATUSES), any_of(map(untold, (*masks.values(), fault))) | fault)


def values(state: State, type: Type, form: Form) -> Cells:
    """Null unless decided."""
    doubt = None
    match type.kind:
        case "boolean":
            shown = state.value if form == "typed" else _one_of({"yes": state.value}, ("no", "yes"))
            doubt = untold(state.value)
        case "choice":
            shown = _one_of(state.value, type.choices)
            doubt = any_of(map(untold, state.value.values()))
        case "set":
            listing = names(state.value, type.choices)
            shown, doubt = derive(pl.Expr.fill_null, listing.term, settings=("none",)), listing.doubt
        case "date":
            shown = derive(_date, within(as_whole(state.value)[0], FIRST_DAY, LAST_DAY))
        case "time":
            shown = derive(_clock, as_whole(state.value)[0])
        case "number":
            shown = _decimal(state.value) if form == "text" else _nearest_float(state.value)
        case _:
            assert_never(type.kind)
    return Cells(derive(_where, state.known, shown), state.known & (doubt or untold(shown)))


def names(members: Members, order: Sequence[str]) -> Cells:
    """The members as one text, or null where there are none."""
    present = [name for name in order if name in members]
    words = []
    for start in range(0, len(present), WORD):
        group = tuple(present[start : start + WORD])
        bits = sum((choose(members[name], whole(1 << bit), ZERO) for bit, name in enumerate(group)), ZERO)
        words.append(derive(_spelled, bits, settings=(group,)))
    text = words[0] if len(words) == 1 else derive(_joined, *words)
    return Cells(text, any_of(map(untold, members.values())))


def word(masks: Members, words: tuple[str, ...]) -> Cells:
    """The word whose mask holds, or null where none does."""
    shown = derive(_where, any_of(masks.values()), _one_of(masks, words))
    return Cells(shown, any_of(map(untold, masks.values())))


def _one_of(masks: Members, words: tuple[str, ...]) -> Vector:
    """The word whose mask holds, or else the first."""
    dtype = pl.Enum(words)
    found = derive(_word, settings=(words[0], dtype))
    for each in words[1:]:
        if (rows := masks.get(each, FALSE)) is not FALSE:
            found = derive(_word_where, rows, found, settings=(each, dtype))
    return found


def _word(word: str, dtype: pl.Enum) -> pl.Expr:
    return pl.lit(word, dtype)


@branching
def _word_where(rows: pl.Expr, otherwise: pl.Expr, word: str, dtype: pl.Enum) -> pl.Expr:
    return pl.when(rows).then(pl.lit(word, dtype)).otherwise(otherwise)


@branching
def _where(rows: pl.Expr, shown: pl.Expr) -> pl.Expr:
    return pl.when(rows).then(shown)


def _date(days: pl.Expr) -> pl.Expr:
    return days.cast(pl.Int32).cast(pl.Date)


def _clock(minutes: pl.Expr) -> pl.Expr:
    hour, minute = (part.cast(pl.String).str.zfill(2) for part in (minutes // 60, minutes % 60))
    return hour + ":" + minute


def _spelled(bits: pl.Expr, group: tuple[str, ...]) -> pl.Expr:
    return bits.map_batches(partial(_spell, group), pl.String, is_elementwise=True)


def _spell(group: tuple[str, ...], bits: pl.Series) -> pl.Series:
    if not bits.max():
        return pl.Series(dtype=pl.String).clear(len(bits))
    distinct = bits.drop_nulls().unique()
    texts = [SEPARATOR.join(name for bit, name in enumerate(group) if held >> bit & 1) or None for held in distinct]
    return bits.replace_strict(distinct, pl.Series(texts, dtype=pl.String), default=None, return_dtype=pl.String)


def _joined(*words: pl.Expr) -> pl.Expr:
    if not words:
        return pl.lit(None, pl.String)
    return pl.concat_str(words, separator=SEPARATOR, ignore_nulls=True).replace("", None)


def _nearest_float(number: Number) -> Vector:
    """The float nearest the exact value."""
    top, bottom = as_ratio(number)
    if bottom is ONE and max(-top.low, top.high) <= _EXACT_FLOATS:
        return derive(as_type, top, settings=(pl.Float64,))
    if max(-top.low, top.high, bottom.high) <= _EXACT_FLOATS:
        floats = derive(as_type, top, settings=(pl.Float64,))
        return (
            derive(_short_quotient, floats, bottom)
            if bottom.constant is None
            else derive(_over, floats, settings=(bottom.constant,))
        )
    return derive(_long_quotient, top, within(bottom, 1, _LARGEST_DIVISOR), nullable=True)


def _short_quotient(top: pl.Expr, bottom: pl.Expr) -> pl.Expr:
    return top / bottom.cast(pl.Float64)


def _over(top: pl.Expr, bottom: int) -> pl.Expr:
    return top.map_batches(lambda floats: divided(floats, bottom), pl.Float64, is_elementwise=True)


def divided(floats: pl.Series, divisor: int) -> pl.Series:
    """Polars multiplies by the reciprocal of a lone divisor, which makes 0.35000000000000003 of 35 / 100."""
    height = len(floats)
    return (
        floats / _divisors(divisor, 1 << (height - 1).bit_length()).head(height)
        if height > 1
        else pl.Series([each and each / divisor for each in floats], dtype=pl.Float64)
    )


@lru_cache(maxsize=8)
def _divisors(divisor: int, height: int) -> pl.Series:
    return pl.repeat(float(divisor), height, eager=True)


def _long_quotient(top: pl.Expr, bottom: pl.Expr) -> pl.Expr:
    """Divides to more bits than a float holds, with a last bit for any remainder, so that it is rounded just once."""
    size, bottom = top.cast(pl.Int128).abs(), bottom.cast(pl.Int128)
    bits = ((size.cast(pl.Float64) + 1) / bottom.cast(pl.Float64)).log(2).floor()
    shift = pl.lit(2.0).pow((_QUOTIENT_BITS + 1 - bits).clip(0, 124))
    shifted = size * shift.cast(pl.Int128)
    quotient = shifted // bottom * 2 + (shifted % bottom != 0).cast(pl.Int128)
    return quotient.cast(pl.Float64) / (shift * 2) * top.cast(pl.Float64).sign()


def _decimal(number: Number) -> Vector:
    """Every digit of a number that has a last digit; otherwise, those of the nearest float."""
    top, bottom = as_ratio(number)
    odd_part = _without_tens(bottom)
    ends = equal(top % odd_part, ZERO)
    negative = less(top, ZERO)
    size, tens = top * choose(negative, whole(-1), ONE) // odd_part, bottom // odd_part
    if tens.constant is None:
        places = _PLACES_OF_A_QUOTIENT
        shifted = size % tens * whole(10**places)
        digits, complete = shifted // tens, equal(shifted % tens, ZERO)
    else:
        places = decimal_places(Fraction(1, tens.constant)) or 0
        digits, complete = size % tens * whole(10**places // tens.constant), TRUE
    exact = derive(
        _digits, negative, size // tens, digits, settings=(places,), nullable=max(-top.low, top.high) > LIMIT
    )
    if ends is complete is TRUE:
        return exact
    return derive(_exact_or_nearest, ends, complete, exact, _nearest_float(number), nullable=True)


def _without_tens(positive: Vector) -> Vector:
    """With every factor of 2 and 5 taken out."""
    if (number := positive.constant) is not None:
        return whole(number // gcd(number, 10 ** number.bit_length()))
    for prime in (2, 5):
        for power in (64, 32, 16, 8, 4, 2, 1):
            if prime**power <= positive.high:
                factor = whole(prime**power)
                positive = choose(equal(positive % factor, ZERO), positive // factor, positive)
    return positive


def _digits(negative: pl.Expr, units: pl.Expr, digits: pl.Expr, places: int) -> pl.Expr:
    text = pl.when(negative).then(pl.lit("-")).when(~negative).then(pl.lit("")) + units.cast(pl.String)
    if not places:
        return text
    return (text + "." + digits.cast(pl.String).str.zfill(places)).str.strip_chars_end("0").str.strip_suffix(".")


@branching
def _exact_or_nearest(ends: pl.Expr, complete: pl.Expr, exact: pl.Expr, nearest: pl.Expr) -> pl.Expr:
    return pl.when(ends & complete).then(exact).when(~ends).then(nearest.cast(pl.String))

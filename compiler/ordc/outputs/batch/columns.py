"""Turns a fact's cells into the columns that a plan runs on.

Typed values and plain digits are taken in bulk. Every other cell is odd, and each distinct odd cell is read once.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time
from fractions import Fraction
from math import ceil, floor, inf, lcm, nextafter
from typing import Any

import polars as pl

from ordc.backends.polars.dates import FIRST_DAY, LAST_DAY, day_number
from ordc.backends.polars.inputs import Layout, part
from ordc.backends.polars.render import WORD, divided
from ordc.backends.polars.terms import width
from ordc.graph.nodes import Fact
from ordc.outputs.batch.cells import LIST_MARK, TYPED_MARK, Absent, FactColumn, Meaning, Refused
from ordc.outputs.batch.conventions import PLAIN_DIGITS, is_text

_LONGEST_DIGITS = 10**36
_LARGEST = _FINEST = 10**18
_FLOAT_DIGITS = 10**15
"""Every decimal with fewer digits than this is the one that its float prints as."""
_PLACES_TRIED = (0, 2, 4, 6, 9)
_SAMPLE = 1000
_CACHED_ROWS = 2**16
"""So many floats stay in the processor's cache from one step to the next."""
_ROUNDER, _ROUNDER_BITS = 1.5 * 2.0**52, 0x4338 << 48


@dataclass(frozen=True, slots=True)
class Encoded:
    layout: Layout
    series: dict[str, pl.Series]
    errors: pl.Series | None = None
    too_long: pl.Series | None = None
    """The rows whose number no column can hold."""

    def allowing_blanks(self, key: str, height: int) -> Encoded:
        if self.layout.some_absent or self.layout.floats:
            return self
        absent = {f"{key} absent": pl.repeat(False, height, eager=True)}
        return replace(self, layout=replace(self.layout, some_absent=True), series=self.series | absent)

    def stated(self, height: int) -> pl.Series:
        absent = next((rows for name, rows in self.series.items() if name.endswith(" absent")), None)
        return pl.repeat(True, height, eager=True) if absent is None else ~absent


@dataclass(frozen=True, slots=True)
class _Bulk:
    words: list[pl.Series] = field(default_factory=list)
    """Null in each row that was not taken."""
    per: int = 1
    """A number is its word divided by this, in the unit of its column."""
    floats: bool = False


def encode(column: FactColumn, cells: pl.Series, only_compared: bool) -> Encoded:
    fact = column.heading.fact
    bulk = _in_bulk(column, cells, only_compared and not (fact.assumption and cells.has_nulls()))
    if bulk.words and bulk.words[0].null_count() == cells.null_count():
        return _finished(column, bulk, cells.is_null() if cells.has_nulls() else None)
    odd = _where(bulk.words[0].is_null(), cells) if bulk.words else cells
    distinct, places = _distinct(odd)
    meanings = [column.read(cell) for cell in distinct]
    if bulk.floats and any(isinstance(meaning, Fraction) for meaning in meanings):
        return encode(column, cells, only_compared=False)

    def rows_of(flags: list[bool]) -> pl.Series | None:
        return pl.Series(flags).gather(places).fill_null(False) if any(flags) else None

    per = _common_parts(bulk.per, [meaning / column.factor for meaning in meanings if isinstance(meaning, Fraction)])
    coded = [_words(column, meaning, per) for meaning in meanings]
    words = [
        _narrow([code[at] if code else 0 for code in coded], fact).gather(places) for at in range(_word_count(fact))
    ]
    if bulk.words and not bulk.floats and fact.type.kind == "number":
        words = [(bulk.words[0].cast(pl.Int128) * _wide(per // bulk.per)).fill_null(words[0].cast(pl.Int128))]
    elif bulk.words:
        words = [bulk.words[0].fill_null(words[0])]
    blank = rows_of([isinstance(meaning, Absent) for meaning in meanings])
    absent = cells.is_null() if blank is None else cells.is_null() | blank
    found = _finished(column, _Bulk(words, per, bulk.floats), absent if absent.any() else None)
    if (none := rows_of([meaning is None for meaning in meanings])) is not None:
        found = Encoded(replace(found.layout, some_none=True), found.series | {part(fact, "none"): none})
    messages = [meaning.message if isinstance(meaning, Refused) else None for meaning in meanings]
    errors = pl.Series(messages, dtype=pl.String).gather(places) if any(messages) else None
    too_long = rows_of(
        [isinstance(meaning, Fraction) and not code for meaning, code in zip(meanings, coded, strict=True)]
    )
    return replace(found, errors=errors, too_long=too_long)


def encode_count(key: str, cells: pl.Series) -> Encoded:
    """A list's own column. A cell that is not plainly `none` or `one` is left to the interpreter."""
    words = cells.cast(pl.String).str.strip_chars().str.to_lowercase().fill_null("")
    series = {f"{key} {word}": words == word for word in ("none", "one")} | {f"{key} absent": words == ""}
    return Encoded(Layout(some_absent=True), series, too_long=~words.is_in(["", "none", "one"]))


def as_text(cells: pl.Series) -> pl.Series:
    """Each cell as `FactColumn.read` takes it."""
    mark, texts = _marked(cells)
    return mark + texts


def _marked(cells: pl.Series) -> tuple[str, pl.Series]:
    if isinstance(cells.dtype, pl.List | pl.Array):
        return LIST_MARK, cells.cast(pl.List(pl.String)).list.join(LIST_MARK)
    texts = (cells.dt.date() if cells.dtype == pl.Datetime else cells).cast(pl.String)
    return TYPED_MARK * cells.dtype.is_numeric(), texts.str.strip_suffix(".0") if cells.dtype.is_float() else texts


def _distinct(cells: pl.Series) -> tuple[list[str], pl.Series]:
    """The different cells, and each row's place among them. Most columns show all that they hold near the top."""
    if isinstance(cells.dtype, pl.Enum) and len(cells.dtype.categories) <= _SAMPLE:
        return cells.dtype.categories.to_list(), cells.to_physical()
    mark, texts = _marked(cells)
    distinct = texts.head(_SAMPLE).drop_nulls().unique()
    places = texts.cast(pl.Enum(distinct), strict=False).to_physical()
    if places.null_count() > texts.null_count():
        rows = (places.is_null() & texts.is_not_null()).arg_true()
        rest = texts.gather(rows)
        distinct = pl.concat([distinct, rest.unique()])
        places = places.cast(pl.UInt32).scatter(rows, rest.cast(pl.Enum(distinct)).to_physical().cast(pl.UInt32))
    return [mark + text for text in distinct], places


def _in_bulk(column: FactColumn, cells: pl.Series, floats_will_do: bool) -> _Bulk:
    type = column.heading.fact.type
    match type.kind:
        case "boolean" if cells.dtype == pl.Boolean:
            return _Bulk([cells])
        case "date" if cells.dtype == pl.Date:
            return _Bulk([_between(cells.to_physical(), FIRST_DAY, LAST_DAY)])
        case "choice" if cells.dtype == pl.Enum(type.choices):
            return _Bulk([cells.to_physical()])
        case "number" if cells.dtype.is_numeric() or cells.dtype == pl.String:
            return _numbers(column, cells, floats_will_do and not type.whole)
    return _Bulk()


def _numbers(column: FactColumn, cells: pl.Series, floats_will_do: bool) -> _Bulk:
    fact = column.heading.fact
    low, high = _end(fact.low, column, -_LARGEST), _end(fact.high, column, _LARGEST)
    if cells.dtype == pl.Float64 and floats_will_do:
        finite = _between(cells, _inner_float(low, inf), _inner_float(high, -inf))
        return _Bulk([finite], floats=True)
    digits, per = _digits(column, cells)
    digits = _between(digits, ceil(low * per), floor(high * per))
    if fact.type.whole and (parts := (column.factor / per).denominator) > 1:
        is_whole = digits.cast(pl.Int128) % _wide(min(parts, 10 * _LONGEST_DIGITS)) == _wide(0)
        digits = _where(is_whole, digits)
    return _Bulk([digits], per)


def _end(limit: Fraction | None, column: FactColumn, farthest: int) -> Fraction:
    """One end of the numbers that are taken in bulk, in the column's unit."""
    if limit is None:
        return Fraction(farthest)
    # A range that lies wholly beyond them comes out empty.
    return sorted([limit / column.factor, Fraction(farthest), Fraction(-2 * farthest)])[1]


def _inner_float(end: Fraction, inward: float) -> float:
    """The last float that is surely inside one end of a range."""
    nearest = float(end)
    return nearest if Fraction(repr(nearest)) == end else nextafter(nearest, inward)


def _digits(column: FactColumn, cells: pl.Series) -> tuple[pl.Series, int]:
    """Whole numbers, and the power of ten that divides them."""
    if cells.dtype.is_integer():
        return cells, 1
    if cells.dtype == pl.Float64 and not cells.is_nan().any():
        size = max(map(abs, _extremes(cells)))
        sample = cells.head(_SAMPLE // 10).drop_nulls().to_list()
        for places in _PLACES_TRIED:
            likely = size * 10**places < _FLOAT_DIGITS and all(round(number, places) == number for number in sample)
            if likely and (digits := _scaled(cells, places, size)) is not None:
                return digits, 10**places
    mark = column.conventions.mark if is_text(cells) else "point"
    texts = cells.cast(pl.String)
    texts = _where(texts.str.contains(PLAIN_DIGITS[mark]), texts)
    if mark == "comma":
        texts = texts.str.replace(",", ".", literal=True)
    longest: Any = (texts.str.len_bytes() - texts.str.find(".", literal=True) - 1).max()
    return texts.cast(pl.Decimal(38, longest or 0)).to_physical(), 10 ** (longest or 0)


def _scaled(floats: pl.Series, places: int, size: float) -> pl.Series | None:
    """The floats times a power of ten, if none prints with more places than that."""
    dtype, found = width(0, ceil(size * 10**places) + 1), []
    for start in range(0, len(floats) or 1, _CACHED_ROWS):
        some = floats.slice(start, _CACHED_ROWS)
        # Adding so large a number rounds to a whole one, and leaves that in the float's low bits.
        shifted = (some * 10.0**places if places else some) + _ROUNDER
        if not ((divided(shifted - _ROUNDER, 10**places) if places else shifted - _ROUNDER) == some).all():
            return None
        bits = shifted.reinterpret(dtype=pl.Int64)
        found.append(bits - _ROUNDER_BITS if dtype is pl.Int64 else bits.cast(dtype, wrap_numerical=True))
    return pl.concat(found, rechunk=True)


def _between(numbers: pl.Series, low: float, high: float) -> pl.Series:
    """Null outside a range."""
    least, most = _extremes(numbers)
    if low <= least <= most <= high and not (numbers.dtype.is_float() and numbers.is_nan().any()):
        return numbers
    dtype = pl.Float64 if numbers.dtype.is_float() else pl.Int128
    wide = pl.lit(numbers.cast(dtype, strict=False))
    return _where(wide.is_between(pl.lit(low, dtype), pl.lit(high, dtype)), numbers)


def _extremes(numbers: pl.Series) -> tuple[Any, Any]:
    return numbers.min() or 0, numbers.max() or 0


def _wide(number: int) -> pl.Series:
    return pl.Series([number], dtype=pl.Int128)


def _where(rows: pl.Series | pl.Expr, cells: pl.Series) -> pl.Series:
    return pl.select(pl.when(rows).then(cells)).to_series()


def _common_parts(per: int, numbers: Sequence[Fraction]) -> int:
    """As many parts to the unit as make these numbers whole, within reason."""
    for denominator in sorted({number.denominator for number in numbers}):
        if (finer := lcm(per, denominator)) <= _FINEST:
            per = finer
    return per


def _word_count(fact: Fact) -> int:
    return -(-len(fact.type.choices) // WORD) if fact.type.kind == "set" else 1


def _words(column: FactColumn, meaning: Meaning, per: int) -> list[int]:
    choices = column.heading.fact.type.choices
    match meaning:
        case bool():
            return [meaning]
        case date():
            return [day_number(meaning)]
        case time():
            return [meaning.hour * 60 + meaning.minute]
        case str():
            return [choices.index(meaning)]
        case frozenset():
            groups = (choices[start : start + WORD] for start in range(0, len(choices), WORD))
            return [sum(1 << bit for bit, name in enumerate(group) if name in meaning) for group in groups]
        case Fraction():
            digits = meaning / column.factor * per
            return [digits.numerator] if digits.denominator == 1 and abs(digits) <= _LONGEST_DIGITS else []
        case _:
            return []


def _narrow(numbers: list[int], fact: Fact) -> pl.Series:
    if fact.type.kind == "boolean":
        return pl.Series(list(map(bool, numbers)), dtype=pl.Boolean)
    return pl.Series(numbers, dtype=width(min(numbers, default=0), max(numbers, default=0)))


def _finished(column: FactColumn, bulk: _Bulk, absent: pl.Series | None) -> Encoded:
    fact = column.heading.fact
    kind, layout = fact.type.kind, Layout(absent is not None, scale=column.factor / bulk.per, floats=bulk.floats)
    words = [word.fill_null(False if kind == "boolean" else 0) if word.has_nulls() else word for word in bulk.words]
    if kind == "set":
        words = [word.cast(pl.Int32) for word in words]
    elif kind != "boolean" and not bulk.floats:
        low, high = _range(fact, words[0])
        layout, words = replace(layout, low=low, high=high), [words[0].cast(width(low, high), wrap_numerical=True)]
    series = {part(fact, at): word for at, word in enumerate(words)}
    return Encoded(layout, series if absent is None else series | {part(fact, "absent"): absent})


def _range(fact: Fact, word: pl.Series) -> tuple[int, int]:
    """Rounded well outward, so that most chunks of a table come to the same."""
    if fact.type.kind == "choice":
        return 0, len(fact.type.choices)
    least, most = _extremes(word)
    size: int = 2 ** (max(-least, most).bit_length() | 3) - 1
    return -size if least < 0 else 0, size

"""What one cell cannot settle but its table can: the decimal mark, and whether a date's day comes first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeVar

import polars as pl

from ordc.graph.literals import parse_number

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["day-first", "month-first"]

PLAIN_DIGITS: dict[DecimalMark | None, str] = {
    "point": r"^-?[0-9]{1,18}(?:\.[0-9]{1,18})?$",
    "comma": r"^-?[0-9]{1,18}(?:,[0-9]{1,18})?$",
    None: r"^-?[0-9]{1,18}(?:\.(?:[0-9]{1,2}|[0-9]{4,18}))?$",
}
"""The cells that mean just what their digits say, for each decimal mark."""

_EITHER_MARK = r"^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}(?:[^\d.,][^\d]*)?$"
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,/])[1-9]\d{0,2}(?: \d{3})+(?![\d/])")
_DIGITS = re.compile(r"[\d.,]*\d")
_SWAPPED_MARKS = str.maketrans(".,", ",.")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4})\b(.*)")
_OVER_TWELVE = r"(?:1[3-9]|2\d|3[01])"
_SHOWS_ORDER: dict[DateOrder, str] = {
    "day-first": rf"^\s*{_OVER_TWELVE}[-/. ]+(?:0?\d|1[0-2])[-/. ]+\d{{4}}",
    "month-first": rf"^\s*(?:0?\d|1[0-2])[-/. ]+{_OVER_TWELVE}[-/. ]+\d{{4}}",
}


def _shows_decimals(mark: str, other: str) -> str:
    """Matches a number that can be read only with this decimal mark."""
    forms = (
        rf"[\d\s]*{mark}(?:\d\d?|\d{{4,}})",
        rf"(?:0?|[\d\s]{{3,}}\d){mark}\d{{3}}",
        rf"\d{{1,3}}(?:{other}\d{{3}})+(?:{other}\d{{3}}|{mark}\d+)",
    )
    return rf"^[^\d.,]*(?:{'|'.join(forms)})(?:[^\d.,][^\d]*)?$"


_SHOWS_MARK: dict[DecimalMark, str] = {"point": _shows_decimals(r"\.", ","), "comma": _shows_decimals(",", r"\.")}

Sign = TypeVar("Sign")


@dataclass
class Conventions:
    """Each is the user's choice, or else is looked for in the whole table when a cell first needs it."""

    chunks: Callable[[], Iterable[pl.DataFrame]]
    numbers: Sequence[str]
    dates: Sequence[str]
    """Like `numbers`, the headers of the columns that hold such facts."""
    delimiter: str
    given_mark: DecimalMark | None
    given_order: DateOrder | None
    inferred: list[str] = field(default_factory=list)
    """What was taken from the table, as the option that would have said so."""

    @cached_property
    def mark(self) -> DecimalMark | None:
        """`None` where the table leaves it open."""
        if self.given_mark or self.delimiter == ",":
            return self.given_mark or "point"
        shown = self._shown(self.numbers, _SHOWS_MARK)
        if not shown and self.delimiter != ";":
            return "point"
        self.inferred += ["--decimal comma"] if shown == ["comma"] else []
        return shown[0] if len(shown) == 1 else None

    @cached_property
    def order(self) -> DateOrder | None:
        if self.given_order:
            return self.given_order
        shown = self._shown(self.dates, _SHOWS_ORDER)
        self.inferred += [f"--dates {shown[0]}"] if len(shown) == 1 else []
        return shown[0] if len(shown) == 1 else None

    def number(self, text: str) -> str:
        """The text with a decimal point. Raises `ValueError` if it could mean two numbers."""
        if self.mark is None and re.match(_EITHER_MARK, text):
            raise ValueError(f'"{text}" could have a decimal mark or a thousands mark; give --decimal point or comma')
        if self.mark == "point":
            return text
        joined = _SPACED_THOUSANDS.sub(lambda found: found[0].replace(" ", ""), text)
        if self.mark is None:
            return joined
        rewritten = _DIGITS.sub(lambda found: found[0].translate(_SWAPPED_MARKS), joined, count=1)
        if "." in joined and (digits := _DIGITS.search(rewritten)):
            try:
                parse_number(digits[0])
            except ValueError:
                raise ValueError(f'"{text}" is not a number in a table that has decimal commas') from None
        return rewritten

    def date(self, text: str, day_first: bool | None) -> str:
        """The text with its year first, if the column's header or the table tells the day from the month."""
        if not (found := _DAY_AND_MONTH.fullmatch(text)):
            return text
        one, other, year, time = found.groups()
        if day_first is None and self.order is None:
            if int(one) != int(other) and {int(one), int(other)} <= set(range(1, 13)):
                raise ValueError(
                    f'"{text}" could have its day or its month first; give --dates day-first or month-first'
                )
            return text
        day, month = (one, other) if (self.order == "day-first" if day_first is None else day_first) else (other, one)
        if int(month) > 12:
            raise ValueError(f'"{text}" has its day and month in the other order than this table\'s dates')
        return f"{year}-{month}-{day}{time}"

    def _shown(self, headers: Sequence[str], patterns: Mapping[Sign, str]) -> list[Sign]:
        shown: set[Sign] = set()
        for chunk in self.chunks() if headers else ():
            texts = [cells.cast(pl.String) for cells in map(chunk.get_column, headers) if is_text(cells)]
            shown |= {sign for sign in patterns if any(cells.str.contains(patterns[sign]).any() for cells in texts)}
        return list(shown)


def is_text(cells: pl.Series) -> bool:
    return cells.dtype in (pl.String, pl.Categorical, pl.Enum)

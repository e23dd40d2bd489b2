"""Numbers and dates as people write them, in a source or in a site's facts."""

from __future__ import annotations

import re
from datetime import date
from fractions import Fraction
from unicodedata import normalize

from ordc.base.limits import MAX_DIGITS
from ordc.graph.values import MONTH_NAMES

_DECIMAL = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+")
_FRACTION = re.compile(r"(?:(\d+)[ -])?(\d+)/(\d+)")
VULGAR = re.compile(r"(?:\d+[ -]?)?[½⅓⅔¼¾⅛⅜⅝⅞]")
_SCIENTIFIC = re.compile(r"\d+(?:\.\d*)?[eE]([-+]?\d+)")
_MONTHS = {name[:size].lower(): number for number, name in enumerate(MONTH_NAMES, 1) for size in (3, 4, 9)}
_TIME_OF_DAY = re.compile(r"[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?(?:Z|[-+]\d\d:?\d\d)?$")


def parse_number(text: str) -> Fraction:
    """An unsigned number, exactly. Raises `ValueError` with the cause in plain words.

    >>> parse_number("1,200.5"), parse_number("1 1/2")
    (Fraction(2401, 2), Fraction(3, 2))
    """
    if VULGAR.fullmatch(text):
        return parse_number(f"{text[:-1].rstrip(' -')} {normalize('NFKC', text[-1]).replace('⁄', '/')}".strip())
    scientific = _SCIENTIFIC.fullmatch(text)
    if len(text) > MAX_DIGITS * 2 or sum(map(str.isdigit, text)) > MAX_DIGITS:
        raise ValueError(f"a number may have at most {MAX_DIGITS} digits")
    if scientific and abs(int(scientific[1])) > MAX_DIGITS:
        raise ValueError(f"a number may have at most {MAX_DIGITS} digits")
    if text.isdecimal():
        return Fraction(int(text))
    if scientific or _DECIMAL.fullmatch(text):
        return Fraction(text.replace(",", ""))
    if (fraction := _FRACTION.fullmatch(text)) and int(fraction[3]):
        return int(fraction[1] or 0) + Fraction(int(fraction[2]), int(fraction[3]))
    if "," in text:
        raise ValueError(f'in "{text}", the comma does not set off thousands; write decimals with a point, as in 1.5')
    raise ValueError(f'"{text}" is not a number')


def month_number(name: str) -> int | None:
    return _MONTHS.get(name.lower().rstrip("."))


def parse_date(text: str) -> date:
    """A date in any spelling that has one meaning. Raises `ValueError` with the cause in plain words.

    >>> parse_date("July 1, 2025") == parse_date("2025-07-01") == parse_date("1 Jul 2025")
    True
    """
    parts = re.findall(r"[^\s,./-]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", _TIME_OF_DAY.sub("", text[:80])))
    if len(parts) == 4 and parts[0].lower().endswith("day"):
        del parts[0]
    named = [number for part in parts if (number := month_number(part))]
    numbers = [part for part in parts if part.isdecimal()]
    if len(parts) != 3 or len(named) > 1 or len(named) + len(numbers) != 3:
        raise ValueError(f'"{text}" is not a date; write it as 2025-07-01 or July 1, 2025')
    if len(numbers[0]) == 4:
        year, *rest = map(int, numbers)
    elif len(numbers[-1]) == 4:
        *rest, year = map(int, numbers)
        if not named and rest[0] != rest[1] and min(rest) >= 1 and max(rest) <= 12:
            one, other = (f"{MONTH_NAMES[month - 1]} {day}" for month, day in (rest, rest[::-1]))
            raise ValueError(f'"{text}" could be {one} or {other}; write the year first, as in 2025-07-01')
        rest = sorted(rest)
    else:
        raise ValueError(f'"{text}" needs a year of four digits, as in 2025-07-01')
    try:
        return date(year, *named, *rest)
    except (ValueError, OverflowError):
        raise ValueError(f'there is no such day as "{text}"') from None

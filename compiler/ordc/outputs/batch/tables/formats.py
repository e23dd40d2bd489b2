"""What a spreadsheet's number format shows beside a number: a percent sign, a unit, or a word in its place."""

from __future__ import annotations

import operator
import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

_TOKEN = re.compile(r'"[^"]*"?|[\\_*].|\[[^\]]*\]|General|E[-+]|.', re.I | re.S)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne,
}  # fmt: skip
_PLACES = ("0", "#", "?", "@", "general")
_SCALE_WORD = re.compile(r"(?:k|m|mm|b|bn|thousands?|millions?|billions?)\b\s*", re.I)
_ORNAMENTS = " \u00a0()+-"
_SHOWN_DIGITS = 15


@dataclass(frozen=True, slots=True)
class _Section:
    """A format has up to four: for positive numbers, negative ones, zero and text."""

    condition: tuple[str, Decimal] | None
    before: str
    after: str
    shift: int
    """The power of ten by which the number shown is greater than the one stored."""
    has_digits: bool
    is_for_text: bool


def to_shown_digits(number: float) -> float:
    """A spreadsheet shows 1890 where its arithmetic gave 1889.9999999999998."""
    return float(f"{number:.{_SHOWN_DIGITS}g}")


def shown_number(number: float, format: str, decimal_mark: str = ".") -> str:
    r"""Decimals that the format hides are kept.

    >>> shown_number(2.5, '0.00" acres"'), shown_number(0.35, "0%"), shown_number(43560, r"#,##0,\K\ \s\f")
    ('2.5 acres', '35%', '43560 sf')
    """
    value = Decimal(repr(number))
    section = _section_for(value, format)
    if not section.has_digits and any(map(str.isalpha, section.before)):
        return section.before
    digits = f"{value.scaleb(section.shift).normalize():f}".replace(".", decimal_mark)
    digits = digits.zfill(len(format)) if not format.strip("0") else digits
    return _beside(digits, section) if section.has_digits else digits


def shown_text(text: str, format: str) -> str:
    section = next((each for each in _sections(format) if each.is_for_text), None) if "@" in format else None
    return _beside(text, section) if section else text


def _beside(shown: str, section: _Section) -> str:
    """A dollar sign alone tells nothing that the fact's own unit does not."""
    before = "" if (section.before, section.after) == ("$", "") else section.before
    return before + shown + (" " if section.after[:1].isalpha() else "") + section.after


def _section_for(value: Decimal, format: str) -> _Section:
    sections = _sections(format)[:3]
    if any(section.condition for section in sections):
        fitting = (s for s in sections if not s.condition or _COMPARISONS[s.condition[0]](value, s.condition[1]))
        return next(fitting, sections[-1])
    place = 0 if value > 0 else 1 if value < 0 else 2
    return sections[place if place < len(sections) else 0]


@lru_cache(maxsize=1024)
def _sections(format: str) -> tuple[_Section, ...]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(format):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    return tuple(map(_section, groups))


def _section(tokens: list[str]) -> _Section:
    found = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
    condition = (found[1], Decimal(found[2])) if found else None
    places = [at for at, token in enumerate(tokens) if token.lower() in _PLACES]
    if not places:
        return _Section(condition, _words(tokens), "", 0, False, False)
    tail = tokens[places[-1] + 1 :]
    if re.match(r"/\d", "".join(tail)):
        tail = tail[1:]  # a fraction's fixed denominator follows
    before, after = _words(tokens[: places[0]]), _words(tail)
    shift = 2 * tokens.count("%")
    # Each comma after the digits divides by a thousand, which a word such as "K" then puts back.
    if "," in tail and (scale := _SCALE_WORD.match(after)):
        after = after[scale.end() :]
    elif after:
        shift -= 3 * tail.count(",")
    if "%" in tokens[: places[-1]]:
        before, after = before.replace("%", ""), f"%{after}"
    return _Section(condition, before, after, shift, True, "@" in tokens)


def _words(tokens: list[str]) -> str:
    def literal(token: str) -> str:
        if token.startswith("[$"):
            return token[2:-1].partition("-")[0]
        if token[0] in "[_*,.123456789":
            return ""
        return token[1:] if token[0] == "\\" else token.strip('"')

    return "".join(map(literal, tokens)).strip(_ORNAMENTS)

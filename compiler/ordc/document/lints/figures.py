"""Number words that disagree with the digits beside them: "ten (12) days"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ordc.base.diagnostics import Diagnostic
from ordc.document.passages import Passage

_SMALL = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {
    "half": 2,
    "third": 3,
    "quarter": 4,
    "fourth": 4,
    "fifth": 5,
    "sixth": 6,
    "eighth": 8,
    "tenth": 10,
    "hundredth": 100,
}
_NUMBER_WORDS = {*_VALUES, *_SCALES, *_PARTS, *(f"{part}s" for part in _PARTS), "hundred", "and", "a"}

_DIGITS = r"(?P<whole>\d{1,3}(?:,\d{3}){1,4}|\d{0,12})(?P<decimal>\.\d{1,6})?"
_IN_BRACKETS = re.compile(
    rf"""\((?P<dollar>\$ ?)?(?=\.?\d){_DIGITS}(?:(?:[ -]|(?<=\())(?P<over>\d{{1,2}})/(?P<under>[1-9]\d?))?(?P<sign> ?%|'|")?\)"""
)
_FRACTION = re.compile(
    r"\((?P<dollar>)(?P<whole>)(?P<decimal>)(?P<over>\d{1,2})/(?P<under>[1-9]\d?)(?P<sign> ?%|'|\")?\)"
)
_WORDS_AFTER = re.compile(
    rf"(?<![\w.,/)-])(?P<dollar>\$)?(?=\d){_DIGITS}(?P<over>)(?P<under>)(?P<sign>%)? \((?P<words>[A-Za-z -]{{3,60}})\)"
)
_WORDS_BEFORE = re.compile(r"[A-Za-z]+(?:[ -][A-Za-z]+)*(?= $)")
_UNITS = {"dollars": "$", "dollar": "$", "percent": "%", "feet": "'", "foot": "'", "inches": '"', "inch": '"'}
_HINT = re.compile(r"[a-zA-Z] \([$\d.]|[\d%] \([a-zA-Z]{3}")


def check_figures(words: Sequence[Passage]) -> Iterator[Diagnostic]:
    for passage in words:
        text = passage.text
        if "(" not in text or not _HINT.search(text):
            continue
        for digits in (*_IN_BRACKETS.finditer(text), *_FRACTION.finditer(text)):
            before = (
                _WORDS_BEFORE.search(text, max(0, digits.start() - 100), digits.start())
                if text[digits.start() - 2 : digits.start() - 1].isalpha()
                else None
            )
            said = re.split("[ -]", before[0]) if before else []
            for length, value in _readings(said, digits):
                start = digits.start() - len(" ".join(said[-length:])) - 1
                yield from _compare(passage, start, digits, value)
                break
        for digits in _WORDS_AFTER.finditer(text):
            said = re.split("[ -]", digits["words"])
            for length, value in _readings(said, digits):
                if length == len(said):
                    yield from _compare(passage, digits.start(), digits, value)


def _readings(said: list[str], digits: re.Match[str]) -> Iterator[tuple[int, Fraction]]:
    """The numbers that the last words could spell, the longest first, each with its count of words."""
    words = [word.lower() for word in said[-16:]]
    sign = (digits["dollar"] or digits["sign"] or "").strip()
    unit = bool(words) and words[-1] in _UNITS and (_UNITS[words[-1]] == sign or (not sign and words[-1] == "percent"))
    words = words[:-1] if unit else words
    start = len(words)
    while start and words[start - 1] in _NUMBER_WORDS:
        start -= 1
    for first in range(start, len(words)):
        if (value := spelled(words[first:])) is not None:
            yield len(words) - first + unit, value


def spelled(words: Sequence[str]) -> Fraction | None:
    """
    >>> spelled("two hundred and fifty".split()), spelled("one and one half".split()), spelled("two ten".split())
    (Fraction(250, 1), Fraction(3, 2), None)
    """
    if words and (part := _PARTS.get(words[-1].removesuffix("s"))):
        cut = max((n for n, word in enumerate(words) if word == "and"), default=-1)
        whole = _whole(words[:cut]) if cut >= 0 else 0
        count = 1 if list(words[cut + 1 : -1]) == ["a"] and part in (2, 4) else _whole(words[cut + 1 : -1])
        # "twenty-fifth" is an ordinal, not twenty fifths.
        if whole is None or not count or ((count > 1) != words[-1].endswith("s") and not 1 < count < min(part, 10)):
            return None
        return whole + Fraction(count, part)
    whole = _whole(words)
    return None if whole is None else Fraction(whole)


def _whole(words: Sequence[str]) -> int | None:
    total, group, room = 0, 0, 100
    for index, word in enumerate(words):
        if word in _VALUES and _VALUES[word] < room:
            group += _VALUES[word]
            room = 10 if _VALUES[word] >= 20 else 0
        elif word == "hundred" and 0 < group < 100:
            group, room = group * 100, 100
        elif word in _SCALES and group and (not total or total >= _SCALES[word] * 1000):
            total, group, room = total + group * _SCALES[word], 0, 100
        elif word == "a" and index == 0 and words[1:2] and words[1] in ("hundred", *_SCALES):
            group = 1
        elif not (word == "and" and room == 100 and 0 < index < len(words) - 1):
            return None
    return total + group if words else None


def _compare(passage: Passage, start: int, digits: re.Match[str], said: Fraction) -> Iterator[Diagnostic]:
    value = Fraction((digits["whole"].replace(",", "") or "0") + (digits["decimal"] or ""))
    if digits["over"]:
        value += Fraction(int(digits["over"]), int(digits["under"]))
    rounded = said.denominator > 1 and (abs(said - value) < Fraction(1, 100) or abs(said * 100 - value) < 1)
    # In "(1) the first one (2) the next", the digits number a list.
    listed = (
        value.denominator == 1
        and not (digits["sign"] or digits["dollar"])
        and re.search(
            rf"(?:^|[:;,] |\b(?:to|of|if|that|shall|either) )\({value - 1}\) ",
            passage.text[max(0, start - 400) : start],
        )
    )
    if said != value and not rounded and not listed:
        printed = passage.text[start : digits.end()]
        shown = f"{said.numerator:,}" if said.denominator == 1 else f"{float(said):g}"
        message = f'in "{printed}", the words say {shown} and the digits do not'
        span = passage.span(start, digits.end())
        yield Diagnostic(
            "number-mismatch", message, span, passage.address, "find which was enacted, and make the two agree"
        )

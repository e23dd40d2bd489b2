"""Number words that disagree with the digits beside them: "ten (12) days"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from fractions import Fraction

from ordc.base.diagnostics import Diagnostic
from ordc.text.document.passages import Passage

_SMALL = """zero one two three four five six seven eight nine ten
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())} | {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "eighth": 8, "tenth": 10, "hundredth": 100}
_NUMBER_WORDS = {*_VALUES, *_SCALES, *_PARTS, *(f"{part}s" for part in _PARTS), "hundred", "and", "a"}
_LONG_WORDS = (*_TENS.split(), "hundred", "thousand")
"""One that is misspelt, as in "fourty five (45)", still belongs to the number."""
_SIGNS = {"dollars": "$", "dollar": "$", "percent": "%", "feet": "'", "foot": "'", "inches": '"', "inch": '"'}

_FIGURE = r"""(?P<dollar>\$\ ?)?(?=\.?\d)
    (?P<decimal>(?:\d{1,3}(?:,\d{3}){1,4}|\d{0,12})(?:\.\d{1,6})?(?![\d/]))?
    (?:[ -]?(?P<fraction>\d{1,2}/[1-9]\d?))?(?P<sign>\ ?%|'|")?"""
_IN_BRACKETS = re.compile(rf"\((?<=[a-zA-Z]\ \(){_FIGURE}\)", re.VERBOSE)
_WORDS_IN_BRACKETS = re.compile(r"\((?<=[\d%] \()([A-Za-z -]{3,60})\)")
_FIGURE_BEFORE = re.compile(rf"(?<![\w.,/)-]){_FIGURE}\ $", re.VERBOSE)
_YEAR = re.compile(r"\((?:19|20)\d\d\)")
_SIZE = re.compile(r"[ -](?:inch|foot|gallon)\b")
_BETWEEN_WORDS = re.compile(r' ?[-–‐‑] ?|(?:(?<=[Hh]undred)|(?<=[Tt]housand)|(?<=illion)), | +|[(\["]')


def check_figures(words: Sequence[Passage]) -> Iterator[Diagnostic]:
    for passage in words:
        text = passage.text
        if " (" not in text:
            continue
        for figure in _IN_BRACKETS.finditer(text):
            end = figure.start() - 1
            said = _BETWEEN_WORDS.split(text[max(0, end - 120) : end])
            if reading := _ending_number(said, figure):
                start = end
                for word in reversed(said[-reading[0] :]):
                    start = text.rindex(word, 0, start)
                yield from _compare(passage, start, figure.end(), reading[1], figure)
        for bracket in _WORDS_IN_BRACKETS.finditer(text):
            said = _BETWEEN_WORDS.split(bracket[1])
            before = _FIGURE_BEFORE.search(text, max(0, bracket.start() - 30), bracket.start())
            if before and (reading := _ending_number(said, before)) and reading[0] == len(said):
                yield from _compare(passage, before.start(), bracket.end(), reading[1], before)


def _ending_number(said: list[str], figure: re.Match[str]) -> tuple[int, Fraction] | None:
    """The longest number that the last words spell, with its count of words."""
    words = [word.lower() for word in said]
    sign = (figure["dollar"] or figure["sign"] or "").strip()
    has_unit = _SIGNS.get(words[-1]) == (sign or "%")
    words = words[:-1] if has_unit else words
    start = len(words)
    while start and words[start - 1] in _NUMBER_WORDS:
        start -= 1
    for first in range(start, len(words)):
        if (value := spelled(words[first:])) is not None:
            return None if _is_tail(words[:first]) else (len(words) - first + has_unit, value)
    return None


def _is_tail(before: list[str]) -> bool:
    """Whether the number only ends a longer one: "two point five", "one half of one", "eight thirty"."""
    *_, second_last, last = "", "", *before
    is_share = last == "of" and second_last.removesuffix("s") in _PARTS
    return is_share or last in _VALUES or last == "point" or bool(get_close_matches(last, _LONG_WORDS, 1, 0.8))


def spelled(words: Sequence[str]) -> Fraction | None:
    """
    >>> spelled("two hundred and fifty".split()), spelled("one and one half".split()), spelled("two ten".split())
    (Fraction(250, 1), Fraction(3, 2), None)
    """
    if not (part := _PARTS.get(words[-1].removesuffix("s"))):
        number = _whole(words)
        return None if number is None else Fraction(number)
    cut = max((n for n, word in enumerate(words) if word == "and"), default=-1)
    whole = _whole(words[:cut]) if cut >= 0 else 0
    counted = list(words[cut + 1 : -1])
    count = 1 if counted == ["a"] and part in (2, 4) else _whole(counted)
    # "Twenty-fifth" is an ordinal, not twenty fifths.
    if whole is None or not count or (count >= min(part, 10) and not words[-1].endswith("s")):
        return None
    return whole + Fraction(count, part)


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


def _compare(passage: Passage, start: int, end: int, said: Fraction, figure: re.Match[str]) -> Iterator[Diagnostic]:
    value = Fraction((figure["decimal"] or "0").replace(",", "")) + Fraction(figure["fraction"] or 0)
    is_rounded = said.denominator > 1 and (abs(said - value) < Fraction(1, 100) or abs(said * 100 - value) < 1)
    if said == value or is_rounded or _numbers_a_list(passage.text, start, figure[0]):
        return
    if _agrees_otherwise(passage.text, start, end, said, figure, value) or _is_two_numbers(
        passage.text, start, end, value
    ):
        return
    shown = f"{said.numerator:,}" if said.denominator == 1 else f"{float(said):g}"
    message = f'in "{passage.text[start:end]}", the words say {shown} and the digits do not'
    help = "find which was enacted, and make the two agree"
    yield Diagnostic("number-mismatch", message, passage.span(start, end), passage.address, help)


def _agrees_otherwise(text: str, start: int, end: int, said: Fraction, figure: re.Match[str], value: Fraction) -> bool:
    """Whether the digits give the amount in another unit, give something else, or were flattened in copying."""
    words, sign = text[start : end + 8].lower(), (figure["sign"] or "").strip()
    if ("percent" in words or " cents" in words) and sign != "%" and value * 100 == said:
        return True
    if (sign, said) in (("'", value * 12), ('"', value / 12), ("%", value / 100)):
        return "percent" not in words and _SIGNS.get(text[end : end + 8].strip().partition(" ")[0]) != sign
    whole, part = divmod(said, 1)
    flattened = f"({whole}{part})" if part else f"({whole}0)" if "degree" in words else ""
    is_ratio = (figure["fraction"] or "").endswith("/1")
    return figure[0] == flattened or is_ratio or (said < 100 and _YEAR.fullmatch(figure[0]) is not None)


def _is_two_numbers(text: str, start: int, end: int, value: Fraction) -> bool:
    """As in "twenty four (4) inch pipes" and "between one hundred and five (5) more"."""
    first, _, last = text[start:end].lower().partition(" (")[0].rpartition(" ")
    may_part = _SIZE.match(text, end) or (first.endswith(" and") and text.endswith("between ", 0, start))
    return bool(first and may_part) and _VALUES.get(last) == value


def _numbers_a_list(text: str, start: int, bracket: str) -> bool:
    """As the (2) does in "either (1) keep the first one (2) ..."."""
    if not bracket[1:-1].isdigit():
        return False
    earlier = re.search(rf"(\w*)\W+\({int(bracket[1:-1]) - 1}\) ", text[max(0, start - 400) : start])
    return earlier is not None and earlier[1].lower() not in _NUMBER_WORDS

"""Numbers as ordinances write them: "thirty (30)", "one and one-half", "2 1/2", "1.5 million", "twentieth"."""

from __future__ import annotations

import re

from ordc.graph.literals import parse_number
from ordc.text.document.lints.figures import spelled

_SMALL = "one|two|three|four|five|six|seven|eight|nine"
_WORD = rf"zero|{_SMALL}|ten|eleven|twelve|[a-z]{{3,5}}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_LATER_WORD = rf"{_WORD}|hundred|thousand|million|and|half|(?:third|quarter|fourth|fifth|eighth|tenth)s?"
_SPELLED = re.compile(rf"(?:{_WORD})\b(?:[\s-](?:{_LATER_WORD})\b){{0,9}}", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"\s\((\d[\d,./ ]{0,20})\)")
_HALF = re.compile(r"half(?=\s+of\b)", re.IGNORECASE)
_MIXED = re.compile(r"\d+ \d+/\d+(?![.,]?\d)")
_MILLIONS = re.compile(r"(\d{1,6}(?:\.\d{1,6})?)\s+million\b", re.IGNORECASE)

_FIRST_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
ORDINALS = {word: place for place, word in enumerate(_FIRST_ORDINALS.split(), 1)}
ORDINALS |= {f"twenty-{word}": 20 + place for word, place in ORDINALS.items() if place < 10}
ORDINALS |= {"thirtieth": 30, "thirty-first": 31, "forty-fifth": 45, "sixtieth": 60, "ninetieth": 90}
_ORDINAL = re.compile(r"(\d{1,3})(?:st|nd|rd|th)\b|[a-z]+(?:-[a-z]+)?", re.IGNORECASE)


def number_at(text: str, start: int) -> tuple[int, str] | None:
    """Where a number of several words, or one in letters, ends; and that number in digits."""
    if text[start].isdigit():
        if found := _MILLIONS.match(text, start):
            return found.end(), str(parse_number(found[1]) * 10**6)
        return (found.end(), found[0]) if (found := _MIXED.match(text, start)) else None
    if found := _HALF.match(text, start):
        return found.end(), "1/2"
    words = list(re.finditer(r"\w+", found[0].lower())) if (found := _SPELLED.match(text, start)) else []
    for count in range(len(words), 0, -1):
        end = start + words[count - 1].end()
        if words[count - 1][0] != "and" and (value := spelled([word[0] for word in words[:count]])) is not None:
            again = _IN_BRACKETS.match(text, end)
            is_repeated = again and again[1].replace(",", "") == str(value)
            return None if text[end : end + 1] == "-" else (again.end() if again and is_repeated else end, str(value))
    return None


def ordinal_at(text: str, start: int) -> tuple[int, str] | None:
    """Likewise for an ordinal, whose digits come without their ending."""
    found = _ORDINAL.match(text, start)
    place = found and (found[1] or ORDINALS.get(found[0].lower()))
    return (found.end(), str(place)) if found and place else None

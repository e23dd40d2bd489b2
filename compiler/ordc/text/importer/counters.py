"""Automatic numbers, which a Word file or a web page prints but does not hold as text."""

from __future__ import annotations

from ordc.text.document.numbering import marker_at

_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth", "nine": "ninth",
    "twelve": "twelfth",
}  # fmt: skip


def counted_as(count: int, form: str) -> str:
    """
    A count in one of Word's number formats.

    >>> [counted_as(22, form) for form in ("lowerLetter", "upperRoman", "ordinal", "cardinalText", "ordinalText")]
    ['v', 'XXII', '22nd', 'Twenty-two', 'Twenty-second']
    """
    if form == "none":
        return ""
    if not 0 < count < 800:
        return str(count)
    match form:
        case _ if form in _STYLES:
            return marker_at(f"{_STYLES[form]}.", count).removesuffix(".")
        case "decimalZero":
            return f"{count:02}"
        case "ordinal":
            return f"{count}{_ordinal(count)[-2:]}"
        case "cardinalText":
            return _cardinal(count).capitalize()
        case "ordinalText":
            return _ordinal(count).capitalize()
        case "decimalEnclosedParen":
            return f"({count})"
        case "chicago":
            return "*†‡§"[(count - 1) % 4] * ((count + 3) // 4)
    return str(count)


def _cardinal(count: int) -> str:
    if count >= 100:
        return f"{_SMALL[count // 100]} hundred {_cardinal(count % 100)}".removesuffix(" zero")
    return _SMALL[count] if count < 20 else f"{_TENS[count // 10]}-{_SMALL[count % 10]}".removesuffix("-zero")


def _ordinal(count: int) -> str:
    words = _cardinal(count)
    last = words.replace("-", " ").rpartition(" ")[2]
    return words.removesuffix(last) + _ORDINALS.get(last, f"{last[:-1]}ieth" if last.endswith("y") else f"{last}th")

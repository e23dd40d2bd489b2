"""Markers such as `A.` and `(iv)`: what each could count, and how they join into an address."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ordc.base.words import capitalized
from ordc.text.document.syntax import pattern

_BASE, LABEL = pattern("count"), pattern("label")
_MARKER = re.compile(pattern("marker"))
_MAY_BE_MARKED = re.compile(r"[(\[]|[\w-]{1,10}+[.)]")
"""Far quicker to fail than the marker's own pattern."""
_INSERTED_DOTTED = re.compile(rf"{_BASE}\.\d{{1,2}}\.(?= |$)")
_LONG_MARKER = re.compile(r"(?:\(\d{4,6}\)|\[\d{4,6}\]|\d{4,6}[.)])(?= |$)")
VACANT_RANGE = re.compile(
    rf" ?(?:[-–—,]|to|through|and) ?(?P<last>\({LABEL}\)|\[{LABEL}\]|{_BASE}\.)\.? +"
    r"[(\[]?(?P<state>(?i:reserved|repealed))"
)
"""What follows the first marker of `(c)—(f) Reserved.`"""

_PARTS = re.compile(r"(\d+|[a-z]+|[A-Z]+)(.*)")
_NUMERALS = [
    tens + units
    for tens in ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx")
    for units in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
]
_NUMERAL_VALUES = {numeral: value for value, numeral in enumerate(_NUMERALS)}

_DECIMALS = re.compile(r"1(?:\.1)+\.?|decimals?")
AS_INDENTED = "as indented"
"""Ends a `numbering:` line to let indentation alone decide the nesting."""


class Count(NamedTuple):
    """One way to read a marker. A style is written as its first marker: `(a)`, `(i)`, `1.`."""

    style: str
    ordinal: int
    inserted: str = ""
    """The `-1` of `(a-1)`, or the `A` of `(1A)`."""


@dataclass(frozen=True, slots=True)
class Numbering:
    styles: tuple[str, ...] = ()
    as_indented: bool = False
    decimals: bool = False
    """Whether a paragraph that starts with a bare 4.2.1 opens a provision, within the one that its number extends."""


def label_of(marker: str) -> str:
    """
    >>> label_of("[(c-2)]"), label_of("iv.")
    ('c-2', 'iv')
    """
    return marker.strip("()[].")


@lru_cache(maxsize=4096)
def counts(marker: str) -> tuple[Count, ...]:
    """Every way to read a marker, the likeliest first.

    >>> [(count.style, count.ordinal) for count in counts("(ii)")]
    [('(i)', 2), ('(a)', 35), ('(a)', 243), ('(aa)', 9)]
    """
    shape = "({})" if "(" in marker else "[{}]" if marker[0] == "[" else "{})" if marker[-1] == ")" else "{}."
    parts = _PARTS.fullmatch(label_of(marker))
    if not parts:
        return ()
    base, inserted = parts.groups()
    if base.isdigit():
        return (Count(shape.format(1), int(base[:9]), inserted),)
    letters, numerals = (shape.format(first.upper() if base.isupper() else first) for first in "ai")
    base = base.lower()
    first, last = (ord(letter) - ord("a") + 1 for letter in (base[0], base[-1]))
    found = []
    if base in _NUMERAL_VALUES:
        found.append(Count(numerals, _NUMERAL_VALUES[base], inserted))
    if len(set(base)) == 1:
        found.insert(len(base) > 1, Count(letters, 26 * (len(base) - 1) + first, inserted))
    if len(base) == 2:
        # Past (z) a list runs (aa), (bb) or (aa), (ab); and some codes insert (am) after (a).
        found.append(Count(letters, 26 * first + last, inserted))
        if first != last and base not in _NUMERAL_VALUES:
            found.append(Count(letters, first, base[1] + inserted))
    if len(base) == 2 and first == last:
        found.append(Count(letters.replace("a", "aa").replace("A", "AA"), first, inserted))
    return tuple(dict.fromkeys(found))


def marker_at(style: str, ordinal: int) -> str:
    """
    >>> marker_at("(a)", 28), marker_at("I.", 4), marker_at("[1]", 12)
    ('(bb)', 'IV.', '[12]')
    """
    first = label_of(style)
    rounds, letter = divmod(ordinal - 1, 26)
    if first == "1":
        label = str(ordinal)
    elif first.lower() == "i":
        label = _NUMERALS[ordinal] if ordinal < len(_NUMERALS) else str(ordinal)
    else:
        label = chr(ord("a") + letter) * (rounds + len(first))
    return style.replace(first, label.upper() if first.isupper() else label)


def leading_markers(text: str, *, past_999: bool = False) -> list[tuple[int, int]]:
    """Where each marker at the start of `text` begins and ends. Four digits are a year, unless `past_999`.

    >>> leading_markers("(c)(1) If"), leading_markers("a.m. or later")
    ([(0, 3), (3, 6)], [])
    """
    found: list[tuple[int, int]] = []
    whole = position = 0
    if not _MAY_BE_MARKED.match(text):
        return found
    if past_999 and (long := _LONG_MARKER.match(text)):
        return [long.span()]
    while True:
        match = _INSERTED_DOTTED.match(text, position) if text[position : position + 1].isdigit() else None
        match = match or _MARKER.match(text, position)
        if not match or (found and (whole == len(found) or match[0][0] != "(") and not _starts_list(match[0])):
            return found[:whole]
        found.append(match.span())
        position = match.end()
        if VACANT_RANGE.match(text, position):
            return found
        if text[position : position + 1] in ("", " "):
            whole = len(found)
            while text[position : position + 1] == " ":
                position += 1


def _starts_list(marker: str) -> bool:
    return any(count.ordinal == 1 and not count.inserted for count in counts(marker))


def join(parent: str, marker: str, depth: int = 1) -> str:
    """The address of the provision with this marker, `depth` levels below its section.

    >>> join("12-3", "A."), join("12-3", "1."), join("12-3A.1", "a.", 3), join("4A", "2)", 2)
    ('12-3A', '12-3.1', '12-3A.1.a', '4A(2)')
    """
    piece = piece_of(marker)
    if piece[0] in "([" or parent[-1] in ")]":
        return parent + piece
    return parent + piece if depth == 1 and parent[-1].isdigit() and piece[0].isalpha() else f"{parent}.{piece}"


def qualified(instrument: str, number: str) -> str:
    """The address of a section of a charter, an appendix or the like."""
    return f"{instrument}:{number}" if instrument else number


def instrument_name(name: str) -> str:
    """
    >>> instrument_name("appendix-a-article-iv"), instrument_name("adopting-ordinance")
    ('Appendix A article IV', 'Adopting ordinance')
    """
    return capitalized(re.sub(r"\b(?:[a-z]|[ivx]+)\b", lambda letters: letters[0].upper(), name).replace("-", " "))


def unqualified(address: str) -> str:
    """
    >>> unqualified("appendix-b:1-2(a)"), unqualified("40:55-1")
    ('1-2(a)', '40:55-1')
    """
    return address.partition(":")[2] or address if address[:1].islower() else address


def piece_of(marker: str) -> str:
    """A marker as it stands in an address."""
    return f"({marker}" if marker[-1] == ")" and marker[0] != "(" else marker.rstrip(".")


def address_of(section: str, markers: Sequence[str]) -> str:
    for depth, marker in enumerate(markers, 1):
        section = join(section, marker, depth)
    return section


def read_numbering(words: str) -> tuple[Numbering, list[str]]:
    """The value of `numbering:`, and the words in it that are not the first marker of a style."""
    as_indented = words.endswith(AS_INDENTED)
    written = words.removesuffix(AS_INDENTED).replace(",", " ").split()
    decimals = [word for word in written if _DECIMALS.fullmatch(word)]
    styles = [word for word in written if _MARKER.fullmatch(word) and any(c.style == word for c in counts(word))]
    unknown = [word for word in written if word not in (*styles, *decimals)]
    return Numbering(tuple(styles), as_indented, bool(decimals)), unknown


def follows(before: Count, after: Count) -> bool:
    if before.style != after.style:
        return False
    if after.ordinal == before.ordinal:
        return bool(after.inserted) and after.inserted != before.inserted
    return after.ordinal == before.ordinal + 1 and not after.inserted

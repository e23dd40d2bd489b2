"""Cutting text into pieces, and matching runs of pieces against the phrases, names and units that are known."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from ordc.front.syntax.synonyms import PART_STEP

_MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
_MONTH += "|nov(?:ember)?|dec(?:ember)?"

PIECE = re.compile(
    rf"""(?P<STRING>"[^"\n]*")
       | (?P<DATE>(?i:{_MONTH})\.?\s+\d\d?(?:st|nd|rd|th)?,?\s+\d{{4}}\b | \d{{4}}-\d\d-\d\d\b | \d\d?/\d\d?/\d{{4}}\b)
       | (?P<WORD>[^\W\d]\w*)
       | (?P<NUMBER>\d+(?:,\d+)*(?:\.\d+)?|\.\d+)
       | <= | >= | \S""",
    re.VERBOSE,
)

TIME = re.compile(r"(?i:\d\d?(?::\d\d)? ?[ap](?:\. ?m\b\.?|m\b)|12(?::00)? (?:noon|midnight)\b|\d\d?:\d\d\b)")
YEARLY = re.compile(
    rf"(?i:(?P<day>(?:{_MONTH})\.?\s+\d\d?(?:st|nd|rd|th)?)\b(?![.,/]\d)(?:\s+(?:of|in)\s+(?:any|each|every)\s+year\b)?)"
)
FOR_EACH_FROM = re.compile(
    r"(?:for\s+each|for\s+every|per)\s+(?:(?:full|successive)\s+)?(?:period\s+of\s+)?"
    r"(?:(?P<count>[1-9]\d{0,3})[\s-])?(?:calendar\s+)?"
    rf"(?P<unit>(?:business\s+)?day|week|month|year|hour|minute)s?(?:\s+period)?(?P<part>{PART_STEP})?\s+(?:from|after|following)\b",
    re.IGNORECASE,
)
"""These are not pieces, since a name or a unit may hold their words."""

_END = ""


class Phrases:
    """A trie from runs of pieces, in any letter case, to what they stand for."""

    def __init__(self) -> None:
        self._root: dict[str, Any] = {}

    def add(self, text: str, meaning: str) -> None:
        node = self._root
        for piece in PIECE.finditer(text.casefold()):
            node = node.setdefault(piece[0], {})
        node[_END] = meaning

    def meaning(self, text: str) -> str:
        return self.matches([piece[0] for piece in PIECE.finditer(text.casefold())], 0)[0][1]

    def holds(self, text: str) -> bool:
        pieces = [piece[0] for piece in PIECE.finditer(text.casefold())]
        return any(end == len(pieces) for end, _ in self.matches(pieces, 0))

    def matches(self, pieces: Sequence[str], start: int) -> list[tuple[int, str]]:
        """Where each phrase that begins at `start` ends, and its meaning, longest first."""
        found = []
        node = self._root.get(pieces[start])
        while node is not None:
            start += 1
            if _END in node:
                found.append((start, node[_END]))
            node = node.get(pieces[start]) if start < len(pieces) else None
        return found[::-1]

"""History notes and editors' notes, which are printed with the law but are not part of it."""

from __future__ import annotations

import re

_ENACTMENT = r"""(?:Ord(?:inance|s)?\b | ORD\b | HISTORY: | Res(?:olution)?\b | (?:Amd?|[LP]\.L)\.[ ]
    | Code\ (?:of\ )?\d{4} | (?:Prior|Former|\d{4}|['’‘`]\d\d)\ [Cc]ode
    | (?:Added|Amended|Adopted|Repealed|Renumbered|Passed)\b[^()\[\]]{0,40}\d
    | [A-Z][a-z]{2,8}\.?\ \d{1,2},\ \d{4},\ (?:D\.C\.\ Law|\d+\ Stat\.))"""
_LABEL = r"(?i:editor['’]?s\ notes?|(?:cross|state\ law|statutory|charter)[ -]references?|history|footnotes?|source)"
_SOURCE = r"\((?:[A-Z]\.?){2,5}\ (?:§|\d)[^a-z]{0,60}\)$"
_EARLIER_EDITION = r"\d{4}\ Ed\.,\ §"

NOTE = re.compile(
    rf"[(\[]\ ?{_ENACTMENT} | {_SOURCE} | {_EARLIER_EDITION}"
    rf"| (?:\[\d{{1,2}}\]\ ?|\*)?{_LABEL}\ ?(?::|—|–|--|\.?$)",
    re.VERBOSE,
)
"""Matches at the start of a note."""

_BRACKETED = re.compile(
    rf"""\(\ ?{_ENACTMENT}(?:[^()]|\([^()]{{0,40}}\)){{0,1500}}+\)
    | \[\ ?{_ENACTMENT}(?:[^\[\]]|\[\d+\]){{0,1500}}+\]""",
    re.VERBOSE,
)


def without_notes(text: str) -> str:
    """A paragraph with its notes blanked out. No column moves."""
    if (note := NOTE.match(text)) and not _BRACKETED.match(text) and not note[0].startswith("("):
        return " " * len(text)
    return _BRACKETED.sub(lambda note: " " * len(note[0]), text) if "(" in text or "[" in text else text

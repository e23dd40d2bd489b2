"""History notes and editors' notes, which are printed with the law but are not part of it."""

from __future__ import annotations

import re

_ENACTMENT = (
    r"(?:Ord(?:inance|s)?\b|ORD\b|Res(?:olution)?\b|Code (?:of )?\d{4}|(?:Prior|Former|\d{4}|['’]\d\d) [Cc]ode|Am\. |Amd\. "
    r"|(?:Added|Amended|Adopted|Repealed|Renumbered|Passed)\b[^()\[\]]{0,40}\d|L\.L\. |P\.L\. "
    r"|[A-Z][a-z]{2,8}\.? \d{1,2}, \d{4}, (?:D\.C\. Law|\d+ Stat\.))"
)
NOTE = re.compile(
    rf"[(\[] ?{_ENACTMENT}"
    r"|(?:\[\d{1,2}\] ?|\*)?(?i:editor['’]?s notes?|(?:cross|state law|statutory|charter)[ -]references?|history|footnotes?|source)"
    r" ?(?::|—|–|--|\.?$)"
)
"""Matches at the start of a note."""

_BRACKETED = re.compile(
    rf"\( ?{_ENACTMENT}(?:[^()]|\([^()]{{0,40}}\)){{0,1500}}\)|\[ ?{_ENACTMENT}(?:[^\[\]]|\[\d+\]){{0,1500}}\]"
)


def without_notes(text: str) -> str:
    """A paragraph with its notes blanked out. No column moves."""
    if text[:1] not in "([" and NOTE.match(text):
        return " " * len(text)
    return _BRACKETED.sub(lambda note: " " * len(note[0]), text) if "(" in text or "[" in text else text

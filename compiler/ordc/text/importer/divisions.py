"""The headings that stand above sections: of a chapter, a charter, a schedule or an editor's table."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ordc.text.document.headings import is_division
from ordc.text.importer.blocks import Block, squeeze
from ordc.text.importer.headings import is_operative
from ordc.text.importer.wraps import is_finished

CODE = "code"
TABLE = "table"

_LABEL = r"(?:[A-Z]|[IVXL]{1,6}|\d{1,3}[A-Z]?)(?:[-.]\w{1,3})?"
_ANNEX = re.compile(
    rf"(?P<word>(?i:appendix|schedule|exhibit|attachment|annex|addendum)) (?:No\. )?[\"“]?(?P<number>{_LABEL})[\"”]?"
    r"(?:[.:]?(?: *[-–—] *| +)[A-Z(\[].{0,150}|[.:]?)(?:\[\d+\])?"
)
_NAMED = re.compile(
    r"(?:(?:sub)?part \w{1,4}\W+)?(?:the )?(?:"
    r"(?P<charter>(?:(?:city|town|village|county|borough|municipal|home rule) ){0,2}charter(?: (?:and|of) .{1,60})?)"
    r"|(?P<acts>(?:local|special|related)(?: and \w+)?(?: state)? (?:acts|laws)(?: and .{1,60})?)"
    r"|(?P<code>(?:municipal|city|town|village|county) code|code(?: of (?:general )?ordinances)?|general ordinances)"
    r")\W*(?:\[\d+\])?",
    re.IGNORECASE,
)
_TABLE = re.compile(
    r"(?:[A-Z]+ ){0,5}(?:COMPARATIVE|DISPOSITION|LAW REFERENCE|HISTORY) TABLE\b[^a-z]{0,60}|CODE INDEX"
    "|TABLE OF SPECIAL ORDINANCES|PARALLEL REFERENCES"
)
_SCHEDULE = re.compile(r"SCHEDULE OF [A-Z ,&-]{3,60}|[A-Z ]{3,30} SCHEDULE")
_DASHED = re.compile(r"\w+ \S+ [-–—] ")


class Kind(NamedTuple):
    word: str
    """`chapter`, `appendix` and so on; for a heading with a name and no number, empty."""
    number: str
    instrument: str
    """What it heads, if that may be numbered apart: `charter`, `appendix-b`, `CODE` or `TABLE`."""


@lru_cache(maxsize=1 << 12)
def kind_of(text: str) -> Kind | None:
    """
    >>> kind_of("PART I - CHARTER[1]"), kind_of('Exhibit "A"').instrument
    (Kind(word='part', number='I', instrument='charter'), 'exhibit-a')
    """
    if len(text) > 250 or not text[:1].isupper():
        return None
    if annex := _ANNEX.fullmatch(text):
        return Kind(annex["word"].lower(), annex["number"], slug(f"{annex['word']} {annex['number']}"))
    if _SCHEDULE.fullmatch(text) and not is_division(text):
        return Kind("schedule", "", slug(text))
    if _TABLE.fullmatch(text):
        return Kind("", "", TABLE)
    named = _NAMED.fullmatch(text)
    instrument = "" if not named else slug(" ".join(named["acts"].split()[:3])) if named["acts"] else named.lastgroup
    if is_division(text):
        word, number = re.split(r"[ :\[]|\.(?!\d)|[–—]", text)[:2]
        return Kind(word.lower(), number, instrument or "")
    return Kind("", "", instrument) if instrument and text.upper() != "CODE" else None


def slug(words: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", words.lower())[:50].strip("-")


def is_heading_of_division(block: Block) -> bool:
    if block.wrapped or block.kind in ("row", "note") or len(block.text) > 250 or not block.text[0].isupper():
        return False
    kind = kind_of(squeeze(block.text))
    return bool(kind and not is_operative(block.text) and (is_division(squeeze(block.text)) or is_set_out(block)))


def is_set_out(block: Block) -> bool:
    """Whether a heading looks like one, whatever stands around it."""
    return block.kind == "heading" or block.text.isupper() or is_dashed(block)


def is_dashed(block: Block) -> bool:
    """As in `Chapter 6 - ANIMALS`, which no sentence and no cell of a table looks like."""
    dash = _DASHED.match(block.text)
    return dash is not None and block.text[dash.end() :].isupper()


def unwrap_divisions(blocks: list[Block]) -> list[Block]:
    """A heading that follows a full line is no wrap of it."""
    return [
        replace(block, wrapped=False)
        if block.wrapped
        and block.text[0].isupper()
        and (is_dashed(block) or (block.text.isupper() and is_finished(before.text)))
        and kind_of(squeeze(block.text))
        else block
        for before, block in zip(blocks[:1] + blocks, blocks, strict=False)
    ]

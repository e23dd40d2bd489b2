"""Proof that an import lost nothing. A failure here is ordc's own fault, and stops the import."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NoReturn

from ordc.text.document.model import Document, Paragraph
from ordc.text.importer.blocks import Block, Ledger, quoted

_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"[0-9]+(?:[.,/][0-9]+)*")


def require_kept(text: str, blocks: list[Block], ledger: Ledger, since: int = 0) -> None:
    """Every letter and digit of a file is in its blocks or set aside. Markup may part a word, so words won't do."""

    def characters(texts: Iterable[str]) -> Counter[str]:
        return Counter(unicodedata.normalize("NFKD", "".join(texts)))

    kept = characters(block.text for block in blocks) + characters(aside.text for aside in ledger.set_aside[since:])
    kept += characters(ledger.stand_ins)
    ledger.stand_ins.clear()
    if lost := [character for character in characters([text]) - kept if character.isalnum()]:
        _fail(f"some text with {quoted(' '.join(lost))} in it would be lost", ledger)


def count_words(texts: Iterable[str]) -> Counter[str]:
    words: Counter[str] = Counter()
    for text in texts:
        words.update(_WORD.findall(text))
    return words


def require_words(wanted: Counter[str], kept: Counter[str], ledger: Ledger) -> None:
    if lost := wanted - kept:
        _fail(f"the words {quoted(' '.join(lost))} would be lost", ledger)


def list_lost_numbers(blocks: list[Block], kept: Iterable[str], ledger: Ledger) -> None:
    """Words are counted apart from their punctuation, so they would not show that 1.5 had become 1 and 5."""
    lost = Counter(_NUMBER.findall("\n".join(block.text for block in blocks)))
    lost -= Counter(_NUMBER.findall("\n".join(kept)))
    for block in blocks if lost else ():
        for number in filter(lost.get, _NUMBER.findall(block.text)):
            ledger.cannot_read(block.line, f"the number {number}, here or further on, did not come through whole")
            del lost[number]


def read_back(document: Document) -> list[tuple[str, str]]:
    """What the reader made of a source: the words outside its sections, then each provision's address and words."""
    return [("", " ".join(_outside(document))), *((each.address, each.text) for each in document.provisions)]


def _outside(document: Document) -> Iterator[str]:
    yield from (part.text for part in document.preamble if isinstance(part, Paragraph))
    for division in document.divisions:
        yield division.heading.text
        yield from (paragraph.text for paragraph in division.body)


def require_same(meant: list[tuple[str, str]], read: list[tuple[str, str]], ledger: Ledger) -> None:
    if meant != read:
        address = next((one[0] for one, other in zip(meant, read, strict=False) if one != other), meant[-1][0])
        _fail(
            f"{f'§ {address}' if address else 'the text outside its sections'} would not read back as written", ledger
        )


def _fail(fault: str, ledger: Ledger) -> NoReturn:
    message = f"the import of {ledger.path} was stopped, because {fault}"
    ledger.refuse("import-unverified", message, "this is a fault in ordc: please report it, with the file")

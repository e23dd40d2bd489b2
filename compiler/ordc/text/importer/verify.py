"""Proof that an import lost nothing. A failure here is ordc's own fault, and stops the import."""

from __future__ import annotations

import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NoReturn

from ordc.text.document.model import Document, Paragraph
from ordc.text.importer.blocks import Block, Ledger, quoted

_WORD = re.compile(r"\w+")
_SPACES_AND_SIGNS = (string.whitespace + string.punctuation).encode()
_NUMBER = re.compile(r"[0-9]+(?:[.,/][0-9]+)*")


def require_kept(text: str, blocks: list[Block], ledger: Ledger, since: int = 0) -> None:
    """Every letter and digit of a file is in its blocks or set aside. Markup may part a word, so words won't do."""

    whole = unicodedata.normalize("NFKD", text)
    texts = (*(block.text for block in blocks), *(aside.text for aside in ledger.set_aside[since:]), *ledger.stand_ins)
    kept = unicodedata.normalize("NFKD", "".join(texts))
    ledger.stand_ins.clear()
    if _unspaced(whole) == _unspaced(kept):
        return
    letters = set(filter(str.isalnum, set(whole)))
    # A pass for each letter is the quicker way, unless the script has thousands.
    count = (whole.count, kept.count) if len(letters) < 200 else (Counter(whole).__getitem__, Counter(kept).__getitem__)
    if lost := sorted(letter for letter in letters if count[0](letter) > count[1](letter)):
        _fail(f"some text with {quoted(' '.join(lost))} in it would be lost", ledger)


def _unspaced(text: str) -> bytes:
    return text.replace("\u2028", "").encode(errors="replace").translate(None, _SPACES_AND_SIGNS)


def tokens(texts: Iterable[str]) -> Counter[str]:
    """Whatever stands between spaces."""
    return Counter(" ".join(texts).split())


def count_words(counted: Counter[str], pattern: re.Pattern[str] = _WORD) -> Counter[str]:
    words: Counter[str] = Counter()
    for token, times in counted.items():
        for word in pattern.findall(token):
            words[word] += times
    return words


def require_words(blocks: list[Block], wanted: Counter[str], kept: Counter[str], ledger: Ledger) -> None:
    """Words are counted without their punctuation, so numbers are counted too: 1.5 must not have become 1 and 5."""
    differing = [token for token, _ in wanted.items() ^ kept.items()]
    wanted, kept = (Counter({token: side[token] for token in differing}) for side in (wanted, kept))
    if lost := count_words(wanted) - count_words(kept):
        _fail(f"the words {quoted(' '.join(lost))} would be lost", ledger)
    lost = count_words(wanted, _NUMBER) - count_words(kept, _NUMBER)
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

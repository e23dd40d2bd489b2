"""A "City" left in a village's code from the model that it was copied from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ordc.base.diagnostics import Diagnostic
from ordc.text.document.model import Document
from ordc.text.document.passages import Passage

_KINDS = ("city", "village", "township", "town", "borough")
_EITHER_CASE = "|".join(f"{kind}|{kind.title()}" for kind in (*_KINDS, "county"))
_GOVERNMENT = re.compile(rf"(?:{_EITHER_CASE})\b")
_ITSELF = re.compile(r"\b(?:[Tt]he|[Tt]his|[Ss]aid) $")
_OFFICE = re.compile(r"(?:'s)? (?:Engineer|Clerk|Attorney|Council|Board|Administrator|Manager|Treasurer|Code|Hall)\b")
_NAMED = re.compile(r" of [A-Z]")
_NOT_A_GOVERNMENT = re.compile(
    r"[ -](?:house|home|cent(?:er|re)|green|square|block|line|road|district|zone|overlay|residential|commercial)",
    re.IGNORECASE,
)


def check_leftovers(document: Document, words: Sequence[Passage]) -> Iterator[Diagnostic]:
    said: Counter[str] = Counter()
    neighbours, suspects = set(), []
    for passage in words:
        text = passage.text
        for match in _GOVERNMENT.finditer(text):
            start, end = match.span()
            if text[start - 1 : start].isalpha() or _NOT_A_GOVERNMENT.match(text, end):
                continue
            if _NAMED.match(text, end):
                said[match[0].lower()] += 1
                neighbours.add(match[0].lower())
            elif _ITSELF.search(text, max(0, start - 5), start) or (match[0].istitle() and _OFFICE.match(text, end)):
                said[match[0].lower()] += 1
                suspects.append((passage, match))
    own = _own_kind(document, said)
    if not own:
        return
    capitalised = sum(match[0].istitle() - 0.5 for _, match in suspects if match[0].lower() == own) >= 0
    for passage, match in suspects:
        kind = match[0].lower()
        if kind in (own, "county") or kind in neighbours or (capitalised and match[0].islower()):
            continue
        # "City Council, Village Board or Town Board" lists the possibilities.
        around = passage.text[max(0, match.start() - 30) : match.end() + 30]
        if len({word.lower() for word in _GOVERNMENT.findall(around)}) > 1 and re.search(r", |/| or ", around):
            continue
        mended = own.title() if match[0].istitle() else own
        message = f'"{match[0]}" appears in the law of a {own}'
        span = passage.span(*match.span())
        yield Diagnostic(
            "leftover-name", message, span, passage.address, f'did you mean "{mended}"?', "warning", mended
        )


def _own_kind(document: Document, said: Counter[str]) -> str:
    if declared := _GOVERNMENT.match(document.setting("jurisdiction")):
        return declared[0].lower() if declared[0].lower() in _KINDS else ""
    (kind, count), *others = said.most_common() or [("", 0)]
    rivals = sum(times for other, times in others if other != "county")
    return kind if kind in _KINDS and count >= max(2, 2 * rivals) else ""

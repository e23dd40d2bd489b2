"""Decimal markers, such as `2.1` and `2.1.3` below `2.`. A source gives each its last figure; the address has all."""

from __future__ import annotations

import re
from dataclasses import replace

from ordc.text.importer.blocks import Block, Ledger
from ordc.text.importer.headings import is_title, printed_heading

_MARKER = re.compile(r"(?P<top>\d{1,2}|[A-Z])(?:(?P<below>(?:\.[1-9]\d?){1,5})\.?|\.)(?= +[A-Z\"“(]|  |$)")
_SHARE_THAT_FIT = 0.8
"""Below this, they are the numbers of sections, and fit a list above them only by chance."""


def shorten_decimals(blocks: list[Block], ledger: Ledger) -> list[Block]:
    """Each decimal marker that counts on below its parent becomes its last figure, with the `tier` that it showed."""
    fitting, printed = {}, 0
    latest: list[str] = []
    for index, block in enumerate(blocks):
        match = _MARKER.match(block.text) if block.kind != "row" else None
        if match and match["below"]:
            printed += not block.wrapped
            if _counts_on(latest, figures := [match["top"], *match["below"][1:].split(".")]):
                fitting[index], latest = match, figures
        elif match and not (latest[1:] and _is_inner_list(latest[0], match["top"])):
            latest = [match["top"]]
        elif not (match or block.wrapped) and (heading := printed_heading(block.text)) and heading.labelled:
            latest = []
    if len(fitting) < max(2, printed * _SHARE_THAT_FIT):
        return blocks
    if _are_headings(blocks, fitting):
        return blocks
    return [_shortened(block, fitting[at], ledger) if at in fitting else block for at, block in enumerate(blocks)]


def _are_headings(blocks: list[Block], decimals: dict[int, re.Match[str]]) -> bool:
    """Whether they head the file's sections, each with a title and with words of its own below."""
    titled = sum(
        blocks[at].kind == "heading"
        or (is_title(words := blocks[at].text[marker.end() :].strip()) and (words[-1] != "." or _has_words(blocks, at)))
        for at, marker in decimals.items()
    )
    headings = (printed_heading(block.text) for block in blocks)
    return titled * 3 > len(decimals) * 2 and not any(each and each.labelled and each.shape == "-" for each in headings)


def _has_words(blocks: list[Block], at: int) -> bool:
    return any(not (each.wrapped or _MARKER.match(each.text)) for each in blocks[at + 1 : at + 2])


def _counts_on(latest: list[str], figures: list[str]) -> bool:
    *parents, own = figures
    before = latest[len(parents)] if len(latest) > len(parents) else "0"
    return latest[: len(parents)] == parents and 0 < int(own) - int(before) <= (1 if before == "0" else 2)


def _is_inner_list(top: str, label: str) -> bool:
    return label != (str(int(top) + 1) if top.isdigit() else chr(ord(top) + 1))


def _shortened(block: Block, marker: re.Match[str], ledger: Ledger) -> Block:
    parents, _, own = marker[0].rstrip(".").rpartition(".")
    ledger.put_aside(block.line, "figures of decimal markers that the outline now shows", marker[0])
    text = f"{own}.{block.text[marker.end() :]}"
    return replace(block, text=text, kind="text", wrapped=False, tier=parents.count(".") + 1)

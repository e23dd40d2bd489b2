"""A citation's printed words, mended to point somewhere else."""

from __future__ import annotations

from collections.abc import Sequence

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.text.document.addresses import ancestors, section_of
from ordc.text.document.citing.targets import Found
from ordc.text.document.model import Document
from ordc.text.document.numbering import unqualified


def reworded(document: Document, found: Found, meant: Sequence[str]) -> str:
    """The citation in its own style, with one address in place of each printed entry where that can be done."""
    mention, text = found.mention, found.passage.text
    if not mention.items:
        word = found.citation.text.rstrip(" _?[]")
        own_section = list(meant) == [section_of(document, found.citation.address)] and word != "§"
        return f"this {word}" if own_section else f"{word} {listed([unqualified(address) for address in meant])}"
    if mention.parents or len(meant) != len(mention.items):
        return listed([cite(unqualified(address)) for address in meant])
    words, position, before = "", mention.start, found.citation.address
    for item, path, address in zip(mention.items, found.paths, meant, strict=True):
        chain = ancestors(document, address)[::-1]
        if item.number or len(chain) < 2:
            entry = unqualified(address)
        else:
            left_out = max(0, min(len(path.pieces) - len(item.pieces), len(chain) - 2))
            shared = {each.address for each in ancestors(document, before)}
            base = next((each.address for each in chain[left_out::-1] if each.address in shared), "")
            entry = address[len(base) :].lstrip(".") if base else unqualified(address)
        words += text[position : item.start] + entry
        position, before = item.end, address
    return words + text[position : mention.end]

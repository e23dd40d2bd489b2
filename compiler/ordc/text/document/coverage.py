"""How much of a source has been encoded."""

from __future__ import annotations

from typing import Literal

from ordc.text.document.citing.paths import vacancy
from ordc.text.document.model import Document

Coverage = Literal["encoded", "no rule", "untouched"]

_ENCODING = ("fact", "list", "define", "outcome", "rule", "only", "exempt", "apply", "require", "table", "always")


def coverage(document: Document) -> dict[str, Coverage]:
    """By address. A heading or lead-in with no line of its own is as far along as the provisions below it.

    A reserved or repealed provision holds no rule.
    """
    encoded = {line.address for line in document.statements if line.keyword in _ENCODING}
    marked = {line.address for line in document.statements if line.keyword == "no rule"}
    found: dict[str, Coverage] = {}
    for provision in document.provisions:
        if (provision.parent in marked and provision.parent) or vacancy(provision):
            marked.add(provision.address)
        found[provision.address] = (
            "encoded" if provision.address in encoded else "no rule" if provision.address in marked else "untouched"
        )
    below: dict[str, set[Coverage]] = {}
    for provision in reversed(document.provisions):
        children = below.get(provision.address, set())
        if "encoded" in children:
            found[provision.address] = "encoded"
        elif children == {"no rule"} and found[provision.address] == "untouched":
            found[provision.address] = "no rule"
        below.setdefault(provision.parent, set()).add(found[provision.address])
    return found

"""Where each provision, term and tree stands on the site. An ordinance's pages all share one folder."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from ordc.text.document.model import Document, Provision

_LONGEST = 100


def slug(words: str) -> str:
    """A name that needs no escaping in a URL or on any disk.

    >>> slug("400-46C(3)(a)[1]"), slug("12-9.10"), slug("Café tables")
    ('400-46C-3-a-1', '12-9.10', 'Cafe-tables')
    """
    unaccented = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w.]+", "-", unaccented)[:_LONGEST].strip("-.") or "x"


def distinct(names: Iterable[str]) -> list[str]:
    """Repeats get a number. Some disks do not tell capitals from small letters, so neither does this.

    >>> distinct(["a", "A", "b"])
    ['a', 'A_2', 'b']
    """
    taken: dict[str, int] = {}
    found = []
    for name in names:
        unique = name
        while unique.lower() in taken:
            taken[name.lower()] += 1
            unique = f"{name}_{taken[name.lower()]}"
        taken[unique.lower()] = 1
        found.append(unique)
    return found


class Places:
    def __init__(self, document: Document, trees: Iterable[str]) -> None:
        self._document = document
        self._anchors = distinct(slug(provision.address) for provision in document.provisions)
        self._pages: list[str] = []
        for provision, anchor in zip(document.provisions, self._anchors, strict=True):
            self._pages.append(self._pages[-1] if provision.depth else f"section-{anchor}.html")
        keys = list(trees)
        self._trees = dict(zip(keys, distinct(f"tree-{slug(key)}" for key in keys), strict=True))

    def anchor(self, provision: Provision) -> str:
        return self._anchors[provision.index]

    def of(self, provision: Provision) -> str:
        page = self._pages[provision.index]
        return f"{page}#{self.anchor(provision)}" if provision.depth else page

    def address(self, address: str) -> str:
        """The contents page stands for the whole ordinance, and for an address that is not in it."""
        provision = self._document.by_address.get(address)
        return self.of(provision) if provision else "index.html"

    def tree(self, key: str) -> str:
        return f"{self._trees[key]}.html"

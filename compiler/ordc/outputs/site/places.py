"""Where each provision, term and tree stands on the site. An ordinance's pages all share one folder."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence

from ordc.base.diagnostics import cite, unbroken
from ordc.text.document.model import Document, Provision
from ordc.text.document.numbering import instrument_name, unqualified

_LONGEST = 100
_FULL_PAGE = 200
"""In provisions. The sections that lie within a longer one get pages of their own."""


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


def named(address: str) -> str:
    """A citation as a reader would write it.

    >>> [named(each).replace("\N{NO-BREAK SPACE}", " ") for each in ("4-1(a)", "charter:1-2", "schedule-a(b)")]
    ['§ 4-1(a)', 'Charter § 1-2', 'Schedule A(b)']
    """
    if not address[:1].islower():
        return unbroken(cite(address))
    name, rest = re.split(r"(?=[:(\[.]|$)", address, maxsplit=1)
    return instrument_name(name) + (f" {unbroken(cite(rest[1:]))}" if rest[:1] == ":" else rest)


def numbered(section: Provision) -> str:
    """Its number, where its instrument is already plain. A schedule that is its own instrument has none."""
    if section.address == section.instrument:
        return ""
    number = unqualified(section.address)
    return f"§§ {number} to {unqualified(section.through)}" if section.through else cite(number)


class Places:
    def __init__(self, document: Document, trees: Iterable[str]) -> None:
        self._document = document
        self._anchors = distinct(slug(provision.address) for provision in document.provisions)
        self.heads: list[Provision] = []
        """The sections that have a page."""
        self._head_of: list[Provision] = []
        for provision in document.provisions:
            if not self.heads or provision.index >= _page_end(self.heads[-1]):
                self.heads.append(provision)
            self._head_of.append(self.heads[-1])
        keys = list(trees)
        self._trees = dict(zip(keys, distinct(f"tree-{slug(key)}" for key in keys), strict=True))

    def anchor(self, provision: Provision) -> str:
        return self._anchors[provision.index]

    def own_page(self, section: Provision) -> str:
        """For one that stands on another's page, the name that leads there."""
        return f"section-{self.anchor(section)}.html"

    def page(self, provision: Provision) -> str:
        return self.own_page(self._head_of[provision.index])

    def on_page(self, head: Provision) -> Sequence[Provision]:
        return self._document.provisions[head.index : _page_end(head)]

    def of(self, provision: Provision) -> str:
        is_head = self._head_of[provision.index] is provision
        return self.page(provision) + ("" if is_head else f"#{self.anchor(provision)}")

    def address(self, address: str) -> str:
        """The contents page stands for the whole ordinance, and for an address that is not in it."""
        provision = self._document.by_address.get(address)
        return self.of(provision) if provision else "index.html"

    def tree(self, key: str) -> str:
        return f"{self._trees[key]}.html"


def _page_end(head: Provision) -> int:
    return head.reach if head.reach - head.index <= _FULL_PAGE else head.end

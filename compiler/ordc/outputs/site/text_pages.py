"""The pages that hold the ordinance's words: the contents, the sections and the glossary."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten

from ordc.outputs.site.about import about
from ordc.outputs.site.divisions import Part, divided
from ordc.outputs.site.outline import Group, Page
from ordc.outputs.site.places import named, numbered
from ordc.outputs.site.rendering import render, volume_page
from ordc.outputs.site.sections import Sections
from ordc.outputs.site.topics import heading_of
from ordc.outputs.site.volume import Volume
from ordc.text.document.model import Provision

_LONGEST_MENU = 30
_LONGEST_LABEL = 70
_LONG_SECTION = 20
"""With more provisions than this, a section gets a list of its headings."""
_LONG_CODE = 80
"""With more pages than this, the contents are folded by chapter."""


class TextPages:
    def __init__(self, volume: Volume) -> None:
        self._volume, self._sections = volume, Sections(volume)
        self._typesetter = self._sections.typesetter
        self._whole = divided(volume)
        self._above = {section.index: parts for section, parts in self._whole.sections()}
        padded = [None, *volume.places.heads, None]
        self._beside = {head.index: (padded[at], padded[at + 2]) for at, head in enumerate(volume.places.heads)}

    def contents(self) -> Page:
        return volume_page(
            self._volume,
            "index.html",
            self._volume.program.title,
            template="contents.html",
            label="Contents",
            blurb="Read it section by section, with every reference linked.",
            whole=self._whole,
            about=about(self._volume),
            is_long=len(self._volume.places.heads) > _LONG_CODE,
            typeset=self._typesetter.preamble,
            notes=[aside for _, aside in self._sections.asides[""]],
        )

    def sections(self) -> Iterator[Page | Group]:
        lone = self._whole.items[0] if len(self._whole.items) == 1 else None
        return self._menu(lone if isinstance(lone, Part) else self._whole)

    def _menu(self, part: Part) -> Iterator[Page | Group]:
        """Each page carries the menu, so many sections go in groups, of which a page carries only its own."""
        for run in part.runs():
            sections = [each for each in run if isinstance(each, Provision)]
            for inner in (each for each in run if isinstance(each, Part)):
                if pages := list(self._menu(inner)):
                    yield Group(_label(inner.heading), pages)
            if len(sections) <= _LONGEST_MENU:
                yield from map(self._section, sections)
                continue
            for start in range(0, len(sections), _LONGEST_MENU):
                some = sections[start : start + _LONGEST_MENU]
                yield Group(f"{numbered(some[0])} to {numbered(some[-1])}", list(map(self._section, some)))

    def _section(self, section: Provision) -> Page:
        places, document = self._volume.places, self._volume.document
        shown = places.on_page(section)
        heading = heading_of(section)
        within = document.provisions[section.index + len(shown) : section.reach]
        return volume_page(
            self._volume,
            places.of(section),
            f"{named(section.address)} {heading}".strip() if numbered(section) else heading,
            template="section.html",
            label=_label(f"{numbered(section)} {heading}"),
            section=section,
            above=self._above[section.index],
            entries=self._sections.entries(shown),
            outline=_outline(shown) if len(shown) > _LONG_SECTION else [],
            within=[each for each in within if each.parent == section.address],
            beside=self._beside[section.index],
        )

    def glossary(self) -> Page:
        terms = sorted(self._volume.glossary.terms, key=lambda term: term.name.casefold())
        return volume_page(
            self._volume,
            "glossary.html",
            "Glossary",
            label="Glossary",
            blurb="What its words mean.",
            terms=[(term, self._typesetter.meaning(term)) for term in terms],
            letters=dict(sorted({term.name[0].upper(): term.anchor for term in reversed(terms)}.items())),
        )


def forwarding(volume: Volume) -> dict[str, str]:
    """A section that stands on another's page keeps an address of its own, which leads there."""
    places = volume.places
    inner = (section for section in volume.sections if places.own_page(section) != places.page(section))
    return {places.own_page(each): render("moved.html", address=each.address, href=places.of(each)) for each in inner}


def _label(words: str) -> str:
    """For a menu, where a footnote's mark leads nowhere."""
    return shorten(re.sub(r"\[\d+\]$", "", words), _LONGEST_LABEL, placeholder=" …")


def _outline(provisions: Sequence[Provision]) -> list[tuple[Provision, str, int]]:
    """The headings of the first two levels below the first provision, each with its level."""
    levels, found = {provisions[0].address: 0}, []
    for each in provisions[1:]:
        if levels.get(each.parent, 2) < 2 and (heading := heading_of(each)):
            levels[each.address] = levels[each.parent] + 1
            found.append((each, _label(heading), levels[each.address]))
    return found if len(found) <= 40 else [each for each in found if each[2] == 1][:40]

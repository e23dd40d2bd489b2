"""The pages that hold the ordinance's words: the contents, the sections and the glossary."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ordc.base.diagnostics import cite
from ordc.outputs.site.outline import Group, Page
from ordc.outputs.site.prose import Block
from ordc.outputs.site.rendering import volume_page
from ordc.outputs.site.sections import Sections
from ordc.outputs.site.topics import heading_of
from ordc.outputs.site.volume import Volume
from ordc.text.document.model import Provision

_LONGEST_MENU = 30
_LONG_SECTION = 20
"""With more provisions than this, a section gets a list of its headings."""


@dataclass(frozen=True, slots=True)
class Part:
    """A run of sections, under any headings such as "ARTICLE IV. Signs" and the words that go with them."""

    headings: Sequence[tuple[str, list[Block]]]
    sections: list[Provision]


class TextPages:
    def __init__(self, volume: Volume) -> None:
        self._volume, self._sections = volume, Sections(volume)
        self._typesetter = self._sections.typesetter
        headings = defaultdict(list)
        for division in volume.document.divisions:
            headings[division.before].append((division.heading.text, self._typesetter.preamble(division.body)))
        self._parts: list[Part] = []
        for section in volume.sections:
            if section.index in headings or not self._parts:
                self._parts.append(Part(headings.pop(section.index, ()), []))
            self._parts[-1].sections.append(section)
        self._parts += [Part(trailing, []) for trailing in headings.values()]

    def contents(self) -> Page:
        return volume_page(
            self._volume,
            "index.html",
            self._volume.program.title,
            template="contents.html",
            label="Contents",
            blurb="Read it section by section, with every reference linked.",
            parts=self._parts,
            preamble=self._typesetter.preamble(self._volume.document.preamble),
            notes=[aside for _, aside in self._sections.asides[""]],
        )

    def sections(self) -> Iterator[Page | Group]:
        """Each page carries the menu, so a long code's sections go in groups, of which a page carries only its own."""
        padded = [None, *self._volume.sections, None]
        beside = {section.index: (padded[at], padded[at + 2]) for at, section in enumerate(self._volume.sections)}
        for part in self._parts:
            pages = [self._section(section, beside[section.index]) for section in part.sections]
            heading = part.headings[-1][0] if part.headings else ""
            if len(pages) <= _LONGEST_MENU:
                yield from [Group(heading, pages)] if heading and pages else pages
                continue
            for start in range(0, len(pages), _LONGEST_MENU):
                run = part.sections[start : start + _LONGEST_MENU]
                label = f"{heading} §§ {run[0].address} to {run[-1].address}".strip()
                yield Group(label, pages[start : start + _LONGEST_MENU])

    def _section(self, section: Provision, beside: Sequence[Provision | None]) -> Page:
        below = self._volume.document.provisions[section.index + 1 : section.end]
        title = f"{cite(section.address)} {heading_of(section)}".strip()
        return volume_page(
            self._volume,
            self._volume.places.of(section),
            title,
            template="section.html",
            label=title,
            section=section,
            entries=self._sections.entries(section),
            outline=_outline(below) if len(below) > _LONG_SECTION else [],
            beside=beside,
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


def _outline(provisions: Sequence[Provision]) -> list[tuple[Provision, str]]:
    headed = [(each, heading) for each in provisions if each.depth <= 2 and (heading := heading_of(each))]
    listed = {"", *(each.address for each, _ in headed)}
    return [(each, heading) for each, heading in headed if each.depth == 1 or each.parent in listed][:40]

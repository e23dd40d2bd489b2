"""A code's chapters and articles, one within another, with the pages that each holds."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from ordc.outputs.site.places import numbered
from ordc.outputs.site.volume import Volume
from ordc.text.document.model import Division, Paragraph, Provision
from ordc.text.document.numbering import instrument_name

_RANKS = {"title": 1, "chapter": 2, "subchapter": 3, "article": 4, "division": 5, "subdivision": 6}
"""A "part" is above the chapters in one code and below the articles in the next, so it has no rank."""
_FILE, _INSTRUMENT = "file of a code", "instrument"


@dataclass(slots=True, eq=False)
class Part:
    heading: str = ""
    kind: str = ""
    anchor: str = ""
    body: tuple[Paragraph, ...] = ()
    items: list[Part | Provision] = field(default_factory=list)
    section: Provision | None = None
    """The section that it is, where that is too long for one page."""

    def sections(self, above: tuple[Part, ...] = ()) -> Iterator[tuple[Provision, tuple[Part, ...]]]:
        """Each with the parts around it, outermost first."""
        for item in self.items:
            yield from item.sections((*above, item)) if isinstance(item, Part) else [(item, above)]

    def runs(self) -> list[list[Part | Provision]]:
        """Its items, in runs that are all parts or all sections."""
        return [list(run) for _, run in groupby(self.items, type)]

    def parts(self) -> Iterator[Part]:
        for item in self.items:
            if isinstance(item, Part):
                yield item
                yield from item.parts()


def divided(volume: Volume) -> Part:
    """The whole text, as a part with no heading."""
    layout = volume.compilation.layout
    titles = {line.number for each in layout.own if layout.folder for line in each.document.header["ordinance"]}
    waiting, open_parts, family = deque(enumerate(volume.document.divisions, 1)), [Part()], ""

    def begin(number: int, division: Division) -> None:
        kind = _FILE if division.heading.number in titles else division.heading.text.split()[0].casefold()
        _open(open_parts, Part(division.heading.text, kind, f"part-{number}", division.body))

    for section in volume.places.heads:
        outside = (at for at, part in enumerate(open_parts) if part.section and part.section.reach <= section.index)
        del open_parts[next(outside, len(open_parts)) :]
        is_new = family != (family := re.sub(r"-(?:article|chapter|part)-.*", "", section.instrument))
        if is_new:
            del open_parts[1 + sum(part.kind == _FILE for part in open_parts) :]
        is_headed = bool(waiting) and waiting[0][1].before <= section.index
        if is_new and family and not is_headed and section.address != section.instrument:
            _open(open_parts, Part(instrument_name(family), _INSTRUMENT, f"part-of-{section.index}"))
        while waiting and waiting[0][1].before <= section.index:
            begin(*waiting.popleft())
        if section.index + len(volume.places.on_page(section)) < section.reach:
            heading = f"{numbered(section)} {section.title.rstrip('.')}".strip()
            _open(open_parts, Part(heading, section.address, f"part-in-{section.index}", section=section))
        open_parts[-1].items.append(section)
    for trailing in waiting:
        begin(*trailing)
    return open_parts[0]


def _open(open_parts: list[Part], part: Part) -> None:
    """It closes the last part of its own kind, and those of a lower kind that already hold sections."""
    kinds = [each.kind for each in open_parts]
    if part.kind == _FILE or part.kind in kinds:
        del open_parts[1 if part.kind == _FILE else kinds.index(part.kind) :]
    while open_parts[-1].items and _RANKS.get(open_parts[-1].kind, 0) > _RANKS.get(part.kind, len(_RANKS)):
        open_parts.pop()
    open_parts[-1].items.append(part)
    open_parts.append(part)

"""Which sections cite which, as a list and as a drawing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import log2, pow

from ordc.base.diagnostics import cite
from ordc.base.words import counted
from ordc.outputs.trees import svg
from ordc.outputs.trees.svg import Href, Markup
from ordc.text.document.model import Citation, Document, Provision

_WIDTH, _HEIGHT, _ROW = 320, 28, 40
_WIDEST_ARC = 190
_MOST_UNCONNECTED = 40
"""With more sections than this, those that neither cite nor are cited are left out."""


@dataclass(frozen=True, slots=True)
class Reference:
    source: str
    target: str
    count: int


def references(document: Document, citations: Iterable[Citation]) -> list[Reference]:
    """Between different sections, in the order printed. A citation with an erratum counts for what it means."""
    sections: dict[str, Provision] = {}
    for provision in document.provisions:
        sections.setdefault(
            provision.address, sections.get(provision.parent, provision) if provision.depth else provision
        )
    counts = Counter[tuple[int, int]]()
    for citation in citations:
        if source := sections.get(citation.address):
            cited = citation.meant or (*citation.to, *(target.provision for target in citation.targets))
            targets = {sections[address].index for address in cited if address in sections} - {source.index}
            counts.update((source.index, target) for target in targets)
    return [
        Reference(document.provisions[source].address, document.provisions[target].address, count)
        for (source, target), count in sorted(counts.items())
    ]


def reference_map(document: Document, citations: Iterable[Citation], address_href: Href) -> str:
    """An `svg` element: a column of sections, with arrows forward on its right and back on its left."""
    found = references(document, citations)
    sections = [provision for provision in document.by_address.values() if not provision.depth]
    if len(sections) > _MOST_UNCONNECTED:
        connected = {address for reference in found for address in (reference.source, reference.target)}
        sections = [section for section in sections if section.address in connected]
    rows = {section.address: row for row, section in enumerate(sections)}
    spans = [rows[reference.target] - rows[reference.source] for reference in found]
    longest = max(map(abs, spans), default=1)
    shapes = [_arc(reference, rows, longest) for reference in found]
    shapes += [_section(section, row, address_href) for row, section in enumerate(sections)]
    left, right = (max((_bulge(span, longest) for span in spans if span * way > 0), default=0) + 4 for way in (-1, 1))
    label = f"Map of the cross-references between {counted(len(sections), 'section')}"
    return svg.drawing("reference-map", label, -left, left + _WIDTH + right, _ROW * max(1, len(sections)), shapes)


def _bulge(span: int, longest: int) -> int:
    return 14 + round(min(_WIDEST_ARC, 20 * longest) * pow(abs(span) / longest, 0.75))


def _arc(reference: Reference, rows: dict[str, int], longest: int) -> Markup:
    source, target = rows[reference.source], rows[reference.target]
    way = 1 if target > source else -1
    x, reach = _WIDTH * (way > 0), way * (_bulge(target - source, longest) - 8) * 4 // 3
    # Lines leave a section on the side nearer their target and arrive on the other, so the two never overlap.
    start, end = _ROW * source + _ROW // 2 + 6 * way, _ROW * target + _ROW // 2 - 6 * way
    course = f"M{x} {start}h{8 * way}c{reach} 0 {reach} {end - start} 0 {end - start}H{x}{svg.arrowhead(-way, 0)}"
    words = f"{cite(reference.source)} cites {cite(reference.target)} ({counted(reference.count, 'citation')})"
    weight = round(min(4, 1 + log2(reference.count) * 0.7), 1)
    arc = svg.line(course, stroke_width=weight, stroke_opacity=0.6)
    names: dict[str, object] = {"class": "reference", "data-source": reference.source, "data-target": reference.target}
    return svg.element("g", names, svg.element("title", {}, words), arc)


def _section(section: Provision, row: int, address_href: Href) -> Markup:
    top, heading = _ROW * row + (_ROW - _HEIGHT) // 2, f"{cite(section.address)} {section.title}".strip().rstrip(".")
    words = svg.linked(
        address_href(section.address), svg.text(10, top + 5, svg.wrapped(heading, _WIDTH - 16, 1), "start")
    )
    names: dict[str, object] = {"class": "section", "data-section": section.address}
    return svg.element("g", names, svg.element("title", {}, heading), svg.box(0, top, _WIDTH, _HEIGHT, 3), words)

"""Printed words as runs of plain text, links and defined terms."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ordc.base.diagnostics import Span
from ordc.base.marks import pieces, placed
from ordc.base.tables import cell_spans, is_ruled, unescaped
from ordc.outputs.site.glossary import GlossaryEntry
from ordc.outputs.site.places import named
from ordc.outputs.site.tables import is_heading, least_width
from ordc.outputs.site.volume import Volume
from ordc.text.document.citations import Citation
from ordc.text.document.model import Line, Paragraph, Statement
from ordc.text.document.notes import NOTE

_CITED = re.compile(r"(?<!§)§ (\w(?:[\w:.-]*\w|\([\w.-]+\)|\[\w+\])*+)")


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    kind: Literal["plain", "heading", "citation", "erratum", "term", "elsewhere", "missing", "faulty"] = "plain"
    target: str = ""
    """An address, a term's anchor, or a link to another ordinance."""


Runs = tuple[Run, ...]
Mark = tuple[int, int, Run]


@dataclass(frozen=True, slots=True)
class Block:
    kind: Literal["prose", "note", "term", "table"]
    runs: Runs = ()
    rows: tuple[tuple[Runs, ...], ...] = ()
    """All have the same length."""
    headed: bool = False
    letters: int = 0
    """How wide a table is at its narrowest, with no word broken. Its `runs` are its title."""
    anchor: str = ""


class Typesetter:
    def __init__(self, volume: Volume) -> None:
        self._volume = volume
        self._starting: dict[int, list[Citation]] = defaultdict(list)
        for citation in volume.citations:
            self._starting[citation.span.line].append(citation)
        self._faults = {
            each.span: "missing" if each.code == "missing-target" else "faulty"
            for each in volume.compilation.diagnostics
            if each.span and (each.severity == "error" or each.code == "missing-target")
        }
        self._defined_at = {term.definition.span.line: term for term in volume.glossary.terms}

    def block(
        self, kind: str, lines: Sequence[Line], section: str, marked: set[GlossaryEntry], heading: str = ""
    ) -> Block:
        """A term is marked once: `marked` holds those that the provision or definition has already used."""
        defined = self._defined_at.get(lines[0].number)
        if defined:
            marked.clear()
            marked.add(defined)
        anchor = defined.anchor if defined and defined.definition.span.column >= lines[0].column else ""
        if kind == "term":
            return Block("term", (Run(lines[0].text),), anchor=anchor)
        if kind == "table":
            rows = [self._cells(line, section, marked) for line in lines if not is_ruled(line.text)]
            return _table(rows, [line.text for line in lines])
        text = " ".join(line.text for line in lines)
        if NOTE.match(text) and text[0] in "([":
            return Block("note", (Run(text),))
        marks = self._marks(text, lines, section, marked, len(heading) + 1 if heading else 0)
        return Block("prose", _runs(text, marks, 0, len(text)), anchor=anchor)

    def preamble(self, parts: Sequence[Paragraph | Statement]) -> list[Block]:
        """Words that stand in no section."""
        marked: set[GlossaryEntry] = set()
        return [self.block(part.kind, part.lines, "", marked) for part in parts if isinstance(part, Paragraph)]

    def meaning(self, term: GlossaryEntry) -> list[Block]:
        """A definition's words, with the markers of any provisions below it."""
        blocks, marked, opened = [], {term}, term.definition.provision
        for passage in term.meaning:
            block = self.block(passage.kind, passage.lines, term.section, marked)
            if passage.provision and passage.provision is not opened:
                opened = passage.provision
                block = block if block.rows else replace(block, runs=(Run(f"{opened.marker.text} "), *block.runs))
            blocks.append(block)
        return blocks

    def _cells(self, line: Line, section: str, marked: set[GlossaryEntry]) -> list[Runs]:
        marks = self._marks(line.text, [line], section, marked)
        cells = (_runs(line.text, marks, *span) for span in cell_spans(line.text))
        return [tuple(replace(run, text=unescaped(run.text)) for run in cell) for cell in cells]

    def _marks(
        self, text: str, lines: Sequence[Line], section: str, marked: set[GlossaryEntry], heading: int = 0
    ) -> list[Mark]:
        """Citations come first, then a heading of this length, then terms in what is left."""
        citations = (citation for line in lines for citation in self._starting[line.number])
        marks = placed(lines, (link for citation in citations for link in self._links(citation)))
        if heading and all(first >= heading for first, _, _ in marks):
            marks.append((0, heading, Run("", "heading")))
        for start, end, term in self._volume.glossary.uses(text, section, lines[0].number):
            if term not in marked and not any(start < last and first < end for first, last, _ in marks):
                marked.add(term)
                marks.append((start, end, Run("", "term", term.anchor)))
        return marks

    def _links(self, citation: Citation) -> Iterator[tuple[Span, Run]]:
        if citation.meant:
            if known := [address for address in citation.meant if address in self._volume.document.by_address]:
                yield citation.span, Run("", "erratum", known[0])
            return
        for target in citation.targets or [None]:
            span = target.span if target and citation.targets[1:] else citation.span
            fault = self._faults.get(citation.span) or self._faults.get(target.span if target else span)
            if fault == "faulty":
                yield span, Run("", "faulty")
            elif target and (target.provision or self._volume.elsewhere(target.address)):
                yield span, _link(self._volume, "", target.provision or target.address)
            elif fault:
                yield span, Run("", "missing")


def _link(volume: Volume, words: str, address: str) -> Run:
    if address in volume.document.by_address:
        return Run(words, "citation", address)
    return Run(words, "elsewhere", href) if (href := volume.elsewhere(address)) else Run(words)


def linked(volume: Volume, words: str) -> Runs:
    """Words of ours, with a link on each citation, and another ordinance called by its title."""
    for used in volume.compilation.used:
        title = f"under “{used.setting('ordinance')}”"
        words = re.sub(rf"under {re.escape(used.setting('id'))}(?![\w-])", title.replace("\\", r"\\"), words)
    runs = (
        _link(volume, named(piece), piece) if at % 2 else Run(piece) for at, piece in enumerate(_CITED.split(words))
    )
    return tuple(run for run in runs if run.text)


def plain_blocks(words: str) -> list[Block]:
    """From text with a paragraph or a table's row on each line."""
    blocks = []
    for rows, line in re.findall(r"((?:^\|.*\n?)+)|(.+)", words, re.MULTILINE):
        cells = [
            [(Run(unescaped(row[slice(*span)])),) for span in cell_spans(row)]
            for row in rows.splitlines()
            if not is_ruled(row)
        ]
        blocks.append(_table(cells, rows.splitlines()) if rows else Block("prose", (Run(line),)))
    return blocks


def _table(rows: Sequence[Sequence[Runs]], lines: Sequence[str]) -> Block:
    width = max(map(len, rows), default=0)
    full = tuple((*row, *[()] * (width - len(row))) for row in rows)
    texts = [["".join(run.text for run in cell) for cell in row] for row in full]
    is_marked = len(lines) > 2 and is_ruled(lines[1])
    is_titled = width > 2 and len(full) > 2 and bool(texts[0][0]) and not any(texts[0][1:])
    title, full, texts = (full[0][0], full[1:], texts[1:]) if is_titled else ((), full, texts)
    headed = bool(width) and ((is_marked and not is_titled) or is_heading(texts[0], texts[1:]))
    return Block("table", title, full, headed, least_width(texts))


def _runs(text: str, marks: Sequence[Mark], start: int, end: int) -> Runs:
    cut = pieces(text, marks, start, end)
    return tuple(Run(words, link.kind, link.target) if link else Run(words) for words, link in cut)

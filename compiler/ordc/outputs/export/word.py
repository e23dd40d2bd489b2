"""The printed words as a Word file, whose styles state the outline for `ordc.text.importer.styled` to read back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ordc.graph.program import Program
from ordc.outputs.export import printed as text
from ordc.outputs.printed import word
from ordc.outputs.printed.model import (
    CELL,
    HEADINGS,
    SUBTITLE,
    TITLE,
    Block,
    Paragraph,
    Printout,
    Run,
    Style,
    Table,
    paragraph,
)
from ordc.text.document.model import Document, Provision
from ordc.text.importer.styled import CHAPTER, FRONT_MATTER, Role, style_name

_STEP = 0.4
"""The indent of each level, in inches, as far as `_DEEPEST`."""
_DEEPEST = 10
_CHAPTER = replace(HEADINGS[1], name=CHAPTER)
_CONTENTS = Style("toc 1", after=2)


def as_docx(document: Document, program: Program) -> bytes:
    layout = _Layout(document, text.Printed(document, program))
    return word.as_docx(Printout(document.setting("ordinance"), [*layout.front_matter(), *layout.body()]))


def _bookmark(provision: Provision) -> str:
    return f"_Ref{provision.index + 1:09}"


def _style(role: Role, depth: int, words: text.Words | None = None) -> Style:
    name = style_name(role, depth, "".join(run.text for run in words.runs) if words and not words.is_term else "")
    if role in ("Table", "Row", "Rule"):
        return replace(CELL, name=name)
    return Style(name, indent=_STEP * min(depth, _DEEPEST), hanging=_STEP * (role == "Provision"))


class _Layout:
    def __init__(self, document: Document, printed: text.Printed) -> None:
        self._document, self._printed = document, printed
        self._sections = [provision for provision in document.provisions if not provision.depth]

    def front_matter(self) -> Iterator[Block]:
        known = {style.name: style for style in (TITLE, SUBTITLE)}
        for key, name in FRONT_MATTER.items():
            if words := self._document.setting(key):
                yield paragraph(words, known.get(name, Style(name, italic=True)))
        for section in self._sections if len(self._sections) > 2 else ():
            entry = text.Run(f"{self._printed.label(section)} {section.title}".strip(), section.address)
            yield Paragraph(self._runs([entry]), _CONTENTS)

    def body(self) -> Iterator[Block]:
        document, printed = self._document, self._printed
        yield from self._blocks(printed.blocks(document.preamble), 0)
        for section in self._sections:
            for division in (division for division in document.divisions if division.before == section.index):
                is_title = document.lines[division.heading.number - 1].startswith("ordinance:")
                yield paragraph(division.heading.text, _CHAPTER if is_title else HEADINGS[1])
                yield from self._blocks(printed.blocks(division.body), 0)
            title = [Run(" "), *self._runs(printed.runs([section.heading]))] if section.heading else []
            label = Run(printed.label(section), anchor=_bookmark(section))
            yield Paragraph([label, *title], HEADINGS[2 if document.divisions else 1])
            yield from self._blocks(printed.contents(section), 0)

    def _blocks(self, contents: Iterable[text.Block | Provision], depth: int) -> Iterator[Block]:
        for content in contents:
            match content:
                case Provision():
                    yield from self._provision(content)
                case text.Table():
                    yield from self._table(content, depth)
                case text.Words():
                    yield self._words([], content, _style("Text", depth, content))

    def _provision(self, provision: Provision) -> Iterator[Block]:
        contents = self._printed.contents(provision)
        marker = Run(provision.marker.text, anchor=_bookmark(provision))
        if contents and isinstance(opening := contents[0], text.Words):
            yield self._words([marker, Run("\t")], opening, _style("Provision", provision.depth, opening))
            del contents[0]
        else:
            yield Paragraph([marker], _style("Provision", provision.depth))
        yield from self._blocks(contents, provision.depth)

    def _words(self, lead: list[Run], words: text.Words, style: Style) -> Paragraph:
        return Paragraph([*lead, *self._runs(words.runs, words.is_term)], style, keep_with_next=words.is_term)

    def _table(self, content: text.Table, depth: int) -> Iterator[Block]:
        if content.caption:
            yield Paragraph([Run(content.caption, italic=True)], _style("Rule", depth), keep_with_next=True)
        rows = []
        for place, row in enumerate(content.rows):
            style = _style("Rule" if content.caption else "Row" if place else "Table", depth)
            rows.append([Paragraph(self._runs(cell), style) for cell in row])
        yield Table(rows, indent=_STEP * min(depth, 2))

    def _runs(self, runs: text.Runs, bold: bool = False) -> list[Run]:
        return [self._link(run, bold) if run.target else Run(run.text, bold) for run in runs]

    def _link(self, run: text.Run, bold: bool) -> Run:
        anchor = _bookmark(self._document.by_address[run.target])
        return Run(run.text, bold, link=f"#{anchor}", tip=run.note or f"§ {run.target}")

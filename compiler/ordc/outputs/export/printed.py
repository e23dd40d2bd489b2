"""A document's printed words in reading order, with its citations as links."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from ordc.base.diagnostics import Span, cite
from ordc.base.marks import pieces, placed
from ordc.base.tables import cell_spans, is_ruled, unescaped
from ordc.base.words import capitalized, listed
from ordc.explain.english import condition_words, value_words
from ordc.explain.rules import rule_words
from ordc.graph.nodes import Lookup
from ordc.graph.program import Program
from ordc.text.document.citations import Citation, citations
from ordc.text.document.model import Document, Line, Paragraph, Provision, Statement


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    target: str = ""
    """The address that it links to."""
    note: str = ""
    """Says so, where an erratum sends the link elsewhere than the words do."""


Runs = Sequence[Run]
Mark = tuple[int, int, Run]


@dataclass(frozen=True, slots=True)
class Words:
    runs: Runs
    is_term: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    rows: Sequence[Sequence[Runs]]
    """The first is the heading; all have the same length."""
    caption: str = ""
    """Only a table that is made from a `table:` rule has one."""


Block = Words | Table
_AS_PRINTED = re.compile(r"^table:[^|]*\bas printed\b")
"""Such a rule takes its figures from a table that is among the words already."""
CAPTION = "As encoded:"


class Printed:
    def __init__(self, document: Document, program: Program) -> None:
        self._document = document
        self._rule_tables = dict(rule_tables(document, program))
        self._links: dict[int, list[tuple[Span, Run]]] = defaultdict(list)
        for citation in citations(document):
            for span, link in _links(document, citation):
                self._links[span.line].append((span, link))
        self._children: dict[int, list[Provision]] = defaultdict(list)
        # By position, since an address may be repeated.
        above: list[int] = []
        for provision in document.provisions:
            above[provision.depth :] = [provision.index]
            if provision.depth:
                self._children[above[-2]].append(provision)

    def contents(self, provision: Provision) -> list[Block | Provision]:
        """Its own words, and the provisions directly below it."""
        by_line: list[tuple[int, Block | Provision]] = [
            (part.lines[0].number, block) for part in provision.body for block in self.blocks([part])
        ]
        by_line += [(child.marker.number, child) for child in self._children[provision.index]]
        return [content for _, content in sorted(by_line, key=lambda pair: pair[0])]

    def blocks(self, parts: Sequence[Paragraph | Statement]) -> Iterator[Block]:
        for part in parts:
            if isinstance(part, Statement):
                yield from filter(None, [self._rule_tables.get(part.span.line)])
            elif part.kind != "table":
                yield Words(self.runs(part.lines), part.kind == "term")
            elif rows := [self._cells(line) for line in part.lines if not is_ruled(line.text)]:
                width = max(1, *map(len, rows))
                yield Table([[*row, *[()] * (width - len(row))] for row in rows])

    def runs(self, lines: Sequence[Line]) -> Runs:
        text = " ".join(line.text for line in lines)
        return _cut(text, self._marks(lines), 0, len(text))

    def label(self, section: Provision) -> str:
        """A section's heading as printed, up to its title."""
        if section.heading and section.heading.number != section.marker.number:
            return ""  # A schedule has a name, and prints no number.
        line = self._document.lines[section.marker.number - 1]
        return " ".join(line[: section.heading.column - 1 if section.heading else None].lstrip("\ufeff").split())

    def _cells(self, line: Line) -> list[Runs]:
        marks = self._marks([line])
        cells = (_cut(line.text, marks, *span) for span in cell_spans(line.text))
        return [[Run(unescaped(run.text), run.target, run.note) for run in cell] for cell in cells]

    def _marks(self, lines: Sequence[Line]) -> list[Mark]:
        return placed(lines, (link for line in lines for link in self._links[line.number]))


def rule_tables(document: Document, program: Program) -> Iterator[tuple[int, Table]]:
    """By line. The prose often says only "as in this table", and leaves the figures to the rule."""
    own = {each.span.line for each in document.statements if not _AS_PRINTED.search(each.text)}
    for decision in map(program.decision, program.outcomes):
        for rule in (rule for rule in decision.rules if rule.origin.span.line in own):
            if rule.requirement is None and isinstance(table := program.nodes[rule.value], Lookup):
                *down, across = [[capitalized(condition_words(program, key)) for key in axis] for axis in table.axes]
                down, across = (down, across) if down else ([across], [decision.label])
                values = (value_words(program, cell) for cell in table.cells)
                rows = [[*keys, *islice(values, len(across))] for keys in product(*down)]
                cells = [[[Run(text)] for text in row] for row in ([*["Where"] * len(down), *across], *rows)]
                yield rule.origin.span.line, Table(cells, f"{CAPTION} {rule_words(program, decision, rule)}")


def _links(document: Document, citation: Citation) -> Iterator[tuple[Span, Run]]:
    if citation.meant:
        meant = [cite(address) for address in citation.meant]
        words = listed(meant) if len(meant) < 4 else f"{meant[0]} to {meant[-1]}"
        known = next((address for address in citation.meant if address in document.by_address), "")
        yield citation.span, Run("", known, f"Printed so, and read as {words}. This correction is not enacted.")
        return
    for target in citation.targets:
        if target.provision:
            yield citation.span if len(citation.targets) == 1 else target.span, Run("", target.provision)


def _cut(text: str, marks: Sequence[Mark], start: int, end: int) -> Runs:
    cut = pieces(text, marks, start, end)
    return [Run(words, link.target, link.note) if link else Run(words) for words, link in cut]

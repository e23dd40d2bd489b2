"""A printed document: paragraphs and tables of styled words, with nothing of any one format in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ordc.outputs.printed.pictures import Picture

Alignment = Literal["left", "center", "right"]
BULLET = "•"


@dataclass(frozen=True, slots=True)
class Run:
    text: str
    """A line feed in it starts a new line."""
    bold: bool = False
    italic: bool = False
    mark: Literal["kept", "struck", "inserted"] = "kept"
    link: str = ""
    """A web address, or "#" and another run's `anchor`."""
    tip: str = ""
    anchor: str = ""
    picture: Picture | None = None
    """Shown in place of the text, which describes it."""


@dataclass(frozen=True, slots=True)
class Style:
    """Word keeps the name, so a program that reads the file back can tell what each paragraph is."""

    name: str
    role: Literal["text", "heading", "quote", "code"] = "text"
    level: int = 0
    """Of a heading: 0 for the document's title."""
    scale: float = 1
    """The size of its letters, against the document's."""
    bold: bool = False
    italic: bool = False
    indent: float = 0
    hanging: float = 0
    """In inches, as `indent` is."""
    before: int = 0
    after: int = 6
    """The space around it, in points."""


BODY = Style("Normal")
TITLE = Style("Title", "heading", scale=1.7, bold=True, after=4)
SUBTITLE = Style("Subtitle", scale=1.1)
HEADINGS = (
    TITLE,
    *(
        Style(f"Heading {level}", "heading", level, scale, bold=True, before=before, after=4)
        for level, (scale, before) in enumerate([(1.2, 12), (1.1, 10), (1, 8), (1, 6), (1, 6)], 1)
    ),
)
QUOTE = Style("Quote", "quote", indent=0.15, before=4, after=8)
CODE = Style("Code", "code", scale=0.9, after=0)
CELL = Style("Cell", scale=0.85, before=1, after=1)
NOTE = Style("Note", italic=True)


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: Sequence[Run]
    style: Style = BODY
    depth: int = 0
    """How many steps it is set in. An item of an outermost list has 1."""
    marker: str = ""
    """What opens an item of a list: `BULLET`, or a number and a dot."""
    alignment: Alignment = "left"
    keep_with_next: bool = False

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass(frozen=True, slots=True)
class Table:
    rows: Sequence[Sequence[Paragraph]]
    """All have the same length."""
    headed: bool = True
    """Whether the first row is a heading, to be repeated on each page."""
    indent: float = 0


@dataclass(frozen=True, slots=True)
class PageBreak:
    pass


Block = Paragraph | Table | PageBreak


@dataclass(frozen=True, slots=True)
class Printout:
    """On letter paper, with its pages numbered."""

    title: str
    blocks: Sequence[Block]
    size: float = 11
    """Of its letters, in points."""
    margin: float = 1
    landscape: bool = False
    header: str = ""
    """Printed at the top of each page but the first."""
    footer: str = ""
    """Printed before the page's number."""

    @property
    def room(self) -> float:
        """The width between the margins, in inches."""
        return (11 if self.landscape else 8.5) - 2 * self.margin


def paragraph(text: str, style: Style = BODY) -> Paragraph:
    return Paragraph([Run(text)], style)


def table(rows: Iterable[Sequence[str | Sequence[Run]]], *, headed: bool = True) -> Table:
    """Of words or runs. Short rows are filled out."""
    cells = [[Paragraph([Run(cell)] if isinstance(cell, str) else cell, CELL) for cell in row] for row in rows]
    width = max(1, *map(len, cells))
    return Table([[*row, *[Paragraph([], CELL)] * (width - len(row))] for row in cells], headed)


def column_widths(content: Table, room: float) -> list[float]:
    """Share out `room`: each column gets enough for its longest word, and more as its cells are longer."""
    columns = [[cell.text for cell in column] for column in zip(*content.rows, strict=True)]
    words = [max(len(word) for cell in column for word in re.split("[ \n]", cell)) for column in columns]
    least = [0.2 + 0.075 * min(word, 22) for word in words]
    wanted = [
        0.1 + sum(max(len(cell) - word, 0) for cell in column) for column, word in zip(columns, words, strict=True)
    ]
    spare = max(room - sum(least), 0)
    widths = [own + spare * share / sum(wanted) for own, share in zip(least, wanted, strict=True)]
    return [width * room / sum(widths) for width in widths]

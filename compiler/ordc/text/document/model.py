"""A source as an outline. Formal lines are kept as text here; `ordc.front.syntax` parses them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ordc.base.diagnostics import Span

RULE_KEYWORDS = (
    "fact", "define", "outcome", "rule", "only", "exempt", "apply", "require", "table", "unit",
    "in force", "amended", "always", "claim", "gap", "reading", "no rule", "example", "list",
)  # fmt: skip
"""Formal lines that the grammar parses."""

TEXT_KEYWORDS = ("erratum", "dismiss", "official")
"""Formal lines about the printed words, which this package reads itself."""


MAIN = "main"
"""The name of the instrument whose addresses are bare."""


def is_rule(keyword: str) -> bool:
    """Whether a formal line of this kind rests on the provision that it sits under."""
    return keyword != "example" and keyword not in TEXT_KEYWORDS


@dataclass(frozen=True, slots=True)
class Line:
    """Part of a line of the source, trimmed. `column` is where `text` starts."""

    number: int
    column: int
    text: str

    @property
    def span(self) -> Span:
        return Span(self.number, self.column, self.number, self.column + len(self.text))


@dataclass(frozen=True, slots=True)
class Statement:
    """A formal line with the deeper-indented lines below it. Comments and blank lines are left out."""

    keyword: str
    lines: tuple[Line, ...]
    """The first starts with the keyword. All have passed through `ordc.base.files.plain`."""
    address: str
    """Of the provision that it sits under; empty above the first section."""

    @property
    def span(self) -> Span:
        return self.lines[0].span.through(self.lines[-1].span)

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A run of printed words. A `term` is the heading of a definition; a `table` has a row on each line."""

    kind: Literal["prose", "term", "table"]
    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(frozen=True, slots=True)
class Provision:
    """A section, or a marked part of one."""

    address: str
    marker: Line
    """As printed: `(a)`, `A.`, or a section's number."""
    title: str
    """A section's heading, without its number; empty below that level."""
    parent: str
    """Empty for a section, unless it lies within another, as § 4.2.1 does within § 4.2."""
    depth: int
    """0 for a section."""
    index: int
    end: int
    """`Document.provisions[index:end]` is this provision and its marked parts."""
    body: tuple[Paragraph | Statement, ...]
    """In the order printed. Words that resume after its children come last; their line numbers tell."""
    heading: Line | None = None
    """Where `title` stands."""
    through: str = ""
    """The last number of a heading that covers several, as `§§ 12-6—12-9. Reserved.` does."""
    instrument: str = ""
    """The name of the charter, appendix or the like that holds it; empty in the main text."""
    nested: int = 0
    """How many provisions after `end` belong to sections within this one."""

    @property
    def reach(self) -> int:
        """`Document.provisions[index:reach]` is this provision and all that lies within it."""
        return self.end + self.nested

    @property
    def text(self) -> str:
        """Its own words on one line, without its marker, formal lines or children."""
        words = [self.title, *(part.text for part in self.body if isinstance(part, Paragraph))]
        return " ".join(filter(None, words))


@dataclass(frozen=True, slots=True)
class Division:
    """A heading above the sections, such as `ARTICLE IV. Signs`. It has no address."""

    heading: Line
    body: tuple[Paragraph, ...]
    before: int
    """The index of the section that follows it."""


@dataclass(frozen=True, slots=True)
class Document:
    path: str
    lines: tuple[str, ...]
    """Every line of the source, as saved."""
    header: Mapping[str, tuple[Line, ...]]
    """The words after each key of the header, `ordinance` among them, through `plain`."""
    preamble: tuple[Paragraph | Statement, ...]
    """What stands between the header and the first section."""
    provisions: tuple[Provision, ...]
    """In the order printed, sections included."""
    by_address: Mapping[str, Provision]
    statements: tuple[Statement, ...]
    """Every formal line but the header, in order."""
    divisions: tuple[Division, ...] = ()
    is_imported: bool = False
    """Whether its words are a town's own, as `ordc import` found them."""

    def setting(self, key: str) -> str:
        """A value from the header, or nothing."""
        return " ".join(line.text for line in self.header.get(key, ()))


Status = Literal["ok", "missing", "outside", "external"]
"""In this text; no such provision; in this code but not this text; in another body of law."""


@dataclass(frozen=True, slots=True)
class Target:
    """One printed entry of a citation: the `(h)` or the `(l)` of `§ 4C(h) through (l)`."""

    address: str
    """In full, as the printed words give it."""
    span: Span
    """Just this entry, without the word before it. In `paragraph (2) of subsection (a)`, just the `(2)`."""
    provision: str
    """The address to link to, or nothing. For a reserved number, that of the heading which covers it."""
    status: Status = "ok"


@dataclass(frozen=True, slots=True)
class Citation:
    address: str
    """Of the provision that it stands in; empty above the first section."""
    text: str
    span: Span
    status: Status
    to: tuple[str, ...]
    """Every address that it covers, as printed, with ranges expanded. Empty for another body of law."""
    targets: tuple[Target, ...]
    meant: tuple[str, ...] = ()
    """What an `erratum:` says that it should cover."""
    parents: tuple[Target, ...] = ()
    """The `(a)` of `paragraph (2) of subsection (a)`; the outermost first."""

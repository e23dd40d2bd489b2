"""Lays sources end to end, so that the rest of the compiler can treat them as one text.

A line's number then tells which source it is in. An address tells too: where it could be another's, it starts with
its source's id and a colon.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, Span
from ordc.base.words import capitalized
from ordc.front.linking.gathering import File
from ordc.text.document.model import Division, Document, Line, Paragraph, Provision, Statement


@dataclass(frozen=True, eq=False)
class Source:
    file: File
    is_own: bool
    """Whether it is being compiled for its own sake, and not only used."""
    prefix: str = ""
    offset: int = 0
    """The lines before it."""
    root: str = ""
    """The address of the whole of it. Among several sources, that of a made-up provision around its sections."""

    @cached_property
    def name(self) -> str:
        return Path(self.file.document.path).name

    @cached_property
    def document(self) -> Document:
        """With its lines and addresses as they are among the others."""
        return _moved(self) if self.offset or self.prefix else self.file.document

    def placed(self, found: Diagnostic) -> Diagnostic:
        """A finding about its file, as one about the sources together."""
        return replace(found, span=_down(found.span, self.offset), address=self.qualified(found.address))

    def in_file(self, found: Diagnostic) -> Diagnostic:
        return replace(found, span=_down(found.span, -self.offset), address=found.address.removeprefix(self.prefix))

    def qualified(self, address: str) -> str:
        return address and self.prefix + address


class Layout:
    def __init__(self, own: Sequence[File], used: Sequence[File] = (), folder: Path | None = None) -> None:
        self.folder = folder
        self.sources: list[Source] = []
        apart, offset = _needing_prefix(own), 0
        for place, file in enumerate((*own, *used)):
            is_own, name = place < len(own), f"{file.id or place}:"
            root = f"{name}{place}:" if len(own) + len(used) > 1 else ""
            self.sources.append(Source(file, is_own, "" if is_own and file not in apart else name, offset, root))
            offset += len(file.document.lines)
        self.own = self.sources[: len(own)]
        self.roots = {source.root: source for source in self.sources}
        self._offsets = [source.offset for source in self.sources]
        self._seen: dict[Source | None, tuple[Source, ...]] = {}

    def at(self, span: Span) -> Source:
        return self.sources[max(0, bisect_left(self._offsets, span.line) - 1)]

    def file_at(self, span: Span) -> tuple[str, int] | None:
        """The name and offset of a place's file, unless that is the one file being compiled."""
        if len(self.sources) == 1 and not self.folder:
            return None
        source = self.at(span)
        return (source.name, source.offset) if self.folder or not source.is_own else None

    def seen_from(self, source: Source) -> tuple[Source, ...]:
        """The sources whose names and provisions one can use, itself among them."""
        key = None if source.is_own else source
        if key not in self._seen:
            reached, pending = set(), [each.file for each in (self.own if source.is_own else [source])]
            while pending:
                if (file := pending.pop()) not in reached:
                    reached.add(file)
                    pending += file.uses
            self._seen[key] = tuple(each for each in self.sources if each.file in reached)
        return self._seen[key]

    def line_in_words(self, span: Span) -> str:
        source = self.at(span)
        return f"line {span.line - source.offset}" + (f" of {source.name}" if self.own != [source] else "")

    @cached_property
    def document(self) -> Document:
        """What is being compiled, as people read it: a source, or a code with a division for each chapter."""
        if not self.folder:
            return self.own[0].document
        return replace(_joined(self.own, rooted=False), path=str(self.folder), header=self._header_of_code())

    @cached_property
    def outline(self) -> Document:
        """Every source, each under its root."""
        return _joined(self.sources, rooted=True) if len(self.sources) > 1 else self.own[0].document

    def _header_of_code(self) -> dict[str, tuple[Line, ...]]:
        """A chapter whose id is the folder's name speaks for the code."""
        assert self.folder
        name = self.folder.resolve().name or "code"
        headers = [source.document.header for source in self.own]
        chief = next((source.document.header for source in self.own if source.file.id == name), None)
        chief = headers[0] if len(headers) == 1 else chief
        title = capitalized(name.replace("-", " ").replace("_", " "))
        header: dict[str, tuple[Line, ...]] = {
            "ordinance": (Line(1, 1, title),),
            "id": (Line(1, 1, "-".join(name.split())),),
        }
        for key in ("jurisdiction", "numbering", "closed", "notice", "office"):
            header |= next(({key: each[key]} for each in headers if key in each), {})
        return header | {key: lines for key, lines in (chief or {}).items() if key not in ("uses", "closed")}


def _needing_prefix(chapters: Sequence[File]) -> set[File]:
    """The chapters that share a section's number with another, or keep other office days than the first."""
    if len(chapters) == 1:
        return set()
    counts = Counter(address for file in chapters for address in file.document.by_address)
    closed = {
        file: words
        for file in chapters
        if (words := sorted(file.document.setting("closed").casefold().replace(",", " ").split()))
    }
    usual = next(iter(closed.values()), None)
    clashing = {file for file in chapters if any(counts[address] > 1 for address in file.document.by_address)}
    return clashing | {file for file, words in closed.items() if words != usual}


def _down(span: Span | None, lines: int) -> Span | None:
    return span and replace(span, line=span.line + lines, end_line=span.end_line + lines)


def _moved(source: Source) -> Document:
    document, qualified = source.file.document, source.qualified

    def line(old: Line) -> Line:
        return Line(old.number + source.offset, old.column, old.text)

    def paragraph(old: Paragraph) -> Paragraph:
        return replace(old, lines=tuple(map(line, old.lines)))

    statements = {
        old: replace(old, lines=tuple(map(line, old.lines)), address=qualified(old.address))
        for old in document.statements
    }

    def body(parts: Iterable[Paragraph | Statement]) -> tuple[Paragraph | Statement, ...]:
        return tuple(statements[part] if isinstance(part, Statement) else paragraph(part) for part in parts)

    provisions = tuple(
        replace(
            old, address=qualified(old.address), parent=qualified(old.parent), marker=line(old.marker),
            heading=old.heading and line(old.heading), body=body(old.body),
            instrument=(source.prefix + old.instrument).rstrip(":"),
        )
        for old in document.provisions
    )  # fmt: skip
    return replace(
        document,
        header={key: tuple(map(line, lines)) for key, lines in document.header.items()},
        preamble=body(document.preamble),
        provisions=provisions,
        by_address=_by_address(provisions),
        statements=tuple(statements.values()),
        divisions=tuple(
            replace(old, heading=line(old.heading), body=tuple(map(paragraph, old.body))) for old in document.divisions
        ),
    )


def _by_address(provisions: Sequence[Provision]) -> dict[str, Provision]:
    return {provision.address: provision for provision in reversed(provisions)}


def _joined(sources: Sequence[Source], *, rooted: bool) -> Document:
    provisions: list[Provision] = []
    divisions: list[Division] = []
    documents = [source.document for source in sources]
    for source, document in zip(sources, documents, strict=True):
        title = (document.header.get("ordinance") or [Line(source.offset + 1, 1, source.name)])[0]
        if rooted:
            start, count = len(provisions), len(document.provisions)
            provisions.append(Provision(source.root, title, "", "", 0, start, start + 1, (), nested=count))
        start, root = len(provisions), source.root if rooted else ""
        divisions.append(
            Division(title, tuple(part for part in document.preamble if isinstance(part, Paragraph)), start)
        )
        divisions += (replace(old, before=old.before + start) for old in document.divisions)
        provisions += (
            replace(old, index=old.index + start, end=old.end + start, parent=old.parent or root)
            for old in document.provisions
        )
    return replace(
        documents[0],
        lines=tuple(line for document in documents for line in document.lines),
        preamble=tuple(part for document in documents for part in document.preamble if isinstance(part, Statement)),
        provisions=tuple(provisions),
        by_address=_by_address(provisions),
        statements=tuple(statement for document in documents for statement in document.statements),
        divisions=tuple(divisions),
        is_imported=any(document.is_imported for document in documents),
    )

"""The steps of an update, in order, and the account of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ordc.base.diagnostics import Diagnostic, SourceError, cite
from ordc.base.words import counted
from ordc.editor.source import Source
from ordc.editor.updating.addresses import readdressed
from ordc.editor.updating.matching import Matching
from ordc.editor.updating.stretches import Stretch
from ordc.editor.updating.weaving import Weaver, gone
from ordc.outputs.amendments.alignment import spoken
from ordc.outputs.export.printed import Printed, Table
from ordc.pipeline import compile_source
from ordc.text.document.lints.reviews import REVIEW, reason_in
from ordc.text.document.model import Document, is_rule
from ordc.text.document.reader import read_document
from ordc.text.importer import Imported, import_bytes, seal
from ordc.text.importer.blocks import quoted
from ordc.text.importer.styled import FROM_RULES, FRONT_MATTER, IN_HEADER

_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Update:
    text: str
    """The updated source."""
    moved: tuple[tuple[str, str], ...]
    """Old and new addresses."""
    changed: tuple[str, ...]
    added: tuple[str, ...]
    removed: tuple[str, ...]
    """By their old addresses."""
    reviews: tuple[tuple[int, str], ...]
    """The line of each mark that was made, and what it says."""
    notes: tuple[str, ...]
    """Of changes to the file that the source does not take."""

    def as_dict(self) -> dict[str, Any]:
        return {
            "moved": [{"old": old, "new": new} for old, new in self.moved],
            "changed": self.changed,
            "added": self.added,
            "removed": self.removed,
            "reviews": [{"line": line, "message": message} for line, message in self.reviews],
            "notes": self.notes,
        }

    def as_text(self) -> Iterator[str]:
        groups = {
            "Words changed": [cite(address) for address in self.changed],
            "New, with no rule yet": [cite(address) for address in self.added],
            "Gone": [cite(address) for address in self.removed],
            "Renumbered or moved": [f"{cite(old)} is now {cite(new)}" for old, new in self.moved],
        }
        if not any(groups.values()):
            yield "\nNo provision changed."
        for title, entries in groups.items():
            more = [f"and {len(entries) - _SHOWN:,} more, which --json lists"] if entries[_SHOWN:] else []
            yield from [f"\n{title}:", *(f"  {entry}" for entry in entries[:_SHOWN] + more)] if entries else ()
        if self.reviews:
            places = counted(len(self.reviews), "place")
            yield f'\nRules to review, in {places}. Delete each "{REVIEW.strip()}" comment when done:'
            yield from (f"  line {line}: {message}" for line, message in self.reviews)
        yield from (f"\n{note}" for note in self.notes)


def update_from_bytes(text: str, path: str, data: bytes, name: str, *, force: bool = False) -> tuple[Update, Imported]:
    """For a source and a newer file that are not on disk. `path` and `name` are what they are called."""
    imported = import_bytes(data, Path(name))
    if imported.starts and (first := first_section(text)):
        imported = import_bytes(data, Path(name), first_section=first)
    return update(text, path, imported, force=force), imported


def first_section(text: str) -> str | None:
    """Where the newer file has lost its headings, its sections are numbered from this."""
    return next((each.marker.text for each in read_document(text, "")[0].provisions if not each.instrument), None)


def update(text: str, path: str, imported: Imported, *, force: bool = False) -> Update:
    """Raises `SourceError` if the source cannot be read, or if the file holds little of it and `force` is not given."""
    body, closing = seal.parted(text)
    source = Source(body, path)
    source.require_readable()
    matching = Matching(source.document, imported.document)
    if not force:
        _require_same_law(matching)
    lines, doubts = readdressed(source, matching)
    marks = _marks(matching, doubts)
    woven = _woven(matching, lines, marks)
    woven = seal.sealed(woven) if seal.is_intact(text) and closing else woven + closing
    old_marks = Counter(line.strip() for line in source.document.lines if line.lstrip().startswith(REVIEW))
    return Update(
        woven,
        tuple(
            (each.address, new)
            for each in matching.old.provisions
            if each.address != (new := matching.became.get(each.address, each.address))
        ),
        tuple(matching.became[each.address] for each in matching.changed),
        tuple(each.address for each in matching.added),
        tuple(each.address for each in matching.removed),
        tuple(_reviews(woven, old_marks)),
        tuple(_not_taken(text, source.document, imported)),
    )


def _require_same_law(matching: Matching) -> None:
    sections = [each for each in matching.old.provisions if not each.depth]
    lost = sum(each.address not in matching.became for each in sections)
    if lost * 2 > len(sections):
        message = f"{matching.new.path} lacks {lost} of the {counted(len(sections), 'section')} of {matching.old.path}"
        help = "give the whole of the new text; or, if those sections are repealed, add --force"
        raise SourceError([Diagnostic("not-official", message, help=help)])


def _marks(matching: Matching, doubts: dict[int, str]) -> dict[Stretch, str]:
    marks = {each: gone(each) for each in matching.before if each.statements and matching.is_gone(each)}
    for stretch, reason in matching.doubts():
        if any(is_rule(statement.keyword) for statement in stretch.statements):
            is_own = reason.startswith("these") and not matching.is_gone(stretch)
            marks[stretch] = reason if is_own else marks.get(stretch, reason)
    for stretch in matching.before:
        if doubt := next((doubts[number] for number in stretch.below if number in doubts), None):
            marks[stretch] = f"{doubt} {marks.get(stretch, '').replace('these', 'These', 1)}".strip()
    return marks


def _woven(matching: Matching, lines: list[str], marks: dict[Stretch, str]) -> str:
    """The first layout that reads back as the new text, with every formal line where it was meant to go."""
    weaver = Weaver(matching, lines, marks)
    header = [lines[number - 1] for number in range(1, max(matching.before[0].words, default=0) + 1)]
    renumbered = [line for line in header if not re.match(r"\s+numbering:", line)]
    renumbered += [f"  numbering: {styles}" for styles in [matching.new.setting("numbering")] if styles]
    wanted = Counter(
        (each.keyword, home.address if (home := matching.home(stretch).owner) else "")
        for stretch in matching.before
        for each in stretch.statements
        if not matching.is_gone(stretch)
    )
    for top, keeps_layout in ((header, True), (renumbered, True), (renumbered, False)):
        text = weaver.text(top, keeps_layout=keeps_layout)
        read, _ = read_document(text, matching.old.path, imported=matching.old.is_imported)
        is_kept = not wanted - Counter((each.keyword, each.address) for each in read.statements)
        if is_kept and _outline(read) == _outline(matching.new):
            return text
    message = f"{matching.old.path} was left as it is, because the new words and its rules would not read back together"
    help = 'run "ordc fmt" on it and try again; if that fails, this is a fault in ordc: please report it'
    raise SourceError([Diagnostic("import-unverified", message, help=help)])


def _outline(document: Document) -> list[tuple[str, str]]:
    return [(provision.address, spoken(provision.text)) for provision in document.provisions]


def _reviews(text: str, earlier: Counter[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        if (words := line.strip()).startswith(REVIEW):
            earlier[words] -= 1
            if earlier[words] < 0:
                yield number, reason_in(words)


def _not_taken(text: str, old: Document, imported: Imported) -> Iterator[str]:
    """An exported file prints the header and the tables of rules, but an edit to those is no edit to the words."""
    if any(aside.reason == IN_HEADER for aside in imported.set_aside):
        for key in FRONT_MATTER:
            if spoken(words := imported.document.setting(key)) != spoken(old.setting(key)) and words:
                yield f'The file\'s "{key}:" is {quoted(words, 80)}. The header of the source was left as it is.'
    rows = [aside for aside in imported.set_aside if aside.reason == FROM_RULES]
    if not rows or (compiled := compile_source(text, old.path)).errors:
        return
    cells = [table for table in Printed(old, compiled.program).blocks(old.statements) if isinstance(table, Table)]
    known = {spoken(table.caption) for table in cells}
    known |= {spoken(" ".join(run.text for cell in row for run in cell)) for table in cells for row in table.rows}
    for row in (row for row in rows if spoken(row.text) not in known):
        yield f'{quoted(row.text, 80)} differs from the "table:" rule that it was printed from. Edit that rule by hand.'

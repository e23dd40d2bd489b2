"""The steps of an update, in order, and the account of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from ordc.base.diagnostics import Diagnostic, SourceError, cite
from ordc.base.words import capitalized, counted
from ordc.editor.code import in_its_code
from ordc.editor.source import Source
from ordc.editor.updating.addresses import named_elsewhere, readdressed
from ordc.editor.updating.doubts import doubts, stale_citations
from ordc.editor.updating.exported import edits_to_header, edits_to_tables
from ordc.editor.updating.matching import Matching
from ordc.editor.updating.weaving import GOES_ON, Weaver, gone, retired_from
from ordc.outputs.amendments.alignment import spoken
from ordc.text.document.lints.reviews import REVIEW, reason_in
from ordc.text.document.model import Document, Statement, is_rule
from ordc.text.document.reader import read_document
from ordc.text.importer import Imported, import_bytes, seal
from ordc.text.importer.pipeline import NO_NUMBERS

_SHOWN = 20
_MOST_ADDED = 10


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
    stale: tuple[tuple[str, str], ...] = ()
    """The address of each provision whose words cite a number that no longer means what it did, and how."""

    def as_dict(self) -> dict[str, Any]:
        return {
            "moved": [{"old": old, "new": new} for old, new in self.moved],
            "changed": self.changed,
            "added": self.added,
            "removed": self.removed,
            "reviews": [{"line": line, "message": message} for line, message in self.reviews],
            "notes": self.notes,
            "stale_citations": [{"address": address, "message": message} for address, message in self.stale],
        }

    def as_text(self) -> Iterator[str]:
        groups = {
            "Words changed": [cite(address) for address in self.changed],
            "New, with no rule yet": [cite(address) for address in self.added],
            "Gone": [cite(address) for address in self.removed],
            "Renumbered or moved": [f"{cite(old)} is now {cite(new)}" for old, new in self.moved],
            "Citations left behind": [f"{cite(address)}: {message}" for address, message in self.stale],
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
    imported = imported_for(text, partial(import_bytes, data, Path(name)))
    return update(text, path, imported, force=force), imported


def imported_for(text: str, read: Callable[..., Imported]) -> Imported:
    """The newer file as `read` imports it for this source: its own chapter, numbered like it if headings are lost."""
    document = read_document(text, "")[0]
    imported = read(chapter=document.setting("ordinance"))
    first = next((each.marker.text for each in document.provisions if not each.instrument), None)
    is_counted = any(guess.message.startswith(NO_NUMBERS) for guess in imported.guesses)
    return read(first_section=first) if is_counted and first else imported


def update(text: str, path: str, imported: Imported, *, force: bool = False, on_disk: bool = False) -> Update:
    """Raises `SourceError` if the source cannot be read, or if the file holds little of it and `force` is not given.

    A source that is `on_disk` is read with the other chapters in its folder.
    """
    body, closing = seal.parted(text)
    source = in_its_code(Source(body, path)) if on_disk else Source(body, path)
    source.require_readable()
    matching = Matching(source.document, imported.document)
    if not force:
        _require_same_law(matching)
    lines, misnamed = readdressed(source, matching)
    stale = list(stale_citations(matching))
    marks = _marks(matching, [*misnamed.items(), *((citation.span.line, reason) for citation, reason in stale)])
    notes = [*edits_to_header(source.document, imported), *named_elsewhere(source, matching)]
    for line, reason in edits_to_tables(source, imported):
        if line:
            marks[line] = f"{reason} {capitalized(marks.get(line, ''))}".strip()
        else:
            notes.append(reason)
    if _outside(matching.old) != _outside(matching.new):
        notes.append("The words outside the sections changed: the preamble, or the headings of chapters.")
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
        tuple(
            twin.address
            for each in matching.old.provisions
            if (twin := matching.twin(each)) and matching.reads_otherwise(each, twin)
        ),
        tuple(each.address for each in matching.added),
        tuple(each.address for each in matching.removed),
        tuple(_reviews(woven, old_marks)),
        tuple(notes),
        tuple((matching.became[citation.address], reason) for citation, reason in stale),
    )


def _require_same_law(matching: Matching) -> None:
    sections = [each for each in matching.old.provisions if not each.depth]
    lost = sum(each.address not in matching.became for each in sections)
    if lost * 2 > len(sections):
        message = f"{matching.new.path} lacks {lost} of the {counted(len(sections), 'section')} of {matching.old.path}"
        help = "give the whole of the new text; or, if those sections are repealed, add --force"
        raise SourceError([Diagnostic("not-official", message, help=help)])
    if (added := sum(not each.depth for each in matching.added)) > max(2 * len(sections), _MOST_ADDED):
        message = f"{matching.new.path} has {added} sections that {matching.old.path} lacks, and may be the whole code"
        help = "give just the chapter that the source holds; or, to take them all in, add --force"
        raise SourceError([Diagnostic("not-official", message, help=help)])


def _marks(matching: Matching, by_line: Iterable[tuple[int, str]]) -> dict[int, str]:
    """What to say above the first formal line of each paragraph."""
    reasons = {each: [gone(matching, each)] for each in matching.before if each.statements and matching.is_gone(each)}
    for stretch, reason in doubts(matching):
        if any(is_rule(statement.keyword) for statement in stretch.statements):
            reasons.setdefault(stretch, [reason])
    holders = {number: each for each in matching.before if each.statements for number in (*each.words, *each.below)}
    for number, reason in by_line:
        if number in holders and reason not in reasons.setdefault(holders[number], []):
            reasons[holders[number]].insert(0, reason)
    return {
        stretch.statements[0].span.line: " ".join([first, *map(capitalized, rest)])
        for stretch, (first, *rest) in reasons.items()
    }


def _woven(matching: Matching, lines: list[str], marks: dict[int, str]) -> str:
    """The first layout that reads back as the new text, with every formal line where it was meant to go."""
    weaver = Weaver(matching, lines, marks)
    header = [lines[number - 1] for number in range(1, max(matching.before[0].words, default=0) + 1)]
    renumbered = [line for line in header if not re.match(r"\s+numbering:", line)]
    renumbered += [f"  numbering: {styles}" for styles in [matching.new.setting("numbering")] if styles]
    wanted = Counter(
        (each.keyword, home.address if (home := matching.home(stretch).owner) else "")
        for stretch in matching.before
        for each in stretch.statements
        if each not in retired_from(matching, stretch)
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
    return [(provision.address, spoken(provision.text.replace("|", " "))) for provision in document.provisions]


def _reviews(text: str, earlier: Counter[str]) -> Iterator[tuple[int, str]]:
    lines = [line.strip() for line in text.split("\n")]
    for number, line in enumerate(lines, 1):
        if line.startswith(REVIEW):
            earlier[line] -= 1
            rest = takewhile(lambda each: each.startswith(GOES_ON), lines[number : number + _SHOWN])
            if earlier[line] < 0:
                yield number, reason_in(" ".join([line, *(each.removeprefix(GOES_ON) for each in rest)]))


def _outside(document: Document) -> list[str]:
    texts = [part.text for part in document.preamble if not isinstance(part, Statement)]
    for division in document.divisions:
        texts += [division.heading.text, *(part.text for part in division.body)]
    return spoken(" ".join(texts)).split()

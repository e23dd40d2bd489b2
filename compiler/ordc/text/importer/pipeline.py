"""The steps of an import, in order."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter
from pathlib import Path

from ordc.base.collector import collector_paused
from ordc.base.diagnostics import SourceError, cite
from ordc.base.files import read_bytes
from ordc.text.document.model import MAIN, Document
from ordc.text.document.reader import read_document
from ordc.text.importer import verify, writer
from ordc.text.importer.blocks import Block, Guess, Ledger, Progress, SetAside, quoted, squeeze
from ordc.text.importer.decimals import shorten_decimals
from ordc.text.importer.divisions import unwrap_divisions
from ordc.text.importer.formats import read_blocks
from ordc.text.importer.formats.glyphs import settle_private
from ordc.text.importer.instruments import bind
from ordc.text.importer.menus import strip_menus
from ordc.text.importer.naming import title_of, town_of
from ordc.text.importer.outline import Outlined, outline, starts_provision
from ordc.text.importer.parts import Head, Part
from ordc.text.importer.pieces import holds_list
from ordc.text.importer.recovery import cited_first_number, numbers_from, section_starts
from ordc.text.importer.regroup import (
    attach_markers,
    free_headings,
    free_markers,
    hyphenate_headings,
    part_articles,
    part_footnotes,
    part_sections,
    single_markers,
)
from ordc.text.importer.sections import cut
from ordc.text.importer.starts import (
    NOT_A_SECTION,
    Start,
    first_words,
    is_section_number,
    read_corrections,
    section_number,
)
from ordc.text.importer.stranded import gather_stranded
from ordc.text.importer.styled import chapter_of, stated_outline, states_outline
from ordc.text.importer.tables import rebuild_tables

NO_NUMBERS = "the file prints no section numbers"


@dataclass(frozen=True, slots=True)
class Imported:
    text: str
    """The source."""
    document: Document
    """The source as read back."""
    set_aside: tuple[SetAside, ...]
    guesses: tuple[Guess, ...]
    origins: tuple[int, ...]
    unit: str
    """What a place in the user's file counts: `line`; `paragraph` in a Word file; `page` in a PDF."""
    words: int
    """How many words of the user's file were accounted for."""
    starts: tuple[Start, ...]
    """The sections whose headings the file does not print."""
    unread: tuple[Guess, ...] = ()
    """Those of the guesses that tell of something printed which is not in the source."""

    def origin(self, line: int) -> int:
        """The place in the user's file that a line of the source came from."""
        return self.origins[min(max(line, 1), len(self.origins)) - 1]


def import_document(
    path: str | os.PathLike[str],
    *,
    first_section: str | None = None,
    sections: Path | None = None,
    progress: Progress = lambda share: None,
    chapter: str = "",
) -> Imported:
    """Read a text, Markdown, HTML, Word or PDF file. `sections` is a list of section starts to follow.

    Of an exported folder, only the source whose title is `chapter` is read, if there is one.
    """
    data = read_bytes(Path(path), SourceError)
    return import_bytes(
        data,
        Path(path),
        first_section=first_section,
        sections=sections,
        progress=progress,
        chapter=chapter,
        on_disk=True,
    )


@collector_paused()
def import_bytes(
    data: bytes,
    path: Path,
    *,
    first_section: str | None = None,
    sections: Path | None = None,
    progress: Progress = lambda share: None,
    chapter: str = "",
    on_disk: bool = False,
) -> Imported:
    """`path` names the file. If it is `on_disk`, a web page's style sheets are looked for beside it."""
    ledger = Ledger(str(path), lambda share: progress(0.3 * share), folder=path.parent if on_disk else None)
    if first_section is not None and not is_section_number(first_section := section_number(first_section)):
        ledger.refuse(
            "bad-section-start", f'"{first_section}" is not a section number', "write it as in 12-1 or 5.04.010"
        )
    blocks = settle_private(chapter_of(read_blocks(data, path.suffix.lower(), ledger), chapter), ledger)
    if not blocks:
        ledger.refuse("no-text", f"{path} has no words in it", "check that it is the right file, and was saved in full")
    printed = verify.tokens(block.text for block in blocks)
    already_aside = len(ledger.set_aside)
    settings: dict[str, str] = {}
    starts: list[Start] = []
    if states_outline(blocks) and not sections:
        settings, outlined = stated_outline(blocks, ledger)
    else:
        outlined, starts = _inferred(blocks, first_section, sections, ledger, progress)
    outlined = bind(outlined, ledger)
    settings = settings or {"ordinance": title_of(outlined, ledger), "jurisdiction": town_of(outlined, ledger)}
    for table in (passage for part in outlined for passage in part.passages if passage.kind == "table"):
        table.align()
    lines = writer.body(outlined)
    _account_for_headings(outlined, ledger)
    kept = [*(text for _, text in lines), *(aside.text for aside in ledger.set_aside[already_aside:])]
    verify.require_words(blocks, printed, verify.tokens(kept), ledger)
    words = verify.count_words(printed)
    progress(0.85)
    header, text, document = _read_back(path, outlined, lines, settings, ledger)
    progress(1)
    origins = (*[1] * len(header), *(line for line, _ in lines))
    set_aside = tuple(sorted(ledger.set_aside, key=attrgetter("line")))
    guesses = tuple(sorted(ledger.guesses, key=attrgetter("line")))
    unread = tuple(sorted(ledger.unread, key=attrgetter("line")))
    return Imported(text, document, set_aside, guesses, origins, ledger.unit, words.total(), tuple(starts), unread)


def _inferred(
    blocks: list[Block], first_section: str | None, sections: Path | None, ledger: Ledger, progress: Progress
) -> tuple[list[Outlined], list[Start]]:
    blocks = list(part_footnotes(strip_menus(free_headings(blocks), ledger)))
    blocks = unwrap_divisions(list(part_articles(blocks, ledger)))
    blocks = [free_markers(block) for block in single_markers(blocks, ledger)]
    blocks = attach_markers(gather_stranded(list(part_sections(hyphenate_headings(blocks))), ledger))
    parts, starts = _parts(shorten_decimals(blocks, ledger), first_section, sections, ledger)
    outlined = _outlined(parts, ledger, lambda share: progress(0.4 + 0.4 * share))
    if starts and not (first_section or sections):
        return _numbered_by_citations(outlined, starts, ledger)
    return outlined, starts


def _parts(
    blocks: list[Block], first_section: str | None, sections: Path | None, ledger: Ledger
) -> tuple[list[Part], list[Start]]:
    corrected = read_corrections(sections).locate(blocks) if sections else {}
    given = {index: start for index, start in corrected.items() if start.number != NOT_A_SECTION}
    heads = {index: Head(blocks[index].line, start.number, start.title) for index, start in given.items()}
    parts = cut(blocks, heads, corrected.keys() - given.keys(), ledger, are_lost=bool(first_section))
    parts = [replace(part, blocks=rebuild_tables(part.blocks, ledger)) for part in parts]
    printed = [part.head.number for part in parts if part.head and not part.head.stands_alone]
    opening = parts[0].blocks
    is_marked = any(map(starts_provision, opening))
    if given or (printed and (first_section is None or first_section in printed)):
        return parts, list(given.values())
    if printed and not is_marked:
        ledger.guess(0, f"the file prints its own section numbers, so {first_section} was not used")
        return parts, []
    if not (first_section or is_marked or any(block.kind == "heading" for block in opening)):
        ledger.guess(0, "no heading or marker was found, so all the text stands outside any section")
        return parts, []
    recovered, starts = _recovered(opening, first_section or "1", ledger)
    return recovered + parts[1:], starts


def _recovered(blocks: list[Block], first: str, ledger: Ledger) -> tuple[list[Part], list[Start]]:
    evidence = section_starts(blocks)
    cuts = [*sorted(evidence), len(blocks)]
    parts, starts = [Part(None, blocks[: cuts[0]])], []
    for number, (start, end) in zip(numbers_from(first), pairwise(cuts), strict=False):
        block = blocks[start]
        title = squeeze(block.text) if block.kind == "heading" else ""
        own = blocks[start + bool(title) : end]
        parts.append(
            Part(Head(block.line, number, title), [replace(each, wrapped=False) for each in own[:1]] + own[1:])
        )
        starts.append(Start(number, title, first_words(blocks, start)))
        ledger.guess(block.line, f"a section starts at {quoted(block.text, 40)}: {evidence[start]}")
    return parts, starts


def _outlined(parts: list[Part], ledger: Ledger, progress: Progress) -> list[Outlined]:
    may_run_in = not any(sum(map(starts_provision, part.blocks)) > 1 for part in parts)
    marked = [block for part in parts for block in part.blocks if starts_provision(block)]
    nests_in_line = sum(map(holds_list, marked)) >= max(5, len(marked) / 10)
    outlined = []
    for done, part in enumerate(parts):
        progress(done / len(parts))
        outlined.append(outline(part, ledger, may_run_in=may_run_in, nests_in_line=nests_in_line))
    return outlined


def _numbered_by_citations(
    parts: list[Outlined], starts: list[Start], ledger: Ledger
) -> tuple[list[Outlined], list[Start]]:
    first = cited_first_number(parts[1:])
    reason = (
        f"{cite(first)}, which fits the text's own citations best"
        if first
        else "1; give --first-section to correct that"
    )
    ledger.guess(0, f"{NO_NUMBERS}, so they are counted from {reason}")
    starts = [replace(start, number=number) for start, number in zip(starts, numbers_from(first or "1"), strict=False)]
    pairs = zip(parts[1:], starts, strict=True)
    return [
        parts[0],
        *(replace(part, head=replace(part.head, number=start.number)) for part, start in pairs if part.head),
    ], starts


def _account_for_headings(parts: list[Outlined], ledger: Ledger) -> None:
    seen = set()
    instrument = MAIN
    for part in parts:
        instrument = part.instrument or instrument
        if not (head := part.head):
            continue
        if head.label and not writer.heading(head).startswith(head.label) and not _is_plain(head):
            ledger.put_aside(head.line, "labels of headings, now written with §", head.label)
        if (instrument, head.number) in seen:
            ledger.guess(head.line, f"{cite(head.number)} heads a second section; citations will go to the first")
        seen.add((instrument, head.number))


def _is_plain(head: Head) -> bool:
    """Whether its label holds nothing but its number, which the new heading gives again."""
    return head.label.strip("§ .:-–—") == head.number


def _read_back(
    path: Path, parts: list[Outlined], lines: list[writer.Written], settings: dict[str, str], ledger: Ledger
) -> tuple[list[str], str, Document]:
    """Where the markers alone would lead the reader to another outline, the header tells it to follow the indents."""
    meant = writer.meant(parts)
    for as_indented in (False, True):
        header = writer.header(path, parts, settings, as_indented=as_indented)
        text = "\n".join([*header, *(text for _, text in lines), ""])
        document, _ = read_document(text, str(path), imported=True)
        if (read := verify.read_back(document)) == meant:
            break
    verify.require_same(meant, read, ledger)
    return header, text, document

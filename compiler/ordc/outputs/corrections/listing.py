"""The list of corrections that a clerk hands to the governing body."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, Span, cite
from ordc.base.files import write_file
from ordc.base.words import capitalized, counted, listed, printable
from ordc.outputs.printed import written
from ordc.outputs.printed.model import HEADINGS, TITLE, Block, Paragraph, Printout, Run, paragraph, table
from ordc.text.document.addresses import section_of
from ordc.text.document.checks import Findings, by_harm
from ordc.text.document.dismissals import ABOUT_WORDS
from ordc.text.document.model import Document
from ordc.text.document.numbering import instrument_name
from ordc.text.document.passages import printed
from ordc.text.document.syntax import pattern

_CONTEXT_WORDS = 9
_OF_THE_COPY = "unread-outline"
_UNUSED = "unused-term"
_QUALIFIED = re.compile(rf"§ ({pattern('instrument')}):")


@dataclass(frozen=True, slots=True)
class Correction:
    number: int
    place: str
    before: str
    words: str
    """The printed words at fault; `before` and `after` are those around them."""
    after: str
    fault: str
    proposal: str


@dataclass(frozen=True, slots=True)
class Part:
    heading: str
    note: str
    columns: tuple[str, ...]
    corrections: list[Correction]


@dataclass(frozen=True, slots=True)
class CorrectionList:
    title: str
    notes: list[str]
    parts: list[Part]


def write_corrections(path: Path, document: Document, findings: Findings) -> None:
    write_file(path, written(printout(correction_list(document, findings)), path.suffix))


def printout(corrections: CorrectionList) -> Printout:
    blocks: list[Block] = [paragraph(corrections.title, TITLE), *map(paragraph, corrections.notes)]
    for part in corrections.parts:
        rows: list[Sequence[str | list[Run]]] = [part.columns]
        for each in part.corrections:
            quoted = [Run(each.before), Run(each.words, bold=True), Run(each.after)]
            place, fault, proposal = map(_in_words, (each.place, each.fault, each.proposal))
            rows.append([str(each.number), place, quoted, fault, proposal])
        blocks += [paragraph(part.heading, HEADINGS[1]), Paragraph([Run(part.note)], keep_with_next=True), table(rows)]
    return Printout(corrections.title, blocks, margin=0.75, landscape=True, header=corrections.title)


def correction_list(document: Document, findings: Findings) -> CorrectionList:
    about_law = [each for each in findings.standing if each.code in ABOUT_WORDS and each.code != _OF_THE_COPY]
    certain = by_harm([*(each for each in about_law if each.severity == "error"), *findings.acknowledged])
    probable = by_harm([each for each in about_law if each.severity == "warning" and each.code != _UNUSED])
    unused = [each for each in about_law if each.code == _UNUSED]
    remarks = [
        _sentence(part) for each in findings.standing if each.code == _OF_THE_COPY for part in (each.message, each.help)
    ]
    columns = ("#", "Provision", "As printed", "What is wrong", "Proposed correction")
    groups: list[tuple[str, str, tuple[str, ...], Iterable[Correction]]] = [
        ("Certain", "These words cannot be right as printed. A repair is proposed only where it is safe.", columns,
         (_correction(document, each, _proposal(document, each)) for each in certain)),
        ("Probable", "These look like slips. Someone who knows what was intended should decide.", columns,
         (_correction(document, each, _proposal(document, each)) for each in probable)),
        ("Unused definitions", "Look in any table, map or form that this copy lacks before removing one.", columns,
         _unused(document, unused)),
        ("Considered and dismissed", "These were raised and set aside. No action is proposed.",
         (*columns[:3], "What was raised", "Why it was dismissed"),
         (_correction(document, *each) for each in findings.dismissed)),
    ]  # fmt: skip
    parts: list[Part] = []
    for heading, note, headings, entries in groups:
        first = 1 + sum(len(part.corrections) for part in parts)
        if rows := [replace(entry, number=number) for number, entry in enumerate(entries, first)]:
            parts.append(Part(heading, note, headings, rows))
    notes = (*_notes(document, len(certain), len(probable), len(unused)), _in_words(" ".join(remarks)))
    title = f"Proposed corrections: {document.setting('ordinance') or Path(document.path).stem}"
    return CorrectionList(printable(title), [printable(note) for note in notes if note], parts)


def _notes(document: Document, certain: int, probable: int, unused: int) -> list[str]:
    sections = [each.address for each in document.provisions if not each.depth]
    is_one_run = len(sections) > 1 and not any(each.instrument for each in document.provisions)
    extent = f", §§ {sections[0]} to {sections[-1]}," if is_one_run else ""
    kinds = ((certain, "certain fault"), (probable, "probable fault"), (unused, "unused definition"))
    counts = [counted(count, kind) for count, kind in kinds if count]
    return [
        document.setting("jurisdiction"),
        f"A check of {Path(document.path).name}{extent} found {listed(counts) or 'nothing to correct'}.",
        document.setting("notice"),
        "The check covers cross-references, numbering, defined terms, names and figures. It was made by a program and "
        "is not legal advice. Nothing here changes the law until it is enacted.",
    ]


def _unused(document: Document, found: Sequence[Diagnostic]) -> Iterator[Correction]:
    """A row for each section, since a list of definitions often has dozens."""
    for section, group in groupby(found, lambda each: section_of(document, each.address)):
        first, *rest = group
        if not rest:
            yield _correction(document, first, _sentence(first.help))
            continue
        terms = "; ".join(printed(document, each.span) for each in (first, *rest) if each.span)
        fault = f"These {len(rest) + 1} terms are defined and never used."
        proposal = "Remove the definitions, or use their words where they are meant."
        yield Correction(0, cite(section), "", printable(terms), "", fault, proposal)


def _in_words(text: str) -> str:
    """
    >>> _in_words("§ appendix-b:4.23 and § article-xii:4")
    'Appendix B § 4.23 and Article XII § 4'
    """
    return _QUALIFIED.sub(lambda match: f"{instrument_name(match[1])} § ", text)


def _proposal(document: Document, finding: Diagnostic) -> str:
    if finding.replacement and finding.span:
        return f"Strike “{printed(document, finding.span)}” and insert “{finding.replacement}”."
    return _sentence(finding.help)


def _correction(document: Document, finding: Diagnostic, proposal: str) -> Correction:
    before, words, after = _in_context(document, finding.span) if finding.span else ("", "", "")
    place = cite(finding.address) if finding.address else "Preamble"
    return Correction(0, place, *map(printable, (before, words, after, _sentence(finding.message), proposal)))


def _in_context(document: Document, span: Span) -> tuple[str, str, str]:
    start = document.lines[span.line - 1][max(0, span.column - 300) : span.column - 1].lstrip().removeprefix("\\")
    end = document.lines[span.end_line - 1][span.end_column - 1 : span.end_column + 300].rstrip()
    leading, trailing = start.split(" "), end.split(" ")
    before = "… " * (len(leading) > _CONTEXT_WORDS) + " ".join(leading[-_CONTEXT_WORDS:])
    after = " ".join(trailing[:_CONTEXT_WORDS]) + " …" * (len(trailing) > _CONTEXT_WORDS)
    return before, printed(document, span), after


def _sentence(words: str) -> str:
    curled = re.sub(r'"([^"]*)"', r"“\1”", capitalized(words))
    return curled if curled.endswith((".", "?", ".”")) else f"{curled}."

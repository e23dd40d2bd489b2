"""The list of corrections that a clerk hands to the governing body."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, Span, cite
from ordc.base.files import write_file
from ordc.base.words import capitalized, counted, listed, printable
from ordc.outputs.printed import written
from ordc.outputs.printed.model import HEADINGS, TITLE, Block, Paragraph, Printout, Run, paragraph, table
from ordc.text.document.checks import Findings, by_harm
from ordc.text.document.dismissals import ABOUT_WORDS
from ordc.text.document.model import Document
from ordc.text.document.passages import printed

_CONTEXT_WORDS = 9
_OF_THE_COPY = "unread-outline"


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
            rows.append([str(each.number), each.place, quoted, each.fault, each.proposal])
        blocks += [paragraph(part.heading, HEADINGS[1]), Paragraph([Run(part.note)], keep_with_next=True), table(rows)]
    return Printout(corrections.title, blocks, margin=0.75, landscape=True, header=corrections.title)


def correction_list(document: Document, findings: Findings) -> CorrectionList:
    about_law = [finding for finding in findings.standing if finding.code in ABOUT_WORDS]
    certain = by_harm([*(each for each in about_law if each.severity == "error"), *findings.acknowledged])
    probable = by_harm([each for each in about_law if each.severity == "warning" and each.code != _OF_THE_COPY])
    remarks = [_sentence(each.message) for each in findings.standing if each.code == _OF_THE_COPY]
    columns = ("No.", "Provision", "As printed", "What is wrong", "Proposed correction")
    groups: list[tuple[str, str, tuple[str, ...], Iterable[tuple[Diagnostic, str]]]] = [
        ("Certain", "These words cannot be right as printed. A repair is proposed only where it is safe.", columns,
         ((each, _proposal(document, each)) for each in certain)),
        ("Probable", "These look like slips. Someone who knows what was intended should decide.", columns,
         ((each, _proposal(document, each)) for each in probable)),
        ("Considered and dismissed", "These were raised and set aside. No action is proposed.",
         (*columns[:3], "What was raised", "Why it was dismissed"), findings.dismissed),
    ]  # fmt: skip
    parts: list[Part] = []
    for heading, note, headings, entries in groups:
        first = 1 + sum(len(part.corrections) for part in parts)
        if rows := [_correction(document, number, *entry) for number, entry in enumerate(entries, first)]:
            parts.append(Part(heading, note, headings, rows))
    notes = (*_notes(document, len(certain), len(probable)), *remarks)
    title = f"Proposed corrections: {document.setting('ordinance') or Path(document.path).stem}"
    return CorrectionList(
        printable(title),
        [printable(note) for note in notes if note],
        parts,
    )


def _notes(document: Document, certain: int, probable: int) -> list[str]:
    sections = [provision.address for provision in document.provisions if not provision.depth]
    extent = f", §§ {sections[0]} to {sections[-1]}" if len(sections) > 1 else ""
    counts = [
        counted(count, f"{kind} fault") for count, kind in ((certain, "certain"), (probable, "probable")) if count
    ]
    return [
        document.setting("jurisdiction"),
        f"A check of {Path(document.path).name}{extent} found {listed(counts) or 'nothing to correct'}.",
        document.setting("notice"),
        "The check covers cross-references, numbering, defined terms, names and figures. It was made by a program and "
        "is not legal advice. Nothing here changes the law until it is enacted.",
    ]


def _proposal(document: Document, finding: Diagnostic) -> str:
    if finding.replacement and finding.span:
        return f"Strike “{printed(document, finding.span)}” and insert “{finding.replacement}”."
    return _sentence(finding.help)


def _correction(document: Document, number: int, finding: Diagnostic, proposal: str) -> Correction:
    before, words, after = _in_context(document, finding.span) if finding.span else ("", "", "")
    place = cite(finding.address) if finding.address else "Preamble"
    return Correction(number, place, *map(printable, (before, words, after, _sentence(finding.message), proposal)))


def _in_context(document: Document, span: Span) -> tuple[str, str, str]:
    start = document.lines[span.line - 1][max(0, span.column - 300) : span.column - 1].lstrip().removeprefix("\\")
    end = document.lines[span.end_line - 1][span.end_column - 1 : span.end_column + 300].rstrip()
    leading, trailing = start.split(" "), end.split(" ")
    before = "… " * (len(leading) > _CONTEXT_WORDS) + " ".join(leading[-_CONTEXT_WORDS:])
    after = " ".join(trailing[:_CONTEXT_WORDS]) + " …" * (len(trailing) > _CONTEXT_WORDS)
    return before, printed(document, span), after


def _sentence(words: str) -> str:
    curled = re.sub(r'"([^"]*)"', r"“\1”", capitalized(words))
    return curled if curled.endswith((".", "?")) else f"{curled}."

"""Every place where a source names a provision: in its prose, its formal lines, its notes and its comments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ordc.base.diagnostics import Span
from ordc.base.files import plain
from ordc.editor.edits import span_in
from ordc.editor.source import Source
from ordc.front.syntax.lexer import Lexeme
from ordc.text.document.addresses import ancestors, descend, resolve, section_of, section_splits, split_markers
from ordc.text.document.citing.errata import ERRATUM, JOINER, apply_errata
from ordc.text.document.citing.sections import Sections
from ordc.text.document.citing.targets import Found, find_citations
from ordc.text.document.dismissals import DISMISS
from ordc.text.document.model import Document, Line, Statement, Target
from ordc.text.document.passages import Passage, passages

Kind = Literal["prose", "formal", "note", "loose"]
"""In the law's words; an address that the compiler reads; in a reading, question or label; or something that only
may be a citation, or is not ours to change: a lone "(a)" in a note, or anything in a comment or a quoted choice."""

_RANGE_WORDS = ("to", "through")
_BARE = re.compile(
    r"(?<![\w.)\]-])(?:\d[\w.-]*\w|[A-Za-z](?=[(\[])|[(\[][\w-]{1,5}[)\]])(?:[(\[][\w-]{1,5}[)\]]|\.?\w+)*"
)


@dataclass(frozen=True, slots=True)
class Reference:
    kind: Kind
    here: str
    span: Span
    targets: tuple[Target, ...]
    range_ends: tuple[int, ...] = ()
    """Which of the targets close a range."""
    parents: tuple[Target, ...] = ()
    meant: tuple[str, ...] = ()
    """What an erratum says that it should cover."""


def references(
    source: Source, document: Document | None = None, line: int | None = None, others: Sequence[Document] | None = None
) -> list[Reference]:
    """In the order printed. A target in another source has that one's id before its address, and no `provision`.

    Another `document` over the same lines reads them against another numbering, and its prose as if it stood alone.
    `others` stand in for the other sources. Given a `line`, the formal lines that stand elsewhere are passed over.
    """
    others = [each.document for each in source.others] if others is None else others
    words = passages(document) if document else source.reading.passages
    sections = Sections(document or source.document, words, () if document else others)
    document = document or source.document
    cited = find_citations(document, words, sections)
    apply_errata(document, cited, sections)
    found = [_of_citation("prose", each) for each in cited]
    for statement in filter(None, [source.statement_at(line)]) if line else document.statements:
        tokens = source.scan(statement).tokens
        formal = [*_in_rule(document, statement, tokens), *_in_text_line(document, statement)]
        found += (replace(each, targets=tuple(_among(others, at) for at in each.targets)) for each in formal)
        for kind, span in _free_words(statement, tokens):
            found += _in_note(kind, sections, statement.address, lines_at(statement, span))
    for address, comment in _comments(document):
        found += _in_note("loose", sections, address, [comment])
    misprints = {(each.here, each.targets[0].address) for each in found if each.meant and each.targets}
    # A note beside a misprint most likely quotes it.
    found = [
        replace(each, kind="loose")
        if each.kind == "note" and (each.here, each.targets[0].address) in misprints
        else each
        for each in found
        if each.targets
    ]
    return sorted(found, key=lambda each: each.span)


def _among(others: Sequence[Document], target: Target) -> Target:
    """An address that is not in this text is sought in the others, as the compiler does."""
    for other in () if target.provision else others:
        prefix = f"{other.setting('id')}:"
        if address := resolve(other, target.address.replace(prefix, "", 1), ""):
            return Target(prefix + address, target.span, "", "ok")
    return target


def within(other: Document, target: Target) -> str:
    """The address that a target has in another source; nothing, if it does not lead there."""
    prefix = f"{other.setting('id')}:"
    return target.address[len(prefix) :] if not target.provision and target.address.startswith(prefix) else ""


def as_within(other: Document, reference: Reference) -> Reference:
    """As if it stood in the other source. Its targets that lie anywhere else lead nowhere."""

    def moved(target: Target) -> Target:
        address = within(other, target)
        status = target.status if address else "outside"
        return Target(address, target.span, address if address in other.by_address else "", status)

    meant = tuple(each.removeprefix(f"{other.setting('id')}:") for each in reference.meant)
    targets, parents = tuple(map(moved, reference.targets)), tuple(map(moved, reference.parents))
    return replace(reference, targets=targets, parents=parents, meant=meant)


def _of_citation(kind: Kind, found: Found) -> Reference:
    citation = found.citation
    ends = tuple(index for index, item in enumerate(found.mention.items) if item.ends_range)
    return Reference(kind, citation.address, citation.span, citation.targets, ends, citation.parents, citation.meant)


Written = tuple[str, Span, str]
"""An entry of a list of addresses, its place, and the word that joins it to the one before."""


def _of_list(kind: Kind, document: Document, here: str, entries: Sequence[Written]) -> Reference:
    targets: list[Target] = []
    ends, previous = [], ""
    for text, span, joiner in entries:
        if text.startswith("this "):
            previous = section_of(document, here) if text == "this section" else ""
            continue
        ends += [len(targets)] if joiner in _RANGE_WORDS and targets else []
        previous = resolve(document, text, here, previous, joiner in _RANGE_WORDS) or ""
        targets.append(Target(previous or text, span, previous, "ok" if previous else "missing"))
    return Reference(kind, here, entries[0][1].through(entries[-1][1]), tuple(targets), tuple(ends))


def _in_rule(document: Document, statement: Statement, tokens: Sequence[Lexeme]) -> Iterator[Reference]:
    lists: list[list[Written]] = []
    last = -3
    for index, token in enumerate(tokens):
        if token.type == "ADDRESS" or _is_this(token):
            joiner = tokens[index - 1].text
            if index - last != 2 or joiner not in (",", "and", ", and", *_RANGE_WORDS):
                lists.append([])
            lists[-1].append((token.text, token.span, joiner))
            last = index
    return (_of_list("formal", document, statement.address, entries) for entries in lists)


def _is_this(token: Lexeme) -> bool:
    return token.text.startswith("this ") and token.type not in ("NAME", "TEXT", "LINE")


def _in_text_line(document: Document, statement: Statement) -> Iterator[Reference]:
    pattern, group = (ERRATUM, "meant") if statement.keyword == "erratum" else (DISMISS, "address")
    match = (
        pattern.fullmatch(statement.text.partition(" because:")[0].rstrip())
        if statement.keyword in ("erratum", "dismiss")
        else None
    )
    if not match or not match[group]:
        return
    position = match.start(group)
    for written in match[group].split(" except "):
        parts, entries = JOINER.split(written.rstrip(",")), []
        for joiner, text in zip(["", *parts[1::2]], parts[::2], strict=True):
            position = statement.text.index(text, position)
            entries.append((text, span_in(statement.lines, position, position + len(text)), joiner or ""))
            position += len(text)
        reference = _of_list("formal", document, statement.address, entries)
        yield replace(reference, targets=tuple(_perhaps_outside(document, each) for each in reference.targets))


def _perhaps_outside(document: Document, target: Target) -> Target:
    """An erratum may point beyond this text."""
    is_here = target.provision or not target.address.lstrip("§ ")[:1].isdigit()
    return target if is_here or any(section_splits(document, target.address)) else replace(target, status="outside")


def _free_words(statement: Statement, tokens: Sequence[Lexeme]) -> Iterator[tuple[Kind, Span]]:
    for token in tokens:
        if token.type in ("TEXT", "LINE"):
            yield "note", token.span
        elif token.type == "STRING" and statement.keyword != "example":
            yield "loose", token.span
    if not tokens and (reason := re.search(r" because: *(\S.*)", statement.text)):
        yield "note", span_in(statement.lines, *reason.span(1))


def lines_at(statement: Statement, span: Span) -> list[Line]:
    found = []
    for line in statement.lines:
        if span.line <= line.number <= span.end_line:
            start = span.column - line.column if line.number == span.line else 0
            end = span.end_column - line.column if line.number == span.end_line else None
            found.append(Line(line.number, line.column + start, line.text[start:end]))
    return found


def _comments(document: Document) -> Iterator[tuple[str, Line]]:
    opens = {provision.marker.number: provision.address for provision in document.provisions}
    address = ""
    for number, line in enumerate(document.lines, 1):
        address = opens.get(number, address)
        if line.lstrip().startswith("#"):
            yield address, Line(number, 1, plain(line))


def _in_note(kind: Kind, sections: Sections, here: str, lines: Sequence[Line]) -> Iterator[Reference]:
    """Encoders cite as the law does, and also by bare address, as in "C(4)(e) to (g)"."""
    document, text = sections.document, " ".join(line.text for line in lines)
    if not re.search(r"[\d(\[§]|ection|aragraph", text):
        return
    passage = Passage(document.by_address.get(here), "prose", tuple(lines), text)
    for found in find_citations(document, [passage], sections):
        mention = found.mention
        is_lone = mention.kind == "bare" and not mention.items[0].number
        if not is_lone:
            yield _of_citation(kind, found)
            text = text[: mention.start] + "_" * (mention.end - mention.start) + text[mention.end :]
    lists: list[list[Written]] = []
    end = 0
    for match in _BARE.finditer(text):
        joiner = JOINER.fullmatch(text[end : match.start()].replace(" or ", " and ")) if lists else None
        if not joiner or (match[0][0].isdigit() and joiner[1] not in _RANGE_WORDS):
            lists.append([])
        lists[-1].append((match[0], passage.span(*match.span()), (joiner and joiner[1]) or ""))
        end = match.end()
    for entries in lists:
        bare = _of_bare(kind, document, here, entries)
        yield bare if bare.targets else _of_other(kind, sections, here, entries[0])


def _of_other(kind: Kind, sections: Sections, here: str, entry: Written) -> Reference:
    """With no marker, a bare number is more often a figure than another source's section."""
    others = [
        each.document
        for each in sections.others
        if (split := next(section_splits(each.document, entry[0]), None)) and split[1]
    ]
    target = _among(others, Target(entry[0], entry[1], "", "missing"))
    return Reference(kind, here, entry[1], (target,) if target.status == "ok" else ())


def _of_bare(kind: Kind, document: Document, here: str, entries: Sequence[Written]) -> Reference:
    """Only what is certainly an address counts: "2.5" and "10-12" are more often figures than sections."""
    first = entries[0][0]
    numbered = next(section_splits(document, first), None) if first[0].isdigit() else None
    pieces = [] if first[0].isdigit() else split_markers(first)
    if numbered and (numbered[1] or "-" in first):
        kind = kind if numbered[1] or first.count("-") > 1 else "loose"
    elif len(pieces) < 2 or not resolve(document, first, here):
        kind = "loose"
        near = (descend(document, base.address, pieces) for base in ancestors(document, here) if pieces)
        found = next(filter(None, near), None)
        entries = [(found.address, *entries[0][1:]), *entries[1:]] if found else []
    if not entries:
        return Reference(kind, here, Span(0, 0, 0, 0), ())
    entries = [entries[0], *(entry for entry in entries[1:] if not entry[0].replace(".", "").isdigit())]
    reference = _of_list(kind, document, here, entries)
    return reference if all(target.provision for target in reference.targets) else replace(reference, kind="loose")

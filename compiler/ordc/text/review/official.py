"""Lines up the enacted text with a source, by address."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, SourceError, cite
from ordc.base.words import listed
from ordc.text.document.addresses import ancestors, children
from ordc.text.document.fingerprints import fingerprint, recorded
from ordc.text.document.model import Document, Paragraph, Provision, Statement, is_rule
from ordc.text.review.texts import open_text

_NAMED_RULES = 12


def official_words(document: Document, path: str | os.PathLike[str]) -> Mapping[str, str]:
    """The enacted words of each provision of the source that has any, a paragraph or a table's row to a line."""
    official = read_official(document, path)
    words = {address: provision_words(official.by_address[address]) for address in _shared(document, official)}
    return {address: text for address, text in words.items() if text}


def read_official(
    document: Document, path: str | os.PathLike[str], first_section: str | None = None, sections: Path | None = None
) -> Document:
    """Where the file has lost its headings, its sections are numbered from the source's first."""
    assumed = document.provisions[0].address if document.provisions and not (first_section or sections) else None
    text = open_text(path, first_section, sections)
    official = text.document
    if assumed and text.imported and text.imported.starts and assumed != text.imported.starts[0].number:
        renumbered = open_text(path, assumed).document
        official = max(renumbered, official, key=lambda each: len(_shared(document, each)))
    if not _shared(document, official):
        message = f"{path} holds none of the provisions of {document.path}"
        help = f'check that it is the right file; "ordc outline {path}" shows how it is read'
        raise SourceError([Diagnostic("not-official", message, help=help)])
    return official


def _shared(document: Document, official: Document) -> list[str]:
    return [address for address in document.by_address if address in official.by_address]


def provision_words(provision: Provision) -> str:
    lines = [provision.title]
    for part in provision.body:
        if isinstance(part, Paragraph):
            lines += [line.text for line in part.lines] if part.kind == "table" else [part.text]
    return "\n".join(filter(None, lines))


def check_official(document: Document, official: Document) -> Iterator[Diagnostic]:
    """Provisions that only one of the two texts has, and official words that are no longer those recorded."""
    prints = {address: fingerprint(provision) for address, provision in official.by_address.items()}
    homes: dict[str, list[str]] = {}
    for address, each in prints.items():
        homes.setdefault(each, []).append(address)
    notes = {each.address: each for each in document.statements if each.keyword == "official" and recorded(each)}
    for address, provision in document.by_address.items():
        note = notes.get(address)
        if note and recorded(note) != prints.get(address):
            yield _changed(document, provision, note, address in prints, homes.get(recorded(note), []))
        elif address not in prints and (not provision.depth or provision.parent in prints):
            message, help = f"the official text has no {cite(address)}", "compare the numbering of the two"
            yield Diagnostic("not-in-official", message, provision.marker.span, address, help, "warning")
        if address in prints:
            yield from _left_out(document, official, provision)


def _changed(document: Document, provision: Provision, note: Statement, exists: bool, homes: list[str]) -> Diagnostic:
    place = cite(provision.address)
    message = f"the official words of {place} have changed" if exists else f"the official text no longer has {place}"
    if len(homes) == 1:
        message += f", and the recorded ones now stand at {cite(homes[0])}"
    if rules := _rules_resting_on(document, provision):
        named = [_name(rule) for rule in rules[:_NAMED_RULES]]
        message += f"; review {listed(named + [f'{len(rules) - len(named)} more'] * (len(rules) > len(named)))}"
    help = "bring the source into line, then run this check again with --record" if exists else "remove or renumber it"
    return Diagnostic("official-changed", message, note.span, provision.address, help)


def _rules_resting_on(document: Document, provision: Provision) -> list[Statement]:
    """Its own and those below, which its words lead in to; failing those, the nearest above, which encode it."""
    groups = [document.provisions[provision.index : provision.end]]
    groups += [(above,) for above in ancestors(document, provision.parent)]
    for group in groups:
        parts = (part for each in group for part in each.body)
        if rules := [part for part in parts if isinstance(part, Statement) and is_rule(part.keyword)]:
            return rules
    return []


def _name(rule: Statement) -> str:
    words = rule.lines[0].text.split(" when ")[0].split(", ")[0]
    return f'"{words if len(words) <= 60 else words[:59] + "…"}" (line {rule.span.line})'


def _left_out(document: Document, official: Document, provision: Provision) -> Iterator[Diagnostic]:
    """A source may give a section's heading alone, or sum up a list; but a list that it spells out should be whole."""
    if provision.end == provision.index + 1:
        return
    items = children(official, official.by_address[provision.address])
    if absent := [cite(item.address) for item in items if item.address not in document.by_address]:
        message = f"the official text has {listed(absent)}, which the source leaves out"
        yield Diagnostic("not-in-source", message, provision.marker.span, provision.address, "add it", "warning")

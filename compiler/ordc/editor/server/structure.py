"""The outline that an editor shows beside a source, and folds it by."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from ordc.base.diagnostics import Span, cite
from ordc.front.syntax.declared import declared_name
from ordc.text.document.model import Document, Paragraph, Provision, Statement

_STANDS_APART = ("example", "claim")


@dataclass(slots=True)
class Part:
    kind: str
    """`section`, `provision`, `term`, or the keyword of a formal line."""
    name: str
    detail: str
    label: Span
    last_line: int
    parts: list[Part] = field(default_factory=list)


def outline(document: Document) -> list[Part]:
    top = list(_listed(document.preamble))
    open_parts: list[Part] = []
    for provision in document.provisions:
        del open_parts[provision.depth :]
        part = _of_provision(provision)
        (open_parts[-1].parts if open_parts else top).append(part)
        open_parts.append(part)
        for above in open_parts:
            above.last_line = max(above.last_line, part.last_line)
        top += _listed(_closing(provision))
    return sorted(top, key=lambda part: part.label)


def _closing(provision: Provision) -> tuple[Paragraph | Statement, ...]:
    """The examples at the margin, which belong to no provision."""
    body, count = provision.body, len(provision.body)
    while (
        count
        and isinstance(last := body[count - 1], Statement)
        and last.keyword in _STANDS_APART
        and last.span.column == 1
    ):
        count -= 1
    return body[count:]


def _of_provision(provision: Provision) -> Part:
    body = provision.body[: len(provision.body) - len(_closing(provision))]
    last = max([provision.marker.number, *(part.lines[-1].number for part in body)])
    if provision.depth:
        kind, name, detail = "provision", provision.marker.text, provision.text[:80]
    else:
        kind, name, detail = "section", cite(provision.address), provision.title
    return Part(kind, name, detail, provision.marker.span, last, list(_listed(body)))


def _listed(body: tuple[Paragraph | Statement, ...]) -> Iterator[Part]:
    for each in body:
        first = each.lines[0]
        if isinstance(each, Paragraph):
            kind, name = "term", first.text if each.kind == "term" else ""
        elif each.keyword in _STANDS_APART:
            kind, name = each.keyword, first.text.partition(":")[2].strip()
        else:
            kind, name = each.keyword, declared_name(each)[0]
        if name:
            yield Part(kind, name, kind, first.span, each.lines[-1].number)


def folds(document: Document) -> list[tuple[int, int]]:
    """The first and last line of each provision and formal line that has more than one."""
    found = {statement.span.line: statement.span.end_line for statement in document.statements}
    pending = outline(document)
    while pending:
        part = pending.pop()
        found[part.label.line] = max(part.last_line, found.get(part.label.line, 0))
        pending += part.parts
    return sorted((first, last) for first, last in found.items() if last > first)

"""The steps of renumbering, in order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ordc.base.diagnostics import Diagnostic, Span, cite, in_order
from ordc.editor.edits import Edit, Edited
from ordc.editor.references import references
from ordc.editor.renumbering import review
from ordc.editor.renumbering.earlier import counterparts, misfit, parents_by_key
from ordc.editor.renumbering.following import followers
from ordc.editor.renumbering.former import Former, former_numbering
from ordc.editor.renumbering.markers import Gaps, Markers, count_sections
from ordc.editor.renumbering.outline import Node, read_outline, with_stand_ins
from ordc.editor.renumbering.rewriting import Recitation, cannot_reword, plan, recite
from ordc.editor.source import Source
from ordc.text.document.checks import findings
from ordc.text.document.model import Document
from ordc.text.document.numbering import Numbering, read_numbering

_OF_SEQUENCE = ("skipped-number", "repeated-number")
_OF_WORDING = ("not-this", "wrong-direction")


@dataclass(frozen=True, slots=True)
class Move:
    """A provision's old and new addresses. One is None if it is new, or deleted."""

    old: str | None
    new: str | None


@dataclass(frozen=True, slots=True)
class Renumbering(Recitation):
    moves: tuple[Move, ...]
    elsewhere: tuple[Recitation, ...]
    """The other sources that cite what has moved."""


def is_evidence(earlier: str, source: Source) -> bool:
    """Whether the provisions of `source` still carry the markers that they had in `earlier`."""
    numbering = _numbering(source.document)
    old = read_outline(earlier.split("\n"), numbering)
    return bool(old.children) and not misfit(old, read_outline(source.document.lines, numbering))


def renumber(source: Source, earlier: str | None = None, *, alone: bool = False) -> Renumbering:
    """Raises `SourceError` rather than guess."""
    numbering = _numbering(source.document)
    old = None if earlier is None else read_outline(earlier.split("\n"), numbering)
    now = read_outline(source.document.lines, numbering, parents_by_key(old) if old else None)
    if old:
        count_sections(old.children)
    markers = Markers(now, counterparts(old, now) if old else {}, numbering, _gaps(source, now))
    if markers.faults:
        raise source.refusal(markers.faults)
    marked = source.with_text(Edited(source.document.lines, _marker_edits(source, markers)).text)
    _require_numbers(marked)
    marked.require_readable()
    _require_outline(source, now, marked.document)
    former = former_numbering(marked.document, now, markers.was)
    cited = references(marked, former.document)
    cited = list(review.unless_mended(cited, former, marked.document, earlier)) if earlier else cited
    faults = list(review.lost_targets(cited, former, bool(old)))
    faults += review.backward_ranges(cited, former, marked.document, marked.document)
    rewrites = [plan(each, former, marked.document, marked.document) for each in cited if each.kind != "loose"]
    done = recite(marked, cited, [] if faults else rewrites, former, marked.document, references)
    faults += [cannot_reword(each) for each in rewrites if each.reference.parents and not each.is_sure]
    if faults:
        raise source.refusal(_as_saved(fault, source, marked, former) for fault in faults)
    result, moves = done.result, tuple(_moves(former))
    _require_outline(source, now, result.document)
    _require_same_rules(source, marked, result)
    reviews = [*done.reviews, *_of_wording(former, result.document), *_perhaps_sections(now, result.document)]
    elsewhere = tuple(followers(result, former)) if moves and not alone else ()
    return Renumbering(result, done.citations, tuple(in_order(reviews)), moves, elsewhere)


def _numbering(document: Document) -> Numbering:
    return read_numbering(document.setting("numbering"))[0]


def _gaps(source: Source, now: Node) -> Gaps:
    """The new provisions are taken out, so that only the old sequence is judged."""
    lines, new_lines = with_stand_ins(source.document.lines)
    for number in new_lines:
        lines[number - 1] = "\\New"
    document = Source("\n".join(lines), source.path).document
    found = findings(document, thorough=True)
    depths = {(each.marker.number, each.depth) for each in document.provisions}
    misread = {node.marker.number for node in now.below() if (node.marker.number, node.depth) not in depths}
    shuffled = {child.marker.number for node in [now, *now.below()] if _is_shuffled(node) for child in node.children}
    queried = {each.span.line for each in found.standing if each.span and each.code in _OF_SEQUENCE}
    dismissed = {each.span.line for each, _ in found.dismissed if each.span and each.code in _OF_SEQUENCE}
    return Gaps(queried | misread | shuffled, dismissed)


def _is_shuffled(node: Node) -> bool:
    ordinals = [child.count.ordinal for child in node.children if not child.is_new]
    return ordinals != sorted(ordinals)


def _marker_edits(source: Source, markers: Markers) -> Iterator[Edit]:
    for node, marker in markers.given.items():
        after = source.document.lines[node.marker.number - 1][node.marker.span.end_column - 1 :]
        yield Edit(node.marker.span, marker + " " * (node.is_new and after[:1].isalnum()))
        if node in markers.through:
            number = node.marker.number
            column = source.document.lines[number - 1].index(node.through, node.marker.span.end_column - 1) + 1
            yield Edit(Span(number, column, number, column + len(node.through)), markers.through[node])


def _require_numbers(marked: Source) -> None:
    help = "it needs a blank line above it, and the heading of a section somewhere before it"
    if unplaced := [replace(fault, help=help) for fault in marked.layout_faults if fault.code == "new-marker"]:
        raise marked.refusal(unplaced)


def _require_outline(source: Source, now: Node, document: Document) -> None:
    read = [provision.depth for provision in document.provisions]
    nodes = list(now.below())
    wrong = [node for node, depth in zip(nodes, [*read, -1], strict=False) if node.depth != depth]
    if wrong or len(read) != len(nodes):
        message = "once renumbered, this provision would not be read at the level where it seems to stand"
        help = "indent it as far as its siblings, with a blank line above it"
        raise source.refusal([Diagnostic("unsure-numbering", message, (wrong or nodes)[0].marker.span, help=help)])


def _require_same_rules(source: Source, before: Source, after: Source) -> None:
    def rules(version: Source) -> list[list[tuple[str, str]]]:
        scans = (version.scan(statement).tokens for statement in version.document.statements)
        return [[(t.type, "" if t.type in ("ADDRESS", "TEXT", "LINE") else t.text) for t in tokens] for tokens in scans]

    for statement, old, new in zip(before.document.statements, rules(before), [*rules(after), None], strict=False):
        if old != new:
            message = "with its new addresses, this line would be read differently"
            help = "write its addresses in full, with their section's number, and run the command again"
            raise source.refusal([Diagnostic("unsure-numbering", message, statement.lines[0].span, help=help)])


def _as_saved(fault: Diagnostic, source: Source, marked: Source, former: Former) -> Diagnostic:
    """A fault found after the markers were changed, at its place in the file, which still has the old ones."""
    span = fault.span
    assert span

    def column(line: int, column: int) -> int:
        return column + len(source.document.lines[line - 1]) - len(marked.document.lines[line - 1])

    span = replace(span, column=column(span.line, span.column), end_column=column(span.end_line, span.end_column))
    return replace(fault, span=span, address="" if fault.address in former.added else fault.address)


def _moves(former: Former) -> Iterator[Move]:
    for old, new in former.became.items():
        if old != new:
            yield Move(None if old in former.added else old, new)
    for provision in former.document.provisions:
        if provision.address not in former.became:
            yield Move(provision.address, None)


def _perhaps_sections(now: Node, result: Document) -> Iterator[Diagnostic]:
    for node, provision in zip(now.below(), result.provisions, strict=True):
        if node.is_new and node.depth == 1 and not node.indent and node.parent and node.parent.children == [node]:
            message = f"the new provision has become the only one in {cite(provision.parent)}"
            help = 'if a new section was meant, head it "§ [new]. Title."'
            yield Diagnostic("review", message, provision.marker.span, provision.address, help, "warning")


def _of_wording(former: Former, result: Document) -> Iterator[Diagnostic]:
    """Words such as "above" and "this section", which a move can make untrue."""
    for span, address, message in review.changed_sections(former, result):
        yield Diagnostic("review", message, span, address, "check that it says what is meant", "warning")
    if list(former.became) != [each.address for each in former.document.provisions if each.address in former.became]:
        found = findings(result, thorough=True).standing
        yield from (replace(each, code="review", severity="warning") for each in found if each.code in _OF_WORDING)

"""Rewrites the addresses in formal lines, so that each still names the provision that it named."""

from __future__ import annotations

from collections.abc import Iterator

from ordc.base.diagnostics import cite
from ordc.editor.edits import Edit, text_at
from ordc.editor.references import Reference, references
from ordc.editor.renumbering.spellings import spellings
from ordc.editor.source import Source
from ordc.editor.updating.matching import Matching
from ordc.text.document.addresses import ancestors, resolve
from ordc.text.document.model import Target

GONE = "former"
"""Put before the address of a provision that is gone, so that it cannot name the one that took its number."""


def readdressed(source: Source, matching: Matching) -> tuple[list[str], dict[int, str]]:
    """The source's lines with their new addresses; and, by line, what needs a second look."""
    lines = list(source.document.lines)
    doubts: dict[int, str] = {}
    edits: list[Edit] = []
    homes = {
        statement.address: home.address if (home := matching.home(stretch).owner) else ""
        for stretch in matching.before
        for statement in stretch.statements
    }
    for reference in references(source):
        if reference.kind in ("formal", "note"):
            edits += _edits(reference, homes.get(reference.here, ""), matching)
            doubts.update((reference.span.line, doubt) for doubt in _doubts(reference, matching))
    for edit in sorted(edits, key=lambda each: each.span, reverse=True):
        span, line = edit.span, lines[edit.span.line - 1]
        if span.end_line == span.line:
            lines[span.line - 1] = line[: span.column - 1] + edit.text + line[span.end_column - 1 :]
        else:
            lines[span.line - 1] = line[: span.column - 1] + edit.text
            end = lines[span.end_line - 1]
            lines[span.end_line - 1] = end[: len(end) - len(end.lstrip())] + end[span.end_column - 1 :].lstrip()
    return lines, doubts


def named_elsewhere(source: Source, matching: Matching) -> Iterator[str]:
    """Other files are left as they are, so each of their lines that names a provision which moved is pointed out."""
    moved = {f"{source.id}:{each.address}": each.address for each in matching.old.provisions}
    moved = {name: address for name, address in moved.items() if matching.became.get(address) != address}
    others = [*source.code.chapters, *source.code.users] if source.code and moved else []
    for other in (each for each in others if each.place != source.place):
        for target in (target for reference in references(other) for target in reference.targets):
            if address := moved.get(target.address):
                fate = f"is now {cite(goal)}" if (goal := matching.became.get(address)) else "is gone"
                yield f"{other.path}:{target.span.line} names what was {cite(address)}, which {fate}. Mend it by hand."


def _edits(reference: Reference, here: str, matching: Matching) -> Iterator[Edit]:
    old, new, previous = matching.old, matching.new, ""
    for position, target in enumerate(reference.targets):
        if not _is_held(target):
            continue
        printed = text_at(old.lines, target.span)
        if (goal := matching.became.get(target.provision)) is None:
            if reference.kind == "formal":
                yield Edit(target.span, f"{GONE}:{target.provision}")
            continue
        options = spellings(printed, ancestors(old, target.provision), ancestors(new, goal))
        if reference.kind == "formal":
            is_end = position in reference.range_ends
            fitting = (each for each in (printed, *options) if resolve(new, each, here, previous, is_end) == goal)
            written = next(fitting, options[-1])
        else:
            written = printed if goal == target.provision else options[0]
        previous = goal
        if written != printed:
            yield Edit(target.span, written)


def _doubts(reference: Reference, matching: Matching) -> Iterator[str]:
    held = [target.provision for target in reference.targets if _is_held(target)]
    for address in held:
        if address not in matching.became:
            yield f"a line below names what was {cite(address)}, which is gone."
            return
    for end in reference.range_ends if len(held) == len(reference.targets) and reference.kind == "formal" else ():
        first, last = (matching.old.by_address[address] for address in held[end - 1 : end + 1])
        covered = {matching.became.get(each.address) for each in matching.old.provisions[first.index : last.reach]}
        first, last = (matching.new.by_address[matching.became[each.address]] for each in (first, last))
        if covered - {None} != {each.address for each in matching.new.provisions[first.index : last.reach]}:
            yield f"the range from {cite(first.address)} to {cite(last.address)} now covers other provisions."


def _is_held(target: Target) -> bool:
    return bool(target.provision) and target.provision == target.address

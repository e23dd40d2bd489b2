"""What renumbering refuses to guess, and what it asks a person to look over."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from ordc.base.diagnostics import Diagnostic, Span, cite
from ordc.base.words import listed
from ordc.editor.references import Reference
from ordc.editor.renumbering.former import Former
from ordc.text.document.addresses import between, section_of
from ordc.text.document.dismissals import dismiss, read_dismissals
from ordc.text.document.model import Document, Target
from ordc.text.document.numbering import leading_markers
from ordc.text.document.passages import printed

_THIS_SECTION = re.compile(r"\bthis\s+section\b", re.IGNORECASE)


def follows_its_target(reference: Reference, target: Target, former: Former) -> bool:
    is_there = target.provision == target.address and target.provision in former.became
    return is_there and not _is_corrected(reference, target)


def lost_targets(cited: Sequence[Reference], former: Former, knows_earlier: bool) -> Iterator[Diagnostic]:
    """Without an earlier text, a citation that was always broken looks the same as one whose target is gone."""
    document = former.document
    found = []
    for reference in cited:
        for target in reference.targets if reference.kind != "loose" else ():
            is_missing = (
                target.status == "missing" and reference.kind != "note" and not _is_corrected(reference, target)
            )
            if is_lost(reference, target, former) or (is_missing and not knows_earlier):
                message = f'"{printed(document, reference.span)}" cites {cite(target.address)}, which is not there now'
                help = "cite another provision, by its old number, or take the citation out"
                help += (
                    "" if knows_earlier else "; if it was moved, or never existed, give the earlier text with --since"
                )
                found.append(Diagnostic("missing-target", message, reference.span, reference.here, help))
    standing, _ = dismiss(document, found, read_dismissals(document.statements, document)[0])
    return (fault for fault in standing if fault.code == "missing-target")


def is_lost(reference: Reference, target: Target, former: Former) -> bool:
    """Whether the target has been deleted, or lay within something that has."""
    is_missing = target.status == "missing" and reference.kind != "note"
    address = _deepest(former, target.address) if is_missing else target.provision
    return _is_deleted(former, address) and not _is_corrected(reference, target)


def _is_corrected(reference: Reference, target: Target) -> bool:
    return bool(reference.meant) and target.address not in reference.meant


def _is_deleted(former: Former, address: str) -> bool:
    return bool(address) and address not in former.became


def _deepest(former: Former, address: str) -> str:
    """The innermost former provision that the address starts with."""
    for end in range(len(address), 0, -1):
        splits_label = address[end - 1 : end + 1].isdigit() and end < len(address)
        if address[:end] in former.document.by_address and not splits_label:
            return address[:end]
    return ""


def unless_mended(
    cited: Sequence[Reference], former: Former, renumbered: Document, earlier: str
) -> Iterator[Reference]:
    """Two provisions can change places with no change of marker. A citation of one that has been edited since, as an
    earlier run would have done, may already be right, so it is only put up for review."""
    moved = set()
    for old in former.document.provisions:
        new = renumbered.by_address.get(former.became.get(old.address, ""))
        if new and (old.parent in moved or former.became.get(old.parent, "") != new.parent):
            moved.add(old.address)
    swapped = moved & {former.became[address] for address in moved}
    old_words = "".join(earlier.split())
    for reference in cited:
        if reference.here not in former.added and any(target.provision in swapped for target in reference.targets):
            line = renumbered.lines[reference.span.line - 1].lstrip()
            markers = leading_markers(line)
            if "".join(line[markers[-1][1] if markers else 0 :].split()) not in old_words:
                reference = replace(reference, kind="loose")
        yield reference


def backward_ranges(
    cited: Sequence[Reference], former: Former, renumbered: Document, citing: Document
) -> Iterator[Diagnostic]:
    for reference in cited:
        for ends in _ranges(reference, former) if reference.kind in ("prose", "formal") else ():
            first, last = (former.document.by_address[end] for end in ends)
            start, end = (renumbered.by_address[former.became[end]] for end in ends)
            is_split = first.parent == last.parent and start.parent != end.parent
            if first.index < last.index and (start.index > end.index or is_split):
                message = f'the ends of "{printed(citing, reference.span)}" no longer run in order in one list'
                help = "list the provisions instead, by their old numbers, and run the command again"
                yield Diagnostic("backward-range", message, reference.span, reference.here, help)


def _ranges(reference: Reference, former: Former) -> Iterator[tuple[str, str]]:
    for index in reference.range_ends:
        first, last = reference.targets[index - 1 : index + 1]
        if follows_its_target(reference, first, former) and follows_its_target(reference, last, former):
            yield first.provision, last.provision


def doubts(reference: Reference, former: Former, renumbered: Document, read: Mapping[Span, Target]) -> Iterator[str]:
    """What to say after quoting the citation. `read` gives what each printed address leads to in the new text."""
    for first, last in _ranges(reference, former):
        covered = [former.became.get(address) for address in _inside(former.document, first, last, former.added)]
        covers = _inside(renumbered, former.became[first], former.became[last])
        if more := [cite(address) for address in covers if address not in covered]:
            yield f"now also covers {listed(more)}"
        if fewer := [cite(address) for address in covered if address and address not in covers]:
            yield f"no longer covers what is now {listed(fewer)}"
    left = [t for t in reference.targets if reference.kind == "loose" or not follows_its_target(reference, t, former)]
    drifts = (_drift(target, read[target.span].provision if target.span in read else "", former) for target in left)
    yield from islice(filter(None, drifts), 1)


def _drift(target: Target, leads_to: str, former: Former) -> str:
    """How the meaning of an address that stays as it is printed has changed."""
    near = _deepest(former, target.address)
    if leads_to and leads_to == former.became.get(target.provision):
        return ""
    accident = f"it now leads to {cite(leads_to)} by accident" if leads_to else ""
    if near and former.became.get(near) != near:
        fate = f"is now {cite(former.became[near])}" if near in former.became else "is gone"
        return "; ".join(filter(None, [f"was left as it is, though {cite(near)} {fate}", accident]))
    return f"led to no provision of this text; {accident}" if accident and not target.provision else ""


def _inside(document: Document, first: str, last: str, without: frozenset[str] = frozenset()) -> list[str]:
    found = between(document, document.by_address[first], document.by_address[last])
    return [provision.address for provision in found if provision.address not in without]


def changed_sections(former: Former, renumbered: Document) -> Iterator[tuple[Span, str, str]]:
    """Each moved provision in which "this section" has come to mean another."""
    for old, new in former.became.items():
        provision, section = renumbered.by_address[new], section_of(renumbered, new)
        has_moved = old not in former.added and former.became.get(section_of(former.document, old)) != section
        if has_moved and any(_THIS_SECTION.search(part.text) for part in provision.body):
            yield provision.marker.span, new, f'{cite(new)} has moved, so its "this section" now means {cite(section)}'

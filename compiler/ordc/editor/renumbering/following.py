"""Brings another source's citations up to date, once the source that they lead into is renumbered."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, cite
from ordc.editor.edits import text_at
from ordc.editor.references import Reference, as_within, references
from ordc.editor.renumbering import review
from ordc.editor.renumbering.former import Former
from ordc.editor.renumbering.rewriting import Recitation, cannot_reword, plan, recite
from ordc.editor.source import Source
from ordc.text.document.addresses import section_of
from ordc.text.document.model import Document, Target
from ordc.text.document.passages import printed


def followers(renumbered: Source, former: Former) -> Iterator[Recitation]:
    """One for each source that has a citation to change or to review. Raises `SourceError` rather than guess."""
    for source in renumbered.related[1:]:
        if any(each.place == renumbered.place for each in source.others):
            _require_readable(source, former)
            done = _followed(source, renumbered, former)
            if done.citations or done.reviews:
                yield done


def _followed(source: Source, renumbered: Source, former: Former) -> Recitation:
    def leading_into(document: Document, version: Source) -> list[Reference]:
        others = [document if each.place == renumbered.place else each.document for each in source.others]
        found = (as_within(document, each) for each in references(version, others=others))
        return [_without_ids(version, document, each) for each in found if any(at.address for at in each.targets)]

    now, own = renumbered.document, source.document
    cited = leading_into(former.document, source)
    if faults := [*_lost(source, cited, former), *review.backward_ranges(cited, former, now, own)]:
        raise source.refusal(faults)
    rewrites = [plan(each, former, now, own) for each in cited if each.kind != "loose"]
    done = recite(source, cited, rewrites, former, now, lambda version: leading_into(now, version))
    if faults := [cannot_reword(each) for each in rewrites if not each.is_sure]:
        raise source.refusal(faults)
    return done


def _without_ids(source: Source, document: Document, reference: Reference) -> Reference:
    """In `general:1-8A`, only what follows the colon is to be spelled anew."""
    prefix = f"{document.setting('id')}:"

    def bare(target: Target) -> Target:
        before, found, _ = text_at(source.document.lines, target.span).partition(prefix)
        skipped = len(before + found) if found and "\n" not in before else 0
        return replace(target, span=replace(target.span, column=target.span.column + skipped))

    return replace(reference, targets=tuple(map(bare, reference.targets)))


def _lost(source: Source, cited: Sequence[Reference], former: Former) -> Iterator[Diagnostic]:
    name = Path(former.document.path).name
    for reference in cited:
        for target in reference.targets if reference.kind != "loose" else ():
            if review.is_lost(reference, target, former):
                words = printed(source.document, reference.span)
                message = f'"{words}" cites {cite(target.address)}, which is no longer in {name}'
                help = "cite another provision, by its old number, or take the citation out"
                yield Diagnostic("missing-target", message, reference.span, reference.here, help)


def _require_readable(source: Source, former: Former) -> None:
    """A line that is misread could hide an address that has to change."""
    changed = [each for each in former.document.provisions if former.became.get(each.address) != each.address]
    sections = {section_of(former.document, each.address) for each in changed}
    for statement in source.document.statements:
        if any(number in statement.text for number in sections) and (faults := source.scan(statement).faults):
            raise source.refusal(faults)

"""Rewrites each citation, and reads the result again until every one leads where it did."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ordc.base.diagnostics import Diagnostic, Span, cite, in_order
from ordc.base.files import plain
from ordc.editor.edits import Edit, Edited, span_in, text_at
from ordc.editor.references import Reference
from ordc.editor.renumbering.former import Former
from ordc.editor.renumbering.review import doubts, follows_its_target
from ordc.editor.renumbering.spellings import spellings
from ordc.editor.source import Source
from ordc.text.document.addresses import ancestors, is_within
from ordc.text.document.model import Document, Statement, Target
from ordc.text.document.passages import printed

Reader = Callable[[Source], Sequence[Reference]]
"""Gives the references of a text that may lead into the renumbered source."""


@dataclass(frozen=True, slots=True)
class Recited:
    line: int
    address: str
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Recitation:
    """A source with its citations brought up to date."""

    result: Source
    citations: tuple[Recited, ...]
    reviews: tuple[Diagnostic, ...]
    """With places in `result`."""


@dataclass(slots=True)
class Entry:
    """One printed address, and the spelling of its new one that is being tried."""

    span: Span
    goal: str
    options: list[str]
    tried: int = 0

    @property
    def edit(self) -> Edit:
        return Edit(self.span, self.options[self.tried])


@dataclass(slots=True)
class Rewrite:
    reference: Reference
    entries: list[Entry]
    is_sure: bool = True
    """Whether the reader finds every target in the new words."""


def plan(reference: Reference, former: Former, renumbered: Document, citing: Document) -> Rewrite:
    """A target that does not exist, or that an erratum corrects, stays as it is printed."""

    def entry(target: Target, goal: str) -> Entry:
        old, new = ancestors(former.document, target.provision), ancestors(renumbered, goal)
        return Entry(target.span, goal, spellings(text_at(citing.lines, target.span), old, new))

    targets = [target for target in reference.targets if follows_its_target(reference, target, former)]
    entries = [entry(target, former.became[target.provision]) for target in targets]
    if reference.parents and entries:
        for each in entries:
            del each.options[max(1, len(each.options) - 1) :]
        # In "paragraph (2) of subsection (a)", the subsection is whichever now holds the paragraph.
        old = [each.address for each in ancestors(former.document, targets[0].provision)]
        new = [each.address for each in ancestors(renumbered, entries[0].goal)]
        for parent in reversed(reference.parents):
            height = old.index(parent.provision) if parent.provision in old else 0
            entries.insert(0, entry(parent, new[-1] if height == len(old) - 1 else new[min(height, len(new) - 1)]))
    return Rewrite(reference, entries)


def recite(
    source: Source, cited: Sequence[Reference], rewrites: Sequence[Rewrite], former: Former, now: Document, read: Reader
) -> Recitation:
    """`source` is the renumbered one, whose outline is `now`, or another that cites it."""
    is_own = source.document is now
    edited, result, leads = _rewritten(source, rewrites, former if is_own else None, read)
    recited, reviews = list[Recited](), list[Diagnostic]()
    unsure = {each.reference for each in rewrites if not each.is_sure}
    for each in cited:
        span, here = edited.moved(each.span), former.became.get(each.here, "") if is_own else each.here
        old, new = printed(source.document, each.span), printed(result.document, span)
        recited += [Recited(span.line, here, old, new)] if old != new else []
        ends = {at.span: leads[moved] for at in each.targets if (moved := edited.moved(at.span)) in leads}
        help = "check that it says what is meant"
        if each.meant:
            help = "its erratum still gives the provision that is meant; consider mending the printed words too"
        said = [*doubts(each, former, now, ends), *(["had to change its form"] if each in unsure else [])]
        reviews += (Diagnostic("review", f'"{new}" {words}', span, here, help, "warning") for words in said)
    return Recitation(result, tuple(recited), tuple(in_order(reviews)))


def _rewritten(
    source: Source, rewrites: Sequence[Rewrite], former: Former | None, reader: Reader
) -> tuple[Edited, Source, dict[Span, Target]]:
    """The new text; and the target that each printed address has in it. `former` is the source's own numbering."""
    while True:
        edits = [entry.edit for rewrite in rewrites for entry in rewrite.entries]
        edited = Edited(source.document.lines, [*edits, *_quotations(source.document, rewrites, former)])
        result = source.revised(edited.text)
        read = {target.span: target for each in reader(result) for target in (*each.parents, *each.targets)}
        retried = False
        for rewrite in rewrites:
            for entry in rewrite.entries if rewrite.is_sure else ():
                target = read.get(edited.moved(entry.span))
                if not target or target.provision != entry.goal:
                    _try_harder(rewrite, entry)
                    retried = True
                    break
        if not retried:
            return edited, result, read


def _try_harder(rewrite: Rewrite, wrong: Entry) -> None:
    """A later entry can give a section's number only if the first does."""
    first = rewrite.entries[0]
    if wrong.tried + 1 < len(wrong.options):
        wrong.tried += 1
    elif first.tried + 1 < len(first.options):
        for entry in rewrite.entries:
            entry.tried = 0
        first.options = first.options[-1:]
    else:
        rewrite.is_sure = False
        for entry in rewrite.entries:
            entry.tried = len(entry.options) - 1


def _quotations(document: Document, rewrites: Sequence[Rewrite], former: Former | None) -> Iterator[Edit]:
    """An erratum or a dismissal quotes the words that it is about, so it must change with them."""
    prose = [each for each in rewrites if each.reference.kind == "prose" and each.entries]
    outline = former.document if former else document
    for statement in outline.statements:
        quote = re.search('"(.*?)"', statement.text) if statement.keyword in ("erratum", "dismiss") else None
        if not quote:
            continue
        if re.match(r"dismiss: *(?:skipped|repeated)-number", statement.text):
            words = _marker_quoted(quote[1], statement, former, document) if former else None
        else:
            near = (each for each in prose if _may_quote(outline, statement, each.reference.here))
            words = next(filter(None, (_requoted(quote[1], document, each) for each in near)), None)
        if words and words != quote[1]:
            yield Edit(span_in(statement.lines, *quote.span(1)), words)


def _may_quote(document: Document, statement: Statement, here: str) -> bool:
    if statement.keyword == "erratum" or not here:
        return here == statement.address
    elsewhere = not statement.address or re.search(r'" +in ', statement.text)
    return bool(elsewhere) or is_within(document.by_address[here], document.by_address[statement.address])


def _requoted(quote: str, document: Document, rewrite: Rewrite) -> str | None:
    def one_line(span: Span) -> str:
        return " ".join(plain(text_at(document.lines, span)).split())

    def whole(words: str) -> str:
        return rf"(?<![\w-]){re.escape(words)}(?![\w(\[]|[-.]\d)"

    cited, quote = one_line(rewrite.reference.span), " ".join(quote.split())
    inner, outer = sorted((cited.lower().replace("§ ", "§"), quote.lower().replace("§ ", "§")), key=len)
    if not re.search(whole(inner), outer):
        return None
    changes = {one_line(entry.span): " ".join(entry.edit.text.split()) for entry in rewrite.entries}
    return re.sub("|".join(map(whole, changes)), lambda match: changes[match[0]], quote)


def _marker_quoted(quote: str, statement: Statement, former: Former, document: Document) -> str | None:
    bare, here = quote.lstrip("§ ").rstrip("."), former.document.by_address.get(statement.address)
    if bare in former.became:
        return quote.replace(bare, former.became[bare])
    for provision in former.document.provisions[here.index : here.end] if here else ():
        if provision.marker.text.rstrip(".") == bare and provision.address in former.became:
            return document.by_address[former.became[provision.address]].marker.text
    return None


def cannot_reword(rewrite: Rewrite) -> Diagnostic:
    reference = rewrite.reference
    message = "this citation cannot keep its form, since what it cites has moved"
    help = f'write it as "{cite(reference.targets[0].address)}", in the old numbering, and run the command again'
    return Diagnostic("unsure-numbering", message, reference.span, reference.here, help)

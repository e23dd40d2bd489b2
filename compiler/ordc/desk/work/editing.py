"""What the editor shows and offers. The meaning is the language server's; here it only changes shape."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from itertools import pairwise

from ordc.base.diagnostics import Span, cite
from ordc.base.tables import cell_spans, is_ruled, unescaped
from ordc.desk.work.drafts import Draft, Json, Opened, opened
from ordc.desk.work.reviewing import as_shown
from ordc.editor.highlighting import highlights
from ordc.editor.renumbering import arranging
from ordc.editor.renumbering import renumber as renumbering
from ordc.editor.server import symbols
from ordc.editor.server.completion import completions
from ordc.text.document.blocks import paragraphs, split_blocks
from ordc.text.document.model import Paragraph

_MOST_OFFERS = 200
_OPENING_WORDS = 90


def look(draft: Draft) -> Json:
    """How to set the text as an ordinance, and its outline. This needs no compiling."""
    file = opened(draft)
    document = file.source.document
    found = highlights(file.source)
    marks = [(*file.range(span).values(), role) for span, role in found]
    runs_on = {
        below.span.line
        for above, below in pairwise(found)
        if above.role == below.role == "words" and below.span.line == above.span.line + 1
    }
    runs_on |= {line.number for value in document.header.values() for line in value[1:]}
    provisions = [
        {
            "address": each.address,
            "cite": cite(each.address),
            "marker": each.marker.text,
            "words": each.title or each.text[:_OPENING_WORDS],
            "depth": each.depth,
            "from": file.offset(each.marker.number, each.marker.column if each.depth else 1),
        }
        for each in document.provisions
    ]
    return {
        "title": document.setting("ordinance"),
        "blocks": list(_blocks(file, runs_on)),
        "marks": marks,
        "outline": provisions,
    }


def _blocks(file: Opened, runs_on: Collection[int]) -> Iterator[Json]:
    """`joins` are the line breaks that only wrap a paragraph, each with the indentation after it.

    In a formal line, those are the breaks above the lines on which free words run on: `runs_on` has their numbers.
    """
    document = file.source.document
    divisions = {each.heading.number for each in document.divisions}
    for block in split_blocks(document.lines):
        numbers = [line.number for line in (*block.markers, *block.lines)]
        if not numbers:
            continue
        kind = "header" if block.keyword == "ordinance" else "division" if numbers[0] in divisions else block.kind
        last = numbers[0] if kind == "heading" else numbers[-1]
        parts = [] if block.kind == "formal" else list(paragraphs(block))
        wrapped = [pair for part in parts if part.kind == "prose" for pair in pairwise(part.lines)]
        wrapped += [pair for pair in pairwise(block.lines) if pair[1].number in runs_on]
        joins = [
            (file.line_end(above.number), file.offset(below.number, below.column))
            for above, below in wrapped
            if below.number == above.number + 1
        ]
        yield {"kind": kind, "from": file.offset(numbers[0]), "to": file.line_end(last), "joins": joins}
        yield from (_table(file, part) for part in parts if part.kind == "table")


def _table(file: Opened, table: Paragraph) -> Json:
    texts = [line.text for line in table.lines]
    rows = [[unescaped(row[start:end]) for start, end in cell_spans(row)] for row in texts if not is_ruled(row)]
    first, last = table.lines[0], table.lines[-1]
    place = {"from": file.offset(first.number), "to": file.line_end(last.number)}
    return {"kind": "table", **place, "joins": [], "rows": rows, "headed": len(texts) > 1 and is_ruled(texts[1])}


def hover(draft: Draft, at: int) -> Json | None:
    """What the citation, term or name there means, and where it leads."""
    file = opened(draft)
    symbol = symbols.symbol_at(file.source, file.cursor(at))
    if not symbol or not (words := symbols.explained(file.source, symbol)):
        return None
    targets = [file.located(owner.path, span) for owner, span in symbols.defined_at(file.source, symbol)[:1]]
    return file.range(symbol.span) | {"paragraphs": list(_paragraphs(words)), "target": targets[0] if targets else None}


def find(draft: Draft, address: str) -> Json | None:
    """The provision that an answer cites, in whichever source it is."""
    file = opened(draft)
    provision = file.code.layout.outline.by_address.get(address)
    return file.at_line(provision.marker.number) if provision else None


def _paragraphs(markdown: str) -> Iterator[Json]:
    from markdown_it import MarkdownIt

    for token in MarkdownIt("commonmark", {"html": False}).parse(markdown):
        if token.type == "fence":
            yield {"code": True, "runs": [{"text": token.content.rstrip()}]}
        elif token.children:
            runs = [{"text": each.content, "bold": each.level > 0} for each in token.children if each.content]
            yield {"code": False, "runs": runs}


def complete(draft: Draft, at: int) -> list[Json]:
    file = opened(draft)
    offers = completions(file.source, file.cursor(at))[:_MOST_OFFERS]
    return [file.range(span) | offer._asdict() for span, offer in offers]


def insert(draft: Draft, where: arranging.Where, address: str, words: str, title: str = "") -> Json:
    return _renumbered(draft, arranging.insert(opened(draft).source, where, address, words, title))


def move(draft: Draft, moved: str, where: arranging.Where, address: str) -> Json:
    return _renumbered(draft, arranging.move(opened(draft).source, moved, where, address))


def delete(draft: Draft, address: str) -> Json:
    return _renumbered(draft, arranging.delete(opened(draft).source, address))


def renumber(draft: Draft, earlier: Sequence[str]) -> Json:
    """After edits by hand. Of the `earlier` texts, the first that has this numbering shows what has moved."""
    source = opened(draft).source
    evidence = next((text for text in earlier if renumbering.is_evidence(text, source)), None)
    return _renumbered(draft, renumbering.renumber(source, evidence))


def _renumbered(draft: Draft, done: renumbering.Renumbering) -> Json:
    result = opened(draft).with_text(done.result.text)
    placed = (done.result.document.by_address.get(each.new or "") for each in done.moves if not each.old)
    focus: Span | None = next((each.marker.span for each in placed if each), None)
    return {
        "text": done.result.text,
        "moves": [*map(asdict, done.moves)],
        "citations": [*map(asdict, done.citations)],
        "reviews": [as_shown(result, each) for each in done.reviews],
        "elsewhere": [
            {
                "name": result.name_of(each.result.path),
                "text": each.result.text,
                "citations": [*map(asdict, each.citations)],
                "reviews": [f"In {cite(at.address)}, {at.message}" for at in each.reviews],
            }
            for each in done.elsewhere
        ],
        "focus": result.range(focus) if focus else None,
    }

"""Finds where sections start in a text that has lost its headings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ordc.document.headings import NUMBER, is_division
from ordc.document.notes import NOTE
from ordc.document.numbering import counts, leading_markers
from ordc.importer.blocks import Block
from ordc.importer.outline import Outlined, starts_provision
from ordc.importer.terms import unnumbered_terms
from ordc.importer.wraps import is_finished

_INTRODUCES = re.compile(r":$|\b(?:following|as follows|below)\b[^.]*\.$")
_CITATION = re.compile(rf"(?:§|[Ss]ection|Sec\.) ?({NUMBER})((?:[A-Z]?(?:\(\w+\)|\[\w+\])+)?)")
_LAST_NUMBER = re.compile(r"(.*?)(\d+)([A-Za-z]*)")


def section_starts(blocks: list[Block]) -> dict[int, str]:
    """The index of each block that starts a section, with the evidence."""
    paragraphs = _paragraphs(blocks)
    indexes, merged = list(paragraphs), list(paragraphs.values())
    titled = [at for at, block in enumerate(merged) if block.kind == "heading" and not is_division(block.text)]
    if len(titled) > 2:
        return {indexes[at]: "it is set as a heading" for at in titled if at + 1 not in titled}
    return {indexes[at]: evidence for at, evidence in _starts(merged)}


def _paragraphs(blocks: list[Block]) -> dict[int, Block]:
    lines: dict[int, list[str]] = {}
    for index, block in enumerate(blocks):
        is_item = leading_markers(block.text) and index and is_finished(blocks[index - 1].text)
        if lines and block.wrapped and not is_item:
            lines[next(reversed(lines))].append(block.text)
        else:
            lines[index] = [block.text]
    return {index: replace(blocks[index], text=" ".join(texts), wrapped=False) for index, texts in lines.items()}


def _starts(blocks: list[Block]) -> Iterator[tuple[int, str]]:
    terms = unnumbered_terms("", blocks, [True] * len(blocks))
    is_note = [block.kind == "note" or bool(NOTE.match(block.text)) for block in blocks]
    items = [at for at, block in enumerate(blocks) if starts_provision(block) and not is_note[at]]
    outermost = _first_marker(blocks[items[0]]) if items else ""
    anchors = sorted({*items, *terms})
    previous = -1
    in_terms = False
    for at in [*anchors, len(blocks)]:
        between = range(previous + 1, at)
        if previous in terms and len(blocks[previous].text) < 80 and blocks[previous].text[-1] != "." and between:
            between = between[1:]  # The meaning of a term that has a line to itself.
        elif previous >= 0 and between and blocks[previous].text.split(" ", 1)[-1].isupper():
            between = between[1:]
        prose = [index for index in between if _is_sentence(blocks[index]) and not is_note[index]]
        ended = [index for index in between if is_note[index] and blocks[index].text[0] == "("]
        last = blocks[prose[-1] if prose else between.start - 1].text if prose or between.start else ""
        introduced = bool(_INTRODUCES.search(last[-300:]))
        if at == len(blocks):
            restarts = True
        elif at in terms:
            restarts = not in_terms and (bool(prose) or previous < 0)
        else:
            marker = _first_marker(blocks[at])
            is_first = marker == outermost or (_opens_list(marker) and bool(ended or (prose and previous < 0)))
            is_nested = (
                not prose and not ended and (last.endswith(":") or (previous in terms and _more_terms(terms, at)))
            )
            restarts = previous < 0 or (is_first and not is_nested)
        if restarts:
            yield from _starts_before(at, blocks, prose, ended, introduced or at in terms, is_note)
        in_terms = at in terms or (in_terms and not restarts)
        previous = at


def _starts_before(
    at: int, blocks: list[Block], prose: list[int], ended: list[int], introduced: bool, is_note: list[bool]
) -> Iterator[tuple[int, str]]:
    """The sections that start in the unmarked paragraphs before a fresh list, or at the list itself."""
    if ended:
        firsts = [next((index for index in [*prose, at] if index > note), at) for note in ended]
        yield from ((index, "a history note closes the section before") for index in firsts if index < len(blocks))
        if not any(map(starts_provision, blocks[: ended[0]])) and prose and prose[0] < ended[0]:
            yield prose[0], "it is the first paragraph"
        return
    lead_in = prose.pop() if prose and introduced and at < len(blocks) else None
    for index in prose:
        if not blocks[index - 1].text.endswith(":") or index == 0:
            yield _with_history(index, blocks, is_note), "an unmarked paragraph stands alone after a finished list"
    if lead_in is not None:
        yield _with_history(lead_in, blocks, is_note), "it introduces a list that starts again"
    elif at < len(blocks):
        yield _with_history(at, blocks, is_note), "the markers start again"


def _with_history(index: int, blocks: list[Block], is_note: list[bool]) -> int:
    """eCode360 prints a section's amendments just below its heading."""
    return (
        index - 1
        if index > 1 and is_note[index - 1] and re.match(r"\[(?:Amended|Added)", blocks[index - 1].text)
        else index
    )


def _more_terms(terms: set[int], at: int) -> bool:
    return any(index in terms for index in range(at, at + 12))


def _is_sentence(block: Block) -> bool:
    return block.kind == "text" and is_finished(block.text) and " " in block.text and not is_division(block.text)


def _first_marker(block: Block) -> str:
    return block.text[: leading_markers(block.text)[0][1]]


def _opens_list(marker: str) -> bool:
    return any(count.ordinal == 1 for count in counts(marker))


def numbers_from(first: str) -> Iterator[str]:
    """
    >>> from itertools import islice
    >>> list(islice(numbers_from("7.39.090"), 2)), list(islice(numbers_from("15-8-9"), 2))
    (['7.39.090', '7.39.100'], ['15-8-9', '15-8-10'])
    """
    yield first
    match = _LAST_NUMBER.fullmatch(first)
    prefix, digits = (match[1], match[2]) if match else (f"{first}-", "0")
    step = 10 if prefix.count(".") > 1 and len(digits) == 3 and digits.endswith("0") else 1
    count = int(digits)
    while True:
        count += step
        yield f"{prefix}{count:0{len(digits)}}"


def cited_first_number(sections: list[Outlined]) -> str | None:
    """The first number under which most of the text's citations of its own subsections find them."""
    holders: dict[str, list[int]] = {}
    cited = set()
    for position, section in enumerate(sections):
        own = len(section.head.number) if section.head else 0
        for address, passage in section.addressed():
            if passage.marker:
                holders.setdefault(address[own:], []).append(position)
            cited.update(_CITATION.findall(passage.text))
    votes: Counter[str] = Counter()
    for number, markers in cited:
        if (match := _LAST_NUMBER.fullmatch(number)) and match[1]:
            prefix, digits, letter = match.groups()
            for position in holders.get(letter + markers, [])[:100]:
                if int(digits) > position:
                    votes[f"{prefix}{int(digits) - position:0{len(digits) if digits[0] == '0' else 1}}"] += 1
    (best, most), (_, next_most), *_ = [*votes.most_common(2), ("", 0), ("", 0)]
    return best if most >= 3 and most >= 1.5 * next_most else None

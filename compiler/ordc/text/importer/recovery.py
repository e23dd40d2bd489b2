"""Finds where sections start in a text that has lost its headings."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ordc.text.document.headings import NUMBER, is_division
from ordc.text.document.notes import NOTE
from ordc.text.document.numbering import counts, leading_markers
from ordc.text.importer.blocks import Block
from ordc.text.importer.outline import Outlined, starts_provision
from ordc.text.importer.terms import unnumbered_terms
from ordc.text.importer.wraps import is_finished

_AFTER_HISTORY = "a history note closes the section before"
_RESTART = "the markers start again"
_LOOK_AHEAD = 100
_INTRODUCES = re.compile(r":$|\b(?:following|as follows|below)\b[^.]*\.$")
_REFERENCE = re.compile(r" [-–—] [Ss]ee ")
_CITATION = re.compile(rf"(?:§|[Ss]ection|Sec\.) ?({NUMBER})((?:[A-Z]?(?:\(\w+\)|\[\w+\])+)?)")
_LAST_NUMBER = re.compile(r"(.*?)(\d+)([A-Za-z]*)")


def section_starts(blocks: list[Block]) -> dict[int, str]:
    """The index of each block that starts a section, with the evidence."""
    paragraphs = _paragraphs(blocks)
    indexes, merged = list(paragraphs), list(paragraphs.values())
    titled = [at for at, block in enumerate(merged) if block.kind == "heading" and not is_division(block.text)]
    if len(titled) > 2:
        return {indexes[at]: "it is set as a heading" for at in titled if at + 1 not in titled}
    starts = {indexes[at]: evidence for at, evidence in _starts(merged)}
    # Where history notes close most sections, a paragraph without one above it is only a paragraph.
    if sum(evidence == _AFTER_HISTORY for evidence in starts.values()) >= max(3, len(starts) * 0.6):
        first = min(starts)
        return {
            at: evidence for at, evidence in starts.items() if at == first or evidence in (_AFTER_HISTORY, _RESTART)
        }
    return starts


def _paragraphs(blocks: list[Block]) -> dict[int, Block]:
    lines: dict[int, list[str]] = {}
    for index, block in enumerate(blocks):
        is_item = leading_markers(block.text) and index and is_finished(blocks[index - 1].text)
        if lines and block.wrapped and not is_item:
            lines[next(reversed(lines))].append(block.text)
        else:
            lines[index] = [block.text]
    return {index: replace(blocks[index], text=" ".join(texts), wrapped=False) for index, texts in lines.items()}


@dataclass(frozen=True, slots=True)
class _Gap:
    """The unmarked paragraphs between one item or term and the next, by index."""

    prose: list[int]
    histories: list[int]
    """The notes that close a section."""
    last_words: str
    end: int


def _starts(blocks: list[Block]) -> Iterator[tuple[int, str]]:
    terms = unnumbered_terms("", blocks, [True] * len(blocks))
    items = {at for at, block in enumerate(blocks) if starts_provision(block) and not (_is_note(block) or block.tier)}
    outermost, in_terms = "", False
    inner: set[str] = set()
    for previous, at in pairwise([-1, *sorted(items | terms), len(blocks)]):
        gap = _gap(blocks, previous, at, previous in terms)
        marker = _first_marker(blocks[at]) if at in items else ""
        if previous < 0 or at == len(blocks):
            restarts = True
        elif at in terms:
            restarts = not in_terms and bool(gap.prose or gap.histories)
        elif not _opens_list(marker):
            restarts = False
        elif gap.histories:
            restarts = True
        elif not gap.prose and (gap.last_words.endswith(":") or (in_terms and _more_terms(terms, at))):
            restarts = False
            inner.add(marker)
        else:
            is_outer = marker == outermost or (marker not in inner and _outranks(marker, outermost))
            later = (_first_marker(blocks[index]) for index in range(at, at + _LOOK_AHEAD) if index in items)
            restarts = is_outer or in_terms or (bool(gap.prose) and not _goes_on(outermost, later))
        if restarts:
            outermost = marker
            yield from _starts_in(gap, blocks, is_first=previous < 0, is_term=at in terms)
        # A later item of the outermost list ends the definitions that stood inside an earlier one.
        in_terms = at in terms or (in_terms and not restarts and (not outermost or _more_terms(terms, at)))


def _gap(blocks: list[Block], previous: int, end: int, after_term: bool) -> _Gap:
    start = previous + 1
    words = blocks[previous].text if previous >= 0 else ""
    if start < end and ((after_term and len(words) < 80 and words[-1] != ".") or words.split(" ", 1)[-1].isupper()):
        start += 1  # The meaning of a term that has a line to itself.
    prose = [index for index in range(start, end) if _is_sentence(blocks[index])]
    histories = [index for index in range(start, end) if blocks[index].text[0] == "(" and _is_note(blocks[index])]
    last = prose[-1] if prose else start - 1
    return _Gap(prose, histories, blocks[last].text[-300:] if last >= 0 else "", end)


def _starts_in(gap: _Gap, blocks: list[Block], *, is_first: bool, is_term: bool) -> Iterator[tuple[int, str]]:
    """The sections that start in the paragraphs before a fresh list, or at the list itself."""
    lists = [gap.end] if gap.end < len(blocks) else []
    if gap.histories:
        openers = gap.prose + lists
        if is_first and gap.prose:
            yield gap.prose[0], "it is the first paragraph"
        for note in gap.histories:
            if (after := bisect_right(openers, note)) < len(openers):
                yield openers[after], _AFTER_HISTORY
        return
    is_led_in = gap.prose and lists and (is_term or _INTRODUCES.search(gap.last_words))
    for index in gap.prose[:-1] if is_led_in else gap.prose:
        if index == 0 or not blocks[index - 1].text.endswith(":"):
            yield _with_history(index, blocks), "the paragraph has no marker, and belongs to no list"
    if is_led_in:
        yield _with_history(gap.prose[-1], blocks), "it introduces a list that starts again"
    elif lists:
        yield _with_history(gap.end, blocks), _RESTART


def _with_history(index: int, blocks: list[Block]) -> int:
    """eCode360 prints a section's amendments just below its heading."""
    return index - 1 if index > 1 and re.match(r"\[(?:Amended|Added)", blocks[index - 1].text) else index


def _more_terms(terms: set[int], at: int) -> bool:
    return any(index in terms for index in range(at, at + 12))


def _goes_on(outermost: str, later: Iterator[str]) -> bool:
    """Whether the list that `outermost` opened has more items, before any list like it starts."""
    style = next((count.style for count in counts(outermost) if count.ordinal == 1), "") if outermost else ""
    alike = (marker for marker in later if any(count.style == style for count in counts(marker)[:1]))
    return next(alike, outermost) != outermost


def _outranks(marker: str, outermost: str) -> bool:
    """A code whose sections use (a) will often head a bare list with (1), but seldom the other way round."""
    return marker in ("(a)", "A.", "(A)") and outermost == "(1)"


def _is_note(block: Block) -> bool:
    return block.kind == "note" or bool(NOTE.match(block.text))


def _is_sentence(block: Block) -> bool:
    text = block.text
    is_aside = _is_note(block) or is_division(text) or bool(_REFERENCE.search(text[:200]))
    return block.kind == "text" and is_finished(text) and not (is_aside or block.tier)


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

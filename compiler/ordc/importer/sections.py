"""Cuts a document at its headings, telling them from a table of contents and from citations that start a line."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from ordc.document.headings import is_division
from ordc.document.notes import NOTE
from ordc.importer.blocks import Block, Ledger, quoted, squeeze
from ordc.importer.contents import contents
from ordc.importer.headings import Printed, is_operative, printed_heading, title_length
from ordc.importer.markers import is_marker, starts_with_marker
from ordc.importer.wraps import is_finished

_SHORT_NUMBER = re.compile(r"(\.\d{3}) +(?=[A-Z])")
_PLAIN_NUMBER = re.compile(r"(?:(?i:article|part) )?(\d{1,3}|[IVX]{1,6})(?:[.:]? +[-–—] +|[.:]? +|[.:]?$)(?=[A-Z]|$)")
_CITING = re.compile(r"(?:§|\b(?:[Ss]ections?|Secs?\.|of|in|under|to|and|or|by|see|with|the|per|through)|,)$")
_LOOK_AROUND = 12


@dataclass(frozen=True, slots=True)
class Head:
    line: int
    number: str
    title: str = ""
    label: str = ""
    """As printed before the title; empty if the heading was lost."""
    through: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """A section; or, with no head, a preamble or the heading of a chapter or article with its notes."""

    head: Head | None
    blocks: list[Block] = field(default_factory=list)
    run_in: bool = False
    """Its words start on the heading's line."""


def attach_markers(blocks: list[Block]) -> list[Block]:
    """Put a marker that stands alone on its line with the words below it."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        is_waiting = last and not last.wrapped and last.kind != "row" and is_marker(last.text)
        if last and is_waiting and block.kind != "row" and not (starts_with_marker(block.text) or _is_labelled(block)):
            joined[-1] = replace(block, text=f"{last.text} {block.text}", indent=last.indent, wrapped=False)
        else:
            joined.append(block)
    return joined


def _is_labelled(block: Block) -> bool:
    heading = printed_heading(block.text)
    return bool(heading and heading.labelled and not is_operative(heading.rest))


def cut(blocks: list[Block], given: dict[int, Head], denied: set[int], ledger: Ledger) -> list[Part]:
    """The preamble and the parts after it. The user has `given` some heads and `denied` others, by index."""
    found = {index: heading for index, heading in _candidates(blocks).items() if index not in denied}
    listed = contents(blocks, found) - given.keys()
    for index in sorted(listed):
        ledger.put_aside(blocks[index].line, "table of contents", blocks[index].text)
    found = _believable({index: heading for index, heading in found.items() if index not in listed}, blocks, ledger)
    if not (found or given):
        found = {index: heading for index, heading in _plainly_numbered(blocks).items() if index not in denied}
    groups: list[tuple[Printed | Head | None, list[Block]]] = [(None, [])]
    for index, block in enumerate(blocks):
        if heading := given.get(index) or found.get(index) or _short_heading(block, groups[-1][0], ledger):
            groups.append((heading, [block]))
        elif index not in listed:
            groups[-1][1].append(block)
    parts = [Part(None, groups[0][1])]
    for position, (heading, own) in enumerate(groups[1:], 2):
        start = _division_start(own) if position < len(groups) else len(own)
        parts.append(_section(heading, own[:start]) if isinstance(heading, Printed) else _given(heading, own[:start]))
        if own[start:]:
            parts.append(Part(None, own[start:]))
    return parts


def _given(head: Head | None, blocks: list[Block]) -> Part:
    first, *body = blocks
    is_title = head and squeeze(first.text) == head.title
    return Part(head, body if is_title else [replace(first, wrapped=False), *body])


def _candidates(blocks: list[Block]) -> dict[int, Printed]:
    found = {}
    for index, block in enumerate(blocks):
        if block.kind in ("row", "note") or not (heading := printed_heading(block.text)):
            continue
        before = blocks[index - 1].text if index else ""
        if block.kind != "heading":
            if block.wrapped and (_CITING.search(before[-12:]) or not (is_finished(before) or index - 1 in found)):
                is_set_out = heading.rest.isupper() or heading.label.rstrip().endswith("-") or heading.through
                if not is_set_out or _CITING.search(before[-12:]):
                    continue
            if heading.rest[:1].islower() and not starts_with_marker(heading.rest):
                continue
            if not heading.labelled and not _has_title(heading, blocks[index + 1 : index + 2]):
                continue
        found[index] = heading
    return found


def _has_title(heading: Printed, following: list[Block]) -> bool:
    if heading.rest:
        return any(map(str.isalpha, heading.rest[:40]))
    return len(heading.order) > 2 and bool(following) and following[0].text[0].isupper()


def _believable(found: dict[int, Printed], blocks: list[Block], ledger: Ledger) -> dict[int, Printed]:
    """Drop the bare numbers that fit no run of headings, and the clauses that announce the heading after them."""
    order = list(found.items())
    labelled = sum(heading.labelled and len(heading.order) > 1 for heading in found.values())
    bare = Counter(heading.shape for heading in found.values() if not heading.labelled)
    chapters = {match[1] for block in blocks[:50] if (match := re.match(r"(?i:chapter) ([\w.-]*\w)", block.text))}
    kept: dict[int, Printed] = {}
    last: Printed | None = None
    for position, (index, heading) in enumerate(order):
        later = [other for _, other in order[position + 1 : position + _LOOK_AROUND]]
        block = blocks[index]
        if block.kind == "heading":
            believed = True
        elif heading.labelled:
            announces = later and later[0].number == heading.number and is_operative(heading.rest)
            believed = not announces and not _is_citation(heading, last, later)
        else:
            is_usual = bare[heading.shape] > labelled or heading.number.count(".") > 1
            in_chapter = heading.number.rpartition(".")[0] in chapters
            believed = _extends(last, heading) or (
                is_usual and (in_chapter or _is_in_a_run(heading, last, later, blocks, index))
            )
        if believed:
            kept[index] = last = heading
        elif heading.labelled:
            ledger.guess(block.line, f"{quoted(block.text)} is read as prose, not as a heading")
    return kept


def _interrupts(heading: Printed, last: Printed | None, later: list[Printed]) -> bool:
    """Whether the headings on either side go on counting past this one."""
    after = next((other for other in later if last and _are_kin(last, other) and other.order > last.order), None)
    return bool(last and after and not last.order <= heading.order <= after.order)


def _is_citation(heading: Printed, last: Printed | None, later: list[Printed]) -> bool:
    """A line such as "§ 12-9, Penalties" in a list of cross-references. A bill's own sections enclose any number."""
    if last and len(last.order) > 1 and _interrupts(heading, last, later[:1]):
        is_like = _are_kin(last, heading) and heading.label[:3] == last.label[:3]
        return not (is_like and heading.rest) and not re.match(r"(?i:sec)\w*\.? \d+[.:]", heading.label)
    return False


def _are_kin(one: Printed, other: Printed) -> bool:
    return one.shape == other.shape and one.order[:-1] == other.order[:-1]


def _extends(last: Printed | None, heading: Printed) -> bool:
    """Whether it is the first below the last heading, as 4.1 is below 4, or the next after one such."""
    if not last or not heading.rest:
        return False
    if heading.order == (*last.order, 1):
        return True
    depth = len(heading.order)
    following = (*last.order[: depth - 1], last.order[depth - 1] + 1) if len(last.order) >= depth else ()
    return heading.order == following


def _is_in_a_run(heading: Printed, last: Printed | None, later: list[Printed], blocks: list[Block], index: int) -> bool:
    if _interrupts(heading, last, later[:1]) or (_interrupts(heading, last, later) and len(heading.order) < 3):
        return False
    if last and _are_kin(last, heading) and last.order <= heading.order and len(heading.number) > 3:
        return True
    is_long = len(heading.number) > 4 or heading.order[-1] == 1
    if any(_are_kin(heading, other) and other.order > heading.order for other in later):
        return is_long
    starts_chapter = any(is_division(block.text) for block in blocks[max(index - 3, 0) : index])
    return is_long and (index == 0 or starts_chapter or heading.number.count(".") == 2 or heading.rest.isupper())


def _plainly_numbered(blocks: list[Block]) -> dict[int, Printed]:
    """Where nothing else heads the sections: articles, or numbered lines that are set as headings."""
    kinds: dict[str, dict[int, Printed]] = {"heading": {}, "article": {}, "capitals": {}}
    for index, block in enumerate(blocks):
        if not block.wrapped and len(block.text) < 100 and (match := _PLAIN_NUMBER.match(block.text)):
            heading = Printed(match[0], match[1], block.text[match.end() :])
            if is_division(block.text):
                kinds["article"][index] = heading
            elif block.kind == "heading":
                kinds["heading"][index] = heading
            elif heading.rest.isupper() and starts_with_marker(block.text):
                kinds["capitals"][index] = heading
    for found in kinds.values():
        numbers = [heading.number for heading in found.values()]
        if len(numbers) > 1 and numbers[0] in ("1", "I") and len(set(numbers)) == len(numbers):
            return found
    return {}


def _short_heading(block: Block, last: Printed | Head | None, ledger: Ledger) -> Printed | None:
    """`.041 Permits.` under 20.14.040 heads 20.14.041."""
    if last and not block.wrapped and block.kind != "row" and (short := _SHORT_NUMBER.match(block.text)):
        chapter, dot, own = last.number.rpartition(".")
        if dot and len(own) == 3 and f".{own}" < short[1] and not is_operative(block.text[:80]):
            ledger.guess(block.line, f"{quoted(block.text)} is read as the heading of § {chapter}{short[1]}")
            return Printed(short[0], chapter + short[1], block.text[short.end() :])
    return None


def _division_start(blocks: list[Block]) -> int:
    """Where the headings of the next chapter or article start, among the last blocks of a section."""
    start = len(blocks)
    for index in range(len(blocks) - 1, 0, -1):
        block = blocks[index]
        if starts_with_marker(block.text) and not (block.wrapped or NOTE.match(block.text)):
            break
        if is_heading_of_division(block):
            start = index
    return start


def is_heading_of_division(block: Block) -> bool:
    return (
        not block.wrapped and block.kind != "row" and is_division(squeeze(block.text)) and not is_operative(block.text)
    )


def _section(heading: Printed, blocks: list[Block]) -> Part:
    first, *body = blocks
    rest = heading.rest
    if not rest and body and _could_be_title(body[0]):
        rest = body.pop(0).text
    elif first.kind != "heading":
        # A long title wraps; and a sentence in place of a title may show its verb only on its next line.
        while body and _title_goes_on(rest, body[0]):
            rest += ("" if rest[-2:-1].isalpha() and rest.endswith("-") else " ") + body.pop(0).text
    length = len(rest) if first.kind == "heading" else title_length(rest)
    head = Head(first.line, heading.number, squeeze(rest[:length]), squeeze(heading.label), heading.through)
    if words := rest[length:].strip():
        return Part(head, [Block(first.line, words, indent=first.indent), *body], run_in=True)
    return Part(head, [replace(block, wrapped=False) for block in body[:1]] + body[1:])


def _title_goes_on(rest: str, block: Block) -> bool:
    if not (rest and block.wrapped) or is_finished(rest) or title_length(rest) < len(rest):
        return False
    return not starts_with_marker(block.text) and (not rest.isupper() or block.text.split(".")[0].isupper())


def _could_be_title(block: Block) -> bool:
    text = block.text
    is_short = len(text) < 100 and text[0].isupper() and title_length(text) == len(text) and not text.endswith(":")
    return is_short and block.kind != "row" and not re.search(r"\b(?:is|are|may|means|will)\b", text)

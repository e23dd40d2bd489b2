"""Tells the headings of sections from citations and figures that start a line, by the run of numbers around them."""

from __future__ import annotations

import re
from collections import Counter

from ordc.text.document.headings import is_division
from ordc.text.importer.blocks import Block, Ledger, quoted, squeeze
from ordc.text.importer.divisions import TABLE, is_heading_of_division, kind_of
from ordc.text.importer.headings import ABBREVIATION, Printed, is_title, printed_heading, title_length
from ordc.text.importer.markers import starts_with_marker
from ordc.text.importer.wraps import is_finished

_LIST_NUMBER = re.compile(r"(\d{1,3})\. ")
_CITING = re.compile(r"(?:§|\b(?:[Ss]ections?|Secs?\.|of|in|under|to|and|or|by|see|with|the|per|through)|,)$")
_CITING_SURELY = re.compile(r"(?:§| (?:[Ss]ections?|of|in|under|by|see|with|per))$")
_LOWER_WORD = re.compile(r"[a-z](?![A-Z])")
_ANNOUNCES = re.compile(r"\b(?:amended|added|repealed|enacted|created|hereby|as follows|to read)\b")
_LOOK_AROUND = 12


def candidates(blocks: list[Block]) -> dict[int, Printed]:
    found = {}
    last_item, in_table = 0, False
    for index, block in enumerate(blocks):
        if is_heading_of_division(block) and (kind := kind_of(squeeze(block.text))):
            in_table = kind.instrument == TABLE
        if (item := _LIST_NUMBER.match(block.text)) and (len(item[1]) < 3 or 0 < int(item[1]) - last_item < 3):
            last_item = int(item[1]) if int(item[1]) > 90 else last_item
            if last_item and last_item == int(item[1]):
                continue  # A long list has run into three figures.
        if block.kind in ("row", "note") or not (heading := printed_heading(block.text)):
            continue
        last_item, in_table = 0, in_table and not heading.label.endswith("- ")
        if in_table and not (heading.labelled and is_title(heading.rest)):
            continue
        before = blocks[index - 1].text[-12:] if index else ""
        if block.kind != "heading":
            if (_CITING if block.wrapped else _CITING_SURELY).search(before):
                continue
            if _LOWER_WORD.match(heading.rest) and not starts_with_marker(heading.rest):
                continue
            if not heading.labelled and not _has_title(heading, blocks[index + 1 : index + 2]):
                continue
        found[index] = heading
    return found


def _has_title(heading: Printed, following: list[Block]) -> bool:
    if heading.rest:
        return any(map(str.isalpha, heading.rest[:40]))
    return len(heading.order) > 2 and bool(following) and following[0].text[0].isupper()


def believable(found: dict[int, Printed], blocks: list[Block], ledger: Ledger) -> dict[int, Printed]:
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
        if block.kind == "heading" or (heading.label.endswith(". - ") and heading.shape):
            believed = True
        elif not (heading.labelled or heading.shape):
            believed = not block.wrapped and _is_among_hundreds(heading, last, later)
        elif block.wrapped and not _stands_apart(heading, blocks[index - 1].text):
            believed = _extends(last, heading) or _is_in_step(heading, last, later)
        elif heading.labelled:
            announces = later and later[0].number == heading.number and _ANNOUNCES.search(heading.rest)
            believed = not (announces or _is_citation(heading, last, later))
        else:
            is_usual = bare[heading.shape] > labelled or heading.number.count(".") > 1
            in_chapter = heading.number.rpartition(".")[0] in chapters
            is_enacted = index and blocks[index - 1].text.endswith(":") and heading.number in blocks[index - 1].text
            believed = (
                bool(is_enacted)
                or _extends(last, heading)
                or (is_usual and (in_chapter or _is_in_a_run(heading, last, later, blocks, index)))
            )
        if believed:
            kept[index] = last = heading
        elif not block.wrapped and (
            heading.labelled or (last and last.shape == heading.shape and len(heading.number) > 4)
        ):
            ledger.guess(block.line, f"{quoted(block.text)} is read as prose, not as a heading")
    return kept


def inside_sections(found: dict[int, Printed]) -> set[int]:
    """The headings of a compact or a model code that one section sets out, before the next section of its own code."""
    inside: set[int] = set()
    order = list(found.items())
    latest: dict[tuple[str, tuple[float, ...]], int] = {}
    in_bill = bool(order) and not order[0][1].shape and sum(bool(each.shape) for each in found.values()) < 200
    for position, (_, heading) in enumerate(order):
        if not heading.shape:
            continue
        earlier, latest[heading.shape, heading.order[:-1]] = latest.get((heading.shape, heading.order[:-1])), position
        if earlier is None or not 0 < heading.order[-1] - (first := order[earlier][1]).order[-1] < 50:
            continue
        others = order[earlier + 1 : position]
        if len(others) < 500 and all(_is_foreign(other, first) for _, other in others):
            inside.update(index for index, other in others if other.shape or not in_bill)
    return inside


def _is_foreign(heading: Printed, around: Printed) -> bool:
    if not heading.shape:
        return True
    return around.labelled and heading.shape[0] != around.shape[0] and heading.order[:1] != around.order[:1]


def _is_among_hundreds(heading: Printed, last: Printed | None, later: list[Printed]) -> bool:
    """A bare 801 heads a section if 800 or 802 does."""
    near = (other for other in (last, *later) if other and other is not heading and other.order)
    has_neighbour = any(
        abs(other.order[0] - heading.order[0]) == 1 or other.order[:-1] == heading.order for other in near
    )
    opens_hundred = bool(
        last and not last.shape and last.order and heading.order[0] == last.order[0] // 100 * 100 + 101
    )
    return (has_neighbour or opens_hundred) and is_title(heading.rest[: title_length(heading.rest)])


def _stands_apart(heading: Printed, before: str) -> bool:
    """Whether a line that follows a full one is a heading by its looks alone."""
    in_capitals = heading.rest.isupper() and (is_finished(before) or not before.isupper())
    is_set_out = in_capitals or heading.label.rstrip().endswith("-") or bool(heading.through)
    has_stop = heading.label.rstrip().endswith((".", ":")) and bool(heading.rest)
    return is_set_out or (has_stop and is_finished(before) and not ABBREVIATION.search(before[-12:]))


def _is_in_step(heading: Printed, last: Printed | None, later: list[Printed]) -> bool:
    """Whether it counts on from the heading before it, or up to the one after."""
    if not heading.rest or _interrupts(heading, last, later[:1]) or (last and last.number == heading.number):
        return False
    pairs = [(last, heading), *((heading, other) for other in later[:1])]
    return any(one and are_kin(one, other) and one.order <= other.order for one, other in pairs)


def _interrupts(heading: Printed, last: Printed | None, later: list[Printed]) -> bool:
    """Whether the headings on either side go on counting past this one."""
    after = next((other for other in later if last and are_kin(last, other) and other.order > last.order), None)
    return bool(last and after and not last.order <= heading.order <= after.order)


def _is_citation(heading: Printed, last: Printed | None, later: list[Printed]) -> bool:
    """A line such as "§ 12-9, Penalties" in a list of cross-references. A bill's own sections enclose any number."""
    if last and len(last.order) > 1 and _interrupts(heading, last, later[:1]):
        is_like = are_kin(last, heading) and heading.label[:3] == last.label[:3]
        return not (is_like and heading.rest) and not re.match(r"(?i:sec)\w*\.? \d+[.:]", heading.label)
    return False


def are_kin(one: Printed, other: Printed) -> bool:
    return one.shape == other.shape and one.order[:-1] == other.order[:-1]


def _extends(last: Printed | None, heading: Printed) -> bool:
    """Whether it is the first below the last heading, as 4.1 is below 4, or the next after one such."""
    if not last or not heading.rest:
        return False
    below = heading.order[len(last.order) :]
    if heading.order[: len(last.order)] == last.order and (below == (1,) or (below == (2,) and len(last.order) > 2)):
        return True
    depth = len(heading.order)
    following = (*last.order[: depth - 1], last.order[depth - 1] // 1 + 1) if len(last.order) >= depth else ()
    return heading.order == following


def _is_in_a_run(heading: Printed, last: Printed | None, later: list[Printed], blocks: list[Block], index: int) -> bool:
    is_alike = last and are_kin(last, heading) and last.rest[:8].isupper() == heading.rest[:8].isupper()
    if is_alike and len(heading.number) > 4:
        return True
    if _interrupts(heading, last, later[:1]) or (_interrupts(heading, last, later) and len(heading.order) < 3):
        return False
    if last and are_kin(last, heading) and last.order <= heading.order and len(heading.number) > 3:
        return True
    is_long = len(heading.number) > 4 or heading.order[-1] <= 1
    if any(are_kin(heading, other) and other.order > heading.order for other in later):
        return is_long
    starts_chapter = any(is_division(block.text) for block in blocks[max(index - 3, 0) : index])
    return is_long and (index == 0 or starts_chapter or heading.number.count(".") == 2 or heading.rest.isupper())

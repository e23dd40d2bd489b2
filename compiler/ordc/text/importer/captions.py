"""Sections that are headed by a plain number, as `1. Authority.` is, where nothing else heads any."""

from __future__ import annotations

import re
from collections.abc import Iterator
from string import ascii_uppercase

from ordc.text.document.headings import is_division
from ordc.text.importer.blocks import Block
from ordc.text.importer.divisions import is_heading_of_division
from ordc.text.importer.headings import Printed, is_title, title_length
from ordc.text.importer.markers import starts_with_marker

_PLAIN_NUMBER = re.compile(r"(?:(?i:article|part) )?(\d{1,3}|[IVX]{1,6})(?:[.:]? +[-–—] +|[.:]? +|[.:]?$)(?=[A-Z]|$)")
_LETTERED = re.compile(r"([A-Z])\. +")
_NUMBERED = re.compile(r"(\d{1,3})\. +(?:[-–—] +)?")


def plainly_numbered(blocks: list[Block]) -> dict[int, Printed]:
    """Articles, numbered lines that are set as headings, or numbered captions."""
    kinds: dict[str, dict[int, Printed]] = {"heading": {}, "article": {}, "roman": {}}
    for index, block in enumerate(blocks):
        if not (block.wrapped or block.tier) and len(block.text) < 100 and (match := _PLAIN_NUMBER.match(block.text)):
            heading = Printed(match[0], match[1], block.text[match.end() :])
            if is_division(block.text):
                kinds["article"][index] = heading
            elif block.kind == "heading":
                kinds["heading"][index] = heading
            elif not match[1].isdigit() and starts_with_marker(block.text) and is_title(heading.rest.rstrip(".")):
                kinds["roman"] |= {index: heading} if heading.rest.isupper() or heading.rest[-1].isalpha() else {}
    if through := _counted_through(blocks, list(kinds["article"])):
        return through
    for kind, found in kinds.items():
        if kind == "roman" and (numbered := captioned(blocks)):
            return numbered
        numbers = [heading.number for heading in found.values()]
        if len(numbers) > 1 and numbers[0] in ("1", "I") and len(set(numbers)) == len(numbers):
            return found
    return captioned(blocks) or _above_decimals(blocks) or _lettered(blocks)


def _counted_through(blocks: list[Block], articles: list[int]) -> dict[int, Printed]:
    """Numbered paragraphs that go on counting from one article to the next are what the text cites as sections."""
    found = dict(_outermost(blocks)) if articles[1:] else {}
    is_one_count = [each.number for each in found.values()].count("1") == 1
    return found if is_one_count and min(found) < articles[1] and max(found) > articles[-1] else {}


def captioned(blocks: list[Block]) -> dict[int, Printed]:
    """The outermost list, if it is 1, 2, 3 and nearly every item of it opens with a title."""
    found = dict(_outermost(blocks))
    titled = sum(_is_titled(heading, blocks[index + 1 : index + 2]) for index, heading in found.items())
    return found if titled >= max(2, len(found) * 0.8) else {}


def _outermost(blocks: list[Block]) -> Iterator[tuple[int, Printed]]:
    count = inner = 0
    may_restart = True
    for index, block in enumerate(blocks):
        may_restart = may_restart or is_heading_of_division(block)
        is_wrap = block.wrapped and (blocks[index - 1].wrapped or not is_title(blocks[index - 1].text))
        if is_wrap or block.tier or block.kind in ("row", "note"):
            continue
        if not (match := _NUMBERED.match(block.text)):
            if not count and starts_with_marker(block.text):
                return
            continue
        number, heading = int(match[1]), Printed(match[0], match[1], block.text[match.end() :])
        is_next = number == count + 1 or (number == 1 and may_restart)
        if is_next and (not inner or number != inner + 1 or _is_titled(heading, blocks[index + 1 : index + 2])):
            count, inner, may_restart = number, 0, False
            yield index, heading
        else:
            inner = number


def _is_titled(heading: Printed, following: list[Block]) -> bool:
    """An item of a list may be as short as a title, but has no words of its own after it."""
    title = heading.rest[: title_length(heading.rest)]
    has_words = title != heading.rest or any(
        not _NUMBERED.match(each.text) or each.text[:2] == "1." for each in following
    )
    return is_title(title) and (has_words or title.isupper() or title[-1].isalpha())


def _lettered(blocks: list[Block]) -> dict[int, Printed]:
    """`A. Purpose`, `B. Scope` and so on, each on a line of its own, if the letters come first and never restart."""
    marked = [(at, block) for at, block in enumerate(blocks) if not block.wrapped and starts_with_marker(block.text)]
    found = {at: Printed(m[0], m[1], each.text[m.end() :]) for at, each in marked if (m := _LETTERED.match(each.text))}
    is_one_list = (
        len(found) > 2
        and marked[0][0] in found
        and ascii_uppercase.startswith("".join(each.number for each in found.values()))
    )
    are_titles = all(is_title(each.rest) and title_length(each.rest) == len(each.rest) for each in found.values())
    return found if is_one_list and are_titles and not any(at + 1 in found for at in found) else {}


def _above_decimals(blocks: list[Block]) -> dict[int, Printed]:
    """The `1.`, `2.` and so on of a text that goes on with `1.1` and `2.1`."""
    found: dict[int, Printed] = {}
    for index, block in enumerate(blocks if any(block.tier for block in blocks) else ()):
        if not (block.wrapped or block.tier) and block.text.startswith(label := f"{len(found) + 1}. "):
            found[index] = Printed(label, str(len(found) + 1), block.text[len(label) :].lstrip())
    return found if len(found) > 1 else {}


def above_sections(blocks: list[Block], found: dict[int, Printed]) -> dict[int, Printed]:
    """The `3. YARDS` that stands above a bare `3.1`."""
    tops, after = {}, 0
    for index, heading in found.items():
        top, _, rest = heading.number.partition(".")
        if not heading.labelled and re.fullmatch(r"0?1(?:\.0?1)*", rest):
            for at in range(index - 1, max(after, index - 20) - 1, -1):
                block, match = blocks[at], _PLAIN_NUMBER.match(blocks[at].text)
                is_set_out = (
                    block.kind == "heading" or block.text.isupper() or (at == index - 1 and block.text[-1] != ".")
                )
                if match and match[1] == top and is_set_out and block.text[0].isdigit() and block.kind != "row":
                    tops[at] = Printed(match[0], top, block.text[match.end() :])
                    break
        after = index + 1
    return tops

"""A PDF has no tables, only words in places. Gaps tell the cells of a row, and the fullest row tells the columns."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ordc.text.importer.blocks import Block, row
from ordc.text.importer.markers import is_marker

Span = tuple[float, float]
"""Left and right."""

_LONGEST_CELL = 4
"""In lines. Rows that stand further apart are of different tables."""


def cells_of(layer: Any, start: int, words: str, height: float) -> tuple[list[str], list[Span]]:
    """The line, parted where a gap is much wider than a space; and where each part stands."""
    found = list(re.finditer(r"\S(?:\S|\r\n(?=\S))*", words))
    boxes = [(layer.get_charbox(start + w.start())[0], layer.get_charbox(start + w.end() - 1)[2]) for w in found]
    first = int(bool(found) and is_marker(found[0][0]))
    if _is_justified([word[0] for word in found[first:]], boxes[first:]):
        return [], []
    cells: list[str] = []
    spans: list[Span] = []
    for at, (word, (left, right)) in enumerate(zip(found, boxes, strict=True)):
        if not at or (at > first and left - spans[-1][1] > 1.5 * height):
            cells.append(word[0])
            spans.append((left, right))
        else:
            cells[-1] += f" {word[0]}"
            spans[-1] = spans[-1][0], right
    return cells, spans


def _is_justified(words: list[str], spans: list[Span]) -> bool:
    """Words that are spread to fill a narrow column have equal gaps, though they are of unequal widths."""
    if len(words) < 3:
        return all(word.islower() for word in words)
    gaps = [after[0] - before[1] for before, after in pairwise(spans)]
    widths = [right - left for left, right in spans]
    has_words = any(len(word) > 4 and word[1].isalpha() for word in words)
    return has_words and max(gaps) - min(gaps) < 4 and max(widths) - min(widths) > 8


def in_columns(blocks: list[Block], spans: dict[int, list[Span]]) -> list[Block]:
    """A row with empty cells takes the columns of the fullest row of its table, so that no figure changes column."""
    rows = [index for index, block in enumerate(blocks) if block.kind == "row"]
    starts = [at for at, index in enumerate(rows) if not at or index - rows[at - 1] > _LONGEST_CELL]
    for start, end in pairwise([*starts, len(rows)]):
        columns = max((spans[index] for index in rows[start:end]), key=len)
        for index in (index for index in rows[start:end] if len(spans[index]) < len(columns)):
            places = [_nearest(span, columns) for span in spans[index]]
            if len(set(places)) == len(places):
                cells = dict(zip(places, blocks[index].cells, strict=True))
                blocks[index] = replace(blocks[index], cells=tuple(cells.get(at, "") for at in range(len(columns))))
    return _with_wraps(blocks, spans)


def _with_wraps(blocks: list[Block], spans: dict[int, list[Span]]) -> list[Block]:
    """A row's label may wrap, within its column, on the lines above its figures or below them."""
    taken: set[int] = set()

    def fits(at: int, edge: float) -> bool:
        return 0 <= at < len(blocks) and at not in taken and blocks[at].kind == "text" and spans[at][-1][1] < edge

    rows = [index for index, block in enumerate(blocks) if len(block.cells) > 2 and block.cells[0]]
    for step in (-1, 1):
        for index in rows:
            (label, *figures), at = blocks[index].cells, index + step
            while fits(at, spans[index][1][0]) and (label if step < 0 else blocks[at].text)[0].islower():
                label = " ".join([label, blocks[at].text][::step])
                taken.add(at)
                at += step
            blocks[index] = row(blocks[index].line, [label, *figures])
    return [block for index, block in enumerate(blocks) if index not in taken]


def _nearest(span: Span, columns: list[Span]) -> int:
    gaps = [max(left - span[1], span[0] - right, 0) for left, right in columns]
    return gaps.index(min(gaps))


def unless_alone(blocks: list[Block], index: int) -> Block:
    """One spaced-out line is a heading, a footer or a signature. It takes two to make a table."""
    block = blocks[index]
    if block.kind == "row" and sum(near.kind == "row" for near in blocks[max(index - 2, 0) : index + 3]) < 2:
        return replace(block, kind="text", cells=())
    return block

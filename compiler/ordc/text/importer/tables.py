"""Rebuilds a table that was flattened to a cell a line, from the rhythm of its figures."""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby, pairwise

from ordc.text.document.notes import NOTE
from ordc.text.importer.blocks import Block, Ledger, quoted, row
from ordc.text.importer.markers import starts_with_marker

_FIGURE = re.compile(
    r"[<>≤≥$±+-]? ?[.]?[\d½¼¾]|[—–-]+$|(?i:n/?a|none|not applicable|not required|no limit|yes|no|free)$"
    r"|(?:P|X|NP|SE|CUP?|SUP)$"
)
_UNIT = re.compile(r"\b(?:ft|in|sq|min|max|no|ac|gal|lbs?|etc|a\.m|p\.m|St|Ave|Rd)\.$", re.IGNORECASE)
_FEWEST_CELLS = 6
_WIDEST = 30


def rebuild_tables(blocks: list[Block], ledger: Ledger) -> list[Block]:
    rebuilt: list[Block] = []
    goes_on = [block.wrapped for block in blocks[1:]] + [False] * bool(blocks)
    for is_cell, run in groupby(
        zip(blocks, goes_on, strict=True), lambda pair: not pair[1] and _could_be_cell(pair[0])
    ):
        cells = [block for block, _ in run]
        rebuilt += _table(cells, ledger) if is_cell and len(cells) >= _FEWEST_CELLS else cells
    return rebuilt


def _could_be_cell(block: Block) -> bool:
    text = block.text
    if block.kind != "text" or block.wrapped or len(text) > 120 or starts_with_marker(text) or NOTE.match(text):
        return False
    return text[-1] not in ".:;," or bool(_UNIT.search(text[-6:]))


def _table(cells: list[Block], ledger: Ledger) -> list[Block]:
    rows = _body_rows(cells)
    if not rows:
        if len(cells) > 2 * _FEWEST_CELLS or any(_FIGURE.match(cell.text) for cell in cells):
            ledger.guess(cells[0].line, f"{len(cells)} short lines may be a table, but its columns could not be told")
        return cells
    width = max(map(len, rows))
    above = cells[: len(cells) - sum(map(len, rows))]
    heads, above = (above[-width:], above[:-width]) if len(above) >= width else ([], above)
    table = [_row(each, width) for each in ([heads] if heads else []) + rows]
    # Two or more lines between the caption and the heads are heads that span columns.
    if heads and len(spanning := above[1:]) > 1 and (width - 1) % len(spanning) == 0:
        blanks = [""] * ((width - 1) // len(spanning) - 1)
        table.insert(0, row(spanning[0].line, ["", *(text for cell in spanning for text in (cell.text, *blanks))]))
        above = above[:1]
    ledger.guess(table[0].line, f"a table of {width} columns and {len(table)} rows was rebuilt from a cell a line")
    for short in (each for each in rows if len(each) < width):
        message = f"the row {quoted(short[0].text)} has {len(short)} of {width} cells: check which is empty or merged"
        ledger.guess(short[0].line, message)
    return above + table


def _row(cells: list[Block], width: int) -> Block:
    return row(cells[0].line, [cell.text for cell in cells] + [""] * (width - len(cells)))


def _body_rows(cells: list[Block]) -> list[list[Block]]:
    """The rows below the heads. Each row has one run of figures, with as many words before it as the others have."""
    runs = []
    for is_figure, run in groupby(range(len(cells)), lambda index: bool(_FIGURE.match(cells[index].text))):
        if is_figure:
            indexes = list(run)
            runs.append(range(indexes[0], indexes[-1] + 1))
    if not runs:
        return []
    if len(runs) == 1:
        starts = _starts_in_one_run(runs[0], len(cells))
    else:
        width = Counter(b.start - a.start for a, b in pairwise(runs)).most_common(1)[0][0]
        figures = Counter(map(len, runs)).most_common(1)[0][0]
        labels = width - figures - (len(cells) - runs[-1].stop)
        starts = [run.start - labels for run in runs] if labels >= 0 else []
        if starts and len(runs) > 2 and starts[0] < width and len(runs[0]) == figures > 1:
            starts = starts[1:]  # The heads are figures too, as the years of design storms are.
    if not starts or starts[0] < 0:
        return []
    rows = [cells[start:end] for start, end in pairwise([*starts, len(cells)])]
    width = max(map(len, rows))
    is_regular = all(rows) and sum(len(each) == width for each in rows) * 2 > len(rows)
    return rows if is_regular and 1 < width <= _WIDEST else []


def _starts_in_one_run(figures: range, total: int) -> list[int]:
    """One labelled row; or rows of figures alone, as wide as the heads above them."""
    heads = figures.start
    if figures.stop < total:
        return []
    if heads >= len(figures) + 2:
        return [heads - 1]
    width = next((width for width in (heads, heads - 1) if width > 1 and len(figures) % width == 0), 0)
    return list(figures[::width]) if width else []

"""Tables as HTML and Word hold them. Some hold data; others only lay out a page or a list."""

from __future__ import annotations

from dataclasses import replace

from ordc.text.importer.blocks import Block, Ledger, row
from ordc.text.importer.headings import printed_heading
from ordc.text.importer.markers import is_marker
from ordc.text.importer.styled import is_stated

Cell = list[Block]
MAX_SPAN = 50
_MOST_REPEATED = 1_000_000
"""In characters, of a whole file. Past this, the places that merged cells cover are left empty."""


def continued(cell: Cell, ledger: Ledger) -> Cell:
    """What stands in the place that a merged cell covers. A blank there would read as if no rule applied."""
    if not cell or ledger.repeated > _MOST_REPEATED:
        return []
    ledger.repeated += sum(len(block.text) for block in cell)
    return [block for block in cell if block.kind != "note"]


def spread(cell: Cell, across: int, ledger: Ledger, *, is_heading: bool) -> list[Cell]:
    """A cell and the places to its right that it covers. A heading, of a row or of columns, is given once."""
    return [cell, *([] if is_heading else continued(cell, ledger) for _ in range(across - 1))]


def table_blocks(rows: list[list[Cell]]) -> list[Block]:
    rows = [cells for cells in rows if any(cells)]
    if not any(is_stated(cell[0].style) for cells in rows for cell in cells if cell) and _is_layout(rows):
        return [
            replace(block, indent=block.indent + 3 * next(column for column, cell in enumerate(cells) if cell))
            for cells in rows
            for cell in cells
            for block in cell
        ]
    blocks: list[Block] = []
    notes: list[Block] = []
    for cells in rows:
        notes += (block for cell in cells for block in cell if block.kind == "note")
        words = [" ".join(block.text for block in cell if block.kind != "note") for cell in cells]
        firsts = [cell[0] for cell in cells if cell]
        line = min((each.line for each in firsts if not blocks or each.line > blocks[-1].line), default=firsts[0].line)
        blocks.append(replace(row(line, words), style=firsts[0].style))
    return blocks + notes


def _is_layout(rows: list[list[Cell]]) -> bool:
    filled = [[cell for cell in cells if cell] for cells in rows]
    if all(len(cells) == 1 or (len(cells) == 2 and _is_label(cells[0])) for cells in filled):
        return True
    return any(len(cell) > 3 and any(map(_is_heading, cell)) for cells in filled for cell in cells)


def _is_label(cell: Cell) -> bool:
    """A marker or a section's number, standing alone."""
    heading = printed_heading(cell[0].text)
    return len(cell) == 1 and (is_marker(cell[0].text) or bool(heading and heading.labelled and not heading.rest))


def _is_heading(block: Block) -> bool:
    return bool((heading := printed_heading(block.text)) and heading.rest)

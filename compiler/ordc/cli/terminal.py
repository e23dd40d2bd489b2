"""Laying out text and tables on a terminal."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest

import click

from ordc.base.diagnostics import unbroken

CITES_WIDTH = 24


def width() -> int:
    return max(60, min(shutil.get_terminal_size((100, 24)).columns, 120))


def wrapped(text: str, room: int) -> list[str]:
    """Line breaks are kept, and a section sign stays with its number."""
    lines = []
    for line in unbroken(text).split("\n"):
        indent = "  " if line.startswith("- ") else ""
        lines += textwrap.wrap(
            line, room, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
        ) or [""]
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in lines]


def heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


def paragraph(text: str, indent: int = 2) -> None:
    for line in wrapped(text, width() - indent):
        click.echo((" " * indent + line).rstrip())


def columns(cells: Sequence[str], widths: Sequence[int], colour: str | None = None) -> None:
    table([cells], widths, colour)


def table(rows: Iterable[Sequence[str]], widths: Sequence[int], colour: str | None = None) -> None:
    """Cells are plain text, never markup. A word too long for its column widens it, so that a key can be copied."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    lines = [[wrapped(cell, room) for cell, room in zip(row, widths, strict=False)] for row in rows]
    needed = [
        max(room, *(cell_len(line) for cell in column for line in cell))
        for room, column in zip(widths, zip_longest(*lines, fillvalue=[""]), strict=False)
    ]
    grid = Table.grid(*(Column(width=room + 2, no_wrap=True) for room in needed))
    for row in lines:
        grid.add_row(*(Text("\n".join(cell)) for cell in row))
    console = Console(width=sum(needed) + 2 * len(needed), height=1, color_system=None, legacy_windows=False)
    for line in console.render_lines(grid, pad=False) if lines else ():
        click.secho(f"  {''.join(part.text for part in line)}".rstrip(), fg=colour)

"""PDF files that have a text layer. Where each line stands tells indents, wraps, columns and strike-outs."""

from __future__ import annotations

import re
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]

from ordc.text.importer.blocks import Block, Ledger, row, tidy
from ordc.text.importer.formats.pdf_drawings import Box, annotated, drawings, upright_text
from ordc.text.importer.formats.pdf_marks import (
    crosses,
    not_printed,
    parted,
    with_fractions,
    with_scripts,
    with_symbols,
)
from ordc.text.importer.formats.pdf_tables import Span, cells_of, in_columns, unless_alone
from ordc.text.importer.pages import strip_pages
from ordc.text.importer.verify import require_kept
from ordc.text.importer.wraps import settle_wraps

MAX_PAGES = 10_000
MAX_UNPACKED_BYTES = 500 * 1024 * 1024

_OCR = "run it through OCR (Acrobat's Recognize Text, or ocrmypdf), or ask for the Word file"
_SCANNED = "this page is a scan: its words are those that OCR found, and may differ from those printed"
_FEWEST_LETTERS = 30
_POINTS_IN_CHARACTER = 6
_BROKEN_WORD = "\ufffe"
"""PDFium's stand-in for a hyphen and the line end after it."""
_LINE = re.compile(rf"\S(?:[^\r\n{_BROKEN_WORD}]*[^\s{_BROKEN_WORD}])?{_BROKEN_WORD}?")
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", _BROKEN_WORD: "-"} | dict.fromkeys("\r\n", "")
)
_ILLUSTRATION = 0.03
"""The share of a page from which a picture may hold law, and is no mere seal or ornament."""


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    text: str
    left: float
    bottom: float
    right: float
    height: float


def read_pdf(data: bytes, ledger: Ledger) -> list[Block]:
    ledger.unit = "page"
    _refuse_bombs(data, ledger)
    try:
        with pdfium.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                ledger.refuse("too-large", f"{ledger.path} has more than {MAX_PAGES:,} pages", "split it into parts")
            texts, pages, pictures = [], [], []
            for number, page in enumerate(document, 1):
                ledger.progress(number / len(document))
                layer, turn = upright_text(page)
                texts.append(text := _text(layer))
                rules, covered = drawings(page)
                rules += annotated(page, turn, number, ledger)
                lines = []
                for line in _lines(layer, with_fractions(layer, text, rules, number, ledger)):
                    if reason := not_printed(layer, line.start, is_scan=bool(covered)):
                        ledger.put_aside(number, reason, line.text.translate(_LIGATURES))
                    else:
                        lines.append(line)
                pages.append(_page_blocks(layer, _in_reading_order(lines), rules, number, ledger))
                if covered and sum(map(str.isalpha, text[:2000])) < _FEWEST_LETTERS * 4:
                    pictures.append(number)
                elif covered > _ILLUSTRATION:
                    ledger.cannot_read(
                        number, _SCANNED if covered > 0.9 else "a picture was not read, nor any words in it"
                    )
                page.close()
    except pdfium.PdfiumError as cause:
        if "password" in str(cause).lower() or "security" in str(cause).lower():
            ledger.refuse("encrypted-file", f"{ledger.path} is encrypted with a password", "save a copy without it")
        ledger.refuse("corrupt-file", f"{ledger.path} is damaged", "download or save it again")
    text = " ".join(texts).translate(_LIGATURES)
    _require_text(text, len(pictures) / len(pages), ledger)
    for number in pictures:
        ledger.cannot_read(number, "this page is a picture, and any words in it were not read; OCR would recover them")
    blocks = strip_pages(pages, ledger)
    blocks = settle_wraps([unless_alone(blocks, index) for index in range(len(blocks))], by_length=False)
    require_kept(text, blocks, ledger)
    return blocks


def _refuse_bombs(data: bytes, ledger: Ledger) -> None:
    """PDFium unpacks a page whole, whatever its size, so the sizes are measured first. Pictures are never unpacked."""
    unpacked = 0
    for stream in re.finditer(rb"(?s)>>\s{0,9}stream\r?\n(.*?)(?:endstream|\Z)", data):
        if b"/Image" in data[max(stream.start() - 400, 0) : stream.start()].rpartition(b" obj")[2]:
            continue
        inflater, packed = zlib.decompressobj(), stream[1]
        with suppress(zlib.error):
            while unpacked <= MAX_UNPACKED_BYTES and (chunk := inflater.decompress(packed, 2**23)):
                unpacked, packed = unpacked + len(chunk), inflater.unconsumed_tail
    if unpacked > MAX_UNPACKED_BYTES:
        message = f"{ledger.path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB"
        ledger.refuse("too-large", message, "split it into parts")


def _text(layer: Any) -> str:
    """The page's text, with each character at the index by which PDFium knows it."""
    text: str = layer.get_text_range()
    if len(text) == (count := layer.count_chars()):
        return text
    codes = (pdfium.raw.FPDFText_GetUnicode(layer, index) for index in range(count))
    return "".join(
        _BROKEN_WORD if code == 2 else " " if code < 9 or 0xD800 <= code < 0xE000 else chr(code) for code in codes
    )


def _require_text(text: str, share_of_pictures: float, ledger: Ledger) -> None:
    sample = "".join(text[:200_000].split())
    if share_of_pictures > 0.8 or not sample:
        ledger.refuse("no-text", f"{ledger.path} is a scan: its pages are pictures, with no text to read", _OCR)
    if sum(character.isascii() and character.isalnum() for character in sample) < len(sample) * 0.3:
        ledger.refuse("no-text", f"the text of {ledger.path} is scrambled, as when its fonts are not readable", _OCR)


def _page_blocks(layer: Any, lines: list[_Line], rules: list[Box], number: int, ledger: Ledger) -> list[Block]:
    if not lines:
        return []
    longest = sorted(lines, key=lambda line: -len(line.text))[: (len(lines) + 3) // 4]
    pitch = median((line.right - line.left) / len(line.text) for line in longest)
    drops = sorted(a.bottom - b.bottom for a, b in pairwise(lines) if a.bottom - b.bottom > 4)
    spacing = drops[len(drops) // 4] if drops else 0
    blocks: list[Block] = []
    spans: dict[int, list[Span]] = {}
    previous = None
    for index, line in enumerate(lines):
        words = _printed(layer, line, rules, number, ledger)
        # Measuring every gap is slow, so it is done only for a stretched line or one just below a row.
        may_be_row = line.right - line.left > 1.2 * pitch * len(line.text) or any(near.cells for near in blocks[-2:])
        cells, parts = cells_of(layer, line.start, words, line.height) if may_be_row else ([], [])
        spans[len(blocks)] = parts or [(line.left, line.right)]
        if len(cells) > 2 or (len(cells) == 2 and len(cells[1]) < 30 and not cells[1].endswith(".")):
            blocks.append(row(number, [cell.translate(_LIGATURES) for cell in cells]))
        elif words := tidy(words.translate(_LIGATURES)):
            margin = max(near.right for near in lines[max(index - 6, 0) : index + 6])
            wrapped = previous is not None and _may_wrap(previous, line, spacing, margin, pitch)
            blocks.append(Block(number, words, indent=round(line.left / _POINTS_IN_CHARACTER), wrapped=wrapped))
        previous = line
    return in_columns([unless_alone(blocks, index) for index in range(len(blocks))], spans)


def _lines(layer: Any, text: str) -> list[_Line]:
    """PDFium ends a line at a raised or lowered character, though the printed line goes on."""
    lines: list[_Line] = []
    for found in _LINE.finditer(text):
        left, bottom, _, top = layer.get_charbox(found.start(), loose=True)
        right, height = layer.get_charbox(found.end() - 1)[2], top - bottom
        last = lines[-1] if lines else None
        if last and -1 < left - last.right < height and abs(bottom - last.bottom) < 0.7 * max(height, last.height):
            line = replace(last, text=text[last.start : found.end()], right=right)
            lines[-1] = line if len(last.text) > 2 else replace(line, bottom=bottom, height=height)
        else:
            lines.append(_Line(found.start(), found[0], left, bottom, right, height))
    return lines


def _in_reading_order(lines: list[_Line]) -> list[_Line]:
    """Lines come as they were drawn, which suits columns; but a footer is often drawn first and a header last."""
    if len(lines) < 4:
        return lines
    heights = sorted(line.bottom for line in lines)
    edges = {*lines[:3], *lines[-3:]}
    top = [line for line in lines if line in edges and line.bottom > heights[-3] + 2]
    foot = [line for line in lines if line in edges and line.bottom < heights[2] - 2]
    body = [line for line in lines if line not in top and line not in foot]
    return sorted(top, key=_downward) + body + sorted(foot, key=_downward)


def _downward(line: _Line) -> float:
    return -round(line.bottom / 3)


def _may_wrap(previous: _Line, line: _Line, spacing: float, margin: float, pitch: float) -> bool:
    """No space was left between the lines, and the next word would not have fitted on the first."""
    next_word = len(line.text.split(None, 1)[0])
    return previous.bottom - line.bottom < spacing * 1.3 and previous.right + (next_word + 6) * pitch > margin


def _printed(layer: Any, line: _Line, rules: list[Box], number: int, ledger: Ledger) -> str:
    """The line with spaces in place of what a rule runs through, as bills show the words that they delete."""
    text = with_symbols(layer, line.start, with_scripts(layer, line.start, line.text), number, ledger)
    if through := [box for box in rules if crosses(box, line.bottom, line.bottom + line.height)]:
        text, struck = parted(layer, line.start, text, through)
        ledger.put_aside(number, "struck out", struck.translate(_LIGATURES))
    return text

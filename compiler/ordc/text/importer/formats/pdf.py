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
from ordc.text.importer.markers import is_marker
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
_LONGEST_CELL = 4
"""In lines. Rows that stand further apart are of different tables."""
_ILLUSTRATION = 0.03
"""The share of a page from which a picture may hold law, and is no mere seal or ornament."""


Span = tuple[float, float]
"""Left and right."""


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
    blocks = settle_wraps([_unless_alone(blocks, index) for index in range(len(blocks))], by_length=False)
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
        cells, spans[len(blocks)] = _cells(layer, line, words) if may_be_row else ([], [])
        if len(cells) > 2 or (len(cells) == 2 and len(cells[1]) < 30 and not cells[1].endswith(".")):
            blocks.append(row(number, [cell.translate(_LIGATURES) for cell in cells]))
        elif words := tidy(words.translate(_LIGATURES)):
            margin = max(near.right for near in lines[max(index - 6, 0) : index + 6])
            wrapped = previous is not None and _may_wrap(previous, line, spacing, margin, pitch)
            blocks.append(Block(number, words, indent=round(line.left / _POINTS_IN_CHARACTER), wrapped=wrapped))
        previous = line
    return _in_columns([_unless_alone(blocks, index) for index in range(len(blocks))], spans)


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


def _cells(layer: Any, line: _Line, words: str) -> tuple[list[str], list[Span]]:
    """The line, parted where a gap is much wider than a space; and where each part stands."""
    found = list(re.finditer(r"\S(?:\S|\r\n(?=\S))*", words))
    boxes = [
        (layer.get_charbox(line.start + w.start())[0], layer.get_charbox(line.start + w.end() - 1)[2]) for w in found
    ]
    first = int(bool(found) and is_marker(found[0][0]))
    if _is_justified([word[0] for word in found[first:]], boxes[first:]):
        return [], []
    cells: list[str] = []
    spans: list[Span] = []
    for at, (word, (left, right)) in enumerate(zip(found, boxes, strict=True)):
        if not at or (at > first and left - spans[-1][1] > 1.5 * line.height):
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


def _in_columns(blocks: list[Block], spans: dict[int, list[Span]]) -> list[Block]:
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
    return blocks


def _nearest(span: Span, columns: list[Span]) -> int:
    gaps = [max(left - span[1], span[0] - right, 0) for left, right in columns]
    return gaps.index(min(gaps))


def _unless_alone(blocks: list[Block], index: int) -> Block:
    """One spaced-out line is a heading, a footer or a signature. It takes two to make a table."""
    block = blocks[index]
    if block.kind == "row" and sum(near.kind == "row" for near in blocks[max(index - 2, 0) : index + 3]) < 2:
        return replace(block, kind="text", cells=())
    return block


def _printed(layer: Any, line: _Line, rules: list[Box], number: int, ledger: Ledger) -> str:
    """The line with spaces in place of what a rule runs through, as bills show the words that they delete."""
    text = with_symbols(layer, line.start, with_scripts(layer, line.start, line.text), number, ledger)
    if through := [box for box in rules if crosses(box, line.bottom, line.bottom + line.height)]:
        text, struck = parted(layer, line.start, text, through)
        ledger.put_aside(number, "struck out", struck.translate(_LIGATURES))
    return text

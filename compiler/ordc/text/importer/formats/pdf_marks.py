"""What a PDF's text layer does not say of a line's characters: which are struck out, raised, lowered or symbols."""

from __future__ import annotations

import ctypes
import math
import re
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]

from ordc.text.importer.blocks import Ledger
from ordc.text.importer.formats.glyphs import is_symbolic, lowered, raised, read_symbols
from ordc.text.importer.formats.pdf_drawings import Box

_LONGEST_BAR = 150
_WATERMARK = 30
"""In points, the least height of a slanted letter that is stamped on the page, and is no heading of a column."""
_DIGITS = re.compile(r"[0-9]+(?:,[0-9]+)*(?:[a-z]\b)?")

_PRIVATE = re.compile("[\uf020-\uf0ff]")


def parted(layer: Any, start: int, text: str, rules: list[Box]) -> tuple[str, str]:
    """What is left of a line, and what the rules run through, each with spaces in place of the other."""
    kept, struck = [], []
    for offset, character in enumerate(text):
        left, bottom, right, top = layer.get_charbox(start + offset, loose=True)
        is_struck = any(box[0] <= (left + right) / 2 <= box[2] and crosses(box, bottom, top) for box in rules)
        kept.append(" " if is_struck else character)
        struck.append(character if is_struck else " ")
    return "".join(kept), "".join(struck)


def crosses(rule: Box, bottom: float, top: float) -> bool:
    return 0.3 < ((rule[1] + rule[3]) / 2 - bottom) / (top - bottom or 1) < 0.67


def with_fractions(layer: Any, text: str, rules: list[Box], page: int, ledger: Ledger) -> str:
    """The page's text with a slash for each bar that has words over it, under it, and level with it to one side."""
    bars = [rule for rule in rules if rule[2] - rule[0] < _LONGEST_BAR]

    def joined(found: re.Match[str]) -> str:
        over, under = (layer.get_charbox(index) for index in (found.start() - 1, found.end()))
        reach = _size(layer, found.end())
        for bar in bars:
            is_within = all(bar[0] - 1 < box[0] and box[2] < bar[2] + 1 for box in (over, under))
            is_close = -1 < over[1] - bar[3] < reach * 0.6 and -1 < bar[1] - under[3] < reach * 0.6
            if (
                is_within
                and is_close
                and any(_is_level(layer, bar, x, reach) for x in (bar[0] - reach, bar[2] + reach))
            ):
                ledger.cannot_read(page, "a fraction is written with a slash, which may not show all that it spans")
                return "/\u2060"  # Every character keeps its index.
        return found[0]

    return re.sub(r"(?<=\S)\r\n(?=\S)", joined, text) if bars else text


def _is_level(layer: Any, bar: Box, x: float, reach: float) -> bool:
    """Whether the bar points at the middle of a character near `x`, as an underline does not."""
    if (index := layer.get_index(x, bar[1], reach, 0.5)) is None:
        return False
    left, bottom, right, top = layer.get_charbox(index, loose=True)
    return (right < bar[0] + 1 or left > bar[2] - 1) and crosses(bar, bottom, top)


def not_printed(layer: Any, start: int, *, is_scan: bool) -> str:
    """Why the line that starts here is no part of the law, if it is not. OCR hides its words behind the scan."""
    if 0.2 < pdfium.raw.FPDFText_GetCharAngle(layer, start) % (math.pi / 2) < 1.37 and _size(layer, start) > _WATERMARK:
        return "watermarks"
    mode = (
        None if is_scan else pdfium.raw.FPDFTextObj_GetTextRenderMode(pdfium.raw.FPDFText_GetTextObject(layer, start))
    )
    return "hidden text" if mode == pdfium.raw.FPDF_TEXTRENDERMODE_INVISIBLE else ""


def _size(layer: Any, index: int) -> float:
    _, bottom, _, top = layer.get_charbox(index, loose=True)
    return float(top - bottom)


def with_scripts(layer: Any, start: int, text: str) -> str:
    """Digits that are set smaller than the character before them, and off its line, are raised or lowered."""

    def stance(offset: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium.raw.FPDFText_GetCharOrigin(layer, start + offset, x, y)
        _, bottom, _, top = layer.get_charbox(start + offset, loose=True)
        return y.value, top - bottom

    def placed(digits: re.Match[str]) -> str:
        before = len(text[: digits.start()].rstrip(" \r\n-−,")) - 1
        is_apart = before < 0 or text[digits.start() - 1] == " "
        if is_apart and len(digits[0]) == 1 and text[digits.end() : digits.end() + 1] not in ("/", "⁄", "\r"):
            return digits[0]
        after = min(len(text) - len(text[digits.end() :].lstrip()), len(text) - 1)
        line, height = stance(before if before >= 0 else after if len(digits[0]) == 1 else 0)
        printed = list(digits[0])
        for at in reversed(range(len(printed))):
            y, size = stance(digits.start() + at)
            is_small = size < 0.92 * height
            is_raised = 0.18 * height < y - line < height and (is_small or at > 0 or not is_apart)
            if not (is_raised or (is_small and -height < y - line < -0.07 * height)):
                break
            printed[at] = (raised if y > line else lowered)(printed[at])
        return "".join(printed)

    return _DIGITS.sub(placed, text)


def with_symbols(layer: Any, start: int, text: str, page: int, ledger: Ledger) -> str:
    def printed(symbol: re.Match[str]) -> str:
        name = ctypes.create_string_buffer(200)
        pdfium.raw.FPDFText_GetFontInfo(layer, start + symbol.start(), name, len(name), None)
        font = re.sub(r"^\w+\+|[-,]Regular$", "", name.value.decode("latin-1")).replace("dings2", "dings 2")
        return "•" if symbol[0] == "\uf0b7" and not is_symbolic(font) else read_symbols(symbol[0], font, page, ledger)

    return _PRIVATE.sub(printed, text)

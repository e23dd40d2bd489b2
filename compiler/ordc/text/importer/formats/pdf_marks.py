"""What a PDF's text layer does not say of a line's characters: which are struck out, raised, lowered or symbols."""

from __future__ import annotations

import ctypes
import re
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]

from ordc.text.importer.blocks import Ledger
from ordc.text.importer.formats.glyphs import is_symbolic, lowered, raised, read_symbols

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""

_DIGITS = re.compile(r"[0-9]+")
_PRIVATE = re.compile("[\uf020-\uf0ff]")


def drawings(page: Any) -> tuple[list[Box], float]:
    """The thin level lines that are drawn on the page, and the share of it that its largest picture covers."""
    rules, largest = [], 0.0
    for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH, pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = box = each.get_bounds()
        if each.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE:
            largest = max(largest, (right - left) * (top - bottom), 1)
        elif not each.level and top - bottom < 2.5 and right - left > 3:
            rules.append(box)
    return rules, largest / max(page.get_width() * page.get_height(), 1)


def parted(layer: Any, start: int, text: str, rules: list[Box]) -> tuple[str, str]:
    """What is left of a line, and what the rules run through, each with spaces in place of the other."""
    kept, struck = [], []
    for offset, character in enumerate(text):
        left, _, right, _ = layer.get_charbox(start + offset)
        is_struck = any(box[0] <= (left + right) / 2 <= box[2] for box in rules)
        kept.append(" " if is_struck else character)
        struck.append(character if is_struck else " ")
    return "".join(kept), "".join(struck)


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
            is_raised = 0.18 * height < y - line < height and (is_small or not is_apart)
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

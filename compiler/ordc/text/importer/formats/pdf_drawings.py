"""What a PDF's page has besides its text: lines, pictures, annotations, and the way up that it is read."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]

from ordc.text.importer.blocks import Ledger, quoted

Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""

_MOST_SEGMENTS = 400
"""A path with more is a drawing."""
_RAW = pdfium.raw


def upright_text(page: Any) -> tuple[Any, Any]:
    """The page's text layer, and the turn that was given to a sideways page so that its lines lie level."""
    layer = page.get_textpage()
    count = layer.count_chars()
    angles = sorted(_RAW.FPDFText_GetCharAngle(layer, count * part // 6) for part in range(1, 6)) if count else [0] * 5
    turn = pdfium.PdfMatrix()
    if quarters := round(angles[2] / (math.pi / 2)) % 4:
        turn = turn.rotate(90 * quarters, ccw=True)
        layer.close()
        for each in list(page.get_objects(max_depth=1)):
            each.transform(turn)
        page.set_rotation(0)
        layer = page.get_textpage()
    return layer, turn


def drawings(page: Any) -> tuple[list[Box], float]:
    """The thin level lines that are drawn on the page, and the share of it that its largest picture covers."""
    rules, largest = [], 0.0
    for each in _drawn(page):
        is_picture = each.type == _RAW.FPDF_PAGEOBJ_IMAGE
        for box in [each.get_bounds()] if is_picture else _strokes(each):
            left, bottom, right, top = box = _on_page(box, each.container)
            if is_picture:
                largest = max(largest, (right - left) * (top - bottom), 1)
            elif top - bottom < 2.5 and right - left > 3:
                rules.append(box)
    return rules, largest / max(page.get_width() * page.get_height(), 1)


def _drawn(page: Any, form: Any = None) -> Iterator[Any]:
    """Paths and pictures. Most objects are text, and `get_objects` spends its time in wrapping those."""
    count, get = (
        (_RAW.FPDFFormObj_CountObjects, _RAW.FPDFFormObj_GetObject)
        if form
        else (_RAW.FPDFPage_CountObjects, _RAW.FPDFPage_GetObject)
    )
    holder = (form or page).raw
    for handle in (get(holder, index) for index in range(count(holder))):
        kind = _RAW.FPDFPageObj_GetType(handle)
        if kind == _RAW.FPDF_PAGEOBJ_FORM:
            yield from _drawn(page, pdfium.PdfObject(handle, page=page, container=form))
        elif kind in (_RAW.FPDF_PAGEOBJ_PATH, _RAW.FPDF_PAGEOBJ_IMAGE):
            yield pdfium.PdfObject(handle, page=page, container=form)


def _strokes(path: Any) -> Iterator[Box]:
    """One path may hold many lines, and pass over the words between them."""
    count = _RAW.FPDFPath_CountSegments(path)
    if count in (2, 5) or count > _MOST_SEGMENTS:
        yield path.get_bounds()
        return
    strokes: list[list[tuple[float, float]]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for segment in (_RAW.FPDFPath_GetPathSegment(path, index) for index in range(count)):
        _RAW.FPDFPathSegment_GetPoint(segment, x, y)
        strokes += [[]] * (not strokes or _RAW.FPDFPathSegment_GetType(segment) == _RAW.FPDF_SEGMENT_MOVETO)
        strokes[-1].append((x.value, y.value))
    matrix = path.get_matrix()
    for xs, ys in (zip(*points, strict=True) for points in strokes):
        yield matrix.on_rect(min(xs), min(ys), max(xs), max(ys))


def _on_page(box: Box, form: Any) -> Box:
    return _on_page(form.get_matrix().on_rect(*box), form.container) if form else box


def annotated(page: Any, turn: Any, number: int, ledger: Ledger) -> Iterator[Box]:
    """The lines with which a reviewer struck words out. What was typed onto the page is put on record."""
    for index in range(_RAW.FPDFPage_GetAnnotCount(page)):
        annotation = _RAW.FPDFPage_GetAnnot(page, index)
        kind = _RAW.FPDFAnnot_GetSubtype(annotation)
        if kind == _RAW.FPDF_ANNOT_STRIKEOUT:
            quad = _RAW.FS_QUADPOINTSF()
            for line in range(_RAW.FPDFAnnot_CountAttachmentPoints(annotation)):
                _RAW.FPDFAnnot_GetAttachmentPoints(annotation, line, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                yield turn.on_rect(min(xs), min(ys), max(xs), max(ys))
        elif kind in (_RAW.FPDF_ANNOT_FREETEXT, _RAW.FPDF_ANNOT_WIDGET, _RAW.FPDF_ANNOT_CARET):
            if words := _entry(annotation, b"V" if kind == _RAW.FPDF_ANNOT_WIDGET else b"Contents"):
                ledger.cannot_read(number, f"{quoted(words)} was typed onto the page, and is not in the source")
        elif kind not in (_RAW.FPDF_ANNOT_LINK, _RAW.FPDF_ANNOT_POPUP):
            ledger.put_aside(number, "comments", _entry(annotation, b"Contents"))
        _RAW.FPDFPage_CloseAnnot(annotation)


def _entry(annotation: Any, key: bytes) -> str:
    size = _RAW.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = (_RAW.FPDF_WCHAR * (size // 2))()
    _RAW.FPDFAnnot_GetStringValue(annotation, key, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").strip("\0 ")

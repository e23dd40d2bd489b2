"""The pictures that a document can hold, and their printed size."""

from __future__ import annotations

import struct
from dataclasses import dataclass
from typing import Literal

_DOTS_PER_INCH = 72
_INCHES_PER_METRE = 39.37
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    kind: Literal["png", "jpeg"]
    width: float
    height: float
    """In inches."""


def read_picture(data: bytes) -> Picture | None:
    """None unless the bytes are a PNG or JPEG whose size can be read."""
    try:
        if data.startswith(b"\x89PNG") and data[12:16] == b"IHDR":
            return _sized(data, "png", *_png(data))
        if data.startswith(b"\xff\xd8\xff"):
            return _sized(data, "jpeg", *_jpeg(data))
    except struct.error:
        pass
    return None


def _sized(data: bytes, kind: Literal["png", "jpeg"], width: int, height: int, density: float) -> Picture | None:
    dots = density or _DOTS_PER_INCH
    return Picture(data, kind, width / dots, height / dots) if width and height else None


def _png(data: bytes) -> tuple[int, int, float]:
    width, height = struct.unpack_from(">II", data, 16)
    at = data.find(b"pHYs", 0, data.find(b"IDAT"))
    dots, _, per_metre = struct.unpack_from(">IIB", data, at + 4) if at > 0 else (0, 0, 0)
    return width, height, dots / _INCHES_PER_METRE if per_metre else 0


def _jpeg(data: bytes) -> tuple[int, int, float]:
    unit, dots = struct.unpack_from(">BH", data, 13) if data[6:10] == b"JFIF" else (0, 0)
    at = 2
    while (segment := struct.unpack_from(">xBH", data, at))[0] not in _JPEG_FRAMES:
        at += 2 + segment[1]
    height, width = struct.unpack_from(">HH", data, at + 5)
    return width, height, dots * {1: 1, 2: 2.54}.get(unit, 0)

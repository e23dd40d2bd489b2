"""A village's name, logo and colour."""

from __future__ import annotations

import colorsys
import re
from dataclasses import dataclass
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import read_bytes

Color = tuple[int, ...]
"""Red, green and blue, each to 255."""

DEFAULT_COLOR = "#14527a"

_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
# The darkest panel of the light scheme and the lightest of the dark one, on which links must still read.
_LIGHT_PANEL, _DARK_PANEL = (228, 230, 232), (64, 70, 80)
_READABLE = 4.6
_IMAGES = {
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8",
    ".webp": rb"RIFF.{4}WEBP",
    ".svg": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!].{0,4000}?)?<svg",
}


@dataclass(frozen=True, slots=True)
class Brand:
    name: str = ""
    logo: Path | None = None
    color: str = DEFAULT_COLOR


def read_color(written: str) -> Color:
    """Raises `ValueError`.

    >>> read_color("#08f")
    (0, 136, 255)
    """
    if not (found := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", written.strip().lower())):
        raise ValueError(f'"{written}" is not a colour; write it in hexadecimal, as in "{DEFAULT_COLOR}"')
    digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
    return tuple(bytes.fromhex(digits))


def shades(written: str) -> dict[str, str]:
    """The colour, and what goes with it so that text keeps its contrast whatever colour is chosen."""
    color = read_color(written)
    found = {
        "brand": color,
        "on-brand": max(_WHITE, _BLACK, key=lambda ink: contrast(ink, color)),
        "brand-on-light": _readable(color, _LIGHT_PANEL, 0),
        "brand-on-dark": _readable(color, _DARK_PANEL, 1),
    }
    return {name: f"#{bytes(shade).hex()}" for name, shade in found.items()}


def contrast(one: Color, other: Color) -> float:
    """As WCAG 2 defines it."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def read_logo(path: Path) -> tuple[str, bytes]:
    """The image's true suffix, and the image."""
    image = read_bytes(path)
    for suffix, start in _IMAGES.items():
        if re.match(start, image, re.DOTALL):
            return suffix, image
    help = "give a PNG, JPEG, GIF, WebP or SVG file"
    raise OrdcError([Diagnostic("bad-logo", f"{path} is not an image that a browser shows", help=help)])


def _luminance(color: Color) -> float:
    linear = [part / 3294.6 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in color]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])


def _readable(color: Color, ground: Color, towards: float) -> Color:
    """The same hue, made just dark enough or light enough."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in color))
    steps = (colorsys.hls_to_rgb(hue, lightness + (towards - lightness) * step / 50, saturation) for step in range(51))
    tried = (tuple(round(part * 255) for part in step) for step in steps)
    return next(shade for shade in tried if contrast(shade, ground) >= _READABLE)

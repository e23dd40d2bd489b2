"""The few SVG elements that the map is made of. All colour is `currentColor`, so a style sheet can change it."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from html import escape
from unicodedata import east_asian_width

from ordc.base.diagnostics import unbroken
from ordc.base.words import printable

Href = Callable[[str], str]

FONT_SIZE = 13
LINE = 17


class Markup(str):
    """Text that is already escaped."""


def element(name: str, attributes: dict[str, object], *children: str) -> Markup:
    written = "".join(f' {key}="{_escaped(str(value))}"' for key, value in attributes.items())
    inside = "".join(child if isinstance(child, Markup) else _escaped(child) for child in children)
    return Markup(f"<{name}{written}>{inside}</{name}>")


def _escaped(text: str) -> str:
    return escape(printable(text))


def drawing(kind: str, label: str, left: int, width: int, height: int, children: Iterable[Markup]) -> str:
    size = {"viewBox": f"{left} 0 {width} {height}", "width": width, "height": height}
    names = {"xmlns": "http://www.w3.org/2000/svg", "class": kind, "role": "group", "aria-label": label}
    return str(element("svg", {**names, **size, "font-size": FONT_SIZE, "fill": "currentColor"}, *children))


def box(x: int, y: int, width: int, height: int, radius: int) -> Markup:
    place = {"x": x, "y": y, "width": width, "height": height, "rx": radius}
    return element("rect", {**place, "fill": "currentColor", "fill-opacity": 0.05, "stroke": "currentColor"})


def line(course: str, **attributes: object) -> Markup:
    stroke = {"fill": "none", "stroke": "currentColor", "stroke-linejoin": "round"}
    return element("path", {"d": course, **stroke, **{key.replace("_", "-"): v for key, v in attributes.items()}})


def arrowhead(across: int, down: int) -> str:
    """Goes on from the end of a path that runs in this direction. A marker would not take the path's own colour."""
    (x, y), (other_x, other_y) = ((4 * side * down - 6 * across, 4 * side * across - 6 * down) for side in (1, -1))
    return f"m{x} {y}l{-x} {-y}l{other_x} {other_y}"


def text(x: int, top: int, lines: Sequence[str], anchor: str = "middle", **attributes: object) -> Markup:
    rows = (element("tspan", {"x": x, "y": top + LINE * row + 13}, f"{words} ") for row, words in enumerate(lines))
    named = {key.strip("_").replace("_", "-"): value for key, value in attributes.items()}
    return element("text", {"text-anchor": anchor, **named}, *rows)


def linked(href: str, child: Markup) -> Markup:
    return element("a", {"href": href}, child) if href else child


@lru_cache(maxsize=4096)
def width_of(words: str) -> int:
    """On the generous side for any common sans-serif face."""
    return round(sum(map(_advance, words)))


def _advance(letter: str) -> float:
    if letter in "MWmw%@" or east_asian_width(letter) in "WF":
        return 13
    return 4.2 if letter in " ijlft.,:;()[]'" else 9.4 if letter.isupper() else 7.7


@lru_cache(maxsize=4096)
def wrapped(words: str, width: int, most: int) -> Sequence[str]:
    """At most so many lines; the last ends in an ellipsis if there was more."""
    words = unbroken(words[: most * width])
    if width_of(words) <= width:
        return [words]
    for columns in range(width // 6, 1, -1):
        lines = textwrap.wrap(words, columns, break_on_hyphens=False)
        lines = [*lines[: most - 1], f"{lines[most - 1]}…"] if len(lines) > most else lines
        if all(width_of(each) <= width for each in lines):
            break
    return lines

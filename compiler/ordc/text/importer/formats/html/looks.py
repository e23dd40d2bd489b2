"""What an element's name, attributes and style say of its words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bs4 import Tag

from ordc.text.importer.formats.glyphs import is_symbolic
from ordc.text.importer.formats.html.css import LIST_STYLES, Properties
from ordc.text.importer.formats.html.tree import attribute
from ordc.text.importer.headings import printed_heading
from ordc.text.importer.markers import starts_with_marker

_CONTROLS = {"nav", "button", "select", "noscript", "dialog", "textarea"}
_ZERO = re.compile(r"0*\.?0+(?:[a-z]*|%)")
_FAR_OFF = re.compile(r"-\d{4,}px|-\d{3,}r?em")
_STRUCK = {"del", "s", "strike"}
_HEIGHTS = ("height", "max-height")
_SCRIPTS = {"sup": "super", "sub": "sub"}
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+)(em|px|pt|in)")
_CHARACTERS_IN = {"em": 2, "px": 1 / 8, "pt": 1 / 6, "in": 12}
_LEVEL_CLASS = re.compile(r"\b(?:[Pp]|incr|content|level|indent)-?(\d)\b")
_SCRIPT_CLASS = re.compile(r"(?<![\w-])(?:sup|super|superscript|subscript|footnote-?ref(?:erence)?)(?![\w-])", re.I)
_STRUCK_CLASS = re.compile(r"(?<![\w-])(?:strike(?:-?(?:through|out))?|stricken|line-through)(?![\w-])", re.I)
"""A page is often saved without its style sheets, and then only the names of its classes tell."""
_MENU = re.compile(r"(?:^| )(?:nav(?:bar|igation|top|bottom)?|breadcrumbs?|toolbar|cookie[-\w]*|sr-only)(?: |$)", re.I)


class Look(NamedTuple):
    """What an element hands down to those within it."""

    script: str = ""
    font: str = ""
    keeps_lines: bool = False
    list_style: str = "none"
    capitals: bool = False
    unseen: frozenset[str] = frozenset()
    """The properties by which its words cannot be seen. An element within may set them back."""

    def under(self, element: Tag, style: Properties, *, is_block: bool) -> Look:
        family = (
            style.get("font-family") or re.sub(r"^.*\d\S* ", "", style.get("font", "")) or attribute(element, "face")
        )
        font = family.partition(",")[0].strip("\"' ")
        stated = style.get("list-style", "")
        named = next((word for word in stated.split() if word in LIST_STYLES), stated if stated[:1] in "\"'" else "")
        typed = attribute(element, "type") if element.name in ("ol", "li") else ""
        usual = {"ol": "decimal", "ul": "none"}.get(element.name, self.list_style)
        return Look(
            "" if is_block else _script(element, style) or self.script,
            (font if is_symbolic(font) else "") if font else self.font,
            style["white-space"].startswith("pre") if "white-space" in style else self.keeps_lines,
            "none" if _has_own_numbers(element) else named or (typed if typed in LIST_STYLES else usual),
            style["text-transform"] == "uppercase" if "text-transform" in style else self.capitals,
            self.unseen.difference(style, ["font-size"] * ("font" in style)).union(_unseen(style))
            if style
            else self.unseen,
        )


def _unseen(style: Properties) -> Iterator[str]:
    yield from ["visibility"] * (style.get("visibility") in ("hidden", "collapse"))
    yield from ["font-size"] * bool(_ZERO.fullmatch(style.get("font-size", "")))
    yield from ["color"] * (style.get("color") == "transparent")


def _has_own_numbers(element: Tag) -> bool:
    """Where most items of a list have their markers typed, a style sheet that was not saved hid the browser's."""
    items = element.find_all("li", recursive=False, limit=10) if element.name == "ol" else []
    openings = (" ".join(islice(item.stripped_strings, 3))[:100] for item in items)
    return sum(bool(starts_with_marker(text) or printed_heading(text)) for text in openings) * 2 > len(items)


def _script(element: Tag, style: Properties) -> str:
    align = style.get("vertical-align", "")
    if align in ("super", "sub") or element.name in _SCRIPTS:
        return _SCRIPTS.get(element.name, align)
    if not align and (named := _SCRIPT_CLASS.search(attribute(element, "class"))) and element.name in ("span", "a"):
        return "sub" if named[0].lower().startswith("sub") else "super"
    if not (align or style.get("position") == "relative") or len(element.get_text().strip()) > 4:
        return ""
    top, bottom = (style.get(side, "") for side in ("top", "bottom"))
    rise = align or bottom or (top[1:] if top.startswith("-") else f"-{top}")
    is_moved = re.match(r"-?[0.]*[1-9]", rise) or rise in ("top", "text-top")
    return "" if not is_moved else "sub" if rise.startswith("-") else "super"


def is_hidden(element: Tag, style: Properties) -> bool:
    display = style.get("display", "none" if element.has_attr("hidden") else "")
    if display == "none" or not style:
        return display == "none"
    is_flat = style.get("overflow") == "hidden" and any(_ZERO.fullmatch(style.get(each, "")) for each in _HEIGHTS)
    is_away = style.get("position") in ("absolute", "fixed") and (
        style.get("clip", "").startswith("rect") or any(_FAR_OFF.match(style.get(side, "")) for side in ("left", "top"))
    )
    return is_flat or is_away or bool(_ZERO.fullmatch(style.get("opacity", "")))


def stands_apart(style: Properties) -> bool:
    """Whether an element within a line has a box of its own, so that its figures do not join those beside it."""
    gaps = (style.get(f"{gap}-{side}", "") for gap in ("margin", "padding") for side in ("left", "right"))
    is_box = style.get("display", "inline") not in ("inline", "contents") or style.get("float", "none") != "none"
    return is_box or any(_LENGTH.match(gap) and not _ZERO.fullmatch(gap) for gap in gaps)


def not_law(element: Tag, style: Properties) -> str:
    is_struck = element.name in _STRUCK or bool(_STRUCK_CLASS.search(attribute(element, "class")))
    if "line-through" in style.get("text-decoration", "line-through" * is_struck):
        return "struck out"
    is_menu = element.name in _CONTROLS or element.get("role") in ("navigation", "banner", "contentinfo", "search")
    if element.name == "button" and printed_heading(element.get_text(" ").strip()[:300]):
        return ""  # It folds a section away.
    if "katex-html" in attribute(element, "class"):
        return "second copies of equations"
    if not is_menu and element.attrs and element.name not in ("html", "body"):
        # A class may say that a wrapper of the whole page has a menu, so only a short element counts.
        names = f"{attribute(element, 'class')} {attribute(element, 'id')}"
        is_menu = bool(_MENU.search(names)) and len(element.get_text(" ")) < 500
    return "page menus" if is_menu else ""


def is_note(element: Tag) -> bool:
    return element.name == "p" and bool(re.search("footnote|historynote", attribute(element, "class"), re.I))


def indent_of(element: Tag, style: Properties) -> int:
    level = _LEVEL_CLASS.search(attribute(element, "class"))
    margin = _LENGTH.match(style.get("margin-left") or style.get("padding-left", ""))
    if margin and (width := round(float(margin[1]) * _CHARACTERS_IN[margin[2]])):
        return width
    return 3 * int(level[1]) if level else 3 if element.name in ("ol", "ul", "blockquote") else 0


def whole(element: Tag, name: str, default: int) -> int:
    return int(value) if re.fullmatch("[0-9]{1,4}", value := attribute(element, name).strip()) else default

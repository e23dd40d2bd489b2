"""What an element's name, attributes and style say of its words."""

from __future__ import annotations

import re
from typing import NamedTuple

from bs4 import Tag

from ordc.text.importer.formats.glyphs import is_symbolic
from ordc.text.importer.formats.html.css import LIST_STYLES, Properties
from ordc.text.importer.formats.html.tree import attribute

_CONTROLS = {"nav", "button", "select", "noscript", "iframe", "dialog", "textarea"}
_STRUCK = {"del", "s", "strike"}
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

    def under(self, element: Tag, style: Properties, *, is_block: bool) -> Look:
        font = (style.get("font-family") or attribute(element, "face")).partition(",")[0].strip("\"' ")
        stated = style.get("list-style", "")
        named = next((word for word in stated.split() if word in LIST_STYLES), stated if stated[:1] in "\"'" else "")
        typed = attribute(element, "type") if element.name in ("ol", "li") else ""
        usual = {"ol": "decimal", "ul": "none"}.get(element.name, self.list_style)
        return Look(
            "" if is_block else _script(element, style) or self.script,
            (font if is_symbolic(font) else "") if font else self.font,
            style["white-space"].startswith("pre") if "white-space" in style else self.keeps_lines,
            named or (typed if typed in LIST_STYLES else usual),
        )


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
    return display == "none" or style.get("visibility") in ("hidden", "collapse")


def not_law(element: Tag, style: Properties) -> str:
    is_struck = element.name in _STRUCK or bool(_STRUCK_CLASS.search(attribute(element, "class")))
    if "line-through" in style.get("text-decoration", "line-through" * is_struck):
        return "struck out"
    is_menu = element.name in _CONTROLS or element.get("role") in ("navigation", "banner", "contentinfo", "search")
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

"""How a paragraph or a run is set, by its own properties and by those that it inherits."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ordc.text.importer.formats.word.package import W, child, number_in, value_of

LEVELS = 9

_OFF = ("0", "false", "off")
_SWITCHES = {W + "strike": "strike", W + "dstrike": "double_strike", W + "vanish": "hidden", W + "caps": "capitals"}


class Look(NamedTuple):
    """Of a run."""

    strike: bool = False
    double_strike: bool = False
    hidden: bool = False
    script: str = ""
    position: int = 0
    """Above the line, in half points."""
    font: str = ""
    wide_font: str = ""
    """For the characters beyond ASCII."""
    capitals: bool = False
    is_faint: bool = False
    """White, with nothing behind it."""

    def under(self, properties: Element | None) -> Look:
        look = self
        for each in () if properties is None else properties:
            if each.tag in _SWITCHES:
                look = look._replace(**{_SWITCHES[each.tag]: each.get(W + "val") not in _OFF})  # type: ignore[arg-type]
            elif each.tag == W + "vertAlign":
                look = look._replace(script=each.get(W + "val", ""))
            elif each.tag == W + "position":
                look = look._replace(position=number_in(properties, "position", 0))
            elif each.tag == W + "rFonts":
                font = each.get(W + "ascii", "" if W + "asciiTheme" in each.attrib else None)
                wide = each.get(W + "hAnsi", "" if W + "hAnsiTheme" in each.attrib else font)
                look = look._replace(font=look.font if font is None else font)
                look = look._replace(wide_font=look.wide_font if wide is None else wide)
            elif each.tag == W + "color":
                look = look._replace(is_faint=each.get(W + "val", "").upper() == "FFFFFF")
            elif each.tag in (W + "shd", W + "highlight"):
                look = look._replace(is_faint=False)
        return look

    @property
    def left_out(self) -> str:
        """Why words that are set so are no part of the law, if they are not."""
        return "hidden text" if self.hidden else "struck out" if self.strike or self.double_strike else ""


def indent_of(properties: Element | None) -> int | None:
    """Where the first line starts, in twentieths of a point."""
    if (indent := child(properties, "ind")) is None:
        return None

    def side(name: str) -> int:
        return int(value) if re.fullmatch("-?[0-9]{1,6}", value := indent.get(W + name, "")) else 0

    return max(0, (side("left") or side("start")) + side("firstLine") - side("hanging"))


@dataclass(frozen=True, slots=True)
class Style:
    """What a paragraph inherits or says of itself."""

    id: str = ""
    name: str = ""
    is_heading: bool = False
    list_id: str | None = None
    level: int | None = None
    indent: int | None = None
    runs: tuple[Element, ...] = ()
    """The properties that it gives to runs, the most remote first."""

    def under(self, properties: Element | None) -> Style:
        if properties is None:
            return self
        numbering = child(properties, "numPr")
        level, indent = number_in(numbering, "ilvl", -1), indent_of(properties)
        list_id = value_of(numbering, "numId")
        return replace(
            self,
            is_heading=number_in(properties, "outlineLvl", 0 if self.is_heading else LEVELS) < LEVELS,
            list_id=list_id or self.list_id,
            level=level if 0 <= level < LEVELS else self.level,
            indent=self.indent if indent is None and not list_id else indent,
        )


class Styles:
    def __init__(self, root: Element | None) -> None:
        root = Element("") if root is None else root
        self._elements = {style.get(W + "styleId"): style for style in root.iter(W + "style")}
        usual = (id for id, style in self._elements.items() if style.get(W + "default", "0") not in _OFF)
        self._usual = next((id for id in usual if self._elements[id].get(W + "type") == "paragraph"), None)
        self._base = Look().under(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        self._known: dict[str | None, Style] = {}
        self._looks: dict[tuple[str | None, ...], Look] = {}

    def of(self, properties: Element | None) -> Style:
        return self.named(value_of(properties, "pStyle") or self._usual).under(properties)

    def look(self, table: str | None, paragraph: Style, properties: Element | None) -> Look:
        """Of a run. Where two kinds of style both strike or hide it, Word lets them cancel."""
        ids = table, paragraph.id, value_of(properties, "rStyle")
        if ids not in self._looks:
            look = self._base
            for id in ids:
                own, before = Look(), look
                for each in self.named(id).runs:
                    own, look = own.under(each), look.under(each)
                look = look._replace(strike=before.strike != own.strike, hidden=before.hidden != own.hidden)
            self._looks[ids] = look
        return self._looks[ids].under(properties)

    def varies_by_cell(self, table: str | None) -> bool:
        """Whether a table's style strikes or hides some of its rows or columns."""
        parts = self._elements[table].iterfind(f"{W}tblStylePr/{W}rPr") if table and table in self._elements else ()
        return any(Look().under(part).left_out for part in parts)

    def named(self, id: str | None) -> Style:
        if id not in self._known:
            ancestry: dict[str, Element] = {}
            base = id
            while base is not None and base in self._elements and base not in ancestry:
                ancestry[base] = self._elements[base]
                base = value_of(ancestry[base], "basedOn")
            style = Style()
            for base, element in reversed(ancestry.items()):
                name = (value_of(element, "name") or "").lower()
                is_heading = style.is_heading or name.startswith("heading ") or name == "title"
                runs = (*style.runs, *element.findall(W + "rPr"))
                style = replace(style, id=base, name=name, is_heading=is_heading, runs=runs)
                style = style.under(child(element, "pPr"))
            self._known[id] = style
        return self._known[id]

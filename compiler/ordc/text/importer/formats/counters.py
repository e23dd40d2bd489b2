"""Automatic numbering, which a Word file or a web page prints but does not hold as text."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

from ordc.text.document.numbering import marker_at

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_LEVELS = 9
_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def counted_as(count: int, form: str) -> str:
    """
    >>> [counted_as(28, form) for form in ("lowerLetter", "upperRoman", "decimal")]
    ['bb', 'XXVIII', '28']
    """
    if form in _STYLES and 0 < count < 800:
        return marker_at(f"{_STYLES[form]}.", count).removesuffix(".")
    return "" if form == "none" else f"{count:02}" if form == "decimalZero" else str(count)


def value_of(parent: Any, tag: str, bare: str | None = None) -> str | None:
    """A property's value: None if it is absent, and `bare` if it has no value."""
    child = None if parent is None else parent.find(W + tag)
    return None if child is None else child.get(W + "val", bare)


def number_in(parent: Any, tag: str, default: int) -> int:
    value = value_of(parent, tag) or ""
    return int(value) if re.fullmatch("[0-9]{1,9}", value) else default


def _indent(properties: Any) -> int | None:
    """Where the first line starts, in twentieths of a point."""
    if properties is None or (indent := properties.find(W + "ind")) is None:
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

    def under(self, properties: Any) -> Style:
        if properties is None:
            return self
        numbering = properties.find(W + "numPr")
        level, indent = number_in(numbering, "ilvl", -1), _indent(properties)
        list_id = value_of(numbering, "numId")
        return replace(
            self,
            is_heading=number_in(properties, "outlineLvl", 0 if self.is_heading else _LEVELS) < _LEVELS,
            list_id=list_id or self.list_id,
            level=level if 0 <= level < _LEVELS else self.level,
            indent=self.indent if indent is None and not list_id else indent,
        )


class Styles:
    def __init__(self, root: Any) -> None:
        self._elements = {style.get(W + "styleId"): style for style in (() if root is None else root.iter(W + "style"))}
        self._known: dict[str | None, Style] = {}

    def of(self, properties: Any) -> Style:
        return self.named(value_of(properties, "pStyle")).under(properties)

    def named(self, id: str | None) -> Style:
        if id not in self._known:
            ancestry: dict[str, Any] = {}
            base = id
            while base is not None and base in self._elements and base not in ancestry:
                ancestry[base] = self._elements[base]
                base = value_of(ancestry[base], "basedOn")
            style = Style()
            for base, element in reversed(ancestry.items()):
                name = (value_of(element, "name") or "").lower()
                is_heading = style.is_heading or name.startswith("heading ") or name == "title"
                style = replace(style, id=base, name=name, is_heading=is_heading).under(element.find(W + "pPr"))
            self._known[id] = style
        return self._known[id]


class Numbering:
    """Counts a document's lists as Word does: lists that share a definition share its counters."""

    def __init__(self, root: Any, styles: Styles) -> None:
        parts = () if root is None else root
        self._styles = styles
        self._definitions = {part.get(W + "abstractNumId"): part for part in parts if part.tag == W + "abstractNum"}
        self._lists = {part.get(W + "numId"): part for part in parts if part.tag == W + "num"}
        self._levels: dict[str, tuple[str | None, dict[int, Any], dict[int, int]]] = {}
        self._counts: dict[str | None, dict[int, int]] = {}

    def next(self, style: Style) -> tuple[str, int]:
        """The number that this paragraph prints, and the indent of its level."""
        if style.list_id is None or style.list_id not in self._lists:
            return "", 0
        if style.list_id not in self._levels:
            self._levels[style.list_id] = self._read_list(style.list_id)
        definition, levels, restarts = self._levels[style.list_id]
        linked = (depth for depth, level in levels.items() if value_of(level, "pStyle") == style.id)
        depth = next(linked, 0) if style.level is None else style.level
        if (level := levels.get(depth)) is None:
            return "", 0
        counts = self._counts.setdefault(definition, {})
        for above in range(depth):
            counts.setdefault(above, restarts.pop(above, number_in(levels.get(above), "start", 1)))
        counts[depth] = restarts.pop(depth, counts[depth] + 1 if depth in counts else number_in(level, "start", 0))
        for below in range(depth + 1, _LEVELS):
            if depth < number_in(levels.get(below), "lvlRestart", below):
                counts.pop(below, None)

        def printed(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            form = value_of(levels.get(at), "numFmt") or "decimal"
            is_legal = level.find(W + "isLgl") is not None and form != "decimalZero"
            return counted_as(counts.get(at, 1), "decimal" if is_legal else form)

        pattern = "•" if value_of(level, "numFmt") == "bullet" else (value_of(level, "lvlText") or "")[:100]
        return re.sub("%([1-9])", printed, pattern), _indent(level.find(W + "pPr")) or 0

    def _read_list(self, list_id: str) -> tuple[str | None, dict[int, Any], dict[int, int]]:
        """Its definition, its levels, and the counts at which it starts them again."""
        id = value_of(self._lists[list_id], "abstractNumId")
        if link := value_of(self._definitions.get(id), "numStyleLink"):
            id = value_of(self._lists.get(self._styles.named(link).list_id), "abstractNumId")
        depths = {str(depth): depth for depth in range(_LEVELS)}
        defined = self._definitions[id].iterchildren(W + "lvl") if id in self._definitions else ()
        levels = {depths.get(level.get(W + "ilvl"), 0): level for level in defined}
        restarts = {}
        for override in self._lists[list_id].iterchildren(W + "lvlOverride"):
            depth = depths.get(override.get(W + "ilvl"), 0)
            if (level := override.find(W + "lvl")) is not None:
                levels[depth] = level
            if (start := number_in(override, "startOverride", -1)) >= 0:
                restarts[depth] = start
        return id, levels, restarts

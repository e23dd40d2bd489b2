"""The numbers of Word's automatic lists."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from ordc.text.importer.counters import counted_as
from ordc.text.importer.formats.word.package import W, number_in, value_of
from ordc.text.importer.formats.word.styles import LEVELS, Look, Style, Styles, indent_of


class Numbering:
    """Counts a document's lists as Word does: lists that share a definition share its counters."""

    def __init__(self, root: Element | None, styles: Styles) -> None:
        parts = () if root is None else root
        self._styles = styles
        self._definitions = {part.get(W + "abstractNumId"): part for part in parts if part.tag == W + "abstractNum"}
        self._lists = {part.get(W + "numId"): part for part in parts if part.tag == W + "num"}
        self._levels: dict[str, tuple[str | None, dict[int, Element], dict[int, int]]] = {}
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
        for below in range(depth + 1, LEVELS):
            if depth < number_in(levels.get(below), "lvlRestart", below):
                counts.pop(below, None)

        def printed(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            form = value_of(levels.get(at), "numFmt") or "decimal"
            is_legal = level.find(W + "isLgl") is not None and form != "decimalZero"
            return counted_as(counts.get(at, 1), "decimal" if is_legal else form)

        pattern = "•" if value_of(level, "numFmt") == "bullet" else (value_of(level, "lvlText") or "")[:100]
        pattern = "" if Look().under(level.find(W + "rPr")).hidden else pattern
        return re.sub("%([1-9])", printed, pattern), indent_of(level.find(W + "pPr")) or 0

    def _read_list(self, list_id: str) -> tuple[str | None, dict[int, Element], dict[int, int]]:
        """Its definition, its levels, and the counts at which it starts them again."""
        id = value_of(self._lists[list_id], "abstractNumId")
        if link := value_of(self._definitions.get(id), "numStyleLink"):
            id = value_of(self._lists.get(self._styles.named(link).list_id), "abstractNumId")
        depths = {str(depth): depth for depth in range(LEVELS)}
        defined = self._definitions[id].findall(W + "lvl") if id in self._definitions else ()
        levels = {depths.get(level.get(W + "ilvl", ""), 0): level for level in defined}
        restarts = {}
        for override in self._lists[list_id].findall(W + "lvlOverride"):
            depth = depths.get(override.get(W + "ilvl", ""), 0)
            if (level := override.find(W + "lvl")) is not None:
                levels[depth] = level
            if (start := number_in(override, "startOverride", -1)) >= 0:
                restarts[depth] = start
        return id, levels, restarts

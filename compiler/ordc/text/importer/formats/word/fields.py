"""Word's fields. Most store what they last printed; those that Word works out afresh each time are worked out here."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from ordc.text.importer.counters import counted_as
from ordc.text.importer.formats.equations import from_latex
from ordc.text.importer.formats.glyphs import in_font, is_symbolic
from ordc.text.importer.formats.word.lists import Numbering
from ordc.text.importer.formats.word.package import W, child, number_in, value_of
from ordc.text.importer.formats.word.styles import LEVELS, Style

_FORMS = {
    "ALPHABETIC": "upperLetter", "Alphabetic": "upperLetter", "alphabetic": "lowerLetter", "ROMAN": "upperRoman",
    "Roman": "upperRoman", "roman": "lowerRoman", "CardText": "cardinalText", "OrdText": "ordinalText",
    "Ordinal": "ordinal",
}  # fmt: skip
_LISTS = {
    "numberdefault": ("1)", "a)", "i)", "(1)", "(a)", "(i)", "1.", "a.", "i."),
    "outlinedefault": ("I.", "A.", "1.", "a)", "(1)", "(a)", "(i)", "(a)", "(i)"),
}
"""Word's own lists, by the first marker of each level. Its third, LegalDefault, is decimal."""
_FIRSTS = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_SILENT = {"", "XE", "TC", "TA", "RD", "SET", "ASK", "PRIVATE", "ADVANCE", "ADDIN", "HYPERLINK", "TOC", "PAGE"}
_SCRIPTS = {"up": "^", "do": "_"}
_SWITCH = re.compile(r'\\([a-z]) *("[^"]*"|[^\s\\]*)')


@dataclass(slots=True)
class Field:
    """One that has begun and not yet ended."""

    code: str = ""
    form: Element | None = None
    in_result: bool = False
    has_printed: bool = False

    @property
    def name(self) -> str:
        return "".join(self.code.upper().split()[:1])


class Fields:
    def __init__(self, numbering: Numbering) -> None:
        self._numbering = numbering
        self._lists: dict[str, list[int]] = {}
        self._sequences: Counter[str] = Counter()
        self._last_list = "numberdefault"

    def printed(self, field: Field, paragraph: Style) -> str | None:
        """What a field with no stored result prints, or None if that cannot be told."""
        words = re.findall(r'"[^"]*"|[^\s\\]+', field.code.partition("\\")[0])[1:]
        argument = words[0].strip('"') if words else ""
        switches = {switch: value.strip('"') for switch, value in _SWITCH.findall(field.code)}
        form = next((_FORMS[name] for name in re.findall(r"\\\* *(\w+)", field.code) if name in _FORMS), "decimal")
        depth = min(_whole(paragraph.name.removeprefix("heading "), LEVELS), LEVELS) - 1
        match field.name:
            case "AUTONUM":
                return counted_as(self._count("autonum", depth)[depth], form) + (switches.get("s") or ".")
            case "AUTONUMLGL" | "AUTONUMOUT":
                name = "legaldefault" if field.name == "AUTONUMLGL" else "outlinedefault"
                counts = self._count(name, depth)
                if depth == LEVELS - 1:  # Body text stands one level below the heading above it.
                    counts = [*filter(None, counts)]
                return _marker(name, counts).removesuffix("." if "e" in switches else "")
            case "LISTNUM":
                return self._list_number(argument.lower(), switches, paragraph)
            case "SEQ":
                step = "c" not in switches
                self._sequences[argument] = _whole(switches.get("r", ""), self._sequences[argument] + step)
                return "" if "h" in switches else counted_as(self._sequences[argument], form)
            case "SYMBOL" if re.fullmatch(r"0x[0-9A-Ca-cFf][0-9A-Fa-f]{0,3}|[1-9]\d{0,3}", argument):
                font, character = switches.get("f", ""), chr(int(argument, 0))
                return in_font(character, font) if is_symbolic(font) else character
            case "EQ":
                return _equation(field.code.strip()[2:])
            case "QUOTE":
                return argument
            case "MACROBUTTON" | "GOTOBUTTON":
                return " ".join(words[1:])
            case "FORMCHECKBOX":
                box = child(field.form, "checkBox")
                state = value_of(box, "checked", "1") or value_of(box, "default")
                return "☒" if state in ("1", "true") else "□"
            case "FORMDROPDOWN" if (choices := child(field.form, "ddList")) is not None:
                entries = choices.findall(W + "listEntry")[number_in(choices, "result", 0) :]
                return entries[0].get(W + "val", "") if entries else ""
        return "" if field.name in _SILENT or (field.name == "IF" and field.in_result) else None

    def _count(self, name: str, depth: int, start: int = 0) -> list[int]:
        counts = self._lists.setdefault(name, [0] * LEVELS)
        counts[depth:] = [start or counts[depth] + 1, *[0] * (LEVELS - depth - 1)]
        return counts[: depth + 1]

    def _list_number(self, name: str, switches: dict[str, str], paragraph: Style) -> str:
        level = _whole(switches.get("l", ""), 0)
        if not name and paragraph.list_id:
            depth = level - 1 if level else (paragraph.level or 0) + 1
            if number := self._numbering.next(replace(paragraph, level=min(depth, LEVELS - 1)))[0]:
                return number
        self._last_list = name = name or self._last_list
        return _marker(name, self._count(name, min(max(level, 1), LEVELS) - 1, _whole(switches.get("s", ""), 0)))


def _whole(text: str, default: int) -> int:
    return int(text) if re.fullmatch("[1-9][0-9]{0,3}", text) else default


def _marker(name: str, counts: list[int]) -> str:
    if name == "legaldefault":
        return "".join(f"{count or 1}." for count in counts)
    first = _LISTS.get(name, _LISTS["numberdefault"])[len(counts) - 1]
    return re.sub(r"\w", lambda sign: counted_as(counts[-1], _FIRSTS[sign[0]]), first)


def _equation(code: str) -> str | None:
    """The fractions, roots and powers of an EQ field."""
    code = re.sub(r"(?i)\\f ?\(([^(),;]*)[,;]([^()]*)\)", r"\\frac{\1}{\2}", code)
    code = re.sub(r"(?i)\\r ?\((?:([^(),;]*)[,;])?([^()]*)\)", r"\\sqrt[\1]{\2}", code)
    code = re.sub(
        r"(?i)\\s ?\\(up|do) ?\d*\(([^()]*)\)", lambda found: f"{_SCRIPTS[found[1].lower()]}{{{found[2]}}}", code
    )
    return from_latex(code)

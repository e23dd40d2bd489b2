"""The graph's records as JSON, for a checker's runtime to unpack.

A row is a form and its cells. A negative cell stands for an earlier row, `~cell`; the last row is the whole. Equal
things share a row, and nothing nests, so the text is short and is read without recursion.
"""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from datetime import date, time
from fractions import Fraction

from ordc.graph.nodes import Fold, Gate, Operation, Origin
from ordc.graph.program import Program

_SHARED_FROM = 8
"""The length at which a string gets a row."""
_LINE = 110


def to_run(program: Program) -> Program:
    """The program without what only `ordc test` and `ordc prove` use."""
    return replace(program, examples=(), claims=())


def pack(whole: object, program: Program, brief: bool = False) -> list[str]:
    """Short lines of ASCII that join into the JSON. If `brief`, a span is its line, and most wording is left out."""
    packer = _Packer(program, brief)
    packer.cell(whole)
    rows = [row for row, _ in packer.rows]
    text = json.dumps({"fields": packer.fields, "rows": rows}, separators=(",", ":"))
    # Each of these could end a string or a script element, and in JSON stands only inside a string.
    for character in "'<":
        text = text.replace(character, f"\\u{ord(character):04x}")
    return [text[start : start + _LINE].replace("\\", "\\\\") for start in range(0, len(text), _LINE)]


class _Packer:
    def __init__(self, program: Program, brief: bool) -> None:
        self.fields: dict[str, list[str]] = {}
        self.rows: dict[tuple[tuple[Hashable, ...], Hashable], int] = {}
        self._brief = brief
        # At run time, a line's words are used only to report arithmetic that cannot be done.
        sums = (node for node in program.nodes if isinstance(node, Operation | Fold) and node.type.kind != "boolean")
        self._quoted = {id(node.origin) for node in sums}
        self._records: dict[int, int] = {}

    def cell(self, value: object) -> Hashable:
        match value:
            case str() if len(value) >= _SHARED_FROM:
                return self._row("str", [value])
            case int() if value < 0:
                return self._row("int", [str(value)])
            case None | int() | str():
                return value
            case Origin(address, span, wording) if self._brief:
                self.fields["Origin"] = [field.name for field in fields(value)]
                kept = (address, span.line, wording * (id(value) in self._quoted))
                return self._row("Origin", map(self.cell, kept))
            case Fraction():
                return self._row("Fraction", [str(value)])
            case date():
                return self._row("date", [value.year, value.month, value.day])
            case time():
                return self._row("time", [value.hour, value.minute])
            case frozenset():
                return self._row("frozenset", map(self.cell, sorted(value)))
            case Mapping():
                return self._row("dict", (self.cell(part) for entry in value.items() for part in entry))
            case tuple() | list():
                return self._row("tuple", map(self.cell, value))
            case _:
                return self._record(value)

    def _record(self, record: object) -> int:
        if id(record) not in self._records:
            assert is_dataclass(record)
            form = type(record).__name__
            names = self.fields.setdefault(form, [field.name for field in fields(record)])
            cells = (self.cell(getattr(record, name)) for name in names)
            self._records[id(record)] = self._row(form, cells, id(record) if isinstance(record, Gate) else None)
        return self._records[id(record)]

    def _row(self, form: str, cells: Iterable[Hashable], identity: int | None = None) -> int:
        row = (form, *cells)
        # To a dict, True is 1.
        return ~self.rows.setdefault((row, (identity, *map(type, row))), len(self.rows))

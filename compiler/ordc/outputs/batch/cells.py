"""What one cell means: what `read_value` says, given its column's unit and its table's conventions."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ordc.base.files import plain
from ordc.graph.program import Program
from ordc.graph.values import Kind, Value
from ordc.outputs.batch.conventions import Conventions
from ordc.outputs.batch.headers import Heading
from ordc.run.facts.values import is_absent, read_value

LIST_MARK = "\x1f"
"""Starts each member of a list that has been made one text, so that lists can be told apart quickly."""

TYPED_MARK = "\x1e"
"""Starts the digits of a number that was stored as one, and so has a decimal point whatever the table's text has."""

_REMEMBERED = 20_000
_PLACEHOLDERS = ("n/a", "na", "null", "<null>", "-", "--", "?", "unknown", "tbd")
_SERIAL_DATE = re.compile(r"\d{5}(\.\d*)?")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?A]")


@dataclass(frozen=True, slots=True)
class Absent:
    pass


@dataclass(frozen=True, slots=True)
class Refused:
    message: str


Meaning = Value | Absent | Refused


@dataclass(frozen=True, slots=True)
class FactColumn:
    header: str
    heading: Heading
    program: Program
    conventions: Conventions
    _known: dict[str, Meaning] = field(default_factory=dict)

    @property
    def factor(self) -> Fraction:
        """What a bare 1 in this column is, in the fact's own unit."""
        return self.heading.unit.size / self.heading.fact.type.unit.size if self.heading.unit else Fraction(1)

    def read(self, cell: str | None) -> Meaning:
        if cell is None or (is_absent(cell) and not cell.startswith(LIST_MARK)):
            return Absent()
        if cell not in self._known:
            if len(self._known) >= _REMEMBERED:
                self._known.clear()
            try:
                self._known[cell] = self._value(cell)
            except ValueError as cause:
                self._known[cell] = Refused(
                    f"{self.header}: {_explained(cell, str(cause), self.heading.fact.type.kind)}"
                )
        return self._known[cell]

    def _value(self, cell: str) -> Value:
        fact, units = self.heading.fact, self.program.units
        if cell.startswith(LIST_MARK):
            return read_value(fact, cell.split(LIST_MARK), units)
        text = " ".join(plain(cell.removeprefix(TYPED_MARK)).split())
        if fact.type.kind == "date":
            text = self.conventions.date(text, self.heading.day_first)
        if fact.type.kind == "number" and not cell.startswith(TYPED_MARK):
            text = self.conventions.number(text)
        if not self.heading.unit:
            return read_value(fact, text, units)
        as_headed = replace(fact, type=replace(fact.type, unit=self.heading.unit, whole=False), low=None, high=None)
        number = read_value(as_headed, text, units)
        return read_value(fact, number * self.factor, units) if isinstance(number, Fraction) else number


def _explained(cell: str, cause: str, kind: Kind) -> str:
    if cell.startswith("="):
        return f'"{cell[:60]}" is a formula with no saved result; open the file in a spreadsheet, and save it again'
    if _SPREADSHEET_ERROR.fullmatch(cell):
        return f"the cell holds the spreadsheet error {cell}"
    if cell.strip().casefold() in _PLACEHOLDERS:
        return f"{cause}; leave the cell blank if the fact is not known"
    if kind == "date" and _SERIAL_DATE.fullmatch(cell):
        return f"{cause}; if it is a spreadsheet's count of days, format the column as dates"
    return f"{cause}, or give --decimal comma" if "write decimals with a point" in cause else cause

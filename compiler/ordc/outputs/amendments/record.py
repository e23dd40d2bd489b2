"""The past applications that would come out differently."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from ordc.backends.z3.witness import item_path
from ordc.base.diagnostics import Diagnostic
from ordc.graph.nodes import ItemList
from ordc.graph.values import Type, Value, members, show, to_json


@dataclass(frozen=True, slots=True)
class Sites:
    """A table of past applications, and how to read it, as for `ordc batch`."""

    path: Path
    as_of: date | None = None
    """By default today, or the later day on which the amendment takes effect."""
    sheet: str | None = None
    decimal: Literal["point", "comma"] | None = None
    dates: Literal["day-first", "month-first"] | None = None
    items: Mapping[str, str] = field(default_factory=dict)
    key: str | None = None


@dataclass(frozen=True, slots=True)
class Cell:
    """One outcome of one row, under one version."""

    status: str
    value: Value
    cites: tuple[str, ...]
    type: Type

    @property
    def words(self) -> str:
        return show(self.value, self.type) if self.status == "decided" else self.status.replace("_", " ")

    @property
    def items(self) -> tuple[str, ...]:
        return tuple(members(self.value, self.type)) if isinstance(self.value, frozenset) else ()

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {"status": self.status}
        if self.status == "decided":
            found["value"] = to_json(self.value, self.type)
            found |= (
                {"unit": self.type.unit.plural} if isinstance(self.value, Fraction) and self.type.unit.plural else {}
            )
        return found | ({"cites": list(self.cites)} if self.cites else {})


@dataclass(frozen=True, slots=True)
class Difference:
    outcome: str
    name: str
    old: Cell | None
    new: Cell | None
    item: Sequence[tuple[ItemList, str]] = ()
    """The names of the item whose outcome it is, and of those that it lies within."""

    @property
    def for_want_of_facts(self) -> bool:
        return any(side and side.status == "unknown" for side in (self.old, self.new))

    def to_dict(self) -> dict[str, Any]:
        found = {"old": self.old and self.old.to_dict(), "new": self.new and self.new.to_dict()}
        return {"outcome": self.outcome, **found} | ({"item": item_path(self.item)} if self.item else {})


@dataclass(frozen=True, slots=True)
class Application:
    row: int
    """As a spreadsheet numbers it."""
    label: str
    """From the first column that is not a fact."""
    differences: tuple[Difference, ...]
    error: str = ""
    """Why one of the two versions cannot decide it."""

    def to_dict(self) -> dict[str, Any]:
        found = {"row": self.row, "label": self.label or None, "changes": [each.to_dict() for each in self.differences]}
        return found | ({"error": self.error} if self.error else {})


@dataclass(frozen=True, slots=True)
class Record:
    file: str
    as_of: date
    rows: int
    differing: int
    listed: tuple[Application, ...]
    diagnostics: tuple[Diagnostic, ...]
    """An error for each row that neither version can decide, and warnings about the columns."""

    def to_dict(self) -> dict[str, Any]:
        counts = {"as_of": self.as_of.isoformat(), "rows": self.rows, "differing": self.differing}
        return counts | {
            "changed": [application.to_dict() for application in self.listed],
            "diagnostics": [found.to_dict() for found in self.diagnostics],
        }

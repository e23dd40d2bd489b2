"""What is given of a site, once it has been checked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from ordc.graph.calendar import Calendar
from ordc.graph.values import Value

MET, NOT_MET, NEEDS_JUDGMENT, EXCUSED = "met", "not met", "needs judgment", "excused"
"""The values of a requirement."""

CLOSED_DAYS = "closed days"
"""The key of the days on which an office is closed besides its source's. No declared name has such a key."""


@dataclass(frozen=True, slots=True)
class Item:
    """One item of a list. The single item of `one` has no name."""

    name: str
    facts: Facts


@dataclass(frozen=True, slots=True)
class Ruling:
    """An official's decision on a shortfall."""

    granted: bool
    by: str
    date: date
    reasons: str = ""

    def to_dict(self) -> dict[str, object]:
        return {"granted": self.granted, "by": self.by, "date": self.date.isoformat(), "reasons": self.reasons}


Given = Value | tuple[Item, ...] | Ruling | Calendar
Facts = Mapping[str, Given]
"""By key: a fact's value, a list's items, or the ruling on a requirement. What is absent has no entry."""

"""What an amendment does to outcomes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ordc.backends.z3.findings import NotProved
from ordc.backends.z3.witness import Witness, dated, item_path
from ordc.base.diagnostics import EvaluationError
from ordc.base.words import listed
from ordc.explain.summary import gap_at
from ordc.graph.nodes import Decision, ItemList
from ordc.graph.values import members, show
from ordc.run.outcomes import Outcome, outcome_of
from ordc.run.traces import Trace

MOST_TOLD = 12
"""The changes with one cause that people are told in full. An exemption from a chapter changes every outcome."""


@dataclass(frozen=True, slots=True)
class Answer:
    """What one version makes of one outcome for a site."""

    words: str
    outcome: Outcome | None = None
    """Nothing where the version refuses the site, or cannot work the outcome out."""
    items: tuple[str, ...] = ()
    """Those of a checklist or a set."""

    @property
    def cites(self) -> tuple[str, ...]:
        return self.outcome.cites if self.outcome else ()

    def to_dict(self) -> dict[str, Any]:
        return self.outcome.to_dict() if self.outcome else {"status": "error", "message": self.words}


def answer_of(trace: Trace, node: Decision) -> Answer:
    try:
        outcome = outcome_of(trace, node)
    except EvaluationError as error:
        return Answer(f"an error ({error.diagnostics[0].message})")
    match outcome.status, outcome.value:
        case "decided", frozenset() as items:
            return Answer(show(items, node.type), outcome, tuple(members(items, node.type)))
        case "decided", value:
            return Answer(show(value, node.type), outcome)
        case "not_applicable", _:
            return Answer("a gap" if gap_at(trace, node) else "not applicable", outcome)
        case "conflict", _:
            return Answer("a conflict", outcome)
        case _ if outcome.no_text:
            return Answer("unknown, with no text for that day", outcome)
        case _:
            names = [trace.program.fact(key).name for key in outcome.missing]
            names = list(dict.fromkeys(names))
            return Answer(f"unknown without {listed(names)}", outcome)


@dataclass(frozen=True, slots=True)
class Change:
    outcome: str
    name: str
    old: Answer | None
    new: Answer | None
    """Like `old`, nothing where that version has no such outcome."""
    old_witness: Witness | None
    new_witness: Witness | None
    responsible: tuple[str, ...]
    """By their new addresses, unless they have been removed."""
    item: Sequence[tuple[ItemList, str]] = ()
    """The names of the witness's item whose outcome it is, and of those that it lies within."""

    @property
    def witness(self) -> Witness:
        """The facts of both. Where the two hold a fact in different units, it carries its unit."""
        old, new = (side.given if side else () for side in (self.old_witness, self.new_witness))
        units = {each.fact.key: each.fact.type.unit for each in old}
        given = {each.fact.key: each for each in old}
        for each in new:
            differs = units.get(each.fact.key, each.fact.type.unit).size != each.fact.type.unit.size
            given[each.fact.key] = replace(each, bare=not differs)
        days = (side.as_of for side in (self.new_witness, self.old_witness) if side)
        return Witness(tuple(given.values()), next(days, None))

    @property
    def for_want_of_text(self) -> bool:
        """It shows only on a day for which one version holds no text."""
        return any(side and side.outcome and side.outcome.no_text for side in (self.old, self.new))

    def to_dict(self) -> dict[str, Any]:
        found = {"outcome": self.outcome, **dated(self.witness)}
        found |= {"old": self.old and self.old.to_dict(), "new": self.new and self.new.to_dict()}
        for key, own in (("old_witness", self.old_witness), ("new_witness", self.new_witness)):
            if own and own.to_dict() != found["witness"]:
                found[key] = own.to_dict()
        return found | {"responsible": list(self.responsible)} | ({"item": item_path(self.item)} if self.item else {})


@dataclass(frozen=True, slots=True)
class Effects:
    changes: tuple[Change, ...] = ()
    unchanged: tuple[str, ...] = ()
    """The keys of the outcomes that are proved to be the same for every site that both versions accept."""
    not_proved: tuple[NotProved, ...] = ()
    items: int | None = None
    """Where there are lists: all this is only of the sites with up to so many items in each."""

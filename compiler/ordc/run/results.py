"""The result of deciding a site, as programs get it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar

from ordc.graph.program import Program
from ordc.graph.values import COUNT, Value, to_json
from ordc.run.assumptions import assumed
from ordc.run.evaluate import evaluate_parts
from ordc.run.facts.sites import Site
from ordc.run.outcomes import Outcome, outcomes_of, together
from ordc.run.shares import Overcount
from ordc.run.traces import Trace
from ordc.run.verdict import Contradiction, Verdict, judge_site

SCHEMA = 1

Entry = TypeVar("Entry")


@dataclass(frozen=True, slots=True)
class ItemResult:
    """The outcomes of one named item, and the named items within it."""

    outcomes: Mapping[str, Outcome]
    items: Items


Items = Mapping[str, Mapping[str, ItemResult]]
"""By the key of a list, and then by name."""


@dataclass(frozen=True, slots=True)
class Part:
    """The outcomes, assumptions and lists that are not the same for every part of a site."""

    outcomes: Mapping[str, Outcome]
    assumed: Mapping[str, Value]
    items: Items = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Result:
    ordinance: str
    source_hash: str
    as_of: date
    outcomes: Mapping[str, Outcome]
    """For a site with parts, only those that are the same for all."""
    assumed: Mapping[str, Value]
    """By path. A list is assumed to be "none" or "one"."""
    parts: Mapping[str, Part]
    _program: Program = field(repr=False, compare=False)
    items: Items = field(default_factory=dict)
    verdict: Verdict | None = None
    """`None` for a source with no requirement."""
    to_confirm: tuple[str, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
    counted_twice: tuple[Overcount, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """Ready for `json.dumps`."""
        found = {
            "schema": SCHEMA,
            "ordinance": self.ordinance,
            "source_hash": self.source_hash,
            "as_of": self.as_of.isoformat(),
            "verdict": self.verdict,
            "to_confirm": list(self.to_confirm),
            "contradictions": [each.to_dict() for each in self.contradictions],
            **_entries(self),
            "assumed": self._assumed(self),
        }
        if self.counted_twice:
            found["counted_twice"] = [each.to_dict() for each in self.counted_twice]
        if self.parts:
            found["parts"] = {
                name: _entries(part, always=False) | {"assumed": self._assumed(part)}
                for name, part in self.parts.items()
            }
        return found

    def _assumed(self, part: Part | Result) -> dict[str, Any]:
        program, found = self._program, {}
        for path, value in part.assumed.items():
            key = path.rpartition(".")[2]
            found[path] = to_json(value, program.fact(key).type if key in program.facts else COUNT)
        return found


def _entries(of: Result | Part | ItemResult, always: bool = True) -> dict[str, Any]:
    items = {key: {name: _entries(item) for name, item in named.items()} for key, named in of.items.items()}
    outcomes = {key: outcome.to_dict() for key, outcome in of.outcomes.items()}
    return {"outcomes": outcomes} | ({"items": items} if items or always else {})


def decide(program: Program, site: Site, as_of: date) -> Result:
    """Raises `EvaluationError` if an outcome turns on arithmetic that cannot be done."""
    traces = evaluate_parts(program, site, as_of)
    by_part = {name: outcomes_of(trace) for name, trace in traces.items()}
    outcomes, own_outcomes = in_common(by_part)
    if len(by_part) > 1:
        # Parts that agree may still differ in the reason why an outcome is not applicable.
        outcomes = {key: together(program, [own[key] for own in by_part.values()]) for key in outcomes}
    items, own_items = in_common({name: items_of(trace) for name, trace in traces.items()})
    bare = evaluate_parts(program, site, as_of, assuming=False) if program.lists or program.assumes else traces
    assumptions, own_assumptions = in_common({name: assumed(trace, bare=bare[name]) for name, trace in traces.items()})
    parts = {name: Part(own_outcomes[name], own_assumptions[name], own_items[name]) for name in site.parts}
    found = judge_site(site, traces, bare)
    return Result(
        program.id, program.source_hash, as_of, outcomes, assumptions, parts, program,
        items, found.verdict, found.to_confirm, found.contradictions, found.counted_twice,
    )  # fmt: skip


def items_of(trace: Trace) -> dict[str, Mapping[str, ItemResult]]:
    """The named items within a site or an item. An unnamed item passes on those within it."""
    found: dict[str, Mapping[str, ItemResult]] = {}
    for key, items in trace.items.items():
        if items and items[0].name:
            found[key] = {item.name: ItemResult(outcomes_of(item), items_of(item)) for item in items}
        elif items:
            found |= items_of(items[0])
    return found


def in_common(parts: Mapping[str, Mapping[str, Entry]]) -> tuple[dict[str, Entry], dict[str, dict[str, Entry]]]:
    """The entries that all parts share, and what is left of each part."""
    first, *others = parts.values()
    common = {
        key: entry for key, entry in first.items() if all(key in other and other[key] == entry for other in others)
    }
    return common, {name: {key: own[key] for key in own if key not in common} for name, own in parts.items()}

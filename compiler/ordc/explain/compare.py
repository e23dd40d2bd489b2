"""One site under two ordinances."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ordc.base.diagnostics import FactError
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.run.facts.sites import PARTS, read_site
from ordc.run.outcomes import Outcome


def share_facts(programs: Sequence[Program], given: Mapping[str, Any]) -> tuple[list[dict[str, Any]], list[str]]:
    """The facts that each ordinance can take, and a note for each value that only one of them knows.

    `ID.NAME`, or a table named `ID`, gives a fact to that ordinance alone. What no ordinance can take is handed to
    the one that comes nearest, so that reading it there reports the fault.
    """
    shares: list[dict[str, Any]] = [{} for _ in programs]
    own: list[dict[str, Any]] = [{} for _ in programs]
    notes: list[str] = []
    for name, value in given.items():
        owner, _, fact = name.partition(".")
        if (fact or isinstance(value, Mapping)) and (
            owners := [at for at, each in enumerate(programs) if each.id == owner]
        ):
            for at in owners:
                own[at] |= {fact: value} if fact else value
        elif name == PARTS and isinstance(value, Mapping) and all(isinstance(part, Mapping) for part in value.values()):
            divided = {part: share_facts(programs, facts) for part, facts in value.items()}
            notes += [note for _, found in divided.values() for note in found]
            for at, share in enumerate(shares):
                share[PARTS] = {part: found[at] for part, (found, _) in divided.items()}
        elif any(lists := [key_of(name) in program.lists for program in programs]) and (items := _items(value)):
            divided = {item: share_facts(programs, facts) for item, facts in items.items()}
            notes += [note for _, found in divided.values() for note in found]
            for at, program in enumerate(programs):
                if lists[at]:
                    shares[at][name] = {item: found[at] for item, (found, _) in divided.items()}
                else:
                    notes.append(f"{program.id} has no list of {name}, so their facts are not given to it")
        else:
            faults = [_fault(program, name, value) for program in programs]
            nearest = faults.index("bad-value") if "bad-value" in faults else 0
            for at, (program, fault) in enumerate(zip(programs, faults, strict=True)):
                if not fault or (all(faults) and at == nearest):
                    shares[at][name] = value
                elif fault == "bad-value" and not all(faults) and f"{program.id}.{name}" not in given:
                    notes.append(
                        f"{program.id} cannot take this {name}; give its own with --set {program.id}.{name}=VALUE"
                    )
    return [share | mine for share, mine in zip(shares, own, strict=True)], notes


def _items(value: object) -> dict[str, Mapping[str, Any]]:
    """A list's items by name, if they are written soundly."""
    if isinstance(value, list) and all(isinstance(row, Mapping) for row in value):
        named = {str(row.get("name") or number): row for number, row in enumerate(value, 1)}
        rows = {name: {key: row[key] for key in row if key != "name"} for name, row in named.items()}
        return {**rows} if len(rows) == len(value) else {}
    return dict(value) if isinstance(value, Mapping) and all(isinstance(row, Mapping) for row in value.values()) else {}


def _fault(program: Program, name: str, value: object) -> str:
    try:
        read_site(program, {name: value})
    except FactError as error:
        return error.diagnostics[0].code
    return ""


def differ(one: Outcome, other: Outcome) -> bool:
    """Whether two settled outcomes come to different things, in whatever units."""

    def amount(outcome: Outcome) -> object:
        unit, value = outcome._type.unit, outcome.value
        return (value * unit.size, unit.dimension) if isinstance(value, Fraction) else value or None

    settled = {one.status, other.status} <= {"decided", "not_applicable"} and not (one.waits_for or other.waits_for)
    return settled and (amount(one), one.reason == "gap") != (amount(other), other.reason == "gap")

"""One site under two ordinances."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ordc.base.diagnostics import FactError
from ordc.graph.program import Program
from ordc.run.facts.sites import PARTS, read_site
from ordc.run.results import Outcome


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

    settled = {one.status, other.status} <= {"decided", "not_applicable"}
    return settled and amount(one) != amount(other)

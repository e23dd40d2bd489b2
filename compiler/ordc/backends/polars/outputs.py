"""The columns that a batch adds, and their names."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.words import counted, did_you_mean
from ordc.graph.program import Program
from ordc.graph.values import key_of

Role = Literal["value", "status", "cites", "missing", "reason", "verdict", "to_confirm", "contradictions"]
OF_THE_SITE: tuple[Role, ...] = ("verdict", "to_confirm", "contradictions")
Form = Literal["typed", "sheet", "text"]
"""Booleans and floats; yes or no, and floats; yes or no, and every digit."""


@dataclass(frozen=True, slots=True)
class Output:
    name: str
    outcome: str
    """Empty for what is `OF_THE_SITE`."""
    role: Role


@dataclass(frozen=True, slots=True)
class Names:
    outputs: tuple[Output, ...]
    error: str
    renamed: dict[str, str]
    """The input's columns that make way for a result."""
    warnings: tuple[Diagnostic, ...]


def chosen_outcomes(program: Program, names: Iterable[str] | None) -> list[str]:
    keys = list(dict.fromkeys(map(key_of, program.outcomes if names is None else names)))
    faults = [
        Diagnostic(
            "unknown-outcome",
            f'"{key}" is not an outcome of {program.id}',
            help=did_you_mean(key, program.outcomes) or "ordc decide lists every outcome",
        )
        for key in keys
        if key not in program.outcomes
    ]
    if faults:
        raise OrdcError(faults)
    return keys


def name_columns(
    outcomes: Sequence[str],
    roles: Sequence[Role],
    headers: Sequence[str],
    facts: Collection[str],
    verdict: bool = False,
) -> Names:
    """Facts and outcomes keep their names. Next come the other results, and last the columns that pass through."""
    taken = {*outcomes, *facts}
    warnings = []

    def claim(name: str, what: str) -> str:
        free = name
        while free in taken:
            free += "_"
        if free != name:
            warnings.append(_renaming(f'"{name}" is a name in the ordinance, so {what} is in the column "{free}"'))
        taken.add(free)
        return free

    outputs = tuple(
        Output(key if role == "value" else claim(f"{key}_{role}", f"the {role} of {key}"), key, role)
        for key in outcomes
        for role in roles
    )
    outputs += tuple(Output(claim(role, f"the {role} of each site"), "", role) for role in OF_THE_SITE if verdict)
    error = claim("error", "a row's error")
    results = {error, *(output.name for output in outputs)}
    taken |= set(headers)
    renamed: dict[str, str] = {}
    for header in filter(results.__contains__, headers):
        free = f"{header}_input"
        while free in taken:
            free += "_"
        taken.add(renamed.setdefault(header, free))
    if renamed:
        first = next(iter(renamed))
        others = f" (and so on for {counted(len(renamed) - 1, 'other column')})" if len(renamed) > 1 else ""
        warnings.append(
            _renaming(f'the column "{first}" has the name of a result, and is kept as "{renamed[first]}"{others}')
        )
    return Names(outputs, error, renamed, tuple(warnings))


def _renaming(message: str) -> Diagnostic:
    return Diagnostic("renamed-column", message, severity="warning")

"""A whole site: its facts, and its named parts, each with facts of its own over the site's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ordc.base.diagnostics import Diagnostic, FactError
from ordc.base.words import did_you_mean
from ordc.graph.program import Program
from ordc.graph.values import Value, key_of
from ordc.run.facts.values import is_absent, read_value

PARTS = "parts"

_MAX_ERRORS = 50


@dataclass(frozen=True, slots=True)
class Site:
    """Checked values, by key. An absent fact has no entry."""

    facts: Mapping[str, Value]
    parts: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)

    def whole_parts(self) -> dict[str, Mapping[str, Value]]:
        """All the facts of each part. A site that is not divided is one part with no name."""
        return {name: {**self.facts, **own} for name, own in self.parts.items()} or {"": self.facts}


def read_site(program: Program, given: Mapping[str, object]) -> Site:
    """Raises `FactError` with every fault."""
    if not isinstance(given, Mapping):
        raise FactError([Diagnostic("bad-facts", "facts are names with values, such as lot_area = 5000")])
    faults: list[Diagnostic] = []
    facts = _read_facts(program, {name: value for name, value in given.items() if name != PARTS}, "", faults)
    parts = given.get(PARTS) or {}
    if not isinstance(parts, Mapping) or not all(
        name != "" and isinstance(own or {}, Mapping) for name, own in parts.items()
    ):
        help = "in TOML, start each part with a line such as [parts.wing]"
        raise FactError(
            [*faults, Diagnostic("bad-facts", '"parts" holds named parts, each with its own facts', help=help)]
        )
    site = Site(
        facts, {str(name): _read_facts(program, own or {}, f' of part "{name}"', faults) for name, own in parts.items()}
    )
    if faults:
        raise FactError(faults)
    return site


def _read_facts(
    program: Program, given: Mapping[str, object], where: str, faults: list[Diagnostic]
) -> dict[str, Value]:
    facts: dict[str, Value] = {}
    for name, value in given.items():
        key = name if name in program.facts else key_of(str(name))
        if len(faults) >= _MAX_ERRORS:
            break
        if key not in program.facts:
            help = did_you_mean(key, program.facts) or "ordc facts lists every fact that the ordinance asks for"
            if key in program.outcomes or key in program.definitions:
                help = "the ordinance works it out from other facts; leave it out"
            faults.append(Diagnostic("unknown-fact", f'"{name}"{where} is not a fact of {program.id}', help=help))
        elif key in facts and not is_absent(value):
            faults.append(Diagnostic("repeated-fact", f'"{name}"{where} is given twice', help="keep one of them"))
        elif not is_absent(value):
            try:
                facts[key] = read_value(program.fact(key), value, program.units)
            except ValueError as cause:
                message, _, help = str(cause).partition("; ")
                faults.append(Diagnostic("bad-value", f'"{name}"{where}: {message}', help=help))
    return facts

"""A whole site: its facts, its lists of items, and its named parts, each with facts of its own over the site's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ordc.base.diagnostics import Diagnostic, FactError
from ordc.base.words import did_you_mean
from ordc.graph.given import CLOSED_DAYS, Facts, Given, Item
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.run.facts.items import named_items, split_paths
from ordc.run.facts.offices import ambiguous_rulings, read_closed_days, read_ruling
from ordc.run.facts.values import is_absent, read_value

PARTS = "parts"
RULINGS = "rulings"
OFFICE_CLOSED = "closed_days"
LETTER = "letter"
"""Like the two above, it is reserved only in a source that declares no such name. What it holds decides nothing."""

_MAX_ERRORS = 50


@dataclass(frozen=True, slots=True)
class Site:
    facts: Facts
    parts: Mapping[str, Facts] = field(default_factory=dict)

    def whole_parts(self) -> dict[str, Facts]:
        """All the facts of each part. A site that is not divided is one part with no name."""
        return {name: {**self.facts, **own} for name, own in self.parts.items()} or {"": self.facts}


def read_site(program: Program, given: Mapping[str, object]) -> Site:
    """Raises `FactError` with every fault."""
    if not isinstance(given, Mapping):
        raise FactError([Diagnostic("bad-facts", "facts are names with values, such as lot_area = 5000")])
    reader = _Reader(program)
    divided = PARTS not in program.lists
    facts = reader.facts({name: value for name, value in given.items() if name != PARTS or not divided}, "", "")
    parts = (given.get(PARTS) if divided else None) or {}
    if not isinstance(parts, Mapping) or not all(
        name != "" and isinstance(own or {}, Mapping) for name, own in parts.items()
    ):
        help = "in TOML, start each part with a line such as [parts.wing]"
        reader.refuse("bad-facts", '"parts" holds named parts, each with its own facts', help)
        raise FactError(reader.faults)
    site = Site(facts, {str(name): reader.facts(own or {}, "", f' of part "{name}"') for name, own in parts.items()})
    if reader.has_rulings:
        reader.faults += dict.fromkeys(
            fault for whole in site.whole_parts().values() for fault in ambiguous_rulings(program, whole)
        )
    if reader.faults:
        raise FactError(reader.faults)
    return site


class _Reader:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.faults: list[Diagnostic] = []
        self.has_rulings = False

    def refuse(self, code: str, message: str, help: str) -> None:
        self.faults.append(Diagnostic(code, message, help=help))

    def facts(self, given: Mapping[str, object], level: str, where: str) -> Facts:
        """Those of the site, or of one item of the list `level`."""
        program, facts = self.program, dict[str, Given]()
        entries, by_path = split_paths(program, given)
        for name, value in entries:
            if len(self.faults) >= _MAX_ERRORS:
                break
            key = name if name in program.facts else key_of(str(name))
            is_declared = key in program.facts or key in program.lists
            if not (is_declared or key == RULINGS or (key in (OFFICE_CLOSED, LETTER) and not level)):
                self._unknown(name, key, where)
            elif is_declared and level and key not in program.contents[level].asked:
                message = f'"{name}"{where} is not a fact of each {program.item_list(level).singular}'
                self.refuse("misplaced-fact", message, "give it further out; in TOML, above the first [heading]")
            elif is_absent(value) and key not in by_path:
                continue
            elif key in facts:
                self.refuse("repeated-fact", f'"{name}"{where} is given twice', "keep one of them")
            else:
                try:
                    facts |= self._entry(key, value, by_path.get(key, {}), level, where)
                except ValueError as cause:
                    message, _, help = str(cause).partition("; ")
                    self.refuse("bad-value", f'"{name}"{where}: {message}', help)
        return facts

    def _entry(
        self, key: str, value: object, by_path: Mapping[str, Mapping[str, object]], level: str, where: str
    ) -> Facts:
        program = self.program
        if key in program.facts:
            return {key: read_value(program.fact(key), value, program.units)}
        if key in program.lists:
            items = program.item_list(key)
            return {
                key: tuple(
                    Item(name, self.facts(own, key, f' of {items.singular} "{name}"{where}'))
                    for name, own in named_items(program, items, value, by_path).items()
                )
            }
        if key == OFFICE_CLOSED:
            return {CLOSED_DAYS: read_closed_days(value)}
        if not isinstance(value, Mapping):
            raise ValueError(f"it holds named entries; in TOML, start it with a line such as [{key}.name]")
        if key == LETTER:
            return {}
        self.has_rulings = True
        return dict(read_ruling(program, level, str(name), ruling) for name, ruling in value.items())

    def _unknown(self, name: str, key: str, where: str) -> None:
        program = self.program
        help = did_you_mean(key, [*program.facts, *program.lists])
        if key in program.outcomes or key in program.definitions:
            help = "the ordinance works it out from other facts; leave it out"
        message = f'"{name}"{where} is not a fact of {program.id}'
        self.refuse("unknown-fact", message, help or "ordc facts lists every fact that the ordinance asks for")

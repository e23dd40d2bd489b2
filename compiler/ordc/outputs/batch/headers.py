"""Which columns hold facts, and in what units, from headers as people write them."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ordc.base.diagnostics import Diagnostic, FactError
from ordc.base.files import plain
from ordc.base.words import nearest
from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.graph.units import Unit, converts, describe
from ordc.graph.values import describe_type, key_of
from ordc.run.facts.values import read_unit

_LONGEST_HEADER = 300
_NEAR = 0.8
_SHORTEST_ABBREVIATION = 8
_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_AROUND_A_UNIT = " \t_-,:;.*?()[]{}"
_DATE_PATTERN = re.compile(r"(d{1,2}|m{1,3}|yyyy)[-/. ](d{1,2}|m{1,3})[-/. ](d{1,2}|yyyy)")
_DESCRIPTIONS = re.compile(r"y(es)? ?(/|or) ?no?|true ?(/|or) ?false|date|text|number|count|optional|required|#|")


@dataclass(frozen=True, slots=True)
class Heading:
    """A header that names a fact."""

    fact: Fact
    note: str = ""
    """What follows the name: a unit, or a description such as `dd/mm/yyyy`."""
    unit: Unit | None = None

    @property
    def day_first(self) -> bool | None:
        pattern = _DATE_PATTERN.fullmatch(self.note)
        return pattern[1].startswith("d") if pattern and pattern[3] == "yyyy" else None

    @property
    def fits(self) -> bool:
        type = self.fact.type
        return self.unit is None or (type.kind == "number" and converts(self.unit, type.unit))


class Headers:
    def __init__(self, program: Program) -> None:
        self._program = program
        facts = [program.fact(key) for key in program.facts]
        self._facts = _unshared(facts, lambda fact: fact.question) | _unshared(facts, lambda fact: fact.key)
        self._results = {_squashed(key) for key in (*program.outcomes, *program.definitions)}
        self._results |= {_squashed(program.item_list(key).singular) for key in program.lists}

    def read(self, header: str) -> Heading | None:
        """The longest fact's name that starts the header, if the rest is a unit or a description."""
        for fact, rest in self._starts(header):
            heading = self.annotated(fact, rest)
            if not heading or (heading.note and _squashed(header) in self._results):
                continue
            # "Setback (acres)" is a mistake to report, but "Setback min" and "Setback required" are other columns.
            bare_notes = ("", "date") if fact.type.kind == "date" else ("",)
            if re.search(r"[(\[%$]", rest) or (heading.fits if heading.unit else heading.note in bare_notes):
                return heading
        return None

    def annotated(self, fact: Fact, note: str) -> Heading | None:
        note = " ".join(_HUMP.sub(" ", plain(note)).replace("_", " ").strip(_AROUND_A_UNIT).casefold().split())
        if _DESCRIPTIONS.fullmatch(note) or _DATE_PATTERN.fullmatch(note):
            return Heading(fact, note)
        for words in (note, note.removeprefix("in ").strip(_AROUND_A_UNIT), note.replace("pct", "%")):
            with suppress(ValueError):
                return Heading(fact, note, read_unit(words, self._program.units))
        return None

    def match(self, headers: Sequence[str]) -> dict[str, Heading]:
        """By header. Raises `FactError` for a unit that does not fit, and for two columns of one fact."""
        found: dict[str, Heading] = {}
        taken: dict[str, str] = {}
        faults = []
        for header in headers:
            if not (heading := self.read(header)):
                continue
            fact = heading.fact
            if heading.unit and not heading.fits:
                message = (
                    f'the column "{header}" is {describe(heading.unit)}, but {fact.name} is {describe_type(fact.type)}'
                )
                faults.append(Diagnostic("bad-column", message, help="correct the unit in its header"))
            elif fact.key in taken:
                message = f'the columns "{taken[fact.key]}" and "{header}" both give {fact.name}'
                faults.append(Diagnostic("repeated-fact", message, help="remove or rename one of them"))
            found[header], taken[fact.key] = heading, header
        if faults:
            raise FactError(faults)
        return found

    def near_misses(
        self, headers: Sequence[str], headings: Mapping[str, Heading], may_have_none: bool = False
    ) -> list[Diagnostic]:
        """Raises `FactError` if no header so much as resembles a fact."""
        given = {heading.fact.key for heading in headings.values()}
        found = [
            Diagnostic(
                "near-miss",
                f'the column "{header}" is not a fact of {self._program.id}, so it is only passed through',
                help=f'did you mean "{key}"?',
                severity="warning",
            )
            for header in headers
            if header not in headings and (key := self.resembled(header)) and key not in given
        ]
        if self._program.facts and not (headings or found or may_have_none):
            raise FactError([self.none_found()])
        return found

    def none_found(self) -> Diagnostic:
        help = "head each column with the name of a fact; ordc facts lists them"
        return Diagnostic("no-facts", f"no column is headed by a fact of {self._program.id}", help=help)

    def resembled(self, header: str) -> str | None:
        """The key of the fact that a header, which names none, was most likely meant for."""
        squashed = _squashed(header[:_LONGEST_HEADER])
        if not squashed or squashed in self._results or re.search(r"_(status|cites|missing|input)$", header):
            return None
        keys = self._program.facts
        name = key_of(re.split(r"[(\[]", header[:_LONGEST_HEADER])[0])
        cut_short = (
            key for key in keys if len(squashed) >= _SHORTEST_ABBREVIATION and _squashed(key).startswith(squashed)
        )
        reordered = (key for key in keys if sorted(key.split("_")) == sorted(name.split("_")))
        started = (fact.key for fact, _ in self._starts(header))
        return next(started, None) or nearest(name, keys, _NEAR) or next(reordered, None) or next(cut_short, None)

    def _starts(self, header: str) -> Iterator[tuple[Fact, str]]:
        header = unicodedata.normalize("NFKC", plain(header[:_LONGEST_HEADER]))
        ends = {word.end() for word in _WORD.finditer(header)} | {hump.start() for hump in _HUMP.finditer(header)}
        for end in sorted(ends, reverse=True):
            key = key_of(header[:end])
            if fact := self._program.fact(key) if key in self._program.facts else self._facts.get(key.replace("_", "")):
                yield fact, header[end:]


def _squashed(name: str) -> str:
    return key_of(name).replace("_", "")


def _unshared(facts: Sequence[Fact], words: Callable[[Fact], str]) -> dict[str, Fact]:
    """The facts by those words, run together, wherever they tell one from the rest."""
    counts = Counter(_squashed(words(fact)) for fact in facts)
    return {name: fact for fact in facts if (name := _squashed(words(fact))) and counts[name] == 1}

"""Tells apart the instruments that one file binds: charter, code, appendices and schedules, each numbered by itself."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ordc.text.document.model import MAIN
from ordc.text.importer.blocks import Ledger
from ordc.text.importer.divisions import CODE, TABLE, Kind, kind_of, slug
from ordc.text.importer.headings import counts_on, is_title, order_of, shape_of
from ordc.text.importer.outline import Outlined, Passage

_LONGEST_ADOPTION = 20
"""In sections, of the ordinance that adopts a code and is printed before it."""


@dataclass(slots=True, eq=False)
class _Instrument:
    """A stretch of sections among which no number comes twice."""

    family: _Family
    heading: Kind | None
    """The innermost heading above its first section."""
    numbers: dict[str, None] = field(default_factory=dict)

    @property
    def last(self) -> str:
        return next(reversed(self.numbers), "")


@dataclass(slots=True, eq=False)
class _Family:
    """One instrument; or several, where each article counts its sections from 1."""

    name: str
    is_annex: bool = False
    title: str = ""
    words: set[str] = field(default_factory=set)
    """The kinds of heading that it has."""
    members: list[_Instrument] = field(default_factory=list)

    def add(self, heading: Kind | None) -> _Instrument:
        self.members.append(_Instrument(self, heading))
        return self.members[-1]

    @property
    def size(self) -> int:
        return sum(len(member.numbers) for member in self.members)


@dataclass(slots=True)
class _Run:
    """The sections that follow a group of headings."""

    start: int
    headings: list[Kind] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    title: str = ""
    """Of a heading that may name a whole instrument."""


def bind(parts: list[Outlined], ledger: Ledger) -> list[Outlined]:
    """The parts, with an instrument named on each that opens or resumes one."""
    parts = list(_parted_at_restarts(parts))
    families: list[_Family] = []
    owners: dict[int, _Instrument] = {}
    current = None
    for run in _runs(parts):
        owners[run.start] = current = _owner(run, current, families, parts)
        current.numbers.update(dict.fromkeys(run.numbers))
        current.family.words.update(heading.word for heading in run.headings)
    names = _names(families)
    taken = Counter([MAIN, *names.values()])
    bound, name, within, told = [], MAIN, "", set()
    for index, part in enumerate(parts):
        opens = ""
        if part.head and part.head.stands_alone:
            kind = kind_of(part.head.title)
            own = slug(part.head.title) if not kind or not kind.number else f"{kind.word}-{slug(kind.number)}"
            name = opens = _unique(own if kind and kind.instrument else f"{within}{own}", taken)
            part = replace(part, head=replace(part.head, number=name))
        elif owner := owners.get(index):
            within = f"{owner.family.name}-" if owner.family.name not in ("", MAIN) else ""
            is_unmarked = not part.head and index and not (part.passages and part.passages[0].heads_division)
            name, opens = names[owner], names[owner] if names[owner] != name or is_unmarked else ""
            if name != MAIN and owner.family not in told:
                told.add(owner.family)
                each = " (each part counts from the start, and has its own)" * (len(owner.family.members) > 1)
                ledger.guess(
                    next(filter(None, (each.line for each in parts[index : index + 2])), 0),
                    f'what follows is numbered apart, so its addresses start with "{name}:"{each}',
                )
        bound.append(replace(part, instrument=opens))
    return bound


def _parted_at_restarts(parts: list[Outlined]) -> Iterator[Outlined]:
    """Where the numbers start over with no heading of a known kind, the line of title above them is the heading."""
    seen: set[str] = set()
    for index, part in enumerate(parts):
        seen.add(part.head.number if part.head else "")
        following = [each.head.number for each in parts[index + 1 : index + 3] if each.head]
        if not (part.head and len(set(following) & seen - {""}) == 2 and order_of(following[0])[-1:] == (1,)):
            yield part
            continue
        last = part.passages[-1] if part.passages else None
        if last and last.kind == "prose" and not last.marker and is_title(last.text) and last.text[-1].isalpha():
            yield replace(part, passages=part.passages[:-1])
            yield Outlined(None, [Passage("division", 0, last.line, [(last.line, last.text)])])
        else:
            yield from (part, Outlined(None, []))
        seen = set()


def _runs(parts: list[Outlined]) -> Iterator[_Run]:
    run: _Run | None = None
    for index, part in enumerate(parts[1:], 1):
        if run and (part.head.stands_alone if part.head else run.numbers):
            yield from [run] if run.numbers else []
            run = None
        if part.head and part.head.stands_alone:
            continue
        run = run or _Run(index)
        if part.head:
            run.numbers.append(part.head.number)
            continue
        for passage in (passage for passage in part.passages if passage.kind == "division"):
            kind = kind_of(passage.text)
            run.headings += [kind] if kind else []
            if not kind or kind.word in ("part", "subpart"):
                run.title = re.sub(r"(?i)^(?:sub)?part \w+|\[\d+\]$", "", passage.text)
    yield from [run] if run else []


def _owner(run: _Run, current: _Instrument | None, families: list[_Family], parts: list[Outlined]) -> _Instrument:
    innermost = run.headings[-1] if run.headings else None
    named = next((heading for heading in reversed(run.headings) if heading.instrument not in ("", TABLE)), None)
    name = named.instrument if named else ""
    is_annex = bool(named and named.word not in ("", "part", "subpart"))

    def fresh(name: str) -> _Instrument:
        families.append(_Family(name, is_annex, run.title))
        return families[-1].add(innermost)

    if not current:
        return fresh(name)
    family = current.family
    opens_code = any(each.word in ("chapter", "title") and each.word not in family.words for each in run.headings[:1])
    if opens_code and not (name or family.is_annex) and family.name not in ("", CODE):
        return fresh("")
    if _goes_on(current, run) and (is_annex or not name or name == family.name or not family.name):
        return current
    if is_adoption := _is_adoption(current, run, families, parts):
        family.name = "adopting-ordinance"
    if name or is_adoption:
        return fresh(name)
    earlier = (each.members[-1] for each in reversed(families[-30:]) if family.is_annex and not each.is_annex)
    if (enclosing := next(earlier, None)) and shape_of(enclosing.last) and _goes_on(enclosing, run):
        return enclosing
    repeated = sum(number in current.numbers for number in run.numbers)
    starts_over = bool(run.numbers) and run.numbers[0] == next(iter(current.numbers), "")
    if not (starts_over or repeated * 2 > max(len(run.numbers), 2)):
        return current
    before = current.heading
    is_sibling = innermost and before and innermost.word == before.word and innermost.number != before.number
    return family.add(innermost) if is_sibling and not opens_code else fresh("")


def _goes_on(instrument: _Instrument, run: _Run) -> bool:
    return not run.numbers or counts_on(instrument.last, run.numbers[0])


def _is_adoption(current: _Instrument, run: _Run, families: list[_Family], parts: list[Outlined]) -> bool:
    if (
        len(families) > 1
        or families[0].name
        or current.heading
        or not run.headings
        or len(current.numbers) > _LONGEST_ADOPTION
    ):
        return False
    words = " ".join(passage.text for part in parts[: run.start] for passage in part.passages)
    is_plain = all(map(str.isdigit, current.numbers)) and len(parts) > 4 * run.start
    return is_plain and bool(re.search(r"(?i)\badopt", words))


def _names(families: list[_Family]) -> dict[_Instrument, str]:
    """The code itself keeps bare addresses: it is the part that says that it is the code, or else the longest."""
    if families:
        max(families, key=lambda each: (each.name == CODE, _could_be_code(each), each.size)).name = MAIN
    names, taken = {}, Counter[str]()
    for position, family in enumerate(families, 1):
        family.name = family.name or slug(family.title) or f"part-{position}"
        for member in family.members:
            heading = member.heading if len(family.members) > 1 else None
            words = [family.name] * (not heading or family.name != MAIN) + [*(heading[:2] if heading else ())]
            names[member] = _unique(slug(" ".join(words)) or family.name, taken)
    return names


def _could_be_code(family: _Family) -> bool:
    return not family.name and (family.size > _LONGEST_ADOPTION or "chapter" in family.words)


def _unique(name: str, taken: Counter[str]) -> str:
    name = name if name[:1].isalpha() else f"part-{name}".rstrip("-")
    taken[name] += 1
    return name if taken[name] == 1 else _unique(f"{name[:50]}-{taken[name]}", taken)

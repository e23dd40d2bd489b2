"""What a text's section numbers tell about a number that it does not hold."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from string import ascii_uppercase
from typing import Literal, NamedTuple

from ordc.text.document.addresses import children
from ordc.text.document.doubts import Doubts
from ordc.text.document.model import Document, Provision
from ordc.text.document.numbering import qualified, unqualified
from ordc.text.document.passages import Passage
from ordc.text.document.syntax import pattern

_LAST_PART = re.compile(r"(.*?)(\d{1,9})[A-Za-z]*")
_AMENDS = re.compile(r"\b(?:is|are|be|hereby) (?:further )?(?:amended|added|repealed|created|enacted)\b", re.IGNORECASE)
_ELISION = re.compile(r"(?:\* ?){3}|(?:\. ?){3}|…")
_INITIALS_CITE = re.compile(rf"\b([A-Z]{{2,6}}|Code),? (?:§+ ?|(?i:sec(?:tions?|s?\.)) )?({pattern('number')})")
_SELF = re.compile(r"[Tt]his (?i:(chapter|article|division|subchapter|part|title|ordinance))\b")


class Number(NamedTuple):
    """`400-46` and `400-46a` are the 46th of the series `400-`."""

    series: str
    digits: str

    @property
    def value(self) -> int:
        return int(self.digits)


def parse_number(number: str) -> Number | None:
    match = _LAST_PART.fullmatch(unqualified(number))
    return Number(*match.groups()) if match else None


@lru_cache(maxsize=4096)
def shape(number: str) -> str:
    """
    >>> shape("7.5-221"), shape("12")
    ('.-', '')
    """
    return "".join(character for character in unqualified(number) if character in ".-:")


def chapter_of(number: str) -> str:
    """
    >>> [chapter_of(number) for number in ("15-8-7", "38-86.1", "4.2.1", "20.14.010", "408.2", "12")]
    ['15-8', '38', '4', '20.14', '4', '']
    """
    number = unqualified(number)
    if "-" in number:
        return number.rpartition("-")[0]
    first, *rest = number.split(".")
    if rest and len(rest[-1]) >= 3:
        return number.rpartition(".")[0]
    return first if rest and (len(first) < 3 or len(rest[0]) > 1) else first[:-2]


def ordinance_of(section: str) -> str:
    """Its chapter, in a code. Decimal and bare numbers run through one ordinance.

    >>> ordinance_of("12-3"), ordinance_of("20.14.010"), ordinance_of("4.2.1")
    ('12', '20.14', '')
    """
    return chapter_of(section) if "-" in shape(section) or len(section.rpartition(".")[2]) == 3 else ""


class Sections:
    """The sections of one instrument. A number may be given with or without the instrument's name."""

    def __init__(
        self,
        document: Document,
        words: Sequence[Passage],
        others: Sequence[Document] = (),
        *,
        trusting: bool = False,
        part: tuple[Sections, list[Provision]] | None = None,
    ) -> None:
        """Those of the main instrument; or a `part`: that one, and the sections of another."""
        held: dict[str, list[Provision]] = defaultdict(list)
        for section in () if part else children(document, None):
            held[section.instrument].append(section)
        self.document = document
        self._words = words
        self.all = part[1] if part else held.pop("", [])
        self.instrument = part[1][0].instrument if part else ""
        self.others: list[Sections] = part[0].others if part else [Sections(other, ()) for other in others]
        self.doubts: Doubts = part[0].doubts if part else Doubts(document, words, trusting=trusting)
        self.instruments: dict[str, Sections] = part[0].instruments if part else {"": self}
        for name, sections in held.items():
            self.instruments[name] = Sections(document, words, part=(self, sections))
        numbered = [section for section in self.all if section.address != section.instrument]
        self.shapes = {shape(section.address) for section in numbered}
        self.repeated = {each.address for each in self.all if document.by_address[each.address] is not each}
        self.series: dict[str, list[int]] = defaultdict(list)
        self._ranges: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        for section in numbered:
            if number := parse_number(section.address):
                self.series[number.series].append(number.value)
                if last := parse_number(section.through):
                    self.series[number.series].append(last.value)
                    self._ranges[number.series].append((number.value, last.value, section.index))
        for values in self.series.values():
            values.sort()
        for ranges in self._ranges.values():
            ranges.sort()

    def around(self, provision: Provision | None) -> Sections:
        return self.instruments[provision.instrument if provision else ""]

    def called(self, name: str) -> Sections | None:
        """The instrument that words such as "the City Charter" or "Appendix B" name."""
        said = set(re.findall(r"\w+", name.lower().replace("app.", "appendix")))
        return next((each for key, each in self.instruments.items() if key and said >= set(key.split("-"))), None)

    def address(self, number: str) -> str:
        return qualified(self.instrument, unqualified(number))

    def holds(self, number: str) -> bool:
        section = self.document.by_address.get(self.address(number))
        return section is not None and not section.depth

    def first_within(self, number: str) -> Provision | None:
        """The § 4.2.1 of a § 4.2 that has no heading of its own."""
        return self._first_within.get(self.address(number))

    @cached_property
    def _first_within(self) -> dict[str, Provision]:
        nested = (each for each in reversed(self.all) if shape(each.address).startswith(".."))
        return {each.address[:at]: each for each in nested for at, mark in enumerate(each.address) if mark == "."}

    @cached_property
    def printed_in_part(self) -> set[int]:
        """The indexes of the sections in a run that skips so often that it must be extracts, as from a model code."""
        tops = [each for each in self.all if not each.parent]
        found: set[int] = set()
        run: list[tuple[Provision, Number]] = []
        for section, number in (*((each, parse_number(each.address)) for each in tops), (None, None)):
            if run and not (number and number.series == run[-1][1].series and number.value >= run[-1][1].value):
                steps = [(b.value - a.value, b.value) for (before, a), (_, b) in pairwise(run) if not before.through]
                skips = sum(step > 1 and value % 10 > 1 and value % 5 > 0 for step, value in steps)
                if skips >= 3 and skips * 5 > len(run):
                    found.update(range(run[0][0].index, run[-1][0].reach))
                run = []
            if section and number:
                run.append((section, number))
        return found

    @cached_property
    def unit(self) -> str:
        """What the text most often calls itself: `chapter`, `article` or the like."""
        own = (each.text for each in self._words if self.around(each.provision) is self and "his " in each.text)
        said = Counter(word.lower() for text in own for word in _SELF.findall(text))
        return max(said, key=said.__getitem__, default="chapter")

    @cached_property
    def own_initials(self) -> set[str]:
        """Those by which the text cites itself, or a bare "Code", as most of the numbers after them show."""
        score: Counter[str] = Counter()
        for passage in self._words:
            for initials, number in _INITIALS_CITE.findall(passage.text):
                score[initials] += 2 if self.holds(number) or self.holds(number.rstrip(ascii_uppercase)) else -1
        return {initials for initials, times in score.items() if times > 0}

    @cached_property
    def is_bill(self) -> bool:
        """Whether its own sections, numbered from 1, amend those of a code."""
        return not self.is_whole_code and any(not shape(each.address) and _amends(each) for each in self.all)

    def is_quoted_in_part(self, number: str) -> bool:
        """Whether a bill prints only what it changes of this section, or none of it."""
        return self.is_bill and (self.address(number) in self._abridged if self.holds(number) else bool(shape(number)))

    @cached_property
    def _abridged(self) -> set[str]:
        def is_abridged(section: Provision) -> bool:
            below = self.document.provisions[section.index : section.end]
            return _amends(section) or any(_ELISION.search(each.text) for each in below)

        return {section.address for section in self.all if is_abridged(section)}

    def repunctuated(self, written: str) -> Provision | None:
        """The section whose number differs only as `12.3` does from `12-3`."""
        written = unqualified(written)
        others = (each for each in (written.replace(".", "-"), written.replace("-", ".")) if each != written)
        return next((self.document.by_address[self.address(each)] for each in others if self.holds(each)), None)

    def reserving(self, written: str) -> Provision | None:
        """The heading, such as `§§ 12-6—12-9. Reserved.`, that covers this number."""
        number = parse_number(written)
        if number and (ranges := self._ranges.get(number.series)):
            first, last, index = ranges[bisect_right(ranges, (number.value + 1,)) - 1]
            if first <= number.value <= last:
                return self.document.provisions[index]
        return None

    def is_akin(self, written: str) -> bool:
        """Whether the number is of a series that this text holds."""
        number = parse_number(written)
        return bool(number and number.series and (number.series in self.series or self._extends(number)))

    def _extends(self, number: Number) -> bool:
        stem = parse_number(number.series[:-1]) if number.series.endswith(".") else None
        return bool(stem and stem.series and stem.series in self.series)

    def status(self, written: str, said_within: str = "") -> Literal["missing", "outside", "external"]:
        """Where a section that is not here must be. `said_within` is the `article` of "of this article"."""
        number = parse_number(written)
        if number and self._extends(number):
            stem = number.series[:-1]
            return "missing" if self._is_among(stem) else "outside"
        values = self.series.get(number.series) if number else None
        if number and values and self._would_hold(number, values):
            return "missing"
        form = shape(written)
        # 62.23 beside 20.14.010 is a statute; 1-8 beside 7.5-221 is another chapter.
        is_our_form = form in self.shapes or ("-" in form and not self.is_whole_code and "-" in "".join(self.shapes))
        if self.repunctuated(written):
            return "outside"
        if self.is_whole_code and said_within in ("article", "chapter", "division") and (form or not values):
            return "missing"  # A number from before the ordinance was codified.
        if not is_our_form or (not form and values and values[0] == 1):
            return "external"
        is_all_here = said_within and said_within == self.unit and (said_within != "chapter" or self._opens_a_chapter)
        return "missing" if is_all_here else "outside"

    @property
    def is_whole_code(self) -> bool:
        """Whether it has so many chapters that its own numbers show every form that the code uses."""
        return len(self.series) >= 12 and len(self.all) >= 100

    def _is_among(self, written: str) -> bool:
        number = parse_number(written)
        values = self.series.get(number.series) if number else None
        return bool(number and values and number.value <= values[-1] and self._would_hold(number, values))

    @cached_property
    def _is_headed_as_chapter(self) -> bool:
        """Articles are often copied a few at a time, and one subchapter under the heading may be the first of many."""
        kinds = Counter(division.heading.text.split()[0].lower() for division in self.document.divisions)
        return kinds["chapter"] > 0 and kinds["subchapter"] != 1 and (not kinds["article"] or self.shapes == {".."})

    @cached_property
    def _opens_a_chapter(self) -> bool:
        return any(_starts_chapter(series, values[0]) for series, values in self.series.items())

    def _would_hold(self, number: Number, values: list[int]) -> bool:
        value, first, last = number.value, values[0], values[-1]
        if first > 100 and first % 100 == 1:
            # 25-301 opens chapter 3 of title 25, so 25-404 is in another chapter.
            nearest = values[max(bisect_right(values, value // 100 * 100 + 99) - 1, 0)]
            if nearest // 100 != value // 100:
                return False
        if first <= value <= last:
            return True
        if not number.series:
            return first == 1 and value < max(100, 2 * last)
        if self._is_headed_as_chapter and last < value <= last + -last % 10:
            return True  # The next chapter would start at a number that ends in 1.
        is_whole = self.unit in ("chapter", "ordinance", "title") or self._is_headed_as_chapter
        is_whole = is_whole or (self.is_whole_code and number.series != next(reversed(self.series)))
        return is_whole and _starts_chapter(number.series, first)


def _amends(section: Provision) -> bool:
    return bool(_AMENDS.search(section.text[:400]))


def _starts_chapter(series: str, first: int) -> bool:
    """As 12-1, 25-301 and 7.39.010 do."""
    return first % 100 == 1 or first == 0 or (first in (5, 10) and series.endswith("."))

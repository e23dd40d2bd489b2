"""The provision that a faulty citation was most likely meant to name."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property
from itertools import islice

from ordc.text.document.addresses import ancestors, children, deepest, descend, is_within, likely_below, section_of
from ordc.text.document.citing.items import piece_counts
from ordc.text.document.citing.paths import Path
from ordc.text.document.citing.sections import Sections, parse_number
from ordc.text.document.citing.targets import Found
from ordc.text.document.lints.topics import Topics
from ordc.text.document.model import Document, Provision
from ordc.text.document.numbering import label_of

_OPTIONS = 40
_CLOSE = 3
_MORE_MARKERS = re.compile(r"\.? \d")


class Suggestions:
    def __init__(self, sections: Sections, topics: Topics) -> None:
        self._document = sections.document
        self._sections = sections
        self._topics = topics

    def for_missing(self, found: Found, path: Path) -> str:
        document, here = self._document, found.passage.provision
        if here and found.mention.says_this:
            return enclosing(document, here, path).address
        if path.other:
            return ""
        if path.section not in document.by_address:
            return self._section(found, path)
        if restyled := self._restyled(found, path):
            return restyled.address
        guess = likely_below(document, path.section, path.pieces, found.citation.address)
        fell_short = guess is deepest(document, path.section, path.pieces)
        if fell_short and (beside := self._in_a_neighbour(found, path)):
            return beside.address
        if len(found.paths) > 1:
            return guess.address
        siblings = islice(children(document, guess if fell_short else document.by_address[guess.parent]), _OPTIONS)
        options = [each for each in siblings if not (here and is_within(here, each))]
        return self._topics.best_fit(found, guess, options).address

    def _in_a_neighbour(self, found: Found, path: Path) -> Provision | None:
        """The same markers, in a section one slip away that is the citing one or close by it."""
        here = parse_number(section_of(self._document, found.citation.address))
        if not here or not (found.mention.parents or found.mention.items)[0].number:
            return None
        options: list[Provision] = []
        for value in range(here.value - _CLOSE, here.value + _CLOSE + 1):
            section = self._sections.address(f"{here.series}{value:0{len(here.digits)}}")
            if _one_slip(path.section, section):
                options += filter(None, [descend(self._document, section, path.pieces)])
        return options[0] if len(options) == 1 else None

    def is_safe(self, found: Found, path: Path, guess: str) -> bool:
        """Whether more than nearness points to the guess: the markers but for their style, "this", or a title."""
        if path.status != "missing" or found.mention.says_this:
            return True
        if path.section in self._document.by_address:
            goes_on = _MORE_MARKERS.match(found.passage.text, found.mention.end)
            return not goes_on and self._restyled(found, path) is not None
        slips = {each.address for each in self.one_slip_from(path.section, found)}
        return guess in slips and any(each[0].address == guess for _, each in self._topics.titled(found))

    def _restyled(self, cited: Found, path: Path) -> Provision | None:
        """The (b)(2) that "B(2)" means, or the (3) that "(c)" does where the list is numbered."""
        may_count = len(path.pieces) == 1 and not cited.mention.items[0].number and not cited.mention.parents
        found = self._document.by_address.get(path.section)
        for piece in path.pieces:
            ordinal = min((count.ordinal for count in piece_counts(piece) if not count.inserted), default=0)
            siblings = list(islice(children(self._document, found), _OPTIONS)) if found else []
            same = (each for each in siblings if label_of(each.marker.text).lower() == label_of(piece).lower())
            is_other_style = siblings and label_of(siblings[0].marker.text).isdigit() != label_of(piece).isdigit()
            counted = siblings[ordinal - 1 : ordinal] if is_other_style and ordinal and may_count else []
            found = next(same, None) or next(iter(counted), None)
        return found

    def _section(self, found: Found, path: Path) -> str:
        def within(section: Provision) -> Provision | None:
            return descend(self._document, section.address, path.pieces, exact=False)

        titled = next((sections[0] for _, sections in self._topics.titled(found) if len(sections) == 1), None)
        slips = self.one_slip_from(path.section, found)
        options = list(filter(None, map(within, slips)))
        if titled and (not options or any(titled is each for each in slips)):
            return (within(titled) or titled).address
        return self._topics.best_fit(found, options[0], options[:_OPTIONS]).address if options else ""

    def one_slip_from(self, number: str, found: Found) -> list[Provision]:
        """The sections whose number is one mistyped character away, the nearest in number first."""
        near = [each for key in sorted(_remainders(number)) for each in self._by_remainder.get(key, ())[:_OPTIONS]]
        near += ancestors(self._document, found.citation.address)[-1:]
        wanted = parse_number(number)

        def distance(section: Provision) -> tuple[bool, int]:
            other = parse_number(section.address)
            return (other.series != wanted.series, abs(other.value - wanted.value)) if other and wanted else (True, 0)

        return sorted({each.index: each for each in near if _one_slip(number, each.address)}.values(), key=distance)

    @cached_property
    def _by_remainder(self) -> dict[str, list[Provision]]:
        index = defaultdict(list)
        for section in self._sections.all:
            for remainder in _remainders(section.address):
                index[remainder].append(section)
        return index


def enclosing(document: Document, here: Provision, path: Path) -> Provision:
    """What "this subsection" can mean here: the provision around it of the depth that was printed."""
    chain = ancestors(document, here.address)[::-1]
    depth = len(path.pieces)
    # A long address that no longer exists was most likely the provision's own, before a renumbering.
    return chain[depth] if depth < len(chain) and (path.provision or depth < 3) else here


def _remainders(number: str) -> set[str]:
    return {number, *(number[:n] + number[n + 1 :] for n in range(len(number)))}


def _one_slip(written: str, number: str) -> bool:
    """
    >>> [_one_slip("12-31", number) for number in ("12-41", "12-13", "12-3", "12-14")]
    [True, True, True, False]
    """
    if len(written) != len(number):
        shorter, longer = sorted((written, number), key=len)
        return shorter in _remainders(longer)
    differing = [n for n in range(len(number)) if written[n] != number[n]]
    swapped = len(differing) == 2 and differing[1] == differing[0] + 1 and sorted(written) == sorted(number)
    return len(differing) == 1 or swapped

"""The parts of an imported text whose outline cannot be trusted, and of which nothing is sure."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ordc.base.diagnostics import Diagnostic, cite
from ordc.base.words import counted, listed
from ordc.text.document.addresses import ancestors, children
from ordc.text.document.breaks import Break, breaks
from ordc.text.document.model import Document, Line, Paragraph, Provision
from ordc.text.document.numbering import label_of, qualified
from ordc.text.document.passages import Passage
from ordc.text.document.syntax import pattern

_OWN_PART = re.compile(r"(?:subsection|paragraph)s? \(\w{1,3}\)[^.]{0,40}? of this section")
_LIKE_A_HEADING = re.compile(
    rf"\W{{0,3}}(?:(?:§|S(?i:ec(?:tion)?s?))\W{{0,4}}(?P<headed>{pattern('number')})(?=\W{{1,5}}[A-Z]|\W*$)"
    rf"|(?P<bare>\d+[-.]\d[-.\d]*?)(?=\.? +[-–—]? ?[A-Z]|\.?$))"
)
_RUN_IN_HEADING = re.compile(rf"Sec(?:tion|\.) ({pattern('number')})\. - [A-Z]")
_PRINTED_MARKER = re.compile(
    r"""(?<![\w()\[\].-])(?<![Ss]ection\ )(?<!ections\ )(?<!raph\ )(?<!raphs\ )(?<!ivision\ )(?<![Ii]tem\ )(?<!§\ )
    (?<![A-Z)]\ and\ )(?<![A-Z)]\ or\ )
    ([(\[]\w{1,4}[)\]] | \w{1,4}\)\.? | (?:\d{1,3}|[A-Za-z]|[ivx]{2,4})\.)(?=\ ?[A-Z"“(\[]|$)""",
    re.VERBOSE,
)
_MARKERS = re.compile(rf"(?!\w+\.$)(?:{pattern('marker')}(?: |$))++")
"""A lone "XXV." is the end of a sentence, wrapped."""
_SECTIONS_TO_A_PAGE = 12
_ENDS = (".", ":", ";", ",", ")", "]", '"', "”", "—", " and", " or", "|")
_LONGEST_STEP = 20
_TO_A_PAGE = 3
_NAMED = 40


class Doubts:
    """An author answers for the outline of a source, so only an imported one is doubted."""

    def __init__(self, document: Document, words: Sequence[Passage], *, trusting: bool = False) -> None:
        self._document = document
        self._words = words
        self._trusting = trusting or not document.is_imported
        self._breaks: dict[int, list[Break]] = {}
        self._unread: dict[int, bool] = {}
        self._stranded: dict[int, list[str]] = {}
        self._printed: dict[int, set[str]] = {}
        self._passed_over: dict[str, Line] = {}
        """The sections in which a fault was not reported, each with where it starts."""

    def breaks(self, section: Provision) -> list[Break]:
        if section.index not in self._breaks:
            self._breaks[section.index] = list(breaks(self._document, section))
        return self._breaks[section.index]

    def excuses(self, provision: Provision) -> bool:
        """Whether its section's markers are in doubt. If so, that is reported in place of the fault."""
        if self._trusting:
            return False
        section = self._section(provision)
        if section.index not in self._unread:
            self._unread[section.index] = self._is_unread(section)
        if self._unread[section.index]:
            self._passed_over[section.address] = section.marker
        return self._unread[section.index]

    def shares_its_number(self, repeated: Collection[str], section: Provision) -> bool:
        """Whether another section, which no citation can reach, may hold what this one lacks."""
        return section.address in repeated and self.pass_over([section])

    def pass_over(self, provisions: Iterable[Provision]) -> bool:
        """Reports their sections as unread, unless the outline is trusted."""
        for section in () if self._trusting else map(self._section, provisions):
            self._passed_over[section.address] = section.marker
        return not self._trusting

    def is_clean(self, section: Provision) -> bool:
        """Whether nothing in the section suggests that its markers were misread."""
        return not (self._is_damaged or section.index in self._with_repeats or self.breaks(section))

    @cached_property
    def _with_repeats(self) -> set[int]:
        provisions, by_address = self._document.provisions, self._document.by_address
        return {self._section(each).index for each in provisions if by_address[each.address] is not each}

    def signs_of_damage(self, sections: Sequence[Provision]) -> int:
        """How many of them are irregular, and how many headings of their instrument were read as words."""
        unread = (holder for address, (holder, _) in self._headings.items() if address not in self._document.by_address)
        in_words = sum(holder.instrument == sections[0].instrument for holder in unread)
        return in_words + sum(not self.is_clean(section) for section in sections)

    def hides_sections(self, section: Provision) -> bool:
        """Whether the headings that should follow it may have been lost with its markers."""
        return not self._trusting and self._is_damaged and self.excuses(section)

    def prints(self, provision: Provision, marker: str) -> bool:
        """Whether the marker stands in or below it as words, where it would open an item."""
        if self._trusting:
            return False
        if provision.index not in self._printed:
            below = self._document.provisions[provision.index : provision.end]
            lines = (line.text for each in below for part in _paragraphs(each) for line in part.lines)
            self._printed[provision.index] = {_key(each) for line in lines for each in _PRINTED_MARKER.findall(line)}
        return _key(marker) in self._printed[provision.index]

    def heading(self, instrument: str, number: str) -> Provision | None:
        """The provision in which this section's heading seems to have been read as words."""
        address = qualified(instrument, number)
        if self._trusting or address not in self._headings:
            return None
        holder, line = self._headings[address]
        self._passed_over[address] = replace(line, text=line.text[:40])
        return holder

    def findings(self) -> Iterator[Diagnostic]:
        """One, for all the sections in which a fault was passed over."""
        addresses = sorted(self._passed_over, key=lambda address: self._passed_over[address].number)
        if not addresses:
            return
        names = [cite(address) for address in addresses]
        where = listed(names) if len(names) <= 3 else counted(len(names), "section")
        message = f"the numbering of {where} could not be read, and was not checked"
        help = "a heading or markers are mistyped, lost or apart from their words: compare this copy with the original"
        if len(names) > 3:
            more = [f"{len(names) - _NAMED:,} more"] if names[_NAMED:] else []
            help += f" at {listed([*names[:_NAMED], *more])}"
        first = addresses[0] if addresses[0] in self._document.by_address else self._headings[addresses[0]][0].address
        yield Diagnostic("unread-outline", message, self._passed_over[addresses[0]].span, first, help, "warning")

    def _section(self, provision: Provision) -> Provision:
        provisions, index = self._document.provisions, provision.index
        first = ancestors(self._document, provision.address)[-1]
        if first.index <= index < first.end:
            return first
        while provisions[index].depth:  # Its number is a repeated one.
            index -= 1
        return provisions[index]

    def _is_unread(self, section: Provision) -> bool:
        parts = self._document.provisions[section.index : section.end]
        found = self.breaks(section)
        if self._is_stranded(section) or any(map(self._is_no_marker, found)):
            return True
        if any(map(self._is_stranded, self._on_its_page(section))) and (found or self._has_lost(section)):
            return True
        if self._is_damaged:
            return bool(found) or any(len(_paragraphs(each)) > 1 for each in parts) or self._has_lost(section)
        skips = sum(not self.is_run_in(each) for each in found)
        return (skips >= 3 and skips * 5 > len(parts)) or (skips > 0 and self._runs_markers_in)

    def is_run_in(self, found: Break) -> bool:
        """Whether the marker that seems skipped stands in the words above."""
        holder = found.before or self._document.provisions[found.provision.index - 1]
        if found.step <= 0 or self._trusting:
            return False
        below = self._document.provisions[holder.index : holder.end]
        mistyped = re.compile(rf"\W{{0,2}}{re.escape(label_of(found.expected))}\W{{1,3}}[A-Z]")
        opens = any(mistyped.match(part.lines[0].text) for each in below for part in _paragraphs(each)[1:])
        return opens or self.prints(holder, found.expected)

    @cached_property
    def _runs_markers_in(self) -> bool:
        """Whether that is so common here that any gap may be of the copy's making."""
        found = [each for section in children(self._document, None) for each in self.breaks(section)]
        return sum(map(self.is_run_in, found)) >= max(5, len(found) // 2)

    def _on_its_page(self, section: Provision) -> Iterator[Provision]:
        """The next few sections, under which a page's markers may have been gathered."""
        for _ in range(_TO_A_PAGE):
            if section.end < len(self._document.provisions):
                yield (section := self._document.provisions[section.end])

    def _has_lost(self, section: Provision) -> bool:
        return section.end == section.index + 1 or not all(each.body for each in children(self._document, section))

    def _is_stranded(self, section: Provision) -> bool:
        """Whether markers stand in a block, with their words elsewhere."""
        parts = self._document.provisions[section.index : section.end]
        if self._stranded_in(section):
            return True
        empty = sum(not each.body and each.end == each.index + 1 for each in parts[1:])
        return empty > 0 and any(each.body for each in parts) and (empty > 1 or bool(self.breaks(section)))

    def _stranded_in(self, section: Provision) -> list[str]:
        """The markers that an import could give to no words, and has kept as a note."""
        if section.index not in self._stranded:
            parts = self._document.provisions[section.index : section.end]
            notes = (part.lines[0].text for each in parts for part in _paragraphs(each) if len(part.lines) == 1)
            self._stranded[section.index] = [
                each for note in notes if _MARKERS.fullmatch(note) for each in note.split()
            ]
        return self._stranded[section.index]

    def rules_out(self, section: Provision, marker: str) -> bool:
        """Whether the section's markers are stranded, and none of those on its pages is this one."""
        if self._trusting or section.end > section.index + 1 or not self._is_damaged:
            return False
        earlier = reversed(self._document.provisions[max(section.index - _SECTIONS_TO_A_PAGE, 0) : section.index])
        above = next(filter(None, (self._stranded_in(each) for each in earlier if not each.depth)), [])
        printed = {*above, *self._stranded_in(section)}
        return bool(self._stranded_in(section)) and all(each.rstrip(".") != marker for each in printed)

    def _is_no_marker(self, found: Break) -> bool:
        """As a "(100)" is not, which a line's end has parted from "one hundred"."""
        before = self._document.provisions[found.provision.index - 1].text
        runs_on = bool(before) and not before.endswith(_ENDS) and not found.provision.text[:1].isupper()
        runs_on = runs_on or found.provision.text.startswith(("+", "=", "%"))
        return abs(found.step) > _LONGEST_STEP or (runs_on and abs(found.step) > 1)

    @cached_property
    def marks_footnotes(self) -> bool:
        """Whether a [2] can only be the mark of a footnote, since no provision is numbered so."""
        return not self._trusting and all(each.marker.text != "[1]" for each in self._document.provisions)

    @cached_property
    def _is_damaged(self) -> bool:
        """Whether the copy has lost or moved markers so often that any of its sections may have."""
        sections = list(children(self._document, None))
        stranded = sum(map(self._is_stranded, sections))
        unmarked = {
            provision.index
            for passage in self._words
            if (provision := passage.provision) and not provision.depth and provision.end == provision.index + 1
            if _OWN_PART.search(passage.text)
        }
        return stranded + len(unmarked) >= max(4, len(sections) // 100)

    @cached_property
    def _headings(self) -> dict[str, tuple[Provision, Line]]:
        found = {}
        for provision in self._document.provisions:
            lines = [line for part in _paragraphs(provision) for line in part.lines]
            for before, line in zip([None, *lines], lines, strict=False):
                is_run_into = before and before.number + 1 == line.number and not before.text.endswith((".", ")", "]"))
                if not is_run_into and (match := _LIKE_A_HEADING.match(line.text)):
                    found[qualified(provision.instrument, match["headed"] or match["bare"])] = provision, line
                for number in _RUN_IN_HEADING.findall(line.text) if ". - " in line.text else ():
                    found[qualified(provision.instrument, number)] = provision, line
        return found


def _paragraphs(provision: Provision) -> list[Paragraph]:
    return [part for part in provision.body if isinstance(part, Paragraph)]


def _key(marker: str) -> str:
    return ("(" if ")" in marker else "") + label_of(marker)

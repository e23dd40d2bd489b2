"""The faults of citations: targets that are not there, or are not what the words say."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from ordc.base.diagnostics import Diagnostic, Severity, cite
from ordc.base.words import listed
from ordc.document.addresses import ancestors, children, deepest, descend, is_within, likely_below, section_of
from ordc.document.model import Document, Provision
from ordc.document.rewording import reworded
from ordc.document.sections import Sections, parse_number
from ordc.document.targets import Found, Path, is_vacant
from ordc.document.topics import Topics, stems, subject

_SIBLINGS = 40


def check_references(
    document: Document, found: Sequence[Found], sections: Sections, *, suggest_errata: bool
) -> Iterator[tuple[Found, Diagnostic | None]]:
    """Each citation into this code, with its fault if it has one."""
    judge = _Judge(document, sections, Topics(document, sections, found), suggest_errata)
    return ((each, judge.fault(each)) for each in found if each.citation.status != "external")


@dataclass
class _Judge:
    document: Document
    sections: Sections
    topics: Topics
    suggest_errata: bool

    def fault(self, found: Found) -> Diagnostic | None:
        if not found.paths:
            return self._no_number(found)
        if found.citation.status == "missing":
            return self._missing(found)
        here = found.passage.provision
        placed = here and (self._not_this(found, here) or self._wrong_direction(found, here))
        return (
            placed or self._backwards(found) or self._vacant(found) or self._near_miss(found) or self._unrelated(found)
        )

    def _finding(
        self, code: str, severity: Severity, found: Found, fault: str, meant: Sequence[str] = (), advice: str = ""
    ) -> Diagnostic:
        citation = found.citation
        words = reworded(self.document, found, meant) if meant else None
        if meant:
            advice = f"did you mean {listed([cite(address) for address in meant])}?"
        if self.suggest_errata and code != "reserved-target":
            means = (
                ", ".join(meant)
                if meant and not any(item.ends_range for item in found.mention.items)
                else " to ".join(meant)
                if len(meant) == 2
                else "ADDRESS"
            )
            advice += f' If the law prints it so, add: erratum: "{citation.text}" means {means}'
        return Diagnostic(code, f'"{citation.text}" {fault}', citation.span, citation.address, advice, severity, words)

    def _no_number(self, found: Found) -> Diagnostic:
        section = section_of(self.document, found.citation.address)
        meant = [section] if section and found.mention.word != "subsection" else []
        return self._finding("no-number", "error", found, "is cited with no number", meant, "give the number.")

    def _missing(self, found: Found) -> Diagnostic:
        absent = [path for path in found.paths if path.status == "missing"]
        fault = f"cites {listed([cite(path.address) for path in absent])}, which {'does' if len(absent) == 1 else 'do'} not exist"
        guesses = [self._likely(found, path) if path.status == "missing" else path.address for path in found.paths[:20]]
        meant = guesses if all(guesses) and len(set(guesses)) == len(found.paths) else []
        return self._finding("missing-target", "error", found, fault, meant, "check the number.")

    def _likely(self, found: Found, path: Path) -> str:
        document, here = self.document, found.passage.provision
        if here and found.mention.says_this:
            return self._enclosing(found, here, path).address
        if path.section not in document.by_address:
            return self._likely_section(found, path)
        guess = document.by_address[likely_below(document, path.section, path.pieces, found.citation.address)]
        if len(found.paths) > 1:
            return guess.address
        parent = (
            guess if guess is deepest(document, path.section, path.pieces) else document.by_address.get(guess.parent)
        )
        options = [
            each for each in islice(children(document, parent), _SIBLINGS) if not (here and is_within(here, each))
        ]
        return self.topics.best_fit(found, guess, options).address

    def _likely_section(self, found: Found, path: Path) -> str:
        titled = [sections[0] for _, sections in self.topics.titled(found) if len(sections) == 1]
        slips = self._one_slip_from(path.section, found)
        options = [each for section in slips if (each := descend(self.document, section.address, path.pieces, False))]
        if titled and (not options or titled[0] in slips):
            return (descend(self.document, titled[0].address, path.pieces, False) or titled[0]).address
        return self.topics.best_fit(found, options[0], options[:_SIBLINGS]).address if options else ""

    @cached_property
    def _by_remainder(self) -> dict[str, list[Provision]]:
        index = defaultdict(list)
        for section in self.sections.all:
            for remainder in _remainders(section.address):
                index[remainder].append(section)
        return index

    def _one_slip_from(self, number: str, found: Found) -> list[Provision]:
        """The sections whose number is one mistyped character away, the nearest in number first."""
        near = {each.index: each for key in _remainders(number) for each in self._by_remainder.get(key, ())[:_SIBLINGS]}
        own = ancestors(self.document, found.citation.address)[-1:]
        near |= {each.index: each for each in own}
        wanted = parse_number(number)

        def distance(section: Provision) -> tuple[bool, int]:
            other = parse_number(section.address)
            return (other.series != wanted.series, abs(other.value - wanted.value)) if other and wanted else (True, 0)

        return sorted((each for each in near.values() if _one_slip(number, each.address)), key=distance)

    def _enclosing(self, found: Found, here: Provision, path: Path) -> Provision:
        """What "this subsection" can mean here."""
        chain = ancestors(self.document, here.address)[::-1]
        # An old number that has no counterpart at its own depth most likely named the provision itself.
        depth = len(path.pieces)
        return chain[depth] if depth < len(chain) and (path.provision or depth < 3) else here

    def _not_this(self, found: Found, here: Provision) -> Diagnostic | None:
        path = found.paths[0]
        if not found.mention.says_this or not path.provision or is_within(here, path.provision):
            return None
        if any(each.address == path.address for each in ancestors(self.document, here.address)):
            return None
        meant = [self._enclosing(found, here, path).address, *(each.address for each in found.paths[1:])]
        return self._finding("not-this", "error", found, f"is said outside {cite(path.address)}", meant)

    def _wrong_direction(self, found: Found, here: Provision) -> Diagnostic | None:
        direction, target = found.mention.direction, found.paths[-1].provision
        if not direction or not target:
            return None
        line = found.citation.span.line
        inside = is_within(here, target)
        if direction == "above" and target.marker.number > line:
            fault = "is below, not above"
        elif direction == "below" and self.document.provisions[target.end - 1].marker.number <= line and not inside:
            fault = "is above, not below"
        elif inside and ((direction == "below") != (target is here) or target.end == target.index + 1):
            fault = f"is said inside {cite(target.address)}, not {'after' if direction == 'above' else 'before'} it"
        else:
            return None
        if inside and len(found.paths) == 1:
            siblings = list(children(self.document, self.document.by_address.get(target.parent)))
            beyond = [
                each
                for each in siblings
                if each is not target and (each.index > target.index) == (direction == "below")
            ]
            meant = [beyond[0 if direction == "below" else -1].address] if beyond else []
            return self._finding(
                "wrong-direction", "error", found, fault, meant, f'drop "{direction}", or mend the number.'
            )
        opposite = "below" if direction == "above" else "above"
        finding = self._finding(
            "wrong-direction", "error", found, fault, (), f'write "{opposite}", or mend the number.'
        )
        return (
            finding if inside else _with_words(finding, re.sub(f"{direction}$", opposite, found.citation.text), found)
        )

    def _backwards(self, found: Found) -> Diagnostic | None:
        for index, item in enumerate(found.mention.items):
            first, last = found.paths[index - 1].provision, found.paths[index].provision
            if item.ends_range and first and last and last.index < first.index:
                fault = f"runs backwards: {cite(last.address)} comes before {cite(first.address)}"
                return self._finding("backward-range", "error", found, fault, (), "put the earlier one first.")
        return None

    def _vacant(self, found: Found) -> Diagnostic | None:
        for path in found.paths:
            if (
                path.provision
                and path.provision is not found.passage.provision
                and (state := is_vacant(path.provision))
            ):
                if state not in found.passage.text[found.mention.end : found.mention.end + 20].lower():
                    fault = f"cites {cite(path.address)}, which is {state}"
                    return self._finding(
                        "reserved-target", "warning", found, fault, (), "cite what replaced it, or drop it"
                    )
        return None

    def _near_miss(self, found: Found) -> Diagnostic | None:
        path, here = found.paths[0], found.passage.provision
        if path.status != "outside" or not here or (found.mention.naming and found.mention.naming.law != "own"):
            return None
        for section in self._one_slip_from(path.section, found):
            target = descend(self.document, section.address, path.pieces)
            if not target:
                continue
            own_branch = bool(path.pieces) and is_within(here, target)
            same_topic = any(section in sections for _, sections in self.topics.titled(found))
            if own_branch or same_topic or len(path.pieces) >= (2 if is_within(here, section) else 3):
                meant = [
                    section.address + each.address[len(path.section) :]
                    if each.section == path.section
                    else each.address
                    for each in found.paths
                ]
                fault = f"points outside this text, but is one character from {cite(target.address)}"
                return self._finding("near-miss", "warning", found, fault, meant)
        return None

    def _unrelated(self, found: Found) -> Diagnostic | None:
        target, here = found.paths[0].provision, found.passage.provision
        if len(found.paths) > 1 or not target or not found.mention.items[0].number or found.mention.says_this:
            return None
        if home := self.topics.home(found, target):
            key, section = home
            if (
                is_within(target, section)
                or (here and is_within(here, section))
                or not self.topics.never_mentions(target, key[-1:])
            ):
                return None
            said = [word for word in re.findall(r"[\w-]+", subject(found)) if set(stems(word)) & set(key)]
            fault = f'is cited for "{" ".join(said)}", which {cite(section_of(self.document, target.address))} never mentions'
            return self._finding("unrelated-target", "warning", found, fault, [section.address])
        return None


def _with_words(finding: Diagnostic, words: str, found: Found) -> Diagnostic:
    return replace(finding, replacement=words) if words != found.citation.text else finding


def _remainders(number: str) -> set[str]:
    return {number, *(number[:n] + number[n + 1 :] for n in range(len(number)))}


def _one_slip(written: str, number: str) -> bool:
    """
    >>> _one_slip("400-36", "400-46"), _one_slip("12-31", "12-13"), _one_slip("12-44", "12-4"), _one_slip("1-23", "1-34")
    (True, True, True, False)
    """
    if len(written) != len(number):
        shorter, longer = sorted((written, number), key=len)
        return shorter in _remainders(longer)
    differing = [n for n in range(len(number)) if written[n] != number[n]]
    return len(differing) == 1 or (
        len(differing) == 2 and differing[1] == differing[0] + 1 and sorted(written) == sorted(number)
    )

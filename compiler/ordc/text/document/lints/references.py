"""The faults of citations: targets that are not there, or are not what the words say."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ordc.base.diagnostics import Diagnostic, Severity, cite
from ordc.base.words import listed
from ordc.text.document.addresses import ancestors, children, deepest, descend, is_within, section_of
from ordc.text.document.citing import context
from ordc.text.document.citing.paths import vacancy
from ordc.text.document.citing.rewording import reworded
from ordc.text.document.citing.sections import Sections, ordinance_of
from ordc.text.document.citing.targets import Found
from ordc.text.document.lints.certainty import is_sure, unread_citations
from ordc.text.document.lints.suggestions import Suggestions, enclosing
from ordc.text.document.lints.topics import Topics, is_only_a_verb, stems, subject
from ordc.text.document.model import Document, Provision
from ordc.text.document.numbering import address_of

_UNSURE = ("reserved-target", "near-miss", "unrelated-target")
_LONGEST_MENDED_LIST = 20


class _Fault(NamedTuple):
    code: str
    words: str
    """What to say after quoting the citation."""
    meant: Sequence[str] = ()
    advice: str = ""
    """For when no target can be suggested."""
    replacement: str | None = None
    safe: bool = True
    """Whether `meant` is sure enough to be proposed as new words."""
    sure: bool = True


def check_references(
    found: Sequence[Found], sections: Sections, *, suggest_errata: bool, thorough: bool = False
) -> Iterator[tuple[Found, Diagnostic | None]]:
    """Each citation into this code, with its fault if it has one."""
    document = sections.document
    judges = {}
    for name, own in sections.instruments.items():
        topics = Topics(own, found)
        judges[name] = _Judge(document, own, topics, Suggestions(own, topics), thorough)
    # The preface of a whole code cites by way of example, and the ordinance that adopts it cites its own sections.
    skips_front = not thorough and any(each.is_whole_code for each in sections.instruments.values())
    skips_front = skips_front or (not thorough and document.is_imported and len(sections.instruments) > 1)
    unread = unread_citations(found, sections)
    for each in found:
        if each.citation.status != "external":
            here = each.passage.provision
            is_skipped = (skips_front and not here) or id(each) in unread
            fault = None if is_skipped else judges[here.instrument if here else ""].fault(each)
            if fault and document.is_imported and fault.code not in _UNSURE and not is_sure(each, sections):
                fault = fault._replace(sure=False, safe=False, replacement=None)
            yield each, _finding(document, each, fault, suggest_errata) if fault else None


def _finding(document: Document, found: Found, fault: _Fault, suggest_errata: bool) -> Diagnostic:
    citation, meant = found.citation, fault.meant
    help = f"did you mean {listed([cite(address) for address in meant])}?" if meant else fault.advice
    if suggest_errata:
        joiners = [" to " if item.ends_range else ", " for item in found.mention.items[1:]]
        means = "".join(a + b for a, b in zip(["", *joiners], meant, strict=False)) or "ADDRESS"
        help += f'{" If" if meant else "; if"} the law prints it so, add: erratum: "{citation.text}" means {means}'
    # An author in an editor can weigh a guess. A list for the governing body must not propose one as new words.
    may_propose = fault.safe or (suggest_errata and not document.is_imported)
    words = reworded(document, found, meant) if meant and may_propose else fault.replacement
    message = f'"{citation.text}" {fault.words}'
    severity: Severity = "warning" if fault.code in _UNSURE or not fault.sure else "error"
    return Diagnostic(fault.code, message, citation.span, citation.address, help, severity, words)


@dataclass
class _Judge:
    document: Document
    sections: Sections
    topics: Topics
    suggestions: Suggestions
    thorough: bool

    def fault(self, found: Found) -> _Fault | None:
        here = found.passage.provision
        if not found.paths:
            if self.document.is_imported and found.passage.text[found.mention.start :].isalpha():
                return None  # The paragraph was broken here, and the number opens the next.
            own = [section_of(self.document, here.address)] if here and found.mention.kind == "section" else []
            own = own if found.citation.text[-1].isalpha() else []
            return _Fault("no-number", "is cited with no number", own, "give the number", safe=False)
        if found.citation.status == "missing":
            return self._missing(found)
        if found.citation.status == "outside":
            return self._near_miss(found, here) if here else None
        # Where two sections share a number, there is no telling which one is meant.
        if here and found.paths[0].section not in self.sections.repeated:
            misplaced = self._not_this(found, here) or self._wrong_direction(found, here) or _backwards(found)
            is_exact = all(path.provision and path.provision.address == path.address for path in found.paths)
            if misplaced and (is_exact or not self.document.is_imported) and not self.sections.doubts.excuses(here):
                return misplaced
            return _vacant(found) or self._unrelated(found, here)
        return _vacant(found)

    def _missing(self, found: Found) -> _Fault:
        absent = [
            cite(address_of(path.section, path.pieces) if path.other else path.address)
            for path in found.paths
            if path.status == "missing"
        ]
        guesses = [
            self.suggestions.for_missing(found, path) if path.status == "missing" else path.address
            for path in found.paths[:_LONGEST_MENDED_LIST]
        ]
        words = f"cites {listed(absent)}, which {'does' if len(absent) == 1 else 'do'} not exist"
        if all(guesses) and len(set(guesses)) == len(found.paths):
            pairs = [pair for pair in zip(found.paths, guesses, strict=True) if pair[0].status == "missing"]
            safe = all(self.suggestions.is_safe(found, path, guess) for path, guess in pairs)
            safe = safe and all(guess in self.document.by_address for guess in guesses)
            if safe or not any(path.address.startswith(guess) for path, guess in pairs):
                return _Fault("missing-target", words, guesses, safe=safe)
        path = next(path for path in found.paths if path.status == "missing")
        document = path.other or self.document
        if path.section not in document.by_address:
            return _Fault("missing-target", words, (), "check the number")
        reached = deepest(document, path.section, path.pieces)
        parts = [each.marker.text for each in children(document, reached)]
        has = f"has only {' to '.join(dict.fromkeys([parts[0], parts[-1]]))}" if parts else "has no numbered parts"
        return _Fault("missing-target", words, (), f"check the number: {cite(reached.address)} {has}")

    def _not_this(self, found: Found, here: Provision) -> _Fault | None:
        first, *rest = found.paths
        if fault := self._parent_not_this(found, here):
            return fault
        if not found.mention.says_this or not first.provision:
            return None
        if any(each.address == first.address for each in ancestors(self.document, here.address)):
            return None
        meant = [enclosing(self.document, here, first).address, *(path.address for path in rest)]
        return _Fault("not-this", f"is said outside {cite(first.address)}", meant)

    def _parent_not_this(self, found: Found, here: Provision) -> _Fault | None:
        around = {each.address for each in ancestors(self.document, here.address)}
        for item, parent in zip(found.mention.parents, found.citation.parents, strict=False):
            if item is found.mention.this_parent and parent.address not in around:
                return _Fault(
                    "not-this", f"is said outside {cite(parent.address)}", (), 'drop "this", or mend the number'
                )
        return None

    def _wrong_direction(self, found: Found, here: Provision) -> _Fault | None:
        direction, line = found.mention.direction, found.citation.span.line
        target = found.paths[0 if direction == "above" else -1].provision
        if not direction or not target:
            return None
        if is_within(here, target):
            return self._said_inside(found, here, target)
        if (target.marker.number < line) == (direction == "above"):
            return None
        opposite = "below" if direction == "above" else "above"
        mended = re.sub(f"{direction}$", opposite, found.citation.text)
        advice = f'write "{opposite}", or mend the number'
        words = f"is {opposite}, not {direction}"
        return _Fault("wrong-direction", words, (), advice, mended if mended != found.citation.text else None)

    def _said_inside(self, found: Found, here: Provision, target: Provision) -> _Fault | None:
        """An item may call its lead-in "above", and a lead-in may call its own list "below"."""
        provisions, direction = self.document.provisions, found.mention.direction
        last = provisions[target.end - 1]
        list_is_above = last is not here and last.marker.number < found.citation.span.line
        if direction == "above" and (target is not here or list_is_above):
            return None
        if direction == "below" and target is here and last is not here and not list_is_above:
            return None
        beyond = provisions[target.end : target.end + 1] if direction == "below" else provisions[: target.index][-1:]
        siblings = [
            each.address
            for neighbour in beyond
            for each in ancestors(self.document, neighbour.address)
            if each.parent == target.parent and len(found.paths) == 1
        ]
        words = f"is said inside {cite(target.address)}, not {'after' if direction == 'above' else 'before'} it"
        return _Fault("wrong-direction", words, siblings, f'drop "{direction}", or mend the number')

    def _near_miss(self, found: Found, here: Provision) -> _Fault | None:
        """Many numbers are one character apart by chance, so something more must point to the slip."""
        path = found.paths[0]
        if found.mention.naming and found.mention.naming.law != "own":
            return None
        if not found.mention.within and context.follows_other_law(found.passage.text, found.mention):
            return None
        if same := self.sections.repunctuated(path.section):
            twins = ((each, self.sections.repunctuated(each.section)) for each in found.paths)
            meant = [
                each.address.replace(each.section, twin.address, 1) if twin else each.address for each, twin in twins
            ]
            return _Fault("near-miss", f"is not punctuated as {cite(same.address)} is", meant)
        if self.sections.is_bill:
            return None
        titled = {section.index for _, sections in self.topics.titled(found) for section in sections[:100]}
        if not (path.pieces or titled):
            return None
        for section in self.suggestions.one_slip_from(path.section, found):
            if not (target := descend(self.document, section.address, path.pieces)):
                continue
            markers_needed = 1 if is_within(here, target) else 2 if is_within(here, section) else 3
            is_close = len(section.address) == len(path.section) or is_within(here, section)
            if (section.index in titled and is_close) or len(path.pieces) >= markers_needed:
                meant = [each.address.replace(path.section, section.address, 1) for each in found.paths]
                words = f"points outside this text, but is one character from {cite(target.address)}"
                return _Fault("near-miss", words, meant)
        return None

    def _unrelated(self, found: Found, here: Provision) -> _Fault | None:
        target = found.paths[0].provision
        if len(found.paths) > 1 or not target or not found.mention.items[0].number or found.mention.says_this:
            return None
        if not (home := self.topics.home(found, target)):
            return None
        phrase, section = home
        chapters = {ordinance_of(each) for each in (section.address, section_of(self.document, here.address))}
        if not self.thorough and (len(chapters) > 1 or is_only_a_verb(found, phrase)):
            return None
        if is_within(target, section) or is_within(here, section) or not self.topics.never_mentions(target, phrase[-1]):
            return None
        said = " ".join(word for word in re.findall(r"[\w-]+", subject(found)) if set(stems(word)) & set(phrase))
        words = f'is cited for "{said}", which {cite(found.paths[0].section)} never mentions'
        return _Fault("unrelated-target", words, [section.address], safe=False)


def _backwards(found: Found) -> _Fault | None:
    for index, item in enumerate(found.mention.items):
        first, last = found.paths[index - 1].provision, found.paths[index].provision
        # "Section 2 – 1" is item 1 of section 2.
        is_one_number = item.number.isdigit() and not found.passage.text[
            found.mention.items[index - 1].end : item.start
        ].strip(" -–—")
        if item.ends_range and not is_one_number and first and last and last.index < first.index:
            words = f"runs backwards: {cite(last.address)} comes before {cite(first.address)}"
            return _Fault("backward-range", words, (), "put the earlier one first")
    return None


def _vacant(found: Found) -> _Fault | None:
    if not any(path.provision and vacancy(path.provision) for path in found.paths):
        return None
    if context.is_said_to_be_gone(found.passage.text, found.mention):
        return None
    said_after = found.passage.text[found.mention.end : found.mention.end + 20].lower()
    for path in found.paths:
        state = vacancy(path.provision) if path.provision and path.provision is not found.passage.provision else ""
        if state and state not in said_after:
            words = f"cites {cite(path.address)}, which is {state}"
            return _Fault("reserved-target", words, (), "cite what took its place, or drop the citation")
    return None

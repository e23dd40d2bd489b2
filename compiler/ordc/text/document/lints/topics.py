"""What a citation is cited for, judged by the words before it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from ordc.text.document.addresses import ancestors
from ordc.text.document.citing.sections import Sections
from ordc.text.document.citing.targets import Found
from ordc.text.document.model import Provision

Phrase = tuple[str, ...]

_WORD = re.compile(r"[a-z]{3,}")
_CLAUSE = re.compile(r".*(?:[.;:,()\d]| (?:and|or) (?=the |to |an? ))")
_LINKING = """
    the and for with under this that these those such any all shall may must not are was were been being has have its
    their which from into upon set forth out per pursuant accordance according required require requires requirement
    requirements provided provision provisions provide described specified defined established identified listed stated
    section sections subsection subsections paragraph chapter article except subject meet meets met comply compliance
    general generally other see also notwithstanding applicable apply applies applicability purpose purposes contained
    found given outlined referred reference referenced made used use when where than within without each refer refers
"""
_LINKING_WORDS = frozenset(_LINKING.split())
_OF_ANY_SECTION = ("failure", "appear", "procedure", "procedures", "standard", "standards")
_LONGEST_TITLE = 4
_FEWEST_CHARACTERS = 40
"""A section with fewer below its title is a stub, and cannot be said to be silent on anything."""


def stems(text: str) -> list[str]:
    """
    >>> stems("the approval of fees, as approved")
    ['appro', 'fee', 'appro']
    """
    return [word.removesuffix("s")[:5] for word in _WORD.findall(text.lower()) if word not in _LINKING_WORDS]


def subject(found: Found) -> str:
    """The last words of the clause that leads up to the citation."""
    text, start = found.passage.text, found.mention.start
    earlier = _CLAUSE.match(text, max(0, start - 120), start)
    return " ".join(text[earlier.end() if earlier else max(0, start - 120) : start].split()[-8:])


def is_only_a_verb(found: Found, phrase: Phrase) -> bool:
    """As in "exempted by § 5" or "violating § 5", which say what the section does and not what it is about."""
    words = [word for word in _WORD.findall(subject(found).lower()) if stems(word) == list(phrase[-1:])]
    return any(word.endswith(("ed", "ing", "ate", "ates", "ive", "ute")) or word in _OF_ANY_SECTION for word in words)


def _phrases(found: Found) -> list[Phrase]:
    """The runs of words that end the subject, or come just before a last word such as "posted"; the longest first."""
    words = subject(found)
    said = stems(words)
    # In "a violation of § 5", the section is what is violated, not where violations are dealt with.
    if not said or (words.endswith(" of") and stems(words.split()[-2])):
        return []
    ends = (len(said), len(said) - 1)
    return [tuple(said[end - length : end]) for length in range(_LONGEST_TITLE, 0, -1) for end in ends if end >= length]


class Topics:
    def __init__(self, sections: Sections, citations: Sequence[Found]) -> None:
        self._document = sections.document
        self._sections = sections
        self._citations = citations
        self._own_stems: dict[int, frozenset[str]] = {}
        self._section_stems: dict[int, frozenset[str]] = {}

    def best_fit(self, found: Found, guess: Provision, options: Sequence[Provision]) -> Provision:
        """The option that alone speaks most of what is cited for, unless the guess does as well."""
        wanted = set(stems(subject(found)))
        shared = [wanted & self._stems_of(option) for option in options]
        rarity = Counter(stem for each in shared for stem in each)
        scores = [sum(1 / rarity[stem] for stem in sorted(each)) for each in shared]
        own = sum(1 / max(rarity[stem], 1) for stem in sorted(wanted & self._stems_of(guess)))
        best = max(scores, default=0)
        return options[scores.index(best)] if best >= own + 0.5 and scores.count(best) == 1 else guess

    def titled(self, found: Found) -> Iterator[tuple[Phrase, list[Provision]]]:
        """The sections whose whole title is said just before the citation."""
        return ((phrase, self._titles[phrase]) for phrase in _phrases(found) if phrase in self._titles)

    def home(self, found: Found, target: Provision) -> tuple[Phrase, Provision] | None:
        """What the citation is for, and the section that its title, or the text's other citations, show to cover it."""
        phrases = _phrases(found)
        for phrase in phrases:
            if sections := self._titles.get(phrase):
                return phrase, min(sections[:100], key=lambda section: abs(section.index - target.index))
        for phrase in phrases:
            if len(phrase) == 2 and len(cited := self._cited_for.get(phrase, Counter())) in (2, 3):
                ((address, times),) = cited.most_common(1)
                section = self._document.by_address.get(address)
                if section and times >= 2 and not self.never_mentions(section, phrase[-1]):
                    return phrase, section
        return None

    def never_mentions(self, target: Provision, stem: str) -> bool:
        """Whether the target's whole section lacks the word."""
        section = ancestors(self._document, target.address)[-1]
        if section.index not in self._section_stems:
            text = " ".join(each.text for each in self._document.provisions[section.index : section.reach])
            is_stub = len(text) < len(section.title) + _FEWEST_CHARACTERS
            self._section_stems[section.index] = frozenset(() if is_stub else (each[:4] for each in stems(text)))
        said = self._section_stems[section.index]
        return bool(said) and stem[:4] not in said

    def _stems_of(self, provision: Provision) -> frozenset[str]:
        if provision.index not in self._own_stems:
            self._own_stems[provision.index] = frozenset(stems(provision.text[:2000]))
        return self._own_stems[provision.index]

    @cached_property
    def _titles(self) -> dict[Phrase, list[Provision]]:
        titles = defaultdict(list)
        for section in self._sections.all:
            titles[tuple(stems(section.title[:200]))].append(section)
        return dict(titles)

    @cached_property
    def _cited_for(self) -> dict[Phrase, Counter[str]]:
        """The sections that each two-word phrase is cited with."""
        cited: dict[Phrase, Counter[str]] = defaultdict(Counter)
        for found in self._citations:
            if found.citation.status == "ok" and found.mention.items[0].number:
                for phrase in _phrases(found):
                    if len(phrase) == 2:
                        cited[phrase][found.paths[0].section] += 1
        return cited

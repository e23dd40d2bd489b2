"""What a citation is cited for, judged by the words before it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ordc.document.addresses import ancestors
from ordc.document.model import Document, Provision
from ordc.document.sections import Sections
from ordc.document.targets import Found

_WORD = re.compile(r"[a-z]{3,}")
_CLAUSE_END = re.compile(r"[.;:,()]|\d| (?:and|or) (?=the |to |an? )")
_EMPTY_WORDS = ["the", "and", "for", "with", "under", "this", "that", "these", "those", "such", "any", "all", "shall", "may", "must", "not", "are", "was", "were", "been", "being", "has", "have", "its", "their", "which", "from", "into", "upon", "set", "forth", "out", "per", "pursuant", "accordance", "according", "required", "require", "requires", "requirement", "requirements", "provided", "provision", "provisions", "provide", "described", "specified", "defined", "established", "identified", "listed", "stated", "section", "sections", "subsection", "subsections", "paragraph", "chapter", "article", "except", "subject", "meet", "meets", "met", "comply", "compliance", "general", "generally", "other", "see", "also", "notwithstanding", "applicable", "apply", "applies", "applicability", "purpose", "purposes", "contained", "found", "given", "outlined", "referred", "reference", "referenced", "made", "used", "use", "when", "where", "than", "within", "without", "each"]


def stems(text: str) -> list[str]:
    """
    >>> stems("the approval of fees, as approved")
    ['appro', 'fee', 'appro']
    """
    return [word.removesuffix("s")[:5] for word in _WORD.findall(text.lower()) if word not in _STOP]


_STOP = frozenset(_EMPTY_WORDS)


def subject(found: Found) -> str:
    """The last words of the clause that leads up to the citation."""
    before = found.passage.text[max(0, found.mention.start - 120) : found.mention.start]
    return " ".join(_CLAUSE_END.split(before)[-1].split()[-8:])


def _phrases(found: Found) -> Iterator[tuple[str, ...]]:
    """The runs of words that end the subject, or come just before a last word such as "posted"."""
    words = subject(found)
    said = stems(words)
    # In "a violation of § 5", the section is what is violated, not where violations are dealt with.
    if words.endswith(" of") and stems(words.split()[-2]):
        return
    for length in range(min(4, len(said)), 0, -1):
        for end in (len(said), len(said) - 1):
            if end >= length:
                yield tuple(said[end - length : end])


class Topics:
    def __init__(self, document: Document, sections: Sections, citations: Sequence[Found]) -> None:
        self._citations = citations
        self._document = document
        self._sections = sections
        self._stems: dict[int, frozenset[str]] = {}
        self._words: dict[int, str] = {}

    def own_stems(self, provision: Provision) -> frozenset[str]:
        if provision.index not in self._stems:
            self._stems[provision.index] = frozenset(stems(provision.text[:2000]))
        return self._stems[provision.index]

    def best_fit(self, found: Found, guess: Provision, options: Sequence[Provision]) -> Provision:
        """The option that alone speaks most of what is cited for, unless the guess does as well."""
        wanted = set(stems(subject(found)))
        shared = [wanted & self.own_stems(option) for option in options]
        rarity = Counter(stem for each in shared for stem in each)
        scores = [sum(1 / rarity[stem] for stem in each) for each in shared]
        own = sum(1 / max(rarity[stem], 1) for stem in wanted & self.own_stems(guess))
        best = max(scores, default=0)
        return options[scores.index(best)] if best >= own + 0.5 and scores.count(best) == 1 else guess

    @cached_property
    def _titled(self) -> dict[tuple[str, ...], list[Provision]]:
        titled = defaultdict(list)
        for section in self._sections.all:
            if 0 < len(key := tuple(stems(section.title[:200]))) <= 4:
                titled[key].append(section)
        return titled

    def titled(self, found: Found) -> Iterator[tuple[tuple[str, ...], list[Provision]]]:
        """The sections whose whole title is said just before the citation; the longest title first."""
        for key in _phrases(found):
            if sections := self._titled.get(key):
                yield key, sections

    @cached_property
    def _paired(self) -> dict[tuple[str, ...], Counter[str]]:
        """The sections that each two-word phrase is cited with."""
        paired: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for found in self._citations:
            if found.citation.status == "ok" and found.mention.items[0].number:
                for key in _phrases(found):
                    if len(key) == 2:
                        paired[key][found.paths[0].section] += 1
        return paired

    def home(self, found: Found, target: Provision) -> tuple[tuple[str, ...], Provision] | None:
        """What the citation is for, and the section that its title, or the text's other citations, show to cover it."""
        for key, sections in self.titled(found):
            return key, min(sections[:100], key=lambda section: abs(section.index - target.index))
        for key in _phrases(found):
            if len(key) == 2 and len(self._paired.get(key, ())) in (2, 3):
                ((address, times),) = self._paired[key].most_common(1)
                section = self._document.by_address.get(address)
                if section and times >= 2 and not self.never_mentions(section, key[-1:]):
                    return key, section
        return None

    def never_mentions(self, target: Provision, wanted: Iterable[str]) -> bool:
        """Whether the target's section has words enough to judge by, and none of these among them."""
        section = ancestors(self._document, target.address)[-1]
        if section.index not in self._words:
            below = self._document.provisions[section.index : section.end]
            text = " ".join(provision.text for provision in below).lower()
            self._words[section.index] = (
                " ".join({word[:5] for word in text.split()}) if len(text) > len(section.title) + 40 else ""
            )
        words = self._words[section.index]
        return bool(words) and not any(stem[:4] in words for stem in wanted)

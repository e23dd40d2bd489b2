"""Near spellings of a defined term."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ordc.base.diagnostics import Diagnostic, cite
from ordc.base.words import capitalized, counted
from ordc.text.document.addresses import ancestors, children
from ordc.text.document.citing.sections import ordinance_of
from ordc.text.document.definitions import Definition
from ordc.text.document.model import Document, Provision
from ordc.text.document.passages import Passage

Phrase = tuple[str, ...]

_PARTICLES = ("back", "down", "over", "through")
_PREPOSITIONS = ("at", "in", "on", "off")
"""After a verb, such a term rightly loses its hyphen: an at-large dog runs at large."""
_OF_A_VERB = ("ing", "ed", "er", "or", "ion", "ment")
_RARE = 2
"""A word that the text uses more often than this is no slip of the keys."""
_SAMPLE = 60
"""How many of a phrase's uses are looked at for their spelling."""


class Spellings:
    """The other spellings of a phrase that the text's own words allow."""

    def __init__(self, vocabulary: set[str]) -> None:
        self._vocabulary = vocabulary
        self._by_start = defaultdict(list)
        self._by_end = defaultdict(list)
        for word in sorted(vocabulary):
            if len(word) >= 7 and word.isalpha():
                self._by_start[word[:4]].append(word)
                self._by_end[word[-4:], word[0]].append(word)

    def near(self, phrase: Phrase) -> Iterator[Phrase]:
        for at, word in enumerate(phrase):
            before, after = phrase[:at], phrase[at + 1 :]
            if after and word + after[0] in self._vocabulary:
                yield (*before, word + after[0], *after[1:])
            for cut in range(3, min(len(word), 20) - 3):
                if word[:cut] in self._vocabulary and word[cut:] in self._vocabulary:
                    yield (*before, word[:cut], word[cut:], *after)
            if len(phrase) > 1 and len(word) >= 7:
                others = dict.fromkeys([*self._by_start[word[:4]][:50], *self._by_end[word[-4:], word[0]][:50]])
                yield from (
                    (*before, other, *after) for other in others if _is_slip(word, other, bool(after) or at > 1)
                )


def _is_slip(word: str, other: str, ending_may_differ: bool) -> bool:
    shared = next((n for n, (a, b) in enumerate(zip(word, other, strict=False)) if a != b), min(len(word), len(other)))
    if word == other or other in (word + "d", word + "ed", word + "ly"):
        return False
    if ending_may_differ and shared >= max(7, min(len(word), len(other)) - 5):
        return True
    rest, other_rest = word[shared:], other[shared:]
    swapped = rest[2:] == other_rest[2:] and rest[:2] == other_rest[1::-1]
    return bool(rest and other_rest) and (swapped or rest[1:] in (other_rest, other_rest[1:]) or rest == other_rest[1:])


@dataclass
class Nearness:
    document: Document
    words: Sequence[Passage]
    uses: dict[Phrase, list[int]]
    """For each phrase, the index of its passage at each use."""
    frequency: Counter[str]
    thorough: bool

    def findings(
        self, definition: Definition, phrase: Phrase, name: str, variants: list[Phrase]
    ) -> Iterator[Diagnostic]:
        if not self.thorough and name.lower() not in definition.term.lower():
            return
        if len(phrase) == 1 and not any(self.uses[variant] for variant in variants):
            return
        own = self._governed(definition, phrase)
        for variant in variants:
            uses = self._governed(definition, variant)
            prevails = len(uses) > max(1, len(own))
            is_meant = uses and self._is_meant(definition, phrase, variant, len(own), len(uses))
            if is_meant and (matches := _matches(self.words, variant, uses)):
                yield _near(definition, name, matches[0], len(uses), prevails=prevails)
        if len(phrase) > 1 and (
            phrase[0] not in _PREPOSITIONS if "-" in name else self._may_be_hyphenated(phrase, own)
        ):
            matches = _matches(self.words, phrase, own)
            other = [match for match in matches if ("-" in match[1][0]) != ("-" in name)]
            # A hyphen is often just grammar, as in "storm-sewer outfall"; it counts when it is the text's habit.
            if len(other) >= 2 and len(other) * 2 > len(matches):
                yield _near(definition, name, other[0], len(other) if len(own) <= _SAMPLE else 0, prevails=True)

    def _may_be_hyphenated(self, phrase: Phrase, uses: list[int]) -> bool:
        """Far quicker than finding each use."""
        texts = [self.words[index].text.lower() for index in uses[:_SAMPLE]]
        return any(f"-{word[:-1]}" in text for word in phrase[1:] for text in texts)

    def _governed(self, definition: Definition, phrase: Phrase) -> list[int]:
        """Its uses in the definition's own chapter, or in its article if it is made for that alone."""
        uses = [index for index in self.uses[phrase] if index < len(self.words)]
        if self.thorough or not uses:
            return uses
        home, extent = self._chapter(definition.provision), self._article(definition.provision)
        return [index for index in uses if (place := self._places[index]) and place[0] in extent and place[1] == home]

    @cached_property
    def _places(self) -> list[tuple[int, tuple[str, str]] | None]:
        """For each passage, its provision's index and chapter."""
        holders = (each.provision for each in self.words)
        return [(each.index, self._chapter(each)) if each else None for each in holders]

    def _article(self, provision: Provision) -> range:
        section, end = ancestors(self.document, provision.address)[-1], len(self.document.provisions)
        opening = next((part.text for part in section.body), "")
        if "this article" not in opening[:300].lower():
            return range(end)
        starts = [0, *self._articles, end]
        at = bisect_right(starts, provision.index)
        return range(starts[at - 1], starts[at])

    @cached_property
    def _articles(self) -> list[int]:
        return [each.before for each in self.document.divisions if each.heading.text.lower().startswith("article")]

    def _chapter(self, provision: Provision) -> tuple[str, str]:
        return self._chapters[provision.index]

    @cached_property
    def _chapters(self) -> list[tuple[str, str]]:
        """By the index of a provision."""
        sections = children(self.document, None)
        spans = (((each.instrument, ordinance_of(each.address)), each.end - each.index) for each in sections)
        return [chapter for chapter, length in spans for _ in range(length)]

    def _is_meant(self, definition: Definition, phrase: Phrase, variant: Phrase, own: int, uses: int) -> bool:
        """Whether the other spelling stands for the term, and is not a thing or a verb of its own."""
        if len(phrase) != len(variant):
            return not (len(variant) > len(phrase) and variant[-1] in _PARTICLES)
        word, other = next((a, b) for a, b in zip(phrase, variant, strict=True) if a != b)
        is_slip, prevails = _is_slip(word, other, False), uses > max(1, own)
        if self.thorough:
            return is_slip or prevails or len(phrase) > 2
        if other.removesuffix("r") == word and variant.index(other) == [*variant, "of"].index("of") - 1:
            return False  # The "purchaser of a business" is not its purchase.
        is_rare = self.frequency[other] + self.frequency[f"{other}s"] <= _RARE
        is_outnumbered = uses == 1 and own > _RARE
        if is_slip and (is_rare or is_outnumbered) and (other[:-1] != word[:-1] and other not in word):
            return True
        # "Protection area" may be a thing of its own beside "protective area", unless it has taken its place.
        is_long = len(phrase) > 2 + (" and " in definition.term.lower())
        if other == variant[-1]:
            return is_long and not any(each.endswith(_OF_A_VERB) for each in (word, other))
        return prevails or is_long


def _matches(words: Sequence[Passage], phrase: Phrase, uses: list[int]) -> list[tuple[Passage, re.Match[str]]]:
    if not uses:
        return []
    pattern = re.compile(
        r"\b" + "[ -]".join(rf"{re.escape(word.removesuffix('y'))}(?:y|ies|e?s)?" for word in phrase) + r"\b",
        re.IGNORECASE,
    )
    sample = [words[index] for index in dict.fromkeys(uses[:_SAMPLE])]
    return list(islice(((passage, match) for passage in sample for match in pattern.finditer(passage.text)), _SAMPLE))


def _near(
    definition: Definition, name: str, first: tuple[Passage, re.Match[str]], count: int, *, prevails: bool
) -> Diagnostic:
    """One finding, at the first use. Where the other spelling `prevails`, it is the definition that should change."""
    passage, match = first
    said, place = match[0], cite(definition.provision.address)
    times = f" (used {counted(count, 'time')})" if count > 1 else ""
    message = f'"{said}"{times} is nearly "{name}", which {place} defines'
    help = f'change the term in {place} to "{said}"' if prevails else "use the defined spelling throughout"
    words = " ".join(word if said.isupper() or word in said else word.lower() for word in name.split())
    mended = capitalized(words) if said[0].isupper() else words
    is_whole_fix = count == 1 and not prevails and said.endswith("s") == mended.endswith("s")
    span = passage.span(*match.span())
    return Diagnostic("near-term", message, span, passage.address, help, "warning", mended if is_whole_fix else None)

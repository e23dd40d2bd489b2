"""The defined terms, and where the prose uses them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ordc.outputs.site.places import distinct, slug
from ordc.text.document.addresses import section_of
from ordc.text.document.definitions import Definition, definitions, singular
from ordc.text.document.model import Document
from ordc.text.document.passages import Passage, passages

_WORD = re.compile(r"[^\W_]+")
_TOO_COMMON = frozenset(["and", "or", "not", "shall", "may", "must", "should", "will", "can", "any", "all"])
"""A code defines these too, but a mark on each would only hide the terms that matter."""
_GLOSSARY_SIZE = 3
"""A section that defines fewer terms defines them for itself alone."""


@dataclass(frozen=True, slots=True, eq=False)
class GlossaryEntry:
    definition: Definition
    anchor: str
    section: str
    meaning: tuple[Passage, ...]

    @property
    def name(self) -> str:
        return self.definition.term


class Glossary:
    def __init__(self, document: Document) -> None:
        words = passages(document)
        defined = definitions(document, words)
        anchors = distinct(f"term-{slug(each.term).lower()}" for each in defined)
        self.terms = [
            GlossaryEntry(
                each,
                anchor,
                section_of(document, each.provision.address),
                tuple(words[index] for index in each.passages if words[index].kind != "term"),
            )
            for each, anchor in zip(defined, anchors, strict=True)
        ]
        self._defined_in = Counter(term.section for term in self.terms)
        self._named: dict[tuple[str, ...], list[GlossaryEntry]] = defaultdict(list)
        self._longest: dict[str, int] = {}
        for term in self.terms:
            for phrase in filter(None, map(_phrase, term.definition.names)):
                self._named[phrase].append(term)
                self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def uses(self, text: str, section: str, line: int) -> Iterator[tuple[int, int, GlossaryEntry]]:
        """The start and end of each term in a paragraph. The longest phrase wins."""
        words = list(_WORD.finditer(text)) if self.terms else []
        stems = [singular(word[0].lower()) for word in words]
        free = 0
        for at, stem in enumerate(stems):
            for count in range(min(self._longest.get(stem, 0), len(stems) - at) if at >= free else 0, 0, -1):
                start, end = words[at].start(), words[at + count - 1].end()
                term = self._in_scope(tuple(stems[at : at + count]), section, line)
                if term and _reads_as(text[start:end], term):
                    yield start, end, term
                    free = at + count
                    break

    def _in_scope(self, phrase: tuple[str, ...], section: str, line: int) -> GlossaryEntry | None:
        """The section's own meaning comes first, then the nearest above."""
        terms = self._named.get(phrase, ())
        own = [term for term in terms if term.section == section]
        fitting = own or [term for term in terms if self._defined_in[term.section] >= _GLOSSARY_SIZE]
        above = [term for term in fitting if term.definition.span.line <= line]
        return above[-1] if above else next(iter(fitting), None)


def _phrase(name: str) -> tuple[str, ...]:
    return (
        tuple(singular(word) for word in _WORD.findall(name.lower()))
        if len(name) > 1 and name.lower() not in _TOO_COMMON
        else ()
    )


def _reads_as(used: str, term: GlossaryEntry) -> bool:
    """A phrase does not run over a stop, and "it" is not the abbreviation IT."""
    if len(used) <= 2:
        return used.isupper()
    return all(mark in term.name for mark in re.findall(r"[.,;:|()]", used))

"""Terms that are defined and never used, defined twice, or used in a near spelling."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, count

from ordc.base.diagnostics import Diagnostic, cite
from ordc.text.document.addresses import ancestors, section_of
from ordc.text.document.citing.sections import parse_number
from ordc.text.document.definitions import Definition, definitions, singular
from ordc.text.document.lints.lists import is_long
from ordc.text.document.lints.rewordings import used_in_other_words
from ordc.text.document.lints.spellings import Nearness, Phrase, Spellings
from ordc.text.document.model import Document
from ordc.text.document.passages import Passage, passages

_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = {code: " " for code in range(128) if not chr(code).isalnum()}
_LOCAL = re.compile(r"(?i)\b(?:in|of|for) this (?:code )?(?:sub)?(?:section|paragraph)\b")
_ADOPTED_CODE = re.compile(
    r"(?i)\b(?:used|appears?|referred to|made|found) in (?:the|any|such|said) (?!this|city|town|village|county)"
    r"[\w ]{0,40}\bcodes?\b|\bcodes? (?:herein )?adopted\b"
)
_WHOLE_CODE = re.compile(r"(?i)\b(?:in|of|throughout) (?:this|these|the) (?:\w+ )?(?:code|codified ordinances)\b")
_INITIALS = re.compile(r"\((?:or )?[A-Z.]+s?\)")
_MEASURES = frozenset(("height", "width", "depth", "area", "length", "frontage", "coverage", "size"))
_ARTICLES: tuple[Phrase, ...] = ((), ("a",), ("an",), ("the",), ("any",), ("each",))
_STANDS_ALONE = ("plex", "house", "home", "ment")
"""As "duplex" does for "Dwelling, duplex"; a "private" does not for "Garage, private"."""


def _words(text: str) -> list[str]:
    lower = text.lower().replace("'s", "")
    return lower.translate(_PUNCTUATION).split() if lower.isascii() else _WORD.findall(lower)


def _phrase(text: str) -> Phrase:
    return tuple(map(singular, _words(text)))


@dataclass(slots=True)
class _Node:
    """A step along the phrases that are looked for."""

    next: dict[str, _Node] = field(default_factory=dict)
    uses: list[int] | None = None


def check_terms(
    document: Document, words: Sequence[Passage], others: Sequence[Document], thorough: bool, is_part: bool = False
) -> Iterator[Diagnostic]:
    """A use in one of the `others` is a use. If the text `is_part` of a code, the rest may use the code's own terms."""
    defined = definitions(document, words)
    if not defined:
        return
    said = [_words(passage.text) for passage in (*words, *(each for other in others for each in passages(other)))]
    frequency = Counter(chain.from_iterable(said))
    vocabulary = {word: singular(word) for word in frequency}
    spellings = Spellings(set(vocabulary.values()))
    names = {definition: {_phrase(name): name for name in reversed(definition.names)} for definition in defined}
    known = {phrase for each in names.values() for phrase in each if phrase}
    variants = {phrase: [each for each in spellings.near(phrase) if each not in known] for phrase in known}
    forms = {definition: _forms(definition, own.keys() & known) for definition, own in names.items()}
    wanted = {*chain.from_iterable(variants.values()), *chain.from_iterable(forms.values())}
    for definition in defined:
        if words[definition.passages.start].kind == "term":
            said[definition.passages.start] = []
    uses = _find_uses(said, wanted, vocabulary)
    yield from _defined_twice(document, words, defined)
    nearness = Nearness(document, words, uses, frequency, thorough)
    reported: set[Phrase] = set()
    unused = []
    for definition, own in names.items():
        near: list[Diagnostic] = []
        for phrase in own.keys() & known - reported:
            near += (found := list(nearness.findings(definition, phrase, own[phrase], variants[phrase])))
            reported.update([phrase] if found else ())
        yield from sorted(near, key=lambda found: found.message)
        spelt = [variant for phrase in own.keys() & known for variant in variants[phrase]]
        if near or any(_used_outside(uses[form], definition) for form in (*forms[definition], *spelt)):
            continue
        if not (
            _is_for_adopted_code(document, words, definition) or (is_part and _is_for_whole_code(document, definition))
        ):
            unused.append(definition)
    reworded = used_in_other_words(said, unused, own_words=len(words))
    for definition in unused:
        help = "remove the definition, or use its words where they are meant"
        if definition in reworded:
            if is_long(document) and not thorough:
                continue
            if place := words[reworded[definition]].address:
                help = f"{cite(place)} seems to mean it in other words: use the term there, or remove the definition"
        message = f'"{definition.term}" is defined and never used'
        yield Diagnostic("unused-term", message, definition.span, definition.provision.address, help, "warning")


def _used_outside(uses: list[int], definition: Definition) -> bool:
    return bool(uses) and not (uses[0] in definition.passages and uses[-1] in definition.passages)


def _forms(definition: Definition, phrases: set[Phrase]) -> set[Phrase]:
    """Every wording that uses the term: as a verb, by its initials, turned about, or by a part that stands alone."""
    found = set(phrases)
    main = definition.names[0]
    if ", " in main and " " not in (kind := main.partition(", ")[2]) and kind.lower().endswith(_STANDS_ALONE):
        found.add(_phrase(kind))
    if " and " in main.lower():
        parts = [_phrase(part) for part in re.split("(?i) and ", main)]
        found.update(parts if len(parts) == 2 and len(parts[0]) >= len(parts[1]) else ())
    for phrase in list(filter(None, found)):
        *first, last = phrase
        stem = last.removesuffix("ing").removesuffix("e") if len(last) > 6 else last.removesuffix("e")
        endings = (
            "ed",
            "ing",
            f"{stem[-1:]}ed",
            f"{stem[-1:]}ing",
            *(("", "e") if last.endswith("ing") and not first else ()),
        )
        found.update((*first, stem + ending) for ending in endings)
        found.update((*first[:-1], f"{word}ing", last) for word in first[-1:])  # "Flooding protection".
        found.add((last, *first))  # As a table lists "Restaurant, fast food".
        if len(first) >= 2:
            found.add(("".join(word[0] for word in phrase),))
        bare = [word for word in phrase if word not in ("a", "an", "the")]
        if "of" in bare[1:-1]:
            measure, thing = bare[: bare.index("of")], bare[bare.index("of") + 1 :]
        elif first and last in _MEASURES:
            measure, thing = [last], first
        else:
            continue
        found.add((*thing, *measure))
        found.update((*measure, "of", *article, *thing) for article in _ARTICLES)
    return found - {()}


def _is_for_adopted_code(document: Document, words: Sequence[Passage], definition: Definition) -> bool:
    """Whether it says what a word means in a model code that the town has adopted, where its uses are."""
    section = ancestors(document, definition.provision.address)[-1]
    return bool(_ADOPTED_CODE.search(section.text[:400]) or _ADOPTED_CODE.search(words[definition.passages.start].text))


def _is_for_whole_code(document: Document, definition: Definition) -> bool:
    return bool(_WHOLE_CODE.search(ancestors(document, definition.provision.address)[-1].text[:400]))


def _find_uses(words: Sequence[list[str]], wanted: set[Phrase], vocabulary: dict[str, str]) -> dict[Phrase, list[int]]:
    """For each phrase, the index of its passage at each use."""
    root = _Node()
    uses: dict[Phrase, list[int]] = {}
    for phrase in wanted:
        node = root
        for word in phrase:
            node = node.next.get(word) or node.next.setdefault(word, _Node())
        node.uses = uses[phrase] = []
    firsts = {word: root.next[base] for word, base in vocabulary.items() if base in root.next}
    for index, said in enumerate(words):
        for position in compress(count(), map(firsts.__contains__, said)):
            reached: _Node | None = firsts[said[position]]
            while reached:
                if reached.uses is not None:
                    reached.uses.append(index)
                position += 1
                reached = reached.next.get(vocabulary[said[position]]) if position < len(said) else None
    return uses


def _defined_twice(document: Document, words: Sequence[Passage], defined: list[Definition]) -> Iterator[Diagnostic]:
    division_starts = [division.before for division in document.divisions]
    seen: dict[tuple[object, ...], Definition] = {}
    local: dict[str, bool] = {}
    for definition in defined:
        provision = definition.provision
        holder = provision.parent if provision.depth else provision.address
        if holder not in local:
            # A list of terms within a section on something else serves that section.
            chain = ancestors(document, holder)
            is_within_rules = document.is_imported and len(chain) > 1 and "definition" not in chain[-1].title.lower()
            local[holder] = is_within_rules or bool(_LOCAL.search(chain[0].text[:300]))
        number = parse_number(section_of(document, provision.address))
        chapter = (
            provision.instrument,
            bisect_right(division_starts, provision.index),
            number.series if number else "",
        )
        opening = words[definition.passages.start].text[:200]
        scope = provision.address if _LOCAL.search(opening) else holder if local[holder] else chapter
        first = seen.setdefault((scope, _phrase(_INITIALS.sub("", definition.term))), definition)
        if first is not definition:
            message = f'"{definition.term}" is defined twice: here and in {cite(first.provision.address)}'
            help = "keep one definition, or say where each applies"
            yield Diagnostic("duplicate-term", message, definition.span, provision.address, help, "warning")

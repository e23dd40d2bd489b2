"""Terms that are defined and never used, defined twice, or used in a near spelling."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ordc.base.diagnostics import Diagnostic, cite
from ordc.base.words import capitalized, counted
from ordc.text.document.addresses import section_of
from ordc.text.document.citing.sections import parse_number
from ordc.text.document.definitions import Definition, definitions, singular
from ordc.text.document.model import Document
from ordc.text.document.passages import Passage

Phrase = tuple[str, ...]

_WORD = re.compile(r"[^\W_]+")
_LOCAL = re.compile(r"(?i)\b(?:in|of|for) this (?:sub)?(?:section|paragraph)\b")
_SAMPLE = 60
"""How many of a phrase's uses are looked at for their spelling."""


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("'s", ""))


def _phrase(text: str) -> Phrase:
    return tuple(map(singular, _words(text)))


@dataclass(slots=True)
class _Node:
    """A step along the phrases that are looked for."""

    next: dict[str, _Node] = field(default_factory=dict)
    uses: list[int] | None = None


def check_terms(document: Document, words: Sequence[Passage]) -> Iterator[Diagnostic]:
    defined = definitions(document, words)
    if not defined:
        return
    vocabulary = {word: singular(word) for word in {word for passage in words for word in _words(passage.text)}}
    spellings = _Spellings(set(vocabulary.values()))
    names = {definition: {_phrase(name): name for name in reversed(definition.names)} for definition in defined}
    known = {phrase for each in names.values() for phrase in each if phrase}
    variants = {phrase: [each for each in spellings.near(phrase) if each not in known] for phrase in known}
    verbs = {phrase: _verb_forms(phrase) for phrase in known}
    wanted = {each for phrase in known for each in (phrase, *variants[phrase], *verbs[phrase])}
    headings = {definition.passages.start for definition in defined if words[definition.passages.start].kind == "term"}
    uses = _find_uses(words, wanted, vocabulary, headings)
    yield from _defined_twice(document, words, defined)
    reported: set[Phrase] = set()
    for definition, own in names.items():
        near: list[Diagnostic] = []
        for phrase in own.keys() & known - reported:
            reported.add(phrase)
            near += _near_spellings(words, definition, phrase, own[phrase], variants[phrase], uses)
        yield from sorted(near, key=lambda found: found.message)
        forms = [form for phrase in own.keys() & known for form in (phrase, *verbs[phrase])]
        if not near and not any(_used_outside(uses[form], definition) for form in forms):
            message = f'"{definition.term}" is defined and never used'
            help = "remove the definition, or use its words where they are meant"
            yield Diagnostic("unused-term", message, definition.span, definition.provision.address, help, "warning")


def _used_outside(uses: list[int], definition: Definition) -> bool:
    return bool(uses) and not (uses[0] in definition.passages and uses[-1] in definition.passages)


def _verb_forms(phrase: Phrase) -> list[Phrase]:
    stem = phrase[-1].removesuffix("e")
    return [(*phrase[:-1], stem + ending) for ending in ("ed", "ing")]


def _find_uses(
    words: Sequence[Passage], wanted: set[Phrase], vocabulary: dict[str, str], skipped: set[int]
) -> dict[Phrase, list[int]]:
    """For each phrase, the index of its passage at each use."""
    root = _Node()
    uses: dict[Phrase, list[int]] = {}
    for phrase in wanted:
        node = root
        for word in phrase:
            node = node.next.get(word) or node.next.setdefault(word, _Node())
        node.uses = uses[phrase] = []
    firsts = {word: root.next[base] for word, base in vocabulary.items() if base in root.next}
    for index, passage in enumerate(words):
        said = () if index in skipped else _words(passage.text)
        for position, word in enumerate(said):
            reached = firsts.get(word)
            while reached:
                if reached.uses is not None:
                    reached.uses.append(index)
                position += 1
                reached = reached.next.get(vocabulary[said[position]]) if position < len(said) else None
    return uses


class _Spellings:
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


def _near_spellings(
    words: Sequence[Passage],
    definition: Definition,
    phrase: Phrase,
    name: str,
    variants: list[Phrase],
    uses: dict[Phrase, list[int]],
) -> Iterator[Diagnostic]:
    for variant in variants:
        # "Protection area" may be a thing of its own beside "protective area", unless it has taken its place.
        distinct = len(phrase) == 2 == len(variant) and not _is_slip("".join(phrase), "".join(variant), False)
        if distinct and len(uses[variant]) <= max(1, len(uses[phrase])):
            continue
        if matches := _matches(words, variant, uses[variant]):
            yield _near(
                definition,
                name,
                matches[0],
                len(uses[variant]),
                prevails=len(uses[variant]) > max(1, len(uses[phrase])),
            )
    if len(phrase) > 1 and uses[phrase]:
        matches = _matches(words, phrase, uses[phrase])
        other = [match for match in matches if ("-" in match[1][0]) != ("-" in name)]
        # A hyphen is often just grammar, as in "storm-sewer outfall"; it counts when it is the text's habit.
        if len(other) >= 2 and len(other) * 2 > len(matches):
            yield _near(definition, name, other[0], len(other) if len(uses[phrase]) <= _SAMPLE else 0, prevails=True)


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


def _defined_twice(document: Document, words: Sequence[Passage], defined: list[Definition]) -> Iterator[Diagnostic]:
    division_starts = [division.before for division in document.divisions]
    seen: dict[tuple[object, ...], Definition] = {}
    local: dict[str, bool] = {}
    for definition in defined:
        provision = definition.provision
        holder = provision.parent if provision.depth else provision.address
        if holder not in local:
            local[holder] = bool(_LOCAL.search(document.by_address[holder].text[:300]))
        number = parse_number(section_of(document, provision.address))
        chapter = (bisect_right(division_starts, provision.index), number.series if number else "")
        scope = holder if local[holder] or _LOCAL.search(words[definition.passages.start].text[:200]) else chapter
        first = seen.setdefault((scope, _phrase(definition.names[0])), definition)
        if first is not definition:
            message = f'"{definition.term}" is defined twice: here and in {cite(first.provision.address)}'
            help = "keep one definition, or say where each applies"
            yield Diagnostic("duplicate-term", message, definition.span, provision.address, help, "warning")

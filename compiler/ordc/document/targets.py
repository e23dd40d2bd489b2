"""Works out what each mention of a provision points to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from ordc.document.addresses import ancestors, between, child, children, deepest, descend, section_splits
from ordc.document.mentions import Item, Mention, levels_like, mentions, piece_counts
from ordc.document.model import Citation, Document, Provision, Status, Target
from ordc.document.numbering import counts, join, label_of, marker_at
from ordc.document.passages import Passage, printed
from ordc.document.sections import Sections, shape

_NEARBY = 60
_LONGEST_RANGE = 500
_WORST_FIRST: tuple[Status, ...] = ("missing", "ok", "outside", "external")


class Path(NamedTuple):
    """A section's number and the markers below it, which may or may not exist."""

    section: str
    pieces: tuple[str, ...]
    provision: Provision | None
    status: Status

    @property
    def address(self) -> str:
        if self.provision and not self.provision.through:
            return self.provision.address
        return reduce(join, self.pieces, self.section)


@dataclass(slots=True)
class Found:
    """A citation, with what the checks need to know of it."""

    citation: Citation
    passage: Passage
    mention: Mention
    paths: list[Path]
    """One for each of the citation's targets."""


def find_citations(document: Document, words: Sequence[Passage], sections: Sections) -> list[Found]:
    found: list[Found] = []
    for passage in words:
        last: Found | None = None
        for mention in mentions(passage.text):
            if citation := _Reading(document, sections, passage, mention, last).found():
                found.append(last := citation)
    return found


def pieces_of(document: Document, provision: Provision) -> tuple[str, ...]:
    """Its markers from the section down, as they stand in an address."""
    markers = (each.marker.text for each in ancestors(document, provision.address)[-2::-1])
    return tuple(
        f"({label_of(marker)})" if marker[0] not in "([" and marker[-1] == ")" else marker.rstrip(".")
        for marker in markers
    )


@dataclass(slots=True)
class _Reading:
    document: Document
    sections: Sections
    passage: Passage
    mention: Mention
    last: Found | None
    """The citation before this one in the paragraph."""

    def found(self) -> Found | None:
        mention = self.mention
        if mention.word == "container":
            return self._container()
        if not mention.items:
            return self._finish("missing", [], [])
        if self._is_external():
            return self._finish("external", [], [])
        if not self._is_citation():
            return None
        parents: list[Path] = []
        for item in mention.parents:
            parents.append(self._below(parents[-1], item) if parents else self._first(item))
        paths: list[Path] = []
        for item in mention.items:
            if paths and not (item.number and (not parents or shape(item.number))):
                paths.append(self._beside(paths[-1], item))
            else:
                paths.append(self._below(parents[-1], item) if parents else self._first(item))
        status = next(status for status in _WORST_FIRST if any(path.status == status for path in paths))
        if status == "external":
            return self._finish(status, [], [])
        if status == "missing" and not parents and self._cites_inline_item():
            return None
        return self._finish(status, paths, parents)

    def _finish(self, status: Status, paths: list[Path], parents: list[Path]) -> Found:
        mention, passage = self.mention, self.passage
        if mention.naming and status != "external" and mention.items and not mention.direction:
            mention.end = (mention.parents[0] if mention.parents else mention.items[-1]).end
        to: list[str] = []
        for index, path in enumerate(paths):
            if index and mention.items[index].ends_range:
                to += self._inside(paths[index - 1], path)
            to.append(path.address)
        span = passage.span(mention.start, mention.end)
        targets, above = self._targets(mention.items, paths), self._targets(mention.parents, parents)
        text = printed(self.document, span)
        citation = Citation(passage.address, text, span, status, tuple(dict.fromkeys(to)), targets, (), above)
        return Found(citation, passage, mention, paths)

    def _targets(self, items: list[Item], paths: list[Path]) -> tuple[Target, ...]:
        return tuple(
            Target(
                path.address,
                self.passage.span(item.start, item.end),
                path.provision.address if path.provision else "",
                path.status,
            )
            for item, path in zip(items, paths, strict=False)
        )

    def _container(self) -> Found | None:
        """Chapters have no address, so one is listed only where it is named as part of some other text."""
        naming = self.mention.naming
        if (naming and naming.law != "own") or " NR " in self.passage.text[self.mention.start : self.mention.end]:
            return self._finish("external", [], [])
        return None

    def _is_external(self) -> bool:
        naming, outermost = self.mention.naming, (self.mention.parents or self.mention.items)[0]
        if " " in outermost.number:
            return not self.sections.is_akin(outermost.number.split()[-1]) or outermost.number.startswith("NR")
        if not naming or naming.law == "own":
            return False
        if naming.law == "state":
            return True
        if not outermost.number and self._refers_back():
            return False
        title = self.document.setting("ordinance").lower()
        if len(title) > 8 and title in naming.name.lower():
            return False
        in_code = naming.name.lower().startswith(("title", "chapter", "article", "part")) and shape(outermost.number)
        return not (in_code or self.sections.is_akin(outermost.number))

    def _refers_back(self) -> Path | None:
        """The section that "subsection (b) thereof" or "of that section" goes back to."""
        naming = self.mention.naming
        if naming and naming.name.endswith(("thereof", "section")) and self.last and self.last.paths:
            return self.last.paths[-1]
        return None

    def _is_citation(self) -> bool:
        mention, first = self.mention, self.mention.items[0]
        if mention.word == "bare" and first.number:
            plain_decimal = shape(first.number) == "." and not first.pieces and len(first.number) < 6
            return not plain_decimal and self._absolute(first).provision is not None
        if mention.word == "code":
            return shape(first.number) in self.sections.shapes and (
                self.sections.is_akin(first.number) or len(shape(first.number)) > 1
            )
        if mention.says_this and mention.word == "section":
            # "under this section (1) the owner shall" and "this section 3 trees" only look like citations.
            if not first.number:
                here = self._first(first).provision
                return here in ancestors(self.document, self.passage.address)
            return shape(first.number) in self.sections.shapes or bool(shape(first.number))
        return bool(self.passage.provision or first.number or mention.parents)

    def _cites_inline_item(self) -> bool:
        """Whether it points to an item numbered inside a sentence or a definition, which has no address."""
        first, provision = self.mention.items[0], self.passage.provision
        if first.number or not provision or len(provision.body) > 2000:
            return False
        label = re.escape(label_of(first.pieces[0]))
        item = re.compile(
            rf"(?:^|[:;,] (?:and |or )?)(?:\({label}\)|\[{label}\]|{label}\.) (?!of |and |or |above|below)"
        )
        own = (getattr(part, "text", "") for part in provision.body)
        if any(item.search(text) for text in own):
            return True
        small = self.mention.word.startswith(("clause", "item"))
        return small and f" {first.pieces[0]} " in self.passage.text[max(0, first.start - 2000) : self.mention.start]

    def _first(self, item: Item) -> Path:
        if not item.number:
            roman = self.document.by_address.get(item.pieces[0])
            if roman and not roman.depth and self.mention.word.startswith(("§", "sec")):
                return self._path(roman.address, item.pieces[1:])
            back = self._refers_back()
            return self._below(back, item) if back else self._relative(item.pieces)
        if not shape(item.number) and not self.mention.word.startswith(("§", "sec", "s.", "ss.")):
            relative = self._relative((item.number, *item.pieces))
            if relative.provision or not (item.pieces and item.number in self.document.by_address):
                return relative
        return self._absolute(item)

    def _absolute(self, item: Item) -> Path:
        number = item.number.split()[-1]
        readings = [(number, item.pieces)] if number in self.document.by_address else []
        if item.pieces and item.pieces[0].isalpha() and number + item.pieces[0] in self.document.by_address:
            readings.insert(0, (number + item.pieces[0], item.pieces[1:]))
        if not readings:
            # `12-3a` and `12-3A.1` are a section and markers only where the markers are printed just so.
            splits = section_splits(self.document, number)
            readings = [
                (section, (*pieces, *item.pieces))
                for section, pieces in splits
                if pieces and (pieces[0].isupper() or child(self.document, section, pieces[0]))
            ]
        for section, pieces in readings:
            if self.document.by_address[section].depth == 0:
                return self._path(section, pieces)
        if readings:
            top = ancestors(self.document, readings[0][0])
            return self._path(top[-1].address, (*pieces_of(self.document, top[0]), *readings[0][1]))
        if reserved := self.sections.reserving(number):
            return Path(number, item.pieces, reserved, "ok")
        status = self.sections.status(number, self.mention.within)
        if self.mention.naming and self.mention.naming.law == "own" and (status == "external" or not shape(number)):
            status = "outside"
        return Path(number, item.pieces, None, status)

    def _path(self, section: str, pieces: tuple[str, ...]) -> Path:
        provision = descend(self.document, section, pieces, exact=False)
        if not provision and is_vacant(reached := deepest(self.document, section, pieces)):
            provision = reached
        return Path(section, pieces, provision, "ok" if provision else "missing")

    def _extend(self, base: Path, pieces: tuple[str, ...]) -> Path:
        if base.section in self.document.by_address:
            return self._path(base.section, pieces)
        return base._replace(pieces=pieces)

    def _below(self, parent: Path, item: Item) -> Path:
        return self._extend(parent, (*parent.pieces, *filter(None, [item.number]), *item.pieces))

    def _beside(self, before: Path, item: Item) -> Path:
        """An entry that leaves out what it shares with the one before."""
        pieces = (*filter(None, [item.number]), *item.pieces)
        levels = levels_like(before.pieces, pieces[0]) or [max(len(before.pieces) - 1, 0)]
        options = [self._extend(before, (*before.pieces[:level], *pieces)) for level in levels]
        return next((option for option in options if option.provision), options[0])

    def _relative(self, pieces: tuple[str, ...]) -> Path:
        document, mention = self.document, self.mention
        chain = ancestors(document, self.passage.address)
        if not chain:
            return Path("", pieces, None, "external")
        section = chain[-1]
        from_top = mention.within == "section" or (
            not mention.within and mention.word.startswith(("§", "s", "div")) and "para" not in mention.word
        )
        bases = (
            [section, *chain[:-1]] if from_top else [*chain[1:], chain[0]] if mention.direction != "below" else chain
        )
        for exact in (True, False):
            options = [found for base in bases if (found := descend(document, base.address, pieces, exact))]
            if options:
                best = next((option for option in options if self._fits(option, chain)), options[0])
                if exact or not self._holder(bases, pieces[0]):
                    return Path(section.address, pieces_of(document, best), best, "ok")
        holder = self._holder(bases, pieces[0])
        if not holder and (near := self._nearby(chain[0], section, pieces)):
            return Path(section.address, pieces_of(document, near), near, "ok")
        return self._path(section.address, (*pieces_of(document, holder or section), *pieces))

    def _fits(self, target: Provision, chain: list[Provision]) -> bool:
        if self.mention.says_this:
            return any(target is each for each in chain)
        if self.mention.direction:
            return (target.index < chain[0].index) == (self.mention.direction == "above")
        return True

    def _holder(self, bases: list[Provision], piece: str) -> Provision | None:
        """The first of these whose children are marked in the style of `piece`."""
        styles = {count.style for count in piece_counts(piece)}
        for base in bases:
            first = next(children(self.document, base), None)
            if first and min(counts(first.marker.text), key=lambda count: count.ordinal).style in styles:
                return base
        return None

    def _nearby(self, here: Provision, section: Provision, pieces: tuple[str, ...]) -> Provision | None:
        """For "items a. and b. above": the nearest list of that style, though it hangs under a neighbour."""
        above = range(here.index - 1, max(section.index, here.index - _NEARBY), -1)
        below = range(here.index + 1, min(section.end, here.index + _NEARBY))
        for index in {"above": above, "below": below}.get(self.mention.direction, ()):
            if found := descend(self.document, self.document.provisions[index].address, pieces):
                return found
        return None

    def _inside(self, first: Path, last: Path) -> list[str]:
        """What a range covers between its ends."""
        if first.provision and last.provision:
            return [each.address for each in between(self.document, first.provision, last.provision)]
        if first.pieces and last.pieces and (first.section, first.pieces[:-1]) == (last.section, last.pieces[:-1]):
            for low in piece_counts(first.pieces[-1]):
                for high in piece_counts(last.pieces[-1]):
                    if low.style == high.style and high.ordinal - low.ordinal < _LONGEST_RANGE:
                        parent = reduce(join, first.pieces[:-1], first.section)
                        return [join(parent, marker_at(low.style, n)) for n in range(low.ordinal + 1, high.ordinal)]
        return []


_VACANT = re.compile(
    r"\W{0,3}(reserved|repealed|deleted|omitted|expired|rescinded)\b(?:\W*$| by | \d|[.,;\])]| ?\(| for future)",
    re.IGNORECASE,
)


def is_vacant(provision: Provision) -> str:
    """`reserved`, `repealed` or the like, if that is all that the provision says."""
    if len(provision.body) > 4 or provision.end > provision.index + 1:
        return ""
    for words in (provision.title, *(getattr(part, "text", "") for part in provision.body[:1])):
        if match := _VACANT.match(words) or _VACANT.match(words, max(words.rfind("["), words.rfind("("), 0)):
            return match[1].lower()
    return ""

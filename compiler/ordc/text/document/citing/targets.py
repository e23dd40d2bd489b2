"""Works out what each mention of a provision points to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ordc.text.document.addresses import ancestors, descend, is_within, section_of
from ordc.text.document.citing import context, paths
from ordc.text.document.citing.excuses import Excuses
from ordc.text.document.citing.items import Item, levels_like
from ordc.text.document.citing.mentions import AGENCY, Mention, mentions
from ordc.text.document.citing.paths import Path
from ordc.text.document.citing.sections import Sections, shape
from ordc.text.document.model import Citation, Document, Paragraph, Provision, Status, Target
from ordc.text.document.numbering import label_of
from ordc.text.document.passages import Passage, printed

_NEARBY = 60
_SQUARE_MILES = 36
_RULE_NUMBER = re.compile(r"\d{3,4}\.\d{2,3}")
_AGENCY = re.compile(f" {AGENCY}")
_INITIALLED_CODE = re.compile(r"(?:[A-Z]\. ?){2,4}Code")
_MAY_BE_OWN = re.compile(r"(?i)code|charter|resolution|rules|law|section|said|such|same")
_WORST_FIRST: tuple[Status, ...] = ("missing", "ok", "outside", "external")
_INLINE_MARKER = re.compile(r"(?:^|[:;,] (?:and |or )?)(\(\w{1,4}\)|\[\w{1,4}\]|\w\.) (?!of |and |or |above|below)")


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
    inline: dict[int, set[str]] = {}
    dashes = any("-" in form for each in sections.instruments.values() for form in each.shapes)
    for passage in words:
        last: Found | None = None
        for mention in mentions(passage.text, dashes=dashes):
            if last := _Reading(document, sections.around(passage.provision), passage, mention, last, inline).found():
                found.append(last)
    return found


@dataclass(slots=True)
class _Reading:
    document: Document
    sections: Sections
    passage: Passage
    mention: Mention
    last: Found | None
    """The citation before this one in the paragraph."""
    inline: dict[int, set[str]]
    """The labels of the items that are numbered inside each provision's sentences, as far as they are known."""

    def found(self) -> Found | None:
        mention = self.mention
        if mention.kind == "container":
            return self._container()
        if not mention.items:
            return None if context.is_in_a_form(self.passage.text, mention) else self._finish("missing")
        first = mention.items[0]
        if (
            mention.kind == "section"
            and not first.number
            and self.sections.is_akin(number := ".".join(first.pieces[:2]))
        ):
            mention.items[0] = first._replace(number=number, pieces=first.pieces[2:])  # As in "Section IV.2".
        if self._is_other_law():
            return self._finish("external")
        parents: list[Path] = []
        for item in mention.parents:
            parents.append(self._under(parents, item))
        entries = [self._under(parents, mention.items[0])]
        for item in mention.items[1:]:
            is_section = shape(item.number) or (item.number and mention.kind == "section" and not parents)
            entries.append(self._first(item) if is_section else paths.beside(self.document, entries[-1], item))
        if not self._is_citation(entries[0]):
            return None
        foreign = self.last.mention if self.last and self.last.citation.status == "external" else None
        excuses = Excuses(self.sections, self.passage, mention, foreign)
        if all(path.status == "external" for path in entries) or self._name_is_anothers(entries[0]):
            return self._finish("external")
        if excuses.is_other_law(entries):
            return self._finish("external")
        entries = [excuses.excused(path) if path.status == "missing" else path for path in entries]
        return self._finish(min((path.status for path in entries), key=_WORST_FIRST.index), entries, parents)

    def _finish(self, status: Status, entries: Sequence[Path] = (), parents: Sequence[Path] = ()) -> Found:
        mention = self.mention
        if mention.naming and entries and not mention.direction:
            mention.end = (mention.parents[0] if mention.parents else mention.items[-1]).end
        to: list[str] = []
        for index, path in enumerate(entries):
            if mention.items[index].ends_range:
                to += paths.inside(self.document, entries[index - 1], path)
            to.append(path.address)
        span = self.passage.span(mention.start, mention.end)
        targets, above = self._targets(mention.items, entries), self._targets(mention.parents, parents)
        text = printed(self.document, span)
        citation = Citation(self.passage.address, text, span, status, tuple(dict.fromkeys(to)), targets, (), above)
        return Found(citation, self.passage, mention, list(entries))

    def _targets(self, items: Sequence[Item], entries: Sequence[Path]) -> tuple[Target, ...]:
        return tuple(
            Target(address, self.passage.span(item.start, item.end), provision.address if provision else "", status)
            for item, (address, _, _, provision, status, _) in zip(items, entries, strict=False)
        )

    def _container(self) -> Found | None:
        """A chapter has no address, so it is listed only where it is known to lie beyond this text."""
        naming = self.mention.naming
        if _AGENCY.search(self.passage.text, self.mention.start + 1, self.mention.end):
            return self._finish("external")
        if not naming or not self.passage.provision:
            return None
        return self._finish("external") if naming.law in ("state", "named") else None

    def _is_other_law(self) -> bool:
        mention = self.mention
        first = (mention.parents or mention.items)[0].number
        is_foreign = mention.kind == "code" and shape(first) not in self.sections.shapes
        if " " in first or (is_foreign and _RULE_NUMBER.fullmatch(first)):
            return True
        if self.last and self.last.citation.status == "external" and mention.narrows:
            return True
        if not mention.naming or mention.naming.law != "state":
            return False
        # A code may cite itself as it would a state's: "D.C. Code § 25-301".
        number = mention.items[0].number
        return not (_INITIALLED_CODE.fullmatch(mention.naming.name) and shape(number) and self.sections.is_akin(number))

    def _name_is_anothers(self, first: Path) -> bool:
        """A name such as "the Zoning Ordinance" may be this text's own; the number decides."""
        naming = self.mention.naming
        if not naming or naming.law == "own" or self._antecedent() or self.sections.called(naming.name):
            return False
        title = self.document.setting("ordinance").lower()
        if len(title) > 8 and title in naming.name.lower():
            return False
        if not (self.mention.parents or self.mention.items)[0].number or not shape(first.section):
            return True
        return naming.law == "named" and (first.status != "ok" or not _MAY_BE_OWN.search(naming.name))

    def _is_citation(self, first: Path) -> bool:
        mention, item = self.mention, self.mention.items[0]
        if item.number.isdigit() and int(item.number) <= _SQUARE_MILES and not mention.within and self._is_about_land():
            return False
        if first.status == "missing" and context.is_a_heading(self.passage.text, mention):
            return False
        if mention.kind == "bare" and item.number:
            return (
                first.section in self.document.by_address
                if item.pieces
                else first.status == "ok" and shape(item.number) != "."
            )
        if mention.kind == "code":
            form = shape(item.number)
            return form in self.sections.shapes and (len(form) > 1 or self.sections.is_akin(item.number))
        if mention.says_this and mention.kind == "section" and not shape(item.number):
            # "Under this section (1) the owner shall" and "this section 3 trees" only look like citations.
            here = self.passage.provision
            return (
                "" in self.sections.shapes
                if item.number
                else bool(here and first.provision and is_within(here, first.provision))
            )
        if item.number or mention.parents:
            return True
        return bool(self.passage.provision) and not (first.status == "missing" and self._is_inline(item))

    def _is_about_land(self) -> bool:
        provision = self.passage.provision
        before = provision.body[:_NEARBY] if provision else ()
        line = self.passage.lines[0].number
        above = [part.text for part in before if part.lines[0].number < line and len(part.lines[0].text) < 60][-1:]
        return any(map(context.describes_land, (self.passage.text, *above)))

    def _is_inline(self, item: Item) -> bool:
        """Whether it names an item numbered inside a sentence or a definition, which has no address."""
        provision, piece = self.passage.provision, item.pieces[0]
        if not provision:
            return False
        if provision.index not in self.inline:
            words = (part.text for part in provision.body if isinstance(part, Paragraph))
            self.inline[provision.index] = {label_of(each) for text in words for each in _INLINE_MARKER.findall(text)}
        before = self.passage.text[max(0, self.mention.start - 2000) : self.mention.start]
        in_sentence = self.mention.kind == "paragraph" and re.search(
            rf"(?<!graph|lause) {re.escape(piece)} [a-z]", before
        )
        return label_of(piece) in self.inline[provision.index] or bool(in_sentence and piece[0] == "(")

    def _antecedent(self) -> Path | None:
        """The provision that "subsection (b) thereof" or "of that section" goes back to."""
        naming = self.mention.naming
        refers_back = naming and naming.name.endswith(("thereof", "section")) and self.mention.kind != "section"
        return self.last.paths[-1] if refers_back and self.last and self.last.paths else None

    def _under(self, parents: Sequence[Path], item: Item) -> Path:
        parent = parents[-1] if parents else self._antecedent()
        return paths.below(self.document, parent, item) if parent else self._first(item)

    def _first(self, item: Item) -> Path:
        mention = self.mention
        is_section = mention.kind == "section" or bool(mention.parents)
        if decimal := None if is_section else self._decimal(item):
            return decimal
        if shape(item.number) or (item.number and is_section):
            path = self._absolute(item)
            in_this_code = mention.within == "code" or (mention.naming and mention.naming.law == "own")
            elsewhere = path.status == "external" or (path.status == "missing" and not shape(item.number))
            return path._replace(status="outside") if in_this_code and elsewhere else path
        pieces = paths.markers_of(item)
        if is_section and self.sections.holds(pieces[0]):
            return paths.follow(self.document, self.sections.address(pieces[0]), pieces[1:])
        path = self._relative(pieces)
        wider = self.last.paths[-1] if mention.narrows and self.last and self.last.paths else None
        if wider and not levels_like(wider.pieces, pieces[0]):
            narrowed = paths.below(self.document, wider, item)
            return path if narrowed.status == "missing" and path.provision else narrowed
        if not path.provision and item.pieces and self.sections.holds(item.number):
            return paths.absolute(self.sections, item)
        return path

    def _absolute(self, item: Item) -> Path:
        """In the instrument that it names; else in its own, unless only another has such a number."""
        mention, own = self.mention, self.sections
        main = own.instruments[""]
        named = own.called(mention.naming.name if mention.naming else mention.within)
        if mention.within == "code" or (mention.naming and mention.naming.law == "own"):
            named = main if main.holds(item.number) or not own.holds(item.number) else own
        path = paths.absolute(named or own, item, mention.within)
        if named or path.status == "ok" or own.holds(path.section):
            return path
        others = [each for each in own.instruments.values() if each is not own]
        # The code's own missing § 2-9 is not made good by the charter's, though an appendix may cite the code so.
        is_open = path.status != "missing" or mention.naming
        for other in others if is_open else [main] if own is not main and not mention.within else ():
            if other.holds(item.number) and (other is main or shape(item.number)):
                return paths.absolute(other, item)
        return path

    def _decimal(self, item: Item) -> Path | None:
        """The "subsection 2.1" of a section whose own markers are `1.`, `2.` and so on."""
        if set(shape(item.number)) != {"."} or any("-" not in form for form in self.sections.shapes):
            return None
        section, pieces = section_of(self.document, self.passage.address), paths.markers_of(item)
        return paths.follow(self.document, section, pieces) if descend(self.document, section, pieces[:1]) else None

    def _relative(self, pieces: tuple[str, ...]) -> Path:
        """Markers with no section's number are sought under each provision around the citation."""
        document, mention = self.document, self.mention
        chain = ancestors(document, self.passage.address)
        if not chain:
            return paths.absent("?", pieces, "external")
        if mention.within == "section" or (not mention.within and mention.kind != "paragraph"):
            bases = [chain[-1], *chain[:-1]]
        else:
            bases = chain if mention.direction == "below" else [*chain[1:], chain[0]]
        options = [found for base in bases if (found := descend(document, base.address, pieces))]
        if options:
            return paths.path_to(document, next((each for each in options if self._fits(each, chain)), options[0]))
        if holder := paths.holder(document, bases, pieces[0]):
            above = paths.path_to(document, holder)
            return paths.follow(document, above.section, (*above.pieces, *pieces))
        options = [found for base in bases if (found := descend(document, base.address, pieces, exact=False))]
        if near := self._nearby(chain[0], chain[-1], pieces) or next(iter(options), None):
            return paths.path_to(document, near)
        return paths.follow(document, chain[-1].address, pieces)

    def _fits(self, target: Provision, chain: list[Provision]) -> bool:
        if self.mention.says_this:
            return is_within(chain[0], target)
        return not self.mention.direction or (target.index < chain[0].index) == (self.mention.direction == "above")

    def _nearby(self, here: Provision, section: Provision, pieces: tuple[str, ...]) -> Provision | None:
        """For "items a. and b. above": the nearest list of that style, though it hangs under a neighbour."""
        above = range(here.index - 1, max(section.index, here.index - _NEARBY), -1)
        below = range(here.index + 1, min(section.end, here.index + _NEARBY))
        for index in {"above": above, "below": below}.get(self.mention.direction, ()):
            if found := descend(self.document, self.document.provisions[index].address, pieces):
                return found
        return None

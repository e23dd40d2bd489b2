"""Why a citation that leads nowhere may be no fault. What is left over is sure."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ordc.text.document.addresses import ancestors, deepest, descend
from ordc.text.document.citing import context
from ordc.text.document.citing.mentions import Mention
from ordc.text.document.citing.paths import Path, path_to, vacancy
from ordc.text.document.citing.sections import Sections, shape
from ordc.text.document.model import Provision
from ordc.text.document.numbering import label_of, unqualified
from ordc.text.document.passages import Passage

_FORMER = re.compile(r"\b[Ff]ormer(?:ly)?(?: (?:codified|numbered|designated|found))?(?: (?:as|at|in))? \[?$")
_GLOSSARY = re.compile(r"(?i)definitions|defined|terms")
_LONGEST_SECTION = 2000


@dataclass(slots=True)
class Excuses:
    sections: Sections
    """Of the instrument in which the citation stands."""
    passage: Passage
    mention: Mention

    def is_other_law(self, entries: Sequence[Path]) -> bool:
        """By the words around it, and by how unlike the text's own numbers it is."""
        text, mention, first = self.passage.text, self.mention, entries[0]
        if all(path.status == "ok" and not (path.provision and vacancy(path.provision)) for path in entries):
            return False
        if context.is_said_of_another(text, mention):
            return True
        if mention.within or mention.direction or mention.says_this or first.status != "missing":
            return False
        item = (mention.parents or mention.items)[0]
        chain = ancestors(self.sections.document, self.passage.address)
        if not item.number:
            is_foreign = mention.kind == "section" or (len(item.pieces[0]) > 1 and item.pieces[0].isupper())
            return context.follows_a_container(text, mention) or bool(is_foreign and chain and self._lacks(chain[-1]))
        if self.sections.holds(first.section) and shape(item.number):
            return False
        if not shape(item.number) and context.follows_a_container(text, mention):
            return True
        is_unlike = not chain or shape(chain[-1].address)[:1] != shape(item.number)[:1]
        is_nested = bool(chain and chain[-1].parent)
        if not shape(item.number) and mention.kind == "section" and is_unlike and not is_nested and chain:
            return not self.sections.holds(first.section)
        return (is_unlike or not shape(item.number)) and context.speaks_of_other_law(text, mention)

    def _lacks(self, section: Provision) -> bool:
        """Whether no part of the section is marked at all like the `M` of "section M"."""
        label = label_of(self.mention.items[0].pieces[0])
        parts = self.sections.document.provisions[section.index + 1 : section.end][:_LONGEST_SECTION]
        own = {label_of(each.marker.text) for each in parts}
        first = "1" if label.isdigit() else "I" if len(label) > 1 else "A" if label.isupper() else "a"
        return first not in own and label.swapcase() not in own

    def excused(self, path: Path) -> Path:
        """A missing entry, as one that is not expected here, or that leads to the words which must hold it."""
        sections, here = self.sections, self.passage.provision
        is_former = _FORMER.search(self.passage.text, max(0, self.mention.start - 30), self.mention.start)
        section = None if path.other else sections.document.by_address.get(path.section)
        is_extract = here and not section and here.index in sections.printed_in_part
        if is_former or is_extract or sections.is_quoted_in_part(path.section):
            return path._replace(status="outside")
        if section and (item := self._in_definition(section, path)):
            return item
        cover = (
            self._unread(section, path)
            if section
            else sections.doubts.heading(sections.instrument, unqualified(path.section))
        )
        return path._replace(status="ok", provision=cover) if cover else path

    def _in_definition(self, section: Provision, path: Path) -> Path | None:
        """Each definition counts its own items, and the outline may have hung them under an earlier one's."""
        document, here, mention = self.sections.document, self.passage.provision, self.mention
        if not here or mention.items[0].number or mention.parents or not _GLOSSARY.search(section.title):
            return None
        if mention.within == "section" or mention.kind != "paragraph":
            return None
        pieces = path.pieces[-len(mention.items[0].pieces) :]
        near = document.provisions[max(section.index, here.index - 20) : min(section.end, here.index + 20)]
        options = [found for each in near if (found := descend(document, each.address, pieces))]
        return path_to(document, min(options, key=lambda each: abs(each.index - here.index))) if options else None

    def _unread(self, section: Provision, path: Path) -> Provision | None:
        doubts = self.sections.doubts
        reached = deepest(self.sections.document, section.address, path.pieces)
        if path.pieces and doubts.rules_out(section, path.pieces[0]):
            return None
        if doubts.excuses(section):
            return section
        wanted = path.pieces[reached.depth :]
        is_relative = not (self.mention.parents or self.mention.items)[0].number
        for holder in (reached, self.passage.provision if is_relative else None):
            if holder and wanted and all(doubts.prints(holder, piece) for piece in wanted):
                return holder
        return None

"""Why a citation that leads nowhere may be no fault. What is left over is sure."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ordc.text.document.addresses import ancestors, deepest, descend
from ordc.text.document.citing import context
from ordc.text.document.citing.items import Item
from ordc.text.document.citing.mentions import Mention
from ordc.text.document.citing.paths import Path, path_to, vacancy
from ordc.text.document.citing.sections import Sections, shape
from ordc.text.document.model import Provision
from ordc.text.document.numbering import label_of, unqualified
from ordc.text.document.passages import Passage

_DIVISION = re.compile(r"(?i)(?:title|chapter|article|part|division)\b")
_ANOTHER_PAPER = re.compile(r"(?i)^app|^exhibit|\d$")
_FOOTNOTE = re.compile(r"\[\d\d?\]")
_ADOPTS = re.compile(r"(?i)\bcodes?\b.*\b(?:adopt|amend|modif|delet)|\b(?:adopt|amend|modif|delet).*\bcodes?\b")
"""The title of a section that adopts a model code, with changes to that code's own sections."""
_TOWNS_INITIALS = re.compile(r"(?!I|UMC)[A-Z]+[MC]C")
"""Of a municipal or county code, and not of a model one."""
_GLOSSARY = re.compile(r"(?i)definitions|defined|terms")
_LONGEST_SECTION = 2000


@dataclass(slots=True)
class Excuses:
    sections: Sections
    """Of the instrument in which the citation stands."""
    passage: Passage
    mention: Mention
    foreign: Mention | None
    """The citation just before it, if that is of other law."""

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
        if self._goes_on_in_other_law(item) or (item.number and self._is_named_as_other(first)):
            return True
        chain = ancestors(self.sections.document, self.passage.address)
        if not item.number:
            is_foreign = mention.kind == "section" or (len(item.pieces[0]) > 1 and item.pieces[0].isupper())
            return context.follows_a_container(text, mention) or bool(is_foreign and chain and self._lacks(chain[-1]))
        if self.sections.holds(first.section) and shape(item.number):
            return False
        if not shape(item.number) and context.follows_a_container(text, mention):
            return True
        if chain and not self.sections.holds(first.section) and _ADOPTS.search(chain[-1].title):
            return True
        is_unlike = not chain or shape(chain[-1].address)[:1] != shape(item.number)[:1]
        is_nested = bool(chain and chain[-1].parent)
        if not shape(item.number) and mention.kind == "section" and is_unlike and not is_nested and chain:
            return not self.sections.holds(first.section)
        return (is_unlike or not shape(item.number)) and context.speaks_of_other_law(text, mention)

    def _goes_on_in_other_law(self, item: Item) -> bool:
        """As the second does in "O.C.G.A. § 40-6-2 (speed) and § 40-6-9 (racing)"."""
        earlier = self.foreign
        if not (earlier and earlier.items and context.comes_close_after(self.passage.text, earlier, self.mention)):
            return False
        number = (earlier.parents or earlier.items)[0].number
        return not item.number or earlier.narrows or shape(item.number) == shape(number)

    def _is_named_as_other(self, first: Path) -> bool:
        """A number may look like one of this text's by chance, so any name that is not surely its own counts."""
        text, naming, sections = self.passage.text, self.mention.naming, self.sections
        if naming and naming.name == "Code" and naming.edge < self.mention.start:
            return sections.is_whole_code and "Code" not in sections.own_initials  # Some states cite their own so.
        if naming and naming.law == "own":
            town = sections.document.setting("jurisdiction").lower()
            return bool(town) and "county" in naming.name.lower() and "county" not in town
        if naming and sections.called(naming.name):
            return False
        name = naming.name if naming else context.name_before(text, self.mention)
        if "-" in first.section and sections.holds(first.section) and name.islower():
            return False  # "The zoning ordinance" is a chapter of this code.
        if naming and not naming.name.isupper() and not _DIVISION.match(naming.name):
            return sections.instruments[""].is_whole_code or bool(_ANOTHER_PAPER.search(naming.name))
        if before := context.name_before(text, self.mention):
            return not (before in sections.own_initials or _TOWNS_INITIALS.fullmatch(before))
        if not shape(first.section) and context.qualifies_a_noun(text, self.mention):
            return True
        return not sections.holds(first.section) and context.follows_other_law(text, self.mention)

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
        is_former = context.is_said_to_be_gone(self.passage.text, self.mention)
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
        if doubts.excuses(section) or doubts.shares_its_number(self.sections.repeated, section):
            return section
        wanted = path.pieces[reached.depth :]
        if len(wanted) == 1 and _FOOTNOTE.fullmatch(wanted[0]) and doubts.marks_footnotes:
            return reached
        is_relative = not (self.mention.parents or self.mention.items)[0].number
        for place in (reached, self.passage.provision if is_relative else None):
            if place and wanted and all(doubts.prints(place, piece) for piece in wanted):
                return place
        return None

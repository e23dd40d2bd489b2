"""Reads a source into its outline."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

from ordc.base.diagnostics import Diagnostic, cite
from ordc.base.limits import MAX_NESTING
from ordc.text.document.blocks import Block, paragraphs, rest_of, split_blocks, term_length
from ordc.text.document.header import read_header
from ordc.text.document.headings import is_division
from ordc.text.document.model import MAIN, Division, Document, Line, Paragraph, Provision, Statement, is_rule
from ordc.text.document.numbering import Count, Numbering, join, qualified
from ordc.text.document.placement import Level, place, places
from ordc.text.document.slips import Surroundings, find_slips

_SCOPED = ("rule", "only", "exempt", "apply", "require", "table", "in force", "amended")
"""The formal lines whose effect depends on the provision that they are under."""


def read_document(text: str, path: str, *, imported: bool = False) -> tuple[Document, list[Diagnostic]]:
    """The outline of a source and the faults in its layout. It never raises."""
    lines = tuple(text.split("\n"))
    blocks = split_blocks(lines)
    found: list[Diagnostic] = []
    first = next((block for block in blocks if block.keyword == "ordinance" or block.kind == "heading"), None)
    header_block = first if first and first.kind == "formal" else None
    header, numbering = read_header(header_block, found)
    imported = imported or "\n# Written by ordc import" in text
    outline = _Outline(numbering, found, imported)
    outline.read(blocks, header_block)
    provisions = tuple(draft.finish() for draft in outline.drafts)
    by_address: dict[str, Provision] = {}
    for provision in provisions:
        by_address.setdefault(provision.address, provision)
    divisions = tuple(Division(heading, tuple(body), before) for heading, body, before in outline.divisions)
    preamble, statements = tuple(outline.preamble.body), tuple(outline.statements)
    return Document(path, lines, header, preamble, provisions, by_address, statements, divisions, imported), found


@dataclass(slots=True)
class _Draft:
    address: str
    marker: Line
    indent: int
    parent: _Draft | None = None
    depth: int = 0
    index: int = 0
    end: int = 0
    title: Line | None = None
    through: str = ""
    instrument: str = ""
    reach: int = 0
    body: list[Paragraph | Statement] = field(default_factory=list)

    def finish(self) -> Provision:
        title = self.title.text if self.title else ""
        parent = self.parent.address if self.parent else ""
        return Provision(
            self.address, self.marker, title, parent, self.depth, self.index, self.end, tuple(self.body), self.title,
            self.through, self.instrument, max(self.reach - self.end, 0),
        )  # fmt: skip


class _Outline:
    """The provisions read so far, and which of them are still open."""

    def __init__(self, numbering: Numbering, found: list[Diagnostic], is_imported: bool) -> None:
        self.is_imported = is_imported
        self.numbering = numbering
        self.found = found
        self.preamble = _Draft("", Line(1, 1, ""), 0)
        self.drafts: list[_Draft] = []
        self.statements: list[Statement] = []
        self.divisions: list[tuple[Line, list[Paragraph], int]] = []
        self.open: list[_Draft] = []
        self.levels: list[Level] = []
        self.current = self.preamble
        self.glossary: _Draft | None = None
        """The provision that holds this section's unmarked terms."""
        self.instrument = ""
        self.around: list[_Draft] = []
        """The open section and those that it lies within, the outermost first."""

    def read(self, blocks: list[Block], header: Block | None) -> None:
        next_markers, rules_follow, heading_follows = _look_ahead(blocks)
        numbers = iter([*(block.markers[0].text for block in blocks if block.kind == "heading"), ""][1:])
        in_division = False
        for index, block in enumerate(blocks):
            if block is header:
                continue
            if block.keyword == "instrument":
                self._open_instrument(block, has_sections=heading_follows[index])
                continue
            starts = block.kind == "prose" and index > 0 and blocks[index - 1].keyword == "instrument"
            heads = block.kind == "prose" and heading_follows[index] and (starts or _heads_division(block))
            in_division = heads or (in_division and block.kind == "prose" and heading_follows[index])
            if in_division:
                self._add_to_division(block, heads)
            elif block.kind == "formal":
                self._add_statement(block)
            else:
                if block.kind == "heading":
                    self._open_section(block, next(numbers))
                elif starts and block.lines:
                    self.current.title = block.lines.pop(0)
                elif block.kind == "marked" and self.open:
                    if not self._open_provisions(block, next_markers[index]):
                        break
                elif block.kind == "marked":
                    self._keep_as_preamble(block, rules_follow[index])
                else:
                    self._resume(block)
                self.current.body += paragraphs(block)
            before, here = blocks[index - 1] if index else None, self.current
            around = Surroundings(here.address, here.indent, before, rules_follow[index], self._comes_next)
            self.found += find_slips(block, around)
        self._close(0)

    def _close(self, keep: int) -> None:
        for draft in self.open[keep:]:
            draft.end = len(self.drafts)
        for section in self.around:
            section.reach = len(self.drafts)
        del self.open[keep:]
        del self.levels[max(keep - 1, 0) :]

    def _push(self, draft: _Draft) -> None:
        draft.index, draft.depth = len(self.drafts), len(self.open)
        draft.instrument = self.instrument
        self.drafts.append(draft)
        self.open.append(draft)
        self.current = draft

    def _open_section(self, block: Block, next_number: str) -> None:
        number = block.markers[0]
        address = qualified(self.instrument, number.text)
        if self._open_decimal_part(block):
            return
        self._close(0)
        self.glossary = None
        may_nest = self.numbering.decimals or "-" not in number.text
        # A mistyped number does not close the section that the next one is still within.
        is_stray = (
            self.is_imported and "." in number.text and not next_number.startswith(number.text.split(".")[0] + ".")
        )
        extending = (address, qualified(self.instrument, next_number)) if is_stray else (address,)
        while self.around and not (
            (may_nest and any(each.startswith(f"{self.around[-1].address}.") for each in extending))
            or self._heads_ten(address)
        ):
            self.around.pop()
        parent = self.around[-1] if self.around else None
        self._push(_Draft(address, number, block.indent, parent, title=block.title, through=block.through))
        self.around += self.open[: len(self.around) < MAX_NESTING]

    def _heads_ten(self, address: str) -> bool:
        """In a publisher's code, a § 20.14.040 with no words of its own is the heading of § 20.14.041 to 049."""
        above = self.around[-1]
        is_in_its_ten = above.address[-4:-3] == "." and above.address[-1] == "0" and address[:-1] == above.address[:-1]
        has_words = any(isinstance(part, Paragraph) for part in above.body) or above.end > above.index + 1
        return self.is_imported and is_in_its_ten and address != above.address and not has_words

    def _open_decimal_part(self, block: Block) -> bool:
        """A bare 1.2 in § 12-9 is a part of that section, below its 1."""
        number = block.markers[0]
        if not (self.numbering.decimals and self.open and "-" in self.open[0].marker.text):
            return False
        if number.column != block.indent + 1 or not number.text.replace(".", "").isdigit():
            return False
        address = f"{self.open[0].address}.{number.text}"
        depth = max(draft.depth for draft in self.open if address.startswith(f"{draft.address}."))
        self._close(depth + 1)
        self.levels.append(Level(Count("1.1", int(number.text.rpartition(".")[2])), block.indent))
        self._push(_Draft(address, number, block.indent, self.open[-1]))
        block.lines[:0] = [block.title] if block.title else []
        return True

    def _open_instrument(self, block: Block, has_sections: bool) -> None:
        """One that does not start with a section, as a schedule may not, is itself a provision."""
        self._close(0)
        self.around, self.glossary = [], None
        name = rest_of(block.lines[0], len("instrument:"))
        self.instrument = "" if name.text == MAIN else name.text
        if not has_sections:
            self._push(_Draft(name.text, name, 0))

    def _open_provisions(self, block: Block, next_marker: str) -> bool:
        texts = [*(marker.text for marker in block.markers), next_marker]
        for position, (text, following) in enumerate(pairwise(texts)):
            indent = block.indent + 2 * position
            spot = place(self.levels, text, indent, self.numbering, stacked=position > 0, next_=following)
            if spot.depth >= MAX_NESTING:
                message = f"the outline is more than {MAX_NESTING} levels deep"
                span, help = block.markers[position].span, "check the markers above this line"
                self.found.append(Diagnostic("too-deep", message, span, self.open[0].address, help))
                return False
            self._close(spot.depth + 1)
            parent = self.open[-1]
            self.levels.append(Level(spot.reading, indent))
            self._push(
                _Draft(join(parent.address, text, len(self.open)), block.markers[position], block.indent, parent)
            )
        return True

    def _comes_next(self, marker: str) -> bool:
        return bool(self.open) and any(spot.cost <= 1 for spot in places(self.levels, marker, self.numbering))

    def _resume(self, block: Block) -> None:
        """A paragraph that stands to the left of its provision's marker goes back to an earlier provision."""
        if not (self.open and block.lines and block.after_blank):
            return
        self.current = next((draft for draft in reversed(self.open) if draft.indent <= block.indent), self.open[0])
        first = block.lines[0]
        if first.number not in block.escaped and term_length(first.text) == len(first.text):
            if self.glossary and not self.glossary.end and not self.numbering.as_indented:
                self.current = self.glossary
            self.glossary = self.current

    def _add_statement(self, block: Block) -> None:
        if block.keyword == "ordinance":
            help = "a source has one header, at its top"
            message = "this header is out of place"
            self.found.append(Diagnostic("bad-header", message, block.lines[0].span, self.current.address, help))
            return
        statement = Statement(block.keyword, tuple(block.lines), self.current.address)
        if block.keyword in _SCOPED and (other := self._indented_under(block.indent)):
            message = f"this line is part of {cite(statement.address)}, but indented as under {cite(other.address)}"
            help = "move it to just below the words that it encodes, and indent it deeper than their marker"
            self.found.append(
                Diagnostic("misplaced-formal", message, block.lines[0].span, statement.address, help, "warning")
            )
        self.statements.append(statement)
        self.current.body.append(statement)

    def _indented_under(self, indent: int) -> _Draft | None:
        """The provision that a formal line's indentation points to, if that is not the one whose words it follows."""
        here = self.current
        if self.open and here is not self.open[-1]:
            return self.open[-1] if indent > self.open[-1].indent else None
        stepped_back = indent == here.indent and any(
            isinstance(part, Statement) and part.lines[0].column > here.marker.column for part in here.body[-1:]
        )
        if not (indent < here.indent or stepped_back):
            return None
        return next((draft for draft in reversed(self.open) if draft.indent < indent), None)

    def _add_to_division(self, block: Block, heads: bool) -> None:
        if heads and block.lines:
            self.divisions.append((block.lines[0], [], len(self.drafts)))
            block = Block("prose", block.indent, block.lines[1:], escaped=block.escaped)
        if block.lines:
            self.divisions[-1][1].extend(paragraphs(block))

    def _keep_as_preamble(self, block: Block, rules_follow: bool) -> None:
        marker = block.markers[0]
        printed = "".join(marker.text for marker in block.markers)
        self.preamble.body.append(Paragraph("prose", (Line(marker.number, marker.column, printed),)))
        message = f'"{printed}" stands above the first section, so it has no address'
        help = 'put a heading such as "§ 1. Title." above it, with a blank line before and after'
        self.found.append(
            Diagnostic("no-section", message, marker.span, "", help, "error" if rules_follow else "warning")
        )


def _heads_division(block: Block) -> bool:
    return bool(block.lines) and block.lines[0].number not in block.escaped and is_division(block.lines[0].text)


def _look_ahead(blocks: list[Block]) -> tuple[list[str], list[bool], list[bool]]:
    """For each block: the section's next marker, whether a rule comes first, and whether a heading comes next."""
    markers, rules, headings = [], [], []
    marker, rule, heading = "", False, False
    for block in reversed(blocks):
        markers.append(marker)
        rules.append(rule)
        headings.append(heading)
        if block.keyword == "instrument":
            marker, rule, heading = "", False, False
        elif block.kind == "formal":
            rule, heading = rule or is_rule(block.keyword), False
        elif block.kind != "prose":
            heading = block.kind == "heading"
            marker, rule = "" if heading else block.markers[0].text, False
    return markers[::-1], rules[::-1], headings[::-1]

"""The provisions that an amendment adds, removes, moves and rewords."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ordc.outputs.amendments.alignment import formal_lines, spoken
from ordc.text.document.model import Document, Line, Paragraph, Provision, Statement

_OPERATIVE = (
    "define",
    "rule",
    "only",
    "in force",
    "exempt",
    "apply",
    "require",
    "table",
    "fact",
    "list",
    "unit",
    "always",
    "gap",
)
_READS_A_TABLE = re.compile(r"\b(?:as|the) printed\b")
_WORDING = re.compile(
    r"(?ms)^(?:ask|label|hint|cure|topic|asked of|same as|shown as|choice|usually|reading|about|by|if [a-z ]+):"
    r".*?(?=^[a-z ]+:|^(?:when|unless|despite|subject to|notwithstanding|otherwise)\b|\Z)"
)


@dataclass(frozen=True, slots=True)
class Edit:
    """A provision before and after. One with no address stands for the preamble and the headings between sections."""

    old: Provision | None
    new: Provision | None
    table_changed: bool = False
    """One of its printed tables did, from which rules take their cells."""

    @property
    def latest(self) -> Provision:
        provision = self.new or self.old
        assert provision
        return provision

    @property
    def moved(self) -> bool:
        return bool(self.old and self.new and self.old.address != self.new.address)

    @property
    def reworded(self) -> bool:
        return bool(self.old and self.new and spoken(self.old.text) != spoken(self.new.text))

    @property
    def reencoded(self) -> bool:
        before, after = (formal_lines(side.body if side else ()) for side in (self.old, self.new))
        return self.table_changed or before != after

    @property
    def rules_changed(self) -> bool:
        """Lines that can change an answer did, and not just a question, a reading or an example."""
        return self.table_changed or operative_lines(self.old) != operative_lines(self.new)

    @property
    def kind(self) -> Literal["added", "removed", "reworded", "moved", "reencoded"] | None:
        if not (self.old and self.new):
            return "added" if self.new else "removed"
        return "reworded" if self.reworded else "moved" if self.moved else "reencoded" if self.reencoded else None

    def to_dict(self) -> dict[str, Any]:
        old, new = (side and {"address": side.address, "text": side.text} for side in (self.old, self.new))
        return {"kind": self.kind, "old": old, "new": new, "rules_changed": self.reencoded}


def operative_lines(provision: Provision | None) -> list[str]:
    statements = (part for part in provision.body if isinstance(part, Statement)) if provision else ()
    texts = ("\n".join(line.text for line in part.lines) for part in statements if part.keyword in _OPERATIVE)
    return sorted(spoken(_WORDING.sub("", text)) for text in texts)


def edits(old: Document, new: Document, places: Mapping[str, str]) -> Iterator[Edit]:
    """Every provision in the new order, changed or not, with each removed one after that which it followed."""
    before = {address: old.by_address[earlier] for earlier, address in places.items()}
    removed: dict[str, list[Provision]] = defaultdict(list)
    last = ""
    for provision in old.provisions:
        if provision.address in places:
            last = places[provision.address]
        else:
            removed[last].append(provision)
    yield Edit(_front_matter(old), _front_matter(new))
    yield from (Edit(gone, None) for gone in removed[""])
    was_read, is_read = _tables_read(old), _tables_read(new)
    for provision in new.provisions:
        twin = before.get(provision.address)
        yield Edit(twin, provision, bool(twin and was_read[twin.address] != is_read[provision.address]))
        yield from (Edit(gone, None) for gone in removed.pop(provision.address, ()))


def _tables_read(document: Document) -> Mapping[str, list[str]]:
    """By address, the printed tables that are the last in their section before a line that reads one."""
    found: dict[str, list[str]] = defaultdict(list)
    for section in (each for each in document.provisions if not each.depth):
        parts = [
            (part, each.address) for each in document.provisions[section.index : section.end] for part in each.body
        ]
        last = None
        for part, address in sorted(parts, key=lambda each: each[0].lines[0].number):
            if isinstance(part, Paragraph):
                last = (part, address) if part.kind == "table" else last
            elif last and part.keyword in ("table", "fact") and _READS_A_TABLE.search(part.text):
                found[last[1]].append(spoken(last[0].text))
    return found


def _front_matter(document: Document) -> Provision:
    divisions = (part for each in document.divisions for part in (Paragraph("prose", (each.heading,)), *each.body))
    return Provision("", Line(1, 1, ""), "", "", 0, 0, 0, (*document.preamble, *divisions))

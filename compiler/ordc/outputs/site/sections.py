"""What a section's page shows: each provision's words, and under them the rules and notes that are ours."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ordc.outputs.site.asides import Aside, asides
from ordc.outputs.site.explanations import Explanation
from ordc.outputs.site.glossary import GlossaryEntry
from ordc.outputs.site.prose import Block, Typesetter, plain_blocks
from ordc.outputs.site.topics import heading_of
from ordc.outputs.site.volume import Volume
from ordc.text.document.model import Paragraph, Provision
from ordc.text.document.passages import folded


@dataclass(slots=True)
class Entry:
    """A provision; or a further stretch of one, after its list or at each term that it defines."""

    provision: Provision
    line: int
    opens: bool = False
    indent: int = 0
    level: int = 0
    """How many sections on the page lie around it."""
    blocks: list[Block] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    explained: list[Explanation] = field(default_factory=list)
    """The words of its rules that the page has not yet explained."""
    enacted: list[Block] = field(default_factory=list)


class Sections:
    def __init__(self, volume: Volume) -> None:
        self._volume = volume
        self.typesetter = Typesetter(volume)
        self.asides: dict[str, list[tuple[int, Aside]]] = defaultdict(list)
        """By address, each with its line."""
        for address, line, aside in sorted(asides(volume), key=lambda found: found[1]):
            self.asides[address].append((line, aside))

    def entries(self, provisions: Sequence[Provision]) -> list[Entry]:
        """For a page. A section with no heading that lies within another is set as an item of it."""
        found: list[Entry] = []
        opened: dict[str, Entry] = {}
        section = provisions[0]
        for provision in provisions:
            section = section if provision.depth else provision
            stretches, outer = self._stretches(provision, section), opened.get(provision.parent)
            for entry in stretches:
                if outer:
                    entry.indent = outer.indent + 1 if provision.depth or not provision.title else 0
                    entry.level = outer.level + (not provision.depth)
            opened[provision.address] = stretches[0]
            found += stretches
        found.sort(key=lambda entry: entry.line)
        seen: set[Explanation] = set()
        for entry in found:
            used = dict.fromkeys(each for aside in entry.asides for each in aside.explained)
            entry.explained = [each for each in used if each not in seen]
            seen.update(used)
        return found

    def _stretches(self, provision: Provision, section: Provision) -> list[Entry]:
        document = self._volume.document
        below = [each.marker.number for each in document.provisions[provision.index + 1 : provision.end]]
        entries = [Entry(provision, provision.marker.number, opens=True)]
        marked: set[GlossaryEntry] = set()
        for part in provision.body:
            if isinstance(part, Paragraph):
                line = part.lines[0].number
                resumes = bisect_right(below, line - 1) > bisect_right(below, entries[-1].line - 1)
                if resumes or (part.kind == "term" and (entries[-1].blocks or not provision.depth)):
                    entries.append(Entry(provision, line))
                heading = heading_of(provision) if provision.depth and line == provision.marker.number else ""
                entries[-1].blocks.append(
                    self.typesetter.block(part.kind, part.lines, section.address, marked, heading)
                )
        if document.by_address[provision.address] is provision:
            starts = [entry.line for entry in entries]
            for line, aside in self.asides[provision.address]:
                entries[max(0, bisect_right(starts, line) - 1)].asides.append(aside)
            _set_beside(entries, self._volume.official.get(provision.address, ""))
        return entries


def _set_beside(entries: Sequence[Entry], enacted: str) -> None:
    """Each enacted definition goes beside ours of the same term."""
    by_term = {_term(entry.blocks[0]): entry for entry in entries if entry.blocks and entry.blocks[0].kind == "term"}
    current = entries[0]
    for block in plain_blocks(enacted):
        if not block.rows and _term(block) in by_term:
            current = by_term[_term(block)]
            block = Block("term", block.runs)
        current.enacted.append(block)


def _term(block: Block) -> str:
    return folded(block.runs[0].text).rstrip(".:")

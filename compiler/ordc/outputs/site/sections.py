"""What a section's page shows: each provision's words, and under them the rules and notes that are ours."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Literal

from ordc.base.words import capitalized
from ordc.explain.english import condition_words, value_words
from ordc.explain.rules import line_words, lines_by_address, rule_words
from ordc.graph.nodes import Decision, Lookup, NodeId, Rule, Step
from ordc.graph.program import Program
from ordc.outputs.site.glossary import Term
from ordc.outputs.site.prose import Block, Typesetter, plain_blocks
from ordc.outputs.site.topics import heading_of
from ordc.outputs.site.volume import Volume
from ordc.text.document.model import Paragraph, Provision
from ordc.text.document.passages import folded

_MOST_COLUMNS = 8
_MOST_ROWS = 300
"""Of a table of rules. The source's own printed tables are never cut."""


@dataclass(frozen=True, slots=True)
class Aside:
    """Something of ours that stands under the words of the law."""

    kind: Literal["rule", "reading", "erratum"]
    text: str
    outcome: str = ""
    rows: Sequence[list[str]] = ()
    """Of a table, headings first."""
    cut: bool = False
    author: str = ""
    meant: Sequence[str] = ()


@dataclass(slots=True)
class Entry:
    """A provision; or a further stretch of one, after its list or at each term that it defines."""

    provision: Provision
    line: int
    opens: bool = False
    blocks: list[Block] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    enacted: list[Block] = field(default_factory=list)


class Sections:
    def __init__(self, volume: Volume) -> None:
        self._volume = volume
        self.typesetter = Typesetter(volume)
        self.asides: dict[str, list[tuple[int, Aside]]] = defaultdict(list)
        """By address, each with its line."""
        for address, line, aside in sorted(_asides(volume), key=lambda found: found[1]):
            self.asides[address].append((line, aside))

    def entries(self, section: Provision) -> list[Entry]:
        provisions = self._volume.document.provisions[section.index : section.end]
        found = [entry for provision in provisions for entry in self._stretches(provision, section)]
        return sorted(found, key=lambda entry: entry.line)

    def _stretches(self, provision: Provision, section: Provision) -> list[Entry]:
        document = self._volume.document
        below = [each.marker.number for each in document.provisions[provision.index + 1 : provision.end]]
        entries = [Entry(provision, provision.marker.number, opens=True)]
        marked: set[Term] = set()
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
        if block.runs and _term(block) in by_term:
            current = by_term[_term(block)]
            block = Block("term", block.runs)
        current.enacted.append(block)


def _term(block: Block) -> str:
    return folded(block.runs[0].text).rstrip(".:")


def _asides(volume: Volume) -> Iterator[tuple[str, int, Aside]]:
    program = volume.program
    for address, lines in lines_by_address(program).items():
        for line in lines:
            if isinstance(line, Step):
                yield address, line.origin.span.line, Aside("rule", line_words(program, line))
            else:
                yield address, line[1].origin.span.line, rule_aside(volume, *line)
    for reading in dict.fromkeys([*program.readings, *(gap.reading for gap in program.gaps)]):
        yield reading.origin.address, reading.origin.span.line, Aside("reading", reading.text, author=reading.author)
    for citation in volume.citations:
        if citation.meant:
            yield citation.address, citation.span.line, Aside("erratum", citation.text, meant=citation.meant)


def rule_aside(volume: Volume, decision: Decision, rule: Rule) -> Aside:
    table = volume.program.nodes[rule.value]
    rows = _grid(volume.program, table) if isinstance(table, Lookup) and rule.requirement is None else ()
    first = list(islice(rows, _MOST_ROWS + 1))
    words = rule_words(volume.program, decision, rule)
    return Aside("rule", words, decision.key, first[:_MOST_ROWS], cut=len(first) > _MOST_ROWS)


def _grid(program: Program, table: Lookup) -> Iterator[list[str]]:
    """The headings, then each row. The last of several keys runs across, as in the source, if there is room."""
    down = [_key(program, axis) for axis in table.axes]
    columns = ["It is"]
    if len(down) > 1 and len(table.axes[-1]) <= _MOST_COLUMNS:
        name, labels = down.pop()
        columns = [f"{name}: {label}" if name else label for label in labels]
    yield [*(name or "Where" for name, _ in down), *columns]
    cells = (value_words(program, cell) for cell in table.cells)
    for keys in product(*(labels for _, labels in down)):
        yield [*keys, *islice(cells, len(columns))]


def _key(program: Program, axis: Sequence[NodeId]) -> tuple[str, list[str]]:
    """What the conditions along one side of a table are about, and each of them without that."""
    conditions = [condition_words(program, condition) for condition in axis]
    name = conditions[0].partition(" is ")[0]
    if not all(words.startswith(f"{name} is ") for words in conditions):
        return "", conditions
    return capitalized(name), [words.replace(f"{name} is ", "").replace('"', "") for words in conditions]

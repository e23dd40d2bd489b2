"""What is ours on a section's page: the rules in English, their tables, readings and errata."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Literal

from ordc.base.words import capitalized
from ordc.explain.conditions import Clause, amount, condition, is_either_or
from ordc.explain.rules import Sentence, line_sentences, lines_by_address, rule_sentences
from ordc.graph.nodes import Constant, Decision, Lookup, NodeId, Operation, Rule, Step
from ordc.graph.program import Program
from ordc.outputs.site.explanations import Explanation
from ordc.outputs.site.prose import Runs, linked
from ordc.outputs.site.tables import least_width
from ordc.outputs.site.volume import Volume

_ANY_OTHER = "any other"
_MOST_COLUMNS = 8
_MOST_ROWS = 300
"""Of a table of rules. The source's own printed tables are never cut."""


@dataclass(frozen=True, slots=True)
class Point:
    """Words, and any list that they lead into."""

    runs: Runs
    points: Sequence[Point] = ()


@dataclass(frozen=True, slots=True)
class Aside:
    """Something of ours that stands under the words of the law."""

    kind: Literal["rule", "reading", "erratum"]
    text: str
    points: Sequence[Point] = ()
    """The same words, with their links and lists."""
    outcome: str = ""
    rows: Sequence[list[str]] = ()
    """Of a table, headings first."""
    cut: bool = False
    is_printed: bool = False
    """Whether the table is one that the page already prints."""
    explained: Sequence[Explanation] = ()
    author: str = ""
    meant: Sequence[str] = ()

    @property
    def letters(self) -> int:
        return least_width(self.rows)


def asides(volume: Volume) -> Iterator[tuple[str, int, Aside]]:
    """Each with its address and its line."""
    program = volume.program
    for address, lines in lines_by_address(program).items():
        for line in lines if address in volume.document.by_address or not address else ():
            if isinstance(line, Step):
                used = volume.explanations.used_by([line.argument if line.when is None else line.when])
                yield (
                    address,
                    line.origin.span.line,
                    Aside("rule", *_said(volume, line_sentences(program, line)), explained=list(used)),
                )
            elif not _goes_without_saying(program, line[1]):
                yield address, line[1].origin.span.line, rule_aside(volume, *line)
    for reading in dict.fromkeys([*program.readings, *(gap.reading for gap in program.gaps)]):
        aside = Aside("reading", reading.text, [Point(linked(volume, reading.text))], author=reading.author)
        yield reading.origin.address, reading.origin.span.line, aside
    for citation in volume.citations:
        if citation.meant:
            yield citation.address, citation.span.line, Aside("erratum", citation.text, meant=citation.meant)


def _goes_without_saying(program: Program, rule: Rule) -> bool:
    """That an outcome does not apply where none of its rules does."""
    value = program.nodes[rule.value]
    return rule.otherwise and rule.when is None and isinstance(value, Constant) and value.value is None


def rule_aside(volume: Volume, decision: Decision, rule: Rule) -> Aside:
    program = volume.program
    table, index = program.nodes[rule.value], program.outcomes[decision.key]
    rows: Iterable[list[str]] = ()
    if isinstance(table, Lookup) and rule.requirement is None and not is_either_or(program, table):
        rows = _grid(program, table, index)
    first = list(islice(rows, _MOST_ROWS + 1))
    spoken_of = [index, rule.value if rule.requirement is None else rule.requirement, rule.when]
    return Aside(
        "rule",
        *_said(volume, rule_sentences(program, decision, rule)),
        outcome=decision.key,
        rows=first[:_MOST_ROWS],
        cut=len(first) > _MOST_ROWS,
        is_printed="as printed" in rule.origin.wording,
        explained=list(volume.explanations.used_by(spoken_of)),
    )


def _said(volume: Volume, sentences: Sequence[Sentence]) -> tuple[str, list[Point]]:
    def point(words: str, clause: Clause | None) -> Point:
        items = clause.as_list[1] if clause and clause.is_list else ()
        inner = [point(f"{each.as_list[0]}:" if each.is_list else each.text, each) for each in items]
        return Point(linked(volume, curled(words)), inner)

    return " ".join(each.text for each in sentences), [point(each.lead, each.clause) for each in sentences]


def curled(words: str) -> str:
    return re.sub('"([^"]*)"', r"“\1”", words)


def _grid(program: Program, table: Lookup, outcome: NodeId) -> Iterator[list[str]]:
    """The headings, then each row. The last of several keys runs across, as in the source, if there is room."""
    down = [_key(program, axis) for axis in table.axes]
    across = len(down) > 1 and len(table.axes[-1]) <= _MOST_COLUMNS
    name, labels = down.pop() if across else ("", [_heading(amount(program, outcome))])
    cells = (amount(program, cell, outcome).replace('"', "") for cell in table.cells)
    yield [*(name or "Where" for name, _ in down), *(f"{name}: {label}" if name else label for label in labels)]
    for keys in product(*(labels for _, labels in down)):
        row = list(islice(cells, len(labels)))
        if _ANY_OTHER not in keys or set(row) != {"no rule"}:
            yield [*keys, *row]


def _key(program: Program, axis: Sequence[NodeId]) -> tuple[str, list[str]]:
    """What the conditions along one side of a table are about, and each of them without that."""
    clauses = [condition(program, each) for each in axis]
    subjects = {each.subject for each in clauses if each.verb in ("is", "are")}
    if len(subjects) != 1:
        return "", [curled(each.text) for each in clauses]
    labels = [each.words if each.verb in ("is", "are") else each.text for each in clauses]
    # The compiler adds a last key for whatever the source's keys leave out.
    if isinstance(last := program.nodes[axis[-1]], Operation) and last.operator == "not":
        labels[-1] = _ANY_OTHER
    return _heading(subjects.pop().replace("today", "date")), [label.replace('"', "") for label in labels]


def _heading(words: str) -> str:
    return capitalized(words.removeprefix("the ").strip('"'))

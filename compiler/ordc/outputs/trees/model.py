"""A decision tree as plain data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from ordc.graph.nodes import NodeId

_MOST_ON_A_SHEET = 14

Check = Any
"""A condition on the values of the graph's nodes, ready for JSON. `checks` lists its forms."""

LeafKind = Literal[
    "yes",  # also a requirement that is met
    "no",  # also a yes/no outcome that is not applicable
    "value",
    "not met",
    "needs judgment",
    "not applicable",
    "gap",
    "conflict",
    "no text",
    "list",  # the answer is made of `Tree.rows`
]


@dataclass(frozen=True, slots=True)
class Point:
    """A statement, with those that spell it out."""

    text: str
    points: tuple[Point, ...] = ()
    cites: tuple[str, ...] = ()
    opens: tuple[str, ...] = ()
    """The keys of the trees that work out what it names."""


@dataclass(frozen=True, slots=True)
class Question:
    asks: Point
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Answer:
    label: str
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Leaf:
    kind: LeafKind
    says: Point
    note: str = ""
    """A sentence more, such as the reading of a gap."""
    nodes: tuple[NodeId, ...] = ()
    """Those whose values, combined as the outcome's rules are, make the answer."""


@dataclass(frozen=True, slots=True)
class Branch:
    answers: tuple[Answer, ...]
    """Any of them."""
    when: Check
    """A site takes the first branch whose check it meets."""
    to: Leaf | int | tuple[Branch, ...]
    """An end, the number of a later step, or the branches of the step's next question."""


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    questions: tuple[Question, ...]
    cites: tuple[str, ...]
    branches: tuple[Branch, ...]

    @property
    def is_long(self) -> bool:
        """Whether it may not fit on a sheet of paper."""
        listed = sum(len(question.asks.points) for question in self.questions)
        return listed + sum(len(branch.answers) for branch in self.ends()) > _MOST_ON_A_SHEET

    def ends(self) -> Iterator[Branch]:
        """The branches that lead out of it."""
        pending = list(reversed(self.branches))
        while pending:
            if isinstance((branch := pending.pop()).to, tuple):
                pending += reversed(branch.to)
            else:
                yield branch


@dataclass(frozen=True, slots=True)
class Row:
    """One of the rules in a list."""

    condition: Point | None
    unless: tuple[Point, ...]
    when: Check
    gives: tuple[Leaf, ...]
    above: tuple[int, ...] = ()
    """The numbers of the rows that directly outrank it."""


@dataclass(frozen=True, slots=True)
class Note:
    """Something that a tree takes as given, and what the law says where it is not so."""

    takes: tuple[str, ...]
    when: Check
    """It is so, or it makes no difference."""
    otherwise: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Tree:
    key: str
    """An outcome's key. That of a shared part has a hyphen, which no outcome's has."""
    node: NodeId | None
    """What it works out, unless it is a part or a rule's table."""
    title: str
    hint: str
    each: str
    """The key of the list for each of whose items it is followed, if it is."""
    cites: tuple[str, ...]
    steps: tuple[Step, ...]
    only: Leaf | None
    """Where there is no step."""
    rows: tuple[Row, ...]
    notes: tuple[Note, ...]
    meanings: tuple[Point, ...]
    """Of the names in its formulas."""
    means: Check
    """What a part works out."""
    doubts: tuple[Point, ...] = ()
    """The results that it rests on and that the law may leave unsettled."""

    @property
    def is_yes_or_no(self) -> bool:
        return all(leaf.kind in ("yes", "no") for leaf in self.leaves())

    @property
    def is_ranked(self) -> bool:
        return any(row.above for row in self.rows)

    @property
    def may_be_unsettled(self) -> bool:
        return any(
            leaf.kind in ("conflict", "no text") or (leaf.kind == "list" and leaf.note) for leaf in self.leaves()
        )

    def points(self) -> Iterator[Point]:
        """All that it says, at every depth."""
        pending = [*(leaf.says for leaf in self.leaves()), *self.meanings, *self.doubts]
        pending += (question.asks for step in self.steps for question in step.questions)
        pending += (point for row in self.rows for point in (row.condition, *row.unless) if point)
        pending += (point for note in self.notes for point in note.otherwise)
        while pending:
            yield (point := pending.pop())
            pending += point.points

    def leaves(self) -> Iterator[Leaf]:
        yield from filter(None, [self.only])
        yield from (branch.to for step in self.steps for branch in step.ends() if isinstance(branch.to, Leaf))
        yield from (leaf for row in self.rows for leaf in row.gives)

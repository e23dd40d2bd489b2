"""A decision tree as plain data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ordc.graph.nodes import NodeId

MAX_STEPS = 25

LeafKind = Literal[
    "yes",  # also a requirement that is met
    "no",  # also a yes/no outcome that is not applicable
    "value",
    "not met",
    "needs judgment",
    "not applicable",
    "gap",
    "conflict",
    "unsettled",  # the source holds no text for the day, or an answer that this one needs is in doubt
    "gathered",  # the answer is made of what the branches on the way added
    "continued",  # in `Leaf.tree`
]


@dataclass(frozen=True, slots=True)
class Check:
    """A node's value is `answer`; with `among`, whether the node's set has any of these is `answer`.

    An `answer` of `None` is met by a node that is in conflict, or for which the source holds no text.
    """

    node: NodeId
    answer: bool | None
    among: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Item:
    """An entry of a checklist, or one of the figures that an answer is chosen from."""

    text: str
    cites: tuple[str, ...]
    node: NodeId
    tree: str = ""
    """The key of the tree that works it out."""


@dataclass(frozen=True, slots=True)
class Leaf:
    id: str
    kind: LeafKind
    text: str
    cites: tuple[str, ...]
    note: str = ""
    """A sentence more, such as the reading of a gap."""
    tree: str = ""
    nodes: tuple[NodeId, ...] = ()
    """Those whose values, combined as the outcome's rules are, make the answer."""


@dataclass(frozen=True, slots=True)
class Jump:
    """Leads to a step among `Tree.parts`."""

    id: str
    number: int


@dataclass(frozen=True, slots=True)
class Branch:
    id: str
    label: str
    when: tuple[tuple[Check, ...], ...]
    """A site takes it if it meets every check of any one group."""
    adds: tuple[Item, ...]
    to: Step | Leaf | Jump


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    number: int
    question: str
    short: str
    """The question in a few words, for a drawing."""
    cites: tuple[str, ...]
    tree: str
    """The key of the tree that answers it, if one does."""
    branches: tuple[Branch, ...]


@dataclass(frozen=True, slots=True)
class Tree:
    key: str
    """An outcome's key. That of a shared part has a hyphen, which no outcome's has."""
    kind: Literal["outcome", "provision", "definition", "part"]
    title: str
    cites: tuple[str, ...]
    adds: tuple[Item, ...]
    """What every site gathers, before the first step."""
    parts: tuple[Step | Leaf, ...]
    """The start, and then each step that is jumped to. No step is given twice, and every jump leads forward."""

    def steps(self) -> Iterator[Step]:
        """In the order of their numbers."""
        pending: list[Step | Leaf | Jump] = list(reversed(self.parts))
        while pending:
            if isinstance(step := pending.pop(), Step):
                yield step
                pending += (branch.to for branch in reversed(step.branches))

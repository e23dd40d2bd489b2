"""A compiled ordinance: its nodes, and the names and notes that lead into them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from ordc.graph.calendar import Calendar
from ordc.graph.given import Facts
from ordc.graph.nodes import Decision, Fact, Fold, Gate, ItemList, Node, NodeId, Origin, Step, declared_level, inputs
from ordc.graph.units import Unit
from ordc.graph.values import Value
from ordc.graph.wording import NO_WORDS, Words

if TYPE_CHECKING:
    import networkx

Status = Literal["decided", "not_applicable", "unknown", "conflict", "by_item"]


@dataclass(frozen=True, slots=True)
class Reading:
    origin: Origin
    text: str
    about: tuple[str, ...] = ()
    """The keys of the outcomes that it is tied to; without any, it goes with its provision."""
    author: str = ""


@dataclass(frozen=True, slots=True)
class Assertion:
    """A condition stated of all sites: the relation of an `always:`, or a `claim:` with its title."""

    origin: Origin
    title: str
    test: NodeId
    each: str = ""
    """The key of the list of each of whose items it is stated."""


@dataclass(frozen=True, slots=True)
class Gap:
    """An acknowledged gap in an outcome, wherever `when` is true."""

    origin: Origin
    outcome: str
    when: NodeId
    reading: Reading
    foreign: NodeId | None = None
    """The outcome's node, where it is one of a source that this one uses."""


@dataclass(frozen=True, slots=True)
class Expectation:
    origin: Origin
    outcome: str
    form: Literal["is", "includes", "does not include", "needs", "unknown", "conflict", "verdict"]
    value: Value = None
    """For `needs`, the set of the facts' keys. For `verdict`, the verdict's JSON name, and `outcome` is empty."""
    because: tuple[str, ...] = ()
    item: tuple[tuple[str, str], ...] = ()
    """The item that it tests, as keys of lists with names of items. An outer list may be left out."""


@dataclass(frozen=True, slots=True)
class Example:
    origin: Origin
    title: str
    facts: Facts
    as_of: date | None
    expectations: tuple[Expectation, ...]


@dataclass(frozen=True, slots=True)
class Contents:
    """What belongs to the items of a list, or to those of the lists within it."""

    asked: frozenset[str]
    """The keys of facts and lists."""
    bits: int
    """The same, as a bit at the `index` of each."""
    outcomes: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Program:
    id: str
    title: str
    jurisdiction: str
    notice: str
    source_hash: str
    effective: date | None
    held_since: Mapping[str, date]
    """The first day for which there is text: of each amended provision, and under the empty address, of any."""
    calendar: Calendar
    units: Mapping[str, Unit]
    """By every spelling, in lower case, the source's own included."""
    nodes: Sequence[Node]
    """A `NodeId` is a place in this list."""
    order: Sequence[NodeId]
    """Every node, each after its inputs."""
    facts: Mapping[str, NodeId]
    definitions: Mapping[str, NodeId]
    outcomes: Mapping[str, NodeId]
    """Like the two above, by key, in the order printed."""
    positions: Mapping[str, int]
    """Every provision's address, and its place in the document."""
    parents: Mapping[str, str]
    gates: Mapping[str, Gate]
    """By address, for every provision."""
    readings: tuple[Reading, ...]
    relations: tuple[Assertion, ...]
    claims: tuple[Assertion, ...]
    gaps: tuple[Gap, ...]
    examples: tuple[Example, ...]
    lists: Mapping[str, NodeId] = field(default_factory=dict)
    calendars: Mapping[str, Calendar] = field(default_factory=dict)
    """Those of the sources that this one uses, by id."""
    words: Words = NO_WORDS

    def item_list(self, key: str) -> ItemList:
        node = self.nodes[self.lists[key]]
        assert isinstance(node, ItemList)
        return node

    def calendar_at(self, address: str) -> Calendar:
        """The calendar of the source that holds a provision. That of another source starts with its id and a colon."""
        source, colon, _ = address.partition(":")
        return self.calendars.get(source, self.calendar) if colon else self.calendar

    def nesting(self, level: str) -> tuple[str, ...]:
        """The keys of a list and of those that it lies within, outermost first."""
        return (*self.nesting(self.item_list(level).within), level) if level else ()

    def gap_in(self, gap: Gap) -> NodeId:
        return self.outcomes[gap.outcome] if gap.foreign is None else gap.foreign

    @cached_property
    def asked(self) -> Sequence[Fact | ItemList]:
        """Every fact and list, in the order declared, so that each stands at its `index`."""
        every: list[Fact | ItemList] = [*map(self.fact, self.facts), *map(self.item_list, self.lists)]
        return sorted(every, key=lambda node: node.index)

    @cached_property
    def contents(self) -> Mapping[str, Contents]:
        """By the key of each list."""
        outcomes = list(map(self.decision, self.outcomes))

        def of(key: str) -> Contents:
            asked = [node for node in self.asked if key in self.nesting(declared_level(self.nodes, node) or "")]
            decided = tuple(node.key for node in outcomes if key in self.nesting(node.each))
            return Contents(frozenset(node.key for node in asked), sum(1 << node.index for node in asked), decided)

        return {key: of(key) for key in self.lists}

    @cached_property
    def assumes(self) -> tuple[Fact | ItemList, ...]:
        return tuple(node for node in self.asked if node.is_assumed)

    @cached_property
    def summed(self) -> tuple[str, ...]:
        """The keys of the facts that the source adds up over the items of a list."""
        added = {node.value for node in self.nodes if isinstance(node, Fold) and node.operator == "sum"}
        return tuple(key for key, index in self.facts.items() if index in added and self.fact(key).each)

    @cached_property
    def requirements(self) -> tuple[str, ...]:
        return tuple(key for key in self.outcomes if self.decision(key).is_requirement)

    @cached_property
    def levels(self) -> Sequence[str]:
        """For each node, the key of the list for each of whose items it has a value; or "" for the site."""
        levels = [""] * len(self.nodes)
        depths = {level: len(self.nesting(level)) for level in ("", *self.lists)}
        for index in self.order if self.lists else ():
            level = declared_level(self.nodes, node := self.nodes[index])
            if level is None:
                level = max((levels[part] for part in inputs(node)), key=depths.__getitem__, default="")
            levels[index] = level
        return levels

    def fact(self, key: str) -> Fact:
        node = self.nodes[self.facts[key]]
        assert isinstance(node, Fact)
        return node

    def decision(self, key: str) -> Decision:
        node = self.nodes[self.outcomes[key]]
        assert isinstance(node, Decision)
        return node

    def step(self, index: NodeId) -> Step:
        node = self.nodes[index]
        assert isinstance(node, Step)
        return node

    def in_document_order(self, addresses: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(set(addresses), key=lambda address: self.positions.get(address, -1)))

    def lineage(self, address: str) -> list[str]:
        """A provision and those above it, innermost first."""
        found = []
        while address:
            found.append(address)
            address = self.parents[address]
        return found

    @cached_property
    def graph(self) -> networkx.DiGraph[NodeId]:
        """The graph of which `order` is the schedule. Deciding a site does without it."""
        from ordc.graph.network import of_nodes

        return of_nodes(self.nodes)

    def needed_by(self, roots: Iterable[NodeId]) -> list[NodeId]:
        """The roots and all that they are worked out from, each after its inputs."""
        from ordc.graph.network import upstream

        return sorted(upstream(self.graph, roots), key=self._places.__getitem__)

    def resting_on(self, roots: Iterable[NodeId]) -> list[NodeId]:
        """The roots and all that is worked out from any of them, in the same order."""
        from ordc.graph.network import downstream

        return sorted(downstream(self.graph, roots), key=self._places.__getitem__)

    def __getstate__(self) -> dict[str, object]:
        return {name: held for name, held in vars(self).items() if name != "graph"}

    @cached_property
    def _places(self) -> Mapping[NodeId, int]:
        return {node: place for place, node in enumerate(self.order)}

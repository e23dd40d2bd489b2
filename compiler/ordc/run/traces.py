"""A site and its items, each with what every node came to for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from fractions import Fraction
from typing import Any, Literal

from ordc.graph.given import EXCUSED, NEEDS_JUDGMENT, NOT_MET, Facts, Item, Ruling
from ordc.graph.nodes import Decision, Fact, ItemList
from ordc.graph.program import Program
from ordc.graph.values import Value
from ordc.run.states import State, Unknown, unknown_among

Assuming = Literal[True, False, "findings"]
"""Which `assume:` lines count: all, none, or only those of officials' findings."""

Standing = Literal["there", "supposed", "any"]
"""An item is `there` unless its list is unknown. Then one that has no fact of its own stands for `any` that the list
may have; and beside it the one unnamed item that would be assumed is `supposed`, to show what that would wait for."""


class ItemStates(Sequence[State]):
    """The states of an item's own nodes, in front of those of what it lies within."""

    def __init__(self, outer: Sequence[State]) -> None:
        self._own: dict[int, State] = {}
        self._outer = outer

    def __len__(self) -> int:
        return len(self._outer)

    def __getitem__(self, index: Any) -> Any:
        return self._own[index] if index in self._own else self._outer[index]

    def __setitem__(self, index: int, state: State) -> None:
        self._own[index] = state


@dataclass(frozen=True, slots=True, eq=False)
class Trace:
    """What every node came to for one site, or for one item of it."""

    program: Program
    facts: Facts
    """An item's own, over those given further out."""
    as_of: date
    states: list[State] | ItemStates
    """By `NodeId`. The state of a node that is for each item is in that item's trace."""
    items: dict[str, tuple[Trace, ...]] = field(default_factory=dict)
    """For each list directly within it. One that is unknown has traces that are not `there`."""
    outer: Trace | None = None
    level: str = ""
    """The key of the item's list."""
    name: str = ""
    standing: Standing = "there"
    path: str = ""
    """What stands before the key of one of its facts, such as "signs.front.". An unnamed item adds nothing."""
    place: tuple[int, ...] = ()
    """Where its facts sort among all that are missing."""

    def lineage(self) -> Iterator[Trace]:
        """It and those that it lies within, out to the site."""
        trace: Trace | None = self
        while trace:
            yield trace
            trace = trace.outer

    @property
    def names(self) -> list[tuple[str, str]]:
        """The key of the list and the name, for it and each named item that it lies within, outermost first."""
        return [(trace.level, trace.name) for trace in self.lineage() if trace.name][::-1]

    @property
    def is_there(self) -> bool:
        return all(trace.standing == "there" for trace in self.lineage())

    def at_level(self, level: str) -> list[Trace]:
        """The items of a list that lie within it; or itself, where it lies within such an item or is one."""
        traces, own = [self], self.program.nesting(self.level)
        for key in self.program.nesting(level):
            if key not in own:
                traces = [item for trace in traces for item in trace.items[key]]
        return traces

    def asked_at(self, path: str) -> tuple[Trace, Fact | ItemList]:
        """What a path of the site's `missing` or `to_confirm` asks for, and of which item."""
        key = path.rpartition(".")[2]
        node = self.program.fact(key) if key in self.program.facts else self.program.item_list(key)
        holders = self.at_level(node.each if isinstance(node, Fact) else node.within)
        return next(trace for trace in holders if trace.path + key == path), node

    def given(self, fact: Fact) -> Value:
        value: Any = self.facts[fact.key]
        checked: Value = value
        return checked

    def count_of(self, items: ItemList) -> State:
        traces = self.items[items.key]
        return Unknown(1 << items.index) if traces and traces[0].standing != "there" else Fraction(len(traces))

    def ruling_on(self, decision: Decision) -> Ruling | None:
        """The recorded ruling, from its date on."""
        ruling = self.facts.get(decision.key)
        if not isinstance(ruling, Ruling) or ruling.date > self.as_of:
            return None
        # A source that this one uses may have an outcome of the same name.
        return ruling if self.program.decision(decision.key) is decision else None

    def after_ruling(self, decision: Decision, state: State) -> State:
        if state == NEEDS_JUDGMENT and (ruling := self.ruling_on(decision)):
            return EXCUSED if ruling.granted else NOT_MET
        return state

    def lifted(self, state: State) -> State:
        """An item's state as it is seen from just outside: what the item lacks is named by its path."""
        if not isinstance(state, Unknown) or not (self.name or self.standing == "any"):
            return state
        own = state.missing & self.program.contents[self.level].bits
        named = [((*self.place, node.index), self.path + node.key) for node in _set_in(self.program, own) if self.name]
        return replace(state, missing=state.missing ^ own, of_items=state.of_items.union(named)) if own else state

    def rooted(self, state: State) -> State:
        """The same, as it is seen from the site."""
        for trace in self.lineage():
            state = trace.lifted(state)
        return state

    def for_all_it_may_be(self, state: State) -> State:
        """Where the item may not be there, nothing is known but that an outcome has no value either way."""
        doubts = [self.program.item_list(trace.level) for trace in self.lineage() if trace.standing != "there"]
        if state is None or not doubts:
            return state
        return unknown_among([state, *(Unknown(1 << items.index) for items in doubts)])

    def missing(self, state: State) -> tuple[str, ...]:
        """The paths of the facts and lists that a state waits for, in the order declared."""
        if not isinstance(state := self.rooted(state), Unknown):
            return ()
        own = [((node.index,), node.key) for node in _set_in(self.program, state.missing)]
        return tuple(path for _, path in (sorted([*own, *state.of_items]) if state.of_items else own))


def _set_in(program: Program, bits: int) -> Iterator[Fact | ItemList]:
    while bits:
        lowest = bits & -bits
        yield program.asked[lowest.bit_length() - 1]
        bits ^= lowest


def open_traces(program: Program, facts: Facts, as_of: date, assuming: Assuming) -> Trace:
    """A trace for the site and for each item, with nothing worked out yet."""
    within: dict[str, list[ItemList]] = {level: [] for level in ("", *program.lists)}
    for items in map(program.item_list, program.lists):
        within[items.within].append(items)
    site = Trace(program, facts, as_of, [Unknown()] * len(program.nodes))
    traces = [site]
    for trace in traces:
        for items in within[trace.level]:
            trace.items[items.key] = tuple(_items(trace, items, assuming is True and trace.standing != "any"))
            traces += trace.items[items.key]
    return site


def assumption_of(items: ItemList, trace: Trace) -> Literal["", "none", "one"]:
    """What a list that is left out is taken to be. Where a fact of its items is given further out, it has one."""
    return items.assumption if trace.program.contents[items.key].asked.isdisjoint(trace.facts) else "one"


def _items(outer: Trace, items: ItemList, assuming: bool) -> Iterator[Trace]:
    def item(facts: Mapping[str, Any], standing: Standing = "there", name: str = "", number: int = 0) -> Trace:
        path = f"{outer.path}{items.key}.{name}." if name else outer.path
        place = (*outer.place, items.index, number) if name else outer.place
        states = ItemStates(outer.states)
        return Trace(outer.program, facts, outer.as_of, states, {}, outer, items.key, name, standing, path, place)

    if isinstance(given := outer.facts.get(items.key), tuple):
        listed: tuple[Item, ...] = given
        yield from (item({**outer.facts, **each.facts}, "there", each.name, at) for at, each in enumerate(listed))
        return
    assumption = "" if outer.standing == "any" else assumption_of(items, outer)
    if assumption == "one":
        yield item(outer.facts, "there" if assuming else "supposed")
    if not (assumption and assuming):
        contents = outer.program.contents[items.key]
        own = {*contents.asked, *contents.outcomes}
        yield item({key: value for key, value in outer.facts.items() if key not in own}, "any")

"""A site that shows something, in the forms that people and programs take it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any

from ordc.backends.symbolic.unrolling import Lineage, Place
from ordc.base.words import listed
from ordc.graph.nodes import Constant, Fact, ItemList, NodeId, Operation, inputs
from ordc.graph.operators import COMPARISONS
from ordc.graph.program import Program
from ordc.graph.units import Unit, converts
from ordc.graph.values import DATE, Type, Value, as_given, decimal_places, members, show, write


@dataclass(frozen=True, slots=True)
class Given:
    fact: Fact
    value: Value
    unit: Unit
    """The unit to tell it in: the fact's own, or one that the source compares it in."""
    place: Place
    bare: bool = True
    """In JSON, a number goes without its unit."""

    def written(self) -> str:
        """As in a source."""
        if not isinstance(self.value, Fraction):
            return write(self.value, self.fact.type)
        return write(self.value * self.fact.type.unit.size / self.unit.size, Type("number", self.unit))

    def clause(self) -> str:
        if items := self.place.counts:
            one = f"there is {'one' if self.value else 'no'} {items.singular}"
            return one if self.value in (0, 1) else f"there are {self.value} {items.name}"
        if isinstance(self.value, frozenset) and self.value:
            chosen = [f'"{member}"' for member in members(self.value, self.fact.type)]
            return f"{self.fact.name} is {listed(chosen)}"
        return f"{self.fact.name} is {self.written()}"

    def to_json(self) -> Any:
        """As `ordc decide` reads it, to the last digit."""
        if isinstance(self.value, Fraction) and not self.bare:
            return self.written()
        return as_given(self.value, self.fact.type)


@dataclass(frozen=True)
class Witness:
    """Items are named by their numbers. A list of one item is written flat, unless a list within that item is not."""

    given: tuple[Given, ...]
    as_of: date | None = None
    """The day to ask about, where it matters."""

    def _of(self, item: Lineage) -> list[Given]:
        return [each for each in self.given if each.place.items == item]

    @cached_property
    def _sizes(self) -> dict[tuple[Lineage, ItemList], int]:
        return {(each.place.items, each.place.counts): int(str(each.value)) for each in self.given if each.place.counts}

    def _is_flat(self, outer: Lineage, items: ItemList) -> bool:
        first = (*outer, (items, 0))
        inner = (size for (item, _), size in self._sizes.items() if item[: len(first)] == first)
        return self._sizes.get((outer, items), 1) == 1 and all(size == 1 for size in inner)

    def _names(self, item: Lineage) -> list[tuple[ItemList, str]]:
        return [
            (items, str(at + 1)) for depth, (items, at) in enumerate(item) if not self._is_flat(item[:depth], items)
        ]

    def _flat(self, item: Lineage) -> Iterator[Given]:
        """The facts of a site or an item, with those of any flat list in it. Its facts tell that it has an item."""
        for each in self._of(item):
            items = each.place.counts
            inner = list(self._flat((*item, (items, 0)))) if items and self._is_flat(item, items) else []
            yield from inner or [each]

    def to_dict(self, item: Lineage = ()) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for each in self._flat(item):
            if not (items := each.place.counts):
                found[each.place.key] = each.to_json()
            elif self._is_flat(each.place.items, items):
                found[items.key] = "one"
            else:
                found[items.key] = [self.to_dict(inner) for inner in self._items(each)]
        return found

    def _items(self, count: Given) -> list[Lineage]:
        items = count.place.counts
        return (
            [(*count.place.items, (items, at)) for at in range(self._sizes[count.place.items, items])] if items else []
        )

    def _clauses(self, item: Lineage) -> Iterator[str]:
        for each in self._flat(item):
            inner = (
                [] if each.place.counts and self._is_flat(each.place.items, each.place.counts) else self._items(each)
            )
            told = [(own[-1], listed(list(self._clauses(own)))) for own in inner]
            details = "; ".join(f"for {items.singular} {at + 1}, {words}" for (items, at), words in told if words)
            yield each.clause() + (f" ({details})" if details else "")

    def site(self) -> str:
        """A phrase, such as `a site where height is 12 feet`."""
        clauses = list(self._clauses(()))
        where = f"a site where {listed(clauses)}" if clauses else "any ordinary site"
        return f"{where}, as of {show(self.as_of, DATE)}" if self.as_of else where

    def first_item(self, program: Program, level: str) -> list[tuple[ItemList, str]]:
        """The names of the first item of a list and of those that it lies within, leaving out any written flat."""
        return self._names(tuple((program.item_list(key), 0) for key in program.nesting(level)))

    def beyond(self, other: Witness) -> list[Given] | None:
        """The facts that it adds to another site; nothing if it is not that site with more facts of its own."""
        own, known = ({(each.fact.key, each.value) for each in site.given} for site in (self, other))
        added = [each for each in self.given if (each.fact.key, each.value) not in known]
        of_items = any(self._names(each.place.items) for each in added)
        if self.as_of != other.as_of or not known <= own or of_items:
            return None
        told = {each.fact.key for each in self._flat(())}
        return [each for each in added if each.fact.key in told]

    def example(self, title: str, *expectations: str) -> str:
        lines = [f"as of {show(self.as_of, DATE)}"] if self.as_of else []
        lines += [*self._lines((), False), *(f"expect {expected}" for expected in expectations)]
        return "\n  ".join([f"example: {title}", *lines])

    def _lines(self, item: Lineage, in_a_row: bool) -> Iterator[str]:
        """The `given` lines. Those of an item that has a row in a table are only for the lists within it."""
        of = of_item(self._names(item), "of")
        for each in self._of(item) if in_a_row else self._flat(item):
            if not (items := each.place.counts):
                yield from [f"given {each.fact.name} is {each.written()}"] * (not in_a_row)
            elif not each.value or (not in_a_row and self._is_flat(each.place.items, items)):
                yield f"given {items.name}{of} is {'one' if each.value else 'none'}"
            else:
                yield f"given {items.name}{of}"
                yield from _table([self._of(inner) for inner in self._items(each)])
                yield from (line for inner in self._items(each) for line in self._lines(inner, True))


def of_item(names: Sequence[tuple[ItemList, str]], word: str = "for") -> str:
    """Such as ` for stem "1" of tree "2"`."""
    return "".join(f' {"of" if at else word} {items.singular} "{name}"' for at, (items, name) in enumerate(names[::-1]))


def item_path(names: Sequence[tuple[ItemList, str]]) -> str:
    return ".".join(f"{items.key}.{name}" for items, name in names)


def _table(items: Sequence[Sequence[Given]]) -> Iterator[str]:
    cells = [{each.fact.name: each.written() for each in item if not each.place.counts} for item in items]
    names = list(dict.fromkeys(name for item in cells for name in item))
    rows = [
        ["name", *names],
        *([f'"{at}"', *(item.get(name, "") for name in names)] for at, item in enumerate(cells, 1)),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return (f"  | {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def dated(witness: Witness | None) -> dict[str, Any]:
    """The keys that a witness adds to a finding in JSON."""
    day = {"as_of": witness.as_of.isoformat()} if witness and witness.as_of else {}
    return {"witness": witness.to_dict() if witness else {}} | day


def thresholds(program: Program, nodes: Iterable[NodeId]) -> Iterator[tuple[Fact, Constant]]:
    """Each number or date that a fact is directly compared with."""
    for index in nodes:
        if isinstance(node := program.nodes[index], Operation) and node.operator in COMPARISONS:
            one, other = (program.nodes[side] for side in inputs(node))
            for fact, edge in ((one, other), (other, one)):
                if isinstance(fact, Fact) and isinstance(edge, Constant) and isinstance(edge.value, Fraction | date):
                    yield fact, edge


def unit_written(program: Program, edge: Constant) -> Unit:
    """Acres, for `1 acre`, though the graph holds it in square feet."""
    unit = program.units.get(re.sub(r"^[\d\s.,/]+", "", edge.origin.wording).casefold())
    return unit if unit and unit.dimension == edge.type.unit.dimension else edge.type.unit


def plainest_unit(program: Program, fact: Fact, value: Value, others: Iterable[Unit]) -> Unit:
    """Of the fact's own and the `others`; or any in which the value has a last digit, as 6 feet 10 inches has."""

    def digits(unit: Unit) -> float:
        assert isinstance(value, Fraction)
        number = value * fact.type.unit.size / unit.size
        places = decimal_places(number)
        return float("inf") if places is None else len(str(abs(number) * 10**places).strip("0"))

    if not isinstance(value, Fraction):
        return fact.type.unit
    best = min([fact.type.unit, *others], key=digits)
    alike = (unit for unit in program.units.values() if converts(unit, best) and digits(best) == float("inf"))
    return min([best, *alike], key=digits)

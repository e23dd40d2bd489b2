"""A site that shows something, in the forms that people and programs take it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Any

from ordc.base.words import listed
from ordc.graph.nodes import COMPARISONS, Constant, Fact, NodeId, Operation, inputs
from ordc.graph.program import Program
from ordc.graph.units import Unit
from ordc.graph.values import DATE, Type, Value, as_given, decimal_places, members, show, write


@dataclass(frozen=True, slots=True)
class Given:
    fact: Fact
    value: Value
    unit: Unit
    """The unit to tell it in: the fact's own, or one that the source compares it in."""
    bare: bool = True
    """In JSON, a number goes without its unit."""

    def written(self) -> str:
        """As in a source."""
        if not isinstance(self.value, Fraction):
            return write(self.value, self.fact.type)
        return write(self.value * self.fact.type.unit.size / self.unit.size, Type("number", self.unit))

    def clause(self) -> str:
        if isinstance(self.value, frozenset) and self.value:
            chosen = [f'"{member}"' for member in members(self.value, self.fact.type)]
            return f"{self.fact.name} is {listed(chosen)}"
        return f"{self.fact.name} is {self.written()}"

    def to_json(self) -> Any:
        """As `ordc decide` reads it, to the last digit."""
        if isinstance(self.value, Fraction) and not self.bare:
            return self.written()
        return as_given(self.value, self.fact.type)


@dataclass(frozen=True, slots=True)
class Witness:
    given: tuple[Given, ...]
    as_of: date | None = None
    """The day to ask about, where it matters."""

    def to_dict(self) -> dict[str, Any]:
        return {each.fact.key: each.to_json() for each in self.given}

    def site(self) -> str:
        """A phrase, such as `a site where height is 12 feet`."""
        clauses = [each.clause() for each in self.given]
        where = f"a site where {listed(clauses)}" if clauses else "any ordinary site"
        return f"{where}, as of {show(self.as_of, DATE)}" if self.as_of else where

    def beyond(self, other: Witness) -> list[Given] | None:
        """The facts that it adds to another site; nothing if it is not that site with more facts."""
        own, known = ({(each.fact.key, each.value) for each in site.given} for site in (self, other))
        if self.as_of != other.as_of or not known <= own:
            return None
        return [each for each in self.given if (each.fact.key, each.value) not in known]

    def example(self, title: str, *expectations: str) -> str:
        lines = [f"as of {show(self.as_of, DATE)}"] if self.as_of else []
        lines += [f"given {each.fact.name} is {each.written()}" for each in self.given]
        return "\n  ".join([f"example: {title}", *lines, *(f"expect {expected}" for expected in expectations)])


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


def plainest_unit(fact: Fact, value: Value, others: Iterable[Unit]) -> Unit:
    def digits(unit: Unit) -> float:
        assert isinstance(value, Fraction)
        number = value * fact.type.unit.size / unit.size
        places = decimal_places(number)
        return float("inf") if places is None else len(str(abs(number) * 10**places).strip("0"))

    return min([fact.type.unit, *others], key=digits) if isinstance(value, Fraction) else fact.type.unit

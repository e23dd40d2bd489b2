"""How a fact's column is laid out for a plan, and the state that it gives the fact."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import polars as pl

from ordc.backends.polars.algebra import COLUMNS
from ordc.backends.polars.numbers import Number, Printed
from ordc.backends.polars.render import WORD
from ordc.backends.polars.terms import FALSE, TRUE, Vector, column, derive, equal, whole
from ordc.backends.symbolic.algebra import Values
from ordc.backends.symbolic.states import State, calm, certain
from ordc.graph.nodes import Constant, Fact, Node, NodeId, Operation, Step, inputs
from ordc.graph.operators import COMPARISONS
from ordc.graph.program import Program


@dataclass(frozen=True, slots=True)
class Layout:
    """All that a plan needs to know of a column. Chunks with the same layouts share a plan."""

    some_absent: bool = False
    some_none: bool = False
    scale: Fraction = Fraction(1)
    low: int = 0
    high: int = 1
    floats: bool = False


def part(fact: Fact, name: str | int = 0) -> str:
    """The name of one of a fact's working columns: `absent`, `none`, or the number of a word of its value."""
    return f"{fact.key} {name}"


def given(fact: Fact, layout: Layout | None) -> tuple[Vector, State]:
    """The rows that leave a fact out, and what the others state. With no layout, all leave it out."""
    if layout is None:
        return TRUE, certain(COLUMNS, COLUMNS.merge([], fact.type.kind))
    none = column(part(fact, "none")) if layout.some_none else FALSE
    stated = State(_value(fact, layout), none, calm(COLUMNS))
    return column(part(fact, "absent")) if layout.some_absent else FALSE, stated


def counted(key: str, layout: Layout | None) -> tuple[Vector, Vector]:
    """The rows that say that a list has no item, and that it has one."""
    return (column(f"{key} none"), column(f"{key} one")) if layout else (FALSE, FALSE)


def _value(fact: Fact, layout: Layout) -> Values:
    numbered = enumerate(fact.type.choices)
    first = column(part(fact), layout.low, layout.high)
    match fact.type.kind:
        case "boolean":
            return first
        case "choice":
            return {name: equal(first, whole(place)) for place, name in numbered}
        case "set":
            return {name: derive(_has, column(part(fact, at // WORD)), settings=(at % WORD,)) for at, name in numbered}
        case _:
            return Printed(layout.scale, first) if layout.floats else Number(layout.scale, first)


def _has(word: pl.Expr, bit: int) -> pl.Expr:
    return (word & (1 << bit)) != 0


def only_compared(program: Program, needed: Sequence[NodeId]) -> set[str]:
    """The facts that are never more than compared with a constant, for which floats are exact as they stand."""
    behind: dict[NodeId, Node] = {}
    calculated = set[str]()
    for index in needed:
        node = program.nodes[index]
        if isinstance(node, Fact) and node.stand_in is not None:
            calculated.add(node.key)
        behind[index] = behind[node.argument] if isinstance(node, Step) else node
        used = [behind[argument] for argument in inputs(node)]
        is_test = isinstance(node, Operation) and node.operator in (*COMPARISONS, "present")
        varying = [each for each in used if not (isinstance(each, Constant) and each.value is not None)]
        if not isinstance(node, Step) and not (is_test and len(varying) == 1):
            calculated |= {each.key for each in used if isinstance(each, Fact)}
    return set(program.facts) - calculated

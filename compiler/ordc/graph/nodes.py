"""The seven kinds of node.

Units, tables, exemptions and ranking are lowered before this point, so a back end needs only these. What each
kind means when facts are missing is defined by `ordc.run.evaluate`.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ordc.base.diagnostics import Span
from ordc.graph.values import Type, Value, show

NodeId = int

Operator = Literal[
    "add", "subtract", "multiply", "divide", "greatest", "least",
    "convert",  # multiplies by a constant, and only changes the unit
    "round_nearest", "round_up", "round_down",  # to a multiple of the second argument, a positive constant
    "add_days", "add_months", "add_business_days",  # to a date; the count may be negative and must be whole
    "days_between",  # the first date less the second
    "today",
    "less", "at_most", "more", "at_least", "equal", "unequal",
    "among",  # a choice is in a constant set
    "overlaps", "disjoint",  # a set and a constant set
    "is_yes",  # a yes/no value that may be None
    "present",  # a value is not None
    "not",
]  # fmt: skip
"""Given `None`, an operator that yields yes or no yields no, and any other yields `None`. `not` never gets it."""

ORDERINGS: tuple[Operator, ...] = ("less", "at_most", "more", "at_least")
COMPARISONS: tuple[Operator, ...] = (*ORDERINGS, "equal", "unequal", "among", "overlaps", "disjoint")

Role = Literal["definition", "provision", "only", "in force", "exempt", "apply"]
Combination = Literal["agree", "greatest", "least", "union"]


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a node comes from. One that the compiler makes has the origin of the line that called for it."""

    address: str
    span: Span
    wording: str


@dataclass(frozen=True, slots=True)
class Constant:
    type: Type
    origin: Origin
    value: Value


@dataclass(frozen=True, slots=True)
class Fact:
    type: Type
    origin: Origin
    name: str
    key: str
    index: int
    """Its place among the facts, in the order declared."""
    question: str
    judge: str = ""
    assumption: Constant | None = None
    low: Fraction | None = None
    high: Fraction | None = None

    def refuses(self, number: Fraction) -> str:
        """Why the fact cannot be this number, if it cannot."""
        if self.low is not None and number < self.low:
            return f"it is at least {show(self.low, self.type)}" if self.low else "it cannot be negative"
        if self.high is not None and number > self.high:
            return f"it is at most {show(self.high, self.type)}"
        return "it is a whole number" if self.type.whole and number.denominator != 1 else ""


@dataclass(frozen=True, slots=True)
class Operation:
    type: Type
    origin: Origin
    operator: Operator
    arguments: tuple[NodeId, ...]


@dataclass(frozen=True, slots=True)
class Junction:
    """`and` or `or` over conditions, none of which can be `None`. One that settles it hides any fault in the rest."""

    type: Type
    origin: Origin
    operator: Literal["all", "any"]
    arguments: tuple[NodeId, ...]


@dataclass(frozen=True, slots=True)
class Lookup:
    """A table. With full facts exactly one condition on each axis holds, and they pick a cell."""

    type: Type
    origin: Origin
    axes: tuple[tuple[NodeId, ...], ...]
    cells: tuple[NodeId, ...]
    """In the order of `itertools.product(*axes)`."""


@dataclass(frozen=True, slots=True)
class Step:
    """Its argument's value, under a name that explanations and trees show.

    An `exempt` or `apply` step is true when its line is in play and holds; an `only` or `in force` step when its
    condition holds; a `provision` step when the provision that it names is in play.
    """

    type: Type
    origin: Origin
    role: Role
    name: str
    """A definition's name, a provision's address, or the provisions that a line acts on, in words."""
    argument: NodeId
    when: NodeId | None = None
    """The condition written on an `exempt:` or `apply:` line, if it has one. It is part of `argument`."""


@dataclass(frozen=True, slots=True)
class Bar:
    """One `only:`, `in force:` or `exempt:` line as it bears on a provision."""

    line: NodeId
    passes: NodeId
    """The line, taken alone, leaves the provision in play."""
    lifts: tuple[NodeId, ...]
    """The `apply` steps that lift it here."""
    clear: NodeId
    """It passes, or it is lifted."""


@dataclass(frozen=True, slots=True, eq=False)
class Gate:
    """What keeps a provision in play. Provisions with the same bars share one."""

    test: NodeId
    """The outer gate's test holds and every bar is clear."""
    bars: tuple[Bar, ...] = ()
    outer: Gate | None = None


@dataclass(frozen=True, slots=True)
class Rule:
    origin: Origin
    gate: Gate
    condition: NodeId
    """Its `when`, and that what its value needs is there."""
    holds: NodeId
    """It is in play and its condition is true."""
    wins: NodeId
    """It holds, and no rule that outranks it does."""
    value: NodeId
    when: NodeId | None = None
    """The condition as written, if it has one. It is part of `condition`."""
    outranked_by: tuple[int, ...] = ()
    """The rules directly above it, by their places in `Decision.rules`."""
    otherwise: bool = False
    limit: Fraction | None = None
    """Under `the greatest`, a number that its value never exceeds; under `the least`, never falls below."""
    requirement: NodeId | None = None
    """The condition of a `require:`."""
    measures: tuple[NodeId, ...] = ()
    """The comparisons in it, of what is provided with what is required, that can fall short."""
    judge: str = ""
    """Who may excuse a shortfall."""


@dataclass(frozen=True, slots=True)
class Unheld:
    """While `when` is true, the source holds no text of this provision (or, with no address, of any)."""

    when: NodeId
    address: str


@dataclass(frozen=True, slots=True)
class Decision:
    """An outcome."""

    type: Type
    origin: Origin
    name: str
    key: str
    label: str
    combination: Combination
    rules: tuple[Rule, ...]
    """In the order printed."""
    some_rule_holds: NodeId
    unheld: tuple[Unheld, ...] = ()


Node = Constant | Fact | Operation | Junction | Lookup | Step | Decision


def inputs(node: Node) -> tuple[NodeId, ...]:
    """The nodes that a node's value and citations are worked out from."""
    match node:
        case Operation() | Junction():
            return node.arguments
        case Constant() | Fact():
            return ()
        case Step():
            return (node.argument,)
        case Lookup():
            return (*(condition for axis in node.axes for condition in axis), *node.cells)
        case Decision():
            parts = (part for rule in node.rules for part in (rule.gate.test, rule.holds, rule.wins, rule.value))
            return (*parts, node.some_rule_holds, *(unheld.when for unheld in node.unheld))


def bars(gate: Gate | None, up_to: Gate | None = None) -> Iterator[Bar]:
    """Every bar of a gate and of those around it, leaving out `up_to` and those around that."""
    while gate is not None and gate is not up_to:
        yield from gate.bars
        gate = gate.outer

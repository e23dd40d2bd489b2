"""The nine kinds of node.

Units, tables, exemptions and ranking are lowered before this point, so a back end needs only these. What each
kind means when facts are missing is defined by `ordc.run.evaluate`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, assert_never

from ordc.base.diagnostics import Span
from ordc.graph.operators import Operator
from ordc.graph.values import Type, Value, show
from ordc.graph.wording import NO_WORDS, Words

NodeId = int

Role = Literal["definition", "provision", "only", "in force", "exempt", "apply"]
Combination = Literal["agree", "greatest", "least", "union"]
Folding = Literal["sum", "greatest", "least", "average", "count", "any", "all"]


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a node comes from. One that the compiler makes has the origin of the line that called for it."""

    address: str
    span: Span
    wording: str
    file: tuple[str, int] | None = None
    """Of a chapter or a used source: its file's name, and how many of the lines before `span` are other files'."""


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
    """Its place among the facts and lists, in the order declared."""
    question: str
    judge: str = ""
    assumption: Constant | None = None
    low: Fraction | None = None
    high: Fraction | None = None
    stand_in: NodeId | None = None
    """What it is assumed to be, where that is another fact or a definition and not a constant."""
    each: str = ""
    """The key of the list for each of whose items it is given."""
    words: Words = NO_WORDS
    asked_when: NodeId | None = None
    """The `unless` of its `assume:`. Once that is known to hold, nothing is assumed and the fact is asked for."""

    @property
    def is_assumed(self) -> bool:
        return self.assumption is not None or self.stand_in is not None

    def refuses(self, number: Fraction) -> str:
        """Why the fact cannot be this number, if it cannot."""
        if self.low is not None and number < self.low:
            return f"it is at least {show(self.low, self.type)}" if self.low else "it cannot be negative"
        if self.high is not None and number > self.high:
            return f"it is at most {show(self.high, self.type)}"
        return "it is a whole number" if self.type.whole and number.denominator != 1 else ""


@dataclass(frozen=True, slots=True)
class ItemList:
    """A `list:`. Its value is the number of its items."""

    type: Type
    origin: Origin
    name: str
    key: str
    index: int
    """Its place among the facts and lists, in the order declared."""
    question: str
    singular: str
    within: str = ""
    """The key of the list in each of whose items it lies."""
    assumption: Literal["", "none", "one"] = ""
    words: Words = NO_WORDS

    @property
    def is_assumed(self) -> bool:
        return bool(self.assumption)


@dataclass(frozen=True, slots=True)
class Fold:
    """One value from those of a list's items. An item is left out unless `keep` holds and its `value` is not `None`.

    Over no item, `sum` and `count` give 0, `any` no, `all` yes, and the others `None`.
    """

    type: Type
    origin: Origin
    operator: Folding
    over: NodeId
    """An `ItemList`."""
    value: NodeId
    """A number or a date, in the fold's own unit; for `count`, `any` and `all`, a condition."""
    keep: NodeId
    """Its `where`, and that what the value and the test need is there."""
    where: NodeId | None = None
    """The condition as written, if it has one. It is part of `keep`."""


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
    words: Words = NO_WORDS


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
    each: str = ""
    """The key of the list for each of whose items it is decided."""
    words: Words = NO_WORDS

    @property
    def is_requirement(self) -> bool:
        return any(rule.requirement is not None for rule in self.rules)


Node = Constant | Fact | ItemList | Operation | Junction | Lookup | Fold | Step | Decision


def inputs(node: Node) -> tuple[NodeId, ...]:
    """The nodes that a node's value and citations are worked out from."""
    match node:
        case Operation() | Junction():
            return node.arguments
        case Constant() | ItemList():
            return ()
        case Fact():
            return tuple(part for part in (node.stand_in, node.asked_when) if part is not None)
        case Step():
            return (node.argument,)
        case Lookup():
            return (*(condition for axis in node.axes for condition in axis), *node.cells)
        case Fold():
            return (node.over, node.keep, node.value)
        case Decision():
            parts = (part for rule in node.rules for part in (rule.gate.test, rule.holds, rule.wins, rule.value))
            return (*parts, node.some_rule_holds, *(unheld.when for unheld in node.unheld))
        case _:
            assert_never(node)


def declared_level(nodes: Sequence[Node], node: Node) -> str | None:
    """The key of the list for each of whose items a node has a value, or "" for the site.

    It is `None` for a node that simply takes the innermost level of its inputs.
    """
    match nodes[node.over] if isinstance(node, Fold) else node:
        case Fact(each=level) | Decision(each=level) | ItemList(within=level):
            return level
        case Constant():
            return ""
        case _:
            return None


def bars(gate: Gate | None, up_to: Gate | None = None) -> Iterator[Bar]:
    """Every bar of a gate and of those around it, leaving out `up_to` and those around that."""
    while gate is not None and gate is not up_to:
        yield from gate.bars
        gate = gate.outer

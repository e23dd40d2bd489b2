"""What is particular to a table: its facts are columns, and a row is a site with at most one item in any list.

`ordc.run.traces` defines which items a site has, and `ordc.run.folds` what they come to.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction

from ordc.backends.polars.algebra import COLUMNS
from ordc.backends.polars.arithmetic import calculate
from ordc.backends.polars.inputs import Layout, counted, given
from ordc.backends.polars.terms import FALSE, TRUE, Vector, any_of, mask
from ordc.backends.symbolic.algebra import Members, Values
from ordc.backends.symbolic.evaluation import Evaluation
from ordc.backends.symbolic.operations import Calculation, junction
from ordc.backends.symbolic.states import State, calm, choose, gathered, pick, side_by_side, unknown
from ordc.graph.nodes import Fact, Fold, ItemList, NodeId
from ordc.graph.program import Program
from ordc.run.traces import Assuming

_ZERO, _ONE = (COLUMNS.scalar(Fraction(number)) for number in (0, 1))


@dataclass(frozen=True, slots=True)
class Table:
    program: Program
    layouts: Mapping[str, Layout]
    as_of: date
    assuming: Assuming = True
    citing: bool = False
    named: Collection[str] = ()
    """The facts and lists that are named where they are missing."""

    def states(self, key: str) -> Vector:
        """The rows that give a fact or a list."""
        if key in self.program.lists:
            return any_of(counted(key, self.layouts.get(key)))
        return ~given(self.program.fact(key), self.layouts.get(key))[0]


class _Outward(dict[NodeId, State]):
    """An item's states, in front of those of what it lies within."""

    def __init__(self, outer: Mapping[NodeId, State]) -> None:
        super().__init__()
        self._outer = outer

    def __missing__(self, index: NodeId) -> State:
        return self._outer[index]


class Rows(Evaluation):
    """The sites; or in each, the unnamed item of a list, or the item that stands for any that it may have."""

    def __init__(
        self,
        table: Table,
        outer: Rows | None = None,
        level: str = "",
        own: Vector = TRUE,
        there: Vector = TRUE,
        stands_for_any: bool = False,
    ) -> None:
        """`own` is where what it lies within has this item, and `there` where that is no mere supposition."""
        super().__init__(COLUMNS, table.program, table.citing)
        self.table, self.outer, self.level, self.stands_for_any = table, outer, level, stands_for_any
        self.own, self.own_there = own, there
        self.active: Vector = own & outer.active if outer else own
        self.there: Vector = own & there & outer.there if outer else there
        self.states = _Outward(outer.states) if outer else {}
        within = (items for items in map(self.program.item_list, self.program.lists) if items.within == level)
        self.items = {items.key: self._items(items) for items in within}

    def describes(self, key: str) -> Vector:
        """The rows that give some fact of a list's items."""
        return (
            FALSE if self.stands_for_any else any_of(map(self.table.states, sorted(self.program.contents[key].asked)))
        )

    def taken(self, items: ItemList) -> tuple[Vector, Vector]:
        """The rows that leave a list out, and are taken to have no item, and one."""
        if self.stands_for_any:
            return FALSE, FALSE
        left_out, one = ~self.table.states(items.key), self.describes(items.key) | mask(items.assumption == "one")
        return left_out & ~one & mask(items.assumption == "none"), left_out & one

    def _items(self, items: ItemList) -> list[Rows]:
        assuming = mask(self.table.assuming is True)
        none, one = counted(items.key, None if self.stands_for_any else self.table.layouts.get(items.key))
        no_item, one_item = self.taken(items)
        open_list = ~none & ~one & ~((no_item | one_item) & assuming)
        kinds = [(one | one_item, one | assuming, False), (open_list, FALSE, True)]
        return [Rows(self.table, self, items.key, *kind) for kind in kinds if kind[0] is not FALSE]

    def at_level(self, level: str) -> list[Rows]:
        found = [self]
        for key in self.program.nesting(level):
            found = [item for rows in found for item in rows.items[key]]
        return found

    def run(self, needed: Iterable[NodeId]) -> None:
        """`needed` has each node after its inputs."""
        levels = {level: self.at_level(level) for level in ("", *self.program.lists)}
        for index in needed:
            for rows in levels[self.program.levels[index]]:
                if index not in rows.states:
                    rows.states[index] = rows.state(index)

    def _name(self, key: str) -> str:
        return key if key in self.table.named and not self.stands_for_any else ""

    def fact(self, node: Fact) -> State:
        kind, assuming = node.type.kind, self.table.assuming
        absent, stated = given(node, None if self.stands_for_any else self.table.layouts.get(node.key))
        instead = replace(unknown(COLUMNS, kind, self._name(node.key)), value=stated.value)
        if (assuming == "findings" and node.judge) or (assuming is True and not self.stands_for_any):
            instead = self.assumed(node, instead)
        return choose(COLUMNS, absent, instead, stated, kind)

    def calculate(
        self, index: NodeId, operator: Calculation, values: Sequence[Values], known: Vector
    ) -> tuple[Values, Vector]:
        calendar = self.program.calendar_at(self.program.nodes[index].origin.address)
        return calculate(operator, values, calendar, self.table.as_of)

    def listed(self, node: ItemList | Fold) -> State:
        if isinstance(node, Fold):
            return self._fold(node)
        items = self.items[node.key]
        one = any_of(item.own for item in items if not item.stands_for_any)
        count = State(COLUMNS.merge([(~one, _ZERO), (one, _ONE)], "number"), FALSE, calm(COLUMNS))
        is_open = any_of(item.own for item in items if item.stands_for_any)
        return choose(COLUMNS, is_open, unknown(COLUMNS, "number", self._name(node.key)), count, "number")

    def _fold(self, node: Fold) -> State:
        items = self.program.nodes[node.over]
        assert isinstance(items, ItemList)
        shares = []
        for item in self.items[items.key]:
            value = item.states[node.value]
            is_there = State(item.own & ~value.none, FALSE, self.states[node.over].trouble.only(item.own & ~value.none))
            shares.append((junction(COLUMNS, "all", [item.states[node.keep], is_there]), value))
        if node.operator == "all":
            failing = [_both(kept, replace(value, value=~value.value)) for kept, value in shares]
            found = junction(COLUMNS, "any", failing)
            return replace(found, value=~found.value)
        if node.operator == "any":
            return junction(COLUMNS, "any", [_both(*share) for share in shares])
        if node.operator == "count":
            shares = [(_both(*share), State(_ONE, FALSE, calm(COLUMNS))) for share in shares]
        return _combined(node, shares)

    def seen(self, state: State) -> State:
        """An item's state, for its site. Where it may not be there, nothing is known but that it has no value."""
        doubtful = self.active & ~self.there & ~state.none
        missing: list[Members] = [state.trouble.missing]
        rows = self
        while rows.outer:
            missing += [{name: ~rows.own_there}] if (name := rows.outer._name(rows.level)) else []
            rows = rows.outer
        waiting = replace(calm(COLUMNS), unknown=doubtful, missing=COLUMNS.restricted(COLUMNS.union(missing), doubtful))
        trouble = side_by_side(COLUMNS, [state.trouble.only(self.there), waiting])
        return State(state.value, state.none | ~self.active, trouble)

    def outcome(self, index: NodeId) -> State:
        """For the sites, where they assume, and so have no more than one item."""
        if not (level := self.program.levels[index]):
            return self.states[index]
        items, kind = self.at_level(level), self.program.nodes[index].type.kind
        states = [item.seen(item.states[index]) for item in items]
        found = pick(COLUMNS, ((item.active, state) for item, state in zip(items, states, strict=True)), kind)
        trouble = side_by_side(COLUMNS, [state.trouble for state in states])
        return State(found.value, found.none | ~any_of(item.active for item in items), trouble)


def _both(one: State, other: State) -> State:
    return junction(COLUMNS, "all", [one, other])


def _combined(node: Fold, shares: Sequence[tuple[State, State]]) -> State:
    """An item that is surely kept is its list's only one."""
    kind, adds = node.type.kind, node.operator in ("sum", "count")
    sure = [(kept.yes & value.known, value.value) for kept, value in shares]
    nothing = ~any_of(where for where, _ in sure)
    certain, waiting = [], []
    for kept, value in shares:
        idle = value.known & COLUMNS.equal(value.value, _ZERO, kind) if adds else FALSE
        undecided = ~kept.no & ~(kept.yes & value.known) & ~idle
        certain.append(value.trouble.keeping(FALSE, undecided & kept.yes))
        waiting += [kept.trouble.only(undecided), value.trouble.only(undecided)]
    blocked = gathered(COLUMNS, certain)
    trouble = side_by_side(COLUMNS, [blocked, gathered(COLUMNS, waiting).only(~blocked.anywhere)])
    if adds:
        return State(COLUMNS.merge([(nothing, _ZERO), *sure], kind), FALSE, trouble)
    return State(COLUMNS.merge(sure, kind), nothing & ~trouble.anywhere, trouble)

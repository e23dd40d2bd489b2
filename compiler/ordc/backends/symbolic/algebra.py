"""What a back end supplies. Polars has a row for each site, Z3 a formula over all of them, and a tree a path."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

from ordc.graph.values import Kind, Value

Mask: TypeAlias = Any
"""Some of the sites. It has `&`, `|` and `~`, which give back `Algebra.yes` and `Algebra.no` themselves wherever that
is plain, so that a doubt which cannot arise costs nothing."""

Values: TypeAlias = Any
"""A value for each site. Yes or no is a `Mask`, a set is `Members`, and any other is the back end's own."""

Members = Mapping[str, Mask]
"""Where each name is in a set."""


class Algebra(ABC):
    yes: Mask
    no: Mask

    @abstractmethod
    def scalar(self, value: Fraction | date | time | str) -> Values: ...

    @abstractmethod
    def merge_scalars(self, options: Sequence[tuple[Mask, Values]], kind: Kind) -> Values:
        """The value whose mask holds. At most one does; where none does, anything."""

    @abstractmethod
    def equal_scalars(self, left: Values, right: Values, kind: Kind) -> Mask: ...

    @abstractmethod
    def less(self, left: Values, right: Values) -> Mask: ...

    def untold(self) -> Mask | None:
        """A mask that leaves its sites to the interpreter, if the back end can do that."""
        return None

    def any(self, masks: Iterable[Mask]) -> Mask:
        return reduce(operator.or_, dict.fromkeys(masks), self.no)

    def all(self, masks: Iterable[Mask]) -> Mask:
        return reduce(operator.and_, dict.fromkeys(masks), self.yes)

    def firsts(self, masks: Iterable[Mask]) -> list[Mask]:
        """Each mask, where none before it holds."""
        found, earlier = [], self.no
        for mask in masks:
            found.append(mask & ~earlier)
            earlier |= mask
        return found

    def constant(self, value: Value, kind: Kind) -> Values:
        match value:
            case None:
                return self.merge([], kind)
            case bool():
                return self.yes if value else self.no
            case frozenset():
                return dict.fromkeys(sorted(value), self.yes)
            case _:
                return self.scalar(value)

    def merge(self, options: Iterable[tuple[Mask, Values]], kind: Kind) -> Values:
        """The value whose mask holds. At most one does."""
        options = [(where, value) for where, value in options if where is not self.no]
        if len(options) == 1:
            return options[0][1]
        if kind == "boolean":
            return self.any(where & value for where, value in options)
        if kind == "set":
            return self.union(self.restricted(value, where) for where, value in options)
        return self.merge_scalars(options, kind)

    def equal(self, left: Values, right: Values, kind: Kind) -> Mask:
        if kind == "boolean":
            return self.yes if left is right else (left & right) | (~left & ~right)
        if kind == "set":
            return self.is_subset(left, right) & self.is_subset(right, left)
        return self.equal_scalars(left, right, kind)

    def extreme(self, left: Values, right: Values, kind: Kind, greatest: bool) -> Values:
        beaten = self.less(left, right) if greatest else self.less(right, left)
        return self.merge([(~beaten, left), (beaten, right)], kind)

    def restricted(self, members: Members, where: Mask) -> Members:
        if where is self.yes:
            return members
        return {name: both for name in members if (both := members[name] & where) is not self.no}

    def union(self, sets: Iterable[Members]) -> Members:
        found: dict[str, list[Mask]] = {}
        for members in sets:
            for name, where in members.items():
                found.setdefault(name, []).append(where)
        return {name: self.any(masks) for name, masks in found.items()}

    def overlaps(self, left: Members, right: Members) -> Mask:
        fewer, more = sorted((left, right), key=len)
        return self.any(where & more.get(name, self.no) for name, where in fewer.items())

    def is_subset(self, part: Members, entire: Members) -> Mask:
        return self.all(~where | entire.get(name, self.no) for name, where in part.items())

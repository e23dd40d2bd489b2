"""Sets of sites, as ordered decision diagrams, for telling which branches can be reached.

A region may hold too many sites but never too few, so an empty one is a proof.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

Region = int

NOWHERE: Region = 0
ANYWHERE: Region = 1

_MOST_EFFORT, _LEAST_EFFORT = 15_000, 40
_DEPTH = 200


class _TooIntricateError(Exception):
    pass


class Regions:
    def __init__(self, budget: int) -> None:
        """Once `budget` steps of work are spent, only simple regions are still worked out exactly."""
        self._budget = budget
        self._splits: list[tuple[int, tuple[Region, ...]]] = [(-1, ()), (-1, ())]
        self._known: dict[tuple[int, tuple[Region, ...]], Region] = {}
        self._merged: tuple[dict[tuple[Region, Region], Region], ...] = ({}, {})
        self._stop_at = 0

    def cells(self, count: int) -> list[Region]:
        """The sites in each cell of a new variable, which depends on no other."""
        level = len(self._splits)
        return [self._split(level, tuple(int(other == cell) for other in range(count))) for cell in range(count)]

    def both(self, one: Region, other: Region) -> Region:
        return self._attempt(NOWHERE, one, other, failing=other)

    def either(self, one: Region, other: Region) -> Region:
        return self._attempt(ANYWHERE, one, other, failing=ANYWHERE)

    def all(self, regions: Iterable[Region]) -> Region:
        return reduce(self.both, regions, ANYWHERE)

    def any(self, regions: Iterable[Region]) -> Region:
        return reduce(self.either, regions, NOWHERE)

    def _attempt(self, settling: Region, one: Region, other: Region, failing: Region) -> Region:
        self._stop_at = self._budget - (_MOST_EFFORT if self._budget > 0 else _LEAST_EFFORT)
        try:
            return self._merge(settling, one, other, _DEPTH)
        except _TooIntricateError:
            return failing

    def _split(self, level: int, parts: tuple[Region, ...]) -> Region:
        if parts.count(parts[0]) == len(parts):
            return parts[0]
        region = self._known.setdefault((level, parts), len(self._splits))
        if region == len(self._splits):
            self._splits.append((level, parts))
        return region

    def _merge(self, settling: Region, one: Region, other: Region, depth: int) -> Region:
        if one > other:
            one, other = other, one
        if one <= ANYWHERE or one == other:
            return one if one == settling else other
        merged = self._merged[settling]
        if (found := merged.get((one, other))) is not None:
            return found
        (level, parts), (other_level, other_parts) = self._splits[one], self._splits[other]
        self._budget -= max(len(parts), len(other_parts))
        if self._budget < self._stop_at or not depth:
            raise _TooIntricateError
        # The latest variable goes on top, so that adding a condition to a region seldom rebuilds it.
        if level > other_level:
            other_parts = (other,) * len(parts)
        elif level < other_level:
            level, parts = other_level, (one,) * len(other_parts)
        below = [self._merge(settling, a, b, depth - 1) for a, b in zip(parts, other_parts, strict=True)]
        merged[one, other] = found = self._split(level, tuple(below))
        return found

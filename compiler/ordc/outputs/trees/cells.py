"""Sets of the answers to one question. Each answer has a number, and is called a cell."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise


@dataclass(frozen=True, slots=True)
class Cells:
    """Held as the bits of a number, since a table with thousands of rows has thousands of large sets."""

    _bits: int = 0

    @staticmethod
    def of(cells: Iterable[int]) -> Cells:
        return Cells(sum(1 << cell for cell in cells))

    @staticmethod
    def span(start: int, stop: int) -> Cells:
        return Cells((1 << stop) - (1 << start))

    def __and__(self, other: Cells) -> Cells:
        return Cells(self._bits & other._bits)

    def __or__(self, other: Cells) -> Cells:
        return Cells(self._bits | other._bits)

    def __sub__(self, other: Cells) -> Cells:
        return Cells(self._bits & ~other._bits)

    def __bool__(self) -> bool:
        return bool(self._bits)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __iter__(self) -> Iterator[int]:
        left = self._bits
        while left:
            yield (left & -left).bit_length() - 1
            left &= left - 1

    @property
    def first(self) -> int:
        return (self._bits & -self._bits).bit_length() - 1

    @property
    def last(self) -> int:
        return self._bits.bit_length() - 1

    def runs(self, sets: Iterable[Cells]) -> list[Cells]:
        """These cells, cut wherever one of the sets starts or stops.

        >>> [list(run) for run in Cells.span(0, 5).runs([Cells.of([1, 2])])]
        [[0], [1, 2], [3, 4]]
        """
        cuts = 1
        for cells in sets:
            cuts |= cells._bits ^ cells._bits << 1
        spans = pairwise([*Cells(cuts), max(cuts.bit_length(), self.last + 1)])
        return [run for start, stop in spans if (run := self & Cells.span(start, stop))]


DENIED, AFFIRMED = Cells.of([0]), Cells.of([1])
"""The answers to a yes/no question."""

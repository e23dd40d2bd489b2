"""Places a section's markers in an outline by choosing the cheapest reading of the whole sequence.

Each candidate may go on with an open list, start a list, or be mere prose. Every departure from plain counting has a
price, and a beam search keeps the few cheapest outlines, so that a later `(j)` settles what an earlier `(i)` was.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from ordc.text.document.numbering import Count, counts, follows, leading_markers

Lead = Literal["", "opens", "continues", "ends"]
"""What the punctuation before a candidate says: a list opens (`:`), continues (`;`), or has had its last item."""
Oddity = Literal["", "gap", "repeat", "late start", "restart"]

TERM = Count("term", 1)
"""An unnumbered definition, which heads lists as a marker does but gives them no address."""
TERM_WEIGHT = 4.0
"""A term that stands alone costs more than this, and so is read as prose."""

_BEAM_WIDTH = 10
_BEAM_DEPTH = 11.0
_LONE_ITEM = 1.5
_CLOSE_CALL = 1.0


class Candidate(NamedTuple):
    markers: tuple[str, ...]
    """Several when stacked, as in `(c)(1)`; none for an unnumbered definition."""
    weight: float
    """The price of reading it as prose. Below zero, only a gap in the sequence can justify it."""
    indent: int | None = None
    lead: Lead = ""
    after_prose: bool = False
    """An unmarked paragraph stands between it and the marker before."""
    tier: int = 0
    """Of a decimal marker. Each tier is a style of its own."""


class Level(NamedTuple):
    """An open list, at its latest item."""

    item: Count
    indent: int | None
    addressed: bool
    lone: bool


Levels = tuple[Level, ...]


@dataclass(slots=True)
class Step:
    """What one candidate was read as. `levels` are open after it, and its markers are the last of them."""

    levels: Levels
    cost: float = 0
    before: Step | None = None
    is_prose: bool = False
    oddity: Oddity = ""
    close_call: bool = False
    partings: tuple[Step, ...] = ()
    """The steps on the way here that a nearly as cheap outline read otherwise."""


@lru_cache(maxsize=1 << 15)
def starts_with_marker(text: str) -> bool:
    return bool(leading_markers(text[:60]))


def is_marker(text: str) -> bool:
    spans = leading_markers(text) if len(text) < 30 else []
    return bool(spans) and spans[-1][1] == len(text)


def solve(candidates: Sequence[Candidate]) -> list[Step]:
    """A step for each candidate."""
    beam = [Step(())]
    for candidate in candidates:
        best: dict[Levels, Step] = {}
        limit = beam[0].cost + max(candidate.weight, 0) + _BEAM_DEPTH
        for step in beam:
            _keep(best, Step(step.levels, step.cost + candidate.weight, step, is_prose=True))
            for cost, levels, oddity in _moves(step.levels, candidate):
                if step.cost + cost < limit:
                    _keep(best, Step(levels, step.cost + cost, step, oddity=oddity))
        beam = sorted(best.values(), key=lambda step: step.cost)[:_BEAM_WIDTH]
        beam = [step for step in beam if step.cost < beam[0].cost + _BEAM_DEPTH]
    ends: dict[Levels, Step] = {}
    for step in beam:
        _keep(ends, Step((), step.cost + _closing(step.levels), step))
    path = []
    last = ends[()]
    while last.before:
        for parting in last.partings:
            parting.close_call = True
        path.append(last)
        last = last.before
    return path[:0:-1]


def _keep(best: dict[Levels, Step], step: Step) -> None:
    """Keep the cheaper of two ways to the same outline, and note where they parted if little lay between them."""
    rival = best.setdefault(step.levels, step)
    if rival is step:
        return
    winner, loser = (step, rival) if step.cost < rival.cost else (rival, step)
    best[step.levels] = winner
    if loser.cost - winner.cost < _CLOSE_CALL:
        for _ in range(100):
            if winner.before is loser.before or not (winner.before and loser.before):
                best[step.levels].partings += (winner,)
                break
            winner, loser = winner.before, loser.before


def _closing(levels: Levels) -> float:
    return sum(TERM_WEIGHT + 1 if level.item == TERM else _LONE_ITEM for level in levels if level.lone)


@lru_cache(maxsize=1 << 14)
def _moves(levels: Levels, candidate: Candidate) -> tuple[tuple[float, Levels, Oddity], ...]:
    if not candidate.markers:
        depth = next((depth for depth, level in enumerate(levels) if level.item == TERM), len(levels))
        term = Level(TERM, None, addressed=False, lone=depth == len(levels))
        return ((_closing(levels[depth + 1 :]), (*levels[:depth], term), ""),)
    first, *stacked = candidate.markers
    readings = [count._replace(style=count.style * (candidate.tier + 1)) for count in counts(first)]
    moves = [move for count in readings for move in _places(levels, count, candidate)]
    for marker in stacked:
        inner = Candidate((marker,), 0, lead="opens")
        moves = [
            (cost + more, nested, oddity or odd)
            for cost, outer, oddity in moves
            for more, nested, odd in [min((_nested(outer, count, inner) for count in counts(marker)), key=_price)]
        ]
    return tuple(moves)


def _price(move: tuple[float, Levels, Oddity]) -> float:
    return move[0]


def _places(levels: Levels, count: Count, candidate: Candidate) -> Iterator[tuple[float, Levels, Oddity]]:
    yield _nested(levels, count, candidate)
    for depth, level in enumerate(levels):
        if level.item.style != count.style:
            continue
        cost, oddity = _counting(level.item, count, candidate.after_prose)
        closed = levels[depth + 1 :]
        cost += _closing(closed) + 0.02 * len(closed)
        if candidate.lead == "opens" and not (oddity == "restart" and candidate.after_prose):
            cost += 2
        elif candidate.lead == ("continues" if closed else "ends"):
            cost += 0.4
        if candidate.indent is not None and level.indent is not None and abs(candidate.indent - level.indent) > 1:
            cost += 1.5
        if oddity == "restart":
            item = Level(count, candidate.indent, addressed=False, lone=True)
            cost += _closing((level,))
        else:
            item = Level(count, level.indent if candidate.indent is None else candidate.indent, level.addressed, False)
        yield cost, (*levels[:depth], item), oddity


def _counting(before: Count, count: Count, after_prose: bool) -> tuple[float, Oddity]:
    if follows(before, count):
        return 0.2 * bool(count.inserted), ""
    if count.ordinal > before.ordinal:
        return 3.5 + min((count.ordinal - before.ordinal) * 0.25, 4), "gap"
    if count.ordinal == 1 and not count.inserted:
        return 1.4 if after_prose else 5.5, "restart"
    return 6 + min(before.ordinal - count.ordinal, 8) * 0.4, "repeat"


def _nested(levels: Levels, count: Count, candidate: Candidate) -> tuple[float, Levels, Oddity]:
    is_late = count.ordinal > 1 or bool(count.inserted)
    cost = 5 + min(count.ordinal, 10) * 0.4 if is_late else 0
    parent = levels[-1] if levels else Level(TERM, None, addressed=True, lone=False)
    inset = None if candidate.indent is None or parent.indent is None else candidate.indent - parent.indent
    times_open = sum(level.item.style == count.style for level in levels)
    if inset is not None and inset >= 2:
        cost += 0.3 * times_open
    else:
        cost += 1.5 * times_open**2 + (0 if inset is None else 1.5 if inset > -2 else 3)
        if parent.item.style == count.style:
            cost += 2 if candidate.lead == "opens" else 4.5
    if count.style[1:3] in ("aa", "AA") and candidate.lead != "opens":
        cost += 1.5
    child = Level(count, candidate.indent, parent.addressed, lone=True)
    return cost, (*levels, child), "late start" if is_late else ""

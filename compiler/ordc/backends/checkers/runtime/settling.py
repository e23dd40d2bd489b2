"""Tables, folds and outcomes while facts are missing. All below the imports is copied into a Python checker.

They follow `ordc.run`, less conflicts and impossible arithmetic, which are left to it.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import lcm
from typing import Any

from ordc.backends.checkers.runtime.generated import _ABSENT
from ordc.backends.checkers.runtime.numbers import _bounded, _quotient, _ratio

# In `_work_out`, a mask has a bit for each absent fact that something waits for. A value comes with its mask, and is
# `_ABSENT` unless that is 0. A condition is one number: 0 if it holds, -1 if it fails, and otherwise its mask. So
# `one | other` is their conjunction, and `~` is the negation of one that is settled.


def _look_up(sizes: Sequence[int], conditions: Sequence[int], cells: Sequence[tuple[Any, int, int]]) -> tuple[Any, int]:
    """A table's value and mask. `conditions` are those of each axis in turn; a cell is a value, a mask and a node."""
    axes, start, stride = [], 0, len(cells)
    for size in sizes:
        stride //= size
        axis = enumerate(conditions[start : start + size])
        axes.append({place * stride: condition for place, condition in axis if condition >= 0})
        start += size
    offsets = [(at, sum(at)) for at in product(*axes)]
    waiting = 0
    for _, offset in offsets:
        waiting |= cells[offset][1]
    for number, places in enumerate(axes):
        lines: dict[int, Any] = {}
        for at, offset in offsets if len(places) > 1 else ():
            value, mask, node = cells[offset]
            content = (node,) if mask else [value]
            if lines.setdefault(offset - at[number], content) != content:
                for condition in places.values():
                    waiting |= condition
                break
    return (_ABSENT, waiting) if waiting else (cells[offsets[0][1]][0], 0)


class _Table(dict[tuple[int, ...], tuple[object, int]]):
    """A table of constants, by its conditions or by what they turn on. Each case is worked out once."""

    def __init__(self, sizes: Sequence[int], values: Sequence[Any]) -> None:
        self._sizes, self._cells = sizes, [(value, 0, 0) for value in values]

    def __missing__(self, conditions: tuple[int, ...]) -> tuple[object, int]:
        return self.learn(conditions, conditions)

    def learn(self, key: tuple[Any, ...], conditions: Sequence[int]) -> tuple[object, int]:
        if len(self) > 1000:
            self.clear()
        self[key] = found = _look_up(self._sizes, conditions, self._cells)
        return found


def _settle(combination: str, live: list[Any]) -> tuple[Any, int, Sequence[Any]]:
    """An outcome's value and mask, and the rules that give it, from the rules that may win.

    A rule is whether it wins, its value and mask, whether it holds, its limit and its place. Where none has won
    yet and all give one value, the mask is -1, and all that matters is whether any rule holds.
    """
    if not live:
        return None, 0, ()
    if len(live) == 1 and not live[0][0]:
        return live[0][1], live[0][2], live
    won, values, waiting = [], [], 0
    for rule in live:
        if mask := rule[0] | rule[2]:
            waiting |= mask
        else:
            won.append(rule)
        values.append(rule[1])
    values = [rule[1] for rule in won] if won and waiting else values
    agree = values.count(best := values[0]) == len(values)
    if won:
        if not agree and (combination == "agree" or None in values):
            raise ArithmeticError
        best = best if agree else _combine(combination, values)
        if waiting:
            waiting = 0
            for rule in live:
                if (mask := rule[0] | rule[2]) and _may_add(combination, rule, best):
                    waiting |= mask
        if not waiting:
            return best, 0, won if agree or combination == "union" else [rule for rule in won if rule[1] == best]
    elif agree and best is None:
        return None, 0, ()
    elif agree and best is not _ABSENT:
        return best, -1, live
    return _ABSENT, waiting, ()


def _agreed(live: Sequence[Any], holds: Sequence[int]) -> tuple[Any, int, Sequence[Any]]:
    """Every rule that can win gives one value, and some rule holds. `holds` is by place, if the rules lack it."""
    return live[0][1], 0, [rule for rule in live if not (holds[rule[5]] if holds else rule[3])] or live


class _Rules(dict[tuple[int, ...], tuple[object, int, object]]):
    """An outcome whose rules all give constants, by whether each wins. Each case is worked out once."""

    def __init__(self, combination: str, values: Sequence[Any]) -> None:
        self._combination, self._values = combination, values

    def __missing__(self, wins: tuple[int, ...]) -> tuple[object, int, object]:
        if len(self) > 1000:
            self.clear()
        live = [(each, self._values[place], 0, each, None, place) for place, each in enumerate(wins) if each >= 0]
        self[wins] = found = _settle(self._combination, live)
        return found


def _combine(combination: str, values: Sequence[Any]) -> Any:
    if combination == "union":
        return frozenset[str]().union(*values)
    return max(values) if combination == "greatest" else min(values)


def _may_add(combination: str, rule: Any, best: Any) -> Any:
    """Whether the outcome could be other than `best` if this rule won."""
    value = rule[4] if rule[2] else rule[1]
    if rule[2] and (value is None or best is None):
        return True
    if combination == "agree" or value is None or best is None:
        return value != best
    return value < best if combination == "least" else not value <= best


def _every(shares: Sequence[Any], at: int) -> int:
    """The conjunction of one condition of each item."""
    condition = 0
    for share in shares:
        condition |= share[at]
    return condition


def _fold(operator: str, shares: Sequence[Any], at: int) -> tuple[Any, int]:
    """A fold's value and mask. Each item's share is whether it is kept, and its value and mask."""
    if len(shares) == 1 and not shares[0][at][0] and shares[0][at][1] is not None:
        return shares[0][at][1], shares[0][at][2]
    so_far, masks = _weighed(operator, shares, at)
    waiting = 0
    for mask in masks:
        waiting |= mask
    return (_ABSENT, waiting) if waiting else (so_far, 0)


def _weighed(operator: str, shares: Sequence[Any], at: int) -> tuple[Any, list[int]]:
    """A fold's value over the items that are settled, and the mask of each item if it can change that."""
    own = [share[at] for share in shares]
    so_far = _gathered(operator, [value for kept, value, mask in own if not kept and not mask and value is not None])
    masks = []
    for kept, value, mask in own:
        is_live = kept >= 0 and value is not None
        changes = is_live and (mask or (kept and (so_far is None or _gathered(operator, [so_far, value]) != so_far)))
        masks.append(kept | mask if changes else 0)
    if operator == "average" and any(masks):
        # One open item makes every other matter again.
        masks = [kept | mask if kept >= 0 and value is not None else 0 for kept, value, mask in own]
    return so_far, masks


def _gathered(operator: str, values: Sequence[Any]) -> Any:
    if len(values) < 2:
        return values[0] if values else 0 if operator == "sum" else None
    if operator in ("greatest", "least"):
        return _combine(operator, values)
    ratios = list(map(_ratio, values))
    common = 1
    for bottom in {bottom for _, bottom in ratios}:
        common = _bounded(lcm(common, bottom))
    total = _bounded(sum(top * (common // bottom) for top, bottom in ratios))
    common *= len(values) if operator == "average" else 1
    return total if common == 1 else _quotient(total, common)

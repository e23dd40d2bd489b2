"""Where a chart's lines run. Steps stand in one column, and a line that skips ahead runs down a lane beside it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from ordc.outputs.trees.model import Branch, Step, Tree

_MOST_LANES = 4
"""With more, a branch only names the step that it leads to."""


@dataclass(frozen=True, slots=True)
class Lanes:
    of: dict[int, int]
    """By the number of the step that it leads to. Lane 1 is the innermost."""
    passing: dict[int, list[int]]
    """By a step's number, the lanes that come into it from above."""

    @property
    def count(self) -> int:
        return max(self.of.values(), default=0)


def straight_on(step: Step) -> Branch | None:
    """The branch that is drawn down to the next step. Those that must be read in order all stand to the side."""
    branches = step.branches[-1:] if step.branches[-1].when is True else step.branches
    return next((branch for branch in branches if branch.to == step.number + 1), None)


def lanes(tree: Tree) -> Lanes:
    """All the lines to one step share a lane, and the shortest take the inner ones. None runs past a long step."""
    if any(step.is_long for step in tree.steps):
        return Lanes({}, defaultdict(list))
    starts: dict[int, int] = {}
    for step in tree.steps:
        down = straight_on(step)
        for branch in step.ends():
            if isinstance(branch.to, int) and branch is not down:
                starts.setdefault(branch.to, step.number)
    found = Lanes({}, defaultdict(list))
    busy: dict[int, set[int]] = defaultdict(set)
    for target, start in sorted(starts.items(), key=lambda line: line[0] - line[1]):
        free = set(range(1, _MOST_LANES + 1)).difference(*(busy[number] for number in range(start, target)))
        if not free:
            return Lanes({}, defaultdict(list))
        found.of[target] = min(free)
        for number in range(start, target):
            busy[number].add(min(free))
            found.passing[number] += [min(free)] * (number > start)
    return found

"""Which forks of a diagram stand together as one numbered step."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

from ordc.outputs.trees.clauses import Variable
from ordc.outputs.trees.diagram import Fork, Way, forks


@dataclass(frozen=True, slots=True)
class Stop:
    """Either a question with those that would follow each of its answers, or a run of questions about one set."""

    levels: tuple[tuple[Fork, ...], ...]
    """The forks of each question. The first has one."""

    @property
    def head(self) -> Fork:
        return self.levels[0][0]

    @property
    def forks(self) -> list[Fork]:
        return [fork for level in self.levels for fork in level]


def stops(start: Way) -> list[Stop]:
    order = forks(start)
    parents: dict[Fork, set[Fork]] = defaultdict(set)
    for fork in order:
        for other in fork.below:
            parents[other].add(fork)
    found: list[Stop] = []
    placed: set[Fork] = set()
    for fork in order:
        if fork not in placed:
            found.append(_of_set(fork, parents) if fork.variable.kind == "member" else _of_table(fork, parents))
            placed.update(found[-1].forks)
    return found


def repeats_a_choice(steps: list[Stop]) -> bool:
    """Whether a question with many choices is asked in more than one step."""
    asked = Counter(
        node
        for stop in steps
        for node in {f.variable.node for f in stop.forks if f.variable.has_many_choices or f.variable.kind == "member"}
    )
    return any(count > 1 for count in asked.values())


def _of_set(head: Fork, parents: dict[Fork, set[Fork]]) -> Stop:
    run = [head]
    while isinstance(other := run[-1].edges[-1][1].to, Fork) and parents[other] == {run[-1]}:
        if other.variable.kind != "member" or other.variable.node != head.variable.node:
            break
        run.append(other)
    return Stop(tuple((fork,) for fork in run))


def _of_table(head: Fork, parents: dict[Fork, set[Fork]]) -> Stop:
    levels: list[tuple[Fork, ...]] = [(head,)]
    inside = {head}
    while True:
        asking: dict[Variable, list[Fork]] = defaultdict(list)
        for other in dict.fromkeys(other for level in levels for fork in level for other in fork.below):
            is_new = all(other.variable is not level[0].variable for level in levels)
            if is_new and parents[other] <= inside and other.variable.kind in ("choice", "range"):
                asking[other.variable].append(other)
        level = max(asking.values(), key=len, default=[])
        if len(level) < (2 if level and level[0].variable.has_many_choices else 3):
            return Stop(tuple(levels))
        levels.append(tuple(level))
        inside.update(level)

"""Puts terms in stages that Polars runs one after another, so that none is worked out twice or nested deeply."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import polars as pl

from ordc.backends.polars.terms import BRANCHING, Vector

_MAX_DEPTH = 24
_STAGES_AT_ONCE = 16
"""In one query. Each stage of a query pays for every column that any of them reads."""


@dataclass(frozen=True, slots=True)
class Stage:
    reads: set[str] = field(default_factory=set)
    expressions: list[pl.Expr] = field(default_factory=list)
    frees: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Plan:
    stages: tuple[Stage, ...]
    results: Mapping[str, str]
    """The working column that holds each result."""

    def run(self, inputs: Mapping[str, pl.Series], height: int) -> pl.DataFrame:
        columns = {name: series.alias(name) for name, series in inputs.items()}
        # It gives constants their length in a stage that reads nothing.
        spine = pl.repeat(False, height, eager=True).alias("#")
        for start in range(0, len(self.stages), _STAGES_AT_ONCE):
            stages = self.stages[start : start + _STAGES_AT_ONCE]
            reads = {name for stage in stages for name in stage.reads if name in columns}
            query = pl.LazyFrame([spine, *map(columns.pop, reads)])
            for stage in stages:
                query = query.with_columns(stage.expressions).drop(stage.frees)
            made = query.collect(engine="in-memory", optimizations=_AS_WRITTEN)
            columns.update((series.name, series) for series in made.get_columns())
        return pl.DataFrame([columns[working].alias(name) for name, working in self.results.items()])


_AS_WRITTEN = pl.QueryOptFlags.none()


@dataclass(frozen=True, slots=True)
class _Placed:
    expression: pl.Expr
    reads: frozenset[str]
    stage: int
    """The first in which it can be used."""
    depth: int = 0


def schedule(results: Mapping[str, Vector]) -> Plan:
    """A term that is used once is written into its user; any other gets a column for as long as it is needed."""
    order = _inputs_first(results.values())
    uses = Counter(argument for term in order for argument in term.arguments)
    wanted = set(results.values())
    # Polars works a branch out only for the rows that take it, and picking those out costs ten times the branch.
    branches = {argument for term in order if term.build in BRANCHING for argument in term.arguments[1:]}
    stages: defaultdict[int, Stage] = defaultdict(Stage)
    placed: dict[Vector, _Placed] = {}
    names: dict[Vector, str] = {}
    for term in order:
        found = _inline(term, [placed[argument] for argument in term.arguments])
        if term in wanted or (term.arguments and (uses[term] > 1 or term in branches or found.depth > _MAX_DEPTH)):
            name = names[term] = f"#{len(names)}"
            stages[found.stage].reads.update(found.reads)
            stages[found.stage].expressions.append(found.expression.alias(name))
            found = _Placed(pl.col(name), frozenset([name]), found.stage + 1)
        placed[term] = found
    ordered = tuple(stages[number] for number in sorted(stages))
    kept = {names[term] for term in wanted}
    last_readers = {name: stage for stage in ordered for name in stage.reads - kept}
    for name, stage in last_readers.items():
        stage.frees.append(name)
    return Plan(ordered, {name: names[term] for name, term in results.items()})


def _inline(term: Vector, arguments: list[_Placed]) -> _Placed:
    expression = term.build(*(argument.expression for argument in arguments), *term.settings)
    if not arguments:
        return _Placed(expression, frozenset(expression.meta.root_names()), 0)
    reads = frozenset[str]().union(*(argument.reads for argument in arguments))
    return _Placed(
        # Polars spreads a single value over a column only if it knows it for one.
        expression if reads else expression.first(),
        reads,
        max(argument.stage for argument in arguments),
        max(argument.depth for argument in arguments) + 1,
    )


def _inputs_first(roots: Iterable[Vector]) -> list[Vector]:
    done: dict[Vector, None] = {}
    pending = list(roots)
    while pending:
        if waiting := [argument for argument in pending[-1].arguments if argument not in done]:
            pending += waiting
        else:
            done[pending.pop()] = None
    return list(done)

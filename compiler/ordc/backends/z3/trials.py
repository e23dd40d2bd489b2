"""Sites made at random and put to the interpreter. Most rules are seen to win on one, far sooner than Z3 finds it."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, time, timedelta
from fractions import Fraction
from typing import assert_never

from ordc.backends.z3.search import Setting
from ordc.backends.z3.witness import thresholds
from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.graph.values import Value
from ordc.run.evaluate import evaluate
from ordc.run.traces import Trace

_PATIENCE = 12
"""The sites in a row that may show nothing new."""

_MOST = 200
_NUMBERS = [Fraction(number) for number in (0, 1, 3, 30, 10**3, 10**5, 10**9)]


def try_sites(program: Program, setting: Setting, shows_more: Callable[[Trace], bool]) -> None:
    """Each site keeps the `always:` lines. One that `shows_more` than those before it is varied to make others."""
    rng, day = random.Random(0), max(setting.today, program.effective or date.min)
    edges: dict[str, list[Value]] = defaultdict(list)
    for fact, edge in thresholds(program, program.order):
        edges[fact.key].append(edge.value)
    choices = {fact.key: _values(fact, edges[fact.key], day, rng) for fact in map(program.fact, program.facts)}
    usual = {fact.key: fact.assumption.value for fact in map(program.fact, program.facts) if fact.assumption}
    telling: list[dict[str, Value]] = []
    fruitless = 0
    for _ in range(_MOST if all(choices.values()) else 0):
        setting.check()
        base, share = rng.choice(telling) if telling else usual, rng.choice((0.1, 0.3, 0.3, 1))
        site = {key: base[key] if key in base and rng.random() > share else rng.choice(choices[key]) for key in choices}
        trace = evaluate(program, site, day)
        if all(trace.states[relation.test] is not False for relation in program.relations) and shows_more(trace):
            telling, fruitless = [*telling, site], 0
        elif (fruitless := fruitless + 1) == _PATIENCE:
            return


def _values(fact: Fact, edges: Sequence[Value], today: date, rng: random.Random) -> list[Value]:
    type, found = fact.type, list[Value]()
    match type.kind:
        case "boolean":
            found += (False, True)
        case "choice":
            found += type.choices
        case "set":
            found += (frozenset(each for each in type.choices if rng.random() < share) for share in (0, 0.2, 0.5, 1))
        case "time":
            found += (time(hour) for hour in range(0, 24, 3))
        case "date":
            days = [today, *(edge for edge in edges if isinstance(edge, date))]
            found += (day + timedelta(step) for day in days if 2 < day.year < 9998 for step in (-400, -1, 0, 1, 400))
        case "number":
            near = (edge * share for edge in edges if isinstance(edge, Fraction) for share in (Fraction(1, 2), 1, 2))
            ends = (end for end in (fact.low, fact.high) if end is not None)
            found += (number for number in (*_NUMBERS, *near, *ends) if not fact.refuses(number))
        case _:
            assert_never(type.kind)
    return found + [None] * type.optional

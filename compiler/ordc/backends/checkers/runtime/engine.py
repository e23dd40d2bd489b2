"""The interpreter as a Python checker uses it. The checker gets a copy of this, and of all that it imports."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any

from ordc.api import day_asked
from ordc.base.diagnostics import EvaluationError, FactError
from ordc.graph.calendar import Calendar, add_business_days, add_months
from ordc.graph.nodes import (
    Bar,
    Constant,
    Decision,
    Fact,
    Gate,
    Junction,
    Lookup,
    Operation,
    Origin,
    Rule,
    Step,
    Unheld,
)
from ordc.graph.program import Program
from ordc.graph.units import Unit
from ordc.graph.values import Type, Value, to_json
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.results import decide, outcome_of

_RECORDS = (Bar, Calendar, Constant, Decision, Fact, Gate, Junction, Lookup, Operation, Origin, Program, Rule, Step)
_UNPACKERS: Mapping[str, Callable[..., Any]] = {
    **{form.__name__: form for form in (*_RECORDS, Type, Unheld, Unit, Fraction, date, int, str)},
    "tuple": lambda *items: items,
    "frozenset": lambda *items: frozenset(items),
    "dict": lambda *items: dict(zip(items[::2], items[1::2], strict=True)),
}


def unpack(packed: str) -> Any:
    made: list[Any] = []
    for form, *cells in json.loads(packed)["rows"]:
        made.append(_UNPACKERS[form](*(made[~cell] if isinstance(cell, int) and cell < 0 else cell for cell in cells)))
    return made[-1]


class Engine:
    def __init__(self, program: str, calendar: str, bad_facts: type[Exception], bad_sum: type[Exception]) -> None:
        self._packed, self._calendar = program, unpack(calendar)
        self._bad_facts, self._bad_sum = bad_facts, bad_sum

    @cached_property
    def _program(self) -> Program:
        program: Program = unpack(self._packed)
        return program

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (FactError, EvaluationError) as error:
            raise (self._bad_facts if isinstance(error, FactError) else self._bad_sum)(str(error)) from None

    def decide(self, facts: Mapping[str, object], as_of: date | str | None) -> dict[str, Any]:
        with self._refusing():
            return decide(self._program, read_site(self._program, facts), day_asked(as_of)).to_dict()

    def day(self, given: date | str) -> date:
        with self._refusing():
            return day_asked(given)

    def read(self, key: str, given: object, absent: object) -> object:
        """A fact's value; if it is blank, its assumption, or else `absent`."""
        assumption = self._program.fact(key).assumption
        with self._refusing():
            return read_site(self._program, {key: given}).facts.get(key, assumption.value if assumption else absent)

    def outcomes(self, keys: Sequence[str], facts: Mapping[str, Any], as_of: date) -> Iterator[tuple[Any, Any]]:
        """Each outcome, with its value as `evaluate` gives it. A number among the facts is a pair of whole numbers."""
        program = self._program
        checked = {key: self._checked(key, value) for key, value in facts.items()}
        trace = evaluate(program, checked, as_of, only=program.needed_by(program.outcomes[key] for key in keys))
        for decision in map(program.decision, keys):
            with self._refusing():
                outcome = outcome_of(trace, decision)
            yield outcome, to_json(outcome.value, decision.type) if decision.type.kind == "number" else outcome.value

    def _checked(self, key: str, value: Any) -> Value:
        kind = None if value is None else self._program.fact(key).type.kind
        checked: Value = Fraction(*value) if kind == "number" else frozenset(value) if kind == "set" else value
        return checked

    def add_months(self, start: date, count: int) -> date:
        return add_months(start, count)

    def add_business_days(self, start: date, count: int) -> date:
        return add_business_days(self._calendar, start, count)

"""The interpreter as a Python checker uses it. The checker gets a copy of this, and of all that it imports."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from typing import Any

from ordc.api import day_asked
from ordc.backends.checkers.runtime.unpacking import unpack
from ordc.base.diagnostics import EvaluationError, OrdcError, Span
from ordc.graph.calendar import Calendar
from ordc.graph.nodes import (
    Bar,
    Constant,
    Decision,
    Fact,
    Fold,
    Gate,
    ItemList,
    Junction,
    Lookup,
    Operation,
    Origin,
    Rule,
    Step,
    Unheld,
)
from ordc.graph.program import Assertion, Gap, Program, Reading
from ordc.graph.units import Unit
from ordc.graph.values import Type
from ordc.graph.wording import ChoiceWords, Words
from ordc.run.facts.sites import read_site
from ordc.run.results import decide

_RECORDS = (
    Assertion, Bar, Calendar, ChoiceWords, Constant, Decision, Fact, Fold, Gap, Gate, ItemList, Junction, Lookup,
    Operation, Origin, Program, Reading, Rule, Span, Step, Type, Unheld, Unit, Words,
)  # fmt: skip


class Engine:
    """It raises the checker's own errors in place of ordc's."""

    def __init__(self, program: str, bad_facts: type[Exception], bad_sum: type[Exception]) -> None:
        self._program: Program = unpack(program, *_RECORDS)
        self._bad_facts, self._bad_sum = bad_facts, bad_sum

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except OrdcError as error:
            own: Any = (self._bad_sum if isinstance(error, EvaluationError) else self._bad_facts)(str(error))
            own.diagnostics = error.diagnostics
            raise own from None

    def decide(self, facts: Mapping[str, object], as_of: date | str | None) -> dict[str, Any]:
        with self._refusing():
            return decide(self._program, read_site(self._program, facts), day_asked(as_of)).to_dict()

    def day(self, given: date | str) -> date:
        with self._refusing():
            return day_asked(given)

    def read(self, key: str, given: object) -> object:
        """A fact's value, or `...` if it is blank."""
        with self._refusing():
            return read_site(self._program, {key: given}).facts.get(key, ...)

    def examine(self, facts: Mapping[str, object], as_of: date | str | None) -> object:
        from ordc.explain.examination import Examination

        with self._refusing():
            return Examination(self._program, read_site(self._program, facts), day_asked(as_of), self._refusing)

    @cached_property
    def described(self) -> Mapping[str, Any]:
        from ordc.explain.descriptions import describe_program

        return describe_program(self._program)

"""`ordc.load`, and what it returns."""

from __future__ import annotations

import os
from collections.abc import Mapping
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ordc.base.diagnostics import Diagnostic, FactError
from ordc.graph.program import Program
from ordc.loading import load_program
from ordc.run.facts.sites import read_site
from ordc.run.facts.values import read_date
from ordc.run.results import Result, decide

if TYPE_CHECKING:
    import networkx

    from ordc.explain.examination import Examination


class Ordinance:
    """A compiled ordinance. Get one from `load`."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def __repr__(self) -> str:
        return f"<Ordinance {self.id}>"

    @property
    def id(self) -> str:
        return self._program.id

    @property
    def title(self) -> str:
        return self._program.title

    @cached_property
    def graph(self) -> networkx.DiGraph[int]:
        """The decision graph. Each edge leads from an input to the node that uses it."""
        from ordc.graph.attributes import published

        return published(self._program)

    def decide(self, facts: Mapping[str, object], *, as_of: date | str | None = None) -> Result:
        """Every outcome for a site, as of a day: today, unless another is given.

        Raises `FactError` for facts that do not fit, and `EvaluationError` where a rule divides by zero.
        """
        return decide(self._program, read_site(self._program, facts), day_asked(as_of))

    def examine(self, facts: Mapping[str, object], *, as_of: date | str | None = None) -> Examination:
        """Works a site out once, to ask it `why(outcome or address)`, its open `questions()` or an `overview()`."""
        from ordc.explain.examination import Examination

        return Examination(self._program, read_site(self._program, facts), day_asked(as_of))

    def describe(self) -> dict[str, Any]:
        """What a form needs: the `ordinance`, and its `facts`, `lists` and `outcomes` with labels and questions."""
        from ordc.explain.descriptions import describe_program

        return describe_program(self._program)


def load(source: str | os.PathLike[str]) -> Ordinance:
    """Compile a `.ord` file, or a bundled ordinance by its id. Raises `SourceError` with every error in it."""
    return Ordinance(load_program(source))


def day_asked(as_of: date | str | None) -> date:
    try:
        return date.today() if as_of is None else read_date(as_of)
    except ValueError as cause:
        raise FactError([Diagnostic("bad-value", f"as of: {cause}")]) from None

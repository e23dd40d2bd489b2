"""A site worked out once, for a program that goes on to ask about it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from typing import Any

from ordc.base.diagnostics import Diagnostic, FactError
from ordc.base.words import did_you_mean, listed
from ordc.explain.items import item_named
from ordc.explain.overview import overview
from ordc.explain.questions import open_paths
from ordc.explain.why import explain_name, explain_provision
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.run.evaluate import evaluate_parts
from ordc.run.facts.sites import Site
from ordc.run.traces import Trace


class Examination:
    """`guard` is entered around each answer, so that a stand-alone checker can raise errors of its own."""

    def __init__(
        self, program: Program, site: Site, as_of: date, guard: Callable[[], AbstractContextManager[None]] = nullcontext
    ) -> None:
        self._program, self._site, self._as_of, self._guard = program, site, as_of, guard
        self._traces = evaluate_parts(program, site, as_of)

    def why(self, what: str, *, part: str = "", item: str = "") -> dict[str, Any]:
        """The object of `ordc why --json`, for an outcome, a definition or a provision's address.

        An `item` goes by its path, such as "signs.front", or by a name that only it has. Raises `LookupError`
        if the ordinance has no such thing.
        """
        program, key, address = self._program, key_of(what), what.strip().removeprefix("§").strip()
        with self._guard():
            trace = item_named(self._part(part), item)
            if key in program.outcomes or key in program.definitions:
                return explain_name(trace, key).to_dict(program)
            if address in program.positions:
                return explain_provision(trace, address).to_dict(program)
        raise self._not_found(what, "an outcome, a definition or a provision")

    def questions(self, outcomes: Collection[str] = ()) -> list[str]:
        """The paths of the facts and lists that these outcomes, or any, still wait for, the most telling first."""
        outcomes = [outcomes] if isinstance(outcomes, str) else outcomes
        if stray := [key for key in outcomes if key not in self._program.outcomes]:
            raise self._not_found(stray[0], "an outcome")
        with self._guard():
            return open_paths(self._traces.values(), outcomes)

    def overview(self) -> dict[str, Any]:
        """The verdict, each outcome, the open questions and the assumptions, in the words that people are shown."""
        with self._guard():
            return overview(self._program, self._site, self._as_of).to_dict()

    def _part(self, name: str) -> Trace:
        if name in self._traces:
            return self._traces[name]
        if not name and len(self._traces) == 1:
            return next(iter(self._traces.values()))
        message = f'the site has no part "{name}"' if name else "the site has several parts"
        known = listed([f'"{each}"' for each in self._traces if each], "or")
        raise FactError([Diagnostic("unknown-part", message, help=f"name the part: {known}" if known else "")])

    def _not_found(self, name: str, kind: str) -> LookupError:
        message = f'"{name}" is not {kind} of {self._program.id}'
        return LookupError("; ".join(filter(None, [message, did_you_mean(name, self._program.outcomes)])))

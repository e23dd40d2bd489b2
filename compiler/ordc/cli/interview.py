"""Asks for a site's facts on a terminal, the most telling first."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from pathlib import Path

import click

from ordc.cli import terminal
from ordc.cli.findings import labels, show_settled
from ordc.explain.questions import open_questions
from ordc.explain.summary import Entry, chief_assumptions, entries
from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.graph.values import Value
from ordc.run.evaluate import Trace, evaluate_parts
from ordc.run.facts.sites import Site
from ordc.run.facts.values import read_value
from ordc.run.facts.writing import how_to_answer, saved_file

_FEW_OUTCOMES = 12
_DONT_KNOW = ("", "?", "don't know", "dont know", "i don't know", "unknown", "skip")


class Interview:
    def __init__(self, program: Program, site: Site, as_of: date, outcomes: Sequence[str], assuming: bool) -> None:
        self._program, self._start, self._as_of = program, site, as_of
        self._outcomes, self._assuming = outcomes, assuming
        self._asked: list[str] = []
        self._answers: dict[str, Value] = {}
        self._shown: dict[tuple[str, str], Entry] = {}

    def _site(self) -> Site:
        return Site({**self._start.facts, **self._answers}, self._start.parts)

    def saved(self, path: Path) -> str:
        return saved_file(self._program, self._site(), path.suffix)

    def step(self) -> bool:
        """Ask one question. False when none is left, or the user is done."""
        if self._assuming:
            self._show_news()
        questions = open_questions(self._traces(self._assuming).values(), self._outcomes)
        fact = next((fact for fact in questions if fact.key not in self._asked), None)
        if fact is None:
            return False
        _pose(fact)
        while (reply := click.prompt(">", "", show_default=False, prompt_suffix=" ").strip()).lower() != "done":
            try:
                self._record(fact, reply)
            except ValueError as cause:
                click.echo(f"  {cause}")
            else:
                return True
        return False

    def _record(self, fact: Fact, reply: str) -> None:
        words = reply.lower().replace("’", "'")
        is_choice = words in map(str.lower, fact.type.choices)
        if words == "back" and not is_choice:
            self._answers.pop(self._asked.pop() if self._asked else "", None)
            return
        if is_choice or words not in _DONT_KNOW:
            self._answers[fact.key] = read_value(
                fact, reply if is_choice else _spelled_out(fact, reply), self._program.units
            )
        self._asked.append(fact.key)

    def _traces(self, assuming: bool = True) -> dict[str, Trace]:
        return evaluate_parts(self._program, self._site(), self._as_of, assuming=assuming)

    def _show_news(self) -> None:
        """What the last reply settled. Among many outcomes, checklists and the like wait for `decide`."""
        for name, trace in self._traces().items():
            found = entries(trace)
            news = [found[key] for key in self._outcomes if self._shown.get((name, key)) != found[key]]
            self._shown |= {(name, entry.decision.key): entry for entry in news}
            if len(self._outcomes) > _FEW_OUTCOMES:
                news = [entry for entry in news if self._asked and entry.group in ("attention", "answer", "exempt")]
            show_settled(
                self._program, [entry for entry in news if entry.group != "open"], f" ({name})" if name else ""
            )

    def finish(self) -> None:
        self._show_news()
        traces = self._traces().values()
        if waiting := {key: entry for (_, key), entry in self._shown.items() if entry.outcome.missing}:
            terminal.heading("Still open")
            terminal.paragraph(labels(list(waiting.values())))
        if assumptions := {
            key: value for trace in traces for key, value in chief_assumptions(trace, self._outcomes).items()
        }:
            terminal.heading("Assumed (--all asks about these too)")
            terminal.show_assumptions(self._program, assumptions)


def _pose(fact: Fact) -> None:
    terminal.heading(terminal.question(fact))
    for number, choice in enumerate(fact.type.choices, 1):
        click.echo(f"  {number}. {choice}")
    several = 'their numbers, with commas between, or "none"' if fact.type.kind == "set" else "its number or its words"
    click.echo(f"  ({several if fact.type.choices else how_to_answer(fact)})")


def _spelled_out(fact: Fact, reply: str) -> str:
    """Choices given by their numbers, in words."""
    numbered = {str(number): choice for number, choice in enumerate(fact.type.choices, 1)}
    items = reply.split(";") if ";" in reply else reply.split(",")
    return ";".join(numbered.get(item.strip(), item) for item in items) if numbered else reply

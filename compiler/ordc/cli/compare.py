"""`ordc compare`"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

import click

from ordc.base.diagnostics import cite_all
from ordc.base.words import capitalized, counted
from ordc.cli import terminal
from ordc.cli.options import json_option, print_json
from ordc.cli.site_facts import given_facts, site_of, site_options
from ordc.explain.answers import answer
from ordc.explain.compare import differ, share_facts
from ordc.explain.questions import most_telling
from ordc.explain.summary import in_brief
from ordc.graph.program import Program
from ordc.loading import load_program
from ordc.run.results import Outcome, decide

_QUESTIONS_SHOWN = 3


@click.command("compare")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@site_options
@json_option
def command(
    first: str, second: str, facts: Path | None, settings: Mapping[str, str], as_of: date, as_json: bool
) -> None:
    """Set two ordinances side by side for one site.

    Each takes the facts that it knows. --set ID.NAME=VALUE gives a fact to one alone.
    """
    programs = [load_program(source) for source in (first, second)]
    shares, notes = share_facts(programs, given_facts(facts, settings))
    sites = [site_of(program, facts, settings, share) for program, share in zip(programs, shares, strict=True)]
    results = [decide(program, site, as_of) for program, site in zip(programs, sites, strict=True)]
    for note in dict.fromkeys(notes):
        click.echo(f"warning[fact-left-out]: {note}", err=True)
    if as_json:
        print_json({"results": [result.to_dict() for result in results]})
        return
    for name in dict.fromkeys(name for result in results for name in result.parts) or [""]:
        sides = [{**at.outcomes, **(at.parts[name].outcomes if name in at.parts else {})} for at in results]
        if name:
            terminal.heading(f'For "{name}"')
        _show(programs, sides)
    for program, result in zip(programs, results, strict=True):
        groups = (result.outcomes, *(part.outcomes for part in result.parts.values()))
        outcomes = (outcome for group in groups for outcome in group.values())
        if questions := most_telling(program, (outcome.missing for outcome in outcomes)):
            terminal.heading(f"{capitalized(program.id)} would ask next")
            terminal.show_questions(questions[:_QUESTIONS_SHOWN])
    terminal.paragraph("\n≠ marks a difference. ordc decide lists what each ordinance assumed.", 0)


def _show(programs: Sequence[Program], sides: Sequence[Mapping[str, Outcome]]) -> None:
    third = (terminal.width() - 9) // 3
    widths = (1, third, third, third)
    terminal.columns(["", "", *(program.jurisdiction or program.title for program in programs)], widths)
    both = [key for key in programs[0].outcomes if key in programs[1].outcomes]
    groups = {"In both": both}
    for program, side in zip(programs, sides, strict=True):
        groups[f"Decided only in {program.id}"] = [
            key for key in program.outcomes if key not in both and side[key].status in ("decided", "conflict")
        ]
    for title, keys in groups.items():
        if keys:
            terminal.heading(title)
        for key in keys:
            cells = [_cell(program, key, side.get(key)) for program, side in zip(programs, sides, strict=True)]
            label = next(program.decision(key).label for program in programs if key in program.outcomes)
            terminal.columns(
                ["≠" if key in both and differ(*(side[key] for side in sides)) else "", label, *cells], widths
            )


def _cell(program: Program, key: str, outcome: Outcome | None) -> str:
    if outcome is None:
        return ""
    decision = program.decision(key)
    words = answer(decision, outcome)
    if decision.combination == "union" and isinstance(outcome.value, frozenset):
        words = counted(len(outcome.value), "item")
    return f"{capitalized(words)}\n{cite_all(in_brief(program, outcome.cites))}".strip()

"""`ordc compare`"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

import click

from ordc.base.diagnostics import cite_all
from ordc.base.words import capitalized
from ordc.cli import terminal
from ordc.cli.options import json_option, print_json
from ordc.cli.screen import show_questions
from ordc.cli.site_facts import given_facts, site_of, site_options
from ordc.explain.answers import answer
from ordc.explain.compare import differ, share_facts
from ordc.explain.english import label_of
from ordc.explain.phrases import say, say_count
from ordc.explain.questions import open_paths
from ordc.explain.summary import in_brief
from ordc.graph.program import Program
from ordc.loading import load_program
from ordc.run.evaluate import evaluate_parts
from ordc.run.outcomes import Outcome
from ordc.run.results import decide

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
    third = (terminal.width() - 9) // 3
    widths = (1, third, third, third)
    terminal.columns(["", "", *(program.jurisdiction or program.title for program in programs)], widths)
    verdicts = [say(f"verdict {result.verdict or 'none'}") for result in results]
    terminal.columns(["≠" * (verdicts[0] != verdicts[1]), "Verdict", *verdicts], widths)
    for name in dict.fromkeys(name for result in results for name in result.parts) or [""]:
        sides = [{**at.outcomes, **(at.parts[name].outcomes if name in at.parts else {})} for at in results]
        for title, rows in _groups(programs, sides).items():
            if rows:
                terminal.heading(f'{title}, for "{name}"' if name else title)
                terminal.table(rows, widths)
    for program, site in zip(programs, sites, strict=True):
        paths = open_paths(evaluate_parts(program, site, as_of).values())
        show_questions(f"{capitalized(program.id)} would ask next", program, paths[:_QUESTIONS_SHOWN])
    terminal.paragraph("\n≠ marks a difference. ordc decide --all lists each item, and what each ordinance assumed.", 0)


def _groups(programs: Sequence[Program], sides: Sequence[Mapping[str, Outcome]]) -> dict[str, list[list[str]]]:
    """The differences come first."""

    def row(key: str, mark: str = "") -> list[str]:
        label = next(label_of(each, each.decision(key)) for each in programs if key in each.outcomes)
        return [mark, label, *(_cell(each, key, side.get(key)) for each, side in zip(programs, sides, strict=True))]

    both = [key for key in programs[0].outcomes if key in programs[1].outcomes]
    differing = [key for key in both if differ(sides[0][key], sides[1][key])]
    groups = {
        "Where they differ": [row(key, "≠") for key in differing],
        "Alike, or still open": [row(key) for key in both if key not in differing],
    }
    for program, side in zip(programs, sides, strict=True):
        own = (
            key for key in program.outcomes if key not in both and side[key].status not in ("unknown", "not_applicable")
        )
        groups[f"Decided only in {program.id}"] = [row(key) for key in own]
    return groups


def _cell(program: Program, key: str, outcome: Outcome | None) -> str:
    if outcome is None:
        return ""
    if outcome.missing:
        return say("template waiting")
    decision = program.decision(key)
    words = answer(program, decision, outcome)
    if decision.combination == "union" and isinstance(outcome.value, frozenset):
        words = say_count("items", len(outcome.value))
    return f"{capitalized(words)}\n{cite_all(in_brief(program, outcome.cites))}".strip()

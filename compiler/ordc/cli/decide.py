"""`ordc decide`"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TypeVar

import click

from ordc.base.diagnostics import render
from ordc.base.words import counted
from ordc.cli import terminal
from ordc.cli.findings import labels, show_settled
from ordc.cli.options import json_option, print_json
from ordc.cli.site_facts import site_of, site_options
from ordc.explain.cautions import cautions
from ordc.explain.questions import most_telling
from ordc.explain.summary import Entry, chief_assumptions, entries
from ordc.graph.program import Program
from ordc.graph.values import DATE, show
from ordc.loading import load_program
from ordc.run.evaluate import evaluate_parts
from ordc.run.facts.sites import Site
from ordc.run.results import assumed, decide, in_common

Item = TypeVar("Item")

_QUESTIONS_SHOWN = 15


@click.command("decide")
@click.argument("source", metavar="ORD")
@site_options
@click.option(
    "--all",
    "everything",
    is_flag=True,
    help="Cut no list short: every open question, outcome, citation and assumption.",
)
@json_option
def command(
    source: str, facts: Path | None, settings: Mapping[str, str], as_of: date, everything: bool, as_json: bool
) -> None:
    """Decide every outcome for a site.

    FACTS is a TOML, JSON or YAML file; ordc facts writes a blank one.
    """
    program = load_program(source)
    site = site_of(program, facts, settings)
    if as_json:
        print_json(decide(program, site, as_of).to_dict())
    else:
        _show(program, site, as_of, everything)
    for caution in cautions(program, site, as_of):
        click.echo(f"\n{render(caution)}", err=True)


def _show(program: Program, site: Site, as_of: date, everything: bool) -> None:
    traces = evaluate_parts(program, site, as_of)
    groups = _by_part({name: entries(trace) for name, trace in traces.items()})
    click.secho(", ".join(filter(None, [program.title, program.jurisdiction])), bold=True)
    click.echo(f"As of {show(as_of, DATE)}")
    if program.effective and as_of < program.effective:
        terminal.paragraph(
            f"\nThe source holds no text for that day: it took effect {show(program.effective, DATE)}.", 0
        )
        return
    for where, found in groups.items():
        show_settled(program, list(found.values()), where, everything)
    for where, found in groups.items():
        _show_open(program, [entry for entry in found.values() if entry.outcome.missing], where, everything)
    rests_on = assumed if everything else chief_assumptions
    for where, assumptions in _by_part({name: rests_on(trace) for name, trace in traces.items()}).items():
        if assumptions:
            terminal.heading(f"Assumed{where}")
            terminal.show_assumptions(program, assumptions)
    if program.notice:
        terminal.paragraph(f"\n{program.notice}", 0)


def _by_part(parts: Mapping[str, Mapping[str, Item]]) -> dict[str, dict[str, Item]]:
    """What is common, then the rest of each part, under the words that end their headings."""
    common, rest = in_common(parts)
    return (
        {"": common} if "" in parts else {" (every part)": common} | {f" ({name})": own for name, own in rest.items()}
    )


def _show_open(program: Program, waiting: Sequence[Entry], where: str, everything: bool) -> None:
    if not waiting:
        return
    terminal.heading(f"Still open{where}")
    terminal.paragraph(labels(waiting, everything))
    click.echo()
    questions = most_telling(program, (entry.outcome.missing for entry in waiting))
    shown = questions if everything else questions[:_QUESTIONS_SHOWN]
    terminal.show_questions(shown)
    if rest := len(questions) - len(shown):
        terminal.paragraph(f"...and up to {counted(rest, 'more question')}: --all lists them, and ordc ask asks them.")

"""`ordc decide`"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from pathlib import Path

import click

from ordc.base.diagnostics import cite
from ordc.base.words import counted
from ordc.cli import terminal
from ordc.cli.options import json_option, print_json
from ordc.cli.site_facts import site_of, site_options
from ordc.facts.sites import Site
from ordc.graph.program import Program
from ordc.graph.values import DATE, show
from ordc.interpreter.evaluate import evaluate
from ordc.interpreter.questions import most_telling
from ordc.interpreter.results import Outcome, Part, Result, decide
from ordc.pipeline import compile_file

_QUESTIONS_SHOWN = 15


@click.command("decide")
@click.argument("source", metavar="ORD")
@site_options
@click.option("--all", "everything", is_flag=True, help="List every open question, not just the most telling.")
@json_option
def command(
    source: str, facts: Path | None, settings: Mapping[str, str], as_of: date, everything: bool, as_json: bool
) -> None:
    """Decide every outcome for a site.

    FACTS is a TOML, JSON or YAML file; ordc facts writes a blank one.
    """
    program = compile_file(source).program
    site = site_of(program, facts, settings)
    result = decide(program, site, as_of)
    _warn_of_broken_relations(program, site, as_of)
    if as_json:
        print_json(result.to_dict())
    else:
        show_result(program, result, everything)


def show_result(program: Program, result: Result, everything: bool) -> None:
    click.secho(", ".join(filter(None, [program.title, program.jurisdiction])), bold=True)
    click.echo(f"As of {show(result.as_of, DATE)}")
    if program.effective and result.as_of < program.effective:
        terminal.paragraph(
            f"\nThe source holds no text for that day: it took effect {show(program.effective, DATE)}.", 0
        )
        return
    groups: dict[str, Part | Result] = {" for the whole site" if result.parts else "": result}
    groups |= {f' for "{name}"': part for name, part in result.parts.items()}
    for where, group in groups.items():
        _show_answers(program, group.outcomes, where)
    for where, group in groups.items():
        _show_open(program, group.outcomes, where, everything)
    for where, group in groups.items():
        if group.assumed:
            terminal.heading(f"Assumed{where}")
            terminal.show_assumptions(program, group.assumed)
    if program.notice:
        terminal.paragraph(f"\n{program.notice}", 0)


def _show_answers(program: Program, outcomes: Mapping[str, Outcome], where: str) -> None:
    settled = [
        (program.decision(key), outcome)
        for key, outcome in outcomes.items()
        if outcome.status != "unknown" or outcome.no_text
    ]
    absent = [(node, at) for node, at in settled if at.status == "not_applicable" and node.type.kind != "boolean"]
    for title, rows in (("Answers", [row for row in settled if row not in absent]), ("Does not apply", absent)):
        if rows:
            terminal.heading(title + where.replace(" for ", " to ") if rows is absent else title + where)
        for decision, outcome in rows:
            terminal.show_outcome(decision, outcome)


def _show_open(program: Program, outcomes: Mapping[str, Outcome], where: str, everything: bool) -> None:
    waiting = {key: outcome.missing for key, outcome in outcomes.items() if outcome.missing}
    if not waiting:
        return
    terminal.heading(f"Still open{where}")
    terminal.paragraph("; ".join(program.decision(key).label for key in waiting) + ".")
    click.echo()
    questions = most_telling(program, waiting.values())
    shown = questions if everything else questions[:_QUESTIONS_SHOWN]
    terminal.show_questions(shown)
    if rest := len(questions) - len(shown):
        terminal.paragraph(f"...and up to {counted(rest, 'more question')}: --all lists them, and ordc ask asks them.")


def _warn_of_broken_relations(program: Program, site: Site, as_of: date) -> None:
    needed = program.needed_by(relation.test for relation in program.relations)
    traces = [evaluate(program, facts, as_of, only=needed) for facts in site.whole_parts().values()]
    for relation in program.relations:
        if any(trace.states[relation.test] is False for trace in traces):
            where = cite(relation.origin.address)
            click.echo(f"warning[unlikely-facts]: {where} expects {relation.title}; check these facts", err=True)

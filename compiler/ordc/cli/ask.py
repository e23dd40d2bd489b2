"""`ordc ask`"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

import click

from ordc.base.files import write_file, write_new_file
from ordc.base.words import did_you_mean
from ordc.cli.interview import Interview
from ordc.cli.options import FILE
from ordc.cli.site_facts import given_facts, site_of, site_options
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.loading import load_program
from ordc.run.facts.sites import LETTER
from ordc.run.facts.writing import saved_file


@click.command("ask")
@click.argument("source", metavar="ORD")
@site_options
@click.option(
    "--outcome", "wanted", metavar="NAME", multiple=True, help="Ask only what this outcome needs. May be repeated."
)
@click.option("--all", "everything", is_flag=True, help="Ask also about the facts that are ordinarily assumed.")
@click.option(
    "-o", "--output", type=FILE, metavar="FILE", help="Where to save the answers: a new file, or FACTS itself."
)
def command(
    source: str,
    facts: Path | None,
    settings: Mapping[str, str],
    as_of: date,
    wanted: Sequence[str],
    everything: bool,
    output: Path | None,
) -> None:
    """Interview for a site's facts, and save them.

    FACTS is an earlier interview to go on from, or a new file to save this one in.
    """
    program = load_program(source)
    if facts and not facts.exists() and not output:
        facts, output = None, facts
    outcomes, given = [_outcome_key(program, name) for name in wanted], given_facts(facts, settings)
    interview = Interview(program, site_of(program, facts, settings, given), as_of, outcomes, assuming=not everything)
    output = output or _unused_name(program.id)
    letter = None if LETTER in (*program.facts, *program.lists) else given.get(LETTER)
    if not facts or output.resolve() != facts.resolve():
        write_new_file(output, saved_file(program, interview.site(), output.suffix, letter))
    click.secho(program.title, bold=True)
    click.echo('Press Enter if you don\'t know. Type "back" to change your last answer, or "done" to stop.')
    with suppress(click.Abort):
        while interview.step():
            write_file(output, saved_file(program, interview.site(), output.suffix, letter), on_purpose=True)
    interview.finish()
    click.echo(f"\nSaved to {output}. For the whole result, run: ordc decide {source} {output}", err=True)


def _outcome_key(program: Program, name: str) -> str:
    if key_of(name) not in program.outcomes:
        hint = did_you_mean(key_of(name), program.outcomes) or "ordc decide lists the outcomes"
        raise click.BadParameter(f'"{name}" is not an outcome; {hint}', param_hint="--outcome")
    return key_of(name)


def _unused_name(id: str) -> Path:
    names = (Path(f"{key_of(id)}-facts{f'-{number}' * (number > 1)}.toml") for number in count(1))
    return next(name for name in names if not name.exists())

"""How the commands that decide a site take its facts: from a file, and from `--set`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from ordc.base.diagnostics import FactError
from ordc.cli.options import FILE, Command, as_of_option
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.run.facts.files import placed_in, read_facts_file
from ordc.run.facts.sites import Site, read_site


def _pairs(context: click.Context, parameter: click.Parameter, settings: Sequence[str]) -> dict[str, str]:
    if faulty := [setting for setting in settings if "=" not in setting]:
        raise click.BadParameter(f'"{faulty[0]}" needs an equals sign, as in lot_area="1.2 acres"')
    return {name.strip(): value for name, _, value in (setting.partition("=") for setting in settings)}


def site_options(command: Command) -> Command:
    """Gives a command `facts`, `settings` and `as_of`."""
    help = "Give a fact, in place of the file's. May be repeated."
    command = as_of_option(command)
    command = click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, callback=_pairs, help=help)(
        command
    )
    return click.argument("facts", type=FILE, required=False)(command)


def given_facts(path: Path | None, settings: Mapping[str, str]) -> dict[str, Any]:
    replaced = {key_of(name) for name in settings}
    saved = read_facts_file(path) if path else {}
    return {name: value for name, value in saved.items() if key_of(name) not in replaced} | dict(settings)


def site_of(
    program: Program, path: Path | None, settings: Mapping[str, str], given: Mapping[str, Any] | None = None
) -> Site:
    """`given` stands in for the file and settings, where the caller has already read them."""
    given = given_facts(path, settings) if given is None else given
    try:
        return read_site(program, given)
    except FactError as error:
        raise (placed_in(path, error, settings) if path else error) from None

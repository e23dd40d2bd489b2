"""How the commands that decide a site take its facts: from a file, and from `--set` and `--closed`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ordc.base.diagnostics import Diagnostic, FactError, render
from ordc.base.words import did_you_mean
from ordc.cli.options import FILE, as_of_option
from ordc.explain.cautions import cautions
from ordc.graph.literals import parse_date
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.run.facts.files import placed_in, read_facts_file
from ordc.run.facts.sites import LETTER, OFFICE_CLOSED, PARTS, RULINGS, Site, read_site
from ordc.run.verdict import VERDICTS, Verdict

_ADDED_DAYS = "--closed"
"""The setting that holds the days of that option, which add to the file's."""

fail_unless_option = click.option(
    "--fail-unless",
    "wanted_verdict",
    type=click.Choice(VERDICTS[:2:-1]),
    help="Exit with status 1 unless the verdict is this, or one listed before it.",
)


def fail_unless(wanted: Verdict | None, verdict: Verdict | None) -> None:
    if wanted and (not verdict or VERDICTS.index(verdict) < VERDICTS.index(wanted)):
        cause = f"the verdict is {verdict}" if verdict else "the ordinance has no requirement, and so no verdict"
        click.echo(f"--fail-unless {wanted}: {cause}", err=True)
        raise click.exceptions.Exit(1)


def _pairs(context: click.Context, parameter: click.Parameter, settings: Sequence[str]) -> dict[str, str]:
    if faulty := [setting for setting in settings if "=" not in setting]:
        raise click.BadParameter(f'"{faulty[0]}" needs an equals sign, as in lot_area="1.2 acres"')
    return {name.strip(): value for name, _, value in (setting.partition("=") for setting in settings)}


def site_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `facts`, `settings` and `as_of`."""

    @wraps(command)
    def with_closed_days(settings: dict[str, str], closed: Sequence[str], **others: object) -> None:
        try:
            days = ";".join(parse_date(day).isoformat() for day in closed)
        except ValueError as cause:
            raise click.BadParameter(str(cause), param_hint="--closed") from None
        command(settings=settings | ({_ADDED_DAYS: days} if days else {}), **others)

    help = "Give a fact, in place of the file's; an item's as signs.front.height=9. May be repeated."
    options = (
        click.option(
            "--closed", metavar="DATE", multiple=True, help="A day when the office is closed. May be repeated."
        ),
        as_of_option,
        click.option("--set", "settings", metavar="NAME=VALUE", multiple=True, callback=_pairs, help=help),
        click.argument("facts", type=FILE, required=False),
    )
    decorated: Callable[..., None] = with_closed_days
    for option in options:
        decorated = option(decorated)
    return decorated


def given_facts(path: Path | None, settings: Mapping[str, str]) -> dict[str, Any]:
    given = dict(read_facts_file(path)) if path else {}
    for name, value in settings.items():
        first, *rest = name.split(".", 2)
        if name == _ADDED_DAYS:
            earlier = given.get(OFFICE_CLOSED) or []
            earlier = earlier.split(";") if isinstance(earlier, str) else earlier
            given[OFFICE_CLOSED] = [*(earlier if isinstance(earlier, list) else [earlier]), *value.split(";")]
        else:
            given = _with(given, [first, *rest] if first in (PARTS, RULINGS, LETTER) else [name], value)
    return given


def _with(table: object, names: Sequence[str], value: str) -> dict[str, Any]:
    entries = dict(table) if isinstance(table, Mapping) else {}
    name, *rest = names
    if rest:
        return entries | {name: _with(entries.get(name), rest, value)}
    return {other: own for other, own in entries.items() if key_of(str(other)) != key_of(name)} | {name: value}


def site_of(
    program: Program, path: Path | None, settings: Mapping[str, str], given: Mapping[str, Any] | None = None
) -> Site:
    """`given` stands in for the file and settings, where the caller has already read them."""
    given = given_facts(path, settings) if given is None else given
    try:
        site = read_site(program, given)
    except FactError as error:
        raise (placed_in(path, error, settings) if path else error) from None
    warn([*cautions(program, given), *_new_items(program, given, site)])
    return site


def _new_items(program: Program, given: Mapping[str, Any], site: Site) -> Iterable[Diagnostic]:
    """A slip in an item's name would add an item to the file's list without a word."""
    for key, written in given.items():
        items = site.facts.get(key)
        if not (isinstance(items, tuple) and isinstance(written, Mapping | list) and written):
            continue
        for item in items[len(written) :]:
            message = f'the file has no {program.item_list(key).singular} "{item.name}", so one was added'
            help = did_you_mean(item.name, (other.name for other in items[: len(written)]))
            yield Diagnostic("unlikely-facts", message, help=help, severity="warning")


def warn(warnings: Iterable[Diagnostic]) -> None:
    for warning in warnings:
        click.echo(f"{render(warning)}\n", err=True)

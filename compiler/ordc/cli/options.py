"""Options and output that several commands share."""

from __future__ import annotations

import codecs
import json
import os
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import click

from ordc.base.files import is_same_file
from ordc.base.visit import current_visit
from ordc.graph.literals import parse_date

Command = TypeVar("Command", bound=Callable[..., Any])

FILE = click.Path(path_type=Path, readable=False)
"""A path that the command opens itself, so that a missing file is bad input and not wrong usage."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _day(context: click.Context, parameter: click.Parameter, written: str | None) -> date:
    try:
        return date.today() if written is None else parse_date(written)
    except ValueError as cause:
        raise click.BadParameter(str(cause)) from None


as_of_option = click.option("--as-of", metavar="DATE", callback=_day, help="The day asked about; today by default.")


def _encodings(context: click.Context, parameter: click.Parameter, written: tuple[str, ...]) -> None:
    for each in written:
        file, _, name = each.rpartition("=")
        try:
            "".encode(name)
        except (LookupError, ValueError):
            raise click.BadParameter(f'"{name}" is not an encoding; try utf-8, utf-16, cp1252 or mac-roman') from None
        if file and not os.path.exists(file):
            raise click.BadParameter(f"there is no file {file}")
        current_visit().encodings[Path(os.path.realpath(file)) if file else None] = codecs.lookup(name).name


ENCODING = click.Option(
    ["--encoding"],
    metavar="[FILE=]NAME",
    multiple=True,
    expose_value=False,
    is_eager=True,
    callback=_encodings,
    help="Read your files, or that one, in this encoding.",
)
"""Every command that reads a file is given it."""


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False))


def refuse_to_overwrite(output: Path | None, *inputs: Path | None) -> None:
    for path in inputs:
        if is_same_file(output, path):
            raise click.UsageError(f"-o names {path}, which this command reads; choose another file")

"""Options and output that several commands share."""

from __future__ import annotations

import json
from pathlib import Path

import click

FILE = click.Path(path_type=Path, readable=False)
"""A path that the command opens itself, so that a missing file is bad input and not wrong usage."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False))

"""The names, arguments, commands and options of the first release still exist and take what they took."""

import inspect
import json
from importlib import import_module
from pathlib import Path

import click
import pytest

from ordc.cli import group

RELEASED = json.loads(Path(__file__).with_name("names.json").read_text(encoding="utf-8"))


def find(path):
    module, _, names = path.partition(":")
    found = import_module(module)
    for name in names.split("."):
        found = getattr(found, name)
    return found


@pytest.mark.parametrize("path", RELEASED["python"])
def test_a_released_name_takes_its_arguments(path):
    found, released = find(path), RELEASED["python"][path]
    if released is not None:
        now = inspect.signature(found).parameters
        in_order = [name for name in released if not name.endswith("=")]
        assert list(now)[: len(in_order)] == in_order
        assert {name.rstrip("=") for name in released} <= set(now)


@pytest.mark.parametrize("path", RELEASED["fields"])
def test_a_released_record_keeps_its_fields(path):
    record = find(path)
    assert set(RELEASED["fields"][path]) <= {*dir(record), *record.__dataclass_fields__}


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_released_command_keeps_its_options(name):
    command = group.get_command(click.Context(group), name)
    options = {flag: each for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    for flag, choices in RELEASED["commands"][name].items():
        assert set(choices) <= set(getattr(options[flag].type, "choices", ()))

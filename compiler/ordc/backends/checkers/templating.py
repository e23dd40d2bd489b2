"""The templates around the generated code."""

from __future__ import annotations

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ordc.graph.program import Program

RUNTIME = Path(__file__).parent / "runtime"

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def fill(template: str, program: Program, **values: object) -> str:
    """Nothing is escaped here, for only the caller knows whether a text is to be a comment, a string or a name."""
    return _TEMPLATES.get_template(template).render(values, program=program)


def one_line(prose: str) -> str:
    """A user's words without anything that could end a line, or hide or reorder the text around them."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in prose).split())

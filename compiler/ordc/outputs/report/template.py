"""Fills in a template, which is Markdown with jinja2's tags."""

from __future__ import annotations

import re
import traceback
from dataclasses import fields
from pathlib import Path

from jinja2 import StrictUndefined, TemplateSyntaxError, UndefinedError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from ordc.base.bundled import data_folder
from ordc.base.diagnostics import Diagnostic, OrdcError, Span
from ordc.base.files import read_text
from ordc.base.words import as_markdown, did_you_mean, printable
from ordc.outputs.report import letter, model
from ordc.outputs.report.model import Determination

DEFAULT = data_folder("site") / "report" / "letter.md.jinja"

_REQUIRED = {
    "conclusion": "a reader could take an unfinished determination for an approval",
    "caution": "nothing would say that it is not legal advice",
}
_NAMES = sorted(
    {
        field.name
        for kind in (
            Determination,
            model.Finding,
            model.FactRow,
            model.Checklist,
            model.Interpretation,
            letter.Letter,
            letter.Section,
            letter.Entry,
            letter.Table,
        )
        for field in fields(kind)
    }
)
_LISTED = "docs/report.md lists what a template can use"


def as_text(value: object) -> Markup:
    """A value as Markdown that prints it and does nothing else. What a macro gives is Markdown already.

    >>> print(as_text("1. *a* | <b>"))
    1\\. \\*a\\* \\| \\<b\\>
    """
    if isinstance(value, Markup):
        return value
    words = re.sub(" +", " ", printable(str(value)).replace("\u2028", " ").replace("\u2029", " ")).strip()
    return Markup(as_markdown(words))


def fill(path: Path, determination: Determination) -> str:
    # In Markdown, spaces that no one can see would make or undo a line break.
    lines = [line.rstrip() for line in read_text(path).split("\n")]
    environment = ImmutableSandboxedEnvironment(
        autoescape=True, finalize=as_text, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    values = {field.name: getattr(determination, field.name) for field in fields(determination)}
    try:
        text = environment.from_string("\n".join(lines)).render(values)
    # A template is a program, and may fail in any way.
    except Exception as cause:
        raise OrdcError([_fault(cause, lines)], str(path), lines) from None
    for name, danger in _REQUIRED.items():
        if as_text(values[name]) not in text:
            message = f"the template leaves out the {name}, so {danger}"
            raise OrdcError([Diagnostic("bad-template", message, help=f"put {{{{ {name} }}}} in it")], str(path))
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _fault(cause: Exception, lines: list[str]) -> Diagnostic:
    frames = [frame for frame in traceback.extract_tb(cause.__traceback__) if frame.filename == "<template>"]
    number = cause.lineno if isinstance(cause, TemplateSyntaxError) else frames[-1].lineno if frames else None
    line = lines[number - 1] if number and number <= len(lines) else ""
    start, end = len(line) - len(line.lstrip()), len(line)
    if isinstance(cause, UndefinedError) and (quoted := re.findall(r"'(\w+)'", str(cause))):
        name = quoted[-1]
        message = f'the template uses "{name}", but there is nothing of that name here'
        help = did_you_mean(name, (known for known in _NAMES if known != name)) or _LISTED
        if found := re.search(rf"\b{name}\b", line):
            start, end = found.span()
    elif isinstance(cause, TemplateSyntaxError):
        message = f"the template cannot be read: {cause.message}"
        help = "check that each {{ has its }}, each {% for %} its {% endfor %} and each {% if %} its {% endif %}"
    else:
        reason = "it cannot include another file" if "no loader" in str(cause) else cause
        message, help = f"the template cannot be filled in: {reason}", _LISTED
    return Diagnostic("bad-template", message, Span(number, start + 1, number, end + 1) if number else None, help=help)

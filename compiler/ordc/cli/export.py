"""`ordc export`"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ordc.base.bundled import locate
from ordc.base.files import write_file
from ordc.base.words import counted, listed
from ordc.cli.options import FILE, refuse_to_overwrite

if TYPE_CHECKING:
    from ordc.backends.dmn.model import Model

_FORMATS = ("docx", "akn", "dmn")


@click.command("export")
@click.argument("source", metavar="ORD")
@click.option(
    "--to",
    "target",
    type=click.Choice(_FORMATS),
    help="The words, as Word or Akoma Ntoso; or the rules, as DMN. The file's suffix can say which.",
)
@click.option("-o", "--output", type=FILE, metavar="FILE", required=True, help="Where to write it.")
def command(source: str, target: str | None, output: Path) -> None:
    """Write an ordinance as Word, Akoma Ntoso or DMN."""
    from ordc.pipeline import compile_file

    named = output.suffix.lower()[1:]
    target = target or named
    if target not in _FORMATS:
        raise click.UsageError("say what to write, with --to docx, akn or dmn")
    refuse_to_overwrite(output, locate(source))
    if named != target and named in (*_FORMATS, "ord"):
        raise click.UsageError(f"--to {target} does not make a .{named} file; change one or the other")
    compilation = compile_file(source)
    notes: list[str] = []
    match target:
        case "docx":
            from ordc.outputs.export.word import as_docx

            content = as_docx(compilation.document, compilation.program)
        case "akn":
            from ordc.outputs.export.akn import as_akn

            content = as_akn(compilation.document, compilation.program)
        case _:
            from ordc.backends.dmn.model import as_dmn

            model = as_dmn(compilation.program)
            content, notes = model.xml, list(_limits(model, len(compilation.program.outcomes)))
    if target != "dmn" and compilation.document.statements:
        notes = ["It holds the words and tables. Keep the source: the rules, readings and examples are only there."]
    write_file(output, content)
    click.echo("\n".join([f"Wrote {output}", *notes]), err=True)


def _limits(model: Model, outcomes: int) -> Iterator[str]:
    yield f"It expresses {outcomes - len(model.omitted):,} of {counted(outcomes, 'outcome')}."
    yield from (f"Left out: {key}, because {reason}." for key, reason in model.omitted.items())
    if model.lists:
        yield f'Left out: sites with several items. Each of these inputs is "none" or "one": {listed(model.lists)}.'
    if model.rounded:
        yield f"Rounded by the engine where there is no finite decimal, as for a third: {listed(model.rounded)}."
    yield from (
        f'Renamed: {key} is {name}, because "{key}" has a meaning in DMN.' for key, name in model.renamed.items()
    )
    yield "It names no missing facts, shortfalls or readings. Read each outcome's status before its value."

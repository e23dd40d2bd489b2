"""`ordc compile`"""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from ordc.base.bundled import locate
from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import is_same_file, read_text, require_writable, write_file
from ordc.cli.options import FILE
from ordc.graph.program import Program
from ordc.loading import load_program

_SUFFIXES = {".py": "python", ".js": "js", ".mjs": "js", ".dot": "dot", ".gv": "dot"}


@click.command("compile")
@click.argument("source", metavar="ORD")
@click.option(
    "--to",
    "target",
    type=click.Choice(["python", "js", "schema", "json", "dot"]),
    help="A checker, a JSON Schema of the facts, or the decision graph. The file's suffix can say which.",
)
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Where to write it; stdout by default.")
@click.option("--check", is_flag=True, help="Write nothing, and fail if FILE is not what would be written.")
def command(source: str, target: str | None, output: Path | None, check: bool) -> None:
    """Write a stand-alone checker, a schema of the facts, or the graph.

    A JavaScript checker gets its type declarations in a file beside it.
    """
    target = target or _SUFFIXES.get(output.suffix if output else "")
    if target is None:
        raise click.UsageError("say what to write, with --to python, js, schema, json or dot")
    if check and output is None:
        raise click.UsageError("--check needs -o, the file to compare with")
    if is_same_file(output, locate(source)):
        raise click.UsageError("-o names the source itself; choose another file")
    files = _files(load_program(source), target, output or Path("checker.js"))
    if output is None:
        click.echo(next(iter(files.values())), nl=False)
    elif check:
        _check(files, f"ordc compile {shlex.quote(source)} --to {target} -o {shlex.quote(str(output))}")
    else:
        for path in files:
            require_writable(path)
        for path, text in files.items():
            write_file(path, text)
            click.echo(f"Wrote {path}", err=True)


def _files(program: Program, target: str, output: Path) -> dict[Path, str]:
    match target:
        case "python":
            from ordc.backends.checkers.python.checker import module

            return {output: module(program)}
        case "js":
            from ordc.backends.checkers import javascript
            from ordc.backends.checkers.declarations import declarations

            types = output.parent / (output.stem + (".d.mts" if output.suffix == ".mjs" else ".d.ts"))
            return {output: javascript.module(program), types: declarations(program)}
        case "schema":
            from ordc.backends.checkers.schema import schema

            return {output: schema(program)}
        case _:
            from ordc.graph.attributes import as_dot
            from ordc.graph.stored import as_json

            return {output: (as_json if target == "json" else as_dot)(program)}


def _check(files: dict[Path, str], remedy: str) -> None:
    stale = [
        Diagnostic("stale-file", f"{path} {'is out of date' if path.exists() else 'is missing'}", help=f"run {remedy}")
        for path, text in files.items()
        if not path.exists() or read_text(path) != text
    ]
    if stale:
        raise OrdcError(stale)
    click.echo(f"{next(iter(files))} is up to date", err=True)

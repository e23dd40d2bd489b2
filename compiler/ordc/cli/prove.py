"""`ordc prove`"""

from __future__ import annotations

import sys
from typing import Any

import click

from ordc.backends.z3 import ITEMS, TIMEOUT, prove
from ordc.backends.z3.findings import Proof
from ordc.backends.z3.report import report
from ordc.base.diagnostics import SourceError, Span, render
from ordc.cli.options import json_option, print_json
from ordc.pipeline import Compilation, compile_file

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=TIMEOUT,
    metavar="SECONDS",
    help=f"How long all the proofs may take before the rest are left open; {TIMEOUT:g} by default.",
)
items_option = click.option(
    "--items",
    type=click.IntRange(1, 100),
    default=ITEMS,
    metavar="COUNT",
    help=f"Cover the sites with up to so many items in each list; {ITEMS} by default.",
)


@click.command("prove")
@click.argument("source", metavar="ORD")
@items_option
@timeout_option
@json_option
def command(source: str, items: int, timeout: float, as_json: bool) -> None:
    """Find conflicts, gaps and dead rules over all sites; prove claims.

    ORD may be a folder, which is proved as one code. Exits 1 for a conflict, a gap that is not acknowledged, a
    claim that fails or a question left open. Dead rules, and assumptions that can hide a failure, are only listed.
    """
    compilation = compile_file(source)
    try:
        proof = prove(compilation.program, timeout=timeout, items=items)
    except SourceError as error:
        document, found = compilation.locate(error.diagnostics[0])
        raise SourceError([found], document.path, document.lines) from None
    if as_json:
        print_json(_by_file(compilation, proof))
    else:
        for document, warning in map(compilation.locate, proof.warnings):
            click.echo(render(warning, document.path, document.lines) + "\n", err=True)
        click.echo(report(compilation.program, proof, lambda line: compilation.layout.line_in_words(_span(line))))
    sys.exit(0 if proof.sound else 1)


def _span(line: int) -> Span:
    return Span(line, 1, line, 1)


def _by_file(compilation: Compilation, proof: Proof) -> dict[str, Any]:
    """The JSON. Where there are several files, each line is that of its own `file`."""
    found = proof.to_dict()
    entries = (entry for part in found.values() if isinstance(part, list) for entry in part if entry.get("line"))
    for entry in entries if len(compilation.layout.sources) > 1 else ():
        source = compilation.layout.at(_span(entry["line"]))
        entry |= {"line": entry["line"] - source.offset, "file": source.file.document.path}
    return found

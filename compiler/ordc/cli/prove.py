"""`ordc prove`"""

from __future__ import annotations

import sys

import click

from ordc.backends.z3 import TIMEOUT, prove
from ordc.backends.z3.report import report
from ordc.base.diagnostics import SourceError, render
from ordc.cli.options import json_option, print_json
from ordc.pipeline import compile_file

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=TIMEOUT,
    metavar="SECONDS",
    help=f"How long one question may take before it is left open; {TIMEOUT:g} by default.",
)


@click.command("prove")
@click.argument("source", metavar="ORD")
@timeout_option
@json_option
def command(source: str, timeout: float, as_json: bool) -> None:
    """Find conflicts, gaps and dead rules over all sites; prove claims.

    Exits 1 for a conflict, a gap that is not acknowledged, a claim that is not proved or a question left open.
    A dead rule is listed, and does not fail the run.
    """
    compilation = compile_file(source)
    document = compilation.document
    try:
        proof = prove(compilation.program, timeout=timeout)
    except SourceError as error:
        raise SourceError(error.diagnostics, document.path, document.lines) from None
    if as_json:
        print_json(proof.to_dict())
    else:
        for warning in proof.warnings:
            click.echo(render(warning, document.path, document.lines) + "\n", err=True)
        click.echo(report(compilation.program, proof))
    sys.exit(0 if proof.sound else 1)

"""`ordc test`"""

from __future__ import annotations

import sys
from datetime import date
from textwrap import shorten

import click

from ordc.base.diagnostics import cite, render
from ordc.base.words import counted
from ordc.cli.options import as_of_option, json_option, print_json
from ordc.pipeline import compile_file
from ordc.run.examples import run_examples


@click.command("test")
@click.argument("source", metavar="ORD")
@as_of_option
@json_option
def command(source: str, as_of: date, as_json: bool) -> None:
    """Run a source's examples, and list the rules that none reaches."""
    compilation = compile_file(source)
    document, total = compilation.document, len(compilation.program.examples)
    run = run_examples(compilation.program, as_of)
    faults = [fault for _, found in run.failures for fault in found]
    if as_json:
        unreached = [{"address": at.address, "line": at.span.line, "wording": at.wording} for at in run.unreached]
        counts = {"passed": total - len(run.failures), "failed": len(run.failures)}
        print_json(counts | {"diagnostics": [fault.to_dict() for fault in faults], "unreached": unreached})
    else:
        for fault in faults:
            click.echo(render(fault, document.path, document.lines) + "\n", err=True)
        if run.unreached:
            click.echo(f"No example reaches {counted(len(run.unreached), 'rule')}:")
            for origin in run.unreached:
                words = shorten(origin.wording, 90, placeholder=" …")
                click.echo(f"  {cite(origin.address)}, line {origin.span.line}: {words}")
        click.echo(f"{counted(total - len(run.failures), 'example')} passed, {len(run.failures):,} failed")
    sys.exit(1 if run.failures else 0)

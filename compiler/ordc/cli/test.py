"""`ordc test`"""

from __future__ import annotations

import sys
from datetime import date
from pathlib import Path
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
    """Run the examples of a source or a folder of them, and list the rules that none reaches."""
    compilation = compile_file(source)
    total, run = len(compilation.program.examples), run_examples(compilation.program, as_of)
    faults = [compilation.locate(fault) for _, found in run.failures for fault in found]
    layout = compilation.layout
    unreached = [(at, origin) for origin in run.unreached if (at := layout.at(origin.span)).is_own]
    if as_json:
        rules = [
            {
                "address": origin.address,
                "line": origin.span.line - at.offset,
                "wording": origin.wording,
                "file": at.name,
            }
            for at, origin in unreached
        ]
        diagnostics = [fault.to_dict() | {"file": Path(document.path).name} for document, fault in faults]
        counts = {"passed": total - len(run.failures), "failed": len(run.failures)}
        print_json(counts | {"diagnostics": diagnostics, "unreached": rules})
    else:
        for document, fault in faults:
            click.echo(render(fault, document.path, document.lines) + "\n", err=True)
        if unreached:
            click.echo(f"No example reaches {counted(len(unreached), 'rule')}:")
        for _, origin in unreached:
            words = shorten(origin.wording, 90, placeholder=" …")
            click.echo(f"  {cite(origin.address)}, {layout.line_in_words(origin.span)}: {words}")
        click.echo(f"{counted(total - len(run.failures), 'example')} passed, {len(run.failures):,} failed")
    sys.exit(1 if run.failures else 0)

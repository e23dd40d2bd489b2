"""`ordc report`"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from pathlib import Path

import click

from ordc.base.bundled import locate
from ordc.base.files import read_text, write_file, write_new_file
from ordc.cli.options import FILE, refuse_to_overwrite
from ordc.cli.site_facts import site_of, site_options
from ordc.loading import load_program

_FORMATS = (".docx", ".html", ".md")


def _copy_template(context: click.Context, parameter: click.Parameter, path: Path | None) -> None:
    if path:
        from ordc.outputs.report.template import DEFAULT

        write_new_file(path, read_text(DEFAULT))
        click.echo(f"Wrote {path}. Edit it, and give it to --template.", err=True)
        context.exit()


@click.command("report")
@click.argument("source", metavar="ORD")
@site_options
@click.option("-o", "--output", type=FILE, metavar="FILE", help="A .docx, .html or .md file; by default, stdout.")
@click.option("--project", default="", metavar="TEXT", help="The project's name or address, for the heading.")
@click.option("--template", type=FILE, metavar="FILE", help="Your own template, in place of the standard one.")
@click.option(
    "--copy-template",
    type=FILE,
    metavar="FILE",
    callback=_copy_template,
    is_eager=True,
    expose_value=False,
    help="Write a copy of the standard template to edit, and stop.",
)
def command(
    source: str,
    facts: Path | None,
    settings: Mapping[str, str],
    as_of: date,
    output: Path | None,
    project: str,
    template: Path | None,
) -> None:
    """Write a site's determination, as Word, HTML or Markdown.

    FACTS is a TOML, JSON or YAML file; ordc facts writes a blank one.
    """
    from ordc.outputs.report.determine import determine
    from ordc.outputs.report.template import DEFAULT
    from ordc.outputs.report.writing import written

    suffix = output.suffix.lower() if output else ".md"
    if suffix not in _FORMATS:
        raise click.UsageError("the file after -o must end in .docx, .html or .md")
    refuse_to_overwrite(output, locate(source), facts, template)
    program = load_program(source)
    determination = determine(program, site_of(program, facts, settings), as_of, project)
    content = written(determination, template or DEFAULT, suffix)
    if output:
        write_file(output, content)
        click.echo(f"Wrote {output}. {determination.conclusion}", err=True)
    else:
        click.echo(content, nl=False)

"""`ordc report`"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from pathlib import Path

import click

from ordc.base.bundled import locate
from ordc.base.files import read_text, write_file, write_new_file
from ordc.cli.options import FILE, refuse_to_overwrite
from ordc.cli.site_facts import fail_unless, fail_unless_option, given_facts, site_of, site_options
from ordc.loading import load_document, load_program
from ordc.run.facts.sites import LETTER
from ordc.run.verdict import Verdict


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
@click.option("--project", default="", metavar="TEXT", help="The project's name or address.")
@click.option("--parcel", default="", metavar="TEXT", help="The parcel's number.")
@click.option("--addressee", default="", metavar="TEXT", help="To whom the letter is written.")
@click.option("--signer", default="", metavar="TEXT", help="Who will sign it.")
@click.option("--no-appendix", is_flag=True, help="Leave out the full tables.")
@fail_unless_option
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
    no_appendix: bool,
    wanted_verdict: Verdict | None,
    template: Path | None,
    **details: str,
) -> None:
    """Write the letter of determination for a site, as Word, HTML or Markdown.

    FACTS is a TOML, JSON or YAML file; ordc facts writes a blank one. Its [letter] table may give the addressee,
    address, project, parcel, file, signer, title and office.
    """
    from ordc.outputs.printed import FORMATS
    from ordc.outputs.report.determine import determine
    from ordc.outputs.report.particulars import read_details
    from ordc.outputs.report.template import DEFAULT
    from ordc.outputs.report.writing import written

    suffix = output.suffix.lower() if output else ".md"
    if suffix not in FORMATS:
        raise click.UsageError("the file after -o must end in .docx, .html or .md")
    refuse_to_overwrite(output, locate(source), facts, template)
    program = load_program(source)
    given = given_facts(facts, settings)
    site = site_of(program, facts, settings, given)
    written_down = None if LETTER in (*program.facts, *program.lists) else given.get(LETTER)
    about = read_details(written_down) | {name: words for name, words in details.items() if words}
    determination = determine(program, site, as_of, about, load_document(source), appendix=not no_appendix)
    content = written(determination, template or DEFAULT, suffix)
    if output:
        write_file(output, content)
        click.echo(f"Wrote {output}. {determination.conclusion}", err=True)
    else:
        click.echo(content, nl=False)
    fail_unless(wanted_verdict, determination.verdict or None)

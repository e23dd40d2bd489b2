"""`ordc decide`"""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from pathlib import Path

import click

from ordc.cli.options import json_option, print_json
from ordc.cli.site_facts import fail_unless, fail_unless_option, site_of, site_options, warn
from ordc.explain.cautions import misfits
from ordc.loading import load_program
from ordc.run.results import decide
from ordc.run.verdict import Verdict


@click.command("decide")
@click.argument("source", metavar="ORD")
@site_options
@click.option("--all", "everything", is_flag=True, help="Show every outcome, open question, citation and assumption.")
@fail_unless_option
@json_option
def command(
    source: str,
    facts: Path | None,
    settings: Mapping[str, str],
    as_of: date,
    everything: bool,
    wanted_verdict: Verdict | None,
    as_json: bool,
) -> None:
    """Decide whether a site complies, and every outcome for it.

    FACTS is a TOML, JSON or YAML file; ordc facts writes a blank one.
    """
    program = load_program(source)
    site = site_of(program, facts, settings)
    if as_json:
        result = decide(program, site, as_of)
        print_json(result.to_dict())
        warn(misfits(program, site, result))
        fail_unless(wanted_verdict, result.verdict)
        return
    from ordc.cli.screen import show_site
    from ordc.explain.overview import overview

    found = overview(program, site, as_of)
    show_site(program, site, as_of, found, everything)
    warn(misfits(program, site, decide(program, site, as_of)) if found.contradictions else ())
    fail_unless(wanted_verdict, found.verdict)

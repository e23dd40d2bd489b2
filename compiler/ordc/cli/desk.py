"""`ordc desk`"""

from __future__ import annotations

import signal
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from ordc.base.scratch import scratch_folder
from ordc.cli.options import FILE


@click.command("desk")
@click.option("-o", "--output", type=FILE, metavar="DIR", help="Write a static folder to host, and serve nothing.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8416,
    help="8416 by default. A browser keeps each port's drafts apart, so keep to one.",
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
def command(output: Path | None, port: int, no_open: bool) -> None:
    """Check, edit and publish in a browser.

    The first build fetches Pyodide, CodeMirror and some wheels with npm and pip; later ones need no network. The page
    itself needs no server of ours, and sends a draft nowhere.
    """
    import webbrowser

    from ordc.base.serving import Host
    from ordc.desk.building.build import build

    report = partial(click.echo, err=True)
    if output:
        size = build(output, report)
        click.echo(f"Wrote the desk to {output} ({size / 1e6:.0f} MB). Host that folder at any https address.")
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with scratch_folder() as folder, Host(folder, port) as host:
        build(folder, report)
        click.echo(f"The desk is at {host.url} for this computer only. Press Ctrl-C to stop.")
        if not no_open:
            webbrowser.open(host.url)
        with suppress(KeyboardInterrupt):
            host.serve_forever()

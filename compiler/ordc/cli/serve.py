"""`ordc serve`"""

from __future__ import annotations

import signal
import threading
from contextlib import suppress

import click

from ordc.base.bundled import locate
from ordc.base.scratch import scratch_folder
from ordc.cli.site import order_options
from ordc.outputs.site.order import Order


@click.command("serve")
@order_options
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="8000 by default; 0 takes any free one.")
def command(order: Order, port: int) -> None:
    """Preview the website, and rebuild it on every save."""
    from ordc.outputs.site.preview import Preview

    for source in order.sources:
        locate(source)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with scratch_folder() as folder, Preview(order, folder, port) as preview:
        threading.Thread(target=preview.serve_forever, daemon=True).start()
        click.echo(f"Serving at {preview.url} to this computer only. Press Ctrl-C to stop.")
        with suppress(KeyboardInterrupt):
            preview.watch(lambda news: click.echo(news, err=True), threading.Event())
        preview.shutdown()

"""`ordc lsp`"""

from __future__ import annotations

import logging

import click


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Some editors pass this unasked.")
def command() -> None:
    """Serve an editor: errors as you type, links and completion.

    The editor starts this command itself, and speaks the Language Server Protocol over its input and output.
    """
    from ordc.editor.server.protocol import server

    # pygls would log each refused request, with a traceback, as if it were a fault.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server.start_io()

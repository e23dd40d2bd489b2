"""`ordc lsp`"""

from __future__ import annotations

import logging
import os
import sys
from pathlib import Path

import click


@click.command("lsp")
@click.argument(
    "folders", metavar="[FOLDER]...", type=click.Path(exists=True, file_okay=False, path_type=Path), nargs=-1
)
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Some editors pass this unasked.")
def command(folders: tuple[Path, ...]) -> None:
    """Serve an editor: errors as you type, links and completion.

    The editor starts this command itself, and speaks the Language Server Protocol over its input and output.
    A source is read with the chapters beside it. In a FOLDER that is named, every source counts as one.
    """
    from ordc.editor.server.protocol import server

    # pygls would log each refused request, with a traceback, as if it were a fault.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    server.codes = {folder.resolve() for folder in folders}
    # pygls closes its output, which the command line goes on to flush.
    server.start_io(stdout=os.fdopen(os.dup(sys.stdout.fileno()), "wb"))

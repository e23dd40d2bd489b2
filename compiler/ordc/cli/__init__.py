"""The `ordc` command. Each subcommand is a module of this package, loaded only when it is run."""

from __future__ import annotations

import errno
import io
import keyword
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from ordc.base.diagnostics import OrdcError
from ordc.base.files import unwritable
from ordc.base.visit import visiting
from ordc.base.words import did_you_mean
from ordc.cli.options import ENCODING, print_json

COMMANDS = {
    "Decide a site": ("decide", "why", "ask", "facts", "compare", "report", "batch"),
    "Write and check a source": ("new", "import", "check", "outline", "refs", "test", "prove", "diff"),
    "Edit": ("desk", "fmt", "renumber", "lsp"),
    "Publish": ("site", "serve", "compile", "export"),
}
_READ_NO_FILE = ("new", "lsp", "desk")
_WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in COMMANDS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.list_commands(ctx):
            ctx.fail(f'there is no command "{cmd_name}"; {did_you_mean(cmd_name, self.list_commands(ctx))}'.strip("; "))
        module = import_module(f"ordc.cli.{cmd_name}{'_' if keyword.iskeyword(cmd_name) else ''}")
        command: click.Command = module.command
        if cmd_name not in _READ_NO_FILE and ENCODING not in command.params:
            command.params.append(ENCODING)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(8), self.get_command(ctx, name).get_short_help_str(66)) for name in names]
                )

    def invoke(self, ctx: click.Context) -> Any:
        wants_json = "--json" in ctx.args
        try:
            with visiting(lambda note: click.echo(f"note: {note}", err=True)):
                return super().invoke(ctx)
        except OrdcError as error:
            click.echo(str(error), err=True)
            if wants_json:
                print_json({"diagnostics": [found.to_dict() for found in error.diagnostics]})
            ctx.exit(1)
        except EOFError as error:
            # click would take it for the end of the user's typing, and say only "Aborted!".
            raise RuntimeError(error) from error


@click.group(cls=_Commands, name="ordc", context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ordc")
def group() -> None:
    """Check, run, explain and publish a municipal ordinance.

    ORD is a .ord file, or a bundled ordinance: bellevue or somerset.
    """


def _output_failed(cause: OSError) -> SystemExit:
    """A reader that has had enough, as `head` has, needs no message."""
    with suppress(OSError):
        if not isinstance(cause, BrokenPipeError):
            click.echo(str(unwritable(cause.filename or "the output", cause)), err=True)
    # Python would otherwise try again as it exits, and complain.
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return SystemExit(1)


def speak_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def main() -> None:
    speak_utf8()
    # Unwinding clears away unfinished files.
    with suppress(ValueError):
        signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        try:
            group()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _WRITE_FAULTS:
            raise _output_failed(error) from None
        if os.environ.get("ORDC_DEBUG"):
            raise
        click.echo(
            f"error[internal]: ordc failed through a fault of its own ({type(error).__name__}: {error})", err=True
        )
        click.echo("help: please report it, with what ORDC_DEBUG=1 prints for the same command", err=True)
        sys.exit(1)

"""A progress bar for long work."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_QUIET_SECONDS = 0.5
_BAR_WIDTH = 30


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Draws on a terminal only, and only once the work has taken long enough to be felt."""
    started, shown = time.monotonic(), -1
    is_terminal = sys.stderr.isatty()

    def advance(share: float) -> None:
        nonlocal shown
        percent = min(int(share * 100), 100)
        if is_terminal and percent > shown and time.monotonic() - started >= _QUIET_SECONDS:
            shown = percent
            click.echo(
                f"\r{label[:36]} [{'#' * (percent * _BAR_WIDTH // 100):<{_BAR_WIDTH}}] {percent}%", err=True, nl=False
            )

    try:
        yield advance
    finally:
        if shown >= 0:
            click.echo(f"\r{' ' * (len(label[:36]) + _BAR_WIDTH + 8)}\r", err=True, nl=False)

"""A progress bar for long work."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 0.5


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Draws on a terminal only, and only once the work has taken long enough to be felt."""
    started, is_terminal = time.monotonic(), sys.stderr.isatty()
    draw: Callable[[float], None] | None = None
    with ExitStack() as stack:

        def advance(share: float) -> None:
            nonlocal draw
            if is_terminal and time.monotonic() - started >= _QUIET_SECONDS:
                draw = draw or stack.enter_context(_bar(label, share))
                draw(share)

        yield advance


@contextmanager
def _bar(label: str, share: float) -> Iterator[Callable[[float], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(label, total=100, completed=int(share * 100))
        yield lambda share: progress.update(task, completed=share * 100)

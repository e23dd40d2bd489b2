"""What one command knows of the user's files: the encodings asked for, the files read and the notes given."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from ordc.base.bundled import data_folder


def _log(note: str) -> None:
    import logging

    logging.getLogger("ordc").warning(note)


@dataclass(slots=True)
class Visit:
    tell: Callable[[str], None] = _log
    encodings: dict[Path | None, str] = field(default_factory=dict)
    """By resolved path; `None` stands for every other file of the user's."""
    inputs: set[Path] = field(default_factory=set)
    _told: set[str] = field(default_factory=set)

    def encoding_for(self, path: Path) -> str:
        if not self.encodings:
            return ""
        path = Path(os.path.realpath(path))
        is_ours = any(path.is_relative_to(data_folder(name)) for name in ("ordinances", "site"))
        return self.encodings.get(path) or ("" if is_ours else self.encodings.get(None, ""))

    def note(self, words: str) -> None:
        if words not in self._told:
            self._told.add(words)
            self.tell(words)


_CURRENT: ContextVar[Visit | None] = ContextVar("visit", default=None)


def current_visit() -> Visit:
    """Outside a command nothing is remembered, and notes go to the logger `ordc`."""
    return _CURRENT.get() or Visit()


@contextmanager
def visiting(tell: Callable[[str], None]) -> Iterator[Visit]:
    visit = Visit(tell)
    token = _CURRENT.set(visit)
    try:
        yield visit
    finally:
        _CURRENT.reset(token)

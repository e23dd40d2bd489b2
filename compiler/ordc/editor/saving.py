"""Rewrites a file in place, in the encoding and with the line ends that it was saved with."""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, OrdcError, SourceError
from ordc.base.files import read_bytes, read_text, require_writable, rewrite_file, write_file
from ordc.editor.source import Source


@dataclass(frozen=True, slots=True)
class Saved:
    path: Path
    data: bytes
    source: Source

    def rewrite(self, text: str) -> None:
        rewrite_file(self.path, self.data, text)


def diff(source: Source, text: str) -> str:
    old, new = source.text.split("\n"), text.split("\n")
    return "\n".join(difflib.unified_diff(old, new, source.path, source.path, n=1, lineterm=""))


def open_saved(path: Path) -> Saved:
    if path.suffix.lower() != ".ord" and path.is_file():
        help = f'make one from it with "ordc import {path.name} -o {path.stem}.ord"'
        raise SourceError([Diagnostic("unreadable-file", f"{path} is not a .ord source", help=help)])
    return Saved(path, read_bytes(path, SourceError), Source(read_text(path, SourceError), str(path)))


def rewrite_all(changes: Sequence[tuple[Source, str]]) -> None:
    """Gives each source's file its new text: all of them, or none."""
    files = [(open_saved(Path(source.path)), source, text) for source, text in changes]
    for saved, source, _ in files:
        require_writable(saved.path, on_purpose=True)
        if saved.source.text != source.text:
            message = f"{saved.path} was saved again while ordc was working on it, so nothing was changed"
            raise SourceError([Diagnostic("unwritable-file", message, help="run the command again")])
    for done, (saved, _, text) in enumerate(files):
        try:
            saved.rewrite(text)
        except OrdcError:
            for written, _, _ in files[:done]:
                write_file(written.path, written.data, on_purpose=True)
            raise

"""Rewrites a file in place, in the encoding and with the line ends that it was saved with."""

from __future__ import annotations

import difflib
from dataclasses import dataclass
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, SourceError
from ordc.base.files import read_bytes, read_text, rewrite_file
from ordc.editor.source import Source


@dataclass(frozen=True, slots=True)
class Saved:
    path: Path
    data: bytes
    source: Source

    def rewrite(self, text: str) -> None:
        rewrite_file(self.path, self.data, text)

    def diff(self, text: str) -> str:
        old, new = self.source.text.split("\n"), text.split("\n")
        return "\n".join(difflib.unified_diff(old, new, str(self.path), str(self.path), n=1, lineterm=""))


def open_saved(path: Path) -> Saved:
    if path.suffix.lower() != ".ord" and path.is_file():
        help = f'make one from it with "ordc import {path.name} -o {path.stem}.ord"'
        raise SourceError([Diagnostic("unreadable-file", f"{path} is not a .ord source", help=help)])
    return Saved(path, read_bytes(path, SourceError), Source(read_text(path, SourceError), str(path)))

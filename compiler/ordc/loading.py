"""The program of a source, a folder or a stored graph. A bundled ordinance is not compiled again."""

from __future__ import annotations

import os
import pickle
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from ordc.base.bundled import cache_folder, data_folder, locate
from ordc.base.diagnostics import OrdcError, SourceError
from ordc.base.files import read_text, write_file
from ordc.graph.program import Program

if TYPE_CHECKING:
    from ordc.text.document.model import Document

_PACKAGE = Path(__file__).resolve().parent
_STAGES = ("base", "text/document", "graph", "front")


def load_program(source: str | os.PathLike[str]) -> Program:
    """Raises `SourceError`. A user's own file is always compiled afresh."""
    path = locate(source)
    if _is_stored(path):
        from ordc.graph.stored import from_json

        return from_json(read_text(path, SourceError), str(path))
    if path.parent != data_folder("ordinances"):
        return _compiled(path)
    stamp = _stamp(path)
    for copy_of in (built_copy, _cached_copy):
        # A copy that is absent, damaged or from another version may fail in any way, and is simply made again.
        with suppress(Exception), copy_of(path).open("rb") as file:
            if pickle.load(file) == stamp and isinstance(kept := pickle.load(file), Program):
                return kept
    program = _compiled(path)
    with suppress(OSError, OrdcError, RuntimeError):
        write_file(_cached_copy(path), kept_form(path, program))
    return program


def load_document(source: str | os.PathLike[str]) -> Document | None:
    """The words of a source, or of a folder as one text. A stored graph has none."""
    from ordc.text.document.reader import read_document

    path = locate(source)
    if path.is_dir():
        from ordc.pipeline import compile_file

        return compile_file(path).document
    return None if _is_stored(path) else read_document(read_text(path, SourceError), os.fspath(source))[0]


def _is_stored(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def built_copy(path: Path) -> Path:
    """Where building the package leaves the `kept_form` of a bundled ordinance."""
    return _PACKAGE / "checkers" / f"{path.stem}.pickle"


def kept_form(path: Path, program: Program) -> bytes:
    return pickle.dumps(_stamp(path)) + pickle.dumps(program)


def _compiled(path: Path) -> Program:
    from ordc.pipeline import compile_file

    return compile_file(path).program


def _cached_copy(path: Path) -> Path:
    return cache_folder() / f"{path.stem}-{crc32(os.fsencode(path)):08x}"


def _stamp(path: Path) -> list[int]:
    """Changes whenever the source or the compiler does."""
    code = sorted(file for stage in _STAGES for file in (_PACKAGE / stage).rglob("*.py"))
    files = (path, *code, _PACKAGE / "pipeline.py", *sorted(data_folder("grammar").iterdir()))
    return [crc32(file.read_bytes()) for file in files]

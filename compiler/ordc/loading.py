"""The program of a source, without compiling it again where it is a bundled one."""

from __future__ import annotations

import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from ordc.base.bundled import cache_folder, data_folder, locate
from ordc.base.diagnostics import OrdcError
from ordc.base.files import write_file
from ordc.graph.program import Program

_PACKAGE = Path(__file__).resolve().parent
_STAGES = ("base", "text/document", "graph", "front")


def load_program(source: str | os.PathLike[str]) -> Program:
    """Raises `SourceError`. A user's own file is always compiled afresh."""
    path = locate(source)
    if path.parent != data_folder("ordinances"):
        return _compiled(path)
    stamp = _stamp(path)
    # A copy that is absent, damaged or from another version may fail in any way, and is simply made again.
    with suppress(Exception), _copy_of(path).open("rb") as file:
        if pickle.load(file) == stamp and isinstance(kept := pickle.load(file), Program):
            return kept
    program = _compiled(path)
    with suppress(OSError, OrdcError, RuntimeError):
        write_file(_copy_of(path), pickle.dumps(stamp) + pickle.dumps(program))
    return program


def _compiled(path: Path) -> Program:
    from ordc.pipeline import compile_file

    return compile_file(path).program


def _copy_of(path: Path) -> Path:
    return cache_folder() / f"{path.stem}-{crc32(os.fsencode(path)):08x}"


def _stamp(path: Path) -> list[object]:
    """Changes whenever the source or the compiler does."""
    code = sorted(file for stage in _STAGES for file in (_PACKAGE / stage).rglob("*.py"))
    states = (file.stat() for file in (*code, _PACKAGE / "pipeline.py", data_folder("grammar") / "ord.lark"))
    return [sys.version, path.read_bytes(), *((state.st_mtime_ns, state.st_size) for state in states)]

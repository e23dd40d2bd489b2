"""Compiles archives of Python ahead of time, which halves the page's start. This runs under Pyodide, in Node.js."""

from __future__ import annotations

import marshal
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The header of bytecode that is never compared with its source."""


def precompile(path: Path) -> None:
    """ordc keeps its sources, which it may read. Libraries lose theirs, and their docstrings, to be smaller."""
    with ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    for name in [name for name in entries if name.endswith(".py")]:
        is_own = name.startswith("ordc/")
        needs_docstrings = is_own or name.startswith(("pyodide/", "_pyodide/"))
        code = compile(entries[name], name, "exec", dont_inherit=True, optimize=0 if needs_docstrings else 2)
        entries[cache_from_source(name) if is_own else f"{name}c"] = _UNCHECKED + marshal.dumps(code)
        if not is_own:
            del entries[name]
    with ZipFile(path, "w") as archive:
        for name, data in entries.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)

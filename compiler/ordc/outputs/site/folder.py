"""Puts a built site in its folder. Only files that an earlier build listed as its own are replaced or removed."""

from __future__ import annotations

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import read_text, write_file

MANIFEST = ".ordc-site"

_HEADING = "# ordc made the files listed here, and replaces them at each build. It leaves all others alone."
_HARMLESS = {".git", ".gitkeep", ".gitignore", ".DS_Store", "Thumbs.db", "desktop.ini", "CNAME"}
"""What a folder may hold and still count as empty."""


def files_made(folder: Path) -> set[str]:
    """Those of the last build. Raises `OrdcError` unless the folder is new, empty or one that ordc made."""
    try:
        if (folder / MANIFEST).is_file():
            listed = read_text(folder / MANIFEST).split("\n")
            return {name for name in listed if name and name != _HEADING and _stays_inside(folder, name)}
        if not folder.exists() or (folder.is_dir() and {entry.name for entry in folder.iterdir()} <= _HARMLESS):
            return set()
    except OSError as cause:
        raise _unwritable(folder, cause) from None
    fault = "holds files that ordc did not make" if folder.is_dir() else "is a file, not a folder"
    raise OrdcError([Diagnostic("foreign-folder", f"{folder} {fault}", help="give -o a new or empty folder")])


def install(built: Path, folder: Path) -> None:
    """Nothing in `folder` changes until every new file is safely on its disk."""
    old = files_made(folder)
    new = {path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()}
    for name in sorted(new):
        if not _stays_inside(folder, name) or (name not in old and (folder / name).exists()):
            message = f"the site needs the name {folder / name}, which belongs to a file that ordc did not make"
            raise OrdcError([Diagnostic("foreign-file", message, help="move that file, or give -o another folder")])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _list(folder, old | new)
        with tempfile.TemporaryDirectory(prefix=".ordc-", dir=folder) as scratch:
            staged = Path(shutil.move(built, scratch))
            for name in new:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (staged / name).replace(folder / name)
        for name in old - new:
            _remove(folder, name)
        _list(folder, new)
    except OSError as cause:
        raise _unwritable(folder, cause) from None


def _stays_inside(folder: Path, name: str) -> bool:
    return folder.resolve() in (folder / name).resolve().parents


def _list(folder: Path, names: set[str]) -> None:
    write_file(folder / MANIFEST, "\n".join([_HEADING, *sorted(names), ""]))


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _unwritable(folder: Path, cause: OSError) -> OrdcError:
    message = f"cannot write the site to {folder}: {(cause.strerror or str(cause)).lower()}"
    return OrdcError([Diagnostic("unwritable-file", message, help="give -o another folder")])

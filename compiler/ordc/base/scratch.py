"""Folders for unfinished work. What a killed run leaves, the next run in that place clears away."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = ".ordc-scratch-"

_CLAIM = ".claim"
"""A file that its run keeps open and locked. It is empty until the lock is held."""


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """An empty folder. With no `parent` it is private, in the system's place for such.

    Windows lets a file keep a private folder's access list when it is moved, so copy files out of that kind.
    """
    mode = 0o777 if parent else 0o700
    if parent is None:
        import tempfile

        parent = Path(tempfile.gettempdir())
    sweep(parent)
    folder = parent / f"{PREFIX}{os.urandom(6).hex()}"
    folder.mkdir(mode)
    try:
        with (folder / _CLAIM).open("wb", buffering=0) as claim:
            with suppress(OSError):
                _lock(claim.fileno())
                claim.write(b"in use\n")
            (folder / "work").mkdir()
            yield folder / "work"
    finally:
        _remove(folder)


def sweep(parent: Path) -> None:
    """Removes the scratch folders whose runs have ended."""
    for folder in parent.glob(f"{PREFIX}*"):
        with suppress(OSError):
            if folder.is_symlink() or not (folder / _CLAIM).stat().st_size:
                continue
            with (folder / _CLAIM).open("r+b") as claim:
                _lock(claim.fileno())
            _remove(folder)


def _remove(folder: Path) -> None:
    """The claim goes last, so that a removal cut short is taken up again."""
    shutil.rmtree(folder / "work", ignore_errors=True)
    shutil.rmtree(folder, ignore_errors=True)


def _lock(descriptor: int) -> None:
    """Raises `OSError` if another holds it. The system lets go when the file is closed or its process dies."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    elif sys.platform != "emscripten":
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

"""Puts a built site in its folder. Only files that an earlier build listed as its own are replaced or removed."""

from __future__ import annotations

import shutil
from contextlib import suppress
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import is_same_file, unwritable, write_file
from ordc.base.scratch import PREFIX, scratch_folder

MANIFEST = ".ordc-site"

_HEADING = "# ordc made the files listed here, and replaces them at each build. It leaves all others alone."
_HARMLESS = {".git", ".gitkeep", ".gitignore", ".DS_Store", "Thumbs.db", "desktop.ini", "CNAME"}
"""What a folder may hold and still count as empty."""


def files_made(folder: Path) -> set[str]:
    """Those of the last build. Raises `OrdcError` unless the folder is new, empty or one that ordc made."""
    try:
        if (folder / MANIFEST).is_file():
            listed = (folder / MANIFEST).read_text(encoding="utf-8-sig", errors="replace").split("\n")
            return {name for name in listed if name and name != _HEADING and _stays_inside(folder, name)}
        if not folder.exists() or (folder.is_dir() and all(map(_is_harmless, folder.iterdir()))):
            return set()
    except OSError as cause:
        raise _unwritable(folder, cause) from None
    fault = "holds files that ordc did not make" if folder.is_dir() else "is a file, not a folder"
    raise OrdcError([Diagnostic("foreign-folder", f"{folder} {fault}", help="give -o a new or empty folder")])


def install(built: Path, folder: Path) -> None:
    """Nothing in `folder` changes until every new file is safely on its disk."""
    old = files_made(folder)
    new = {path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()}
    gone = {name.casefold(): folder / name for name in old - new}
    for name in sorted(new):
        # Where the disk ignores letter case, a page that was renamed only so is still the same file.
        is_ours = name in old or is_same_file(folder / name, gone.get(name.casefold()))
        if not _stays_inside(folder, name) or (not is_ours and (folder / name).exists()):
            message = f"the site needs the name {folder / name}, which belongs to a file that ordc did not make"
            raise OrdcError([Diagnostic("foreign-file", message, help="move that file, or give -o another folder")])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _list(folder, old | new)
        with scratch_folder(folder) as staged:
            # Copied, not moved: on Windows a moved file keeps the private access list of where it was built.
            for place, name in enumerate(new):
                shutil.copyfile(built / name, staged / str(place))
            for name in old - new:
                _remove(folder, name)
            for place, name in enumerate(new):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (staged / str(place)).replace(folder / name)
        _list(folder, new)
    except OSError as cause:
        raise _unwritable(folder, cause) from None


def _is_harmless(entry: Path) -> bool:
    return entry.name in _HARMLESS or entry.name.startswith(PREFIX)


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
    return unwritable(f"the site to {folder}", cause, "give -o another folder")

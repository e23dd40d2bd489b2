"""The files that ship with the package, and those that it keeps between runs."""

from __future__ import annotations

import os
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, SourceError
from ordc.base.words import did_you_mean, listed

_PACKAGE = Path(__file__).resolve().parents[1]


def data_folder(name: str) -> Path:
    """`grammar`, `ordinances` or `site`: inside the wheel, or at the top of the checkout."""
    packed = _PACKAGE / "_data" / name
    return packed if packed.is_dir() else _PACKAGE.parents[1] / name


def cache_folder() -> Path:
    """The user's own. Raises `OSError` or `RuntimeError` where there can be none."""
    from platformdirs import user_cache_path

    folder = user_cache_path("ordc", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def how_to_install(*requirements: str) -> str:
    return "install it beside ordc with: python -m pip install " + " ".join(f'"{each}"' for each in requirements)


def locate(source: str | os.PathLike[str]) -> Path:
    """What `source` names: a file, or else the id of a bundled ordinance, or else a folder of sources."""
    path = Path(source)
    if os.path.exists(path) and not os.path.isdir(path):
        return path
    bundled = {file.stem: file for file in sorted(data_folder("ordinances").glob("*.ord"))}
    if str(source).lower() in bundled:
        return bundled[str(source).lower()]
    if str(source) and os.path.isdir(path) and any(path.glob("*.ord")):
        return path
    help = did_you_mean(str(source), bundled) or f"give the path of a file, or {listed(list(bundled), 'or')}"
    raise SourceError([Diagnostic("unreadable-file", f'there is no file or bundled ordinance "{source}"', help=help)])

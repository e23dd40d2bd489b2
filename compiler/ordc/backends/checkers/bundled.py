"""The modules of `ordc.checkers`, which the build hook writes."""

from __future__ import annotations

from pathlib import Path

from ordc.backends.checkers.python.checker import module
from ordc.base.bundled import data_folder
from ordc.base.files import write_file
from ordc.pipeline import compile_file


def write_checkers(folder: Path) -> list[Path]:
    """A Python checker for each bundled ordinance, named by its id."""
    checkers = {folder / f"{source.stem}.py": source for source in sorted(data_folder("ordinances").glob("*.ord"))}
    for path, source in checkers.items():
        write_file(path, module(compile_file(source).program))
    return list(checkers)

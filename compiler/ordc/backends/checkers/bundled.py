"""The modules of `ordc.checkers`, which the build hook writes."""

from __future__ import annotations

from pathlib import Path

from ordc.backends.checkers.python.checker import module
from ordc.base.bundled import data_folder
from ordc.base.files import write_file
from ordc.loading import built_copy, kept_form
from ordc.pipeline import compile_file


def write_checkers(folder: Path) -> list[Path]:
    """For each bundled ordinance, a Python checker named by its id, and the program that `ordc decide` loads."""
    files: dict[Path, str | bytes] = {}
    for source in sorted(data_folder("ordinances").glob("*.ord")):
        program = compile_file(source).program
        files[folder / built_copy(source).name] = kept_form(source, program)
        files[folder / f"{source.stem}.py"] = module(program)
    for path, content in files.items():
        write_file(path, content)
    return list(files)

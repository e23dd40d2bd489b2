"""Reads a source or a folder of them, and every source that they use."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ordc.base.bundled import data_folder
from ordc.base.diagnostics import Diagnostic, SourceError, Span
from ordc.base.files import read_text
from ordc.base.limits import MAX_NESTING
from ordc.base.words import did_you_mean
from ordc.text.document.model import Document
from ordc.text.document.reader import read_document

MAX_SOURCES = 2000

_ENTRY = re.compile(r'"([^"]*)"|([^,"\s](?:[^,"]*[^,"\s])?)')

Unsaved = Mapping[Path, str]
"""Texts that stand in for files, by their resolved paths."""


@dataclass(eq=False)
class File:
    document: Document
    faults: list[Diagnostic]
    """Of its layout and its `uses:`."""
    uses: dict[File, Span] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return self.document.setting("id")


def read_file(text: str, path: str) -> File:
    return File(*read_document(text, path))


def read_folder(folder: Path, unsaved: Unsaved) -> list[File]:
    """The sources directly in a folder, in the order of their first sections. Raises `SourceError`."""
    paths = [path for path in sorted(folder.glob("*.ord")) if not path.name.startswith((".", "~$"))]
    if not 0 < len(paths) <= MAX_SOURCES:
        message = f'"{folder}" holds {f"over {MAX_SOURCES:,} sources" if paths else "no .ord source"}'
        raise SourceError([Diagnostic("unreadable-file", message, help="give a folder with a file for each chapter")])
    return sorted((read_file(_text_of(path, unsaved), str(path)) for path in paths), key=in_code_order)


def in_code_order(file: File) -> list[list[str | int]]:
    first = file.document.provisions[0].address if file.document.provisions else ""
    # Splitting at the numbers leaves them at the odd places.
    parts = (re.split(r"(\d{1,9})", words) for words in (first, Path(file.document.path).name))
    return [[int(part) if place % 2 else part for place, part in enumerate(each)] for each in parts]


def _text_of(path: Path, unsaved: Unsaved) -> str:
    return unsaved[path.resolve()] if path.resolve() in unsaved else read_text(path, SourceError)


def gather_used(own: list[File], unsaved: Unsaved) -> list[File]:
    """The other sources that these use, directly or not. Each file's `uses` and `faults` are filled in."""
    known = {Path(file.document.path).resolve(): file for file in own if len(own) > 1 or "uses" in file.document.header}
    done: set[File] = set()

    def visit(file: File, trail: list[File]) -> None:
        done.add(file)
        for name, span in _named_by(file.document):
            try:
                if len(trail) >= MAX_NESTING or len(known) > MAX_SOURCES:
                    raise _fault("too-deep", "too many sources use one another", "put them in one folder, as a code")
                path = _find(name, Path(file.document.path).parent, unsaved)
                if (used := known.get(path.resolve())) is None:
                    used = known[path.resolve()] = read_file(_text_of(path, unsaved), str(path))
                if used in trail:
                    names = [Path(each.document.path).name for each in (*trail[trail.index(used) :], used)]
                    message = f"this goes round in a loop: {names[0]} uses {', which uses '.join(names[1:])}"
                    raise _fault("loop", message, "move what they share to a source of its own")
            except SourceError as error:
                fault = error.diagnostics[0]
                file.faults.append(Diagnostic(fault.code, fault.message, span, help=fault.help))
                continue
            file.uses[used] = span
            if used not in done:
                visit(used, [*trail, used])

    for file in own:
        if file not in done:
            visit(file, [file])
    used = [file for file in known.values() if file not in own]
    _check_ids([*own, *used])
    return used


def _named_by(document: Document) -> Iterator[tuple[str, Span]]:
    for line in document.header.get("uses", ()):
        for entry in _ENTRY.finditer(line.text):
            if (name := entry[1] or entry[2] or "") != "and":
                yield name, Span(line.number, line.column + entry.start(), line.number, line.column + entry.end())


def _find(name: str, beside: Path, unsaved: Unsaved) -> Path:
    bundled = {file.stem: file for file in data_folder("ordinances").glob("*.ord")}
    try:
        path = beside / name.replace("\\", "/")
        if path.suffix.lower() == ".ord" and (path.resolve() in unsaved or path.is_file()):
            return path
    except (OSError, ValueError):
        pass
    if name.lower() in bundled:
        return bundled[name.lower()]
    help = did_you_mean(name, [*(file.name for file in beside.glob("*.ord")), *bundled])
    help = help or "give the path of a .ord file from this one's folder, or the id of a bundled ordinance"
    raise _fault("unreadable-file", f'there is no source "{name}"', help)


def _fault(code: str, message: str, help: str) -> SourceError:
    return SourceError([Diagnostic(code, message, help=help)])


def _check_ids(files: list[File]) -> None:
    first: dict[str, File] = {}
    for file in files:
        if file.id and (other := first.setdefault(file.id.casefold(), file)) is not file:
            message = f'"{file.id}" is also the id of {Path(other.document.path).name}'
            span = file.document.header["id"][0].span
            file.faults.append(Diagnostic("bad-header", message, span, help="give each source an id of its own"))

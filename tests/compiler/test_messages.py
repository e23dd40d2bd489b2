"""Each source in sources/ has what the compiler says of it beside it. `pytest --snapshot-update` refreshes them."""

from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from ordc.base.diagnostics import render
from ordc.pipeline import compile_source

SOURCES = Path(__file__).parent / "sources"


class Messages(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


@pytest.mark.parametrize("source", sorted(SOURCES.glob("*.ord")), ids=lambda source: source.stem)
def test_messages(source, snapshot):
    compilation = compile_source(source.read_text(encoding="utf-8"), source.name)
    printed = "\n\n".join(render(found, source.name, compilation.document.lines) for found in compilation.diagnostics)
    assert printed + "\n" == snapshot(extension_class=Messages)
    assert all(found.span and found.help for found in compilation.diagnostics)

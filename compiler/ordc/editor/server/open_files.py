"""Keeps the open files, and checks each as it changes."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.metadata import version
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from ordc.base.diagnostics import Diagnostic, Span
from ordc.editor.server.findings import Checked, check_edit, check_whole
from ordc.editor.server.positions import Buffer
from ordc.editor.source import Source

Result = TypeVar("Result")

PAUSE = 0.3
"""Seconds without an edit, after which the whole file is checked."""

_LONGEST_CHECKED_AT_ONCE = 2_000_000
"""Characters. Merely reading the outline of a longer source would hold up each keystroke."""


@dataclass(slots=True)
class Open:
    """One version of an open file."""

    uri: str
    version: int
    buffer: Buffer
    diagnostics: Sequence[Diagnostic] = ()
    checking: asyncio.Task[Checked] | None = None

    @property
    def source(self) -> Source:
        return self.buffer.source


class _Protocol(LanguageServerProtocol):
    """pygls breaks lines at form feeds and the like, and would alter each change's range to fit its own copy."""

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Iterator[object]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("ordc", version("ordc"), protocol_cls=_Protocol)
        self.files: dict[str, Open] = {}
        self._worker = ThreadPoolExecutor(1)

    def put(self, uri: str, version: int, buffer: Buffer) -> None:
        before = self.drop(uri)
        file = self.files[uri] = Open(uri, version, buffer)
        file.checking = asyncio.ensure_future(self._check(file, PAUSE if before else 0))
        if before and len(file.source.text) <= _LONGEST_CHECKED_AT_ONCE:
            self._publish(file, check_edit(before.source, before.diagnostics, file.source))

    def drop(self, uri: str) -> Open | None:
        file = self.files.pop(uri, None)
        if file and file.checking:
            file.checking.cancel()
        return file

    async def _check(self, file: Open, pause: float) -> Checked:
        await asyncio.sleep(pause)
        try:
            checked = await self.aside(check_whole, file.source)
        except Exception as error:
            message = f"ordc failed through a fault of its own ({type(error).__name__}: {error})"
            checked = Checked([*file.diagnostics, Diagnostic("internal", message, help="please report it")])
        self._publish(file, checked.diagnostics)
        return checked

    async def aside(self, work: Callable[[Source], Result], source: Source) -> Result:
        """Long work goes to a thread, so that edits are still answered meanwhile."""
        return await asyncio.get_running_loop().run_in_executor(self._worker, work, source)

    async def checked(self, file: Open) -> Checked:
        """Waits for the whole check of this version. If the file changes first, the editor is told to ask again."""
        assert file.checking
        await asyncio.wait([file.checking])
        if file.checking.cancelled():
            raise JsonRpcContentModified("the file has changed")
        return file.checking.result()

    def _publish(self, file: Open, diagnostics: Sequence[Diagnostic]) -> None:
        file.diagnostics = diagnostics
        shown = [as_shown(file.buffer, found) for found in diagnostics]
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(file.uri, shown, file.version))


def as_shown(buffer: Buffer, found: Diagnostic) -> types.Diagnostic:
    severity = types.DiagnosticSeverity.Error if found.severity == "error" else types.DiagnosticSeverity.Warning
    message = f"{found.message}\nhelp: {found.help}" if found.help else found.message
    return types.Diagnostic(buffer.range(found.span or Span(1, 1, 1, 1)), message, severity, found.code, source="ordc")

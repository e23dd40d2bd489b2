"""Keeps the open files, and checks each as it changes."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from ordc.base.diagnostics import Diagnostic, Span
from ordc.editor.code import Code, in_its_code
from ordc.editor.server.findings import Checked, check_code, check_edit, check_whole
from ordc.editor.server.positions import Buffer
from ordc.editor.source import Source

Result = TypeVar("Result")

PAUSE = 0.3
"""Seconds without an edit, after which the whole code is checked."""

_LONGEST_CHECKED_AT_ONCE = 2_000_000
"""Characters. Merely reading the outline of a longer code would hold up each keystroke."""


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
        self.codes: set[Path] = set()
        """Folders that are known to hold one code each."""
        self._reported: dict[Path, set[str]] = {}
        """For each folder, the files that are not open and yet have had their findings sent."""
        self._worker = ThreadPoolExecutor(1)

    def put(self, uri: str, version: int, buffer: Buffer, *, is_edit: bool) -> None:
        before = self._drop(uri)
        file = self.files[uri] = Open(uri, version, buffer)
        self._start(file, PAUSE if is_edit else 0)
        is_short = sum(len(each.text) for each in (file.source, *file.source.others)) <= _LONGEST_CHECKED_AT_ONCE
        if before and is_edit and is_short:
            self._publish(file, check_edit(before.source, before.diagnostics, file.source))
        self.recheck(file.source.place, but=file)

    def close(self, uri: str) -> None:
        file = self._drop(uri)
        cleared = {uri}
        if file and not any(each.source.place.parent == file.source.place.parent for each in self.files.values()):
            cleared |= self._reported.pop(file.source.place.parent, set())
        for each in cleared:
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(each, []))
        if file:
            self.recheck(file.source.place)

    def recheck(self, changed: Path, but: Open | None = None) -> None:
        """Every open file on which the one that has changed may bear."""
        edited = but.source.code if but else None
        for old in list(self.files.values()):
            code = old.source.code
            may_join = not but or "uses" in old.source.document.header
            is_near = may_join and old.source.place.parent == changed.parent and changed.exists()
            is_related = (code and changed in code.sources) or (edited and old.source.place in edited.sources)
            if old is not but and (is_near or is_related):
                self._drop(old.uri)
                file = self.files[old.uri] = replace(old)
                self._start(file, PAUSE, edited)

    def current(self, file: Open) -> Source:
        """With the other files as they are now, for one may have been saved by another program."""
        if not file.uri.startswith("file:"):
            return Code([file.source]).chapters[0]
        unsaved = {each.source.place: each.source for each in self.files.values()}
        return in_its_code(file.source, unsaved, whole_folder=file.source.place.parent in self.codes)

    def view(self, source: Source) -> tuple[str, Buffer]:
        """How the editor knows a source, whether or not it is open."""
        file = next((each for each in self.files.values() if each.source.place == source.place), None)
        if file:
            return file.uri, file.buffer
        return Path(source.path).absolute().as_uri(), Buffer(source, self.workspace.position_codec, "\n")

    def _drop(self, uri: str) -> Open | None:
        file = self.files.pop(uri, None)
        if file and file.checking:
            file.checking.cancel()
        return file

    def _start(self, file: Open, pause: float, shared: Code | None = None) -> None:
        """The open chapters of one code share one check of it."""
        chapters = {each.place: each for each in shared.chapters} if shared else {}
        file.buffer = replace(file.buffer, source=chapters.get(file.source.place) or self.current(file))
        file.checking = asyncio.ensure_future(self._check(file, pause))

    async def _check(self, file: Open, pause: float) -> Checked:
        await asyncio.sleep(pause)
        try:
            checked = await self.aside(check_whole, file.source)
            self._publish_unopened(file.source)
        except Exception as error:
            message = f"ordc failed through a fault of its own ({type(error).__name__}: {error})"
            checked = Checked([*file.diagnostics, Diagnostic("internal", message, help="please report it")])
        self._publish(file, checked.diagnostics)
        return checked

    def _publish_unopened(self, source: Source) -> None:
        """An edit can break a chapter that nobody has open."""
        assert source.code
        reported = self._reported.setdefault(source.place.parent, set())
        for chapter in source.code.chapters:
            (uri, buffer), found = self.view(chapter), check_code(source.code)[chapter.place].diagnostics
            if uri not in self.files and (found or uri in reported):
                reported.add(uri)
                shown = [as_shown(buffer, each) for each in found]
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, shown))

    async def aside(self, work: Callable[[Source], Result], source: Source) -> Result:
        """Long work goes to a thread, so that edits are still answered meanwhile."""
        return await asyncio.get_running_loop().run_in_executor(self._worker, work, source)

    async def checked(self, file: Open) -> Checked:
        """Waits for the whole check of this version. If the file changes first, the editor is told to ask again."""
        while (now := self.files.get(file.uri)) and now.version == file.version and now.checking:
            await asyncio.wait([now.checking])
            if not now.checking.cancelled():
                return now.checking.result()
        raise JsonRpcContentModified("the file has changed")

    def _publish(self, file: Open, diagnostics: Sequence[Diagnostic]) -> None:
        file.diagnostics = diagnostics
        shown = [as_shown(file.buffer, found) for found in diagnostics]
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(file.uri, shown, file.version))


def path_of(uri: str) -> str:
    return (uri.startswith("file:") and to_fs_path(uri)) or uri


def as_shown(buffer: Buffer, found: Diagnostic) -> types.Diagnostic:
    severity = types.DiagnosticSeverity.Error if found.severity == "error" else types.DiagnosticSeverity.Warning
    message = f"{found.message}\nhelp: {found.help}" if found.help else found.message
    return types.Diagnostic(buffer.range(found.span or Span(1, 1, 1, 1)), message, severity, found.code, source="ordc")

"""Serves the site on this machine alone, and builds it again whenever one of its files is saved."""

from __future__ import annotations

import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import watchfiles

from ordc.base import diagnostics
from ordc.base.bundled import locate
from ordc.base.diagnostics import OrdcError
from ordc.base.serving import HOST, Files, Host
from ordc.base.words import counted, listed
from ordc.outputs.site.build import publish_volumes
from ordc.outputs.site.order import Order
from ordc.outputs.site.rendering import render
from ordc.outputs.site.volume import Volume, read_volumes
from ordc.run.examples import run_examples

_STATUS = "/.ordc-status"
_WAKE_MILLISECONDS = 300
_MOST_REMARKS = 30


class Preview(Host):
    def __init__(self, order: Order, folder: Path, port: int) -> None:
        self.order, self.folder = order, folder
        self.builds = 0
        self.error = ""
        """Of the last attempt. The pages are those of the last one that had none."""
        self.summary = self.warnings = ""
        """What else is wrong with the sources of those pages: in a line, and in full."""
        self._used: set[Path] = set()
        super().__init__(folder, port, _Handler)

    def watch(self, report: Callable[[str], None], stop: threading.Event) -> None:
        """Builds at once, and then after each save, until told to stop."""
        is_first = True
        while not stop.is_set():
            used = set(self._used)
            for wake, changed in enumerate(self._changes(stop)):
                # The first build waits for the first wake, so that no save falls before the watch has begun.
                if changed or (is_first and not wake):
                    self._build(report)
                if used != self._used:
                    break
            is_first = False

    def _changes(self, stop: threading.Event) -> Iterator[object]:
        named = [Path(file) for file in (*_files(self.order), *self._used) if os.path.isdir(Path(file).parent)]
        files = {each for file in named for each in (file.resolve(), file.parent.resolve() / file.name)}
        # Folders are watched, for an editor saves by putting a new file in the old one's place.
        # A source may use any other beside it.
        return watchfiles.watch(
            *{file if file.is_dir() else file.parent for file in files if file.parent.is_dir()},
            watch_filter=lambda change, path: Path(path) in files or Path(path).suffix == ".ord",
            recursive=False,
            stop_event=stop,
            rust_timeout=_WAKE_MILLISECONDS,
            yield_on_timeout=True,
        )

    def _build(self, report: Callable[[str], None]) -> None:
        self.summary = self.warnings = ""
        try:
            volumes = read_volumes(self.order.sources, self.order.official)
            pages = publish_volumes(volumes, self.order, self.folder)
        except OrdcError as error:
            self.error = str(error)
            report(self.error)
            return
        self.error = ""
        self.builds += 1
        folders = {Path(file).resolve().parent for file in _files(self.order)}
        used = (Path(each.path).resolve() for volume in volumes for each in volume.compilation.used)
        self._used |= {file for file in used if file.parent not in folders}
        report(f"Built {counted(pages, 'page')}.")
        self.summary, self.warnings = _remarks(volumes)
        if self.warnings:
            report(f"{self.warnings}\n\n{self.summary}")


def _remarks(volumes: Sequence[Volume]) -> tuple[str, str]:
    """What `ordc test` and `ordc check` would say."""
    failed, found = 0, []
    for compilation in (volume.compilation for volume in volumes):
        failures = run_examples(compilation.program, date.today()).failures
        failed += len(failures)
        found += [compilation.locate(fault) for _, faults in failures for fault in faults]
    checked = [
        (file.document, each) for volume in volumes for file in volume.compilation.files for each in file.diagnostics
    ]
    errors = sum(each.severity == "error" for _, each in checked)
    counts = ((failed, "failed example"), (errors, "error"), (len(checked) - errors, "warning"))
    found += sorted(checked, key=lambda each: each[1].severity)
    shown = [diagnostics.render(each, document.path, document.lines) for document, each in found[:_MOST_REMARKS]]
    more = ['"ordc check" and "ordc test" list the rest.'] if found[_MOST_REMARKS:] else []
    return f"{listed([counted(*each) for each in counts if each[0]])}.", "\n\n".join(shown + more)


def _files(order: Order) -> Iterable[str | Path]:
    yield from map(locate, order.sources)
    yield from (path for written in order.official for path in (written, written.partition("=")[2]) if path)
    yield from filter(None, [order.brand.logo])


class _Handler(Files):
    server: Preview

    def do_GET(self) -> None:
        builds, error = self.server.builds, self.server.error
        route = urlsplit(self.path).path
        file = self.translate_path(route + "index.html" if route.endswith("/") else route)
        if urlsplit(f"//{self.headers['Host']}").hostname not in (HOST, "localhost"):
            # Otherwise any web page could read a draft, by pointing its own host name at this machine.
            self.send_error(HTTPStatus.FORBIDDEN)
        elif route == _STATUS:
            remarks = {"summary": self.server.summary, "warnings": self.server.warnings}
            self._send(HTTPStatus.OK, "application/json", json.dumps({"builds": builds, "error": error} | remarks))
        elif file.endswith(".html") or not os.path.exists(file):
            self._send_page(Path(file), builds)
        else:
            super().do_GET()

    def _send_page(self, file: Path, builds: int) -> None:
        if not builds:
            status, page = HTTPStatus.OK, render("waiting.html")
        elif file.is_file():
            status, page = HTTPStatus.OK, file.read_text(encoding="utf-8")
        else:
            status, page = HTTPStatus.NOT_FOUND, (self.server.folder / "404.html").read_text(encoding="utf-8")
        watcher = render("watcher.html", builds=builds, status=_STATUS)
        self._send(status, "text/html", page.replace("</body>", f"{watcher}</body>"))

    def _send(self, status: HTTPStatus, type: str, text: str) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

"""Serves the site on this machine alone, and builds it again whenever one of its files is saved."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Callable, Iterable
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import watchfiles

from ordc.base.bundled import locate
from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.outputs.site.build import publish
from ordc.outputs.site.order import Order
from ordc.outputs.site.rendering import render

HOST = "127.0.0.1"

_STATUS = "/.ordc-status"
_WAKE_MILLISECONDS = 300


class Preview(ThreadingHTTPServer):
    # On Windows this would let two previews share one port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, order: Order, folder: Path, port: int) -> None:
        self.order, self.folder = order, folder
        self.builds = 0
        self.error = ""
        """Of the last attempt. The pages are those of the last one that had none."""
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as cause:
            message = f"cannot serve on port {port}: {(cause.strerror or str(cause)).lower()}"
            raise OrdcError([Diagnostic("port-in-use", message, help="choose another with --port")]) from None

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}/"

    def watch(self, report: Callable[[str], None], stop: threading.Event) -> None:
        """Builds at once, and then after each save, until told to stop."""
        named = [Path(file) for file in _files(self.order) if os.path.isdir(Path(file).parent)]
        files = {each for file in named for each in (file.resolve(), file.parent.resolve() / file.name)}
        # Folders are watched, for an editor saves by putting a new file in the old one's place.
        # A source may use any other beside it.
        changes = watchfiles.watch(
            *{file if file.is_dir() else file.parent for file in files if file.parent.is_dir()},
            watch_filter=lambda change, path: Path(path) in files or Path(path).suffix == ".ord",
            recursive=False,
            stop_event=stop,
            rust_timeout=_WAKE_MILLISECONDS,
            yield_on_timeout=True,
        )
        # The first build waits for the first wake, so that no save falls before the watch has begun.
        for wake, changed in enumerate(changes):
            if changed or not wake:
                report(self._build())

    def _build(self) -> str:
        try:
            pages = publish(self.order, self.folder)
        except OrdcError as error:
            self.error = str(error)
            return self.error
        self.error = ""
        self.builds += 1
        return f"Built {pages:,} pages."

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves in the middle of a page is no fault."""


def _files(order: Order) -> Iterable[str | Path]:
    yield from map(locate, order.sources)
    yield from (path for written in order.official for path in (written, written.partition("=")[2]) if path)
    yield from filter(None, [order.brand.logo])


class _Handler(SimpleHTTPRequestHandler):
    server: Preview

    def __init__(self, request: Any, client_address: Any, server: Preview) -> None:
        super().__init__(request, client_address, server, directory=str(server.folder))

    def do_GET(self) -> None:
        builds, error = self.server.builds, self.server.error
        route = urlsplit(self.path).path
        file = self.translate_path(route + "index.html" if route.endswith("/") else route)
        if urlsplit(f"//{self.headers['Host']}").hostname not in (HOST, "localhost"):
            # Otherwise any web page could read a draft, by pointing its own host name at this machine.
            self.send_error(HTTPStatus.FORBIDDEN)
        elif route == _STATUS:
            self._send(HTTPStatus.OK, "application/json", json.dumps({"builds": builds, "error": error}))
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

    def log_message(self, format: str, *arguments: Any) -> None:
        """The terminal is kept for errors in the source."""

"""Serves a folder to this computer alone, and quietly."""

from __future__ import annotations

import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ordc.base.diagnostics import Diagnostic, OrdcError

HOST = "127.0.0.1"

_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".wasm": "application/wasm"}
"""Windows' registry may say otherwise, and a browser then refuses the file."""


class Files(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | _TYPES

    def log_message(self, format: str, *arguments: Any) -> None:
        """The terminal is kept for the command's own news."""


class Host(ThreadingHTTPServer):
    # On Windows, this option would let a second server take the same port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, folder: Path, port: int, handler: type[Files] = Files) -> None:
        try:
            super().__init__((HOST, port), partial(handler, directory=str(folder)))
        except OSError as cause:
            message = f"cannot serve on port {port}: {(cause.strerror or str(cause)).lower()}"
            help = f"it may be running already, at http://{HOST}:{port}/; or choose another with --port"
            raise OrdcError([Diagnostic("port-in-use", message, help=help)]) from None

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves in the middle of a file is no fault."""

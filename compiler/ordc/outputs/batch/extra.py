"""The libraries that come only with the `batch` extra."""

from __future__ import annotations

from importlib import import_module

from ordc.base.bundled import how_to_install
from ordc.base.diagnostics import Diagnostic, OrdcError


def require(library: str) -> None:
    try:
        import_module(library)
    except ImportError:
        message = f"deciding this table needs {library}, which is not installed"
        raise OrdcError(
            [Diagnostic("missing-extra", message, help=how_to_install("polars>=2.2", "openpyxl>=3.1.5"))]
        ) from None

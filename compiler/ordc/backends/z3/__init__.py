"""Questions about every site at once, put to Z3.

This module, `findings`, `witness` and `report` can be imported without Z3; ask `available` before importing the rest.
"""

from __future__ import annotations

from datetime import date
from importlib.util import find_spec

from ordc.backends.z3.findings import Proof
from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.graph.program import Program

TIMEOUT = 20.0
"""The seconds that one question may take."""

INSTALL = 'install it with: pip install "ordc[prove]"'


def available() -> bool:
    return find_spec("z3") is not None


def prove(program: Program, *, timeout: float = TIMEOUT, today: date | None = None) -> Proof:
    """Raises `OrdcError` where Z3 is not installed, or where no site can meet the source's `always:` lines."""
    if not available():
        raise OrdcError(
            [Diagnostic("missing-extra", "proofs need the Z3 solver, which is not installed", help=INSTALL)]
        )
    from ordc.backends.z3.questions import ask_all
    from ordc.backends.z3.search import Setting

    return ask_all(program, Setting(today or date.today(), timeout))

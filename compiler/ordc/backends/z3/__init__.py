"""Questions about every site at once, put to Z3.

This module, `findings`, `witness` and `report` can be imported without Z3; ask `available` before importing the rest.
"""

from __future__ import annotations

from datetime import date
from importlib.util import find_spec

from ordc.backends.z3.findings import Proof
from ordc.backends.z3.limits import ITEMS, TIMEOUT
from ordc.base.bundled import how_to_install
from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.graph.program import Program

__all__ = ["INSTALL", "ITEMS", "TIMEOUT", "available", "prove"]

INSTALL = how_to_install("z3-solver>=4.13")


def available() -> bool:
    return find_spec("z3") is not None


def prove(
    program: Program,
    *,
    timeout: float = TIMEOUT,
    today: date | None = None,
    items: int = ITEMS,
    assumptions: bool = True,
    dead_rules: bool = True,
    known_gaps: bool = True,
) -> Proof:
    """Most of the time goes to `assumptions`, `dead_rules` and a site for each of the `known_gaps`.

    None of them bears on whether the source is sound.

    Raises `OrdcError` where Z3 is not installed, or where no site can meet the source's `always:` lines.
    """
    if not available():
        raise OrdcError(
            [Diagnostic("missing-extra", "proofs need the Z3 solver, which is not installed", help=INSTALL)]
        )
    from ordc.backends.z3.questions import ask_all
    from ordc.backends.z3.search import Setting

    return ask_all(program, Setting(today or date.today(), timeout, items), assumptions, dead_rules, known_gaps)

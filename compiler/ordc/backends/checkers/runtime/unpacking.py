"""Reads what `ordc.backends.checkers.packing` wrote."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from datetime import date, time
from fractions import Fraction
from typing import Any

_PLAIN: Mapping[str, Callable[..., Any]] = {
    **{form.__name__: form for form in (Fraction, date, time, int, str)},
    "tuple": lambda *items: items,
    "frozenset": lambda *items: frozenset(items),
    "dict": lambda *items: dict(zip(items[::2], items[1::2], strict=True)),
}


def unpack(packed: str, *records: type) -> Any:
    forms: dict[str, Callable[..., Any]] = {**_PLAIN, **{record.__name__: record for record in records}}
    made: list[Any] = []
    for form, *cells in json.loads(packed)["rows"]:
        made.append(forms[form](*(made[~cell] if isinstance(cell, int) and cell < 0 else cell for cell in cells)))
    return made[-1]

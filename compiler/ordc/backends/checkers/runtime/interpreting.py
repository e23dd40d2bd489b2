"""How a Python checker calls on its copy of the interpreter. All below the imports is copied into it."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from datetime import date
from functools import cache, lru_cache
from typing import Any

from ordc.backends.checkers.runtime.errors import EvaluationError, FactError
from ordc.backends.checkers.runtime.generated import _CALENDARS, _MODULES, _PACKAGE, _PROGRAM
from ordc.backends.checkers.runtime.numbers import _bare, _Exact, _ratio


def examine(facts: Mapping[str, object], *, as_of: date | str | None = None) -> Any:
    """Works a site out once, to ask it `why(outcome or address)` and for its open `questions()`."""
    return _engine().examine(facts, as_of)


def _description(name: str) -> Any:
    if name not in ("ordinance", "facts", "lists", "outcomes"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _engine().described[name]


# What the compiled rules decline is left to a copy of ordc's interpreter, which is imported on first use.


class _Importer:
    """Imports the modules whose text is in `_MODULES`."""

    def find_spec(self, name: str, *_: object) -> Any:
        from importlib.util import spec_from_loader

        loader: Any = self
        is_package = any(inner.startswith(f"{name}.") for inner in _MODULES)
        return spec_from_loader(name, loader, is_package=is_package) if is_package or name in _MODULES else None

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        exec(compile(_MODULES.get(module.__name__, ""), f"<{module.__name__}>", "exec"), vars(module))


@cache
def _imported(name: str) -> Any:
    from importlib import import_module

    if _PACKAGE not in sys.modules:
        sys.meta_path.append(_Importer())
    return import_module(f"{_PACKAGE}.backends.checkers.runtime.{name}")


@cache
def _engine() -> Any:
    return _imported("engine").Engine(_PROGRAM, FactError, EvaluationError)


def _operate(operator: str, source: str, *values: Any) -> Any:
    """An operator's result, by the calendar of the source with this id, or else by the ordinance's own."""
    exact = [_ratio(value) if type(value) in (int, float, _Exact) else value for value in values]
    return _bare(_imported("operating").operate(operator, _CALENDARS, source, exact))


def _read_anew(key: str, given: object) -> Any:
    return _bare(_engine().read(key, given))


_read_text = lru_cache(4096)(_read_anew)

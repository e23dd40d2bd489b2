"""Stand-ins for the parts of a Python checker that are generated, so that the rest can be checked by itself."""

from datetime import date
from typing import Any

_ABSENT: Any = ...
_PARAMETERS: dict[str, str] = {}
_ATTRIBUTES: dict[str, tuple[str, str]] = {}
_OPTIONAL: frozenset[str] = frozenset()
_LISTS: frozenset[str] = frozenset()

_SITE: Any = None
_KEYS: list[str] = []
_HEAD: dict[str, Any] = {}
_INDEXES: dict[str, int] = {}
_BITS: dict[str, int] = {}
_POSITIONS: dict[str, int] = {}
_ORDER: dict[str, dict[str, Any]] = {}
_ASSUMABLE = 0
_HAS_FINDINGS = _HAS_REQUIREMENTS = False

_MODULES: dict[str, str] = {}
_PACKAGE = _PROGRAM = _CALENDARS = ""


class Outcomes:
    __slots__ = ("_variables", "an_outcome")
    _variables: dict[str, Any]


def evaluate(**facts: object) -> Outcomes:
    raise NotImplementedError


def _work_out(site: Any, as_of: date) -> None:
    raise NotImplementedError

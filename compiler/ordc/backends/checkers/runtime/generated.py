"""Stand-ins for the parts of a Python checker that are generated, so that `support` can be checked by itself."""

from typing import Any

_ABSENT: Any = ...
_PARAMETERS: dict[str, str] = {}
_ATTRIBUTES: dict[str, str] = {}
_PROGRAM = _CALENDAR = ""


class Outcomes:
    __slots__ = ("_variables", "an_outcome")
    _variables: dict[str, Any]


def evaluate(**facts: object) -> Outcomes:
    raise NotImplementedError

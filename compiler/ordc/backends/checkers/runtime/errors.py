"""A Python checker's errors. All below the imports is copied into it."""

from __future__ import annotations

from typing import Any


class CheckerError(ValueError):
    """No answer can be given."""

    diagnostics: tuple[Any, ...] = ()
    """Each fault in the facts or the arithmetic, with its `code`, `message`, `help` and `address`."""

    def __reduce__(self) -> tuple[Any, ...]:
        # The class of a diagnostic may not be loaded where this is unpickled.
        return type(self), self.args


class FactError(CheckerError):
    """A fact does not fit the ordinance."""


class EvaluationError(CheckerError):
    """A rule cannot be worked out for these facts, as when it divides by zero."""


class ConflictError(CheckerError):
    """Rules that hold disagree, and nothing ranks them."""

    def __init__(self, outcome: str, cites: tuple[str, ...]) -> None:
        super().__init__(outcome, cites)
        self.outcome, self.cites = outcome, cites

    def __str__(self) -> str:
        return f"the rules for {self.outcome} conflict: {', '.join(f'§ {address}' for address in self.cites)}"


class UnknownError(CheckerError):
    """An outcome needs facts that were not given, or text that the source does not hold for the day asked about."""

    def __init__(self, outcome: str, missing: tuple[str, ...], no_text: tuple[str, ...]) -> None:
        super().__init__(outcome, missing, no_text)
        self.outcome, self.missing, self.no_text = outcome, missing, no_text

    def __str__(self) -> str:
        if self.no_text:
            return f"{self.outcome} is unknown: the source holds no text of {', '.join(self.no_text)} for that day"
        return f"{self.outcome} needs facts that were not given: {', '.join(self.missing)}"


class ByItemError(CheckerError):
    """An outcome differs from item to item, so the site has no one value of it."""

    def __init__(self, outcome: str) -> None:
        super().__init__(outcome)
        self.outcome = outcome

    def __str__(self) -> str:
        return f"{self.outcome} differs from item to item; read it from each item of its list"

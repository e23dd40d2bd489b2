"""Messages about a user's input: the place, the fault in plain words and the way out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

Severity = Literal["error", "warning"]

_EXCERPT_WIDTH = 110


@dataclass(frozen=True, slots=True, order=True)
class Span:
    """A stretch of a file. Lines and columns count from 1; `end_column` is just past the last character."""

    line: int
    column: int
    end_line: int
    end_column: int

    def through(self, last: Span) -> Span:
        return Span(self.line, self.column, last.end_line, last.end_column)


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One finding. `code` is stable, so that people can dismiss it and programs can match it."""

    code: str
    message: str
    span: Span | None = None
    address: str = ""
    help: str = ""
    severity: Severity = "error"
    replacement: str | None = None
    """Words that mend the fault when put in place of `span`."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "line": self.span.line if self.span else None,
            "column": self.span.column if self.span else None,
            "address": self.address or None,
            "message": self.message,
            "help": self.help or None,
        }


class OrdcError(Exception):
    """Something is wrong with what the user gave. `str(error)` is fit to show them."""

    def __init__(self, diagnostics: Iterable[Diagnostic], path: str = "", lines: Sequence[str] = ()) -> None:
        self.diagnostics = tuple(diagnostics)
        self._path = path
        self._lines = lines
        super().__init__(self.diagnostics, path)

    def __str__(self) -> str:
        return "\n\n".join(render(found, self._path, self._lines) for found in self.diagnostics)


class SourceError(OrdcError):
    """An ordinance cannot be read or compiled."""


class FactError(OrdcError):
    """A site's facts cannot be read, or do not fit the ordinance."""


class EvaluationError(OrdcError):
    """A rule cannot be worked out for these facts, as when it divides by zero."""


def cite(address: str) -> str:
    """An address as people write it. The empty address is the whole source."""
    return f"§ {address}" if address else "this ordinance"


def cite_all(addresses: Iterable[str]) -> str:
    return ", ".join(map(cite, addresses))


def unbroken(text: str) -> str:
    """With each section sign tied to its number, so that no line ends between the two."""
    return text.replace("§ ", "§\N{NO-BREAK SPACE}")


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Each finding once, from the top of the file down."""
    return sorted(dict.fromkeys(diagnostics), key=lambda found: found.span or Span(0, 0, 0, 0))


def render(found: Diagnostic, path: str = "", lines: Sequence[str] = ()) -> str:
    """The finding as it is printed, with its line quoted and the fault underlined."""
    span = found.span
    position = path if not span else f"{path}:{span.line}:{span.column}" if path else f"line {span.line}"
    place = ", ".join(filter(None, [position, found.address and f"in {cite(found.address)}"]))
    parts = [f"{found.severity}[{found.code}]: {found.message}"]
    if place:
        parts.append(f"  {place}")
    if span and 0 < span.line <= len(lines):
        parts += _excerpt(lines[span.line - 1], span)
    if found.help:
        parts.append(f"help: {found.help}")
    return "\n".join(parts)


def _excerpt(line: str, span: Span) -> list[str]:
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(line)
    left = max(0, start - _EXCERPT_WIDTH // 3) if end > _EXCERPT_WIDTH else 0
    right = left + _EXCERPT_WIDTH
    before, after = "…" if left else "", "…" if right < len(line) else ""
    shown = "".join(character if character.isprintable() else " " for character in line[left:right])
    underline = " " * (len(before) + start - left) + "^" * max(1, min(end, right) - start)
    return [f"{span.line} | {before}{shown}{after}".rstrip(), f"{' ' * len(str(span.line))} | {underline}"]

"""What `ordc prove` finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from ordc.backends.z3.witness import Witness, dated
from ordc.base.diagnostics import Diagnostic
from ordc.graph.program import Reading


@dataclass(frozen=True, slots=True)
class Finding:
    kind: Literal["conflict", "gap", "dead"]
    outcome: str | None
    """Its key; none for a dead `exempt:` or `apply:`."""
    cites: tuple[str, ...]
    line: int
    title: str
    sentence: str
    witness: Witness | None = None
    example: str = ""
    reading: Reading | None = None
    """That which acknowledges a gap."""

    @property
    def fails(self) -> bool:
        return self.kind != "dead" and self.reading is None

    def to_dict(self) -> dict[str, Any]:
        found = {"kind": self.kind, "outcome": self.outcome, "cites": list(self.cites), **dated(self.witness)}
        found |= {"line": self.line, "message": self.sentence} | ({"example": self.example} if self.example else {})
        return found | ({"acknowledged": self.reading and self.reading.text} if self.kind == "gap" else {})


@dataclass(frozen=True, slots=True)
class Verdict:
    """On a `claim:`."""

    title: str
    line: int
    status: Literal["proved", "refuted", "not_proved"]
    sentence: str = ""
    cites: tuple[str, ...] = ()
    witness: Witness | None = None
    example: str = ""

    def to_dict(self) -> dict[str, Any]:
        found = {"title": self.title, "line": self.line, "status": self.status}
        found |= {"message": self.sentence} if self.sentence else {}
        return found | ({"cites": list(self.cites), **dated(self.witness)} if self.witness else {})


@dataclass(frozen=True, slots=True)
class NotProved:
    """A question left open."""

    outcome: str | None
    question: str
    """A clause, such as `"fee" has no gap`."""
    reason: str

    @property
    def sentence(self) -> str:
        return f"It is not proved that {self.question}: {self.reason}."

    def to_dict(self) -> dict[str, Any]:
        return {"outcome": self.outcome, "message": self.sentence}


@dataclass(frozen=True, slots=True)
class Proof:
    findings: tuple[Finding, ...]
    claims: tuple[Verdict, ...]
    not_proved: tuple[NotProved, ...]
    warnings: tuple[Diagnostic, ...]

    @property
    def sound(self) -> bool:
        """No conflict, no gap that is not acknowledged, every claim proved, and no question left open."""
        failures = any(finding.fails for finding in self.findings) or self.not_proved
        return not failures and all(claim.status == "proved" for claim in self.claims)

    def to_dict(self) -> dict[str, Any]:
        return {
            "sound": self.sound,
            "findings": [finding.to_dict() for finding in self.findings],
            "claims": [claim.to_dict() for claim in self.claims],
            "not_proved": [question.to_dict() for question in self.not_proved],
            "diagnostics": [warning.to_dict() for warning in self.warnings],
        }

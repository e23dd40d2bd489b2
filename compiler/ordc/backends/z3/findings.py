"""What `ordc prove` finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from ordc.backends.z3.witness import Witness, dated
from ordc.base.diagnostics import Diagnostic
from ordc.base.words import counted
from ordc.graph.nodes import Origin
from ordc.graph.program import Program, Reading

TIME_RAN_OUT = "time ran out"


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
    item: str = ""
    """The path of the witness's item that shows it, if that has a name."""

    @property
    def fails(self) -> bool:
        return self.kind != "dead" and self.reading is None

    def to_dict(self) -> dict[str, Any]:
        found = {"kind": self.kind, "outcome": self.outcome, "cites": list(self.cites), **dated(self.witness)}
        found |= {"line": self.line, "message": self.sentence} | ({"example": self.example} if self.example else {})
        found |= {"item": self.item} if self.item else {}
        return found | ({"acknowledged": self.reading and self.reading.text} if self.kind == "gap" else {})


@dataclass(frozen=True, slots=True)
class Verdict:
    """On a `claim:`."""

    title: str
    line: int
    status: Literal["proved", "bounded", "refuted", "not_proved"]
    """`bounded` if it holds for every site with up to the number of items tried, and no more is known."""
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
class Hazard:
    """An `assume:` line that can turn a failure into a pass."""

    fact: str
    outcome: str
    """A requirement that it can do so for."""
    cites: tuple[str, ...]
    line: int
    assumed: str
    """A clause, such as `"lit" is no`."""
    sentence: str
    witness: Witness
    """A site that falls short."""
    left_out: Witness
    """The same without the fact, which passes."""
    judge: str = ""

    def to_dict(self) -> dict[str, Any]:
        found = {"fact": self.fact, "outcome": self.outcome, "cites": list(self.cites), **dated(self.witness)}
        found |= {"passes_as": self.left_out.to_dict(), "line": self.line, "message": self.sentence}
        return found | ({"judge": self.judge} if self.judge else {})


@dataclass(frozen=True, slots=True)
class Unreached:
    """A line that no site with up to the number of items tried needs, though one with more may."""

    address: str
    line: int
    subject: str

    @property
    def sentence(self) -> str:
        return f"{self.subject} made no difference to any site that was tried; a site with more items may need it."

    def to_dict(self) -> dict[str, Any]:
        return {"cites": [self.address], "line": self.line, "message": self.sentence}


@dataclass(frozen=True, slots=True)
class Proof:
    findings: tuple[Finding, ...]
    claims: tuple[Verdict, ...]
    not_proved: tuple[NotProved, ...]
    warnings: tuple[Diagnostic, ...]
    hazards: tuple[Hazard, ...] = ()
    items: int | None = None
    """Where the source has lists: all this is only of the sites with up to so many items in each."""
    unreached: tuple[Unreached, ...] = ()

    @property
    def sound(self) -> bool:
        """No conflict, no gap that is not acknowledged, no claim that fails, and no question left open."""
        failures = any(finding.fails for finding in self.findings) or self.not_proved
        return not failures and all(claim.status in ("proved", "bounded") for claim in self.claims)

    def to_dict(self) -> dict[str, Any]:
        return {
            "sound": self.sound,
            **covering(self.items),
            "findings": [finding.to_dict() for finding in self.findings],
            "claims": [claim.to_dict() for claim in self.claims],
            "assumptions": [hazard.to_dict() for hazard in self.hazards],
            "not_proved": [question.to_dict() for question in self.not_proved],
            "diagnostics": [warning.to_dict() for warning in self.warnings],
        } | ({"unreached": [each.to_dict() for each in self.unreached]} if self.items else {})


def covering(items: int | None) -> dict[str, Any]:
    """The keys that say which sites a result is about."""
    return {"all_sites": not items} | ({"up_to_items": items, "covers": sites_covered(items)} if items else {})


def sites_covered(items: int) -> str:
    return f"sites with up to {counted(items, 'item')} in each list"


def is_own(program: Program, origin: Origin) -> bool:
    """It is written in this source, and not in one that this one uses."""
    source, colon, _ = origin.address.partition(":")
    return not (colon and source in program.calendars)

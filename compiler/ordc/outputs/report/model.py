"""What a template is given. Villages' own templates rely on these names, so they do not change."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ordc.outputs.report.letter import Letter
from ordc.run.verdict import Verdict


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    name: str
    cites: str
    part: str = ""
    """The part of the site, or the item, that it is about; empty if it is true of the whole."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding(Row):
    result: str
    detail: str = ""
    required: str = ""
    provided: str = ""
    cure: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class FactRow(Row):
    question: str
    value: str
    """Empty if the fact is missing."""
    judge: str
    """The official whose finding it is, if it is one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Checklist(Row):
    items: tuple[Row, ...]
    complete: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Interpretation:
    text: str
    cites: str
    by: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Determination:
    title: str
    jurisdiction: str
    notice: str
    source_hash: str
    effective: str
    as_of: str
    project: str
    parts: list[str]
    conclusion: str
    caution: str
    requirements: list[Finding]
    unmet: list[Finding]
    judgments: list[Finding]
    undecided: list[Finding]
    conflicts: list[Finding]
    gaps: list[Finding]
    deadlines: list[Finding]
    answers: list[Finding]
    exempt: list[Finding]
    inapplicable: list[Finding]
    checklists: list[Checklist]
    missing: list[FactRow]
    awaited: list[FactRow]
    """Missing facts that only an official can supply."""
    facts: list[FactRow]
    assumptions: list[FactRow]
    other_assumptions: list[FactRow]
    """Those that would matter only if one of `assumptions` were wrong."""
    doubts: list[Row]
    """An `always:` line that the facts break, or an amount that several parts each count in full."""
    readings: list[Interpretation]
    verdict: Verdict | Literal[""]
    """As JSON has it; empty where there is no requirement."""
    excused: list[Finding]
    letter: Letter

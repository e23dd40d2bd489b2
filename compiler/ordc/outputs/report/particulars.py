"""What a letter needs besides the site's overview: who it is for, and what is the same in every letter."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from ordc.base.diagnostics import Diagnostic, FactError, cite
from ordc.base.words import did_you_mean, listed
from ordc.explain.answers import few
from ordc.explain.phrases import PHRASES, say
from ordc.graph.program import Program
from ordc.text.document.coverage import coverage
from ordc.text.document.model import Document

DETAILS = ("addressee", "address", "project", "parcel", "file", "signer", "title", "office")
_PROVISIONS_NAMED = 30


@dataclass(frozen=True, slots=True)
class Stationery:
    title: str
    jurisdiction: str
    office: str
    notice: str
    source_hash: str
    uncovered: str
    """A sentence on the provisions that are not encoded."""
    appeals: tuple[tuple[str, str], ...]
    """Each notice of appeal that the source gives, and its address."""


def stationery(program: Program, document: Document | None) -> Stationery:
    decisions = map(program.decision, program.outcomes)
    appeals = [
        (at.words.hint or f"{at.label}.", at.origin.address) for at in decisions if at.words.shown_as == "appeal"
    ]
    return Stationery(
        program.title,
        program.jurisdiction,
        program.words.office,
        program.notice,
        program.source_hash,
        _uncovered(document) if document else say("letter not encoded unknown"),
        tuple(appeals),
    )


def for_browser(program: Program, document: Document) -> dict[str, Any]:
    """What `site/report/letter.js` needs to write the same letter, ready for JSON."""
    phrases = {key: words for key, words in PHRASES.items() if key.startswith(("letter ", "appendix "))}
    return asdict(stationery(program, document)) | {"phrases": phrases}


def _uncovered(document: Document) -> str:
    found = coverage(document)
    outermost = [
        cite(each.address)
        for each in document.provisions
        if found[each.address] != "encoded" and found.get(each.parent, "encoded") == "encoded"
    ]
    if not outermost:
        return say("letter not encoded none")
    return say("letter not encoded some", provisions=few(outermost, _PROVISIONS_NAMED))


def read_details(given: object) -> dict[str, str]:
    """From a facts file's `[letter]` table."""
    table = given if isinstance(given, Mapping) else {}
    for name, value in table.items():
        if name not in DETAILS:
            help = did_you_mean(str(name), DETAILS) or f"it may have {listed(DETAILS)}"
            raise FactError([Diagnostic("unknown-fact", f'"{name}" is not part of a letter', help=help)])
        if isinstance(value, Mapping):
            raise FactError([Diagnostic("bad-value", f'the letter\'s "{name}" is text', help="put it in quotes")])
    lines = {name: value if isinstance(value, list) else [value] for name, value in table.items() if value is not None}
    return {name: "\n".join(map(str, value)).strip() for name, value in lines.items()}

"""`dismiss: CODE "printed words"`, which sets a finding aside for a stated reason."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ordc.base.diagnostics import Diagnostic, Span, cite
from ordc.base.words import did_you_mean, listed
from ordc.text.document.addresses import ancestors, resolve
from ordc.text.document.model import Document, Statement
from ordc.text.document.passages import contains, folded, printed

ABOUT_WORDS = (
    "missing-target", "no-number", "not-this", "wrong-direction", "backward-range", "reserved-target", "near-miss",
    "unrelated-target", "skipped-number", "repeated-number", "empty-list", "unused-term", "duplicate-term", "near-term",
    "leftover-name", "number-mismatch", "unread-outline",
)  # fmt: skip
DISMISSIBLE = (*ABOUT_WORDS, "unstated-number", "may-be-none", "never-true", "misleading", "range-gap")

DISMISS = re.compile(r'dismiss: *(?P<code>[\w-]+) +"(?P<words> *+[^ ].*)"(?: +in +(?P<address>[^"]+))?')
_EXAMPLE = 'write it as in: dismiss: unused-term "DRY WELL", with "because: ..." indented on the next line'


@dataclass(frozen=True, slots=True)
class Dismissal:
    code: str
    words: str
    address: str
    """It covers this provision and all below it; or, if empty, the whole text."""
    reason: str
    span: Span | None
    """Where it stands in the source; None if it is kept in a file of its own."""


def read_dismissals(
    statements: Iterable[Statement], document: Document, *, in_source: bool = True
) -> tuple[list[Dismissal], list[Diagnostic]]:
    dismissals, faults = [], []
    for statement in statements:
        if statement.keyword != "dismiss":
            continue
        request, _, reason = statement.text.partition(" because:")
        match = DISMISS.fullmatch(request.rstrip())
        if not match:
            message, help = "this dismissal cannot be read", _EXAMPLE
        elif match["code"] not in DISMISSIBLE:
            message = f'"{match["code"]}" is not a finding that can be dismissed'
            help = did_you_mean(match["code"], DISMISSIBLE) or f"those are {listed(DISMISSIBLE)}"
        elif not reason:
            message, help = "this dismissal gives no reason", 'add "because: ...", indented, on the next line'
        else:
            written = match["address"]
            address = (resolve(document, written, statement.address) or written) if written else statement.address
            span = statement.span if in_source else None
            dismissals.append(Dismissal(match["code"], match["words"], address, reason.strip(), span))
            continue
        faults.append(Diagnostic("bad-dismissal", message, statement.span, statement.address, help))
    return dismissals, faults


def dismiss(
    document: Document, findings: Iterable[Diagnostic], dismissals: Sequence[Dismissal]
) -> tuple[list[Diagnostic], list[tuple[Diagnostic, str]]]:
    """The findings that stand, and those that are dismissed, each with its reason."""
    by_place: dict[tuple[str, str], dict[str, list[Dismissal]]] = defaultdict(dict)
    for dismissal in dismissals:
        by_place[dismissal.code, dismissal.address].setdefault(folded(dismissal.words), []).append(dismissal)
    standing, dismissed, used = [], [], set()
    for finding in findings:
        places = [*(each.address for each in ancestors(document, finding.address)), ""] if dismissals else []
        groups = [by_place[key] for place in places if (key := (finding.code, place)) in by_place]
        words = folded(printed(document, finding.span)) if groups and finding.span else ""
        fitting = [each for group in groups for each in group.get(words, ())] or [
            each for group in groups for quoted in group if _quotes(quoted, words, finding) for each in group[quoted]
        ]
        used.update(fitting)
        if fitting:
            dismissed.append((finding, fitting[0].reason))
        else:
            standing.append(finding)
    for each in dismissals:
        if each not in used:
            message = f'{cite(each.address)} has no {each.code} finding about "{each.words}" to dismiss'
            help = "quote the words as the finding does, or remove the dismissal"
            standing.append(Diagnostic("unused-dismissal", message, each.span, each.address, help, "warning"))
    return standing, dismissed


def _quotes(quoted: str, words: str, finding: Diagnostic) -> bool:
    """Whether the quoted words, though not exactly those of the finding, pick it out."""
    if finding.code in ("unused-term", "duplicate-term"):
        return quoted in (name.strip('" ') for name in re.split(r" or | and |[()]", words))
    if finding.code in ("skipped-number", "repeated-number"):
        return quoted.lstrip("§ ").rstrip(".") in (words.rstrip("."), finding.address.lower())
    return contains(words, quoted) or contains(quoted, words)

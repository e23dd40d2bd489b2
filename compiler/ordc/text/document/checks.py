"""Every finding about the printed words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ordc.base.collector import collector_paused
from ordc.base.diagnostics import Diagnostic, in_order
from ordc.text.document.citing.errata import apply_errata
from ordc.text.document.citing.rewording import reworded
from ordc.text.document.citing.sections import Sections
from ordc.text.document.citing.targets import Found, find_citations
from ordc.text.document.dismissals import ABOUT_WORDS, Dismissal, dismiss, read_dismissals
from ordc.text.document.fingerprints import check_fingerprint_lines
from ordc.text.document.lints.figures import check_figures
from ordc.text.document.lints.leftovers import check_leftovers
from ordc.text.document.lints.lists import check_lists
from ordc.text.document.lints.references import check_references
from ordc.text.document.lints.reviews import check_reviews
from ordc.text.document.lints.sequence import check_sequence
from ordc.text.document.lints.terms import check_terms
from ordc.text.document.model import Document
from ordc.text.document.passages import passages

_SURE = ("number-mismatch", "missing-target", "no-number", "not-this", "wrong-direction", "backward-range")
_BY_HARM = (
    *_SURE, "unread-outline", "near-miss", "reserved-target", "unrelated-target", "repeated-number", "duplicate-term",
    "leftover-name", "empty-list", "skipped-number", "near-term", "unused-term",
)  # fmt: skip
"""First what leaves a duty in doubt; then what may mislead; last what is only untidy."""


@dataclass(frozen=True, slots=True)
class Findings:
    standing: list[Diagnostic]
    dismissed: list[tuple[Diagnostic, str]]
    """Each with its reason."""
    acknowledged: list[Diagnostic]
    """The faulty citations that have an erratum."""


def check_document(
    document: Document, of_rules: Sequence[Diagnostic] = (), others: Sequence[Document] = ()
) -> list[Diagnostic]:
    """The findings that no erratum or dismissal has answered, among them those that the compiler has `of_rules`."""
    return findings(document, suggest_errata=True, of_rules=of_rules, others=others).standing


def blocks(document: Document, finding: Diagnostic) -> bool:
    """Whether a finding stops the source from being run or published.

    A fault in a town's own words, as imported, is marked and is no bar. One in a formal line always is.
    """
    if finding.severity != "error":
        return False
    line = finding.span.line if finding.span else 0
    in_prose = finding.code in _SURE and not any(
        each.span.line <= line <= each.span.end_line for each in document.statements
    )
    return not (in_prose and document.is_imported)


def by_harm(found: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Errors first, and each kind from the top of the file down. Faults of a source lead those of the law's words."""
    rank = {code: n for n, code in enumerate(_BY_HARM)}
    return sorted(in_order(found), key=lambda each: (each.severity != "error", rank.get(each.code, -1)))


@collector_paused()
def findings(
    document: Document,
    kept: Sequence[Dismissal] = (),
    *,
    suggest_errata: bool = False,
    of_rules: Sequence[Diagnostic] | None = None,
    others: Sequence[Document] = (),
    thorough: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Findings:
    """`kept` are dismissals from outside the source. Without `of_rules`, only the words are judged.

    Citations may lead into the `others`: the sources that this one uses, or the other chapters of its code.
    `thorough` adds the findings that are more often false than true.
    """
    words = passages(document)
    sections = Sections(document, words, others, trusting=thorough)
    progress(0.1)
    citations = find_citations(document, words, sections)
    progress(0.5)
    dismissals, faults = read_dismissals(document.statements, document)
    faults += apply_errata(document, citations, sections)
    judged = list(check_references(citations, sections, suggest_errata=suggest_errata, thorough=thorough))
    found = [fault for each, fault in judged if fault and not each.citation.meant]
    lints = (
        check_sequence(document, sections),
        check_lists(document, words, sections.doubts, thorough),
        check_terms(document, words, others, thorough, document.is_imported and not sections.is_whole_code),
        check_leftovers(document, words),
        check_figures(words),
        check_fingerprint_lines(document),
        check_reviews(document),
        sections.doubts.findings(),
        of_rules or (),
    )
    for done, lint in enumerate(lints, 1):
        found += lint
        progress(0.6 + 0.4 * done / len(lints))
    relevant = [each for each in (*dismissals, *kept) if of_rules is not None or each.code in ABOUT_WORDS]
    standing, dismissed = dismiss(document, in_order(found), relevant)
    acknowledged = [_acknowledged(document, each, fault) for each, fault in judged if each.citation.meant]
    return Findings(in_order([*standing, *faults]), dismissed, acknowledged)


def _acknowledged(document: Document, found: Found, fault: Diagnostic | None) -> Diagnostic:
    citation = found.citation
    message = fault.message if fault else f'"{citation.text}" points to the wrong provision'
    words = reworded(document, found, citation.meant)
    return Diagnostic("erratum", message, citation.span, citation.address, replacement=words)

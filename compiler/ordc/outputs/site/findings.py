"""The page of drafting findings: faults in the wording, clashes and gaps, and how unclear passages were read."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from ordc.backends import z3 as prover
from ordc.backends.z3.findings import Proof
from ordc.base.diagnostics import Diagnostic, OrdcError, cite
from ordc.explain.conditions import condition
from ordc.explain.english import label_of
from ordc.explain.rules import Sentence
from ordc.graph.nodes import Constant, Decision
from ordc.graph.program import Gap, Program
from ordc.outputs.corrections.listing import Correction, correction_list
from ordc.outputs.site.asides import curled
from ordc.outputs.site.outline import Page
from ordc.outputs.site.rendering import volume_page
from ordc.outputs.site.volume import Volume
from ordc.text.document.addresses import section_of
from ordc.text.document.checks import Findings, findings
from ordc.text.document.model import Document

_TIMEOUT = 60.0
"""Seconds for the whole proof. What is left over is listed as not proved."""
_ITEMS = 2
_CONFIRMS = re.compile(r"\b(?:enacted|(?:so|as) (?:printed|adopted))\b", re.IGNORECASE)
"""A source cannot mend the law, so it dismisses true faults too. Its reason then says that the law has them."""
_CLASH = re.compile(r"\b(?:clash|conflict|contradict|inconsistent|at odds|(?:under|meets?) both)", re.IGNORECASE)

Kind = Literal["fault", "slip", "untidy", "dismissed"]


@dataclass(frozen=True, slots=True)
class Listed:
    address: str
    correction: Correction
    is_enacted: bool
    """Whether it quotes a text that `--official` gave."""


def findings_page(volume: Volume) -> Page:
    program, (proof, unproved) = volume.program, _proof(volume)
    listed: dict[Kind, list[Listed]] = defaultdict(list)
    checked = list(_checked(volume))
    for document, prefix, is_enacted, found in checked:
        addresses = {cite(address): prefix + address for address in document.by_address}
        for kind, group in _sorted(found).items():
            corrections = (each for part in correction_list(document, group).parts for each in part.corrections)
            listed[kind] += (Listed(addresses.get(each.place, ""), each, is_enacted) for each in corrections)
    of_gaps = {gap.reading for gap in program.gaps}
    places = {"", *volume.document.by_address}
    readings = [each for each in program.readings if each.origin.address in places and each not in of_gaps]
    return volume_page(
        volume,
        "findings.html",
        "Drafting findings",
        label="Findings",
        blurb="Slips and gaps in the text, and how we read what is unclear.",
        listed=listed,
        is_partial=any(each.code == "unread-outline" for *_, found in checked for each in found.standing),
        enacted={is_enacted for _, _, is_enacted, _ in checked},
        clashes=[each for each in readings if _CLASH.search(each.text)],
        readings=[each for each in readings if not _CLASH.search(each.text)],
        gaps=[(gap, _gap_words(program, gap)) for gap in program.gaps if gap.origin.address in places],
        proof=proof,
        unproved=unproved,
    )


def _checked(volume: Volume) -> Iterator[tuple[Document, str, bool, Findings]]:
    """Each chapter's enacted text if it was given, and else its own; with the prefix of its addresses."""
    layout = volume.compilation.layout
    for each in volume.enacted:
        notes = tuple(line for line in each.own.statements if line.keyword in ("erratum", "dismiss"))
        text = replace(each.text, statements=notes)
        others = [source.file.document for source in layout.sources if source.file.document is not each.own]
        found = findings(text, others=volume.compilation.used if each.own is volume.document else others)
        yield text, each.prefix, True, _within(found, text, each.own)
    for source in layout.own:
        document = source.file.document
        if not any(each.own is document or each.own is volume.document for each in volume.enacted):
            others = [other.file.document for other in layout.seen_from(source) if other is not source]
            yield document, source.prefix, False, findings(document, others=others)


def _within(found: Findings, text: Document, own: Document) -> Findings:
    """The enacted text may be a whole code, of which the source is one chapter."""

    def is_ours(finding: Diagnostic) -> bool:
        return section_of(text, finding.address) in own.by_address

    dismissed = [each for each in found.dismissed if is_ours(each[0])]
    return Findings(list(filter(is_ours, found.standing)), dismissed, found.acknowledged)


def _sorted(found: Findings) -> dict[Kind, Findings]:
    confirmed = [each for each, reason in found.dismissed if _CONFIRMS.search(reason)]
    untidy: list[Diagnostic] = []
    faults: list[Diagnostic] = []
    slips: list[Diagnostic] = []
    for each in (*found.standing, *confirmed):
        if each.code == "unused-term":
            untidy.append(each)
        else:
            (faults if each.severity == "error" or each in confirmed else slips).append(each)
    return {
        "fault": Findings(faults, [], found.acknowledged),
        "slip": Findings(slips, [], []),
        "untidy": Findings(untidy, [], []),
        "dismissed": Findings([], [each for each in found.dismissed if each[0] not in confirmed], []),
    }


def _gap_words(program: Program, gap: Gap) -> str:
    outcome = program.nodes[program.gap_in(gap)]
    assert isinstance(outcome, Decision)
    start = f'The ordinance gives no answer for "{label_of(program, outcome)}"'
    is_always = isinstance(program.nodes[gap.when], Constant)
    return curled((Sentence(start) if is_always else Sentence(f"{start} if", condition(program, gap.when))).text)


def _proof(volume: Volume) -> tuple[Proof | None, str]:
    """Or else why there is none."""
    if not volume.program.outcomes:
        return None, ""
    if not prover.available():
        return None, "this site was built without the prover"
    try:
        return prover.prove(
            volume.program, timeout=_TIMEOUT, items=_ITEMS, assumptions=False, dead_rules=False, known_gaps=False
        ), ""
    except OrdcError as error:
        return None, error.diagnostics[0].message

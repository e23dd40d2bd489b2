"""A proof, as it is printed."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator

from ordc.backends.z3.findings import Finding, Proof, Verdict
from ordc.base.diagnostics import cite_all
from ordc.base.words import capitalized, counted, listed
from ordc.graph.program import Program

_WIDTH = 100
_HELP = {
    "conflict": 'rank the rules with "despite" or "subject to", and record the choice in a reading:',
    "gap": 'add a rule, if need be one that is "not applicable otherwise"; if the gap is in the law, '
    "acknowledge it with a gap: line",
}
_STATUS = {"proved": "Claim proved", "refuted": "Claim refuted", "not_proved": "Claim not proved"}


def wrapped(text: str, indent: str = "  ", hanging: str = "") -> str:
    """A section sign stays with its number."""
    lines = textwrap.fill(
        text.replace("§ ", "§\0"),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + hanging,
        break_on_hyphens=False,
        break_long_words=False,
    )
    return lines.replace("\0", " ")


def report(program: Program, proof: Proof) -> str:
    parts = [*map(_finding, proof.findings), *map(_claim, proof.claims)]
    parts += [wrapped(question.sentence, "") for question in proof.not_proved]
    return "\n\n".join([*parts, wrapped(_summary(program, proof), "")])


def _finding(finding: Finding) -> str:
    lines = [wrapped(f"{finding.title}: {cite_all(finding.cites)} (line {finding.line})", "", "    ")]
    lines.append(wrapped(finding.sentence))
    if finding.reading:
        lines.append(wrapped(f"Reading: {finding.reading.text}"))
    elif finding.fails:
        lines += [wrapped(f"help: {_HELP[finding.kind]}"), "", finding.example]
    return "\n".join(lines)


def _claim(claim: Verdict) -> str:
    lines = [wrapped(f"{_STATUS[claim.status]}: {claim.title} (line {claim.line})", "", "    ")]
    if claim.sentence:
        lines.append(wrapped(claim.sentence + (f" See {cite_all(claim.cites)}." if claim.cites else "")))
    return "\n".join([*lines, "", claim.example] if claim.example else lines)


def _summary(program: Program, proof: Proof) -> str:
    rules = sum(len(program.decision(key).rules) for key in program.outcomes)
    size = f"{counted(rules, 'rule')} for {counted(len(program.outcomes), 'outcome')}"
    head = "Proved sound" if proof.sound else "Not proved sound"
    return f"{head}. {capitalized(listed(list(_counts(proof))))}, in {size}."


def _counts(proof: Proof) -> Iterator[str]:
    kinds: list[tuple[str, bool]] = [(finding.kind, finding.reading is not None) for finding in proof.findings]
    acknowledged = kinds.count(("gap", True))
    for kind, noun in (("conflict", "conflict"), ("gap", "gap"), ("dead", "dead rule")):
        count = kinds.count((kind, False))
        words = counted(count, noun) if count else f"no {noun}{' found' * bool(proof.not_proved)}"
        yield words + (f" besides {acknowledged:,} acknowledged" if kind == "gap" and acknowledged else "")
    if proof.claims:
        proved = sum(claim.status == "proved" for claim in proof.claims)
        yield f"{proved:,} of {counted(len(proof.claims), 'claim')} proved"
    if proof.not_proved:
        yield f"{counted(len(proof.not_proved), 'question')} left open"

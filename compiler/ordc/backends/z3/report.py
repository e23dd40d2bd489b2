"""A proof, as it is printed."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterator, Sequence

from ordc.backends.z3.findings import TIME_RAN_OUT, Finding, Hazard, NotProved, Proof, Verdict, sites_covered
from ordc.base.diagnostics import cite, cite_all
from ordc.base.words import capitalized, counted, listed
from ordc.graph.program import Program

_WIDTH = 100
_MOST_LATE = 5
_HELP = {
    "conflict": 'rank the rules with "despite" or "subject to", and record the choice in a reading:',
    "gap": 'add a rule, if need be one that is "not applicable otherwise"; if the gap is in the law, '
    "acknowledge it with a gap: line",
}
_ASSUMED = {
    False: ("assumption", "A verdict that rests on one is provisional. Each has a requirement where it can do so:"),
    True: ("assumed finding", "Each stands until the official finds otherwise:"),
}
_STATUS = {
    "proved": "Claim proved",
    "bounded": "Claim holds as far as tried",
    "refuted": "Claim refuted",
    "not_proved": "Claim not proved",
}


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


def report(program: Program, proof: Proof, line: Callable[[int], str]) -> str:
    """`line` puts a line's number into words, with its file where there are several."""
    parts = [
        *(_finding(each, line(each.line)) for each in proof.findings),
        *(_claim(each, line(each.line)) for each in proof.claims),
    ]
    parts += _hazards(program, proof.hazards, line)
    parts += [wrapped(f"{capitalized(line(each.line))}: {each.sentence}", "") for each in proof.unreached]
    parts += [wrapped(sentence, "") for sentence in left_open(proof.not_proved)]
    return "\n\n".join([*parts, wrapped(_summary(program, proof), "")])


def _hazards(program: Program, hazards: Sequence[Hazard], line: Callable[[int], str]) -> Iterator[str]:
    for judged, (noun, remedy) in _ASSUMED.items():
        if own := [each for each in hazards if bool(each.judge) == judged]:
            lines = [wrapped(f"{counted(len(own), noun)} can turn a failure into a pass. {remedy}", "")]
            for each in own:
                requirement = program.decision(each.outcome)
                hides = f"{requirement.name}, {cite(requirement.origin.address)}"
                lines.append(wrapped(f"{line(each.line)}: {each.assumed} ({hides})", hanging="  "))
            yield "\n".join(lines)


def left_open(questions: Sequence[NotProved]) -> list[str]:
    """A sentence for each; but the many that a run never got to are told together."""
    late = [question for question in questions if question.reason == TIME_RAN_OUT][_MOST_LATE:]
    untold = set(late)
    more = [f"Time ran out for {counted(len(late), 'more question')}; --timeout gives more."] if late else []
    return [*(question.sentence for question in questions if question not in untold), *more]


def _finding(finding: Finding, line: str) -> str:
    lines = [wrapped(f"{finding.title}: {cite_all(finding.cites)} ({line})", "", "    ")]
    lines.append(wrapped(finding.sentence))
    if finding.reading:
        lines.append(wrapped(f"Reading: {finding.reading.text}"))
    elif finding.fails:
        lines += [wrapped(f"help: {_HELP[finding.kind]}"), "", finding.example]
    return "\n".join(lines)


def _claim(claim: Verdict, line: str) -> str:
    lines = [wrapped(f"{_STATUS[claim.status]}: {claim.title} ({line})", "", "    ")]
    if claim.sentence:
        lines.append(wrapped(claim.sentence + (f" See {cite_all(claim.cites)}." if claim.cites else "")))
    return "\n".join([*lines, "", claim.example] if claim.example else lines)


def _summary(program: Program, proof: Proof) -> str:
    rules = sum(len(program.decision(key).rules) for key in program.outcomes)
    size = f"{counted(rules, 'rule')} for {counted(len(program.outcomes), 'outcome')}"
    counts = f"{capitalized(listed(list(_counts(proof))))}, in {size}."
    if not proof.items:
        return f"{'Proved sound' if proof.sound else 'Not proved sound'}. {counts}"
    head = f"{'Sound' if proof.sound else 'Not shown sound'} for {sites_covered(proof.items)}"
    return f"{head}. {counts} Larger sites were not tried, so this is no proof for them; --items tries more."


def _counts(proof: Proof) -> Iterator[str]:
    kinds: list[tuple[str, bool]] = [(finding.kind, finding.reading is not None) for finding in proof.findings]
    acknowledged = kinds.count(("gap", True))
    for kind, noun in (("conflict", "conflict"), ("gap", "gap"), ("dead", "dead rule")):
        count = kinds.count((kind, False))
        words = counted(count, noun) if count else f"no {noun}{' found' * bool(proof.not_proved)}"
        yield words + (f" besides {acknowledged:,} acknowledged" if kind == "gap" and acknowledged else "")
    if proof.claims:
        proved, bounded = (sum(claim.status == status for claim in proof.claims) for status in ("proved", "bounded"))
        claims = counted(len(proof.claims), "claim")
        yield from [f"{proved:,} of {claims} proved"] * bool(proved or not bounded)
        yield from [f"{bounded:,} of {claims} true as far as tried"] * bool(bounded)
    if proof.not_proved:
        yield f"{counted(len(proof.not_proved), 'question')} left open"

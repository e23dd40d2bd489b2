"""From a site's facts to all that its determination says."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from ordc.base.words import capitalized, counted
from ordc.explain.answers import official
from ordc.explain.cautions import cautions
from ordc.explain.questions import most_telling
from ordc.explain.summary import chief_assumptions, entries
from ordc.explain.why import explain_name
from ordc.graph.nodes import Fact
from ordc.graph.program import Program, Reading
from ordc.graph.values import DATE, show
from ordc.outputs.report.findings import cites, findings, gap_waits_for
from ordc.outputs.report.model import Checklist, Determination, FactRow, Finding, Interpretation, Row
from ordc.run.evaluate import Trace, evaluate_parts
from ordc.run.facts.sites import Site
from ordc.run.results import assumed

CAUTION = (
    "A program worked this out from the facts and assumptions stated here. It is not a permit or an official’s "
    "decision, and it is not legal advice."
)
_LISTS = (
    "requirements", "unmet", "judgments", "undecided", "conflicts", "gaps", "deadlines", "answers", "exempt",
    "inapplicable", "checklists", "missing", "awaited", "facts", "assumptions", "other_assumptions", "doubts",
)  # fmt: skip


def determine(program: Program, site: Site, as_of: date, project: str = "") -> Determination:
    """Raises `EvaluationError` if an outcome turns on arithmetic that cannot be done."""
    traces = evaluate_parts(program, site, as_of)
    parts = {name: dict.fromkeys(_rows(trace)) for name, trace in traces.items()}
    lists: dict[str, Any] = {heading: [] for heading in _LISTS}
    for heading, row in _merged(parts):
        lists[heading].append(row)
    lists["doubts"] = [Row(name=at.message, cites=cites([at.address])) for at in cautions(program, site, as_of)]
    conclusion = _conclusion(lists)
    if program.effective and as_of < program.effective:
        conclusion = f"Nothing can be decided: the source holds no text before {show(program.effective, DATE)}."
        lists["gaps"] = []
    lists |= {heading: _folded(lists[heading]) for heading in ("exempt", "inapplicable")}
    relied_on = {reading for trace in traces.values() if program.readings for reading in _readings(trace)}
    return Determination(
        title=program.title,
        jurisdiction=program.jurisdiction,
        notice=program.notice,
        source_hash=program.source_hash,
        effective=show(program.effective, DATE) if program.effective else "",
        as_of=show(as_of, DATE),
        project=project,
        parts=list(site.parts),
        conclusion=conclusion,
        caution=CAUTION,
        readings=[
            Interpretation(text=reading.text, cites=cites([reading.origin.address]), by=reading.author)
            for reading in program.readings
            if reading in relied_on
        ],
        **lists,
    )


def _merged(parts: Mapping[str, Mapping[tuple[str, str, Row], None]]) -> Iterator[tuple[str, Row]]:
    """The rows that all parts share, then the rest of each part's under its name."""
    first, *others = parts.values()
    common = dict.fromkeys(entry for entry in first if all(entry in other for other in others))
    yield from ((heading, row) for heading, _, row in common)
    for name, own in parts.items():
        yield from ((entry[0], replace(entry[2], part=name)) for entry in own if entry not in common)


def _rows(trace: Trace) -> Iterator[tuple[str, str, Row]]:
    """Each row of one part, after its list and the key of what it is about."""
    program = trace.program
    found = entries(trace)
    for key, entry in found.items():
        yield from ((heading, key, finding) for heading, finding in findings(trace, entry))
        if entry.items:
            items = tuple(Row(name=item, cites=cites([address])) for item, address in entry.items)
            where, complete = cites([entry.decision.origin.address]), entry.outcome.status == "decided"
            yield "checklists", key, Checklist(name=entry.decision.label, cites=where, items=items, complete=complete)
    waiting = (entry.outcome.missing or gap_waits_for(trace, entry.decision) for entry in found.values())
    for fact in most_telling(program, waiting):
        yield "awaited" if fact.judge else "missing", fact.key, _fact_row(fact, "")
    chief = chief_assumptions(trace)
    other = {key: value for key, value in assumed(trace).items() if key not in chief}
    for heading, values in (("facts", trace.facts), ("assumptions", chief), ("other_assumptions", other)):
        for fact in (program.fact(key) for key in program.facts if key in values):
            yield heading, fact.key, _fact_row(fact, show(values[fact.key], fact.type))


def _fact_row(fact: Fact, value: str) -> FactRow:
    name, judge = capitalized(fact.name), fact.judge and official(fact.judge)
    return FactRow(
        name=name, cites=cites([fact.origin.address]), question=fact.question or name, value=value, judge=judge
    )


def _folded(rows: Sequence[Finding]) -> list[Finding]:
    """One row for all the matters that are set aside on the same ground."""
    alike = defaultdict(list)
    for row in rows:
        alike[row.part, row.cites].append(row.name)
    return [
        Finding(name="; ".join(names), cites=cited, part=part, result="Does not apply")
        for (part, cited), names in alike.items()
    ]


def _readings(trace: Trace) -> Iterator[Reading]:
    program = trace.program
    # With the assumptions given as facts, no explanation has to evaluate the site again to find them.
    ordinary = {key: node.value for key in program.facts if (node := program.fact(key).assumption)}
    stated = replace(trace, facts={**ordinary, **trace.facts})
    for key, entry in entries(trace).items():
        if entry.outcome.status != "unknown" or entry.items:
            yield from explain_name(stated, key).readings


def _conclusion(lists: Mapping[str, Sequence[Row]]) -> str:
    """It speaks of requirements being met only when nothing at all is left open."""

    def count(heading: str, noun: str, one: str, many: str) -> str:
        number = len(lists[heading])
        return f"{counted(number, noun)} {one if number == 1 else many}." if number else ""

    unmet = count("unmet", "requirement", "is not met", "are not met")
    still_open = [
        count("undecided", "matter", *["cannot be decided without more facts"] * 2),
        count("judgments", "requirement", "needs an official’s judgment", "need an official’s judgment"),
        count("conflicts", "matter", "turns on rules that conflict", "turn on rules that conflict"),
        count("gaps", "matter", "has no answer in the text", "have no answer in the text"),
        "Some facts contradict one another, or are counted twice." if lists["doubts"] else "",
    ]
    if any(still_open):
        return " ".join(filter(None, [unmet, "This determination is not final.", *still_open]))
    if unmet:
        return unmet
    tested = "every requirement tested is met" if lists["requirements"] else "there is no requirement to test"
    return f"On these facts and assumptions, {tested}. The other answers may still call for action."

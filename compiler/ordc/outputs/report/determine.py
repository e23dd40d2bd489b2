"""From a site's facts to all that a template is given."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from ordc.base.diagnostics import unbroken
from ordc.explain.answers import few
from ordc.explain.english import label_of, name_of, question_of
from ordc.explain.items import asked_for
from ordc.explain.lines import SET_ASIDE, Line
from ordc.explain.overview import Note, overview
from ordc.explain.phrases import say
from ordc.explain.summary import chief_assumptions
from ordc.explain.why import readings_behind, told_of
from ordc.graph.program import Program, Reading
from ordc.graph.values import DATE, show
from ordc.outputs.report.letter import cites, letter
from ordc.outputs.report.model import Checklist, Determination, FactRow, Finding, Interpretation, Row
from ordc.outputs.report.particulars import stationery
from ordc.run.assumptions import assumed as assumed_in
from ordc.run.evaluate import evaluate_parts
from ordc.run.facts.sites import Site
from ordc.run.traces import Trace
from ordc.text.document.model import Document

_FACTS_NAMED = 6


def determine(
    program: Program,
    site: Site,
    as_of: date,
    details: Mapping[str, str] | None = None,
    document: Document | None = None,
    appendix: bool = True,
) -> Determination:
    """Raises `EvaluationError` if an outcome turns on arithmetic that cannot be done."""
    found, traces = overview(program, site, as_of), evaluate_parts(program, site, as_of).values()
    written = letter(found, stationery(program, document), details or {}, appendix)

    def of_kind(*kinds: str, lines: Iterable[Line] = found.lines) -> list[Finding]:
        return [_finding(program, line) for line in lines if line.kind in kinds]

    def fact_rows(notes: Iterable[Note]) -> list[FactRow]:
        return [_fact_row(program, note) for note in notes]

    chief = {path for trace in traces for path in chief_assumptions(trace, assumed_in(trace), program.outcomes)}
    chief |= {path for note in found.assumed if note.judge for path in note.paths}
    questions, assumed = found.questions + found.other_questions, found.to_confirm + found.assumed
    requirements = [line for line in found.lines if line.role == "requirement" and line.kind not in SET_ASIDE]
    relied_on = {reading for trace in traces for reading in _readings(trace, found.lines)}
    return Determination(
        title=program.title,
        jurisdiction=program.jurisdiction,
        notice=program.notice,
        source_hash=program.source_hash,
        effective=show(program.effective, DATE) if program.effective else "",
        as_of=found.as_of,
        project=(details or {}).get("project", ""),
        parts=list(site.parts),
        verdict=found.verdict or "",
        conclusion=written.conclusion,
        caution=written.caution,
        letter=written,
        requirements=[_finding(program, line) for line in requirements],
        unmet=of_kind("unmet"),
        judgments=of_kind("judgment"),
        excused=of_kind("excused"),
        undecided=of_kind("waiting"),
        conflicts=of_kind("conflict"),
        gaps=of_kind("gap", "no_text"),
        deadlines=of_kind("answer", lines=(line for line in found.lines if line.day)),
        answers=of_kind("answer", "no", "unused", "by_item", lines=(line for line in found.lines if not line.day)),
        exempt=_folded(line for line in found.lines if line.kind in SET_ASIDE and line.detail),
        inapplicable=_folded(line for line in found.lines if line.kind in SET_ASIDE and not line.detail),
        checklists=[_checklist(program, line) for line in found.lines if line.items],
        missing=fact_rows(note for note in questions if not note.judge),
        awaited=fact_rows(note for note in questions if note.judge),
        facts=fact_rows(found.facts),
        assumptions=fact_rows(note for note in assumed if chief.intersection(note.paths)),
        other_assumptions=fact_rows(note for note in assumed if chief.isdisjoint(note.paths)),
        doubts=[
            Row(name=at.text.removesuffix("."), cites=cites(at.cites), part=at.place) for at in found.contradictions
        ],
        readings=[
            Interpretation(text=reading.text, cites=cites([reading.origin.address]), by=reading.author)
            for reading in program.readings
            if reading in relied_on
        ],
    )


def _finding(program: Program, line: Line) -> Finding:
    names = [*dict.fromkeys(name_of(program, asked_for(program, path)) for path in line.waits)]
    return Finding(
        name=line.name,
        cites=cites(line.cites),
        part=line.place,
        result=say(f"template {line.kind}") if line.kind in ("waiting", "no_text") else line.result,
        detail=few(names, _FACTS_NAMED)
        if names
        else f"{line.result}."
        if line.kind == "no_text"
        else unbroken(line.detail),
        required=line.required,
        provided=line.provided,
        cure=line.cure,
    )


def _checklist(program: Program, line: Line) -> Checklist:
    items = tuple(Row(name=item, cites=cites([address])) for item, address in line.items)
    where = cites([program.decision(line.key).origin.address])
    return Checklist(name=line.name, cites=where, part=line.place, items=items, complete=line.kind == "checklist")


def _fact_row(program: Program, note: Note) -> FactRow:
    node = asked_for(program, note.paths[0])
    row = FactRow(
        name=label_of(program, node), cites=cites(note.cites), question="", value=note.value, judge=note.judge
    )
    return replace(row, question=question_of(program, node), part=note.place)


def _folded(lines: Iterable[Line]) -> list[Finding]:
    """One row for all the matters that are set aside on the same ground."""
    alike = defaultdict(list)
    for line in lines:
        alike[line.place, line.cites].append(line.name)
    result = say("template set aside")
    return [
        Finding(name="; ".join(names), cites=cites(at), part=part, result=result) for (part, at), names in alike.items()
    ]


def _readings(trace: Trace, lines: Sequence[Line]) -> Iterator[Reading]:
    program = trace.program
    for key in {line.key for line in lines if line.kind != "waiting" or line.items} if program.readings else ():
        index = program.outcomes[key]
        yield from readings_behind(trace, told_of(trace, index)[1], [index])

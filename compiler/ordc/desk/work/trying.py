"""A site tried beside the source: its verdict and reasons, and the example that keeps it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from datetime import date
from typing import Any

from ordc.api import day_asked
from ordc.base.diagnostics import Diagnostic, FactError, SourceError
from ordc.base.tables import aligned
from ordc.base.words import counted
from ordc.desk.work.drafts import Draft, Json, Opened, opened
from ordc.desk.work.form import Answers, as_answers, questions, read_answers
from ordc.explain.items import item_words
from ordc.explain.lines import Line
from ordc.explain.overview import overview
from ordc.explain.why import explain_name
from ordc.graph.given import Facts
from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.graph.values import DATE, show, write
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import Site, read_site
from ordc.run.outcomes import outcome_of
from ordc.run.results import decide
from ordc.run.traces import Trace
from ordc.text.document.coverage import coverage
from ordc.text.importer.seal import parted

_QUESTIONS_AHEAD = 4
_FEW_QUESTIONS = 8
"""A source that has no more asks them all at once."""
_EXPLAINED_UNASKED = 3
_GROUPS = {
    "Needs attention": ("unmet", "judgment", "conflict", "gap", "no_text"),
    "Answers": ("met", "excused", "answer", "checklist", "no", "by_item"),
    "Waiting for facts": ("waiting",),
    "Does not apply": ("exempt", "inapplicable", "unused"),
}


def try_site(
    draft: Draft, answers: Answers, as_of: str = "", everything: bool = False, explained: Collection[str] = ()
) -> Json:
    """Each line has an `id`. The first few come with their reasons, and so do those whose ids are `explained`."""
    program, faults = opened(draft).program, dict[str, str]()
    facts, day = read_answers(program, answers, faults), day_asked(as_of or None)
    found, trace = overview(program, Site(facts), day), evaluate(program, facts, day)
    ahead = [*found.questions, *found.other_questions][:_QUESTIONS_AHEAD]
    ahead += found.to_confirm if found.verdict == "provisional" else ()
    wanted = None if everything or len(program.asked) <= _FEW_QUESTIONS else {at for note in ahead for at in note.paths}
    groups = {title: [line for line in found.lines if line.kind in kinds] for title, kinds in _GROUPS.items()}
    first = [line for lines in groups.values() for line in lines if line.kind != "waiting"][:_EXPLAINED_UNASKED]

    def shown(line: Line) -> Json:
        id = f"{line.key} {line.place}"
        reasons = _reasons(trace, line) if line in first or id in explained else None
        return asdict(line) | {"id": id, "reasons": reasons, "isFirst": line in first}

    notes = {"Facts that cannot all be true": found.contradictions, "Assumed, to confirm": found.to_confirm}
    notes |= {"Also assumed": found.assumed, "Readings of unclear words": found.readings}
    return {
        "hasRules": bool(program.outcomes),
        "questions": questions(program, answers, wanted, faults),
        "hasMore": len(program.asked) > _FEW_QUESTIONS,
        "faults": len(faults),
        "verdict": found.verdict,
        "headline": found.headline,
        "sentence": " ".join(filter(None, [found.counts or found.decision, _untested(opened(draft))])),
        "groups": [{"title": title, "lines": [*map(shown, lines)]} for title, lines in groups.items() if lines],
        "notes": [{"title": title, "notes": [*map(asdict, each)]} for title, each in notes.items() if each],
    }


def _untested(file: Opened) -> str:
    """A verdict speaks only for what is encoded."""
    count = list(coverage(file.compilation.document).values()).count("untouched")
    return f"Not tested: {counted(count, 'provision')} not encoded yet." if count else ""


def _reasons(site: Trace, line: Line) -> list[Json]:
    items = site.at_level(site.program.decision(line.key).each)
    trace = next((item for item in items if line.place and item_words(item) == line.place), site)
    return [reason.to_dict() for reason in explain_name(trace, line.key).tree.reasons]


def example_site(draft: Draft, at: int) -> Json:
    """The answers that the example at this place gives."""
    file = opened(draft)
    line = file.cursor(at).line
    above = [each for each in file.program.examples if 0 < file.own_line(each.origin.span.line) <= line]
    if not above:
        raise SourceError([Diagnostic("no-example", "that example is no longer there")])
    example = above[-1]
    return {"answers": as_answers(file.program, example.facts), "asOf": str(example.as_of or "")}


def witness_site(program: Program, facts: Json, as_of: date | None) -> Json:
    return {"answers": as_answers(program, read_site(program, facts).facts), "asOf": str(as_of or "")}


def keep_example(draft: Draft, answers: Answers, title: str = "", as_of: str = "") -> Json:
    """The change that adds an example which expects all that is now settled. It is run before it is offered."""
    file, faults = opened(draft), dict[str, str]()
    program, day = file.program, day_asked(as_of or None)
    facts = read_answers(program, answers, faults)
    if faults:
        raise FactError([Diagnostic("bad-value", message) for message in faults.values()])
    title = " ".join(title.split()) or _untitled(program)
    expected = list(_expectations(evaluate(program, facts, day)))
    if verdict := decide(program, Site(facts), day).verdict:
        expected.insert(0, f'verdict is "{verdict.replace("_", " ")}"')
    if not expected:
        raise FactError([Diagnostic("nothing-settled", "nothing is settled yet", help="answer more of the questions")])
    lines = [f"as of {show(day, DATE)}", *_given(program, facts, ""), *(f"expect {each}" for each in expected)]
    body, closing = parted(draft.text)
    gap = "\n" * max(0, 2 - len(body) + len(body.rstrip("\n")))
    added = gap + "\n  ".join([f"example: {title}", *lines]) + "\n"
    edited, last = file.with_text(body + added + closing), body.count("\n") + 1
    found = edited.checked.diagnostics
    if wrong := [at for at in found if at.severity == "error" and at.span and at.span.line > last]:
        raise SourceError(wrong)
    return {"title": title, "change": {"from": file.line_end(last), "to": file.line_end(last), "insert": added}}


def _untitled(program: Program) -> str:
    taken = {each.title for each in program.examples}
    return next(title for number in range(1, len(taken) + 2) if (title := f"Site {number}") not in taken)


def _naming(program: Program, names: Sequence[tuple[str, str]], word: str) -> str:
    """Such as ` for stem "1" of tree "oak"`."""
    inner_first = enumerate(reversed(names))
    return "".join(
        f' {"of" if at else word} {program.item_list(key).singular} "{name}"' for at, (key, name) in inner_first
    )


def _given(program: Program, facts: Facts, level: str, names: Sequence[tuple[str, str]] = ()) -> Iterator[str]:
    """An item's own facts are in its row, so for an item this gives only the lists within it."""
    for node in (each for each in program.asked if each.key in facts):
        given: Any = facts[node.key]
        if isinstance(node, Fact):
            yield from [] if level else [f"given {node.name} is {write(given, node.type)}"]
            continue
        yield f"given {node.name}{_naming(program, names, 'of')}{'' if given else ' is none'}"
        columns = [program.fact(key) for key in program.facts if any(key in item.facts for item in given)]
        rows = [["name", *(fact.name for fact in columns)]] if given else []
        for item in given:
            cells = (write(item.facts[fact.key], fact.type) if fact.key in item.facts else "" for fact in columns)
            rows.append([f'"{item.name}"', *cells])
        yield from (f"  {row}" for row in aligned([f"| {' | '.join(row)} |" for row in rows], formal=True))
        for item in given:
            yield from _given(program, item.facts, node.key, [*names, (node.key, item.name)])


def _expectations(site: Trace) -> Iterator[str]:
    """In a large source, what does not apply would bury the answers, so only its exemptions are expected."""
    program = site.program
    for decision in map(program.decision, program.outcomes):
        for trace in [item for item in site.at_level(decision.each) if item.name] or [site]:
            outcome, item = outcome_of(trace, decision), _naming(program, trace.names, "for")
            because = f" because {', '.join(outcome.cites)}" if outcome.cites and all(outcome.cites) else ""
            if outcome.status == "conflict":
                yield f"{decision.name} is a conflict{item}"
            elif outcome.status == "decided" and "/" not in (value := write(outcome.value, decision.type)):
                yield f"{decision.name} is {value}{item}{because}"
            elif outcome.status == "not_applicable" and decision.type.kind == "boolean" and outcome.reason == "exempt":
                yield f"{decision.name} is no{item}{because}"
            elif outcome.status == "not_applicable" and len(program.outcomes) <= _FEW_QUESTIONS:
                yield f"{decision.name} is not applicable{item}"

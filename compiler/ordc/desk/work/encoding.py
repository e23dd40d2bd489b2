"""A first rule without the syntax: the drafts found in the prose, and the lines that a filled-in form stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import asdict

from ordc.base.diagnostics import Diagnostic, SourceError, Span, cite
from ordc.base.files import plain
from ordc.base.words import capitalized
from ordc.desk.work.drafts import Draft, Json, Opened, opened
from ordc.desk.work.guessing.figures import figures
from ordc.desk.work.guessing.proposals import Guess, Proposal, found_in
from ordc.desk.work.guessing.scopes import scopes
from ordc.editor.edits import Edit, Edited
from ordc.editor.server.fixes import added_below
from ordc.explain.rules import line_words, lines_by_address, rule_words
from ordc.graph.nodes import Fact, Step
from ordc.graph.units import BUSINESS_DAYS, DOLLARS, MEASURES, NUMBER, PERCENT, UNITS, Unit
from ordc.graph.values import key_of
from ordc.text.document.coverage import coverage
from ordc.text.document.model import TEXT_KEYWORDS, Document, Statement
from ordc.text.document.passages import Passage, printed

_DECLARED_AS = ("a length", "an area", "a volume", "a time", "a weight")


def drafts(draft: Draft) -> list[Json]:
    """Thresholds, deadlines, fees and exemptions that no formal line has taken up yet."""
    file = opened(draft)
    document, facts = file.source.document, _facts(file)
    left_out = {address for address, state in coverage(document).items() if state == "no rule"}
    return [
        _offer(file, passage, guess)
        for passage in file.source.reading.passages
        if passage.kind == "prose" and passage.provision and passage.address not in left_out
        for guess in found_in(file.source, passage, facts)
        if (guess.proposal.comparison or guess.proposal.kind == "fee" or not guess.figure)
        and not _is_taken_up(passage, guess)
    ]


def _is_taken_up(passage: Passage, guess: Guess) -> bool:
    """By the rules that follow the paragraph, before the next defined term. Each figure needs one that states it."""
    lines = []
    for part in passage.provision.body if passage.provision else ():
        if part.lines[0].number > passage.lines[0].number:
            if not isinstance(part, Statement) and part.kind == "term":
                break
            if isinstance(part, Statement) and part.keyword not in (*TEXT_KEYWORDS, "example"):
                lines.append(part.text)
    if not guess.figure or not lines:
        return bool(lines)
    stated = sum(each.number == guess.figure.number for each in figures(re.sub(r"[,)] ", " ", " ".join(lines))))
    earlier = [each for each in figures(passage.text[: guess.figure.start]) if each.words == guess.figure.words]
    return stated > len(earlier)


def propose(draft: Draft, start: int, end: int) -> Json:
    """For the selected words, or else for the paragraph that holds the cursor."""
    file = opened(draft)
    chosen = file.cursor(start).through(file.cursor(end))
    here = [
        each for each in file.source.reading.passages if each.lines[0].number <= chosen.line <= each.lines[-1].number
    ]
    if not (passage := next((each for each in reversed(here) if each.provision), None)):
        message, help = "a rule rests on the words of a provision", 'select a figure in them, such as "six feet"'
        raise SourceError([Diagnostic("no-words", message, help=help)])
    found = list(found_in(file.source, passage, _facts(file)))
    touched = [each for each in found if file.range(each.span)["from"] <= end and start <= file.range(each.span)["to"]]
    options = sorted(touched or (found if start == end else []), key=lambda each: not each.proposal.comparison)
    blank = Guess(chosen if start < end else passage.span(0, len(passage.text)), Proposal("limit"))
    return _offer(file, passage, next(iter(options), blank))


def choices(draft: Draft, at: int) -> Json:
    """What the form can offer for a rule at this place."""
    file = opened(draft)
    facts, passage = _facts(file), _passage_at(file, at)
    return {
        "facts": [fact.name for fact in facts],
        "conditions": [fact.name for fact in facts if fact.type.kind == "boolean"],
        "scopes": list(scopes(file.source, passage).items()),
    }


def _facts(file: Opened) -> list[Fact]:
    return [*map(file.compilation.program.fact, file.compilation.program.facts)]


def _offer(file: Opened, passage: Passage, guess: Guess) -> Json:
    span, proposal, _ = guess
    document, whole = file.source.document, passage.span(0, len(passage.text))
    before = printed(document, Span(whole.line, whole.column, span.line, span.column)) if whole < span else ""
    after = printed(document, Span(span.end_line, span.end_column, whole.end_line, whole.end_column))
    context = {"before": before, "words": printed(document, span), "after": after}
    return file.range(span) | context | {"cite": cite(passage.address), "proposal": asdict(proposal)}


def compose(draft: Draft, at: int, proposal: Proposal) -> Json:
    """The lines, and what the compiler takes them to mean where they would stand."""
    file = opened(draft)
    fields: Json = {key: " ".join(plain(value).split()) for key, value in asdict(proposal).items()}
    proposal = Proposal(**fields)
    if missing := _missing(proposal):
        return {"lines": [], "english": [], "faults": [missing], "cautions": [], "text": None}
    address = _address_at(file, at)
    provision = file.source.document.by_address.get(address)
    declared = set(file.source.names)
    lines = list(_lines(proposal, declared, own=address if provision and provision.depth else "this section"))
    edit = added_below(file.source.document, address, file.cursor(at), lines)
    header = list(_closing_days(file.source.document, proposal))
    made = Edited(file.source.document.lines, [*header, edit])
    end = made.moved(edit.span).end_line
    added, edited = range(end - len(lines) + 1, end + 1), file.with_text(made.text)
    after = edited.compilation
    known = {(each.code, each.message) for each in file.compilation.diagnostics}
    new = [each for each in edited.own(after.diagnostics) if (each.code, each.message) not in known or _on(each, added)]
    said = {each: capitalized(f"{each.message}. {capitalized(each.help)}".strip()) for each in new}
    faults = [words for each, words in said.items() if each.severity == "error"]
    english = [
        line_words(after.program, line) if isinstance(line, Step) else rule_words(after.program, *line)
        for found in ([] if faults else lines_by_address(after.program).values())
        for line in found
        if edited.own_line((line if isinstance(line, Step) else line[1]).origin.span.line) in added
    ]
    cautions = [words for each, words in said.items() if each.severity == "warning" and _on(each, added)]
    done = {"text": made.text, "end": edited.line_end(end), "setsClosed": bool(header)}
    return {"lines": lines, "english": english, "faults": faults, "cautions": cautions} | done


def _closing_days(document: Document, form: Proposal) -> Iterator[Edit]:
    counts_them = any(each.unit == BUSINESS_DAYS for each in figures(form.amount))
    if counts_them and "closed" not in document.header and (id := document.header.get("id")):
        line = document.lines[id[-1].number - 1]
        end = Span(id[-1].number, len(line) + 1, id[-1].number, len(line) + 1)
        yield Edit(end, f"\n{line[: len(line) - len(line.lstrip())]}closed: {form.closed}")


def adopt(draft: Draft, before: Draft, at: int, proposal: Proposal) -> str | None:
    """The earlier text with the same rule, if it has the same words there. To encode the law is not to amend it."""
    file, earlier = opened(draft), opened(before)
    passage = _passage_at(file, at)
    for each in earlier.source.reading.passages:
        if (each.address, each.text) == (passage.address, passage.text):
            done = compose(before, earlier.offset(each.lines[-1].number), proposal)
            return None if done["faults"] else str(done["text"])
    return None


def _passage_at(file: Opened, at: int) -> Passage:
    line = file.cursor(at).line
    return next(each for each in reversed(file.source.reading.passages) if each.lines[0].number <= line)


def leave_out(draft: Draft, at: int, reason: str) -> Json:
    """The change that records why a provision has no rule."""
    file = opened(draft)
    line = f"no rule: {' '.join(reason.split())}"
    return file.change(added_below(file.source.document, _address_at(file, at), file.cursor(at), [line]))


def _on(found: Diagnostic, lines: range) -> bool:
    return bool(found.span and found.span.line in lines)


def _address_at(file: Opened, at: int) -> str:
    line = file.cursor(at).line
    return next((each.address for each in reversed(file.source.document.provisions) if each.marker.number <= line), "")


def _missing(form: Proposal) -> str:
    if not form.amount and form.kind != "exemption":
        return 'Give the figure, with its unit, such as "6 feet".'
    if not form.fact and (form.kind != "fee" or " per " in form.amount):
        return "Name the fact that the applicant supplies."
    if form.amount and not form.comparison and form.kind != "fee":
        return "Choose how the fact is compared with the figure."
    if form.kind == "exemption":
        return "" if form.scope else "Choose what the project is exempt from."
    return "" if form.outcome else "Name what the rule decides."


def _lines(form: Proposal, declared: set[str], *, own: str) -> Iterator[str]:
    """`own` is the provision that the lines stand under, which cannot be exempt from itself."""

    def declare(keyword: str, name: str, type: str, *clauses: str) -> list[str]:
        return [] if key_of(name) in declared else [f"{keyword}: {name}, {type}", *clauses]

    def fact(type: str) -> list[str]:
        return declare("fact", form.fact, type, *([f"  ask: {form.question}"] if form.question else []))

    yield from declare("fact", form.condition, "yes or no") if form.condition else ()
    when = f" when {form.condition}" if form.condition else ""
    if form.kind == "deadline":
        yield from (*fact("a date"), *declare("outcome", form.outcome, "a date"))
        yield f"rule: {form.outcome} is {form.amount} {form.comparison} {form.fact}{when}"
    elif form.kind == "fee":
        per = form.amount.partition(" per ")[2]
        yield from fact(_type(UNITS.get(per.lower().lstrip("0123456789,. ")))) if per else ()
        yield from declare("outcome", form.outcome, "money")
        yield f"rule: {form.outcome} is {form.amount}{f' * {form.fact}' if per else ''}{when}"
    else:
        unit = next((figure.unit for figure in figures(form.amount)), None)
        test = f"{form.fact} is {form.comparison} {form.amount}" if form.amount else form.fact
        both = f"{form.condition} and {test}" if form.condition else test
        yield from fact(_type(unit) if form.amount else "yes or no")
        yield from {
            "limit": [f"require: {form.outcome}, that {test}{when}"],
            "threshold": [*declare("outcome", form.outcome, "yes or no"), f"rule: {form.outcome} is yes when {both}"],
            "definition": [f"define: {form.outcome} is ({both})"],
            "exemption": [
                f"only: when not ({both})" if form.scope == own else f"exempt: from {form.scope} when {both}"
            ],
        }[form.kind]


def _type(unit: Unit | None) -> str:
    if not unit or unit == NUMBER:
        return "a number"
    if unit == PERCENT or unit.dimension == DOLLARS.dimension:
        return "a percent" if unit == PERCENT else "money"
    measure = MEASURES.get(unit.dimension, "")
    return f"{next((each for each in _DECLARED_AS if measure.startswith(each)), 'a quantity')} in {unit.plural}"

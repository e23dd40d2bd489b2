"""A site's overview on a terminal: what fits on a first screen, or all of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import groupby

import click

from ordc.base.diagnostics import cite, cite_all
from ordc.base.words import capitalized, counted, listed
from ordc.cli import terminal
from ordc.explain.answers import judge_of, official
from ordc.explain.english import question_of
from ordc.explain.items import asked_for
from ordc.explain.likely import likely
from ordc.explain.lines import SET_ASIDE, SHORT, Line
from ordc.explain.overview import Note, Overview
from ordc.explain.summary import in_brief
from ordc.graph.program import Program
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import Site

FIRST_SCREEN = 30
_TROUBLE_COUNTED = 6
"""What fails is never cut short. Past so many lines, it lengthens the screen and crowds nothing more out."""
_COLOURS = {"complies": "green", "does_not_comply": "red", "inconsistent": "red", None: None}
_MOST_GUESSED = 12
_FEW_ANSWERS = 10
_FEW_QUESTIONS = 5
_LONGEST_FAULT = 120

Row = tuple[str, str, str]


@dataclass(slots=True)
class _Section:
    title: str
    rows: list[Row]
    least: int | None = 0
    """How many rows it keeps, however full the screen is; `None` for all."""
    colour: str | None = None
    whole: bool = False
    """Whether it is left out rather than cut short."""
    left_out: int = 0
    is_counted: bool = True
    """Whether its title says how many rows are left out."""

    def layout(self) -> list[tuple[tuple[int, ...], Sequence[str]]]:
        """Each row with its widths. Columns are as narrow as their words allow, and a row with no answer spans two."""
        pairs = [row for row in self.rows if row[1]] or [("", "", "")]
        name, answer = (max(len(row[column]) for row in pairs) for column in range(2))
        last = min(max(len(row[2]) for row in self.rows), terminal.CITES_WIDTH if answer else 34)
        room = terminal.width() - last - 6
        name = min(name, max(room - answer, room * 9 // 20))
        return [((name, room - name, last), row) if row[1] else ((room + 2, last), row[::2]) for row in self.rows]

    def height(self) -> int:
        rows = self.layout() if self.rows else ()
        return bool(rows) + sum(max(map(len, map(terminal.wrapped, cells, widths))) for widths, cells in rows)

    def show(self, spaced: bool = True) -> None:
        if self.rows:
            part = (
                f" ({len(self.rows)} of {len(self.rows) + self.left_out:,})"
                if self.left_out and self.is_counted
                else ""
            )
            click.secho("\n" * spaced + self.title + part, bold=True)
            for widths, rows in groupby(self.layout(), lambda row: row[0]):
                terminal.table((cells for _, cells in rows), widths, self.colour)


def placed(words: str, place: str) -> str:
    return f"{words} ({place})" if place else words


def show_verdict(found: Overview) -> None:
    for line in terminal.wrapped(f"{found.headline}. {found.counts}".strip(), terminal.width()):
        click.secho(line, bold=True, fg=_COLOURS.get(found.verdict, "yellow"))


def show_lines(title: str, program: Program, lines: Iterable[Line]) -> None:
    _Section(title, [_row(program, line) for line in lines]).show()


def show_notes(title: str, notes: Iterable[Note]) -> None:
    _Section(title, list(map(_note, notes))).show()


def show_questions(title: str, program: Program, paths: Iterable[str]) -> None:
    nodes = ((asked_for(program, path), path) for path in paths)
    rows = [(_for(question_of(program, at), judge_of(at) and official(judge_of(at))), "", path) for at, path in nodes]
    _Section(title, rows).show()


def show_site(program: Program, site: Site, as_of: date, found: Overview, everything: bool) -> None:
    named = ", ".join(filter(None, [program.title, program.jurisdiction]))
    heading = f"{named}, as of {found.as_of}"
    heading = heading if len(heading) <= terminal.width() else f"{program.title}, as of {found.as_of}"
    if program.effective and as_of < program.effective:
        terminal.paragraph(f"{found.decision}\n{heading}", 0)
        return
    sections = [each for each in _sections(program, found, _guesser(program, site, as_of), everything) if each.rows]
    total, spaced, ending = sum(len(each.rows) + each.left_out for each in sections), True, program.notice
    if not everything:
        framing = "\n".join([f"{found.headline}. {found.counts}", heading, "", _rest(found), program.notice]).strip()
        room = FIRST_SCREEN - len(terminal.wrapped(framing, terminal.width()))
        spaced = _cut(sections, room)
        if sum(len(each.rows) for each in sections) < total:
            ending = f"{_rest(found)}\n{ending}".strip()
    show_verdict(found)
    terminal.paragraph(heading, 0)
    for place, section in enumerate(each for each in sections if each.rows):
        section.show(spaced or not place)
    if ending:
        terminal.paragraph(f"\n{ending}", 0)


def _rest(found: Overview) -> str:
    met, assumed = sum(line.kind == "met" for line in found.lines), len(found.to_confirm) + len(found.assumed)
    counts = [f"{counted(met, 'requirement')} met"] * bool(met) + [counted(assumed, "assumption")] * bool(assumed)
    return f"--all shows the rest{f', with {listed(counts)}' if counts else ''}. ordc why explains any answer."


def _cut(sections: Sequence[_Section], room: int) -> bool:
    """Take rows from the last sections first, until they fit. Tells whether there is still room between them."""
    fixed = sum(each.height() for each in sections if each.least is None)
    optional = [each for each in reversed(sections) if each.least is not None]
    room -= min(fixed, _TROUBLE_COUNTED)

    def fits(spaced: bool) -> bool:
        """Counting rows is quick, and mostly settles it."""
        left = room - (sum(bool(each.rows) for each in sections) if spaced else 1)
        return sum(len(each.rows) for each in optional) <= left and sum(each.height() for each in optional) <= left

    extras, chief = [each for each in optional if not each.least], [each for each in optional if each.least]
    steps = [
        *((each, 0) for each in extras),
        *((each, each.least or 0) for each in chief),
        *((each, 1) for each in chief),
    ]
    for section, least in steps:
        while len(section.rows) > least and not fits(spaced=not least):
            section.rows.pop()
            section.left_out += 1
        if section.whole and section.left_out:
            section.rows.clear()
    return fits(True)


def _guesser(program: Program, site: Site, as_of: date) -> Callable[[Line], str]:
    trace = cache(lambda: evaluate(program, site.facts, as_of))
    guessed: list[Line] = []

    @cache
    def guess(line: Line) -> str:
        if len(line.waits) != 1 or site.parts or line.role not in ("target", "") or len(guessed) >= _MOST_GUESSED:
            return ""
        guessed.append(line)
        decision = program.decision(line.key)
        return likely(trace(), decision, line.waits[0]) if decision.type.kind in ("number", "choice") else ""

    return guess


def _sections(program: Program, found: Overview, guess: Callable[[Line], str], everything: bool) -> Iterator[_Section]:
    """In the order of their worth. Each line goes in the first section that wants it."""
    left = list(found.lines)

    def take(wanted: Callable[[Line], bool]) -> list[Line]:
        taken = [line for line in left if wanted(line)]
        left[:] = [line for line in left if not wanted(line)]
        return taken

    def rows(lines: Iterable[Line]) -> list[Row]:
        return [_row(program, line, everything, guess(line)) for line in lines]

    def questions(notes: Iterable[Note]) -> list[Row]:
        return [(placed(_for(note.text, note.judge), note.place), "", note.paths[0]) for note in notes]

    is_favourable = found.verdict in ("provisional", "needs_judgment")
    yield _Section("Facts to check", list(map(_note, found.contradictions)), None, "red")
    yield _Section("Not met", rows(take(lambda line: line.kind == "unmet")), None, "red")
    yield _Section("For an official to decide", rows(take(lambda line: line.kind == "judgment")), None, "yellow")
    unclear = take(lambda line: line.kind in ("conflict", "gap", "no_text"))
    yield _Section("What the text does not settle", rows(unclear), None, "yellow")
    yield _Section("Excused", rows(take(lambda line: line.kind == "excused")), None)
    needed = found.questions if everything else found.questions[:_FEW_QUESTIONS]
    yield _Section("Still needed", questions(needed), 3, left_out=len(found.questions) - len(needed))
    yield _Section(
        "To confirm", list(map(_note, found.to_confirm)) * is_favourable, None if found.verdict == "provisional" else 3
    )
    scope = take(lambda line: line.role == "scope" and line.kind != "waiting")
    yield _Section("Whether it applies", rows(reversed(scope)), 1, is_counted=False)
    targets = take(lambda line: line.role == "target" and (line.kind in ("answer", "checklist") or bool(guess(line))))
    yield _Section("Design targets", rows(targets), 8)
    dates = take(lambda line: line.role == "deadline" and line.day >= found.day)
    yield _Section("Next deadlines", rows(sorted(dates, key=lambda line: line.day)), 2)
    past = take(lambda line: line.role == "deadline" and bool(line.day))
    plain = take(lambda line: line.kind in ("answer", "by_item") and line.role != "detail")
    plain += take(lambda line: line.kind == "no" and line.role != "detail")
    # In a short ordinance, these may be all that the reader came for.
    least = _FEW_ANSWERS if len(program.outcomes) <= FIRST_SCREEN else 0
    yield _Section("Other answers", rows(plain), least)
    yield _Section("Dates that have passed", rows(sorted(past, key=lambda line: line.day, reverse=True)), min(least, 2))
    yield _Section("Still open", rows(take(lambda line: line.kind == "waiting")))
    yield _Section("Other open questions", questions(found.other_questions))
    yield _Section("Met", rows(take(lambda line: line.kind == "met")), whole=True)
    for line in (line for line in found.lines if line.items):
        title = placed(line.name, line.place) + ", so far" * (line.kind == "waiting")
        yield _Section(title, [(f"- {item}", "", cite(address)) for item, address in line.items], whole=True)
    yield _Section(
        "Rights and working", rows(take(lambda line: line.kind not in (*SET_ASIDE, "checklist"))), whole=True
    )
    yield _Section("Exempt", rows(take(lambda line: line.kind == "exempt" and bool(line.detail))), whole=True)
    yield _Section("Does not apply", rows(take(lambda line: line.kind in SET_ASIDE)), whole=True)
    yield _Section("Assumed", list(map(_note, found.to_confirm * (not is_favourable) + found.assumed)), whole=True)


def _for(question: str, judge: str) -> str:
    return f"{question} (for {judge} to decide)" if judge else question


def _note(note: Note) -> Row:
    return placed(note.text, note.place), "", cite_all(note.cites)


def _row(program: Program, line: Line, in_full: bool = False, guess: str = "") -> Row:
    words = capitalized(guess) or line.result
    if line.kind in SHORT:
        is_brief = line.margin or (line.detail and len(line.provided) > _LONGEST_FAULT)
        wrong = line.detail if is_brief else line.provided
        words = f"{wrong}; {line.judge} may excuse it" if line.judge else wrong or words
        words = f"{line.result} ({wrong})" if line.is_ruled else words
    elif line.kind in ("conflict", "gap"):
        words = f"{words}. {line.detail}".strip()
    elif line.kind == "checklist":
        words = capitalized("; ".join(item for item, _ in line.items)) or words
    cites = line.cites if in_full or line.kind == "conflict" else in_brief(program, line.cites, 1)
    if line.sentence and line.role != "requirement":
        return placed(line.sentence, line.place), "", cite_all(cites)
    return placed(line.name, line.place), words, cite_all(cites)

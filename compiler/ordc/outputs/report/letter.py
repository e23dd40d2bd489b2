"""The letter of determination, as plain data. `site/report/letter.js` builds the same in a browser."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from ordc.base.diagnostics import cite_all, unbroken
from ordc.base.words import capitalized
from ordc.explain.lines import SET_ASIDE, Line
from ordc.explain.overview import Note, Overview
from ordc.explain.phrases import say
from ordc.outputs.report.particulars import Stationery

MOST_LISTED, MOST_ASKED = 15, 8
"""How many entries a part of the letter has before the appendix takes over. A deficiency is never left to it."""


@dataclass(frozen=True, slots=True)
class Entry:
    title: str
    text: str
    cites: str
    points: tuple[tuple[str, str], ...] = ()
    """Each is a label and its words."""
    number: int = 0
    """Deficiencies are numbered through the letter, so that a reply can name them."""


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    lead: str
    entries: tuple[Entry, ...]
    rest: str = ""


@dataclass(frozen=True, slots=True)
class Table:
    heading: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Letter:
    letterhead: tuple[str, ...]
    date: str
    recipient: tuple[str, ...]
    reference: tuple[tuple[str, str], ...]
    greeting: str
    opening: str
    conclusion: str
    sections: tuple[Section, ...]
    closing: str
    signature: tuple[str, ...]
    caution: str
    notice: str
    appendix: str
    tables: tuple[Table, ...]
    source: str


def letter(found: Overview, paper: Stationery, details: Mapping[str, str], appendix: bool = True) -> Letter:
    def lines(*texts: str | None) -> tuple[str, ...]:
        return tuple(line.strip() for text in texts for line in (text or "").split("\n") if line.strip())

    office, addressee = details.get("office") or paper.office, lines(details.get("addressee"))
    reference = [(say(f"letter {name}"), details[name]) for name in ("project", "parcel", "file") if details.get(name)]
    return Letter(
        letterhead=lines(paper.jurisdiction, office) or (say("letter title"),),
        date=found.as_of,
        recipient=addressee + lines(details.get("address")),
        reference=((say("letter subject"), paper.title), *reference),
        greeting=say("letter greeting", addressee=addressee[0] if addressee else say("letter applicant")),
        opening=say("letter opening", date=found.as_of),
        conclusion=f"{found.decision} {found.counts}".strip(),
        sections=tuple(section for section in _sections(found, paper, appendix) if section),
        closing=say("letter closing"),
        signature=(
            say("letter signature"),
            *lines(details.get("signer") or say("letter signer"), details.get("title"), office),
        ),
        caution=say("letter caution"),
        notice=paper.notice,
        appendix=say("letter appendix"),
        tables=tuple(table for table in _tables(found) if table.rows and appendix),
        source=say("letter source", hash=paper.source_hash),
    )


def cites(addresses: Iterable[str]) -> str:
    return unbroken(cite_all(addresses))


def _placed(words: str, place: str) -> str:
    return f"{words} ({place})" if place else words


def _stop(words: str) -> str:
    return words if not words or words[-1] in ".?!" else f"{words}."


def _sections(found: Overview, paper: Stationery, appendix: bool) -> Iterator[Section | None]:
    def section(name: str, entries: Sequence[Entry], most: int | None = None) -> Section | None:
        shown = entries[:most] if most and appendix and len(entries) > most + 1 else entries
        rest = say("letter rest", count=str(len(entries) - len(shown))) if len(shown) < len(entries) else ""
        return Section(say(f"letter {name}"), say(f"letter {name} lead"), tuple(shown), rest) if entries else None

    def of_kind(*kinds: str) -> list[Line]:
        return [line for line in found.lines if line.kind in kinds]

    is_favourable = found.verdict in ("provisional", "needs_judgment")
    yield section("contradictions", [_note(note) for note in found.contradictions])
    numbers = count(1)
    for name, kind in (("unmet", "unmet"), ("judgments", "judgment"), ("rulings", "excused")):
        yield section(name, [_deficiency(line, next(numbers)) for line in of_kind(kind)])
    yield section("unclear", [_answer(line) for line in of_kind("conflict", "gap", "no_text")])
    yield section("questions", [_question(note) for note in found.questions], MOST_ASKED)
    answers = [line for line in of_kind("answer", "no", "exempt") if line.role == "scope"]
    answers += [line for line in of_kind("answer") if line.role == "target"]
    plain = [line for line in of_kind("answer") if not line.role]
    yield section("answers", [_answer(line) for line in answers + plain * (len(plain) <= MOST_LISTED)], MOST_LISTED)
    dates = [line for line in found.lines if line.role == "deadline" and line.day >= found.day]
    yield section("deadlines", [_answer(line) for line in sorted(dates, key=lambda line: line.day)], MOST_LISTED)
    yield section("conditions", list(dict.fromkeys(_conditions(found.lines))))
    yield section(
        "to_confirm", [_note(note) for note in found.to_confirm], None if is_favourable else MOST_LISTED
    ) or Section(say("letter to_confirm"), say("letter on your word"), ())
    yield Section(say("letter not encoded"), unbroken(paper.uncovered), ())
    notices = tuple(Entry("", text, cites([address])) for text, address in paper.appeals)
    yield Section(say("letter appeal"), "" if notices else say("letter appeal unknown"), notices)


def _note(note: Note) -> Entry:
    return Entry("", _stop(_placed(note.text, note.place)), cites(note.cites))


def _question(note: Note) -> Entry:
    text = say("letter finding", question=note.text, judge=note.judge) if note.judge else note.text
    return Entry("", _placed(text, note.place), cites(note.cites))


def _answer(line: Line) -> Entry:
    if line.sentence:
        return Entry("", _stop(_placed(line.sentence, line.place)), cites(line.cites))
    detail = line.detail if line.kind in ("conflict", "gap") else ""
    return Entry("", f"{_placed(line.name, line.place)}: {_stop(line.result)} {detail}".strip(), cites(line.cites))


def _deficiency(line: Line, number: int) -> Entry:
    cure = _stop(line.cure) + (f" {capitalized(say('letter excuse', judge=line.judge))}" if line.judge else "")
    points = {
        "required": _stop(line.required),
        "provided": _stop(
            say("letter margin", provided=line.provided, margin=line.margin) if line.margin else line.provided
        ),
        "ruling": f"{_stop(line.result)} {_stop(line.reasons)}".strip() if line.is_ruled else "",
        "cure": "" if line.kind == "excused" else cure,
    }
    labelled = tuple((say(f"letter {name}"), words) for name, words in points.items() if words)
    return Entry(_placed(line.name, line.place), "", cites(line.cites), labelled, number)


def _conditions(lines: Sequence[Line]) -> Iterator[Entry]:
    """Where a source marks none, each of its checklists is named, and the appendix has the items."""
    marked = [line for line in lines if line.role == "condition"]
    yield from (_answer(line) for line in marked if line.kind == "answer" and (line.sentence or line.result != "No"))
    yield from (Entry("", _stop(capitalized(item)), cited) for _, item, cited in _items(marked))
    for line in (line for line in lines if line.items and not line.role and not marked):
        yield Entry("", say("letter checklist", name=line.name), "")


def _items(checklists: Iterable[Line]) -> Iterator[tuple[str, str, str]]:
    """Each list's name, item and citation. An item says where it binds, unless that is wherever its list does."""
    lists: dict[str, list[Line]] = {}
    for line in (line for line in checklists if line.items):
        lists.setdefault(line.key, []).append(line)
    for lines in lists.values():
        for item in dict.fromkeys(item for line in lines for item in line.items):
            places = [line.place for line in lines if item in line.items]
            where = "; ".join(places) if len(places) < len(lines) or len(lines) == 1 else ""
            yield lines[0].name, _placed(item[0], where), cites([item[1]])


def _tables(found: Overview) -> Iterator[Table]:
    def table(name: str, rows: Iterable[tuple[str, ...]]) -> Table:
        return Table(say(f"appendix {name}"), tuple(say(f"appendix {name} columns").split("|")), tuple(rows))

    def notes(*groups: Sequence[Note]) -> Iterator[tuple[str, ...]]:
        return ((_placed(note.text, note.place), cites(note.cites)) for group in groups for note in group)

    live = [line for line in found.lines if line.kind not in SET_ASIDE]
    yield table("requirements", map(_requirement, (line for line in live if line.role == "requirement")))
    others = (line for line in live if line.role not in ("requirement", "detail") and line.kind != "checklist")
    yield table("answers", ((_placed(line.name, line.place), line.result, cites(line.cites)) for line in others))
    yield table("questions", notes(found.questions, found.other_questions))
    lists = (line for line in live if line.role != "condition")
    yield table("checklists", _grouped((name, f"{item} ({cited})") for name, item, cited in _items(lists)))
    aside = (line for line in found.lines if line.kind in SET_ASIDE and line.role == "requirement")
    yield table("inapplicable", _grouped((cites(line.cites), _placed(line.name, line.place)) for line in aside))
    given = ((note.text, f"{note.place}: {_given(note)}" if note.place else _given(note)) for note in found.facts)
    yield table("facts", _grouped(given))
    yield table("assumed", notes(found.to_confirm, found.assumed))
    yield table("readings", notes(found.readings))


def _requirement(line: Line) -> tuple[str, ...]:
    provided = say("appendix as required") if line.provided and line.provided == line.required else line.provided
    return _placed(line.name, line.place), line.required, provided, line.result, cites(line.cites)


def _given(note: Note) -> str:
    return say("letter as found", words=note.value, judge=note.judge) if note.judge else note.value


def _grouped(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, ...]]:
    groups: dict[str, list[str]] = {}
    for key, words in pairs:
        groups.setdefault(key, []).append(words)
    return ((key, "; ".join(words)) for key, words in groups.items())

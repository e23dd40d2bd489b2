"""Names for facts and outcomes, taken from the words around a figure."""

from __future__ import annotations

import re
from collections.abc import Container

from ordc.desk.work.guessing.figures import NUMBER_WORD, Figure
from ordc.graph.units import BUSINESS_DAYS, DAYS, DOLLARS, MONTHS, NUMBER, UNITS, describe
from ordc.graph.values import key_of

PERIODS = (DAYS.dimension, BUSINESS_DAYS.dimension, MONTHS.dimension)
MODAL = re.compile(r"\b(?:shall|must|may|can|will|should)\b", re.I)

_NOT_A_NAME = """
    a an the any all no each every this that these those such which who and or nor is are be been when not but shall
    may must will can should has have of to in on at by for from with as if than unless except within per more less
    least most where does do its their his her it there provided under over exceed exceeds exceeding was were during
    after before case event without into upon above below between said minimum maximum entire only other located used
    having unlawful following however also either whose containing contain including
    then whom against
""".split()  # noqa: SIM905
_OF_LENGTH = {
    "height": r"\b(?:tall(?:er)?|high(?:er)?|height|above)\b", "width": r"\bwid(?:e|er|th)\b", "depth": r"deep|depth",
    "length": r"\blong(?:er)?\b|length", "setback": r"set ?back", "diameter": r"diameter|caliper",
    "clearance": r"clearance", "frontage": r"frontage", "distance": r"\bfrom\b|within|closer|nearer|distance|radius",
}  # fmt: skip
_MEASURES = r"(?:height|width|depth|length|setback|diameter|clearance|frontage|area|size|level|coverage|distance|value)"
_NAMED = dict.fromkeys(PERIODS, "duration") | {DOLLARS.dimension: "value", UNITS["decibel"].dimension: "sound level"}
_EVENTS = {
    "application": "appl(?:ication|ies)", "hearing": "hearing", "notice": "noti(?:ce|fi)", "approval": "approv",
    "issue": "issu", "decision": "decision|determination|denial", "filing": "fil(?:ing|ed)", "completion": "complet",
    "adoption": "adopt|effective date", "start": "begin|commenc|start", "meeting": "meeting", "request": "request",
    "expiration": "expir", "violation": "violation", "submission": "submi", "order": "order",
}  # fmt: skip


def name_in(text: str, longest: int) -> str:
    """The first run of words that could be a name. Of a long one, the last words, which say what the thing is."""
    taken: list[str] = []
    for word in re.findall(r"[a-z][a-z'-]*|[^\sa-z]", text.lower()):
        if word[0].isalpha() and word not in _NOT_A_NAME and not re.fullmatch(NUMBER_WORD, word):
            taken.append(word)
        elif taken:
            break
    return " ".join(taken[-longest:])


def unused(name: str, declared: Container[str], section: str) -> str:
    """Two provisions must not come to decide one thing only because their names were guessed alike."""
    options = (name, f"{name} for {name_in(section, 2) or 'this'}", *(f"{name} {n}" for n in range(2, 1000)))
    return next((each for each in options if key_of(each) not in declared), name) if name else ""


def measured(figure: Figure, before: str, after: str) -> str:
    """What a figure is the measure of."""
    if figure.unit == NUMBER:
        return f"{name_in(after, 3)} count".strip() if name_in(after[:40], 1) else "count"
    if after.startswith((" of age", " old")):
        return "age"
    measure = describe(figure.unit).removeprefix("a ").removeprefix("an ")
    if measure != "length" and (of := re.match(r"(?: or \w+)? of (.*)", after)) and (name := name_in(of[1], 3)):
        return f"share of {name}" if measure == "percent" else name
    modals = [*MODAL.finditer(before)]
    subject = name_in(before[: modals[0].start()].rstrip(", ").rpartition(",")[2] if modals else before, 3)
    if said := re.search(rf"([\w-]+ )?([\w-]+ )?\b{_MEASURES}s? of (?:[a-z]+ ){{0,3}}$", before, re.I):
        words = re.split(r"s? of ", said[0].lower())[0].split()
        own = " ".join(words[max((at + 1 for at, word in enumerate(words) if word in _NOT_A_NAME), default=0) :])
        return own if " " in own or own in subject else f"{subject} {own}".strip()
    if measure == "length":
        clause = before[modals[-1].start() if modals else -40 :]
        next_words = re.split(r"\b(?:and|or|nor)\b", after[:25])[0]
        cues = (
            name
            for near in (next_words.replace(" from ", " "), clause, subject, next_words)
            for name, words in _OF_LENGTH.items()
            if re.search(words, near, re.I)
        )
        measure = next(cues, measure)
    measure = _NAMED.get(figure.unit.dimension) or (measure if " " not in measure else "amount")
    return subject if re.search(rf"{_MEASURES}s?$|{measure}", subject) else f"{subject} {measure}".strip()


def event_in(words: str) -> str:
    """What a period is counted from."""
    near = re.split(r"[,;]| or within ", words)[0][:90].lower()
    found = ((match.start(), name) for name, stem in _EVENTS.items() if (match := re.search(rf"\b(?:{stem})", near)))
    return min(found, default=(0, name_in(re.sub(r"\b(?:date|day|time)\b", "", near), 2) or "starting"))[1]


def act_in(before: str, after: str) -> str:
    """What is to be done in time, as in "file". Nothing, where the sentence is passive."""
    verb = r"\b(?:shall|must|will|may) (?:have the right to |\w+ly )?([a-z]+)"
    acts = [*re.finditer(verb, before)][-1:] or [*re.finditer(verb, after)][:1]
    return name_in(acts[0][1], 1) if acts else ""

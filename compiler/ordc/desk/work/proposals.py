"""Guesses the rule that a figure in the prose stands for. A guess is only ever shown to a person, in a form."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from ordc.base.diagnostics import Span
from ordc.graph.literals import parse_number
from ordc.graph.nodes import Fact
from ordc.graph.units import BUSINESS_DAYS, DAYS, DOLLARS, MONTHS, UNITS, Unit, converts, describe
from ordc.graph.values import show_quantity
from ordc.text.document.addresses import ancestors
from ordc.text.document.lints.figures import spelled
from ordc.text.document.model import Document
from ordc.text.document.passages import Passage

Kind = Literal["limit", "threshold", "definition", "exemption", "deadline", "fee"]


@dataclass(frozen=True, slots=True)
class Proposal:
    """The fields of the form."""

    kind: Kind
    fact: str = ""
    question: str = ""
    comparison: str = ""
    """As the language spells it; "after" or "before" for a deadline. Empty where the words do not say."""
    amount: str = ""
    """Empty for an exemption that turns on a yes or no."""
    outcome: str = ""
    scope: str = "this chapter"


class Figure(NamedTuple):
    start: int
    end: int
    words: str
    """As the language spells it."""
    unit: Unit


_NUMBER = r"(?:\d+[ -])?\d+/\d+|(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+"
_WORD = (
    "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|half|quarter)"
)
_SPELLED = rf"{_WORD}(?:[ -](?:and )?{_WORD}){{0,7}}"
_BEFORE = {
    "at least": r"(?:not?|nor)(?: be)? (?:less|fewer) than|at least|minimum(?:(?: \w+){0,3} (?:of|is|be))?"
    r"|equal to or (?:greater|more) than|greater than or equal to",
    "at most": r"(?:not?|nor)(?: be)? (?:more|greater) than|not(?: to)? exceed(?:ing)?|at most|up to|within"
    r"|maximum(?:(?: \w+){0,3} (?:of|is|be))?|equal to or less than|less than or equal to",
    "more than": r"(?:more|greater|larger|taller|higher|longer|wider|deeper|farther) than|exceed(?:s|ing)?"
    r"|in excess of|over",
    "less than": r"(?:less|fewer|smaller|shorter|lower|narrower|closer|nearer) than|under",
}
_AFTER = {"at least": "more|greater|larger|longer|higher|over", "at most": "less|fewer|smaller|shorter|lower|under"}
_OPPOSITE = {"at least": "less than", "less than": "at least", "at most": "more than", "more than": "at most", "": ""}
_MEASURED = {
    "height": r"tall|high|height", "width": r"\bwid(?:e|th)", "depth": r"deep|depth", "length": r"\blong|length",
    "setback": r"set ?back", "diameter": r"diameter", "distance": r"\bfrom\b|within|closer|nearer|distance",
}  # fmt: skip
_NOT_A_NAME = """a an the any all no each every this that these those such which who and or nor is are be been when not
    shall may must will has have of to in on at by for from with as if than unless except within per more less least
    most where does do its their it there provided under over exceed exceeds exceeding was were during after before
    case event without into upon above below between"""
_EXEMPTS = re.compile(r"\b(?:is|are|shall be) exempt(?:ed)?\b|^exempt\w*\W*$|\b(?:does|do|shall) not apply\b", re.I)
_DUTY = re.compile(r"\b(?:shall|must|may not|minimum|maximum)\b|^no\b", re.I)
_QUALIFIES = re.compile(r"\b(?:that|which|if|where|when|with|unless|having)\b", re.I)
_FORBIDS = re.compile(r"^no\b|\b(?:shall|may|must) not\b|\bin no (?:case|event)\b|\bunlawful\b", re.I)
_SENTENCE_END = re.compile(r"[.;] (?=[A-Z])|; ")
_PERIODS = (DAYS.dimension, BUSINESS_DAYS.dimension, MONTHS.dimension)
_NAMED = dict.fromkeys(_PERIODS, "duration") | {DOLLARS.dimension: "value", UNITS["decibel"].dimension: "sound level"}


@cache
def _figure_pattern() -> re.Pattern[str]:
    units = "|".join(re.escape(each).replace(r"\ ", r"\.?[ -]") for each in sorted(UNITS, key=len, reverse=True))
    number = rf"(?:{_SPELLED} \((?P<bracketed>{_NUMBER})\)|(?P<digits>{_NUMBER})|(?P<spelled>{_SPELLED}))"
    return re.compile(rf"\$ ?(?P<money>{_NUMBER})|(?<![\w.,/§-]){number}[ -]?(?P<unit>{units})(?!\w)", re.I)


def figures(text: str) -> Iterator[Figure]:
    """
    >>> [each.words for each in figures("twenty (20) sq. ft., one-half acre, 5% or $1,000.50 by 2020")]
    ['20 square feet', '0.5 acres', '5%', '$1,000.50']
    """
    for match in _figure_pattern().finditer(text):
        digits = match["money"] or match["bracketed"] or match["digits"]
        try:
            number: Fraction | None = parse_number(digits) if digits else spelled(_words(match["spelled"]))
        except ValueError:
            continue
        spelling = (match["unit"] or "$").lower()
        unit = UNITS.get(spelling) or UNITS.get(" ".join(re.split(r"\.?[ -]", spelling)))
        if number is not None and unit and "about" not in (words := show_quantity(number, unit)):
            yield Figure(match.start(), match.end(), words, unit)


def found_in(document: Document, passage: Passage, facts: Sequence[Fact]) -> Iterator[tuple[Span, Proposal]]:
    """Every figure of a paragraph, with its likeliest rule; or, if it has none, the exemption that it lists."""
    lead_in = " ".join(each.text for each in ancestors(document, passage.address)[1:2])
    exempting = bool(_EXEMPTS.search(_SENTENCE_END.split(lead_in)[-1]))
    scope = "this section" if re.search(r"\bthis section\b", f"{lead_in} {passage.text}", re.I) else "this chapter"
    found = list(figures(passage.text))
    for figure in found:
        before = _SENTENCE_END.split(passage.text[max(0, figure.start - 400) : figure.start])[-1]
        after = _SENTENCE_END.split(passage.text[figure.end : figure.end + 200])[0]
        proposal = _of_figure(figure, before, after, exempting, _term(passage), facts)
        yield passage.span(figure.start, figure.end), replace(proposal, scope=scope)
    first = _SENTENCE_END.split(passage.text)[0].rstrip(".;, ")
    if not found and first and not passage.text.endswith(":") and (exempting or _EXEMPTS.search(first)):
        covered = re.split(r"\bnot apply to ", first)[-1]
        covered = re.split(r" (?:is|are|shall be) exempt", covered)[0][:200]
        question = f"Does this describe the project: {covered[:1].lower()}{covered[1:]}?"
        yield passage.span(0, len(first)), Proposal("exemption", _name(covered, 4), question, scope=scope)


def _of_figure(figure: Figure, before: str, after: str, exempting: bool, term: str, facts: Sequence[Fact]) -> Proposal:
    sentence = f"{before} {after}"
    comparison, phrase = _comparison(before, after)
    if figure.unit.dimension == DOLLARS.dimension and (charge := _charge(sentence, comparison)):
        per = re.match(r" (?:per|for each) (\w+(?: (?:foot|feet|yard))?)", after)
        if per and (unit := UNITS.get(per[1].lower())):
            name, question = f"{unit.plural} charged for", f"How many {unit.plural} are charged for?"
            return Proposal("fee", name, question, "", f"{figure.words} per {unit.singular}", charge)
        return Proposal("fee", amount=figure.words, outcome=charge)
    counted_from = re.match(r" (after|of|from|following|before|prior to|in advance of) (.*)", after)
    if figure.unit.dimension in _PERIODS and (counted_from or phrase == "within"):
        event = _name(counted_from[2], 3) if counted_from else ""
        way = "before" if counted_from and counted_from[1] in ("before", "prior to", "in advance of") else "after"
        act = re.search(r"\b(?:shall|must|will) (?:be )?(\w+)", before)
        fact = f"{event.removesuffix('date').strip() or 'starting'} date"
        outcome = _name(act[1] if act else "", 1)
        outcome = f"last day {'to be' if outcome.endswith('ed') else 'to'} {outcome}" if outcome else "last day"
        return Proposal("deadline", fact, f"What is the {fact}?", way, figure.words, outcome)
    fact = _fact(figure, before, after, facts)
    plain = Proposal("threshold", fact, f"What is the {fact}?", comparison, figure.words)
    duty = [*_DUTY.finditer(before)]
    if exempting or _EXEMPTS.search(sentence):
        return replace(plain, kind="exemption")
    if term:
        return replace(plain, kind="definition", outcome=_name(term, 6))
    if re.search(
        r"without (?:\w+ ){1,4}permit|permit (?:is|shall be) required|(?:needs?|requires?) a permit", sentence
    ):
        return replace(plain, outcome="permit required")
    if duty and not _QUALIFIES.search(before[duty[-1].end() :]):
        negated = bool(_FORBIDS.search(before)) and not phrase.startswith("no")
        comparison = _OPPOSITE[comparison] if negated else comparison
        return replace(plain, kind="limit", comparison=comparison, outcome=f"{fact} standard")
    return replace(plain, outcome=f"{fact} qualifies")


def _comparison(before: str, after: str) -> tuple[str, str]:
    """With the printed words that say so."""
    for comparison, words in _AFTER.items():
        if match := re.match(rf"(?: (?:in|of) \w+)? or (?:{words})\b", after, re.I):
            return comparison, match[0].strip()
    for comparison, words in _BEFORE.items():
        if match := re.search(rf"\b({words}) (?:an? )?$", before, re.I):
            return comparison, match[1].lower()
    return "", ""


def _charge(sentence: str, comparison: str) -> str:
    match = re.search(r"(?:(\w+) )?\b(fee|fine|forfeiture|penalty|charge|deposit)s?\b", sentence, re.I)
    if not match:
        return "" if comparison else "fee"
    bound = {"at least": "minimum", "at most": "maximum"}.get(comparison) or _name(match[1] or "", 1)
    return f"{bound} {match[2].lower()}".strip()


def _fact(figure: Figure, before: str, after: str, known: Sequence[Fact]) -> str:
    """One that the source has already, if the sentence uses all its words."""
    stems = {word[:5] for word in _words(f"{before} {after}")}
    fitting = (each.name for each in known if each.type.kind == "number" and converts(each.type.unit, figure.unit))
    if named := [name for name in fitting if {word[:5] for word in _words(name)} <= stems]:
        return max(named, key=len)
    measure = describe(figure.unit).removeprefix("a ").removeprefix("an ")
    if measure != "length" and (of := re.match(r"(?: or \w+)? of (.*)", after)) and (name := _name(of[1], 3)):
        return f"share of {name}" if measure == "percent" else name
    if measure == "length":
        near = f"{before[-40:]} {after[:25]}".lower()
        measure = next((name for name, words in _MEASURED.items() if re.search(words, near)), measure)
    measure = _NAMED.get(figure.unit.dimension) or (measure if " " not in measure else "amount")
    subject = _name(re.sub(r"(?i)\b(?:minimum|maximum)\b", "", before), 2)
    return subject if measure in subject else f"{subject} {measure}".strip()


def _term(passage: Passage) -> str:
    """The defined term that the paragraph gives the meaning of."""
    if quoted := re.match(r'"?([\w -]{2,60}?)"? (?:means|shall mean)\b', passage.text):
        return quoted[1]
    body = passage.provision.body if passage.provision else ()
    above = [part for part in body if part.lines[0].span < passage.lines[0].span][-1:]
    return next((part.text for part in above if getattr(part, "kind", "") == "term"), "")


def _name(text: str, longest: int) -> str:
    """The first run of words that could be a name."""
    taken: list[str] = []
    for word in re.findall(r"[a-z][a-z'-]*|[^\sa-z]", text.lower()):
        if word[0].isalpha() and word not in _NOT_A_NAME.split():
            taken.append(word)
        elif taken:
            break
    return " ".join(taken[:longest])


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())

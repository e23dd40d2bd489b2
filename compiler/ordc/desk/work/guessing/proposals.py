"""The likeliest rule for each figure of a paragraph, and for the exemption that it states."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ordc.base.diagnostics import Span
from ordc.desk.work.guessing.figures import OPPOSITE, Figure, comparison_of, figures
from ordc.desk.work.guessing.naming import MODAL, PERIODS, act_in, event_in, measured, name_in, unused
from ordc.desk.work.guessing.scopes import likeliest
from ordc.editor.source import Source
from ordc.graph.nodes import Fact
from ordc.graph.units import DOLLARS, NUMBER, UNITS, converts
from ordc.text.document.addresses import ancestors
from ordc.text.document.notes import without_notes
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
    scope: str = ""
    condition: str = ""
    """A yes-or-no fact that must be yes for the rule to hold."""
    closed: str = "Saturday, Sunday, US federal holidays"
    """For the header, if the rule counts business days and it does not say."""


class Guess(NamedTuple):
    span: Span
    proposal: Proposal
    figure: Figure | None = None


_EXEMPTS = re.compile(r"\b(?:is|are|shall be) exempt(?:ed)?\b|^exempt\w*\W*$|\b(?:does|do|shall) not apply\b", re.I)
_DUTY = re.compile(r"\b(?:shall|must|may not|minimum|maximum)\b|^no\b|\bunlawful\b", re.I)
_QUALIFIES = re.compile(r"\b(?:that|which|if|where|when|with|unless|having)\b", re.I)
_FORBIDS = re.compile(r"(?:^|, )no\b|\bin no (?:case|event)\b|\bunlawful\b", re.I)
_SENTENCE_END = re.compile(r"[.;] (?=[A-Z])|; ")
_THINGS = re.compile(r"(?: or \w+)? (?!times\b|of\b|and\b|or\b|to\b)[a-z]", re.I)
_NEEDS_PERMIT = re.compile(
    r"without (?:\w+ ){1,4}permit|permit (?:is|shall be) required"
    r"|(?:needs?|requires?|must obtain) an? (?:\w+ ){0,3}permit"
)


def found_in(source: Source, passage: Passage, facts: Sequence[Fact]) -> Iterator[Guess]:
    """Every figure of a paragraph, with its likeliest rule; or, if it has none, the exemption that it lists."""
    text, above = without_notes(passage.text), ancestors(source.document, passage.address)
    lead_in = _SENTENCE_END.split(without_notes(above[1].text).strip())[-1] if len(above) > 1 else ""
    lead_in = lead_in if _EXEMPTS.search(lead_in) else ""
    title, is_plain = above[-1].title if above else "", True
    for figure in figures(text):
        before = _SENTENCE_END.split(text[max(0, figure.start - 400) : figure.start])[-1]
        after = _SENTENCE_END.split(text[figure.end : figure.end + 200])[0]
        if figure.unit == NUMBER and (figure.number.denominator > 1 or not _THINGS.match(after)):
            continue
        guess = _of_figure(figure, before, after, bool(lead_in), _term(passage), facts)
        is_plain &= figure.unit == NUMBER and not guess.comparison
        scope = likeliest(source, passage, f"{lead_in} {before} {after}") if guess.kind == "exemption" else ""
        guess = replace(guess, outcome=unused(guess.outcome, source.names, title), scope=scope)
        yield Guess(passage.span(figure.start, figure.end), guess, figure)
    first = _SENTENCE_END.split(text)[0].rstrip(".;, ")
    if is_plain and first and not text.rstrip().endswith(":") and (lead_in or _EXEMPTS.search(first[:200])):
        covered = re.split(r"\bnot apply to ", first)[-1]
        covered = re.split(r" (?:is|are|shall be) exempt", covered)[0][:200]
        question = f"Does this describe the project: {covered[:1].lower()}{covered[1:]}?"
        fact, scope = unused(name_in(covered, 4), source.names, title), likeliest(source, passage, f"{lead_in} {first}")
        yield Guess(passage.span(0, len(first)), Proposal("exemption", fact, question, scope=scope))


def _of_figure(figure: Figure, before: str, after: str, exempting: bool, term: str, facts: Sequence[Fact]) -> Proposal:
    sentence = f"{before} {after}"
    comparison, phrase = comparison_of(before, after)
    if figure.unit.dimension == DOLLARS.dimension and (charge := _charge(sentence, comparison)):
        per = re.match(r" (?:per|for each) (\w+(?: (?:foot|feet|yard))?)", after)
        if per and (unit := UNITS.get(per[1].lower())):
            name, question = f"{unit.plural} charged for", f"How many {unit.plural} are charged for?"
            return Proposal("fee", name, question, "", f"{figure.words} per {unit.singular}", charge)
        return Proposal("fee", amount=figure.words, outcome=f"{charge} per {name_in(per[1], 1)}" if per else charge)
    counted_from = re.match(r" (after|of|from|following|before|prior to|in advance of) (.*)", after)
    in_days = figure.unit.dimension in PERIODS and not re.search("second|minute|hour", figure.words)
    if in_days and not after.startswith(" of age") and (counted_from or phrase == "within"):
        way = "before" if counted_from and counted_from[1] in ("before", "prior to", "in advance of") else "after"
        event, act = event_in(counted_from[2] if counted_from else ""), act_in(before, after)
        # "At least 10 days after" is a wait, and "within 10 days before" opens a window.
        opens = comparison in ("at least", "more than") if way == "after" else phrase == "within"
        end = "first" if opens else "last"
        outcome = f"{end} day to {act}" if act else f"{end} day {way} {event}"
        return Proposal("deadline", f"{event} date", f"What is the {event} date?", way, figure.words, outcome)
    fact = _known(figure, measured(figure, before, after), facts)
    question = f"What is the {fact}?" if figure.unit != NUMBER else f"How many {fact.removesuffix('count')}are there?"
    plain = Proposal("threshold", fact, question, comparison, figure.words)
    if exempting or _EXEMPTS.search(sentence):
        return replace(plain, kind="exemption")
    if term:
        return replace(plain, kind="definition", outcome=name_in(term, 6))
    if _NEEDS_PERMIT.search(sentence):
        return replace(plain, outcome="permit required")
    duty = [*_DUTY.finditer(before)]
    if duty and not _QUALIFIES.search(before[duty[-1].end() :]):
        comparison = OPPOSITE[comparison] if _is_forbidden(before, phrase) else comparison
        return replace(plain, kind="limit", comparison=comparison, outcome=f"{fact} standard")
    return replace(plain, outcome=f"{fact} qualifies")


def _is_forbidden(before: str, phrase: str) -> bool:
    """Whether the comparison says what must not be. Only the nearest "shall" bears on it."""
    if phrase.startswith(("no", "at least", "at most", "minimum", "maximum", "limited")):
        return False
    modals = [*MODAL.finditer(before)]
    return bool(_FORBIDS.search(before) or (modals and re.search(r"\bnot?\b", before[modals[-1].end() :])))


def _charge(sentence: str, comparison: str) -> str:
    match = re.search(r"(?:(\w+) )?\b(fee|fine|forfeit(?:ure)?|penalty|charge|deposit|pay)[sd]?\b", sentence, re.I)
    if not match:
        return ""
    bound = {"at least": "minimum", "at most": "maximum"}.get(comparison)
    if comparison in ("more than", "less than"):
        bound = "maximum" if comparison == "more than" else "minimum"
    noun = {"forfeit": "forfeiture", "pay": "fee"}.get(match[2].lower(), match[2].lower())
    return f"{bound or name_in(match[1] or '', 1)} {noun}".strip()


def _known(figure: Figure, guessed: str, known: Sequence[Fact]) -> str:
    """A fact that the source has already, if the guessed name has all its words."""

    def stems(name: str) -> set[str]:
        return {word.removesuffix("s")[:5] for word in name.lower().split()}

    fitting = (each.name for each in known if each.type.kind == "number" and converts(each.type.unit, figure.unit))
    return max((name for name in fitting if stems(name) <= stems(guessed)), key=len, default=guessed)


def _term(passage: Passage) -> str:
    """The defined term that the paragraph gives the meaning of."""
    if quoted := re.match(r'"?([\w -]{2,60}?)"? (?:means|shall mean)\b', passage.text):
        return quoted[1]
    body = passage.provision.body if passage.provision else ()
    above = [part for part in body if part.lines[0].span < passage.lines[0].span][-1:]
    return next((part.text for part in above if getattr(part, "kind", "") == "term"), "")

"""The one place where a result is classed, and the few words in which people are shown it."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, assert_never

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized, listed
from ordc.explain.english import condition_words, in_sentence, label_of, name_of, value_shown, value_words
from ordc.explain.items import asked_for
from ordc.explain.phrases import say
from ordc.graph.given import EXCUSED, MET, NEEDS_JUDGMENT, NOT_MET
from ordc.graph.nodes import Decision, Fact, ItemList
from ordc.graph.program import Program
from ordc.graph.units import DAYS, PERCENT, Unit, base_unit
from ordc.graph.values import DATE, Value, decimal_places, show, show_number, show_quantity
from ordc.run.facts.sites import Site
from ordc.run.outcomes import Outcome, Shortfall
from ordc.run.shares import Overcount

POINTS = base_unit("point", "points")
FACTS_NAMED = 3
LONGEST_UNIT = 12

Kind = Literal[
    "unmet", "judgment", "excused", "met", "conflict", "gap", "no_text", "waiting", "by_item",
    "answer", "checklist", "no", "unused", "exempt", "inapplicable",
]  # fmt: skip
"""`no` is a yes/no outcome for which no rule holds, and `unused` is the same where it is someone's right."""

_STANDINGS: dict[Value, Kind] = {NOT_MET: "unmet", NEEDS_JUDGMENT: "judgment", EXCUSED: "excused", MET: "met"}
_RIGHT = re.compile(r"\b(?:appeal\w*|variance|waiver)\b.*\b(?:available|allowed)\b|\bmay\b.*\bappeal|\bright to\b")


def role_of(decision: Decision) -> str:
    """Its `shown as:`. Without one, an appeal or a variance that is open to someone is still a right."""
    reads_so = decision.type.kind == "boolean" and _RIGHT.search(f"{decision.name}\n{decision.label}".lower())
    return decision.words.shown_as or ("right" if reads_so else "")


def is_right(decision: Decision) -> bool:
    return role_of(decision) in ("right", "appeal")


def kind_of(decision: Decision, outcome: Outcome) -> Kind:
    match outcome.status:
        case "conflict" | "by_item":
            return outcome.status
        case "unknown":
            return "no_text" if outcome.no_text else "waiting"
        case "not_applicable":
            if outcome.reason == "gap":
                return "waiting" if outcome.waits_for else "gap"
            if outcome.reason == "exempt":
                return "exempt"
            if decision.type.kind != "boolean":
                return "inapplicable"
            return "unused" if is_right(decision) else "no"
        case "decided":
            if decision.is_requirement and outcome.value in _STANDINGS:
                return _STANDINGS[outcome.value]
            return "checklist" if decision.combination == "union" else "answer"
    assert_never(outcome.status)


def waits_for(outcome: Outcome) -> tuple[str, ...]:
    """The paths of the absent facts that could change what people are told."""
    return outcome.missing or outcome.waits_for


def result_words(program: Program, decision: Decision, outcome: Outcome) -> str:
    """Without any shortfall."""
    match kind := kind_of(decision, outcome):
        case "conflict" | "gap":
            return say(kind)
        case "by_item":
            return say("by item")
        case "no_text":
            return say("no text", provisions=listed([at if at == cite("") else cite(at) for at in outcome.no_text]))
        case "waiting":
            return say("waits", facts=names_of(program, waits_for(outcome)))
        case "unused":
            return say("right not used")
        case "no" | "exempt" | "inapplicable":
            return say("no" if decision.type.kind == "boolean" and not is_right(decision) else "not applicable")
        case "unmet" | "judgment" | "excused" | "met" | "answer" | "checklist":
            if ruling := outcome.ruling:
                phrase = "ruled granted" if ruling.granted else "ruled refused"
                return say(phrase, by=ruling.by, date=show(ruling.date, DATE))
            if outcome.judge:
                return say("needs judgment", judge=official(outcome.judge))
            return (
                say("right not open")
                if is_right(decision) and outcome.value is False
                else value_shown(decision, outcome.value)
            )
    assert_never(kind)


def answer(program: Program, decision: Decision, outcome: Outcome) -> str:
    words = result_words(program, decision, outcome)
    return say("with detail", words=words, detail=shortfalls(outcome)) if outcome.shortfalls else words


def sentence_of(decision: Decision, outcome: Outcome) -> str:
    """The source's own sentence for this answer, if it has one."""
    words, kind = decision.words, kind_of(decision, outcome)
    if kind in ("no", "exempt"):
        is_no = decision.type.kind == "boolean" and not is_right(decision)
        return words.if_not_applicable or words.if_no * is_no
    if kind in ("unused", "inapplicable"):
        return words.if_not_applicable
    if kind == "met" or outcome.value is True:
        return words.if_yes
    return words.if_no if kind in ("unmet", "judgment", "excused") or outcome.value is False else ""


def headline(program: Program, decision: Decision, outcome: Outcome) -> str:
    """The outcome and its answer, as one line."""
    if (sentence := sentence_of(decision, outcome)) and not decision.is_requirement:
        return sentence
    return say("valued", name=label_of(program, decision), value=answer(program, decision, outcome))


def few(words: Sequence[str], most: int) -> str:
    """The first of them, and how many more there are."""
    if len(words) <= most + 1:
        return listed(words)
    return f"{', '.join(words[:most])} {say('and more', count=f'{len(words) - most:,}')}"


def names_of(program: Program, paths: Iterable[str]) -> str:
    return few([*dict.fromkeys(name_of(program, asked_for(program, path)) for path in paths)], FACTS_NAMED)


def shortfalls(outcome: Outcome) -> str:
    return "; ".join(map(shortfall_words, outcome.shortfalls))


def _amount(number: Fraction, unit: Unit) -> str:
    """Beside a figure that has its unit, a long unit is not said again."""
    return show_number(number) if len(unit.plural) > LONGEST_UNIT else show_quantity(number, unit)


def told_apart(words: str, value: object, gap: Fraction) -> str:
    """The words for a value, with enough digits to tell it from one that is `gap` away."""
    if not isinstance(value, Fraction) or not gap or decimal_places(value) is not None:
        return words
    return words.replace(show_number(value), show_number(value, min(len(str(gap.denominator // gap.numerator)), 40)))


def margin_words(shortfall: Shortfall) -> str:
    type, over = shortfall._type, operator.gt(shortfall.provided, shortfall.required)
    unit, ways = (DAYS, ("early", "late")) if type.kind == "date" else (type.unit, ("short", "over"))
    amount = _amount(shortfall.by, POINTS if unit == PERCENT else unit)
    return say(ways[over], amount=amount) if shortfall.by else say("at the limit")


def shortfall_words(shortfall: Shortfall) -> str:
    """Such as "12% against 15%: 3 points short"."""
    provided, required, type = shortfall.provided, shortfall.required, shortfall._type
    has = _amount(provided, type.unit) if isinstance(provided, Fraction) else show(provided, type)
    has, needs = told_apart(has, provided, shortfall.by), told_apart(show(required, type), required, shortfall.by)
    return say("shortfall", provided=has, required=needs, margin=margin_words(shortfall))


def stated(program: Program, node: Fact | ItemList, value: Value) -> str:
    """What a fact's value says of a site. That of a list is "none" or "one"."""
    if isinstance(node, ItemList):
        if node.words.if_yes and value == node.assumption:
            return in_sentence(program, node.words.if_yes)
        return (
            say("list one", kind=node.singular) if value == "one" else say("list empty", items=name_of(program, node))
        )
    if value is None and node.words.if_not_applicable:
        return in_sentence(program, node.words.if_not_applicable)
    if isinstance(value, bool):
        return condition_words(program, program.facts[node.key], value)
    return say("valued", name=name_of(program, node), value=value_shown(node, value))


def assumption(program: Program, node: Fact | ItemList, value: Value) -> str:
    words = capitalized(stated(program, node, value))
    return say("unless found", words=words, judge=official(judge_of(node))) if judge_of(node) else words


def overcount_words(program: Program, site: Site, found: Overcount) -> str:
    node = program.nodes[found.node]
    is_split = isinstance(node, Fact) and any(node.key in own for own in site.parts.values())
    amount, total = (show(number, found.type) for number in (found.amount, found.total))
    return say(
        "split up" if is_split else "counted twice", name=value_words(program, found.node), amount=amount, total=total
    )


def judge_of(node: Fact | ItemList) -> str:
    return node.judge if isinstance(node, Fact) else ""


def official(title: str) -> str:
    return title if title.lower().startswith("the ") else f"the {title}"

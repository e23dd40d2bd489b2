"""What a tree says where a path ends."""

from __future__ import annotations

from collections.abc import Sequence

from ordc.base.words import capitalized, listed
from ordc.explain.answers import official
from ordc.graph.nodes import Decision, Lookup
from ordc.graph.program import Program
from ordc.graph.values import show
from ordc.outputs.trees.amounts import Amount
from ordc.outputs.trees.diagram import End
from ordc.outputs.trees.model import LeafKind
from ordc.outputs.trees.wording import formula

Words = tuple[LeafKind, str, str]
"""A leaf's kind, text and note."""

_VERDICTS: dict[object, LeafKind] = {"met": "yes", "not met": "not met", "needs judgment": "needs judgment"}
_DOUBT: Words = (
    "unsettled",
    "The ordinance does not settle this",
    "It turns on an answer above that is in doubt: its rules conflict, or the source holds no text for the day.",
)


def amount_words(program: Program, decision: Decision, amount: Amount) -> str:
    if amount.fixed:
        return "not applicable" if amount.value is None else show(amount.value, decision.type)
    if isinstance(program.nodes[amount.node], Lookup):
        return "the answer under this rule"
    return formula(program, amount.node, defined=True)


def condition_end(end: End, provision: str) -> Words:
    if end.kind == "doubt":
        return _DOUBT
    if end.kind == "yes":
        return "yes", f"Yes, {provision} applies" if provision else "Yes", ""
    return "no", f"No, {provision} does not apply" if provision else "No", ""


def outcome_end(program: Program, decision: Decision, end: End, addresses: Sequence[str], gathered: bool) -> Words:
    """`gathered` is whether anything can have been added on the way."""
    amounts = [amount_words(program, decision, amount) for amount in end.amounts]
    match end.kind:
        case "value" if len(amounts) > 1:
            ways = ("latest", "earliest") if decision.type.kind in ("date", "time") else ("greatest", "least")
            return "value", f"The {ways[decision.combination == 'least']} of: {'; '.join(amounts)}", ""
        case "value":
            return _value(decision, end.amounts[0], amounts[0], addresses)
        case "gap" if end.gap:
            return "gap", "The ordinance is unclear: its text gives no answer", end.gap.reading.text
        case "conflict":
            return "conflict", "The rules conflict", "They give different answers, and nothing ranks them."
        case "rivals":
            return "conflict", "The rules conflict, unless their answers are the same", f"They give {listed(amounts)}."
        case "doubt":
            return _DOUBT
        case "no text":
            return "unsettled", "The source holds no text for that day", ""
        case "listed" | "gathered" if gathered:
            return _gathered(decision, end)
        case _:
            return ("no", "No", "") if decision.type.kind == "boolean" else ("not applicable", "Not applicable", "")


def _value(decision: Decision, amount: Amount, words: str, addresses: Sequence[str]) -> Words:
    if isinstance(amount.value, bool):
        return "yes" if amount.value else "no", capitalized(words), ""
    if any(rule.requirement is not None for rule in decision.rules) and amount.value in _VERDICTS:
        judges = (rule.judge for rule in decision.rules if rule.judge and rule.origin.address in addresses)
        judge = listed([official(title) for title in dict.fromkeys(judges)], "or")
        kind = _VERDICTS[amount.value]
        return kind, capitalized(words) + (f" by {judge}" if judge and kind == "needs judgment" else ""), ""
    return "value", capitalized(words), ""


def _gathered(decision: Decision, end: End) -> Words:
    dated = decision.type.kind in ("date", "time")
    text = {
        "union": "The list is everything added on the way",
        "agree": "The answer is the one added on the way",
        "greatest": f"The answer is the {'latest' if dated else 'greatest'} of those added on the way",
        "least": f"The answer is the {'earliest' if dated else 'least'} of those added on the way",
    }[decision.combination]
    note = "If nothing was added, it does not apply."
    if decision.combination == "agree":
        note += " If different answers were added, the rules conflict."
    elif end.kind == "gathered":
        note += " If “not applicable” was added beside something else, the rules conflict."
    return "gathered", text, note

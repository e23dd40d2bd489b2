"""The clauses that say how people are to be told things: labels, hints, sentences and topics."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from ordc.base.words import did_you_mean, listed
from ordc.front.lowering import comparisons
from ordc.front.lowering.context import Context
from ordc.front.lowering.type_names import range_ends
from ordc.front.syntax.tree import Clause, Formal
from ordc.graph.values import Type, describe_type
from ordc.graph.wording import NO_WORDS, SHOWN_AS, ChoiceWords, Words

_ALL = ("fact", "list", "define", "outcome", "require")
_RESULTS = ("outcome", "require")
CLAUSES: Mapping[str, tuple[str, ...]] = {
    "label": _ALL, "hint": _ALL, "topic": _ALL, "if yes": _ALL, "if no": _ALL, "same as": _ALL,
    "if not applicable": ("fact", *_RESULTS), "shown as": _RESULTS, "cure": ("require",),
    "choice": ("fact", "define", "outcome"), "asked of": ("fact", "list"), "usually": ("fact",),
}  # fmt: skip
"""Each, with the lines that may have it."""
_OF_A_CHOICE = ("label", "hint", "same as")


def words_of(context: Context, formal: Formal, type: Type) -> Words:
    own: dict[str, Any] = {}
    choices: dict[str, dict[str, Any]] = {}
    choice: Clause | None = None
    target, margin = own, 0
    for clause in formal.clauses:
        keyword, column = clause.keyword, clause.span.column
        if choice and keyword in _OF_A_CHOICE and column >= (margin or choice.span.column):
            margin = margin or min(column, choice.span.column + 1)
        else:
            choice, target, margin = None, own, 0
        if keyword not in CLAUSES:
            continue
        _check_place(context, formal, clause, type)
        field = keyword.replace(" ", "_")
        if keyword == "choice":
            choice, target = clause, choices.setdefault(_choice(context, formal, clause, type), {})
        elif field in target:
            context.report("repeated-clause", f'"{keyword}:" is given twice', clause.span, "keep one of them")
        else:
            target[field] = clause.content if keyword == "usually" else clause.content.text
    if usual := own.pop("usually", None):
        own["usual_low"], own["usual_high"] = range_ends(context, usual, type, "the fact")
    if "shown_as" in own:
        own["shown_as"] = own["shown_as"].casefold()
    words = Words(**own) if own else NO_WORDS
    return (
        replace(words, choices=tuple(ChoiceWords(name, **said) for name, said in choices.items())) if choices else words
    )


def joined(first: Words, later: Words) -> Words:
    """For a requirement that is stated several times: each clause from the first line that has it."""
    return replace(later, **{field.name: said for field in fields(first) if (said := getattr(first, field.name))})


def _check_place(context: Context, formal: Formal, clause: Clause, type: Type) -> None:
    keyword = clause.keyword
    if formal.keyword not in CLAUSES[keyword]:
        help = f"it goes below {listed([f'{each}:' for each in CLAUSES[keyword]], 'or')}"
        context.report("syntax", f'this {formal.keyword}: line takes no "{keyword}:"', clause.span, help)
    elif keyword in ("if yes", "if no") and type.kind != "boolean" and formal.keyword not in ("require", "list"):
        message = f'"{keyword}:" is for something that is yes or no, and this is {describe_type(type)}'
        context.report("wrong-type", message, clause.span, "use label: or hint:")
    elif keyword == "if not applicable" and formal.keyword == "fact" and not type.optional:
        help = 'end its type with "or none", or leave this out'
        context.report("wrong-type", "this fact is never none", clause.span, help)
    elif keyword == "shown as" and (written := clause.content.text).casefold() not in SHOWN_AS:
        help = did_you_mean(written, SHOWN_AS) or f"write {listed(SHOWN_AS, 'or')}"
        context.report("syntax", f'nothing is shown as "{written}"', clause.content.span, help)


def _choice(context: Context, formal: Formal, clause: Clause, type: Type) -> str:
    assert formal.name
    if not type.choices:
        message = f'"{formal.name.text}" is {describe_type(type)}, and has no choices'
        raise context.report("wrong-type", message, clause.span, "leave it out")
    if len(clause.content.items) > 1:
        raise context.report("syntax", "a choice: line names one choice", clause.span, "write a line for each")
    return min(comparisons.chosen(context, clause.content, type, formal.name.text))

"""The cells of tables, in which a choice needs no quotes."""

from __future__ import annotations

import re

from ordc.base.diagnostics import Span
from ordc.front.lowering.context import Context
from ordc.front.lowering.reporting import Abandoned
from ordc.front.syntax.numbers import ORDINALS
from ordc.front.syntax.tree import Arithmetic, Choices, Expression, Name, Quantity, Word
from ordc.graph.values import Type

BETWEEN_CHOICES = re.compile(r",? (?:and|or|&) |, ?| ?/ ?")
STEP = re.compile(r"(?:first|next) \$?\d", re.IGNORECASE)
ORDINAL = re.compile(
    rf"(?P<place>{'|'.join(ORDINALS)}|\d\d?(?:st|nd|rd|th))(?: (?!and|or)[a-z]+)?"
    r"(?P<later>,? (?:and|or|&) (?:(?:each|all|any|every) )?(?:subsequent|later|thereafter|more)(?: [a-z]+){0,2})?",
    re.IGNORECASE,
)
_REST = re.compile(r"otherwise|(?:all|any) others?(?: [a-z]+){0,2}", re.IGNORECASE)
_SHORTHANDS = (
    (re.compile(r"(?<=[\d%']) ?- ?(?=\$?\d[\d,.]*+(?!/))|(?<=[ap]\.m\.) ?- ?(?=\d)"), " to "),
    (re.compile(r"(?<=\d)-(?=\d/\d)"), " "),
    (re.compile(r"(?<=\d)'"), " feet"),
    (re.compile(r'(?<=\d)"'), " inches"),
    (re.compile(r"(?: ?\+|,? (?:and|or|&) (?:over|above|up|larger|higher|older))$", re.IGNORECASE), " or more"),
    (re.compile(r",? (?:and|or|&) (?:under|below|smaller|lower)$", re.IGNORECASE), " or less"),
    (re.compile(r"\b(?:not? (?:more than|over|exceeding)|not to exceed) ", re.IGNORECASE), "up to "),
    (re.compile(r"\bnot? (?:less than|under) ", re.IGNORECASE), "at least "),
    (re.compile(r"^([\d,.]+) (or (?:more|less|fewer)) ([a-z ]+)$"), r"\1 \3 \2"),
    (re.compile(r"^(?:exceeding|in excess of) ", re.IGNORECASE), "over "),
    (re.compile(r"^(?:between|from) (.+?) (?:and|to) ", re.IGNORECASE), r"\1 to "),
)
"""What tables print for short, and what a formal line would say."""


def spelled_out(text: str) -> str:
    """
    >>> spelled_out("20,001+"), spelled_out("Third and subsequent offenses")
    ('20,001 or more', '3 or more')
    """
    if found := ORDINAL.fullmatch(text):
        return f"{ORDINALS.get(found['place'].lower()) or found['place'][:-2]}{' or more' * bool(found['later'])}"
    for shorthand, spelled in _SHORTHANDS:
        text = shorthand.sub(spelled, text)
    return text


def is_rest(text: str, type: Type) -> bool:
    """Whether a key stands for all that the others leave."""
    return bool(_REST.fullmatch(text)) and text.casefold() not in map(str.casefold, type.choices)


def refuse_step(context: Context, span: Span) -> Abandoned:
    message = "a table picks one row, but the steps of a rate add up"
    help = 'write a rule that adds a band for each, as in "$5 per 100 gallons * the part of use over 200 gallons"'
    return context.report("bad-table", message, span, help)


def as_choices(context: Context, cell: Expression, type: Type) -> Expression:
    """The cell as the choices that its words spell, if they do. A declared name of that kind wins."""
    if not type.choices or isinstance(cell, Choices) or (isinstance(cell, Word) and _has_meaning(cell, type)):
        return cell
    named = context.bound.get(context.key(cell)) if isinstance(cell, Name) else None
    if named is not None and context.graph.type(named).kind == type.kind:
        return cell
    words = " ".join(context.wording(cell.span).split())
    known = {choice.casefold() for choice in type.choices}
    parts = [words] if words.casefold() in known else [part.strip() for part in words.replace(";", ",").split(",")]
    if not known >= {part.casefold() for part in parts} and known >= set(BETWEEN_CHOICES.split(words.casefold())):
        parts = BETWEEN_CHOICES.split(words)
    # Words that are no choice are still best reported as a misspelt one.
    if all(part.casefold() in known for part in parts) or (
        isinstance(cell, Name) and context.key(cell) not in context.declared
    ):
        return Choices(cell.span, tuple(Word(cell.span, part) for part in parts))
    return cell


def _has_meaning(cell: Word, type: Type) -> bool:
    return cell.text in ("not applicable", "no rule") or (cell.text == "none" and (type.optional or type.kind == "set"))


def as_literal(context: Context, cell: Expression, type: Type) -> Expression:
    """For a cell of an example, where `1/2` is a number and not a division."""
    if isinstance(cell, Arithmetic) and isinstance(cell.first, Quantity) and len(cell.links) == 1:
        words = context.wording(cell.span)
        if words.replace("/", "", 1).isdecimal() and type.kind == "number":
            return Quantity(cell.span, words, None)
    return as_choices(context, cell, type)

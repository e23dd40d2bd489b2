"""The cells of tables, in which a choice needs no quotes."""

from __future__ import annotations

from ordc.front.lowering.context import Context
from ordc.front.syntax.tree import Arithmetic, Choices, Expression, Name, Quantity, Word
from ordc.graph.values import Type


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

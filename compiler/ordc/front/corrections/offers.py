"""Adds a corrected line to an error's help, once that line is known to compile."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ordc.base.diagnostics import Diagnostic, Span, in_order
from ordc.front.corrections.guesses import Guesser
from ordc.front.linking.layout import Layout
from ordc.front.lowering.lower import lower
from ordc.front.syntax.parser import Parsed
from ordc.front.syntax.tree import Formal
from ordc.text.document.model import Line, Statement

MENDABLE = frozenset(
    [
        "syntax",
        "unknown-name",
        "unknown-unit",
        "unknown-list",
        "wrong-type",
        "wrong-unit",
        "bad-date",
        "bad-table",
        "ambiguous",
    ]
)
_TRAPS = ("never-true", "misleading")
"""A line that would draw one of these warnings is not offered."""
_MOST_LINES = 40
_LONGEST_STATEMENT = 30
_MOST_TRIALS = 3
"""Each lowers the whole source again."""


def with_corrections(layout: Layout, parsed: Parsed, found: Sequence[Diagnostic]) -> list[Diagnostic]:
    """The findings, with one error for all those of a line that can be corrected."""
    errors = _errors_by_line(layout.outline.statements, found)
    guessers: dict[int, Guesser] = {}
    pending: dict[Statement, Iterator[tuple[Statement, Formal]]] = {}
    for statement, faults in list(errors.items())[:_MOST_LINES]:
        if faults[0].code in MENDABLE and len(statement.lines) <= _LONGEST_STATEMENT:
            place = layout.sources.index(layout.at(statement.span))
            if place not in guessers:
                guessers[place] = Guesser(layout.outline.statements, parsed.vocabularies[place])
            pending[statement] = guessers[place].guesses(statement)
    offers: list[Diagnostic] = []
    answered: set[Diagnostic] = set()
    for _ in range(_MOST_TRIALS):
        if not (trial := {old: guess for old, guesses in pending.items() if (guess := next(guesses, None))}):
            break
        still_faulty = _try(layout, parsed, trial)
        for old, (new, _) in trial.items():
            if new not in still_faulty:
                del pending[old]
                offers.append(_offer(errors[old][0], old, new))
                answered.update(errors[old])
    lines = {line.number: line for statement in errors for line in statement.lines}
    return [*(_with_whole_line(each, lines) for each in found if each not in answered), *offers]


def _with_whole_line(found: Diagnostic, lines: Mapping[int, Line]) -> Diagnostic:
    """Where the compiler knows the words to put in, and they are more than a name's spelling."""
    span = found.span
    if not (found.replacement and found.code == "wrong-unit" and span and span.line == span.end_line in lines):
        return found
    line = lines[span.line]
    start, end = span.column - line.column, span.end_column - line.column
    return replace(found, help=f"write\n    {line.text[:start]}{found.replacement}{line.text[end:]}")


def _errors_by_line(statements: Sequence[Statement], found: Sequence[Diagnostic]) -> dict[Statement, list[Diagnostic]]:
    errors = in_order(each for each in found if each.severity == "error")
    holders = {line.number: statement for statement in statements for line in statement.lines} if errors else {}
    by_line: dict[Statement, list[Diagnostic]] = {}
    for error in errors:
        if error.span and error.span.line in holders:
            by_line.setdefault(holders[error.span.line], []).append(error)
    return by_line


def _try(layout: Layout, parsed: Parsed, trial: dict[Statement, tuple[Statement, Formal]]) -> set[Statement]:
    """The lines that have an error when these take the place of the old ones."""
    statements = tuple(trial[each][0] if each in trial else each for each in layout.outline.statements)
    formals = {formal.span.line: formal for formal in (*parsed.formals, *(formal for _, formal in trial.values()))}
    failed = tuple(each for each in parsed.failed if each not in trial)
    mended = replace(parsed, formals=tuple(formals.values()), failed=failed)
    found = lower(replace(layout.outline, statements=statements), mended, layout)[1]
    return set(
        _errors_by_line(
            statements, [replace(each, severity="error") if each.code in _TRAPS else each for each in found]
        )
    )


def _shared_words(one: str, other: str) -> int:
    """The length of the words that both start with, and of the space after them."""
    same = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), len(other))
    return one.rfind(" ", 0, same) + 1


def _offer(error: Diagnostic, old: Statement, new: Statement) -> Diagnostic:
    changed = [(before, after) for before, after in zip(old.lines, new.lines, strict=True) if before != after]
    help = "write" + "".join(f"\n    {after.text}" for _, after in changed)
    if len(changed) > 1:
        return replace(error, help=help, replacement=None)
    before, after = changed[0]
    # The words that differ, from the start of a word to the end of one.
    start = _shared_words(before.text, after.text)
    tail = _shared_words(before.text[:start:-1], after.text[:start:-1])
    span = Span(before.number, before.column + start, before.number, before.column + len(before.text) - tail)
    return replace(error, span=span, help=help, replacement=after.text[start : len(after.text) - tail])

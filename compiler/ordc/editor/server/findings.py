"""What is wrong with a source: at once for the part just edited, and then for the whole."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from ordc.base.diagnostics import Diagnostic, Span, in_order
from ordc.base.words import nearest
from ordc.editor.source import Source
from ordc.front.lowering.lower import lower
from ordc.front.syntax.declared import declared_name
from ordc.front.syntax.parser import Parsed
from ordc.graph.program import Example
from ordc.graph.values import key_of
from ordc.pipeline import Compilation, collector_paused, compile_source
from ordc.run.examples import run_examples
from ordc.text.document.checks import check_document
from ordc.text.document.dismissals import dismiss, read_dismissals
from ordc.text.document.model import RULE_KEYWORDS, Statement

_MOST_LINES_AT_ONCE = 40
"""Formal lines. A larger edit waits for the whole check."""
_MOST_SUGGESTIONS = 5
_CHECKLIST_RULE = re.compile(r"rule: *(.*?) +includes ")


class Trial(NamedTuple):
    example: Example
    faults: tuple[Diagnostic, ...]


@dataclass(frozen=True, slots=True)
class Checked:
    diagnostics: Sequence[Diagnostic]
    trials: Sequence[Trial] = ()
    """Empty while an error keeps the examples from being run."""


def check_whole(source: Source) -> Checked:
    """All that `ordc check` and `ordc test` report."""
    return check_compiled(compile_source(source.text, source.path))


def check_compiled(compilation: Compilation) -> Checked:
    if compilation.errors:
        return Checked(compilation.diagnostics)
    run = run_examples(compilation.program, date.today())
    failed = {example.origin.span: faults for example, faults in run.failures}
    trials = [Trial(example, failed.get(example.origin.span, ())) for example in compilation.program.examples]
    faults = (fault for trial in trials for fault in trial.faults)
    return Checked(in_order([*compilation.diagnostics, *faults]), trials)


def check_edit(before: Source, known: Sequence[Diagnostic], source: Source) -> list[Diagnostic]:
    """Fresh findings for the lines that differ from `before`; elsewhere, those `known` of it, moved along."""
    with collector_paused():
        first, old_last, last = _difference(before.text.split("\n"), source.document.lines)
        edited = [each for each in source.document.statements if _touches(each.span, first, last)]
        rules = [each for each in edited if each.keyword in RULE_KEYWORDS][:_MOST_LINES_AT_ONCE]
        fresh = [*source.layout_faults, *_of_rules(source, rules)]
        if not rules or first < rules[0].span.line or last > rules[-1].span.end_line or len(rules) > 1:
            fresh = [*fresh, *check_document(source.document)]
    start, end = min([first, *(e.span.line for e in rules)]), max([last, *(e.span.end_line for e in rules)])
    growth = last - old_last
    above = [each for each in known if not each.span or each.span.end_line < start]
    below = [_shifted(each, growth) for each in known if each.span and each.span.line > max(end - growth, old_last)]
    return in_order([*above, *(each for each in fresh if each.span and _touches(each.span, start, end)), *below])


def _difference(old: Sequence[str], new: Sequence[str]) -> tuple[int, int, int]:
    """The first line that differs, and the last one in each text. A deletion counts as a change of the line above."""
    shorter = min(len(old), len(new))
    same = next((index for index in range(shorter) if old[index] != new[index]), shorter)
    tail = next((index for index in range(shorter - same) if old[-1 - index] != new[-1 - index]), shorter - same)
    return min(same + 1, len(new) - tail), len(old) - tail, len(new) - tail


def _touches(span: Span, first: int, last: int) -> bool:
    return span.line <= last and first <= span.end_line


def _shifted(found: Diagnostic, lines: int) -> Diagnostic:
    span = found.span
    return replace(found, span=span and replace(span, line=span.line + lines, end_line=span.end_line + lines))


def _of_rules(source: Source, edited: Sequence[Statement]) -> list[Diagnostic]:
    """Compiles these lines with the declarations that they need, and no others.

    The rest are handed over as lines that did not parse, of which the compiler assumes nothing.
    """
    if not edited:
        return []
    document = source.document
    chosen = {each.lines[0].number: each for each in _with_their_needs(source, edited)}
    formals = []
    faults: list[Diagnostic] = []
    for number, statement in sorted(chosen.items()):
        scanned, bad_name = source.scan(statement), declared_name(statement)[1]
        faults += [bad_name] if bad_name else scanned.faults
        if scanned.formal and not bad_name:
            formals.append(replace(scanned.formal, address=statement.address))
        else:
            del chosen[number]
    rest = (
        each for each in document.statements if each.lines[0].number not in chosen and each.keyword in RULE_KEYWORDS
    )
    faults += lower(document, Parsed(tuple(formals), tuple(rest), ()))[1]
    standing, _ = dismiss(document, faults, read_dismissals(document.statements, document)[0])
    return [each for each in standing if each.code != "unused-dismissal"]


def _with_their_needs(source: Source, edited: Iterable[Statement]) -> Iterator[Statement]:
    statements, declarations = source.document.statements, source.declarations
    pending = [*edited, *(each for each in statements if each.keyword == "unit")]
    seen: set[str] = set()
    guesses = 0
    while pending:
        yield (statement := pending.pop())
        for key in {key_of(token.text) for token in source.scan(statement).tokens if token.type == "NAME"} - seen:
            seen.add(key)
            guesses += key not in declarations
            likely = [] if key in declarations or guesses > _MOST_SUGGESTIONS else _likely_meant(key, source)
            pending += [declarations[each] for each in (key, *likely) if each in declarations]
            if key in declarations and "checklist" in declarations[key].text:
                pending += (each for each in statements if each.keyword == "rule" and _adds_to(each) == key)


def _likely_meant(key: str, source: Source) -> list[str]:
    """The names that a message about this unknown one may suggest."""
    starts = [each for each in source.declarations if key.startswith(f"{each}_")]
    return [*starts, nearest(key, source.declarations) or ""]


def _adds_to(rule: Statement) -> str:
    match = _CHECKLIST_RULE.match(rule.text)
    return key_of(match[1]) if match else ""

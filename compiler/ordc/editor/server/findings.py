"""What is wrong with a source: at once for the part just edited, and then for the whole."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ordc.base.collector import collector_paused
from ordc.base.diagnostics import Diagnostic, Span, in_order
from ordc.base.words import nearest
from ordc.editor.code import Code
from ordc.editor.source import Source
from ordc.front.linking.layout import Layout
from ordc.front.linking.layout import Source as Placed
from ordc.front.lowering.lower import lower
from ordc.front.syntax.declared import declared_name
from ordc.front.syntax.parser import Parsed
from ordc.graph.program import Example
from ordc.graph.units import UNITS
from ordc.graph.values import key_of
from ordc.run.examples import run_examples
from ordc.text.document.addresses import resolve
from ordc.text.document.checks import check_document
from ordc.text.document.dismissals import dismiss, read_dismissals
from ordc.text.document.model import RULE_KEYWORDS, Statement

_MOST_LINES_AT_ONCE = 40
"""Formal lines. A larger edit waits for the whole check."""
_MOST_SUGGESTIONS = 5
_OF_THE_WHOLE = ("unused-dismissal", "may-be-none")
"""Findings that a line which was left out could answer."""
_CHECKLIST_RULE = re.compile(r"rule: *(.*?) +includes ")


class Trial(NamedTuple):
    title: str
    span: Span
    expectations: tuple[Span, ...]
    faults: tuple[Diagnostic, ...]


@dataclass(frozen=True, slots=True)
class Checked:
    """Of one file, with its own lines and addresses."""

    diagnostics: Sequence[Diagnostic]
    trials: Sequence[Trial] = ()
    """Empty while an error keeps the examples from being run."""


def check_whole(source: Source) -> Checked:
    """All that `ordc check` and `ordc test` report."""
    return check_code(source.code or Code([source]))[source.place]


@lru_cache(maxsize=2)
def check_code(code: Code) -> Mapping[Path, Checked]:
    """The same for each chapter, by its place."""
    compilation = code.compilation
    examples = () if compilation.errors else compilation.program.examples
    failures = run_examples(compilation.program, date.today()).failures if examples else ()
    failed = {example.origin.span: faults for example, faults in failures}
    trials: dict[Placed, list[Trial]] = {each: [] for each in code.layout.sources}
    for example in examples:
        placed = code.layout.at(example.origin.span)
        trials[placed].append(_trial(code.layout, placed, example, failed.get(example.origin.span, ())))
    return {
        source.place: Checked(in_order([*file.diagnostics, *(at for each in tried for at in each.faults)]), tried)
        for source, file, tried in zip(code.chapters, compilation.files, trials.values(), strict=False)
    }


def _trial(layout: Layout, placed: Placed, example: Example, faults: Iterable[Diagnostic]) -> Trial:
    """A fault in working out another file's rule is shown at the example."""
    span = _moved(example.origin.span, -placed.offset)
    expected = (_moved(each.origin.span, -placed.offset) for each in example.expectations)
    heading = Span(span.line, span.column, span.line, span.column + len("example:"))
    own = (
        placed.in_file(each)
        if each.span and layout.at(each.span) is placed
        else replace(each, span=heading, address="")
        for each in faults
    )
    return Trial(example.title, span, tuple(expected), tuple(own))


def check_edit(before: Source, known: Sequence[Diagnostic], source: Source) -> list[Diagnostic]:
    """Fresh findings for the lines that differ from `before`; elsewhere, those `known` of it, moved along."""
    with collector_paused():
        first, old_last, last = _difference(before.text.split("\n"), source.document.lines)
        edited = [each for each in source.document.statements if _touches(each.span, first, last)]
        rules = [each for each in edited if each.keyword in RULE_KEYWORDS][:_MOST_LINES_AT_ONCE]
        fresh = [*source.layout_faults, *_of_rules(source, rules)]
        if not rules or first < rules[0].span.line or last > rules[-1].span.end_line or len(rules) > 1:
            fresh = [*fresh, *check_document(source.document, (), [each.document for each in source.others])]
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
    return replace(found, span=found.span and _moved(found.span, lines))


def _moved(span: Span, lines: int) -> Span:
    return replace(span, line=span.line + lines, end_line=span.end_line + lines)


def _of_rules(source: Source, edited: Sequence[Statement]) -> list[Diagnostic]:
    """Compiles these lines with the declarations that they need, and no others.

    The rest are handed over as lines that did not parse, of which the compiler assumes nothing. Lines that need
    another source are only parsed.
    """
    if not edited:
        return []
    document = source.document
    chosen = {each.lines[0].number: each for each in _with_their_needs(source, edited)}
    if source.others and any(_reaches_out(source, each) for each in chosen.values()):
        return [fault for each in edited for fault in source.scan(each).faults]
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
    return [each for each in standing if each.code not in _OF_THE_WHOLE]


def _reaches_out(source: Source, statement: Statement) -> bool:
    for token in source.scan(statement).tokens:
        key = key_of(token.text)
        is_anothers = (
            token.type == "SOURCE"
            or (token.type == "NAME" and any(key in each.declarations for each in source.others))
            or (token.type == "ITEM" and key not in source.reading.items)
            or (token.type == "UNIT" and token.text.casefold() not in UNITS)
            or (token.type == "ADDRESS" and not resolve(source.document, token.text, statement.address))
        )
        if is_anothers:
            return True
    return False


def _with_their_needs(source: Source, edited: Iterable[Statement]) -> Iterator[Statement]:
    statements, declarations = source.document.statements, source.declarations
    pending = [*edited, *(each for each in statements if each.keyword == "unit")]
    seen: set[str] = set()
    guesses = 0
    while pending:
        yield (statement := pending.pop())
        tokens = source.scan(statement).tokens
        lists = (source.reading.items.get(key_of(token.text)) for token in tokens if token.type == "ITEM")
        names = [token.text for token in tokens if token.type == "NAME"] + [declared_name(at)[0] for at in lists if at]
        for key in set(map(key_of, names)) - seen:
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

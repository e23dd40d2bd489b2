"""Renames a fact, list, item, definition or outcome wherever a formal line uses it."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import plain
from ordc.editor.code import Code
from ordc.editor.edits import Edit, Edited
from ordc.editor.server.names import Named, declaration_in, declared, mentioning, uses
from ordc.editor.source import Source
from ordc.front.syntax.declared import declared_name
from ordc.graph.values import key_of
from ordc.text.document.model import Line, Statement


def rename(source: Source, old: Named, wanted: str) -> dict[Source, list[Edit]]:
    """Raises `OrdcError` if a use could be missed, or if any line would come to be read differently."""
    name = " ".join(plain(wanted).split())
    read, fault = declared_name(Statement("fact", (Line(1, 1, f"fact: {name}, a date"),), ""))
    if fault or read != name or not name:
        raise _refusal(fault.message if fault else f'"{name}" cannot be a name: use plain words, with no comma')
    _require_safe(source, old, name)
    edits: dict[Source, list[Edit]] = defaultdict(list)
    for use in uses(source, old):
        edits[use.source].append(Edit(use.token.span, name))
    before = source.code or Code([source])
    after = before.with_texts({each.place: Edited(each.document.lines, made).text for each, made in edits.items()})
    renamed = {each.place: each for each in after.sources[source.place].related}
    for each in source.related:
        spans, new = {edit.span for edit in edits.get(each, ())}, renamed[each.place]
        for was, now in zip(each.document.statements, new.document.statements, strict=False):
            meant = [(at.type, name if at.span in spans else at.text) for at in each.scan(was).tokens]
            if meant != [(at.type, at.text) for at in new.scan(now).tokens]:
                raise _refusal(f'with the name "{name}", {_line(source, each, was)} would be read differently')
    # A printed table's heading or cell can stand for a name, and the law's words are not ours to change.
    known = Counter(each.code for each in before.compilation.errors)
    for error in after.compilation.errors:
        known[error.code] -= 1
        if known[error.code] < 0:
            raise _refusal(f'with the name "{name}" there would be an error: {error.message}')
    return dict(edits)


def _require_safe(source: Source, old: Named, name: str) -> None:
    for owner, _ in declared(source, old):
        if owner.place.parent != source.place.parent:
            raise _refusal(f"this name is declared in {owner.path}, which sources in other folders may use")
    for each in source.related:
        if key_of(name) != old.key and (other := declaration_in(each, replace(old, key=key_of(name)))):
            raise _refusal(f'"{name}" is already declared, on {_line(source, each, other)}')
        for statement in mentioning(each, old.key):
            if each.scan(statement).faults:
                raise _refusal(f"{_line(source, each, statement)} uses this name and has an error; mend it first")


def _line(here: Source, source: Source, statement: Statement) -> str:
    return f"line {statement.span.line}" + ("" if source is here else f" of {Path(source.path).name}")


def _refusal(message: str) -> OrdcError:
    return OrdcError([Diagnostic("bad-name", message)])

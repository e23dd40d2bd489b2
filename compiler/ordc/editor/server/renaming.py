"""Renames a fact, definition or outcome wherever a formal line uses it."""

from __future__ import annotations

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.files import plain
from ordc.editor.edits import Edit, Edited
from ordc.editor.server.symbols import mentioning, name_tokens
from ordc.editor.source import Source
from ordc.front.syntax.declared import declared_name
from ordc.graph.values import key_of
from ordc.text.document.model import Line, Statement


def rename(source: Source, key: str, wanted: str) -> list[Edit]:
    """Raises `OrdcError` if a use could be missed, or if any line would come to be read differently."""
    name = " ".join(plain(wanted).split())
    read, fault = declared_name(Statement("fact", (Line(1, 1, f"fact: {name}, a date"),), ""))
    if fault or read != name or not name:
        raise _refusal(fault.message if fault else f'"{name}" cannot be a name: use plain words, with no comma')
    if key_of(name) != key and (other := source.declarations.get(key_of(name))):
        raise _refusal(f'"{name}" is already declared, on line {other.span.line}')
    for statement in mentioning(source, key):
        if source.scan(statement).faults:
            raise _refusal(f"line {statement.span.line} uses this name and has an error; mend it first")
    edits = [Edit(token.span, name) for _, token in name_tokens(source, key)]
    renamed = Source(Edited(source.document.lines, edits).text, source.path)
    for old, new in zip(source.document.statements, renamed.document.statements, strict=False):
        if _reading(source, old, key) != _reading(renamed, new, key_of(name)):
            raise _refusal(f'with the name "{name}", line {old.span.line} would be read differently')
    return edits


def _reading(source: Source, statement: Statement, key: str) -> list[tuple[str, str]]:
    tokens = source.scan(statement).tokens
    return [(each.type, "" if each.type == "NAME" and key_of(each.text) == key else each.text) for each in tokens]


def _refusal(message: str) -> OrdcError:
    return OrdcError([Diagnostic("bad-name", message)])

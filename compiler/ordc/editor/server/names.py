"""Whose name a word of a formal line is, among several sources, and where else it stands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ordc.base.diagnostics import Span
from ordc.editor.source import Source
from ordc.front.linking.names import SHARED
from ordc.front.syntax.lexer import Lexeme
from ordc.graph.values import key_of
from ordc.text.document.model import Statement


@dataclass(frozen=True, slots=True)
class Named:
    span: Span
    key: str
    kind: str = "NAME"
    """The type of its token: `ITEM` for what a list calls one of its items."""
    under: str = ""
    """The id of the source that is said to be meant."""


class Use(NamedTuple):
    source: Source
    statement: Statement
    token: Lexeme


def named_in(source: Source, statement: Statement) -> Iterator[tuple[Named, Lexeme]]:
    tokens = source.scan(statement).tokens
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        if token.type in ("NAME", "ITEM"):
            under = after.text if after and after.type == "SOURCE" else ""
            yield Named(token.span, key_of(token.text), token.type, under), token


def declared(source: Source, name: Named) -> list[tuple[Source, Statement]]:
    """A source's own name comes first. Facts and lists of one name are one, whichever sources declare them."""
    found = [
        (each, statement)
        for each in (source, *source.others)
        if (statement := declaration_in(each, name)) and name.under in ("", each.id)
    ]
    is_own = found and found[0][0] is source and found[0][1].keyword not in SHARED
    return found[:1] if is_own else found


def declaration_in(source: Source, name: Named) -> Statement | None:
    return (source.reading.items if name.kind == "ITEM" else source.declarations).get(name.key)


def declaring(source: Source, statement: Statement, name: Named) -> list[Span]:
    """The name's place in the line that declares it."""
    return [each.span for each, _ in named_in(source, statement) if (each.kind, each.key) == (name.kind, name.key)][:1]


def uses(source: Source, name: Named) -> Iterator[Use]:
    """Its declarations among them."""
    owners = {owner.place for owner, _ in declared(source, name)}
    for each in source.related:
        for statement in mentioning(each, name.key):
            for other, token in named_in(each, statement):
                if (other.kind, other.key) == (name.kind, name.key):
                    theirs = {owner.place for owner, _ in declared(each, other)}
                    if theirs & owners or (each is source and not theirs and not owners):
                        yield Use(each, statement, token)


def mentioning(source: Source, key: str) -> Iterator[Statement]:
    """The formal lines in which the words of a name stand together, which spares parsing the others."""
    return (each for each in source.document.statements if f"_{key}_" in f"_{key_of(each.text)}_")

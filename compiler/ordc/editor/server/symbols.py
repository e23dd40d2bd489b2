"""The provision, term or name under the cursor: what it means, where it is defined, and where it is used."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ordc.base.diagnostics import Span, cite
from ordc.base.words import as_markdown, listed
from ordc.editor.edits import encloses
from ordc.editor.references import Reference, references
from ordc.editor.source import Source
from ordc.front.syntax.lexer import Lexeme
from ordc.graph.values import key_of
from ordc.text.document.addresses import between, children
from ordc.text.document.definitions import Definition, definitions, singular
from ordc.text.document.model import Document, Provision, Statement
from ordc.text.document.passages import Passage, passages

_LONGEST_QUOTE = 900
_MOST_ITEMS = 8
_ELSEWHERE = {
    "missing": "There is no such provision.",
    "outside": "This is in the same code, but not in this source.",
    "external": "This is in another body of law.",
}


@dataclass(frozen=True, slots=True)
class Cited:
    span: Span
    provisions: tuple[Provision, ...]
    remark: str = ""


@dataclass(frozen=True, slots=True)
class Named:
    span: Span
    key: str


@dataclass(frozen=True, slots=True)
class Term:
    span: Span
    definition: Definition


Symbol = Cited | Named | Term


def symbol_at(source: Source, cursor: Span) -> Symbol | None:
    document = source.document
    statement = source.statement_at(cursor.line)
    for token in source.scan(statement).tokens if statement else ():
        if token.type == "NAME" and encloses(token.span, cursor):
            return Named(token.span, key_of(token.text))
    for provision in document.provisions:
        if encloses(provision.marker.span, cursor):
            return Cited(provision.marker.span, (provision,))
    for reference in references(source, line=cursor.line):
        if encloses(reference.span, cursor):
            return _cited(document, reference, cursor)
    for citation in source.citations:
        if encloses(citation.span, cursor):
            return Cited(citation.span, (), _ELSEWHERE.get(citation.status, ""))
    return _term_at(source, cursor)


def _cited(document: Document, reference: Reference, cursor: Span) -> Cited:
    if reference.meant:
        meant = tuple(document.by_address[each] for each in reference.meant if each in document.by_address)
        return Cited(reference.span, meant, f"An erratum reads this as {listed([*map(cite, reference.meant)])}.")
    under = [each for each in (*reference.targets, *reference.parents) if encloses(each.span, cursor)]
    targets = under or reference.targets
    provisions = tuple(document.by_address[each.provision] for each in targets if each.provision)
    remark = "" if provisions else _ELSEWHERE.get(targets[0].status, "")
    return Cited(under[0].span if under else reference.span, provisions, remark)


@lru_cache(maxsize=2)
def _glossary(source: Source) -> tuple[list[Passage], list[Definition]]:
    words = passages(source.document)
    return words, definitions(source.document, words)


def _term_at(source: Source, cursor: Span) -> Term | None:
    words, defined = _glossary(source)
    here = [each for each in words if each.lines[0].number <= cursor.line <= each.lines[-1].number]
    found = [Term(span, each) for each in defined for passage in here for span in _uses_in(passage, each)]
    under = [term for term in found if encloses(term.span, cursor)]
    return max(
        under,
        key=lambda term: (term.span.end_line - term.span.line, term.span.end_column - term.span.column),
        default=None,
    )


def _uses_in(passage: Passage, definition: Definition) -> Iterator[Span]:
    """In any letter case, singular or plural, hyphenated or not."""
    for name in definition.names:
        words = re.findall(r"\w+", name.lower())
        if words and singular(words[0])[:-1] in passage.text.lower():
            stems = (re.sub("y$", "(?:y|ie)", re.escape(singular(word))) + "(?:e?s)?" for word in words)
            pattern = r"\b" + r"\W{1,2}".join(stems) + r"\b"
            yield from (passage.span(*match.span()) for match in re.finditer(pattern, passage.text, re.IGNORECASE))


def defined_at(source: Source, symbol: Symbol) -> list[Span]:
    match symbol:
        case Cited():
            return [provision.marker.span for provision in symbol.provisions]
        case Term():
            return [symbol.definition.span]
        case Named():
            declaration = source.declarations.get(symbol.key)
            tokens = source.scan(declaration).tokens if declaration else []
            return [token.span for token in tokens[1:2]]


def used_at(source: Source, symbol: Symbol) -> list[Span]:
    """Everywhere but where it is defined."""
    match symbol:
        case Cited():
            wanted = {provision.address for provision in symbol.provisions}
            found = [each.span for each in references(source) if not wanted.isdisjoint(_covered(source.document, each))]
        case Term():
            found = [span for passage in _glossary(source)[0] for span in _uses_in(passage, symbol.definition)]
        case Named():
            found = [token.span for _, token in name_tokens(source, symbol.key)]
    own = defined_at(source, symbol)
    return sorted({span for span in found if not any(encloses(each, span) for each in own)})


def _covered(document: Document, reference: Reference) -> Iterator[str]:
    if reference.meant:
        yield from reference.meant
        return
    yield from (target.provision for target in reference.targets)
    for index in reference.range_ends:
        first, last = (document.by_address.get(target.provision) for target in reference.targets[index - 1 : index + 1])
        if first and last:
            yield from (provision.address for provision in between(document, first, last))


def name_tokens(source: Source, key: str) -> Iterator[tuple[Statement, Lexeme]]:
    for statement in mentioning(source, key):
        for token in source.scan(statement).tokens:
            if token.type == "NAME" and key_of(token.text) == key:
                yield statement, token


def mentioning(source: Source, key: str) -> Iterator[Statement]:
    """The formal lines in which the words of a name stand together, which spares parsing the others."""
    return (each for each in source.document.statements if f"_{key}_" in f"_{key_of(each.text)}_")


def explained(source: Source, symbol: Symbol) -> str:
    """In Markdown."""
    match symbol:
        case Cited():
            alone = len(symbol.provisions) == 1
            quotes = [_provision(source.document, each, alone) for each in symbol.provisions[:_MOST_ITEMS]]
            return "\n\n".join(filter(None, [_literal(symbol.remark), *quotes]))
        case Term(definition=definition):
            own = [_glossary(source)[0][index] for index in definition.passages]
            meaning = " ".join(passage.text for passage in own if passage.kind != "term")
            term, place = _literal(definition.term), _literal(cite(definition.provision.address))
            return f"**{term}**, {place}\n\n{_literal(meaning)}"
        case Named():
            return _name(source, symbol.key)


def _provision(document: Document, provision: Provision, with_list: bool) -> str:
    items = [f"{each.marker.text} {each.text[:160]}" for each in children(document, provision) if with_list]
    items[_MOST_ITEMS:] = ["…"] if len(items) > _MOST_ITEMS else []
    paragraphs = [f"**{_literal(cite(provision.address))}** {_literal(provision.text)}", *map(_literal, items)]
    return "\n\n".join(paragraphs)


def _name(source: Source, key: str) -> str:
    declaration = source.declarations.get(key)
    if not declaration:
        return ""
    margin = declaration.lines[0].column
    code = "\n".join(" " * (line.column - margin) + line.text for line in declaration.lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    rules = [
        cite(statement.address)
        for statement, token in name_tokens(source, key)
        if statement.keyword in ("rule", "table", "require") and token is source.scan(statement).tokens[1]
    ]
    where = f"Declared in {cite(declaration.address)}."
    where += f" Decided by {listed(list(dict.fromkeys(rules)))}." if rules else ""
    return f"{fence}ord\n{code}\n{fence}\n\n{_literal(where)}"


def _literal(words: str) -> str:
    return as_markdown(words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…")

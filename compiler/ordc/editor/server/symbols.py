"""The provision, term or name under the cursor: what it means, where it is defined, and where it is used."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ordc.base.diagnostics import Span, cite
from ordc.base.words import as_markdown, listed
from ordc.editor.edits import encloses
from ordc.editor.references import Reference, as_within, references, within
from ordc.editor.server import names
from ordc.editor.server.names import Named
from ordc.editor.source import Source
from ordc.text.document.addresses import between, children
from ordc.text.document.definitions import Definition, singular
from ordc.text.document.model import Document, Provision, Statement, Target
from ordc.text.document.passages import Passage

_LONGEST_QUOTE = 900
_MOST_ITEMS = 8
_ELSEWHERE = {
    "missing": "There is no such provision.",
    "outside": "This is in the same code, but not in this source.",
    "external": "This is in another body of law.",
}


class Place(NamedTuple):
    source: Source
    span: Span


@dataclass(frozen=True, slots=True)
class Cited:
    span: Span
    provisions: tuple[tuple[Source, Provision], ...]
    remark: str = ""


@dataclass(frozen=True, slots=True)
class DefinedTerm:
    span: Span
    owner: Source
    definition: Definition


@dataclass(frozen=True, slots=True)
class Used:
    """Another source, as `uses:` or `under` names it."""

    span: Span
    source: Source


Symbol = Cited | Named | DefinedTerm | Used


def symbol_at(source: Source, cursor: Span) -> Symbol | None:
    statement = source.statement_at(cursor.line)
    for name, _ in names.named_in(source, statement) if statement else ():
        if encloses(name.span, cursor):
            return name
    for used in _used(source, statement):
        if encloses(used.span, cursor):
            return used
    for provision in source.document.provisions:
        if encloses(provision.marker.span, cursor):
            return Cited(provision.marker.span, ((source, provision),))
    for reference in references(source, line=cursor.line):
        if encloses(reference.span, cursor):
            return _cited(source, reference, cursor)
    for citation in source.citations:
        if encloses(citation.span, cursor):
            return Cited(citation.span, (), _ELSEWHERE.get(citation.status, ""))
    return _term_at(source, cursor)


def _used(source: Source, statement: Statement | None) -> Iterator[Used]:
    for token in source.scan(statement).tokens if statement else ():
        yield from (Used(token.span, each) for each in source.others if (token.type, token.text) == ("SOURCE", each.id))
    if source.code:
        yield from (Used(span, each) for each, span in source.code.used_by(source))


def _cited(source: Source, reference: Reference, cursor: Span) -> Cited:
    if reference.meant:
        meant = tuple(found for address in reference.meant for found in _at_address(source, address))
        return Cited(reference.span, meant, f"An erratum reads this as {listed([*map(cite, reference.meant)])}.")
    under = [each for each in (*reference.targets, *reference.parents) if encloses(each.span, cursor)]
    targets = under or reference.targets
    provisions = tuple(found for target in targets for found in _targeted(source, target))
    remark = "" if provisions else _ELSEWHERE.get(targets[0].status, "")
    return Cited(under[0].span if under else reference.span, provisions, remark)


def _at_address(source: Source, address: str) -> list[tuple[Source, Provision]]:
    found = (
        (each, each.document.by_address.get(address.removeprefix(f"{each.id}:"))) for each in (source, *source.others)
    )
    return [(each, provision) for each, provision in found if provision][:1]


def _targeted(source: Source, target: Target) -> list[tuple[Source, Provision]]:
    if target.provision:
        return [(source, source.document.by_address[target.provision])]
    found = ((each, each.document.by_address.get(within(each.document, target))) for each in source.others)
    return [(each, provision) for each, provision in found if provision]


def _term_at(source: Source, cursor: Span) -> DefinedTerm | None:
    """The longest. Of two as long, the source's own."""
    here = [each for each in source.reading.passages if each.lines[0].number <= cursor.line <= each.lines[-1].number]
    defined = [(owner, each) for owner in ((source, *source.others) if here else ()) for each in owner.reading.terms]
    found = [
        DefinedTerm(span, owner, each) for owner, each in defined for words in here for span in _uses_in(words, each)
    ]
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


def defined_at(source: Source, symbol: Symbol) -> list[Place]:
    match symbol:
        case Cited():
            return [Place(owner, provision.marker.span) for owner, provision in symbol.provisions]
        case DefinedTerm():
            return [Place(symbol.owner, symbol.definition.span)]
        case Used():
            return [Place(symbol.source, Span(1, 1, 1, 1))]
        case Named():
            found = names.declared(source, symbol)
            return [Place(owner, span) for owner, line in found for span in names.declaring(owner, line, symbol)]


def used_at(source: Source, symbol: Symbol) -> list[Place]:
    """Everywhere but where it is defined."""
    match symbol:
        case Cited():
            found = [Place(each, span) for each in source.related for span in _citing(each, symbol)]
        case DefinedTerm():
            found = [Place(each, span) for each in source.related for span in _saying(each, symbol)]
        case Used():
            naming = ((each, used) for each in source.related for used in _used(each, None))
            found = [Place(each, used.span) for each, used in naming if used.source.place == symbol.source.place]
        case Named():
            found = [Place(use.source, use.token.span) for use in names.uses(source, symbol)]
    own = defined_at(source, symbol)
    return [
        each
        for each in dict.fromkeys(found)
        if not any(at.source.place == each.source.place and encloses(at.span, each.span) for at in own)
    ]


def _sees(source: Source, owner: Source) -> bool:
    return any(each.place == owner.place for each in (source, *source.others))


def _citing(source: Source, symbol: Cited) -> Iterator[Span]:
    for owner in dict.fromkeys(each for each, _ in symbol.provisions if _sees(source, each)):
        wanted = {provision.address for each, provision in symbol.provisions if each is owner}
        for reference in references(source):
            reference = reference if owner.place == source.place else as_within(owner.document, reference)
            if not wanted.isdisjoint(_covered(owner.document, reference)):
                yield reference.span


def _saying(source: Source, term: DefinedTerm) -> Iterator[Span]:
    """A source that defines the same term for itself does not use this one."""
    has_its_own = source.place != term.owner.place and any(
        each.term.casefold() == term.definition.term.casefold() for each in source.reading.terms
    )
    for passage in source.reading.passages if _sees(source, term.owner) and not has_its_own else ():
        yield from _uses_in(passage, term.definition)


def _covered(document: Document, reference: Reference) -> Iterator[str]:
    if reference.meant:
        yield from reference.meant
        return
    yield from (target.provision for target in reference.targets)
    for index in reference.range_ends:
        first, last = (document.by_address.get(target.provision) for target in reference.targets[index - 1 : index + 1])
        if first and last:
            yield from (provision.address for provision in between(document, first, last))


def explained(source: Source, symbol: Symbol) -> str:
    """In Markdown."""
    match symbol:
        case Cited():
            alone = len(symbol.provisions) == 1
            quotes = [_provision(source, *each, alone) for each in symbol.provisions[:_MOST_ITEMS]]
            return "\n\n".join(filter(None, [_literal(symbol.remark), *quotes]))
        case DefinedTerm(owner=owner, definition=definition):
            own = [owner.reading.passages[index] for index in definition.passages]
            meaning = " ".join(passage.text for passage in own if passage.kind != "term")
            place = _literal(_where(source, owner, definition.provision.address))
            return f"**{_literal(definition.term)}**, {place}\n\n{_literal(meaning)}"
        case Used(source=used):
            return f"**{_literal(used.document.setting('ordinance'))}**, {_literal(Path(used.path).name)}"
        case Named():
            return "\n\n".join(_name(source, symbol, *each) for each in names.declared(source, symbol)[:1])


def _where(here: Source, owner: Source, address: str) -> str:
    return cite(address) + ("" if owner.place == here.place else f" of {Path(owner.path).name}")


def _provision(here: Source, owner: Source, provision: Provision, with_list: bool) -> str:
    items = [f"{each.marker.text} {each.text[:160]}" for each in children(owner.document, provision) if with_list]
    items[_MOST_ITEMS:] = ["…"] if len(items) > _MOST_ITEMS else []
    heading = _literal(_where(here, owner, provision.address))
    return "\n\n".join([f"**{heading}** {_literal(provision.text)}", *map(_literal, items)])


def _name(here: Source, name: Named, owner: Source, declaration: Statement) -> str:
    margin = declaration.lines[0].column
    code = "\n".join(" " * (line.column - margin) + line.text for line in declaration.lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    uses = names.uses(here, name) if declaration.keyword in ("outcome", "require") else ()
    rules = [_where(here, use.source, use.statement.address) for use in uses if _decides(use)]
    where = f"Declared in {_where(here, owner, declaration.address)}."
    where += f" Decided by {listed(list(dict.fromkeys(rules)))}." if rules else ""
    return f"{fence}ord\n{code}\n{fence}\n\n{_literal(where)}"


def _decides(use: names.Use) -> bool:
    """Whether the name is the outcome that its line gives a value. A table may have several."""
    before = use.source.scan(use.statement).tokens[1:]
    before = before[: before.index(use.token)]
    is_first = all(each.type == "NAME" or each.text in (",", "the") for each in before)
    return use.statement.keyword in ("rule", "table", "require") and is_first


def _literal(words: str) -> str:
    return as_markdown(words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…")

"""What could be typed next. Inside a formal line the parser says what kinds of thing fit."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from ordc.base.diagnostics import Span
from ordc.editor.code import source_files
from ordc.editor.source import Source
from ordc.front.lowering.declarations import VERDICTS
from ordc.front.syntax.declared import declared_item, declared_name, declared_units
from ordc.front.syntax.lexer import Lexeme
from ordc.front.syntax.parser import lark_parser, phrases
from ordc.graph.nodes import Decision, Fact
from ordc.graph.units import UNITS
from ordc.graph.values import DAY_NAMES, key_of
from ordc.text.document.addresses import section_of
from ordc.text.document.blocks import KEYWORDS, split_blocks
from ordc.text.document.header import SETTINGS
from ordc.text.document.model import RULE_KEYWORDS, Line, Statement

Kind = Literal["name", "choice", "unit", "address", "keyword"]

_CURSOR = "\0"
_TOKENS_BACK = 5
"""A half-typed name or phrase may have been read as this many tokens."""
_CITING = re.compile(
    r'(?:(?P<full>§+ ?|\b[Ss]ections? |" means |" in )|\b(?:[Ss]ubsection|[Pp]aragraph)s? )(?P<typed>[\w.()\[\]-]*)$'
)
_OUTCOMES = ("outcome", "require")
_GIVEN = ("fact", "list")
_DAYS = (*map(str.capitalize, DAY_NAMES), "weekday", "business day", "holiday")
_NAMES_AFTER = {
    "rule:": ("outcome",), "table:": ("outcome",), "require:": ("require",), "gap:": _OUTCOMES, "expect": _OUTCOMES,
    "about:": _OUTCOMES, "given": _GIVEN, "needs": _GIVEN, "fact:": (), "define:": (), "outcome:": (), "list:": (),
    "for all": ("list",), "number of": ("list",), "are any": ("list",), "are no": ("list",),
}  # fmt: skip


class Offer(NamedTuple):
    kind: Kind
    text: str
    detail: str = ""


def completions(source: Source, cursor: Span) -> list[tuple[Span, Offer]]:
    """Each with the stretch of the line that it takes the place of."""
    line = source.document.lines[cursor.line - 1]
    typed = line[: cursor.column - 1]
    if typed.lstrip().startswith("#"):
        return []
    block = split_blocks([*source.document.lines[: cursor.line - 1], typed + _CURSOR])[-1]
    opened = [each.address for each in source.document.provisions if each.marker.number <= cursor.line]
    here = opened[-1] if opened else ""
    margin = len(typed) - len(typed.lstrip())
    labels = SETTINGS if block.keyword == "ordinance" and len(block.lines) > 1 else KEYWORDS
    groups = [(margin, [Offer("keyword", f"{label}:") for label in labels])]
    if block.keyword in RULE_KEYWORDS:
        last = replace(block.lines[-1], text=block.lines[-1].text.removesuffix(_CURSOR).rstrip())
        lines = (*block.lines[:-1], last) if last.text else tuple(block.lines[:-1])
        groups = list(_in_formal(source, Statement(block.keyword, lines, here), Line(cursor.line, 1, typed)))
    elif block.keyword == "ordinance" and (using := re.match(r' *uses: *(?:"[^"]*",? *)*', typed)):
        files = (each.name for each in source_files(Path(source.path).parent) if each.name != Path(source.path).name)
        groups = [(using.end(), [Offer("choice", f'"{name}"') for name in files])]
    elif citing := _CITING.search(typed):
        groups = [(citing.start("typed"), list(_addresses(source, here, relative=not citing["full"])))]
    found: dict[str, tuple[Span, Offer]] = {}
    for start, offers in groups:
        begun = typed[start:].casefold()
        for offer in offers:
            whole = offer.text.casefold()
            if whole != begun and whole.startswith(begun):
                closes = offer.kind == "choice" and bool(begun) and line[len(typed) :].startswith('"')
                span = Span(cursor.line, start + 1, cursor.line, cursor.column + closes)
                found.setdefault(offer.text, (span, offer))
    return list(found.values())


def _in_formal(source: Source, statement: Statement, typed: Line) -> Iterator[tuple[int, list[Offer]]]:
    """For each place where what is being typed may have begun, all that can stand there."""
    tokens = source.scan(statement).tokens
    parser = lark_parser().parse_interactive()
    for count in range(len(tokens) + 1):
        before = tokens[count - 1].span if count else None
        end = before.end_column - 1 if before and before.end_line == typed.number else 0
        start = len(typed.text) - len(typed.text[end:].lstrip())
        is_here = count == len(tokens) or tokens[count].span.line == typed.number
        touches = start == end and typed.text[end - 1 : end] not in ("(", "")
        if is_here and count + _TOKENS_BACK >= len(tokens) and not (touches and start == len(typed.text)):
            accepted = parser.choices()  # type: ignore[no-untyped-call]
            yield start, list(_offers(source, statement, tokens[:count], accepted))
        if count < len(tokens):
            parser.parser_state.feed_token(tokens[count])  # type: ignore[arg-type]
    if len(statement.lines) > 1 and statement.lines[-1].number == typed.number and tokens[-1].type == "TEXT":
        # Free words run on over lines, but a new line may as well start a clause.
        shorter = replace(statement, lines=statement.lines[:-1])
        yield from _in_formal(source, shorter, typed) if source.scan(shorter).formal else ()


def _offers(source: Source, statement: Statement, read: Sequence[Lexeme], accepted: Collection[str]) -> Iterator[Offer]:
    if "STRING" in accepted:
        yield from _choices(source, statement, read)
    if "NAME" in accepted:
        yield from _names(source, statement, read)
    if "ITEM" in accepted:
        lists = (each for _, each in source.names.values() if each.keyword == "list")
        yield from (Offer("name", declared_item(each), each.lines[0].text) for each in lists)
    if "SOURCE" in accepted:
        key = key_of(read[-1].text)
        yield from (Offer("keyword", f"under {each.id}") for each in source.others if key in each.declarations)
    if "DAY" in accepted:
        yield from (Offer("keyword", f"a {day}") for day in _DAYS)
    if "UNIT" in accepted:
        statements = (each for seen in (source, *source.others) for each in seen.document.statements)
        own = [spelling for each in statements for spelling in declared_units(each)]
        yield from (Offer("unit", spelling) for spelling in (*own, *UNITS) if spelling != "$")
    if "ADDRESS" in accepted and "NAME" not in accepted:
        yield from _addresses(source, statement.address, relative=statement.keyword != "example")
    spelled = (phrases().get(terminal, "") for terminal in accepted)
    yield from (Offer("keyword", phrase) for phrase in sorted(spelled) if re.search("[a-z]", phrase))


def _names(source: Source, statement: Statement, read: Sequence[Lexeme]) -> Iterator[Offer]:
    lead = next((each.text for each in reversed(read) if each.type != "NAME" and each.text not in (",", "the")), "")
    kinds = ("fact",) if _given_rows(statement, read) == 1 else _NAMES_AFTER.get(lead, ("fact", "define", *_OUTCOMES))
    for _, declaration in source.names.values():
        if declaration.keyword in kinds:
            yield Offer("name", declared_name(declaration)[0], declaration.lines[0].text)


def _given_rows(statement: Statement, read: Sequence[Lexeme]) -> int:
    """How many rows of an example's table have been begun, if the cursor is in one."""
    clause = takewhile(lambda token: token.text not in ("given", "expect"), reversed(read))
    return sum(token.type == "ROW" for token in clause) if statement.keyword == "example" else 0


def _of_cell(statement: Statement, read: Sequence[Lexeme]) -> list[Lexeme]:
    """The heading over this cell of an example's table."""
    rows = [place for place, token in enumerate(read) if token.type == "ROW"][-_given_rows(statement, read) :]
    column = sum(token.type == "CELL" for token in read[rows[-1] :])
    heading = read[rows[0] : rows[1]] if len(rows) > 1 else []
    return [each for at, each in enumerate(heading) if sum(token.type == "CELL" for token in heading[:at]) == column]


def _choices(source: Source, statement: Statement, read: Sequence[Lexeme]) -> Iterator[Offer]:
    """Those of the name last mentioned; in a table's row or legend, those of its keys and its outcome."""
    if statement.keyword in ("fact", "outcome") and not any(each.text in ("assume:", "choice:") for each in read):
        return
    if read[-1].type == "ITEM":
        return
    is_in_table = any(token.type == "ROW" or token.text == "means" for token in read) and statement.keyword == "table"
    near = _of_cell(statement, read) if _given_rows(statement, read) else read
    names = [key_of(token.text) for token in near if token.type == "NAME"]
    for key in names if is_in_table else names[-1:]:
        if key not in source.names:
            continue
        owner, declaration = source.names[key]
        tokens = owner.scan(declaration).tokens
        choices = [token.text for token in tokens if token.type == "STRING"]
        if declaration.keyword == "require":
            choices = [f'"{verdict}"' for verdict in VERDICTS]
        elif any(token.text == "a checklist" for token in tokens):
            choices = list(_items(owner, key))
        elif any(token.text.startswith("one of the printed") for token in tokens):
            choices = _as_printed(source, key)
        yield from (Offer("choice", choice, declared_name(declaration)[0]) for choice in choices)


def _as_printed(source: Source, key: str) -> list[str]:
    """Only the compiler can tell which of a printed table's cells are choices."""
    nodes = source.code.compilation.program.nodes if source.code else ()
    named = (node for node in nodes if isinstance(node, Fact | Decision) and key_of(node.name) == key)
    return [f'"{choice}"' for node in named for choice in node.type.choices]


def _items(source: Source, checklist: str) -> Iterator[str]:
    for statement in source.document.statements:
        if statement.keyword == "rule" and key_of(statement.text).startswith(f"rule_{checklist}_includes"):
            formal = source.scan(statement).formal
            for written in formal.all("includes") if formal else ():
                yield from (f'"{item.text}"' for item in written.items)


def _addresses(source: Source, here: str, *, relative: bool) -> Iterator[Offer]:
    document = source.document
    section = document.by_address.get(section_of(document, here))
    for provision in document.provisions[section.index + 1 : section.end] if section and relative else ():
        yield Offer(
            "address",
            provision.address.removeprefix(section.address if section else "").lstrip("."),
            provision.text[:80],
        )
    for each in (source, *source.others):
        yield from (Offer("address", provision.address, provision.text[:80]) for provision in each.document.provisions)

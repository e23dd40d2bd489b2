"""Parses every formal line of a document."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import product
from typing import Any

from lark import Lark, Token

from ordc.base.diagnostics import Diagnostic, SourceError
from ordc.base.limits import MAX_NESTING, MAX_TABLE_CELLS
from ordc.front.syntax import messages
from ordc.front.syntax.builder import TreeBuilder
from ordc.front.syntax.declared import declared_item, declared_name, declared_units
from ordc.front.syntax.first_reading import first_tokens
from ordc.front.syntax.further_units import further_units
from ordc.front.syntax.lexer import Lexeme, Scanner, Vocabulary
from ordc.front.syntax.phrases import Phrases
from ordc.front.syntax.synonyms import SYNONYMS
from ordc.front.syntax.tables import advance, load
from ordc.front.syntax.tree import Expression, Formal, Name, Quantity, Row, Unread, Word, bare, children
from ordc.graph.units import UNITS
from ordc.graph.values import DAY_NAMES
from ordc.text.document.model import RULE_KEYWORDS, Line, Statement


@dataclass(frozen=True, slots=True)
class Parsed:
    formals: tuple[Formal, ...]
    failed: tuple[Statement, ...]
    """The lines that did not parse. Later stages keep quiet about what these might have said."""
    diagnostics: tuple[Diagnostic, ...]
    vocabularies: tuple[Vocabulary, ...] = ()
    """What each source was read with."""


def parse(statements: Iterable[Statement], vocabulary: Vocabulary) -> Parsed:
    statements = [statement for statement in statements if statement.keyword in RULE_KEYWORDS]
    formals, failed = [], []
    diagnostics: list[Diagnostic] = []
    for statement in statements:
        try:
            if fault := declared_name(statement)[1]:
                raise SourceError([fault])
            formal = parse_statement(statement, vocabulary, lark_parser())
            formals.append(Formal(formal.span, formal.keyword, statement.address, formal.name, formal.clauses))
        except SourceError as error:
            failed.append(statement)
            diagnostics += error.diagnostics
    return Parsed(tuple(formals), tuple(failed), tuple(diagnostics), (vocabulary,))


def vocabulary_of(statements: Iterable[Statement], sources: Iterable[str] = ()) -> Vocabulary:
    """`sources` are the ids that may follow `under`."""
    statements = list(statements)
    vocabulary = Vocabulary(_phrase_trie(), Phrases(), Phrases(), Phrases(), Phrases(), _day_trie(), Phrases())
    # A dollar sign goes before its number, so the grammar has it as a sign.
    for spelling in (*(UNITS.keys() - {"$"}), *(each for line in statements for each in declared_units(line))):
        vocabulary.units.add(spelling, "")
        vocabulary.first_units.add(spelling, "")
    for spelling in further_units(statements):
        vocabulary.units.add(spelling, "")
    for id in sources:
        vocabulary.sources.add(f"under {id}", id)
    for statement in statements:
        if name := declared_name(statement)[0]:
            vocabulary.names.add(name, "")
        if item := declared_item(statement):
            vocabulary.items.add(item, "")
    return vocabulary


def parse_statement(statement: Statement, vocabulary: Vocabulary, lark: Lark, read: list[Lexeme] | None = None) -> Any:
    """Raises `SourceError` at the first thing that does not fit. `read` collects the tokens up to there."""
    read = [] if read is None else read
    if statement.keyword == "table" and _count_cells(statement) > MAX_TABLE_CELLS:
        message = f"this table has over {MAX_TABLE_CELLS:,} cells"
        raise SourceError([Diagnostic("too-large", message, statement.lines[0].span, statement.address, "split it")])
    parser = lark.parse_interactive()
    state, depth, is_deep = parser.parser_state, 0, False
    tokens = first_tokens(statement, vocabulary)
    for lexeme in tokens or _scanned(statement, vocabulary, state, read):
        if tokens:
            # Lark needs only a token's type, and ours is cheaper to make than its own.
            state.feed_token(lexeme)  # type: ignore[arg-type]
        read.append(lexeme)
        depth = 0 if lexeme.fault else depth + (lexeme.type == "LPAR") - (lexeme.type == "RPAR")
        is_deep = is_deep or depth > 1 or len(state.state_stack) > MAX_NESTING // 4
        if depth > MAX_NESTING or len(state.state_stack) > 5 * MAX_NESTING:
            raise _too_deep(statement)
    tree = parser.feed_token(Token("$END", ""))
    if is_deep and len(read) > MAX_NESTING and isinstance(tree, Formal) and _depth(tree) > MAX_NESTING + 1:
        raise _too_deep(statement)
    return tree


def _scanned(statement: Statement, vocabulary: Vocabulary, state: Any, read: list[Lexeme]) -> Iterator[Lexeme]:
    """Each token in today's words, once the parser has taken it. The caller adds it to `read`."""
    scanner, fits = Scanner(statement, vocabulary), partial(_fits, state)
    cell: tuple[list[Any], list[Any], int] | None = None
    while True:
        accepted = state.parse_conf.states[state.position]
        lexeme = scanner.next(accepted, fits)
        if not fits(lexeme.type if lexeme else "$END"):
            fault = messages.explain(statement, read, lexeme, list(filter(fits, accepted)), phrases())
            # A cell that is no expression may be a choice without its quotes. Only its column's type can tell.
            if not cell or not (lexeme := scanner.cell_again()):
                raise SourceError([fault])
            state.state_stack[:], state.value_stack[:] = cell[:2]
            del read[cell[2] :]
            lexeme.fault, cell = fault, None
        if not lexeme:
            return
        state.feed_token(lexeme)
        yield lexeme
        if lexeme.type in ("ROW", "CELL"):
            scanner.begin_cell()
            cell = (state.state_stack[:], state.value_stack[:], len(read))
        elif cell and lexeme.span.line > read[cell[2] - 1].span.line:
            cell = None


def parse_cell(text: str, line: int, vocabulary: Vocabulary) -> Expression | None:
    """The words of a printed cell, if they are an expression. Its columns count from the first of them."""
    lines = (Line(line - 1, 1, "table: it by today"), Line(line, -1, f"| {text} |"))
    try:
        row: Row | None = parse_statement(Statement("table", lines, ""), vocabulary, lark_parser()).get("row")
    except SourceError:
        return None
    return None if not row or len(row.cells) > 1 or isinstance(row.cells[0], Unread) else row.cells[0]


def _count_cells(statement: Statement) -> int:
    """Those of a table that hold values, near enough to refuse it without reading them."""
    rows = [line.text.rstrip("|").count("|") for line in statement.lines[1:] if line.text.startswith("|")]
    keys = statement.lines[0].text.rpartition(" by ")[2].count(",") + 1
    return sum(max(0, cells - max(1, keys - 1)) for cells in rows[keys > 1 :])


def _fits(state: Any, terminal: str) -> bool:
    return not terminal.islower() and advance(state.parse_conf, state.state_stack[:], terminal)


def _depth(formal: Formal) -> int:
    deepest, pending = 0, [(formal, 0)]
    while pending:
        part, depth = pending.pop()
        deepest = max(deepest, depth)
        for child in children(part):
            is_level = (
                isinstance(child, Expression) and child is bare(child) and not isinstance(child, Word | Name | Quantity)
            )
            pending.append((child, depth + is_level))
    return deepest


def _too_deep(statement: Statement) -> SourceError:
    message = f"this {statement.keyword}: line is nested more than {MAX_NESTING} levels deep"
    help = "name some of its parts with define: lines"
    return SourceError([Diagnostic("too-deep", message, statement.lines[0].span, statement.address, help)])


@cache
def lark_parser(*, bare: bool = False) -> Lark:
    """A `bare` parser gives Lark's own trees."""
    return load("ord", transformer=None if bare else TreeBuilder())


@cache
def phrases() -> Mapping[str, str]:
    """The grammar's phrases and signs, by the names of their terminals."""
    return {terminal.name: terminal.pattern.value for terminal in lark_parser().terminals}


@cache
def _phrase_trie() -> Phrases:
    trie = Phrases()
    for terminal, phrase in phrases().items():
        for wording in (phrase, *SYNONYMS.get(phrase, ())):
            trie.add(wording, f"{terminal} {phrase}")
    return trie


@cache
def _day_trie() -> Phrases:
    kinds = {day: day for day in (*DAY_NAMES, "weekday", "weekend", "business day", "holiday")}
    kinds |= {"weekend day": "weekend", "working day": "business day", "legal holiday": "holiday"}
    trie = Phrases()
    for (words, kind), form in product(kinds.items(), ("{}", "{}s", "a {}", "on {}", "on {}s", "on a {}", "from {}")):
        trie.add(form.format(words), kind)
    return trie

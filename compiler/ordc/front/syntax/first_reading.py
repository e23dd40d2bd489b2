"""Reads a line with the first release's words alone, so that no later word takes over a name or a unit."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import replace
from functools import cache
from typing import Any

from ordc.front.syntax.lexer import STRAY, Lexeme, Scanner, Vocabulary
from ordc.front.syntax.phrases import Phrases
from ordc.front.syntax.tables import advance, load
from ordc.text.document.model import Statement

_SYNONYMS = """if; notwithstanding; include; plus; minus; times; multiplied by; divided by; exceeds; is greater than;
    is in excess of; is fewer than; does not exceed; is not more than; is no more than; is not greater than;
    is no greater than; is not less than; is no less than; is not fewer than; is no fewer than; or greater; or fewer;
    for every; for every full; or part thereof; or portion thereof; , but not more than; , but no more than;
    , not to exceed; , but not less than; , but no less than; , whichever is more; , whichever is larger;
    , whichever is later; , whichever is smaller; , whichever is earlier; a distance in; a height in; a width in;
    a depth in; a percentage; an amount of money; an amount in dollars"""
"""Like `grammar/first.lark`, these never change."""


def first_tokens(statement: Statement, vocabulary: Vocabulary) -> list[Lexeme] | None:
    """Nothing, unless the whole line can be read so."""
    tables, phrases, renamed = _first_words(vocabulary.phrases)
    scanner = _FirstScanner(statement, replace(vocabulary, phrases=phrases, units=vocabulary.first_units))
    stack, tokens = [tables.start_state], []
    while token := scanner.next(tables.states[stack[-1]], bool):
        if not advance(tables, stack, token.type):
            return None
        token.type = renamed.get(token.type, token.type)
        tokens.append(token)
    return tokens if advance(tables, stack, "$END") else None


@cache
def _first_words(todays: Phrases) -> tuple[Any, Phrases, dict[str, str]]:
    """The tables, the phrases, and today's name for each terminal."""
    lark = load("first")
    terminals = {terminal.pattern.value: terminal.name for terminal in lark.terminals}
    phrases, renamed = Phrases(), {}
    for wording in (*terminals, *_SYNONYMS.split(";")):
        terminal, _, phrase = todays.meaning(wording).partition(" ")
        phrases.add(wording, f"{terminals[phrase]} {phrase}")
        renamed[terminals[phrase]] = terminal
    return lark.parse_interactive().parser_state.parse_conf, phrases, renamed


class _FirstScanner(Scanner):
    def _known(self, accepted: Container[str], fits: Callable[[str], bool], start: int) -> Lexeme | None:
        for end, meaning in self._vocabulary.phrases.matches(self._pieces, self._at):
            terminal, _, phrase = meaning.partition(" ")
            if terminal in accepted:
                return self._longest(accepted, start, end, terminal, phrase)
        return self._longest(accepted, start, self._at, "", "")

    def _unknown(self, accepted: Container[str], start: int) -> Lexeme:
        return self._take(STRAY, self._at + 1) if self._is_word(self._at) else super()._unknown(accepted, start)

    def _is_stray_word(self, at: int) -> bool:
        return False

    def _is_bare_or(self, at: int) -> bool:
        return self._pieces[at] == "or" and self._reach(self._vocabulary.phrases, at) == at + 1

"""Rewrites a faulty formal line in each way that might mend it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from ordc.base.diagnostics import SourceError
from ordc.front.corrections import habits
from ordc.front.syntax.declared import declared_item, declared_name
from ordc.front.syntax.lexer import Lexeme, Vocabulary
from ordc.front.syntax.parser import lark_parser, parse_statement
from ordc.front.syntax.phrases import PIECE, Phrases
from ordc.front.syntax.tree import Formal
from ordc.text.document.model import Line, Statement

_LONGEST_LINE = 300
_FREE_WORDS = re.compile(r"(?!(?:assume|default|question|usually|legend|footnote):)[a-z ]+:")
_BEFORE_A_CHOICE = ("is", "not", "of", "or", "nor", "neither", "in", "than", "includes", "include", ",", ":")
_OWNER = re.compile("<(list|fact) of (.)>")


class Guesser:
    def __init__(self, statements: Sequence[Statement], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        lists = {item.casefold(): declared_name(each)[0] for each in statements if (item := declared_item(each))}
        self._owners: dict[str, dict[str, str]] = {"list": lists, "fact": {}}
        self._choices = Phrases()
        self._mended: dict[tuple[str, bool, bool], tuple[str, dict[int, str]]] = {}
        for statement in statements:
            name = declared_name(statement)[0]
            if name and (each := re.search(", for each ([^,]+)", statement.lines[0].text)):
                lists.setdefault(name.casefold(), lists.get(each[1].casefold(), ""))
            for quoted in re.findall('"[^"]+"', statement.text) if statement.keyword in ("fact", "outcome") else ():
                self._choices.add(quoted[1:-1], quoted)
                # A choice that two facts have points to neither.
                self._owners["fact"][quoted.casefold()] = name * (quoted.casefold() not in self._owners["fact"])

    def guesses(self, statement: Statement) -> Iterator[tuple[Statement, Formal]]:
        """Other wordings that parse and use only declared names, the likeliest first."""
        seen = {statement.lines}
        for lines in self._rewritings(statement.lines):
            if lines not in seen:
                seen.add(lines)
                if formal := self._read(guess := replace(statement, lines=lines)):
                    yield guess, formal

    def _rewritings(self, lines: Sequence[Line]) -> Iterator[tuple[Line, ...]]:
        for possible in ([], *([habit] for habit in habits.POSSIBLE)):
            for way in product((False, True), repeat=2):
                rewritten, in_words = [], False
                for line in lines:
                    # A question or a hint may run on over the lines below it.
                    if line is not lines[0] and re.match(r"[a-z ]+:|\|", line.text):
                        in_words = bool(_FREE_WORDS.match(line.text))
                    is_kept = in_words or len(line.text) > _LONGEST_LINE or line.text.startswith(("example:", "claim:"))
                    text = line.text if is_kept else self._rewritten(line.text, possible, *way)
                    rewritten.append(replace(line, text=text))
                yield tuple(rewritten)

    def _rewritten(self, text: str, possible: list[habits.Habit], before_names: bool, quoting: bool) -> str:
        if (text, before_names, quoting) not in self._mended:
            masked, meanings = self._masked(_apply(habits.BEFORE_NAMES * before_names, text), quoting)
            self._mended[text, before_names, quoting] = _apply(habits.CERTAIN, masked), meanings
        mended, meanings = self._mended[text, before_names, quoting]
        mended = _apply(possible, mended)
        mended = _OWNER.sub(lambda at: self._owners[at[1]].get(meanings.get(ord(at[2]), "").casefold(), "?"), mended)
        return mended.translate(meanings)

    def _masked(self, text: str, quoting: bool) -> tuple[str, dict[int, str]]:
        """With one character for each name, item and choice. With `quoting`, a choice need not be in quotes."""
        matches = list(PIECE.finditer(text))
        pieces = [match[0].casefold() for match in matches]
        vocabulary = self._vocabulary
        characters: dict[str, int] = {}
        masked, taken, at = "", 0, pieces.index(":") + 1 if re.match("[a-z ]+:", text) else 0
        while at < len(pieces):
            kinds = [(habits.NAMES, vocabulary.names), (habits.ITEMS, vocabulary.items)]
            kinds += [(habits.CHOICES, self._choices)] * (quoting and pieces[at - 1] in _BEFORE_A_CHOICE)
            found = [(*first, kind) for kind, known in kinds for first in known.matches(pieces, at)[:1]]
            found += [(at + 1, "", habits.CHOICES)] * (matches[at].lastgroup == "STRING")
            end, words, kind = max(found, key=lambda each: each[0], default=(at + 1, "", None))
            is_unit = at and matches[at - 1].lastgroup == "NUMBER" and vocabulary.units.matches(pieces, at)
            if kind and not is_unit:
                words = words or text[matches[at].start() : matches[end - 1].end()]
                masked += text[taken : matches[at].start()] + chr(characters.setdefault(words, kind[len(characters)]))
                taken = matches[end - 1].end()
            at = end
        return masked + text[taken:], {character: words for words, character in characters.items()}

    def _read(self, statement: Statement) -> Formal | None:
        tokens: list[Lexeme] = []
        try:
            formal: Formal = parse_statement(statement, self._vocabulary, lark_parser(), tokens)
        except SourceError:
            return None
        known = {"NAME": self._vocabulary.names, "UNIT": self._vocabulary.units, "ITEM": self._vocabulary.items}
        own = (declared_name(statement)[0], "verdict")
        for token in tokens:
            if token.type == "ROW":
                break
            if token.type in known and token.text not in own and not known[token.type].holds(token.text):
                return None
        return replace(formal, address=statement.address)


def _apply(known: Iterable[habits.Habit], text: str) -> str:
    for pattern, mended in known:
        text = pattern.sub(mended, text) if pattern.search(text) else text
    return text

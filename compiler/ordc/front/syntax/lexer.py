"""Makes the tokens of one formal line, asking the parser at each step what it can accept."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container
from dataclasses import dataclass
from itertools import accumulate

from ordc.base.diagnostics import Diagnostic, Span
from ordc.front.syntax.numbers import number_at, ordinal_at
from ordc.front.syntax.phrases import FOR_EACH_FROM, PIECE, TIME, YEARLY, Phrases
from ordc.front.syntax.synonyms import IDIOMS
from ordc.graph.literals import VULGAR
from ordc.text.document.model import RULE_KEYWORDS, TEXT_KEYWORDS, Statement
from ordc.text.document.syntax import pattern

STRAY = "STRAY"
"""The type of a token that the parser cannot accept."""

_ADDRESS = re.compile(pattern("address"))
_APPLIES = re.compile(r"\s+(?:applies|does\s+not\s+apply)\b")
_LOOKS_LIKE_ADDRESS = re.compile(r"[\d(\[§]|^\w{1,4}\.?$|\s")
_FRACTION = re.compile(r"(?:\d+ )?\d+/\d+(?![.,]?\d)")
_MEASURED = re.compile(
    r" +(?:in +(?:height|width|length|depth|area|size|diameter)|high|tall|wide|long|deep|thick|old)\b"
)
"""After a unit these add nothing, as in "10 feet wide"."""
_CLAUSE_KEYWORDS = {"ask", "assume", "judged by", "label", "about", "by", *RULE_KEYWORDS, *TEXT_KEYWORDS} - {"list"}
_NEXT_CLAUSE = re.compile(rf"\n(?i:{'|'.join(sorted(_CLAUSE_KEYWORDS))}) ?:")
# A misspelt `assume:` must not pass for more of the question.
_AFTER_QUESTION = re.compile(rf"{_NEXT_CLAUSE.pattern}|\n(?:(?:[a-z]+ )?[a-z]+:|assume|judged)")
_ANY_CLAUSE = re.compile(r"(?:[a-z]+ )?[a-z]+:|if not applicable:")
_RUNNING_TEXT = {"ask:": _AFTER_QUESTION, "reading:": _NEXT_CLAUSE, "no rule:": _NEXT_CLAUSE}
"""What ends the words after these, however they are indented. Other words end at a line that is no deeper."""
_AFTER_A_NAME = (
    "sum of",
    "total of",
    "average of",
    "number of",
    "count of",
    "total number of",
    "largest of",
    "highest of",
    "smallest of",
    "lowest of",
)
"""Unless "the" comes first, these give way to a declared name that is their first word, as in `total of cost`."""
_FORMS = (("NUMBER", VULGAR), ("YEARLY", YEARLY), ("FOR_EACH_FROM", FOR_EACH_FROM))
_IDIOMS = {
    piece: [(form, phrase) for first, form, phrase in IDIOMS if piece in first]
    for first, _, _ in IDIOMS
    for piece in first
}
_BOUNDS = frozenset([
    "<", "<=", "≤", ">", ">=", "≥", "less than", "at most", "up to", "more than", "at least", "over", "under", "before",
    "on or before", "after", "on or after",
])  # fmt: skip
RULED_LINE = re.compile(r"\|[ :|]*-[-: |]*")
_ENDS_A_NAME = frozenset([
    "and", "or", "is", "when", "includes", "applies", "does", "despite", "subject", "otherwise", "needs", "because",
    "by", "unless", "if", "notwithstanding", "exceeds", "plus", "minus", "expect",
])  # fmt: skip
_ENDS_AN_UNKNOWN_NAME = _ENDS_A_NAME | {"but", "nor", "where", "then", "else", "shall", "must", "are", "until", "means"}


@dataclass(frozen=True, slots=True)
class Vocabulary:
    phrases: Phrases
    """The grammar's, each with the name of its terminal."""
    names: Phrases
    units: Phrases
    items: Phrases
    sources: Phrases
    """`under` and an id, each with the id."""
    days: Phrases
    first_units: Phrases
    """The units, without those of `further_units`."""


@dataclass(slots=True)
class Lexeme:
    type: str
    text: str
    """A phrase as the grammar spells it; anything else as written, on one line."""
    span: Span
    fault: Diagnostic | None = None
    """Why a cell that is taken as plain words is no expression."""


class Scanner:
    def __init__(self, statement: Statement, vocabulary: Vocabulary) -> None:
        self._has_rows = statement.keyword in ("table", "example")
        self._lines = [line for line in statement.lines if not (self._has_rows and RULED_LINE.fullmatch(line.text))]
        self._vocabulary = vocabulary
        self._text = "\n".join(line.text for line in self._lines)
        self._line_starts = [0, *accumulate(len(line.text) + 1 for line in self._lines)]
        self._matches = list(PIECE.finditer(self._text))
        self._pieces = [match[0].casefold() for match in self._matches]
        self._at = 0
        self._last: Lexeme | None = None
        self._cell_start = 0

    def next(self, accepted: Container[str], fits: Callable[[str], bool]) -> Lexeme | None:
        """The next token, or nothing at the end. `accepted` may hold too much; `fits` is exact, and slower."""
        if self._at >= len(self._pieces):
            return None
        start = self._matches[self._at].start()
        if "TEXT" in accepted:
            return self._free_text("TEXT", start, self._end_of_text(start))
        if "LINE" in accepted:
            return self._free_text("LINE", start, self._end_of_line(start - 1))
        if self._pieces[self._at] == "|" and self._has_rows:
            if self._text[start - 1] != "\n" and start + 1 == self._end_of_line(start):
                self._at += 1
                return self.next(accepted, fits)
            type = "ROW" if self._text[start - 1] == "\n" else "CELL"
            return self._take(type if type in accepted else STRAY, self._at + 1)
        if "NEW_UNIT" in accepted and self._is_word(self._at):
            return self._take("NEW_UNIT", self._end_of_words(self._at, _ENDS_A_NAME))
        if "VALUE_OR" in accepted and (end := self._end_of_value_or()):
            return self._take("VALUE_OR", end, "or")
        joiner = self._at + (self._pieces[self._at : self._at + 2] == [",", "nor"])
        if "AND_BOUND" in accepted and self._is_before_a_bound(joiner) and fits("AND_BOUND"):
            return self._take("AND_BOUND", joiner + 1, self._pieces[joiner])
        if "OFFSET" in accepted and self._is_offset() and fits("OFFSET"):
            return self._take("OFFSET", self._at + 1, self._pieces[self._at])
        return self._known(accepted, fits, start) or self._unknown(accepted, start)

    def begin_cell(self) -> None:
        self._cell_start = self._at

    def cell_again(self) -> Lexeme | None:
        """Go back, and take the whole of the last cell as one token. Nothing, if it is empty."""
        end = self._cell_start
        while end < len(self._pieces) and self._pieces[end] != "|" and self._on_same_line(end):
            end += 1
        if end == self._cell_start:
            return None
        self._at = self._cell_start
        return self._take("WORDS", end)

    def _known(self, accepted: Container[str], fits: Callable[[str], bool], start: int) -> Lexeme | None:
        at, pieces = self._at, self._pieces
        end, type, spelling = self._phrase(accepted, fits)
        for kind, form in _FORMS if self._matches[at].lastgroup != "DATE" else ():
            if kind in accepted and (written := form.match(self._text, start)):
                stop = self._piece_at(written.end())
                if not any(self._declared(within) >= stop for within in range(at + 1, stop - 1)):
                    end, type, spelling = stop, kind, ""
        # A declared unit may start with "million".
        is_measured = pieces[at + 1 : at + 2] == ["million"] and self._is_unit(at + 1)
        for kind, read in (("NUMBER", number_at), ("NTH", ordinal_at)):
            if kind in accepted and not is_measured and (number := read(self._text, start)):
                stop = self._piece_at(number[0])
                if stop > end or (stop == end and spelling == "one" and self._is_unit(stop)):
                    end, type, spelling = stop, kind, number[1]
        # A fact that is called "last day" leaves "the last day of the month" alone.
        if (
            spelling in ("first", "last")
            and pieces[end : end + 3] == ["day", "of", "the"]
            and self._declared(at) < end + 3
            and self._reach(self._vocabulary.phrases, end)
        ):
            return self._take(type, end, spelling)
        return self._longest(accepted, start, end, type, spelling)

    def _longest(self, accepted: Container[str], start: int, end: int, type: str, spelling: str) -> Lexeme | None:
        """This phrase, or a name or unit that fits and is longer. In a tie a unit beats a name, and a name a phrase."""
        at, pieces, vocabulary = self._at, self._pieces, self._vocabulary
        for kind, known in (
            ("SOURCE", vocabulary.sources), ("DAY", vocabulary.days), ("ITEM", vocabulary.items),
            ("NAME", vocabulary.names), ("UNIT", vocabulary.units),
        ):  # fmt: skip
            if kind in accepted and (found := known.matches(pieces, at)) and found[0][0] >= end:
                (end, spelling), type = found[0], kind
        offset = self._address(accepted, start) if "ADDRESS" in accepted else None
        if offset and (type != "NAME" or self._piece_at(offset) > end):
            return self._take("ADDRESS", self._piece_at(offset))
        if not type:
            return None
        if type == "UNIT" and (said := _MEASURED.match(self._text, self._matches[end - 1].end())):
            unit = self._take(type, end)
            self._at = bisect_left(self._matches, said.end(), key=lambda match: match.start())
            return unit
        if type in ("NAME", "UNIT") and self._is_stray_word(end):
            end = self._end_of_words(end)
        if spelling == "," and not self._text[start + 1 : start + 2].isspace() and end < len(pieces):
            type = STRAY
        return self._take(type, end, spelling)

    def _phrase(self, accepted: Container[str], fits: Callable[[str], bool]) -> tuple[int, str, str]:
        """The longest phrase of the grammar that can come next: its end, its terminal and its spelling."""
        at, pieces = self._at, self._pieces
        phrases = self._vocabulary.phrases
        meanings = phrases.matches(pieces, at)
        for form, phrase in _IDIOMS.get(pieces[at], ()):
            if written := form.match(self._text, self._matches[at].start()):
                # Of two that are equally long the idiom comes first, since it looks at what follows.
                place = len(meanings) if phrase == "in excess of" else 0
                meanings.insert(place, (self._piece_at(written.end()), phrases.meaning(phrase)))
                meanings.sort(key=lambda each: -each[0])
        if pieces[at] == "per" and self._is_item(at + 1):
            meanings.insert(0, (at + 1, phrases.meaning("for each")))
        found = []
        for end, meaning in meanings:
            terminal, _, phrase = meaning.partition(" ")
            if terminal in accepted:
                found.append((end, terminal, phrase))
        if len(found) > 1:
            found = [each for each in found if fits(each[1])] or found
            while any(self._cuts_a_name(found[0], shorter[0]) for shorter in found[1:]):
                del found[0]
        if not found or (" ".join(pieces[at : found[0][0]]) in _AFTER_A_NAME and self._is_bare_name(at)):
            return at, "", ""
        return found[0]

    def _cuts_a_name(self, longer: tuple[int, str, str], start: int) -> bool:
        """Whether a phrase would take the words of a declared name, as "or older" would from "or older lot"."""
        end, _, phrase = longer
        if start >= end or (reach := self._declared(start)) < end:
            return False
        return reach > end or " ".join(self._pieces[self._at : end]).replace(" ,", ",") != phrase

    def _reach(self, known: Phrases, at: int) -> int:
        """Where the longest of these that starts here ends; 0 if none does."""
        found = known.matches(self._pieces, at) if at < len(self._pieces) else ()
        return found[0][0] if found else 0

    def _declared(self, at: int) -> int:
        return max(self._reach(self._vocabulary.names, at), self._reach(self._vocabulary.units, at))

    def _is_item(self, at: int) -> bool:
        return self._reach(self._vocabulary.items, at) > self._declared(at)

    def _is_before_a_bound(self, joiner: int) -> bool:
        """Whether this is a joining word, and a comparison follows that has no subject of its own."""
        at = joiner + 1
        if self._pieces[joiner] not in ("and", "but", "or", "nor"):
            return False
        at += self._pieces[at : at + 1] == ["not"]
        found = self._vocabulary.phrases.matches(self._pieces, at) if at + 1 < len(self._pieces) else ()
        if not found or found[0][1].partition(" ")[2] not in _BOUNDS or self._reach(self._vocabulary.names, at):
            return False
        # "5 feet or over" ends there, and "or over 9 feet" does not.
        after = found[0][0]
        return after < len(self._pieces) and self._pieces[after] not in (*_ENDS_AN_UNKNOWN_NAME, ")", ",", "for")

    def _is_offset(self) -> bool:
        """Whether this is "above" or "below" between a unit and a name."""
        if self._pieces[self._at] not in ("above", "below") or not self._last or self._last.type != "UNIT":
            return False
        name = self._at + 1 + (self._pieces[self._at + 1 : self._at + 2] == ["the"])
        return any(self._reach(self._vocabulary.names, at) for at in (self._at + 1, name))

    def _is_bare_name(self, at: int) -> bool:
        return self._pieces[at - 1] != "the" and bool(self._vocabulary.names.matches(self._pieces, at))

    def _unknown(self, accepted: Container[str], start: int) -> Lexeme:
        """A literal; or a name or unit that nothing declares, which is reported when names are bound."""
        at = self._at
        kind = self._matches[at].lastgroup or STRAY
        if kind == "NUMBER" and (time := TIME.match(self._text, start)) and not self._is_unit(at + 1):
            return self._take("TIME" if "TIME" in accepted else STRAY, self._piece_at(time.end()))
        if kind == "NUMBER" and (fraction := _FRACTION.match(self._text, start)):
            end = self._piece_at(fraction.end())
            # Where there can be arithmetic, it is a division unless a unit follows.
            if self._is_unit(end) or "LPAR" not in accepted:
                return self._take(kind if kind in accepted else STRAY, end)
        if kind != "WORD":
            return self._take(kind if kind in accepted else STRAY, at + 1)
        if "NAME" in accepted and self._pieces[at] not in _ENDS_AN_UNKNOWN_NAME:
            return self._take("NAME", self._end_of_words(at))
        if "UNIT" in accepted and self._is_stray_word(at) and not self._vocabulary.names.matches(self._pieces, at):
            return self._take("UNIT", self._end_of_words(at))
        if "ITEM" in accepted:
            return self._take("ITEM", self._end_of_words(at))
        phrases = self._vocabulary.phrases.matches(self._pieces, at)
        return self._take(STRAY, phrases[0][0] if phrases else self._end_of_words(at))

    def _end_of_text(self, start: int) -> int:
        assert self._last
        ending = _RUNNING_TEXT.get(self._last.text)
        stop = ending and ending.search(self._text, start - 1)
        end = stop.start() if stop else len(self._text)
        opening = bisect_right(self._line_starts, self._matches[self._at - 1].start()) - 1
        for place in range(opening + 1, bisect_right(self._line_starts, end)):
            line = self._lines[place]
            is_level = line.column <= self._lines[opening].column
            if ending:
                ends = is_level and line.text.startswith("if not applicable:") and " or none" in self._lines[0].text
            else:
                ends = is_level or bool(_ANY_CLAUSE.match(line.text))
            if ends:
                return self._line_starts[place] - 1
        return end

    def _end_of_value_or(self) -> int | None:
        """Only what follows tells an "or" between two values from one between two conditions."""
        end = self._at + 1 + (self._pieces[self._at] == ",")
        if end >= len(self._pieces) or not self._is_bare_or(end - 1):
            return None
        if self._matches[end].lastgroup == "STRING" or (self._last and self._last.type == "DAY" and self._is_day(end)):
            return end
        if self._reach(self._vocabulary.phrases, self._at) > end:
            return None
        depth = 0
        for at in range(end, len(self._pieces)):
            piece = self._pieces[at]
            depth += (piece == "(") - (piece == ")")
            if depth < 0 or (depth == 0 and (piece in ("whichever", "and", "is", "|") or self._is_bare_or(at))):
                return end if piece == "whichever" else None
        return None

    def _is_day(self, at: int) -> bool:
        return self._reach(self._vocabulary.days, at) > self._reach(self._vocabulary.names, at)

    def _is_unit(self, at: int) -> bool:
        return bool(self._reach(self._vocabulary.units, at))

    def _is_bare_or(self, at: int) -> bool:
        """As against the start of "or more" and the like."""
        if self._pieces[at] != "or":
            return False
        end = self._reach(self._vocabulary.phrases, at)
        is_idiom = any(form.match(self._text, self._matches[at].start()) for form, _ in _IDIOMS["or"])
        return (end == at + 1 and not is_idiom) or self._reach(self._vocabulary.names, at + 1) >= max(end, at + 2)

    def _address(self, accepted: Container[str], start: int) -> int | None:
        found = _ADDRESS.match(self._text, start)
        if not found or self._pieces[self._at] == "this" or not _LOOKS_LIKE_ADDRESS.search(found[0]):
            return None
        # Inside a condition, only what follows tells an address from arithmetic.
        return found.end() if "NAME" not in accepted or _APPLIES.match(self._text, found.end()) else None

    def _free_text(self, type: str, start: int, stop: int) -> Lexeme:
        return self._take(type, self._piece_at(stop)) if stop > start else self._take(STRAY, self._at + 1)

    def _take(self, type: str, end: int, spelling: str = "") -> Lexeme:
        start, stop = self._matches[self._at].start(), self._matches[end - 1].end()
        self._at = end
        first = bisect_right(self._line_starts, start) - 1
        last = first if stop < self._line_starts[first + 1] else bisect_right(self._line_starts, stop) - 1
        span = Span(
            self._lines[first].number,
            self._lines[first].column + start - self._line_starts[first],
            self._lines[last].number,
            self._lines[last].column + stop - self._line_starts[last],
        )
        self._last = Lexeme(type, spelling or " ".join(self._text[start:stop].split()), span)
        return self._last

    def _piece_at(self, offset: int) -> int:
        return bisect_left(self._matches, offset, lo=self._at + 1, key=lambda match: match.start())

    def _end_of_line(self, offset: int) -> int:
        return self._line_starts[bisect_right(self._line_starts, offset)] - 1

    def _is_word(self, at: int) -> bool:
        return at < len(self._pieces) and self._matches[at].lastgroup == "WORD"

    def _on_same_line(self, at: int) -> bool:
        return self._text[self._matches[at].start() - 1] != "\n"

    def _is_stray_word(self, at: int) -> bool:
        """A word that starts no phrase of the language, and so belongs to a misspelt name or unit before it."""
        return (
            self._is_word(at)
            and self._on_same_line(at)
            and self._pieces[at] not in _ENDS_AN_UNKNOWN_NAME
            and not self._vocabulary.phrases.matches(self._pieces, at)
            and not (self._is_unit(at + 1) and number_at(self._text, self._matches[at].start()))
        )

    def _end_of_words(self, at: int, stops: Container[str] = _ENDS_AN_UNKNOWN_NAME) -> int:
        at += 1
        while at < len(self._pieces) and self._on_same_line(at) and self._pieces[at] not in stops:
            match = self._matches[at]
            joined = match[0] in "-'" and match.start() == self._matches[at - 1].end() and self._is_word(at + 1)
            if match.lastgroup not in ("WORD", "NUMBER") and not joined:
                break
            at += 1
        return at

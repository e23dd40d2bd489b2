"""Says what is wrong with a line that does not parse, in words for someone who has never seen a grammar."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence

from ordc.base.diagnostics import Diagnostic, Span
from ordc.base.words import listed, nearest
from ordc.front.syntax.lexer import Lexeme
from ordc.text.document.model import RULE_KEYWORDS, Statement

_SHAPES = {
    "fact": "fact: lot area, an area in square feet",
    "list": "list: signs, each a sign",
    "define": "define: large lot is lot area >= 1 acre",
    "outcome": "outcome: setback, a length in feet",
    "unit": "unit: space, spaces",
    "rule": "rule: setback is 10 feet when lot area >= 1 acre",
    "require": "require: height standard, that height <= 6 feet",
    "table": 'table: setback by district, with a row such as | "rural" | 10 feet | on each line below',
    "only": "only: when lot area >= 1 acre",
    "exempt": "exempt: from this section when lot area < 1 acre",
    "apply": "apply: this section when hazard found despite B",
    "in force": "in force: from July 1, 2025 until June 30, 2030",
    "amended": "amended: April 12, 2023",
    "reading": "reading: Part of an acre is charged in proportion.",
    "no rule": "no rule: It states a purpose.",
    "always": "always: paved area <= lot area",
    "claim": 'claim: Its title, with "that setback >= 5 feet" on the line below',
    "gap": 'gap: setback when district is "rural", with a reading: on the line below',
    "example": 'example: Its title, with "given lot area is 1 acre" and "expect setback is 10 feet" below',
}
_TYPES = (
    'write yes or no; one of "a", "b"; any of "a", "b"; a date; a number; a whole number; a percent; money; '
    "or a length, an area, a volume, a time or a rate with its unit, as in a length in feet"
)
_WANTED = {
    "STRING": "a choice in quotes",
    "ADDRESS": "an address",
    "DATE": "a date, such as July 1, 2025",
    "NAME": "a name",
    "NUMBER": "a number",
    "UNIT": "a unit",
    "ITEM": "what an item of a list is called",
    "NEW_UNIT": "the unit's name",
    "TEXT": "some words",
    "LINE": "some words",
    "ROW": "a row of the table",
}
_OTHER_SIGNS = {"==": "is", "!=": "is not", "<>": "is not", "=>": ">=", "=<": "<=", "&&": "and", "||": "or"}
_OTHER_WORDS = {"where": "when", "except": "unless", "else": "otherwise", "over": "in excess of"}
_DISCRETION = re.compile(
    r"rule: (?:(?! is )[\w' -])+ is (?:(?:not? (?:less|more) than|up to|between|from) [$\d]|\$[\d,.]+ to )"
)
_KINDS_OF_SEQUEL = {
    "+": "arithmetic", "<": "a comparison", ", not more than": 'a limit such as ", not more than"', "and": '"and"',
    "or": '"or"', "for all": '"for all" and a list', "when": '"when"', "despite": '"despite"',
    "then": '"then"', "else": '"else"', ")": "a closing parenthesis", ", for each": '", for each"',
    "or none": '"or none"', "ask:": '"ask:" on a line below', "expect": '"given" or "expect" on a line below',
}  # fmt: skip


def explain(
    statement: Statement,
    read: Sequence[Lexeme],
    stray: Lexeme | None,
    accepted: Collection[str],
    phrases: Mapping[str, str],
) -> Diagnostic:
    """`read` are the tokens so far; `stray` is the one that does not fit, or nothing if the line stops short."""
    options = [phrases[terminal] for terminal in accepted if terminal in phrases]
    wanted = _wanted(accepted, options)
    last = read[-1] if read else None
    shape = _TYPES if "yes or no" in options else _understood(statement, read, wanted, accepted, options)
    if stray is None:
        assert last
        unclosed = sum((each.type == "LPAR") - (each.type == "RPAR") for each in read)
        wanted = wanted or ("a closing parenthesis" if unclosed else "")
        message = f'this {statement.keyword}: line stops short after "{last.text[-40:]}"'
        return Diagnostic(
            "syntax", f"{message}; it needs {wanted}" if wanted else message, last.span, statement.address, shape
        )
    span, text = stray.span, stray.text
    line = next(line for line in statement.lines if line.number == span.line)
    rest = line.text[span.column - line.column :]

    if span.end_line == span.line:
        text = rest[: span.end_column - span.column]

    def found(message: str, help: str, replacement: str | None = None, place: Span = span) -> Diagnostic:
        return Diagnostic("syntax", message, place, statement.address, help, replacement=replacement)

    if text == "," and "," in options and rest[1:2].strip():
        return found("a comma in a list needs a space after it", "put a space after the comma", ", ")
    if _DISCRETION.match(statement.text):
        help = "declare two outcomes, for the least and the greatest, and give each a rule"
        return found("a rule gives one value, and not a range to choose from", help)
    if habit := _habit_of_prose(statement.keyword, text, rest):
        return found(*habit)
    if (
        span.column == line.column
        and last
        and last.type == "TEXT"
        and ":" not in rest
        and not rest.startswith(("assume", "judged"))
    ):
        return found(f'"{rest[:60]}" starts no clause', "to go on with the words above, indent this line deeper")
    if text == "," and rest[1:].strip():
        text = " ".join(rest.split()[:4])
        options = [option for option in options if option.startswith(", ")]
    if text in ('"', "'"):
        return found("this quotation mark is not closed, or is a single one", 'write a choice in double quotes: "home"')
    if span.column == line.column and (keyword := rest.partition(":")[0]) in RULE_KEYWORDS and last:
        message = f"this {keyword}: line is indented under the {statement.keyword}: line above it"
        return found(message, "line the two up, so that each stands by itself")
    pair = (last.text + text) if last and last.span.end_column == span.column else ""
    for sign in (rest[:2], pair):
        if sign in _OTHER_SIGNS:
            return found(f'"{sign}" is not a sign of this language', f'write "{_OTHER_SIGNS[sign]}"')
    first = text.split()[0].casefold()
    guess = _OTHER_WORDS.get(first) or _likely_phrase(rest, options)
    if "yes or no" in options:
        return found(f'"{rest[:60]}" is not a type', f'did you mean "{guess}"?' if guess else shape)
    message = f"{_quoted(text[:60])} does not fit " + (f"after {_quoted(last.text[-40:])}" if last else "here")
    if "STRING" in accepted and "NAME" not in accepted and text[0].isalpha() and not guess:
        return found(message, f'a choice is written in quotes: "{text[:60]}"')
    return found(
        f"{message}; {wanted} should come next" if wanted else message, f'did you mean "{guess}"?' if guess else shape
    )


def _understood(
    statement: Statement, read: Sequence[Lexeme], wanted: str, accepted: Collection[str], options: Sequence[str]
) -> str:
    """How far the line made sense, what could go on from there, and a line that is right."""
    end = read[-1].span if read else statement.span
    line = next(line for line in statement.lines if line.number == end.end_line)
    words = line.text[: end.end_column - line.column]
    sequels = [sequel for phrase, sequel in _KINDS_OF_SEQUEL.items() if phrase in options]
    sequels += ["the end of the line"] * ("$END" in accepted)
    shown = words if len(words) <= 80 else f"…{words[-80:]}"
    parts = [f"understood as far as\n    {shown}"]
    parts += [f"next can come {wanted or listed(sequels, 'or')}"] * bool(wanted or sequels)
    return "\n  ".join([*parts, f"a whole line reads like\n    {_SHAPES[statement.keyword]}"])


def _habit_of_prose(keyword: str, text: str, rest: str) -> tuple[str, str] | None:
    """The message and help for a way of writing that is common in ordinances, and is not the language's."""
    if keyword == "define" and text in ("when", "unless", "otherwise"):
        return "a definition has one value for every site", "declare an outcome: and give it a rule: for each case"
    if keyword == "example" and text == "and":
        return '"and" does not join the lines of an example', 'start each line with "given" or "expect"'
    if rest.startswith("for the first "):
        help = 'write a band, as in "$2 per foot * the part of width up to 100 feet"; or a table:, for each offense'
        return '"for the first" does not say which amounts lie in that step', help
    return None


def _quoted(text: str) -> str:
    return text if text.startswith('"') else f'"{text}"'


def _wanted(accepted: Collection[str], options: Sequence[str]) -> str:
    """What could come next, if it can be said briefly."""
    if "yes or no" in options:
        return "a type"
    if "NAME" in accepted and "NUMBER" in accepted:
        return "a condition or a value" if "not" in options else "a value"
    if "NUMBER" in accepted and "STRING" in accepted:
        return "a value"
    kinds = [words for terminal, words in _WANTED.items() if terminal in accepted]
    choices = [*kinds, *("a comma" if option == "," else f'"{option}"' for option in sorted(options))]
    if "ADDRESS" in accepted:
        return 'an address or "this section"'
    return listed(choices, "or") if len(choices) <= 4 and "$END" not in accepted else ""


def _likely_phrase(written: str, options: Sequence[str]) -> str | None:
    words = re.findall(r"^,|[\w:]+", written)
    if not words or not written.startswith(words[0]) or len(words[0]) in (2, 3):
        return None
    guesses = (nearest(" ".join(words[:count]), options, 0.8) for count in (4, 3, 2, 1))
    # The parser's lookahead is loose, so the very words that did not fit may be among the options.
    return next((guess for guess in guesses if guess and not written.casefold().startswith(guess)), None)

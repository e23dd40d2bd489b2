"""Other wordings that ordinances use for the grammar's phrases. Past the lexer, only the grammar's own is seen."""

from __future__ import annotations

import re
from collections.abc import Mapping

_MORE = tuple(
    f"{word} than"
    for word in ("greater", "larger", "higher", "taller", "longer", "wider", "deeper", "farther", "older", "better")
)
_LESS = tuple(
    f"{word} than"
    for word in ("fewer", "smaller", "lower", "shorter", "narrower", "closer", "nearer", "younger", "worse")
)


def _after_a_comma_too(*wordings: str) -> tuple[str, ...]:
    return (*wordings, *(f", {words}" for words in wordings))


SYNONYMS: Mapping[str, tuple[str, ...]] = {
    "when": (", when", "provided that", *_after_a_comma_too("if", "so long as")),
    "unless": (", unless", *_after_a_comma_too("except when", "except where", "except if")),
    "otherwise": ("in all other cases", "in any other case"),
    "or": ("and/or",),
    "or none": (", or none",),
    "between": (", between", "between the hours of"),
    "within the last": ("within the past", "within the preceding", "within the previous", "in the last", "in the past"),
    "decimal places": ("decimal place",),
    "in excess of": ("beyond",),
    ", minus": (", less",),
    "despite": ("notwithstanding", ", despite", ", notwithstanding"),
    "subject to": (", subject to",),
    "includes": ("include",),
    "is": ("are", "shall be", "must be"),
    "shall not be": ("must not be", "may not be", "is other than"),
    "is a": ("is an", "is at least one"),
    ", each a": (", each an",),
    "else": (", else", ", otherwise"),
    "then": (", then",),
    "(if any)": (", if any",),
    "number of": ("count of", "total number of"),
    "=": ("equals", "is equal to", "shall be equal to", "must be equal to", "shall equal", "is exactly"),
    "up to": ("up to and including",),
    "day of the month after": (
        "day of the month following", "day of the calendar month following", "of the month after",
        "of the month following", "day of the month succeeding",
    ),
    "day of the quarter of": ("day of the calendar quarter of",),
    "day of the quarter after": ("day of the quarter following",),
    "of the year after": ("of the year following",),
    "of the year before": ("of the year prior to", "of the year preceding"),
    "over": ("above",),
    "under": ("below",),
    "sum of": ("total of",),
    "greatest of": ("largest of", "highest of"),
    "least of": ("smallest of", "lowest of"),
    "first": ("next",),
    "as printed": (", as printed", "as printed above", ", as printed above"),
    "as printed in": (", as printed in", "as printed above in", ", as printed above in"),
    "^": ("to the power of",),
    "+": ("plus",),
    "-": ("minus", "less"),
    "*": ("times", "multiplied by"),
    "/": ("divided by",),
    ">": ("exceeds", "is greater than", "is in excess of"),
    "<": ("is fewer than",),
    "<=": (
        "does not exceed", "shall not exceed", "may not exceed", "must not exceed", "is not to exceed",
        "is less than or equal to", "is equal to or less than",
        "is not more than", "is no more than", "is not greater than", "is no greater than",
    ),
    ">=": (
        "equals or exceeds", "meets or exceeds", "shall equal or exceed", "is at or above",
        "is greater than or equal to", "is more than or equal to", "is equal to or greater than",
        "is not less than", "is no less than", "is not fewer than", "is no fewer than",
    ),
    "more than": _MORE,
    "less than": _LESS,
    "at most": (
        ", at most", "a maximum of", "limited to", "less than or equal to", "equal to or less than",
        "no more than", *(f"no {words}" for words in _MORE),
    ),
    "at least": (
        ", at least", "a minimum of", "greater than or equal to", "equal to or greater than",
        "no less than", *(f"no {words}" for words in _LESS),
    ),
    "after": ("later than", "following", "immediately following", "next following"),
    "before": ("earlier than", "prior to", "preceding", "immediately preceding", "next preceding"),
    "on or before": ("no later than",),
    "on or after": ("no earlier than",),
    ", rounded to the nearest": (", rounded to the", ", rounded to"),
    "or more": ("or greater", "or larger", "or higher", "or taller", "or longer", "or wider", "or older", "or over",
        "or above", "or better", "or later"),
    "or less": ("or fewer", "or smaller", "or lower", "or shorter", "or younger", "or under", "or below",
        "or worse", "or earlier"),
    ", from lowest to highest": (", from worst to best",),
    ", from highest to lowest": (", from best to worst",),
    "for each": ("for every", "per each", "per every"),
    "for each full": ("for every full",),
    "or fraction thereof": ("or part thereof", "or portion thereof"),
    ", not more than": (
        ", but not more than", ", but no more than", ", not to exceed", ", but not to exceed", ", not exceeding",
        ", but in no case more than", ", but in no event more than", ", up to a maximum of", ", with a maximum of",
        ", subject to a maximum of", "nor more than", ", nor more than", "and a maximum of",
    ),
    ", not less than": (
        ", but not less than", ", but no less than", ", but in no case less than", ", but in no event less than",
        ", with a minimum of", ", subject to a minimum of", "nor less than", ", nor less than", "and a minimum of",
    ),
    ", whichever is greater": (
        ", whichever is more", ", whichever is larger", ", whichever is higher", ", whichever is longer",
        ", whichever is the greater", ", whichever is the later",
        ", whichever is later", ", whichever comes last", ", whichever occurs last",
    ),
    ", whichever is less": (
        ", whichever is smaller", ", whichever is lower", ", whichever is shorter", ", whichever is lesser",
        ", whichever is the lesser", ", whichever is the earlier",
        ", whichever is earlier", ", whichever is sooner", ", whichever comes first", ", whichever occurs first",
    ),
    "a length in": ("a distance in", "a height in", "a width in", "a depth in", "a diameter in"),
    ", the sum": (", the total",),
    ", the greatest": (", the highest", ", the largest"),
    ", the least": (", the lowest", ", the smallest"),
    "a time in": ("a period in", "a duration in", "an age in"),
    "a quantity in": ("a level in", "a sound level in", "a noise level in", "an angle in", "a temperature in",
        "an amount in", "a size in", "a capacity in", "a concentration in", "a slope in"),
    "a rate in": ("a speed in", "a flow in", "a density in"),
    "a number": ("a ratio",),
    "a percent": ("a percentage",),
    "money": ("an amount of money", "an amount in dollars", "a price"),
}  # fmt: skip

PART_STEP = (
    r",?\s*\bor\s+(?:any?\s+|a\s+)?(?:fraction|fractional\s+part|part|portion)\s+"
    r"(?:thereof|of\s+an?\s+(?:square\s+|cubic\s+|business\s+)?\w+)\b(?:,(?=\s+(?:of|from|after|following)\b))?"
)
_SAME_TERM = r"(?:(?!\b(?:per|for|plus|minus|when|if|whichever)\b|[-+*()|]\s)[^()]){1,120}?"

IDIOMS: tuple[tuple[tuple[str, ...], re.Pattern[str], str], ...] = tuple(
    (first, re.compile(pattern, re.IGNORECASE), phrase)
    for first, pattern, phrase in (
        ((",", "or"), PART_STEP, "or fraction thereof"),
        (("per",), rf"per(?={_SAME_TERM}{PART_STEP})", "for each"),
        (("for",), rf"for\s+(?:each|every)\s+additional(?={_SAME_TERM}\b(?:over|above|beyond|excess)\b)", "for each"),
        (
            ("over", "above"),
            r"\w+(?:\s+the\s+first)?(?=\s+(?:[$\d]|(?:one|two|three|four|five|six|ten)\b))",
            "in excess of",
        ),
    )
)
"""Wordings that vary, or that are told by what follows them. Each has its first piece, its form and its phrase."""

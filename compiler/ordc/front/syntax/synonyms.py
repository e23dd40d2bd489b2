"""Other wordings that ordinances use for the grammar's phrases. Past the lexer, only the grammar's own is seen."""

from __future__ import annotations

from collections.abc import Mapping

SYNONYMS: Mapping[str, tuple[str, ...]] = {
    "when": ("if",),
    "despite": ("notwithstanding",),
    "includes": ("include",),
    "+": ("plus",),
    "-": ("minus",),
    "*": ("times", "multiplied by"),
    "/": ("divided by",),
    ">": ("exceeds", "is greater than", "is in excess of"),
    "<": ("is fewer than",),
    "<=": ("does not exceed", "is not more than", "is no more than", "is not greater than", "is no greater than"),
    ">=": ("is not less than", "is no less than", "is not fewer than", "is no fewer than"),
    "or more": ("or greater",),
    "or less": ("or fewer",),
    "for each": ("for every",),
    "for each full": ("for every full",),
    "or fraction thereof": ("or part thereof", "or portion thereof"),
    ", not more than": (", but not more than", ", but no more than", ", not to exceed"),
    ", not less than": (", but not less than", ", but no less than"),
    ", whichever is greater": (", whichever is more", ", whichever is larger", ", whichever is later"),
    ", whichever is less": (", whichever is smaller", ", whichever is earlier"),
    "a length in": ("a distance in", "a height in", "a width in", "a depth in"),
    "a percent": ("a percentage",),
    "money": ("an amount of money", "an amount in dollars"),
}

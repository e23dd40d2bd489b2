"""What things are called in the checker, and their annotations.

No key starts with an underscore or holds a capital, so such names are safe for the checker's own use.
"""

from __future__ import annotations

import keyword
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import assert_never

from ordc.backends.checkers.python.text import strings
from ordc.graph.program import Program
from ordc.graph.values import Type

_BORROWED = ("bool", "date", "dict", "float", "frozenset", "int", "list", "locals", "max", "min", "str", "time", "type")
"""The lower-case names that `evaluate` and `Outcomes` take from Python."""


class Names:
    def __init__(self, program: Program) -> None:
        self._keys = {*program.facts, *program.lists, *program.outcomes}
        self._taken = {*self._keys, *_BORROWED, "as_of", "closed_days"}
        self._counts: Counter[str] = Counter()
        self.aliases: set[str] = set()
        """The borrowed names that a fact or an outcome hides, and that are used with an underscore instead."""
        self.facts = self._public([*program.facts, *program.lists])
        """The parameter of each fact and list."""
        self.outcomes = self._public(program.outcomes)

    def _public(self, keys: Iterable[str]) -> dict[str, str]:
        return {key: key if _identifier(key) == key else self.fresh(key) for key in keys}

    def fresh(self, wanted: str) -> str:
        name = base = _identifier(wanted)
        while name in self._taken:
            self._counts[base] += 1
            name = f"{base}_{self._counts[base] + 1}"
        self._taken.add(name)
        return name

    def builtin(self, name: str) -> str:
        assert name in _BORROWED
        if name not in self._keys:
            return name
        self.aliases.add(name)
        return f"_{name}"

    def annotation(self, type: Type, given: bool = False) -> str:
        choice = f"Literal[{strings(type.choices)}]" if type.choices else self.builtin("str")
        match type.kind:
            case "choice":
                text = choice
            case "set":
                text = f"Iterable[{choice}]" if given else f"{self.builtin('frozenset')}[{self.builtin('str')}]"
            case "number":
                text = self.builtin("int" if type.whole else "float")
            case "boolean":
                text = self.builtin("bool")
            case "date" | "time":
                text = self.builtin(type.kind)
            case _:
                assert_never(type.kind)
        return f"{text} | None" if type.optional else text


def _identifier(key: str) -> str:
    """Python reads a name in its NFKC form."""
    name = "".join(letter if f"_{letter}".isidentifier() else "_" for letter in unicodedata.normalize("NFKC", key))
    name = name if name.isidentifier() else f"n_{name}"
    return f"{name}_" if keyword.iskeyword(name) else name

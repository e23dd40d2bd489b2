"""Python as text: strings, comments, precedence and line breaks."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from ordc.backends.checkers.templating import one_line
from ordc.base.diagnostics import cite
from ordc.graph.nodes import Origin

INDENT = "    "

_WIDTH = 108
"""Of a line before it is put inside a function, a `try` and an `if`."""
_COMMENT_LINES = 6
_DIRECTIVE = re.compile(r"\b(type|mypy|pyright|ruff|flake8|isort|fmt|coding)(?=[:=])|(?<=#)(?= *noqa)|^(?=noqa)", re.I)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[][(){}]| else | or | and |, ')


class Binding(IntEnum):
    CHOICE = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    SUM = 5
    ATOM = 6


class Code(NamedTuple):
    text: str
    binding: Binding = Binding.ATOM

    def tighter(self, than: Binding) -> str:
        return self.text if self.binding > than else f"({self.text})"


def joined(parts: Iterable[Code], every: bool) -> Code:
    """With `and` or with `or`."""
    parts = [part for part in parts if part.text != str(every)]
    binding = Binding.AND if every else Binding.OR
    if len(parts) < 2:
        return parts[0] if parts else Code(str(every))
    texts = (part.text if part.binding == binding else part.tighter(Binding.AND) for part in parts)
    return Code((" and " if every else " or ").join(texts), binding)


def either(value: Code, condition: Code, otherwise: Code) -> Code:
    test = condition.tighter(Binding.CHOICE)
    return Code(f"{value.tighter(Binding.CHOICE)} if {test} else {otherwise.text}", Binding.CHOICE)


def string(text: str) -> str:
    return '"' + "".join('\\"' if letter == '"' else repr(letter)[1:-1] for letter in text) + '"'


def strings(texts: Iterable[str]) -> str:
    return ", ".join(map(string, texts))


def comment(words: str) -> list[str]:
    """No words of a source may pass for an instruction to a type checker or a linter."""
    lines = textwrap.wrap(one_line(words[: _WIDTH * _COMMENT_LINES * 2]), _WIDTH - 4, max_lines=_COMMENT_LINES)
    lines = [_DIRECTIVE.sub(r"\1·", line) for line in lines]
    return [f"# {'  ' * bool(number)}{line}" for number, line in enumerate(lines)]


def cited(origin: Origin) -> list[str]:
    """A formal line as it was written, up to any table, after its citation."""
    return comment(f"{cite(origin.address)}, {origin.wording.partition(' |')[0]}")


def indented(lines: Iterable[str]) -> list[str]:
    return [line and INDENT + line for line in lines]


def statement(head: str, expression: str, tail: str = "") -> list[str]:
    """On one line if it fits."""
    if len(head + expression + tail) <= _WIDTH:
        return [head + expression + tail]
    if len(lines := _broken(expression, _WIDTH - len(head + tail))) > 1 and len(_pieces(expression)) == 1:
        return [head + lines[0], *lines[1:-1], lines[-1] + tail]
    return [f"{head}(", *indented(_broken(expression, _WIDTH - len(INDENT))), f"){tail}"]


def _outermost(expression: str) -> list[re.Match[str]]:
    """The brackets and separators that are inside no brackets and no string."""
    found, depth = [], 0
    for token in _TOKEN.finditer(expression):
        depth -= token[0] in ")]}"
        if not depth and token[0][0] != '"':
            found.append(token)
        depth += token[0] in "([{"
    return found


def _pieces(expression: str) -> list[str]:
    tokens = _outermost(expression)
    for separator in (", ", " else ", " or ", " and "):
        if cuts := [token.start() + 1 for token in tokens if token[0] == separator]:
            return [expression[start:end].strip() for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    return [expression]


def _broken(expression: str, width: int) -> list[str]:
    if len(expression) <= width:
        return [expression]
    if len(pieces := _pieces(expression)) > 1:
        return [line for piece in pieces for line in _broken(piece, width)]
    edges = [token.start() for token in _outermost(expression) if token[0] in "()[]{}"]
    if not edges:
        return [expression]
    start, end = max(zip(edges[::2], edges[1::2], strict=True), key=lambda pair: pair[1] - pair[0])
    inside = _broken(expression[start + 1 : end], max(width, _WIDTH // 2) - len(INDENT))
    return [expression[: start + 1], *indented(inside), expression[end:]]

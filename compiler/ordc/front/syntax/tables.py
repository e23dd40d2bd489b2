"""Lark's tables for the grammars, and steps through them that build no tree."""

from __future__ import annotations

from typing import Any

from lark import Lark
from lark.parsers.lalr_analysis import Shift

from ordc.base.bundled import cache_folder, data_folder


def load(grammar: str, **options: Any) -> Lark:
    text = (data_folder("grammar") / f"{grammar}.lark").read_text(encoding="utf-8")
    options |= {"parser": "lalr", "lexer": "basic", "start": "statement", "keep_all_tokens": True}
    try:
        # Building the tables takes longer than reading an ordinance. Lark rebuilds a stale or damaged copy itself.
        return Lark(text, cache=str(cache_folder() / f"{grammar}-grammar"), **options)
    except (OSError, RuntimeError):
        return Lark(text, **options)


def advance(tables: Any, stack: list[Any], terminal: str) -> bool:
    """Move a stack of states past a token, if it fits. A state's row alone allows some that fail after reducing."""
    rows = tables.states
    while step := rows[stack[-1]].get(terminal):
        action, target = step
        if action is Shift:
            stack.append(target)
            return True
        del stack[len(stack) - len(target.expansion) :]
        stack.append(rows[stack[-1]][target.origin.name][1])
        if stack[-1] == tables.end_state:
            return terminal == "$END"
    return False

"""Facts files as ordc writes them: a blank one to fill in, and the answers of an interview."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.graph.calendar import Calendar
from ordc.graph.given import Facts, Given, Item, Ruling
from ordc.graph.nodes import Fact, ItemList
from ordc.graph.program import Program
from ordc.graph.values import Value, describe_type, show, to_json, write
from ordc.run.facts.sites import LETTER, OFFICE_CLOSED, PARTS, RULINGS, Site


def how_to_answer(fact: Fact) -> str:
    """Such as "an area in square feet, or with its unit"."""
    type = fact.type
    if type.choices:
        choices = listed([f'"{choice}"' for choice in type.choices], "or")
        return f"any of {choices}, or none" if type.kind == "set" else f"one of {choices}{', or none' * type.optional}"
    words = "a whole number" if type.whole else describe_type(type)
    if type.kind == "date":
        words += ", such as 2025-07-01"
    elif type.kind == "time":
        words += ", such as 6:30 p.m."
    elif type.unit.dimension and type.unit.plural != "$":
        words = f"a number of {type.unit.plural}" + ("" if type.whole else ", or a number with its unit")
    return words + (", or none" if type.optional else "")


def with_answers(program: Program, facts: Facts, answers: Mapping[str, Given], prefix: str = "") -> Facts:
    """The same facts, with each answer put at its path. That for a list is its items, or "none" or "one"."""
    found = dict(facts)
    within: dict[str, dict[str, Given]] = {}
    for path, value in answers.items():
        key, dot, _ = path.removeprefix(prefix).partition(".")
        if dot:
            within.setdefault(key, {})[path] = value
        elif key in program.lists and isinstance(value, str):
            found[key] = (Item("", {}),) * (value == "one")
        else:
            found[key] = value
    for key, inner in within.items():
        items = found.get(key)
        assert isinstance(items, tuple)
        starts = {f"{prefix}{key}.{item.name}.": dict[str, Given]() for item in items}
        for path, value in inner.items():
            # Names may hold dots, so that one item's path can begin another's.
            cuts = (path[: at + 1] for at in reversed(range(len(path))) if path[at] == ".")
            starts[next(cut for cut in cuts if cut in starts)][path] = value
        found[key] = tuple(
            Item(item.name, with_answers(program, item.facts, own, start)) if own else item
            for item, (start, own) in zip(items, starts.items(), strict=True)
        )
    return found


def blank_file(program: Program) -> str:
    heading = (
        f"Facts for {program.title}. Fill in what you know, inside the quotes; a blank answer counts as not known. "
        "Separate several choices with semicolons."
    )
    if not program.lists:
        heading += (
            " For a site in parts, end the file with a table for each, such as [parts.wing], holding the facts that "
            "differ there."
        )
    return "\n\n".join([_comment(heading), *_blanks(program, "", "")]) + "\n"


def _blanks(program: Program, level: str, table: str) -> Iterator[str]:
    """An item's lines are comments, so that a file left as it is claims no item."""
    lists = [node for node in program.asked if isinstance(node, ItemList) and node.within == level]
    for fact in (fact for fact in map(program.fact, program.facts) if fact.each == level):
        notes = [f"{how_to_answer(fact)}; {cite(fact.origin.address)}"]
        notes += [f"A finding of: {fact.judge}"] if fact.judge else []
        notes += [f"Asked of: {fact.words.asked_of}"] if fact.words.asked_of else []
        notes += [f"If left blank: {show(fact.assumption.value, fact.type)}"] if fact.assumption else []
        comments = [_comment(words) for words in (fact.question, fact.words.hint, f"({'. '.join(notes)})") if words]
        if level:
            comments = [f"#{line}" for comment in comments for line in comment.split("\n")]
        yield "\n".join([*comments, f'{"# " * bool(level)}{_key(fact.key)} = ""'])
    for items in lists:
        help = (
            f'For each {items.singular}, copy the table that starts "[{table}{items.key}.first]" below, name it, and '
            f"take one # from each of its lines. If there are none, write {items.key} = [] above the first table"
            f"{' of its ' + program.item_list(level).singular if level else ''}; a list that is left out is "
            f"{f'taken as {items.assumption}' if items.assumption else 'not known'}. ({cite(items.origin.address)})"
        )
        lines = "\n".join(_comment(words) for words in (items.question, items.words.hint, help) if words)
        yield "\n".join(f"#{line}" for line in lines.split("\n")) + f"\n# [{table}{_key(items.key)}.first]"
        yield from _blanks(program, items.key, f"{table}{_key(items.key)}.first.")


def saved_file(program: Program, site: Site, suffix: str, letter: Mapping[str, object] | None = None) -> str:
    """In the format that a file's suffix names; TOML, unless it is JSON or YAML."""
    whole = _written(program, site.facts)
    whole |= {PARTS: {name: _written(program, own) for name, own in site.parts.items()}} if site.parts else {}
    whole |= {LETTER: {str(name): str(words) for name, words in letter.items()}} if letter else {}
    if suffix.lower() == ".json":
        return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"
    if suffix.lower() in (".yaml", ".yml"):
        import yaml

        return yaml.safe_dump(whole, sort_keys=False, allow_unicode=True)
    return "\n\n".join([_comment(f"Facts for {program.title}"), *_toml(program, whole, "")]) + "\n"


def _written(program: Program, facts: Facts) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, given in facts.items():
        if isinstance(given, Ruling):
            found.setdefault(RULINGS, {})[key] = given.to_dict()
        elif isinstance(given, Calendar):
            found[OFFICE_CLOSED] = sorted(day.isoformat() for day in given.dates)
        elif isinstance(given, tuple):
            named = {item.name: _written(program, item.facts) for item in given}
            found[key] = "one" if "" in named else named or []
        else:
            found[key] = _saved(program.fact(key), given)
    return found


def _toml(program: Program, table: Mapping[str, Any], name: str) -> Iterator[str]:
    entries = {key: value for key, value in table.items() if not isinstance(value, dict)}
    if name and (entries or not table):
        yield f"[{name}]"
    for key, value in entries.items():
        question = f"{_comment(program.fact(key).question)}\n" if key in program.facts else ""
        yield f"{question}{_key(key)} = {_quoted(value)}"
    for key in (key for key in table if key not in entries):
        yield from _toml(program, table[key], f"{name}.{_key(key)}" if name else _key(key))


def _quoted(value: object) -> str:
    """TOML refuses one control character that JSON leaves as it is."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _saved(fact: Fact, value: Value) -> object:
    return write(value, fact.type) if value is None or isinstance(value, Fraction) else to_json(value, fact.type)


def _key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else _quoted(name)


def _comment(words: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in words)
    return textwrap.fill(printable, 100, initial_indent="# ", subsequent_indent="# ")

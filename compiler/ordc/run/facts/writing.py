"""Facts files as ordc writes them: a blank one to fill in, and the answers of an interview."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.graph.values import Value, describe_type, show, to_json, write
from ordc.run.facts.sites import PARTS, Site


def how_to_answer(fact: Fact) -> str:
    """Such as "an area in square feet, or with its unit"."""
    type = fact.type
    if type.choices:
        choices = listed([f'"{choice}"' for choice in type.choices], "or")
        return f"any of {choices}, or none" if type.kind == "set" else f"one of {choices}{', or none' * type.optional}"
    words = "a whole number" if type.whole else describe_type(type)
    if type.kind == "date":
        words += ", such as 2025-07-01"
    elif type.unit.dimension and type.unit.plural != "$":
        words = f"a number of {type.unit.plural}" + ("" if type.whole else ", or a number with its unit")
    return words + (", or none" if type.optional else "")


def blank_file(program: Program) -> str:
    heading = (
        f"Facts for {program.title}. Fill in what you know, inside the quotes; a blank answer counts as not known. "
        "Separate several choices with semicolons. For a site in parts, end the file with a table for each, such as "
        "[parts.wing], holding the facts that differ there."
    )
    entries = [_comment(heading)]
    for fact in map(program.fact, program.facts):
        notes = [f"{how_to_answer(fact)}; {cite(fact.origin.address)}"]
        notes += [f"A finding of: {fact.judge}"] if fact.judge else []
        notes += [f"If left blank: {show(fact.assumption.value, fact.type)}"] if fact.assumption else []
        entries.append(
            "\n".join([_comment(fact.question), _comment(f"({'. '.join(notes)})"), f'{_key(fact.key)} = ""'])
        )
    return "\n\n".join(entries) + "\n"


def saved_file(program: Program, site: Site, suffix: str) -> str:
    """In the format that a file's suffix names; TOML, unless it is JSON or YAML."""

    def written(facts: Mapping[str, Value]) -> dict[str, Any]:
        return {key: _saved(program.fact(key), value) for key, value in facts.items()}

    def table(facts: Mapping[str, Value]) -> list[str]:
        lines = ((program.fact(key).question, key, value) for key, value in written(facts).items())
        return [
            f"{_comment(question)}\n{_key(key)} = {json.dumps(value, ensure_ascii=False)}"
            for question, key, value in lines
        ]

    whole = written(site.facts) | (
        {PARTS: {name: written(own) for name, own in site.parts.items()}} if site.parts else {}
    )
    if suffix.lower() == ".json":
        return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"
    if suffix.lower() in (".yaml", ".yml"):
        import yaml

        return yaml.safe_dump(whole, sort_keys=False, allow_unicode=True)
    parts = (line for name, own in site.parts.items() for line in (f"[{PARTS}.{_key(name)}]", *table(own)))
    return "\n\n".join([_comment(f"Facts for {program.title}"), *table(site.facts), *parts]) + "\n"


def _saved(fact: Fact, value: Value) -> object:
    return write(value, fact.type) if value is None or isinstance(value, Fraction) else to_json(value, fact.type)


def _key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else json.dumps(name, ensure_ascii=False)


def _comment(words: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in words)
    return textwrap.fill(printable, 100, initial_indent="# ", subsequent_indent="# ")

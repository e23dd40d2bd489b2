"""The questions of a site that is being tried, and the facts that the answers to them give.

The page holds answers by key: words, several choices, or a list's items, each of them a `name` and its own `answers`.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized
from ordc.desk.work.drafts import Json
from ordc.explain.english import choice_words, question_of, value_shown
from ordc.graph.given import Facts, Item
from ordc.graph.nodes import Fact, ItemList
from ordc.graph.program import Program
from ordc.graph.values import members, write
from ordc.run.facts.values import is_absent, read_value
from ordc.run.facts.writing import how_to_answer

Answers = Mapping[str, Any]


def _asked(program: Program, level: str) -> Iterator[Fact | ItemList]:
    return (node for node in program.asked if (node.each if isinstance(node, Fact) else node.within) == level)


def _items(node: ItemList, answers: Answers, path: str) -> Iterator[tuple[str, str, Answers]]:
    """The name, path and answers of each. One that has no name of its own goes by its number."""
    given, taken = answers.get(node.key), set()
    for number, item in enumerate(given if isinstance(given, list) else (), 1):
        if isinstance(item, Mapping):
            name = " ".join(item["name"].replace('"', "'").replace("|", "/").split()) or str(number)
            while name in taken:
                name += f" ({number})"
            taken.add(name)
            yield name, f"{path}{node.key}.{name}.", item["answers"]


def read_answers(program: Program, answers: Answers, faults: dict[str, str], level: str = "", path: str = "") -> Facts:
    """An answer that cannot be read counts as not given, and `faults` says why. One to no question is passed over."""
    facts: dict[str, Any] = {}
    for node in _asked(program, level):
        given = answers.get(node.key)
        if isinstance(node, ItemList):
            items = _items(node, answers, path)
            found = tuple(Item(name, read_answers(program, own, faults, node.key, at)) for name, at, own in items)
            facts |= {node.key: found} if isinstance(given, list) else {}
        elif not is_absent(given):
            try:
                facts[node.key] = read_value(node, given, program.units)
            except ValueError as cause:
                faults[path + node.key] = capitalized(str(cause))
    return facts


def as_answers(program: Program, facts: Facts, level: str = "") -> Json:
    """An item's fact that is given further out goes to each item, as it does when the site is decided."""
    answers: Json = {}
    for node in _asked(program, level):
        given: Any = facts.get(node.key)
        if isinstance(node, ItemList):
            implied = given is None and not set(program.contents[node.key].asked).isdisjoint(facts)
            if implied or given is not None:
                answers[node.key] = [
                    {"name": item.name, "answers": as_answers(program, {**facts, **item.facts}, node.key)}
                    for item in ([Item("", {})] if implied else given)
                ]
        elif isinstance(given, frozenset):
            answers[node.key] = members(given, node.type) or "none"
        elif node.key in facts:
            answers[node.key] = given if isinstance(given, str) else write(given, node.type)
    return answers


def questions(
    program: Program,
    answers: Answers,
    wanted: Collection[str] | None,
    faults: Mapping[str, str],
    level: str = "",
    path: str = "",
) -> list[Json]:
    """Those that are answered or whose paths are `wanted`; or all, if that is None."""
    found: list[Json] = []
    for node in _asked(program, level):
        at, own = path + node.key, {node.key}
        # Where a list is left out, the facts of its assumed item are asked for by their bare keys.
        own |= set(program.contents[node.key].asked) if isinstance(node, ItemList) else set()
        if wanted is not None and node.key not in answers and not any(path + key in wanted for key in own):
            continue
        question: Json = {"key": node.key, "question": question_of(program, node), "hint": node.words.hint}
        question |= {"address": node.origin.address, "cite": cite(node.origin.address), "fault": faults.get(at, "")}
        if isinstance(node, ItemList):
            items = [
                questions(program, own, wanted, faults, node.key, at) for _, at, own in _items(node, answers, path)
            ]
            found.append(
                question | {"kind": "list", "singular": node.singular, "items": items, "assumed": node.assumption}
            )
        else:
            found.append(question | _of_fact(node))
    return found


def _of_fact(fact: Fact) -> Json:
    kind = fact.type.kind
    values = ["yes", "no"] if kind == "boolean" else list(fact.type.choices)
    values += ["none"] * (bool(values) and (fact.type.optional or kind == "set") and "none" not in values)
    return {
        "kind": kind if values else "words",
        "choices": [(value, capitalized(choice_words(fact, value) or value)) for value in values],
        "how": "" if values else capitalized(how_to_answer(fact)),
        "assumed": value_shown(fact, fact.assumption.value) if fact.assumption else "",
    }

"""Names, values and conditions in English, whatever the facts."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import assert_never

from ordc.base.diagnostics import cite
from ordc.base.words import acronyms_in, capitalized, listed, spelled
from ordc.explain.clauses import clauses, occasion, one
from ordc.explain.phrases import say
from ordc.graph.nodes import (
    Constant,
    Decision,
    Fact,
    Fold,
    ItemList,
    Junction,
    Lookup,
    Node,
    NodeId,
    Operation,
    Step,
)
from ordc.graph.operators import OPERATORS
from ordc.graph.program import Program
from ordc.graph.values import DAY_NAMES, Value, members, show

OPPOSITES = {
    "less": "at_least", "at_least": "less", "more": "at_most", "at_most": "more",
    "equal": "unequal", "unequal": "equal", "overlaps": "disjoint", "disjoint": "overlaps",
}  # fmt: skip
_IN_TIME = {"less than": "before", "at most": "on or before", "more than": "after", "at least": "on or after"}
_SIGNS = {"*": "×", ">=": "is at least", "≥": "is at least", "<=": "is at most", "≤": "is at most",
          ">": "is more than", "<": "is less than"}  # fmt: skip
_ORDINARY_OPENINGS = re.compile(r"(?:The|An?|It|You|Your|There|This|No|Not|Some|Every|All|Nothing|We)\b")

Named = Fact | ItemList | Decision | Step


def unconverted(program: Program, index: NodeId) -> NodeId:
    """A value in the unit that it was written or declared in."""
    while isinstance(node := program.nodes[index], Operation) and node.operator == "convert":
        index = node.arguments[0]
    return index


@lru_cache(maxsize=8)
def _own_words(program: Program) -> tuple[frozenset[str], frozenset[str]]:
    """The acronyms in a source's questions and labels, and the words that they capitalize in mid-sentence."""
    texts = [node.question for node in program.asked] + [program.decision(key).label for key in program.outcomes]
    text = "\n".join(texts)
    return acronyms_in(text), frozenset(re.findall(r"(?<=[a-z] )[A-Z][a-z]+(?: [A-Z][a-z]+)?", text))


def in_sentence(program: Program, words: str) -> str:
    """A label or a sentence of the source's, to stand inside another sentence."""
    opening = re.match(r"[A-Z][a-z]*\b(?: [A-Z][a-z]+)?", words)
    is_proper = not opening or " " in opening[0] or opening[0] in _own_words(program)[1]
    is_symbol = re.match(r"A(?![a-z ])|[B-Z](?![a-z])", words)
    is_lowered = not is_symbol and (_ORDINARY_OPENINGS.match(words) or not is_proper)
    lowered = words[:1].lower() + words[1:] if is_lowered else words
    return lowered if re.search(r"\b[ap]\.m\.$", lowered) else lowered.removesuffix(".")


def name_of(program: Program, node: Named) -> str:
    """As it stands in a sentence. An outcome's label is a heading, which may not fit in one."""
    if node.words.label and not isinstance(node, Decision):
        return in_sentence(program, node.words.label)
    return spelled(node.name, _own_words(program)[0])


def label_of(program: Program, node: Named) -> str:
    """As it stands by itself."""
    if isinstance(node, Decision) and node.label != capitalized(node.name):
        return node.label
    return capitalized(node.words.label or name_of(program, node))


def choice_words(node: Node | None, choice: str) -> str:
    """The label that a fact or an outcome gives to one of its choices, if any."""
    own = node.words.choices if isinstance(node, Fact | Decision) else ()
    return next((each.label for each in own if each.choice == choice and each.label), choice)


def value_shown(node: Node, value: Value) -> str:
    """With a fact's or an outcome's choices under their labels."""
    if isinstance(value, frozenset):
        return listed([choice_words(node, choice) for choice in members(value, node.type)]) or "none"
    return choice_words(node, value) if isinstance(value, str) else show(value, node.type)


def value_words(program: Program, index: NodeId, of: NodeId | None = None) -> str:
    """A value by its name, or as it was written. Choices are labelled as the node that they are `of` labels them."""
    owner = None if of is None else program.nodes[of]
    match node := program.nodes[unconverted(program, index)]:
        case Fact() | Decision() | Step(role="definition"):
            return name_of(program, node)
        case ItemList():
            return f"the number of {name_of(program, node)}"
        case Constant(value=None):
            return node.origin.wording
        case Constant(value=str() as choice):
            return f'"{choice_words(owner, choice)}"'
        case Constant(value=frozenset() as chosen) if chosen and chosen <= set(DAY_NAMES) and not _has_choices(owner):
            return (
                "weekday" if chosen == set(DAY_NAMES[:5]) else listed([*filter(chosen.__contains__, DAY_NAMES)], "or")
            )
        case Constant(value=frozenset() as chosen):
            return listed([f'"{choice_words(owner, each)}"' for each in members(chosen, node.type)], "or") or "none"
        case Constant(value=bool() as answer):
            return show(answer, node.type)
        case Lookup():
            return "the table's value"
        case _ if node.type.kind == "boolean":
            return f"whether {condition_words(program, index)}"
        case Fold():
            return _fold_words(program, node, True)
        case Operation(operator="or_else"):
            return OPERATORS["or_else"].words.format(value_words(program, node.arguments[0]))
        case _:
            return _as_written(program, node.origin.wording)


def _has_choices(node: Node | None) -> bool:
    return isinstance(node, Fact | Decision | Step) and bool(node.type.choices)


@lru_cache(maxsize=256)
def _as_written(program: Program, wording: str) -> str:
    plain = re.sub(r"\*|[<>]=?|[≤≥]", lambda sign: _SIGNS[sign[0]], wording)
    plain = re.sub(r"(?<![\d.,/])1 ([a-z]+(?: [a-z]+)?)", lambda found: _one_of(program, found[1]), plain)
    return spelled(plain, _own_words(program)[0])


def _one_of(program: Program, words: str) -> str:
    """A source may write "1 spaces"."""
    for name in (words, words.partition(" ")[0]):
        if (unit := program.units.get(name)) and name == unit.plural:
            return f"1 {unit.singular}{words.removeprefix(name)}"
    return f"1 {words}"


def _fold_words(program: Program, node: Fold, holds: bool) -> str:
    over = program.nodes[node.over]
    assert isinstance(over, ItemList)
    where = "" if node.where is None else f" where {_enclosed(program, node.where, True)}"
    kind, items = spelled(over.singular), name_of(program, over)
    match node.operator:
        case "sum" | "greatest" | "least" | "average":
            return f"the {node.operator} of {value_words(program, node.value)} for all {items}{where}"
        case "count" | "any":
            if not isinstance(program.nodes[node.value], Constant):
                where += f" {'and' if where else 'where'} {_enclosed(program, node.value, True)}"
            if node.operator == "count":
                return f"the number of {items}{where}"
            return f"there is {one(kind) if holds else f'no {kind}'}{where}"
        case "all":
            return f"for {'every' if holds else 'some'} {kind}{where}, {_enclosed(program, node.value, holds)}"
    assert_never(node.operator)


def is_test(node: Operation) -> bool:
    """Whether it compares values, and so is a clause with them in it."""
    return OPERATORS[node.operator].family in ("ordering", "matching", "timing")


def words_of_test(program: Program, node: Operation, holds: bool = True) -> str:
    """A test that holds, or that fails, with `{0}`, `{1}` and `{2}` for its arguments."""
    meaning, kind = OPERATORS[node.operator], program.nodes[node.arguments[0]].type.kind
    words = meaning.words if holds else meaning.denial
    if meaning.family == "ordering" and kind in ("date", "time"):
        words = re.sub("|".join(_IN_TIME), lambda found: _IN_TIME[found[0]], words)
        return words.replace(" on ", " at ") if kind == "time" else words
    return words


def verb(program: Program, node: Operation, holds: bool = True) -> str:
    """What stands between the two sides of a comparison that holds, or that fails."""
    return words_of_test(program, node, holds).removeprefix("{0} ").removesuffix(" {1}")


def sides(program: Program, node: Operation) -> list[str]:
    """The arguments of a test, in words."""
    found = [value_words(program, side, node.arguments[0]) for side in node.arguments]
    if node.operator == "in_season":
        found[1:] = (
            re.sub(r", \d{4}$", "", show(end.value, end.type)) if isinstance(end, Constant) else words
            for end, words in zip(map(program.nodes.__getitem__, node.arguments[1:]), found[1:], strict=True)
        )
    return found


def subject_at(program: Program, level: str) -> str:
    """What a node at this level is about: "the site", or one of a list's items."""
    return f"the {spelled(program.item_list(level).singular)}" if level else "the site"


def condition_words(program: Program, index: NodeId, holds: bool = True) -> str:
    """A condition as a clause; or, unless it `holds`, its opposite."""
    match node := program.nodes[index]:
        case Junction():
            joiner = " and " if (node.operator == "all") == holds else " or "
            return joiner.join(_enclosed(program, part, holds) for part in node.arguments)
        case Operation():
            return _operation_words(program, node, holds)
        case Fold():
            return _fold_words(program, node, holds)
        case Step(role="provision"):
            return f"{cite(node.name)} {'applies' if holds else 'does not apply'}"
        case Step(role="exempt" | "apply"):
            noun = "exemption" if node.role == "exempt" else "override"
            return f"the {noun} in {cite(node.origin.address)} {'applies' if holds else 'does not apply'}"
        case Step(role="only" | "in force"):
            return condition_words(program, node.argument, holds)
        case Lookup():
            return f"the table {'has a' if holds else 'has no'} rule for {subject_at(program, program.levels[index])}"
        case Constant():
            return "always" if node.value == holds else "never"
        case ItemList():
            return f"there are {'some' if holds else 'no'} {name_of(program, node)}"
        case Fact() | Decision() | Step():
            if own := node.words.if_yes if holds else node.words.if_no:
                return in_sentence(program, own)
            question = node.question if isinstance(node, Fact) else ""
            subject = subject_at(program, program.levels[index]) if program.levels[index] else "it"
            return spelled(clauses(node.name, question, subject)[holds], _own_words(program)[0])
    assert_never(node)


def _operation_words(program: Program, node: Operation, holds: bool) -> str:
    if is_test(node):
        left, *others = (program.nodes[side] for side in node.arguments)
        if node.operator in ("equal", "unequal") and left.type.kind == "boolean" and isinstance(others[0], Constant):
            affirms = (node.operator == "equal") == bool(others[0].value)
            return condition_words(program, node.arguments[0], holds == affirms)
        return words_of_test(program, node, holds).format(*sides(program, node))
    if node.operator == "present":
        is_outcome = isinstance(program.nodes[node.arguments[0]], Decision)
        ending = ("does not apply", "applies") if is_outcome else ("is none", "is given")
        return f"{value_words(program, node.arguments[0])} {ending[holds]}"
    return condition_words(program, node.arguments[0], holds != (node.operator == "not"))


def question_of(program: Program, node: Fact | ItemList) -> str:
    """Its `ask:`. The question that the compiler makes from a name alone is put in better words."""
    if not re.fullmatch(
        rf"(?:Yes or no:|On what date:|At what time:|What is the) {re.escape(node.name)}\?", node.question
    ):
        return node.question
    if node.type.kind == "boolean":
        return say("question yes or no", clause=condition_words(program, program.facts[node.key]))
    if node.type.kind in ("date", "time") and not node.words.label and not node.name.endswith(("date", "day", "time")):
        return occasion(name_of(program, node)) or node.question
    return say("question", name=name_of(program, node).removeprefix("the "))


def _enclosed(program: Program, index: NodeId, holds: bool) -> str:
    inner = index
    while isinstance(node := program.nodes[inner], Operation) and node.operator == "not":
        inner = node.arguments[0]
    words = condition_words(program, index, holds)
    return f"({words})" if isinstance(node, Junction) else words

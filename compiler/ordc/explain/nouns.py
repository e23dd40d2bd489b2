"""A value as it stands in a whole sentence: with its article, and with a verb that agrees."""

from __future__ import annotations

import re
from functools import lru_cache

from ordc.base.words import capitalized
from ordc.explain.clauses import event
from ordc.explain.english import condition_words, in_sentence, name_of
from ordc.graph.analysis import reachable
from ordc.graph.nodes import Decision, Fact, ItemList, Node, NodeId, Step
from ordc.graph.program import Program

_LINKS = (
    "of|in|on|at|to|for|from|by|with|without|within|under|over|above|below|before|after|since|between|beside|per|"
    "during|against|along|near"
)
_DETERMINED = re.compile(r"(?:the|an?|its|your|this|each|every|all|any|no|what|wh\w+e|whether|which|who|when|how)\b")
_AFTER_HEAD = re.compile(
    rf",| \(| (?:{_LINKS}|that|which|an?|the|\w+[^e]ed|\w+ing(?= (?:{_LINKS})\b)|kept|lit|sold|paid|built|due|\d\S*)\b"
)
_QUALIFIER = re.compile(rf", ((?:\d+-|(?:as|if|{_LINKS})\b).*)")
_OF_TIME = re.compile(rf"\b(?:day|date|deadline|time|hour|{_LINKS})\b")
_BEFORE_A_NOUN = (
    rf"(?:^|(?<=[(])|(?P<lead>\b(?:{_LINKS}|plus|minus|times|than|and|or|if|then|else|where|not|least|most) |, ))"
)
_SIGNS = {" + ": " plus ", " - ": " minus ", " × ": " times ", " / ": " divided by ", " ^ ": " to the power of "}
_PLURAL_VERBS = {"is": "are", "includes": "include", "does": "do", "applies": "apply"}


def has_label(node: Decision) -> bool:
    return node.label != capitalized(node.name)


def noun(program: Program, node: Fact | Decision | Step) -> str:
    """Such as "the floor area", "the number of seats" or "the day the application was received"."""
    is_labelled = isinstance(node, Decision) and has_label(node)
    words = in_sentence(program, node.label) if isinstance(node, Decision) and is_labelled else name_of(program, node)
    if isinstance(node, Decision) and is_labelled and (node.is_requirement or node.type.kind == "boolean"):
        return f'"{node.label}"'
    words = _QUALIFIER.sub(r" (\1)", words) if "(" not in words else words
    words = words.removeprefix("or ")
    if _DETERMINED.match(words):
        return words
    if node.type.kind in ("date", "time") and not _OF_TIME.search(words):
        unit = "day" if node.type.kind == "date" else "time"
        return f"the {unit} {happening}" if (happening := event(words)) else f"the {words} {node.type.kind}"
    return f"the number of {words}" if node.type.whole and _is_plural(words) else f"the {words}"


def _is_plural(words: str) -> bool:
    """
    >>> [_is_plural(each) for each in ("the inches planted", "the class of roads", "waters on the site", "what it has")]
    [True, False, True, False]
    """
    bare = words.removeprefix("the ")
    is_a_thing = not _DETERMINED.match(bare) and not re.match(r'"|(?:last |first )?(?:day|time|date) ', bare)
    return is_a_thing and bool(re.search(r"(?:[a-hj-rtv-z]s|\bfeet)$", _AFTER_HEAD.split(bare)[0]))


def agreeing(subject: str, verb: str) -> str:
    return _PLURAL_VERBS.get(verb, verb) if _is_plural(subject) else verb


def is_named(node: Node) -> bool:
    return isinstance(node, Fact | Decision) or (isinstance(node, Step) and node.role == "definition")


def named_in(program: Program, index: NodeId) -> list[NodeId]:
    """The facts, definitions and outcomes that a value or a condition names."""
    found = reachable(program.nodes, index, lambda node: not isinstance(node, Fact | ItemList | Decision | Step))
    return [at for at in found if is_named(program.nodes[at])]


@lru_cache(maxsize=256)
def in_full(program: Program, index: NodeId, written: str) -> str:
    """Arithmetic keeps the order that it was written in, which is the law's own. Its names and signs become words."""
    for sign, word in _SIGNS.items():
        written = written.replace(sign, word)
    if written.startswith("(") and written.endswith(")") and not re.search(r"\).*\(", written):
        written = written[1:-1]
    names = {
        node.name.lower(): (at, node)
        for at in named_in(program, index)
        if isinstance(node := program.nodes[at], Fact | Decision | Step)
    }

    def in_words(found: re.Match[str]) -> str:
        at, node = names[found["name"].lower()]
        words = condition_words(program, at) if node.type.kind == "boolean" else noun(program, node)
        return f"{found['lead'] or ''}{words}".replace("of the number of ", "of the ")

    if names:
        choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        # The first branch passes over what is in quotes.
        pattern = rf'(?i)"[^"]*"|{_BEFORE_A_NOUN}(?:the )?(?P<name>{choices})(?![\w-]| is (?:yes|no)\b)'
        written = re.sub(pattern, lambda found: in_words(found) if found["name"] else found[0], written)
    return re.sub(r"(?<!the )\b(?=(?:lesser|greater|least|greatest|later|earlier|sum|average) of )", "the ", written)

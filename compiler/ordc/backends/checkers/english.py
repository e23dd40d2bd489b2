"""All that can be put into English without the facts, as data for the JavaScript runtime to fill in and join."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping
from typing import Any

from ordc.explain import answers, english, grounds, items, lines, overview
from ordc.explain.phrases import PHRASES
from ordc.explain.rules import line_words
from ordc.graph.analysis import needs
from ordc.graph.nodes import Decision, Fact, Fold, ItemList, Junction, Node, NodeId, Operation, Step
from ordc.graph.program import Program

_LIMITS = {
    "FACTS_NAMED": answers.FACTS_NAMED,
    "ITEMS_SHOWN": items.ITEMS_SHOWN,
    "LONGEST_UNIT": answers.LONGEST_UNIT,
    "MAX_DEPTH": grounds.MAX_DEPTH,
    "PLACES_NAMED": overview.PLACES_NAMED,
    "REPEATED": lines.REPEATED,
}


def english_data(program: Program) -> Mapping[str, Mapping[Any, object]]:
    """Most tables are by node. A pair is the words for no and for yes."""
    nodes, either_way = list(enumerate(program.nodes)), (False, True)
    named = {at: node for at, node in nodes if isinstance(node, Fact | ItemList | Decision | Step) and _is_named(node)}
    tests = {at: node for at, node in nodes if isinstance(node, Operation) and english.is_test(node)}
    exceptions = {at: node for at, node in nodes if isinstance(node, Step) and node.role in ("exempt", "apply")}
    folds = {at: node for at, node in nodes if isinstance(node, Fold)}
    return {
        "phrases": PHRASES,
        "limits": _LIMITS,
        "names": {at: english.name_of(program, node) for at, node in named.items()},
        "labels": {at: english.label_of(program, node) for at, node in named.items()},
        "questions": {node.key: english.question_of(program, node) for node in program.asked},
        "assumed lists": {
            key: answers.stated(program, at, at.assumption)
            for key in program.lists
            if (at := program.item_list(key)).assumption
        },
        "nones": {
            key: answers.stated(program, fact, None)
            for key in program.facts
            if (fact := program.fact(key)).type.optional
        },
        "subjects": {"": english.subject_at(program, "")}
        | {at: english.subject_at(program, at) for at in program.lists},
        # Every link of a long sum has the whole sum's words.
        "values": {at: sys.intern(english.value_words(program, at)) for at in sorted({*named, *_spoken_of(program)})},
        "tests": {
            at: [english.words_of_test(program, node, holds) for holds in either_way] for at, node in tests.items()
        },
        "sides": {at: english.sides(program, node) for at, node in tests.items()},
        "clauses": {
            at: [english.condition_words(program, at, holds) for holds in either_way]
            for at, node in nodes
            if _is_clause(node)
        },
        "exceptions": {at: line_words(program, step) for at, step in exceptions.items()},
        "needs": {
            at: [need for part in (node.where, node.value) if part is not None for need in needs(program.nodes, part)]
            for at, node in folds.items()
        },
        "rights": {at: True for at, node in named.items() if isinstance(node, Decision) and answers.is_right(node)},
        "roles": lines.roles(program),
    }


def _is_named(node: Node) -> bool:
    return not isinstance(node, Step) or node.role == "definition"


def _is_clause(node: Node) -> bool:
    """The runtime words the other conditions from their parts."""
    if isinstance(node, Operation):
        return node.operator == "present"
    return node.type.kind == "boolean" and not isinstance(node, Junction)


def _spoken_of(program: Program) -> Iterator[NodeId]:
    """The values without a name that an explanation may speak of."""
    for index, node in enumerate(program.nodes):
        match node:
            case Fold():
                yield index
            case Step(role="definition"):
                yield node.argument
            case Decision():
                yield from (rule.value for rule in node.rules)
                tests = (program.nodes[test] for rule in node.rules for test in rule.measures)
                yield from (side for test in tests if isinstance(test, Operation) for side in test.arguments)

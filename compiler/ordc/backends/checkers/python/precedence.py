"""Finds the outcomes whose rules can be tried in turn, because no two that could both win could disagree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from ordc.graph.nodes import Constant, Decision, Junction, Node, NodeId, Operation, Rule, Step

OPPOSITES = {
    "less": "at_least", "at_least": "less", "more": "at_most", "at_most": "more",
    "equal": "unequal", "unequal": "equal", "overlaps": "disjoint", "disjoint": "overlaps",
}  # fmt: skip
_MAX_RULES = 40
_MAX_TESTS = 100

Tests = dict[NodeId, list[tuple[str, Any]]]
"""What a condition is seen to ask of each subject: an operator and a constant."""


def in_turn(nodes: Sequence[Node], decision: Decision) -> list[Rule] | None:
    """The rules in an order in which the first that holds gives the outcome, if there is one."""
    rules = decision.rules
    if len(rules) > _MAX_RULES:
        return None
    above: dict[int, set[int]] = {}
    while len(above) < len(rules):
        ready = (place for place, rule in enumerate(rules) if above.keys() >= set(rule.outranked_by))
        place = next(place for place in ready if place not in above)
        above[place] = {higher for direct in rules[place].outranked_by for higher in (direct, *above[direct])}
    tests = [_tests(nodes, rule.holds) for rule in rules] if len(rules) > 1 else []
    for one, other in combinations(above, 2):
        agree = _same_constant(nodes[rules[one].value], nodes[rules[other].value])
        if not (one in above[other] or agree or _exclusive(tests[one], tests[other])):
            return None
    return [rules[place] for place in above]


def _same_constant(one: Node, other: Node) -> bool:
    return isinstance(one, Constant) and isinstance(other, Constant) and one.value == other.value


def _tests(nodes: Sequence[Node], condition: NodeId) -> Tests:
    tests: Tests = defaultdict(list)
    pending = [(condition, True)]
    while pending and len(tests) < _MAX_TESTS:
        index, holds = pending.pop()
        tests[index].append(("equal", holds))
        match node := nodes[index]:
            case _ if len(tests[index]) > 1:
                continue
            case Step():
                pending.append((node.argument, holds))
            case Junction() if (node.operator == "all") == holds:
                pending += [(part, holds) for part in node.arguments]
            case Operation(operator="not"):
                pending.append((node.arguments[0], not holds))
            case Operation(arguments=(subject, bound)) if isinstance(constant := nodes[bound], Constant):
                if holds:
                    tests[subject].append((node.operator, constant.value))
                elif node.operator in OPPOSITES and not nodes[subject].type.optional:
                    tests[subject].append((OPPOSITES[node.operator], constant.value))
    return tests


def _exclusive(one: Tests, other: Tests) -> bool:
    pairs = (
        (mine, theirs) for subject in one.keys() & other.keys() for mine in one[subject] for theirs in other[subject]
    )
    return any(_rules_out(*mine, *theirs) or _rules_out(*theirs, *mine) for mine, theirs in pairs)


def _rules_out(operator: str, value: Any, other_operator: str, other: Any) -> bool:
    if value is None or other is None:
        return False
    match operator, other_operator:
        case "equal", "equal":
            return bool(value != other)
        case "equal", "unequal":
            return bool(value == other)
        case "equal", "among":
            return value not in other
        case "among", "among":
            return not value & other
        case "at_most" | "equal", "at_least" | "equal":
            return bool(value < other)
        case "less" | "at_most" | "equal", "more" | "at_least" | "equal":
            return bool(value <= other)
        case _:
            return False

"""The explanations of a site's parts, told together."""

from __future__ import annotations

from collections.abc import Mapping

from ordc.explain.phrases import say
from ordc.explain.reasons import Reason
from ordc.explain.why import Explanation
from ordc.graph.program import Program


def trees(explanations: Mapping[str, Explanation]) -> list[Reason]:
    """One for each group of parts that come out alike, and then the reasons that all the groups share."""
    groups: dict[Reason, list[str]] = {}
    for name, explanation in explanations.items():
        groups.setdefault(explanation.tree, []).append(name)
    first, *others = groups
    if not others:
        return [first]
    common = tuple(reason for reason in first.reasons if all(reason in tree.reasons for tree in others))
    found = [
        Reason(
            f"{', '.join(names)}: {tree.text}",
            tree.cites,
            tuple(reason for reason in tree.reasons if reason not in common),
        )
        for tree, names in groups.items()
    ]
    return [*found, Reason(say("every part"), (), common)] if common else found


def as_dict(program: Program, explanations: Mapping[str, Explanation]) -> dict[str, object]:
    """Where the parts differ there is no one answer, so the status says that."""
    first, *others = (explanation.to_dict(program) for explanation in explanations.values())
    if all(other == first for other in others):
        return first
    common = {key: value for key, value in first.items() if all(other.get(key) == value for other in others)}
    agree = "status" in common and all(other.get("value") == first.get("value") for other in others)
    head: dict[str, object] = {"cites": []} | common if agree else {"status": "by_part", "cites": []}
    return head | {"parts": dict(zip(explanations, (first, *others), strict=True))}

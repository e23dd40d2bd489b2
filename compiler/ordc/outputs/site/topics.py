"""The outcomes in groups that a resident can choose among, and those to settle first."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from ordc.explain.lines import roles
from ordc.graph.nodes import Decision, Fact, inputs
from ordc.graph.program import Program
from ordc.text.document.addresses import ancestors
from ordc.text.document.model import Document, Paragraph, Provision

_LARGEST = 16
"""A group with more outcomes is split along the headings below it, if there are any."""
_MOST_TOPICS = 10
"""Sections are not split where that would give more."""
_RUN_IN = re.compile(r"[A-Z][^\s.:;]*(?: [^\s.:;]+){0,6}(?=\.(?: |$))")
_SENTENCE = re.compile(r"\b(?:shall|must|may|is|are|has|have|needs?|means|will|can|does|do)\b")


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    address: str
    """Empty for one that the source names with `topic:`."""
    outcomes: tuple[Decision, ...]


def heading_of(provision: Provision) -> str:
    """A section's title, or the few words that open a provision as its heading: "Peak discharge."."""
    if not provision.depth:
        return provision.title.rstrip(".")
    first = next((part for part in provision.body if isinstance(part, Paragraph)), None)
    found = _RUN_IN.match(first.text) if first else None
    if not (first and found) or _SENTENCE.search(found[0]):
        return ""
    is_all_there_is = found.end() + 1 == len(provision.text) and provision.end == provision.index + 1
    return "" if is_all_there_is else found[0]


def topics(document: Document, program: Program) -> list[Topic]:
    """Those that the source names, or else its sections. No two have one title."""
    decisions = tuple(map(program.decision, program.outcomes))
    if any(decision.words.topic for decision in decisions):
        places: dict[str, list[int]] = defaultdict(list)
        for place, decision in enumerate(decisions):
            places[decision.words.topic].append(place if decision.words.topic else len(decisions))
        # A topic stands where most of it does, and not where its first outcome happens to.
        ranked = sorted(decisions, key=lambda decision: median(places[decision.words.topic]))
        found = [Topic(decision.words.topic or "Other matters", "", (decision,)) for decision in ranked]
    else:
        whole = Topic(program.title, "", decisions)
        found = list(_split(document, whole, 0, _LARGEST))
        found = found if len(found) <= _MOST_TOPICS else list(_split(document, whole, 0, len(decisions)))
    merged: dict[str, Topic] = {}
    for topic in found:
        first = merged.get(topic.title.lower())
        merged[topic.title.lower()] = replace(first, outcomes=first.outcomes + topic.outcomes) if first else topic
    return list(merged.values())


def _split(document: Document, topic: Topic, depth: int, largest: int) -> Iterator[Topic]:
    """Outcomes under no heading of their own stay with the topic."""
    groups: dict[str, list[Decision]] = defaultdict(list)
    for decision in topic.outcomes:
        headed = [each for each in ancestors(document, decision.origin.address) if not each.depth or heading_of(each)]
        below = [each.address for each in headed if each.depth >= depth]
        groups[below[-1] if below else topic.address].append(decision)
    for address, decisions in groups.items():
        if address == topic.address:
            yield Topic(topic.title, address, tuple(decisions))
            continue
        provision = document.by_address[address]
        part = Topic(heading_of(provision) or f"Section {address}", address, tuple(decisions))
        yield from _split(document, part, provision.depth + 1, largest) if len(decisions) > largest else [part]


def _facts_used(program: Program) -> Sequence[int]:
    """For each node, a bit for each fact that it is worked out from."""
    used = [0] * len(program.nodes)
    for index in program.order:
        node = program.nodes[index]
        used[index] = 1 << node.index if isinstance(node, Fact) else 0
        for each in inputs(node):
            used[index] |= used[each]
    return used


def scope_outcomes(program: Program) -> list[str]:
    """Whether the ordinance applies. Unless the source says, it is the first yes/no outcome whose facts most need."""
    if marked := [key for key, role in roles(program).items() if role == "scope"]:
        return marked
    used = _facts_used(program)
    needs = [used[node] for node in program.outcomes.values()]
    for key, own in zip(program.outcomes, needs, strict=True):
        is_shared = own and 2 * sum(own & other == own for other in needs) > len(needs)
        if is_shared and program.decision(key).type.kind == "boolean":
            return [key]
    return []

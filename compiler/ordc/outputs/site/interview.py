"""What the interview needs to know that the checker does not, as `site/interview/types.d.ts` describes it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ordc.explain.cautions import usual_range
from ordc.explain.english import unconverted
from ordc.explain.phrases import PHRASES
from ordc.graph.nodes import Decision, Fact, ItemList, NodeId, Operation
from ordc.graph.operators import ORDERINGS
from ordc.graph.program import Program
from ordc.graph.values import to_json
from ordc.outputs.report.particulars import for_browser
from ordc.outputs.site.places import distinct, slug
from ordc.outputs.site.topics import scope_outcomes
from ordc.outputs.site.volume import Volume


def guide(volume: Volume) -> dict[str, Any]:
    program = volume.program
    ids = distinct(f"s-{slug(topic.address or topic.title)}" for topic in volume.topics)
    ranges = ((fact, usual_range(program, fact)) for fact in map(program.fact, program.facts))
    return {
        "id": volume.id,
        "name": volume.name,
        "scope": scope_outcomes(program),
        "topics": [
            {"id": id, "title": topic.title, "outcomes": [decision.key for decision in topic.outcomes]}
            for id, topic in zip(ids, volume.topics, strict=True)
        ],
        "outcomes": [_outcome(volume, program.decision(key)) for key in program.outcomes],
        "concepts": list(concepts(program).items()),
        "usual": [(fact.key, [to_json(end, fact.type) for end in ends]) for fact, ends in ranges if any(ends)],
        "terms": list(_terms_of_facts(volume)),
        "paper": for_browser(program, volume.document) | {"phrases": PHRASES},
    }


def concepts(program: Program) -> dict[str, str]:
    """What each fact and list means. An answer carries over to another ordinance where that is the same.

    Without a `same as:`, the name and the question must both match, and so must the place: "Is the lot in the
    village?" means another thing in another village. A measurement is the same anywhere, unless the source
    has said which of its facts are.
    """
    has_said = any(node.words.same_as for node in program.asked)

    def concept(node: Fact | ItemList) -> str:
        is_measure = isinstance(node, Fact) and node.type.unit.dimension and "$" not in node.type.unit.plural
        place = "" if is_measure and not has_said else program.jurisdiction
        return node.words.same_as.lower() or f"{node.key}|{node.question}|{place}"

    return {node.key: concept(node) for node in program.asked if not (isinstance(node, Fact) and node.judge)}


def outcome_concept(decision: Decision) -> str:
    """Outcomes are compared where this is the same."""
    return (decision.words.same_as or decision.key.replace("_", " ")).lower()


def _outcome(volume: Volume, decision: Decision) -> dict[str, Any]:
    program = volume.program
    needed = program.needed_by([program.outcomes[decision.key]])
    edges = {(edge["fact"], edge["node"]): edge for index in needed for edge in _edges(program, index)}
    return {
        "tree": volume.places.tree(decision.key),
        "concept": outcome_concept(decision),
        "size": float(decision.type.unit.size),
        "edges": list(edges.values()),
    }


def _edges(program: Program, index: NodeId) -> Iterator[dict[str, Any]]:
    """Where a comparison turns as one fact moves. `scale` takes the other side's value to the fact's unit."""
    node = program.nodes[index]
    if isinstance(node, Operation) and node.operator in ORDERINGS:
        sides = [unconverted(program, side) for side in node.arguments]
        for own, other in (sides, sides[::-1]):
            if isinstance(fact := program.nodes[own], Fact):
                scale = program.nodes[other].type.unit.size / fact.type.unit.size
                yield {"fact": fact.key, "node": other, "scale": [str(part) for part in scale.as_integer_ratio()]}


def _terms_of_facts(volume: Volume) -> Iterator[tuple[str, str]]:
    """A fact declared under a definition is explained by it."""
    terms = volume.glossary.terms
    lines = [term.definition.span.line for term in terms]
    for fact in map(volume.program.fact, volume.program.facts):
        at = bisect_right(lines, fact.origin.span.line)
        if at and terms[at - 1].definition.provision.address == fact.origin.address:
            yield fact.key, terms[at - 1].anchor

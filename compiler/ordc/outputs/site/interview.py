"""What the interview needs to know that the checker does not: topics, links, and which nodes are compared."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ordc.explain.english import condition_words, unconverted, value_words, verb
from ordc.graph.analysis import reachable
from ordc.graph.nodes import ORDERINGS, Decision, Fact, NodeId, Operation, Rule
from ordc.graph.program import Program
from ordc.outputs.site.places import distinct, slug
from ordc.outputs.site.topics import heading_of, leading_outcome
from ordc.outputs.site.volume import Volume
from ordc.text.document.addresses import section_of


def guide(volume: Volume) -> dict[str, Any]:
    program, document = volume.program, volume.document
    ids = distinct(f"s-{slug(topic.address)}" for topic in volume.topics)
    sections = [document.by_address.get(section_of(document, topic.address)) for topic in volume.topics]
    return {
        "id": volume.id,
        "name": volume.name,
        "lead": leading_outcome(program),
        "topics": [
            {
                "id": id,
                "title": topic.title,
                "section": heading_of(section) if section else "",
                "outcomes": [decision.key for decision in topic.outcomes],
            }
            for id, topic, section in zip(ids, volume.topics, sections, strict=True)
        ],
        "outcomes": [_outcome(volume, program.decision(key)) for key in program.outcomes],
        "terms": list(_terms_of_facts(volume)),
    }


def _outcome(volume: Volume, decision: Decision) -> dict[str, Any]:
    program = volume.program
    needed = program.needed_by([program.outcomes[decision.key]])
    edges = {(edge["fact"], edge["node"]): edge for index in needed for edge in _edges(program, index)}
    gaps = [gap for gap in program.gaps if gap.outcome == decision.key]
    items = decision.rules if decision.combination == "union" else ()
    return {
        "key": decision.key,
        "tree": volume.places.tree(decision.key),
        "inPlay": program.gates[decision.origin.address].test,
        "someRuleHolds": decision.some_rule_holds,
        "gaps": [{"when": gap.when, "cite": gap.origin.address, "text": gap.reading.text} for gap in gaps],
        "items": [{"holds": rule.wins, "value": rule.value, "cite": rule.origin.address} for rule in items],
        "edges": list(edges.values()),
        "requirements": [_requirement(program, rule, rule.requirement) for rule in decision.rules if rule.requirement],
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


def _requirement(program: Program, rule: Rule, condition: NodeId) -> dict[str, Any]:
    """What the determination prints as "required" and "provided"."""
    tests = [node for index in rule.measures if isinstance(node := program.nodes[index], Operation)]
    return {
        "holds": rule.wins,
        "words": condition_words(program, condition),
        "named": _named_in(program, condition),
        "measures": [
            {
                "name": value_words(program, test.arguments[0]),
                "verb": verb(program, test).removeprefix("is").strip(),
                "provided": test.arguments[0],
                "required": test.arguments[1],
            }
            for test in tests
        ],
        "measured": rule.measures == (condition,),
    }


def _named_in(program: Program, index: NodeId) -> list[tuple[str, NodeId]]:
    """The facts and outcomes that a condition turns on, leaving out what those outcomes rest on."""
    found = reachable(program.nodes, index, lambda node: not isinstance(node, Fact | Decision))
    return [(node.name, at) for at in found if isinstance(node := program.nodes[at], Fact | Decision)]


def _terms_of_facts(volume: Volume) -> Iterator[tuple[str, str]]:
    """A fact declared under a definition is explained by it."""
    terms = volume.glossary.terms
    lines = [term.definition.span.line for term in terms]
    for fact in map(volume.program.fact, volume.program.facts):
        at = bisect_right(lines, fact.origin.span.line)
        if at and terms[at - 1].definition.provision.address == fact.origin.address:
            yield fact.key, terms[at - 1].anchor

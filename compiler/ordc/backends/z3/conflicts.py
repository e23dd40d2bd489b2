"""Sites for which two rules disagree and nothing ranks them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ordc.backends.symbolic.ranking import Ranking, contenders, unheld
from ordc.backends.z3.algebra import FORMULAS
from ordc.backends.z3.findings import Finding
from ordc.backends.z3.logic import some
from ordc.backends.z3.search import Search, Setting, Undecided
from ordc.backends.z3.shrinking import witness
from ordc.backends.z3.translation import Translation
from ordc.backends.z3.witness import Witness, item_path, of_item
from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.graph.nodes import Decision
from ordc.graph.program import Program
from ordc.graph.values import Value, show, write
from ordc.run.settle import settle
from ordc.run.states import Conflict, Unsettled
from ordc.run.traces import Trace

MOST_LISTED = 25
"""For one outcome."""


def conflicts(version: Translation, key: str, setting: Setting, deep: bool) -> Iterator[Finding]:
    """One for each pair of rules that can disagree. An outcome that merely needs such an outcome is not listed."""
    source = version.lists.source
    node, index = source.decision(key), source.outcomes[key]
    if len(node.rules) < 2:
        return
    ranking = Ranking(FORMULAS, node.combination, node.type.kind)
    if deep:
        alone = Search([(version.outline, [part for rule in node.rules for part in (rule.wins, rule.value)])], setting)
        if alone.rules_out(ranking.best(contenders(node, version.outline.states))[1]):
            return
    search = Search([(version, [index])], setting)
    if search.find(version.settlements[index].clash) is None:
        version.rule_out_clash(index)
        return
    rules, held = contenders(node, version.states), ~unheld(FORMULAS, node, version.states)
    told: set[tuple[int, int]] = set()
    listed_so_far = 0
    for place, rule in enumerate(rules):
        later = {other: ranking.disagree(rule, rules[other]) for other in range(place + 1, len(rules))}
        while search.find(held, some(test for other, test in later.items() if (place, other) not in told)) is not None:
            if listed_so_far == MOST_LISTED:
                raise Undecided(f"it has more than the {MOST_LISTED} that are listed")
            other = next(at for at in later if (place, at) not in told and search.find(held, later[at]) is not None)
            pair = [~third.won for at, third in enumerate(rules) if at not in (place, other)]
            replay = witness(search, held & later[other], lambda trace: bool(_disagreeing(node, trace)), pair)
            assert replay
            told |= {(place, other), *_disagreeing(node, replay.traces[0])}
            later = {at: test for at, test in later.items() if at > other}
            listed_so_far += 1
            yield _finding(source, node, replay.witnesses[0], replay.traces[0])


def _winners(node: Decision, trace: Trace) -> dict[int, Value]:
    values = {at: trace.states[rule.value] for at, rule in enumerate(node.rules) if trace.states[rule.wins] is True}
    return {at: value for at, value in values.items() if not isinstance(value, Unsettled)}


def _disagreeing(node: Decision, trace: Trace) -> set[tuple[int, int]]:
    if not isinstance(settle(node, trace.states).state, Conflict):
        return set()
    return {
        (one, other)
        for (one, first), (other, second) in combinations(_winners(node, trace).items(), 2)
        if first != second and (node.combination == "agree" or None in (first, second))
    }


def _finding(source: Program, node: Decision, site: Witness, trace: Trace) -> Finding:
    winners = {node.rules[at].origin: value for at, value in _winners(node, trace).items()}
    cites = trace.program.in_document_order(origin.address for origin in winners)
    names = [cite(at.address) + (f" (line {at.span.line})" if len(cites) < len(winners) else "") for at in winners]
    told = show if node.type.kind == "number" else write
    gives = [
        f"{name} {'says that it does not apply' if value is None else f'gives {told(value, node.type)}'}"
        for name, value in zip(names, winners.values(), strict=True)
    ]
    item = site.first_item(source, node.each)
    return Finding(
        "conflict",
        node.key,
        cites,
        min(origin.span.line for origin in winners),
        f'Conflict in "{node.name}"',
        f'For {site.site()}, the rules for "{node.name}" disagree{of_item(item)}: {listed(gives)}. Nothing ranks them.',
        site,
        site.example(
            f"A conflict in {node.name}", f"{node.name} is a conflict{of_item(item)} because {', '.join(cites)}"
        ),
        item=item_path(item),
    )

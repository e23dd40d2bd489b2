"""Gathers an outcome's rules, with their gates and ranking, into its decision."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.front.lowering.arithmetic import choose
from ordc.front.lowering.context import Context
from ordc.front.lowering.quantities import called
from ordc.front.lowering.ranking import rank
from ordc.front.lowering.rules import Draft
from ordc.graph import analysis
from ordc.graph.builder import TRUE
from ordc.graph.nodes import Constant, Decision, Gate, NodeId, Rule, bars

_MOST_NAMED = 8


def decide(context: Context, outcome: Decision, drafts: Sequence[Draft], gates: Mapping[str, Gate]) -> Decision:
    """What all the rules share is set apart from what each adds to it.

    Then a fact is asked for only if it can tell the rules apart: while a shared gate is still unknown, a rule that is
    outranked by one that needs nothing more is already seen to be unable to win.
    """
    graph = context.graph
    drafts = sorted(drafts, key=lambda draft: context.document.by_address[draft.origin.address].index)
    own_gates = [gates[draft.origin.address] for draft in drafts]
    shared_gate = _innermost_shared(own_gates)
    # Each rule's conditions, by their twins, so that one written in two rules counts as shared.
    parts = [
        {graph.twin[part]: part for part in (*(bar.clear for bar in bars(gate, shared_gate)), *draft.conditions)}
        for draft, gate in zip(drafts, own_gates, strict=True)
    ]
    shared = {twin: part for twin, part in parts[0].items() if all(twin in other for other in parts)}

    def beyond(place: int, known: Mapping[NodeId, NodeId]) -> NodeId:
        return graph.all((part for twin, part in parts[place].items() if twin not in known), drafts[place].origin)

    rest = [beyond(place, shared) for place in range(len(drafts))]
    above, top_down = rank(context, drafts)
    held_above: dict[int, NodeId] = {}
    for place in top_down:
        higher = (part for other in above[place] for part in (rest[other], held_above[other]))
        held_above[place] = graph.any(higher, drafts[place].origin)

    def rule(place: int, draft: Draft, gate: Gate) -> Rule:
        origin = draft.origin
        condition = graph.all(draft.conditions, origin)
        holds = graph.all((gate.test, condition), origin)
        higher = (part for other in above[place] for part in (beyond(other, parts[place]), held_above[other]))
        wins = graph.all((holds, graph.negation(graph.any(higher, origin), origin)), origin)
        judge = draft.formal.get("unless excused by")
        otherwise = bool(draft.formal.get("otherwise"))
        found = Rule(origin, gate, condition, holds, wins, draft.value, draft.when, tuple(above[place]), otherwise)
        if draft.requirement is not None:
            measures = analysis.measures(graph.nodes, draft.requirement)
            return replace(found, requirement=draft.requirement, measures=measures, judge=judge.text if judge else "")
        if outcome.combination in ("greatest", "least") and not isinstance(graph.nodes[draft.value], Constant):
            return replace(found, limit=analysis.bound(graph.nodes, draft.value, outcome.combination == "greatest"))
        return found

    rules = tuple(rule(place, draft, gate) for place, (draft, gate) in enumerate(zip(drafts, own_gates, strict=True)))
    combination = context.declared[context.key(drafts[0].formal.name)].get("combination")
    if combination and combination.text == ", the sum" and len(rules) > 1:
        total = _total(context, outcome, rules)
        rules = tuple(replace(each, value=total) for each in rules)
    if len(rules) == 1:
        return replace(outcome, rules=rules, some_rule_holds=rules[0].holds)
    in_play = shared_gate.test if shared_gate else TRUE
    some = graph.all((in_play, *shared.values(), graph.any(rest, outcome.origin)), outcome.origin)
    return replace(outcome, rules=rules, some_rule_holds=some)


def _total(context: Context, outcome: Decision, rules: Sequence[Rule]) -> NodeId:
    """The sum of the values of the rules that hold and are not outranked."""
    graph = context.graph
    type = replace(outcome.type, optional=False)
    zero = graph.constant(Fraction(0), type, replace(outcome.origin, wording="0"))
    shares = []
    for rule in rules:
        share = choose(context, rule.wins, rule.value, zero, rule.origin)
        shares.append(
            graph.operation("or_else", type, rule.origin, share, zero) if graph.type(share).optional else share
        )
    parts = [f"{called(context, rule.value)} under {cite(rule.origin.address)}" for rule in rules[:_MOST_NAMED]]
    parts += ["the other amounts"] * (len(rules) > _MOST_NAMED)
    origin = replace(outcome.origin, wording=f"the sum of {listed(parts)}, so far as they apply")
    return reduce(lambda total, share: graph.operation("add", type, origin, total, share), shares)


def _innermost_shared(gates: Sequence[Gate]) -> Gate | None:
    first, *others = (_outward(gate) for gate in dict.fromkeys(gates))
    return next((gate for gate in first if all(gate in chain for chain in others)), None)


def _outward(gate: Gate | None) -> list[Gate]:
    chain = []
    while gate:
        chain.append(gate)
        gate = gate.outer
    return chain

"""Amounts of a whole site that pass for each of its parts alone, and not for all together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from ordc.graph.analysis import reachable
from ordc.graph.given import EXCUSED, MET
from ordc.graph.nodes import Decision, Fact, Fold, ItemList, Lookup, NodeId, Operation, Rule, inputs
from ordc.graph.program import Program
from ordc.graph.units import BUSINESS_DAYS, DAYS, FEET, MONTHS, PERCENT, UNITS
from ordc.graph.values import Type, to_json
from ordc.run.assumptions import states_of
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import Site
from ordc.run.traces import Trace

# Two parts that each stand 5 feet back, or wait 10 days, do not need more together. Two that each cut a hedge do.
_SELDOM_ADDED = {unit.dimension for unit in (FEET, DAYS, MONTHS, BUSINESS_DAYS)}
_NEVER_ADDED = {UNITS["decibel"].dimension, UNITS["degree"].dimension}


@dataclass(frozen=True, slots=True)
class Overcount:
    requirement: str
    address: str
    amount: Fraction
    """What the whole site has."""
    total: Fraction
    """What its parts count against that, together."""
    node: NodeId = field(repr=False)
    """That of the amount."""
    type: Type = field(repr=False)

    def to_dict(self) -> dict[str, object]:
        amounts = {"amount": to_json(self.amount, self.type), "total": to_json(self.total, self.type)}
        return {"outcome": self.requirement, "cites": [self.address], **amounts}


def counted_twice(site: Site, traces: Mapping[str, Trace]) -> Iterator[Overcount]:
    """An amount given once for the site, which each part counts in full."""
    program = next(iter(traces.values())).program
    for decision in map(program.decision, program.requirements):
        # Parts may count one amount under different rules of a requirement.
        counts: dict[frozenset[str], dict[str, tuple[Rule, NodeId, Fraction, Fraction]]] = {}
        for rule in decision.rules:
            for test in rule.measures:
                for name, larger, amount, share in _counts(site, traces, decision, rule, test):
                    shared = frozenset(node.key for node in _amounts(program, larger))
                    counts.setdefault(shared, {}).setdefault(name, (rule, larger, amount, share))
        for by_part in counts.values():
            rule, larger, amount, _ = next(iter(by_part.values()))
            type = program.nodes[larger].type
            total = sum(
                share * program.nodes[node].type.unit.size / type.unit.size for _, node, _, share in by_part.values()
            )
            if len(by_part) > 1 and total > amount:
                yield Overcount(decision.key, rule.origin.address, amount, Fraction(total), larger, type)


def split_up(site: Site, traces: Mapping[str, Trace]) -> Iterator[Overcount]:
    """A size that the source adds up, given part by part, where its total would bring a requirement into doubt."""
    program = next(iter(traces.values())).program
    for key in program.summed:
        sizes = {name: size for name, own in site.parts.items() if isinstance(size := own.get(key), Fraction)}
        total, node = sum(sizes.values(), Fraction(0)), program.facts[key]
        for name in (name for name, size in sizes.items() if size != total):
            part = traces[name]
            whole = evaluate(program, {**part.facts, key: total}, part.as_of)
            if worse := next((each for each in program.requirements if _passes(part, each) > _passes(whole, each)), ""):
                address = program.decision(worse).origin.address
                yield Overcount(worse, address, sizes[name], total, node, program.fact(key).type)
                break


def _passes(site: Trace, requirement: str) -> bool:
    return all(state in (None, MET, EXCUSED) for state in states_of(site, site.program.outcomes[requirement]))


def is_whole_sites(site: Site, part: str, program: Program, node: NodeId) -> bool:
    """Whether a node reads a size that the source adds up, and that was given for the whole site and not the part."""
    sizes = {program.facts[key] for key in program.summed if key in site.facts and key not in site.parts[part]}
    return not sizes.isdisjoint(reachable(program.nodes, node, lambda _: True))


def _counts(
    site: Site, traces: Mapping[str, Trace], decision: Decision, rule: Rule, test: NodeId
) -> Iterator[tuple[str, NodeId, Fraction, Fraction]]:
    """Each part that passes a test by an amount of the whole site: its name, the amount's node and value, its share."""
    program = next(iter(traces.values())).program
    node = program.nodes[test]
    assert isinstance(node, Operation)
    larger, smaller = node.arguments if node.operator in ("more", "at_least") else node.arguments[::-1]
    type = program.nodes[larger].type
    shared = {each.key for each in _amounts(program, larger)}
    if type.kind != "number" or type.unit == PERCENT or type.unit.dimension in _NEVER_ADDED or not shared:
        return
    if type.unit.dimension in _SELDOM_ADDED:
        telling = _amounts(program, smaller)
    else:
        used = (program.nodes[index] for index in reachable(program.nodes, smaller, lambda _: True))
        telling = [each for each in used if isinstance(each, Fact | ItemList)]
    if not any(each.key in own for own in site.parts.values() for each in telling):
        return
    for name, part in traces.items():
        for trace in part.at_level(decision.each) if shared.isdisjoint(site.parts[name]) else ():
            amount, share = trace.states[larger], trace.states[smaller]
            passes = trace.states[rule.wins] is True and trace.states[test] is True and not trace.path
            if passes and isinstance(amount, Fraction) and isinstance(share, Fraction):
                yield name, larger, amount, share


def _amounts(program: Program, root: NodeId) -> list[Fact | ItemList]:
    """The facts and lists whose numbers go into a number. Those that only choose among rules or cells do not."""
    found, seen, pending = [], {root}, [root]
    for index in pending:
        match node := program.nodes[index]:
            case Fact() | ItemList():
                found += [node] if node.type.kind == "number" else []
                continue
            case Decision():
                parts = {rule.value for rule in node.rules}
            case Lookup():
                parts = set(node.cells)
            case Fold():
                parts = {node.over, node.value} if node.operator != "count" else {node.over}
            case _:
                parts = set(inputs(node))
        pending += parts - seen
        seen |= parts
    return found

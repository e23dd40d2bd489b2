"""`ordc.run.settle`, as formulas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ordc.backends.z3.logic import FALSE, Formula, both, either, every, implies, negated, real, some
from ordc.backends.z3.terms import CONFLICT, FAULT, NONE, UNKNOWN, Term, agree, first_of, paired, pick, waiting_on
from ordc.graph.nodes import Decision, NodeId, Rule


@dataclass(frozen=True, eq=False)
class Contender:
    rule: Rule
    wins: Term
    value: Term
    won: Formula
    """It wins, and its value is settled."""
    pending: Formula
    """It may win, but whether it does, or with what, is unsettled."""


def contenders(node: Decision, terms: Mapping[NodeId, Term]) -> list[Contender]:
    found = []
    for rule in node.rules:
        wins, value = terms[rule.wins], terms[rule.value]
        pending = either(wins.unsettled, both(wins.true, value.unsettled))
        found.append(Contender(rule, wins, value, both(wins.true, negated(value.unsettled)), pending))
    return found


def unheld(node: Decision, terms: Mapping[NodeId, Term]) -> Formula:
    return some(terms[entry.when].true for entry in node.unheld)


def disagree(node: Decision, one: Contender, other: Contender) -> Formula:
    if node.combination == "agree":
        return both(one.won, other.won, negated(agree(one.value, other.value)))
    return both(one.won, other.won, one.value.none != other.value.none)


def clash(node: Decision, rules: Sequence[Contender]) -> Formula:
    """Some two of the rules `disagree`."""
    if len(rules) < 2:
        return FALSE
    if node.combination == "agree":
        first = _best(node, rules)
        return some(both(rule.won, negated(agree(rule.value, first))) for rule in rules[1:])
    return both(
        some(both(rule.won, rule.value.none) for rule in rules),
        some(both(rule.won, rule.value.present) for rule in rules),
    )


def settled(node: Decision, terms: Mapping[NodeId, Term]) -> Term:
    rules = contenders(node, terms)
    best, any_won = _best(node, rules), some(rule.won for rule in rules)
    pending = [rule for rule in rules if rule.pending is not FALSE]
    left = [(both(rule.pending, negated(both(any_won, _adds_nothing(node, rule, best)))), rule) for rule in pending]
    cases = [
        (unheld(node, terms), UNKNOWN),
        (clash(node, rules), CONFLICT),
        (both(any_won, negated(some(counts for counts, _ in left))), best),
        *_agreement(pending, negated(any_won), terms[node.some_rule_holds]),
        (some(both(counts, rule.wins.true, rule.value.fault) for counts, rule in left), FAULT),
        (some(both(counts, rule.wins.true, rule.value.conflict) for counts, rule in left), CONFLICT),
        *waiting_on((counts, part) for counts, rule in left for part in (rule.wins, rule.value)),
    ]
    return first_of(cases, NONE)


def _settled_part(term: Term) -> Term:
    return Term(term.value, term.none)


def _best(node: Decision, rules: Sequence[Contender]) -> Term:
    """What the rules that have won come to, if any has and they do not clash."""
    first = first_of([(rule.won, _settled_part(rule.value)) for rule in rules], NONE)
    if node.combination == "agree":
        return first
    valued = [rule for rule in rules if rule.value.value is not None]
    if node.combination == "union":
        members: dict[str, list[Formula]] = {}
        for rule in valued:
            for name, member in rule.value.value.items():
                members.setdefault(name, []).append(both(rule.won, member))
        return replace(first, value={name: some(members[name]) for name in sorted(members)})
    best = first.value
    for rule in valued:
        best = pick(both(rule.won, negated(_covers(node, best, rule.value.value))), rule.value.value, best)
    return replace(first, value=best)


def _covers(node: Decision, best: Formula, value: Formula) -> Formula:
    if best is None or value is None:
        return FALSE
    if node.combination == "union":
        return every(implies(*flags) for flags in paired(value, best).values())
    return best >= value if node.combination == "greatest" else best <= value


def _adds_nothing(node: Decision, contender: Contender, best: Term) -> Formula:
    value, limit = contender.value, contender.rule.limit
    if node.combination == "agree":
        return agree(value, best)
    covered = both(value.present, _covers(node, best.value, value.value))
    limited = FALSE if limit is None else both(value.unsettled, _covers(node, best.value, real(limit)))
    return either(both(value.none, best.none), both(best.present, either(covered, limited)))


def _agreement(pending: Sequence[Contender], none_won: Formula, some_holds: Term) -> list[tuple[Formula, Term]]:
    if not pending:
        return []
    first = first_of([(rule.pending, _settled_part(rule.value)) for rule in pending], NONE)
    agreed = both(none_won, every(implies(rule.pending, agree(rule.value, first)) for rule in pending))
    return [
        (both(agreed, either(first.none, some_holds.true)), first),
        (both(agreed, some_holds.unknown), UNKNOWN),
    ]

"""From an outcome's rules to its state. `ordc.run.settle` defines it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from ordc.backends.symbolic.algebra import Algebra, Mask, Values
from ordc.backends.symbolic.states import State, Trouble, calm, gathered, pick, same, side_by_side
from ordc.graph.nodes import Combination, Decision, NodeId
from ordc.graph.values import Kind


@dataclass(frozen=True, eq=False)
class Contender:
    """A rule, as it stands for each site."""

    wins: State
    value: State
    limit: Fraction | None = None
    address: str = ""
    """Given only if a conflict is to be cited."""

    @cached_property
    def won(self) -> Mask:
        """It wins, and its value is settled."""
        return self.wins.yes & self.value.settled

    @cached_property
    def pending(self) -> Mask:
        """It has not won, but is not ruled out."""
        return ~self.wins.settled | (self.wins.yes & ~self.value.settled)


@dataclass(frozen=True, slots=True)
class Settlement:
    state: State
    best: State
    """What the rules that have won come to."""
    clash: Mask
    """They conflict."""
    agreed: Mask
    """None has won yet, but one will, and all that can give one value."""
    empty: Mask
    """None has won, and none that can gives a value."""


def contenders(node: Decision, states: Mapping[NodeId, State], citing: bool = False) -> list[Contender]:
    return [
        Contender(states[rule.wins], states[rule.value], rule.limit, rule.origin.address * citing)
        for rule in node.rules
    ]


def unheld(on: Algebra, node: Decision, states: Mapping[NodeId, State]) -> Mask:
    """The source holds no text of the outcome's rules for the day."""
    return on.any(states[entry.when].yes for entry in node.unheld)


@dataclass(frozen=True, slots=True)
class Ranking:
    """How the rules for one outcome come together."""

    on: Algebra
    combination: Combination
    kind: Kind

    def settle(
        self, rules: Sequence[Contender], some_holds: State, no_text: Mask, may_clash: bool = True
    ) -> Settlement:
        on, kind = self.on, self.kind
        some_won = on.any(rule.won for rule in rules)
        best, clash = self.best(rules)
        clash = clash & ~no_text if may_clash else on.no
        remaining = ~no_text & ~clash

        # Where nothing has won and every rule that can gives one value, all that matters is whether any rule holds.
        pending = [rule for rule in rules if rule.pending is not on.no]
        leading = on.firsts(rule.pending for rule in pending)
        offered = pick(on, zip(leading, (rule.value for rule in pending), strict=True), kind)
        empty = ~some_won & on.all(~rule.pending | rule.value.none for rule in pending)
        alike = on.all(~rule.pending | (rule.value.settled & same(on, rule.value, offered, kind)) for rule in pending)
        unanimous = remaining & ~some_won & ~empty & alike if pending else on.no
        agreed = unanimous & some_holds.yes

        remaining &= ~agreed & ~(unanimous & some_holds.trouble.unknown) & ~empty
        live = [(rule, remaining & rule.pending & ~(some_won & self.adds_nothing(rule, best))) for rule in pending]
        cites = on.union(on.restricted({rule.address: rule.won}, clash) for rule in rules if rule.address)
        own = replace(calm(on), unknown=no_text, conflict=clash, cites=cites)
        trouble = side_by_side(on, [own, some_holds.trouble.keeping(unanimous, on.no), *self._waiting(live)])
        value = on.merge([(~agreed, best.value), (agreed, offered.value)], kind)
        state = State(value, ~trouble.anywhere & (empty | (some_won & best.none)), trouble)
        return Settlement(state, best, clash, agreed, empty)

    def best(self, rules: Sequence[Contender]) -> tuple[State, Mask]:
        """What the rules that have won come to, and where they conflict."""
        on, kind = self.on, self.kind
        if self.combination == "agree":
            leading = on.firsts(rule.won for rule in rules)
            best = pick(on, zip(leading, (rule.value for rule in rules), strict=True), kind)
            return best, on.any(rule.won & ~same(on, rule.value, best, kind) for rule in rules[1:])
        none = on.any(rule.won & rule.value.none for rule in rules)
        offers = [(rule.won & ~rule.value.none, rule.value.value) for rule in rules]
        clash = none & on.any(where for where, _ in offers) if len(rules) > 1 else on.no
        if self.combination == "union":
            return State(on.union(on.restricted(value, where) for where, value in offers), none, calm(on)), clash
        extreme, earlier = on.merge([], kind), on.no
        for where, value in offers:
            better = extreme if where is on.no else value
            if where is not on.no and earlier is not on.no:
                better = on.extreme(extreme, value, kind, self.combination == "greatest")
            choices = [(earlier & ~where, extreme), (earlier & where, better), (~earlier & where, value)]
            extreme, earlier = on.merge(choices, kind), earlier | where
        return State(extreme, none, calm(on)), clash

    def disagree(self, one: Contender, other: Contender) -> Mask:
        return self.best([one, other])[1] & one.won

    def adds_nothing(self, rule: Contender, best: State) -> Mask:
        """Where the outcome would be `best` whether this rule wins or not."""
        on, value = self.on, rule.value
        if self.combination == "agree":
            return value.settled & same(on, value, best, self.kind)
        covered = value.known & self._covers(best.value, value.value)
        if rule.limit is not None and self.kind == "number":
            covered |= ~value.settled & self._covers(best.value, on.scalar(rule.limit))
        return (value.none & best.none) | (covered & ~best.none)

    def _covers(self, best: Values, value: Values) -> Mask:
        if self.combination == "union":
            return self.on.is_subset(value, best)
        return ~(self.on.less(best, value) if self.combination == "greatest" else self.on.less(value, best))

    def _waiting(self, live: Sequence[tuple[Contender, Mask]]) -> list[Trouble]:
        on = self.on
        # No missing fact can remove a conflict or a fault in the value of a rule that has won.
        sure = gathered(on, (rule.value.trouble.keeping(on.no, where & rule.wins.yes) for rule, where in live))
        waiting = gathered(on, (part.trouble.only(where) for rule, where in live for part in (rule.wins, rule.value)))
        return [sure, waiting.only(~sure.anywhere)]

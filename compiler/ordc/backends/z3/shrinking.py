"""From a site that Z3 found to one that can be told to a trustee: few facts, round numbers, and replayed."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

import z3

from ordc.backends.z3.kinds import restated
from ordc.backends.z3.logic import Formula, equal, every, integer, some
from ordc.backends.z3.replaying import Replay, Replayer, Values, day_in, values_in
from ordc.backends.z3.rounding import likely_day, plain_days, plain_values
from ordc.backends.z3.search import Search, Undecided
from ordc.backends.z3.variables import TODAY, Variable, holds
from ordc.backends.z3.witness import thresholds
from ordc.graph.nodes import Constant
from ordc.graph.values import Value

_PATIENCE = 2
"""After so many questions left open, a witness stays as plain as it is."""

EFFORT = 250_000
"""So it does after about so many nodes have been worked out for it, or else a large one would take cubic time."""

_LEAST_TRIES = 24
_MOST_CHOICES_TRIED = 12


def witness(
    search: Search,
    goal: Formula,
    shows: Callable[..., bool],
    wishes: Sequence[Formula] = (),
    effort: int = EFFORT,
    like: Sequence[Values] = (),
) -> Replay | None:
    """A site that meets the goal, or nothing if it is proved that none does. Raises `Undecided`.

    The witness has enough facts to settle the search's roots. `shows` gets a trace for each version, and says
    whether the interpreter bears the finding out. `wishes` are granted where they can be, the first first.
    After them, and after keeping what is assumed, it is made `like` some other sites.
    """
    if (model := search.find(goal)) is None:
        return None
    replay = _Draft(search, goal, model, effort).finished(wishes, like)
    # A division by zero in any outcome at all would make `ordc decide` refuse the witness.
    if replay.has_fault:
        replay = _without_faults(search, goal, wishes, effort) or replay
    if not shows(*replay.traces):
        raise Undecided("the case that the prover found did not replay")
    return replay


def _without_faults(search: Search, goal: Formula, wishes: Sequence[Formula], effort: int) -> Replay | None:
    try:
        whole = Search(search.roots, search.setting, everything=True)
        outcomes = (version.states[node] for version, _ in whole.roots for node in version.program.outcomes.values())
        goal &= ~some(state.trouble.fault for state in outcomes)
        model = whole.find(goal, briefly=True)
    except Undecided:
        return None
    return None if model is None else _Draft(whole, goal, model, effort).finished(wishes)


class _Draft:
    def __init__(self, search: Search, goal: Formula, model: z3.ModelRef, effort: int) -> None:
        self._search, self._replayer = search, Replayer(search)
        self._pinned = goal
        self._model = model
        self._patience = _PATIENCE
        self._least = _LEAST_TRIES * effort // EFFORT + 1
        self._tries = max(effort // max(sum(len(scope.nodes) for scope in search.scopes), 1), self._least)
        self._edges: dict[Variable, list[Value]] = defaultdict(list)
        for scope in search.scopes:
            for fact, edge in thresholds(scope.program, scope.nodes):
                if variable := scope.translation.variables.get(fact.key):
                    self._edges[variable].append(restated(edge.value, fact, variable.fact))

    def finished(self, wishes: Sequence[Formula], like: Sequence[Values] = ()) -> Replay:
        search, today = self._search, self._search.setting.today
        self._grant(search.relations)
        if not self._pin(equal(TODAY, integer(today.toordinal()))):
            nodes = (scope.program.nodes[index] for scope in search.scopes for index in scope.nodes)
            self._pin_first(plain_days(TODAY, [node.value for node in nodes if isinstance(node, Constant)], today))
        counts = [variable for variable in search.variables if self._replayer.counts(variable)]
        for count in counts:
            usual = [count.fact.assumption.value] if count.fact.assumption else []
            sizes = [*usual, *map(Fraction, (1, 0, *range(2, search.setting.items + 1)))]
            self._pin_first(map(count.being, sizes))
        self._grant(
            [*wishes, *(_ordinary(each) for each in search.variables if each.fact.is_assumed and each not in counts)]
        )
        self._grant([every(each.being(site[each]) for each in search.variables if each in site) for site in like])
        self._grant([likely_day(each.state.value) for each in search.variables if each.fact.type.kind == "date"])
        self._tries = max(self._tries, self._least)
        kept, done = self._fewest(), set(counts)
        while self._tries > 0 and (variable := next((each for each in kept if each not in done), None)) is not None:
            done.add(variable)
            kept = self._polished(variable, kept)
        return self._replayer.replay(kept, self._model)

    def _polished(self, variable: Variable, kept: Values) -> Values:
        """Give one fact its plainest value, which may change the other facts that are needed."""
        if self._try(~variable.being(kept[variable])) is None:
            return kept
        before = self._model
        if variable.fact.type.kind in ("choice", "boolean"):
            self._simplest_choice(variable, kept)
        else:
            self._pin_first(plain_values(variable, kept[variable], self._edges[variable], self._search.setting.today))
        self._pin(variable.being(variable.read(self._model)))
        return kept if self._model is before else self._fewest(last=kept)

    def _try(self, *conditions: Formula) -> z3.ModelRef | None:
        self._tries -= 1
        try:
            return self._search.find(self._pinned, *conditions, briefly=True) if self._patience else None
        except Undecided:
            self._patience -= 1
            return None

    def _pin(self, *conditions: Formula) -> bool:
        if not holds(self._model, wanted := every(conditions)):
            if (model := self._try(wanted)) is None:
                return False
            self._model = model
        self._pinned &= wanted
        return True

    def _pin_first(self, options: Iterable[Formula]) -> None:
        any(self._pin(option) for option in options if self._patience)

    def _grant(self, wishes: Sequence[Formula]) -> None:
        if not self._pin(*wishes) and len(wishes) > 1 and self._tries > 0:
            self._grant(wishes[: len(wishes) // 2])
            self._grant(wishes[len(wishes) // 2 :])

    def _simplest_choice(self, variable: Variable, kept: Values) -> None:
        """Take the answer after which the fewest other facts are needed."""
        answers: Sequence[Value] = variable.fact.type.choices[:_MOST_CHOICES_TRIED] or (False, True)
        sizes: list[tuple[int, z3.ModelRef]] = []
        for answer in answers:
            if (not sizes or self._tries > 0) and (model := self._try(variable.being(answer))) is not None:
                self._model = model
                sizes.append((len(self._fewest(last=kept)), model))
        self._model = min(sizes, key=lambda size: size[0])[1] if sizes else self._model

    def _fewest(self, last: Iterable[Variable] = ()) -> Values:
        """The model's facts, less every one that the roots do not need. Those in `last` are the last to go."""
        replayer, day, last = self._replayer, day_in(self._model), set(last)
        kept = replayer.of_what_is_there(values_in(self._search, self._model))
        wanted = replayer.roots(kept, day)
        # What is just as it is assumed to be goes without saying, unless other facts call the assumption off.
        usual = {
            each for each in kept if each.fact.assumption and each not in last and replayer.may_go(each, kept[each])
        }
        rest = replayer.of_what_is_there(
            {each: kept[each] for each in kept if each not in usual or each.fact.asked_when}
        )
        kept = rest if usual and replayer.roots(rest, day) == wanted else kept
        optional = [variable for variable in reversed(list(kept)) if replayer.may_go(variable, kept[variable])]
        tries = max(self._tries, self._least)
        # Large groups go first, so that most is gained by the tries that there are.
        for groups in (
            deque([[each for each in optional if each not in last]]),
            deque([[each] for each in optional if each in last]),
        ):
            while groups and tries:
                if group := [each for each in groups.popleft() if each in kept]:
                    tries, self._tries, gone = tries - 1, self._tries - 1, set(group)
                    rest = replayer.of_what_is_there({each: kept[each] for each in kept if each not in gone})
                    if replayer.roots(rest, day) == wanted:
                        kept = rest
                    elif len(group) > 1:
                        groups += [group[: len(group) // 2], group[len(group) // 2 :]]
        return kept


def _ordinary(variable: Variable) -> Formula:
    return variable.being(variable.fact.assumption.value) if variable.fact.assumption else variable.omitted

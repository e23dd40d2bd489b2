"""For each outcome, a proof that two versions agree on every site, or sites on which they do not."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from ordc.backends.symbolic.ranking import unheld
from ordc.backends.z3.algebra import FORMULAS, alike, identical, scaled
from ordc.backends.z3.findings import NotProved
from ordc.backends.z3.kinds import comparable
from ordc.backends.z3.logic import TRUE, Formula, both, every, negated, some
from ordc.backends.z3.replaying import Replay, Values, day_in, traced, values_in
from ordc.backends.z3.search import Search, Setting, Undecided
from ordc.backends.z3.shrinking import EFFORT, witness
from ordc.backends.z3.translation import Translation, translate
from ordc.backends.z3.variables import refused
from ordc.graph.nodes import Decision, Lookup, NodeId
from ordc.graph.program import Program
from ordc.outputs.amendments.causes import Causes, Group, Line
from ordc.outputs.amendments.changes import MOST_TOLD, Answer, Change, Effects, answer_of
from ordc.run.states import Unsettled
from ordc.run.traces import Trace

MOST_LISTED = 4
"""Witnesses for one outcome."""

_SITES_REUSED = 4


def effects(old: Program, new: Program, places: Mapping[str, str], setting: Setting) -> Effects:
    items = setting.items if old.lists or new.lists else None
    sizes = sorted({1, items or 1})
    comparisons = [_Comparison(old, new, places, replace(setting, items=size)) for size in sizes]
    changes: list[Change] = []
    unchanged, not_proved = [], []
    for key in {**new.outcomes, **old.outcomes}:
        before = len(changes)
        try:
            for change in _changes(key, comparisons):
                changes.append(change)
        except Undecided as reason:
            if len(changes) == before:
                name = (new if key in new.outcomes else old).decision(key).name
                not_proved.append(NotProved(key, f'"{name}" is unchanged', str(reason)))
        else:
            unchanged += [key] * (len(changes) == before)
    return Effects(tuple(changes), tuple(unchanged), tuple(not_proved), items)


def _changes(key: str, comparisons: Sequence[_Comparison]) -> Iterator[Change]:
    """Sites with one item in each list are soonest found and easiest to follow. Larger ones show the other edits."""
    *smaller, largest = comparisons
    blamed: set[Group] = set()
    found: list[Change] = []
    for comparison in smaller:
        with suppress(Undecided):
            found.extend(comparison.changes(key, blamed))
    yield from found
    yield from largest.other_changes(key, blamed) if found else largest.changes(key, blamed)


class _Comparison:
    def __init__(self, old: Program, new: Program, places: Mapping[str, str], setting: Setting) -> None:
        self._programs = (old, new)
        self._places = places
        self._setting = setting
        self._versions = translate(old, new, items=setting.items)
        self._causes = Causes(*(version.program for version in self._versions), places=places)
        self._sites: dict[frozenset[Group], list[Values]] = defaultdict(list)
        """Earlier witnesses, by their causes. One site that shows many changes is easier to follow than many sites."""
        self._told: Counter[frozenset[Group]] = Counter()

    @cached_property
    def _alone(self) -> list[Translation]:
        return [translate(program, items=self._setting.items)[0] for program in self._programs]

    def changes(self, key: str, blamed: set[Group]) -> Iterator[Change]:
        """Adds to `blamed` the lines that they are due to."""
        sides = [side for side, program in enumerate(self._programs) if key in program.outcomes]
        if len(sides) == 1:
            yield self._one_sided(key, sides[0])
        elif question := self._question(key):
            yield from self._differences(key, *question, blamed)
            yield from filter(None, (self._beyond_the_other(key, side) for side in (1, 0)))

    def other_changes(self, key: str, blamed: set[Group]) -> Iterator[Change]:
        """Those that are due to none of the lines that have been `blamed`."""
        if blamed and self._causes.has_other(blamed) and (question := self._question(key)):
            search, differs, wishes = question
            yield from self._differences(
                key, search, differs & _idle(self._causes.among(blamed), search), wishes, set()
            )

    def _question(self, key: str) -> tuple[Search, Formula, list[Formula]] | None:
        """Where the two differ, and what is wished of a witness; nothing if they are built alike."""
        for version in self._versions:
            version.scope([version.program.outcomes[key]], self._setting.check)
        was, now = (version.program.decision(key).type for version in self._versions)
        old, new = (version.states[version.program.outcomes[key]] for version in self._versions)
        kind = now.kind if comparable(was, now) else None
        old = scaled(old, was.unit.size / now.unit.size) if kind else old
        if kind and identical(old, new):
            return None
        search = Search([(version, [version.program.outcomes[key]]) for version in self._versions], self._setting)
        if search.find() is None:
            raise Undecided("no site is accepted by both versions")
        off_calendar = search.overrun & (old.trouble.fault | new.trouble.fault)
        return search, ~alike(old, new, kind) & ~off_calendar & self._comparable(search), [old.settled & new.settled]

    def _comparable(self, search: Search) -> Formula:
        """A list that takes over the other version's facts has the one item that those facts describe."""
        old, new = self._programs
        own = (
            program.item_list(key)
            for program, other in ((old, new), (new, old))
            for key in program.lists.keys() - other.lists
        )
        single = {items.key for items in own if items.assumption == "one"}
        return every(variable.being(Fraction(1)) for variable in search.variables if variable.fact.key in single)

    def _differences(
        self, key: str, search: Search, differs: Formula, wishes: Sequence[Formula], blamed: set[Group]
    ) -> Iterator[Change]:
        """A witness for each edit that can change the outcome, on a day for which both hold the text if possible."""
        decisions = ((scope, scope.program.nodes[index]) for scope in search.scopes for index in scope.nodes)
        held = every(
            negated(unheld(FORMULAS, node, at.translation.states))
            for at, node in decisions
            if isinstance(node, Decision)
        )
        goal = both(differs, held) if search.find(differs, held) is not None else differs
        told = set()
        for _ in range(MOST_LISTED):
            if (model := search.find(goal)) is None:
                return
            rough = [traced(scope, values_in(search, model), day_in(model)) for scope in search.scopes]
            cause = frozenset(line.group for line in self._causes.of(key, rough))
            known = self._sites[cause][-_SITES_REUSED:]
            effort = EFFORT if self._told[cause] < MOST_TOLD or not cause else EFFORT // 8
            replay = witness(search, goal, lambda *traces: _differ(key, *traces), wishes, effort, known)
            assert replay
            lines = self._causes.of(key, replay.traces)
            cause = frozenset(line.group for line in lines)
            self._sites[cause] += [replay.values] * (effort == EFFORT and replay.values not in known)
            blamed.update(line.group for line in lines)
            change = self._change(key, replay, lines)
            if (gist := (change.responsible, change.old, change.new)) not in told:
                told.add(gist)
                self._told[cause] += 1
                yield change
            goal = both(goal, negated(_same_way(lines, search, replay.traces)))
            wishes = [*wishes, _idle(lines, search)]

    def _change(self, key: str, replay: Replay, lines: Sequence[Line]) -> Change:
        old, new = (answer_of(trace, trace.program.decision(key)) for trace in replay.traces)
        cited = [*(self._places.get(address, address) for address in old.cites), *new.cites]
        program = self._programs[1]
        responsible = program.in_document_order([line.address for line in lines] or cited)
        node, (before, after) = program.decision(key), replay.witnesses
        return Change(key, node.label, old, new, before, after, responsible, after.first_item(program, node.each))

    def _one_sided(self, key: str, side: int) -> Change:
        version = self._alone[side]
        root = version.program.outcomes[key]
        search = Search([(version, [root])], self._setting)
        replay = witness(search, TRUE, lambda _: True, [version.states[root].known])
        if not replay:
            raise Undecided("no site meets all the always: lines together")
        return self._lone_change(key, side, replay, None)

    def _beyond_the_other(self, key: str, side: int) -> Change | None:
        """What an edited outcome gives for a choice or a number that only one version accepts."""
        own, other = self._versions[side], self._versions[1 - side].program
        for fact, _ in own.scope([own.program.outcomes[key]]).facts():
            twin = other.fact(fact.key) if fact.key in other.facts else None
            if not twin or fact.key != own.lists.places.get(fact.key, fact).key or not comparable(twin.type, fact.type):
                continue
            if (twin.type, twin.low, twin.high) == (fact.type, fact.low, fact.high):
                continue
            version = self._alone[side]
            root = version.program.outcomes[key]
            search = Search([(version, [root, version.program.facts[fact.key]])], self._setting)
            goal = both(refused(version.variables[fact.key], twin), negated(version.states[root].trouble.unknown))
            if replay := witness(search, goal, lambda _: True, [version.states[root].known]):
                return self._lone_change(key, side, replay, Answer(f'refused, for its "{fact.name}"'))
        return None

    def _lone_change(self, key: str, side: int, replay: Replay, other: Answer | None) -> Change:
        node, (site,) = replay.traces[0].program.decision(key), replay.witnesses
        answer = answer_of(replay.traces[0], node)
        addresses = answer.cites or (node.origin.address,)
        item = site.first_item(self._programs[side], self._programs[side].decision(key).each)
        if side:
            return Change(key, node.label, other, answer, None, site, addresses, item)
        addresses = tuple(self._places.get(at, at) for at in addresses)
        return Change(key, node.label, answer, other, site, None, addresses, item)


def _differ(key: str, old: Trace, new: Trace) -> bool:
    """As the interpreter has it."""
    was, now = (trace.program.decision(key) for trace in (old, new))
    before, after = (trace.states[trace.program.outcomes[key]] for trace in (old, new))
    if isinstance(before, Unsettled) or isinstance(after, Unsettled):
        return type(before) is not type(after)
    if not comparable(was.type, now.type):
        return (before, after) != (None, None)
    return (before * was.type.unit.size / now.type.unit.size if isinstance(before, Fraction) else before) != after


def _same_way(lines: Sequence[Line], search: Search, traces: Sequence[Trace]) -> Formula:
    """The lines hold or fail as they do in these traces, and use the same rows of any table."""
    return every(search.scopes[line.side].as_in(traces[line.side], _tests(line, traces[line.side])) for line in lines)


def _idle(lines: Sequence[Line], search: Search) -> Formula:
    """Lines that have been blamed act alike in both versions, so that the next witness shows another edit alone."""
    groups: dict[Group, tuple[list[Line], list[Line]]] = defaultdict(lambda: ([], []))
    within = [set(scope.nodes) for scope in search.scopes]
    for line in lines:
        if line.part_of in within[line.side] and {line.switch, line.value} - {None} <= within[line.side]:
            groups[line.group][line.side].append(line)
    versions = [scope.translation for scope in search.scopes]

    def acts(line: Line) -> Formula:
        test = line.switch if line.wins is None else line.wins
        state = None if test is None else versions[line.side].states[test]
        return TRUE if state is None else ~state.yes if line.idle else ~state.no

    def acts_alike(old: Line, new: Line) -> Formula:
        same = TRUE
        if old.value is not None and new.value is not None:
            was, now = versions[0].program.nodes[old.value].type, versions[1].program.nodes[new.value].type
            kind = now.kind if comparable(was, now) and was.unit.size == now.unit.size else None
            same = alike(versions[0].states[old.value], versions[1].states[new.value], kind)
        return (acts(old) & acts(new) & same) | (~acts(old) & ~acts(new))

    return every(
        every(map(acts_alike, old, new)) if len(old) == len(new) else ~some(map(acts, [*old, *new]))
        for old, new in groups.values()
    )


def _tests(line: Line, trace: Trace) -> Iterator[NodeId]:
    yield from (test for test in (line.switch, line.wins) if test is not None)
    if line.value is not None:
        if isinstance(table := trace.program.nodes[line.value], Lookup):
            yield from (key for axis in table.axes for key in axis if trace.states[key] is True)
        elif line.switch is None:
            yield line.value

"""The `assume:` lines that can turn a failure into a pass, each with a site that leaves its fact out and so passes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice

from ordc.backends.z3.findings import Hazard
from ordc.backends.z3.logic import some
from ordc.backends.z3.search import Search, Setting
from ordc.backends.z3.shrinking import witness
from ordc.backends.z3.translation import Translation
from ordc.backends.z3.variables import holds
from ordc.backends.z3.witness import Witness
from ordc.base.diagnostics import cite
from ordc.explain.answers import official
from ordc.explain.english import value_words
from ordc.graph.nodes import Fact, ItemList, NodeId, inputs
from ordc.graph.program import Program
from ordc.graph.values import write
from ordc.run.traces import Trace

_EFFORT = 10_000
"""A large source has dozens of these, and only programs read their witnesses."""


class Assumptions:
    def __init__(self, version: Translation, shortfalls: Mapping[str, NodeId], setting: Setting) -> None:
        """`shortfalls` has, for each requirement, the node that is true if the site or any item falls short of it."""
        self._version, self._setting = version, setting
        self._requirements = {node: key for key, node in shortfalls.items()}
        self._users = cache(_users)

    def hazards(self, asked: Fact | ItemList) -> Iterator[Hazard]:
        """At most one: on the requirement that is printed nearest, where a small site shows it on that."""
        source, full = self._version.lists.source, self._version
        affected = self._resting_on(full, asked.key)
        lines = {
            test: source.decision(self._requirements[test]).origin.span.line
            for test in affected & self._requirements.keys()
        }
        tests = sorted(lines, key=lambda test: (abs(lines[test] - asked.origin.span.line), test))
        fewest = 2 if isinstance(asked, ItemList) else 1
        small = full.with_items(fewest) if source.lists and fewest < self._setting.items else full
        attempts = dict.fromkeys(
            [(small, tuple(tests[:1])), (small, tuple(tests)), (full, tuple(tests))] if tests else []
        )
        yield from islice(filter(None, (self._shown(version, asked, among) for version, among in attempts)), 1)

    def _shown(self, version: Translation, asked: Fact | ItemList, tests: Sequence[NodeId]) -> Hazard | None:
        scope, affected = version.scope(tests, self._setting.check), self._resting_on(version, asked.key)
        left_out = version.assuming(asked.key, (index for index in scope.nodes if index not in affected))
        search = Search([(version, tests), (left_out, tests)], self._setting)
        hidden = {test: version.states[test].yes & left_out.states[test].no for test in tests}
        test = tests[0]
        if tests[1:]:
            if (model := search.find(search.relations[0], some(hidden.values()))) is None:
                return None
            test = next(test for test in tests if holds(model, hidden[test]))
            search = Search([(version, [test]), (left_out, [test])], self._setting)

        def shows(true: Trace, assumed: Trace) -> bool:
            return (true.states[test], assumed.states[test]) == (True, False)

        replay = witness(search, search.relations[0] & hidden[test], shows, effort=_EFFORT)
        return self._hazard(asked, self._requirements[test], *replay.witnesses) if replay else None

    def _resting_on(self, version: Translation, key: str) -> set[NodeId]:
        users, fact = self._users(version.program), version.program.facts[key]
        found, pending = {fact}, [fact]
        while pending:
            fresh = users[pending.pop()] - found
            found |= fresh
            pending += fresh
        return found

    def _hazard(self, asked: Fact | ItemList, key: str, site: Witness, left_out: Witness) -> Hazard:
        source = self._version.lists.source
        requirement = source.decision(key)
        if isinstance(asked, ItemList):
            assumed, judge = str(asked.assumption), ""
        else:
            stand_in = "" if asked.stand_in is None else value_words(source, asked.stand_in)
            assumed, judge = write(asked.assumption.value, asked.type) if asked.assumption else stand_in, asked.judge
        sentence = (
            f'"{asked.name}" is assumed to be {assumed}{f", unless {official(judge)} finds otherwise" * bool(judge)}. '
            f'That can hide a shortfall under "{requirement.name}" ({cite(requirement.origin.address)}).'
        )
        cites = source.in_document_order([asked.origin.address, requirement.origin.address])
        clause = f'"{asked.name}" is {assumed}'
        return Hazard(asked.key, key, cites, asked.origin.span.line, clause, sentence, site, left_out, judge)


def _users(program: Program) -> Mapping[NodeId, set[NodeId]]:
    found: dict[NodeId, set[NodeId]] = defaultdict(set)
    for index, node in enumerate(program.nodes):
        for part in inputs(node):
            found[part].add(index)
    return found

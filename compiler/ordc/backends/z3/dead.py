"""Rules, table entries, exemptions and `apply:` lines that can never make a difference."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product

from ordc.backends.symbolic.ranking import unheld
from ordc.backends.z3.algebra import FORMULAS, agree
from ordc.backends.z3.findings import Finding, Unreached, is_own
from ordc.backends.z3.logic import TRUE, Formula, every, some
from ordc.backends.z3.replaying import day_in, traced, values_in
from ordc.backends.z3.search import Search, Setting, Undecided
from ordc.backends.z3.translation import Translation
from ordc.backends.z3.trials import try_sites
from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.explain.english import condition_words
from ordc.graph.analysis import ranked
from ordc.graph.nodes import Bar, Constant, Decision, Lookup, NodeId, Origin, Rule, Step, bars
from ordc.run.states import Unsettled
from ordc.run.traces import Trace

_MOST_CELLS = 500
"""In a larger table, only the rows and columns are tried."""

_AT_ONCE = 50
"""The entries of a table that are put to one solver, which slows as it remembers more of them."""

Goal = Callable[[Translation], Formula]


def _may(*nodes: NodeId) -> Goal:
    return lambda version: every(~version.states[node].no for node in nodes)


class Liveness:
    def __init__(self, version: Translation, setting: Setting) -> None:
        self._version, self._setting, self._program = version, setting, version.lists.source
        self._alive: set[tuple[NodeId, int] | NodeId] = set()
        """The rules, by outcome and place, and the lines, that some site has been seen to need."""
        found: dict[NodeId, list[Bar]] = defaultdict(list)
        for bar in dict.fromkeys(bar for gate in dict.fromkeys(self._program.gates.values()) for bar in bars(gate)):
            for line in (bar.line, *bar.lifts):
                found[line].append(bar)
        steps = ((index, node) for index, node in enumerate(self._program.nodes) if isinstance(node, Step))
        own = (
            index for index, node in steps if node.role in ("exempt", "apply") and is_own(self._program, node.origin)
        )
        self.lines = {index: found[index] for index in own}
        """For each `exempt:` and `apply:` line, the bars that it sets or lifts on some provision."""

    def try_sites(self) -> None:
        def shows_more(trace: Trace) -> bool:
            known = len(self._alive)
            self._note(trace, noted)
            return len(self._alive) > known

        noted = [*self._program.outcomes.values(), *self.lines]
        with suppress(Undecided):
            try_sites(self._version.program, self._setting, shows_more)

    def _search(self, roots: Sequence[NodeId]) -> Search:
        return Search([(self._version, roots)], self._setting)

    def _is_seen(self, search: Search, goal: Formula) -> bool:
        """Whether some site meets the goal. Whatever else that site needs is noted too."""
        if (model := search.find(goal)) is not None:
            self._note(traced(search.scopes[0], values_in(search, model), day_in(model)), search.scopes[0].nodes)
        return model is not None

    def _note(self, trace: Trace, nodes: Sequence[NodeId]) -> None:
        program, states, exists = self._program, trace.states, self._version.lists.exists

        def is_there(index: NodeId) -> bool:
            return not (level := program.levels[index]) or states[exists[level]] is True

        for index in (index for index in nodes if index < len(program.nodes) and is_there(index)):
            if isinstance(node := program.nodes[index], Decision) and not isinstance(states[index], Unsettled):
                any_value = node.combination in ("agree", "union")
                for place, rule in enumerate(node.rules):
                    if states[rule.wins] is True and (any_value or states[rule.value] == states[index]):
                        self._alive.add((index, place))
            elif index in self.lines and states[index] is True:
                bites = any(states[test] is False and is_there(test) for test in self._bitten(index))
                self._alive.update([index] * bites)

    def _beyond(self, search: Search, goal: Goal) -> bool:
        """Whether a site with more items than were tried might meet a goal that none of those does."""
        sketch = self._version.sketch
        return search.is_bounded and not Search([(sketch, search.roots[0][1])], self._setting).rules_out(goal(sketch))

    def dead_rules(self, key: str) -> Iterator[Finding | Unreached]:
        index, node, search = self._program.outcomes[key], self._program.decision(key), None
        for place, rule in enumerate(node.rules):

            def gives(version: Translation, rule: Rule = rule) -> Formula:
                states, is_best = version.states, TRUE
                if node.combination in ("greatest", "least"):
                    is_best = ~states[index].settled | agree(states[rule.value], states[index], node.type.kind)
                return ~unheld(FORMULAS, node, states) & ~states[rule.wins].no & is_best

            subject = f'The rule for "{node.name}" in {cite(rule.origin.address)}'
            if (index, place) not in self._alive:
                search = search or self._search([index, *(each.condition for each in node.rules)])
                if not self._is_seen(search, gives(self._version)):
                    if self._beyond(search, gives):
                        yield Unreached(rule.origin.address, rule.origin.span.line, subject)
                    else:
                        yield _finding(key, rule.origin, "Dead rule", f"{subject} {self._why(search, node, rule)}.")
                    continue
            yield from self._dead_entries(node, rule)

    def _why(self, search: Search, node: Decision, rule: Rule) -> str:
        states = self._version.states
        held = ~unheld(FORMULAS, node, states)

        def never(*nodes: NodeId) -> bool:
            return search.find(held, _may(*nodes)(self._version)) is None

        if never(rule.condition):
            return "can never hold: no site meets its condition"
        if never(rule.gate.test):
            return "can never hold: its provision is never in play"
        if never(rule.holds):
            return "can never hold: whenever its condition is met, its provision is out of play"
        if never(rule.wins):
            above = ranked(node, rule, upward=True)
            rivals = (
                other
                for other in above
                if search.find(held, states[rule.holds].yes, states[other.holds].yes) is not None
            )
            others = self._program.in_document_order(other.origin.address for other in rivals)
            return f"can never win: whenever it holds, {listed([cite(at) for at in others], 'or')} outranks it"
        better = "more" if node.combination == "greatest" else "less"
        return f"can never win: whenever it holds, another rule gives {better}"

    def _dead_entries(self, node: Decision, rule: Rule) -> Iterator[Finding | Unreached]:
        program, table = self._program, self._program.nodes[rule.value]
        # The compiler makes lookups of its own, as for "the first January 1 after" a date.
        if not (isinstance(table, Lookup) and rule.origin.wording.startswith("table:")):
            return
        cells = zip(product(*table.axes), (program.nodes[cell] for cell in table.cells), strict=True)
        filled = [keys for keys, cell in cells if not (isinstance(cell, Constant) and cell.value is None)]
        dead = dict(self._unused(node, rule, [(key,) for key in dict.fromkeys(key for keys in filled for key in keys)]))
        if len(table.axes) > 1 and len(filled) <= _MOST_CELLS:
            dead |= self._unused(node, rule, [keys for keys in filled if not any((key,) in dead for key in keys)])
        for keys, may_be_used in dead.items():
            origin = program.nodes[keys[0]].origin
            subject = f'The table for "{node.name}" in {cite(origin.address)}'
            entry = " and ".join(condition_words(program, key) for key in keys)
            if may_be_used:
                yield Unreached(origin.address, origin.span.line, f"{subject}, where {entry},")
            else:
                yield _finding(node.key, origin, "Dead table entry", f"{subject} is never used where {entry}.")

    def _unused(
        self, node: Decision, rule: Rule, entries: Sequence[tuple[NodeId, ...]]
    ) -> Iterator[tuple[tuple[NodeId, ...], bool]]:
        """The entries that no site uses, each with whether one with more items might."""
        for start in range(0, len(entries), _AT_ONCE):
            group = entries[start : start + _AT_ONCE]
            search = self._search(
                [rule.wins, *(one.when for one in node.unheld), *(key for keys in group for key in keys)]
            )
            for keys in group:

                def used(version: Translation, keys: Sequence[NodeId] = keys) -> Formula:
                    return ~unheld(FORMULAS, node, version.states) & _may(rule.wins, *keys)(version)

                if search.find(used(self._version)) is None:
                    yield keys, self._beyond(search, used)

    def _bitten(self, line: NodeId) -> list[NodeId]:
        """The tests, one of which is false wherever a line makes a difference."""
        return [bar.clear if self._program.step(line).role == "exempt" else bar.passes for bar in self.lines[line]]

    def dead_line(self, line: NodeId) -> Iterator[Finding | Unreached]:
        program, node, tests = self._program, self._program.step(line), self._bitten(line)
        if line in self._alive:
            return
        search = self._search([line, *tests])

        def bites(version: Translation) -> Formula:
            return _may(line)(version) & (some(~version.states[test].yes for test in tests) if tests else TRUE)

        if search.find(bites(self._version)) is not None:
            return
        name = "exemption" if node.role == "exempt" else "apply: line"
        subject = f"The {name} in {cite(node.origin.address)}"
        if self._beyond(search, bites):
            yield Unreached(node.origin.address, node.origin.span.line, subject)
            return
        if search.find(_may(line)(self._version)) is None:
            why = "can never hold: no site meets its condition while it is in play"
        elif node.role == "exempt":
            lifts = (program.nodes[lift].origin.address for bar in self.lines[line] for lift in bar.lifts)
            cites = [cite(address) for address in program.in_document_order(lifts)]
            why = f"can never win: whenever it holds, {listed(cites, 'or')} lifts it"
        else:
            why = "is never needed: whenever it holds, there is nothing for it to lift"
        yield _finding(None, node.origin, f"Dead {name}", f"{subject} {why}.")


def _finding(key: str | None, origin: Origin, title: str, sentence: str) -> Finding:
    return Finding("dead", key, (origin.address,), origin.span.line, title, sentence)

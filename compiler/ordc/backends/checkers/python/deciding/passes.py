"""Puts `_work_out` together, with the tables by which `decide` reads a site for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import assert_never

from ordc.backends.checkers.python.deciding.entries import Entries
from ordc.backends.checkers.python.deciding.plan import Plan, is_held_as_condition
from ordc.backends.checkers.python.deciding.states import States, all_of, tupled
from ordc.backends.checkers.python.parameters import bare_range
from ordc.backends.checkers.python.text import comment, indented, statement, string, strings
from ordc.graph.nodes import Decision, Fact, ItemList, Rule, Step, inputs
from ordc.run.results import SCHEMA


class Passes:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.program, self.states = plan, plan.program, States(plan)
        self._last_stage = max(plan.stages.values(), default=0)

    def function(self) -> list[str]:
        return ["def _work_out(item, as_of):", *indented(self._body(""))]

    def _lists_in(self, level: str) -> list[ItemList]:
        return [items for items in map(self.program.item_list, self.program.lists) if items.within == level]

    def _facts_of(self, level: str) -> list[Fact]:
        return [fact for fact in map(self.program.fact, self.program.facts) if fact.each == level]

    def _is_busy(self, items: ItemList, stage: int) -> bool:
        """Whether a list's items, or those within them, have anything to do at a stage."""
        return (
            stage == self._last_stage
            or bool(self.plan.assigned[items.key, stage] or self.states.folds(self.program.lists[items.key], stage + 1))
            or any(self._is_busy(inner, stage) for inner in self._lists_in(items.key))
        )

    def _body(self, level: str) -> Iterator[str]:
        program, lists = self.program, self._lists_in(level)
        yield "facts, get, bits, assuming = item.facts, item.facts.get, item.bits, item.assuming"
        if any(fact.judge for fact in self._facts_of(level)):
            yield 'finding = assuming or item.run.assuming == "findings"'
        if any(map(inputs, self._facts_of(level))):
            yield "item.taken = {}"
        for number, items in enumerate(lists):
            at = program.lists[items.key]
            yield from [
                "",
                *comment(f"Each {items.singular}"),
                f"def each{at}(item):",
                *indented(self._body(items.key)),
                "",
            ]
            yield from [f"i{at} = _open(item, {number})", f"e{at} = [*map(each{at}, i{at})]"]
            yield f"named{at} = i{at} and i{at}[0].name"
        for stage in range(self._last_stage + 1):
            for index in self.plan.assigned[level, stage]:
                yield from self.states.assignment(index)
            for at in (program.lists[items.key] for items in lists if self._is_busy(items, stage)):
                yield f"s{at} = [*map(next, e{at})]"
            if stage == self._last_stage:
                yield from self._findings(level)
            if level and self._is_busy(program.item_list(level), stage):
                folds = self.states.folds(program.lists[level], stage + 1).values()
                yield from statement("yield ", tupled(map(self.states.share, folds)))

    def _findings(self, level: str) -> Iterator[str]:
        program, condition, entries = self.program, self.states.condition, Entries(self.states, level)
        outcomes = [index for key, index in program.outcomes.items() if program.decision(key).each == level]
        required = [program.outcomes[key] for key in program.requirements if program.decision(key).each == level]
        if lapses := [condition(index) for index in self.plan.lapses if program.levels[index] == level]:
            yield from statement("if 0 in ", tupled(lapses), ":")
            yield "    raise _Declined  # The source holds no text of some provision for that day."
        found = {
            "waiting": all_of(f"u{index}" for index in outcomes),
            "open": all_of(f"u{index}" for index in required),
            "required": tupled(f"v{index}" for index in required),
            "gaps": tupled(entries.gap(gap) for gap in program.gaps if program.levels[program.gap_in(gap)] == level),
            "broken": tupled(condition(each.test) for each in program.relations if program.levels[each.test] == level),
        } | ({"values": tupled(f"v{index}" for index in outcomes)} if level else {})
        for name, code in found.items():
            yield from statement(f"item.{name} = ", code)
        yield from ["if item.run.assuming is True:", *indented(entries.statements(outcomes))]

    def tables(self) -> Iterator[str]:
        program = self.program
        head = {"schema": str(SCHEMA), "ordinance": string(program.id), "source_hash": string(program.source_hash)}
        lines = (node for node in program.nodes if isinstance(node, Step))
        outcomes = list(map(program.decision, program.outcomes))
        parts: list[Step | Decision | Rule] = [*lines, *outcomes, *(rule for each in outcomes for rule in each.rules)]
        cited = {part.origin.address for part in parts}
        order = {"": program.outcomes} | {key: contents.outcomes for key, contents in program.contents.items()}
        never = sum(1 << node.index for node in program.asked if isinstance(node, Fact) and not node.is_assumed)
        tables = {
            "_HEAD: dict[str, Any]": _dict(head),
            "_SITE: Any": self._level(""),
            "_INDEXES: dict[str, int]": _dict({node.key: str(node.index) for node in program.asked}),
            "_BITS": "{key: 1 << index for key, index in _INDEXES.items()}",
            "_KEYS": "list(_INDEXES)",
            "_POSITIONS: dict[str, int]": _dict({at: str(program.positions.get(at, -1)) for at in sorted(cited)}),
            "_ORDER: dict[str, dict[str, Any]]": _dict(
                {key: f"dict.fromkeys([{strings(keys)}])" for key, keys in order.items()}
            ),
            "_ASSUMABLE": f"~{never:#x}",
            "_HAS_FINDINGS": str(any(isinstance(node, Fact) and bool(node.judge) for node in program.assumes)),
            "_HAS_REQUIREMENTS": str(bool(program.requirements)),
        }
        for name, code in tables.items():
            yield from statement(f"{name} = ", code)

    def _level(self, level: str) -> str:
        program, facts = self.program, self._facts_of(level)
        outcomes = [each for each in map(program.decision, program.outcomes) if level and each.each == level]
        relations = [(at, each) for at, each in enumerate(program.relations) if program.levels[each.test] == level]
        folds = (bit for at, bit in self.plan.fold_bits.items() if level in program.nesting(program.levels[at]))
        parts = [
            strings([level, program.item_list(level).assumption if level else ""]),
            hex(program.contents[level].bits + sum(1 << bit for bit in folds)) if level else "-1",
            _dict({fact.key: self._bare(fact) for fact in facts}),
            _dict({fact.key: self._assumed(fact) for fact in facts if fact.is_assumed}),
            _dict({each.key: f"({string(each.origin.address)}, {each.is_requirement})" for each in outcomes}),
            tupled(f"({at}, {strings([each.title, each.origin.address])})" for at, each in relations),
            tupled(self._level(items.key) for items in self._lists_in(level)),
        ]
        return f"_Level({', '.join(parts)})"

    def _bare(self, fact: Fact) -> str:
        match fact.type.kind:
            case "boolean":
                return "(bool, 0, -1)" if is_held_as_condition(fact) else "(bool, True, False)"
            case "date":
                return "(date, None, None)"
            case "time":
                return "(None, None, None)"
            case "choice":
                return f"(str, {{{strings(fact.type.choices)}}}, None)"
            case "set":
                return f"(frozenset, {{{strings(fact.type.choices)}}}, None)"
            case "number":
                low, high = (self.states.writer.literal(end, fact.type).text for end in bare_range(fact))
                return f"({'int' if fact.type.whole else 'float'}, {low}, {high})"
            case _:
                assert_never(fact.type.kind)

    def _assumed(self, fact: Fact) -> str:
        value = "_ABSENT"
        if fact.assumption and not inputs(fact):
            value = self.states.writer.literal(fact.assumption.value, fact.type).text
        return f"({value}, {tupled(map(string, fact.type.choices * (fact.type.kind == 'set')))}, {bool(fact.judge)})"


def _dict(entries: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{string(key)}: {code}" for key, code in entries.items()) + "}"

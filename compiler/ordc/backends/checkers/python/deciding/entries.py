"""The statements that put each outcome into JSON, with its citations, as `ordc.run.outcomes` does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from ordc.backends.checkers.python.deciding.plan import is_single
from ordc.backends.checkers.python.deciding.states import States, all_of, tupled
from ordc.backends.checkers.python.text import indented, statement, string, strings
from ordc.graph.nodes import Bar, Decision, Gate, NodeId, inputs
from ordc.graph.program import Gap
from ordc.graph.units import DAYS, RATIO
from ordc.graph.values import Type

Lines = Literal["shut", "exempting", "lifted"]
"""Of a gate's lines: those that shut it, the same but for `in force:`, and the `apply:` lines that it needs."""


class Entries:
    """For the outcomes of one level."""

    def __init__(self, states: States, level: str) -> None:
        self.states, self.level, self.program = states, level, states.plan.program
        self._gates: dict[tuple[Gate, Lines], str] = {}
        self._gate_lines: dict[str, str] = {}
        self._types: dict[Type, int] = {}

    def statements(self, outcomes: list[NodeId]) -> list[str]:
        body = [line for index in outcomes for line in self._entry(index)]
        gates = [line for code, name in self._gate_lines.items() for line in statement(f"{name} = ", code)]
        return ["paths = _paths_within(item)", "item.entries = entries = {}", *gates, *body]

    def gap(self, gap: Gap) -> str:
        when, in_play, some_rule_holds = self.states.plan.gap_parts(gap)
        return all_of([*map(self.states.condition, (when, in_play)), self.states.condition(some_rule_holds, False)])

    def _of_gate(self, innermost: Gate, lines: Lines) -> str:
        """A variable that holds the addresses of such lines, or "" if there can be none."""
        chain, gate = [], innermost
        while (gate, lines) not in self._gates:
            chain.append(gate)
            if gate.outer is None:
                break
            gate = gate.outer
        name = self._gates.get((gate, lines), "")
        for gate in reversed(chain):
            if own := [code for bar in gate.bars for code in self._of_bar(bar, lines)]:
                parts = [name] * bool(name) + own
                code = " + ".join(parts) if len(parts) < 20 else f"sum({tupled(parts)}, ())"
                name = self._gate_lines.setdefault(code, f"g{len(self._gate_lines)}")
            self._gates[gate, lines] = name
        return name

    def _of_bar(self, bar: Bar, lines: Lines) -> Iterator[str]:
        condition, line = self.states.condition, self.program.step(bar.line)
        if lines == "lifted":
            for lift in bar.lifts:
                address = string(self.program.nodes[lift].origin.address)
                yield f"(({address},) if {condition(bar.passes)} and not {condition(lift)} else ())"
        elif lines == "shut" or line.role != "in force":
            yield f"(({string(line.origin.address)},) if {condition(bar.clear)} < 0 else ())"

    def _of_rules(self, decision: Decision, lines: Lines) -> str:
        names = list(filter(None, dict.fromkeys(self._of_gate(rule.gate, lines) for rule in decision.rules)))
        return " + ".join(names) if len(names) < 20 else f"sum({tupled(names)}, ())"

    def _cites(self, index: NodeId, decision: Decision) -> str:
        """The rules that give the value, and the `apply:` lines that they need."""
        own = [string(rule.origin.address) for rule in decision.rules]
        lifted = [self._of_gate(rule.gate, "lifted") or "()" for rule in decision.rules]
        if not is_single(decision):
            needed = " or ".join(name for name in dict.fromkeys(lifted) if name != "()")
            lifts = f"{tupled(lifted)} if {needed} else ()" if needed else "()"
            return f"_cited(r{index}, {tupled(own)}, {lifts})"
        return (
            f"[{own[0]}]"
            if lifted == ["()"]
            else f"([*_in_order(({own[0]}, *{lifted[0]}))] if {lifted[0]} else [{own[0]}])"
        )

    def _entry(self, index: NodeId) -> list[str]:
        decision = self.program.nodes[index]
        assert isinstance(decision, Decision)
        has_rules, cites = f"not r{index}" if is_single(decision) else f"r{index}", self._cites(index, decision)
        mask = f"u{index} | item.doubt" if self.level else f"u{index}"
        return [
            f"if v{index} is None:",
            *indented(self._not_applicable(index, decision, has_rules, cites)),
            f"elif {mask}:",
            f'    entry = {{"status": "unknown", "missing": [*paths[{mask}]]}}',
            "else:",
            *indented(statement("entry = ", _decided(f"v{index}", decision.type, cites))),
            *indented(self._shortfalls(index, decision)),
            f"entries[{string(decision.key)}] = entry",
        ]

    def _not_applicable(self, index: NodeId, decision: Decision, has_rules: str, cites: str) -> list[str]:
        addresses = [rule.origin.address for rule in decision.rules] or [decision.origin.address]
        failed = f"[{strings(self.program.in_document_order(addresses))}]"
        shut, exempting = self._of_rules(decision, "shut"), self._of_rules(decision, "exempting")
        failed = f"[*_in_order(shut)] if (shut := {shut}) else {failed}" if shut else failed
        reason = (
            f'"exempt" if {"shut" if exempting == shut else exempting} else "no_rule"' if exempting else '"no_rule"'
        )
        lines = statement("entry = ", f'{{"status": "not_applicable", "cites": {failed}, "reason": {reason}}}')
        if any(self.states.is_none(rule.value) != "False" for rule in decision.rules):
            by_rule = statement("entry = ", f'{{"status": "not_applicable", "cites": {cites}, "reason": "no_rule"}}')
            lines = [f"if {has_rules}:", *indented(by_rule), "else:", *indented(lines)]
        gaps = [self.gap(gap) for gap in self.program.gaps if self.program.gap_in(gap) == index]
        return lines + (statement("_in_gap", f"(entry, {tupled(gaps)}, item)") if gaps else [])

    def _shortfalls(self, index: NodeId, decision: Decision) -> list[str]:
        lines: list[str] = []
        for place, rule in enumerate(decision.rules):
            if rule.requirement is None or not (rule.measures or rule.judge):
                continue
            gives = "" if is_single(decision) else f"{place} in [rule[5] for rule in r{index}] and "
            found = [f"judges.append({string(rule.judge)})"] * bool(rule.judge)
            found += (line for test in rule.measures for line in self._measure(test))
            lines += [f"if {gives}{self.states.condition(rule.requirement)} < 0:", *indented(found)] if found else []
        if not lines:
            return []
        return [
            f'if v{index} != "met":',
            *indented(["failed, judges = [], []", *lines, "_fall_short(entry, failed, judges)"]),
        ]

    def _measure(self, test: NodeId) -> list[str]:
        sides = inputs(self.program.nodes[test])
        type = self.program.nodes[sides[0]].type
        if type.kind not in ("number", "date"):
            return []
        unit = string(DAYS.plural if type.kind == "date" else _unit_name(type))
        found = (
            f"(({', '.join(map(self.states.value, sides))}, {unit}, {self._types.setdefault(type, len(self._types))}))"
        )
        return [f"if {self.states.condition(test)} < 0:", *indented(statement("failed.append", found))]


def _decided(value: str, type: Type, cites: str) -> str:
    if type.kind == "number":
        return f"_number({value}, {string(_unit_name(type))}, {cites})"
    if type.kind == "set":
        value = f"_json({value}, {tupled(map(string, type.choices))})"
    elif type.kind not in ("boolean", "choice"):
        value = f"_json({value})"
    return f'{{"status": "decided", "value": {value}, "cites": {cites}}}'


def _unit_name(type: Type) -> str:
    return "" if type.unit == RATIO else type.unit.plural

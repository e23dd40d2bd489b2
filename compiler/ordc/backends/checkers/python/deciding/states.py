"""Each node's state as Python, in the form that `runtime/settling.py` describes.

Node 12 is the condition `c12`, or the value `v12` with the mask `u12`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import assert_never

from ordc.backends.checkers.python.deciding.plan import Plan, is_single
from ordc.backends.checkers.python.expressions import Writer
from ordc.backends.checkers.python.text import Binding, comment, indented, statement, string
from ordc.base.diagnostics import cite
from ordc.graph.nodes import (
    Constant,
    Decision,
    Fact,
    Fold,
    ItemList,
    Junction,
    Lookup,
    NodeId,
    Operation,
    Rule,
    Step,
    inputs,
)


def all_of(masks: Iterable[str]) -> str:
    """Of masks, their union; of conditions, their conjunction. Python's compiler recurses once for each `|`."""
    parts = [mask for mask in dict.fromkeys(masks) if mask != "0"]
    while len(parts) > 50:
        parts = [f"({' | '.join(parts[start : start + 50])})" for start in range(0, len(parts), 50)]
    return " | ".join(parts) or "0"


def tupled(parts: Iterable[str]) -> str:
    parts = list(parts)
    return f"({', '.join(parts)}{',' * (len(parts) == 1)})"


def _opposite(condition: str) -> str:
    if condition.isidentifier():
        return f"({condition} if {condition} > 0 else ~{condition})"
    return f"(c if (c := {condition}) > 0 else ~c)"


class States:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.nodes, self.writer = plan, plan.nodes, Writer(plan, "rule")

    def condition(self, index: NodeId, holds: bool = True) -> str:
        """A condition; or, unless it `holds`, its opposite."""
        index, same = self.plan.plain(index)
        node, holds = self.nodes[index], holds == same
        if isinstance(node, Constant):
            return "0" if node.value is holds else "-1"
        if not self.plan.is_condition(index):
            return f"(u{index} or ({f'0 if v{index} else -1' if holds else f'-1 if v{index} else 0'}))"
        if index in self.plan.variables:
            return f"c{index}" if holds else _opposite(f"c{index}")
        return f"({self._test(index, holds)})"

    def value(self, index: NodeId) -> str:
        inner, same = self.plan.plain(index)
        if isinstance(self.nodes[inner], Constant) or inner not in self.plan.variables:
            return self.writer.code(inner, same).text
        if same and not self.plan.is_condition(inner):
            return f"v{inner}"
        return f"(_ABSENT if {self.mask(inner)} else {self.plan.variables[index]})"

    def mask(self, index: NodeId) -> str:
        if (index := self.plan.plain(index)[0]) not in self.plan.variables:
            return "0"
        return f"(c{index} if c{index} > 0 else 0)" if self.plan.is_condition(index) else f"u{index}"

    def _leaves(self, node: Operation) -> Iterator[NodeId]:
        for part in node.arguments:
            inner = self.nodes[part]
            is_inline = isinstance(inner, Operation) and inner.operator != "not" and part not in self.plan.variables
            yield from self._leaves(inner) if is_inline and isinstance(inner, Operation) else [part]

    def _guards(self, node: Operation) -> tuple[str, str, Writer]:
        """The test that an argument is `None`, the arguments' mask, and the writer of what is done if neither."""
        leaves = list(dict.fromkeys(self._leaves(node)))
        tests = [test for test in map(self.is_none, leaves) if test != "False"]
        return " or ".join(tests), all_of(map(self.mask, leaves)), replace(self.writer, present=frozenset(leaves))

    def _test(self, index: NodeId, holds: bool) -> str:
        node = self.nodes[index]
        if isinstance(node, Junction):
            every = node.operator == "all"
            joined = all_of(self.condition(part, every) for part in node.arguments)
            return joined if every == holds else _opposite(joined)
        assert isinstance(node, Operation)
        is_none, mask, writer = self._guards(node)
        yes, no = ("0", "-1") if holds else ("-1", "0")
        test = (
            yes
            if node.operator == "present"
            else f"({yes} if {writer.written_out(index).tighter(Binding.CHOICE)} else {no})"
        )
        test = test if mask == "0" else mask if test == "0" else f"{mask} or {test}"
        return f"{no} if {is_none} else {test}" if is_none else test

    def assignment(self, index: NodeId) -> list[str]:
        both = f"v{index}, u{index} = "
        match node := self.nodes[index]:
            case Fold():
                return self._fold(index, node)
            case Junction() | Operation() if self.plan.is_condition(index):
                return statement(f"c{index} = ", self._test(index, True))
            case Operation(operator="or_else"):
                (first, mask), (second, other) = ((self.value(part), self.mask(part)) for part in node.arguments)
                known = f"({first}, {mask} and {all_of([mask, other])})"
                return statement(both, f"({second}, {other}) if {self.is_none(node.arguments[0])} else {known}")
            case Operation():
                return self._operation(index, node)
            case Fact():
                return self._fact(index, node)
            case ItemList():
                doubt = f"u{index} = i{index}[0].presence if i{index} else 0"
                return [doubt, f"v{index} = _ABSENT if u{index} else len(i{index})"]
            case Lookup():
                return self._lookup(index, node)
            case Decision():
                return [*comment(f"{node.label} ({cite(node.origin.address)})"), *self._decision(index, node)]
            case Constant() | Step() | Junction():
                raise AssertionError("it has no variable of its own")
            case _:
                assert_never(node)

    def is_none(self, index: NodeId) -> str:
        node = self.nodes[self.plan.plain(index)[0]]
        if isinstance(node, Constant):
            return str(node.value is None)
        return f"{self.value(index)} is None" if node.type.optional else "False"

    def _operation(self, index: NodeId, node: Operation) -> list[str]:
        is_none, mask, writer = self._guards(node)
        lines = [
            *statement(f"u{index} = ", mask),
            *statement(f"v{index} = ", f"_ABSENT if u{index} else {writer.written_out(index).text}"),
        ]
        nothing = f"    v{index}, u{index} = None, 0"
        return [*statement("if ", is_none, ":"), nothing, "else:", *indented(lines)] if is_none else lines

    def _fact(self, index: NodeId, fact: Fact) -> list[str]:
        key, assuming = string(fact.key), "finding" if fact.judge else "assuming"
        bit = f"bits[{key}]" if fact.each or fact.index > 1000 else hex(1 << fact.index)
        ordinary = self.writer.literal(fact.assumption.value, fact.type).text if fact.assumption else "_ABSENT"
        if self.plan.is_condition(index):
            absent = f"{-(not fact.assumption.value)} if {assuming} else {bit}" if fact.assumption else bit
            return [
                f"c{index} = "
                + (f"get({key}) if {key} in facts else {absent}" if fact.each else f"get({key}, {absent})")
            ]
        if not inputs(fact):
            ordinary = f"{ordinary} if {assuming} else _ABSENT" if fact.assumption else ordinary
            return [f"v{index} = get({key}, {ordinary})", f"u{index} = {bit} if v{index} is _ABSENT else 0"]
        state = (
            f"{ordinary}, 0" if fact.stand_in is None else f"{self.value(fact.stand_in)}, {self.mask(fact.stand_in)}"
        )
        unless = "" if fact.asked_when is None else f" and {self.condition(fact.asked_when)}"
        return [
            f"if {key} in facts:",
            f"    v{index}, u{index} = get({key}), 0",
            f"elif {assuming}{unless}:",
            f"    v{index}, u{index} = {state}",
            f"    item.taken[{key}] = v{index}",
            "else:",
            f"    v{index}, u{index} = _ABSENT, {bit}",
        ]

    def _lookup(self, index: NodeId, table: Lookup) -> list[str]:
        both = f"v{index}, u{index} = "
        if self.plan.is_either_or(table):
            met, failed = map(self.value, table.cells)
            test = f"(c := {self.condition(table.axes[0][0])})"
            return statement(both, f"(_ABSENT, c) if {test} > 0 else ({failed}, 0) if c else ({met}, 0)")
        sizes = tupled(str(len(axis)) for axis in table.axes)
        conditions = tupled(self.condition(condition) for axis in table.axes for condition in axis)
        values = {cell: self.value(cell) for cell in table.cells}
        if all(isinstance(self.nodes[cell], Constant) for cell in values):
            cells = tupled(map(values.__getitem__, table.cells))
            name, key = self.writer.constant(f"_TABLE_{index}", f"_Table({sizes}, {cells})"), self._key(table)
            if len(key) * 2 > len(conditions):
                return statement(both, f"{name}[{conditions}]")
            return statement(both, f"{name}.get(key := {key}) or {name}.learn(key, {conditions})")
        cells = tupled(f"({values[cell]}, {self.mask(cell)}, {cell})" for cell in table.cells)
        return statement(both, f"_look_up({sizes}, {conditions}, {cells})")

    def _key(self, table: Lookup) -> str:
        """What a table's conditions turn on. A choice stands for all the conditions that only test it."""
        parts = []
        for condition in (condition for axis in table.axes for condition in axis):
            test = self.nodes[self.plan.plain(condition)[0]]
            subject, *bounds = inputs(test) if isinstance(test, Operation) and test.arguments else (condition,)
            is_choice = self.nodes[subject].type.kind == "choice" and subject in self.plan.variables
            if is_choice and all(isinstance(self.nodes[bound], Constant) for bound in bounds):
                parts += [self.value(subject), self.mask(subject)]
            else:
                parts.append(self.condition(condition))
        return tupled(dict.fromkeys(parts))

    def share(self, node: Fold) -> str:
        """What an item hands to a fold."""
        kept = all_of(["item.presence", self.condition(node.keep)])
        match node.operator:
            case "any":
                return _opposite(f"{kept} | {self.condition(node.value)}")
            case "all":
                return _opposite(f"{kept} | {self.condition(node.value, holds=False)}")
            case "count":
                return f"({kept} | {self.condition(node.value)}, 1, 0)"
            case "sum" | "greatest" | "least" | "average":
                return f"({kept}, {self.value(node.value)}, {self.mask(node.value)})"
            case _:
                assert_never(node.operator)

    def folds(self, over: NodeId, stage: int) -> dict[NodeId, Fold]:
        """Those over one list that are worked out at a stage, in the order of their shares."""
        found = self.plan.assigned[self.plan.program.levels[over], stage]
        return {index: node for index in found if isinstance(node := self.nodes[index], Fold) and node.over == over}

    def _fold(self, index: NodeId, node: Fold) -> list[str]:
        at, operator = [*self.folds(node.over, self.plan.stages[index])].index(index), node.operator
        shares = f"s{node.over}, {at}"
        if operator in ("any", "all"):
            mask, masks = f"c{index}", f"[share[{at}] for share in s{node.over}]"
            line = f"{mask} = {f'_every({shares})' if operator == 'all' else _opposite(f'_every({shares})')}"
        else:
            arguments = f"{string('sum' if operator == 'count' else operator)}, {shares}"
            mask, masks = f"u{index}", f"_weighed({arguments})[1]"
            line = f"v{index}, {mask} = _fold({arguments})"
        lift = f"{mask} = _lift(item, i{node.over}, {masks}, {self.plan.fold_bits[index]})"
        return [line, f"if named{node.over} and {mask} > 0:", f"    {lift}"]

    def _owned(self, index: NodeId, place: int) -> Iterator[str]:
        return (line for part in self.plan.owned[index, place] for line in self.assignment(part))

    def _decision(self, index: NodeId, node: Decision) -> list[str]:
        if is_single(node):
            return self._single(index, node.rules[0])
        result, combination = f"v{index}, u{index}, r{index} = ", string(node.combination)
        if self.plan.is_fixed(node):
            values = tupled(self.value(rule.value) for rule in node.rules)
            rules = self.writer.constant(f"_RULES_{index}", f"_Rules({combination}, {values})")
            lines = statement(result, f"{rules}[{tupled(self.condition(rule.wins) for rule in node.rules)}]")
            holds = tupled(self.condition(rule.holds) for rule in node.rules)
        else:
            lines, holds = [*self._live(index, node), f"{result}_settle({combination}, live)"], "()"
        some = self.condition(node.some_rule_holds)
        agreed = [
            *statement("if not ", f"(c := {some})", ":"),
            *indented(statement(result, f"_agreed(r{index}, {holds})")),
        ]
        agreed += ["else:", f"    v{index}, u{index} = _ABSENT, c if c > 0 else _every(r{index}, 0)"]
        return [*lines, f"if u{index} < 0:", *indented([*self._owned(index, len(node.rules)), *agreed])]

    def _live(self, index: NodeId, node: Decision) -> Iterator[str]:
        yield "live = []"
        for place, rule in enumerate(node.rules):
            holds = "wins" if rule.holds == rule.wins else self.condition(rule.holds)
            limit = self.writer.literal(rule.limit, node.type).text
            entry = f"((wins, {self.value(rule.value)}, {self.mask(rule.value)}, {holds}, {limit}, {place}))"
            yield from statement("if ", f"(wins := {self.condition(rule.wins)}) >= 0", ":")
            yield from indented([*self._owned(index, place), *statement("live.append", entry)])

    def _single(self, index: NodeId, rule: Rule) -> list[str]:
        """`r12` is whether the rule wins. Whether it does or not, a value of not applicable is the outcome's."""
        is_none = self.is_none(rule.value)
        is_open = f"r{index}" if is_none == "False" else f"r{index} and not {is_none}"
        return [
            *statement("if ", f"(r{index} := {self.condition(rule.wins)}) < 0", ":"),
            f"    v{index}, u{index} = None, 0",
            "else:",
            *indented(self._owned(index, 0)),
            f"    if {is_open}:",
            f"        v{index}, u{index} = _ABSENT, {all_of([f'r{index}', self.mask(rule.value)])}",
            "    else:",
            f"        v{index}, u{index} = {self.value(rule.value)}, {self.mask(rule.value)}",
        ]

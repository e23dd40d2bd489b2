"""The body of `evaluate`: a statement for each definition, exemption and outcome, under its citation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import assert_never

from ordc.backends.checkers.python.expressions import Needs, Writer
from ordc.backends.checkers.python.flat_sites import as_assumed, count, fold, one_each
from ordc.backends.checkers.python.layout import Layout
from ordc.backends.checkers.python.text import cited, comment, indented, statement, strings
from ordc.base.diagnostics import cite
from ordc.graph.nodes import Constant, Decision, Fact, Fold, ItemList, Junction, Lookup, NodeId, Operation, Rule, Step
from ordc.graph.values import members

_COMBINERS = {"greatest": "max", "least": "min"}


@dataclass(frozen=True, slots=True)
class Assignment:
    lines: list[str]
    needs: Needs


def assignments(layout: Layout) -> list[Assignment]:
    """A variable that cannot be worked out holds `_UNKNOWN`, so whatever turns on it is `_Undecided` in its turn."""
    program, found = layout.program, {}
    outcomes = set(program.outcomes.values())
    for index in layout.assigned:
        writer, node = Writer(layout, layout.variables[index]), layout.nodes[index]
        heading, lines = _assignment(layout, writer, index, index in outcomes)
        may_lack = not layout.may_be_unknown.isdisjoint(writer.needs.variables)
        may_lack = may_lack or (isinstance(node, Decision) and bool(_lapses(node)))
        may_be_asked = isinstance(node, Fact) and node.asked_when is not None
        if may_lack or writer.needs.may_fail or may_be_asked or (isinstance(node, ItemList) and not node.assumption):
            layout.may_be_unknown.add(index)
        if lines and (may_lack or writer.needs.may_fail):
            lines = _attempt(writer, lines, index in outcomes, may_lack)
        found[index] = Assignment([*heading, *lines], writer.needs)
    for index in reversed(found):
        outcomes |= found[index].needs.variables if index in outcomes else set()
    return [assignment for index, assignment in found.items() if index in outcomes]


def _attempt(writer: Writer, lines: Sequence[str], is_outcome: bool, may_lack: bool) -> list[str]:
    unknown = [f"{writer.subject} = _UNKNOWN", *["_open = True"] * is_outcome]
    lacking = ["except _Undecided:", *indented(unknown)] * may_lack
    failing = ["except ArithmeticError:", *indented([*unknown, "_failed = True"])] * writer.needs.may_fail
    return ["try:", *indented(lines), *lacking, *failing]


def _assignment(layout: Layout, writer: Writer, index: NodeId, is_outcome: bool) -> tuple[list[str], list[str]]:
    node, name = layout.nodes[index], writer.subject
    is_plain = node.type.kind == "boolean" and not node.type.optional
    declaration = [] if is_plain else statement(f"{name}: ", writer.layout.names.annotation(node.type))
    provision = layout.gates.get(index)
    match node:
        case Decision():
            lines = [*_unless_unheld(writer, node), *_rules(layout, writer, index, node)]
            if node.each:
                lines = [f"if {one_each(writer, node.each).text}:", *indented(lines), "else:", f"    {name} = None"]
            lines += _store(writer, node) if is_outcome else []
            return [*comment(f"{node.label} ({cite(node.origin.address)})"), *declaration], lines
        case Step():
            code, provision = writer.code(node.argument), node.name if node.role == "provision" else None
        case Fact():
            code, provision = as_assumed(writer, node), None
        case ItemList():
            code, declaration = count(writer, node), [f"{name}: Any"]
        case Fold():
            code = fold(writer, node)
        case Constant() | Operation() | Junction() | Lookup():
            code = writer.written_out(index)
        case _:
            assert_never(node)
    heading = cited(node.origin) if provision is None else comment(f"Whether {cite(provision)} is in play")
    # A line whose condition is just a name goes by that name.
    return [*heading, *declaration], [] if code.text == name else statement(f"{name} = ", code.text)


def _lapses(decision: Decision) -> list[NodeId]:
    """When its own provisions have no text. The whole ordinance's effective date is tested once, at the top."""
    return list(dict.fromkeys(entry.when for entry in decision.unheld if entry.address))


def _unless_unheld(writer: Writer, decision: Decision) -> list[str]:
    if not (lapses := _lapses(decision)):
        return []
    test = statement("if ", writer.all_or_any(lapses, every=False).text, ":")
    return [*test, "    raise _Undecided  # The source holds no text for that day."]


def _store(writer: Writer, decision: Decision) -> list[str]:
    name, builtin = writer.subject, writer.layout.names.builtin
    values = (writer.layout.nodes[rule.value] for rule in decision.rules)
    cells = (
        cell
        for value in values
        for cell in (map(writer.layout.nodes.__getitem__, value.cells) if isinstance(value, Lookup) else [value])
    )
    is_plain = all(isinstance(cell, Constant) and (cell.type.whole or cell.value is None) for cell in cells)
    if decision.type.kind != "number" or decision.type.whole or is_plain:
        return statement(f"_outcomes.{name} = ", name)
    return statement(
        f"_outcomes.{name} = ", f"{builtin('float')}({name}) if {builtin('type')}({name}) is _Exact else {name}"
    )


def _conjuncts(layout: Layout, condition: NodeId) -> Iterator[NodeId]:
    node = layout.nodes[condition]
    if isinstance(node, Junction) and node.operator == "all" and condition not in layout.variables:
        for part in node.arguments:
            yield from _conjuncts(layout, part)
    elif not (isinstance(node, Constant) and node.value):
        yield condition


Case = tuple[Rule, list[NodeId]]
"""A rule, and what it asks for besides what all the outcome's rules do."""


def _rules(layout: Layout, writer: Writer, index: NodeId, decision: Decision) -> list[str]:
    turns = layout.turns[index]
    rules = decision.rules if turns is None else turns
    tests = [list(_conjuncts(layout, rule.wins if turns is None else rule.holds)) for rule in rules]
    shared = [test for test in tests[0] if all(test in other for other in tests)] if len(tests) > 1 else []
    cases = [(rule, [test for test in own if test not in shared]) for rule, own in zip(rules, tests, strict=True)]
    within = writer.knowing(shared)
    lines = _together(within, decision, cases) if turns is None else _in_turn(within, cases)
    if not shared:
        return lines
    guard = statement("if ", writer.all_or_any(shared, every=True).text, ":")
    return [*guard, *indented(lines), "else:", f"    {writer.subject} = None"]


def _test(writer: Writer, keyword: str, tests: Sequence[NodeId]) -> list[str]:
    return statement(f"{keyword} ", writer.all_or_any(tests, every=True).text, ":")


def _in_turn(writer: Writer, cases: Sequence[Case]) -> list[str]:
    lines: list[str] = []
    for rule, tests in cases:
        value = statement(f"{writer.subject} = ", writer.knowing(tests).known(rule.value).text)
        if not tests:
            return [*lines, *cited(rule.origin), *(["else:", *indented(value)] if lines else value)]
        lines += [*cited(rule.origin), *_test(writer, "elif" if lines else "if", tests), *indented(value)]
    return [*lines, "else:", f"    {writer.subject} = None"] if lines else [f"{writer.subject} = None"]


def _together(writer: Writer, decision: Decision, cases: Sequence[Case]) -> list[str]:
    """Every rule that wins has its say."""
    name, builtin = writer.subject, writer.layout.names.builtin
    extreme = _COMBINERS.get(decision.combination)
    if decision.combination == "union" and all(_items(writer, rule) for rule, _ in cases):
        return ["_values = []", *_each(writer, cases, _add_items), f"{name} = {builtin('frozenset')}(_values) or None"]
    if extreme and not any(writer.knowing(tests).may_be_none(rule.value) for rule, tests in cases):
        keep = partial(_keep_if, ">" if extreme == "max" else "<")
        return ["_best = None", *_each(writer, cases, keep), f"{name} = _best"]
    writer.needs.may_fail = True
    combine = f", {builtin(extreme)}" if extreme else ", _union" if decision.combination == "union" else ""
    return ["_values = []", *_each(writer, cases, _add_value), f"{name} = _settled(_values{combine})"]


def _each(writer: Writer, cases: Sequence[Case], effect: Callable[[Writer, Rule], list[str]]) -> Iterator[str]:
    for rule, tests in cases:
        lines = effect(writer.knowing(tests), rule)
        yield from cited(rule.origin)
        yield from [*_test(writer, "if", tests), *indented(lines)] if tests else lines


def _add_value(writer: Writer, rule: Rule) -> list[str]:
    return statement("_values.append", f"({writer.known(rule.value).text})")


def _add_items(writer: Writer, rule: Rule) -> list[str]:
    items = _items(writer, rule)
    return statement("_values += ", f"({strings(items)}{',' * (len(items) == 1)})")


def _keep_if(sign: str, writer: Writer, rule: Rule) -> list[str]:
    value = writer.known(rule.value).text
    worked_out = [] if isinstance(writer.layout.nodes[rule.value], Constant) else statement("_value = ", value)
    value = "_value" if worked_out else value
    return [*worked_out, f"if _best is None or {value} {sign} _best:", f"    _best = {value}"]


def _items(writer: Writer, rule: Rule) -> list[str]:
    value = writer.layout.nodes[rule.value]
    return (
        members(value.value, value.type) if isinstance(value, Constant) and isinstance(value.value, frozenset) else []
    )

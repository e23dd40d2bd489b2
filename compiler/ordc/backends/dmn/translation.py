"""From the graph to DMN's inputs and decisions, each a name and an expression."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, product
from typing import assert_never

from ordc.backends.dmn import feel
from ordc.backends.dmn.feel import Feel, joined, literal, string, strings
from ordc.backends.dmn.library import endings, functions
from ordc.backends.symbolic.unrolling import Unrolled
from ordc.base.diagnostics import cite
from ordc.explain.rules import line_words, rule_words
from ordc.graph.nodes import (
    Constant,
    Decision,
    Fact,
    Fold,
    Gate,
    ItemList,
    Junction,
    Lookup,
    NodeId,
    Operation,
    Rule,
    Step,
    inputs,
)
from ordc.graph.values import Type, decimal_places, key_of

_UNKNOWN = '{status: "unknown", value: null, cites: []}'
_SHARED_LENGTH = 80
_LONGEST = 400
"""An expression gets a decision of its own past this length; one that is used twice, past `_SHARED_LENGTH`."""


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    description: str
    type: Type


@dataclass(frozen=True, slots=True)
class Formula:
    name: str
    description: str
    expression: str


class Translation:
    def __init__(self, lists: Unrolled, outcomes: Iterable[str]) -> None:
        """A site has no item or one in each list, as a row of a table has."""
        self.inputs: list[Input] = []
        self.formulas: list[Formula] = []
        self._lists, self._program = lists, (program := lists.program)
        self._taken = {*feel.RESERVED, *functions(program)}
        # Facts and outcomes choose first, so that they keep their keys.
        keys = sorted([*program.facts, *program.outcomes], key=self._taken.__contains__)
        self.names = {key: self._name(key) for key in keys}
        self._endings = endings(program)
        self._terms: dict[NodeId, Feel] = {}
        self._earlier: dict[NodeId, frozenset[str]] = {}
        self._grounds: dict[Gate, str] = {}
        self._today = ""
        self._decisions = {index: self.names[key] for key, index in program.outcomes.items()}
        # Any fact of an item tells that there is one, whether it is needed or not.
        asked = (program.facts[key] for key in lists.places)
        needed = program.needed_by([*asked, *(program.outcomes[key] for key in outcomes)])
        for key in lists.exists:
            self._terms[program.facts[key]] = self._count(key)
            self._earlier[program.facts[key]] = frozenset()
        uses = Counter(part for index in needed for part in inputs(program.nodes[index]))
        for index in (index for index in needed if index not in self._terms):
            self._terms[index] = self._shortened(index, self._term(index), uses[index])

    def _name(self, words: str) -> str:
        stem = key_of(words)
        names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        self._taken.add(name := next(name for name in names if name not in self._taken))
        return name

    def _define(self, words: str, description: str, expression: str) -> str:
        self.formulas.append(Formula(name := self._name(words), description, expression))
        return name

    def _named(self, words: str, description: str, term: Feel) -> Feel:
        value = self._define(words, description, term.value)
        is_short = len(term.none) <= _SHARED_LENGTH
        return Feel(value, term.none if is_short else self._define(f"{words} is none", "", term.none), term.exact)

    def _shortened(self, index: NodeId, term: Feel, uses: int) -> Feel:
        node = self._program.nodes[index]
        if len(term.value) <= (_SHARED_LENGTH if uses > 1 else _LONGEST) or isinstance(node, Fact | Decision):
            return term
        kind = "condition" if node.type.kind == "boolean" else "amount"
        return self._named(f"{kind} {node.origin.address}", f"Part of {cite(node.origin.address)}.", term)

    def _term(self, index: NodeId) -> Feel:
        node = self._program.nodes[index]
        earlier = frozenset[str]().union(*(self._earlier[part] for part in inputs(node)))
        if isinstance(node, Decision) and index not in self._decisions:
            self._decisions[index] = self._name(f"{node.origin.address.partition(':')[0]} {node.key}")
        self._earlier[index] = frozenset([self._decisions[index]]) if isinstance(node, Decision) else earlier
        match node:
            case Constant():
                exact = not isinstance(node.value, Fraction) or decimal_places(node.value) is not None
                return Feel(literal(node.value, node.type), str(node.value is None).lower(), exact)
            case Fact():
                return self._fact(node)
            case Operation(operator="today"):
                return Feel(self._day_asked_about())
            case Operation():
                calendar = self._endings[self._program.calendar_at(node.origin.address)]
                return feel.operation(node, [self._terms[part] for part in node.arguments], calendar)
            case Junction():
                return Feel(joined("and" if node.operator == "all" else "or", map(self._value, node.arguments)))
            case Lookup():
                return self._lookup(node)
            case Step() if isinstance(fold := self._lists.source.nodes[index], Fold):
                # What is assumed of an item says nothing of a list that is not known.
                known, term = f"({self._value(fold.over)} != null)", self._terms[node.argument]
                return Feel(f"(if {known} then {term.value} else null)", joined("and", [known, term.none]), term.exact)
            case Step(role="provision"):
                return self._terms[node.argument]
            case Step():
                words = node.name if node.role == "definition" else f"{node.role} {node.origin.address}"
                description = f"{cite(node.origin.address)}: {line_words(self._lists.source, node)}"
                return self._named(words, description, self._terms[node.argument])
            case Decision():
                return self._decision(index, node, earlier)
            case ItemList() | Fold():
                raise AssertionError("an unrolled program has none")
            case _:
                assert_never(node)

    def _value(self, index: NodeId) -> str:
        return self._terms[index].value

    def _day_asked_about(self) -> str:
        if not self._today:
            self.inputs.append(Input(name := self._name("as of"), "The day asked about; today, if null.", Type("date")))
            self._today = self._define("day asked about", "", f"if {name} = null then today() else {name}")
        return self._today

    def _count(self, key: str) -> Feel:
        source, name = self._lists.source, self.names[key]
        items = source.item_list(key)
        description = f"{items.question or items.name} ({cite(items.origin.address)}) Null, if a fact of one is given."
        self.inputs.append(Input(name, description, Type("choice", choices=("none", "one"))))
        described = joined("or", (f"{self.names[each]} != null" for each in sorted(source.contents[key].asked)))
        usual = {"none": "0", "one": "1", "": "null"}[items.assumption]
        stated = f'if {name} = "none" then 0 else if {name} = "one" then 1 else if {name} != null then null'
        return Feel(self._define(f"number of {key}", "", f"{stated}\nelse if {described} then 1 else {usual}"))

    def _fact(self, fact: Fact) -> Feel:
        """An impossible value is no better than a missing one, so it becomes null too."""
        name, type = self.names[fact.key], fact.type
        unit = f" In {type.unit.plural}." if type.unit.plural else ""
        unit += ' Or the string "none".' if type.optional else ""
        self.inputs.append(Input(name, f"{fact.question or fact.name} ({cite(fact.origin.address)}){unit}", type))
        none = f'(string({name}) = "none")' if type.optional else "false"
        checks = joined("and", [*([f"not({none})"] if type.optional else []), *_checks(fact, name)])
        given = f"distinct values({name})" if type.kind == "set" else name
        value = given if checks == "true" else f"if {checks} = true then {given} else null"
        usual = Feel("null") if fact.stand_in is None else self._terms[fact.stand_in]
        if fact.assumption:
            usual = Feel(literal(fact.assumption.value, type), str(fact.assumption.value is None).lower())
        if fact.is_assumed:
            unsafe = [] if fact.asked_when is None else [f"({self._value(fact.asked_when)} != true)"]
            assumed = joined("and", [f"({name} = null)", *unsafe])
            value = f"if {assumed} then {usual.value} else {value}"
            none = joined("or", [none, joined("and", [assumed, usual.none])])
        if value != name:
            value = self._define(f"checked {name}", "The fact as given or assumed; null if it is impossible.", value)
        return Feel(value, none, usual.exact)

    def _lookup(self, node: Lookup) -> Feel:
        keys = [joined("and", map(self._value, conditions)) for conditions in product(*node.axes)]
        cells = [self._terms[cell] for cell in node.cells]
        if len(cells) == 2 and {cell.value for cell in cells} <= {'"met"', '"not met"', '"needs judgment"'}:
            test = keys[0]
            return Feel(f"(if {test} = null then null else if {test} then {cells[0].value} else {cells[1].value})")
        rows = (
            f"{{holds: {key}, none: {cell.none}, value: {cell.value}}}" for key, cell in zip(keys, cells, strict=True)
        )
        address = node.origin.address
        name = self._define(f"table {address}", f"A table in {cite(address)}.", f"table_cell({_listed(rows)})")
        return Feel(f"{name}.value", f"{name}.none" if node.type.optional else "false", all(c.exact for c in cells))

    def _decision(self, index: NodeId, node: Decision, earlier: Iterable[str]) -> Feel:
        name, source = self._decisions[index], self._lists.source
        no_rule = strings(dict.fromkeys(rule.origin.address for rule in node.rules or [node]))
        if gates := [
            ground for gate in dict.fromkeys(rule.gate for rule in node.rules) if (ground := self._ground(gate))
        ]:
            no_rule = f"first_filled(flatten([{', '.join(f'{gate}.removed' for gate in gates)}]), {no_rule})"
        some = self._value(node.some_rule_holds) if len(node.rules) > 1 else "null"
        rules = _listed(self._rule(node, rule) for rule in node.rules)
        expression = f'settle("{node.combination}", {rules}, {some}, [{", ".join(sorted(earlier))}], {no_rule})'
        if (unheld := joined("or", (self._value(entry.when) for entry in node.unheld))) != "false":
            expression = f"if {unheld} != false then {_UNKNOWN}\nelse {expression}"
        for level in reversed(source.nesting(source.levels[index])):
            count = self._value(source.lists[level])
            empty = f'{{status: "not_applicable", value: null, cites: {strings([node.origin.address])}}}'
            expression = f"if {count} = 0 then {empty}\nelse if {count} = null then {_UNKNOWN}\nelse {expression}"
        unit = f", in {node.type.unit.plural}" if node.type.unit.plural else ""
        lines = (f"{cite(rule.origin.address)}: {rule_words(source, node, rule)}" for rule in node.rules)
        self.formulas.append(Formula(name, "\n".join([node.label + unit, *lines]), expression))
        exact = all(self._terms[rule.value].exact for rule in node.rules)
        return Feel(f"{name}.value", f'({name}.status = "not_applicable")', exact)

    def _rule(self, node: Decision, rule: Rule) -> str:
        term, cites = self._terms[rule.value], strings([rule.origin.address])
        if ground := self._ground(rule.gate):
            cites = f"flatten([{string(rule.origin.address)}, {ground}.lifted])"
        limit = literal(rule.limit, node.type)
        limit = limit if term.none == "false" or rule.limit is None else f"if {term.none} then null else {limit}"
        wins = self._value(rule.wins)
        return f"{{cites: {cites}, wins: {wins}, none: {term.none}, value: {term.value}, limit: {limit}}}"

    def _ground(self, gate: Gate | None) -> str:
        """The decision that lists the lines that shut a gate, and the `apply:` lines that keep it open."""
        if gate is None or not gate.bars:
            return self._ground(gate.outer) if gate else ""
        if gate not in self._grounds:
            outer = self._ground(gate.outer)
            removed = [self._cited(bar.line, f"{self._value(bar.clear)} = false") for bar in gate.bars]
            lifted = [
                self._cited(lift, f"{self._value(bar.passes)} != true and {self._value(lift)} = true")
                for bar in gate.bars
                for lift in bar.lifts
            ]
            entries = (
                f"{key}: flatten({_listed([f'{outer}.{key}'] * bool(outer) + own)})"
                for key, own in (("removed", removed), ("lifted", lifted))
            )
            address = self._program.nodes[gate.bars[0].line].origin.address
            description = "The provisions that take some rules out of play, and those that put them back."
            self._grounds[gate] = self._define(f"grounds {address}", description, f"{{{', '.join(entries)}}}")
        return self._grounds[gate]

    def _cited(self, line: NodeId, condition: str) -> str:
        return f"if {condition} then {strings([self._program.nodes[line].origin.address])} else []"


def _checks(fact: Fact, name: str) -> Iterator[str]:
    type = fact.type
    if type.kind in ("number", "date", "time"):
        yield f"({name} instance of {type.kind})"
    if type.kind == "choice":
        yield f"list contains({strings(type.choices)}, {name})"
    if type.kind == "set":
        yield f"({name} != null) and (every x in {name} satisfies list contains({strings(type.choices)}, x))"
    for bound, sign in ((fact.low, ">="), (fact.high, "<=")):
        if bound is not None:
            yield f"({name} {sign} {literal(bound, type)})"
    if type.whole:
        yield f"(floor({name}) = {name})"


def _listed(entries: Iterable[str]) -> str:
    lines = ",\n".join(f"  {entry}" for entry in entries)
    return f"[\n{lines}\n]" if lines else "[]"

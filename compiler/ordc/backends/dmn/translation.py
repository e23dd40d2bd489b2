"""From the graph to DMN's inputs and decisions, each a name and an expression."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, product

from ordc.backends.dmn import feel
from ordc.backends.dmn.feel import Term, joined, literal, string, strings
from ordc.backends.dmn.library import functions
from ordc.base.diagnostics import cite
from ordc.explain.english import line_words, rule_words
from ordc.graph.nodes import Constant, Decision, Fact, Gate, Junction, Lookup, NodeId, Operation, Rule, Step, inputs
from ordc.graph.program import Program
from ordc.graph.values import Type, decimal_places, key_of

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
    def __init__(self, program: Program, outcomes: Iterable[str]) -> None:
        self.inputs: list[Input] = []
        self.formulas: list[Formula] = []
        self._program = program
        self._taken = {*feel.RESERVED, *functions(program.calendar)}
        # Facts and outcomes choose first, so that they keep their keys.
        keys = sorted([*program.facts, *program.outcomes], key=self._taken.__contains__)
        self.names = {key: self._name(key) for key in keys}
        self._terms: dict[NodeId, Term] = {}
        self._earlier: dict[NodeId, frozenset[str]] = {}
        self._grounds: dict[Gate, str] = {}
        self._today = ""
        needed = program.needed_by(program.outcomes[key] for key in outcomes)
        uses = Counter(part for index in needed for part in inputs(program.nodes[index]))
        for index in needed:
            self._terms[index] = self._shortened(index, self._term(index), uses[index])

    def _name(self, words: str) -> str:
        stem = key_of(words)
        names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        self._taken.add(name := next(name for name in names if name not in self._taken))
        return name

    def _define(self, words: str, description: str, expression: str) -> str:
        self.formulas.append(Formula(name := self._name(words), description, expression))
        return name

    def _named(self, words: str, description: str, term: Term) -> Term:
        value = self._define(words, description, term.value)
        is_short = len(term.none) <= _SHARED_LENGTH
        return Term(value, term.none if is_short else self._define(f"{words} is none", "", term.none), term.exact)

    def _shortened(self, index: NodeId, term: Term, uses: int) -> Term:
        node = self._program.nodes[index]
        if len(term.value) <= (_SHARED_LENGTH if uses > 1 else _LONGEST) or isinstance(node, Fact | Decision):
            return term
        kind = "condition" if node.type.kind == "boolean" else "amount"
        return self._named(f"{kind} {node.origin.address}", f"Part of {cite(node.origin.address)}.", term)

    def _term(self, index: NodeId) -> Term:
        node = self._program.nodes[index]
        earlier = frozenset[str]().union(*(self._earlier[part] for part in inputs(node)))
        self._earlier[index] = frozenset([self.names[node.key]]) if isinstance(node, Decision) else earlier
        match node:
            case Constant():
                exact = not isinstance(node.value, Fraction) or decimal_places(node.value) is not None
                return Term(literal(node.value, node.type), str(node.value is None).lower(), exact)
            case Fact():
                return self._fact(node)
            case Operation(operator="today"):
                return Term(self._day_asked_about())
            case Operation():
                return feel.operation(node, [self._terms[part] for part in node.arguments])
            case Junction():
                return Term(joined("and" if node.operator == "all" else "or", map(self._value, node.arguments)))
            case Lookup():
                return self._lookup(node)
            case Step(role="provision"):
                return self._terms[node.argument]
            case Step():
                words = node.name if node.role == "definition" else f"{node.role} {node.origin.address}"
                description = f"{cite(node.origin.address)}: {line_words(self._program, node)}"
                return self._named(words, description, self._terms[node.argument])
            case Decision():
                return self._decision(node, earlier)

    def _value(self, index: NodeId) -> str:
        return self._terms[index].value

    def _day_asked_about(self) -> str:
        if not self._today:
            self.inputs.append(Input(name := self._name("as of"), "The day asked about; today, if null.", Type("date")))
            self._today = self._define("day asked about", "", f"if {name} = null then today() else {name}")
        return self._today

    def _fact(self, fact: Fact) -> Term:
        """An impossible value is no better than a missing one, so it becomes null too."""
        name, type = self.names[fact.key], fact.type
        unit = f" In {type.unit.plural}." if type.unit.plural else ""
        unit += ' Or the string "none".' if type.optional else ""
        self.inputs.append(Input(name, f"{fact.question or fact.name} ({cite(fact.origin.address)}){unit}", type))
        none = f'(string({name}) = "none")' if type.optional else "false"
        checks = joined("and", [*([f"not({none})"] if type.optional else []), *_checks(fact, name)])
        given = f"distinct values({name})" if type.kind == "set" else name
        value = given if checks == "true" else f"if {checks} = true then {given} else null"
        if fact.assumption:
            value = f"if {name} = null then {literal(fact.assumption.value, type)} else {value}"
            none = joined("or", [none, f"({name} = null)"]) if fact.assumption.value is None else none
        if value != name:
            value = self._define(f"checked {name}", "The fact as given or assumed; null if it is impossible.", value)
        return Term(value, none)

    def _lookup(self, node: Lookup) -> Term:
        keys = [joined("and", map(self._value, conditions)) for conditions in product(*node.axes)]
        cells = [self._terms[cell] for cell in node.cells]
        if len(cells) == 2 and {cell.value for cell in cells} <= {'"met"', '"not met"', '"needs judgment"'}:
            test = keys[0]
            return Term(f"(if {test} = null then null else if {test} then {cells[0].value} else {cells[1].value})")
        rows = (
            f"{{holds: {key}, none: {cell.none}, value: {cell.value}}}" for key, cell in zip(keys, cells, strict=True)
        )
        address = node.origin.address
        name = self._define(f"table {address}", f"A table in {cite(address)}.", f"table_cell({_listed(rows)})")
        return Term(f"{name}.value", f"{name}.none" if node.type.optional else "false", all(c.exact for c in cells))

    def _decision(self, node: Decision, earlier: Iterable[str]) -> Term:
        name = self.names[node.key]
        no_rule = strings(dict.fromkeys(rule.origin.address for rule in node.rules or [node]))
        if gates := [
            ground for gate in dict.fromkeys(rule.gate for rule in node.rules) if (ground := self._ground(gate))
        ]:
            no_rule = f"first_filled(flatten([{', '.join(f'{gate}.removed' for gate in gates)}]), {no_rule})"
        some = self._value(node.some_rule_holds) if len(node.rules) > 1 else "null"
        rules = _listed(self._rule(node, rule) for rule in node.rules)
        expression = f'settle("{node.combination}", {rules}, {some}, [{", ".join(sorted(earlier))}], {no_rule})'
        if (unheld := joined("or", (self._value(entry.when) for entry in node.unheld))) != "false":
            expression = f'if {unheld} != false then {{status: "unknown", value: null, cites: []}}\nelse {expression}'
        unit = f", in {node.type.unit.plural}" if node.type.unit.plural else ""
        lines = (f"{cite(rule.origin.address)}: {rule_words(self._program, node, rule)}" for rule in node.rules)
        self.formulas.append(Formula(name, "\n".join([node.label + unit, *lines]), expression))
        exact = all(self._terms[rule.value].exact for rule in node.rules)
        return Term(f"{name}.value", f'({name}.status = "not_applicable")', exact)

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
    if type.kind in ("number", "date"):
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

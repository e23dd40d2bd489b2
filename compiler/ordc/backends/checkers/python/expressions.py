"""A node as a Python expression, for facts that are all there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, time
from fractions import Fraction
from typing import assert_never

from ordc.backends.checkers.python.formulas import Formula, is_arithmetic, whole_number
from ordc.backends.checkers.python.layout import Scope
from ordc.backends.checkers.python.lookups import lookup
from ordc.backends.checkers.python.precedence import OPPOSITES
from ordc.backends.checkers.python.text import (
    Binding,
    Code,
    cited,
    either,
    indented,
    joined,
    statement,
    string,
    strings,
)
from ordc.graph.nodes import Constant, Fact, Junction, Lookup, NodeId, Operation, Step
from ordc.graph.operators import OPERATORS
from ordc.graph.values import MONTH_NAMES, Type, Value, members

_SIGNS = {"less": "<", "at_most": "<=", "more": ">", "at_least": ">=", "equal": "==", "unequal": "!="}
_LONGEST_FOLDED = 10**100


@dataclass(slots=True)
class Needs:
    """What one statement has been found to use."""

    variables: set[NodeId] = field(default_factory=set)
    constants: dict[str, list[str]] = field(default_factory=dict)
    functions: dict[str, list[str]] = field(default_factory=dict)
    may_fail: bool = False
    """Whether it can raise `ArithmeticError`."""


@dataclass(frozen=True, slots=True)
class Writer:
    layout: Scope
    subject: str
    """The variable being assigned, after which its formulas and tables are named."""
    needs: Needs = field(default_factory=Needs)
    present: frozenset[NodeId] = frozenset()
    """The variables that the code around has seen not to be `None`."""

    def code(self, index: NodeId, holds: bool = True) -> Code:
        """A value or a condition; or, unless it `holds`, the condition's opposite."""
        if index not in self.layout.variables:
            return self.written_out(index, holds)
        if not holds:
            return Code(f"not {self.variable(index)}", Binding.NOT)
        node, name = self.layout.nodes[index], self.variable(index)
        if not (isinstance(node, Fact) and node.type.kind == "set"):
            return Code(name)
        frozen = Code(f"{self.layout.names.builtin('frozenset')}({name})")
        return either(Code("None"), self._is_none(index), frozen) if self.may_be_none(index) else frozen

    def variable(self, index: NodeId) -> str:
        self.needs.variables.add(index)
        return self.layout.variables[index]

    def known(self, index: NodeId) -> Code:
        """For a use that `_UNKNOWN` cannot refuse by itself: as the subject of `is`, or as an outcome's value."""
        code, node = self.code(index), self.layout.nodes[index]
        passes_on = isinstance(node, Junction | Lookup) or (isinstance(node, Operation) and node.operator == "or_else")
        if isinstance(node, Lookup) and all(isinstance(self.layout.nodes[cell], Constant) for cell in node.cells):
            passes_on = False
        if index in self.layout.variables:
            passes_on = index in self.layout.may_be_unknown and index not in self.present
        elif isinstance(node, Operation) and node.operator == "not":
            passes_on = True
        return Code(f"_known({code.text})") if passes_on and self.layout.may_be_unknown else code

    def written_out(self, index: NodeId, holds: bool = True) -> Code:
        match node := self.layout.nodes[index]:
            case Constant():
                return self.literal(node.value if holds else not node.value, node.type)
            case Step():
                return self.code(node.argument, holds)
            case Junction():
                return self.all_or_any(node.arguments, node.operator == "all", holds)
            case Lookup():
                return _negated(lookup(self, node), holds)
            case _:
                assert isinstance(node, Operation)
                return self._guarded(node, holds)

    def all_or_any(self, parts: Sequence[NodeId], every: bool, holds: bool = True) -> Code:
        """What is assumed is tested first, since it may spare a fact that was not given."""
        codes, writer = [], self
        for part in sorted(parts, key=self.layout.may_be_absent.__contains__):
            codes.append(writer.code(part, holds))
            writer = writer.knowing([part]) if every else writer
        return joined(codes, every == holds)

    def knowing(self, conditions: Sequence[NodeId]) -> Writer:
        """For the code that runs only if these conditions are true."""
        tests = (self.layout.nodes[index] for index in conditions if index not in self.layout.variables)
        given = (test.arguments[0] for test in tests if isinstance(test, Operation) and test.operator == "present")
        return replace(self, present=self.present.union(given))

    def may_be_none(self, index: NodeId) -> bool:
        return any(True for _ in self._nullable([index]))

    def _nullable(self, parts: Sequence[NodeId]) -> Iterator[NodeId]:
        """The values that would make these `None`."""
        for index in parts:
            node = self.layout.nodes[index]
            if isinstance(node, Constant):
                yield from [index] * (node.value is None and index not in self.present)
            elif node.type.optional and index not in self.present:
                inline = isinstance(node, Operation) and index not in self.layout.variables
                yield from self._nullable(node.arguments) if inline and isinstance(node, Operation) else [index]

    def _is_none(self, index: NodeId, holds: bool = True) -> Code:
        if index not in self.layout.variables:
            return Code(str(holds))
        name = self.variable(index)
        subject = f"({name} := _known({name}))" if index in self.layout.may_be_unknown else name
        return Code(f"{subject} is {'' if holds else 'not '}None", Binding.COMPARISON)

    def is_there(self, index: NodeId) -> tuple[Code, Writer]:
        """The test that a value is not `None`, and the writer of what runs once it has passed."""
        nullable = list(dict.fromkeys(self._nullable([index])))
        test = joined((self._is_none(each, holds=False) for each in nullable), every=True)
        return test, replace(self, present=self.present.union(nullable))

    def _guarded(self, node: Operation, holds: bool) -> Code:
        if node.operator == "or_else":
            test, within = self.is_there(node.arguments[0])
            return _negated(either(within.code(node.arguments[0]), test, self.code(node.arguments[1])), holds)
        nullable = list(dict.fromkeys(self._nullable(node.arguments)))
        if node.operator == "present":
            return joined((self._is_none(index, not holds) for index in nullable), holds)
        if not nullable or self._is_false_of_none(node):
            return self._operation(node, holds)
        code = replace(self, present=self.present.union(nullable))._operation(node, holds)
        if node.type.kind == "boolean":
            return joined([*(self._is_none(index, not holds) for index in nullable), code], holds)
        return either(Code("None"), joined(map(self._is_none, nullable), every=False), code)

    def _is_false_of_none(self, node: Operation) -> bool:
        """Whether Python's own operator does with `None` what the graph's does."""
        if node.operator == "equal" and self.layout.nodes[node.arguments[0]].type.kind != "set":
            return not all(map(self.may_be_none, node.arguments))
        return node.operator in ("is_yes", "among")

    def _operation(self, node: Operation, holds: bool) -> Code:
        match family := OPERATORS[node.operator].family:
            case "ordering" | "matching":
                return self._comparison(node, holds)
            case "period":
                return self._period(node)
            case "arithmetic" | "rounding" if is_arithmetic(self.layout, node):
                return self._formula(node)
            case "arithmetic" | "rounding" | "dates" | "timing" | "logic":
                return self._simple(node, holds)
            case _:
                assert_never(family)

    def _simple(self, node: Operation, holds: bool) -> Code:
        """An operator that has no code here is taken from the interpreter's table, so none can be forgotten."""
        match node.operator:
            case "today":
                return Code("as_of")
            case "not":
                return self.code(node.arguments[0], not holds)
            case "is_yes":
                answer = self.known(node.arguments[0]).tighter(Binding.COMPARISON)
                return Code(f"{answer} is {'' if holds else 'not '}True", Binding.COMPARISON)
            case "greatest" | "least":
                extreme = self.layout.names.builtin("max" if node.operator == "greatest" else "min")
                return Code(f"{extreme}({', '.join(self.code(part).text for part in node.arguments)})")
            case "days_between":
                return Code(f"({' - '.join(self.code(part).tighter(Binding.SUM) for part in node.arguments)}).days")
            case _:
                return _negated(self._from_table(node), holds)

    def _from_table(self, node: Operation) -> Code:
        self.needs.may_fail = True
        values = "".join(f", {self.known(part).text}" for part in node.arguments)
        return Code(f"_operate({string(node.operator)}, {string(self._calendar(node))}{values})")

    def _calendar(self, node: Operation) -> str:
        """The id of the used source whose calendar it goes by, if not by the ordinance's own."""
        source, colon, _ = node.origin.address.partition(":")
        return source if colon and source in self.layout.program.calendars else ""

    def _comparison(self, node: Operation, holds: bool) -> Code:
        subject, other = node.arguments
        bound = self.layout.nodes[other]
        operator = node.operator if holds else OPPOSITES.get(node.operator, "not among")
        chosen = (
            members(bound.value, bound.type)
            if isinstance(bound, Constant) and isinstance(bound.value, frozenset)
            else None
        )
        left = (
            self.variable(subject)
            if subject in self.layout.variables
            else self.code(subject).tighter(Binding.COMPARISON)
        )
        if chosen is not None and operator.endswith("among"):
            left, choices = (left, f"{{{strings(chosen)}}}") if chosen else (self.known(subject).text, "()")
            return Code(f"{left} {'in' if holds else 'not in'} {choices}", Binding.COMPARISON)
        if chosen is not None and operator in ("overlaps", "disjoint"):
            test = "in" if operator == "overlaps" else "not in"
            return joined(
                (Code(f"{string(choice)} {test} {left}", Binding.COMPARISON) for choice in chosen), every=test != "in"
            )
        if chosen == []:
            return _negated(Code(f"{self.layout.names.builtin('bool')}({left})"), operator == "unequal")
        write = self.known if bound.type.kind == "boolean" else self.code
        left, right = (write(side).tighter(Binding.COMPARISON) for side in node.arguments)
        if bound.type.kind == "boolean":
            return Code(f"{left} is {'' if operator == 'equal' else 'not '}{right}", Binding.COMPARISON)
        return Code(f"{left} {_SIGNS[operator]} {right}", Binding.COMPARISON)

    def _period(self, node: Operation) -> Code:
        self.needs.may_fail = True
        day, count = self.code(node.arguments[0]), self.code(node.arguments[1]).text
        is_fixed, source = count.lstrip("-").isdigit(), self._calendar(node)
        name = (
            f"_{count.lstrip('-')}{node.operator.removeprefix('add').upper()}_{'BEFORE' if '-' in count else 'AFTER'}"
        )
        if node.operator == "add_days":
            days = self.constant(name, f"_timedelta({count})") if is_fixed else f"_timedelta(_count({count}))"
            return Code(f"{day.tighter(Binding.COMPARISON)} + {days}", Binding.SUM)
        if not is_fixed:
            return self._from_table(node)
        name += f"_IN_{list(self.layout.program.calendars).index(source) + 1}" if source else ""
        return Code(
            f"{self.constant(name, f'_Period({string(node.operator)}, {string(source)}, {count})')}[{day.text}]"
        )

    def _formula(self, node: Operation) -> Code:
        formula, names = Formula(self.layout, node), self.layout.names
        fixed = formula.constant
        if fixed is not None and max(abs(fixed.numerator), fixed.denominator) < _LONGEST_FOLDED:
            return self.literal(fixed, node.type)
        self.needs.may_fail = True
        if (name := self.layout.formulas.get(node)) is None:
            name = self.layout.formulas[node] = names.fresh(f"_work_out_{self.subject}")
        types = [replace(self.layout.nodes[index].type, optional=False) for index in formula.parameters]
        parameters = ", ".join(map("{}: {}".format, formula.parameters.values(), map(names.annotation, types)))
        returns = names.annotation(replace(node.type, optional=False))
        head = statement(f"def {name}", f"({parameters})", f" -> {returns}:")
        self.needs.functions[name] = [*cited(node.origin), *head, *indented(formula.body())]
        return Code(f"{name}({', '.join(self.code(index).text for index in formula.parameters)})")

    def constant(self, name: str, value: str, annotation: str = "") -> str:
        """Something made once, on import."""
        self.needs.constants[name] = statement(f"{name}: {annotation} = " if annotation else f"{name} = ", value)
        return name

    def literal(self, value: Value, type: Type) -> Code:
        match value:
            case None | bool():
                return Code(str(value))
            case str():
                return Code(string(value))
            case date():
                name = f"_{MONTH_NAMES[value.month - 1].upper()}_{value.day}_{value.year}"
                return Code(self.constant(name, f"date({value.year}, {value.month}, {value.day})"))
            case time():
                return Code(self.constant(f"_AT_{value:%H_%M}", f"time({value.hour}, {value.minute})"))
            case frozenset():
                items = f"{{{strings(members(value, type) or sorted(value))}}}" if value else ""
                name = self.layout.names.fresh(f"_{self.subject.upper()}_ITEMS")
                return Code(self.constant(name, f"frozenset({items})", "frozenset[str]"))
            case _ if value.denominator == 1:
                return Code(whole_number(value.numerator))
            case _ if is_literal(value):
                return Code(repr(float(value)))
            case _:
                name = f"_RATIO_{value.numerator}_TO_{value.denominator}".replace("-", "MINUS_")
                return Code(self.constant(name, f"_quotient({value.numerator}, {value.denominator})"))


def is_literal(number: Fraction) -> bool:
    """Whether an int or a float stands for it exactly."""
    return number.denominator == 1 or (abs(number) < 1e9 and Fraction(repr(float(number))) == number)


def _negated(code: Code, holds: bool) -> Code:
    return code if holds else Code(f"not {code.tighter(Binding.COMPARISON)}", Binding.NOT)

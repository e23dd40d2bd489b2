"""The facts as parameters of `evaluate`, and the test that each is a bare value of its type."""

from __future__ import annotations

from datetime import date
from fractions import Fraction
from typing import assert_never

from ordc.backends.checkers.python.expressions import Writer, is_literal
from ordc.backends.checkers.python.layout import is_assumed_later
from ordc.backends.checkers.python.text import Binding, Code, comment, indented, joined, statement, string, strings
from ordc.base.diagnostics import cite
from ordc.graph.nodes import Constant, Fact, Operation, inputs
from ordc.graph.operators import COMPARISONS
from ordc.graph.program import Program
from ordc.graph.values import members

_BARE = Fraction(999_999_999)
"""A larger number is read by the interpreter."""


def parameter(writer: Writer, fact: Fact) -> list[str]:
    default = _default(writer, fact)
    unit = f" In {fact.type.unit.plural}." if fact.type.unit.plural else ""
    annotation = writer.layout.names.annotation(fact.type, given=True)
    return [
        *comment(f"{cite(fact.origin.address)}: {fact.question or fact.name + '.'}{unit}"),
        *statement(f"{writer.subject}: ", annotation, f" = {default},"),
    ]


def _default(writer: Writer, fact: Fact) -> str:
    match None if is_assumed_later(writer.layout.program, fact) else fact.assumption:
        case None:
            return "_ABSENT"
        case Constant(value=frozenset() as chosen):
            return f"({strings(members(chosen, fact.type))}{',' * (len(chosen) == 1)})"
        case Constant(value=Fraction() as number) if not is_literal(number):
            # Its check supplies it: a default would be worked out before `_Exact` is defined.
            return "_ABSENT"
        case assumption:
            return writer.literal(assumption.value, fact.type).text


def check(writer: Writer, fact: Fact) -> list[str]:
    """Reads a fact that is not bare. One that is absent becomes its assumption, or `_UNKNOWN`."""
    name = writer.subject
    unusual = [Code(f"{name} is not None")] if fact.type.optional else []
    unusual.append(_is_unusual(writer, fact))
    read = f"_UNKNOWN if {name} is _ABSENT else _read({string(fact.key)}, {name})"
    if fact.assumption and not is_assumed_later(writer.layout.program, fact):
        read = f"_read({string(fact.key)}, {name}, {writer.literal(fact.assumption.value, fact.type).text})"
    return [*statement("if ", joined(unusual, every=True).text, ":"), *indented(statement(f"{name} = ", read))]


def _is_unusual(writer: Writer, fact: Fact) -> Code:
    name, builtin = writer.subject, writer.layout.names.builtin
    form, choices = f"{builtin('type')}({name})", f"{{{strings(fact.type.choices)}}}"
    match fact.type.kind:
        case "boolean":
            return Code(f"{name} is not False and {name} is not True", Binding.AND)
        case "date":
            return Code(f"{form} is not {builtin('date')}", Binding.COMPARISON)
        case "time":
            is_exact = f"{form} is {builtin('time')} and not ({name}.second or {name}.microsecond or {name}.tzinfo)"
            return Code(f"not ({is_exact})", Binding.NOT)
        case "choice":
            return Code(f"{name} not in {choices}", Binding.COMPARISON)
        case "set":
            known = writer.constant(writer.layout.names.fresh(f"_{name.upper()}_CHOICES"), f"frozenset({choices})")
            return Code(f"{form} not in _COLLECTIONS or not {known}.issuperset({name})", Binding.OR)
        case "number":
            whole = f"{form} is {builtin('int')} and {_in_range(writer, fact, '')}"
            either = f"{_in_range(writer, fact, '.0')} if {form} is {builtin('float')} else {whole}"
            return Code(f"not ({whole if fact.type.whole else either})", Binding.NOT)
        case _:
            assert_never(fact.type.kind)


def bare_range(fact: Fact) -> tuple[Fraction, Fraction]:
    """The least and the greatest number that need not be read by the interpreter."""
    return -_BARE if fact.low is None else max(fact.low, -_BARE), _BARE if fact.high is None else min(fact.high, _BARE)


def _in_range(writer: Writer, fact: Fact, point: str) -> str:
    """Python compares fastest when both sides are ints, or both floats."""
    ends = [writer.literal(end, fact.type).text + point * (end.denominator == 1) for end in bare_range(fact)]
    return f" <= {writer.subject} <= ".join(ends)


def last_day_that_matters(program: Program) -> date | None:
    """After this day, every day gives the same answers. There is none if `today` is used in any other way."""
    nodes, last = program.nodes, date.min
    todays = {index for index, node in enumerate(nodes) if isinstance(node, Operation) and node.operator == "today"}
    for node in map(nodes.__getitem__, program.needed_by(program.outcomes.values())):
        if todays.isdisjoint(inputs(node)):
            continue
        if not (isinstance(node, Operation) and node.operator in COMPARISONS):
            return None
        for side in (nodes[index] for index in node.arguments if index not in todays):
            if not (isinstance(side, Constant) and isinstance(side.value, date)):
                return None
            last = max(last, side.value)
    return last

"""Lists in `evaluate`, for a site that gives its items' facts as its own. Each list then has one item, or none."""

from __future__ import annotations

from typing import assert_never

from ordc.backends.checkers.python.expressions import Writer
from ordc.backends.checkers.python.text import Binding, Code, either, joined
from ordc.graph.nodes import Fact, Fold, ItemList


def count(writer: Writer, items: ItemList) -> Code:
    program, parameters = writer.layout.program, writer.layout.names.facts
    if items.assumption == "one":
        return Code("1")
    inside = (key for key in program.facts if key in program.contents[items.key].asked)
    given = joined((Code(f"{parameters[key]} is not _UNKNOWN", Binding.COMPARISON) for key in inside), every=False)
    return either(Code("1"), given, Code("0" if items.assumption else "_UNKNOWN"))


def one_each(writer: Writer, level: str) -> Code:
    """That a list has its item, and so has each list around it."""
    program = writer.layout.program
    tests = (f"{writer.variable(program.lists[key])} == 1" for key in program.nesting(level))
    return joined((Code(test, Binding.COMPARISON) for test in tests), every=True)


def as_assumed(writer: Writer, fact: Fact) -> Code:
    name = writer.layout.names.facts[fact.key]
    given = Code(name)
    if fact.type.kind == "set":
        frozen = Code(f"{writer.layout.names.builtin('frozenset')}({name})")
        given = either(Code("None"), Code(f"{name} is None"), frozen) if fact.type.optional else frozen
    if fact.assumption:
        ordinary = writer.literal(fact.assumption.value, fact.type)
    else:
        assert fact.stand_in is not None
        ordinary = writer.code(fact.stand_in)
    if fact.asked_when is not None:
        ordinary = either(Code("_UNKNOWN"), writer.code(fact.asked_when), ordinary)
    return either(ordinary, Code(f"{name} is _UNKNOWN", Binding.COMPARISON), given)


def fold(writer: Writer, node: Fold) -> Code:
    within = writer.knowing([node.keep])
    is_there, within = within.is_there(node.value)
    has_item = Code(f"{writer.variable(node.over)} == 1", Binding.COMPARISON)
    kept, value = joined([has_item, writer.code(node.keep), is_there], every=True), within.code(node.value)
    match node.operator:
        case "any":
            return joined([kept, value], every=True)
        case "all":
            return either(value, kept, Code("True"))
        case "count":
            return either(Code("1"), joined([kept, value], every=True), Code("0"))
        case "sum":
            return either(value, kept, Code("0"))
        case "greatest" | "least" | "average":
            return either(value, kept, Code("None"))
        case _:
            assert_never(node.operator)

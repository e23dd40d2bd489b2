"""The outcomes that DMN cannot express, or cannot give exactly."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from ordc.backends.dmn.feel import DIGITS, FORMS
from ordc.base.diagnostics import cite
from ordc.graph.nodes import Constant, Node, NodeId, Operation, inputs
from ordc.graph.program import Program
from ordc.graph.values import decimal_places


def inexpressible(program: Program) -> dict[str, str]:
    """Why, by each outcome's key."""
    reasons = {
        f"has a number of more than {DIGITS} digits, which is all that DMN holds": _is_too_long,
        "has an operator that this export cannot write in DMN": _has_no_form,
    }
    return {
        key: f"{cite(address)} {why}"
        for why, test in reasons.items()
        for key, address in _resting_on(program, test).items()
    }


def rounded(program: Program) -> list[str]:
    """The numbers that may have no finite decimal, as a third has none."""

    def repeats(node: Node) -> bool:
        if isinstance(node, Operation) and node.operator == "divide":
            divisor = program.nodes[node.arguments[1]]
            number = divisor.value if isinstance(divisor, Constant) else None
            return not (isinstance(number, Fraction) and number and decimal_places(1 / number) is not None)
        if isinstance(node, Operation) and node.operator == "power":
            return True
        return isinstance(node, Constant) and isinstance(node.value, Fraction) and decimal_places(node.value) is None

    def passes_on(node: Node) -> bool:
        return node.type.kind == "number" and not (isinstance(node, Operation) and node.operator.startswith("round"))

    return list(_resting_on(program, repeats, passes_on))


def _has_no_form(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator not in (*FORMS, "today")


def _is_too_long(node: Node) -> bool:
    if not (isinstance(node, Constant) and isinstance(number := node.value, Fraction)):
        return False
    places = decimal_places(number)
    parts = number.as_integer_ratio() if places is None else [int(number * 10**places)]
    return any(len(str(abs(part)).strip("0")) > DIGITS for part in parts)


def _resting_on(
    program: Program, test: Callable[[Node], bool], passes_on: Callable[[Node], bool] = lambda node: True
) -> dict[str, str]:
    """The outcomes that are worked out from a node that meets the test, each with that node's address."""
    found: dict[NodeId, str] = {}
    for index in program.order:
        if test(node := program.nodes[index]):
            found[index] = node.origin.address
        elif passes_on(node) and (causes := [found[part] for part in inputs(node) if part in found]):
            found[index] = causes[0]
    return {key: found[index] for key, index in program.outcomes.items() if index in found}

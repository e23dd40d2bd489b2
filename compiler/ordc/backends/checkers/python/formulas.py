"""Arithmetic, as a function on whole numerators and denominators. All that is constant is worked out here."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import ceil, floor, lcm

from ordc.backends.checkers.python.layout import Scope
from ordc.backends.checkers.python.text import statement
from ordc.graph.nodes import Constant, NodeId, Operation

_ROUNDINGS: dict[str, tuple[str, Callable[[Fraction], int]]] = {
    "round_nearest": ("(2 * {top} + {bottom}) // (2 * {bottom})", lambda steps: floor(steps + Fraction(1, 2))),
    "round_up": ("-(-{top} // {bottom})", ceil),
    "round_down": ("{top} // {bottom}", floor),
}
_ARITHMETIC = ("add", "subtract", "multiply", "divide", "convert", *_ROUNDINGS)
_EXTREMES = ("greatest", "least")


@dataclass(frozen=True, slots=True)
class _Term:
    """`scale` times the variables on top, over those at the bottom, which are positive."""

    scale: Fraction
    top: tuple[str, ...] = ()
    bottom: tuple[str, ...] = ()

    def times(self, other: _Term) -> _Term:
        return _Term(self.scale * other.scale, self.top + other.top, self.bottom + other.bottom)

    @property
    def is_constant(self) -> bool:
        return not (self.top or self.bottom)

    @property
    def sides(self) -> tuple[str, str]:
        return _product(self.scale.numerator, self.top), _product(self.scale.denominator, self.bottom)


def _product(constant: int, factors: tuple[str, ...]) -> str:
    return " * ".join(factors if constant == 1 and factors else (whole_number(constant), *factors))


def whole_number(number: int) -> str:
    return f"{number:_}" if abs(number) > 9999 else str(number)


def is_arithmetic(layout: Scope, node: Operation) -> bool:
    """The greatest of some values is, only if one of them is."""
    if node.operator not in _EXTREMES:
        return node.operator in _ARITHMETIC
    parts = (layout.nodes[part] for part in node.arguments if part not in layout.variables)
    return any(isinstance(part, Operation) and is_arithmetic(layout, part) for part in parts)


class Formula:
    def __init__(self, layout: Scope, root: Operation) -> None:
        self.parameters: dict[NodeId, str] = {}
        self._layout, self._whole = layout, root.type.whole
        self._loaded: dict[NodeId, _Term] = {}
        self._lines: list[str] = []
        self._count = 0
        self._result = self._operation(root)

    @property
    def constant(self) -> Fraction | None:
        return self._result.scale if self._result.is_constant else None

    def body(self) -> list[str]:
        top, bottom = self._result.sides
        result = f"_bounded({top})" if self._whole else f"_quotient({top}, {bottom})"
        return [*self._lines, *statement("return ", result)]

    def _pair(self) -> tuple[str, str]:
        self._count += 1
        return f"_top{self._count}", f"_bottom{self._count}"

    def _term(self, index: NodeId) -> _Term:
        node = self._layout.nodes[index]
        if isinstance(node, Constant) and isinstance(node.value, Fraction):
            return _Term(node.value)
        inline = index not in self._layout.variables
        if inline and isinstance(node, Operation) and node.operator in (*_ARITHMETIC, *_EXTREMES):
            return self._operation(node)
        if index not in self._loaded:
            self._loaded[index] = self._load(index)
        return self._loaded[index]

    def _load(self, index: NodeId) -> _Term:
        name = self._layout.variables.get(index)
        if name is None or name in self.parameters.values():
            name = f"_value{len(self.parameters) + 1}"
        self.parameters[index] = name
        if self._layout.nodes[index].type.whole:
            return _Term(Fraction(1), (name,))
        top, bottom = self._pair()
        is_whole = f"{self._layout.names.builtin('type')}({name}) is {self._layout.names.builtin('int')}"
        self._lines += statement(f"{top}, {bottom} = ", f"({name}, 1) if {is_whole} else _ratio({name})")
        return _Term(Fraction(1), (top,), (bottom,))

    def _operation(self, node: Operation) -> _Term:
        terms = [self._term(part) for part in node.arguments]
        match node.operator:
            case "multiply" | "convert":
                return terms[0].times(terms[1])
            case "divide":
                return terms[0].times(self._inverse(terms[1]))
            case "add" | "subtract" | "greatest" | "least":
                return reduce(lambda one, other: self._over_one_bottom(node.operator, one, other), terms)
            case _:
                return self._round(node.operator, terms[0], terms[1].scale)

    def _inverse(self, term: _Term) -> _Term:
        if term.is_constant and term.scale:
            return _Term(1 / term.scale)
        top, bottom = self._pair()
        self._lines += statement(f"{top}, {bottom} = ", f"_inverse({', '.join(term.sides)})")
        return _Term(Fraction(1), (top,), (bottom,))

    def _over_one_bottom(self, operator: str, one: _Term, other: _Term) -> _Term:
        if one.is_constant and other.is_constant:
            sums = {"add": one.scale + other.scale, "subtract": one.scale - other.scale}
            return _Term(sums.get(operator, (max if operator == "greatest" else min)(one.scale, other.scale)))
        common, differ = lcm(one.scale.denominator, other.scale.denominator), one.bottom != other.bottom
        left = _product(int(one.scale * common), one.top + other.bottom * differ)
        right = _product(int(other.scale * common), other.top + one.bottom * differ)
        top, bottom = self._pair()
        if operator in _EXTREMES:
            sign = "<" if operator == "greatest" else ">"
            self._lines += [f"{top} = {left}", f"if {top} {sign} {right}:", f"    {top} = {right}"]
        else:
            self._lines += statement(f"{top} = ", f"{left} {'+' if operator == 'add' else '-'} {right}")
        factors = one.bottom + other.bottom * differ
        if len(factors) > 1:
            self._lines += statement(f"{bottom} = ", _product(1, factors))
        return _Term(Fraction(1, common), (top,), (bottom,) if len(factors) > 1 else factors)

    def _round(self, operator: str, term: _Term, step: Fraction) -> _Term:
        steps, (code, work_out) = term.times(_Term(1 / step)), _ROUNDINGS[operator]
        if steps.is_constant:
            return _Term(work_out(steps.scale) * step)
        top, bottom = self._pair()
        self._lines += statement(f"{top}, {bottom} = ", ", ".join(steps.sides))
        self._lines.append(f"{top} = {code.format(top=top, bottom=bottom)}")
        return _Term(step, (top,))

"""Values, names and operators in FEEL, the expression language of DMN."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import reduce

from ordc.base.words import printable
from ordc.graph.nodes import Operation
from ordc.graph.values import Type, Value, decimal_places, members, show_number

DIGITS = 34
"""How many significant digits a FEEL number holds."""

RESERVED = frozenset(
    """true false null and or not in if then else for return some every satisfies between instance of function
    external item partial date time duration number string boolean list context range today now count min max sum mean
    all any abs floor ceiling decimal modulo sqrt log exp odd even is before after meets overlaps includes during starts
    finishes coincides contains matches replace split substring sublist append concatenate remove reverse union flatten
    product median stddev mode sort status value cites wins holds none limit removed lifted x""".split()  # noqa: SIM905
)
"""FEEL's own words and functions, and the names that the model uses within an expression."""

_STRING = r'"(?:\\.|[^"\\])*"'
_ARITHMETIC = {"add": "+", "subtract": "-", "multiply": "*", "convert": "*", "divide": "/"}
_ORDERINGS = {"less": "<", "at_most": "<=", "more": ">", "at_least": ">="}
_CALLS = {
    "equal": "is_equal({}, {})",
    "unequal": "not(is_equal({}, {}))",
    "among": "is_among({}, {})",
    "overlaps": "shares_any({}, {})",
    "disjoint": "not(shares_any({}, {}))",
    "not": "not({})",
    "is_yes": "{}",
    "present": "(if {} = null then null else true)",
    "add_days": 'shifted({}, {}, "D")',
    "add_months": 'shifted({}, {}, "M")',
    "add_business_days": "shifted_business({}, {})",
    "days_between": "({} - {}).days",
    "round_nearest": "(floor(snapped({0} / {1} + 0.5)) * {1})",
    "round_up": "(ceiling(snapped({0} / {1})) * {1})",
    "round_down": "(floor(snapped({0} / {1})) * {1})",
}


@dataclass(frozen=True, slots=True)
class Term:
    """A node in FEEL. Both expressions can stand as an operand."""

    value: str
    """Null where the node is none or is not settled."""
    none: str = "false"
    """True where the node is none. It is never null."""
    exact: bool = True
    """No arithmetic went into it, so the engine cannot have rounded it."""


def literal(value: Value, type: Type) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case Fraction() if decimal_places(value) is None:
            return f"({value.numerator} / {value.denominator})"
        case Fraction():
            digits = show_number(value).replace(",", "")
            return f"({digits})" if value < 0 else digits
        case date():
            return f'date("{value.isoformat()}")'
        case frozenset():
            return strings(members(value, type))
        case _:
            return string(value)


def string(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def strings(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(string, texts))}]"


def words_in(expression: str) -> list[str]:
    """Every name that an expression might use, once."""
    return list(dict.fromkeys(re.findall(r"(?<![.\w])\w+", re.sub(_STRING, "", expression))))


def joined(joiner: str, parts: Iterable[str]) -> str:
    """Conditions joined by `and` or `or`."""
    neutral = "true" if joiner == "and" else "false"
    kept = [part for part in dict.fromkeys(parts) if part != neutral]
    return f"({f' {joiner} '.join(kept)})" if len(kept) > 1 else kept[0] if kept else neutral


def operation(node: Operation, arguments: Sequence[Term]) -> Term:
    values, exact = [term.value for term in arguments], all(term.exact for term in arguments)
    none = joined("or", (term.none for term in arguments))
    if node.operator in _ARITHMETIC:
        value, exact = f"({values[0]} {_ARITHMETIC[node.operator]} {values[1]})", False
    elif node.operator in _ORDERINGS:
        sign = _ORDERINGS[node.operator]
        value = f"({values[0]} {sign} {values[1]})" if exact else f"(excess({values[0]}, {values[1]}) {sign} 0)"
    elif node.operator in ("greatest", "least"):
        function = "greater_of" if node.operator == "greatest" else "lesser_of"
        value = reduce(lambda one, other: f"{function}({one}, {other})", values)
    else:
        value, exact = _CALLS[node.operator].format(*values), exact and not node.operator.startswith("round")
    if node.type.kind != "boolean":
        return Term(value, none, exact or node.type.kind == "date")
    return Term(value if none == "false" else joined("and", [f"not({none})", value]))

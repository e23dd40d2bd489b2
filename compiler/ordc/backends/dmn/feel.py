"""Values, names and operators in FEEL, the expression language of DMN."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from fractions import Fraction
from functools import reduce

from ordc.base.words import printable
from ordc.graph.nodes import Operation
from ordc.graph.operators import OPERATORS, Operator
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
FORMS: Mapping[Operator, str] = {
    "add": "({} + {})",
    "subtract": "({} - {})",
    "multiply": "({} * {})",
    "convert": "({} * {})",
    "divide": "({} / {})",
    "power": "raised({}, {})",
    "remainder": "({0} - {1} * floor(snapped({0} / {1})))",
    "greatest": "greater_of({}, {})",
    "least": "lesser_of({}, {})",
    "round_nearest": "(floor(snapped({0} / {1} + 0.5)) * {1})",
    "round_up": "(ceiling(snapped({0} / {1})) * {1})",
    "round_down": "(floor(snapped({0} / {1})) * {1})",
    "add_days": 'shifted({}, {}, "D")',
    "add_months": 'shifted({}, {}, "M")',
    "add_business_days": "shifted_business{calendar}({}, {})",
    "next_business_day": 'shifted_business{calendar}(shifted({}, -1, "D"), 1)',
    "days_between": "({} - {}).days",
    "business_days_between": "business_days_between{calendar}({}, {})",
    "months_between": "months_between({}, {})",
    "add_minutes": "minutes_later({}, {})",
    "minutes_between": "minutes_between({}, {})",
    "year_of": "({}).year",
    "less": "({} < {})",
    "at_most": "({} <= {})",
    "more": "({} > {})",
    "at_least": "({} >= {})",
    "equal": "is_equal({}, {})",
    "unequal": "not(is_equal({}, {}))",
    "among": "is_among({}, {})",
    "overlaps": "shares_any({}, {})",
    "disjoint": "not(shares_any({}, {}))",
    "from_until": "is_within({}, {}, {}, false)",
    "between_times": "is_within({}, {}, {}, true)",
    "on_weekday": "(if {0} = null then null else list contains({1}, day of week({0})))",
    "is_business_day": "not(is_closed{calendar}({}))",
    "is_holiday": "is_holiday{calendar}({})",
    "in_season": "is_within(month_and_day({}), month_and_day({}), month_and_day({}), true)",
    "is_yes": "{}",
    "present": "(if {} = null then null else true)",
    "or_else": "(if {none} then {1} else {0})",
    "not": "not({})",
}
"""An outcome that needs an operator which is not here is left out of the model, and `today` is an input."""


@dataclass(frozen=True, slots=True)
class Feel:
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
        case time():
            return f'time("{value.isoformat()}")'
        case frozenset():
            return strings(members(value, type) or sorted(value))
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
    parts, settling = list(parts), "false" if joiner == "and" else "true"
    if settling in parts:
        return settling
    kept = [part for part in dict.fromkeys(parts) if part != neutral]
    return f"({f' {joiner} '.join(kept)})" if len(kept) > 1 else kept[0] if kept else neutral


def operation(node: Operation, arguments: Sequence[Feel], calendar: str) -> Feel:
    """`calendar` ends the names of the functions that know the node's closed days."""
    values, exact = [each.value for each in arguments], all(each.exact for each in arguments)
    form, family = FORMS[node.operator], OPERATORS[node.operator].family
    none = joined("and" if node.operator == "or_else" else "or", (each.none for each in arguments))
    if node.operator in ("greatest", "least"):
        value = reduce(form.format, values)
    elif family == "ordering" and not exact:
        value = form.format(f"excess({values[0]}, {values[1]})", 0)
    else:
        value = form.format(*values, calendar=calendar, none=arguments[0].none)
        exact &= family not in ("arithmetic", "rounding")
    if node.type.kind != "boolean":
        return Feel(value, none, exact or node.type.kind != "number")
    return Feel(value if none == "false" else joined("and", [f"not({none})", value]))

"""Z3's connectives, with constants folded away.

Most nodes can never be unknown or in conflict. Folding keeps that out of their formulas, and the C functions are
called directly because Z3's own wrappers spend ten times as long checking their arguments.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import z3

Formula: TypeAlias = Any
"""A Z3 expression of any sort."""

_CONTEXT = z3.main_ctx()
_REF = _CONTEXT.ref()


class Condition(z3.BoolRef):  # type: ignore[misc]
    """A formula that is true or false."""

    opposite: Condition | None = None

    def __and__(self, other: Formula) -> Formula:
        return _joined(z3.Z3_mk_and, (self, other), TRUE, FALSE)

    def __or__(self, other: Formula) -> Formula:
        return _joined(z3.Z3_mk_or, (self, other), FALSE, TRUE)

    def __invert__(self) -> Formula:
        return negated(self)


TRUE: Formula = Condition(z3.Z3_mk_true(_REF), _CONTEXT)
FALSE: Formula = Condition(z3.Z3_mk_false(_REF), _CONTEXT)
TRUE.opposite, FALSE.opposite = FALSE, TRUE


def truth(value: bool) -> Formula:
    return TRUE if value else FALSE


def condition(formula: Formula) -> Formula:
    """One of Z3's own formulas, so that it folds."""
    return formula if isinstance(formula, Condition) else Condition(formula.ast, _CONTEXT)


def flag(name: str) -> Formula:
    return condition(z3.Bool(name))


@lru_cache(maxsize=4096)
def real(number: Fraction) -> Formula:
    return z3.RealVal(f"{number.numerator}/{number.denominator}")


@lru_cache(maxsize=4096)
def integer(number: int) -> Formula:
    return z3.IntVal(number)


def negated(formula: Formula) -> Formula:
    formula = condition(formula)
    if formula.opposite is None:
        formula.opposite = Condition(z3.Z3_mk_not(_REF, formula.ast), _CONTEXT)
        formula.opposite.opposite = formula
    return formula.opposite


def every(formulas: Iterable[Formula]) -> Formula:
    return _joined(z3.Z3_mk_and, formulas, TRUE, FALSE)


def some(formulas: Iterable[Formula]) -> Formula:
    return _joined(z3.Z3_mk_or, formulas, FALSE, TRUE)


def both(*formulas: Formula) -> Formula:
    return every(formulas)


def either(*formulas: Formula) -> Formula:
    return some(formulas)


def implies(premise: Formula, consequence: Formula) -> Formula:
    return either(negated(premise), consequence)


def equal(one: Formula, other: Formula) -> Formula:
    if is_identical(one, other):
        return TRUE
    if _is_numeral(one) and _is_numeral(other):
        return FALSE
    return Condition(z3.Z3_mk_eq(_REF, one.ast, other.ast), _CONTEXT)


def less(one: Formula, other: Formula) -> Formula:
    return Condition(z3.Z3_mk_lt(_REF, one.ast, other.ast), _CONTEXT)


def between(low: Formula, number: Formula, high: Formula) -> Formula:
    return ~less(number, low) & ~less(high, number)


def if_else(test: Formula, then: Formula, otherwise: Formula) -> Formula:
    """Between two numbers."""
    if test is TRUE or is_identical(then, otherwise):
        return then
    if test is FALSE:
        return otherwise
    return z3.ArithRef(z3.Z3_mk_ite(_REF, test.ast, then.ast, otherwise.ast), _CONTEXT)


def is_identical(one: Formula, other: Formula) -> bool:
    """Z3 keeps one copy of each expression."""
    return bool(one.ast.value == other.ast.value)


def _is_numeral(formula: Formula) -> bool:
    return isinstance(formula, z3.IntNumRef | z3.RatNumRef)


def _joined(join: Any, formulas: Iterable[Formula], neutral: Formula, settling: Formula) -> Formula:
    parts: dict[int, Formula] = {}
    for formula in formulas:
        if formula is settling:
            return settling
        if formula is not neutral:
            if (opposite := getattr(formula, "opposite", None)) is not None and opposite.ast.value in parts:
                return settling
            parts[formula.ast.value] = formula
    if len(parts) < 2:
        return condition(next(iter(parts.values()), neutral))
    arguments = (z3.Ast * len(parts))(*[part.ast for part in parts.values()])
    return Condition(join(_REF, len(parts), arguments), _CONTEXT)

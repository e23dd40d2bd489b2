"""Z3's connectives, with constants folded away.

Most nodes can never be unknown or in conflict. Folding keeps that out of their formulas, and the C functions are
called directly because Z3's own wrappers spend ten times as long checking their arguments.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, TypeAlias

import z3

Formula: TypeAlias = Any
"""A Z3 expression of any sort."""

TRUE: Formula = z3.BoolVal(True)
FALSE: Formula = z3.BoolVal(False)

_CONTEXT = z3.main_ctx()


def truth(value: bool) -> Formula:
    return TRUE if value else FALSE


def real(number: Fraction) -> Formula:
    return z3.RealVal(f"{number.numerator}/{number.denominator}")


def negated(formula: Formula) -> Formula:
    if formula is TRUE or formula is FALSE:
        return truth(formula is FALSE)
    return z3.BoolRef(z3.Z3_mk_not(_CONTEXT.ref(), formula.ast), _CONTEXT)


def every(formulas: Iterable[Formula]) -> Formula:
    return _joined(z3.Z3_mk_and, formulas, TRUE, FALSE)


def some(formulas: Iterable[Formula]) -> Formula:
    return _joined(z3.Z3_mk_or, formulas, FALSE, TRUE)


def both(*formulas: Formula) -> Formula:
    return every(formulas)


def either(*formulas: Formula) -> Formula:
    return some(formulas)


def implies(condition: Formula, consequence: Formula) -> Formula:
    return either(negated(condition), consequence)


def equal(one: Formula, other: Formula) -> Formula:
    if _identical(one, other):
        return TRUE
    return z3.BoolRef(z3.Z3_mk_eq(_CONTEXT.ref(), one.ast, other.ast), _CONTEXT)


def if_else(condition: Formula, then: Formula, otherwise: Formula) -> Formula:
    if condition is TRUE or _identical(then, otherwise):
        return then
    if condition is FALSE:
        return otherwise
    if then is TRUE or then is FALSE:
        return either(condition, otherwise) if then is TRUE else both(negated(condition), otherwise)
    wrapper = z3.BoolRef if isinstance(then, z3.BoolRef) else z3.ArithRef
    return wrapper(z3.Z3_mk_ite(_CONTEXT.ref(), condition.ast, then.ast, otherwise.ast), _CONTEXT)


def _identical(one: Formula, other: Formula) -> bool:
    """Z3 keeps one copy of each expression."""
    return bool(one.ast.value == other.ast.value)


def _joined(join: Any, formulas: Iterable[Formula], neutral: Formula, settling: Formula) -> Formula:
    parts = {}
    for formula in formulas:
        if formula is settling:
            return settling
        if formula is not neutral:
            parts[formula.ast.value] = formula
    if len(parts) < 2:
        return next(iter(parts.values()), neutral)
    arguments = (z3.Ast * len(parts))(*(part.ast for part in parts.values()))
    return z3.BoolRef(join(_CONTEXT.ref(), len(parts), arguments), _CONTEXT)

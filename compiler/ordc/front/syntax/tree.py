"""Formal lines as written. Nothing here has been checked, and every part knows its place in the source."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal

from ordc.base.diagnostics import Diagnostic, Span


@dataclass(frozen=True, slots=True)
class Word:
    """A keyword or sign in lower case; or a unit, choice, address or free text as written."""

    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Name:
    span: Span
    text: str
    source: str = ""
    """The id after `under`."""


@dataclass(frozen=True, slots=True)
class IfAny:
    span: Span
    name: Name


@dataclass(frozen=True, slots=True)
class Quantity:
    span: Span
    number: str
    """Empty where a unit stands alone for one of it, as in `per acre`."""
    unit: Word | None
    smaller: Quantity | None = None
    """The `6 inches` of `5 feet 6 inches`."""


@dataclass(frozen=True, slots=True)
class Day:
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Time:
    span: Span
    text: str


@dataclass(frozen=True, slots=True)
class Yearly:
    """A month and a day, with no year."""

    span: Span
    text: str
    in_any_year: bool = False
    """Whether it says so, and so is not a date whose year was forgotten."""


@dataclass(frozen=True, slots=True)
class Days:
    """Kinds of day, such as `Sunday` and `holiday`."""

    span: Span
    items: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Choices:
    span: Span
    items: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Prefixed:
    """`not x`, `-x`, `(x)`, or a bound of a range such as `over x`."""

    span: Span
    operator: str
    operand: Expression


@dataclass(frozen=True, slots=True)
class Link:
    span: Span
    operator: Word
    operand: Expression | None


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """Signs or adjustments (`, not less than x`), applied from left to right."""

    span: Span
    first: Expression
    links: tuple[Link, ...]


@dataclass(frozen=True, slots=True)
class Extreme:
    span: Span
    greatest: bool
    items: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Total:
    """`the sum of a and b`, or their average."""

    span: Span
    average: bool
    items: tuple[Expression, ...]


@dataclass(frozen=True, slots=True)
class Fold:
    span: Span
    operator: Literal["sum", "greatest", "least", "average", "count", "any", "all", "none", "for each"]
    value: Expression | None
    over: Name | Word
    """A list; or what one of its items is called."""
    where: Expression | None = None


@dataclass(frozen=True, slots=True)
class StrayWhere:
    """A `where` that follows no fold."""

    span: Span
    subject: Expression
    keyword: Word


@dataclass(frozen=True, slots=True)
class Conditional:
    span: Span
    test: Expression
    then: Expression
    otherwise: Expression


@dataclass(frozen=True, slots=True)
class Band:
    """`the part of value over low up to high`."""

    span: Span
    value: Expression
    low: Expression | None
    high: Expression | None


@dataclass(frozen=True, slots=True)
class Remainder:
    span: Span
    dividend: Expression
    divisor: Expression


@dataclass(frozen=True, slots=True)
class Elapsed:
    """`the months from start to end`."""

    span: Span
    unit: str
    start: Expression
    end: Expression
    through: bool
    """Whether both days count."""


@dataclass(frozen=True, slots=True)
class YearOf:
    span: Span
    day: Expression


@dataclass(frozen=True, slots=True)
class Nearest:
    """`the first January 1 after start`, `the last Monday on or before start`."""

    span: Span
    first: bool
    kind: Yearly | Days
    relation: str
    start: Expression


@dataclass(frozen=True, slots=True)
class DayOfMonth:
    """`the 20th day of the month after start`, `the last day of the month of start`."""

    span: Span
    day: int
    """31 for the last."""
    following: bool
    start: Expression
    of_quarter: bool
    """Whether it is the first or last day of a calendar quarter instead."""


@dataclass(frozen=True, slots=True)
class DayOfYear:
    """`July 1 of the year after start`."""

    span: Span
    day: Yearly
    years_later: int
    start: Expression


@dataclass(frozen=True, slots=True)
class ForEachElapsed:
    """`amount for each month from start to end`."""

    span: Span
    amount: Expression
    elapsed: Elapsed
    counts_part: bool
    step: int = 1
    """So many months, or the like, count as one."""


@dataclass(frozen=True, slots=True)
class ForEach:
    """`amount for each step of measured`."""

    span: Span
    amount: Expression
    step: Quantity
    measured: Expression | None
    """Left out where just one fact is counted in the step's unit."""
    part_step: Literal["in proportion", "dropped", "whole"]
    """What a part of a step counts for."""
    beyond: Quantity | None = None
    """So much is not counted, as in `for each story in excess of 2`."""


@dataclass(frozen=True, slots=True)
class Period:
    span: Span
    length: Expression
    after: bool
    start: Expression
    is_offset: bool = False
    """Whether it is from a number, as `3 feet above grade` is."""


@dataclass(frozen=True, slots=True)
class Comparison:
    span: Span
    left: Expression
    operator: Word
    right: Expression


@dataclass(frozen=True, slots=True)
class TwoSided:
    """`subject is over a but under b`: two comparisons of one subject."""

    span: Span
    first: Comparison
    joiner: Word
    second: Comparison


@dataclass(frozen=True, slots=True)
class Between:
    span: Span
    subject: Expression
    range: Range
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Within:
    span: Span
    subject: Expression
    reach: Expression
    negated: bool


@dataclass(frozen=True, slots=True)
class OnDays:
    span: Span
    subject: Expression
    days: Days
    negated: bool


@dataclass(frozen=True, slots=True)
class Predicate:
    """`x applies`, `x is given` and their negations."""

    span: Span
    subject: Expression | Place
    operator: Word


@dataclass(frozen=True, slots=True)
class Logic:
    span: Span
    items: tuple[Expression, ...]
    joiners: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Range:
    span: Span
    bounds: tuple[Prefixed, ...]


@dataclass(frozen=True, slots=True)
class Unread:
    """A cell that is no expression. Unless its words are a choice, `fault` says what is wrong with it."""

    span: Span
    fault: Diagnostic


Expression = (
    Word | Name | Quantity | Day | Choices | Prefixed | Arithmetic | Extreme | ForEach | Period
    | Comparison | Between | Predicate | Logic | Range | IfAny | Time | Yearly | Days | Total | Fold | StrayWhere
    | Conditional | Band | Remainder | Elapsed | YearOf | Nearest | DayOfMonth | DayOfYear | ForEachElapsed
    | Within | OnDays | Unread | TwoSided
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Place:
    """An address, a range of them, or words such as `this section`."""

    span: Span
    first: Word
    last: Word | None = None


@dataclass(frozen=True, slots=True)
class Places:
    span: Span
    included: tuple[Place, ...]
    excepted: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True)
class Names:
    span: Span
    items: tuple[Name, ...]


@dataclass(frozen=True, slots=True)
class TypeName:
    span: Span
    base: str
    choices: Choices | None
    measure: Expression | None
    """One of the declared unit."""
    limits: Range | None
    optional: bool
    order: Word | None = None
    """Which way its choices run."""


@dataclass(frozen=True, slots=True)
class Row:
    span: Span
    cells: tuple[Expression | None, ...]


@dataclass(frozen=True, slots=True)
class Meaning:
    """An entry of a legend."""

    span: Span
    printed: Choices
    cell: Expression


@dataclass(frozen=True, slots=True)
class Footnote:
    """A marked cell has one value while `test` holds, and another while it does not. `None` is its own."""

    span: Span
    marks: Choices
    test: Expression | None
    then: Expression | None
    otherwise: Expression | None


@dataclass(frozen=True, slots=True)
class Clause:
    """A keyword and what follows it: `when x`, `ask: words`, `despite A`."""

    span: Span
    keyword: str
    content: Any


@dataclass(frozen=True, slots=True)
class NamedItem:
    """`of removed tree "oak"`."""

    span: Span
    item: Word
    name: Word


@dataclass(frozen=True, slots=True)
class Given:
    span: Span
    name: Name
    value: Expression | None
    rows: tuple[Row, ...] = ()
    items: tuple[NamedItem, ...] = ()


@dataclass(frozen=True, slots=True)
class Expect:
    span: Span
    name: Name
    clause: Clause
    because: Places | None
    items: tuple[NamedItem, ...] = ()


@dataclass(frozen=True, slots=True)
class Formal:
    """One formal line. Whatever its keyword, its parts are held as clauses, so that their order is free."""

    span: Span
    keyword: str
    address: str
    name: Name | None
    """What it declares, or the outcome that it is about."""
    clauses: tuple[Clause, ...]

    def all(self, keyword: str) -> list[Any]:
        return [clause.content for clause in self.clauses if clause.keyword == keyword]

    def get(self, keyword: str) -> Any:
        for clause in self.clauses:
            if clause.keyword == keyword:
                return clause.content
        return None


def bare(expression: Expression) -> Expression:
    """Without the parentheses around it."""
    while isinstance(expression, Prefixed) and expression.operator == "(":
        expression = expression.operand
    return expression


def children(part: Any) -> Iterator[Any]:
    for field in () if isinstance(part, Unread) else fields(part)[1:]:
        value = getattr(part, field.name)
        yield from filter(is_dataclass, value if isinstance(value, tuple) else (value,))


def walk(part: Any) -> Iterator[Any]:
    """A part and all that is inside it, from left to right."""
    pending = [part]
    while pending:
        yield (current := pending.pop())
        pending += reversed(list(children(current)))

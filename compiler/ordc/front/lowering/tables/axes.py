"""The keys of a table: the conditions that its rows and columns put on each, none overlapping another."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from ordc.base.diagnostics import Span
from ordc.front.lowering import comparisons, expressions, timing
from ordc.front.lowering.context import Context, Term
from ordc.front.lowering.tables.cells import ORDINAL, as_choices, spelled_out
from ordc.front.syntax.tree import Arithmetic, Choices, Days, Expression, Range, Word
from ordc.graph.analysis import samples
from ordc.graph.builder import FALSE
from ordc.graph.nodes import Constant, NodeId, Operation, Origin
from ordc.graph.operators import OPERATORS, ORDERINGS, Operator
from ordc.graph.values import show

_COUNTS_EARLIER = re.compile(r"\b(?:prior|previous|earlier|past)\b", re.IGNORECASE)
_A_LEAP_YEAR = [date(2000, 1, 1) + timedelta(days) for days in range(366)]


class _Test(NamedTuple):
    operator: Operator
    constants: tuple[Any, ...]


class Axis:
    """One key of a table, and the distinct conditions that the table puts on it."""

    def __init__(self, context: Context, subject: Term) -> None:
        self.subject = subject
        self.type = context.graph.type(subject.node)
        self.conditions: list[NodeId] = []
        self._tests: dict[int, list[_Test]] = {}
        """By place. The condition that the key is none has no entry."""
        self._places: dict[NodeId, int] = {}
        self._rest: tuple[int, Origin] | None = None
        """The place and words of a key such as "all others"."""
        if self.type.kind == "set":
            message = f'"{subject.origin.wording}" may hold several choices at once, so it cannot pick one row'
            raise context.report("bad-table", message, subject.origin.span, 'write a rule: with "includes" for each')

    def place_of(self, context: Context, written: Expression) -> int:
        origin = context.origin(written.span)
        written = as_choices(context, written, self.type)
        is_none = isinstance(written, Word) and written.text in ("none", "not applicable")
        parts = (
            [comparisons.has_value(context, self.subject, False, origin)]
            if is_none
            else self._parts(context, written, origin)
        )
        condition = context.graph.all(parts, origin)
        place = self._places.get(context.graph.twin[condition], len(self.conditions))
        if place == len(self.conditions):
            if not is_none:
                self._tests[place] = [self._test(context, part, origin) for part in parts]
            self._places[context.graph.twin[condition]] = place
            self.conditions.append(condition)
        return place

    def place_of_rest(self, origin: Origin) -> int:
        if not self._rest:
            self._rest = len(self.conditions), origin
            self.conditions.append(FALSE)
        return self._rest[0]

    def warn_of_ordinal(self, context: Context, key: str, span: Span) -> None:
        if (
            self.type.kind == "number"
            and ORDINAL.fullmatch(key)
            and _COUNTS_EARLIER.search(words := self.subject.origin.wording)
        ):
            message = f'"{key}" is read as {spelled_out(key)}, but "{words}" seems to leave this one out'
            help = f"key the table by a definition, such as define: offense number is {words} + 1"
            context.report("misleading", message, span, help, severity="warning")

    def _parts(self, context: Context, written: Expression, origin: Origin) -> list[NodeId]:
        match written:
            case Choices():
                words = "one of" if len(written.items) > 1 else "is"
                return [comparisons.compare_choices(context, self.subject, words, written, origin)]
            case Range():
                return expressions.within(context, self.subject, written, origin)
            case Days():
                return [timing.on_days(context, self.subject, written, origin)]
            case Arithmetic() if written.links[0].operator.text == "-":
                help = 'write a range with "to", as in "26 to 50"'
                raise context.report("bad-table", f'"{origin.wording}" reads as a subtraction', written.span, help)
        return [comparisons.compare(context, self.subject, "equal", expressions.term(context, written), origin)]

    def _test(self, context: Context, part: NodeId, origin: Origin) -> _Test:
        node = context.graph.nodes[part]
        if not isinstance(node, Operation) or OPERATORS[node.operator].needs:
            message = "a holiday or a business day can fall on any day of the week, so it cannot be a table's key"
            raise context.report("bad-table", message, origin.span, "give it a rule: line")
        constants = []
        for end in map(context.graph.nodes.__getitem__, node.arguments[1:]):
            if not isinstance(end, Constant):
                help = "a table with one key has no row of headings; for a key that is worked out, use rule: lines"
                raise context.report("bad-table", "a table's key is a fixed value or range", origin.span, help)
            is_number = isinstance(end.value, Fraction)
            value: Any = end.value
            constants.append(value * end.type.unit.size / self.type.unit.size if is_number else value)
        return _Test(node.operator, tuple(constants))

    def close(self, context: Context, *, gap_is_known: bool) -> None:
        """Refuse conditions that overlap, and add one for the values that none covers."""
        values = self._samples(context)
        covering: dict[int, int] = {}
        for place, tests in self._tests.items():
            for at in _passing(values, tests):
                if covering.setdefault(at, place) != place:
                    one, other = (context.graph.nodes[self.conditions[each]].origin for each in (covering[at], place))
                    message = f"{one.wording} and {other.wording} both cover {show(values[at], self.type)}"
                    help = 'make the keys exclusive, as in "up to 5" and "over 5"'
                    raise context.report("bad-table", message, other.span, help)
        if self._rest:
            place, origin = self._rest
            self.conditions[place] = context.graph.negation(context.graph.any(self.conditions, origin), origin)
            return
        if self.type.kind == "number" and not gap_is_known:
            self._warn_of_slivers(context, values, covering)
        has_none = len(self._tests) < len(self.conditions)
        if len(covering) < len(values) or (self.type.optional and not has_none):
            origin = self.subject.origin
            self.conditions.append(context.graph.negation(context.graph.any(self.conditions, origin), origin))

    def _warn_of_slivers(self, context: Context, values: Sequence[Any], covering: Mapping[int, int]) -> None:
        """Of what falls between two ranges that look as if they met: "0 to 10" and "11 to 20", or "< 5" and "> 5"."""
        for below, above in pairwise(sorted(covering)):
            places = covering[below], covering[above]
            are_ranges = all(self._tests[place][0].operator in ORDERINGS for place in places)
            is_narrow = values[above] - values[below] <= 1 or all(
                test.operator in ("less", "more") for test in (self._tests[places[0]][-1], self._tests[places[1]][0])
            )
            if above - below == 2 and are_ranges and is_narrow:
                one, other = (context.graph.nodes[self.conditions[place]].origin for place in places)
                message = f"neither {one.wording} nor {other.wording} covers {show(values[below + 1], self.type)}"
                help = 'make the ranges meet, as in "up to 10" and "over 10"; or, if the law omits it, add a gap: line'
                context.report("range-gap", message, other.span, help, severity="warning")
                return

    def _samples(self, context: Context) -> Sequence[Any]:
        """In order, a value from every stretch over which the conditions do not change."""
        tests = [test for each in self._tests.values() for test in each]
        edges = [constant for test in tests for constant in test.constants]
        match self.type.kind:
            case "choice" | "boolean" | "set":
                return sorted(self.type.choices or (True, False))
            case "number":
                return samples(context.graph.nodes[self.subject.node], edges, self.type.whole)
            case "time":
                return [time(hour, minute) for hour in range(24) for minute in range(60)]
            case "date":
                kinds = {test.operator if test.operator in ("on_weekday", "in_season") else "" for test in tests}
                if len(kinds) > 1:
                    message = "these keys mix dates, seasons or days of the week, so they may overlap"
                    raise context.report("bad-table", message, self.subject.origin.span, "keep to one kind in a table")
                if kinds - {""}:
                    return _A_LEAP_YEAR
                days = {edge.toordinal() + step for edge in edges for step in (-1, 0, 1)}
                return [date.fromordinal(day) for day in sorted(days) if 1 <= day <= date.max.toordinal()]


def _passing(values: Sequence[Any], tests: Sequence[_Test]) -> Iterator[int]:
    """The places of the values that pass every test. The values are in order, so most tests need only a search."""
    start, stop = 0, len(values)
    for operator, (constant, *_) in tests:
        if operator == "among":
            yield from (bisect_left(values, choice) for choice in sorted(constant))
            return
        if operator in ("more", "at_least", "equal"):
            start = max(start, (bisect_right if operator == "more" else bisect_left)(values, constant))
        if operator in ("less", "at_most", "equal"):
            stop = min(stop, (bisect_left if operator == "less" else bisect_right)(values, constant))
    cyclic = [test for test in tests if test.operator not in (*ORDERINGS, "equal")]
    for at in range(start, stop):
        if all(OPERATORS[operator].apply(values[at], *constants) for operator, constants in cyclic):
            yield at

"""Builds the syntax trees of values and conditions. Each method is named after a rule of the grammar."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from lark import Transformer

from ordc.base.diagnostics import Span
from ordc.front.syntax import tree
from ordc.front.syntax.lexer import Lexeme
from ordc.front.syntax.phrases import FOR_EACH_FROM, YEARLY
from ordc.front.syntax.tree import Expression, Formal, Link, Name, Prefixed, Range, Word
from ordc.graph.values import DAY_NAMES

Parts = list[Any]


def span_of(parts: Parts) -> Span:
    first: Span = parts[0].span
    last = next(part for part in reversed(parts) if part is not None)
    return first if last is parts[0] else first.through(last.span)


def word_of(lexeme: Lexeme) -> Word:
    return Word(lexeme.span, lexeme.text)


class ExpressionBuilder(Transformer[Any, Formal]):
    def range_bounds(self, parts: Parts) -> Range:
        return Range(span_of(parts), tuple(parts[::2]))

    def range_limit(self, parts: Parts) -> Range:
        return self.range_bounds([self.bound(parts)])

    def range_to(self, parts: Parts) -> Range:
        """`7 a.m. to 10 p.m.` leaves out its end, so that the next such range can start there."""
        if parts[1].text == "to" and isinstance(parts[2], tree.Time):
            return self.range_until(parts)
        ends = zip((">=", "<="), parts[::2], strict=True)
        return Range(
            span_of(parts), tuple(end if _is_bound(end) else Prefixed(end.span, sign, end) for sign, end in ends)
        )

    def range_between(self, parts: Parts) -> Range:
        return self.range_to(parts[1:])

    def range_open(self, parts: Parts) -> Range:
        sign = ">=" if parts[1].text == "or more" else "<="
        return self.range_bounds([Prefixed(span_of(parts), sign, self._with_unit(*parts))])

    def _with_unit(self, amount: Any, ending: Lexeme, unit: Lexeme | None) -> Any:
        """The 3 of `3 or more seats`."""
        if not unit:
            return amount
        if isinstance(amount, tree.Quantity) and not amount.unit:
            return replace(amount, unit=word_of(unit))
        return self.adjusted([amount, self.link([replace(ending, text="*"), self.one_unit([unit])])])

    def range_until(self, parts: Parts) -> Range:
        start, _, end = parts[-3:]
        return Range(span_of(parts), (Prefixed(start.span, ">=", start), Prefixed(end.span, "<", end)))

    def bound(self, parts: Parts) -> Prefixed:
        return Prefixed(span_of(parts), parts[0].text, parts[1])

    negated = negative = group = bound

    def filtered(self, parts: Parts) -> Any:
        return _filtered(parts[0], parts[2]) or tree.StrayWhere(span_of(parts), parts[0], word_of(parts[1]))

    def conditional(self, parts: Parts) -> tree.Conditional:
        return tree.Conditional(span_of(parts), *parts[1::2])

    def for_all(self, parts: Parts) -> tree.Fold:
        return tree.Fold(span_of(parts), "all", parts[0], parts[2])

    def for_any(self, parts: Parts) -> tree.Fold:
        return tree.Fold(span_of(parts), "any", None, parts[2], parts[0])

    def exists(self, parts: Parts) -> tree.Fold:
        return tree.Fold(span_of(parts), "none" if parts[1].text.endswith(" no") else "any", None, parts[2])

    def count(self, parts: Parts) -> tree.Fold:
        return tree.Fold(span_of(parts), "count", None, parts[-1])

    def fold(self, parts: Parts) -> tree.Fold:
        operator = parts[0].text.split()[-2]
        if operator not in ("sum", "average"):
            operator = "greatest" if _is_greatest(parts[0]) else "least"
        return tree.Fold(span_of(parts), operator, parts[1], parts[3])

    def for_each_item(self, parts: Parts) -> tree.Fold:
        return tree.Fold(span_of(parts), "for each", parts[0], parts[2])

    def for_each_item_beyond(self, parts: Parts) -> tree.Arithmetic:
        count = tree.Fold(parts[2].span, "count", None, parts[2])
        beyond = self.adjusted([count, self.link(parts[3:])])
        return self.adjusted([parts[0], self.link([replace(parts[1], text="*"), beyond])])

    def logic(self, parts: Parts) -> tree.Logic:
        joiners = (Word(part.span, "or" if part.text == "or" else "and") for part in parts[1::2])
        return tree.Logic(span_of(parts), tuple(parts[::2]), tuple(joiners))

    def comparison(self, parts: Parts) -> tree.Comparison:
        return tree.Comparison(span_of(parts), *parts)

    def open_comparison(self, parts: Parts) -> tree.Comparison:
        left, operator, right, ending, unit = parts
        right = self._with_unit(right, ending, unit)
        return tree.Comparison(span_of(parts), left, self.phrase([operator, ending]), right)

    def two_sided(self, parts: Parts) -> tree.TwoSided:
        """In `over 10 but under 45 days before it`, the first end is completed from the second."""
        left, operator, one, joiner, words, other = parts
        length = other.length if isinstance(other, tree.Period) else other
        if isinstance(one, tree.Quantity):
            one = replace(one, unit=length.unit) if isinstance(length, tree.Quantity) and not one.unit else one
            one = replace(other, span=one.span, length=one) if isinstance(other, tree.Period) else one
        if joiner.text == "nor":
            words = replace(words, text=f"not {words.text}")
        first = tree.Comparison(span_of(parts[:3]), left, operator, one)
        return tree.TwoSided(
            span_of(parts), first, word_of(joiner), tree.Comparison(span_of(parts[4:]), left, words, other)
        )

    def bare_range(self, parts: Parts) -> tree.Between | tree.TwoSided:
        if parts[1].text in ("is", "is not"):
            return tree.Between(span_of(parts), parts[0], self.range_to(parts[2:]), _is_denial(parts[1]))
        return self.two_sided([*parts[:4], Word(parts[3].span, "up to"), parts[4]])

    def neither(self, parts: Parts) -> tree.Comparison:
        words = Word(span_of(parts[1:3]), "is not one of")
        return tree.Comparison(span_of(parts), parts[0], words, self.more_choices(parts[3:]))

    def twice(self, parts: Parts) -> tree.Arithmetic:
        return self.adjusted(
            [tree.Quantity(parts[0].span, "2", None), self.link([replace(parts[0], text="*"), parts[1]])]
        )

    def recent(self, parts: Parts) -> tree.Within:
        reach = tree.Period(parts[3].span, parts[3], False, Word(parts[2].span, "today"))
        return tree.Within(span_of(parts), parts[0], reach, _is_denial(parts[1]))

    def between(self, parts: Parts) -> tree.Between:
        ends = self.range_until(parts[3:]) if parts[4].text == "until" else self.range_to(parts[3:])
        return tree.Between(span_of(parts), parts[0], ends, _is_denial(parts[1]))

    def within(self, parts: Parts) -> tree.Within:
        return tree.Within(span_of(parts), parts[0], parts[3], _is_denial(parts[1]))

    def on_days(self, parts: Parts) -> tree.OnDays:
        return tree.OnDays(span_of(parts), parts[0], parts[2], _is_denial(parts[1]))

    def days(self, parts: Parts) -> tree.Days:
        days = [word_of(parts[0])]
        for joiner, day in zip(parts[1::2], parts[2::2], strict=True):
            if joiner.text == "through" and {days[-1].text, day.text} <= set(DAY_NAMES):
                week = (DAY_NAMES * 2)[DAY_NAMES.index(days[-1].text) + 1 :]
                days += (Word(joiner.span, name) for name in week[: week.index(day.text)])
            days.append(word_of(day))
        return tree.Days(span_of(parts), tuple(days))

    def predicated(self, parts: Parts) -> tree.Predicate:
        return tree.Predicate(span_of(parts), *parts)

    def phrase(self, parts: Parts) -> Word:
        return Word(span_of(parts), " ".join(part.text for part in parts).replace("shall not be", "is not"))

    keyword = as_written = phrase

    def adjusted(self, parts: Parts) -> tree.Arithmetic:
        return tree.Arithmetic(span_of(parts), parts[0], tuple(parts[1:]))

    def link(self, parts: Parts) -> Link:
        return Link(span_of(parts), word_of(parts[0]), parts[-1] if len(parts) > 1 else None)

    def sum(self, parts: Parts) -> Any:
        links = [self.link(parts[at : at + 2]) for at in range(1, len(parts), 2)]
        return self.adjusted([parts[0], *links]) if links else parts[0]

    rate = power = sum

    def product(self, parts: Parts) -> Any:
        """In `10% of cost in excess of $500`, the excess is that of the cost. `16 years of age` is 16 years."""
        match parts:
            case [
                tree.Quantity(unit=Word(text="years" | "year" | "months" | "weeks")) as age,
                Lexeme(text="of"),
                Name(text="age"),
            ]:
                return replace(age, span=span_of(parts))
        if parts[-2].text == "in excess of":
            parts = [*parts[:-3], self.sum(parts[-3:])]
        return self.sum(parts)

    def for_each(self, parts: Parts) -> tree.ForEach:
        amount, words, step, _, measured, *fraction = parts
        if words.text == "for each full":
            return tree.ForEach(span_of(parts), amount, step, measured, "dropped")
        return tree.ForEach(span_of(parts), amount, step, measured, "whole" if any(fraction) else "in proportion")

    def for_each_or_part(self, parts: Parts) -> tree.ForEach:
        return tree.ForEach(span_of(parts), parts[0], parts[2], parts[5], "whole")

    def for_each_beyond(self, parts: Parts) -> tree.ForEach:
        beyond = replace(parts[4], unit=parts[4].unit or parts[2].unit)
        return tree.ForEach(span_of(parts), parts[0], parts[2], None, "whole" if parts[5] else "in proportion", beyond)

    def decimals(self, parts: Parts) -> Word:
        return Word(span_of(parts), f"{parts[0].text} decimal places")

    def whichever(self, parts: Parts) -> tree.Extreme:
        return tree.Extreme(span_of(parts), parts[3].text.endswith("greater"), (parts[0], parts[2]))

    def extreme(self, parts: Parts) -> tree.Extreme:
        return tree.Extreme(span_of(parts), _is_greatest(parts[0]), tuple(parts[1::2]))

    def listed_total(self, parts: Parts) -> tree.Total:
        return tree.Total(span_of(parts), "average" in parts[0].text, tuple(parts[1::2]))

    def band(self, parts: Parts) -> tree.Band:
        return tree.Band(span_of(parts), parts[2], parts[4], parts[-1])

    def first_band(self, parts: Parts) -> tree.Band:
        return tree.Band(span_of(parts), parts[2], None, parts[4])

    def remainder(self, parts: Parts) -> tree.Remainder:
        return tree.Remainder(span_of(parts), parts[2], parts[4])

    def elapsed(self, parts: Parts) -> tree.Elapsed:
        units = parts[1].text.removesuffix(" from")
        return tree.Elapsed(span_of(parts), units, parts[2], parts[4], parts[3].text == "through")

    def year_of(self, parts: Parts) -> tree.YearOf:
        return tree.YearOf(span_of(parts), parts[2])

    def nearest(self, parts: Parts) -> tree.Nearest:
        return tree.Nearest(span_of(parts), parts[1].text == "first", parts[2], parts[3].text, parts[4])

    def day_of_month(self, parts: Parts) -> tree.DayOfMonth:
        day = {"first": 1, "last": 31}.get(parts[1].text) or int(parts[1].text)
        return tree.DayOfMonth(
            span_of(parts), day, parts[2].text.endswith("after"), parts[3], "quarter" in parts[2].text
        )

    def nth_after(self, parts: Parts) -> tree.Period:
        length = tree.Quantity(span_of(parts[:3]), parts[1].text, word_of(parts[2]))
        return self.period([length, *parts[3:]])

    def day_of_year(self, parts: Parts) -> tree.DayOfYear:
        later = ("before", "of", "after").index(parts[1].text.split()[-1]) - 1
        return tree.DayOfYear(span_of(parts), parts[0], later, parts[2])

    def for_each_elapsed(self, parts: Parts) -> tree.ForEachElapsed:
        words = FOR_EACH_FROM.match(parts[1].text)
        assert words
        units = f"{words['unit'].lower()}s"
        elapsed = tree.Elapsed(span_of(parts[1:]), units, parts[2], parts[4], parts[3].text == "through")
        return tree.ForEachElapsed(span_of(parts), parts[0], elapsed, bool(words["part"]), int(words["count"] or 1))

    def period(self, parts: Parts) -> tree.Period:
        after, is_offset = parts[1].text not in ("before", "below"), parts[1].type == "OFFSET"
        return tree.Period(span_of(parts), parts[0], after, parts[2], is_offset)

    def next_day(self, parts: Parts) -> tree.Period:
        day = tree.Quantity(span_of(parts[:2]), "1", Word(parts[1].span, "day"))
        return tree.Period(span_of(parts), day, parts[1].text == "day after", parts[2])

    def quantity(self, parts: Parts) -> tree.Quantity:
        number, *unit = parts if parts[0].type == "NUMBER" else parts[::-1]
        return tree.Quantity(span_of(parts), number.text, word_of(unit[0]) if unit else None)

    def mixed_quantity(self, parts: Parts) -> tree.Quantity:
        return replace(self.quantity(parts[:2]), span=span_of(parts), smaller=self.quantity(parts[2:]))

    def one_unit(self, parts: Parts) -> tree.Quantity:
        return tree.Quantity(span_of(parts), "", word_of(parts[-1]))

    def choices(self, parts: Parts) -> tree.Choices:
        return tree.Choices(
            span_of(parts), tuple(Word(part.span, " ".join(part.text[1:-1].split())) for part in parts[::2])
        )

    def more_choices(self, parts: Parts) -> tree.Choices:
        return tree.Choices(span_of(parts), parts[0].items + self.choices(parts[2:]).items)

    def day(self, parts: Parts) -> tree.Day:
        return tree.Day(parts[0].span, parts[0].text)

    def time(self, parts: Parts) -> tree.Time:
        return tree.Time(parts[0].span, parts[0].text)

    def yearly(self, parts: Parts) -> tree.Yearly:
        words = YEARLY.match(parts[0].text)
        assert words
        return tree.Yearly(parts[0].span, words["day"], words["day"] != words[0])

    def name(self, parts: Parts) -> Name:
        name, *source = parts if parts[0].type == "NAME" else parts[1:]
        return Name(span_of([name, *source]), name.text, source[0].text if source else "")

    def if_any(self, parts: Parts) -> tree.IfAny:
        return tree.IfAny(span_of(parts), parts[0])


def _is_bound(part: Expression) -> bool:
    return isinstance(part, Prefixed) and part.operator not in ("-", "(")


def _is_greatest(extremum: Word) -> bool:
    return extremum.text.split()[-2].startswith(("great", "late"))


def _is_denial(verb: Word) -> bool:
    return "not" in verb.text.split()


def _filtered(part: Any, where: Expression) -> Any:
    """The part, with `where` given to the fold that it ends in; or nothing, if it ends in none."""
    span = part.span.through(where.span)
    if isinstance(part, tree.Fold) and not part.where:
        return replace(part, span=span, where=where)
    field = _LAST_FIELD.get(type(part))
    if not field or (isinstance(part, Prefixed) and part.operator == "("):
        return None
    held = getattr(part, field)
    if not (last := held[-1] if isinstance(held, tuple) else held) or not (found := _filtered(last, where)):
        return None
    return replace(part, span=span, **{field: (*held[:-1], found) if isinstance(held, tuple) else found})


_LAST_FIELD: dict[type, str] = {
    tree.Logic: "items", tree.Extreme: "items", tree.Total: "items", tree.Comparison: "right", Prefixed: "operand",
    tree.Arithmetic: "links", Link: "operand", tree.Period: "start", tree.Between: "range", Range: "bounds",
    tree.Within: "reach", tree.ForEach: "measured", tree.Nearest: "start", tree.DayOfYear: "start",
    tree.DayOfMonth: "start", tree.TwoSided: "second",
}  # fmt: skip

"""Builds the syntax tree as Lark reduces. Each method is named after a rule of the grammar."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from lark import Transformer

from ordc.front.syntax import tree
from ordc.front.syntax.lexer import Lexeme
from ordc.front.syntax.tree import Clause, Formal, Link, Name, Prefixed, Range, Word

Parts = list[Any]


def _span(parts: Parts) -> Any:
    last = next(part for part in reversed(parts) if part is not None)
    return parts[0].span if last is parts[0] else parts[0].span.through(last.span)


def _word(lexeme: Lexeme) -> Word:
    return Word(lexeme.span, lexeme.text)


def _clause(keyword: str, content: Any) -> Clause:
    return Clause(content.span, keyword, _word(content) if isinstance(content, Lexeme) else content)


def _formal(parts: Parts, **leading: Any) -> Formal:
    """`leading` are the parts that have no keyword of their own."""
    name = Name(parts[1].span, parts[1].text) if isinstance(parts[1], Lexeme) and parts[1].type == "NAME" else None
    clauses = [_clause(keyword, content) for keyword, content in leading.items() if content is not None]
    clauses += [part for part in parts if isinstance(part, Clause)]
    return Formal(_span(parts), parts[0].text.rstrip(":"), "", name, _with_unless_joined(clauses))


def _with_unless_joined(clauses: list[Clause]) -> tuple[Clause, ...]:
    """`when a unless b` is `when (a) and not (b)`."""
    if not any(clause.keyword == "unless" for clause in clauses):
        return tuple(clauses)
    first_when = next((clause for clause in clauses if clause.keyword == "when"), None)
    joined = [clause for clause in clauses if clause is first_when or clause.keyword == "unless"]
    conditions = [clause.content for clause in joined]
    joiners = tuple(Word(clause.span, "and") for clause in joined[1:])
    condition = tree.Logic(_span(conditions), tuple(conditions), joiners) if joiners else conditions[0]
    return (Clause(_span(joined), "when", condition), *(clause for clause in clauses if clause not in joined))


class TreeBuilder(Transformer[Any, Formal]):
    def fact(self, parts: Parts) -> Formal:
        return _formal(parts, type=parts[3])

    def define(self, parts: Parts) -> Formal:
        return _formal(parts, value=parts[3])

    def outcome(self, parts: Parts) -> Formal:
        return _formal(parts, type=parts[3], combination=parts[4])

    def unit(self, parts: Parts) -> Formal:
        spellings = [_clause("spelling", part) for part in parts if getattr(part, "type", "") == "NEW_UNIT"]
        return _formal([parts[0], *spellings, parts[-1]], value=None if isinstance(parts[-1], Lexeme) else parts[-1])

    def rule(self, parts: Parts) -> Formal:
        return _formal(parts, **{"includes" if parts[2].text == "includes" else "value": parts[3]})

    def require(self, parts: Parts) -> Formal:
        return _formal(parts, that=parts[3])

    def table(self, parts: Parts) -> Formal:
        return _formal(parts, keys=self.names([part for part in parts if isinstance(part, Name)]))

    def row(self, parts: Parts) -> Clause:
        return _clause("row", tree.Row(_span(parts), tuple(parts[1::2])))

    def exempt(self, parts: Parts) -> Formal:
        return _formal(parts, places=parts[2])

    def apply(self, parts: Parts) -> Formal:
        return _formal(parts, places=parts[1])

    def only(self, parts: Parts) -> Formal:
        return _formal(parts)

    in_force = only

    def always(self, parts: Parts) -> Formal:
        return _formal(parts, value=parts[1])

    amended = always

    def reading(self, parts: Parts) -> Formal:
        return _formal(parts, text=parts[1])

    no_rule = example = reading

    def claim(self, parts: Parts) -> Formal:
        return _formal(parts, text=parts[1], that=parts[3])

    def gap(self, parts: Parts) -> Formal:
        return _formal(parts, reading=parts[-1])

    def given(self, parts: Parts) -> Clause:
        return _clause("given", tree.Given(_span(parts), self.name(parts[1:2]), parts[3]))

    def expect(self, parts: Parts) -> Clause:
        return _clause("expect", tree.Expect(_span(parts), self.name(parts[1:2]), parts[2], parts[-1]))

    def clause(self, parts: Parts) -> Clause:
        content = _word(parts[-1]) if isinstance(parts[-1], Lexeme) else parts[-1]
        return Clause(_span(parts), parts[0].text.rstrip(":"), content)

    def unless(self, parts: Parts) -> Clause:
        return _clause("unless", Prefixed(_span(parts), "not", parts[1]))

    def type(self, parts: Parts) -> tree.TypeName:
        base, limits, optional = parts
        return replace(base, span=_span(parts), limits=limits, optional=optional is not None)  # type: ignore[no-any-return]

    def base(self, parts: Parts) -> tree.TypeName:
        detail = parts[1] if len(parts) > 1 else None
        choices, measure = (detail, None) if isinstance(detail, tree.Choices) else (None, detail)
        return tree.TypeName(_span(parts), parts[0].text, choices, measure, None, False)

    def measure(self, parts: Parts) -> Any:
        pieces: Parts = []
        for before, part in zip([None, *parts], parts, strict=False):
            if part.type == "UNIT":
                pieces.append(
                    self.quantity([before, part]) if before and before.type == "NUMBER" else self.one_unit([part])
                )
            elif part.type != "NUMBER":
                pieces.append(part)
        return self.sum(pieces)

    def range_bounds(self, parts: Parts) -> Range:
        return Range(_span(parts), tuple(parts[::2]))

    def range_limit(self, parts: Parts) -> Range:
        return self.range_bounds([self.bound(parts)])

    def range_to(self, parts: Parts) -> Range:
        ends = zip((">=", "<="), parts[::2], strict=True)
        return Range(
            _span(parts), tuple(end if _is_bound(end) else Prefixed(end.span, sign, end) for sign, end in ends)
        )

    def range_between(self, parts: Parts) -> Range:
        return self.range_to(parts[1:])

    def range_open(self, parts: Parts) -> Range:
        return self.range_bounds([Prefixed(_span(parts), ">=" if parts[1].text == "or more" else "<=", parts[0])])

    def bound(self, parts: Parts) -> Prefixed:
        return Prefixed(_span(parts), parts[0].text, parts[1])

    negated = negative = group = bound

    def places(self, parts: Parts) -> tree.Places:
        return tree.Places(_span(parts), parts[0].included, parts[2].included if len(parts) > 1 else ())

    def place_list(self, parts: Parts) -> tree.Places:
        return tree.Places(_span(parts), tuple(parts[::2]))

    def place(self, parts: Parts) -> tree.Place:
        return tree.Place(_span(parts), *map(_word, parts[::2]))

    provision = place

    def names(self, parts: Parts) -> tree.Names:
        return tree.Names(_span(parts), tuple(part for part in parts if isinstance(part, Name)))

    def condition(self, parts: Parts) -> tree.Logic:
        return tree.Logic(_span(parts), tuple(parts[::2]), tuple(map(_word, parts[1::2])))

    def comparison(self, parts: Parts) -> tree.Comparison:
        return tree.Comparison(_span(parts), *parts)

    def open_comparison(self, parts: Parts) -> tree.Comparison:
        left, operator, right, ending = parts
        return tree.Comparison(_span(parts), left, self.phrase([operator, ending]), right)

    def between(self, parts: Parts) -> tree.Between:
        return tree.Between(_span(parts), parts[0], self.range_to(parts[3:]))

    def predicated(self, parts: Parts) -> tree.Predicate:
        return tree.Predicate(_span(parts), *parts)

    def phrase(self, parts: Parts) -> Word:
        return Word(_span(parts), " ".join(part.text for part in parts))

    keyword = phrase

    def adjusted(self, parts: Parts) -> tree.Arithmetic:
        return tree.Arithmetic(_span(parts), parts[0], tuple(parts[1:]))

    def link(self, parts: Parts) -> Link:
        return Link(_span(parts), _word(parts[0]), parts[-1] if len(parts) > 1 else None)

    def sum(self, parts: Parts) -> Any:
        links = [self.link(parts[at : at + 2]) for at in range(1, len(parts), 2)]
        return self.adjusted([parts[0], *links]) if links else parts[0]

    rate = sum

    def product(self, parts: Parts) -> Any:
        """In `10% of cost in excess of $500`, the excess is that of the cost."""
        if parts[-2].text == "in excess of":
            parts = [*parts[:-3], self.sum(parts[-3:])]
        return self.sum(parts)

    def for_each(self, parts: Parts) -> tree.ForEach:
        amount, words, step, _, measured, *fraction = parts
        if words.text == "for each full":
            return tree.ForEach(_span(parts), amount, step, measured, "dropped")
        return tree.ForEach(_span(parts), amount, step, measured, "whole" if any(fraction) else "in proportion")

    def whichever(self, parts: Parts) -> tree.Extreme:
        return tree.Extreme(_span(parts), parts[3].text.endswith("greater"), (parts[0], parts[2]))

    def extreme(self, parts: Parts) -> tree.Extreme:
        return tree.Extreme(_span(parts), parts[0].text.split()[-2].startswith(("great", "late")), tuple(parts[1::2]))

    def period(self, parts: Parts) -> tree.Period:
        return tree.Period(_span(parts), parts[0], parts[1].text != "before", parts[2])

    def quantity(self, parts: Parts) -> tree.Quantity:
        number, *unit = parts if parts[0].type == "NUMBER" else parts[::-1]
        return tree.Quantity(_span(parts), number.text, _word(unit[0]) if unit else None)

    def one_unit(self, parts: Parts) -> tree.Quantity:
        return tree.Quantity(_span(parts), "", _word(parts[-1]))

    def choices(self, parts: Parts) -> tree.Choices:
        return tree.Choices(
            _span(parts), tuple(Word(part.span, " ".join(part.text[1:-1].split())) for part in parts[::2])
        )

    def more_choices(self, parts: Parts) -> tree.Choices:
        return tree.Choices(_span(parts), parts[0].items + self.choices(parts[2:]).items)

    def day(self, parts: Parts) -> tree.Day:
        return tree.Day(parts[0].span, parts[0].text)

    def name(self, parts: Parts) -> Name:
        return Name(parts[0].span, parts[0].text)


def _is_bound(part: tree.Expression) -> bool:
    return isinstance(part, Prefixed) and part.operator not in ("-", "(")

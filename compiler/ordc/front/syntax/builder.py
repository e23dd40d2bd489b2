"""Builds the syntax tree as Lark reduces. Each method is named after a rule of the grammar."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ordc.front.syntax import tree
from ordc.front.syntax.expression_builder import ExpressionBuilder, Parts, span_of, word_of
from ordc.front.syntax.lexer import Lexeme
from ordc.front.syntax.tree import Clause, Formal, Name, Prefixed, Word


def _clause(keyword: str, content: Any) -> Clause:
    return Clause(content.span, keyword, word_of(content) if isinstance(content, Lexeme) else content)


def _formal(parts: Parts, **leading: Any) -> Formal:
    """`leading` are the parts that have no keyword of their own."""
    name = parts[1] if isinstance(parts[1], Name) and parts[1] not in leading.values() else None
    if isinstance(parts[1], Lexeme) and parts[1].type == "NAME":
        name = Name(parts[1].span, parts[1].text)
    clauses = [_clause(keyword, content) for keyword, content in leading.items() if content is not None]
    clauses += [part for part in parts if isinstance(part, Clause)]
    return Formal(span_of(parts), parts[0].text.rstrip(":"), "", name, _with_unless_joined(clauses))


def _with_unless_joined(clauses: list[Clause]) -> tuple[Clause, ...]:
    """`when a unless b` is `when (a) and not (b)`."""
    if not any(clause.keyword == "unless" for clause in clauses):
        return tuple(clauses)
    first_when = next((clause for clause in clauses if clause.keyword == "when"), None)
    joined = [clause for clause in clauses if clause is first_when or clause.keyword == "unless"]
    conditions = [clause.content for clause in joined]
    joiners = tuple(Word(clause.span, "and") for clause in joined[1:])
    condition = tree.Logic(span_of(conditions), tuple(conditions), joiners) if joiners else conditions[0]
    return (Clause(span_of(joined), "when", condition), *(clause for clause in clauses if clause not in joined))


def _items(parts: Parts) -> tuple[tree.NamedItem, ...]:
    return tuple(part for part in parts if isinstance(part, tree.NamedItem))


class TreeBuilder(ExpressionBuilder):
    def fact(self, parts: Parts) -> Formal:
        return _formal(parts, type=parts[3])

    def list(self, parts: Parts) -> Formal:
        return _formal(parts, singular=parts[3])

    def define(self, parts: Parts) -> Formal:
        return _formal(parts, value=parts[3])

    def outcome(self, parts: Parts) -> Formal:
        return _formal(parts, type=parts[3])

    def combination(self, parts: Parts) -> Clause:
        return _clause("combination", parts[0])

    def unit(self, parts: Parts) -> Formal:
        spellings = [_clause("spelling", part) for part in parts if getattr(part, "type", "") == "NEW_UNIT"]
        return _formal([parts[0], *spellings, parts[-1]], value=None if isinstance(parts[-1], Lexeme) else parts[-1])

    def rule(self, parts: Parts) -> Formal:
        return _formal(parts, **{"includes" if parts[2].text == "includes" else "value": parts[3]})

    def require(self, parts: Parts) -> Formal:
        return _formal(parts, that=parts[4 if isinstance(parts[2], Clause) else 3])

    def table(self, parts: Parts) -> Formal:
        legend = [_clause("legend", entry) for part in parts if isinstance(part, tuple) for entry in part]
        rest = [*legend, *(part for part in parts if isinstance(part, Clause))]
        rest.sort(key=lambda clause: clause.span)
        keys = parts[3] or tree.Names(parts[1].span, ())
        return _formal([parts[0], parts[1].items[0], keys, *rest], outcomes=parts[1], keys=keys)

    def legend(self, parts: Parts) -> tuple[tree.Meaning, ...]:
        return tuple(parts[1::2])

    def meaning(self, parts: Parts) -> tree.Meaning:
        return tree.Meaning(span_of(parts), parts[0], parts[2])

    def limiting_footnote(self, parts: Parts) -> Clause:
        otherwise = parts[-1] or Word(parts[0].span, "no rule")
        return _clause("footnote", tree.Footnote(span_of(parts), parts[1], parts[4], None, otherwise))

    def replacing_footnote(self, parts: Parts) -> Clause:
        return _clause("footnote", tree.Footnote(span_of(parts), parts[1], parts[5], parts[3], None))

    def idle_footnote(self, parts: Parts) -> Clause:
        return _clause("footnote", tree.Footnote(span_of(parts), parts[1], None, None, None))

    def unread(self, parts: Parts) -> tree.Unread:
        return tree.Unread(parts[0].span, parts[0].fault)

    def row(self, parts: Parts) -> Clause:
        return _clause("row", tree.Row(span_of(parts), tuple(parts[1::2])))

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
        rows = tuple(part.content for part in parts if isinstance(part, Clause))
        return _clause("given", tree.Given(span_of(parts), parts[1], None if rows else parts[-1], rows, _items(parts)))

    def expect(self, parts: Parts) -> Clause:
        expected = next(part for part in parts if isinstance(part, Clause))
        return _clause("expect", tree.Expect(span_of(parts), parts[1], expected, parts[-1], _items(parts)))

    def named_item(self, parts: Parts) -> tree.NamedItem:
        return tree.NamedItem(span_of(parts), parts[1], self.choices(parts[2:]).items[0])

    def clause(self, parts: Parts) -> Clause:
        content = word_of(parts[-1]) if isinstance(parts[-1], Lexeme) else parts[-1]
        return Clause(span_of(parts), parts[0].text.strip(":, "), content)

    def unless(self, parts: Parts) -> Clause:
        return _clause("unless", Prefixed(span_of(parts), "not", parts[1]))

    def assumed_unless(self, parts: Parts) -> Clause:
        return _clause("assumed unless", parts[1])

    def type(self, parts: Parts) -> tree.TypeName:
        base, limits, optional = parts
        return replace(base, span=span_of(parts), limits=limits, optional=optional is not None)  # type: ignore[no-any-return]

    def base(self, parts: Parts) -> tree.TypeName:
        detail = parts[1] if len(parts) > 1 else None
        choices, measure = (detail, None) if isinstance(detail, tree.Choices) else (None, detail)
        order = word_of(parts[2]) if len(parts) > 2 else None
        return tree.TypeName(span_of(parts), parts[0].text, choices, measure, None, False, order)

    def money_per(self, parts: Parts) -> tree.TypeName:
        measure = self.measure([Lexeme("UNIT", "$", parts[0].span), *parts[1:]])
        return tree.TypeName(span_of(parts), "a rate in", None, measure, None, False)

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

    def places(self, parts: Parts) -> tree.Places:
        return tree.Places(span_of(parts), parts[0].included, parts[2].included if len(parts) > 1 else ())

    def place_list(self, parts: Parts) -> tree.Places:
        return tree.Places(span_of(parts), tuple(parts[::2]))

    def place(self, parts: Parts) -> tree.Place:
        return tree.Place(span_of(parts), *map(word_of, parts[::2]))

    provision = place

    def names(self, parts: Parts) -> tree.Names:
        return tree.Names(span_of(parts), tuple(parts[::2]))

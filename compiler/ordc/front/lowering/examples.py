"""`example:` lines: the facts that they give, item by item, and what they expect."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from ordc.base.words import counted, did_you_mean, listed
from ordc.front.lowering import timing
from ordc.front.lowering.context import Context
from ordc.front.lowering.declarations import fact_value, literal
from ordc.front.lowering.scopes import roots
from ordc.front.lowering.tables import cells
from ordc.front.syntax.tree import Choices, Expect, Expression, Formal, Given, Name, NamedItem, Row, Word
from ordc.graph.given import Facts, Item
from ordc.graph.nodes import Decision, Fact, ItemList
from ordc.graph.program import Example, Expectation
from ordc.graph.values import key_of

_VERDICTS = ("complies", "provisional", "needs judgment", "incomplete", "does not comply", "inconsistent")


@dataclass(slots=True)
class _Holder:
    """The site or one item, with what has been given of it so far."""

    path: tuple[tuple[str, str], ...] = ()
    """Keys of lists with names of items, outermost first."""
    given: dict[str, Any] = field(default_factory=dict)

    def below(self) -> Iterator[_Holder]:
        for items in self.given.values():
            for item in items if isinstance(items, list) else ():
                yield item
                yield from item.below()

    def facts(self) -> Facts:
        return {
            key: tuple(Item(item.path[-1][1], item.facts()) for item in value) if isinstance(value, list) else value
            for key, value in self.given.items()
        }


def lower_example(context: Context, formal: Formal) -> Example:
    site = _Holder()
    # An item must have been given before anything can be said of it.
    givens: list[Given] = sorted(formal.all("given"), key=lambda given: _depth(context, given))
    days: list[date] = []
    expectations: list[Expectation] = []

    def lower(context: Context, written: Any) -> None:
        if isinstance(written, Given):
            _give(context, _holder(context, site, written.items), written)
        elif isinstance(written, Expect):
            expectations.append(_expectation(context, site, written))
        else:
            days.append(timing.day(context, written))

    context.each([*givens, *formal.all("as of"), *formal.all("expect")], lower)
    title = formal.get("text")
    if not expectations:
        help = 'add a line that starts with "expect"'
        raise context.report("empty-example", "this example expects nothing", title.span, help)
    return Example(
        context.origin(formal.span), title.text, site.facts(), days[0] if days else None, tuple(expectations)
    )


def _depth(context: Context, given: Given) -> int:
    key = key_of(given.items[0].item.text) if given.items else ""
    return len(context.nesting(context.list_of(given.items[0].item).key)) if key in context.items else 0


def _holder(context: Context, site: _Holder, written: Sequence[NamedItem]) -> _Holder:
    """The item that `of stem "1" of removed tree "oak"` names."""
    if not written:
        return site
    path = [(context.list_of(each.item).key, each.name.text) for each in written]
    kin = [item for item in site.below() if item.path[-1][0] == path[0][0]]
    found = [item for item in kin if set(path) <= set(item.path)]
    item, name = written[0].item.text, written[0].name
    if not found:
        help = did_you_mean(name.text, [each.path[-1][1] for each in kin]) or 'give the list a column called "name"'
        raise context.report("unknown-item", f'this example has no {item} "{name.text}"', name.span, help)
    if len(found) > 1:
        outer = context.nesting(path[0][0])[1].singular
        help = f'say which, as in: of {outer} "{found[0].path[-2][1]}"'
        raise context.report("ambiguous", f'this example has more than one {item} "{name.text}"', name.span, help)
    return found[0]


def _asked(context: Context, name: Name) -> Fact | ItemList:
    node = context.graph.nodes[context.named(name)]
    return node if isinstance(node, ItemList) else context.fact(name)


def _check_level(context: Context, node: Fact | ItemList | Decision, level: str, written: Name) -> None:
    """Whether something can be said of an item of the list `level`."""
    own = node.within if isinstance(node, ItemList) else node.each
    if level and level not in (each.key for each in context.nesting(own)):
        whose = f"each {context.nesting(own)[0].singular}" if own else "the whole site"
        message = f'"{node.name}" is for {whose}, not for a {context.nesting(level)[0].singular}'
        raise context.report(
            "wrong-level", message, written.span, "give it a line of its own, which names no such item"
        )


def _give(context: Context, holder: _Holder, written: Given) -> None:
    node = _asked(context, written.name)
    _check_level(context, node, holder.path[-1][0] if holder.path else "", written.name)
    if node.key in holder.given:
        raise context.report("repeated-clause", f'"{node.name}" is given twice', written.span, "keep one of them")
    if written.value:
        _set(context, holder, node, written.value)
    elif isinstance(node, ItemList):
        _give_rows(context, holder, node, written.rows)
    else:
        help = f'write "given {node.name} is" and its value'
        raise context.report(
            "wrong-type", f'"{node.name}" is not a list, so it takes no table', written.name.span, help
        )


def _set(context: Context, holder: _Holder, node: Fact | ItemList, written: Expression) -> None:
    if isinstance(node, Fact):
        holder.given[node.key] = fact_value(context, written, node).value
    elif (count := context.wording(written.span).casefold()) in ("none", "one"):
        holder.given[node.key] = [_Holder((*holder.path, (node.key, "")))] if count == "one" else []
    else:
        help = f'write "none" or "one"; or put a table below "given {node.name}", with a row for each {node.singular}'
        raise context.report("wrong-type", f'"{node.name}" is a list', written.span, help)


def _give_rows(context: Context, holder: _Holder, items: ItemList, rows: Sequence[Row]) -> None:
    def column(context: Context, cell: Expression | None) -> Fact | ItemList | None:
        if not isinstance(cell, Name):
            help = f'the first row names facts of a {items.singular}, and perhaps "name"'
            raise context.report("bad-table", "this is not the name of a fact", (cell or rows[0]).span, help)
        if cell.text.casefold() == "name":
            return None
        node = _asked(context, cell)
        _check_level(context, node, items.key, cell)
        return node

    columns = context.each(rows[0].cells, column)
    if len({each and each.key for each in columns}) < len(columns):
        raise context.report("bad-table", "two columns have one heading", rows[0].span, "keep one of them")
    names: set[str] = set()
    listed_items: list[_Holder] = []
    holder.given[items.key] = listed_items

    def add(context: Context, row: Row) -> None:
        if len(row.cells) != len(columns):
            message = f"this row has {counted(len(row.cells), 'cell')}, and the first has {len(columns)}"
            raise context.report("bad-table", message, row.span, 'give it as many "|" signs; a cell may be blank')
        named = row.cells[columns.index(None)] if None in columns else None
        name = context.wording(named.span).strip('"') if named else str(len(listed_items) + 1)
        if name in names:
            raise context.report("repeated-clause", f'two rows are called "{name}"', row.span, "rename one of them")
        names.add(name)
        listed_items.append(item := _Holder((*holder.path, (items.key, name))))
        for node, cell in zip(columns, row.cells, strict=True):
            if node and cell:
                _set(context, item, node, cells.as_literal(context, cell, node.type))

    context.each(rows[1:], add)


def _expectation(context: Context, site: _Holder, written: Expect) -> Expectation:
    origin = context.origin(written.span)
    if written.name.text.casefold() == "verdict" and context.key(written.name) not in context.declared:
        return Expectation(origin, "", "verdict", _verdict(context, written))
    outcome = context.outcome(written.name)
    item = _holder(context, site, written.items).path
    if item and item[-1][0] not in (each.key for each in context.nesting(outcome.each)):
        _check_level(context, outcome, item[-1][0], written.name)
    because = tuple(roots(context, written.because.included)) if written.because else ()
    match written.clause.keyword, written.clause.content:
        case "needs", names:
            keys = frozenset(node.key for node in context.each(names.items, _asked))
            return Expectation(origin, outcome.key, "needs", keys, because, item)
        case "is", Word(text="unknown" | "a conflict" as state):
            return Expectation(
                origin, outcome.key, "unknown" if state == "unknown" else "conflict", None, because, item
            )
    form: Any = written.clause.keyword
    if form != "is" and outcome.type.kind != "set":
        raise context.report("wrong-type", f'"{outcome.name}" holds one value', written.span, 'write "is"')
    value = literal(context, written.clause.content, outcome.type, outcome.name).value
    return Expectation(origin, outcome.key, form, value, because, item)


def _verdict(context: Context, written: Expect) -> str:
    said = written.clause.content
    words = said.items[0].text if isinstance(said, Choices) and len(said.items) == 1 else ""
    if (
        written.clause.keyword != "is"
        or written.items
        or written.because
        or key_of(words) not in map(key_of, _VERDICTS)
    ):
        choices = listed([f'"{verdict}"' for verdict in _VERDICTS], "or")
        help = did_you_mean(words, _VERDICTS) or f"write expect verdict is {choices}"
        raise context.report("unknown-choice", "this is not a verdict of the whole site", written.clause.span, help)
    return key_of(words)

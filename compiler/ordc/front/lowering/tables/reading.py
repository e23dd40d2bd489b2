"""Makes values and keys of printed cells, with the help of a legend, footnotes and the units in headings."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from ordc.base.words import nearest
from ordc.front.lowering import expressions
from ordc.front.lowering.arithmetic import choose
from ordc.front.lowering.context import Context
from ordc.front.lowering.reporting import Abandoned
from ordc.front.lowering.tables.axes import Axis
from ordc.front.lowering.tables.cells import (
    BETWEEN_CHOICES,
    ORDINAL,
    STEP,
    as_choices,
    is_rest,
    refuse_step,
    spelled_out,
)
from ordc.front.lowering.tables.printed import Printed, mark_of, tidy, without_marks
from ordc.front.syntax.parser import parse_cell
from ordc.front.syntax.tree import Choices, Expression, Footnote, Formal, Name, Quantity, Word, walk
from ordc.graph.builder import TRUE
from ordc.graph.nodes import Decision, NodeId
from ordc.graph.units import NUMBER, Unit
from ordc.graph.values import Type, key_of

Lowered = TypeVar("Lowered")

_UNIT = re.compile(r"(?:\((?:in )?([^()]{1,40})\)|,? \bin ([^()]{1,40}))$", re.IGNORECASE)


class Entry(NamedTuple):
    """What a cell gives, if it has a rule, and when."""

    value: NodeId | None
    when: NodeId = TRUE


def typed_entry(context: Context, written: Expression, outcome: Decision) -> Entry:
    if isinstance(written, Word) and written.text == "no rule":
        return Entry(None)
    return Entry(expressions.value(context, as_choices(context, written, outcome.type), outcome.type, outcome.name))


class Reader:
    def __init__(self, context: Context, formal: Formal, outcome: Decision) -> None:
        self._context, self._formal, self._outcome = context, formal, outcome
        self._legend: dict[str, Expression] = {}
        self._footnotes: dict[str, Footnote] = {}
        self._tests: dict[Footnote, NodeId] = {}
        self._parsed: dict[str, Expression | None] = {}
        self._entries: dict[tuple[str, Unit | None], Entry] = {}
        for meaning in formal.all("legend"):
            for item in meaning.printed.items:
                self._add(self._legend, tidy(item.text).casefold(), meaning.cell, item)
        for footnote in formal.all("footnote"):
            for item in footnote.marks.items:
                self._add(self._footnotes, mark_of(item.text), footnote, item)
        measure = formal.get("as printed in")
        self._unit = context.graph.type(expressions.term(context, measure).node).unit if measure else None

    def _add(self, known: dict[str, Lowered], key: str, meaning: Lowered, written: Word) -> None:
        if known.setdefault(key, meaning) is not meaning:
            message = f'"{written.text}" is explained twice'
            raise self._context.report("repeated-clause", message, written.span, "keep one of them")

    def is_heading_of(self, cell: Printed | Sequence[Printed], name: Name) -> bool:
        """Whether a heading, or several one above another, stand for a fact or an outcome."""
        cells = [cell] if isinstance(cell, Printed) else cell
        bare = [self._split(each.text)[0] for each in cells]
        plainest = [_UNIT.sub("", text).strip() for text in bare]
        for text in (
            words for each in ([at.text for at in cells], bare, plainest) for words in (" ".join(each), *each[-1:])
        ):
            if meant := self._legend.get(text.casefold()):
                return isinstance(meant, Name) and self._context.key(meant) == self._context.key(name)
        return key_of(name.text) in map(key_of, (" ".join(plainest), *plainest[-1:]))

    def unit_in(self, headings: Sequence[Printed]) -> Unit | None:
        """That of the last heading to give one."""
        for heading in reversed(headings):
            found = _UNIT.search(self._split(heading.text)[0])
            words = (found[1] or found[2]).replace("$", "dollars").replace("/", " per ") if found else ""
            written = self._parse(f"1 {words}") if words else None
            if written and not any(isinstance(part, Name) for part in walk(written)):
                with self._context.trying(), self._context.reading(heading.span, f"1 {words}"):
                    return self._context.graph.type(expressions.term(self._context, written).node).unit
        return None

    def is_key(self, cell: Printed, type: Type) -> bool:
        text = self._split(cell.text)[0]
        is_figure = not type.choices and any(map(str.isdigit, spelled_out(text)))
        return is_figure or text.casefold() in self._legend or bool(_choices(text, type))

    def key(self, cell: Printed, unit: Unit | None, axis: Axis) -> int:
        text = self._split(cell.text, axis.type)[0]
        if is_rest(text, axis.type) and text.casefold() not in self._legend:
            with self._context.reading(cell.span, text) as span:
                return axis.place_of_rest(self._context.origin(span))
        if ORDINAL.fullmatch(text) and text.casefold() not in self._legend:
            axis.warn_of_ordinal(self._context, text, cell.span)
            unit = axis.type.unit
        return self._read(cell, text, unit, axis.type, axis.place_of)

    def marks(self, cell: Printed, type: Type | None = None) -> list[Footnote]:
        marks = self._split(cell.text, type)[1]
        for mark in marks:
            if mark not in self._footnotes:
                help = (
                    f'add footnote: "{mark}" and then "applies only when ..., otherwise ...", '
                    '"gives ... when ..." or "changes nothing"'
                )
                raise self._context.report("bad-table", f'no footnote: line explains "{mark}"', cell.span, help)
        return [self._footnotes[mark] for mark in marks]

    def entry(self, cell: Printed, unit: Unit | None, around: Sequence[Footnote]) -> Entry:
        """`around` are the footnotes of its row and column."""
        context, outcome, unit = self._context, self._outcome, unit or self._unit
        text = self._split(cell.text, outcome.type)[0]
        if (text, unit) not in self._entries:
            self._entries[text, unit] = self._read(cell, text, unit, outcome.type, self._value)
        entry = self._entries[text, unit]
        footnotes = [each for each in dict.fromkeys((*self.marks(cell, outcome.type), *around)) if each.test]
        replacing = [each for each in footnotes if each.then]
        fallbacks = {
            context.graph.twin[at] if (at := self._value(context, each.otherwise).value) else None
            for each in footnotes
            if each.otherwise
        }
        if len(replacing) > 1 or len(fallbacks) > 1:
            message = "two footnotes give this cell different values, and nothing says which comes first"
            help = 'let one of them say "changes nothing", and write it as a rule: of its own'
            raise context.report("ambiguous", message, cell.span, help)
        for footnote in (*replacing, *(each for each in footnotes if not each.then)):
            then, otherwise = (
                self._value(context, part) if part else entry for part in (footnote.then, footnote.otherwise)
            )
            entry = self._either(footnote, then, otherwise, cell)
        return entry

    def _value(self, context: Context, written: Expression) -> Entry:
        return typed_entry(context, written, self._outcome)

    def _either(self, footnote: Footnote, then: Entry, otherwise: Entry, cell: Printed) -> Entry:
        context, graph = self._context, self._context.graph
        assert footnote.test
        if footnote not in self._tests:
            self._tests[footnote] = expressions.condition(context, footnote.test)
        test, origin = self._tests[footnote], context.origin(footnote.span)
        when = graph.all((test, then.when), origin), graph.all((graph.negation(test, origin), otherwise.when), origin)
        if then.value is None or otherwise.value is None:
            return Entry(otherwise.value, when[1]) if then.value is None else Entry(then.value, when[0])
        is_same = graph.twin[then.value] == graph.twin[otherwise.value]
        value = then.value if is_same else choose(context, test, then.value, otherwise.value, origin)
        return Entry(value, TRUE if then.when == otherwise.when == TRUE else graph.any(when, origin))

    def _split(self, text: str, type: Type | None = None) -> tuple[str, list[str]]:
        is_whole = text.casefold() in self._legend or (type and _choices(text, type))
        return (text, []) if is_whole else without_marks(text, self._footnotes)

    def _read(
        self, cell: Printed, text: str, unit: Unit | None, type: Type, lower: Callable[[Context, Expression], Lowered]
    ) -> Lowered:
        context = self._context
        if meant := self._legend.get(text.casefold()):
            return lower(context, meant)
        if chosen := _choices(text, type):
            with context.reading(cell.span, ", ".join(f'"{choice}"' for choice in chosen)) as span:
                return lower(context, Choices(span, tuple(Word(span, choice) for choice in chosen)))
        words = text if type.choices else spelled_out(text)
        written = self._parse(words)
        parts = list(walk(written)) if written else []
        is_strange = any(isinstance(part, Name) and context.key(part) not in context.declared for part in parts)
        # "None" in a table may mean no limit, or nothing at all.
        is_doubtful = isinstance(written, Word) and written.text == "none" and lower == self._value
        if not written or is_doubtful or (is_strange and not type.choices):
            raise self._unexplained(cell, text, type, is_key=lower != self._value)
        is_bare = not any(isinstance(part, Name) or (isinstance(part, Quantity) and part.unit) for part in parts)
        with context.reading(cell.span, words, unit if unit and is_bare and type.unit != NUMBER else NUMBER):
            return lower(context, written)

    def _unexplained(self, cell: Printed, text: str, type: Type, *, is_key: bool) -> Abandoned:
        if is_key and STEP.match(text):
            return refuse_step(self._context, cell.span)
        what = f'"{text[:60]}"' if text else "a blank cell"
        message = f"the legend does not say what {what} means"
        likely = nearest(text, type.choices) or next(iter(type.choices), "")
        meaning = f'"{likely}"' if likely else "over 5 to 10" if is_key else "not applicable"
        help = f'add a line such as legend: "{text[:60]}" means {meaning}' + ', or "no rule" for a gap' * (not is_key)
        return self._context.report("bad-table", message, cell.span, help)

    def _parse(self, text: str) -> Expression | None:
        if text not in self._parsed:
            self._parsed[text] = parse_cell(text, self._formal.span.line, self._context.vocabulary_at(self._formal))
        return self._parsed[text]


def _choices(text: str, type: Type) -> list[str]:
    """The choice that a cell names, or those that it lists; or none."""
    known = {tidy(choice).casefold(): choice for choice in type.choices}
    words = text.replace(";", ",").replace('"', "'").casefold()
    parts = [words] if words in known else BETWEEN_CHOICES.split(words)
    return [known[part] for part in parts] if known.keys() >= set(parts) else []

"""Joins a table for each list to the table of sites, and decides the sites that have items."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from ordc.base.diagnostics import Diagnostic, FactError
from ordc.base.words import counted, did_you_mean, listed
from ordc.graph.given import Facts, Item
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.outputs.batch.cells import TYPED_MARK
from ordc.outputs.batch.columns import as_text
from ordc.outputs.batch.engine import Batch
from ordc.outputs.batch.list_columns import Row
from ordc.outputs.batch.one_row import Answer, answer
from ordc.outputs.batch.tables.grid import Chunk
from ordc.run.facts.items import MAX_ITEMS

Place = tuple[str, ...]
"""A site's key, and then the name of each item on the way in."""

_PLAIN_NAMES = ("name", "id")


def list_named(program: Program, words: str) -> str | None:
    """The key of the list that is called so, in the plural or the singular."""
    key = key_of(words)
    return next((each for each in program.lists if key in (each, key_of(program.item_list(each).singular))), None)


def require_list(program: Program, words: str) -> str:
    if key := list_named(program, words):
        return key
    lists = f"its lists are {listed(list(program.lists))}" if program.lists else "it has no list"
    help = did_you_mean(key_of(words), program.lists) or lists
    raise FactError([Diagnostic("unknown-list", f'"{words}" is not a list of {program.id}', help=help)])


@dataclass(slots=True)
class ItemTable:
    """One list's rows, all in memory."""

    level: str
    batch: Batch
    chunk: Chunk
    read: list[Row]
    name_column: str | None = None
    rows: dict[Place, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    """By what they lie within, and then by name."""
    faults: dict[Place, str] = field(default_factory=dict)
    answers: list[Answer] = field(default_factory=list)
    strays: set[int] = field(default_factory=set)
    """The rows that no site has yet claimed."""

    def results(self) -> pl.DataFrame:
        return self.batch.beside(self.chunk.cells, self.batch.frame_of(self.answers))


class Join:
    def __init__(
        self, sites: Batch, cells: Callable[[], Iterable[pl.DataFrame]], items: Mapping[str, Chunk], key: str | None,
        delimiters: Mapping[str, str] | None = None,
    ) -> None:  # fmt: skip
        self._sites, self._program = sites, sites.program
        levels = sorted(items, key=lambda level: len(self._program.nesting(level)))
        self.tables = {level: self._table(level, items[level], (delimiters or {}).get(level, ",")) for level in levels}
        self._key = self._key_column(key)
        keys = Counter(each for frame in cells() for each in _labels(frame[self._key]))
        self._repeated = {each for each, times in keys.items() if times > 1}
        self._astray: dict[str, str] = {}
        """By a site's key, the fault of a row that names the site but none of its items."""
        for table in self.tables.values():
            self._index(table)
        self.without: Counter[str] = Counter()
        """For each list, how many sites or items have no row in it and do not say that they have none."""
        self.members: dict[int, dict[tuple[str, Place], int]] = {}
        """For each site that was last decided and has items, their rows, by list and by the names that lead to them."""

    def decide(self, cells: pl.DataFrame, faults: pl.Series | None = None) -> pl.DataFrame:
        """The columns added to these sites. The items' answers are kept in `tables`."""
        sites, answers, self.members = self._sites, {}, {}
        own = sites.read(cells, faults)
        for at, key in enumerate(_labels(cells[self._key])):
            members: dict[tuple[str, Place], int] = {}
            facts = self._with_items(own[at], "", (key,), members)
            if members and key in self._repeated:
                facts = f'{self._key}: several rows have "{key}", so its items could belong to any of them'
            for (level, _), row in members.items():
                self.tables[level].strays.discard(row)
            if members or key in self._astray:
                self.members[at] = members
                answers[at] = self._answer(self._astray.get(key, facts), members)
        return sites.decide(cells, faults, answers)

    def _answer(self, facts: Facts | str, members: Mapping[tuple[str, Place], int]) -> Answer:
        sites = self._sites
        trace = facts if isinstance(facts, str) else sites.trace(facts)
        found = trace if isinstance(trace, str) else answer(trace, sites.names.outputs, sites.request.form)
        if isinstance(found, str) or isinstance(trace, str):
            for (level, _), row in members.items():
                self.tables[level].answers[row] = found
            return found
        for level, table in self.tables.items():
            for item in trace.at_level(level):
                if item.name:
                    row = members[level, tuple(name for _, name in item.names)]
                    table.answers[row] = answer(item, table.batch.names.outputs, sites.request.form)
        return found

    def _with_items(self, row: Row, level: str, place: Place, members: dict[tuple[str, Place], int]) -> Facts | str:
        """The facts of a site or an item, or the first fault in it or in any item within it."""
        joined: dict[str, tuple[Item, ...]] = {}
        faults = []
        for table in self.tables.values():
            if (self._outer(table.level) or [""])[-1] != level:
                continue
            items = []
            faults += [table.faults[place]] if place in table.faults else []
            for name, at in table.rows.get(place, {}).items():
                members[table.level, (*place[1:], name)] = at
                facts = self._with_items(table.read[at], table.level, (*place, name), members)
                if isinstance(facts, str):
                    faults.append(f"{_called(table, at)}: {facts}")
                else:
                    items.append(Item(name, facts))
            if items:
                joined[table.level] = tuple(items)
            elif place not in table.rows and table.level not in row.counts:
                self.without[table.level] += 1
        return faults[0] if faults else row.with_lists(joined)

    def _outer(self, level: str) -> list[str]:
        """The lists around one that have tables of their own, outermost first."""
        return [each for each in self._program.nesting(level)[:-1] if each in self.tables]

    def _table(self, level: str, chunk: Chunk, delimiter: str) -> ItemTable:
        sites, contents = self._sites, self._program.contents[level]
        request = replace(
            sites.request, outcomes=[key for key in sites.outcomes if key in contents.outcomes], verdict=False
        )
        batch = Batch(self._program, request, chunk.cells.schema, lambda: [chunk.cells], delimiter, is_joined=True)
        headers = {key: column.header for key, column in batch.columns.items()} | batch.lists
        for key, header in headers.items():
            if key not in contents.asked:
                singular = self._program.item_list(level).singular
                message = f'the column "{header}" in the table of {level} is not a fact of each {singular}'
                raise _refusal("bad-column", message, "move it to the table of what it describes")
        return ItemTable(level, batch, chunk, batch.read(chunk.cells, chunk.faults))

    def _key_column(self, asked: str | None) -> str:
        own = self._sites.other_columns
        shared = [each for each in own if all(_column(table, key_of(each)) for table in self.tables.values())]
        if asked and (chosen := [each for each in shared if key_of(each) == key_of(asked)]):
            return chosen[0]
        if asked:
            raise _refusal("no-key", f'not every table has the column "{asked}"', "head it alike in all of them")
        if not shared:
            help = 'give each table a column such as "permit", with the same value for a site and for its items'
            raise _refusal("no-key", "the tables have no column in common that tells whose each item is", help)
        if len(shared) > 1 and shared[0] != own[0]:
            raise _refusal("no-key", f"the tables could be joined on {listed(shared, 'or')}", "choose one with --key")
        return shared[0]

    def _index(self, table: ItemTable) -> None:
        cells, items = table.chunk.cells, self._program.item_list(table.level)
        links = [_column(table, key_of(self._key)) or self._key, *self._links(table)]
        named = _column(table, *_namings(items.singular), *_PLAIN_NAMES, but=links)
        table.name_column = named or self._shared_with_inner(table, links)
        names = _labels(cells[table.name_column]) if table.name_column else [""] * cells.height
        for at, place in enumerate(zip(*(_labels(cells[link]) for link in links), strict=True)):
            blank = next((link for link, label in zip(links, place, strict=True) if not label), None)
            owner = listed([f'{link} "{label}"' for link, label in zip(links, place, strict=True)])
            table.answers.append(f'"{blank}" is blank' if blank else f"no row further out has {owner}")
            table.strays.add(at)
            if len(place) > 1 and place[0] and not self._holds(table, place):
                self._astray.setdefault(place[0], f"{_called(table, at)}: {table.answers[at]}")
            if blank:
                continue
            siblings = table.rows[place]
            name = names[at] or str(len(siblings) + 1)
            if name in siblings:
                table.faults[place] = f'{_called(table, at)}: two are named "{name}"; give each a name of its own'
                name = f"{name}\n{at}"
            if len(siblings) == MAX_ITEMS:
                table.faults[place] = f"{items.name}: a list may have at most {counted(MAX_ITEMS, 'item')}"
            siblings[name] = at

    def _holds(self, table: ItemTable, place: Place) -> bool:
        return place[-1] in self.tables[self._outer(table.level)[-1]].rows.get(place[:-1], ())

    def _links(self, table: ItemTable) -> Iterable[str]:
        """The columns that name the items which this table's lie within."""
        for level in self._program.nesting(table.level)[:-1]:
            outer = self._program.item_list(level)
            own = self.tables[level].name_column if level in self.tables else None
            alike = [key_of(own)] if own and key_of(own) not in _PLAIN_NAMES else []
            header = _column(table, *_namings(outer.singular), *alike)
            if level not in self.tables and (header or outer.assumption != "one"):
                raise _refusal("no-key", f"{table.level} lie within {outer.name}, which have no table", "give one too")
            if level in self.tables and not header:
                message = f"the table of {table.level} does not say which {outer.singular} each row belongs to"
                raise _refusal("no-key", message, f'add a column "{outer.singular}" that holds its name')
            yield from [header] if header else []

    def _shared_with_inner(self, table: ItemTable, links: Sequence[str]) -> str | None:
        """Its first column after the keys, if a table of items within it has that too."""
        first = next((header for header in table.batch.other_columns if header not in links), "")
        inner = (each for each in self.tables.values() if table.level in self._outer(each.level))
        return first if first and any(_column(each, key_of(first)) for each in inner) else None


def _namings(singular: str) -> list[str]:
    return [key_of(f"{singular} {word}") for word in ("", "name", "id", "number", "no")]


def _column(table: ItemTable, *keys: str, but: Sequence[str] = ()) -> str | None:
    headers = {key_of(header): header for header in table.batch.other_columns if header not in but}
    return next((headers[key] for key in keys if key in headers), None)


def _labels(cells: pl.Series) -> list[str]:
    return [(text or "").removeprefix(TYPED_MARK).strip() for text in as_text(cells)]


def _called(table: ItemTable, at: int) -> str:
    return f"{table.level}, row {table.chunk.rows[at]}"


def _refusal(code: str, message: str, help: str) -> FactError:
    return FactError([Diagnostic(code, message, help=help)])

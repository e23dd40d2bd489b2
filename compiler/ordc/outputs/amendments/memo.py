"""An amendment in sentences. The terminal, the page and the Word file all show this."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from pathlib import Path

from ordc.backends.z3.findings import sites_covered
from ordc.backends.z3.report import left_open
from ordc.backends.z3.witness import Witness, of_item
from ordc.base.diagnostics import cite, cite_all
from ordc.base.words import capitalized, counted, listed
from ordc.graph.values import DATE, show
from ordc.outputs.amendments.amendment import Amendment
from ordc.outputs.amendments.changes import MOST_TOLD, Answer, Change
from ordc.outputs.amendments.record import Application, Cell, Record
from ordc.outputs.amendments.wording import Edit, operative_lines
from ordc.text.document.model import Document

_MOST_CITES = 3
_SHORTEST_RUN = 3
_MOST_APPLICATIONS = 200

CAUTION = (
    "A program worked out these effects from the encoded rules, which may differ from the printed words. "
    "Each site is an example, not the only one affected. This is not legal advice."
)


@dataclass(frozen=True, slots=True)
class Shift:
    """One outcome, before and after."""

    name: str
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Item:
    text: str
    shifts: tuple[Shift, ...] = ()
    edit: Edit | None = None


@dataclass(frozen=True, slots=True)
class Part:
    heading: str
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Memo:
    title: str
    notes: tuple[str, ...]
    summary: str
    parts: tuple[Part, ...]


def memo(amendment: Amendment) -> Memo:
    old, new = amendment.old, amendment.new
    parts = [
        Part("In words", tuple(_words(amendment))),
        Part("Citations to correct", tuple(Item(stray.sentence) for stray in amendment.strays)),
        Part("In effect", tuple(_effects(amendment))),
        Part("On the record", tuple(_record(amendment.record)) if amendment.record else ()),
    ]
    was, now = (f"{Path(each.document.path).name} ({each.program.source_hash[:8]})" for each in (old, new))
    notes = (new.program.jurisdiction, f"Compares {was} with {now}.", new.program.notice)
    return Memo(
        f"Amendment to {new.program.title}",
        tuple(filter(None, notes)),
        _summary(amendment),
        tuple(part for part in parts if part.items),
    )


def _summary(amendment: Amendment) -> str:
    effects, kinds = amendment.effects, [edit.kind for edit in amendment.edits]
    counts = [(kinds.count(kind), kind) for kind in ("added", "removed", "reworded", "moved")]
    words = [f"{counted(number, 'provision')} {kind}" for number, kind in counts if number]
    sentences = [f"{listed(words)}." if words else f"No words change{' here' * bool(amendment.reworded_elsewhere)}."]
    if amendment.strays:
        sentences.append(f"{counted(len(amendment.strays), 'citation')} to correct.")
    changed = {change.outcome for change in effects.changes if not change.for_want_of_text}
    if changed:
        total = len({*amendment.old.program.outcomes, *amendment.new.program.outcomes})
        sentences.append(f"{len(changed):,} of {counted(total, 'outcome')} can come out differently.")
    if effects.not_proved:
        sentences.append("Not every effect could be worked out.")
    elif amendment.same_in_effect and effects.unchanged:
        sites = f"all {sites_covered(effects.items)}" if effects.items else "every site"
        if amendment.unencoded or amendment.reworded_elsewhere:
            sentences.append(f"The encoded rules give the same answers for {sites}.")
        elif effects.items:
            sentences.append(f"No outcome changes for {sites_covered(effects.items)}.")
        else:
            sentences.append("It is proved that no outcome changes for any site.")
    elif not changed and not amendment.same_in_effect:
        sentences.append("No outcome changes where both versions can decide, but what they can decide differs.")
    if record := amendment.record:
        sentences.append(f"{record.differing:,} of {counted(record.rows, 'past application')} would differ.")
    if effects.items:
        limit = (
            "Larger sites"
            if amendment.same_in_effect
            else f"Sites with over {counted(effects.items, 'item')} in a list"
        )
        sentences.append(f"{limit} were not tried.")
    if others := amendment.reworded_elsewhere:
        sentences.append(f"The words of {listed(others)}, which it uses, changed, and are not compared.")
    if amendment.unencoded and (amendment.old.program.outcomes or amendment.new.program.outcomes):
        sentences.append(_unencoded(amendment.unencoded))
    return " ".join(sentences)


def _unencoded(edits: Sequence[Edit]) -> str:
    """The last thing that is said, since no proof about the rules can speak for these words."""
    addresses = [edit.latest.address for edit in edits if edit.latest.address]
    where = listed([*["the preamble"] * (len(addresses) < len(edits)), *[_few(addresses)] * bool(addresses)])
    return f"But the words of {where} changed and the encoded rules there did not: check what the new words do."


def _place(address: str) -> str:
    return cite(address) if address else "The preamble, or a heading between sections,"


def _words(amendment: Amendment) -> Iterator[Item]:
    """Neighbours that are only renumbered are told together."""
    places = _places_among_siblings(amendment)
    entries = list(_edits(amendment))

    def run_of(entry: tuple[int, tuple[Edit, Item]]) -> object:
        at, (edit, _) = entry
        if edit.kind != "moved" or edit.reencoded or not (edit.old and edit.new):
            return at
        return edit.old.parent, edit.new.parent, places[0][edit.old.address] - at, places[1][edit.new.address] - at

    for _, group in groupby(enumerate(entries), run_of):
        run = [entry for _, entry in group]
        if len(run) < _SHORTEST_RUN:
            yield from (item for _, item in run)
        else:
            (was, now), (until, to) = (
                [cite(side.address) for side in (edit.old, edit.new) if side] for edit, _ in (run[0], run[-1])
            )
            yield Item(f"{was} through {until} become {now} through {to}.")


def _places_among_siblings(amendment: Amendment) -> list[dict[str, int]]:
    def places(document: Document) -> dict[str, int]:
        counts: defaultdict[str, Iterator[int]] = defaultdict(count)
        return {provision.address: next(counts[provision.parent]) for provision in document.provisions}

    return [places(amendment.old.document), places(amendment.new.document)]


def _edits(amendment: Amendment) -> Iterator[tuple[Edit, Item]]:
    """A provision that is merely carried along with the one above it is not listed."""
    edits, before, after = amendment.edits, amendment.old.uncited, amendment.new.uncited
    moves = {edit.old.address: edit.new.address for edit in edits if edit.old and edit.new and edit.moved}
    for edit in edits:
        old, new = edit.old, edit.new
        if not (old and new):
            yield edit, Item(f"{_place(edit.latest.address)} is {edit.kind}.", edit=edit)
            continue
        carried = moves.get(old.parent) == new.parent and old.marker.text == new.marker.text
        done = [f"becomes {cite(new.address)}"] * (edit.moved and (edit.reworded or edit.reencoded or not carried))
        recited = bool(old.address) and before[old.address] == after[new.address]
        done += ["is reworded in its citations only" if recited else "is reworded"] * edit.reworded
        text = f"{_place(old.address)} {listed(done) or 'keeps its words'}"
        if edit.reworded and not recited and not edit.rules_changed and operative_lines(new):
            text += ", but its encoded rules do not change: check that they still fit"
        elif edit.reencoded:
            text += f", {'and' if edit.reworded else 'but'} its encoded rules change"
        if done or edit.reencoded:
            yield edit, Item(f"{text}.", edit=edit if edit.reworded else None)


def _effects(amendment: Amendment) -> Iterator[Item]:
    effects = amendment.effects
    yield from _by_cause([change for change in effects.changes if not change.for_want_of_text], amendment)
    if undated := [change for change in effects.changes if change.for_want_of_text]:
        names = list(dict.fromkeys(f'"{change.name}"' for change in undated))
        which = listed(names) if len(names) <= _MOST_CITES else counted(len(names), "outcome")
        first = undated[0]
        text = f"On some days only one version holds the text for {which}. For instance, for {first.witness.site()}:"
        yield Item(text, (_shift(first.name, first.old, first.new),))
    yield from (Item(each.sentence) for each in amendment.declarations)
    yield from map(Item, left_open(effects.not_proved))
    if effects.changes and any(edit.moved for edit in amendment.edits):
        yield Item("Each earlier result cites the old numbering.")
    if effects.unchanged and not amendment.same_in_effect:
        sites = "every site that both versions accept" if amendment.declarations else "every site"
        sites += f" with up to {counted(effects.items, 'item')} in each list" if effects.items else ""
        names = [f'"{amendment.new.program.decision(key).name}"' for key in effects.unchanged]
        which = listed(names) if len(names) <= 8 else counted(len(names), "outcome")
        yield Item(f"{'Unchanged' if effects.items else 'Proved unchanged'} for {sites}: {which}.")


def _by_cause(changes: Sequence[Change], amendment: Amendment) -> Iterator[Item]:
    groups: dict[tuple[str, ...], list[Change]] = defaultdict(list)
    for change in changes:
        groups[change.responsible].append(change)
    positions = {edit.latest.address: place for place, edit in enumerate(amendment.provisions)}
    for responsible in sorted(groups, key=lambda addresses: [positions.get(address, -1) for address in addresses]):
        told, rest = groups[responsible][:MOST_TOLD], groups[responsible][MOST_TOLD:]
        for site, shifts in _by_site(told):
            yield Item(f"Because of {_few(responsible)}, for {site.site()}:", tuple(shifts))
        names = {change.outcome: change.name for change in rest if all(change.outcome != each.outcome for each in told)}
        if names:
            more, first = counted(len(names), "more outcome"), "; ".join(list(names.values())[:MOST_TOLD])
            among = ", among them" * (len(names) > MOST_TOLD)
            yield Item(f"Because of {_few(responsible)}, {more} can change{among}: {first}.")


def _by_site(changes: Sequence[Change]) -> list[tuple[Witness, list[Shift]]]:
    """A change whose site only adds facts to another's is told under that site."""
    known: list[tuple[Witness, list[Shift]]] = []
    for change in sorted(changes, key=lambda change: len(change.witness.given)):
        site = change.witness
        within = [each for each in known if site.beyond(each[0]) is not None]
        if not within:
            known.append((site, []))
        base, shifts = (within or known)[-1]
        also = listed([given.clause() for given in site.beyond(base) or ()])
        shifts.append(
            _shift(change.name + of_item(change.item) + (f", if also {also}" if also else ""), change.old, change.new)
        )
    return known


def _few(addresses: Sequence[str]) -> str:
    if len(addresses) <= _MOST_CITES + 1:
        return cite_all(addresses)
    return f"{cite_all(addresses[:_MOST_CITES])} and {len(addresses) - _MOST_CITES} more"


def _shift(name: str, old: Answer | Cell | None, new: Answer | Cell | None) -> Shift:
    return Shift(capitalized(name), _told(old, new), _told(new, old))


def _told(side: Answer | Cell | None, other: Answer | Cell | None) -> str:
    """Of a list, only the items that the other side lacks are spelled out, and likewise any such citations."""
    if not side:
        return "no such outcome"
    words, cites = side.words, side.cites
    if side.items and other and other.items:
        own = listed([f'"{item}"' for item in side.items if item not in other.items])
        words = counted(len(side.items), "item") + (f", including {own}" if own else "")
        cites = tuple(address for address in cites if address not in other.cites) or cites
    elif len(side.items) > _MOST_CITES:
        words = counted(len(side.items), "item")
    return f"{words} ({_few(cites)})" if cites else words


def _record(record: Record) -> Iterator[Item]:
    yield Item(
        f"Of {counted(record.rows, 'application')} in {record.file}, {record.differing:,} "
        f"would come out differently, as of {show(record.as_of, DATE)}."
    )
    yield from map(_application, record.listed[:_MOST_APPLICATIONS])
    if record.differing > _MOST_APPLICATIONS:
        yield Item(f"Only the first {_MOST_APPLICATIONS} are listed here.")
    yield from (Item(f"{capitalized(found.message)}.") for found in record.diagnostics if found.severity == "error")


def _application(application: Application) -> Item:
    name = f"Row {application.row:,}" + (f", {application.label}" if application.label else "")
    if application.error:
        return Item(f"{name}. {application.error}.")
    told = [each for each in application.differences if not each.for_want_of_facts] or application.differences
    if untold := len(application.differences) - len(told):
        name += f" (leaving out {counted(untold, 'outcome')} for which facts are missing)"
    return Item(f"{name}:", tuple(_shift(each.name + of_item(each.item), each.old, each.new) for each in told))

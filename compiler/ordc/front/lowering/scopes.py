"""Lists of addresses, as the provisions that they cover."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.front.linking.layout import Source
from ordc.front.lowering.context import Context
from ordc.front.lowering.reporting import lineage
from ordc.front.syntax.tree import Place, Places, Word
from ordc.text.document import addresses
from ordc.text.document.model import Document, Statement

_ACTED_ON = ("rule", "require", "table", "only", "exempt")


@dataclass(frozen=True, slots=True)
class Scope:
    """Provisions with all below them, less others with all below them. The empty address is the whole source."""

    included: frozenset[str]
    excepted: frozenset[str] = frozenset()
    words: str = ""

    def covers(self, document: Document, address: str) -> bool:
        above = lineage(document, address)
        return not self.included.isdisjoint(above) and self.excepted.isdisjoint(above)

    def overlaps(self, document: Document, other: Scope) -> bool:
        roots = self.included | other.included
        return any(self.covers(document, root) and other.covers(document, root) for root in roots)


def extent(document: Document, address: str) -> range:
    """The places in the document of a provision and all below it."""
    provision = document.by_address.get(address)
    return range(provision.index, provision.reach) if provision else range(len(document.provisions))


def scope(context: Context, written: Places) -> Scope:
    included, excepted = context.each((written.included, written.excepted), roots)
    words = listed([context.cite(address) for address in included])
    words += f", except {listed([cite(address) for address in excepted])}" if excepted else ""
    found = Scope(frozenset(included), frozenset(excepted), words)
    for address in filter(None, included):
        there = context.document.by_address[address].marker.span
        if not context.may_change(written.span, there):
            message = f"{cite(address)} is in {context.layout.at(there).name}, whose rules this source cannot change"
            help = "give this source an outcome of its own, whose rules may use the other's"
            raise context.report("another-source", message, written.span, help)
    for address in excepted:
        if not Scope(found.included).covers(context.document, address):
            message = f"{cite(address)} is excepted from provisions that it is no part of"
            raise context.report("reaches-nothing", message, written.span, 'check the address after "except"')
    return found


def roots(context: Context, places: tuple[Place, ...]) -> list[str]:
    found: list[str] = []

    def add(context: Context, place: Place) -> None:
        first = address_of(context, place.first, found[-1] if found else "")
        last = address_of(context, place.last, first, range_end=True) if place.last else first
        found.extend(_between(context, first, last, place))

    context.each(places, add)
    return list(dict.fromkeys(found))


def address_of(context: Context, written: Word, previous: str = "", range_end: bool = False) -> str:
    if written.text == "this section":
        return addresses.section_of(context.document, context.address)
    source = context.layout.at(written.span)
    if written.text.startswith("this "):
        return source.root
    document, here = source.file.document, context.address.removeprefix(source.prefix)
    if address := addresses.resolve(document, written.text, here, previous.removeprefix(source.prefix), range_end):
        return source.qualified(address)
    if address := _in_another_source(context, source, written):
        return address
    likely = addresses.likely(document, written.text, here)
    help = f"did you mean {cite(likely)}?" if likely else "ordc outline lists every address"
    raise context.report(
        "missing-target", f"there is no provision {written.text}", written.span, help, replacement=likely
    )


def _in_another_source(context: Context, here: Source, written: Word) -> str:
    found = []
    for source in context.layout.seen_from(here):
        text = written.text.replace(f"{source.file.id}:", "", 1)
        if address := addresses.resolve(source.file.document, text, ""):
            found.append((source, address))
    if len(found) > 1:
        message = f"{written.text} is in {listed([source.name for source, _ in found])}"
        help = "write " + listed([f"{source.file.id}:{address}" for source, address in found], "or")
        raise context.report("ambiguous", message, written.span, help)
    return found[0][0].qualified(found[0][1]) if found else ""


def _between(context: Context, first: str, last: str, place: Place) -> Iterator[str]:
    """The provisions that a range covers whole. It may end inside one, unless that one has lines of its own."""
    if first == last:
        yield first
        return
    start, end = context.document.by_address[first], context.document.by_address[last]
    if start.reach > end.index:
        message = f"{cite(last)} does not come after {cite(first)}"
        raise context.report("bad-range", message, place.span, "put the earlier provision first")
    at = start.index
    while at < end.end:
        provision = context.document.provisions[at]
        if not provision.index < end.index < provision.reach:
            yield provision.address
            at = provision.reach
        elif any(isinstance(part, Statement) and part.keyword in _ACTED_ON for part in provision.body):
            message = f"this range ends inside {cite(provision.address)}, whose own lines it may or may not cover"
            raise context.report("bad-range", message, place.span, 'list the provisions, using "except" if need be')
        else:
            at += 1

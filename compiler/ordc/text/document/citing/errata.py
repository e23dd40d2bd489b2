"""`erratum: "printed words" means ADDRESSES`, which acknowledges a faulty citation."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace

from ordc.base.diagnostics import Diagnostic, cite
from ordc.base.words import listed, nearest
from ordc.text.document.addresses import between, children, is_within, likely, resolve, section_of
from ordc.text.document.citing.sections import Sections
from ordc.text.document.citing.targets import Found
from ordc.text.document.headings import NUMBER
from ordc.text.document.model import Document, Provision, Statement
from ordc.text.document.passages import contains, folded

ERRATUM = re.compile(r'erratum: *"(?P<printed> *+[^" ][^"]*)" +means +(?P<meant>.+?)(?: because:.*)?')
JOINER = re.compile(r",? +(to|through|and) +|, +")
_ELSEWHERE = re.compile(rf"(?:§+ *)?(({NUMBER})[\w.()\[\]]*?)\.?")


class _Fault(Exception):
    def __init__(self, message: str, help: str) -> None:
        self.message, self.help = message, help


def apply_errata(document: Document, found: list[Found], sections: Sections) -> list[Diagnostic]:
    """Gives each acknowledged citation its `meant`, and returns the faults in the errata themselves."""
    errata = [statement for statement in document.statements if statement.keyword == "erratum"]
    by_provision: dict[str, dict[str, list[Found]]] = defaultdict(dict)
    for each in found if errata else ():
        by_provision[each.citation.address].setdefault(folded(each.citation.text), []).append(each)
    faults = []
    for erratum in errata:
        try:
            _apply(document, erratum, by_provision[erratum.address], sections)
        except _Fault as fault:
            faults.append(Diagnostic("bad-erratum", fault.message, erratum.span, erratum.address, fault.help))
    return faults


def _apply(document: Document, erratum: Statement, by_text: dict[str, list[Found]], sections: Sections) -> None:
    match = ERRATUM.fullmatch(erratum.text)
    if not match:
        raise _Fault("this erratum cannot be read", 'write it as in: erratum: "§ 12-3A(4)" means 12-3A(2)')
    quoted = folded(match["printed"])
    matching = by_text.get(quoted) or [
        each for text in by_text for each in by_text[text] if _overlaps(each, text, quoted)
    ]
    texts = list({folded(each.citation.text): each.citation.text for each in matching}.values())
    if not matching:
        near = nearest(match["printed"], [each[0].citation.text for each in by_text.values()][:50], 0.5)
        help = f'did you mean "{near}"?' if near else "put it under the provision that prints the citation"
        raise _Fault(f'{cite(erratum.address)} has no citation "{match["printed"]}"', help)
    if len(texts) > 1:
        options = listed([f'"{text}"' for text in texts], "or")
        raise _Fault(f'"{match["printed"]}" fits more than one citation', f"quote one whole: {options}")
    meant = _addresses(document, match["meant"], erratum.address, sections)
    for each in matching:
        if each.citation.meant:
            raise _Fault(f'"{each.citation.text}" already has an erratum', "keep one, and list all that is meant in it")
        each.citation = replace(each.citation, meant=_in_place(each, quoted, meant))


def _overlaps(found: Found, text: str, quoted: str) -> bool:
    """Whether the quoted words are part of the citation, or the citation with words around it."""
    if text not in quoted:
        return contains(text, quoted)
    around = found.passage.text[max(0, found.mention.start - len(quoted)) : found.mention.end + len(quoted)]
    return contains(folded(around), quoted)


def _in_place(found: Found, quoted: str, meant: tuple[str, ...]) -> tuple[str, ...]:
    """An erratum that quotes one entry of a list leaves the others as printed."""
    items = found.mention.items
    if len(items) > 1 and not any(item.ends_range for item in items):
        for item, target in zip(items, found.citation.targets, strict=False):
            if folded(found.passage.text[item.start : item.end]) == quoted:
                return tuple(new for old in found.citation.to for new in (meant if old == target.address else [old]))
    return meant


def _addresses(document: Document, written: str, here: str, sections: Sections) -> tuple[str, ...]:
    wanted, _, excepted = written.partition(" except ")
    addresses = _list(document, wanted.rstrip(","), here, sections)
    for address in _list(document, excepted, here, sections) if excepted else ():
        left_out = document.by_address.get(address)
        addresses = [kept for each in addresses for kept in _without(document, each, left_out)]
    if not addresses:
        raise _Fault("this erratum leaves no provision to cite", 'shorten the list after "except"')
    return tuple(dict.fromkeys(addresses))


def _without(document: Document, address: str, left_out: Provision | None) -> list[str]:
    provision = document.by_address.get(address)
    if not (provision and left_out):
        return [address]
    if is_within(provision, left_out):
        return []
    if is_within(left_out, provision):
        return [kept for each in children(document, provision) for kept in _without(document, each.address, left_out)]
    return [address]


def _list(document: Document, written: str, here: str, sections: Sections) -> list[str]:
    parts = JOINER.split(written)
    addresses: list[str] = []
    for joiner, item in zip([None, *parts[1::2]], parts[::2], strict=True):
        previous, ranged = addresses[-1] if addresses else "", joiner in ("to", "through")
        address = (
            section_of(document, here) if item == "this section" else resolve(document, item, here, previous, ranged)
        )
        if not address:
            elsewhere = _ELSEWHERE.fullmatch(item)
            number = elsewhere[2].rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ") if elsewhere else ""
            if not elsewhere or number in document.by_address or sections.status(number) != "outside":
                near = likely(document, item, here)
                raise _Fault(f'there is no provision "{item}"', f"did you mean {near}?" if near else "give its address")
            address = elsewhere[1]
        if ranged and previous in document.by_address and address in document.by_address:
            first, last = document.by_address[previous], document.by_address[address]
            if last.index < first.index:
                raise _Fault(f"the range from {previous} to {address} runs backwards", "put the earlier one first")
            addresses += [each.address for each in between(document, first, last)]
        addresses.append(address)
    return addresses

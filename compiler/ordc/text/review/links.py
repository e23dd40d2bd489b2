"""The citations that lead to and from one provision."""

from __future__ import annotations

from dataclasses import dataclass

from ordc.base.diagnostics import Diagnostic, SourceError, cite
from ordc.base.files import plain
from ordc.text.document.addresses import ancestors, likely, resolve
from ordc.text.document.citations import Citation, citations
from ordc.text.document.model import Document


@dataclass(frozen=True, slots=True)
class Links:
    address: str
    cited_by: list[Citation]
    """Those that name it or something below it, as printed or as an erratum means them."""
    covered_by: list[Citation]
    """Those that name only a provision above it."""
    cites: list[Citation]
    """Those that stand in it or below it."""


def links(document: Document, written: str) -> Links:
    """A number that the text cites but does not hold is accepted too, since a clerk asks who still cites it."""
    found = citations(document)
    address = resolve(document, written, "") or plain(written).strip("§ .")
    provision = document.by_address.get(address)
    inside = (
        {each.address for each in document.provisions[provision.index : provision.reach]} if provision else {address}
    )
    above = {each.address for each in ancestors(document, address)[1:]}
    cited_by = [each for each in found if not inside.isdisjoint(_named(each))]
    if not provision and not cited_by:
        near = likely(document, written, "")
        help = f"did you mean {cite(near)}?" if near else '"ordc outline" lists the addresses'
        raise SourceError(
            [Diagnostic("unknown-address", f'there is no provision "{written}"', help=help)], document.path
        )
    covered_by = [each for each in found if inside.isdisjoint(_named(each)) and not above.isdisjoint(_named(each))]
    return Links(address, cited_by, covered_by, [each for each in found if each.address in inside])


def _named(citation: Citation) -> tuple[str, ...]:
    return (*citation.to, *citation.meant, *(target.provision for target in citation.targets))

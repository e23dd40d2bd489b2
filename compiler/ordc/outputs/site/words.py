"""An ordinance's words as data: for previews, for search, and for quoting a provision in a result's reasons."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ordc.outputs.site.glossary import Term
from ordc.outputs.site.topics import heading_of
from ordc.outputs.site.volume import Volume
from ordc.text.document.model import Paragraph, Provision


def words_data(volume: Volume) -> dict[str, Any]:
    program = volume.program
    return {
        "id": volume.id,
        "name": volume.name,
        "provisions": [_provision(volume, provision) for provision in volume.document.provisions],
        "terms": [{"name": term.name, "anchor": term.anchor, "text": _meaning(term)} for term in volume.glossary.terms],
        "outcomes": [
            {"label": program.decision(key).label, "href": volume.places.tree(key)} for key in program.outcomes
        ],
    }


def _provision(volume: Volume, provision: Provision) -> dict[str, Any]:
    found = {
        "address": provision.address,
        "href": volume.places.of(provision),
        "marker": provision.marker.text,
        "text": _joined(part.text for part in provision.body if isinstance(part, Paragraph)),
        "end": provision.end,
    }
    extras = {"heading": heading_of(provision), "enacted": volume.official.get(provision.address)}
    return found | {name: words for name, words in extras.items() if words}


def _meaning(term: Term) -> str:
    return _joined(line.text for passage in term.meaning for line in passage.lines)


def _joined(lines: Iterable[str]) -> str:
    """A table's rows read as "1-year, 2.2 inches; 2-year, 2.5 inches"."""
    return " ".join(
        line.replace("| |", ";").strip("| ").replace(" |", ",").replace(" ,", ",") + ";" if line[:1] == "|" else line
        for line in (" ".join(line.split()) for line in lines)
    ).removesuffix(";")

"""An ordinance's words as data: for previews, for search, and for quoting a provision in a result's reasons."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ordc.explain.english import label_of
from ordc.outputs.site.divisions import divided
from ordc.outputs.site.glossary import GlossaryEntry
from ordc.outputs.site.places import named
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
        "explained": [
            {"name": each.name, "anchor": each.anchor, "text": each.text} for each in volume.explanations.all
        ],
        "parts": [
            {"heading": part.heading, "anchor": part.anchor, "text": _joined(each.text for each in part.body)}
            for part in divided(volume).parts()
        ],
        "preamble": _joined(each.text for each in volume.document.preamble if isinstance(each, Paragraph)),
        "outcomes": [
            {"label": label_of(program, program.decision(key)), "href": volume.places.tree(key)}
            for key in program.outcomes
        ],
    }


def _provision(volume: Volume, provision: Provision) -> dict[str, Any]:
    found = {
        "address": provision.address,
        "href": volume.places.of(provision),
        "marker": provision.marker.text,
        "text": _joined(part.text for part in provision.body if isinstance(part, Paragraph)),
        "end": provision.reach,
    }
    extras = {"heading": heading_of(provision), "enacted": volume.official.get(provision.address)}
    extras["cite"] = named(provision.address) if provision.address[:1].islower() else ""
    return found | {name: words for name, words in extras.items() if words}


def _meaning(term: GlossaryEntry) -> str:
    return _joined(line.text for passage in term.meaning for line in passage.lines)


def _joined(lines: Iterable[str]) -> str:
    """A table's rows read as "1-year, 2.2 inches; 2-year, 2.5 inches"."""
    return " ".join(
        line.replace("| |", ";").strip("| ").replace(" |", ",").replace(" ,", ",") + ";" if line[:1] == "|" else line
        for line in (" ".join(line.split()) for line in lines)
    ).removesuffix(";")

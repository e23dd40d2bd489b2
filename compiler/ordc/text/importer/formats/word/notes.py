"""Footnotes and endnotes, and the marks that Word counts for them."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from ordc.text.importer.counters import counted_as
from ordc.text.importer.formats.glyphs import raised
from ordc.text.importer.formats.word.package import Package, W, number_in, value_of

NOTE_REFERENCES = {W + "footnoteReference": "footnote", W + "endnoteReference": "endnote"}

_USUAL_FORMS = {"footnote": "decimal", "endnote": "lowerRoman"}


class Notes:
    def __init__(self, package: Package, main: Element) -> None:
        self._notes: dict[tuple[str, str | None], Element] = {}
        self._forms, self._counts = dict(_USUAL_FORMS), {}
        for kind in _USUAL_FORMS:
            part = package.xml(f"word/{kind}s.xml")
            self._notes |= {(kind, note.get(W + "id")): note for note in (() if part is None else part)}
            settings = None if part is None else next(main.iter(f"{W}{kind}Pr"), None)
            self._forms[kind] = value_of(settings, "numFmt") or self._forms[kind]
            self._counts[kind] = number_in(settings, "numStart", 1)

    def take(self, reference: Element) -> tuple[str, Element | None]:
        """A note's mark and its content, which are given once."""
        kind = NOTE_REFERENCES[reference.tag]
        note = self._notes.pop((kind, reference.get(W + "id")), None)
        if note is None or reference.get(W + "customMarkFollows") in ("1", "true", "on"):
            return "", note
        self._counts[kind] += 1
        return "".join(map(raised, counted_as(self._counts[kind] - 1, self._forms[kind]))), note

    def words(self, reference: Element) -> str:
        note = self._notes.get((NOTE_REFERENCES[reference.tag], reference.get(W + "id")), Element(""))
        return " ".join("".join(paragraph.itertext()) for paragraph in note.iter(W + "p"))

"""The printed words as an Akoma Ntoso 3.0 act."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from ordc.base import xml
from ordc.base.words import printable
from ordc.base.xml import Element, add, serialized
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.outputs.export.printed import Block, Printed, Runs, Table
from ordc.text.document.model import Division, Document, Provision

NAMESPACE = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"

_LEVELS = (
    ("section", "sec"), ("subsection", "subsec"), ("paragraph", "para"), ("subparagraph", "subpara"),
    ("clause", "cl"), ("subclause", "subcl"), ("level", "lvl"),
)  # fmt: skip
"""Each depth's element and its name in an id. The last serves for all below."""
_DIVISIONS = ("title", "subtitle", "chapter", "subchapter", "article", "division", "subdivision", "part", "subpart")
_DIVISION = re.compile(r"(?P<num>(?P<word>\w+) (?P<number>[\w.-]*\w)[.:]?)[ –—-]*(?P<heading>.*)")
_NO_DATE = "9999-01-01"


def as_akn(document: Document, program: Program) -> bytes:
    root = xml.document("akomaNtoso", NAMESPACE)
    act = add(root, "act", name="ordinance")
    writer = _Writer(document, program, _add_meta(act, program))
    preface = add(act, "preface")
    for tag, words in (
        ("docTitle", program.title),
        ("docJurisdiction", program.jurisdiction),
        ("remark", program.notice),
    ):
        if words:
            add(_paragraph(preface), tag, words)
    writer.add_text(act)
    return serialized(root)


def _add_meta(act: Element, program: Program) -> Element:
    meta = add(act, "meta")
    identification = add(meta, "identification", source="#ordc")
    day = program.effective.isoformat() if program.effective else _NO_DATE
    work = f"/akn/us/act/ordinance/{day}/{program.id}"
    for level, uri, ending, author in (
        ("Work", work, "", "#enactor"),
        ("Expression", f"{work}/eng@", "", "#enactor"),
        ("Manifestation", f"{work}/eng@", ".xml", "#ordc"),
    ):
        entry = add(identification, f"FRBR{level}")
        add(entry, "FRBRthis", value=f"{uri}/!main{ending}")
        add(entry, "FRBRuri", value=uri + ending)
        if level == "Manifestation":
            add(entry, "FRBRalias", name="source hash", value=program.source_hash)
        add(entry, "FRBRdate", date=day, name="effective" if program.effective else "unknown")
        add(entry, "FRBRauthor", href=author)
    add(identification[0], "FRBRcountry", value="us")
    add(identification[1], "FRBRlanguage", language="eng")
    references = add(meta, "references", source="#ordc")
    for id, name in (("enactor", program.jurisdiction or "Unknown"), ("ordc", "ordc")):
        add(references, "TLCOrganization", eId=id, href=f"/ontology/organization/{key_of(name)}", showAs=name)
    return meta


def _paragraph(parent: Element) -> Element:
    """One with text, however empty, is never indented within, which would add spaces to its words."""
    paragraph = add(parent, "p")
    paragraph.text = ""
    return paragraph


class _Writer:
    def __init__(self, document: Document, program: Program, meta: Element) -> None:
        self._document, self._printed, self._meta = document, Printed(document, program), meta
        self._taken: Counter[str] = Counter()
        self._ids: list[str] = []
        above: list[str] = []
        for provision in document.provisions:
            own = self._id([*above[: provision.depth][-1:], _level(provision)[1]], provision.marker.text)
            above[provision.depth :] = [own]
            self._ids.append(own)

    def add_text(self, act: Element) -> None:
        document = self._document
        if preamble := list(self._printed.blocks(document.preamble)):
            self._add_blocks(add(act, "preamble"), preamble)
        body = add(act, "body")
        opened = {"": body}
        for section in (provision for provision in document.provisions if not provision.depth):
            for division in (division for division in document.divisions if division.before == section.index):
                self._open_division(opened, division)
            self._add_provision([*opened.values()][-1], section)
        if not document.provisions:
            add(body, "hcontainer", name="empty")

    def _open_division(self, opened: dict[str, Element], division: Division) -> None:
        """A chapter closes the chapter before it and all within; a kind that is not yet open goes inside."""
        heading = _DIVISION.fullmatch(division.heading.text)
        word = heading["word"].lower() if heading else "part"
        while word in opened:
            opened.popitem()
        parent = [*opened.values()][-1]
        id = self._id([*filter(None, [parent.get("eId")]), word], heading["number"] if heading else "nn")
        element = add(parent, word, eId=id) if word in _DIVISIONS else add(parent, "hcontainer", eId=id, name=word)
        if heading:
            add(element, "num", heading["num"])
        if title := heading["heading"] if heading else division.heading.text:
            add(element, "heading", title)
        if blocks := list(self._printed.blocks(division.body)):
            self._add_blocks(add(element, "intro"), blocks)
        opened[word] = element

    def _add_provision(self, parent: Element, provision: Provision) -> None:
        element = add(parent, _level(provision)[0], eId=self._ids[provision.index])
        add(element, "num", provision.marker.text if provision.depth else self._printed.label(provision))
        if provision.heading:
            self._write(add(element, "heading"), self._printed.runs([provision.heading]))
        contents = self._printed.contents(provision)
        groups = [list(group) for _, group in groupby(contents, lambda content: isinstance(content, Provision))]
        for place, group in enumerate(groups):
            if blocks := [content for content in group if not isinstance(content, Provision)]:
                self._add_blocks(_holder(element, place, len(groups)), blocks)
            for child in (content for content in group if isinstance(content, Provision)):
                self._add_provision(element, child)

    def _add_blocks(self, parent: Element, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if isinstance(block, Table):
                table = add(parent, "table")
                if block.caption:
                    table.set("status", "editorial")
                    add(table, "caption", block.caption)
                for place, cells in enumerate(block.rows):
                    row = add(table, "tr")
                    for cell in cells:
                        self._write(_paragraph(add(row, "td" if place else "th")), cell)
            else:
                self._write(add(_paragraph(parent), "b") if block.is_term else _paragraph(parent), block.runs)

    def _write(self, element: Element, runs: Runs) -> None:
        element.text = ""
        for run in runs:
            if run.target:
                add(element, "ref", run.text, href=f"#{self._ids[self._document.by_address[run.target].index]}")
            elif len(element):
                element[-1].tail = (element[-1].tail or "") + printable(run.text)
            else:
                element.text += printable(run.text)
            if run.note:
                add(element, "noteRef", href=f"#{self._note(run.note)}", marker="*")

    def _note(self, words: str) -> str:
        """An editor's note, which stands in the metadata because it is no part of the law."""
        notes = self._meta.find("notes")
        notes = add(self._meta, "notes", source="#ordc") if notes is None else notes
        id = f"note_{len(notes) + 1}"
        add(add(notes, "note", eId=id), "p", words)
        return id

    def _id(self, path: list[str], marker: str) -> str:
        id = f"{'__'.join(path)}_{re.sub(r'[^A-Za-z0-9.-]', '', marker).strip('.')}"
        self._taken[id] += 1
        return id if self._taken[id] == 1 else f"{id}_{self._taken[id]}"


def _level(provision: Provision) -> tuple[str, str]:
    return _LEVELS[min(provision.depth, len(_LEVELS) - 1)]


def _holder(provision: Element, place: int, groups: int) -> Element:
    """The element for words that stand alone, or before, after or between the provisions below."""
    if groups == 1:
        return add(provision, "content")
    if place in (0, groups - 1):
        return add(provision, "wrapUp" if place else "intro")
    return add(add(provision, "hcontainer", name="continuation"), "content")

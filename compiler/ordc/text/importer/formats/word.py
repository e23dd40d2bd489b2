"""Word files, read as they print with every tracked change accepted."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NoReturn

from lxml import etree

from ordc.base.words import counted
from ordc.text.importer.blocks import Block, Kind, Ledger, raised, tidy
from ordc.text.importer.formats.counters import Numbering, Styles, W, number_in, value_of
from ordc.text.importer.formats.grids import MAX_SPAN, Cell, table_blocks
from ordc.text.importer.verify import require_kept
from ordc.text.importer.wraps import settle_wraps

MAX_UNPACKED_BYTES = 200 * 1024 * 1024
MAX_ELEMENTS = 5_000_000

_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_TEXTS = (W + "t", W + "delText", "{http://schemas.openxmlformats.org/officeDocument/2006/math}t")
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_DELETED = (W + "del", W + "moveFrom")
_MARGINS = re.compile(r"word/(header|footer|comments)\d*\.xml")
_TWIPS_IN_CHARACTER = 120


def read_word(data: bytes, ledger: Ledger) -> list[Block]:
    ledger.unit = "paragraph"
    parts = _parts(data, ledger)
    main = next((part for name, part in parts.items() if re.fullmatch(r"word/document\d*\.xml", name)), None)
    if main is None:
        message = f"{ledger.path} is a zip archive or another program's file, not a Word document"
        ledger.refuse("unsupported-file", message, "unpack it, or save it as .docx")
    etree.strip_elements(main, _FALLBACK)
    styles = Styles(parts.get("word/styles.xml"))
    notes = {
        (kind, note.get(W + "id")): note
        for kind in ("footnote", "endnote")
        for note in parts.get(f"word/{kind}s.xml", ())
    }
    total = sum(1 for _ in main.iter(W + "p"))
    body = _Body(ledger, styles, Numbering(parts.get("word/numbering.xml"), styles), notes, total)
    blocks = list(body.blocks(main))
    require_kept(_words(main), blocks, ledger)
    for name, part in parts.items():
        if margin := _MARGINS.fullmatch(name):
            for paragraph in part.iter(W + "p"):
                ledger.put_aside(
                    0, "comments" if margin[1] == "comments" else "page headers and footers", _words(paragraph)
                )
    if changes := sum(1 for _ in main.iter(W + "ins", W + "moveTo", *_DELETED)):
        ledger.guess(0, f"the file has {counted(changes, 'tracked change')}, read as accepted")
    return settle_wraps(blocks)


def _parts(data: bytes, ledger: Ledger) -> dict[str, Any]:
    """The parts of the file that hold words or numbering, parsed."""

    def too_large() -> NoReturn:
        message = f"{ledger.path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB"
        ledger.refuse("too-large", f"{message} or {MAX_ELEMENTS:,} elements", "split it into smaller files")

    wanted = re.compile(rf"{_MARGINS.pattern}|word/(document\d*|styles|numbering|footnotes|endnotes)\.xml")
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = archive.infolist()
            if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
                too_large()
            if any(entry.flag_bits & 1 for entry in entries):
                ledger.refuse("encrypted-file", f"{ledger.path} is encrypted", "save a copy without the password")
            if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
                raise ValueError("Word never packs a file this way")
            # Reading no more than the declared size defeats an archive that lies about it.
            xml = {e.filename: archive.open(e).read(e.file_size) for e in entries if wanted.fullmatch(e.filename)}
        if sum(part.count(b"<") - part.count(b"</") for part in xml.values()) > MAX_ELEMENTS:
            too_large()
        if any(b"<!DOCTYPE" in part for part in xml.values()):
            raise ValueError("Word never writes a document type")
        return {name: etree.fromstring(part.replace(_STRICT, W[1:-1].encode()), parser) for name, part in xml.items()}
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        EOFError,
        OSError,
        ValueError,
        NotImplementedError,
    ) as cause:
        if "depth" in str(cause):
            ledger.refuse("too-deep", f"{ledger.path} nests its tables or boxes too deeply", "save it as plain text")
        ledger.refuse("corrupt-file", f"{ledger.path} is damaged", "download it again, or open it in Word and save it")


def _words(element: Any) -> str:
    return "".join(text.text or "" for text in element.iter(*_TEXTS))


@dataclass(slots=True)
class _Body:
    ledger: Ledger
    styles: Styles
    numbering: Numbering
    notes: dict[tuple[str, str], Any]
    paragraphs: int
    line: int = 0
    notes_seen: int = 0
    carried: str = ""
    """The words of a paragraph whose end was deleted, which run into the next."""
    attached: list[Block] = field(default_factory=list)
    """The footnotes and text boxes of the paragraph being read."""

    def blocks(self, parent: Any) -> Iterator[Block]:
        for child in parent:
            if child.tag == W + "p":
                yield from self.paragraph(child)
            elif child.tag == W + "tbl":
                yield from table_blocks([self.cells(row) for row in _within(child, W + "tr")])
            else:
                yield from self.blocks(child)
        if self.carried and parent.tag in (W + "body", W + "tc", W + "txbxContent"):
            yield Block(self.line, tidy(self.carried))
            self.carried = ""

    def cells(self, row: Any) -> list[Cell]:
        if row.find(f"{W}trPr/{W}del") is not None:
            self.ledger.put_aside(self.line + 1, "tracked deletions", " ".join(map(_words, row.iter(W + "p"))))
            return []
        cells: list[Cell] = []
        for cell in _within(row, W + "tc"):
            span = min(number_in(cell.find(W + "tcPr"), "gridSpan", 1), MAX_SPAN)
            cells += [list(self.blocks(cell)), *([] for _ in range(span - 1))]
        return cells

    def paragraph(self, paragraph: Any) -> Iterator[Block]:
        self.line += 1
        self.ledger.progress(self.line / self.paragraphs)
        line, properties = self.line, paragraph.find(W + "pPr")
        carried, self.carried = self.carried, ""
        text = carried + "".join(self.runs(paragraph))
        attached, self.attached = self.attached, []
        style = self.styles.of(properties)
        if properties is not None and any(properties.find(f"{W}rPr/{tag}") is not None for tag in _DELETED):
            self.carried = text if text.strip() else ""
        elif style.name.startswith("toc "):
            self.ledger.put_aside(line, "table of contents", text)
        else:
            number, list_indent = self.numbering.next(style)
            indent = (list_indent if style.indent is None else style.indent) // _TWIPS_IN_CHARACTER
            indent += len(text[: len(text) - len(text.lstrip())].expandtabs(6))
            kind: Kind = "heading" if style.is_heading else "text"
            lines = f"{number}\t{text}".split("\n")
            for index, words in enumerate(filter(None, map(tidy, [" ".join(lines)] if style.is_heading else lines))):
                yield Block(line, words, kind, indent, wrapped=index > 0, style=style.name)
        yield from attached

    def runs(self, parent: Any) -> Iterator[str]:
        for child in parent:
            tag = child.tag
            if tag in _TEXTS:
                yield child.text or ""
            elif tag in _CHARACTERS:
                yield _CHARACTERS[tag]
            elif tag in _DELETED:
                self.ledger.put_aside(self.line, "tracked deletions", _words(child))
            elif tag == W + "r":
                yield self.run(child)
            elif tag == W + "sym":
                yield _symbol(child.get(W + "char", ""))
            elif tag in (W + "footnoteReference", W + "endnoteReference"):
                yield self.note(tag[len(W) : -len("Reference")], child.get(W + "id"))
            elif tag == W + "txbxContent":
                earlier, self.attached = self.attached, []
                self.attached = earlier + list(self.blocks(child))
            elif tag not in (W + "pPr", W + "rPr"):
                yield from self.runs(child)

    def run(self, run: Any) -> str:
        text = "".join(self.runs(run))
        if (properties := run.find(W + "rPr")) is None:
            return text
        for switch, reason in (("strike", "struck out"), ("dstrike", "struck out"), ("vanish", "hidden text")):
            if value_of(properties, switch, "on") not in (None, "0", "false", "off"):
                self.ledger.put_aside(self.line, reason, text)
                return ""
        return raised(text) if value_of(properties, "vertAlign") == "superscript" else text

    def note(self, kind: str, id: str) -> str:
        """Put a footnote's words after this paragraph, and give its mark."""
        if (note := self.notes.pop((kind, id), None)) is None:
            return ""
        self.notes_seen += 1
        mark = raised(str(self.notes_seen))
        words = " ".join("".join(self.runs(paragraph)) for paragraph in _within(note, W + "p"))
        self.attached.append(Block(self.line, tidy(f"{mark} {words}"), "note"))
        return mark


def _within(parent: Any, tag: str) -> Iterator[Any]:
    """The nearest elements with this tag, through whatever wraps them."""
    for child in parent:
        if child.tag == tag:
            yield child
        else:
            yield from _within(child, tag)


def _symbol(code: str) -> str:
    known = {"F0A3": "≤", "F0B3": "≥", "F0B1": "±", "F0B0": "°", "F0B4": "×", "F0B7": "•", "00A7": "§"}
    return known.get(code.upper(), "�")

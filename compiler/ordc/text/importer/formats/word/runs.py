"""What one paragraph of a Word file prints."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Protocol
from xml.etree.ElementTree import Element

from ordc.text.importer.blocks import Block, Ledger, quoted, tidy
from ordc.text.importer.formats.equations import M, beside, from_word
from ordc.text.importer.formats.glyphs import UNKNOWN, is_symbolic, lowered, raised, read_symbols
from ordc.text.importer.formats.word.fields import Field, Fields
from ordc.text.importer.formats.word.notes import NOTE_REFERENCES, Notes
from ordc.text.importer.formats.word.package import W, child
from ordc.text.importer.formats.word.styles import Look, Style, Styles

DELETED = (W + "del", W + "moveFrom")

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_TEXTS = (W + "t", W + "delText", M + "t", _A + "t")
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_PICTURES = {
    "{http://schemas.openxmlformats.org/drawingml/2006/picture}pic": "a picture",
    "{urn:schemas-microsoft-com:vml}imagedata": "a picture",
    "{http://schemas.openxmlformats.org/drawingml/2006/chart}chart": "a chart",
    "{http://schemas.openxmlformats.org/drawingml/2006/diagram}relIds": "a diagram",
    "{urn:schemas-microsoft-com:vml}textpath": "a piece of WordArt",
    W + "object": "an embedded object, such as an equation or a spreadsheet,",
    W + "subDoc": "a link to another document",
    W + "contentPart": "a piece of handwriting",
    **{W + part + form: "today's date" for part in ("day", "month", "year") for form in ("Short", "Long")},
}
_RUBY = ("rubyBase", "rt")
_LONGEST_SCRIPT = 4


def words_in(element: Element) -> str:
    return "".join(each.text or "" for each in element.iter() if each.tag in _TEXTS)


class Surroundings(Protocol):
    """What a paragraph needs of the body that holds it."""

    ledger: Ledger
    styles: Styles
    fields: Fields
    notes: Notes
    open_fields: list[Field]
    table_style: str | None
    tables: int
    line: int

    def blocks(self, parent: Element) -> Iterator[Block]: ...

    def note(self, reference: Element) -> tuple[str, list[Block]]: ...


class Runs:
    def __init__(self, body: Surroundings, style: Style, paragraph: Element) -> None:
        self._body, self._ledger, self._style, self._line = body, body.ledger, style, body.line
        self._words: list[str] = []
        self._baseline: int | None = None
        self._apart = 0
        """How many pieces of the words there were when the last equation or field ended."""
        self.attached: list[Block] = []
        """Its footnotes and text boxes."""
        self._read(paragraph, Look())
        self.text = "".join(self._words)

    def _read(self, parent: Element, look: Look) -> None:
        for each in parent:
            tag = each.tag
            if tag in _TEXTS:
                self._add(self._glyphs(each.text or "", look), look)
            elif tag == W + "r":
                self._read(each, self._look(each))
            elif tag in _CHARACTERS:
                self._add(_CHARACTERS[tag], look)
            elif tag not in (W + "pPr", W + "rPr"):
                self._read_other(each, look)

    def _read_other(self, element: Element, look: Look) -> None:
        tag, fields = element.tag, self._body.open_fields
        if tag in DELETED:
            self._leave_out(element, "tracked deletions")
        elif tag == W + "sym":
            code = element.get(W + "char", "")
            character = chr(int(code, 16)) if re.fullmatch("(?i)[0-9a-cf][0-9a-f]{1,3}", code) else UNKNOWN
            font = element.get(W + "font", "Symbol")
            self._add(self._symbols(character, font) if is_symbolic(font) or character >= "\uf000" else character, look)
        elif tag == W + "fldChar":
            self._field_mark(element.get(W + "fldCharType"), Field(form=child(element, "ffData")), look)
        elif tag == W + "instrText" and fields:
            fields[-1].code += element.text or ""
        elif tag == W + "fldSimple":
            self._field_mark("begin", Field(element.get(W + "instr", ""), in_result=True), look)
            self._read(element, look)
            self._field_mark("end", Field(), self._look(element))
        elif tag in (M + "oMath", M + "oMathPara"):
            self._add_apart(self._equation(element), Look())
        elif look.left_out:
            self._leave_out(element, look.left_out)
        elif tag == W + "ruby":
            base, above = (words_in(part) if (part := child(element, name)) is not None else "" for name in _RUBY)
            self._add(f"{base} ({above})", look)
        elif tag == _A + "p":
            self.attached += [Block(self._line, words) for words in [tidy(words_in(element))] if words]
        elif tag in NOTE_REFERENCES:
            mark, notes = self._body.note(element)
            self._words.append(mark)
            self.attached += notes
        elif tag == W + "txbxContent":
            self.attached += self._body.blocks(element)
        elif tag in _PICTURES:
            self._ledger.cannot_read(self._line, f"{_PICTURES[tag]} was not read, nor any words in it")
            self._ledger.put_aside(self._line, "pictures", words_in(element))
        else:
            self._read(element, look)

    def _leave_out(self, element: Element, reason: str) -> None:
        notes = (self._body.notes.words(each) for each in element.iter() if each.tag in NOTE_REFERENCES)
        self._ledger.put_aside(self._line, reason, " ".join([words_in(element), *notes]))

    def _glyphs(self, text: str, look: Look) -> str:
        if look.is_faint and text.strip() and not (look.left_out or self._body.tables or self._style.is_heading):
            self._ledger.guess(self._line, f"{quoted(text)} is set in white, and may not be meant as law; it is kept")
        if is_symbolic(look.font) or is_symbolic(look.wide_font):
            # Where one of the two fonts has symbols, the codes from U+F000 on are of that one.
            private = look.font if is_symbolic(look.font) else look.wide_font
            fonts = groupby(text, lambda c: look.font if c.isascii() else private if c >= "\uf000" else look.wide_font)
            return "".join(self._symbols("".join(run), f) if is_symbolic(f) else "".join(run) for f, run in fonts)
        if look.capitals and not look.left_out:
            self._ledger.stand_ins.append(text)
            return text.upper()
        return text

    def _add_apart(self, text: str, look: Look) -> None:
        self._add(beside("".join(self._words[-1:]), text), look)
        self._apart = len(self._words)

    def _look(self, run: Element) -> Look:
        return self._body.styles.look(self._body.table_style, self._style, child(run, "rPr"))

    def _symbols(self, text: str, font: str) -> str:
        return read_symbols(text, font, self._line, self._ledger)

    def _add(self, text: str, look: Look) -> None:
        for field in reversed(self._body.open_fields):
            if not field.in_result:
                field.code += text
                self._ledger.stand_ins.append(text)
                return
            field.has_printed = field.has_printed or bool(text)
        if reason := look.left_out:
            self._ledger.put_aside(self._line, reason, text)
        elif text:
            text = self._placed(text, look)
            self._words.append(beside(self._words[-1], text) if 0 < self._apart == len(self._words) else text)

    def _placed(self, text: str, look: Look) -> str:
        """A few characters that are moved off the line are a superscript or a subscript in all but name."""
        shift = 0 if self._baseline is None or len(text.strip()) > _LONGEST_SCRIPT else look.position - self._baseline
        if look.script == "superscript" or (shift >= 4 and look.position > 0):
            return raised(text)
        is_joined = bool(self._words) and not (self._words[-1][-1:].isspace() or text[0].isspace())
        if look.script == "subscript" or (shift <= -2 and look.position < 0 and is_joined):
            return lowered(text)
        self._baseline = look.position
        return text

    def _field_mark(self, kind: str | None, fresh: Field, look: Look) -> None:
        fields = self._body.open_fields
        if kind == "begin":
            fields.append(fresh)
        elif kind == "separate" and fields:
            fields[-1].in_result = True
        elif fields:
            field = fields.pop()
            if look.hidden or (field.has_printed and field.name != "SEQ"):
                return
            printed = self._body.fields.printed(field, self._style)
            if printed is None:
                self._ledger.cannot_read(self._line, f"the field {quoted(field.code)} holds no result to read")
            elif not field.has_printed:
                is_number = not "".join(self._words).strip() and field.name.startswith(("AUTONUM", "LISTNUM"))
                self._add_apart(printed + " " * is_number, look)

    def _equation(self, equation: Element) -> str:
        deleted = {run for tag in DELETED for change in equation.iter(tag) for run in change.iter()}
        runs = {}
        for run in (each for each in equation.iter() if each.tag in (M + "r", W + "r")):
            is_deleted = run in deleted or any(each in deleted for each in run)
            if reason := "tracked deletions" if is_deleted else self._look(run).left_out:
                self._ledger.put_aside(self._line, reason, words_in(run))
            runs[run] = "" if reason else words_in(run)
        self._ledger.stand_ins += map(words_in, equation.iter(M + "phant"))
        return from_word(equation, runs)

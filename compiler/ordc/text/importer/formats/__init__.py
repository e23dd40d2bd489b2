"""One reader for each kind of file. The content tells the kind; the name only tells Markdown from text."""

from __future__ import annotations

import re
from pathlib import Path

from ordc.base.diagnostics import SourceError
from ordc.base.files import decode, read_bytes
from ordc.text.importer.blocks import Block, Ledger

_SAVE_AS_WORD = "open it in Word and save it as .docx"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF8")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|div|p|h[1-6]|meta)(?:\b|\s)", re.I)
_MARKDOWN = re.compile(r"^#{1,6} +\S", re.M)


def read_blocks(path: Path, ledger: Ledger) -> list[Block]:
    data = read_bytes(path, SourceError)
    suffix = path.suffix.lower()
    if b"%PDF-" in data[: 1024 if suffix == ".pdf" else 5]:
        from ordc.text.importer.formats.pdf import read_pdf

        return read_pdf(data, ledger)
    if data.startswith(b"PK\x03\x04"):
        from ordc.text.importer.formats.word import read_word

        return read_word(data, ledger)
    _refuse_other_formats(data, ledger)
    text = decode(data)
    if suffix in (".html", ".htm", ".xhtml") or _HTML.match(text):
        from ordc.text.importer.formats.html import read_html

        return read_html(_as_text(text, ledger), ledger)
    if suffix in (".pdf", ".docx") and data:
        kind = "PDF" if suffix == ".pdf" else "Word"
        ledger.refuse("corrupt-file", f"{path} is damaged, or is not a {kind} file", "download or save it again")
    if suffix in (".md", ".markdown") or (suffix != ".txt" and _MARKDOWN.search(text)):
        from ordc.text.importer.formats.markdown import read_markdown

        return read_markdown(_as_text(text, ledger), ledger)
    from ordc.text.importer.formats.text import read_plain

    return read_plain(_as_text(text, ledger), ledger)


def _refuse_other_formats(data: bytes, ledger: Ledger) -> None:
    path = ledger.path
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            ledger.refuse("encrypted-file", f"{path} is encrypted with a password", "save a copy without the password")
        ledger.refuse("unsupported-file", f"{path} is in Word's old .doc format, or another like it", _SAVE_AS_WORD)
    if data.startswith(b"{\\rtf"):
        ledger.refuse("unsupported-file", f"{path} is in Rich Text Format", _SAVE_AS_WORD)
    if data.startswith(_PICTURES):
        ledger.refuse("no-text", f"{path} is a picture, with no text to read", "run it through OCR, and import that")


def _as_text(text: str, ledger: Ledger) -> str:
    if "\0" in text:
        help = "give a text, Markdown, HTML, Word or PDF file"
        ledger.refuse("not-text", f"{ledger.path} is not a document that can be read", help)
    if (at := text.find("\ufffd")) >= 0:
        ledger.guess(
            text.count("\n", 0, at) + 1, "some characters, the first of them here, were unreadable and show as �"
        )
    return text

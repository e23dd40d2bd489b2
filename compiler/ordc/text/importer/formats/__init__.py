"""One reader for each kind of file. The content tells the kind; the name only tells Markdown from text."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

from ordc.base.decoding import decode
from ordc.base.diagnostics import SourceError
from ordc.text.importer.blocks import Block, Ledger
from ordc.text.importer.pages import strip_pages
from ordc.text.importer.styled import is_stated
from ordc.text.importer.wraps import settle_wraps

_SAVE_AS_WORD = "open it in Word and save it as .docx"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF8")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|div|p|h[1-6]|meta)(?:\b|\s)", re.I
)
_DEEPEST_EMBEDDING = 3
_MARKDOWN = re.compile(r"^#{1,6} +\S", re.M)


def read_blocks(data: bytes, suffix: str, ledger: Ledger) -> list[Block]:
    if b"%PDF-" in data[: 1024 if suffix == ".pdf" else 5]:
        from ordc.text.importer.formats.pdf import read_pdf

        return read_pdf(data, ledger)
    if data.startswith(b"PK\x03\x04"):
        from ordc.text.importer.formats.word import word_blocks

        blocks = word_blocks(data, ledger, _embedded_blocks)
        # A file that was converted from a PDF has the heads of its pages among its paragraphs.
        is_exported = any(is_stated(block.style) for block in blocks)
        return settle_wraps(blocks if is_exported else strip_pages([blocks], ledger, numbers_lines=False))
    _refuse_other_formats(data, ledger)
    is_page = suffix in (".html", ".htm", ".xhtml") or bool(_HTML.match(data))
    if suffix in (".pdf", ".docx") and data and not is_page:
        message = f"{ledger.path} is damaged, or is not a {'PDF' if suffix == '.pdf' else 'Word'} file"
        ledger.refuse("corrupt-file", message, "download or save it again")
    text = decode(data, Path(ledger.path), SourceError, html=is_page)
    if is_page or _HTML.match(text[:500].encode()):
        from ordc.text.importer.formats.html import html_blocks

        return settle_wraps(html_blocks(_as_text(text, ledger), ledger))
    if suffix in (".md", ".markdown") or (suffix != ".txt" and _MARKDOWN.search(text)):
        from ordc.text.importer.formats.markdown import read_markdown

        return read_markdown(_as_text(text, ledger), ledger)
    from ordc.text.importer.formats.text import read_plain

    return read_plain(_as_text(text, ledger), ledger)


def _embedded_blocks(part: tuple[str, bytes] | None, line: int, ledger: Ledger) -> list[Block]:
    """A file that Word prints within another. All of it has the one place in the outer file."""
    name, data = part or ("", b"")
    if not part or ledger.depth >= _DEEPEST_EMBEDDING or data.startswith((b"{\\rtf", b"<?xml", _COMPOUND_FILE)):
        ledger.cannot_read(line, "an embedded document was not read; saving the file in Word makes it plain text")
        return []
    if data.lstrip().lower().startswith((b"mime-version", b"from:")):
        from email import message_from_bytes

        pages = (each for each in message_from_bytes(data).walk() if each.get_content_type() == "text/html")
        content = next((page.get_payload(decode=True) for page in pages), b"")
        name, data = "page.html", content if isinstance(content, bytes) else b""
    inner = Ledger(ledger.path, lambda share: None, unpacked=ledger.unpacked, depth=ledger.depth + 1)
    blocks = read_blocks(data, Path(name).suffix.lower(), inner)
    ledger.unpacked = inner.unpacked
    ledger.take(inner, line)
    return [replace(block, line=line) for block in blocks]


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
        ledger.cannot_read(
            text.count("\n", 0, at) + 1, "some characters, the first of them here, were unreadable and show as �"
        )
    return text

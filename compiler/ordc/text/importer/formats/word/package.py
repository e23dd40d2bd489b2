"""The archive that a Word file is: its parts, within limits."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NoReturn
from xml.etree.ElementTree import Element, ParseError, fromstring

from ordc.text.importer.blocks import Ledger
from ordc.text.importer.formats.equations import M

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

MAX_UNPACKED_BYTES = 200 * 1024 * 1024
MAX_ELEMENTS = 5_000_000
MAX_DEPTH = 200

_STRICT = {"wordprocessingml/main": W, "officeDocument/math": M, "officeDocument/relationships": R}
_CHOICES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_UNDERSTOOD = re.compile(r"wp[a-z]|wp?14|a14|v")
"""The prefixes of shapes and text boxes. For anything newer, the fallback is read."""


class Package:
    def __init__(self, data: bytes, ledger: Ledger) -> None:
        self._ledger, self._elements = ledger, 0
        with self._reading():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            entries = self._archive.infolist()
            if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
                raise ValueError("Word never packs a file this way")
        if any(entry.flag_bits & 1 for entry in entries):
            ledger.refuse("encrypted-file", f"{ledger.path} is encrypted", "save a copy without the password")
        self.names = {entry.filename: entry for entry in entries}
        self._count(sum(entry.file_size for entry in entries))
        self.main = next((name for name in self.names if re.fullmatch(r"word/document\d*\.xml", name)), "")
        self._related: dict[str | None, str] | None = None

    def xml(self, name: str) -> Element | None:
        """A part, with just one of each set of alternatives that it offers."""
        if name not in self.names:
            return None
        part = self._read(name)
        self._elements += part.count(b"<") - part.count(b"</")
        self._count(0)
        for strict, usual in _STRICT.items():
            part = part.replace(f'http://purl.oclc.org/ooxml/{strict}"'.encode(), f'{usual[1:-1]}"'.encode())
        with self._reading():
            if b"<!DOCTYPE" in part.replace(b"\0", b""):
                raise ValueError("Word never writes a document type")
            root = fromstring(part)
        level = [root]
        for _ in range(MAX_DEPTH):
            level = [child for parent in level for child in parent]
        if level:
            message = f"{self._ledger.path} nests its tables or boxes too deeply"
            self._ledger.refuse("too-deep", message, "save it as plain text")
        for choices in list(root.iter(_CHOICES)):
            understood = (each for each in choices if _UNDERSTOOD.fullmatch(each.get("Requires", "")))
            choices[:] = [*islice(understood, 1)] or choices[-1:]
        return root

    def related(self, id: str | None) -> tuple[str, bytes] | None:
        """The name and content of a part that the text points to."""
        if self._related is None:
            links = self.xml(f"word/_rels/{posixpath.basename(self.main)}.rels")
            self._related = {link.get("Id"): link.get("Target", "") for link in (() if links is None else links)}
        name = posixpath.normpath(posixpath.join("word", self._related.get(id, ""))).lstrip("/")
        if name not in self.names:
            return None
        self._count(self.names[name].file_size)
        return name, self._read(name)

    def _read(self, name: str) -> bytes:
        with self._reading():
            # Reading no more than the declared size defeats an archive that lies about it.
            return self._archive.open(self.names[name]).read(self.names[name].file_size)

    def _count(self, size: int) -> None:
        ledger = self._ledger
        ledger.unpacked += size
        if ledger.unpacked > MAX_UNPACKED_BYTES or self._elements > MAX_ELEMENTS:
            message = f"{ledger.path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB"
            ledger.refuse("too-large", f"{message} or {MAX_ELEMENTS:,} elements", "split it into smaller files")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, ValueError, LookupError, RuntimeError):
            self._damaged()

    def _damaged(self) -> NoReturn:
        help = "download it again, or open it in Word and save it"
        self._ledger.refuse("corrupt-file", f"{self._ledger.path} is damaged", help)


def child(parent: Element | None, tag: str) -> Element | None:
    return None if parent is None else parent.find(W + tag)


def value_of(parent: Element | None, tag: str, bare: str | None = None) -> str | None:
    """A property's value: None if it is absent, and `bare` if it has no value."""
    return None if (found := child(parent, tag)) is None else found.get(W + "val", bare)


def number_in(parent: Element | None, tag: str, default: int) -> int:
    value = value_of(parent, tag) or ""
    return int(value) if re.fullmatch("-?[0-9]{1,9}", value) else default


def within(parent: Element, tag: str) -> Iterator[Element]:
    """The nearest elements with this tag, through whatever wraps them."""
    for each in parent:
        if each.tag == W + tag:
            yield each
        else:
            yield from within(each, tag)

"""Bytes into text, and back in the same encoding."""

from __future__ import annotations

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from ordc.base.diagnostics import Diagnostic, OrdcError, SourceError
from ordc.base.visit import current_visit

_LINE_END = re.compile(r"\r\n|\r|\n")
_MISDECLARED = ("iso-8859-1", "iso8859-1", "latin1", "latin-1", "utf-16")
"""Browsers do not believe a page that declares one of these."""


class Decoded(NamedTuple):
    text: str
    encoding: str


def decoded(data: bytes, encoding: str = "", *, html: bool = False) -> Decoded:
    """
    >>> decoded(b"\\xa7 5")
    Decoded(text='§ 5', encoding='cp1252')
    """
    if encoding:
        return Decoded(data.decode(encoding).removeprefix("\ufeff"), encoding)
    import logging

    from bs4.dammit import EncodingDetector, UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True
    declared = html and EncodingDetector.find_declared_encoding(data, is_html=True)
    likely = ["utf-8", declared or "utf-8", "windows-1252"]
    found = UnicodeDammit(data, user_encodings=likely, exclude_encodings=_MISDECLARED)
    return Decoded(found.unicode_markup or "", codecs.lookup(found.original_encoding or "utf-8").name)


def decoded_file(data: bytes, path: Path | None, error: type[OrdcError] = OrdcError, *, html: bool = False) -> Decoded:
    """Obeys `--encoding`, and otherwise tells the user of a file that is not UTF-8."""
    visit = current_visit()
    asked = visit.encoding_for(path) if path else ""
    try:
        found = decoded(data, asked, html=html)
    except UnicodeError:
        help = f'name its encoding with --encoding "{path}=NAME", or leave --encoding out'
        raise error([Diagnostic("not-text", f"{path} cannot be read as {asked}", help=help)]) from None
    if path and not asked and found.encoding != "utf-8" and "\0" not in found.text:
        visit.note(f"{path} is not UTF-8, and was read as {found.encoding}. If that is wrong, give --encoding.")
    return found


def decode(data: bytes, path: Path | None = None, error: type[OrdcError] = OrdcError, *, html: bool = False) -> str:
    """The text of a file, with every line ended by a line feed alone."""
    return decoded_file(data, path, error, html=html).text.replace("\r\n", "\n").replace("\r", "\n")


def encoded_like(original: bytes, text: str, path: Path | None = None) -> bytes:
    """`text` with the encoding, byte-order mark and line ends of `original`."""
    old, encoding = decoded_file(original, path, SourceError)
    ending = _LINE_END.search(old)
    help = "save it as plain text, in UTF-8"
    if not original.endswith(body := old.encode(encoding, "replace")):
        message = f"{path or 'the source'} holds bytes that are not text, which rewriting it would lose"
        raise SourceError([Diagnostic("not-text", message, help=help)])
    try:
        return original.removesuffix(body) + text.replace("\n", ending[0] if ending else "\n").encode(encoding)
    except UnicodeEncodeError as cause:
        message = f'{path or "the source"} is saved as {encoding}, which has no "{cause.object[cause.start]}"'
        raise SourceError([Diagnostic("not-text", message, help=help)]) from None

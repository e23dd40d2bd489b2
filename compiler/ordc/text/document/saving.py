"""Gives a rewritten source the encoding and line ends that it was saved with."""

from __future__ import annotations

import codecs
import re

from ordc.base.diagnostics import Diagnostic, SourceError
from ordc.base.files import encoding_of

_LINE_END = re.compile(r"\r\n|\r|\n")


def encoded_like(original: bytes, text: str) -> bytes:
    encoding = encoding_of(original)
    try:
        ending = _LINE_END.search(original.decode(encoding))
    except UnicodeDecodeError:
        message = "the source holds bytes that are not text, which rewriting it would lose"
        raise SourceError([Diagnostic("not-text", message, help="save it as plain text, in UTF-8")]) from None
    text = text.replace("\n", ending[0] if ending else "\n")
    return (
        codecs.BOM_UTF16_BE + text.encode("utf-16-be") if original[:2] == codecs.BOM_UTF16_BE else text.encode(encoding)
    )

"""Reading files as people save them, and writing so that a failure loses nothing."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.limits import MAX_FILE_BYTES

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_QUOTES = {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'"}
_SPACES = dict.fromkeys("\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " ")
_HYPHENS = dict.fromkeys("\u2010\u2011\u2212", "-")
PLAIN = _QUOTES | _SPACES | _HYPHENS


def read_bytes(path: Path, error: type[OrdcError] = OrdcError) -> bytes:
    try:
        with path.open("rb") as file:
            data = b"" if (size := os.fstat(file.fileno()).st_size) > MAX_FILE_BYTES else file.read(MAX_FILE_BYTES + 1)
    except OSError as cause:
        message = f"cannot read {path}: {(cause.strerror or 'it is not a file').lower()}"
        raise error([Diagnostic("unreadable-file", message, help="check the file's name and folder")]) from None
    if max(size, len(data)) > MAX_FILE_BYTES:
        message = f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB"
        raise error([Diagnostic("too-large", message, help="split it into smaller files")])
    return data


def encoding_of(data: bytes) -> str:
    """A byte-order mark decides; then UTF-8 if the bytes are valid in it; then Windows' own cp1252."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes) -> str:
    """The text of a file, with every line ended by a line feed alone."""
    return data.decode(encoding_of(data), errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, error: type[OrdcError] = OrdcError) -> str:
    text = decode(read_bytes(path, error))
    if "\0" in text:
        message = f"{path} is not a text file"
        raise error([Diagnostic("not-text", message, help="save it as plain text, in UTF-8")])
    return text


def plain(text: str) -> str:
    """Straight quotes, hyphens and ordinary spaces in place of a word processor's. No column moves."""
    if not text.isascii():
        for fancy, simple in PLAIN.items():
            if fancy in text:
                text = text.replace(fancy, simple)
    return text


def is_same_file(one: Path | None, other: Path | None) -> bool:
    """Whether writing the one would destroy the other, by whatever name or link."""
    return bool(one and other and os.path.isfile(one) and os.path.isfile(other) and one.samefile(other))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only if the block ends well."""
    target = path.resolve()
    scratch = target.with_name(f".{target.stem}.{os.urandom(4).hex()}{target.suffix}")
    try:
        if target.exists() and not target.is_file():
            raise OSError(0, "it is not an ordinary file")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            if target.exists():
                scratch.chmod(target.stat().st_mode)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as cause:
        message = f"cannot write {path}: {(cause.strerror or str(cause)).lower()}"
        help = "choose another name, or close the file if a program has it open"
        raise OrdcError([Diagnostic("unwritable-file", message, help=help)]) from None


def write_file(path: Path, content: str | bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)


def write_new_file(path: Path, content: str) -> None:
    """For a file that people go on to edit, and so must never be written over."""
    if os.path.exists(path):
        raise OrdcError(
            [Diagnostic("file-exists", f"{path} already exists", help="choose another name, or delete it first")]
        )
    write_file(path, content)

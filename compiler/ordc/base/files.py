"""Reading files as people save them, and writing so that a failure loses nothing."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ordc.base.decoding import decode, encoded_like
from ordc.base.diagnostics import Diagnostic, OrdcError, SourceError
from ordc.base.limits import MAX_FILE_BYTES
from ordc.base.scratch import scratch_folder
from ordc.base.visit import current_visit

_QUOTES = {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'"}
_SPACES = dict.fromkeys("\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " ")
_HYPHENS = dict.fromkeys("\u2010\u2011\u2212", "-")
PLAIN = _QUOTES | _SPACES | _HYPHENS
_ANOTHER_NAME = "choose another name, or close the file if a program has it open"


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
    current_visit().inputs.add(path)
    return data


def read_text(path: Path, error: type[OrdcError] = OrdcError) -> str:
    text = decode(read_bytes(path, error), path, error)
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
def replacing(path: Path, *, on_purpose: bool = False) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only if the block ends well.

    A read-only file is never replaced; a source, or a file that this command has read, only `on_purpose`.
    """
    target = Path(os.path.realpath(path))
    try:
        require_writable(path, on_purpose=on_purpose)
        target.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(target.parent) as folder:
            scratch = folder / target.name
            yield scratch
            with scratch.open("r+b") as file:
                os.fsync(file.fileno())
            if target.exists():
                scratch.chmod(target.stat().st_mode)
            scratch.replace(target)
    except OSError as cause:
        raise unwritable(path, cause) from None


def require_writable(path: Path, *, on_purpose: bool = False) -> None:
    """Raises `OrdcError` where `replacing` would, so that long work can be refused before it starts."""
    if not os.path.exists(path):
        return
    if not path.is_file():
        raise unwritable(path, OSError(0, "it is not an ordinary file"))
    if not os.access(path, os.W_OK) or not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
        help = "choose another name, or make the file writable"
        raise OrdcError([Diagnostic("unwritable-file", f"cannot write {path}: it is read-only", help=help)])
    if on_purpose:
        return
    if any(is_same_file(path, each) for each in current_visit().inputs):
        raise _would_overwrite(f"{path} is a file that this command reads")
    if any(each.suffix.lower() == ".ord" for each in (path, path.resolve())):
        raise _would_overwrite(f"{path} is a source, and would be lost")


def _would_overwrite(message: str) -> OrdcError:
    return OrdcError([Diagnostic("would-overwrite", message, help="give the output another name")])


def unwritable(what: Path | str, cause: OSError, help: str = _ANOTHER_NAME) -> OrdcError:
    reason = os.strerror(cause.errno) if cause.errno else cause.strerror or str(cause)
    if cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        help = "make room on the disk, or write to another one"
    return OrdcError([Diagnostic("unwritable-file", f"cannot write {what}: {reason.lower()}", help=help)])


def write_file(path: Path, content: str | bytes, *, on_purpose: bool = False) -> None:
    with replacing(path, on_purpose=on_purpose) as scratch:
        scratch.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)


def rewrite_file(path: Path, original: bytes, text: str) -> None:
    """Changes a file in place, keeping the encoding and line ends of `original`, the bytes that were read from it."""
    if read_bytes(path, SourceError) != original:
        message = f"{path} was saved again while ordc was working on it, so nothing was changed"
        raise SourceError([Diagnostic("unwritable-file", message, help="run the command again")])
    write_file(path, encoded_like(original, text, path), on_purpose=True)


def write_new_file(path: Path, content: str) -> None:
    """For a file that people go on to edit, and so must never be written over."""
    if os.path.exists(path):
        raise OrdcError(
            [Diagnostic("file-exists", f"{path} already exists", help="choose another name, or delete it first")]
        )
    write_file(path, content)

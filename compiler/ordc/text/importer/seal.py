"""Tells a file that is as an import left it from one that someone may have worked on since."""

from __future__ import annotations

import hashlib
import re
from pathlib import Path

from ordc.base.diagnostics import OrdcError
from ordc.base.files import read_text

_SEAL = re.compile(r"\n# Written by ordc import.*\s*\Z")


def sealed(text: str) -> str:
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    return f"{text}\n# Written by ordc import, which tells by this line whether the file has been edited: {digest}\n"


def parted(text: str) -> tuple[str, str]:
    """The text, and the seal at its end if it has one."""
    seal = _SEAL.search(text)
    return (text[: seal.start()], seal[0]) if seal else (text, "")


def is_intact(text: str) -> bool:
    return not text or text == sealed(parted(text)[0])


def is_untouched(path: Path) -> bool:
    try:
        return is_intact(read_text(path))
    except OrdcError:
        return False

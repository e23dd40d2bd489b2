"""Tells a file that is as an import left it from one that someone may have worked on since."""

from __future__ import annotations

import hashlib
from pathlib import Path

from ordc.base.diagnostics import OrdcError
from ordc.base.files import read_text


def sealed(text: str) -> str:
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    return f"{text}\n# Written by ordc import, which tells by this line whether the file has been edited: {digest}\n"


def is_untouched(path: Path) -> bool:
    try:
        text = read_text(path)
    except OrdcError:
        return False
    return not text or text == sealed(text.rpartition("\n# Written by ordc import")[0])

"""The board's packet: the memo, and then the text with its changes struck and underlined."""

from __future__ import annotations

from pathlib import Path

from ordc.base.files import write_file
from ordc.base.pages import page
from ordc.outputs.amendments.amendment import Amendment
from ordc.outputs.amendments.memo import CAUTION, memo
from ordc.outputs.amendments.redline import redline

FORMATS = (".docx", ".html")


def write_packet(path: Path, amendment: Amendment) -> None:
    cover, passages = memo(amendment), redline(amendment.provisions)
    if path.suffix.lower() == ".docx":
        from ordc.outputs.amendments.word import as_docx

        write_file(path, as_docx(cover, passages))
    else:
        write_file(path, page("amendment", "packet.html", memo=cover, passages=passages, caution=CAUTION))

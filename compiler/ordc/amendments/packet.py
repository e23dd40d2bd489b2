"""The board's packet: the memo, and then the text with its changes struck and underlined."""

from __future__ import annotations

from pathlib import Path

from ordc.amendments.amendment import Amendment
from ordc.amendments.memo import CAUTION, memo
from ordc.amendments.redline import Table, redline
from ordc.base.bundled import data_folder
from ordc.base.files import write_file

FORMATS = (".docx", ".html")


def write_packet(path: Path, amendment: Amendment) -> None:
    cover, passages = memo(amendment), redline(amendment.provisions)
    if path.suffix.lower() == ".docx":
        from ordc.amendments.word import as_docx

        write_file(path, as_docx(cover, passages))
        return
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    loader = FileSystemLoader(data_folder("site") / "amendment")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.tests["table"] = lambda block: isinstance(block, Table)
    write_file(path, environment.get_template("packet.html").render(memo=cover, passages=passages, caution=CAUTION))

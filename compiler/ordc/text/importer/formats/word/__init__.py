"""Word files, read as they print with every tracked change accepted."""

from __future__ import annotations

import re

from ordc.base.words import counted
from ordc.text.importer.blocks import Block, Ledger
from ordc.text.importer.formats.word.body import Body, Embedded
from ordc.text.importer.formats.word.package import Package, W
from ordc.text.importer.formats.word.runs import DELETED, words_in
from ordc.text.importer.verify import require_kept

_MARGINS = re.compile(r"word/(header|footer|comments)\d*\.xml")


def word_blocks(data: bytes, ledger: Ledger, embedded: Embedded) -> list[Block]:
    ledger.unit = "paragraph"
    package = Package(data, ledger)
    if (main := package.xml(package.main)) is None:
        message = f"{ledger.path} is a zip archive or another program's file, not a Word document"
        ledger.refuse("unsupported-file", message, "unpack it, or save it as .docx")
    blocks = list(Body(package, main, ledger, embedded).blocks(main))
    require_kept(words_in(main), blocks, ledger)
    for name in package.names:
        if (margin := _MARGINS.fullmatch(name)) and (part := package.xml(name)) is not None:
            reason = "comments" if margin[1] == "comments" else "page headers and footers"
            for paragraph in part.iter(W + "p"):
                ledger.put_aside(0, reason, words_in(paragraph))
    if changes := sum(1 for tag in (W + "ins", W + "moveTo", *DELETED) for _ in main.iter(tag)):
        ledger.guess(0, f"the file has {counted(changes, 'tracked change')}, read as accepted")
    return blocks

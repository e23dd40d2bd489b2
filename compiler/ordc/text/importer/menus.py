"""The buttons, menus and disclaimers that come along when a publisher's page is copied or saved."""

from __future__ import annotations

import re
from dataclasses import replace

from ordc.text.document.headings import is_division
from ordc.text.importer.blocks import Block, Ledger, squeeze
from ordc.text.importer.headings import printed_heading

_REASON = "page menus"
_BUTTON = (
    r"Share Link(?: to section)?|Print(?: section)?|Download(?: \(docx\)(?: of sections?)?)?|Email(?: section)?|Share"
    r"|Compare(?: versions)?|Bookmark|Get Updates|Home|Help|Search|Log ?in|Sign in|Index|Previous|Next|Menu|Code"
    r"|New Laws(?: \(\d+\))?|Jump to\.\.\.|Got it!|Table of Contents"
)
_BUTTONS = re.compile(rf"[*•]? ?(?:_*(?:{_BUTTON}) ?)+", re.IGNORECASE)
"""Words that a table's cell might hold too, and so are menus only at the head of the page or several to a line."""
_ALWAYS = re.compile(
    r"(?i:Share Link to section|(?:Print|Email) section|Download \(docx\) of sections?|Compare versions"
    r"|Skip to (?:main |code )?content.{0,40}|Loading(?:\.\.\.|…)|This section is included in your selections\."
    r"|(?:Pin open|Open) the table of contents|(?:Previous|Next) Doc|(?:Back|Return) to top|Show Changes)"
    r"|SHARE|EXPAND|modified|(?:arrow|chevron|expand|more)_[a-z]+"
)
_NOTICE = re.compile(
    r"This (?:web)?site uses cookies|By using eCode360|Downloaded from https?://|Privacy Policy\b.*Terms of Use"
    r"|(?:Powered|Hosted) by:? (?:General|American Legal|Municode|CivicPlus)|Code Publishing Company$"
    r"|Disclaimer: (?:This Code of Ordinances|The [\w' ’]{1,40} has the official version)"
    r"|The [\w .'-]{1,50} Code is current through"
)
_GLUED = re.compile(
    r"(?:(?: |\b)(?:SHARE|Share Link to section|Print section|Download \(docx\) of sections|Email section"
    r"|Compare versions))+$"
)
_FOOT = 12


def strip_menus(blocks: list[Block], ledger: Ledger) -> list[Block]:
    head = _head(blocks)
    tail = range(max(len(blocks) - _FOOT, head), len(blocks))
    foot = next((index for index in tail if _is_foot(blocks, index)), len(blocks))
    crumbs = _breadcrumbs(blocks)
    kept = []
    in_notice = False
    for index, block in enumerate(blocks):
        text = squeeze(block.text) if len(block.text) < 200 else block.text
        in_notice = bool(_NOTICE.match(text)) or (in_notice and block.wrapped and not text.startswith("("))
        is_menu = block.kind != "row" and (
            _ALWAYS.fullmatch(text) or ((text.count(" ") > 2 or "__" in text) and _BUTTONS.fullmatch(text))
        )
        if (
            in_notice
            or is_menu
            or index in crumbs
            or index >= foot
            or (index < head and not (index >= head - 2 and is_division(text)))
        ):
            ledger.put_aside(block.line, _REASON, text)
        elif text.endswith(("SHARE", "versions")) and printed_heading(text) and (glued := _GLUED.search(text)):
            if text[: glued.start()].isupper() and not text[: glued.start()].endswith("."):
                kept.append(block)
            else:
                ledger.put_aside(block.line, _REASON, glued[0])
                kept.append(replace(block, text=text[: glued.start()]))
        else:
            kept.append(block)
    return kept


def _breadcrumbs(blocks: list[Block]) -> set[int]:
    """The numbered trail at the top of a page, which repeats the headings that lead to the section in view."""
    trail = {at: crumb[1] for at, block in enumerate(blocks[:30]) if (crumb := re.match(r"\d\. +(.+)", block.text))}
    trail = {at: text for at, text in trail.items() if printed_heading(text) or is_division(text)}
    printed = {block.text for block in blocks} if trail else set()
    return {at for at, text in trail.items() if text in printed}


def _head(blocks: list[Block]) -> int:
    """Where the page's own head ends: at the last of several menu lines that come before any of the law."""
    menus: list[int] = []
    in_notice = False
    for index, block in enumerate(blocks):
        text = squeeze(block.text)
        in_notice = bool(_NOTICE.match(text)) or (in_notice and block.wrapped)
        if in_notice or (len(text) < 200 and (_BUTTONS.fullmatch(text) or _ALWAYS.fullmatch(text))):
            menus.append(index)
        elif len(text) > 100 or block.wrapped or printed_heading(text) or text.endswith((";", ":")):
            break
    return menus[-1] + 1 if len(menus) >= 4 else 0


def _is_foot(blocks: list[Block], index: int) -> bool:
    return bool(_NOTICE.match(blocks[index].text)) and not any(
        printed_heading(block.text) or (len(block.text) > 100 and not _NOTICE.match(block.text))
        for block in blocks[index:]
    )

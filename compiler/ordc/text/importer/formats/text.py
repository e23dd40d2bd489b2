"""Plain text: saved, pasted from a publisher's page, or taken out of a PDF."""

from __future__ import annotations

import re
from itertools import accumulate

from ordc.text.importer.blocks import Block, Ledger, row, tidy
from ordc.text.importer.headings import printed_heading
from ordc.text.importer.markers import is_marker
from ordc.text.importer.pages import strip_pages
from ordc.text.importer.verify import require_kept
from ordc.text.importer.wraps import settle_wraps

_LINE_END = re.compile("([\n\x0b\x85\u2028\u2029])")
"""Each parts the text, but only a line feed ends a line of the file, as an editor counts them."""
_RULE = re.compile(r"(?!\*(?: +\*){2,4}$)[-_=*+|:─━\s]{3,}")
"""A line drawn across the page; but a bill's `* * *` stands for words that it leaves as they are."""
_MARKER_LAST = re.compile(r"(?:[.:;]|; (?:and|or)) *(?:\(\w{1,3}\)|\w\.)$")
_NUMBERED = re.compile(r"(?:§+|(?i:sec(?:tion|s?\.?)|chapter|article))? ?\d+[A-Z]?(?:[-.]\w+)*[.:]? ?$")


def read_plain(text: str, ledger: Ledger) -> list[Block]:
    if text.count("\t") > 50 * text.count(" ") + 100:
        text = text.replace("\t", " ")
    if text.count("  ") * 2 > text.count(" ") * 0.9:
        text = re.sub(r"(?<=\S)  +", " ", text)  # Where every gap is wide, none tells anything.
    pages, number = [], 1
    for page in text.split("\f"):
        pages.append(lines_of(page, number))
        number += page.count("\n")
    blocks = settle_wraps(strip_pages(pages, ledger))
    require_kept(text, blocks, ledger)
    return blocks


def lines_of(text: str, first: int) -> list[Block]:
    """A block for each line with words. Any that follows another directly may be a wrap."""
    parted = _LINE_END.split(text)
    lines, numbers = parted[::2], list(accumulate((end == "\n" for end in parted[1::2]), initial=first))
    cells = [_cells(line) for line in lines]
    blocks: list[Block] = []
    follows = False
    for index, line in enumerate(lines):
        words = tidy(line)
        if not words or _RULE.fullmatch(words):
            follows = False
        elif cells[index] and (words.startswith("|") or sum(map(bool, cells[max(index - 1, 0) : index + 2])) > 1):
            blocks.append(row(numbers[index], cells[index]))
            follows = False
        else:
            margin = line[: len(line) - len(line.lstrip())]
            blocks.append(Block(numbers[index], words, indent=len(margin.expandtabs(4)), wrapped=follows))
            follows = True
    return blocks


def _cells(line: str) -> list[str]:
    """The cells of a row that is set off by bars, or by tabs as a browser copies it."""
    words = line.strip()
    if words.startswith("|") and words.endswith("|") and words.count("|") > 2:
        return words[1:-1].split("|")
    if "\t" not in words or len(words) > 400:
        return []
    lead = tidy(words.split("\t", 1)[0])
    is_label = lead in "•§-*" or (_NUMBERED.match(lead) and not _is_figure(lead, words))
    if is_label or is_marker(lead) or _MARKER_LAST.search(lead) or (len(lead) > 8 and printed_heading(lead)):
        return []
    return line.rstrip().split("\t")


def _is_figure(lead: str, words: str) -> bool:
    return lead.isdecimal() or not words.rsplit("\t", 1)[1].strip()[:1].isalpha()

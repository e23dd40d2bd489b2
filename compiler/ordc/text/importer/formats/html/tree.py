"""A page's elements, nested as a browser nests them."""

from __future__ import annotations

import warnings
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag

from ordc.text.importer.blocks import Ledger

MAX_DEPTH = 200

HEADINGS = {f"h{level}" for level in range(1, 7)}
BLOCKS = {
    *HEADINGS, "dt", "p", "div", "li", "dd", "dl", "ol", "ul", "blockquote", "section", "article", "main", "header",
    "footer", "aside", "body", "center", "caption", "figure", "figcaption", "address", "hr", "form", "details",
    "summary", "tr", "td", "th", "table", "pre", "fieldset", "legend",
}  # fmt: skip
_CELLS = {"td", "th", "caption"}
_ROW_GROUPS = {"thead", "tbody", "tfoot"}
_ENDED_BY = {
    "li": ({"li"}, {"ol", "ul", "menu", "table"}),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl", "table"})),
    **dict.fromkeys(("td", "th"), (_CELLS, {"tr", "table"})),
    "tr": ({"tr", "colgroup", *_CELLS}, {"table"}),
    **dict.fromkeys(_ROW_GROUPS, ({"tr", "colgroup", *_CELLS, *_ROW_GROUPS}, {"table"})),
    "option": ({"option"}, {"select"}),
    "a": ({"a"}, BLOCKS),
}
"""For a start tag: the open elements that it ends, and those past which it does not look."""
_IN_HEAD = {"title", "meta", "link", "style", "script", "base", "noscript", "template", "xml"}


class _TooDeep(Exception):
    pass


class _Soup(BeautifulSoup):
    """The standard library's parser leaves open whatever the page does not close itself."""

    def handle_starttag(self, name: str, *given: Any, **named: Any) -> Tag | None:
        self.endData()
        if self.tagStack[-1].name == "head" and name not in _IN_HEAD:
            self.popTag()
        if name in _ENDED_BY:
            self._end(*_ENDED_BY[name])
        if name in BLOCKS:
            self._end({"p", *(HEADINGS if name in HEADINGS else ())}, {"table", "button"})
        if len(self.tagStack) > MAX_DEPTH:
            raise _TooDeep
        return super().handle_starttag(name, *given, **named)

    def _end(self, names: set[str], bounds: set[str]) -> None:
        for depth in range(len(self.tagStack) - 1, 0, -1):
            name = self.tagStack[depth].name
            if name in names:
                while len(self.tagStack) > depth:
                    self.popTag()
            elif name in bounds:
                break


def parsed(text: str, ledger: Ledger) -> BeautifulSoup:
    help = "copy the page's text into a text file, and import that"
    try:
        with warnings.catch_warnings(action="ignore"):
            return _Soup(text, "html.parser", preserve_whitespace_tags={BeautifulSoup.ROOT_TAG_NAME})
    except _TooDeep:
        ledger.refuse("too-deep", f"{ledger.path} nests its elements more than {MAX_DEPTH} deep", help)
    except (ParserRejectedMarkup, ValueError):
        ledger.refuse("corrupt-file", f"{ledger.path} is damaged, and cannot be read as a web page", help)


def attribute(element: Tag, name: str) -> str:
    value = element.get(name) or ""
    return value if isinstance(value, str) else " ".join(value)

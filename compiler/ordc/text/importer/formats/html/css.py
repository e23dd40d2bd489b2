"""As much of CSS as decides which words a page prints: hiding, striking, raising, list numbers and counters."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import soupsieve
from bs4 import BeautifulSoup, Tag

from ordc.base.diagnostics import OrdcError
from ordc.base.files import read_text
from ordc.text.importer.blocks import Ledger
from ordc.text.importer.counters import counted_as
from ordc.text.importer.formats.html.tree import attribute

Properties = dict[str, str]

LIST_STYLES = {
    "a": "lowerLetter", "lower-alpha": "lowerLetter", "lower-latin": "lowerLetter",
    "A": "upperLetter", "upper-alpha": "upperLetter", "upper-latin": "upperLetter",
    "i": "lowerRoman", "lower-roman": "lowerRoman", "I": "upperRoman", "upper-roman": "upperRoman",
    "1": "decimal", "decimal": "decimal", "decimal-leading-zero": "decimalZero",
    "none": "none", "disc": "none", "circle": "none", "square": "none",
}  # fmt: skip

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_TOKEN = re.compile(rf"/\*.*?(?:\*/|\Z)|<!--|-->|({_STRING}|[^{{}};\"'/<-]+|.)", re.S)
_DECLARATION = re.compile(rf"(?<![\w-])([\w-]+)\s*:((?:{_STRING}|[^;])*)")
_WANTED = re.compile(
    r"display|visibility|text-decoration|vertical-align|list-style|counter-\w+|content|(?:margin|padding)-left"
    r"|font-family|white-space|top|bottom|position"
)
_PSEUDO = re.compile(r"::?(before|after|marker)$")
_PRINTS = re.compile(r"@media(?: [^(]*,)? ?(?:only )?(?:print|all) ?(?:,.*)?|@layer\b.*|@supports (?!not).*", re.I)
_CONTENT = re.compile(rf"({_STRING})|(counters?|attr)\(\s*([\w-]+)\s*(?:,\s*({_STRING})\s*)?(?:,\s*([\w-]+)\s*)?\)")


class _Rule(NamedTuple):
    rank: tuple[int, ...]
    selector: str
    pseudo: str
    declarations: list[tuple[str, str, bool]]


class Sheet:
    def __init__(self, page: BeautifulSoup, ledger: Ledger) -> None:
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        """By a class, id or name that an element must have to match."""
        rules = (rule for sheet in _sheets(page, ledger) for rule in _rules(sheet))
        for order, (selectors, body) in enumerate(rules):
            declarations = _declarations(body)
            for selector in re.split(r",(?![^()]{0,200}\))", selectors) if declarations else ():
                self._add(selector.strip(), declarations, order)

    def _add(self, selector: str, declarations: list[tuple[str, str, bool]], order: int) -> None:
        pseudo = _PSEUDO.search(selector)
        selector = selector[: pseudo.start()] if pseudo else selector
        selector += "*" * (selector[-1:] in " >")
        bare = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", ":", selector)
        last = re.split(r"[\s>+~]", bare)[-1]
        key = found[0] if (found := re.search(r"[.#][\w-]+", last) or re.match(r"\w+", last.lower())) else "*"
        counts = (len(re.findall(kind, bare)) for kind in ("#", "[.:]", r"(?:^|[\s>+~])\w"))
        self._rules[key].append(_Rule((*counts, order), selector, pseudo[1] if pseudo else "", declarations))

    def of(self, element: Tag) -> dict[str, Properties]:
        """What is declared for the element, under "", and for its `before`, `after` and `marker`."""
        found: dict[str, Properties] = defaultdict(dict)
        if not (self._rules or element.attrs):
            return found
        classes = (f".{name}" for name in attribute(element, "class").split())
        keys = ("*", element.name, f"#{attribute(element, 'id')}", *classes)
        rules = sorted(rule for key in keys for rule in self._rules.get(key, ()) if _matches(rule, key, element))
        rules.append(_Rule((), "", "", _declarations(attribute(element, "style"))))
        for importance in (False, True):
            for rule in rules:
                found[rule.pseudo].update((name, value) for name, value, own in rule.declarations if own == importance)
        return found


def _matches(rule: _Rule, key: str, element: Tag) -> bool:
    try:
        return rule.selector == key or soupsieve.match(rule.selector, element)
    except (soupsieve.SelectorSyntaxError, NotImplementedError, ValueError, RecursionError):
        return False  # A browser too drops a rule that it cannot read.


def _sheets(page: BeautifulSoup, ledger: Ledger) -> Iterator[str]:
    """The page's own sheets, and those that were saved with it, in its folder or below."""
    missing = []
    for element in page.find_all(["style", "link"]):
        if not _PRINTS.fullmatch(f"@media {attribute(element, 'media') or 'all'}"):
            continue
        if element.name == "style":
            yield element.string or ""
        elif attribute(element, "rel").lower() == "stylesheet":
            if (saved := _saved(attribute(element, "href"), ledger.folder)) is None:
                missing.append(element.sourceline or 0)
            yield saved or ""
    if missing:
        message = "a style sheet was not saved with the page, so any words that it hides or strikes out are read as law"
        ledger.guess(missing[0], message)


def _saved(address: str, folder: Path | None) -> str | None:
    with suppress(OrdcError, OSError, ValueError):
        path = Path(folder or "", unquote(address.partition("?")[0])).resolve()
        if folder and path.is_relative_to(folder.resolve()) and path.is_file():
            return read_text(path)
    return None


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """The selectors and the body of each rule that holds in print."""
    opened: list[str] = []
    pending: list[str] = []
    for token in filter(None, _TOKEN.findall(sheet)):
        if token == "{":
            opened.append(" ".join("".join(pending).rpartition(";")[2].split()))
            pending = []
        elif token == "}":
            *outer, selectors = opened[-10:] or ["@"]
            if not selectors.startswith("@") and all(map(_PRINTS.fullmatch, outer)):
                yield selectors, "".join(pending)
            del opened[-1:]
            pending = []
        else:
            pending.append(token)


def _declarations(body: str) -> list[tuple[str, str, bool]]:
    found = []
    for name, written in _DECLARATION.findall(body):
        if _WANTED.fullmatch(name := name.lower().removesuffix("-line").removesuffix("-type")):
            value, important = re.subn(r"(?i)! *important", "", written)
            is_cased = name == "content" or name.startswith("counter") or "'" in value or '"' in value
            found.append((name, value.strip() if is_cased else value.strip().lower(), bool(important)))
    return found


class Counters:
    """Each is known from the element that resets it to the end of that element's parent."""

    def __init__(self) -> None:
        self._open: dict[str, list[list[int]]] = defaultdict(list)
        """For each name, the depth and the value of every counter so named, outermost first."""

    def count(self, properties: Properties, depth: int) -> None:
        for action, usual in (("reset", 0), ("increment", 1), ("set", 0)):
            for name, given in re.findall(r"([\w-]+)(?:\s+(-?\d{1,6})\b)?", properties.get(f"counter-{action}", "")):
                counters, amount = self._open[name], int(given or usual)
                if not counters or (action == "reset" and counters[-1][0] < depth):
                    counters.append([depth, 0])
                counters[-1][1] = amount + counters[-1][1] * (action == "increment")

    def leave(self, depth: int) -> None:
        for counters in self._open.values():
            while counters and counters[-1][0] > depth:
                counters.pop()

    def content(self, value: str, element: Tag) -> str:
        """What a `content` property prints."""
        words = []
        for string, function, name, between, style in _CONTENT.findall(re.sub(r"url\([^)]*\)", "", value)):
            values = [count for _, count in self._open.get(name, ())] or [0]
            numbers = [counted_as(count, LIST_STYLES.get(style, "decimal")) for count in values]
            printed = {"counter": numbers[-1], "counters": _unquoted(between).join(numbers), "": _unquoted(string)}
            words.append(attribute(element, name) * (name != "href") if function == "attr" else printed[function])
        return re.sub("[\ue000-\uf8ff]", "", "".join(words))  # The glyphs of icon fonts.


def _unquoted(string: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = int(escape[1], 16) if escape[1] else ord(escape[2])
        return chr(code) if code < 0xD800 else ""

    return re.sub(r"\\(?:([0-9A-Fa-f]{1,6}) ?|(.))", character, string[1:-1])

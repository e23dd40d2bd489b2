"""As much of CSS as decides which words a page prints: hiding, striking, raising, list numbers and counters."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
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
    r"|font-family|white-space|top|bottom|position|left|float|opacity|font-size|font|color|text-transform|clip"
    r"|(?:max-)?height|overflow|(?:margin|padding)-right"
)
_PSEUDO = re.compile(r"::?(before|after|marker)$")
_MEDIUM = re.compile(
    r"(?:only )?(all|print|screen)?(?: and )?(?:\( ?min-width ?: ?(?:[1-7]?\d?\d(?:px)?|[1-4]?\dr?em) ?\))?"
)
"""What holds on paper or on a screen, both taken to be about 800 pixels wide."""
_GROUPS = re.compile(r"@layer\b.*|@supports (?!not).*", re.I)
_HIDING = ("display", "visibility")
_IMPORT = re.compile(r"""@import\s*(?:url\()?["']?([^"');\s]+)""")
_VARIABLE = re.compile(r"(?<![\w-])(--[\w-]{1,60})\s*:([^;{}]{1,100})")
_MOST_SHEETS = 200
_CONTENT = re.compile(rf"({_STRING})|(counters?|attr)\(\s*([\w-]+)\s*(?:,\s*({_STRING})\s*)?(?:,\s*([\w-]+)\s*)?\)")


class _Rule(NamedTuple):
    rank: tuple[int, ...]
    selector: str
    pseudo: str
    declarations: list[tuple[str, str, bool]]
    above: frozenset[str] = frozenset()
    """Classes and ids that the element or those around it must have. Testing these is quicker than matching."""


class Sheet:
    def __init__(self, page: BeautifulSoup, ledger: Ledger) -> None:
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        """By a class, id or name that an element must have to match."""
        sheets = "\n".join(_sheets(page, ledger))
        variables = dict(_VARIABLE.findall(sheets))
        sheets = re.sub(
            r"var\((--[\w-]{1,60})(?:,([^()]{0,100}))?\)", lambda use: variables.get(use[1]) or use[2] or "", sheets
        )
        for order, (selectors, body, is_printed) in enumerate(_rules(sheets)):
            # What a screen alone strikes or raises is meant so; what it alone hides is meant for the paper.
            declarations = [each for each in _declarations(body) if is_printed or each[0] not in _HIDING]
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
        above = frozenset(() if re.search(r"[+~\\]", bare) else re.findall(r"[.#][\w-]+", re.sub(r"\(.*\)", "", bare)))
        self._rules[key].append(_Rule((*counts, order), selector, pseudo[1] if pseudo else "", declarations, above))

    def _names_around(self, element: Tag) -> frozenset[str]:
        return frozenset(name for each in (element, *element.parents) if each.attrs for name in _names(each))

    def of(self, element: Tag) -> dict[str, Properties]:
        """What is declared for the element, under "", and for its `before`, `after` and `marker`."""
        found: dict[str, Properties] = defaultdict(dict)
        if not (self._rules or element.attrs):
            return found
        keyed = [(key, rule) for key in ("*", element.name, *_names(element)) for rule in self._rules.get(key, ())]
        names = self._names_around(element) if keyed else frozenset()
        rules = sorted(rule for key, rule in keyed if rule.above <= names and _matches(rule, key, element))
        rules.append(_Rule((), "", "", _declarations(attribute(element, "style"))))
        for importance in (False, True):
            for rule in rules:
                found[rule.pseudo].update((name, value) for name, value, own in rule.declarations if own == importance)
        return found


def _names(element: Tag) -> list[str]:
    return [f"#{attribute(element, 'id')}", *(f".{name}" for name in attribute(element, "class").split())]


def _matches(rule: _Rule, key: str, element: Tag) -> bool:
    return rule.selector == key or bool((compiled := _compiled(rule.selector)) and compiled.match(element))


@lru_cache(maxsize=1 << 14)
def _compiled(selector: str) -> soupsieve.SoupSieve | None:
    try:
        return soupsieve.compile(selector)
    except (soupsieve.SelectorSyntaxError, NotImplementedError, ValueError, RecursionError):
        return None  # A browser too drops a rule that it cannot read.


def _sheets(page: BeautifulSoup, ledger: Ledger) -> Iterator[str]:
    """The page's own sheets, and those that were saved with it, in its folder or below."""
    missing = []
    seen: set[Path] = set()

    def saved(address: str, folder: Path | None, line: int) -> str:
        with suppress(OrdcError, OSError, ValueError):
            path = Path(folder or "", unquote(address.partition("?")[0])).resolve()
            if path in seen:
                return ""
            if (
                ledger.folder
                and path.is_relative_to(ledger.folder.resolve())
                and path.is_file()
                and len(seen) < _MOST_SHEETS
            ):
                seen.add(path)
                return whole(read_text(path), path.parent, line)
        missing.append(line)
        return ""

    def whole(sheet: str, folder: Path | None, line: int) -> str:
        return "".join(saved(address, folder, line) for address in _IMPORT.findall(sheet)) + sheet

    for element in page.find_all(["style", "link"]):
        media, line = attribute(element, "media") or "all", element.sourceline or 0
        if element.name == "style":
            yield f"@media {media} {{{whole(element.string or '', ledger.folder, line)}}}"
        elif attribute(element, "rel").lower() == "stylesheet":
            yield f"@media {media} {{{saved(attribute(element, 'href'), ledger.folder, line)}}}"
    if missing:
        message = "a style sheet was not saved with the page, so any words that it hides or strikes out are read as law"
        ledger.guess(missing[0], message)


def _media(rule: str) -> set[str]:
    """Where the rules within this one hold."""
    if not rule.startswith("@") or _GROUPS.fullmatch(rule):
        return {"print", "screen"}
    queries = rule[7:].lower().split(",") if rule.lower().startswith("@media ") else ()
    named = {found[1] or "all" for query in queries if (found := _MEDIUM.fullmatch(query.strip()))}
    return {"print", "screen"} if "all" in named else named


def _rules(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """The selectors and the body of each rule that holds, and whether it does so in print."""
    opened = [("", {"print", "screen"})]
    pending: list[str] = []
    for token in filter(None, _TOKEN.findall(sheet)):
        if token not in "{}":
            pending.append(token)
            continue
        body, _, rule = "".join(pending).rpartition(";") if token == "{" else ("".join(pending), "", "")
        (selectors, media), rule, pending = opened[-1], " ".join(rule.split()), []
        if selectors and media:
            yield selectors, body, "print" in media
        if token == "}":
            del opened[max(len(opened) - 1, 1) :]
        elif rule.startswith("@") or not selectors:
            opened.append((selectors if rule.startswith("@") else rule, media & _media(rule)))
        else:
            nested = (rule if "&" in rule else f"& {rule}").replace("&", f":is({selectors})", 3)
            opened.append((nested[:1000], media))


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

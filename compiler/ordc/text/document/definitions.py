"""Finds the terms that a text defines."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ordc.base.diagnostics import Span
from ordc.text.document.addresses import ancestors, is_within
from ordc.text.document.model import Document, Provision
from ordc.text.document.passages import Passage

_DEFINING = re.compile(
    r"(?i)^[\w ,;]{0,40}\bdefinitions?\b|\bterms (?:defined|used)\b"
    r"|\b(?:following|these) (?:words|terms|definitions)\b(?!:| and conditions|,? conditions)"
)
_VERB = r"(?:means?|shall mean|defines|refers to|(?:shall have|has) the (?:same )?meaning|is defined as)\b"
_QUOTED = re.compile(
    r"(?:(?:For (?:the )?purposes? of|As used in|When used in|In) this \w+, )?"
    r'(?:[Tt]he (?:term|word|phrase)s? |[Aa]n? )?"(?P<term>[^"]{2,80}?(?:,?" (?:or|and) "[^"]{2,60}?){0,3})[,.]?"'
    rf"(?: \([^()]{{1,30}}\))?,? (?P<verb>{_VERB})?"
)
_KIND_OF = r"(?: [-–—] [A-Z][\w-]*(?: [\w-]+){0,2}(?=[.:] [A-Z]))"
"""The "– Main" of "Building – Main. A building that ..."."""
_UNQUOTED = re.compile(
    rf"(?P<term>[A-Z][\w/'()-]*(?<!^.)(?:,? [\w/'()-]+){{0,7}}?{_KIND_OF}?)"
    rf"(?: (?P<verb>{_VERB})|(?:[.:]| [-–—]|—) (?=[A-Z]))"
)
_SENTENCE = re.compile(
    r"\b(?:shall|is|are|this|following|definitions?|terms?|words?|used|by|any|such|all|other|no|notes?|examples?|exceptions?)\b",
    re.IGNORECASE,
)
_SAYS_MORE = re.compile(r"(?:does|shall|is|will) (?:not|also)\b|also\b|further\b")
_CONSTRUING = re.compile(r"(?i)\b(?:rules? (?:of|for) (?:construction|interpretation)|construction of (?:this )?code)")
_NO_TERM = re.compile(r"\b(?:19|20)\d\d\W*$|^(?:EXCEPTION|NOTE|EXAMPLE)S?\W*$")
_IRREGULAR = {"feet": "foot", "children": "child", "people": "person", "criteria": "criterion", "analyses": "analysis"}
_ASIDE = re.compile(r"\s*\((?i:or )?([^()]*)\)")
_ALTERNATIVE = re.compile(r'"?,? (?:or|OR|and|AND) "?|; | ?/ ?')


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    term: str
    """As printed, with any other names."""
    span: Span
    provision: Provision
    passages: range
    """The indexes of the passages that hold the term and its meaning."""

    @property
    def names(self) -> list[str]:
        """Each way that the text may say the term, the main one first."""
        main = re.sub(" [-–—] ", ", ", _ASIDE.sub("", self.term))
        parts = _ALTERNATIVE.split(main)
        one_phrase = " and " in main.lower() and any(" " not in part for part in parts)
        names = [main, *([] if one_phrase else parts), *_ASIDE.findall(self.term)]
        inverted = [" ".join(name.split(", ")[::-1]) for name in names if ", " in name]
        listed = main.split(", ")
        is_list = len(listed) > 2 or (
            len(listed) == 2 and listed[0].partition(" ")[0].lower() in listed[1].lower().split()
        )
        return list(dict.fromkeys([*names, *inverted, *(listed if is_list else ())]))


def definitions(document: Document, words: Sequence[Passage]) -> list[Definition]:
    """Upper-case terms and catchwords in a list of definitions, and `"Lot" means` anywhere."""
    terms_in: dict[str, list[str]] = defaultdict(list)
    for passage in words:
        if passage.kind == "term":
            terms_in[passage.address].append(passage.text)

    @cache
    def is_glossary(address: str) -> bool:
        provision = document.by_address[address]
        opening = provision.text[:200] if not terms_in[address] or not provision.depth or document.is_imported else ""
        return _is_list_of_terms(document, terms_in[address]) or bool(_DEFINING.search(opening))

    @cache
    def is_construing(address: str) -> bool:
        return any(_CONSTRUING.search(each.text[:200]) for each in ancestors(document, address))

    starts = []
    for index, passage in enumerate(words):
        provision = passage.provision
        before = words[index - 1] if index and words[index - 1].provision is provision else None
        is_meaning = before and before.kind == "term" and passage.kind != "term"
        if provision and not is_meaning:
            holder = provision.address if before or not provision.depth else provision.parent
            place = _term_in(passage, is_glossary(holder))
            if place and not (is_construing(holder) and _is_catchline(words, index, *place)):
                starts.append((index, provision, *place))
    limits = [*(start[0] for start in starts[1:]), len(words)]
    return [
        Definition(
            words[index].text[start:end],
            words[index].span(start, end),
            provision,
            _meaning(words, index, limit, provision),
        )
        for (index, provision, start, end), limit in zip(starts, limits, strict=False)
    ]


def _is_list_of_terms(document: Document, terms: list[str]) -> bool:
    """In a town's own text, upper-case lines may as well be headings, unless they run in alphabetical order."""
    in_order = sum(a < b for a, b in pairwise(terms))
    return len(terms) > 2 and (not document.is_imported or (len(terms) > 4 and in_order * 5 >= (len(terms) - 1) * 4))


def _term_in(passage: Passage, in_glossary: bool) -> tuple[int, int] | None:
    text = passage.text
    if passage.kind == "term":
        return (
            (0, len(text.rstrip(".:")))
            if in_glossary and not (_DEFINING.search(text) or _NO_TERM.search(text))
            else None
        )
    if passage.kind != "prose":
        return None
    if match := _QUOTED.match(text):
        return (
            match.span("term") if match["verb"] or (in_glossary and not _SAYS_MORE.match(text, match.end())) else None
        )
    match = _UNQUOTED.match(text) if in_glossary else None
    if not match or _SENTENCE.search(match["term"]) or match["term"] in ("The", "An", "It"):
        return None
    is_catchword = len(match["term"].split()) <= 4 and not match["term"].startswith(("A ", "An ", "The "))
    return match.span("term") if match["verb"] or is_catchword else None


def _is_catchline(words: Sequence[Passage], index: int, start: int, end: int) -> bool:
    """Among rules of construction, "Computation of time." heads a rule. A term is said to mean something."""
    text = " ".join(each.text[:300] for each in words[index : index + 1 + (words[index].kind == "term")])
    term, rest = text[start:end].lower(), text[end:].lower()
    return not (re.match(rf'[,."]* ?{_VERB}', rest) or re.search(rf'"{re.escape(term)}[,.]?"[^.]*\bmeans?\b', rest))


def _meaning(words: Sequence[Passage], start: int, limit: int, provision: Provision) -> range:
    end = start
    while end < limit and (owner := words[end].provision) and is_within(owner, provision):
        end += 1
    return range(start, end)


def singular(word: str) -> str:
    """
    >>> [singular(word) for word in ("facilities", "ditches", "bmps", "access", "uses")]
    ['facility', 'ditch', 'bmp', 'access', 'use']
    """
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes", "buses", "gases")):
        return word[:-2]
    return (
        word[:-1]
        if word.endswith("s") and len(word) > 3 and not word.endswith(("ss", "us"))
        else _IRREGULAR.get(word, word)
    )

"""The words around a citation that name the law it points into."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

Law = Literal["state", "named", "own"]
"""Surely state or federal law; some named document, which may be this one; or this municipality's code."""

STATE_CODES = (
    r"U\.? ?S\.? ?C\.?(?:A\.?)?|C\.? ?F\.? ?R\.?|O\.?C\.?G\.?A\.?|N\.J\.(?:S\.A|A\.C)\.?|(?:M|N\.C|C)\.G\.[LS]\.|G\.[LS]\."
    r"|[ACHKMNO]\.R\.[SC]\.(?:A\.)?|R\.S\.(?:A\.)?|[RF]\.[CS]\.|K\.S\.A\.|T\.C\.A\.|M\.C\.[LA]\.|V\.S\.A\.|F\.A\.C\.|I\.C\.|P\.S\."
    r"|(?:RCW|WAC|ORC|OAC|ORS|OAR|ILCS|MCLA?|MCA|NRS|NAC|KRS|KAR|RSA|RSMo|CRS|ARS|HRS|NMSA|SDCL|NDCC|MGL|CGS|NCGS|TCA|TAC"
    r"|NJSA|NJAC|NYCRR|DCMR|CCR|CMR|COMAR|VAC|IC|IAC|NR|SPS|ATCP|DHS|Trans)\b\.?"
)
_NAME_WORD = r"(?:[A-Z][\w'’&-]*\.?|\d{4})"
_NAME = (
    rf"{_NAME_WORD}(?: (?:(?:of|and|for|the|on) ){{0,2}}(?!Sec|Subsec|Ch\.|Chapter|Article|Title){_NAME_WORD}){{0,11}}"
)
_KIND = (
    r"(?:Code|Act|Laws?|Statutes?|Stats?\b\.?|Regulations|Regs\.|Rules|Constitution|Charter|Manual|Ordinances?|Permit)"
)
_ABBREVIATED = r"(?:[A-Z][A-Za-z]{0,7}\.,? ?){1,5}(?:Stats?\b\.?|Code\b|Laws\b|Regs\.)(?: Ann\.)?"

_BEFORE = re.compile(
    rf"(?:(?:\b\d+[A-Z-]* )?\b(?:{STATE_CODES})|\b{_ABBREVIATED}|\b(?:[A-Z][\w.'’]* (?:of )?){{0,6}}{_KIND}(?: Ann(?:\.|otated))?"
    r"(?: of \d{4}| No\. [\w-]+| \d[\d-]*)?|\b(?:Pub\. ?L\.|Public Law|D\.C\. Law|Ord\.)(?: No\.)? [\d-]+)"
    r"(?:,? (?:Ch\.|c\.|[Cc]hapter|Title|tit\.|art\.|Article|Part) ?[\w.-]+){0,2},? $"
)
_BEFORE_HINT = re.compile(r"(?:[A-Z][\w.]*|\d),? $")
_AFTER = re.compile(
    rf"(?:,? et\.? seq\.?)?(?:,? \(?(?P<cited>{_ABBREVIATED}|Stats\.|(?:{STATE_CODES})(?! ?[§\d])|(?:[A-Z][a-z]+ ){{1,3}}(?:Statutes|Code)\b(?! [§\dS]))"
    rf"|,? (?:of|in(?= the {_NAME} {_KIND})) (?:(?i:title|chapter|article|part|division) [\w.-]+,? (?:of )?){{0,3}}(?:the |said )?(?P<named>{_NAME})"
    r"|,? of (?P<that>(?:that|said|such|the same) \w+|the (?:\w+ ){0,3}?(?:act|statutes?|laws?|code|permit|manual|regulations|agreement|charter|ordinance)\b)"
    r"|,? (?P<thereof>there(?:of|in|under))"
    r"|,? of (?P<container>(?i:title|chapter|article|part|appendix) [\dA-Z][\w.-]*(?<!\.)))"
)
_OWN = re.compile(
    r"(?i:\b(?:municipal|city|village|town|township|borough|county|official|general|this)(?: of \w+(?: \w+)?)? code\b"
    r"|code of (?:general )?ordinances|codified ordinances|code of the (?:city|village|town|borough|county)|^(?:the )?code$)"
)
_STATE = re.compile(
    rf"^(?:\d+\S* )?(?:{STATE_CODES})|^{_ABBREVIATED}|\b(?:Stats?|Statutes?|Constitution|Federal|State|Revised|United States|General Laws)\b"
)


class Naming(NamedTuple):
    law: Law
    name: str
    edge: int
    """How far the citation reaches, with the name."""


def named_before(text: str, floor: int, start: int) -> Naming | None:
    """A name that ends at `start`, and that no citation before `floor` has taken."""
    if not _BEFORE_HINT.search(text, max(0, start - 24), start):
        return None
    match = _BEFORE.search(text, max(floor, start - 90), start)
    if not match:
        return None
    name = match[0].rstrip(", (")
    # A full stop after a whole word ends the sentence before, not an abbreviation.
    lead = re.match(r"(?:[A-Z]?[a-z]{6,}\. |(?:See|Under|In|The) )*", name)
    skipped = lead.end() if lead else 0
    return Naming(_law(name[skipped:]), name[skipped:], match.start() + skipped)


def named_after(text: str, end: int) -> Naming | None:
    match = _AFTER.match(text, end)
    if not match:
        return None
    if match["thereof"] or match["that"]:
        return Naming("own" if _OWN.search(match[0]) else "named", match["thereof"] or match["that"], match.end())
    if name := match["named"]:
        sentence_end = re.search(r"(?:(?<=[a-z]{5})|(?<=Act)|(?<=Code)|(?<=Law)|(?<=\d))(?<!Stats)(?<!Admin)\.", name)
        name = name[: sentence_end.start()] if sentence_end else name
        if re.fullmatch("(?i:title|chapter|article|part|appendix)", name):
            number = re.compile(r" [\w.-]*\w").match(text, match.end())
            return Naming("named", name, number.end() if number else match.end())
        return Naming(_law(name), name, match.start("named") + len(name))
    name = match["cited"] or match["container"]
    return Naming(_law(name), name, match.end())


def _law(name: str) -> Law:
    if _OWN.search(name):
        return "own"
    return "state" if _STATE.search(name) else "named"

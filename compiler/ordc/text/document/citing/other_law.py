"""The words around a citation that name the law it points into."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

_DOTTED = "USC USCA CFR OCGA NJSA NJAC MGL NCGS CGS GL GS ARS CRS HRS KRS MRS MRSA NRS ORS ORC RS RSA RC FS FAC KSA TCA"
_DOTTED += " MCL MCA VSA IC PS MS VTCA NDCC"
_UNDOTTED = "USC CFR RCW WAC ORC OAC ORS OAR ILCS MCL MCLA MCA NRS NAC KRS KAR RSA RSMo CRS ARS HRS NMSA SDCL NDCC MGL"
_UNDOTTED += " CGS NCGS OCGA TCA TAC NJSA NJAC NYCRR DCMR CCR CMR COMAR VAC IC IAC RS"
STATE_CODE = "(?>{})".format(
    "|".join(
        [r"\.\ ?".join(code) + r"\b\.?" for code in sorted(_DOTTED.split(), key=len, reverse=True)]
        + [rf"{code}\b" for code in _UNDOTTED.split()]
    )
)
"""The initials by which federal and state codes are cited."""

_CONTAINER = r"(?i:title|chapter|article|part|division|appendix)"
_KIND = r"(?:Code|Act|Laws?|Statutes?|Regulations|Rules|Constitution|Charter|Manual|Ordinances?|Permit)"
_ABBREVIATED = r"(?>(?:[A-Z][A-Za-z]{0,6}\.,?\ ?){1,5}(?:Stats?\b\.?|Code\b|Laws\b|Regs\.)(?:\ Ann\.)?)"
_WORD = r"(?>(?:[A-Z]\.){2,}|[A-Z][a-z]{0,4}(?<!Act)(?<!Law)(?<!Code)\.(?=\ [A-Z])|[A-Z][\w'&-]*|\d{4}\b)"
_NAME = rf"""{_WORD}(?:\ (?:(?:of|for|the|on|(?<!Code\ )(?<!Act\ )(?<!Law\ )and)\ ){{0,2}}
    (?!Sec|Subsec|Ch\.|{_CONTAINER}){_WORD}){{0,11}}"""

_BEFORE_HINT = re.compile(r"(?:[A-Z][\w.]*|\d),? $")
_BEFORE = re.compile(
    rf"""\b(?:(?:\d+[A-Z-]*\ )?{STATE_CODE}
        | {_ABBREVIATED}
        | (?!(?:See|Under|In|The)\ )(?:[A-Z][\w']*\ (?:of\ )?|[A-Z][A-Za-z]{{0,4}}\.\ ){{0,6}}{_KIND}
          (?:\ Ann\.|\ Annotated|\ of\ {_WORD}(?:\ {_WORD})?|\ of\ [A-Z][a-z]+\.\ \d{{4}}|(?:\ No\.)?\ \d[\d-]*)?
        | (?:[Aa]pp(?:endix|\.)|[Ee]xhibit)\ [A-Z\d]{{1,3}}
        | (?:Pub\.\ ?L\.|Public\ Law|Ord\.)(?:\ No\.)?\ [\d-]+
        | (?P<initials>[A-Z]{{2,6}}|(?:[A-Z]\.){{2,}})(?=\ $))
    (?:,?\ (?:Ch\.|c\.|tit\.|art\.|{_CONTAINER})\ ?[\w.-]+){{0,2}},?\ $""",
    re.VERBOSE,
)
_AFTER = re.compile(
    rf"""(?:,?\ et\.?\ seq\.?)?,?\ (?:
        \(?(?P<name>{_ABBREVIATED}|Stats\.|{STATE_CODE}|(?:[A-Z][a-z]+\ ){{1,3}}(?:Statutes|Code)\b)
           (?!\ ?(?:§|\d|sec|(?<!Stats\.\ )Sec|Ann)|,?\ c\.|\ Ch)
        | (?:of|in(?=\ the\ {_NAME}\ {_KIND}))\ (?:{_CONTAINER}\ [\w.-]+,?\ of\ ){{0,3}}(?:the\ |said\ )?
          (?P<title>{_CONTAINER}\ [\dA-Z][\w.-]*(?<!\.)|{_NAME}(?:(?:\ No\.)?\ \d[\d-]*(?<=\d)(?=[,.;)]))?)
        | of\ (?P<common>(?:that|said|such|the\ same)\ \w+
          | the\ (?:\w+\ ){{0,3}}?(?:act|statutes?|laws?|code|permit|manual|regulations|agreement|charter|ordinance)\b)
        | (?P<back>there(?:of|in|under)))""",
    re.VERBOSE,
)
_OWN = re.compile(
    r"""\b(?:municipal|city|village|town|township|borough|county|official|general)(?:\ of\ \w+(?:\ \w+)?)?\ code\b
    | code\ of\ (?:general\ )?ordinances | codified\ ordinances | code\ of\ the\ (?:city|village|town|borough|county)
    | ^(?:the\ )?code$""",
    re.VERBOSE | re.IGNORECASE,
)
_STATES_OWN = re.compile(r"Official Code of (?!the|Ord)|Annotated")
_STATE = re.compile(
    rf"^(?:\d+\S* )?{STATE_CODE}|^{_ABBREVIATED}|\b(?:Stats?|Statutes?|Constitution|Federal|State|Revised Code|Laws)\b"
    rf"|{_STATES_OWN.pattern}"
)
_LOCAL = re.compile(rf"(?i:ordinance|regulations|zoning|by-?law|local law)|^{_CONTAINER}\b|^[Aa]pp\.")

Law = Literal["state", "named", "local", "own"]
"""Surely state or federal; some other named law; a name that this text could go by; this municipality's code."""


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
    name = match[0].rstrip(", ")
    return Naming("local" if match["initials"] else _law(name), name, match.start())


def named_after(text: str, end: int) -> Naming | None:
    match = _AFTER.match(text, end)
    if not match:
        return None
    name = match["name"] or match["title"] or match["common"] or match["back"]
    return Naming(_law(name), name, match.end())


def _law(name: str) -> Law:
    if _OWN.search(name) and not _STATES_OWN.search(name):
        return "own"
    if _STATE.search(name):
        return "state"
    return "local" if _LOCAL.search(name) else "named"

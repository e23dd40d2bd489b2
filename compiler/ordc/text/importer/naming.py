"""The title of a text, and the town whose law it is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from ordc.text.importer.blocks import Ledger, squeeze
from ordc.text.importer.divisions import kind_of
from ordc.text.importer.headings import is_operative
from ordc.text.importer.outline import Outlined

_STATES = dict(
    pair.replace("_", " ").split(":")
    for pair in """
    AL:Alabama AK:Alaska AZ:Arizona AR:Arkansas CA:California CO:Colorado CT:Connecticut DE:Delaware FL:Florida
    GA:Georgia HI:Hawaii ID:Idaho IL:Illinois IN:Indiana IA:Iowa KS:Kansas KY:Kentucky LA:Louisiana ME:Maine MD:Maryland
    MA:Massachusetts MI:Michigan MN:Minnesota MS:Mississippi MO:Missouri MT:Montana NE:Nebraska NV:Nevada
    NH:New_Hampshire NJ:New_Jersey NM:New_Mexico NY:New_York NC:North_Carolina ND:North_Dakota OH:Ohio OK:Oklahoma
    OR:Oregon PA:Pennsylvania RI:Rhode_Island SC:South_Carolina SD:South_Dakota TN:Tennessee TX:Texas UT:Utah VT:Vermont
    VA:Virginia WA:Washington WV:West_Virginia WI:Wisconsin WY:Wyoming
    """.split()  # noqa: SIM905
)
_STATE = "|".join(_STATES.values())
_NOT_A_NAME = (
    r"(?!(?i:the|of|an?|and|or|to|in|for|by|is|as|on|that|this|any|each|such|said|shall|hereby|code|zoning|ordinances?"
    r"|ordains|council|board|planning|municipal|charter|city|town|village|county|state|section|chapter|article)\b)"
)
_WORD = rf"{_NOT_A_NAME}(?:(?:St|Mt|Ft|ST|MT|FT)\.|[A-Z][A-Za-z'’-]*[A-Za-z])"
_AFTER = rf"(?:, (?:(?i:state of )?(?P<state>(?i:{_STATE}))|(?P<code>[A-Z]{{2}}))\b)?"
_TOWN = re.compile(
    rf"(?P<kind>(?i:city|town|village|borough|township|municipality|county|parish)) (?i:of) "
    rf"(?P<name>{_WORD}(?: {_WORD}){{0,2}}){_AFTER}"
)
_COUNTY = re.compile(rf"\b(?P<name>{_WORD}(?: {_WORD})?) (?P<kind>County|COUNTY|Township|TOWNSHIP|Parish)\b{_AFTER}")
_BILL = re.compile(r"(?i:(?:council )?(?:ordinance|bill|local law) no\.? ).{1,30}$")
_NAMES_LAW = re.compile(r"(?i)\b(?:code|ordinances?|regulations|by-?laws?|charter|resolution)\b")
_SEARCHED = 60_000


def title_of(parts: list[Outlined], ledger: Ledger) -> str:
    """What the opening lines call the text; or its first heading, unless that heads only the first of many parts."""
    opening = [passage for part in takewhile(lambda part: not part.head, parts) for passage in part.passages][:20]
    texts = [passage.text for passage in opening]
    headings = (passage.text for part in parts for passage in part.passages if passage.kind == "division")
    kinds = Counter(kind.word for kind in map(kind_of, headings) if kind)
    subjects = [part.head.title for part in parts if part.head and part.head.title]
    for passage, below in zip(opening, [*texts[1:], ""], strict=False):
        kind = kind_of(passage.text) if passage.kind == "division" else None
        if _BILL.match(passage.text) and len(subjects) == 1:
            return f"{passage.text.rstrip('.')}: {subjects[0].rstrip('.')}"
        if _BILL.match(passage.text) or (
            kind and kinds[kind.word] == 1 and (kinds["chapter"] < 2 or kind.word == "title")
        ):
            is_untitled = passage.text.count(" ") == 1 and len(below) < 80 and below[-1:].isalpha()
            return re.sub(r"\.?(?:\[\d+\])?$", "", f"{passage.text}. {below}" if is_untitled else passage.text)
        if kind and kind.number:
            break
    texts = [text for text in texts if not ((kind := kind_of(text)) and kind.number)]
    named = (text for text in texts[:5] if _NAMES_LAW.search(text) and _could_be_title(text))
    stated = (name for name in map(squeeze, ledger.names) if len(name) > 5 and _could_be_title(name))
    return next(named, "") or next(stated, "") or next(filter(_stands_out, texts[:1]), "")


def _could_be_title(text: str) -> bool:
    return len(text) < 150 and text[0].isalnum() and text[-1] not in ".:;," and not is_operative(text)


def _stands_out(text: str) -> bool:
    return _could_be_title(text) and " " in text and (text.isupper() or text.istitle())


def town_of(parts: list[Outlined], ledger: Ledger) -> str:
    """The place that the text names most, counting its opening lines and its page heads above the rest."""
    front = " | ".join(passage.text[:300] for passage in parts[0].passages[:10])
    margins = dict.fromkeys(
        aside.text for aside in ledger.set_aside[:300] if aside.reason.startswith(("page", "front"))
    )
    body = " | ".join(_opening_words(parts))
    votes: Counter[str] = Counter()
    states: dict[str, str] = {}
    for text, weight in ((" | ".join([front, *ledger.names, *margins]), 10), (body, 1)):
        for found in (
            *_TOWN.finditer(text),
            *(_COUNTY.finditer(text) if re.search("(?i)county|township|parish", text) else ()),
        ):
            name, kind = found["name"].title() if found["name"].isupper() else found["name"], found["kind"].title()
            place = f"{kind} of {name}" if found.re is _TOWN else f"{name} {kind}"
            # A city's law names its county too, but a county's seldom names one city.
            votes[place] += weight * (1 if kind in ("County", "Parish") else 3)
            if state := (found["state"] or "").title() or _STATES.get(found["code"]):
                states.setdefault(place, state)
    if not votes:
        return ""
    town = votes.most_common(1)[0][0]
    mentioned = Counter(re.findall(rf"State of ({_STATE})\b", body)).most_common(1)
    return ", ".join(filter(None, [town, states.get(town) or (mentioned[0][0] if mentioned else "")]))


def _opening_words(parts: list[Outlined]) -> Iterator[str]:
    room = _SEARCHED
    for passage in (passage for part in parts for passage in part.passages):
        yield (text := passage.text[:room])
        if (room := room - len(text)) <= 0:
            return

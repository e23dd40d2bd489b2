"""Whether the words around a citation that leads nowhere show that it was never meant to lead into this text."""

from __future__ import annotations

import re

from ordc.text.document.citing.mentions import Mention
from ordc.text.document.citing.other_law import STATE_CODE

_LAND = re.compile(
    r"(?:Township|Twp\.?|Town|T\.?) ?\d+\W{0,2}(?:North|South|[NS]\b)|Range \d+\W{0,2}(?:East|West|[EW]\b)"
    r"|(?:[¼½]|1/[24]|[Qq]uarter|[Hh]alf)\)? of (?:said )?(?i:sec)|[Ll]and [Ll]ots? \d|[Tt]ax [Mm]ap|, Block \d"
)
_STATUTE = re.compile(
    rf"""\b(?:{STATE_CODE} | Acts?\b | Laws\b | Statutes?\b | Stats?\. | Const(?:itution\b|\.)
    | (?:Official|Revised)\ Code
    | (?:[Ss]tate|[Ff]ederal)\ (?:law|code|statute|regulation) | [Mm]anual | [Hh]andbook | Standard\ Specifications
    | (?:International|National|Uniform|Standard)\ (?:[A-Z]\w+\ ){{1,3}}Code | NFPA | ASTM | ANSI | I[BRFPM]C\b)""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"(?<=[a-z)]{3})\. (?=[A-Z][a-z]* [a-z])")
_IN_A_CONTAINER = re.compile(r"\b(?i:c|ch|chap|chapter|art|article|tit|title|part|amendment)\.? ?[\dIVXL][\w.-]*,? $")
_OF_SOMETHING = re.compile(
    rf"""(?:\.?\ ?\(\w+\))?\)?,?\ (?:
        (?:of|in)\ (?!this\b|these\b)(?:[\w'&-]+\ ){{0,8}}?(?i:manual|handbook|guide(?:lines|book)?|specifications
            |polic(?:y|ies)|statutes|constitution|contract|lease|franchise|edition|act)\b
      | of\ the\ (?:\d{{4}}|former|prior|old|previous|original|state|federal)\b
      | of\ this\ [Aa]ct\b
      | (?:of\ (?:the\ )?)?{STATE_CODE}
      | \[(?!sic)(?:now\ |see\ )?(?:(?i:sections?|§+)\ ?)?\d)""",
    re.VERBOSE,
)
_TITLE_FOLLOWS = re.compile(r"[,.:]? ?[-–—] ?[A-Z]")
_REACH = 250


def describes_land(text: str) -> bool:
    """Whether its sections are square miles of a survey, or sheets of a tax map."""
    return _LAND.search(text) is not None


def is_said_of_another(text: str, mention: Mention) -> bool:
    """As in "section M of the county's manual"; or an editor has put the present number after it, in brackets."""
    end = (mention.parents[0] if mention.parents else mention.items[-1]).end
    return not mention.within and _OF_SOMETHING.match(text, end) is not None


def follows_a_container(text: str, mention: Mention) -> bool:
    """As in "c. 19, § 7", where the number is counted within the chapter."""
    return _IN_A_CONTAINER.search(text, max(0, mention.start - 30), mention.start) is not None


def speaks_of_other_law(text: str, mention: Mention) -> bool:
    """Whether its sentence names a statute, a manual or a standard."""
    before = _SENTENCE_END.split(text[max(0, mention.start - _REACH) : mention.start])[-1]
    after = _SENTENCE_END.split(text[mention.end : mention.end + _REACH // 3])[0]
    return bool(_STATUTE.search(before) or _STATUTE.search(after))


def is_a_heading(text: str, mention: Mention) -> bool:
    return mention.start == 0 and mention.kind == "section" and _TITLE_FOLLOWS.match(text, mention.end) is not None


def is_in_a_form(text: str, mention: Mention) -> bool:
    """Whether a blank is there to be filled in by whoever uses the words: they are quoted, or have other blanks."""
    if "_" not in text[mention.start : mention.end]:
        return False
    is_quoted = text.count('"', 0, mention.start) % 2 == 1
    return is_quoted or "__" in text[: mention.start] or "__" in text[mention.end :]

"""Whether the words around a citation that leads nowhere show that it was never meant to lead into this text."""

from __future__ import annotations

import re

from ordc.text.document.citing.mentions import Mention
from ordc.text.document.citing.other_law import STATE_CODE

_LAND = re.compile(
    r"(?:Township|Twp\.?|Town|T\.?) ?\d+\W{0,2}(?:North|South|[NS]\b)|Range \d+\W{0,2}(?:East|West|[EW]\b)"
    r"|(?:[¼½]|1/[24]|[Qq]uarter|[Hh]alf|corner|line)\)? of (?:said )?(?i:sec)|[Ll]and [Ll]ots? \d|[Tt]ax [Mm]ap"
    r"|, Block \d|\bthence\b"
)
_STATUTE = re.compile(
    rf"""\b(?:{STATE_CODE} | Acts?\b | Laws?\b | Statutes?\b | Stats?\. | Const(?:itution\b|\.)
    | (?<!hese\ )(?<!Zoning\ )(?<!vision\ )(?:Reg(?:ulation)?s|Rules?)\b
    | (?:Official|Revised)\ Code | Code\ (?:of\ (?!Ord|the)[A-Z]|Ann)
    | (?:[Ss]tate(?:'s)?|[Ff]ederal)\ (?:\w+\ )?(?:law|code|statute|regulation|rule) | [Mm]anual | [Hh]andbook
    | Specifications | (?:International|National|Uniform|Standard)\ (?:[A-Z]\w+\ ){{1,3}}Code
    | (?<![Tt]his\ )(?<![Tt]he\ )(?<!city\ )(?<!town\ )code\b | law(?=\ \()
    | NFPA | ASTM | ANSI | I[BRFPM]C\b)""",
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"(?<=[a-z)]{3})\. (?=[A-Z][a-z]* [a-z])")
_IN_A_CONTAINER = re.compile(
    r"\b(?:(?i:c|ch|chap|chapter|art|article|tit|title|part|amendment)\.? ?[\dIVXL][\w.-]*"
    r"|(?:Table|Figure|Attachment|Exhibit|Schedule|Form) [\dA-Z][\w.-]{0,6}),? $"
)
_ASIDES = r"""(?:\.?,?\ ?\([^()]{1,60}\) | ,?\ "[^"]{1,60}" | ,?\ (?:et\.?\ seq\.?|inclusive|and\ following)
    | ,?\ as\ (?:\w+\ ){0,5}?amended(?:\ from\ time\ to\ time)? | ,\ [A-Z][\w\ -]{1,40}(?=,\ of\ )){0,3}\)?"""
"""What may stand between a citation and the name of its law."""
_OF_A_KNOWN_WORK = re.compile(
    rf"""{_ASIDES},?\ (?:
        (?:of|in)\ (?!this\b|these\b)(?:[\w'&-]+\ ){{0,8}}?(?i:manual|handbook|guide(?:lines|book)?|specifications
            |polic(?:y|ies)|statutes|constitution|contract|lease|franchise|edition|act)\b
      | (?:of|in)\ the\ (?:\d{{4}}|former|prior|old|previous|original|state|federal)\b
      | of\ this\ [Aa]ct\b
      | (?:of\ (?:the\ )?)?(?:{STATE_CODE}|(?:Official\ )?Code\ of\ (?!Ord|the)[A-Z])
      | \((?:\d+\ )?(?:{STATE_CODE}|[A-Z]{{3,6}}\))
      | \[(?!sic)(?:see\ )?(?:now\b|(?:(?i:(?:sub)?sections?|§+)\ ?)?[\d(]))""",
    re.VERBOSE,
)
_OF_A_PAPER = re.compile(
    rf"""{_ASIDES},?\ (?:of\ (?!this\b|these\b|the\ [Cc]ode\b(?!\ of))(?:the\ |said\ )?(?:[A-Z]|(?:[\w'&-]+\ ){{0,4}}?
          (?:code|ordinance|regulation|rule|resolution|by-?law|law|plan|standard|form|certificate|agreement|permit
            |document|volume|definition|report|order|cemetery|subdivision|plat|map)s?\b)
        | (?:in|on)\ (?:the\ )?(?i:table|figure|exhibit|form|chart|schedule|definition)\b)""",
    re.VERBOSE,
)
_OF_ANYTHING = re.compile(rf"{_ASIDES},?\ of\ (?!this\b|these\b)", re.VERBOSE)
_NAME_ENDS = re.compile(
    r"""(?:\b(?P<initials>[A-Z]{2,6})(?:\ (?:[a-z]{4,7}\ )?[A-Z]?\d[\w.-]*)?,?
    | \b(?:(?!City|Town)[A-Z][A-Za-z]{0,3}|(?<=\.\ )[A-Z][a-z]{4,5}(?<!s))\.(?:\ \d{4})?(?:,|(?=\ [§a-z]))
    | \bCode\ [A-Z]\w{1,5}(?=\ §)
    | \b(?:Bill|Order|Book|Plan|(?i:rules?|standards?|resolution)|code|ordinance|regulations|plan|p\.)
      (?:\ (?:No\.\ )?\d[\w.-]*)?,?
    )\ (?=.$)""",
    re.VERBOSE,
)
"""Matches up to the first character of the citation."""
_NEW_CLAUSE = re.compile(r"(?:\b(?:and|or|nor|shall|must|may|under|in|to|by|with|see|of)\b|;)[^A-Z]*$")
_FORMER = re.compile(
    r"\b(?:[Ff]ormer(?:ly)?|[Pp]reviously|[Oo]riginal(?:ly)?|renumbered|was)"
    r"(?: (?:codified|numbered|designated|found|known))?(?: (?:as|at|in|from))? \[?$"
    r"|\b(?i:(?:delet|repeal|strik|add|amend|revis|insert|renumber)(?:e|es|s|ing)?|a new|would be) $|\bcited as \"$"
)
_AMENDED = re.compile(
    rf"""{_ASIDES}(?:\ of\ [\w\ ]{{1,60}}?)?,?
    \ (?:(?:(?:is|are|(?:shall\ )?be|was|were|has\ been)\ (?:hereby\ |further\ )?|\((?:now\ )?)
        (?:repealed|deleted|stricken|struck|renumbered|added|created|omitted|reserved|not\ adopted)
      | (?:shall|to)\ read\b)""",
    re.VERBOSE,
)
_TITLE_FOLLOWS = re.compile(r"[,.:]? ?[-–—] ?[A-Z]|[.:] [A-Z]")
_REACH = 250
_A_FEW_WORDS = 40


def describes_land(text: str) -> bool:
    """Whether its sections are square miles of a survey, or sheets of a tax map."""
    return _LAND.search(text) is not None


def is_said_of_another(text: str, mention: Mention) -> bool:
    """As in "section M of the county's manual"; or an editor has put the present number after it, in brackets."""
    if mention.within in ("definition", "table", "form"):
        return True
    end = _end(mention)
    return not mention.within and bool(
        _OF_A_KNOWN_WORK.match(text, end) or (not mention.naming and _OF_A_PAPER.match(text, end))
    )


def may_be_of_another(text: str, mention: Mention) -> bool:
    """As "§ 4 of the inventory" may, though "notice under § 4 of the hearing" is not."""
    return not mention.naming and _OF_ANYTHING.match(text, _end(mention)) is not None


def _end(mention: Mention) -> int:
    return (mention.parents[0] if mention.parents else mention.items[-1]).end


def name_before(text: str, mention: Mention) -> str:
    """The initials, abbreviation or kind of document that leads straight into the citation."""
    match = _NAME_ENDS.search(text, max(0, mention.start - 40), mention.start + 1)
    return (match["initials"] or match[0]) if match and not text.endswith("this ", 0, match.start()) else ""


def follows_other_law(text: str, mention: Mention) -> bool:
    """Whether its own clause has just named a statute or a standard: "the Rules of the Board of Health, § 4-2"."""
    before = text[max(0, mention.start - _REACH // 3) : mention.start]
    named = max((match.end() for match in _STATUTE.finditer(before)), default=0)
    return named > 0 and not (_NEW_CLAUSE.search(before, named) or _SENTENCE_END.search(before, named))


def comes_close_after(text: str, earlier: Mention, later: Mention) -> bool:
    return later.start - earlier.end < _A_FEW_WORDS and not _SENTENCE_END.search(
        text, earlier.end - 3, later.start + 12
    )


def qualifies_a_noun(text: str, mention: Mention) -> bool:
    """As in "a section 404 permit", where the number is a statute's, and has become a name."""
    return text.endswith((" a ", " A "), 0, mention.start)


def is_said_to_be_gone(text: str, mention: Mention) -> bool:
    """As in "former § 4-2" and "§ 4-2 is repealed", which do not expect to find it."""
    return bool(_FORMER.search(text, max(0, mention.start - 40), mention.start) or _AMENDED.match(text, _end(mention)))


def follows_a_container(text: str, mention: Mention) -> bool:
    """As in "c. 19, § 7", where the number is counted within the chapter."""
    return _IN_A_CONTAINER.search(text, max(0, mention.start - 30), mention.start) is not None


def speaks_of_other_law(text: str, mention: Mention) -> bool:
    """Whether its sentence names a statute, a manual or a standard."""
    before = _SENTENCE_END.split(text[max(0, mention.start - _REACH) : mention.start])[-1]
    after = _SENTENCE_END.split(text[mention.end : mention.end + _REACH // 3])[0]
    return bool(_STATUTE.search(before) or _STATUTE.search(after))


def is_a_heading(text: str, mention: Mention) -> bool:
    opens = mention.start == 0 or text.startswith(". - ", mention.end)
    return opens and mention.kind == "section" and _TITLE_FOLLOWS.match(text, mention.end) is not None


def is_in_a_form(text: str, mention: Mention) -> bool:
    """Whether a blank is there to be filled in by whoever uses the words: they are quoted, or have other blanks."""
    if "_" not in text[mention.start : mention.end]:
        return False
    is_quoted = text.count('"', 0, mention.start) % 2 == 1
    return is_quoted or "__" in text[: mention.start] or "__" in text[mention.end :]

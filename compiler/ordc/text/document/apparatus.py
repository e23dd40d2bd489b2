"""What a publisher prints among the law: notes of history, editors' notes and tables at the back.

`notes.py` holds the forms that a fingerprint leaves out, which cannot change. Nothing is searched in these either.
"""

from __future__ import annotations

import re

from ordc.text.document.notes import NOTE, without_notes

_EDITORS = re.compile(
    r"""(?:\[\d{1,3}\]\ ?|[*†(\[])?(?i:
        (?:(?:editor(?:ial|s'?|'s)?|(?:codifier|compiler|publisher|(?:code\ )?revis[eo]r)'?s?|historical|amendment)
          \ (?:notes?|comments?)
        | (?:state|federal)\ (?:law|constitution|code)\ references?|(?:related|case)\ laws?(?:\ references?)?
        | (?:legislative|ordinance|amendment)\ history|annotations?|derivation|law\ reviews?
        | (?:cross|charter|code|statutory)[ -]references?)\ ?(?::|[—–]|-{1,2}\ ?|\.\ |\.?$)
      | notes?\ ?(?:[—–]|--)|penalty,\ see\ )""",
    re.VERBOSE,
)
_DATED = re.compile(
    r"\b(?:1[789]|20)\d\d\b(?!-\d{1,2}\)?$| (?:feet|square|pounds|gallons))|\b\d\d?[-/]\d\d?[-/]\d\d\b(?=[;)\]])"
)
_OF_ENACTMENT = re.compile(
    r"\b(?:Laws?|Acts?|Sess|Stats?|Code|Comp|Ord|Res|Mo|Mtg|Min|Amend\w*|Amd|Eff|Added|Adopted|Bill|No|A?TM|STM|page)\b"
    r"|\b[Lp]\. ?\d|\b(?:amended|adopted|passed|eff\.|effective)"
)
_ABBREVIATED_SOURCE = re.compile(
    r"[(\[] ?(?:[A-Z]\w* ){0,3}(?:(?:Ords?|Res|Mo|Regs?|Amd|Comp)\.|(?:[A-Z]\.?){2,4} \d{4})"
)
_LAW = re.compile(r"\b(?:[Ss]ee|shall|must|may|means)\b")
_BACK_MATTER = re.compile(
    r"(?:[A-Z]+ ){0,6}(?:COMPARATIVE|REFERENCE|DISPOSITION|DERIVATION|HISTORY) TABLES?\b"
    r"|PARALLEL REFERENCES|TABLE OF SPECIAL ORDINANCES|(?:[A-Z]+ )?INDEX$|ORDINANCE LIST"
)


def law_in(text: str) -> str:
    """A paragraph with all that is not law blanked out. No column moves."""
    if _EDITORS.match(text):
        return " " * len(text)
    kept = without_notes(text)
    start = len(kept) - len(kept.lstrip())
    if kept[start : start + 1] in ("(", "[") and _is_history(kept[start:].rstrip()):
        return " " * len(text)
    if kept.endswith((")", ").", "]")) and (last := _last_bracket(kept)) > 0 and _is_history(kept[last:]):
        return kept[:last].ljust(len(text))
    return kept


def _last_bracket(text: str) -> int:
    """Where a bracket opens after the last sentence."""
    return max(text.rfind(". ("), text.rfind(". [")) + 2 if ". (" in text or ". [" in text else 0


def _is_history(text: str) -> bool:
    """Whether a bracket tells when and by what the words were enacted. It may have been left open."""
    opened, closed = text[0], ")" if text[0] == "(" else "]"
    depth = 0
    for match in re.finditer(rf"[\{opened}\{closed}]", text):
        depth += 1 if match[0] == opened else -1
        if not depth and text[match.end() :].strip(" .") and not text[match.end() :].lstrip().startswith(opened):
            return False
    if NOTE.match(text):
        return True
    if _ABBREVIATED_SOURCE.match(text) and not _LAW.search(text):
        return True
    return bool(_DATED.search(text) and _OF_ENACTMENT.search(text) and not _LAW.search(text))


def opens_back_matter(text: str) -> bool:
    return text[:3].isupper() and _BACK_MATTER.match(text) is not None

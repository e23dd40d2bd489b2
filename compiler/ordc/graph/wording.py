"""What a source says so that people can be told things plainly. None of it changes a result."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class ChoiceWords:
    choice: str
    label: str = ""
    hint: str = ""
    same_as: str = ""


@dataclass(frozen=True, slots=True)
class Words:
    """Each is empty where the source does not give it."""

    label: str = ""
    hint: str = ""
    if_yes: str = ""
    if_no: str = ""
    if_not_applicable: str = ""
    choices: tuple[ChoiceWords, ...] = ()
    topic: str = ""
    asked_of: str = ""
    usual_low: Fraction | None = None
    usual_high: Fraction | None = None
    cure: str = ""
    same_as: str = ""
    shown_as: str = ""
    about: str = ""
    office: str = ""


NO_WORDS = Words()

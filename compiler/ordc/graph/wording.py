"""What a source says so that people can be told things plainly. None of it changes a result."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

SHOWN_AS = ("scope", "target", "deadline", "right", "condition", "appeal", "detail")
"""What an outcome can be to a reader: whether the ordinance applies or a permit is needed; a figure to design to;
a last day; something that they may do; a condition of approval; the way to appeal, whose hint is the notice; or
working that stays off the first screen."""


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
    """A noun phrase."""
    hint: str = ""
    if_yes: str = ""
    if_no: str = ""
    """A sentence for each answer. On a requirement, for met and for not met."""
    if_not_applicable: str = ""
    choices: tuple[ChoiceWords, ...] = ()
    topic: str = ""
    asked_of: str = ""
    """Who can answer, such as "engineer". Without it, anyone."""
    usual_low: Fraction | None = None
    usual_high: Fraction | None = None
    cure: str = ""
    same_as: str = ""
    """A name for the concept, which other ordinances may share."""
    shown_as: str = ""
    """One of `SHOWN_AS`."""
    about: str = ""
    office: str = ""
    """These two are the header's."""


NO_WORDS = Words()

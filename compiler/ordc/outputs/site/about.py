"""What an ordinance is about, for the first screen."""

from __future__ import annotations

import re

from ordc.base.words import listed
from ordc.outputs.site.divisions import Part, divided
from ordc.outputs.site.volume import Volume
from ordc.text.document.model import Paragraph, Provision

_PURPOSE = re.compile(r"\b(?:purposes?|intent)\b", re.IGNORECASE)
_SENTENCE = re.compile(r".{30,360}?(?<![A-Z])(?<!\bSec)(?<!\bNo)\.(?= [A-Z]|$)")
_NUMBERED = re.compile(r"^(?:title|part|chapter|article|division|appendix|§) \S+[\s.:–—-]*|\[\d+\]$", re.IGNORECASE)
_IN_EVERY_LAW = re.compile(
    r"\b(?:authority|definitions?|severability|reserved|title|effective date|purposes?|introduction|findings|"
    r"(?:in )?general(?:ly| provisions)?|repeal\w*|adopting|introductory|glossary|table|applicability)\b",
    re.IGNORECASE,
)
_MOST_SUBJECTS = 6
_LONGEST_SUBJECT = 60
_OPENING_SECTIONS = 4
_LONG_CODE = 100


def about(volume: Volume) -> str:
    """Its `about:`; or else the first sentence of its purpose; or else its headings."""
    return volume.program.words.about or _purpose(volume) or _subjects(divided(volume))


def _purpose(volume: Volume) -> str:
    for section in (each for each in volume.sections[:_OPENING_SECTIONS] if _PURPOSE.search(each.title)):
        provisions = volume.document.provisions[section.index : section.end]
        paragraphs = [part.text for each in provisions for part in each.body if isinstance(part, Paragraph)]
        # A run-in heading is too short to be taken for the sentence.
        if paragraphs and (found := _SENTENCE.match(re.sub(r"^[^.]{1,30}\. ", "", paragraphs[0]))):
            return found[0]
    return ""


def _size(item: Part | Provision) -> int:
    return sum(map(_size, item.items)) if isinstance(item, Part) else 1


def _subjects(whole: Part) -> str:
    """Of a long code that is bound with a charter, those of the code."""
    while len(whole.items) == 1 and isinstance(whole.items[0], Part):
        whole = whole.items[0]
    chief = max(whole.items, key=_size, default=None)
    if isinstance(chief, Part) and len(whole.items) <= _MOST_SUBJECTS and 2 * _size(chief) > _size(whole) > _LONG_CODE:
        return _subjects(chief)
    headings = (each.heading if isinstance(each, Part) else each.title for each in whole.items)
    bare = (_NUMBERED.sub("", heading).strip(". ") for heading in headings)
    subjects = [
        f"“{each.capitalize() if each.isupper() else each}”"
        for each in dict.fromkeys(bare)
        if 0 < len(each) <= _LONGEST_SUBJECT and not _IN_EVERY_LAW.search(each)
    ]
    if len(subjects) > _MOST_SUBJECTS + 1:
        subjects[_MOST_SUBJECTS:] = [f"{len(subjects) - _MOST_SUBJECTS} more"]
    return f"Its {'subjects are' if subjects[1:] else 'subject is'} {listed(subjects)}." if subjects else ""

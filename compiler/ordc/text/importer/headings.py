"""A section's heading as each publisher prints it, and where its title gives way to its words."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from ordc.text.document.headings import NUMBER, section_heading
from ordc.text.document.notes import NOTE
from ordc.text.document.numbering import leading_markers
from ordc.text.importer.counters import counted_as

_BARE = re.compile(rf"(?=[A-Z]{{0,3}}-?\d+[A-Z]?[-.]\w){NUMBER}")
_PLAIN = re.compile(r"(\d{1,5}[A-Z]?)(?:(?P<dash>\. - )|(?<=\d{3})(?:\. +(?=[A-Z\[])| +(?=[A-Z ,;-]{4,}\.?$)))")
_COMMA_FOR_STOP = re.compile(r"(?<=\d),(?= - )")
_DASH_TOO_SOON = re.compile(r"^(Secs?\.) -(?= \d)")
_SMALL_WORDS = re.compile(r"\b(?:is|are|may|means|will|which|that|if|be|has|have)\b")
_BEFORE = re.compile(r"(?:NEW SECTION\. +|[\"“])?(?:(?P<twice>§ ?)(?=Sec))?")
_SPELLED = re.compile(r"(?:SECTION|Section) ([A-Z][A-Za-z]{2,10}(?:-[A-Za-z]{3,7})?)(?:[.:]| [-–—]) *")
_NUMBER_WORDS = {
    counted_as(count, form).lower(): str(count) for count in range(1, 100) for form in ("cardinalText", "ordinalText")
}
_SECOND_SIGN = re.compile(
    rf"(§§? ?{NUMBER})\.? ?(?:[-–—]|through|to) ?§ ?(?={NUMBER}\.? +[(\[]?(?i:reserved|repealed))"
)
_TITLE_END = re.compile(r"[.:][\"”)\]]?(?= |\(\w{1,3}\)  )|(?<=[A-Z]{3})(?= +\(\w\) )")
_OPERATIVE = re.compile(
    r"\b(?:shall|must|hereby|(?:is|are) (?:amended|repealed|added)|takes effect|as follows)\b|^That "
)
ABBREVIATION = re.compile(
    r"(?:\b(?:Nos?|St|Mt|Ave|Ch|Secs?|Art|Ord|Inc|Co|Dept|Div|Stats?|subd?|par|pt|pp?|ss|vs?|Mr|Dr|Rep|Pub)|\.[A-Za-z])\.$",
    re.I,
)
_LONGEST_TITLE = 250


@dataclass(frozen=True, slots=True)
class Printed:
    """A line that could be a heading."""

    label: str
    """Everything before the title, as printed."""
    number: str
    rest: str
    through: str = ""
    labelled: bool = True
    """`§`, `Sec.` or `Section` comes before the number."""

    @property
    def order(self) -> tuple[float, ...]:
        return order_of(self.number)

    @property
    def shape(self) -> str:
        return shape_of(self.number)


@lru_cache(maxsize=4096)
def order_of(number: str) -> tuple[float, ...]:
    """A letter after a figure puts it just past the figure alone."""
    figures = re.findall(r"(\d+)([A-Za-z]?)", number)
    return tuple(int(digits) + (ord(letter) % 32 / 32 if letter else 0) for digits, letter in figures)


@lru_cache(maxsize=4096)
def shape_of(number: str) -> str:
    return re.sub(r"\w+", "", number)


def counts_on(before: str, after: str) -> bool:
    """
    Whether the one number could follow the other in one run of sections.

    >>> counts_on("4-2.1", "6-1"), counts_on("7", "1-1"), counts_on("9-10", "1-1")
    (True, False, False)
    """
    return shape_of(before)[:1] == shape_of(after)[:1] and order_of(before) < order_of(after)


@lru_cache(maxsize=1 << 14)
def printed_heading(text: str) -> Printed | None:
    """
    >>> [printed_heading(line).number for line in ("Sec. 7-1. - Dogs.", "9-4-1: PARKING:", "SECTION TWO. Fees")]
    ['7-1', '9-4-1', '2']
    """
    if text.startswith("["):
        return _bracketed(text)
    if text[:1] not in '§SN"“' and not _BARE.match(text):
        plain = _PLAIN.match(text)
        return Printed(plain[0], plain[1], text[plain.end() :], labelled=bool(plain["dash"])) if plain else None
    start = before.end() if (before := _BEFORE.match(text)) else 0
    line = _DASH_TOO_SOON.sub(r"\1  ", _COMMA_FOR_STOP.sub(".", text[start : start + 300]))
    if (spelled := _SPELLED.match(line)) and spelled[1].lower() in _NUMBER_WORDS:
        end = start + spelled.end()
        return Printed(text[:end], _NUMBER_WORDS[spelled[1].lower()], text[end:])
    labelled = not _BARE.match(line)
    # The reader's own pattern does the work, once the line is put in a form that it knows.
    line = line if labelled else f"§ {line}"
    if ranged := _SECOND_SIGN.match(line):
        line = f"{ranged[1]}—".ljust(ranged.end()) + line[ranged.end() :]
    heading = section_heading(line) or section_heading(re.sub(r"(?<=\d)[.:](?=[A-Z][A-Za-z]{3})", " ", line, count=1))
    if not heading and (stop := _TITLE_END.search(line, line.find(" ", 9) + 1)):
        # Words that run on after the title make the line look like a sentence that starts with a citation.
        heading = section_heading(line[: stop.end()])
        heading = heading if heading and is_title(line[heading.title_start : stop.end()]) else None
    if not heading:
        return None
    end = start + heading.title_start - (0 if labelled else 2)
    return Printed(text[:end], heading.number, text[end:], heading.through, labelled)


def _bracketed(text: str) -> Printed | None:
    """An editor brackets what the enacted text lacks: the whole heading, or only its word or its number."""
    close = text.find("]", 0, _LONGEST_TITLE)
    heading = printed_heading(text[1:close] + text[close + 1 :]) if close > 1 and text[1] != "[" else None
    if not heading or not heading.labelled:
        return None
    return replace(heading, rest=f"[{text[len(heading.label) + 1 :]}") if close > len(heading.label) + 1 else heading


def is_title(words: str) -> bool:
    """Whether a few words name a subject, and state nothing."""
    if not words[:1].isupper() or words.endswith((",", ";", " or", " and")) or is_operative(words):
        return False
    long = [word for word in words.split() if len(word) > 4]
    in_title_case = len(words) < 150 and sum(word[0].islower() for word in long) * 4 <= len(long)
    return in_title_case or (len(words) < 60 and not _SMALL_WORDS.search(words))


def is_operative(text: str) -> bool:
    """Whether the words command or amend, as a title does not."""
    return bool(_OPERATIVE.search(text))


def title_length(rest: str, *, is_titled: bool = False) -> int:
    """
    How much of what follows a section's number is its title. Where a title is sure, even a command is one.

    >>> title_length("Dogs. (a) No dog may roam."), title_length("Dogs. [Repealed]"), title_length("It shall apply.")
    (5, 16, 0)
    """
    if leading_markers(rest[:60]):
        return 0
    for stop in _TITLE_END.finditer(rest, 0, _LONGEST_TITLE):
        title, after = rest[: stop.end()], rest[stop.end() :].lstrip()
        opens_list = bool(leading_markers(after[:60]))
        if ABBREVIATION.search(title[-8:]) or (after[:1].islower() and not opens_list):
            continue
        if (is_operative(title) and not is_titled) or (
            title.endswith(":") and opens_list and len(title) > 40 and not title.isupper()
        ):
            return 0
        is_status = re.fullmatch(r"[\[(][^\[\]()]{1,60}[\])]\.?", after) and not (opens_list or NOTE.match(after))
        is_subtitle = title.endswith(":") and not title.isupper() and len(after) < 80 and not opens_list
        return len(rest) if is_status or (is_subtitle and not is_operative(after)) else len(title)
    is_caption = is_titled and len(rest) < 80 and not rest.endswith(":")
    return 0 if len(rest) > _LONGEST_TITLE or (is_operative(rest) and not is_caption) else len(rest)

"""Small pieces of English for messages."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&|~$#]|^[-+=:]|!$")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
_NO_VOWEL = re.compile(r"(?!(?:sq|ft|cfs|gpm|mph|ppm|lbs|hrs?|st|nd|rd|th)$)[b-df-hj-np-tv-xz]{2,}")


def nearest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known word that `word` is most likely a slip for."""
    from difflib import get_close_matches

    folded = {candidate.casefold(): candidate for candidate in known}
    matches = get_close_matches(word.casefold()[:200], folded, n=1, cutoff=cutoff)
    return folded[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    match = nearest(word, known)
    return f'did you mean "{match}"?' if match else ""


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """
    >>> listed(["a", "b", "c"], "or")
    'a, b or c'
    """
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1200, "rule")
    '1,200 rules'
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def acronyms_in(text: str) -> frozenset[str]:
    """The short words that a text has only in capitals, and at least once in running prose.

    >>> sorted(acronyms_in("ARTICLE II. LOTS. A lot or an ADU, but NOT a shed, is not a home."))
    ['ADU']
    """
    capitals = re.findall(r"\b(?:[a-z]+,? \(?)([A-Z]{2,5})s?\b(?! [A-Z]{2})", text)
    ordinary = {word.upper() for word in re.findall(r"\b[A-Z][a-z]+\b", text)} | {
        word.upper()
        for line in text.split("\n")
        # A formal line has names in lower case, whatever they stand for.
        if not re.match(r"\s*(?:[a-z ]+:|\||(?:when|and|or|given|expect) )", line)
        for word in re.findall(r"\b[a-z]{2,5}\b", line)
    }
    return frozenset(word for word in capitals if word not in ordinary or _NO_VOWEL.fullmatch(word.lower()))


def spelled(name: str, acronyms: Collection[str] = ()) -> str:
    """With these in capitals, and any word that has no vowel.

    >>> spelled("tss from an adu, in cfs", {"ADU"})
    'TSS from an ADU, in cfs'
    """

    def spelling(word: re.Match[str]) -> str:
        return word[0].upper() if word[0].upper() in acronyms or _NO_VOWEL.fullmatch(word[0]) else word[0]

    return re.sub(r"(?<![\w'’/])[a-z]{2,5}\b", spelling, name)


def printable(text: str) -> str:
    """With a space for each control character, which XML and Word refuse."""
    return _UNPRINTABLE.sub(" ", text)


def as_markdown(text: str) -> str:
    """A line of words as Markdown that prints them, and makes no link, list or HTML of them."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))

"""Uses of a term in other words: "engage in the business" for ENGAGED IN BUSINESS."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from ordc.text.document.definitions import Definition, singular

_SLIGHT = frozenset(("a", "an", "the", "any", "such"))
_ENDING = re.compile(r"(?<=\w{4})(?:ing|ed|e)$")
_PLACES = 400


@lru_cache(maxsize=1 << 15)
def _stem(word: str) -> str:
    return _ENDING.sub("", singular(word))


def used_in_other_words(
    said: Sequence[list[str]], terms: Sequence[Definition], own_words: int
) -> dict[Definition, int]:
    """Each term whose words stand together in any of their forms, with the first passage where they do."""
    wanted = {term: [stems for name in term.names if len(stems := _stems(name)) > 1] for term in terms}
    sought = {stem for names in wanted.values() for stems in names for stem in stems}
    if not sought:
        return {}
    forms = {word: stem for word in set().union(*said[:own_words]) if (stem := _stem(word)) in sought}
    holders: dict[str, set[int]] = defaultdict(set)
    for index, words in enumerate(said[:own_words]):
        for word in forms.keys() & words:
            holders[forms[word]].add(index)
    found = {}
    for term, names in wanted.items():
        for stems in names:
            shared = set.intersection(*sorted((holders[stem] for stem in stems), key=len))
            places = (index for index in sorted(shared)[:_PLACES] if index not in term.passages)
            if (place := next((index for index in places if _stand_together(said[index], stems)), None)) is not None:
                found[term] = place
    return found


def _stems(name: str) -> list[str]:
    stems = [_stem(word) for word in re.findall(r"[^\W_]+", name.lower()) if word not in _SLIGHT]
    return stems[:-1] if len(stems) > 2 and stems[-1] == "use" else stems


def _stand_together(words: list[str], stems: list[str]) -> bool:
    """In their order, but perhaps with an alternative among them: "monument or pole signs"."""
    said = " ".join(_stem(word) for word in words if word not in _SLIGHT)
    return re.search(r"\b" + r" (?:(?:and|or) \w+ |\w+ or )?".join(stems) + r"\b", said) is not None

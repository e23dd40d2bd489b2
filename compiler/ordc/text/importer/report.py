"""The account of an import, for people and for programs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from ordc.base.words import counted
from ordc.text.importer.blocks import Guess, SetAside, quoted
from ordc.text.importer.pipeline import Imported

_SHOWN = 5


def as_dict(imported: Imported) -> dict[str, Any]:
    return {
        "sections": _sections(imported),
        "provisions": len(imported.document.provisions),
        "words": imported.words,
        "unit": imported.unit,
        "set_aside": [asdict(aside) for aside in imported.set_aside],
        "guesses": [asdict(guess) for guess in imported.guesses],
        "unread": [asdict(guess) for guess in imported.unread],
    }


def as_text(imported: Imported, quiet: Iterable[str] = ()) -> Iterator[str]:
    """What was set aside for a reason in `quiet` is counted and not listed."""
    provisions = len(imported.document.provisions)
    yield f"Found {counted(_sections(imported), 'section')}, and {counted(provisions, 'provision')} in all."
    rest = " or set aside below" if imported.set_aside else ""
    if imported.unread:
        yield f"Each of the {imported.words:,} words that could be read is in the source{rest}."
        yield "\nNot read; compare these with the original:"
        yield from _listed(imported, imported.unread)
    else:
        yield f"No word was lost: each of the {imported.words:,} is in the source{rest}."
    reasons: dict[str, list[SetAside]] = {}
    for aside in imported.set_aside:
        reasons.setdefault(aside.reason, []).append(aside)
    if counts := [f"{reason} ({len(reasons.pop(reason)):,})" for reason in quiet if reason in reasons]:
        yield f"\nSet aside, in lines: {'; '.join(counts)}."
    for reason, asides in reasons.items():
        yield f"\nSet aside, {reason}:"
        yield from (f"  {_place(imported, aside.line)}{quoted(aside.text, 90)}" for aside in asides[:_SHOWN])
        if len(asides) > _SHOWN:
            yield f"  and {len(asides) - _SHOWN:,} more, which --json lists"
    unread = set(imported.unread)
    if guesses := [guess for guess in imported.guesses if guess not in unread]:
        yield "\nGuesses to check:"
        yield from _listed(imported, guesses)


def _listed(imported: Imported, guesses: Iterable[Guess]) -> Iterator[str]:
    return (f"  {_place(imported, guess.line)}{guess.message}" for guess in guesses)


def _sections(imported: Imported) -> int:
    return sum(
        not provision.depth and provision.address != provision.instrument for provision in imported.document.provisions
    )


def _place(imported: Imported, line: int) -> str:
    return f"{imported.unit} {line}: " if line else ""

"""Changes to what a source asks for, assumes and gives, and to the days that it counts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from ordc.backends.z3.kinds import comparable, restated
from ordc.base.words import listed
from ordc.graph.calendar import Calendar
from ordc.graph.nodes import Constant, Decision, Fact, inputs
from ordc.graph.program import Program
from ordc.graph.values import DATE, DAY_NAMES, MONTH_NAMES, describe_type, show, write
from ordc.outputs.amendments.alignment import spoken


@dataclass(frozen=True, slots=True)
class Redeclared:
    name: str | None
    """The key of the fact or outcome; none for the header and the `always:` lines."""
    sentence: str

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "message": self.sentence}


def redeclared(old: Program, new: Program) -> Iterator[Redeclared]:
    yield from (Redeclared(None, sentence) for sentence in _general(old, new))
    for noun, names in (("fact", (old.facts, new.facts)), ("outcome", (old.outcomes, new.outcomes))):
        for key in {**names[1], **names[0]}:
            was, now = (
                program.nodes[own[key]] if key in own else None for program, own in zip((old, new), names, strict=True)
            )
            latest = now or was
            assert isinstance(latest, Fact | Decision)
            if isinstance(was, Fact | Decision) and now:
                changes = list(_changes(was, latest))
            else:
                changes = ["is new" if now else "is gone"]
            yield from (Redeclared(key, f'The {noun} "{latest.name}" {change}.') for change in changes)


def _general(old: Program, new: Program) -> Iterator[str]:
    if old.effective != new.effective:
        was, now = (show(day, DATE) if day else "not stated" for day in (old.effective, new.effective))
        yield f"The effective date was {was}, and is now {now}."
    before, after = closures(old.calendar), closures(new.calendar)
    if added := [day for day in after if day not in before]:
        yield f"The closed days now include {listed(added)}."
    if removed := [day for day in before if day not in after]:
        yield f"The closed days no longer include {listed(removed)}."
    before, after = ([spoken(relation.title) for relation in program.relations] for program in (old, new))
    yield from (f"It is now taken as true of every site that {each}." for each in after if each not in before)
    yield from (f"It is no longer taken as true of every site that {each}." for each in before if each not in after)


def closures(calendar: Calendar) -> list[str]:
    return [
        *(DAY_NAMES[day] for day in sorted(calendar.weekdays)),
        *(["US federal holidays"] if calendar.federal else []),
        *(f"{MONTH_NAMES[month - 1]} {day}" for month, day in sorted(calendar.yearly)),
        *(show(day, DATE) for day in sorted(calendar.dates)),
    ]


def _changes(old: Fact | Decision, new: Fact | Decision) -> Iterator[str]:
    if not comparable(old.type, new.type):
        yield f"was {describe_type(old.type)}, and is now {describe_type(new.type)}"
        return
    if old.type.unit.size != new.type.unit.size:
        yield f"was in {old.type.unit.plural}, and is now in {new.type.unit.plural}; a bare number means something else"
    if old.type.whole != new.type.whole:
        yield f"is {'now' if new.type.whole else 'no longer'} a whole number"
    if added := [f'"{choice}"' for choice in new.type.choices if choice not in old.type.choices]:
        yield f"may now be {listed(added, 'or')}"
    if removed := [f'"{choice}"' for choice in old.type.choices if choice not in new.type.choices]:
        yield f"may no longer be {listed(removed, 'or')}"
    if isinstance(old, Fact) and isinstance(new, Fact):
        yield from _fact_changes(old, new)
    elif isinstance(old, Decision) and isinstance(new, Decision):
        was, now = (sorted({rule.judge for rule in node.rules if rule.judge}) for node in (old, new))
        if was != now:
            yield f"could be excused by {listed(was, 'or') or 'no one'}, and now by {listed(now, 'or') or 'no one'}"


def _fact_changes(old: Fact, new: Fact) -> Iterator[str]:
    if old.type.optional != new.type.optional:
        yield f"may {'now' if new.type.optional else 'no longer'} be none"
    if (restated(old.low, old, new), restated(old.high, old, new)) != (new.low, new.high):
        yield f"was {_range(old)}, and is now {_range(new)}"
    before = old.assumption and (restated(old.assumption.value, old, new),)
    if before != (new.assumption and (new.assumption.value,)):
        yield f"was {_unstated(old)} where a site does not state it, and is now {_unstated(new)}"
    if old.judge != new.judge:
        yield f"was judged by {old.judge or 'no one'}, and is now judged by {new.judge or 'no one'}"


def _range(fact: Fact) -> str:
    ends = (("at least", fact.low), ("at most", fact.high))
    return listed([f"{words} {show(end, fact.type)}" for words, end in ends if end is not None]) or "unlimited"


def _unstated(fact: Fact) -> str:
    return f"assumed to be {write(fact.assumption.value, fact.type)}" if fact.assumption else "asked for"


def first_day_held(program: Program) -> date:
    """The last of its `effective:` and `amended:` dates: from then on, it holds its whole text."""
    entries = {entry for key in program.outcomes for entry in program.decision(key).unheld}
    ends = (program.nodes[part] for entry in entries for part in inputs(program.nodes[entry.when]))
    return max(
        (end.value for end in ends if isinstance(end, Constant) and isinstance(end.value, date)), default=date.min
    )

"""Changes to what a source asks for, assumes and gives, and to the days that it counts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from ordc.backends.z3.kinds import comparable, restated
from ordc.base.words import listed
from ordc.explain.english import condition_words, value_words
from ordc.graph.calendar import Calendar
from ordc.graph.nodes import Constant, Decision, Fact, ItemList, inputs
from ordc.graph.program import Program
from ordc.graph.values import DATE, DAY_NAMES, MONTH_NAMES, describe_type, show, write
from ordc.outputs.amendments.alignment import spoken

Declared = Fact | ItemList | Decision


@dataclass(frozen=True, slots=True)
class Redeclared:
    name: str | None
    """The key of the fact or outcome; none for the header and the `always:` lines."""
    sentence: str

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "message": self.sentence}


def redeclared(old: Program, new: Program) -> Iterator[Redeclared]:
    yield from (Redeclared(None, sentence) for sentence in _general(old, new))
    declared = {"list": (old.lists, new.lists), "fact": (old.facts, new.facts), "outcome": (old.outcomes, new.outcomes)}
    for noun, names in declared.items():
        for key in {**names[1], **names[0]}:
            was, now = (
                program.nodes[own[key]] if key in own else None for program, own in zip((old, new), names, strict=True)
            )
            latest = now or was
            assert isinstance(latest, Fact | ItemList | Decision)
            if isinstance(was, Fact | ItemList | Decision) and now:
                changes = [*_changes(was, latest), *_in_place(old, was, new, latest)]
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
    before, after = (
        [program.decision(gap.outcome).name for gap in program.gaps if gap.foreign is None] for program in (old, new)
    )
    for name in dict.fromkeys([*before, *after]):
        if change := after.count(name) - before.count(name):
            yield f'A gap in "{name}" is {"now" if change > 0 else "no longer"} acknowledged.'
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


def _in_place(old: Program, was: Declared, new: Program, now: Declared) -> Iterator[str]:
    """What it is given or decided for, and what is taken of it where a site is silent."""
    before, after = _subject(old, was), _subject(new, now)
    if before != after:
        yield f"was for {before}, and is now for {after}"
    if not isinstance(was, Decision) and not isinstance(now, Decision):
        if isinstance(was, Fact) and isinstance(now, Fact) and was.assumption and now.assumption:
            is_same = (
                comparable(was.type, now.type) and restated(was.assumption.value, was, now) == now.assumption.value
            )
            was = replace(was, assumption=now.assumption, type=now.type) if is_same else was
        if (before := unstated(old, was)) != (after := unstated(new, now)):
            yield f"was {before} where a site does not state it, and is now {after}"


def _subject(program: Program, node: Declared) -> str:
    level = node.within if isinstance(node, ItemList) else node.each
    return f"each {program.item_list(level).singular}" if level else "the whole site"


def _changes(old: Declared, new: Declared) -> Iterator[str]:
    if isinstance(old, ItemList) or isinstance(new, ItemList):
        return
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
    if old.judge != new.judge:
        yield f"was judged by {old.judge or 'no one'}, and is now judged by {new.judge or 'no one'}"


def _range(fact: Fact) -> str:
    ends = (("at least", fact.low), ("at most", fact.high))
    return listed([f"{words} {show(end, fact.type)}" for words, end in ends if end is not None]) or "unlimited"


def unstated(program: Program, node: Fact | ItemList) -> str:
    """What becomes of a fact or a list that a site leaves out."""
    if not node.is_assumed:
        return "asked for"
    if isinstance(node, ItemList):
        return f"assumed to be {node.assumption}"
    usual = write(node.assumption.value, node.type) if node.assumption else value_words(program, node.stand_in or 0)
    unless = "" if node.asked_when is None else f" unless {condition_words(program, node.asked_when)}"
    return f"assumed to be {usual}{unless}"


def first_day_held(program: Program) -> date:
    """The last of its `effective:` and `amended:` dates: from then on, it holds its whole text."""
    entries = {entry for key in program.outcomes for entry in program.decision(key).unheld}
    ends = (program.nodes[part] for entry in entries for part in inputs(program.nodes[entry.when]))
    return max(
        (end.value for end in ends if isinstance(end, Constant) and isinstance(end.value, date)), default=date.min
    )

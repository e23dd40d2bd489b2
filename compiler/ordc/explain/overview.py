"""All that a reader is told of a site, in words. The first screen, the letter and the site's pages lay this out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any, TypeVar

from ordc.base.words import capitalized, listed
from ordc.explain.answers import assumption, few, judge_of, names_of, official, overcount_words
from ordc.explain.english import condition_words, label_of, question_of, value_shown
from ordc.explain.grounds import grounds
from ordc.explain.items import asked_for, item_words, items_by_path, prefix_of
from ordc.explain.lines import SET_ASIDE, Line, lines_of, roles
from ordc.explain.phrases import say, say_count
from ordc.explain.questions import most_telling, open_paths
from ordc.explain.summary import chief_assumptions, lists_first
from ordc.graph.nodes import Fact
from ordc.graph.program import Program
from ordc.graph.values import DATE, Value, show
from ordc.run.assumptions import assumed, assumptions
from ordc.run.evaluate import evaluate_parts
from ordc.run.facts.sites import Site
from ordc.run.states import Unsettled, unknown_among
from ordc.run.traces import Trace
from ordc.run.verdict import Judgment, Verdict, judge_site, open_matters

PLACES_NAMED = 3
TROUBLE = ("unmet", "judgment", "conflict", "gap")


@dataclass(frozen=True, slots=True)
class Note:
    """A question, a fact, an assumption, a contradiction or a reading."""

    text: str
    cites: tuple[str, ...]
    paths: tuple[str, ...] = ()
    place: str = ""
    value: str = ""
    judge: str = ""
    """The official whose finding it is."""


Placed = TypeVar("Placed", Line, Note)


@dataclass(frozen=True, slots=True)
class Overview:
    verdict: Verdict | None
    headline: str
    """The verdict, in a few words."""
    decision: str
    """The same as a sentence."""
    counts: str
    """How much stands in the way, in a sentence for each kind."""
    as_of: str
    day: str
    """`as_of`, as ISO writes it."""
    lines: tuple[Line, ...]
    contradictions: tuple[Note, ...]
    """Broken `always:` lines, and amounts that are counted twice."""
    questions: tuple[Note, ...]
    """Those that the verdict waits for; or all, where there is no requirement."""
    other_questions: tuple[Note, ...]
    to_confirm: tuple[Note, ...]
    """Enough of the assumptions to carry the verdict, officials' findings aside. Those of lists come first."""
    assumed: tuple[Note, ...]
    """The rest of those that some answer rests on."""
    facts: tuple[Note, ...]
    readings: tuple[Note, ...]
    """Those behind what falls short or is unclear."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def overview(program: Program, site: Site, as_of: date) -> Overview:
    """Raises `EvaluationError` if an outcome turns on arithmetic that cannot be done."""
    traces, bare = (evaluate_parts(program, site, as_of, assuming=assuming) for assuming in (True, False))
    judgment, by_key = judge_site(site, traces, bare), roles(program)
    places = {key: place for place, key in enumerate(program.outcomes)}
    lines = _of_parts({name: lines_of(trace, by_key) for name, trace in traces.items()})
    lines = _waiting_once(program, sorted(lines, key=lambda line: places[line.key]))
    asked = {name: open_paths([trace]) for name, trace in traces.items()}
    needed = {name: _needed(trace) if program.requirements else asked[name] for name, trace in traces.items()}
    taken = {name: _taken(trace, bare[name], judgment) for name, trace in traces.items()}
    resting = {name: _resting(trace, bare[name], judgment.verdict, taken[name]) for name, trace in traces.items()}
    unneeded = {name: _without(asked[name], needed[name]) for name in traces}
    found = Overview(
        judgment.verdict,
        say(f"verdict {_case(judgment.verdict, lines)}"),
        say(f"decision {_case(judgment.verdict, lines)}"),
        _counts(lines, judgment),
        show(as_of, DATE),
        as_of.isoformat(),
        tuple(lines),
        (
            *_of_parts({name: _broken(trace, judgment) for name, trace in bare.items()}),
            *_twice(program, site, judgment),
        ),
        _notes(traces, needed),
        _notes(traces, unneeded),
        _notes(traces, resting, taken),
        _notes(traces, {name: _without(taken[name], resting[name]) for name in traces}, taken),
        tuple(_of_parts({name: _given(trace) for name, trace in traces.items()})),
        _readings(program, lines),
    )
    if program.effective and as_of < program.effective:
        decision = say("decision too early", date=show(program.effective, DATE))
        return replace(found, headline=say("verdict too early"), decision=decision, counts="", lines=())
    return found


def _case(verdict: Verdict | None, lines: Sequence[Line]) -> str:
    if verdict is None:
        return (
            "none but open" if any(line.kind in ("waiting", "conflict", "gap", "no_text") for line in lines) else "none"
        )
    applies = any(line.role == "requirement" and line.kind not in SET_ASIDE for line in lines)
    return f"{verdict} as none applies" if verdict in ("complies", "provisional") and not applies else verdict


def _without(paths: Iterable[str], others: Iterable[str]) -> list[str]:
    left_out = set(others)
    return [path for path in paths if path not in left_out]


def _of_parts(parts: Mapping[str, Iterable[Placed]]) -> list[Placed]:
    """What several parts share is said once, and what all share names none."""
    holders: dict[Placed, dict[str, None]] = {}
    for name, own in parts.items():
        for each in own:
            holders.setdefault(each, {})[name] = None
    found = []
    for each, names in holders.items():
        where = ": ".join(filter(None, [few(list(names), PLACES_NAMED), each.place]))
        found.append(each if len(names) == len(parts) else replace(each, place=where))
    return found


def _waiting_once(program: Program, lines: Sequence[Line]) -> list[Line]:
    """An outcome that waits in several places is one open matter."""
    groups: dict[str | int, list[Line]] = {}
    for place, line in enumerate(lines):
        groups.setdefault(line.key if line.kind == "waiting" else place, []).append(line)
    found = []
    for first, *others in groups.values():
        if others:
            waits = tuple(dict.fromkeys(path for line in (first, *others) for path in line.waits))
            result = capitalized(say("waits", facts=names_of(program, waits)))
            where = _places([line.place for line in (first, *others)])
            first = replace(first, place=where, waits=waits, result=result, required="", provided="")
        found.append(first)
    return found


def _places(places: Sequence[str]) -> str:
    return few([*dict.fromkeys(places)], PLACES_NAMED) if all(places) else ""


def _counts(lines: Sequence[Line], judgment: Judgment) -> str:
    def count(*kinds: str, requirement: bool | None = None) -> int:
        return sum(line.kind in kinds and requirement in (None, line.role == "requirement") for line in lines)

    counts = {
        "unmet": count("unmet"),
        "judgments": count("judgment"),
        "waiting": count("waiting", requirement=True),
        "conflicts": count("conflict"),
        "unclear": count("gap", "no_text"),
    }
    # The verdict may also wait for an outcome that is no requirement, where that may fall into a gap.
    if judgment.verdict is None or (judgment.verdict == "incomplete" and not any(counts.values())):
        counts["answers"] = count("waiting")
    elif judgment.verdict in ("complies", "provisional"):
        counts["others"] = count("waiting")
    sentences = [say_count(f"count {kind}", number) for kind, number in counts.items() if number]
    return " ".join(sentences + [say("count twice")] * bool(judgment.counted_twice))


def _needed(site: Trace) -> list[str]:
    return most_telling(site.program, map(site.missing, open_matters(site)))


def _taken(site: Trace, bare: Trace, judgment: Judgment) -> dict[str, Value]:
    """The assumptions that some answer rests on, or the verdict."""
    wanted = {*assumed(site, bare=bare), *judgment.to_confirm}
    return {path: at for path, _, at in assumptions(site) if path in wanted and not isinstance(at, Unsettled)}


def _resting(site: Trace, bare: Trace, verdict: Verdict | None, taken: Mapping[str, Value]) -> list[str]:
    """While facts are still wanted, nobody is asked to confirm anything, so the list is not cut down."""
    program = site.program
    if verdict not in ("incomplete", "inconsistent"):
        return chief_assumptions(site, taken, () if verdict else program.outcomes)
    waiting = set(bare.missing(unknown_among(open_matters(bare))))
    return lists_first(program, (at for at in taken if at in waiting and not judge_of(asked_for(program, at))))


def _notes(
    traces: Mapping[str, Trace],
    paths: Mapping[str, Iterable[str]],
    taken: Mapping[str, Mapping[str, Value]] | None = None,
) -> tuple[Note, ...]:
    """Questions; or, with the values that were `taken`, assumptions. What is said of several items is said once."""

    def of_part(name: str) -> Iterator[Note]:
        program, items = traces[name].program, items_by_path(traces[name])
        for path in paths[name]:
            node, item = asked_for(program, path), items.get(prefix_of(path))
            value = taken[name][path] if taken else None
            yield Note(
                assumption(program, node, value) if taken else question_of(program, node),
                (node.origin.address,),
                (path,),
                item_words(item) if item else "",
                value_shown(node, value) if taken else "",
                judge_of(node) and official(judge_of(node)),
            )

    groups: dict[tuple[str, tuple[str, ...]], list[Note]] = {}
    for note in _of_parts({name: of_part(name) for name in traces}):
        groups.setdefault((note.text, note.cites), []).append(note)
    return tuple(
        replace(notes[0], paths=tuple(note.paths[0] for note in notes), place=_places([note.place for note in notes]))
        for notes in groups.values()
    )


def _given(site: Trace) -> Iterator[Note]:
    program = site.program
    for node in program.asked:
        level = node.each if isinstance(node, Fact) else node.within
        holders = [site] + [item for key in program.nesting(level) for item in site.at_level(key) if item.name]
        for trace in (holder for holder in holders if node.key in holder.facts):
            given = trace.facts[node.key]
            if trace.outer and node.key in trace.outer.facts and trace.outer.facts[node.key] == given:
                continue
            if isinstance(given, tuple):
                value = listed([item.name or say("one") for item in given]) or value_shown(node, None)
            else:
                value = value_shown(node, trace.given(program.fact(node.key)))
            text = question_of(program, node) if node.type.kind == "boolean" else label_of(program, node)
            judge = judge_of(node) and official(judge_of(node))
            yield Note(text, (node.origin.address,), (trace.path + node.key,), item_words(trace), value, judge)


def _broken(bare: Trace, judgment: Judgment) -> Iterator[Note]:
    program, broken = bare.program, {(each.text, each.item) for each in judgment.contradictions}
    for relation in program.relations:
        for trace in bare.at_level(program.levels[relation.test]):
            if trace.states[relation.test] is False and (relation.title, trace.path[:-1]) in broken:
                found = listed([ground.text for ground in grounds(trace, relation.test, True)])
                text = say("contradiction", clause=condition_words(program, relation.test), grounds=found)
                yield Note(text, (relation.origin.address,), place=item_words(trace))


def _twice(program: Program, site: Site, judgment: Judgment) -> Iterable[Note]:
    return dict.fromkeys(Note(overcount_words(program, site, each), (each.address,)) for each in judgment.counted_twice)


def _readings(program: Program, lines: Sequence[Line]) -> tuple[Note, ...]:
    keys = {line.key for line in lines if line.kind in TROUBLE}
    cited = {address for line in lines if line.kind in TROUBLE for address in line.cites}
    return tuple(
        Note(reading.text, (reading.origin.address,), judge=reading.author)
        for reading in program.readings
        if (not keys.isdisjoint(reading.about) if reading.about else reading.origin.address in cited)
        and all(gap.reading != reading for gap in program.gaps)
    )

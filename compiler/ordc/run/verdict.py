"""The one answer for a whole site. It is `complies` only if no requirement can fail, whatever the absent facts are."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from ordc.graph.given import NEEDS_JUDGMENT, NOT_MET
from ordc.graph.nodes import Fact
from ordc.run.assumptions import assumptions, states_of
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import Site
from ordc.run.gaps import gap_holds
from ordc.run.shares import Overcount, counted_twice, is_whole_sites, split_up
from ordc.run.states import State, Unsettled, unknown_among
from ordc.run.traces import Trace

Verdict = Literal["inconsistent", "does_not_comply", "incomplete", "needs_judgment", "provisional", "complies"]
VERDICTS: tuple[Verdict, ...] = (
    "inconsistent", "does_not_comply", "incomplete", "needs_judgment", "provisional", "complies",
)  # fmt: skip
"""A site's is the first that holds."""


@dataclass(frozen=True, slots=True)
class Contradiction:
    """An `always:` line that the facts given break."""

    text: str
    cites: tuple[str, ...]
    item: str = ""
    """The path of the named item that breaks it."""

    def to_dict(self) -> dict[str, object]:
        return {"text": self.text, "cites": list(self.cites)} | ({"item": self.item} if self.item else {})


@dataclass(frozen=True, slots=True)
class Judgment:
    verdict: Verdict | None
    to_confirm: tuple[str, ...]
    """The assumed facts and lists that `provisional` waits for, or that it would once the officials have decided."""
    contradictions: tuple[Contradiction, ...]
    counted_twice: tuple[Overcount, ...]


def judge_site(site: Site, traces: Mapping[str, Trace], bare: Mapping[str, Trace]) -> Judgment:
    """`traces` are those of the site's parts, and `bare` the same with nothing assumed."""
    broken = tuple(dict.fromkeys(contradictions(site, bare)))
    overcounts = (*counted_twice(site, traces), *split_up(site, traces)) if len(traces) > 1 else ()
    if not next(iter(traces.values())).program.requirements:
        return Judgment(None, (), broken, overcounts)
    verdicts: list[Verdict] = [_as_assumed(trace) for trace in traces.values()]
    verdict = min(verdicts, key=VERDICTS.index)
    if broken or (overcounts and verdict != "does_not_comply"):
        return Judgment("inconsistent" if broken else "incomplete", (), broken, overcounts)
    if verdict not in ("needs_judgment", "complies"):
        return Judgment(verdict, (), broken, overcounts)
    unconfirmed = [_unconfirmed(trace, bare[name]) for name, trace in traces.items()]
    if verdict == "complies" and any(paths is not None for paths in unconfirmed):
        verdict = "provisional"
    return Judgment(verdict, tuple(dict.fromkeys(path for paths in unconfirmed for path in paths or ())), (), ())


def contradictions(site: Site, bare: Mapping[str, Trace]) -> Iterator[Contradiction]:
    """A size of the whole site says nothing of any one part, so it contradicts only what all of them say."""
    program = next(iter(bare.values())).program
    for relation in program.relations:
        breaking = {
            name: [
                trace
                for trace in part.at_level(program.levels[relation.test])
                if trace.states[relation.test] is False and all(map(_is_given, trace.lineage()))
            ]
            for name, part in bare.items()
        }
        for name, traces in breaking.items():
            if traces and (all(breaking.values()) or not is_whole_sites(site, name, program, relation.test)):
                for trace in traces:
                    yield Contradiction(relation.title, (relation.origin.address,), trace.path.removesuffix("."))


def _is_given(trace: Trace) -> bool:
    """An item that is only supposed is still described by those of its facts that were given."""
    return trace.standing == "there" or not trace.program.contents[trace.level].asked.isdisjoint(trace.facts)


def _requirements(site: Trace) -> list[State]:
    return [state for key in site.program.requirements for state in states_of(site, site.program.outcomes[key])]


def open_matters(site: Trace) -> list[State]:
    """The requirements that are unknown or in conflict, and the acknowledged gaps that hold or still may."""
    program = site.program
    gaps = (
        trace.rooted(trace.for_all_it_may_be(state))
        for gap in program.gaps
        for trace in site.at_level(program.levels[program.gap_in(gap)])
        if (state := gap_holds(trace, gap)) is not False
    )
    return [*(state for state in _requirements(site) if isinstance(state, Unsettled)), *gaps]


def _as_assumed(site: Trace) -> Verdict:
    states = _requirements(site)
    if NOT_MET in states:
        return "does_not_comply"
    if open_matters(site):
        return "incomplete"
    return "needs_judgment" if NEEDS_JUDGMENT in states else "complies"


def _unconfirmed(site: Trace, bare: Trace) -> list[str] | None:
    """What the verdict would wait for were nothing assumed but officials' findings; `None` if it would not wait."""
    taken = {path: node for path, node, _ in assumptions(site)}
    matters = open_matters(bare)
    findings = {path for path, node in taken.items() if isinstance(node, Fact) and node.judge}
    if matters and any(isinstance(node, Fact) and node.judge for node in site.program.assumes):
        matters = open_matters(evaluate(site.program, site.facts, site.as_of, assuming="findings"))
    waiting = site.missing(unknown_among(matters))
    return [path for path in waiting if path in taken and path not in findings] if matters else None

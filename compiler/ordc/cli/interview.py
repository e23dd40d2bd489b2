"""Asks for a site's facts on a terminal, the most telling first, and ends by confirming what was assumed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import click

from ordc.cli import prompts, screen, terminal
from ordc.cli.prompts import Reply
from ordc.explain.items import asked_for, items_by_path, prefix_of
from ordc.explain.lines import Line
from ordc.explain.overview import Note, Overview, overview
from ordc.explain.questions import open_paths
from ordc.explain.summary import chief_assumptions
from ordc.graph.given import Facts, Given
from ordc.graph.nodes import Fact, ItemList
from ordc.graph.program import Program
from ordc.run.assumptions import assumed, assumptions
from ordc.run.evaluate import evaluate, evaluate_parts
from ordc.run.facts.sites import Site
from ordc.run.facts.writing import with_answers
from ordc.run.states import Unsettled
from ordc.run.traces import Trace

_FEW_OUTCOMES = 12


@dataclass(frozen=True, slots=True)
class _Turn:
    """What one reply did. "back" takes the last one away."""

    answers: dict[str, Given] = field(default_factory=dict)
    passed: tuple[str, ...] = ()
    """The paths that are not to be asked, or offered for confirming, again."""
    doubted: tuple[str, ...] = ()
    """Assumptions that are untrue, and so must be asked."""
    unasked: str = ""
    """Whose questions are all to be skipped."""


class Interview:
    def __init__(self, program: Program, site: Site, as_of: date, outcomes: Sequence[str], assuming: bool) -> None:
        """With no `outcomes`, it is about all."""
        self._program, self._start, self._as_of = program, site, as_of
        self._outcomes, self._assuming = outcomes, assuming
        self._turns: list[_Turn] = []
        self._shown: set[Line] = set()

    def site(self) -> Site:
        program, facts, parts = self._program, self._start.facts, dict(self._start.parts)
        for path, value in self._answers().items():
            holders = [name for name, own in parts.items() if _has_item(program, own, self._as_of, path)]
            parts |= {name: with_answers(program, parts[name], {path: value}) for name in holders}
            facts = facts if holders else with_answers(program, facts, {path: value})
        return Site(facts, parts)

    def _answers(self) -> dict[str, Given]:
        """What was said of a list's one item is asked again once the list turns out to have several."""
        found: dict[str, Given] = {}
        for path, value in (answer for turn in self._turns for answer in turn.answers.items()):
            if isinstance(value, tuple):
                own = self._program.contents[asked_for(self._program, path).key].asked
                stale = {prefix_of(path) + key for key in own}
                found = {at: found[at] for at in found if at not in stale and not _is_within(at, stale)}
            found[path] = value
        return found

    def step(self) -> bool:
        """Ask one question, or else offer the checklist. False when nothing is left, or the user is done."""
        site = self.site()
        found = overview(self._program, site, self._as_of)
        if self._assuming:
            self._show_news(found)
        traces = list(evaluate_parts(self._program, site, self._as_of, assuming=self._assuming).values())
        if path := next(self._questions(traces), None):
            turn = self._ask(path, traces)
        elif notes := self._unconfirmed(found, traces):
            turn = self._confirm(notes, traces)
        else:
            return False
        if turn is Reply.BACK:
            del self._turns[-1:]
        elif isinstance(turn, _Turn):
            self._turns.append(turn)
        return turn is not Reply.DONE

    def _questions(self, traces: Sequence[Trace]) -> Iterator[str]:
        """An item is finished before the next is begun, and what is asked of someone else comes last."""
        program, answers = self._program, self._answers()
        passed = {path for turn in self._turns for path in turn.passed} | answers.keys()
        unasked = {turn.unasked for turn in self._turns} - {""}
        current = prefix_of([*answers][-1]) if answers else ""
        paths = sorted(
            open_paths(traces, self._outcomes),
            key=lambda path: (
                bool(asked_for(program, path).words.asked_of),
                not (current and path.startswith(current)),
            ),
        )
        unknown = {path for path in paths if isinstance(asked_for(program, path), ItemList)}
        for path in [*(path for turn in self._turns for path in turn.doubted), *paths]:
            node = asked_for(program, path)
            lists = [
                prefix_of(path) + key for key in program.nesting(node.each if isinstance(node, Fact) else node.within)
            ]
            for wanted in (*filter(unknown.__contains__, lists), path):
                if wanted not in passed and asked_for(program, wanted).words.asked_of not in unasked:
                    yield wanted

    def _ask(self, path: str, traces: Sequence[Trace]) -> _Turn | Reply:
        program, node = self._program, asked_for(self._program, path)
        item = next(filter(None, (items_by_path(trace).get(prefix_of(path)) for trace in traces)), traces[0])
        if isinstance(node, ItemList):
            reply: Given | Reply = prompts.ask_list(node, item)
        else:
            is_alone = node.each and node.each != item.level and node.each not in item.facts
            reply = prompts.ask_fact(node, item, program.item_list(node.each) if is_alone else None)
            if reply is Reply.SEVERAL:
                return self._ask(prefix_of(path) + node.each, traces)
        if reply is Reply.UNKNOWN:
            return _Turn(passed=(path,))
        if reply is Reply.SKIP_ALL:
            return _Turn(unasked=node.words.asked_of)
        return reply if isinstance(reply, Reply) else _Turn({path: reply})

    def _unconfirmed(self, found: Overview, traces: Sequence[Trace]) -> list[Note]:
        """The assumptions behind a favourable verdict; or behind the answers wanted, once those are all settled."""
        program = self._program
        if program.requirements and not self._outcomes:
            notes = found.to_confirm if found.verdict in ("provisional", "needs_judgment") else ()
            wanted = {path for note in notes for path in note.paths}
        elif open_paths(traces, self._outcomes):
            return []
        else:
            keys = self._outcomes or list(program.outcomes)
            wanted = {path for trace in traces for path in chief_assumptions(trace, assumed(trace), keys)}
        wanted -= {path for turn in self._turns for path in (*turn.passed, *turn.doubted)}
        cut = (
            replace(note, paths=tuple(filter(wanted.__contains__, note.paths)))
            for note in found.to_confirm + found.assumed
        )
        return [note for note in cut if note.paths]

    def _confirm(self, notes: Sequence[Note], traces: Sequence[Trace]) -> _Turn | Reply:
        untrue = prompts.ask_untrue([screen.placed(note.text, note.place) for note in notes])
        if untrue is Reply.UNKNOWN:
            return _Turn(passed=tuple(path for note in notes for path in note.paths))
        if isinstance(untrue, Reply):
            return untrue
        taken = {path: at for trace in traces for path, _, at in assumptions(trace) if not isinstance(at, Unsettled)}
        doubted = [path for place in untrue for path in notes[place].paths]
        lists = [path for path in doubted if isinstance(asked_for(self._program, path), ItemList)]
        # What is assumed of a list's one item says nothing of its several.
        within = {
            prefix_of(at) + key
            for at in lists
            for key in self._program.contents[asked_for(self._program, at).key].asked
        }
        answers: dict[str, Given] = {
            path: taken[path] for note in notes for path in note.paths if path not in doubted and path not in within
        }
        lone = (notes[place].paths[0] for place in untrue if len(notes[place].paths) == 1)
        answers |= {path: not taken[path] for path in lone if isinstance(taken[path], bool) and path not in within}
        return _Turn(answers, doubted=tuple(path for path in doubted if path not in answers and path not in within))

    def _show_news(self, found: Overview) -> None:
        """What the last reply settled. Among many outcomes, checklists and the like wait for `decide`."""
        lines = [line for line in found.lines if line.key in (self._outcomes or self._program.outcomes)]
        news = [line for line in lines if line not in self._shown and line.kind != "waiting"]
        self._shown = set(lines)
        if len(self._outcomes or self._program.outcomes) > _FEW_OUTCOMES:
            news = [line for line in news if self._turns and _is_notable(line)]
        screen.show_lines("Settled", self._program, [replace(line, is_ruled=line.kind != "judgment") for line in news])

    def finish(self) -> None:
        found = overview(self._program, self.site(), self._as_of)
        self._show_news(found)
        lines = (line for line in found.lines if line.key in (self._outcomes or self._program.outcomes))
        if waiting := [line.name for line in lines if line.kind == "waiting"]:
            terminal.heading("Still open")
            rest = [f"and {len(waiting) - _FEW_OUTCOMES:,} more"] * (len(waiting) > _FEW_OUTCOMES)
            terminal.paragraph("; ".join(waiting[:_FEW_OUTCOMES] + rest))
        if not self._outcomes:
            screen.show_notes("Facts to check", found.contradictions)
            screen.show_notes("Not confirmed", found.to_confirm if found.verdict == "provisional" else ())
            click.echo()
            screen.show_verdict(found)


def _is_notable(line: Line) -> bool:
    if line.kind == "answer":
        return line.role != "detail"
    return line.kind in ("unmet", "judgment", "conflict", "gap") or line.role == "scope"


def _is_within(path: str, lists: set[str]) -> bool:
    return any(path[: dot.start()] in lists for dot in re.finditer(r"\.", path))


def _has_item(program: Program, facts: Facts, as_of: date, path: str) -> bool:
    """Whether a part's own lists hold the item that a path leads to."""
    return bool(prefix_of(path)) and prefix_of(path) in items_by_path(evaluate(program, facts, as_of, only=()))

"""A site's settled outcomes on a terminal, as `decide` and `ask` show them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from ordc.base.diagnostics import cite, cite_all
from ordc.base.words import capitalized
from ordc.cli import terminal
from ordc.cli.terminal import CITES_WIDTH
from ordc.explain.summary import Entry, in_brief
from ordc.graph.program import Program

_LABELS_SHOWN = 12


def show_settled(program: Program, found: Sequence[Entry], where: str, everything: bool = False) -> None:
    """`where` ends each heading. Unless `everything` is wanted, long lists of labels and citations are cut short."""

    def cites(entry: Entry) -> str:
        in_full = everything or entry.outcome.status != "not_applicable"
        return cite_all(entry.cites if in_full else in_brief(program, entry.cites))

    def section(title: str, group: str) -> list[Entry]:
        if members := [entry for entry in found if entry.group == group]:
            terminal.heading(title + where)
        return members

    room = terminal.width() - CITES_WIDTH - 4
    halves = (room * 11 // 20, room - room * 11 // 20 - 2, CITES_WIDTH)
    for entry in section("Needs attention", "attention"):
        colour = "red" if entry.outcome.status == "conflict" or entry.outcome.value == "not met" else "yellow"
        terminal.columns((entry.decision.label, capitalized(entry.words), cites(entry)), halves, colour)
    for title, group in (("Answers", "answer"), ("Exempt", "exempt"), ("Does not apply", "out of play")):
        alike: dict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in section(title, group):
            if group == "answer":
                terminal.columns((entry.decision.label, capitalized(entry.words), cites(entry)), halves)
            else:
                alike[capitalized(entry.words), cites(entry)].append(entry)
        for (words, cited), entries in alike.items():
            terminal.columns((labels(entries, everything), words, cited), (room - 16, 14, CITES_WIDTH))
    for entry in found:
        if entry.items:
            terminal.heading(entry.decision.label + where + (", so far" if entry.group == "open" else ""))
        for item, address in entry.items:
            terminal.columns((f"- {item}", cite(address)), (room, CITES_WIDTH))


def labels(entries: Sequence[Entry], everything: bool = False) -> str:
    shown = entries if everything or len(entries) <= _LABELS_SHOWN + 1 else entries[:_LABELS_SHOWN]
    rest = f"; and {len(entries) - len(shown):,} more" if len(shown) < len(entries) else ""
    return "; ".join(entry.decision.label for entry in shown) + rest

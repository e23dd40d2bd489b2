"""Whether some answers can be true of one site, for pruning decision trees."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from math import inf

from ordc.backends.z3.search import Search, Setting, Undecided
from ordc.backends.z3.translation import translate
from ordc.graph.nodes import NodeId
from ordc.graph.program import Program


class Oracle:
    """It does not take the `always:` lines as true, so a tree stays right for a site that breaks one."""

    def __init__(self, program: Program) -> None:
        self._translation = translate(replace(program, relations=()), items=1)[0].sketch
        self._cover([])

    def _cover(self, nodes: list[NodeId]) -> None:
        self._search = Search([(self._translation, nodes)], Setting(date.today(), timeout=inf))
        self._covered = set(self._search.scopes[0].nodes)

    def possible(self, answers: Mapping[NodeId, bool]) -> bool:
        """False only where it is proved that no site gives these yes/no nodes these values."""
        if not answers.keys() <= self._covered:
            self._cover(list(answers))
        states = self._translation.states
        conditions = [states[node].yes if answer else states[node].no for node, answer in answers.items()]
        try:
            return not self._search.rules_out(*conditions, briefly=True)
        except Undecided:
            return True

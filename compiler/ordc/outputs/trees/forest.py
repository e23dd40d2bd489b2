"""A decision tree for every outcome, and for every part that they share. This is the place to start reading.

`translation` turns conditions into clauses over variables; `expansion` asks those in turn and merges what comes out
the same; `pruning` drops what no site can reach; and `writing` puts the result into words.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from ordc.graph.program import Program
from ordc.outputs.trees.catalogue import Catalogue
from ordc.outputs.trees.model import Tree
from ordc.outputs.trees.pruning import Possible
from ordc.outputs.trees.writing import write


def forest(program: Program, prove: bool = True, headings: Mapping[str, str] | None = None) -> dict[str, Tree]:
    """By key: the outcomes in the order printed, then the shared parts.

    `prove` prunes further if z3 is installed. `headings`, by address, name the provisions that steps ask about.
    """
    catalogue = Catalogue(program, _prover(program) if prove else None, headings or {})
    trees = {}
    while catalogue.pending:
        plan = catalogue.pending.popleft()
        trees[plan.key] = write(catalogue, plan)
    return trees


def _prover(program: Program) -> Possible | None:
    from ordc.backends.z3 import available

    if not available():
        return None

    @cache
    def oracle() -> Possible:
        from ordc.backends.z3.oracle import Oracle

        return Oracle(program).possible

    return lambda answers: oracle()(answers)

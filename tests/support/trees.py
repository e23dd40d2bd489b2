"""Follows a site through decision trees, as the browser does: by the states of the graph's nodes alone."""

from dataclasses import dataclass, field

from ordc.outputs.trees.model import Jump, Leaf, Step
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.states import Conflict, Unknown


@dataclass
class Walk:
    leaf: Leaf | None = None
    """None if the facts do not answer some step."""
    items: list = field(default_factory=list)
    taken: list = field(default_factory=list)
    """The tree's key, the step and the branch, for each step."""


def traced(program, facts, as_of, only=None):
    (values,) = read_site(program, facts).whole_parts().values()
    return evaluate(program, values, as_of, only=only)


def meets(check, state):
    if check.answer is None:
        return isinstance(state, Conflict) or (isinstance(state, Unknown) and bool(state.unheld))
    if check.among:
        return isinstance(state, frozenset) and state.isdisjoint(check.among) != check.answer
    return state is check.answer


def takes(branch, states):
    return any(all(meets(check, states[check.node]) for check in group) for group in branch.when)


def walk(trees, key, states):
    found = Walk(items=list(trees[key].adds))
    at = trees[key].parts[0]
    while isinstance(at, Step):
        open_branches = [branch for branch in at.branches if takes(branch, states)]
        if not open_branches:
            return found
        (branch,) = open_branches
        found.items += branch.adds
        found.taken.append((key, at, branch))
        at = branch.to
        if isinstance(at, Jump):
            at = next(part for part in trees[key].parts if part.id == at.id)
        elif isinstance(at, Leaf) and at.kind == "continued":
            key, at = at.tree, trees[at.tree].parts[0]
    found.leaf = at
    return found

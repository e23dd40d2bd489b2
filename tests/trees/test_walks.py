"""A tree, followed with a site's facts, ends where the interpreter does."""

import random
from contextlib import suppress
from datetime import date
from functools import cache
from math import ceil

import pytest

from ordc.backends.z3 import available
from ordc.base.diagnostics import FactError
from ordc.explain.summary import gap_at
from ordc.outputs.trees import expansion, forest, growing, translation, writing
from ordc.outputs.trees.model import MAX_STEPS, Jump, Leaf
from ordc.pipeline import compile_file
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.outcomes import outcome_of
from ordc.run.states import Conflict, Fault, Unknown, Unsettled
from support.conformance import SUITES
from support.programs import AS_OF, generated, random_facts
from support.trees import takes, traced, walk

DAYS = [AS_OF, AS_OF, date(2016, 5, 2), date(2026, 8, 3)]
VILLAGES = ["bellevue", "somerset"]


@cache
def village(name, prove):
    program = compile_file(name).program
    return program, forest.forest(program, prove)


def combined(decision, values):
    values = set(values)
    if len(values) < 2:
        return next(iter(values), None)
    if decision.combination == "agree" or None in values:
        return "in doubt"
    return {"greatest": max, "least": min, "union": lambda sets: frozenset().union(*sets)}[decision.combination](values)


def check_outcome(trees, trace, decision, state):
    found, states = walk(trees, decision.key, trace.states), trace.states
    leaf = found.leaf
    assert leaf, decision.key
    if leaf.kind == "unsettled" and not isinstance(state, Unsettled):
        # A tree may give up where the interpreter works round an answer in doubt, but only by way of one.
        assert any(isinstance(other, Conflict | Unknown) for other in every_state(trace))
        return
    if leaf.kind == "unsettled" or (leaf.kind == "conflict" and not leaf.nodes):
        answer = "in doubt"
    else:
        values = [states[node] for node in (*leaf.nodes, *(item.node for item in found.items))]
        answer = "in doubt" if any(isinstance(one, Unsettled) for one in values) else combined(decision, values)
    assert answer == ("in doubt" if isinstance(state, Unsettled) else state), decision.key
    assert (leaf.kind == "gap") == (state is None and gap_at(trace, decision) is not None)
    if state is not None and not isinstance(state, Unsettled):
        cited = {*leaf.cites, *(address for item in found.items for address in item.cites)}
        assert cited & set(outcome_of(trace, decision).cites), decision.key


def check_site(program, trees, site):
    """The tree of an outcome that is for each item is followed for each."""
    for key, index in program.outcomes.items():
        for trace in site.at_level(program.levels[index]):
            check_outcome(trees, trace, program.decision(key), trace.states[index])
    for key, node in shared_parts(trees).items():
        for trace in site.at_level(program.levels[node]):
            kind = walk(trees, key, trace.states).leaf.kind
            if kind != {True: "yes", False: "no"}.get(trace.states[node], "unsettled"):
                assert kind == "unsettled" and any(isinstance(other, Unsettled) for other in every_state(site)), key


def every_state(trace):
    program, site = trace.program, list(trace.lineage())[-1]
    return [item.states[node] for node in program.order for item in site.at_level(program.levels[node])]


def is_complete(site):
    waiting = (state for state in every_state(site) if isinstance(state, Unknown | Fault))
    return all(isinstance(state, Unknown) and not (state.missing or state.of_items) for state in waiting)


def shared_parts(trees):
    """The node that each stands for."""
    steps = (step for tree in trees.values() for step in tree.steps())
    return {step.tree: step.branches[0].when[0][0].node for step in steps if "-" in step.tree}


def check_shape(trees, most=MAX_STEPS):
    for tree in trees.values():
        steps = list(tree.steps())
        assert [step.number for step in steps] == list(range(1, len(steps) + 1))
        assert len(steps) <= most
        for step in steps:
            assert step.cites and step.question.endswith(("?", ".", ")")) and step.tree in ("", *trees)
            labels = [branch.label for branch in step.branches]
            assert len(set(labels)) == len(labels) > 1 and all(labels), (tree.key, step.question, labels)
            for to in (branch.to for branch in step.branches):
                assert not isinstance(to, Jump) or to.number > step.number
                assert not isinstance(to, Leaf) or (to.cites and to.text and to.tree in ("", *trees))


def check_program(program, trees, rng, count):
    for _ in range(count):
        trace = traced(program, random_facts(program, rng, absent=0), rng.choice(DAYS))
        if is_complete(trace):
            check_site(program, trees, trace)


@pytest.mark.parametrize("name", VILLAGES)
def test_a_village_s_trees_reach_the_interpreter_s_answers(name):
    program, trees = village(name, True)
    check_shape(trees)
    assert list(trees)[: len(program.outcomes)] == list(program.outcomes)
    assert not any("continued" in key for key in trees)
    check_program(program, trees, random.Random(name), 150)


@pytest.mark.parametrize("prove", [False, True])
def test_generated_programs(prove):
    for seed in range(20) if prove else range(100):
        program = generated(seed)[1].program
        trees = forest.forest(program, prove)
        check_shape(trees)
        check_program(program, trees, random.Random(seed), 25)


@pytest.mark.parametrize("seed", range(20))
def test_generated_programs_with_lists_and_clocks(seed):
    program = generated(seed, lists=True)[1].program
    trees = forest.forest(program, prove=seed < 4)
    check_shape(trees)
    check_program(program, trees, random.Random(seed), 20)


@pytest.mark.parametrize("suite", SUITES, ids=str)
def test_conformance(suite):
    """With a fact missing a path stops, and a ruling is no part of a tree."""
    trees = forest.forest(suite.program, prove=False)
    check_shape(trees)
    for case in suite.cases:
        with suppress(FactError):
            for facts in read_site(suite.program, case.facts).whole_parts().values():
                site = evaluate(suite.program, facts, case.as_of)
                in_effect = (suite.program.effective or date.min) <= case.as_of
                if is_complete(site) and in_effect and "rulings" not in str(case.facts):
                    check_site(suite.program, trees, site)


@pytest.mark.parametrize("states", [1, 8])
def test_generated_programs_with_too_little_room(monkeypatch, states):
    """So that conditions are set apart, amounts are gathered and trees go on in others."""
    monkeypatch.setattr(expansion, "_MOST_STATES", states)
    monkeypatch.setattr(translation, "_DEEPEST", 3)
    monkeypatch.setattr(growing, "MAX_STEPS", 3)
    monkeypatch.setattr(writing, "MAX_STEPS", 3)
    for seed in range(60):
        program = generated(seed)[1].program
        trees = forest.forest(program, prove=False)
        check_shape(trees, most=3)
        check_program(program, trees, random.Random(seed), 20)


@pytest.mark.parametrize("name", VILLAGES)
def test_with_facts_missing_a_path_stops_or_is_right(name):
    program, trees = village(name, False)
    rng = random.Random(name)
    for _ in range(40):
        facts = random_facts(program, rng, absent=0)
        known = {key: value for key, value in facts.items() if program.fact(key).assumption or rng.random() < 0.8}
        whole, part = traced(program, facts, AS_OF), traced(program, known, AS_OF)
        for key in trees:
            so_far = walk(trees, key, part.states).taken
            assert so_far == walk(trees, key, whole.states).taken[: len(so_far)]


@pytest.mark.skipif(not available(), reason="needs z3")
@pytest.mark.parametrize("name", VILLAGES)
def test_some_site_takes_every_branch(name):
    """A site that reaches a step is changed in a few facts at a time, until it has taken each branch."""
    program, trees = village(name, True)
    rng = random.Random(name)
    stock = [random_facts(program, rng, absent=0) for _ in range(200)]
    reaching, taken = {}, set()

    def note(facts, day):
        states = traced(program, facts, day).states
        for key in trees:
            for _, step, branch in walk(trees, key, states).taken:
                reaching.setdefault((key, step.id), []).append((facts, day))
                taken.add((key, branch.id))

    for facts in stock:
        note(facts, rng.choice(DAYS))
    for key, tree in trees.items():
        tested = [check.node for step in tree.steps() for b in step.branches for group in b.when for check in group]
        needed = program.needed_by(tested)
        for step in tree.steps():
            for branch in step.branches:
                asked = set(program.needed_by(check.node for group in branch.when for check in group))
                near = [fact for fact, index in program.facts.items() if index in asked]
                wide = [fact for fact, index in program.facts.items() if index in needed]
                sites = list(reaching.get((key, step.id), ()))
                for _ in range(6000 * bool(sites)):
                    if (key, branch.id) in taken:
                        break
                    (facts, day), other, share = rng.choice(sites[-3:]), rng.choice(stock), rng.random() ** 3
                    pool = rng.choice([near or wide, wide])
                    changed = rng.sample(pool, ceil(share * len(pool)))
                    facts, day = facts | {fact: other[fact] for fact in changed}, rng.choice([day, *DAYS])
                    states = traced(program, {fact: facts[fact] for fact in wide}, day, needed).states
                    if any(step is passed for _, passed, _ in walk(trees, key, states).taken):
                        sites.append((facts, day))
                        if takes(branch, states):
                            note(facts, day)
    every = [(key, step, branch) for key, tree in trees.items() for step in tree.steps() for branch in step.branches]
    missed = [(key, step.number, branch.label) for key, step, branch in every if (key, branch.id) not in taken]
    assert not missed, str(missed)

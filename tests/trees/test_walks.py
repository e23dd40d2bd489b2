"""A tree, followed with a site's facts, ends where the interpreter does, unless a note says why it may not."""

import random
import re
from collections import Counter
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

import pytest

from ordc.base.diagnostics import FactError
from ordc.explain.summary import gap_at
from ordc.graph.nodes import Decision, Fold
from ordc.outputs.trees import expansion, growing, translation
from ordc.outputs.trees.forest import forest
from ordc.pipeline import compile_file
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.outcomes import outcome_of
from ordc.run.states import Fault, Unknown, Unsettled
from support.conformance import SUITES
from support.programs import AS_OF, generated, random_facts
from support.trees import is_ordinary, meets, traced, walk

EXAMPLES = Path(__file__).parents[2] / "examples"
DAYS = [AS_OF, AS_OF, AS_OF, date(2016, 5, 2), date(2026, 8, 3)]
SOURCES = ["bellevue", "somerset", EXAMPLES / "zoning", EXAMPLES / "parking" / "parking.ord"]
IN_DOUBT = "in doubt"


@cache
def grown(source):
    program = compile_file(str(source)).program
    return program, forest(program, today=AS_OF)


def answer_of(leaves, states, combination):
    if any(leaf.kind == "no text" or (leaf.kind == "conflict" and not leaf.nodes) for leaf in leaves):
        return IN_DOUBT
    values = {states[node] for leaf in leaves for node in leaf.nodes}
    values |= {None for leaf in leaves if not leaf.nodes}
    if any(isinstance(value, Unsettled) for value in values):
        return IN_DOUBT
    if len(values) < 2:
        return next(iter(values), None)
    if combination == "agree" or None in values:
        return IN_DOUBT
    return {"greatest": max, "least": min, "union": lambda sets: frozenset().union(*sets)}[combination](values)


def check_tree(tree, trace):
    """Returns whether the tree gave an answer."""
    program, leaves = trace.program, walk(tree, trace).leaves
    if leaves is None or not is_ordinary(tree, trace):
        return False
    if tree.means is not None:
        assert meets(tree.means, trace) in (None, leaves[0].kind == "yes" if leaves else False), tree.key
    elif tree.node is not None:
        node, state = program.nodes[tree.node], trace.states[tree.node]
        answer = answer_of(leaves, trace.states, getattr(node, "combination", "agree"))
        if isinstance(state, Unsettled):
            # A missing fact may be one that makes no difference, which only the tree has seen.
            assert answer == IN_DOUBT or tree.doubts or not is_complete(trace), tree.key
            return False
        assert answer == state or (answer == IN_DOUBT and not is_complete(trace)), tree.key
        if isinstance(node, Decision) and is_complete(trace):
            assert any(leaf.kind == "gap" for leaf in leaves) == bool(state is None and gap_at(trace, node)), tree.key
            cited = {address for leaf in leaves for address in leaf.says.cites}
            assert state is None or cited & set(outcome_of(trace, node).cites), tree.key
    return True


def check_site(trees, site):
    """The tree of an outcome that is for each item is followed for each. Returns the keys of those that answered."""
    folds = [each for each in site.program.relations if isinstance(site.program.nodes[each.test], Fold)]
    if any(trace.states[each.test] is False for each in folds for trace in site.at_level(each.each)):
        # A tree believes an `always:` line that says that a list has an item.
        return []
    return [key for key, tree in trees.items() for trace in site.at_level(tree.each) if check_tree(tree, trace)]


@cache
def _is_complete(site):
    program = site.program
    states = (item.states[node] for node in program.order for item in site.at_level(program.levels[node]))
    waiting = (state for state in states if isinstance(state, Unknown | Fault))
    return all(isinstance(state, Unknown) and not (state.missing or state.of_items) for state in waiting)


def is_complete(trace):
    return _is_complete(list(trace.lineage())[-1])


def check_shape(trees):
    for tree in trees.values():
        assert [step.number for step in tree.steps] == list(range(1, len(tree.steps) + 1))
        assert bool(tree.steps) != bool(tree.only)
        assert all(key in trees for point in tree.points() for key in point.opens)
        assert all(note.takes and note.otherwise for note in tree.notes), tree.key
        for step in tree.steps:
            assert step.cites and all("?" in question.asks.text for question in step.questions)
            labels = [branch.answers for branch in step.branches]
            assert len(set(labels)) == len(labels) > 1 and all(labels), (tree.key, labels)
            assert all(branch.to > step.number for branch in step.ends() if isinstance(branch.to, int))
        assert all(leaf.says.text and (leaf.says.cites or leaf.kind == "list") for leaf in tree.leaves())


def check_program(program, trees, rng, count):
    """Half of the sites leave the assumed facts out, as most people do."""
    answered = Counter()
    for _ in range(count):
        facts = random_facts(program, rng, absent=0)
        with suppress(FactError):
            site = traced(program, ordinary(program, facts) if rng.random() < 0.6 else facts, day := rng.choice(DAYS))
            if (program.effective or day) <= day:
                answered.update(check_site(trees, site))
    return answered


def ordinary(program, facts):
    if isinstance(facts, list):
        return [ordinary(program, item) for item in facts]
    kept = {key: value for key, value in facts.items() if not (key in program.facts and program.fact(key).assumption)}
    return {
        key: ordinary(program, value) if isinstance(value, dict | list) and key not in program.facts else value
        for key, value in kept.items()
    }


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: Path(source).stem)
def test_real_sources(source):
    program, trees = grown(source)
    check_shape(trees)
    assert list(trees)[: len(program.outcomes)] == list(program.outcomes)
    assert check_program(program, trees, random.Random(1), 120).keys() >= program.outcomes.keys()


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: Path(source).stem)
def test_real_sources_are_asked_about_the_project_in_few_steps_and_each_choice_once(source):
    program, trees = grown(source)
    many = {fact.question for fact in map(program.fact, program.facts) if len(fact.type.choices) > 2}
    for tree in trees.values():
        asked = [question.asks for step in tree.steps for question in step.questions]
        assert len(tree.steps) <= growing.MOST_STEPS
        assert not [point.text for point in asked if re.search(r"§|\b\d+-\d+[A-Z(]", point.text)]
        assert all(count == 1 for text, count in Counter(point.text for point in asked).items() if text in many)


@pytest.mark.parametrize("lists", [False, True])
def test_generated_programs(lists):
    answered = Counter()
    for seed in range(60):
        program = generated(seed, lists=lists)[1].program
        trees = forest(program, prove=seed < 5, today=AS_OF)
        check_shape(trees)
        answered += check_program(program, trees, random.Random(seed), 20)
    assert answered.total() > 1000


@pytest.mark.parametrize("steps", [0, 3])
def test_generated_programs_with_too_little_room(monkeypatch, steps):
    """So that conditions are listed, parts are set apart, and rules are set out one by one."""
    monkeypatch.setattr(growing, "MOST_STEPS", steps)
    monkeypatch.setattr(expansion, "_MOST_STATES", 20)
    for limit in ("_LONGEST_SPELLED_OUT", "_MOST_OF_SCOPE", "_MOST_OF_EXEMPTIONS"):
        monkeypatch.setattr(translation, limit, 1)
    for seed in range(40):
        program = generated(seed, lists=seed % 2)[1].program
        trees = forest(program, prove=False, today=AS_OF)
        check_shape(trees)
        check_program(program, trees, random.Random(seed), 15)


@pytest.mark.parametrize("suite", SUITES, ids=str)
def test_conformance(suite):
    """With a fact missing a path stops or is right. A ruling is no part of a tree, as its page says."""
    trees = forest(suite.program, prove=False, today=AS_OF)
    check_shape(trees)
    for case in suite.cases:
        if not case.error and (suite.program.effective or date.min) <= case.as_of and "rulings" not in str(case.facts):
            for facts in read_site(suite.program, case.facts).whole_parts().values():
                check_site(trees, evaluate(suite.program, facts, case.as_of))

"""The JavaScript checker against the interpreter."""

import random

import pytest

from ordc.base.diagnostics import OrdcError
from ordc.facts.sites import read_site
from ordc.interpreter.evaluate import evaluate
from ordc.interpreter.explain import explain_name, explain_provision
from ordc.interpreter.questions import open_questions
from ordc.pipeline import compile_file
from support.checkers import in_javascript, interpreted, refusal
from support.conformance import SUITES
from support.programs import AS_OF, generated, random_facts


def expected(program, facts, as_of, method=None, what=None):
    if method is None:
        return interpreted(program, facts, as_of)
    try:
        trace = evaluate(program, read_site(program, facts).facts, as_of)
        if method == "questions":
            return [fact.key for fact in open_questions([trace], what or ())]
        return (explain_provision if what in program.positions else explain_name)(trace, what).to_dict(program)
    except OrdcError as error:
        return refusal(error)


def assert_same(jobs):
    for (program, calls), results in zip(jobs, in_javascript(jobs), strict=True):
        for call, result in zip(calls, results, strict=True):
            assert result == expected(program, *call), call


def calls_for(program, rng, sites, questions):
    """Decisions, explanations and open questions for random sites."""
    subjects = [*program.outcomes, *program.outcomes, *program.definitions, *program.positions]
    for _ in range(sites):
        site = [random_facts(program, rng, rng.choice([0, 0.1, 0.3, 0.7])), AS_OF]
        yield site
        yield [*site, "questions", rng.choice([None, [rng.choice(list(program.outcomes))]])]
        yield from ([*site, "why", rng.choice(subjects)] for _ in range(questions))


def test_the_conformance_suite():
    jobs = []
    for suite in SUITES:
        sites = [[case.facts, case.as_of] for case in suite.cases]
        whole = [site for site in sites if "parts" not in site[0]]
        jobs.append((suite.program, sites + [[*site, "why", key] for site in whole for key in suite.program.outcomes]))
    assert_same(jobs)


def test_generated_programs_with_partial_facts():
    programs = [generated(seed)[1].program for seed in range(80)]
    assert_same([(program, list(calls_for(program, random.Random(1), 6, 5))) for program in programs])


@pytest.mark.parametrize("village", ["bellevue", "somerset"])
def test_the_bundled_ordinances(village):
    program = compile_file(village).program
    assert_same([(program, list(calls_for(program, random.Random(2), 25, 8)))])

"""The Python checker against the interpreter."""

import random

import pytest

from ordc.pipeline import compile_file
from support.checkers import assert_decides, assert_evaluates, in_python
from support.conformance import SUITES
from support.programs import AS_OF, generated, random_facts


def without_lists(program, facts):
    """Which `evaluate` works out by its own rules."""
    return {key: value for key, value in facts.items() if key not in program.lists}


@pytest.mark.parametrize("suite", SUITES, ids=str)
def test_the_conformance_suite(suite):
    checker = in_python(suite.program)
    for case in suite.cases:
        assert_decides(checker, suite.program, case.facts, case.as_of)
        if case.error or not case.facts.keys() <= {*suite.program.facts, *suite.program.lists}:
            continue
        assert_evaluates(checker, suite.program, case.facts, case.as_of)


@pytest.mark.parametrize("lists", [False, True])
@pytest.mark.parametrize("seed", range(18))
def test_generated_programs_with_partial_facts(seed, lists):
    program, rng = generated(seed, lists)[1].program, random.Random(seed)
    checker = in_python(program)
    for absent in (0, 0.1, 0.4, 0.7) * 3:
        assert_decides(checker, program, random_facts(program, rng, absent), AS_OF)
    for absent in (0, 0, 0, 0.1, 0.4) * 2:
        assert_evaluates(checker, program, random_facts(program, rng, absent), AS_OF)
        assert_evaluates(checker, program, without_lists(program, random_facts(program, rng, absent, True)), AS_OF)


@pytest.mark.parametrize("village", ["bellevue", "somerset"])
def test_the_bundled_ordinances(village):
    program, rng = compile_file(village).program, random.Random(3)
    checker = in_python(program)
    for absent in (0, 0.1, 0.4):
        assert_decides(checker, program, random_facts(program, rng, absent), AS_OF)
    for absent in (0,) * 40 + (0.05, 0.3):
        assert_evaluates(checker, program, random_facts(program, rng, absent), AS_OF)

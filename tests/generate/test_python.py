"""The Python checker against the interpreter."""

import json
import random
from datetime import date
from fractions import Fraction

import pytest

from ordc.base.diagnostics import EvaluationError, FactError
from ordc.facts.sites import read_site
from ordc.graph.values import to_json
from ordc.interpreter.evaluate import evaluate
from ordc.interpreter.results import outcome_of
from ordc.pipeline import compile_file
from support.checkers import in_python, interpreted
from support.conformance import SUITES
from support.programs import AS_OF, generated, random_facts


def assert_decides(checker, program, facts, as_of):
    expected = interpreted(program, facts, as_of)
    if "error" not in expected:
        assert json.dumps(checker.decide(facts, as_of=as_of)) == json.dumps(expected)
        return
    with pytest.raises(getattr(checker, expected["error"])) as refusal:
        checker.decide(facts, as_of=as_of)
    assert all(message in str(refusal.value) for message in expected["messages"])


def bare(program, facts):
    """As a developer passes them: what JSON cannot hold is converted, and the rest is left as it is."""
    checked = read_site(program, facts).facts
    converted = {key: value for key, value in checked.items() if value is None or isinstance(value, date)}
    return {key: value for key, value in facts.items() if value is not None} | converted


def expectation(trace, key):
    decision = trace.program.decision(key)
    try:
        outcome = outcome_of(trace, decision)
    except EvaluationError:
        return "EvaluationError", None
    refusals = {"unknown": ("UnknownError", outcome.missing), "conflict": ("ConflictError", outcome.cites)}
    value = to_json(outcome.value, decision.type) if isinstance(outcome.value, Fraction) else outcome.value
    return refusals.get(outcome.status, ("value", value))


def attempt(checker, action):
    try:
        return "value", action()
    except checker.CheckerError as error:
        return type(error).__name__, getattr(error, "missing", None) or getattr(
            error, "cites", getattr(error, "missing", None)
        )


def assert_evaluates(checker, program, facts, as_of):
    trace = evaluate(program, read_site(program, facts).facts, as_of)
    expected = {key: expectation(trace, key) for key in program.outcomes}
    faults = [found for found in expected.values() if found[0] in ("ConflictError", "EvaluationError")]
    status, outcomes = attempt(checker, lambda: checker.evaluate(**bare(program, facts), as_of=as_of))
    if status != "value":
        assert (status, outcomes) in faults, facts
        return
    assert not (faults and len(trace.facts) == len(program.facts)), facts
    for key, wanted in expected.items():
        found = attempt(checker, lambda key=key: getattr(outcomes, key))
        assert found == wanted, (key, facts)
        assert type(found[1]) is type(wanted[1]) or {type(found[1]), type(wanted[1])} == {int, float}, (key, facts)


@pytest.mark.parametrize("suite", SUITES, ids=str)
def test_the_conformance_suite(suite):
    checker = in_python(suite.program)
    for case in suite.cases:
        assert_decides(checker, suite.program, case.facts, case.as_of)
        if "parts" in case.facts:
            continue
        try:
            assert_evaluates(checker, suite.program, case.facts, case.as_of)
        except FactError:
            with pytest.raises((checker.FactError, TypeError)):
                checker.evaluate(**case.facts)


@pytest.mark.parametrize("seed", range(40))
def test_generated_programs_with_partial_facts(seed):
    program, rng = generated(seed)[1].program, random.Random(seed)
    checker = in_python(program)
    for absent in (0, 0.1, 0.4):
        assert_decides(checker, program, random_facts(program, rng, absent), AS_OF)
    for absent in (0, 0, 0, 0.1, 0.4) * 3:
        assert_evaluates(checker, program, random_facts(program, rng, absent), AS_OF)


@pytest.mark.parametrize("village", ["bellevue", "somerset"])
def test_the_bundled_ordinances(village):
    program, rng = compile_file(village).program, random.Random(3)
    checker = in_python(program)
    for absent in (0, 0.1, 0.4):
        assert_decides(checker, program, random_facts(program, rng, absent), AS_OF)
    for absent in (0,) * 40 + (0.05, 0.3):
        assert_evaluates(checker, program, random_facts(program, rng, absent), AS_OF)

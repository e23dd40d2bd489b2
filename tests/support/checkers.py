"""Running generated checkers, and the interpreter's answers to compare them with."""

import json
import shutil
import subprocess
from datetime import date, time
from fractions import Fraction
from pathlib import Path
from types import ModuleType

import pytest

from ordc.api import Ordinance
from ordc.backends.checkers import javascript
from ordc.backends.checkers.python.checker import module
from ordc.base.diagnostics import EvaluationError, OrdcError
from ordc.graph.values import to_json
from ordc.pipeline import compile_source
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.outcomes import outcome_of
from support.conformance import HEADER

DRIVER = Path(__file__).with_name("checkers.mjs")


def compiled(source):
    compilation = compile_source(source if source.startswith("ordinance:") else HEADER + source, "test.ord")
    assert not compilation.errors, compilation.errors
    return compilation.program


def refusal(error):
    return {"error": type(error).__name__, "messages": [found.message for found in error.diagnostics]}


def interpreted(program, facts, as_of):
    try:
        return Ordinance(program).decide(facts, as_of=as_of).to_dict()
    except OrdcError as error:
        return refusal(error)


def node(*arguments, input=None):
    if not shutil.which("node"):
        pytest.skip("Node.js, which runs the JavaScript checker, is not installed")
    run = subprocess.run(["node", *map(str, arguments)], input=input, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr[-2000:]
    return json.loads(run.stdout)


def in_javascript(jobs):
    """The results of each program's calls. A call is `[facts, as_of]`, then perhaps a method and its arguments."""
    sent = [[javascript.module(program), calls] for program, calls in jobs]
    return node(DRIVER, input=json.dumps(sent, default=str))


def in_python(program):
    checker = ModuleType("checker")
    exec(compile(module(program), checker.__name__, "exec"), vars(checker))
    return checker


def assert_decides(checker, program, facts, as_of):
    expected = interpreted(program, facts, as_of)
    if "error" not in expected:
        found = checker.decide(facts, as_of=as_of)
        assert found == expected, facts
        assert json.dumps(found) == json.dumps(expected)
        return
    with pytest.raises(getattr(checker, expected["error"])) as refusal:
        checker.decide(facts, as_of=as_of)
    assert [found.message for found in refusal.value.diagnostics] == expected["messages"]
    assert all(message in str(refusal.value) for message in expected["messages"])


def _bare(program, facts):
    """As a developer passes them: what JSON cannot hold is converted, and the rest is left as it is."""
    checked = read_site(program, facts).facts
    converted = {key: value for key, value in checked.items() if value is None or isinstance(value, date | time)}
    return {key: _without_nulls(value) for key, value in facts.items() if value is not None} | converted


def _without_nulls(given):
    """To `evaluate`, `None` may mean "none"."""
    if isinstance(given, dict):
        return {key: _without_nulls(value) for key, value in given.items() if value is not None}
    return list(map(_without_nulls, given)) if isinstance(given, list) else given


def _expectation(trace, key):
    decision = trace.program.decision(key)
    try:
        outcome = outcome_of(trace, decision)
    except EvaluationError:
        return "EvaluationError", None
    refusals = {
        "unknown": ("UnknownError", outcome.missing),
        "conflict": ("ConflictError", outcome.cites),
        "by_item": ("ByItemError", None),
    }
    value = to_json(outcome.value, decision.type) if isinstance(outcome.value, Fraction) else outcome.value
    return refusals.get(outcome.status, ("value", value))


def _attempt(checker, action):
    try:
        return "value", action()
    except checker.CheckerError as error:
        return type(error).__name__, getattr(error, "missing", getattr(error, "cites", None))


def assert_evaluates(checker, program, facts, as_of):
    trace = evaluate(program, read_site(program, facts).facts, as_of)
    expected = {key: _expectation(trace, key) for key in program.outcomes}
    faults = [found for found in expected.values() if found[0] in ("ConflictError", "EvaluationError")]
    if "error" in interpreted(program, facts, as_of):
        faults.append(("EvaluationError", None))
    status, outcomes = _attempt(checker, lambda: checker.evaluate(**_bare(program, facts), as_of=as_of))
    if status != "value":
        assert (status, outcomes) in faults, facts
        return
    assert not (faults and trace.facts.keys() >= program.facts.keys()), facts
    for key, wanted in expected.items():
        found = _attempt(checker, lambda key=key: getattr(outcomes, key))
        if found not in faults:
            assert found == wanted, (key, facts)
            assert type(found[1]) is type(wanted[1]) or {type(found[1]), type(wanted[1])} == {int, float}, (key, facts)


def _expected(program, facts, as_of, method=None, what=None, place=None):
    if method is None:
        return interpreted(program, facts, as_of)
    try:
        answer = getattr(Ordinance(program).examine(facts, as_of=as_of), method)
        return json.loads(json.dumps(answer(*filter(None, [what]), **place or {})))
    except OrdcError as error:
        return refusal(error)


def assert_same_in_javascript(jobs):
    for (program, calls), results in zip(jobs, in_javascript(jobs), strict=True):
        for call, result in zip(calls, results, strict=True):
            assert result == _expected(program, *call), call

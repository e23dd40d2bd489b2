"""On generated programs, nothing that the interpreter meets on a random site may be missing from the proof."""

import random

import pytest

from ordc.backends.z3 import prove
from ordc.backends.z3.silence import with_tests
from ordc.pipeline import compile_source
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.results import decide
from ordc.run.settle import settle
from ordc.run.states import Conflict, Unsettled
from support.programs import AS_OF, generated, random_facts


@pytest.mark.parametrize("seed", range(100, 112))
def test_a_proof_agrees_with_random_sites(seed):
    text, compilation = generated(seed)
    tests = with_tests(compilation.program)
    program, gap_tests = tests.program, tests.gaps
    proof, rng = prove(compilation.program, today=AS_OF, timeout=20), random.Random(seed)
    found = {(each.kind, each.outcome) for each in proof.findings}
    left_open = {question.outcome for question in proof.not_proved}
    dead = {(each.outcome, each.line) for each in proof.findings if each.title == "Dead rule"}
    for _ in range(60):
        states = evaluate(program, read_site(program, random_facts(program, rng, 0)).facts, AS_OF).states
        for key in program.outcomes.keys() - left_open:
            settlement = settle(program.decision(key), states)
            values = {states[rule.value] for rule in settlement.rules if states[rule.wins] is True}
            if isinstance(settlement.state, Conflict) and not any(isinstance(value, Unsettled) for value in values):
                assert ("conflict", key) in found or (any(kind == "conflict" for kind, _ in found) and len(values) < 2)
            if key in gap_tests and states[gap_tests[key]] is True:
                assert ("gap", key) in found
            if not isinstance(settlement.state, Unsettled):
                winners = [rule for rule in settlement.rules if states[rule.wins] is True]
                assert not dead & {(key, rule.origin.span.line) for rule in winners}
    shown = [each for each in proof.findings if each.witness]
    for finding in shown:
        result = decide(program, read_site(program, finding.witness.to_dict()), finding.witness.as_of or AS_OF)
        assert result.outcomes[finding.outcome].status == {"gap": "not_applicable"}.get(finding.kind, finding.kind)
    assert not compile_source("\n".join([text, *(each.example for each in shown)]), "pasted.ord").errors

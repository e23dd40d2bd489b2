"""On generated programs: no answer is taken back when more facts come, and no fact that matters is omitted."""

import random

import networkx
from hypothesis import given, settings
from hypothesis import strategies as st

from ordc import Ordinance
from ordc.explain.why import explain_name, explain_provision
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.outcomes import outcome_of
from ordc.run.states import Conflict, Fault, Unknown
from support.programs import AS_OF, programs, random_facts


def trace_of(program, facts):
    return evaluate(program, read_site(program, facts).facts, AS_OF, assuming=False)


def gist(state):
    """A fault may come to hide a conflict, and a conflict to have more sides; neither becomes an answer."""
    return "blocked" if isinstance(state, Conflict | Fault) else "unknown" if isinstance(state, Unknown) else [state]


@settings(max_examples=120)
@given(programs, st.integers(0, 10**6))
def test_more_facts_never_change_an_answer(generated, seed):
    program, rng = generated[1].program, random.Random(seed)
    for _ in range(4):
        known = random_facts(program, rng, absent=0.4)
        partial = trace_of(program, known)
        whole = random_facts(program, rng, absent=0) | known
        complete = trace_of(program, whole)
        for index in program.outcomes.values():
            state, final = partial.states[index], complete.states[index]
            if not isinstance(state, Unknown):
                assert gist(final) == gist(state)
            else:
                assert state.unheld or partial.missing(state)
                asked = trace_of(program, known | {key: whole[key] for key in partial.missing(state)})
                assert gist(asked.states[index]) == gist(final)


@settings(max_examples=60)
@given(programs, st.integers(0, 10**6))
def test_every_result_has_citations_and_an_explanation(generated, seed):
    program, rng = generated[1].program, random.Random(seed)
    assert networkx.is_directed_acyclic_graph(Ordinance(program).graph)
    for absent in (0, 0.3):
        trace = trace_of(program, random_facts(program, rng, absent))
        if any(isinstance(state, Fault) for state in trace.states):
            continue
        for key in program.outcomes:
            outcome, explanation = outcome_of(trace, program.decision(key)), explain_name(trace, key)
            assert outcome.cites or outcome.status == "unknown"
            assert (explanation.result["status"], explanation.tree.cites) == (outcome.status, outcome.cites)
        for address in program.positions:
            explanation = explain_provision(trace, address)
            assert explanation.tree.cites or explanation.result["status"] == "unknown"

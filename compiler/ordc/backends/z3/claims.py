"""A proof or a counterexample for each `claim:`, and the arithmetic that some site makes impossible."""

from __future__ import annotations

from collections.abc import Iterator

from ordc.backends.z3.findings import Verdict
from ordc.backends.z3.logic import both, either, negated
from ordc.backends.z3.reasons import decisive
from ordc.backends.z3.search import Search, Setting, Undecided
from ordc.backends.z3.shrinking import witness
from ordc.backends.z3.translation import Translation
from ordc.base.diagnostics import Diagnostic
from ordc.base.words import listed
from ordc.graph.nodes import Decision, Junction, Operation
from ordc.graph.program import Assertion
from ordc.graph.values import write
from ordc.run.evaluate import Trace
from ordc.run.results import outcome_of
from ordc.run.states import Conflict, Fault, Unsettled


def verdict(version: Translation, claim: Assertion, setting: Setting) -> Verdict:
    """A claim speaks only of the days for which the source holds a text."""
    search, line = Search([(version, [claim.test])], setting), claim.origin.span.line
    test = version.terms[claim.test]
    try:
        if replay := witness(search, test.false, lambda trace: trace.states[claim.test] is False):
            (site,), (trace,) = replay.witnesses, replay.traces
            results, cites = _results(claim, trace)
            sentence = f"It fails for {site.site()}{': ' * bool(results)}{listed(results)}."
            example = site.example(f"Against the claim: {claim.title}", *results) if results else ""
            return Verdict(claim.title, line, "refuted", sentence, cites, site, example)
        stuck = either(test.conflict, both(test.fault, negated(search.overrun)))
        if replay := witness(search, stuck, lambda trace: isinstance(trace.states[claim.test], Conflict | Fault)):
            (site,), state = replay.witnesses, replay.traces[0].states[claim.test]
            cites = version.program.in_document_order(state.cites) if isinstance(state, Conflict) else ()
            cause = f'"{state.origin.wording}" {state.message}' if isinstance(state, Fault) else "the rules conflict"
            return Verdict(claim.title, line, "not_proved", f"For {site.site()}, {cause}.", cites, site)
        return Verdict(claim.title, line, "proved", _vacuity(version, claim, search))
    except Undecided as reason:
        return Verdict(claim.title, line, "not_proved", f"No proof and no counterexample was found: {reason}.")


def _results(claim: Assertion, trace: Trace) -> tuple[list[str], tuple[str, ...]]:
    """What the outcomes that the claim names came to, and where from."""
    results: list[str] = []
    cites: list[str] = []
    for index in sorted(decisive(trace, [claim.test], lambda node: not isinstance(node, Decision))):
        node, state = trace.program.nodes[index], trace.states[index]
        if isinstance(node, Decision) and not isinstance(state, Unsettled):
            results.append(f"{node.name} is {'not applicable' if state is None else write(state, node.type)}")
            cites += outcome_of(trace, node).cites
    return results, trace.program.in_document_order(cites)


def _vacuity(version: Translation, claim: Assertion, search: Search) -> str:
    nodes = version.program.nodes
    test = nodes[claim.test]
    # The compiler gives its own origin to the negation that it makes of a claim's `when`.
    made = [at for at in test.arguments if nodes[at].origin == claim.origin] if isinstance(test, Junction) else []
    if any(search.find(version.terms[unmet].false) is None for unmet in made):
        return 'It holds only because no site meets its "when".'
    return ""


def faults(version: Translation, key: str, setting: Setting) -> Iterator[Diagnostic]:
    """A site for which an outcome divides by zero, or counts part of a day or month."""
    program, index = version.program, version.program.outcomes[key]
    scope = version.scope([index])
    nodes = (program.nodes[at] for at in scope.nodes)
    if not any(isinstance(node, Operation) and node.operator.startswith(("divide", "add_")) for node in nodes):
        return
    search = Search([(version, [index])], setting)
    goal = both(version.terms[index].fault, negated(search.overrun))
    if replay := witness(search, goal, lambda trace: isinstance(trace.states[index], Fault)):
        fault = replay.traces[0].states[index]
        assert isinstance(fault, Fault)
        message = f'"{fault.origin.wording}" {fault.message} for {replay.witnesses[0].site()}'
        help = 'give the rule a "when" that leaves this case out, or narrow the range of the fact'
        yield Diagnostic(fault.code, message, fault.origin.span, fault.origin.address, help, "warning")

"""A proof or a counterexample for each `claim:`, and the arithmetic that some site makes impossible."""

from __future__ import annotations

from collections.abc import Iterator

from ordc.backends.z3.findings import Verdict, is_own, sites_covered
from ordc.backends.z3.logic import some
from ordc.backends.z3.reasons import decisive
from ordc.backends.z3.search import Search, Setting, Undecided
from ordc.backends.z3.shrinking import witness
from ordc.backends.z3.translation import Translation
from ordc.backends.z3.witness import Witness, of_item
from ordc.base.diagnostics import Diagnostic
from ordc.base.words import listed
from ordc.graph.nodes import Decision, Junction, inputs
from ordc.graph.program import Assertion
from ordc.graph.values import write
from ordc.run.outcomes import outcome_of
from ordc.run.states import Conflict, Fault, Unsettled
from ordc.run.traces import Trace


def verdict(version: Translation, claim: Assertion, setting: Setting) -> Verdict:
    """A claim speaks only of the days for which the source holds a text."""
    line = claim.origin.span.line
    try:
        search = Search([(version, [claim.test])], setting)
        test = version.states[claim.test]
        if replay := witness(search, test.no, lambda trace: trace.states[claim.test] is False):
            (site,), (trace,) = replay.witnesses, replay.traces
            results, cites = _results(version, claim, site, trace)
            sentence = f"It fails for {site.site()}{': ' * bool(results)}{listed(results)}."
            example = site.example(f"Against the claim: {claim.title}", *results) if results else ""
            return Verdict(claim.title, line, "refuted", sentence, cites, site, example)
        stuck = test.trouble.conflict | (test.trouble.fault & ~search.overrun)
        if replay := witness(search, stuck, lambda trace: isinstance(trace.states[claim.test], Conflict | Fault)):
            (site,), state = replay.witnesses, replay.traces[0].states[claim.test]
            cites = version.program.in_document_order(state.cites) if isinstance(state, Conflict) else ()
            cause = f'"{state.origin.wording}" {state.message}' if isinstance(state, Fault) else "the rules conflict"
            return Verdict(claim.title, line, "not_proved", f"For {site.site()}, {cause}.", cites, site)
        if search.is_bounded and not _holds_whatever_the_folds(version.sketch, claim, setting):
            sentence = f"It holds for all {sites_covered(setting.items)}. Larger ones were not tried."
            return Verdict(claim.title, line, "bounded", sentence)
        return Verdict(claim.title, line, "proved", _vacuity(version, claim, search))
    except Undecided as reason:
        return Verdict(claim.title, line, "not_proved", f"No proof and no counterexample was found: {reason}.")


def _holds_whatever_the_folds(sketch: Translation, claim: Assertion, setting: Setting) -> bool:
    """Then the number of items does not matter."""
    try:
        search = Search([(sketch, [claim.test])], setting)
        return search.rules_out(~sketch.states[claim.test].yes & ~search.overrun, briefly=True)
    except Undecided:
        return False


def _results(version: Translation, claim: Assertion, site: Witness, trace: Trace) -> tuple[list[str], tuple[str, ...]]:
    """What the outcomes that the claim names came to, and where from."""
    source = version.lists.source
    results: list[str] = []
    cites: list[str] = []
    for index in sorted(decisive(trace, [claim.test], lambda node: not isinstance(node, Decision))):
        node, state = trace.program.nodes[index], trace.states[index]
        if isinstance(node, Decision) and not isinstance(state, Unsettled) and source.outcomes.get(node.key) == index:
            if any(trace.states[test] is not True for test in version.lists.presence([index])):
                continue
            item = of_item(site.first_item(source, source.levels[index]))
            results.append(f"{node.name} is {'not applicable' if state is None else write(state, node.type)}{item}")
            cites += outcome_of(trace, node).cites
    return results, trace.program.in_document_order(cites)


def _vacuity(version: Translation, claim: Assertion, search: Search) -> str:
    nodes = version.program.nodes
    test = nodes[claim.test]
    # The compiler gives its own origin to the negation that it makes of a claim's `when`.
    made = [at for at in test.arguments if nodes[at].origin == claim.origin] if isinstance(test, Junction) else []
    if any(search.find(version.states[unmet].no) is None for unmet in made):
        return 'It holds only because no site meets its "when".'
    return ""


def faults(version: Translation, key: str, setting: Setting, deep: bool) -> Iterator[Diagnostic]:
    """A site for which an outcome divides by zero, or counts part of a day or month."""
    index = version.program.outcomes[key]
    if index not in version.lists.risky:
        return
    if deep:
        # Those of the outcomes that it rests on are found there.
        alone = Search([(version.outline, inputs(version.lists.source.nodes[index]))], setting)
        worked = (version.outline.worked.get(at) for at in alone.scopes[0].nodes)
        if alone.rules_out(some(each.mishap for each in worked if each)):
            return
    search = Search([(version, [index])], setting)
    goal = version.states[index].trouble.fault & ~search.overrun
    if replay := witness(search, goal, lambda trace: isinstance(trace.states[index], Fault)):
        fault = replay.traces[0].states[index]
        assert isinstance(fault, Fault)
        message = f'"{fault.origin.wording}" {fault.message} for {replay.witnesses[0].site()}'
        help = 'give the rule a "when" that leaves this case out, or narrow the range of the fact'
        span = fault.origin.span if is_own(version.program, fault.origin) else version.program.nodes[index].origin.span
        yield Diagnostic(fault.code, message, span, fault.origin.address, help, "warning")

"""Sites for which an outcome is in play, and no rule gives it."""

from __future__ import annotations

from collections.abc import Iterator

from ordc.backends.z3.findings import Finding
from ordc.backends.z3.logic import Formula, every, negated
from ordc.backends.z3.reasons import decisive
from ordc.backends.z3.replaying import Replay
from ordc.backends.z3.search import Search, Setting, Undecided
from ordc.backends.z3.shrinking import witness
from ordc.backends.z3.silence import Tests
from ordc.backends.z3.translation import Scope, Translation
from ordc.backends.z3.witness import item_path, of_item
from ordc.base.diagnostics import Diagnostic, cite
from ordc.graph.nodes import Decision, Junction, Lookup, Node, NodeId, Operation, Step
from ordc.graph.program import Gap, Program
from ordc.run.outcomes import outcome_of
from ordc.run.traces import Trace

MOST_LISTED = 10
"""For one outcome."""


def acknowledged(version: Translation, gap: Gap, tests: Tests, setting: Setting) -> Iterator[Finding | Diagnostic]:
    """A site that falls into the gap, or else a warning that none does."""
    source, test, unexplained = tests.program, tests.acknowledged[gap], tests.gaps.get(gap.outcome)
    search, node = Search([(version, [test, unexplained or test])], setting), source.decision(gap.outcome)
    wishes = [version.states[unexplained or test].yes]
    if replay := witness(search, version.states[test].yes, lambda trace: trace.states[test] is True, wishes):
        yield _finding(source, node, replay, gap)
    elif not search.is_bounded:
        message = f'"{node.name}" has no gap where this line says that it has'
        yield Diagnostic("no-such-gap", message, gap.origin.span, gap.origin.address, "remove the line", "warning")


def gaps(version: Translation, key: str, test: NodeId, setting: Setting, deep: bool) -> Iterator[Finding]:
    """`test` is true in the outcome's gaps. Each finding is a different way for all its rules to fail."""
    program, states = version.lists.source, version.states
    node, known = program.decision(key), [gap for gap in program.gaps if gap.outcome == key and gap.foreign is None]
    if deep and Search([(version.outline, [test])], setting).rules_out(version.outline.states[test].yes):
        return

    def shows(trace: Trace) -> bool:
        return trace.states[test] is True and trace.states[program.outcomes[key]] is None

    search = Search([(version, [test, *(gap.when for gap in known)])], setting)
    conditions = [states[test].yes, *(~states[gap.when].yes for gap in known)]
    for _ in range(MOST_LISTED):
        if not (replay := witness(search, every(conditions), shows)):
            return
        yield _finding(program, node, replay)
        conditions.append(negated(_same_failure(search.scopes[0], node, replay.traces[0])))
    if search.find(*conditions) is not None:
        raise Undecided(f"it has more than the {MOST_LISTED} that are listed")


def _is_connective(node: Node) -> bool:
    return isinstance(node, Junction | Step | Lookup) or (isinstance(node, Operation) and node.operator == "not")


def _same_failure(scope: Scope, node: Decision, trace: Trace) -> Formula:
    """The tests that made each rule fail for this site come out as they did. A fact that it did not need is free."""
    failed = [rule.condition for rule in node.rules if trace.states[rule.condition] is False]
    tests = (at for at in decisive(trace, failed, _is_connective) if not _is_connective(trace.program.nodes[at]))
    return scope.as_in(trace, tests)


def _finding(source: Program, node: Decision, replay: Replay, gap: Gap | None = None) -> Finding:
    (site,), (trace,) = replay.witnesses, replay.traces
    item = site.first_item(source, node.each)
    return Finding(
        "gap",
        node.key,
        outcome_of(trace, trace.program.decision(node.key)).cites,
        (gap or node).origin.span.line,
        f'{"Acknowledged gap" if gap else "Gap"} in "{node.name}"',
        f'For {site.site()}, {cite(node.origin.address)} applies, but no rule gives "{node.name}"{of_item(item)}.',
        site,
        site.example(f"A gap in {node.name}", f"{node.name} is not applicable{of_item(item)}"),
        gap.reading if gap else None,
        item_path(item),
    )

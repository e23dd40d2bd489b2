"""What an outcome that waits for one fact will most likely come to, and when it will not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, pairwise

from ordc.base.words import listed
from ordc.explain.answers import result_words
from ordc.explain.english import choice_words, condition_words, name_of, unconverted
from ordc.explain.phrases import say
from ordc.graph.analysis import reachable
from ordc.graph.nodes import Decision, Fact, Operation
from ordc.graph.operators import ORDERINGS
from ordc.graph.values import Value, show
from ordc.run.evaluate import evaluate
from ordc.run.facts.writing import with_answers
from ordc.run.outcomes import outcome_of
from ordc.run.states import Unsettled
from ordc.run.traces import Trace

_MOST_TRIED = 24
_MOST_EXCEPTIONS = 2


@dataclass(frozen=True, slots=True)
class _Case:
    """Some values of the fact, all of which should give one answer. For numbers, a point or the span between two."""

    samples: tuple[Value, ...]
    low: Fraction | None = None
    high: Fraction | None = None


def likely(site: Trace, decision: Decision, path: str) -> str:
    """Such as "75%, unless soil rate is less than 0.6 inches per hour". Empty where there is no such short answer.

    Each answer is found by deciding the site with the fact filled in, on either side of each threshold.
    """
    holder, fact = site.asked_at(path)
    if not isinstance(fact, Fact) or not 1 < len(cases := list(_cases(holder, decision, fact))) <= _MOST_TRIED:
        return ""
    results: list[str | None] = []
    for case in cases:
        found = {_result(site, holder, decision, path, sample) for sample in case.samples}
        if len(found) > 1 or "" in found:
            return ""
        results.append(found.pop())
    usual = max((result for result in results if result), key=results.count, default=None)
    others = [result for result in dict.fromkeys(results) if result != usual]
    if usual is None or not 0 < len(others) <= _MOST_EXCEPTIONS:
        return ""
    conditions = {other: _condition(site, fact, cases, [result == other for result in results]) for other in others}
    exceptions = [say("then", clause=words, value=other) if other else words for other, words in conditions.items()]
    return say("unless", value=usual, clause=", or ".join(exceptions))


def _result(site: Trace, holder: Trace, decision: Decision, path: str, value: Value) -> str | None:
    """`None` where nothing is required, and empty where the outcome is still not settled."""
    program = site.program
    tried = evaluate(program, with_answers(program, site.facts, {path: value}), site.as_of)
    traces = [trace for trace in tried.at_level(decision.each) if trace.path.startswith(holder.path)] or [tried]
    if any(isinstance(trace.states[program.outcomes[decision.key]], Unsettled) for trace in traces):
        return ""
    outcome = outcome_of(traces[0] if len(traces) == 1 else tried, decision)
    if outcome.status == "not_applicable" and outcome.reason != "gap":
        return None
    return result_words(program, decision, outcome) if outcome.status == "decided" else ""


def _cases(holder: Trace, decision: Decision, fact: Fact) -> Iterator[_Case]:
    if fact.type.kind in ("boolean", "choice"):
        values: Sequence[Value] = fact.type.choices or (False, True)
        yield from (_Case((value,)) for value in values)
    elif fact.type.kind == "number" and (edges := sorted(set(_edges(holder, decision, fact)))):
        step = Fraction(1) if fact.type.whole else abs(edges[0]) / 4 or Fraction(1, 4)
        spans = [_Case((edges[0] - step, edges[0] - 2 * step), None, edges[0])]
        for low, high in pairwise(edges):
            inside = (low + 1, high - 1) if fact.type.whole else ((2 * low + high) / 3, (low + 2 * high) / 3)
            spans += [_Case((low,), low, low), _Case(tuple(at for at in inside if low < at < high), low, high)]
        spans += [_Case((edges[-1],), edges[-1], edges[-1]), _Case((edges[-1] + step, edges[-1] + 9 * step), edges[-1])]
        for span in spans:
            if samples := tuple(at for at in span.samples if isinstance(at, Fraction) and not fact.refuses(at)):
                yield _Case(samples, span.low, span.high)
    else:
        return
    if fact.type.optional:
        yield _Case((None,))


def _edges(holder: Trace, decision: Decision, fact: Fact) -> Iterator[Fraction]:
    program = holder.program
    for index in reachable(program.nodes, program.outcomes[decision.key], lambda _: True):
        if isinstance(node := program.nodes[index], Operation) and node.operator in (*ORDERINGS, "equal", "unequal"):
            for own, other in (node.arguments, node.arguments[::-1]):
                if program.nodes[unconverted(program, own)] is fact and isinstance(
                    at := holder.states[other], Fraction
                ):
                    yield at * program.nodes[other].type.unit.size / fact.type.unit.size


def _condition(site: Trace, fact: Fact, cases: Sequence[_Case], wanted: Sequence[bool]) -> str:
    program = site.program
    chosen = [case.samples[0] for case, is_wanted in zip(cases, wanted, strict=True) if is_wanted]
    if chosen in ([True], [False]) and fact.type.kind == "boolean":
        return condition_words(program, program.facts[fact.key], bool(chosen[0]))
    words = [f'"{choice_words(fact, value)}"' for value in chosen if isinstance(value, str)]
    numbers = [pair for pair in zip(cases, wanted, strict=True) if isinstance(pair[0].samples[0], Fraction)]
    words += [_span(fact, [case for case, _ in run]) for yes, run in groupby(numbers, lambda pair: pair[1]) if yes]
    return say("is", name=name_of(program, fact), value=listed(words + ["none"] * (None in chosen), "or"))


def _span(fact: Fact, run: Sequence[_Case]) -> str:
    first, last = run[0], run[-1]
    if first.low == last.high:
        return show(first.low, fact.type)
    ends = [
        ("at least" if first.low == first.high else "more than", first.low),
        ("at most" if last.low == last.high else "less than", last.high),
    ]
    return " and ".join(f"{words} {show(end, fact.type)}" for words, end in ends if end is not None)

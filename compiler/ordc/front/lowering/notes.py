"""Readings, relations, claims, gaps and examples: what is said about the rules."""

from __future__ import annotations

from datetime import date
from typing import Any

from ordc.front.lowering import expressions
from ordc.front.lowering.context import Context
from ordc.front.lowering.declarations import fact_value, literal
from ordc.front.lowering.scopes import roots
from ordc.front.syntax.tree import Clause, Expect, Formal, Given, Word
from ordc.graph.program import Assertion, Example, Expectation, Gap, Reading
from ordc.graph.values import Value


def lower_reading(context: Context, formal: Formal) -> Reading:
    about = context.each((name for names in formal.all("about") for name in names.items), Context.outcome)
    author = formal.get("by")
    keys = tuple(outcome.key for outcome in about)
    return Reading(context.origin(formal.span), formal.get("text").text, keys, author.text if author else "")


def lower_relation(context: Context, formal: Formal) -> Assertion:
    written = formal.get("value")
    return Assertion(
        context.origin(formal.span), context.wording(written.span), expressions.condition(context, written)
    )


def lower_claim(context: Context, formal: Formal) -> Assertion:
    graph, origin = context.graph, context.origin(formal.span)
    claimed, *cases = context.each([formal.get("that"), *formal.all("when")], expressions.condition)
    return Assertion(
        origin, formal.get("text").text, graph.any([graph.negation(graph.all(cases, origin), origin), claimed], origin)
    )


def lower_gap(context: Context, formal: Formal) -> Gap:
    origin, key = context.origin(formal.span), context.outcome(formal.name).key
    when = context.graph.all(context.each(formal.all("when"), expressions.condition), origin)
    reading = lower_reading(context, formal.get("reading"))
    return Gap(origin, key, when, Reading(reading.origin, reading.text, reading.about or (key,), reading.author))


def lower_example(context: Context, formal: Formal) -> Example:
    facts: dict[str, Value] = {}
    expectations: list[Expectation] = []
    days: list[date] = []

    def lower(context: Context, clause: Clause) -> None:
        match clause.content:
            case Given() as given:
                fact = context.fact(given.name)
                if fact.key in facts:
                    raise context.report(
                        "repeated-clause", f'"{fact.name}" is given twice', given.span, "keep one of them"
                    )
                facts[fact.key] = fact_value(context, given.value, fact).value
            case Expect() as expect:
                expectations.append(_expectation(context, expect))
            case day if clause.keyword == "as of":
                days.append(expressions.day(context, day))

    context.each(formal.clauses, lower)
    title = formal.get("text")
    if not expectations:
        raise context.report(
            "empty-example", "this example expects nothing", title.span, 'add a line that starts with "expect"'
        )
    as_of = days[0] if days else None
    return Example(context.origin(formal.span), title.text, facts, as_of, tuple(expectations))


def _expectation(context: Context, written: Expect) -> Expectation:
    outcome, origin = context.outcome(written.name), context.origin(written.span)
    because = tuple(roots(context, written.because.included)) if written.because else ()
    match written.clause.keyword, written.clause.content:
        case "needs", names:
            keys = frozenset(fact.key for fact in context.each(names.items, Context.fact))
            return Expectation(origin, outcome.key, "needs", keys, because)
        case "is", Word(text="unknown" | "a conflict" as state):
            return Expectation(origin, outcome.key, "unknown" if state == "unknown" else "conflict", None, because)
    form: Any = written.clause.keyword
    if form != "is" and outcome.type.kind != "set":
        raise context.report("wrong-type", f'"{outcome.name}" holds one value', written.span, 'write "is"')
    value = literal(context, written.clause.content, outcome.type, outcome.name).value
    return Expectation(origin, outcome.key, form, value, because)

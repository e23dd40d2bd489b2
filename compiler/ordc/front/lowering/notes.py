"""Readings, relations, claims and gaps: what is said about the rules."""

from __future__ import annotations

from dataclasses import replace

from ordc.front.lowering import expressions
from ordc.front.lowering.context import Context
from ordc.front.syntax.tree import Formal
from ordc.graph.program import Assertion, Gap, Reading


def lower_reading(context: Context, formal: Formal) -> Reading:
    about = context.each((name for names in formal.all("about") for name in names.items), Context.outcome)
    author = formal.get("by")
    keys = tuple(outcome.key for outcome in about if context.layout.at(outcome.origin.span).is_own)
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
    origin, outcome = context.origin(formal.span), context.outcome(formal.name)
    when = context.graph.all(context.each(formal.all("when"), expressions.condition), origin)
    reading = lower_reading(context, formal.get("reading"))
    if not context.layout.at(outcome.origin.span).is_own:
        return Gap(origin, outcome.key, when, reading, context.bound[outcome.key])
    return Gap(origin, outcome.key, when, replace(reading, about=reading.about or (outcome.key,)))

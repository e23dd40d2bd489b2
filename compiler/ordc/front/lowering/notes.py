"""Readings, relations, claims and gaps: what is said about the rules."""

from __future__ import annotations

from dataclasses import replace

from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.front.linking.layout import Layout
from ordc.front.lowering import expressions
from ordc.front.lowering.context import Context
from ordc.front.syntax.tree import Formal
from ordc.graph.program import Assertion, Gap, Reading
from ordc.text.document.lints.reviews import check_reviews

_MOST_NAMED = 3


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


def unreviewed(layout: Layout) -> str:
    """A notice of the provisions whose rules may no longer follow their words; nothing, if there are none."""
    marks = (source.placed(mark) for source in layout.sources for mark in check_reviews(source.file.document))
    if not (places := list(dict.fromkeys(cite(mark.address) for mark in marks))):
        return ""
    named = (
        places
        if len(places) <= _MOST_NAMED + 1
        else [*places[:_MOST_NAMED], f"{len(places) - _MOST_NAMED} other provisions"]
    )
    return f"The words of {listed(named)} have changed, and their rules have not been reviewed since."

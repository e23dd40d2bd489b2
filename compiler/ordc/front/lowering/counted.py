"""Amounts that are counted by things, as in "1 space for each 4 seats", without naming the fact that counts them."""

from __future__ import annotations

from dataclasses import replace

from ordc.base.words import listed
from ordc.front.lowering.context import Context, Term
from ordc.front.lowering.reporting import Abandoned
from ordc.front.syntax.tree import Arithmetic, Expression, Extreme, ForEach, Link, Prefixed, Quantity, Total, Word
from ordc.graph.nodes import Fact
from ordc.graph.units import UNITS
from ordc.graph.values import Type


def fact_counted_in(context: Context, step: Term) -> Term:
    """The fact that "for each 4 seats" speaks of. Feet or days could be those of anything, so they are not guessed."""
    dimension = context.graph.type(step.node).unit.dimension
    is_thing = any(name not in UNITS for name, _ in dimension)
    facts = {
        node: fact.name
        for node in context.bound.values()
        if is_thing and isinstance(fact := context.graph.nodes[node], Fact) and fact.type.unit.dimension == dimension
    }
    if len(facts) == 1:
        return Term(min(facts), step.origin)
    if is_thing and not facts and context.has_fault_in([""]):
        raise Abandoned
    names = listed([f'"of {name}"' for name in facts.values()], "or") or '"of" and the name of what is measured'
    message = f'"for each {step.origin.wording}" does not say of what'
    raise context.report("ambiguous", message, step.origin.span, f"follow it with {names}")


def with_amounts(context: Context, written: Expression, type: Type) -> Expression:
    """A value of some type, with "per 4 seats" read as "for each 4 seats" wherever a rate could not stand."""

    def adjusted(link: Link) -> Link:
        if not link.operand or "rounded" in link.operator.text:
            return link
        return replace(link, operand=with_amounts(context, link.operand, type))

    match written:
        case Arithmetic(
            first=Quantity() as first, links=[*rest, Link(operator=Word(text="per"), operand=Quantity() as step)]
        ):
            things = _measures(context, step)
            is_fixed = all(isinstance(link.operand, Quantity) for link in rest)
            if is_fixed and things and not things & {*UNITS, *dict(type.unit.dimension), *_measures(context, first)}:
                amount = Arithmetic(first.span.through(rest[-1].span), first, tuple(rest)) if rest else first
                return ForEach(written.span, amount, step, None, "in proportion")
        case Arithmetic(links=[link, *_]) if link.operator.text[0] in "+-,":
            links = tuple(map(adjusted, written.links))
            return replace(written, first=with_amounts(context, written.first, type), links=links)
        case Extreme() | Total():
            return replace(written, items=tuple(with_amounts(context, item, type) for item in written.items))
        case Prefixed(operator="("):
            return replace(written, operand=with_amounts(context, written.operand, type))
    return written


def _measures(context: Context, written: Quantity) -> set[str]:
    unit = context.units.get(written.unit.text.casefold()) if written.unit else None
    return set(dict(unit.dimension)) if unit else set()

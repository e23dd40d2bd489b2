"""Wordings that could be misread, or that cannot mean what they seem to."""

from __future__ import annotations

from itertools import groupby

from ordc.base.words import listed
from ordc.front.lowering import lists
from ordc.front.lowering.context import Abandoned, Context, Term
from ordc.front.syntax import tree
from ordc.front.syntax.tree import Word
from ordc.graph.nodes import Decision, Fact, Origin
from ordc.graph.units import UNITS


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


def warn_if_never_no(context: Context, subject: Term, origin: Origin) -> None:
    """People are shown "No" for an outcome that is not applicable, but a comparison with it is false."""
    if not isinstance(outcome := context.graph.nodes[subject.node], Decision) or outcome.type.kind != "boolean":
        return
    rules = (
        line for line in context.formals("rule", "table") if context.bound.get(context.key(line.name)) == subject.node
    )
    if all(isinstance(value := rule.get("value"), Word) and value.text != "no" for rule in rules):
        message = f'this is never true: no rule gives "{outcome.name}" the value no'
        mended = f"not {subject.origin.wording}"
        context.report("never-true", message, origin.span, f'write "{mended}"', severity="warning", replacement=mended)


def refuse_total_as_limit(context: Context, subject: Term, limit: tree.Expression) -> None:
    """In `area <= 30 square feet for each sign`, the right side is a total for all the signs."""
    if isinstance(limit, tree.Fold) and limit.operator == "for each" and limit.value:
        items = context.list_of(limit.over)
        if lists.uses_item(context, subject.node, items):
            amount = context.wording(limit.value.span)
            message = f'"{context.wording(limit.span)}" is {amount} times the number of {items.name}'
            help = f'to test every {items.singular}, write "{amount} for all {items.name}"'
            help += "; to compare the total, put it in parentheses"
            raise context.report("ambiguous", message, limit.span, help)


def warn_of_adjusted_filter(context: Context, written: tree.Fold) -> None:
    """In `... where size >= 6 inches, not more than 50 inches`, the cap is on the 6 inches."""
    last = written.where
    while isinstance(last, tree.Logic | tree.Comparison):
        last = last.items[-1] if isinstance(last, tree.Logic) else last.right
    if isinstance(last, tree.Arithmetic) and last.links[0].operator.text.startswith(","):
        words = context.wording(last.links[0].span.through(last.span))
        whole = context.wording(written.span.through(last.first.span))
        message = (
            f'"{words.lstrip(", ")}" changes only "{context.wording(last.first.span)}", as "where" runs to the end'
        )
        help = f'to change the result, write "({whole}){words}"'
        context.report("misleading", message, last.span, help, severity="warning")


def stray_where(context: Context, written: tree.StrayWhere) -> Abandoned:
    inner = next((part for part in tree.walk(written.subject) if isinstance(part, tree.Fold)), None)
    message = '"where" picks among the items of a list, and comes straight after the name of that list'
    if inner:
        filter = context.wording(written.keyword.span.through(written.span))
        help = f'write "({context.wording(inner.span)} {filter})"; or "when", for a condition of the whole line'
        return context.report("syntax", message, written.keyword.span, help)
    return context.report("syntax", message, written.keyword.span, 'did you mean "when"?', replacement="when")


def mixed_logic(context: Context, written: tree.Logic) -> Abandoned:
    items, joiners = [context.wording(item.span) for item in written.items], [each.text for each in written.joiners]
    one, other = (_grouped(items, joiners, inner) for inner in ("and", "or"))
    message = '"and" and "or" are mixed here, so this can be read in two ways'
    return context.report("and-or", message, written.span, f"write either\n    {one}\n  or\n    {other}")


def _grouped(items: list[str], joiners: list[str], inner: str) -> str:
    """The items with parentheses around each run that `inner` joins."""
    outer = "or" if inner == "and" else "and"
    run = 0
    numbered = [(run := run + (joiner == outer), item) for joiner, item in zip([inner, *joiners], items, strict=True)]
    runs = [[item for _, item in members] for _, members in groupby(numbered, key=lambda pair: pair[0])]
    return f" {outer} ".join(f"({f' {inner} '.join(run)})" if len(run) > 1 else run[0] for run in runs)

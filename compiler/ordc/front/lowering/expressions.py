"""Values and conditions, checked and lowered."""

from __future__ import annotations

from dataclasses import replace
from datetime import date
from itertools import groupby

from ordc.base.words import listed
from ordc.front.lowering import arithmetic, comparisons, quantities
from ordc.front.lowering.arithmetic import Term
from ordc.front.lowering.context import Abandoned, Context
from ordc.front.lowering.scopes import address_of
from ordc.front.syntax import tree
from ordc.front.syntax.tree import Expression, Word, bare
from ordc.graph.literals import parse_date
from ordc.graph.nodes import Decision, Fact, NodeId, Operator, Origin
from ordc.graph.units import NUMBER, UNITS
from ordc.graph.values import BOOLEAN, DATE, Type, key_of

_PART_STEPS: dict[str, Operator] = {"dropped": "round_down", "whole": "round_up"}


def term(context: Context, written: Expression) -> Term:
    origin = context.origin(written.span)
    return Term(_lower(context, bare(written), origin), origin)


def condition(context: Context, written: Expression) -> NodeId:
    found = term(context, written)
    help = 'compare it with something, as in "height >= 5 feet"'
    if arithmetic.expect(context, found, "boolean", help=help).optional:
        return context.graph.operation("is_yes", BOOLEAN, found.origin, found.node)
    return found.node


def value(context: Context, written: Expression, type: Type, subject: str, *, bare_numbers: bool = False) -> NodeId:
    """An expression as a value of `subject`. With `bare_numbers`, a number without a unit is in the subject's."""
    origin = context.origin(written.span)
    match written:
        case tree.Choices():
            return comparisons.choices(context, written, type, subject)
        case Word(text="none") if type.kind == "set":
            return context.graph.constant(frozenset(), replace(type, optional=False), origin)
        case Word(text="none" | "not applicable") if type.optional:
            return context.graph.constant(None, type, origin)
    node = _lower(context, bare(written), origin)
    found = context.graph.type(node)
    number = quantities.value_of(context, node)
    if bare_numbers and type.kind == "number" and number is not None and found.unit == NUMBER:
        return quantities.number(context, number, type.unit, origin)
    if found.kind != type.kind or (type.kind == "number" and not quantities.fits(context, node, type.unit)):
        raise quantities.mismatch(context, node, type, f'"{subject}"', origin)
    if strange := [choice for choice in found.choices if choice not in type.choices]:
        message = f'"{origin.wording}" may be "{strange[0]}", which is not one of the choices of "{subject}"'
        raise context.report("unknown-choice", message, written.span, "give the two the same choices")
    return quantities.convert(context, node, type.unit)


def _lower(context: Context, written: Expression, origin: Origin) -> NodeId:
    match written:
        case tree.Name():
            return context.named(written)
        case tree.Quantity():
            return quantities.quantity(context, written)
        case tree.Comparison():
            return _comparison(context, written, origin)
        case tree.Logic():
            return _logic(context, written, origin)
        case tree.Arithmetic():
            return _arithmetic(context, written, origin)
        case Word(text="yes" | "no"):
            return context.graph.constant(written.text == "yes", BOOLEAN, origin)
        case Word(text="today"):
            return context.graph.operation("today", DATE, origin)
        case tree.Day():
            return context.graph.constant(day(context, written), DATE, origin)
        case tree.Prefixed(operator="not"):
            return context.graph.operation("not", BOOLEAN, origin, condition(context, written.operand))
        case tree.Prefixed(operator="-"):
            return arithmetic.negative(context, term(context, written.operand), origin)
        case tree.Extreme():
            return arithmetic.extreme(context, written.greatest, context.each(written.items, term), origin)
        case tree.ForEach():
            amount, step = context.each((written.amount, written.step), term)
            measured = term(context, written.measured) if written.measured else _fact_counted_in(context, step)
            return arithmetic.for_each(context, amount, step, measured, _PART_STEPS.get(written.part_step), origin)
        case tree.Period():
            length, start = context.each((written.length, written.start), term)
            return arithmetic.period(context, length, written.after, start, origin)
        case tree.Between():
            return context.graph.all(within(context, term(context, written.subject), written.range), origin)
        case tree.Predicate():
            return _predicate(context, written, origin)
        case _:
            help = 'a choice or "none" follows a name and "is"; a range belongs among the keys of a table'
            raise context.report("wrong-type", f"{origin.wording} cannot stand by itself here", written.span, help)


def day(context: Context, written: tree.Day) -> date:
    try:
        return context.note_figure(written.span, parse_date(written.text))
    except ValueError as cause:
        raise context.report("bad-date", str(cause), written.span, "write a date such as July 1, 2025") from None


def _arithmetic(context: Context, written: tree.Arithmetic, origin: Origin) -> NodeId:
    def operand(context: Context, part: Expression | None) -> Term | None:
        return None if part is None or (isinstance(part, Word) and part.text == "whole number") else term(context, part)

    left, *rights = context.each((written.first, *(link.operand for link in written.links)), operand)
    assert left
    for count, (link, right) in enumerate(zip(written.links, rights, strict=True), 1):
        # Quoting the words so far at every link would make a very long sum quadratic.
        so_far = context.origin(written.first.span.through(link.span)) if count < min(len(rights), 20) else origin
        left = Term(arithmetic.link(context, left, link.operator.text, right, so_far), so_far)
    return left.node


def _fact_counted_in(context: Context, step: Term) -> Term:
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


def _comparison(context: Context, written: tree.Comparison, origin: Origin) -> NodeId:
    words, right = written.operator.text, bare(written.right)
    if words.endswith(("or more", "or less")) and words not in ("is or more", "is or less"):
        help = 'write one or the other: "is 5 feet or more", or "is at least 5 feet"'
        raise context.report("syntax", "this is two comparisons in one", written.span, help)
    operator = comparisons.operator_of(words)
    if isinstance(right, tree.Choices):
        return comparisons.compare_choices(context, term(context, written.left), words, right, origin)
    if isinstance(right, Word) and right.text == "none" and operator in ("equal", "unequal"):
        return _has_value(context, term(context, written.left), operator == "unequal", origin)
    one, other = context.each((written.left, written.right), term)
    if isinstance(right, Word) and (operator, right.text) in (("equal", "no"), ("unequal", "yes")):
        _warn_if_never_no(context, one, origin)
    return comparisons.compare(context, one, operator, other, origin)


def _warn_if_never_no(context: Context, subject: Term, origin: Origin) -> None:
    """People are shown "No" for an outcome that is not applicable, but a comparison with it is false."""
    if not isinstance(outcome := context.graph.nodes[subject.node], Decision) or outcome.type.kind != "boolean":
        return
    rules = (line for line in context.formals("rule", "table") if line.name and key_of(line.name.text) == outcome.key)
    if all(isinstance(value := rule.get("value"), Word) and value.text != "no" for rule in rules):
        message = f'this is never true: no rule gives "{outcome.name}" the value no'
        mended = f"not {subject.origin.wording}"
        context.report("never-true", message, origin.span, f'write "{mended}"', severity="warning", replacement=mended)


def within(context: Context, subject: Term, written: tree.Range) -> list[NodeId]:
    """A comparison for each bound. In `1 to 5 acres`, the first number takes the second's unit."""
    ends = context.each([bound.operand for bound in written.bounds], term)
    number = quantities.value_of(context, ends[0].node)
    if number is not None and context.graph.type(ends[0].node).unit == NUMBER:
        unit = context.graph.type(ends[-1].node).unit
        origin = replace(ends[0].origin, wording=f"{ends[0].origin.wording} {unit.plural}".strip())
        ends[0] = Term(quantities.number(context, number, unit, origin), origin)
    return [
        comparisons.compare(context, subject, comparisons.operator_of(bound.operator), end, context.origin(bound.span))
        for bound, end in zip(written.bounds, ends, strict=True)
    ]


def _predicate(context: Context, written: tree.Predicate, origin: Origin) -> NodeId:
    wanted = "not" not in written.operator.text
    if isinstance(written.subject, tree.Place):
        address = address_of(context, written.subject.first)
        if address not in context.provisions_tested:
            context.provisions_tested[address] = context.graph.step("provision", address, origin)
        test = context.provisions_tested[address]
        return test if wanted else context.graph.negation(test, origin)
    subject = term(context, written.subject)
    if "appl" in written.operator.text and not isinstance(context.graph.nodes[subject.node], Decision):
        help = 'only an outcome or a provision applies; for a fact that may be none, write "is given"'
        raise context.report(
            "not-an-outcome", f'"{subject.origin.wording}" is not an outcome', subject.origin.span, help
        )
    return _has_value(context, subject, wanted, origin, as_set="appl" not in written.operator.text)


def _has_value(context: Context, subject: Term, wanted: bool, origin: Origin, as_set: bool = True) -> NodeId:
    type = context.graph.type(subject.node)
    if type.kind == "set" and as_set:
        empty = context.graph.constant(frozenset(), replace(type, optional=False), replace(origin, wording="none"))
        return context.graph.operation("unequal" if wanted else "equal", BOOLEAN, origin, subject.node, empty)
    if not type.optional:
        help = 'end its type with "or none"; a fact that is merely missing makes the answer unknown'
        raise context.report("wrong-type", f'"{subject.origin.wording}" is never none', subject.origin.span, help)
    present = context.graph.operation("present", BOOLEAN, origin, subject.node)
    return present if wanted else context.graph.negation(present, origin)


def _logic(context: Context, written: tree.Logic, origin: Origin) -> NodeId:
    joiners = [joiner.text for joiner in written.joiners]
    mixed = len(set(joiners)) > 1
    if mixed:
        items = [context.wording(item.span) for item in written.items]
        one, other = (_grouped(items, joiners, inner) for inner in ("and", "or"))
        message = '"and" and "or" are mixed here, so this can be read in two ways'
        abandoned = context.report("and-or", message, written.span, f"write either\n    {one}\n  or\n    {other}")
    conditions = context.each(written.items, condition)
    if mixed:
        raise abandoned
    return context.graph.all(conditions, origin) if joiners[0] == "and" else context.graph.any(conditions, origin)


def _grouped(items: list[str], joiners: list[str], inner: str) -> str:
    """The items with parentheses around each run that `inner` joins."""
    outer = "or" if inner == "and" else "and"
    run = 0
    numbered = [(run := run + (joiner == outer), item) for joiner, item in zip([inner, *joiners], items, strict=True)]
    runs = [[item for _, item in members] for _, members in groupby(numbered, key=lambda pair: pair[0])]
    return f" {outer} ".join(f"({f' {inner} '.join(run)})" if len(run) > 1 else run[0] for run in runs)

"""Values and conditions, checked and lowered."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import assert_never

from ordc.front.lowering import absence, arithmetic, comparisons, counted, doubtful, lists, quantities, ranges, timing
from ordc.front.lowering.context import Context, Mention, Term
from ordc.front.lowering.reporting import Abandoned
from ordc.front.lowering.scopes import address_of
from ordc.front.syntax import tree
from ordc.front.syntax.tree import Expression, Word, bare
from ordc.graph.nodes import ItemList, NodeId, Origin
from ordc.graph.operators import ORDERINGS, Operator
from ordc.graph.units import NUMBER
from ordc.graph.values import BOOLEAN, DATE, Type

_PART_STEPS: dict[str, Operator] = {"dropped": "round_down", "whole": "round_up"}
_TESTS = (tree.Comparison, tree.Between, tree.Within, tree.OnDays)
_AMOUNT_WORDS = re.compile(
    r"\b(?:least|most|more|less|fewer|greater|over|under|minimum|maximum|longer|shorter|farther|closer|nearer)\b",
    re.IGNORECASE,
)
_REVERSED: dict[Operator, Operator] = {"less": "more", "more": "less", "at_most": "at_least", "at_least": "at_most"}
_SIGNS = {", plus": "+", ", minus": "-"}
_QUOTED_LINKS = 20
"""Quoting the words so far at every link would make a very long sum quadratic."""


def term(context: Context, written: Expression) -> Term:
    origin, start, inner = context.origin(written.span), len(context.mentions), bare(written)
    if words := _completed(context, written):
        origin = replace(origin, wording=words)
    found = Term(_lower(context, inner, origin), origin, tuple(context.mentions[start:]))
    if found.mentions and isinstance(inner, _TESTS):
        absence.note_test(context, found, is_denial=_is_denial(context, inner))
    if found.mentions and not context.graph.type(found.node).optional:
        del context.mentions[start:]
        return Term(found.node, origin)
    return found


def _is_denial(context: Context, test: tree.Comparison | tree.Between | tree.Within | tree.OnDays) -> bool:
    if not isinstance(test, tree.Comparison):
        return test.negated
    words = doubtful.comparing(context, test)
    return context.wording(test.right.span).casefold() != "none" and bool(doubtful.DENIAL.search(words))


def _completed(context: Context, written: Expression) -> str:
    """The words of a value that borrows some, as the 15 does in `at least 15 but at most 45 days before it`."""
    match written:
        case tree.Quantity(unit=Word() as unit) if written.span.through(unit.span) > written.span:
            return f"{context.wording(written.span)} {unit.text}"
        case tree.Period() if written.length.span == written.span:
            length, start = (
                _completed(context, part) or context.wording(part.span) for part in (written.length, written.start)
            )
            sides = ("below", "above") if written.is_offset else ("before", "after")
            return f"{length} {sides[written.after]} {start}"
        case tree.Fold(operator="count") if written.span == written.over.span:
            return f"the number of {context.list_of(written.over).name}"
        case tree.Arithmetic(first=tree.Fold() as count) if words := _completed(context, count):
            return f"{words} {context.wording(written.links[0].span)}"
        case Word(text="today"):
            return written.text
    return ""


def condition(context: Context, written: Expression) -> NodeId:
    found = term(context, written)
    help = 'compare it with something, as in "height >= 5 feet"'
    if isinstance(written, tree.Fold) and written.where:
        help = '"where" runs to the end, so put all this in parentheses before you compare it with something'
    if not arithmetic.expect(context, found, "boolean", help=help).optional:
        return found.node
    test = context.graph.operation("is_yes", BOOLEAN, found.origin, found.node)
    absence.note_test(context, found._replace(node=test))
    return test


def value(context: Context, written: Expression, type: Type, subject: str, *, bare_numbers: bool = False) -> NodeId:
    """An expression as a value of `subject`. With `bare_numbers`, a number without a unit is in the subject's."""
    origin = context.origin(written.span)
    match inner := bare(written):
        case tree.Choices():
            return comparisons.choices(context, inner, type, subject)
        case Word(text="none") if type.kind == "set":
            return context.graph.constant(frozenset(), replace(type, optional=False), origin)
        case Word(text="none" | "not applicable") if type.optional:
            return context.graph.constant(None, type, origin)
        case tree.Conditional():
            test = condition(context, inner.test)
            then, otherwise = (value(context, branch, type, subject) for branch in (inner.then, inner.otherwise))
            return arithmetic.choose(context, test, then, otherwise, origin)
        case tree.Name():
            comparisons.refuse_unquoted(context, inner, type)
    node = term(context, counted.with_amounts(context, written, type)).node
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


def within(context: Context, subject: Term, written: tree.Range, origin: Origin) -> list[NodeId]:
    """The conditions under which a value lies in a range."""
    if ranges.is_season(written):
        return [ranges.in_season(context, subject, written, origin)]
    return ranges.tests(context, subject, written, _terms(context, *(end.operand for end in written.bounds)), origin)


def _terms(context: Context, *written: Expression) -> list[Term]:
    return context.each(written, term)


def _lower(context: Context, written: Expression, origin: Origin) -> NodeId:
    graph = context.graph
    match written:
        case tree.Name():
            return _name(context, written, origin, if_any=False)
        case tree.Quantity():
            return quantities.quantity(context, written, origin)
        case tree.Comparison():
            return _comparison(context, written, origin)
        case tree.TwoSided():
            return _two_sided(context, written, origin)
        case tree.Logic():
            return _logic(context, written, origin)
        case tree.Arithmetic():
            return _arithmetic(context, written, origin)
        case tree.IfAny():
            return _name(context, written.name, origin, if_any=True)
        case Word(text="yes" | "no"):
            return graph.constant(written.text == "yes", BOOLEAN, origin)
        case Word(text="today"):
            return graph.operation("today", DATE, origin)
        case tree.Day():
            return graph.constant(timing.day(context, written), DATE, origin)
        case tree.Time():
            return timing.time_of_day(context, written, origin)
        case tree.Prefixed(operator="not"):
            return graph.operation("not", BOOLEAN, origin, condition(context, written.operand))
        case tree.Prefixed(operator="-"):
            return arithmetic.negative(context, term(context, written.operand), origin)
        case tree.Extreme():
            doubtful.warn_of_loose_sum(context, written)
            doubtful.warn_of_short_reach(context, written)
            return arithmetic.extreme(context, written.greatest, _terms(context, *written.items), origin)
        case tree.Total():
            doubtful.warn_of_loose_sum(context, written)
            return arithmetic.total(context, written.average, _terms(context, *written.items), origin)
        case tree.ForEach():
            return _for_each(context, written, origin)
        case tree.Band():
            low, high = (term(context, end) if end else None for end in (written.low, written.high))
            return arithmetic.band(context, term(context, written.value), low, high, origin)
        case tree.Remainder():
            dividend, divisor = _terms(context, written.dividend, written.divisor)
            return arithmetic.remainder(context, dividend, divisor, origin)
        case tree.Conditional():
            return _conditional(context, written, origin)
        case tree.Fold():
            return _fold(context, written, origin)
        case tree.Period(is_offset=True):
            length, start = _terms(context, written.length, written.start)
            if not isinstance(written.length, tree.Quantity):
                help = 'for what lies beyond it, write "in excess of"; for an offset, add or subtract'
                raise context.report("ambiguous", "this could be an offset, or an excess", written.span, help)
            return arithmetic.link(context, start, "+" if written.after else "-", length, origin)
        case tree.Period():
            length, start = _terms(context, written.length, written.start)
            return timing.period(context, length, written.after, start, origin)
        case tree.Elapsed():
            start, end = timing.ends(context, written, *_terms(context, written.start, written.end))
            return timing.elapsed(context, written.unit, start, end, origin)
        case tree.YearOf():
            return timing.year_of(context, term(context, written.day), origin)
        case tree.Nearest():
            return timing.nearest(context, written, term(context, written.start), origin)
        case tree.DayOfMonth():
            return timing.day_of_month(context, written, term(context, written.start), origin)
        case tree.DayOfYear():
            return timing.day_of_year(context, written.day, written.years_later, term(context, written.start), origin)
        case tree.ForEachElapsed():
            amount, start, end = _terms(context, written.amount, written.elapsed.start, written.elapsed.end)
            steps = timing.steps_elapsed(context, written, *timing.ends(context, written.elapsed, start, end))
            return quantities.combine(
                context, "multiply", origin, (amount.node, steps), arithmetic.expect(context, amount, "number")
            )
        case tree.Between() | tree.Within() | tree.OnDays():
            return _placed(context, written, origin)
        case tree.Predicate():
            return _predicate(context, written, origin)
        case tree.StrayWhere():
            raise doubtful.stray_where(context, written)
        case tree.Unread():
            context.diagnostics.append(written.fault)
            raise Abandoned
        case tree.Yearly():
            help = f'add its year; or write "{written.text} of any year", or "the first {written.text} after" a date'
            raise context.report("bad-date", f'"{written.text}" has no year', written.span, help)
        case Word() | tree.Choices() | tree.Range() | tree.Days() | tree.Prefixed():
            help = 'a choice or "none" follows a name and "is"; a range belongs among the keys of a table'
            raise context.report("wrong-type", f"{origin.wording} cannot stand by itself here", written.span, help)
        case _:
            assert_never(written)


def _name(context: Context, written: tree.Name, origin: Origin, *, if_any: bool) -> NodeId:
    index = context.named(written)
    node = context.graph.nodes[index]
    if isinstance(node, ItemList):
        raise lists.refuse_as_value(context, node, origin)
    if node.type.optional:
        context.mentions.append(Mention(index, origin, if_any))
    elif if_any:
        help = 'end its type with "or none"; a fact that is merely missing makes the answer unknown'
        raise context.report("wrong-type", f'"{written.text}" is never none', origin.span, help)
    return index


def _arithmetic(context: Context, written: tree.Arithmetic, origin: Origin) -> NodeId:
    def operand(context: Context, part: Expression | None) -> Term | None:
        return None if part is None or arithmetic.places_in(part) is not None else term(context, part)

    doubtful.warn_of_hyphened_fraction(context, written)
    left, *rights = context.each((written.first, *(link.operand for link in written.links)), operand)
    assert left
    for count, (link, right) in enumerate(zip(written.links, rights, strict=True), 1):
        is_quoted = count < min(len(rights), _QUOTED_LINKS)
        so_far = context.origin(written.first.span.through(link.span)) if is_quoted else origin
        sign, start = _SIGNS.get(link.operator.text, link.operator.text), len(context.mentions)
        if sign == ", or the next business day":
            node = timing.next_business_day(context, left, so_far)
        elif link.operand and (places := arithmetic.places_in(link.operand)):
            step = arithmetic.decimal_step(context, left, places, context.origin(link.operand.span))
            node = arithmetic.link(context, left, sign, step, so_far)
        else:
            node = arithmetic.link(context, left, sign, right, so_far)
        carried = () if sign in ("+", "-") else (*left.mentions, *(right.mentions if right else ()))
        left = Term(node, so_far, (*carried, *context.mentions[start:]))
    return left.node


def _for_each(context: Context, written: tree.ForEach, origin: Origin) -> NodeId:
    amount, step = _terms(context, written.amount, written.step)
    measured = term(context, written.measured) if written.measured else counted.fact_counted_in(context, step)
    if written.beyond:
        beyond = term(context, written.beyond)
        words = replace(
            origin, wording=f"{quantities.called(context, measured.node)} in excess of {beyond.origin.wording}"
        )
        measured = Term(arithmetic.band(context, measured, beyond, None, words), words)
    return arithmetic.for_each(context, amount, step, measured, _PART_STEPS.get(written.part_step), origin)


def _conditional(context: Context, written: tree.Conditional, origin: Origin) -> NodeId:
    def branch(context: Context, part: Expression) -> Term:
        if not isinstance(choice := bare(part), tree.Choices):
            return term(context, part)
        type = Type("choice", choices=tuple(item.text for item in choice.items))
        return Term(comparisons.choices(context, choice, type, "this"), context.origin(part.span))

    test = condition(context, written.test)
    branches = context.each((written.then, written.otherwise), branch)
    kind = context.graph.type(branches[0].node).kind
    arithmetic.expect(context, branches[1], kind, help='"then" and "else" give values of one kind')
    then, otherwise = arithmetic.alike(context, branches) if kind == "number" else (each.node for each in branches)
    return arithmetic.choose(context, test, then, otherwise, origin)


def _fold(context: Context, written: tree.Fold, origin: Origin, test: NodeId | None = None) -> NodeId:
    """`test` is the whole condition of a `for all` or `for any`, where that reaches further back than its own words."""
    context.list_of(written.over)
    start, inner = len(context.mentions), None
    if written.value and written.operator == "all":
        inner = Term(condition(context, written.value) if test is None else test, context.origin(written.value.span))
    elif written.value:
        inner = term(context, written.value)
    where = condition(context, written.where) if written.where else None
    where = test if test is not None and written.operator == "any" else where
    doubtful.warn_of_adjusted_filter(context, written)
    doubtful.warn_of_denied_fold(context, written)
    del context.mentions[start:]
    return lists.fold(context, written, inner, where, origin)


def _comparison(context: Context, written: tree.Comparison, origin: Origin) -> NodeId:
    words, right = written.operator.text, bare(written.right)
    if words.endswith(("or more", "or less")) and words not in ("is or more", "is or less"):
        help = 'write one or the other: "is 5 feet or more", or "is at least 5 feet"'
        raise context.report("syntax", "this is two comparisons in one", written.span, help)
    operator = comparisons.operator_of(words)
    if isinstance(right, tree.Choices):
        return comparisons.compare_choices(context, term(context, written.left), words, right, origin)
    if isinstance(right, Word) and right.text == "none" and operator in ("equal", "unequal"):
        return comparisons.has_value(context, term(context, written.left), operator == "unequal", origin)
    if isinstance(right, tree.Yearly) and right.in_any_year and operator in (*ORDERINGS, "equal"):
        return ranges.part_of_year(context, term(context, written.left), operator, right, origin)
    is_amount = _AMOUNT_WORDS.search(doubtful.comparing(context, written))
    limits = map(bare, right.items) if isinstance(right, tree.Extreme) else [right]
    if is_amount and all(isinstance(each, tree.Period) and not each.after for each in limits):
        # "At least 15 days before" is further back, and so an earlier date.
        operator = _REVERSED.get(operator, operator)
    subject = context.bound.get(context.key(written.left)) if isinstance(written.left, tree.Name) else None
    if subject is not None and isinstance(right, tree.Name):
        comparisons.refuse_unquoted(context, right, context.graph.type(subject))
    limit = (
        written.right if subject is None else counted.with_amounts(context, written.right, context.graph.type(subject))
    )
    one, other = _terms(context, written.left, limit)
    if isinstance(right, Word) and (operator, right.text) in (("equal", "no"), ("unequal", "yes")):
        doubtful.warn_if_never_no(context, one, origin)
    if isinstance(bare(written.left), tree.Fold) and quantities.value_of(context, other.node) == 1:
        # "More than one" and "at least one" are often said without the number.
        context.figures.pop(written.right.span, None)
    doubtful.refuse_total_as_limit(context, one, written.right)
    doubtful.warn_of_capped_limit(context, written, operator)
    doubtful.refuse_unclear_direction(context, written, one)
    test = comparisons.compare(context, one, operator, other, origin)
    if is_amount and isinstance(right, tree.Period):
        doubtful.note_open_end(context, written, right, test)
    return test


def _two_sided(context: Context, written: tree.TwoSided, origin: Origin) -> NodeId:
    if written.joiner.text == "or" and doubtful.DENIAL.search(context.wording(written.first.operator.span)):
        help = 'for neither, write "nor"; otherwise write each comparison in full'
        raise context.report("ambiguous", 'the "not" could reach past this "or"', written.joiner.span, help)
    sides = context.each((written.first, written.second), condition)
    if written.joiner.text == "or" or ranges.runs_over_midnight(context, sides):
        return context.graph.any(sides, origin)
    ranges.warn_if_empty(context, sides, origin)
    return context.graph.all(sides, origin)


def _placed(context: Context, written: tree.Between | tree.Within | tree.OnDays, origin: Origin) -> NodeId:
    """Whether a value lies in a range, within some reach, or on some days."""
    graph, subject = context.graph, term(context, written.subject)
    if isinstance(written, tree.Between):
        test = graph.all(within(context, subject, written.range, origin), origin)
    elif isinstance(written, tree.OnDays):
        test = timing.on_days(context, subject, written.days, origin)
    elif isinstance(reach := bare(written.reach), tree.Period):
        length, day = _terms(context, reach.length, reach.start)
        test = ranges.window(context, subject, length, reach.after, day, origin)
    else:
        arithmetic.expect(context, subject, "number", help='write "is within 30 days after" a date, or "before" it')
        doubtful.refuse_tolerance(context, written)
        return comparisons.compare(
            context, subject, "more" if written.negated else "at_most", term(context, reach), origin
        )
    if not written.negated:
        return test
    return absence.denial(context, test, origin)


def _predicate(context: Context, written: tree.Predicate, origin: Origin) -> NodeId:
    words = written.operator.text
    wanted = words in ("applies", "is given")
    if isinstance(written.subject, tree.Place):
        if words.endswith(("odd", "even")):
            raise context.report("wrong-type", "a provision is no number", origin.span, 'write "applies"')
        address = address_of(context, written.subject.first)
        if address not in context.provisions_tested:
            name = "" if address in context.layout.roots else address
            context.provisions_tested[address] = context.graph.step("provision", name, origin)
        test = context.provisions_tested[address]
        return test if wanted else context.graph.negation(test, origin)
    if words.endswith(("odd", "even")):
        is_odd = words.endswith("odd") != ("not" in words)
        return comparisons.parity(context, term(context, written.subject), is_odd=is_odd, origin=origin)
    ask = comparisons.has_value if words in ("is given", "is not given") else comparisons.applies
    return ask(context, term(context, written.subject), wanted, origin)


def _logic(context: Context, written: tree.Logic, origin: Origin) -> NodeId:
    """A `for all` or a `for any` takes in the conditions before it that are about the same items."""
    join = context.graph.all if written.joiners[0].text == "and" else context.graph.any
    found: dict[NodeId, Origin] = {}

    def add(context: Context, item: Expression) -> None:
        here = context.origin(item.span)
        inner = isinstance(item, tree.Fold) and doubtful.quantified(item)
        if not (inner and isinstance(item, tree.Fold)):
            found[condition(context, item)] = here
            return
        items = context.list_of(item.over)
        earlier = {part: found.pop(part) for part in list(found) if lists.uses_item(context, part, items)}
        whole = context.origin(min([here.span, *(each.span for each in earlier.values())]).through(item.span))
        test = join([*earlier, condition(context, inner)], context.origin(whole.span.through(inner.span)))
        found[_fold(context, item, whole, test)] = whole

    mixed = len({joiner.text for joiner in written.joiners}) > 1 and doubtful.mixed_logic(context, written)
    context.each(written.items, add)
    if mixed:
        raise mixed
    if written.joiners[0].text == "and":
        ranges.warn_if_empty(context, list(found), origin)
    doubtful.warn_of_idle_logic(context, written, list(found))
    return join(found, origin)

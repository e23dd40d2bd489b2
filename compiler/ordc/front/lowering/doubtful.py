"""Wordings that could be misread, or that cannot mean what they seem to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from ordc.base.diagnostics import Diagnostic
from ordc.front.lowering import lists
from ordc.front.lowering.context import Context, Term
from ordc.front.lowering.reporting import Abandoned
from ordc.front.syntax import tree
from ordc.front.syntax.tree import Formal, Word
from ordc.graph.nodes import Constant, Decision, NodeId, Operation, Origin
from ordc.graph.operators import Operator

DENIAL = re.compile(r"\b(?:not?|neither|other than)\b|≠", re.IGNORECASE)
_BELOW, _ABOVE = ("less", "at_most"), ("more", "at_least")
_HYPHENED_FRACTION = re.compile(r"(?<![\w.,)/])(\d+)-(\d\d?/\d\d?)\b")


def quantified(written: tree.Fold) -> tree.Expression | None:
    """The condition before a `for all` or a `for any`."""
    if written.operator == "any" and written.where and written.where.span < written.over.span:
        return written.where
    return written.value if written.operator == "all" else None


def comparing(context: Context, written: tree.Comparison) -> str:
    """The words that compare, without the value that they may stand around, as in `is 5 feet or more`."""
    return context.wording(written.operator.span).replace(f" {context.wording(written.right.span)} ", " ")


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
        context.diagnostics[:] = (found for found in context.diagnostics if found.span != last.links[0].span)
        context.report("misleading", message, last.span, help, severity="warning")


def warn_of_capped_limit(context: Context, written: tree.Comparison, operator: Operator) -> None:
    """In `height is at least 10 feet, but not more than 30 feet`, the cap is on the 10 feet."""
    limit = written.right
    opposite = {"more": "more", "at_least": "more", "less": "less", "at_most": "less"}.get(operator)
    if not (isinstance(limit, tree.Arithmetic) and limit.links[0].operator.text == f", not {opposite} than"):
        return
    words = context.wording(limit.links[0].span)
    if isinstance(limit.first, tree.Quantity) or words.startswith(", but"):
        subject, first = context.wording(written.left.span), context.wording(limit.first.span)
        message = f'"{words.lstrip(", ")}" limits only "{first}", and is not asked of "{subject}"'
        help = f'to ask both, write "{first} and {subject} is not {opposite} than ..."; or put the limit in parentheses'
        context.report("misleading", message, limit.links[0].span, help, severity="warning")


def warn_of_loose_sum(context: Context, written: tree.Extreme | tree.Total) -> None:
    """In `the greater of a and b plus c`, or `c plus a or b, whichever is greater`, it may be added to either."""
    is_first = written.items[0].span.through(written.span) == written.span
    outer = written.items[0 if is_first else -1]
    if not isinstance(outer, tree.Arithmetic) or (isinstance(written, tree.Total) and not written.average):
        return
    if context.wording((link := outer.links[-1]).operator.span).casefold() in ("plus", "minus", "less"):
        words = context.wording(outer.span)
        message = f'"{context.wording(link.operator.span)}" could go with one of these values, or with the result'
        help = f'it is read as "({words})"; write those parentheses, or others, to say which is meant'
        context.report("misleading", message, outer.span, help, severity="warning")


def warn_of_short_reach(context: Context, written: tree.Extreme) -> None:
    """In `30 days after a or b, whichever is later`, the 30 days are not counted from b."""
    match written.items:
        case (tree.Period(start=tree.Name() as last) as first, tree.Name() as other):
            pass
        case (
            tree.Arithmetic(links=[tree.Link(_, Word(text="of" | "*"), tree.Name() as last)]) as first,
            tree.Name() as other,
        ):
            pass
        case _:
            return
    node = context.bound.get(context.key(other))
    if first.span.through(written.span) == written.span and node is not None and not context.graph.type(node).optional:
        start = context.wording(first.span).removesuffix(context.wording(last.span))
        help = f'if it should, write "{start}({context.wording(last.span.through(written.span))})"; '
        help += f'if not, "({context.wording(first.span)})"'
        message = f'"{start.strip()}" does not reach "{other.text}"'
        context.report("misleading", message, written.span, help, severity="warning")


def warn_of_hyphened_fraction(context: Context, written: tree.Arithmetic) -> None:
    if written.links[0].operator.text in ("+", "-") and (
        found := _HYPHENED_FRACTION.search(context.wording(written.span))
    ):
        help = f'write "{found[1]} {found[2]}" for the mixed number, or "{found[1]} - {found[2]}"'
        context.report("misleading", f'"{found[0]}" is read as a subtraction', written.span, help, severity="warning")


def warn_of_idle_logic(context: Context, written: tree.Logic, parts: Sequence[NodeId]) -> None:
    """Of `not a or b`; and of one choice that is to be two things at once, or is "not this or not that"."""
    is_and, (first, *rest) = written.joiners[0].text == "and", written.items
    if not is_and and isinstance(first, tree.Prefixed) and first.operator == "not" and _pair(first.operand, rest[0]):
        denied, others = context.wording(first.span), [context.wording(item.span) for item in rest]
        help = f'for neither, write "{" and not ".join([denied, *others])}"; otherwise "({denied})"'
        message = f'this "not" does not reach "{others[0]}"'
        context.report("misleading", message, written.span, help, severity="warning")
    seen: dict[NodeId, object] = {}
    for node in map(context.graph.nodes.__getitem__, parts):
        if isinstance(node, Operation) and node.operator == ("equal" if is_and else "unequal"):
            subject, end = context.graph.twin[node.arguments[0]], context.graph.nodes[node.arguments[1]]
            if isinstance(end, Constant) and seen.setdefault(subject, end.value) != end.value:
                code, other = ("never-true", "or") if is_and else ("misleading", "and")
                message = f"this is {'never' if is_and else 'always'} true, since nothing has two values at once"
                context.report(code, message, written.span, f'did you mean "{other}"?', severity="warning")
                return


def _pair(one: tree.Expression, other: tree.Expression) -> bool:
    """Whether two names read as one phrase, as "paved or graded" and "corner lot or through lot" do."""
    if not (isinstance(one, tree.Name) and isinstance(other, tree.Name)):
        return False
    first, second = one.text.casefold().split(), other.text.casefold().split()
    return len(second) == 1 or first[-1] == second[-1] or first[0] == second[0]


def refuse_unclear_direction(context: Context, written: tree.Comparison, subject: Term) -> None:
    """A better figure may be a lower one, and an older date is an earlier one."""
    words = set(comparing(context, written).lower().split())
    kind = context.graph.type(subject.node).kind
    unclear = {"older", "younger"} if kind == "date" else set() if kind == "choice" else {"better", "worse"}
    for word in words & unclear:
        help = 'write "is before" or "is after"' if kind == "date" else 'write "is at least" or "is at most"'
        raise context.report("ambiguous", f'"{word}" could be higher or lower here', written.span, help)


def warn_of_denied_fold(context: Context, written: tree.Fold) -> None:
    """`not lit for all signs` may be heard as "not all are lit", and `not lit for any sign` as "none is"."""
    match test := quantified(written):
        case tree.Prefixed(operator="not"):
            pass
        case tree.Comparison() if written.operator == "any" and DENIAL.search(comparing(context, test)):
            pass
        case _:
            return
    items, words = context.list_of(written.over), context.wording(test.span)
    if written.operator == "all":
        message = f'this asks "{words}" of every {items.singular}, but could be read as "not all"'
        meant, other = f"({words}) for all {items.name}", f"not ({words[3:].strip()} for all {items.name})"
    else:
        message = f'this holds if just one {items.singular} is so, but could be read as "none"'
        meant, other = f"({words}) for any {items.singular}", f"({words}) for all {items.name}"
    help = f'if that is meant, write "{meant}"; if not, "{other}"'
    context.report("misleading", message, written.span, help, severity="warning")


def note_open_end(context: Context, written: tree.Comparison, reach: tree.Period, test: NodeId) -> None:
    """`A is less than 30 days after B` holds where A comes first too. Nothing that has happened is after today."""
    node, later = context.graph.nodes[test], written.left if reach.after else reach.start
    if not isinstance(node, Operation) or node.operator not in (_BELOW if reach.after else _ABOVE):
        return
    if context.graph.type(node.arguments[0]).kind != "date" or (isinstance(later, Word) and later.text == "today"):
        return
    subject, start, limit = (context.wording(part.span) for part in (written.left, reach.start, reach))
    side, other = ("after", "before") if reach.after else ("before", "after")
    is_strict = node.operator in ("less", "more")
    both = f"on or {side} {start} but less than {limit}" if is_strict else f"within {limit}"
    message = f'this also holds where "{subject}" is {other} "{start}", by however long'
    help = f'to leave that out, write "{subject} is {both}"; '
    help += f'if it is meant, "{subject} is {"" if is_strict else "on or "}{other} {limit}"'
    warning = Diagnostic("misleading", message, written.span, context.address, help, "warning")
    context.open_ended.append((context.line, test, warning))


def warn_of_open_ends(context: Context, relations: Iterable[Formal]) -> None:
    """Unless the same line, or an `always:`, closes the other end."""
    nodes, twin = context.graph.nodes, context.graph.twin
    by_line: dict[int, list[Operation]] = defaultdict(list)
    for node in nodes if context.open_ended else ():
        if isinstance(node, Operation) and node.operator in (*_BELOW, *_ABOVE):
            by_line[node.origin.span.line].append(node)

    def tests_in(*lines: Formal) -> list[Operation]:
        return [each for at in lines for line in range(at.span.line, at.span.end_line + 1) for each in by_line[line]]

    always = tests_in(*relations)
    for line, index, warning in context.open_ended:
        test = nodes[index]
        assert isinstance(test, Operation)
        subject, is_below = twin[test.arguments[0]], test.operator in _BELOW
        others = (*always, *tests_in(line))
        if not any(twin[each.arguments[(each.operator in _BELOW) == is_below]] == subject for each in others):
            context.diagnostics.append(warning)


def refuse_tolerance(context: Context, written: tree.Within) -> None:
    """`is within 10% of width` is not `is at most 10% of width`."""
    if isinstance(reach := written.reach, tree.Arithmetic) and reach.links[0].operator.text == "of":
        help = 'write "is between" and the two ends, or "is at most"'
        raise context.report("ambiguous", "this could be a margin on either side, or a limit", reach.span, help)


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

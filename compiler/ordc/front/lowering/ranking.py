"""`despite`, `subject to` and `otherwise`: which of an outcome's rules stands above which."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress

from ordc.front.lowering.context import Context
from ordc.front.lowering.loops import report_loop
from ordc.front.lowering.ordering import after_their_needs
from ordc.front.lowering.reporting import Abandoned, lineage
from ordc.front.lowering.rules import Draft
from ordc.front.lowering.scopes import Scope, extent, scope
from ordc.front.syntax.tree import Clause


def rank(context: Context, drafts: Sequence[Draft]) -> tuple[list[list[int]], list[int]]:
    """For each rule, those directly above it; and the rules from the top down. `drafts` are in the outline's order."""
    positions = [context.document.by_address[draft.origin.address].index for draft in drafts]
    fallbacks = {place for place, draft in enumerate(drafts) if draft.formal.get("otherwise")}
    ordinary = set(range(len(drafts))) - fallbacks
    above = [set(ordinary) if place in fallbacks else set() for place in range(len(drafts))]
    for place, draft in enumerate(drafts):
        context.address = draft.origin.address
        for clause in draft.formal.clauses:
            if clause.keyword in ("despite", "subject to"):
                with suppress(Abandoned):
                    for other in _reached(context, clause, drafts, positions):
                        higher, lower = (place, other) if clause.keyword == "despite" else (other, place)
                        above[lower].add(higher)
    order, loops = after_their_needs(range(len(drafts)), lambda place: sorted(above[place]))
    for loop in loops:
        help = 'take out one "despite", "subject to" or "otherwise", and record the choice in a reading:'
        report_loop(
            context, [("the rule", drafts[place].origin) for place in loop], "ranking-loop", "gives way to", help
        )
    return [[] if loops else sorted(places) for places in above], order


def _reached(context: Context, clause: Clause, drafts: Sequence[Draft], positions: Sequence[int]) -> list[int]:
    document, named = context.document, scope(context, clause.content)
    own = lineage(document, context.address)
    reached = []
    for root in named.included:
        branch = {own[own.index(root) - 1]} if root in own[1:] else set()
        within = Scope(frozenset([root]), named.excepted | branch)
        places = extent(document, root)
        for other in range(bisect_left(positions, places.start), bisect_left(positions, places.stop)):
            address = drafts[other].origin.address
            if address != context.address and within.covers(document, address):
                reached.append(other)
    if not reached and not context.has_fault_in(named.included):
        name = context.outcome(drafts[0].formal.name).name
        message = f'"{clause.keyword}" reaches nothing: {named.words} has no other rule for "{name}"'
        help = "name a provision with such a rule, outside this one's own branch; to lift an exemption, use apply:"
        raise context.report("reaches-nothing", message, clause.span, help)
    return reached

"""`rule:`, `require:` and `table:`, each lowered to one rule that is not yet ranked."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ordc.front.lowering import absence, expressions, lists
from ordc.front.lowering.context import Context
from ordc.front.lowering.gates import must_have_provision
from ordc.front.lowering.tables.reading import Entry
from ordc.front.lowering.tables.table import lower_table
from ordc.front.syntax.tree import Formal
from ordc.graph import analysis
from ordc.graph.builder import FALSE, TRUE
from ordc.graph.nodes import Decision, Junction, Lookup, NodeId, Origin
from ordc.graph.values import BOOLEAN, Type


@dataclass(frozen=True, slots=True)
class Draft:
    formal: Formal
    outcome: str
    origin: Origin
    conditions: tuple[NodeId, ...]
    """All must be true for it to hold."""
    value: NodeId
    requirement: NodeId | None = None
    when: NodeId | None = None


def lower_rule(context: Context, formal: Formal) -> Draft:
    must_have_provision(context, formal)
    try:
        draft = _without_when(context, formal)
    finally:
        # Its faults are reported even if the value has one too.
        written = context.each(formal.all("when"), expressions.condition)
    if not written:
        return draft
    node = context.graph.nodes[written[0]]
    parts = node.arguments if isinstance(node, Junction) and node.operator == "all" else written
    return replace(draft, conditions=(*parts, *draft.conditions), when=written[0])


def _without_when(context: Context, formal: Formal) -> Draft:
    outcome, origin = context.outcome(formal.name), context.origin(formal.span)
    if not context.may_change(formal.span, outcome.origin.span):
        message = f'"{outcome.name}" is an outcome of {context.layout.at(outcome.origin.span).name}'
        help = "declare an outcome here, whose rules may use that one"
        raise context.report("another-source", message, formal.span, help)
    match formal.keyword:
        case "require":
            return _requirement(context, formal, outcome, origin)
        case "table":
            return _table(context, formal, outcome, origin)
    written = formal.get("value") or formal.get("includes")
    if formal.get("includes") and outcome.combination != "union":
        message = f'"{outcome.name}" is not a checklist, so a rule cannot add to it'
        raise context.report("wrong-type", message, written.span, 'write "is", or declare the outcome as a checklist')
    value = expressions.value(context, written, outcome.type, outcome.name)
    _check_whole(context, value, outcome, context.origin(written.span))
    needed = analysis.needs(context.graph.nodes, value)
    return Draft(formal, outcome.key, origin, absence.present(context, needed, origin), value)


def _check_whole(context: Context, value: NodeId, outcome: Decision, origin: Origin) -> None:
    if outcome.type.whole and not context.graph.type(value).whole:
        message = f'"{outcome.name}" is a whole number, but "{origin.wording}" may not be'
        raise context.report("needs-rounding", message, origin.span, 'say how the law rounds it, as in ", rounded up"')


def _requirement(context: Context, formal: Formal, outcome: Decision, origin: Origin) -> Draft:
    graph = context.graph
    if lists.level_of(context, formal) != outcome.each:
        message = f'"{outcome.name}" is stated elsewhere with another "for each", or none'
        raise context.report("wrong-level", message, formal.span, "give every line of one requirement the same")
    test, applies = absence.demand(context, expressions.condition(context, formal.get("that")), origin)
    type = replace(outcome.type, optional=False)
    verdicts = ("met", "needs judgment" if formal.get("unless excused by") else "not met")
    cells = tuple(graph.constant(verdict, type, origin) for verdict in verdicts)
    value = graph.add(Lookup(type, origin, ((test, graph.negation(test, origin)),), cells))
    return Draft(formal, outcome.key, origin, applies, value, test)


def _table(context: Context, formal: Formal, outcome: Decision, origin: Origin) -> Draft:
    graph = context.graph
    table = lower_table(context, formal, outcome)
    holds: dict[Entry, NodeId] = {}
    for cell in dict.fromkeys(table.cells):
        holds[cell] = FALSE
        if cell.value is not None:
            _check_whole(context, cell.value, outcome, graph.nodes[cell.value].origin)
            needed = absence.present(context, analysis.needs(graph.nodes, cell.value), origin)
            holds[cell] = graph.all((cell.when, *needed), origin)
    conditions = tuple(holds[cell] for cell in table.cells)
    nothing = graph.constant(None, outcome.type, replace(origin, wording="no rule"))
    cells = tuple(nothing if cell.value is None else cell.value for cell in table.cells)
    if not table.axes:
        return Draft(formal, outcome.key, origin, () if conditions == (TRUE,) else conditions, cells[0])
    type: Type = replace(outcome.type, optional=any(graph.type(cell).optional for cell in cells))
    value = graph.add(Lookup(type, origin, table.axes, cells))
    if set(conditions) == {TRUE}:
        return Draft(formal, outcome.key, origin, (), value)
    return Draft(formal, outcome.key, origin, (graph.add(Lookup(BOOLEAN, origin, table.axes, conditions)),), value)

"""The passes that turn parsed lines into a program, in order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from ordc.base.diagnostics import Diagnostic
from ordc.base.files import plain
from ordc.front.linking.gathering import File
from ordc.front.linking.layout import Layout
from ordc.front.linking.names import DECLARATIONS, SHARED
from ordc.front.lowering import absence, declarations, doubtful, examples, lists, notes
from ordc.front.lowering.context import Context
from ordc.front.lowering.dates_held import held_since, mark_unheld
from ordc.front.lowering.decisions import decide
from ordc.front.lowering.gates import lower_gates
from ordc.front.lowering.header import closed_days
from ordc.front.lowering.levels import Levels
from ordc.front.lowering.loops import order_nodes
from ordc.front.lowering.rules import Draft, lower_rule
from ordc.front.lowering.sharing import check_shared
from ordc.front.lowering.stated_numbers import check_stated_numbers
from ordc.front.syntax.parser import Parsed
from ordc.front.syntax.tree import Formal
from ordc.graph.analysis import reachable
from ordc.graph.calendar import Calendar
from ordc.graph.nodes import Decision, Gate, Node, NodeId
from ordc.graph.program import Gap, Program
from ordc.graph.wording import Words
from ordc.text.document.model import Document


def lower(document: Document, parsed: Parsed, layout: Layout | None = None) -> tuple[Program, list[Diagnostic]]:
    """If there is an error, the program holds only what could be lowered, and must not be run.

    With several sources, `document` is the outline of their `layout`.
    """
    context = Context(document, parsed, layout or Layout([File(document, [])]))
    calendars = {source: closed_days(context, source.document) for source in context.layout.sources}
    context.each_line(parsed.formals, declarations.check_clauses)
    _declare(context)
    gates = lower_gates(context)
    _decide_outcomes(context, gates)
    readings = context.each_line(context.formals("reading"), notes.lower_reading)
    relations = context.each_line(context.formals("always"), notes.lower_relation)
    claims = context.each_line(_own(context, "claim"), notes.lower_claim)
    gaps = context.each_line(context.formals("gap"), notes.lower_gap)
    for address, step in context.provisions_tested.items():
        context.graph.fill(step, gates[address].test)
    since = held_since(context)
    order = mark_unheld(context, since, order_nodes(context))
    levels = Levels(context, order)
    relations, claims = (list(map(levels.placed, assertions)) for assertions in (relations, claims))
    levels.check(gaps)
    absence.warn_of_doubts(context)
    doubtful.warn_of_open_ends(context, context.formals("always"))
    check_stated_numbers(context)
    # An example's values are not part of the graph.
    nodes = tuple(context.graph.nodes)
    trials = context.each_line(_own(context, "example"), examples.lower_example)
    layout, outcomes = context.layout, _named(context, _own(context, "outcome", "require"))
    gaps = _bearing_on(nodes, outcomes, gaps)
    header = layout.document.setting
    calendar = next((calendars[each] for each in layout.own if "closed" in each.document.header), Calendar())
    provisions = [each for each in document.provisions if each.address not in layout.roots]
    program = Program(
        id=header("id"),
        title=header("ordinance"),
        jurisdiction=header("jurisdiction"),
        notice=" ".join(filter(None, (header("notice"), notes.unreviewed(layout)))),
        source_hash=_hash(source.document for source in layout.sources),
        effective=since.get(""),
        held_since=since,
        calendar=calendar,
        units=context.units,
        nodes=nodes,
        order=tuple(order),
        facts=_named(context, context.formals("fact")),
        definitions=_named(context, context.formals("define")),
        outcomes=outcomes,
        positions={each.address: place for place, each in enumerate(provisions)},
        parents={each.address: "" if each.parent in layout.roots else each.parent for each in provisions},
        gates={"": gates[layout.own[0].root if len(layout.own) == 1 else ""]}
        | {each.address: gates[each.address] for each in provisions},
        readings=(*readings, *(gap.reading for gap in gaps)),
        relations=tuple(relations),
        claims=tuple(claims),
        gaps=tuple(gaps),
        examples=tuple(trials),
        lists=_named(context, context.formals("list")),
        calendars={
            source.file.id: days
            for source, days in calendars.items()
            if source.prefix and "closed" in source.document.header
        },
        words=Words(about=header("about"), office=header("office")),
    )
    return program, context.diagnostics


def _own(context: Context, *keywords: str) -> list[Formal]:
    """Leaving out the lines of sources that are only used."""
    return [formal for formal in context.formals(*keywords) if context.layout.at(formal.span).is_own]


def _bearing_on(nodes: Sequence[Node], outcomes: Mapping[str, NodeId], gaps: list[Gap]) -> list[Gap]:
    """A gap in another source matters only if one of these outcomes rests on it."""
    if all(gap.foreign is None for gap in gaps):
        return gaps
    needed = {node for outcome in outcomes.values() for node in reachable(nodes, outcome, lambda _: True)}
    return [gap for gap in gaps if gap.foreign is None or gap.foreign in needed]


def _declare(context: Context) -> None:
    context.each_line(context.formals(*DECLARATIONS), declarations.declare_name)
    declarations.declare_units(context)
    declared_lists = [formal for formal in context.declared.values() if formal.keyword == "list"]
    context.each_line(lists.outermost_first(declared_lists), declarations.declare_list)
    facts = [formal for formal in context.declared.values() if formal.keyword == "fact"]
    context.each_line(facts, declarations.declare_fact)
    declarations.number_facts(context)
    context.each_line(context.formals(*SHARED), check_shared)
    items = _checklist_items(context)
    outcomes = [formal for formal in context.declared.values() if formal.keyword in ("outcome", "require")]
    context.each_line(
        outcomes, lambda context, at: declarations.declare_outcome(context, at, tuple(items[context.key(at.name)]))
    )
    declarations.declare_definitions(context)
    context.each_line(facts, declarations.declare_stand_in)
    context.each_line(facts, declarations.declare_exception)


def _checklist_items(context: Context) -> Mapping[str, Mapping[str, None]]:
    items: dict[str, dict[str, None]] = defaultdict(dict)
    for formal in context.formals("rule"):
        for written in formal.all("includes"):
            items[context.key(formal.name)].update(dict.fromkeys(item.text for item in written.items))
    return items


def _decide_outcomes(context: Context, gates: Mapping[str, Gate]) -> None:
    lines = context.formals("rule", "require", "table")
    drafts: dict[str, list[Draft]] = defaultdict(list)
    for draft in context.each_line(lines, lower_rule):
        drafts[draft.outcome].append(draft)
    for key, index in context.bound.items():
        if isinstance(outcome := context.graph.nodes[index], Decision):
            if drafts[key]:
                context.graph.nodes[index] = decide(context, outcome, drafts[key], gates)
            elif not context.has_fault_in([""]):
                context.address = outcome.origin.address
                message, help = f'no rule gives "{outcome.name}" a value', "write a rule: or a table: for it"
                context.report("no-rules", message, outcome.origin.span, help, severity="warning")


def _named(context: Context, formals: Iterable[Formal]) -> dict[str, NodeId]:
    keys = ((context.key(formal.name), formal) for formal in formals)
    return {key: context.bound[key] for key, formal in keys if key in context.bound and context.declared[key] is formal}


def _hash(documents: Iterable[Document]) -> str:
    """The same however the sources were saved: words and line breaks count, spaces and quotes' shapes do not."""
    texts = (plain("\n".join(document.lines)) for document in documents)
    tidied = ("\n".join(" ".join(line.split()) for line in text.split("\n")).strip() for text in texts)
    return sha256("\0".join(tidied).encode("utf-8", "replace")).hexdigest()

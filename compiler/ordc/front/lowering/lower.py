"""The passes that turn parsed lines into a program, in order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from hashlib import sha256

from ordc.base.diagnostics import Diagnostic
from ordc.base.files import plain
from ordc.front.lowering import absence, declarations, examples, lists, notes
from ordc.front.lowering.context import Context
from ordc.front.lowering.dates_held import held_since, mark_unheld
from ordc.front.lowering.decisions import decide
from ordc.front.lowering.gates import lower_gates
from ordc.front.lowering.header import closed_days, effective_date
from ordc.front.lowering.levels import Levels
from ordc.front.lowering.loops import order_nodes
from ordc.front.lowering.rules import Draft, lower_rule
from ordc.front.lowering.stated_numbers import check_stated_numbers
from ordc.front.syntax.parser import Parsed
from ordc.front.syntax.tree import Formal
from ordc.graph.nodes import Decision, Gate, NodeId
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.graph.wording import Words
from ordc.text.document.model import Document


def lower(document: Document, parsed: Parsed) -> tuple[Program, list[Diagnostic]]:
    """If there is an error, the program holds only what could be lowered, and must not be run."""
    context = Context(document, parsed)
    effective, calendar = effective_date(context), closed_days(context)
    context.each_line(parsed.formals, declarations.check_clauses)
    _declare(context)
    gates = lower_gates(context)
    _decide_outcomes(context, gates)
    readings = context.each_line(context.formals("reading"), notes.lower_reading)
    relations = context.each_line(context.formals("always"), notes.lower_relation)
    claims = context.each_line(context.formals("claim"), notes.lower_claim)
    gaps = tuple(context.each_line(context.formals("gap"), notes.lower_gap))
    for address, step in context.provisions_tested.items():
        context.graph.fill(step, gates[address].test)
    since = held_since(context, effective)
    order = mark_unheld(context, since, order_nodes(context))
    levels = Levels(context, order)
    relations, claims = (list(map(levels.placed, assertions)) for assertions in (relations, claims))
    for gap in gaps:
        outcome = context.graph.nodes[context.bound[gap.outcome]]
        assert isinstance(outcome, Decision)
        levels.check_gap(gap, outcome)
    levels.check_nodes()
    absence.warn_of_doubts(context)
    check_stated_numbers(context)
    # An example's values are not part of the graph.
    nodes = tuple(context.graph.nodes)
    trials = tuple(context.each_line(context.formals("example"), examples.lower_example))
    program = Program(
        id=document.setting("id"),
        title=document.setting("ordinance"),
        jurisdiction=document.setting("jurisdiction"),
        notice=document.setting("notice"),
        source_hash=_hash(document),
        effective=effective,
        held_since=since,
        calendar=calendar,
        units=context.units,
        nodes=nodes,
        order=tuple(order),
        facts=_named(context, "fact"),
        definitions=_named(context, "define"),
        outcomes=_named(context, "outcome", "require"),
        positions={provision.address: provision.index for provision in document.provisions},
        parents={provision.address: provision.parent for provision in document.provisions},
        gates=gates,
        readings=(*readings, *(gap.reading for gap in gaps)),
        relations=tuple(relations),
        claims=tuple(claims),
        gaps=gaps,
        examples=trials,
        lists=_named(context, "list"),
        words=Words(about=document.setting("about"), office=document.setting("office")),
    )
    return program, context.diagnostics


def _declare(context: Context) -> None:
    context.each_line(context.formals("fact", "list", "define", "outcome", "require"), declarations.declare_name)
    declarations.declare_units(context)
    declared_lists = [formal for formal in context.declared.values() if formal.keyword == "list"]
    context.each_line(lists.outermost_first(declared_lists), declarations.declare_list)
    facts = [formal for formal in context.declared.values() if formal.keyword == "fact"]
    context.each_line(facts, declarations.declare_fact)
    declarations.number_facts(context)
    items = _checklist_items(context)
    outcomes = [formal for formal in context.declared.values() if formal.keyword in ("outcome", "require")]
    context.each_line(outcomes, lambda context, at: declarations.declare_outcome(context, at, tuple(items[_key(at)])))
    declarations.declare_definitions(context)
    context.each_line(facts, declarations.declare_stand_in)
    context.each_line(facts, declarations.declare_exception)


def _key(formal: Formal) -> str:
    return key_of(formal.name.text) if formal.name else ""


def _checklist_items(context: Context) -> Mapping[str, Mapping[str, None]]:
    items: dict[str, dict[str, None]] = defaultdict(dict)
    for formal in context.formals("rule"):
        for written in formal.all("includes"):
            items[_key(formal)].update(dict.fromkeys(item.text for item in written.items))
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


def _named(context: Context, *keywords: str) -> dict[str, NodeId]:
    declared = context.declared.items()
    return {key: context.bound[key] for key, formal in declared if formal.keyword in keywords and key in context.bound}


def _hash(document: Document) -> str:
    """The same however the source was saved: its words and line breaks count, its spaces and quotes' shapes do not."""
    lines = (" ".join(line.split()) for line in plain("\n".join(document.lines)).split("\n"))
    return sha256("\n".join(lines).strip().encode("utf-8", "replace")).hexdigest()

"""`list:` lines, and the folds that make one value of a list's items."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ordc.front.lowering import absence
from ordc.front.lowering.arithmetic import expect
from ordc.front.lowering.context import Context, Term
from ordc.front.lowering.reporting import Abandoned
from ordc.front.syntax import tree
from ordc.front.syntax.tree import Formal, Word
from ordc.graph.builder import TRUE
from ordc.graph.nodes import ItemList, NodeId, Origin
from ordc.graph.values import BOOLEAN, COUNT, key_of
from ordc.graph.wording import Words

MOST_NESTED_LISTS = 6


def level_of(context: Context, formal: Formal) -> str:
    """The key of the list that a line's `for each` names."""
    written = formal.all("for each")
    return context.list_of(written[0]).key if written else ""


def outermost_first(formals: Sequence[Formal]) -> list[Formal]:
    outer = {key_of(formal.get("singular").text): formal.get("for each") for formal in formals}

    def depth(formal: Formal) -> int:
        count, within = 0, formal.get("for each")
        while within and count <= MOST_NESTED_LISTS:
            count, within = count + 1, outer.get(key_of(within.text))
        return count

    return sorted(formals, key=depth)


def declare_list(context: Context, formal: Formal, words: Words) -> None:
    assert formal.name
    name, singular, outer = formal.name.text, formal.get("singular"), formal.get("for each")
    key, item_key = key_of(name), key_of(singular.text)
    if item_key in context.items:
        message = f'the items of another list are called "{singular.text}" too'
        raise context.report("declared-twice", message, singular.span, "call these something else")
    declared = {key_of(other.get("singular").text) for other in context.formals("list")}
    was_unreadable = outer and key_of(outer.text) in context.unreadable
    context.unreadable.add(item_key)
    if outer and key_of(outer.text) in declared - context.items.keys() and not was_unreadable:
        message = f'"{name}" would lie within itself'
        raise context.report("loop", message, outer.span, 'take "for each" off the outermost list')
    within = level_of(context, formal)
    if len(context.nesting(within)) >= MOST_NESTED_LISTS:
        message = f"lists lie more than {MOST_NESTED_LISTS} deep within each other"
        raise context.report("too-deep", message, outer.span, "make two of them one")
    asked = formal.get("ask")
    question = asked.text if asked else f"What are the {name}?"
    node = ItemList(COUNT, context.origin(formal.span), name, key, 0, question, singular.text, within, words=words)
    match formal.get("assume"):
        case Word(text="none"):
            node = replace(node, assumption="none")
        case Word(text="one"):
            node = replace(node, assumption="one")
        case written if written:
            message = "a list is assumed to have no item, or one"
            context.report("wrong-type", message, written.span, "write assume: none or assume: one")
    context.bound[key] = context.items[item_key] = context.graph.add(node)
    context.unreadable.discard(item_key)


def fold(context: Context, written: tree.Fold, value: Term | None, where: NodeId | None, origin: Origin) -> NodeId:
    """`value` is a number or date for those that take one, and a condition for `all`."""
    graph, over = context.graph, context.bound[context.list_of(written.over).key]
    kept = []
    if where is not None:
        filter = absence.demand(context, where, origin, dropping=False)
        kept += [*filter.applies, where]
    match written.operator:
        case "count":
            return graph.fold("count", COUNT, origin, over, TRUE, graph.all(kept, origin), where)
        case "any" | "none":
            words = origin if written.operator == "any" else _affirmed(context, written, origin)
            found = graph.fold("any", BOOLEAN, words, over, TRUE, graph.all(kept, origin), where)
            return found if written.operator == "any" else graph.negation(found, origin)
        case "all":
            assert value
            test, applies = absence.demand(context, value.node, value.origin)
            return graph.fold("all", BOOLEAN, origin, over, test, graph.all([*kept, *applies], origin), where)
        case "sum" | "for each":
            assert value
            type = replace(expect(context, value, "number", help=_TO_COUNT), optional=False)
            return graph.fold("sum", type, origin, over, value.node, graph.all(kept, origin), where)
        case "average":
            assert value
            type = replace(expect(context, value, "number"), whole=False, optional=True)
            return graph.fold("average", type, origin, over, value.node, graph.all(kept, origin), where)
        case "greatest" | "least":
            assert value
            type = replace(expect(context, value, "number", "date"), optional=True)
            return graph.fold(written.operator, type, origin, over, value.node, graph.all(kept, origin), where)


_TO_COUNT = 'to count items, write "the number of" the list, and "where" with the condition'


def _affirmed(context: Context, written: tree.Fold, origin: Origin) -> Origin:
    """The words of `there is no sign`, as those of its opposite."""
    singular = context.list_of(written.over).singular
    where = f" where {context.wording(written.where.span)}" if written.where else ""
    return replace(origin, wording=f"there is {'an' if singular[0].lower() in 'aeiou' else 'a'} {singular}{where}")


def uses_item(context: Context, node: NodeId, items: ItemList) -> bool:
    """Whether a node has a value for each of these items, or for each of a list within them."""
    return any(items in context.nesting(level) for level in context.graph.leveled(node))


def refuse_as_value(context: Context, items: ItemList, origin: Origin) -> Abandoned:
    mended = f"the number of {items.name}"
    help = f'write "{mended}", "there is a {items.singular}" or "the sum of ... for all {items.name}"'
    return context.report("wrong-type", f'"{items.name}" is a list, not a value', origin.span, help, replacement=mended)

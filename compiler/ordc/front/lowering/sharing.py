"""A fact or list that two sources declare is one, so the two lines must agree."""

from __future__ import annotations

from dataclasses import replace

from ordc.front.lowering.context import Context
from ordc.front.lowering.lists import level_of
from ordc.front.lowering.type_names import limits_of, type_of
from ordc.front.syntax.tree import Formal
from ordc.graph.nodes import Fact, ItemList
from ordc.graph.values import key_of


def check_shared(context: Context, formal: Formal) -> None:
    assert formal.name
    first = context.declared[context.key(formal.name)]
    if first.keyword != formal.keyword or context.layout.at(first.span) is context.layout.at(formal.span):
        return
    node = context.graph.nodes[context.named(formal.name)]
    assert isinstance(node, Fact | ItemList)
    assumed = [[context.wording(each.span).casefold() for each in line.all("assume")] for line in (first, formal)]
    # Against a source that it only uses, a source may choose whether to assume.
    may_differ = not all(assumed) and not context.may_change(first.span, formal.span)
    if (is_alike := _has_type(context, formal, node)) and (assumed[0] == assumed[1] or may_differ):
        return
    here, there = (formal, first) if context.layout.at(formal.span).is_own else (first, formal)
    assert here.name
    context.address, what = here.address, "assumption" if is_alike else "type"
    message = f'"{here.name.text}" has another {what} on {context.layout.line_in_words(there.span)}'
    help = "facts of one name are one fact; declare it alike, or only there, or give this one another name"
    raise context.report("declared-twice", message, here.name.span, help)


def _has_type(context: Context, formal: Formal, node: Fact | ItemList) -> bool:
    if isinstance(node, ItemList):
        return key_of(formal.get("singular").text) == key_of(node.singular) and level_of(context, formal) == node.within
    type = type_of(context, formal.get("type"))
    return (
        replace(type, choices=node.type.choices) == node.type
        and set(type.choices) == set(node.type.choices)
        and limits_of(context, formal.get("type"), type, node.name) == (node.low, node.high)
        and level_of(context, formal) == node.each
    )

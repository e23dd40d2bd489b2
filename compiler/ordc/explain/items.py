"""The items of a site's lists, as people name them."""

from __future__ import annotations

from ordc.base.diagnostics import Diagnostic, FactError
from ordc.base.words import did_you_mean, listed
from ordc.explain.phrases import say
from ordc.graph.nodes import Fact, ItemList
from ordc.graph.program import Program
from ordc.run.traces import Trace

ITEMS_SHOWN = 20
"""How many items of one list an explanation goes through."""


def asked_for(program: Program, path: str) -> Fact | ItemList:
    """The fact or list at the end of a path."""
    key = path.rpartition(".")[2]
    return program.fact(key) if key in program.facts else program.item_list(key)


def own_words(item: Trace) -> str:
    kind = item.program.item_list(item.level).singular
    return say("item", kind=kind, name=item.name) if item.name else say("only item", kind=kind)


def item_words(trace: Trace) -> str:
    """Such as "removed tree “oak”, stem “2”". Empty for the site, and for an item that has no name."""
    return ", ".join(own_words(each) for each in [*trace.lineage()][::-1] if each.name)


def holder_of(trace: Trace, level: str) -> Trace:
    """It, or the nearest that it lies within, that is an item of this level or has such items."""
    levels = ("", *trace.program.nesting(level))
    return next(each for each in trace.lineage() if each.level in levels)


def items_by_path(site: Trace) -> dict[str, Trace]:
    """The named items, by what stands before the keys of their facts."""
    return {item.path: item for level in site.program.lists for item in site.at_level(level) if item.name}


def prefix_of(path: str) -> str:
    return path[: path.rfind(".") + 1]


def item_named(site: Trace, wanted: str) -> Trace:
    """By its path, such as "signs.front", or by its name where only one item has it. No name means the site."""
    if not wanted:
        return site
    items = items_by_path(site)
    paths = [path.removesuffix(".") for path in items]
    found = [item for path, item in items.items() if wanted in (path[:-1], item.name)]
    if len(found) == 1:
        return found[0]
    if found:
        message = f'several items are named "{wanted}"'
        help = f"give one's path: {listed([item.path[:-1] for item in found[:5]], 'or')}"
    else:
        message = f'the site has no item "{wanted}"'
        known = f"it has {listed(paths[:5] + ['others'] * (len(paths) > 5))}" if paths else "the facts list none"
        help = did_you_mean(wanted, [*paths, *(item.name for item in items.values())]) or known
    raise FactError([Diagnostic("unknown-item", message, help=help)])

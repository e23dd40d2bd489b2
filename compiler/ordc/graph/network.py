"""The decision graph as a `networkx.DiGraph`, and the questions about its shape that networkx answers.

An edge leads from an input to the node that uses it. Importing this takes a while, so deciding a site never does: it
follows the `Program`, which keeps the order worked out here.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import networkx

from ordc.graph.nodes import Node, NodeId, inputs

Member = TypeVar("Member", bound=Hashable)


def of_nodes(nodes: Sequence[Node]) -> networkx.DiGraph[NodeId]:
    """Each node holds its record under `node`."""
    graph: networkx.DiGraph[NodeId] = networkx.DiGraph()
    graph.add_nodes_from((index, {"node": node}) for index, node in enumerate(nodes))
    graph.add_edges_from((part, index) for index, node in enumerate(nodes) for part in inputs(node))
    return graph


def of_needs(members: Iterable[Member], needs: Iterable[tuple[Member, Member]]) -> networkx.DiGraph[Member]:
    """A graph of anything else that must be put in order. In each pair, the second needs the first."""
    graph: networkx.DiGraph[Member] = networkx.DiGraph()
    graph.add_nodes_from(members)
    graph.add_edges_from(needs)
    return graph


def schedule(graph: networkx.DiGraph[Member]) -> tuple[list[Member], list[list[Member]]]:
    """Every member, each just after what it needs; and loops, of which no two share a member.

    In a loop, each member needs the next.
    """
    needs = graph.reverse(copy=False)
    order = list(networkx.dfs_postorder_nodes(needs))
    places = {member: place for place, member in enumerate(order)}
    if all(places[need] < places[member] for need, member in graph.edges):
        return order, []
    knots = (knot for knot in networkx.strongly_connected_components(graph) if _is_loop(graph, knot))
    loops = (networkx.find_cycle(needs.subgraph(knot), max(knot, key=places.__getitem__)) for knot in knots)
    return order, [[edge[0] for edge in loop] for loop in loops]


def _is_loop(graph: networkx.DiGraph[Member], knot: set[Member]) -> bool:
    return len(knot) > 1 or any(graph.has_edge(member, member) for member in knot)


def upstream(graph: networkx.DiGraph[Member], roots: Iterable[Member]) -> set[Member]:
    """The roots, and all that they are worked out from."""
    return downstream(graph.reverse(copy=False), roots)


def downstream(graph: networkx.DiGraph[Member], roots: Iterable[Member]) -> set[Member]:
    """The roots, and all that is worked out from any of them."""
    return {member for layer in networkx.bfs_layers(graph, list(roots)) for member in layer}

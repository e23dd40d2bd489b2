"""The edited words under their former numbering, which is the one that their citations use."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ordc.editor.renumbering.outline import Node
from ordc.text.document.model import Document, Line, Provision, Statement
from ordc.text.document.numbering import join, marker_at

_WIDEST_GAP = 100


@dataclass(frozen=True, slots=True)
class Former:
    document: Document
    """Over the lines of the renumbered text. A deleted provision is in it, with no words."""
    became: Mapping[str, str]
    """The new address of each provision that is still there, new ones included."""
    added: frozenset[str]
    """The stand-in addresses of the provisions that had none."""


def former_numbering(renumbered: Document, now: Node, was: Mapping[Node, Node]) -> Former:
    """`now` is the outline of `renumbered`, with the markers as the editor left them."""
    provisions = dict(zip(now.below(), renumbered.provisions, strict=True))
    copies: dict[Node, Node] = {}
    root = _in_order(was.get(now, now), copies)
    places = {node: copies[old] for node in [now, *provisions] if (old := was.get(node) if was else node) in copies}
    added = _graft(now, places)
    builder = _Builder({places[node]: provision for node, provision in provisions.items()})
    for section in root.children:
        builder.add(section, "", 0)
    by_address = {provision.address: provision for provision in reversed(builder.provisions)}
    statements = [part for part in renumbered.preamble if isinstance(part, Statement)]
    statements += [part for each in builder.provisions for part in each.body if isinstance(part, Statement)]
    document = replace(
        renumbered,
        provisions=tuple(builder.provisions),
        by_address=by_address,
        statements=tuple(sorted(statements, key=lambda statement: statement.span)),
    )
    became: dict[str, str] = {}
    for node, provision in provisions.items():
        became.setdefault(builder.addresses[places[node]], provision.address)
    return Former(document, became, frozenset(builder.addresses[node] for node in added))


def _in_order(node: Node, copies: dict[Node, Node]) -> Node:
    """A copy, without what is new, in the order of its markers, and with a placeholder in each gap."""
    copy = copies[node] = Node(node.marker, through=node.through)
    children = [child for child in node.children if not child.is_new]
    series = list(dict.fromkeys(child.count.style for child in children))
    expected = 1
    for child in sorted(children, key=lambda child: (series.index(child.count.style), child.count.ordinal)):
        style, ordinal, _ = child.count
        if node.parent and len(series) == 1 and ordinal - expected < _WIDEST_GAP:
            for skipped in range(expected, ordinal):
                copy.adopt(Node(Line(0, 1, marker_at(style, skipped))))
        expected = ordinal + 1
        copy.adopt(_in_order(child, copies))
    return copy


def _graft(now: Node, places: dict[Node, Node]) -> list[Node]:
    """Gives each new provision a place beside its neighbour, from which its own citations are read."""
    added: list[Node] = []
    for parent in [now, *now.below()]:
        holder, position = places[parent], 0
        for node in parent.children:
            if node not in places:
                is_taken = node.is_new or any(each.marker.text == node.marker.text for each in holder.children)
                stand_in = f"[zzz{len(added)}]" if parent.parent else f"new{len(added)}"
                marker = replace(node.marker, text=stand_in) if is_taken else node.marker
                added.append(holder.adopt(Node(marker), position))
                places[node] = added[-1]
            if places[node].parent is holder:
                position = holder.children.index(places[node]) + 1
    return added


class _Builder:
    def __init__(self, present: Mapping[Node, Provision]) -> None:
        self.present = present
        self.provisions: list[Provision] = []
        self.addresses: dict[Node, str] = {}

    def add(self, node: Node, parent: str, depth: int) -> None:
        address = self.addresses[node] = join(parent, node.marker.text, depth) if depth else node.marker.text
        index = len(self.provisions)
        now = self.present.get(node) or Provision("", Line(0, 1, ""), "", "", 0, 0, 0, ())
        self.provisions.append(now)
        for child in node.children:
            self.add(child, address, depth + 1)
        body = tuple(replace(part, address=address) if isinstance(part, Statement) else part for part in now.body)
        marker = replace(now.marker, text=node.marker.text)
        self.provisions[index] = Provision(
            address, marker, now.title, parent, depth, index, len(self.provisions), body, now.heading, node.through
        )

"""The `hint:` lines of a source: our own words for its terms of art."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ordc.base.words import capitalized
from ordc.explain.english import label_of
from ordc.graph.analysis import reachable
from ordc.graph.nodes import Constant, Decision, Fact, ItemList, NodeId, Operation, Step
from ordc.graph.program import Program
from ordc.outputs.site.places import distinct, slug
from ordc.text.document.model import Document

_Named = Fact | ItemList | Decision | Step


@dataclass(frozen=True, slots=True)
class Explanation:
    name: str
    text: str
    address: str
    anchor: str
    choice_of: str = ""
    """For a choice, the label of the fact or outcome that offers it."""


class Explanations:
    def __init__(self, document: Document, program: Program) -> None:
        self._program = program
        prose = " ".join(each.text for each in document.provisions).casefold() if program.facts else ""
        found: dict[tuple[NodeId, str], tuple[str, str, str, str]] = {}
        for index, node in enumerate(program.nodes):
            if not isinstance(node, _Named):
                continue
            # The hint of an appeal is a notice for the letter, and explains no word.
            if node.words.hint and node.words.shown_as != "appeal":
                found[index, ""] = label_of(program, node), node.words.hint, node.origin.address, ""
            for each in (each for each in node.words.choices if each.hint):
                name, printed = capitalized(each.label or each.choice), each.choice.casefold()
                is_term = len(printed) > len("other") and printed in prose and printed not in name.casefold()
                name += f" ({each.choice})" if is_term else ""
                found[index, each.choice] = name, each.hint, node.origin.address, label_of(program, node)
        anchors = distinct(f"word-{slug(name).lower()}" for name, *_ in found.values())
        self._of = {
            key: Explanation(name, text, address, anchor, owner)
            for (key, (name, text, address, owner)), anchor in zip(found.items(), anchors, strict=True)
        }
        self.all = sorted(self._of.values(), key=lambda each: re.sub("^(?:an?|the) ", "", each.name.casefold()))

    def used_by(self, roots: Iterable[NodeId | None]) -> Iterator[Explanation]:
        """Those of the names and choices that these values and conditions speak of."""
        nodes = self._program.nodes
        for root in (root for root in roots if root is not None and self._of):
            for index in reachable(nodes, root, lambda node: not isinstance(node, _Named)):
                keys = [(index, "")]
                match nodes[index]:
                    case Operation(arguments=(tested, side)) if isinstance(other := nodes[side], Constant):
                        chosen = other.value if isinstance(other.value, frozenset) else [other.value]
                        keys += sorted((tested, choice) for choice in chosen if isinstance(choice, str))
                yield from (self._of[key] for key in keys if key in self._of)

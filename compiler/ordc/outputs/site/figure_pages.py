"""The pages worked out from the rules and citations: decision trees, thresholds, and the map of references."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple

from ordc.outputs.site.outline import Page
from ordc.outputs.site.rendering import drawing, volume_page
from ordc.outputs.site.volume import Volume
from ordc.outputs.trees.flowchart import flowchart
from ordc.outputs.trees.model import Branch
from ordc.outputs.trees.reference_map import reference_map, references

_HINT = re.compile(r"(?<=\? )(\([^()]*\))")
_LOOKS = {
    "no": "none", "not applicable": "none", "not met": "unmet", "needs judgment": "official",
    "gap": "unclear", "conflict": "unclear", "unsettled": "unclear",
}  # fmt: skip
"""The kinds of result that the interview shows, for the kinds of leaf. Any other is an answer."""


def figure_pages(volume: Volume) -> Iterator[Page]:
    if volume.trees:
        yield volume_page(
            volume,
            "trees.html",
            "Decision trees",
            label="Decision trees",
            blurb="Follow each result step by step.",
            shared=[tree for tree in volume.trees.values() if tree.kind != "outcome"],
        )
        yield from _tree_pages(volume)
    if volume.thresholds:
        title, blurb = "Thresholds and deadlines", "Every figure that the rules turn on."
        yield volume_page(volume, "thresholds.html", title, label="Thresholds", blurb=blurb)
    if found := references(volume.document, volume.citations):
        cited = defaultdict(list)
        for reference in found:
            cited[reference.source].append(reference)
        yield volume_page(
            volume,
            "map.html",
            "Map of cross-references",
            label="Map",
            blurb="Which sections cite which.",
            map=drawing(reference_map(volume.document, volume.citations, volume.places.address)),
            cited=cited,
        )


def _tree_pages(volume: Volume) -> Iterator[Page]:
    places = volume.places
    for tree in volume.trees.values():
        yield volume_page(
            volume,
            places.tree(tree.key),
            tree.title,
            template="tree.html",
            tree=tree,
            flowchart=drawing(flowchart(tree, places.tree, places.address)),
            looks=_LOOKS,
            around_hints=_HINT.split,
            checks=_checks,
        )


def _checks(branch: Branch) -> str:
    """For the script that lights the path."""
    return json.dumps([[astuple(check) for check in group] for group in branch.when], separators=(",", ":"))

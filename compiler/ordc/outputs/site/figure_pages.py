"""The pages worked out from the rules and citations: decision trees, thresholds, and the map of references."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from markupsafe import Markup

from ordc.graph.nodes import Step
from ordc.outputs.site.outline import Page
from ordc.outputs.site.places import slug
from ordc.outputs.site.rendering import drawing, render, volume_page
from ordc.outputs.site.volume import Volume
from ordc.outputs.trees.lanes import lanes, straight_on
from ordc.outputs.trees.reference_map import reference_map, references
from ordc.outputs.trees.thresholds import MOST_OUTCOMES

_as_json = partial(json.dumps, separators=(",", ":"))


def figure_pages(volume: Volume) -> Iterator[Page]:
    if volume.trees:
        yield volume_page(
            volume,
            "trees.html",
            "Decision trees",
            label="Decision trees",
            blurb="Follow each result step by step.",
            shared=[tree for tree in volume.trees.values() if tree.key not in volume.program.outcomes],
        )
        yield from _tree_pages(volume)
    if volume.thresholds:
        title, blurb = "Thresholds and deadlines", "Every figure that the rules turn on."
        yield volume_page(
            volume, "thresholds.html", title, label="Thresholds", blurb=blurb, most_outcomes=MOST_OUTCOMES
        )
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


def figure_files(volume: Volume) -> dict[str, str]:
    """The charts that others open in place, and the addresses at which shared steps once had pages of their own."""
    program, trees, charts = volume.program, volume.trees, _charts(volume)
    opened = {key for tree in trees.values() for point in tree.points() for key in point.opens}
    data = {key: {"title": tree.title, "html": charts[key]} for key, tree in trees.items() if key in opened}
    homes = {gate: address for address, gate in reversed(list(program.gates.items())) if gate.bars}
    moved = {f"applies-{address or 'at-all'}": address for address in homes.values()}
    for key, index in program.definitions.items():
        if isinstance(step := program.nodes[index], Step) and step.type.kind == "boolean":
            moved[f"meaning-{key}"] = step.origin.address
    pages = {volume.places.tree(key).lower() for key in trees}
    files = {
        file: render("moved.html", href=volume.places.address(address), address=address)
        for key, address in moved.items()
        if (file := f"tree-{slug(key)}.html").lower() not in pages
    }
    return {"trees.js": f"published.charts = {_as_json(data)};\n", **files} if trees else {}


def _tree_pages(volume: Volume) -> Iterator[Page]:
    for key, chart in _charts(volume).items():
        tree = volume.trees[key]
        yield volume_page(volume, volume.places.tree(key), tree.title, template="tree.html", tree=tree, chart=chart)


def _charts(volume: Volume) -> Mapping[str, Markup]:
    if not volume.charts:
        for key, tree in volume.trees.items():
            values = {"tree": tree, "lanes": lanes(tree), "straight_on": straight_on, "checks": _as_json}
            volume.charts[key] = Markup(render("chart.html", volume=volume, **values))
    return volume.charts

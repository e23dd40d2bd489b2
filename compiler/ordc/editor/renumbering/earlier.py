"""An earlier text as evidence of which provision was which."""

from __future__ import annotations

import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from pathlib import Path

from ordc.base.decoding import decode
from ordc.editor.renumbering.outline import Key, Node

_ALIKE = 0.7
_TELLING = 15
"""Words shorter than this, such as "Reserved.", do not identify a provision."""


def last_committed(path: Path) -> str | None:
    """The file as git last recorded it, if git is installed and knows it."""
    path = path.resolve()
    command = ["git", "cat-file", "blob", f"HEAD:./{path.name}"]
    try:
        done = subprocess.run(command, cwd=path.parent, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if done.returncode else decode(done.stdout, path)


def parents_by_key(root: Node) -> Mapping[Key, Key]:
    return {key: node.parent.key for key, node in _unique(root.below()).items() if node.parent}


def _unique(nodes: Iterable[Node]) -> dict[Key, Node]:
    nodes = [node for node in nodes if not node.is_new]
    times = Counter(node.key for node in nodes)
    return {node.key: node for node in nodes if times[node.key] == 1}


def misfit(old: Node, now: Node) -> Node | None:
    """A provision which shows that the text has been renumbered since `old`, or that `old` was not in order."""
    markers = defaultdict(set)
    for node in old.below():
        if node.is_new:
            return node
        markers[node.words].add(node.marker.text)
    times = Counter(node.words for node in now.below())
    known = (node for node in now.below() if not node.is_new and node.words in markers and times[node.words] == 1)
    old_keys = {node.key for node in old.below()}
    changed = [node for node in known if node.key not in old_keys]
    return next((node for node in changed if len(node.words) >= _TELLING or len(changed) > 1), None)


def counterparts(old: Node, now: Node) -> dict[Node, Node]:
    """What each provision of `now` was in `old`. A provision keeps its marker, wherever it has gone."""
    were = _unique(old.below())
    found = {now: old} | {node: were[key] for key, node in _unique(now.below()).items() if key in were}
    taken = set(found.values())
    by_marker = defaultdict(list)
    for node in old.below():
        by_marker[node.marker.text].append(node)
    for surely in (True, False):
        for node in now.below():
            if node.is_new or node in found or not node.parent:
                continue
            free = [each for each in by_marker[node.marker.text] if each not in taken]
            if match := _likeliest(node, free, found.get(node.parent), surely):
                found[node] = match
                taken.add(match)
    return found


def _likeliest(node: Node, free: list[Node], old_parent: Node | None, surely: bool) -> Node | None:
    """First by its words; failing that, it is the one that stood in its place, reworded."""
    in_place = [each for each in free if each.parent is old_parent]
    if not surely:
        return next(iter(in_place), None)
    if same := [each for each in in_place if each.words == node.words]:
        return same[0]
    scores = sorted(((_likeness(node, each), each in in_place, n) for n, each in enumerate(free)), reverse=True)
    if not scores or scores[0][0] < _ALIKE or (len(scores) > 1 and scores[0][:2] == scores[1][:2]):
        return None
    return free[scores[0][2]]


def _likeness(one: Node, other: Node) -> float:
    return SequenceMatcher(None, one.words.split()[:200], other.words.split()[:200], autojunk=False).ratio()

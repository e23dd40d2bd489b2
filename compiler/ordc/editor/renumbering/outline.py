"""The outline of a source whose markers are out of order, or are `[new]`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ordc.base.files import plain
from ordc.base.limits import MAX_NESTING
from ordc.text.document.blocks import NEW_MARKER, Block, split_blocks
from ordc.text.document.headings import is_division
from ordc.text.document.model import Line
from ordc.text.document.numbering import Count, Numbering, counts, follows
from ordc.text.document.passages import folded
from ordc.text.document.placement import Level, Place, place, places

NEW = "[new]"
_UNKNOWN = Count("", 0)

Key = tuple[str, str]
"""A provision's marker and opening words, by which it is known from one version to the next."""


@dataclass(eq=False, slots=True)
class Node:
    """A provision; or, at the root, the source."""

    marker: Line
    words: str = ""
    indent: int = 0
    is_new: bool = False
    stacked: bool = False
    """Whether its parent's marker stands on the same line."""
    through: str = ""
    after_division: bool = False
    count: Count = _UNKNOWN
    parent: Node | None = None
    children: list[Node] = field(default_factory=list)

    @property
    def key(self) -> Key:
        return self.marker.text, self.words

    @property
    def depth(self) -> int:
        """0 for a section."""
        return self.parent.depth + 1 if self.parent else -1

    def adopt(self, child: Node, position: int | None = None) -> Node:
        child.parent = self
        self.children.insert(len(self.children) if position is None else position, child)
        return child

    def below(self) -> Iterator[Node]:
        for child in self.children:
            yield child
            yield from child.below()


def with_stand_ins(lines: Sequence[str]) -> tuple[list[str], set[int]]:
    """The lines with a real marker in place of each `[new]`, and the numbers of those lines."""
    changed, numbers, blank = list(lines), set(), True
    for index, line in enumerate(lines):
        text = line.lstrip()
        if blank and (match := NEW_MARKER.match(plain(line), len(line) - len(text))):
            before, after = line[: match.end() - len(NEW)], line[match.end() :]
            is_heading = len(match[0]) > len(NEW)
            changed[index] = (
                f"{before}99999. {after.lstrip('.:')}" if is_heading else f"{before}[zzz] {after.lstrip('.:')}"
            )
            numbers.add(index + 1)
        blank = not text or (blank and text[0] == "#")
    return changed, numbers


def read_outline(lines: Sequence[str], numbering: Numbering, old_parents: Mapping[Key, Key] | None = None) -> Node:
    """`old_parents` says where each provision stood in an earlier text, if there is one."""
    changed, new_lines = with_stand_ins(lines)
    root = Node(Line(0, 0, ""))
    marked: dict[Node, list[Node]] = {}
    divided = False
    for block in split_blocks(changed):
        nodes = list(_nodes(block, lines, new_lines))
        if block.kind == "heading":
            nodes[0].after_division, divided = divided, False
            marked[root.adopt(nodes[0])] = []
        elif root.children:
            marked[root.children[-1]] += nodes
            divided = not nodes and (divided or any(is_division(line.text) for line in block.lines[:1]))
    for section, nodes in marked.items():
        _Section(section, nodes, numbering, old_parents).hang()
    return root


def _nodes(block: Block, lines: Sequence[str], new_lines: set[int]) -> Iterator[Node]:
    words = folded(" ".join(line.text for line in ([block.title] if block.title else block.lines)))
    for position, marker in enumerate(block.markers):
        is_new = not position and marker.number in new_lines
        if is_new:
            dotted = block.kind == "marked" and lines[marker.number - 1].startswith((".", ":"), marker.column + 4)
            marker = Line(marker.number, marker.column, NEW + "." * dotted)
        yield Node(marker, words, block.indent + 2 * position, is_new, position > 0, block.through)


class _Section:
    """Hangs each marker where the reader would; but where the sequence is broken, indentation decides."""

    def __init__(
        self, section: Node, nodes: list[Node], numbering: Numbering, old_parents: Mapping[Key, Key] | None
    ) -> None:
        self.nodes, self.numbering, self.old_parents = nodes, numbering, old_parents
        self.open = [section]
        self.levels: list[Level] = []
        self.is_indented = len({node.indent for node in nodes if not node.stacked}) > 1

    def hang(self) -> None:
        for index, node in enumerate(self.nodes):
            depth, level = self._place_new(index) if node.is_new else self._place_marked(index)
            depth = min(depth, MAX_NESTING)
            self.levels[depth:] = [level]
            self.open[depth + 1 :] = [self.open[depth].adopt(node)]

    def _by_indent(self, node: Node) -> int:
        return sum(level.indent < node.indent for level in self.levels)

    def _place_marked(self, index: int) -> tuple[int, Level]:
        node = self.nodes[index]
        depth, node.count, _ = self._spot(index)
        joins_other_style = depth < len(self.levels) and self.levels[depth].reading.style not in ("", node.count.style)
        if joins_other_style and self._has_moved(node, depth):
            return depth, self.levels[depth]
        return depth, Level(node.count, node.indent)

    def _spot(self, index: int) -> Place:
        node = self.nodes[index]
        following = next((each.marker.text for each in self.nodes[index + 1 : index + 9] if not each.is_new), "")
        spot = place(self.levels, node.marker.text, node.indent, self.numbering, stacked=node.stacked, next_=following)
        if node.stacked:
            return spot
        options = sorted(places(self.levels, node.marker.text, self.numbering), key=lambda option: option.cost)
        depth = self._by_indent(node)
        if self.is_indented and (depth == len(self.levels) or self.levels[depth].indent == node.indent):
            if depth == spot.depth:
                return spot
            aligned = [option for option in options if option.depth == depth]
            if found := self._as_indented(node, spot, aligned, following):
                return found
        # An "A." that has been moved down its list does not start another.
        rejoined = (each for each in options if each.reading == spot.reading and each.depth < len(self.levels))
        return next((each for each in rejoined if spot.depth == len(self.levels) and self._lacks(each)), spot)

    def _as_indented(self, node: Node, spot: Place, options: list[Place], following: str) -> Place | None:
        """Where the indentation and the sequence disagree, the place by indentation, if that is the likelier."""
        depth, levels = self._by_indent(node), self.levels
        is_sibling = depth < len(levels)
        after_stranger = is_sibling and (
            not levels[depth].reading.style or self._has_moved(self.open[depth + 1], depth)
        )
        is_astray = bool(spot.cost) and node.key in (self.old_parents or {})
        if self._has_moved(node, spot.depth) or ((after_stranger or is_astray) and not options):
            return options[0] if options else spot._replace(depth=depth)
        options = [option for option in options if is_sibling or option.reading.style != levels[-1].reading.style]
        # A lone "(i)" after "(g)" is a letter whose neighbour was deleted, if it is indented like one.
        goes_on = following and any(follows(spot.reading, count) for count in counts(following))
        return options[0] if options and (spot.cost or (spot.depth == len(levels) and not goes_on)) else None

    def _lacks(self, option: Place) -> bool:
        """Whether the open list is still without this marker, and has one that should come after it."""
        listed = [each.count for each in self.open[option.depth].children if each.count.style == option.reading.style]
        return option.reading not in listed and any(count > option.reading for count in listed)

    def _has_moved(self, node: Node, depth: int) -> bool:
        """Whether the provision that is open at `depth` was not its parent in the earlier text."""
        parent = self.open[depth].key
        return (self.old_parents or {}).get(node.key, parent) != parent

    def _place_new(self, index: int) -> tuple[int, Level]:
        node, levels = self.nodes[index], self.levels
        run = list(takewhile(lambda each: each.is_new, self.nodes[index:]))
        depth, level = self._by_indent(node), Level(_UNKNOWN, node.indent)
        if index + len(run) == len(self.nodes):
            depth = depth if self.is_indented else max(len(levels) - 1, 0)
        else:
            follower, spot = self.nodes[index + len(run)], self._spot(index + len(run))
            if node.indent > follower.indent:
                depth = max(depth, min(spot.depth, len(levels)))
            elif not self._leads(run, follower, spot):
                depth, level = spot.depth, Level(Count(spot.reading.style, 0), follower.indent)
        return depth, levels[depth] if depth < len(levels) else level

    def _leads(self, run: Sequence[Node], follower: Node, spot: Place) -> bool:
        """Whether the first of these new provisions has a list of its own, which `follower` starts or goes on."""
        starts_list = any(count[1:] == (1, "") for count in counts(follower.marker.text))
        if follower.indent <= run[0].indent or not (starts_list or self._has_moved(follower, spot.depth)):
            return False
        could_be_sibling = spot.depth == len(self.levels) and not spot.cost
        if follower.stacked or not could_be_sibling or run[-1].indent > run[0].indent:
            return True
        if self.old_parents is not None:
            return self.old_parents.get(follower.key) != self.open[-1].key
        return run[-1].words.endswith(":") and not self.open[-1].words.endswith(":")

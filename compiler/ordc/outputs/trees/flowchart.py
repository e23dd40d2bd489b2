"""A tree as a flowchart: its steps in one column, answers to the right, and lines that skip ahead to the left.

So no line crosses a box, and the drawing is as narrow for 25 steps as for three.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ordc.base.diagnostics import cite, cite_all
from ordc.base.words import counted
from ordc.outputs.trees import svg
from ordc.outputs.trees.model import Branch, Item, Leaf, Step, Tree
from ordc.outputs.trees.svg import LINE, Href, Markup

_STEP, _ANSWER, _LABEL = 250, 200, 124
_SPINE = _STEP // 2
_PAD, _GAP, _LANE = 8, 14, 12
_MOST_ITEMS = 3


@dataclass(frozen=True, slots=True)
class _Skip:
    """A branch to a step further down than the next."""

    branch: Branch
    target: int
    course: str
    y: int
    label: Markup


def flowchart(tree: Tree, tree_href: Href, address_href: Href) -> str:
    """An `svg` element. The callbacks give the address of a tree's page, by its key, and of a provision."""
    return _Chart(tree, tree_href, address_href).draw()


class _Chart:
    def __init__(self, tree: Tree, tree_href: Href, address_href: Href) -> None:
        self._tree, self._tree_href, self._address_href = tree, tree_href, address_href
        self._steps = list(tree.steps())
        branches = [branch for step in self._steps for branch in step.branches]
        self._label_width = min(_LABEL, max((svg.width_of(branch.label) for branch in branches), default=0))
        self._answers_at = _STEP + self._label_width + 3 * _GAP
        self._shapes: list[Markup] = []
        self._skips: list[_Skip] = []
        self._tops: dict[int, int] = {}

    def draw(self) -> str:
        y, first = 2, self._tree.parts[0]
        if self._tree.adds:
            y = self._items("start", self._tree.adds, "", 0, y, _STEP) + 2 * _GAP
            self._shapes.append(svg.line(f"M{_SPINE} {y - 2 * _GAP}V{y}{svg.arrowhead(0, 1)}"))
        if isinstance(first, Leaf):
            y = self._leaf(first, 0, y, _STEP)
        for step in self._steps:
            y = self._row(step, y)
        left = self._draw_skips() - 2
        right = self._answers_at + _ANSWER if self._steps else _STEP
        label = f"Flowchart: {self._tree.title}"
        return svg.drawing("flowchart", label, left, right + 2 - left, y + 2, self._shapes)

    def _row(self, step: Step, top: int) -> int:
        """Draws a step with its branches, and returns where the next step starts."""
        self._tops[step.number] = top
        onward = [branch for branch in step.branches if _number(branch) == step.number + 1]
        down = next((branch for branch in onward if not branch.adds), None)
        detour = next((branch for branch in onward if branch.adds), None)
        skips = [branch for branch in step.branches if _number(branch) and not branch.adds and branch is not down]
        aside = [branch for branch in step.branches if branch not in (down, detour, *skips)]
        lines = svg.wrapped(f"{step.number}. {step.short}", _STEP - 2 * _PAD, 6)
        kind = "step linked" if step.tree else "step"
        bottom = self._box(kind, step.id, step.question, lines, step.cites, step.tree, (0, top, _STEP))
        port = (top + bottom) // 2
        lowest = max(bottom, self._start_skips(skips, port))
        y = top
        for branch in [*aside, *filter(None, [detour])]:
            y = self._aside(branch, port, y, branch is detour) + _GAP
        lowest = max(lowest, y - _GAP)
        if step is self._steps[-1]:
            return lowest
        label = svg.wrapped(down.label, _SPINE - _PAD, 5) if down else []
        following = max(lowest + _GAP, bottom + LINE * len(label) + _PAD) + 2 * _GAP - _PAD
        arrival = f"V{following}{svg.arrowhead(0, 1)}"
        if down:
            words = svg.text(_SPINE + _PAD, bottom + 3, label, "start")
            self._branch(down, svg.line(f"M{_SPINE} {bottom}{arrival}"), words)
        if detour:
            course = f"M{self._answers_at + _ANSWER // 2} {y - _GAP}V{following - _GAP}H{_SPINE}{arrival}"
            self._branch(detour, svg.line(course))
        return following

    def _aside(self, branch: Branch, port: int, top: int, detour: bool) -> int:
        """A branch that leads right, to what it adds or to its answer."""
        x, label = self._answers_at, svg.wrapped(branch.label, self._label_width, 6)
        y = max(port, top + LINE * len(label) + 3)
        top = top if y == port else max(top, y - LINE - _PAD)
        bottom, course = top, f"M{_STEP} {port}h{_GAP}V{y}H{x}{svg.arrowhead(1, 0)}"
        if branch.adds:
            then = f"Then go to step {_number(branch)}" if _number(branch) and not detour else ""
            bottom = self._items(branch.id, branch.adds, then, x, top, _ANSWER, y + _PAD)
        if isinstance(branch.to, Leaf):
            if branch.adds:
                course += f"M{x + _ANSWER // 2} {bottom}v{_GAP}{svg.arrowhead(0, 1)}"
                bottom += _GAP
            bottom = self._leaf(branch.to, x, bottom, _ANSWER, y + _PAD)
        self._branch(branch, svg.line(course), svg.text(_STEP + _GAP + 6, y - LINE * len(label) - 3, label, "start"))
        return bottom

    def _start_skips(self, branches: Sequence[Branch], port: int) -> int:
        y = self._tops[len(self._tops)] - _PAD
        for branch in branches:
            label = svg.wrapped(branch.label, self._label_width, 6)
            y = max(port, y + _PAD + LINE * len(label) + 3)
            words = svg.text(-_GAP - 6, y - LINE * len(label) - 3, label, "end")
            self._skips.append(_Skip(branch, _number(branch), f"M0 {port}h{-_GAP}V{y}", y, words))
        return y

    def _draw_skips(self) -> int:
        """All the lines to one step share a lane, and the shortest take the inner lanes. Returns the left edge."""
        by_target: dict[int, list[_Skip]] = defaultdict(list)
        for skip in self._skips:
            by_target[skip.target].append(skip)
        widths = (min(self._label_width, svg.width_of(skip.branch.label)) for skip in self._skips)
        inner, left = -max(widths, default=0) - 2 * _GAP, 0
        taken: list[tuple[int, int, int]] = []
        for target, skips in sorted(by_target.items(), key=lambda entry: self._tops[entry[0]] - entry[1][0].y):
            start, end = skips[0].y, self._tops[target]
            busy = {lane for lane, above, below in taken if above <= end and start <= below}
            lane = min(set(range(len(busy) + 1)) - busy)
            taken.append((lane, start, end))
            x = inner - lane * _LANE
            left = min(left, x)
            # Rounded corners tell a line that joins a lane from one that only crosses it.
            ending = f"H{x + 8}q-8 0 -8 8V{end - _GAP - 8}q0 8 8 8H{_SPINE}V{end}{svg.arrowhead(0, 1)}"
            for skip in skips:
                self._branch(skip.branch, svg.line(skip.course + ending), skip.label)
        return left

    def _branch(self, branch: Branch, *shapes: Markup) -> None:
        title = f"{branch.label}: go to step {_number(branch)}" if _number(branch) else branch.label
        names: dict[str, object] = {"class": "branch", "data-branch": branch.id}
        self._shapes.append(svg.element("g", names, svg.element("title", {}, title), *shapes))

    def _leaf(self, leaf: Leaf, x: int, top: int, width: int, reach: int = 0) -> int:
        kind, lines = f"leaf {leaf.kind.replace(' ', '-')}", svg.wrapped(leaf.text, width - 2 * _PAD, 5)
        title = f"{leaf.text}. {leaf.note}" if leaf.note else leaf.text
        return self._box(kind, leaf.id, title, lines, leaf.cites, leaf.tree, (x, top, width), reach)

    def _items(self, id: str, items: Sequence[Item], then: str, x: int, top: int, width: int, reach: int = 0) -> int:
        every = "; ".join(item.text for item in items)
        words = f"Add: {every}" if len(items) <= _MOST_ITEMS else f"Add {counted(len(items), 'item')}: {every}"
        lines = [*svg.wrapped(words, width - 2 * _PAD, 4), *filter(None, [then])]
        cites = list(dict.fromkeys(address for item in items for address in item.cites))
        tree = items[0].tree if len(items) == 1 else ""
        return self._box("adds", id, words, lines, cites, tree, (x, top, width), reach)

    def _box(
        self,
        kind: str,
        id: str,
        title: str,
        lines: Sequence[str],
        cites: Sequence[str],
        tree: str,
        place: tuple[int, int, int],
        reach: int = 0,
    ) -> int:
        """Returns its lower edge, which is no higher than `reach`."""
        x, top, width = place
        middle, under = x + width // 2, top + _PAD + LINE * len(lines)
        bottom = max(reach, under + LINE * bool(cites) + _PAD)
        style = {"text_decoration": "underline"} if tree else {}
        words = svg.linked(tree and self._tree_href(tree), svg.text(middle, top + _PAD, lines, "middle", **style))
        shapes = [svg.box(x, top, width, bottom - top, 16 if kind.startswith("leaf") else 3), words]
        if cites:
            more = f" and {len(cites) - 1} more" if len(cites) > 1 else ""
            brief = svg.wrapped(cite(cites[0]) + more, (width - _PAD) * svg.FONT_SIZE // 11, 1)
            citation = svg.text(middle, under, brief, "middle", class_="cite", font_size=11)
            shapes.append(svg.linked(self._address_href(cites[0]), citation))
        whole = svg.element("title", {}, f"{title} ({cite_all(cites)})" if cites else title)
        self._shapes.append(svg.element("g", {"class": kind, "data-step": id}, whole, *shapes))
        return bottom


def _number(branch: Branch) -> int:
    """Of the step that it leads to; 0 for an answer."""
    return 0 if isinstance(branch.to, Leaf) else branch.to.number

"""Checks that an item's names are used only where there is such an item."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ordc.base.diagnostics import Span, cite
from ordc.front.lowering.context import Context
from ordc.front.syntax import tree
from ordc.graph.nodes import Decision, Fact, Fold, ItemList, NodeId, Origin, Rule, Step, bars, declared_level, inputs
from ordc.graph.program import Assertion, Gap

_SITE = frozenset[str]()


class Levels:
    """For each node, the lists whose items it uses outside any fold over them."""

    def __init__(self, context: Context, order: Sequence[NodeId]) -> None:
        self._context = context
        self._nodes = nodes = context.graph.nodes
        self._used = [_SITE] * len(nodes)
        self._order = order if context.items else ()
        self._faults: set[Span] = set()
        for index in self._order:
            level = declared_level(nodes, nodes[index])
            if level is None:
                self._used[index] = _SITE.union(*(self._used[part] for part in inputs(nodes[index])))
            elif level:
                self._used[index] = frozenset([level])

    def check(self, gaps: Iterable[Gap]) -> None:
        for gap in gaps:
            outcome = self._nodes[self._context.bound[gap.outcome]]
            assert isinstance(outcome, Decision)
            self._check([gap.when], outcome.each, gap.origin, self._is_for(outcome.name, outcome.each))
        for index in self._order:
            match node := self._nodes[index]:
                case Decision():
                    for rule in node.rules:
                        self._check_rule(node, rule)
                case Fold():
                    items = self._nodes[node.over]
                    assert isinstance(items, ItemList)
                    self._check([node.value, node.keep], items.key, node.origin, f"this is for all {items.name}")
                case Fact() if inputs(node):
                    self._check(inputs(node), node.each, node.origin, self._is_for(node.name, node.each))
        for index in self._order:
            if not self._faults and len(self._used[index]) > 1:
                self._innermost(index, self._nodes[index].origin)

    def placed(self, assertion: Assertion) -> Assertion:
        return replace(assertion, each=self._innermost(assertion.test, assertion.origin))

    def _innermost(self, index: NodeId, origin: Origin) -> str:
        level = max(sorted(self._used[index]), key=lambda key: len(self._context.nesting(key)), default="")
        self._check([index], level, origin, self._is_for("", level))
        return level

    def _check_rule(self, decision: Decision, rule: Rule) -> None:
        parts = [part for part in (rule.when, rule.value) if part is not None]
        self._check(parts, decision.each, rule.origin, self._is_for(decision.name, decision.each), decision.name)
        if not self._stray([rule.gate.test], decision.each):
            return
        for index in (line for bar in bars(rule.gate) for line in (bar.line, *bar.lifts)):
            line = self._nodes[index]
            assert isinstance(line, Step)
            if items := self._stray([index], decision.each):
                message = (
                    f"this {line.role}: line acts on each {items.singular}, but reaches a rule of "
                    f"{cite(rule.origin.address)}, where {self._is_for(decision.name, decision.each)}"
                )
                leave_out = f"move it under the rules for each {items.singular}"
                if line.role != "only":
                    leave_out = f'add "except {rule.origin.address}" to its provisions'
                self._report(
                    line.origin, line.origin.span, message, f'{leave_out}, or leave items out of a fold with "where"'
                )

    def _check(self, parts: Iterable[NodeId], level: str, origin: Origin, place: str, outcome: str = "") -> None:
        if not (items := self._stray(parts, level)):
            return
        span, words, node = self._culprit(origin, items.key)
        kind = self._nodes[node].type.kind if node is not None else ""
        if kind == "number":
            folded = words
            for outer in self._context.nesting(items.key):
                if outer not in self._context.nesting(level):
                    folded = f"the sum of {f'({folded})' if ' for all ' in folded else folded} for all {outer.name}"
            help = f'write "{folded}", or "the greatest of" in its place'
        else:
            help = f'write "there is a {items.singular} where ...", or end the condition in "for all {items.name}"'
        if outcome and not level:
            help += f'; or declare "{outcome}" with ", for each {items.singular}"'
        self._report(origin, span, f'"{words}" has a value for each {items.singular}, but {place}', help)

    def _stray(self, parts: Iterable[NodeId], level: str) -> ItemList | None:
        """A list whose items these nodes use, and that cannot be seen from an item at `level`."""
        used = _SITE.union(*(self._used[part] for part in parts))
        stray = used and sorted(used - {each.key for each in self._context.nesting(level)})
        return self._context.nesting(stray[0])[0] if stray else None

    def _culprit(self, origin: Origin, level: str) -> tuple[Span, str, NodeId | None]:
        """The first name or fold at this place that has a value for each item of a list."""
        context = self._context
        context.address = origin.address
        pending = [context.line_at(origin.span)]
        while pending:
            part = pending.pop()
            inside = origin.span.line <= part.span.line and part.span > origin.span
            if isinstance(part, tree.Fold) and inside:
                node = next((at for at, each in enumerate(self._nodes) if each.origin.span == part.span), None)
                over = context.list_of(part.over)
                if over.within == level:
                    return part.span, context.wording(part.span), node
                if over.key == level:
                    continue
            node = context.bound.get(context.key(part)) if isinstance(part, tree.Name) and inside else None
            if node is not None and level in self._used[node] and not isinstance(self._nodes[node], ItemList):
                return part.span, part.text, node
            pending += reversed(list(tree.children(part)))
        return origin.span, origin.wording, None

    def _is_for(self, name: str, level: str) -> str:
        subject = f'"{name}"' if name else "this"
        return f"{subject} is for " + (
            f"each {self._context.nesting(level)[0].singular}" if level else "the whole site"
        )

    def _report(self, origin: Origin, span: Span, message: str, help: str) -> None:
        if span not in self._faults:
            self._faults.add(span)
            self._context.address = origin.address
            self._context.report("wrong-level", message, span, help)

"""What a tree says where a path ends."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ordc.base.words import capitalized, listed
from ordc.explain.answers import official
from ordc.explain.english import choice_words, value_shown
from ordc.explain.phrases import say
from ordc.explain.summary import in_brief
from ordc.graph.given import MET, NEEDS_JUDGMENT, NOT_MET
from ordc.graph.nodes import Decision, Node, Step
from ordc.graph.values import BOOLEAN, members, show
from ordc.graph.wording import NO_WORDS
from ordc.outputs.trees.amounts import Amount
from ordc.outputs.trees.clauses import Part
from ordc.outputs.trees.diagram import End
from ordc.outputs.trees.model import Leaf, LeafKind, Point
from ordc.outputs.trees.names import Names, choice_answer

_VERDICTS: dict[object, LeafKind] = {MET: "yes", NOT_MET: "not met", NEEDS_JUDGMENT: "needs judgment"}
_OF_PARTS: dict[tuple[bool, LeafKind], tuple[LeafKind, str]] = {
    (False, "yes"): ("yes", "yes, it applies"),
    (False, "no"): ("no", "no, it does not apply"),
    # The tree of some exemptions is grown for their all being clear, and so says the opposite.
    (True, "yes"): ("no", "no, not exempt"),
    (True, "no"): ("yes", "yes, exempt"),
}


class Leaves:
    """For the tree of one node: an outcome, a definition, a table or the test of a gate."""

    def __init__(self, names: Names, node: Node | None, part: Part | None) -> None:
        self._part = part
        self._program, self._node, self._names = names.program, node, names
        self._words = node.words if isinstance(node, Decision | Step) else NO_WORDS
        self._type = node.type if node else BOOLEAN
        self._rules = node.rules if isinstance(node, Decision) else ()
        self._combination = node.combination if isinstance(node, Decision) else "agree"

    def leaf(self, end: End, addresses: Iterable[str]) -> Leaf:
        cites = self._program.in_document_order(addresses)
        nodes, values = tuple(each.node for each in end.amounts), [*map(self.amount, end.amounts)]
        opens = tuple(dict.fromkeys(key for value in values for key in value.opens))
        kind, text, note = self._said(end, [value.text for value in values], cites)
        if self._part and self._part.definition is None and kind in ("yes", "no"):
            kind, text = _OF_PARTS[self._part.is_exemption, kind]
        cites = in_brief(self._program, cites) if end.kind == "none" else cites
        return Leaf(kind, Point(capitalized(text), cites=cites, opens=opens), note, nodes)

    def items(self, amount: Amount, cites: tuple[str, ...]) -> list[Leaf]:
        """What one rule of a list gives. Each entry of a checklist stands by itself."""
        if isinstance(amount.value, frozenset) and amount.value and self._combination == "union":
            texts = (choice_words(self._node, each) for each in members(amount.value, self._type))
            return [Leaf("value", Point(capitalized(text), cites=cites), nodes=(amount.node,)) for text in texts]
        return [self.leaf(End("none") if amount.is_none else End("value", (amount,)), cites)]

    def amount(self, amount: Amount) -> Point:
        if amount.is_none:
            return Point(say("not applicable"))
        if amount.fixed:
            return Point(value_shown(self._node, amount.value) if self._node else show(amount.value, self._type))
        return self._names.formula(amount.node)

    def _listed(self) -> tuple[LeafKind, str, str]:
        otherwise = (
            f"If no line fits, the answer is “{say('no' if self._type.kind == 'boolean' else 'not applicable')}”."
        )
        if self._combination == "union":
            text, clash = "every line below that fits", ""
        elif self._combination == "agree":
            text, clash = (
                "the line below that fits",
                "If two fit and differ, and neither gives way, the rules conflict.",
            )
        else:
            ways = ("latest", "earliest") if self._is_dated else ("greatest", "least")
            text, clash = f"the {ways[self._combination == 'least']} of the lines below that fit", ""
        if not clash and any(self._program.nodes[rule.value].type.optional for rule in self._rules):
            clash = "If “not applicable” fits beside something else, and neither gives way, the rules conflict."
        return "list", text, f"{otherwise} {clash}" if clash else ""

    @property
    def lead(self) -> str:
        """What stands before the value of one rule."""
        if self._combination in ("agree", "union"):
            return "The answer is" if self._combination == "agree" else "The list also has"
        ways = ("no earlier than", "no later than") if self._is_dated else ("at least", "at most")
        return f"The answer is {ways[self._combination == 'least']}"

    @property
    def _is_dated(self) -> bool:
        return self._type.kind in ("date", "time")

    def _said(self, end: End, values: Sequence[str], cites: Sequence[str]) -> tuple[LeafKind, str, str]:
        match end.kind:
            case "value" if len(values) > 1:
                ways = ("later", "earlier") if self._is_dated else ("more", "less")
                return "value", f"{', or '.join(values)}, whichever is {ways[self._combination == 'least']}", ""
            case "value":
                return self._value(end.amounts[0], values[0], cites)
            case "gap" if end.gap:
                return "gap", f"The ordinance is unclear: {say('gap')}", end.gap.reading.text
            case "conflict":
                return "conflict", say("conflict"), "They give different answers, and nothing says which prevails."
            case "rivals":
                return "conflict", f"{say('conflict')}, unless they come to the same", f"They give {listed(values)}."
            case "no text":
                return (
                    "no text",
                    say("template no_text"),
                    "This guide does not hold the wording that was then in force.",
                )
            case "list":
                return self._listed()
        if self._type.kind == "boolean":
            return "no", say("no"), self._words.if_not_applicable or self._words.if_no
        return "not applicable", say("not applicable"), self._words.if_not_applicable

    def _value(self, amount: Amount, text: str, cites: Sequence[str]) -> tuple[LeafKind, str, str]:
        words = self._words
        if isinstance(amount.value, bool):
            return ("yes", text, words.if_yes) if amount.value else ("no", text, words.if_no)
        if amount.value not in _VERDICTS or all(rule.requirement is None for rule in self._rules):
            return "value", text, choice_answer(self._node, amount.value).hint
        if amount.value == MET:
            return "yes", text, words.if_yes
        judges = dict.fromkeys(
            official(each.judge) for each in self._rules if each.judge and each.origin.address in cites
        )
        if amount.value == NEEDS_JUDGMENT and judges:
            text = f"{NOT_MET}, unless {listed(list(judges), 'or')} excuses it"
        return _VERDICTS[amount.value], text, f"{words.if_no} {words.cure}".strip()

"""Conditions and values for whole sentences. A page can set a condition out as a list, or a line run it together."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ordc.base.words import spelled
from ordc.explain.clauses import one
from ordc.explain.english import (
    condition_words,
    in_sentence,
    is_test,
    label_of,
    name_of,
    sides,
    unconverted,
    value_words,
    words_of_test,
)
from ordc.explain.nouns import agreeing, in_full, is_named, noun
from ordc.graph.given import MET, NEEDS_JUDGMENT, NOT_MET
from ordc.graph.nodes import Constant, Decision, Fact, Fold, ItemList, Junction, Lookup, NodeId, Operation, Step
from ordc.graph.program import Program

_STANDINGS = {f'"{MET}"': "met", f'"{NOT_MET}"': "not met", f'"{NEEDS_JUDGMENT}"': "up to an official"}
_OF_PARTS = {("and", True): "both of these hold", ("and", False): "all of these hold",
             ("or", True): "either of these holds", ("or", False): "any of these holds"}  # fmt: skip
_LONGEST_IN_A_LINE = 130


@dataclass(frozen=True, slots=True)
class Clause:
    """`words`, and then any `parts`. A test has its `subject` and `verb` apart from its other words."""

    words: str = ""
    parts: tuple[Clause, ...] = ()
    joiner: str = "and"
    subject: str = ""
    verb: str = ""

    @property
    def opening(self) -> str:
        return " ".join(filter(None, (self.subject, self.verb, self.words)))

    @property
    def text(self) -> str:
        if not self.parts[1:]:
            return " ".join([self.opening, *(part.text for part in self.parts)])
        joined = f" {self.joiner} ".join(part.enclosed for part in self.parts)
        return f"{self.opening} ({joined})" if self.opening else joined

    @property
    def enclosed(self) -> str:
        """Among others, where it must be plain how far it runs."""
        return f"({self.text})" if self.parts else self.text

    @property
    def is_list(self) -> bool:
        """Whether it is too much to take in on one line."""
        if not self.parts[1:]:
            return any(part.is_list for part in self.parts)
        is_simple = len(self.parts) == 2 and not self.opening and not any(part.parts for part in self.parts)
        # A source's own sentence may have an "and" or an "or" in it, which ours would run into.
        runs_in = any(re.search(r"(?<!\bon) (?:and|or) ", re.sub('"[^"]*"', "", part.text)) for part in self.parts)
        return not is_simple or runs_in or len(self.text) > _LONGEST_IN_A_LINE

    @property
    def as_list(self) -> tuple[str, Sequence[Clause]]:
        """What stands before the list, and its items."""
        if self.parts[1:]:
            return f"{self.opening} {_OF_PARTS[self.joiner, len(self.parts) == 2]}".strip(), self.parts
        inner, items = self.parts[0].as_list
        return f"{self.opening} {inner}", items


def condition(program: Program, index: NodeId, holds: bool = True) -> Clause:
    """Or, unless it `holds`, its opposite."""
    match node := program.nodes[index]:
        case Junction():
            joiner = "and" if (node.operator == "all") == holds else "or"
            parts = _needed(program, node) if node.operator == "all" else node.arguments
            return _joined([condition(program, part, holds) for part in parts], joiner)
        case Fold():
            return _fold(program, node, holds)
        case Operation(operator="not" | "is_yes"):
            return condition(program, node.arguments[0], holds != (node.operator == "not"))
        case Operation(operator="present"):
            return presence(program, node.arguments[0], holds)
        case Operation() if is_test(node) and program.nodes[node.arguments[0]].type.kind != "boolean":
            return _test(program, node, holds)
        case Step(role="definition") if not (node.words.if_yes or node.words.if_no):
            # One test says more than any clause that could be made from its name.
            if isinstance(meaning := program.nodes[node.argument], Operation) and is_test(meaning):
                return condition(program, node.argument, holds)
    return Clause(answer(program, index, holds))


def answer(program: Program, index: NodeId, holds: bool) -> str:
    """A yes or a no. A fact of no known shape is a thing that the site involves, but a result is better quoted."""
    node, words = program.nodes[index], condition_words(program, index, holds)
    if isinstance(node, Decision | Step) and not node.words.if_yes and re.match(r"[\w ]+ involves? ", words):
        return f'"{label_of(program, node)}" {"holds" if holds else "does not hold"}'
    return words


def _needed(program: Program, node: Junction) -> list[NodeId]:
    """A comparison with what is absent is false, so beside one it need not be said that a value is there."""
    tests = [test for at in node.arguments if isinstance(test := program.nodes[at], Operation)]
    compared = {unconverted(program, side) for test in tests if is_test(test) for side in test.arguments}
    return [
        at
        for at in node.arguments
        if not (isinstance(test := program.nodes[at], Operation) and test.operator == "present")
        or test.arguments[0] not in compared
    ]


def _joined(clauses: Iterable[Clause], joiner: str) -> Clause:
    parts: list[Clause] = []
    for clause in clauses:
        for part in clause.parts if not clause.opening and clause.joiner == joiner else [clause]:
            if parts and _run_together(parts[-1], part, joiner):
                earlier = parts[-1].words.replace(f'" {joiner} "', '", "')
                parts[-1] = replace(parts[-1], words=f"{earlier} {joiner} {part.words}")
            else:
                parts.append(part)
    return Clause("", tuple(parts), joiner) if parts[1:] else parts[0]


def _run_together(first: Clause, second: Clause, joiner: str) -> bool:
    """Two tests of one thing share their subject, unless a "not" or the other joiner would then be misread."""
    unsafe = rf"^not |(?<!\bon)(?<!\bat) {'or' if joiner == 'and' else 'and'} "
    is_plain = not any(re.search(unsafe, re.sub('"[^"]*"', '""', each.words)) for each in (first, second))
    return bool(first.verb) and (first.subject, first.verb) == (second.subject, second.verb) and is_plain


def _test(program: Program, node: Operation, holds: bool) -> Clause:
    tested = program.nodes[node.arguments[0]]
    subject, *others = (amount(program, side, node.arguments[0]) for side in node.arguments)
    if node.operator == "in_season":
        others = sides(program, node)[1:]
    elif isinstance(tested, Decision) and tested.is_requirement:
        others = [re.sub('"[^"]*"', lambda each: _STANDINGS.get(each[0], each[0].strip('"')), others[0])]
    _, verb, rest = words_of_test(program, node, holds).split(" ", 2)
    words = rest.format("", *others).replace("not not met", 'anything but "not met"')
    if tested.type.kind == "set" and words in ("none", "not none"):
        return _existence(subject, words != "none")
    return Clause(words, subject=subject, verb=agreeing(subject, verb))


def _existence(subject: str, holds: bool) -> Clause:
    verb, bare = agreeing(subject, "is"), subject.removeprefix("the ")
    return Clause(f"there {verb} {f'no {bare}' if not holds else bare if verb == 'are' else one(bare)}")


def presence(program: Program, index: NodeId, holds: bool) -> Clause:
    node, subject = program.nodes[index], amount(program, index)
    if not holds and isinstance(node, Fact | Decision) and node.words.if_not_applicable:
        return Clause(in_sentence(program, node.words.if_not_applicable))
    if isinstance(node, Decision):
        verb = agreeing(subject, "applies") if holds else f"{agreeing(subject, 'does')} not apply"
        return Clause(f"{subject} {verb}")
    if happened := re.fullmatch(r"the day (.+) (was|were) (.+)", subject):
        verb = ("has" if happened[2] == "was" else "have") + ("" if holds else " not")
        return Clause(f"{happened[1]} {verb} been {happened[3]}")
    if not subject.startswith("the "):
        return Clause(f"{subject} is {'given' if holds else 'not given'}")
    return _existence(subject, holds)


def _fold(program: Program, node: Fold, holds: bool) -> Clause:
    over = program.nodes[node.over]
    assert isinstance(over, ItemList)
    kind = spelled(over.singular)
    if node.operator == "all":
        where = "" if node.where is None else f" for which {condition(program, node.where).enclosed}"
        return _over(f"for {'every' if holds else 'some'} {kind}{where},", condition(program, node.value, holds))
    opening = f"there is {one(kind) if holds else f'no {kind}'}"
    tests = [at for at in (node.where, node.value) if at is not None and not isinstance(program.nodes[at], Constant)]
    if not tests:
        return Clause(opening)
    return _over(f"{opening} for which", _joined([condition(program, at) for at in tests], "and"))


def _over(opening: str, inner: Clause) -> Clause:
    if not inner.opening:
        return replace(inner, words=opening)
    if inner.parts and opening.endswith(" for which") and re.match("there is an? ", inner.words):
        return replace(inner, words=f"{opening.removesuffix('for which')}with{inner.words.removeprefix('there is')}")
    return Clause(opening, (inner,))


def amount(program: Program, index: NodeId, of: NodeId | None = None) -> str:
    """Like `value_words`, for a whole sentence."""
    node = program.nodes[index := unconverted(program, index)]
    words = value_words(program, index, of)
    if isinstance(node, Fact | Decision | Step) and is_named(node):
        return noun(program, node)
    if isinstance(node, Constant) and isinstance(node.value, str | frozenset):
        return re.sub('"([^"]+)"', lambda choice: f'"{_choice(program, node, choice[1])}"', words)
    if isinstance(node, Lookup) and is_either_or(program, node):
        first, second = (amount(program, cell, of) for cell in node.cells)
        return f"{first} if {condition(program, node.axes[0][0]).text}, and otherwise {second}"
    if isinstance(node, Constant | Lookup) or node.type.kind == "boolean":
        return words
    if isinstance(node, Operation) and node.operator == "or_else":
        return f"{amount(program, node.arguments[0])} (if any)"
    return in_full(program, index, words) if not isinstance(node, Fold) else _total(program, node)


def is_either_or(program: Program, node: Lookup) -> bool:
    """Whether it is an `if`, or a cell with a footnote, and not a table that someone wrote."""
    denial = program.nodes[node.axes[0][-1]]
    is_split = len(node.cells) == 2 and isinstance(denial, Operation) and denial.arguments == node.axes[0][:1]
    return is_split and not node.origin.wording.startswith("table")


def _choice(program: Program, node: Constant, words: str) -> str:
    """A label was written to stand alone; a choice itself stays as it is."""
    return words if words in node.type.choices else in_sentence(program, words)


def _total(program: Program, node: Fold) -> str:
    over = program.nodes[node.over]
    assert isinstance(over, ItemList)
    tests = [at for at in (node.where, node.value if node.operator == "count" else None) if at is not None]
    kept = [condition(program, at).enclosed for at in tests if not isinstance(program.nodes[at], Constant)]
    items = name_of(program, over) + (f" for which {' and '.join(kept)}" if kept else "")
    if node.operator == "count":
        return f"the number of {items}"
    value, kind = amount(program, node.value), node.operator.replace("sum", "total")
    if node.type.kind == "date":
        kind = {"greatest": "latest", "least": "earliest"}.get(kind, kind)
    if value.startswith(f"the {kind} ") and isinstance(program.nodes[unconverted(program, node.value)], Fold):
        return f"{value}, across all {items}"
    if value.startswith("the ") and is_named(program.nodes[unconverted(program, node.value)]):
        return f"the {kind} {value.removeprefix('the ')} across all {items}"
    return f"the {kind}, across all {items}, of {value}"

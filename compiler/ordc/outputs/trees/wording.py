"""The questions and answers of a tree, in plain words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized, listed
from ordc.explain.english import condition_words, unconverted, value_words, verb
from ordc.graph.nodes import Constant, Decision, Fact, Junction, NodeId, Operation, Step
from ordc.graph.program import Program
from ordc.graph.values import show
from ordc.outputs.trees.clauses import (
    AFFIRMED,
    DENIED,
    LESS,
    MORE,
    SAME,
    Cells,
    Variable,
    bits,
    is_point,
    point_from,
    point_to,
)
from ordc.outputs.trees.subjects import Subjects
from ordc.outputs.trees.translation import Link

_MOST_SPELLED_OUT = 8
_LONGEST_DRAWN = 160
_MOST_CHOICES = 3
_NUMBER_WORDS = ("less than {}", "{} or less", "more than {}", "{} or more", "at least {}", "at most {}", "exactly {}")
_DATE_WORDS = ("before {}", "on or before {}", "after {}", "on or after {}", "on or after {}", "on or before {}", "{}")
_RANGE_WORDS = {
    "number": ("figure", _NUMBER_WORDS),
    "date": ("date", _DATE_WORDS),
    "time": ("time", tuple(words.replace("on or", "at or") for words in _DATE_WORDS)),
}
_PAIR_WORDS = {
    LESS: "less", SAME: "the same", MORE: "more",
    LESS | SAME: "the same or less", LESS | MORE: "different", SAME | MORE: "the same or more",
}  # fmt: skip


def link_title(program: Program, link: Link, headings: Mapping[str, str]) -> str:
    node = program.nodes[link.node]
    if link.gate:
        headed = next((address for address in program.lineage(link.address) if headings.get(address)), "")
        about = f" ({'' if headed == link.address else 'under '}“{headings[headed]}”)" if headed else ""
        return f"Does {cite(link.address)}{about} apply?"
    if isinstance(node, Step) and node.role == "definition":
        return f"Does “{node.name}” describe this project?"
    if _is_brief(program, link.node):
        return f"Is it true that {condition_words(program, link.node)}?"
    return f"Are the conditions of {cite(link.address)} met?"


def _is_brief(program: Program, index: NodeId) -> bool:
    pending = [index]
    for _ in range(_MOST_SPELLED_OUT):
        match node := program.nodes[pending.pop()]:
            case Junction() | Operation(operator="not"):
                pending += node.arguments
            case Step(role="only" | "in force"):
                pending.append(node.argument)
        if not pending:
            return True
    return False


def written(subjects: Subjects, index: NodeId) -> str:
    """A constant in the unit that the law uses: 1 acre, not 43,560 square feet."""
    node = subjects.program.nodes[index]
    literal = isinstance(node, Constant) and node.type.kind == "number"
    if literal and re.fullmatch(r"[\d,./]+ [^\W\d][^\d*/+]*", node.origin.wording):
        return node.origin.wording
    return show(subjects.constants[index], node.type)


def asked(subjects: Subjects, variable: Variable, answers: list[Cells]) -> tuple[str, str, list[str]]:
    """For any variable but a link: the question, the same in a few words, and a label for each branch."""
    program = subjects.program
    node = program.nodes[variable.node]
    if variable.kind == "pair":
        return _compared(program, variable, answers)
    if variable.kind == "member":
        assert isinstance(node, Fact)
        return (*_membership(node, variable), [plain_label(variable, cells) for cells in answers])
    rest = catch_all(variable, answers)
    labels = ["Anything else" if cells == rest else _label(subjects, variable, cells) for cells in answers]
    if isinstance(node, Fact):
        return node.question, _shortened(node), labels
    if isinstance(node, Decision):
        if node.type.kind != "boolean" and all(_only_whether(variable, cells) for cells in answers):
            question = f"Does “{node.label}” apply?"
            return question, question, [plain_label(variable, cells, variable.answers) for cells in answers]
        question = f"{node.label.rstrip('?')}?"
        return question, question, labels
    if isinstance(node, Operation) and node.operator == "today":
        return "What day are you asking about?", "What day is it?", labels
    if node.type.kind == "boolean":
        question = f"Is it true that {condition_words(program, variable.node)}?"
        return question, question, labels
    name = value_words(program, variable.node)
    return f"What is {formula(program, variable.node, defined=True)}?", f"{capitalized(name)}?", labels


def _shortened(fact: Fact) -> str:
    """The question without its asides, or else the fact's name."""
    question, mark, _ = re.sub(r" \([^()]*\)", "", fact.question).partition("?")
    return question + mark if len(question) <= _LONGEST_DRAWN else f"{capitalized(fact.name)}?"


def _membership(fact: Fact, variable: Variable) -> tuple[str, str]:
    if len(variable.points) == len(fact.type.choices) > 1:
        return f"{fact.question} Is there at least one?", f"{capitalized(fact.name)}: any at all?"
    choices = listed([f"“{choice}”" for choice in variable.points], "or")
    return f"{fact.question} Does your answer include {choices}?", f"{capitalized(fact.name)}: {choices}?"


def formula(program: Program, index: NodeId, defined: bool = False) -> str:
    """A value's name, with its meaning if it is a definition."""
    node, words = program.nodes[index], value_words(program, index)
    if defined and isinstance(node, Step):
        return f"{words} ({value_words(program, node.argument)})"
    return words


def plain_label(variable: Variable, cells: Cells, yes: Cells = AFFIRMED) -> str:
    kinds = {"yes": yes, "no": ~yes & ~variable.doubt, "in doubt": variable.doubt}
    return capitalized(listed([word for word, some in kinds.items() if cells & some], "or"))


def _only_whether(variable: Variable, cells: Cells) -> bool:
    answers = variable.possible & variable.answers
    return not cells & answers or (cells & answers == answers and not cells & variable.absent)


def catch_all(variable: Variable, answers: list[Cells]) -> Cells:
    """The branch, if any, that has too many choices to list, and more than all the others together."""
    most = max(answers, key=int.bit_count)
    others = sum(cells.bit_count() for cells in answers) - most.bit_count()
    plain = variable.kind == "choice" and not most & variable.doubt
    return most if plain and most.bit_count() > max(_MOST_CHOICES, others) else 0


def cells_for_yes(variable: Variable, answers: list[Cells]) -> Cells:
    """Empty unless the step is a yes/no question."""
    if variable.kind == "pair":
        return next((variable.probes[index] for index in _telling(variable, answers)), 0)
    return AFFIRMED if variable.kind in ("link", "member") or tuple(variable.points) == (False, True) else 0


def outcome_asked(program: Program, variable: Variable) -> str:
    """The key of the outcome that a step asks about, or compares something with."""
    node = program.nodes[variable.node]
    parts = node.arguments if isinstance(node, Operation) and variable.kind == "pair" else [variable.node]
    sides = ((at, program.nodes[at]) for at in (unconverted(program, part) for part in parts))
    return next(
        (side.key for at, side in sides if isinstance(side, Decision) and program.outcomes.get(side.key) == at), ""
    )


def _telling(variable: Variable, answers: list[Cells]) -> Iterator[NodeId]:
    """The comparisons whose answer alone picks a branch."""
    for index, yes in variable.probes.items():
        sides = [bool(cells & yes) for cells in answers if cells != variable.doubt]
        clean = all(not cells & yes or not cells & ~yes & ~variable.doubt for cells in answers)
        if clean and len(set(sides)) == len(sides):
            yield index


def _named(program: Program, index: NodeId, defined: bool = False) -> str:
    match node := program.nodes[unconverted(program, index)]:
        case Decision():
            return f"“{node.label}”"
        case Step() if defined:
            return f"“{node.name}” ({value_words(program, node.argument)})"
        case Fact() | Step():
            return f"“{node.name}”"
        case _:
            return value_words(program, index)


def _comparison(program: Program, node: Operation, may_be_absent: bool) -> tuple[str, str]:
    one, other = node.arguments
    words = verb(program, node)
    relation = {"is": "the same as", "is not": "different from"}.get(words, words.removeprefix("is "))
    shape = f"Is {{}} {relation} {{}}?" if words.startswith("is") else f"Is it true that {{}} {words} {{}}?"
    first = program.nodes[unconverted(program, one)]
    opening, subject = (f"{first.question} ", "that") if isinstance(first, Fact) else ("", _named(program, one, True))
    question = opening + shape.format(subject, _named(program, other, True))
    question += " (If there is nothing to compare, the answer is no.)" if may_be_absent else ""
    return question, shape.format(_named(program, one), _named(program, other))


def _compared(program: Program, variable: Variable, answers: list[Cells]) -> tuple[str, str, list[str]]:
    for index in _telling(variable, answers):
        node = program.nodes[index]
        assert isinstance(node, Operation)
        labels = [plain_label(variable, cells, variable.probes[index]) for cells in answers]
        return *_comparison(program, node, any(cells & variable.absent for cells in answers)), labels
    node = program.nodes[variable.node]
    assert isinstance(node, Operation)
    one, other = (_named(program, side) for side in node.arguments)
    labels = []
    for cells in answers:
        order = _PAIR_WORDS.get(cells & variable.answers, "both are known" if cells & variable.answers else "")
        if program.nodes[node.arguments[0]].type.kind in ("date", "time"):
            order = order.replace("less", "earlier").replace("more", "later")
        parts = [
            order,
            "one of them is none" * bool(cells & variable.absent),
            "in doubt" * bool(cells & variable.doubt),
        ]
        labels.append(capitalized(", or ".join(filter(None, parts))))
    question = f"How does {one} compare with {other}?"
    return question, question, labels


def _label(subjects: Subjects, variable: Variable, cells: Cells) -> str:
    parts = list(_answers(subjects, variable, cells))
    return capitalized(", or ".join(parts) if variable.kind == "range" else listed(parts, "or"))


def _answers(subjects: Subjects, variable: Variable, cells: Cells) -> Iterator[str]:
    node = subjects.program.nodes[variable.node]
    values = cells & variable.answers
    counts_as_no = isinstance(node, Decision) and node.type.kind == "boolean"
    if variable.kind == "range":
        yield from _stretches(subjects, variable, values)
    else:
        yield from (show(variable.points[cell], node.type) for cell in bits(values))
    if cells & variable.absent and not (counts_as_no and values & DENIED):
        plain_no = counts_as_no and not variable.possible & DENIED
        yield "no" if plain_no else "not applicable" if isinstance(node, Decision) else "there is none"
    if cells & variable.doubt:
        yield "in doubt"


def _stretches(subjects: Subjects, variable: Variable, cells: Cells) -> Iterator[str]:
    noun, words = _RANGE_WORDS[subjects.program.nodes[variable.node].type.kind]
    below, at_most, above, or_more, at_least, up_to, exactly = words
    bounds = subjects.bounds_on[subjects.twin[variable.node]]
    sources: dict[Any, NodeId] = {bound.value: bound.written for bound in reversed(bounds)}
    possible = list(bits(variable.possible & variable.answers))

    def point(place: int) -> str:
        return written(subjects, sources[variable.points[place]])

    for taken, group in groupby(possible, key=lambda cell: cells >> cell & 1):
        run = list(group)
        first, last = run[0], run[-1]
        from_bottom, to_top = first == possible[0], last == possible[-1]
        if not taken:
            continue
        if from_bottom and to_top:
            yield f"there is a {noun}"
        elif first == last and is_point(first):
            yield exactly.format(point(point_from(first)))
        elif from_bottom:
            yield (at_most if is_point(last) else below).format(point(point_to(last)))
        elif to_top:
            yield (or_more if is_point(first) else above).format(point(point_from(first)))
        else:
            low = (at_least if is_point(first) else above).format(point(point_from(first)))
            yield f"{low} but {(up_to if is_point(last) else below).format(point(point_to(last)))}"

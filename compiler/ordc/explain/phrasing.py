"""A node in words, with the values that it has for one site or item."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction

from ordc.base.words import listed
from ordc.explain.answers import told_apart
from ordc.explain.english import (
    condition_words,
    sides,
    unconverted,
    value_shown,
    value_words,
    words_of_test,
)
from ordc.explain.phrases import say
from ordc.graph.nodes import Constant, Decision, Fact, Junction, NodeId, Operation, Rule, Step
from ordc.graph.operators import ORDERINGS
from ordc.run.states import Conflict, Fault, Unknown, Unsettled
from ordc.run.traces import Trace


def is_assumed(trace: Trace, index: NodeId) -> bool:
    node = trace.program.nodes[index]
    return isinstance(node, Fact) and node.key not in trace.facts and not isinstance(trace.states[index], Unsettled)


def bare_value(trace: Trace, index: NodeId) -> str:
    node, state = trace.program.nodes[index], trace.states[index]
    match state:
        case Unknown():
            return say("not known")
        case Conflict():
            return say("in conflict")
        case Fault():
            return say("impossible", cause=state.message)
        case None if not isinstance(node, Fact):
            return say("not applicable")
    return value_shown(node, state)


def shown(trace: Trace, index: NodeId) -> str:
    words = bare_value(trace, index)
    return say("assumed", words=words) if is_assumed(trace, index) else words


def statement(trace: Trace, condition: NodeId) -> str:
    """A condition if it holds, and its opposite if it fails."""
    state = trace.states[condition]
    words = condition_words(trace.program, condition, state is not False and state is not None)
    if isinstance(state, Unsettled):
        return say("open whether", clause=words)
    return say("assumed clause", words=words) if is_assumed(trace, condition) else words


def comparison(trace: Trace, index: NodeId, node: Operation, briefly: bool = False) -> str:
    """Such as "hard surface (30,000 square feet) is at least 20,000 square feet"."""
    program, state = trace.program, trace.states[index]
    subject, *others = (unconverted(program, side) for side in node.arguments)
    names = sides(program, node)
    if program.nodes[subject].type.kind == "boolean" and isinstance(program.nodes[others[0]], Constant):
        return statement(trace, subject)
    words = [_side(trace, node, side, name) for side, name in zip(node.arguments, names, strict=True)]
    if isinstance(state, Unsettled):
        return say("open whether", clause=words_of_test(program, node).format(*words))
    if others and None in (trace.states[subject], trace.states[others[0]]):
        return say("not comparable", left=words[0], right=words[1])
    if isinstance(trace.states[subject], str) and isinstance(program.nodes[others[0]], Constant):
        chosen = say("is", name=names[0], value=f'"{bare_value(trace, subject)}"')
        chosen = say("assumed clause", words=chosen) if is_assumed(trace, subject) else chosen
        is_among = state is (node.operator != "unequal")
        return chosen if is_among or briefly else say("not that choice", chosen=chosen, other=words[1])
    held, wanted = (trace.states[side] for side in (subject, others[0] if others else subject))
    if (
        node.operator in ("overlaps", "disjoint")
        and isinstance(held, frozenset)
        and isinstance(wanted, frozenset)
        and held & wanted
    ):
        found = say("includes", name=names[0], value=value_shown(program.nodes[subject], held & wanted))
        return say("assumed clause", words=found) if is_assumed(trace, subject) else found
    is_same = node.operator == "equal" and state is True and isinstance(program.nodes[others[0]], Constant)
    return words_of_test(program, node, state is True).format(
        *(names if is_same and not is_assumed(trace, subject) else words)
    )


def _side(trace: Trace, test: Operation, compared: NodeId, words: str) -> str:
    """One side of a comparison, with the number compared wherever its words do not give it."""
    index = unconverted(trace.program, compared)
    node = trace.program.nodes[index]
    unit = node.type.unit
    if isinstance(node, Constant):
        says_it = not (unit.dimension and node.value) or unit.singular in words or unit.plural in words
    else:
        says_it = isinstance(trace.states[index], Unknown)
    # A ratio is easier to read as the percent that it is compared with.
    return (
        words
        if says_it
        else say("with value", name=words, value=measured(trace, test, index if unit.dimension else compared))
    )


def measured(trace: Trace, test: Operation, side: NodeId) -> str:
    """The value of one side of a test, with enough digits to tell it from the other."""
    value, words = trace.states[side], shown(trace, side)
    numbers = [state for at in test.arguments if isinstance(state := trace.states[at], Fraction)]
    if not isinstance(value, Fraction) or len(numbers) != 2 or numbers[0] == numbers[1]:
        return words
    return told_apart(words, value, abs(value * (numbers[0] - numbers[1])) / max(map(abs, numbers)))


def given_by(trace: Trace, rule: Rule) -> str:
    if not isinstance(trace.states[rule.value], Unsettled):
        return shown(trace, rule.value)
    return value_words(trace.program, rule.value) if rule.requirement is None else say("the verdict")


def demand(trace: Trace, index: NodeId, holds: bool = True, enclosed: bool = False) -> str:
    """A condition as it bears on this site: each limit in it is given as the figure that it comes to."""
    program = trace.program
    match node := program.nodes[index]:
        case Junction():
            parts = [demand(trace, part, holds, True) for part in node.arguments]
            words = (
                " and ".join(run_together(parts))
                if (node.operator == "all") == holds
                else " or ".join(dict.fromkeys(parts))
            )
            is_alternative = words.startswith("(") and (node.operator == "all") != holds
            return f"({words})" if enclosed else say("either", clause=words) if is_alternative else words
        case Step(role="definition") if not enclosed and not node.words.if_yes:
            if isinstance(program.nodes[node.argument], Junction):
                return demand(trace, node.argument, holds)
        case Operation(operator="not"):
            return demand(trace, node.arguments[0], not holds, enclosed)
        case Operation() if node.operator in ORDERINGS:
            name, subject = sides(program, node)[0], program.nodes[unconverted(program, node.arguments[0])]
            is_bare = isinstance(subject, Fact | Decision | Step) and not name.startswith("the ")
            return words_of_test(program, node, holds).format("the " * is_bare + name, limit(trace, node))
    return condition_words(program, index, holds)


def run_together(clauses: Iterable[str]) -> list[str]:
    """Clauses that all hold, each once. What one set includes, or does not, is said in one.

    >>> run_together(["it includes a", "it is tall", "it includes b"])
    ['it includes a and b', 'it is tall']
    """
    endings: dict[str, list[str]] = {}
    for clause in dict.fromkeys(clauses):
        found = re.fullmatch(r'(.+ (?:includes|does not include)) ("[^"]*"|[^"()]*)', clause)
        endings.setdefault(found[1] if found else clause, []).extend([found[2]] if found else [])
    return [f"{start} {listed(own, 'and' if start.endswith('s') else 'or')}".strip() for start, own in endings.items()]


def limit(trace: Trace, node: Operation) -> str:
    """The second side of a comparison: its figure, or its name while that is not known."""
    state = trace.states[node.arguments[1]]
    is_known = state is not None and not isinstance(state, Unsettled)
    return bare_value(trace, node.arguments[1]) if is_known else sides(trace.program, node)[1]


def requirement_words(trace: Trace, node: Operation) -> str:
    """Such as "at most 13 feet", with the name of the fact that sets the limit, if one does."""
    program, figure = trace.program, limit(trace, node)
    name = sides(program, node)[1]
    if isinstance(program.nodes[unconverted(program, node.arguments[1])], Fact) and name != figure:
        figure = say("with detail", words=figure, detail=name)
    return words_of_test(program, node).format("", figure).strip().removeprefix("is ")


def lone_measure(trace: Trace, condition: NodeId) -> Operation | None:
    """The comparison that is the whole of a requirement, if it is no more than that."""
    while isinstance(node := trace.program.nodes[condition], Step) and node.role == "definition":
        condition = node.argument
    return node if isinstance(node, Operation) and node.operator in ORDERINGS else None

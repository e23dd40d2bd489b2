"""A node in words, with the values that it has for one site."""

from __future__ import annotations

from ordc.explain.english import condition_words, unconverted, value_words, verb
from ordc.graph.nodes import Constant, Fact, NodeId, Operation, Rule
from ordc.graph.values import show
from ordc.run.evaluate import Trace
from ordc.run.states import Conflict, Fault, Unknown, Unsettled


def shown(trace: Trace, index: NodeId, quoted: bool = False) -> str:
    node, state = trace.program.nodes[index], trace.states[index]
    match state:
        case Unknown():
            return "not known"
        case Conflict():
            return "in conflict"
        case Fault():
            return f"it {state.message}"
        case None if not isinstance(node, Fact):
            return "not applicable"
    words = f'"{state}"' if quoted else show(state, node.type)
    return f"{words}, assumed" if isinstance(node, Fact) and node.key not in trace.facts else words


def statement(trace: Trace, condition: NodeId) -> str:
    """A condition if it holds, and its opposite if it fails."""
    state = trace.states[condition]
    words = condition_words(trace.program, condition, state is not False)
    return f"it is open whether {words}" if isinstance(state, Unsettled) else words


def comparison(trace: Trace, index: NodeId, node: Operation) -> str:
    """Such as "hard surface (30,000 square feet) is at least 20,000 square feet"."""
    program, state = trace.program, trace.states[index]
    subject, other = (unconverted(program, side) for side in node.arguments)
    left, right = (_side(trace, side) for side in node.arguments)
    if isinstance(state, Unsettled):
        return f"it is open whether {left} {verb(program, node)} {right}"
    if trace.states[subject] is None or trace.states[other] is None:
        return f"{left} cannot be compared with {right}"
    if isinstance(trace.states[subject], str) and isinstance(program.nodes[other], Constant):
        chosen = f"{value_words(program, subject)} is {shown(trace, subject, quoted=True)}"
        return chosen if state is (node.operator != "unequal") else f"{chosen}, not {right}"
    return f"{left} {verb(program, node, state is True)} {right}"


def _side(trace: Trace, compared: NodeId) -> str:
    """One side of a comparison, with the number compared wherever its words do not give it."""
    index = unconverted(trace.program, compared)
    words, node = value_words(trace.program, index), trace.program.nodes[index]
    unit = node.type.unit
    if isinstance(node, Constant):
        says_it = not unit.dimension or unit.singular in words or unit.plural in words
    else:
        says_it = isinstance(trace.states[index], Unknown)
    # A ratio is easier to read as the percent that it is compared with.
    return words if says_it else f"{words} ({shown(trace, index if unit.dimension else compared)})"


def given_by(trace: Trace, rule: Rule) -> str:
    if not isinstance(trace.states[rule.value], Unsettled):
        return shown(trace, rule.value)
    return value_words(trace.program, rule.value) if rule.requirement is None else "the verdict"

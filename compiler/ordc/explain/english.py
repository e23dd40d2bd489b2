"""Conditions and rules in English, whatever the facts."""

from __future__ import annotations

from collections import defaultdict

from ordc.base.diagnostics import cite
from ordc.base.words import capitalized, listed
from ordc.graph.nodes import COMPARISONS, Constant, Decision, Fact, Junction, Lookup, NodeId, Operation, Rule, Step
from ordc.graph.program import Program
from ordc.graph.values import members, show

OPPOSITES = {
    "less": "at_least", "at_least": "less", "more": "at_most", "at_most": "more",
    "equal": "unequal", "unequal": "equal", "overlaps": "disjoint", "disjoint": "overlaps",
}  # fmt: skip
_VERBS = {
    "less": "is less than", "at_most": "is at most", "more": "is more than", "at_least": "is at least",
    "equal": "is", "unequal": "is not", "overlaps": "includes", "disjoint": "does not include",
}  # fmt: skip
_DATE_VERBS = {"less": "is before", "at_most": "is on or before", "more": "is after", "at_least": "is on or after"}


def unconverted(program: Program, index: NodeId) -> NodeId:
    """A value in the unit that it was written or declared in."""
    while isinstance(node := program.nodes[index], Operation) and node.operator == "convert":
        index = node.arguments[0]
    return index


def value_words(program: Program, index: NodeId) -> str:
    """A value by its name, or as it was written."""
    match node := program.nodes[unconverted(program, index)]:
        case Fact() | Decision() | Step(role="definition"):
            return node.name
        case Constant(value=None):
            return node.origin.wording
        case Constant(value=str() as choice):
            return f'"{choice}"'
        case Constant(value=frozenset() as chosen):
            return listed([f'"{choice}"' for choice in members(chosen, node.type)], "or") or "none"
        case Constant(value=bool() as answer):
            return show(answer, node.type)
        case Lookup():
            return "the table's value"
        case _ if node.type.kind == "boolean":
            return f"whether {condition_words(program, index)}"
        case _:
            return node.origin.wording.replace("*", "×")


def verb(program: Program, node: Operation, holds: bool = True) -> str:
    """What stands between the two sides of a comparison that holds, or that fails."""
    operator: str = "equal" if node.operator == "among" else node.operator
    operator = operator if holds else OPPOSITES[operator]
    on_dates = program.nodes[node.arguments[0]].type.kind == "date"
    return _DATE_VERBS[operator] if on_dates and operator in _DATE_VERBS else _VERBS[operator]


def condition_words(program: Program, index: NodeId, holds: bool = True) -> str:
    """A condition as a clause; or, unless it `holds`, its opposite."""
    match node := program.nodes[index]:
        case Junction():
            joiner = " and " if (node.operator == "all") == holds else " or "
            return joiner.join(_enclosed(program, part, holds) for part in node.arguments)
        case Operation(operator="not"):
            return condition_words(program, node.arguments[0], not holds)
        case Operation(operator="is_yes"):
            return condition_words(program, node.arguments[0], holds)
        case Operation(operator="present"):
            is_outcome = isinstance(program.nodes[node.arguments[0]], Decision)
            ending = ("does not apply", "applies") if is_outcome else ("is none", "is given")
            return f"{value_words(program, node.arguments[0])} {ending[holds]}"
        case Operation() if node.operator in COMPARISONS:
            left, right = (value_words(program, side) for side in node.arguments)
            return f"{left} {verb(program, node, holds)} {right}"
        case Step(role="provision"):
            return f"{cite(node.name)} {'applies' if holds else 'does not apply'}"
        case Step(role="exempt" | "apply"):
            noun = "exemption" if node.role == "exempt" else "override"
            return f"the {noun} in {cite(node.origin.address)} {'applies' if holds else 'does not apply'}"
        case Step(role="only" | "in force"):
            return condition_words(program, node.argument, holds)
        case Lookup():
            return f"the table {'has a' if holds else 'has no'} rule for the site"
        case Constant():
            return "always" if node.value == holds else "never"
        case _:
            return f"{value_words(program, index)} is {'yes' if holds else 'no'}"


def _enclosed(program: Program, index: NodeId, holds: bool) -> str:
    inner = index
    while isinstance(node := program.nodes[inner], Operation) and node.operator == "not":
        inner = node.arguments[0]
    words = condition_words(program, index, holds)
    return f"({words})" if isinstance(node, Junction) else words


def _when(program: Program, condition: NodeId | None) -> str:
    return "" if condition is None else f" when {condition_words(program, condition)}"


def rule_words(program: Program, decision: Decision, rule: Rule) -> str:
    """A rule as a sentence or two. A table's cells are left out."""
    when = _when(program, rule.when)
    if rule.requirement is not None:
        words = f"{decision.label} is met if {condition_words(program, rule.requirement)}."
        words += f" It applies{when}." if when else ""
        words += f" The {rule.judge.removeprefix('the ')} may excuse a shortfall." if rule.judge else ""
    elif isinstance(program.nodes[rule.value], Lookup):
        words = f"{decision.label} is given by the table{when}."
    else:
        value = value_words(program, rule.value)
        is_item = decision.combination == "union" and value.startswith('"')
        value = value.replace('" or "', '" and "') if decision.type.kind == "set" else value
        result = f"{decision.label} {'includes' if is_item else 'is'} {value}"
        # After ", rounded up", a closing "when" would seem to govern the rounding alone.
        words = (
            f"{capitalized(when.strip())}: {result}." if when and ", " in value and not is_item else f"{result}{when}."
        )
    if rule.otherwise:
        return f"Where no other rule holds: {words}"
    higher = program.in_document_order(decision.rules[place].origin.address for place in rule.outranked_by)
    return words + (f" This gives way to {listed([cite(address) for address in higher])}." if higher else "")


def line_words(program: Program, step: Step) -> str:
    """A definition, or an `only:`, `in force:`, `exempt:` or `apply:` line, as a sentence."""
    match step.role:
        case "definition":
            meaning = value_words(program, step.argument)
            if step.type.kind == "boolean":
                meaning = f"that {condition_words(program, step.argument)}"
            return f'"{capitalized(step.name)}" means {meaning}.'
        case "exempt":
            return f"A site is exempt from {step.name}{_when(program, step.when)}."
        case "apply":
            return f"{capitalized(step.name)} applies all the same{_when(program, step.when)}."
        case "in force":
            return f"{step.name} is in force {step.origin.wording.partition(':')[2].strip()}."
        case _:
            return f"{step.name} applies only{_when(program, step.argument)}."


def lines_by_address(program: Program) -> dict[str, list[Step | tuple[Decision, Rule]]]:
    """The definitions, rules and lines of play under each provision, in the order printed."""
    found: list[Step | tuple[Decision, Rule]] = [
        node for node in program.nodes if isinstance(node, Step) and node.role != "provision"
    ]
    found += [(decision, rule) for decision in map(program.decision, program.outcomes) for rule in decision.rules]
    grouped = defaultdict(list)
    for line in sorted(found, key=lambda line: (line if isinstance(line, Step) else line[1]).origin.span):
        grouped[(line if isinstance(line, Step) else line[1]).origin.address].append(line)
    return dict(grouped)

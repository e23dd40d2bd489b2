"""Follows a site through a decision tree, as the browser does: by the states of the graph's nodes alone."""

import operator
from dataclasses import dataclass, field

from ordc.graph.values import to_json
from ordc.outputs.trees.model import Leaf
from ordc.pipeline import compile_source
from ordc.run.evaluate import evaluate
from ordc.run.facts.sites import read_site
from ordc.run.states import Unsettled

ORDERS = {
    "less": operator.lt,
    "at_most": operator.le,
    "more": operator.gt,
    "at_least": operator.ge,
    "equal": operator.eq,
}


@dataclass
class Walk:
    leaves: list | None = None
    """The one that it ends at, or those of the rows that fit and do not give way. None if the facts do not tell."""
    taken: list = field(default_factory=list)
    """The branches."""


def compiled(*sections):
    """Each argument is the formal lines of a section, numbered from 1-1."""
    text = "ordinance: Sheds\n  id: sheds\n  closed: Saturday, Sunday\n"
    for number, lines in enumerate(sections, 1):
        text += f"\n§ 1-{number}. Rules.\n\n" + "".join(f"  {line}\n" for line in lines.splitlines())
    compilation = compile_source(text, "sheds.ord")
    assert not compilation.errors
    return compilation.program


def traced(program, facts, as_of, only=None):
    (values,) = read_site(program, facts).whole_parts().values()
    return evaluate(program, values, as_of, only=only)


def joined(answers, settling):
    answers = list(answers)
    return settling if settling in answers else None if None in answers else not settling


def meets(check, trace):
    """None where the facts do not tell."""
    if isinstance(check, bool):
        return check
    form, *parts = check
    if form in ("all", "any"):
        return joined((meets(part, trace) for part in parts), form == "any")
    if form == "not":
        return {True: False, False: True, None: None}[meets(parts[0], trace)]
    index, operand = parts
    program, state = trace.program, trace.states[index]
    if isinstance(state, Unsettled):
        return None
    if form in ("some", "every"):
        (holder,) = (each for each in trace.lineage() if each.level == program.levels[index])
        return joined((meets(operand, item) for item in holder.at_level(program.nodes[index].key)), form == "some")
    if form == "is":
        return any(state is each or (isinstance(each, str) and state == each) for each in operand)
    if state is None:
        return False
    return operand in state if form == "has" else ORDERS[form](to_json(state, program.nodes[index].type), operand)


def is_ordinary(tree, trace):
    """Whether all that the notes take as given is so."""
    return all(meets(note.when, trace) for note in tree.notes)


def walk(tree, trace):
    found, at = Walk(), tree.only or 1
    while not isinstance(at, Leaf):
        branches = tree.steps[at - 1].branches if isinstance(at, int) else at
        branch = next((branch for branch in branches if meets(branch.when, trace) is not False), None)
        assert branch, f"no branch of {tree.key} fits"
        if meets(branch.when, trace) is None:
            return found
        found.taken.append(branch)
        at = branch.to
    if at.kind != "list":
        found.leaves = [at]
    elif None not in (fits := [meets(row.when, trace) for row in tree.rows]):
        yields = []
        for row in tree.rows:
            yields.append(any(fits[number - 1] or yields[number - 1] for number in row.above))
        rows = (row for row, fit, gives_way in zip(tree.rows, fits, yields, strict=True) if fit and not gives_way)
        found.leaves = [leaf for row in rows for leaf in row.gives]
    return found

"""What a step asks, and how its branches are labelled."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from ordc.base.words import capitalized
from ordc.explain.english import name_of, question_of, unconverted, verb
from ordc.graph.nodes import Decision, Fact, Operation, Step
from ordc.graph.operators import COMPARISONS
from ordc.outputs.trees.cells import AFFIRMED, Cells
from ordc.outputs.trees.clauses import Variable
from ordc.outputs.trees.inversion import as_question
from ordc.outputs.trees.model import Answer, Point, Question
from ordc.outputs.trees.names import Names
from ordc.outputs.trees.statements import LEADS, Statements

_MOST_NAMED = 8


def question(statements: Statements, variable: Variable, branches: Collection[Cells]) -> Question:
    names, program = statements.names, statements.names.program
    index, node = variable.node, program.nodes[variable.node]
    if variable.kind in ("exemptions", "reasons"):
        return Question(_any_of(statements, variable))
    if variable.is_fold:
        return Question(_asked(statements.statement(variable, AFFIRMED)))
    if isinstance(node, Fact) and not variable.part:
        return Question(Point(question_of(program, node)), node.words.hint)
    is_plain = variable.kind == "choice"
    if is_plain and isinstance(node, Operation) and node.operator in COMPARISONS and verb(program, node)[:2] == "is":
        return _comparison(names, node, names.opens(index))
    hint = node.words.hint if isinstance(node, Decision | Step) else ""
    if variable.is_yes_or_no:
        return Question(_asked(statements.statement(variable, AFFIRMED)), hint)
    if total := names.total(index):
        each, over = total
        return Question(
            Point(question_of(program, each)), f"{each.words.hint} Add up all the {name_of(program, over)}."
        )
    name = names.name(index)
    if isinstance(node, Decision) and _only_whether(variable, branches):
        kind = {"number": "figure", "date": "date", "time": "time"}.get(node.type.kind)
        text = f"Is there a {kind} for {name}?" if kind else f"Does {name} apply?"
    elif isinstance(node, Decision):
        text = f"What is the result for {name}?"
    else:
        is_today = isinstance(node, Operation) and node.operator == "today"
        text = "What day are you asking about?" if is_today else f"What is {name}?"
    return Question(Point(text, opens=names.opens(index)), hint)


def labels(names: Names, variable: Variable, cells: Cells, branches: Collection[Cells]) -> tuple[Answer, ...]:
    is_outcome = isinstance(names.program.nodes[variable.node], Decision)
    if is_outcome and not variable.is_yes_or_no and _only_whether(variable, branches):
        return (Answer("No" if cells == variable.absent else "Yes"),)
    if (
        variable.is_yes_or_no
        and (is_outcome or not variable.absent)
        and AFFIRMED in branches
        and len(set(branches)) == 2
    ):
        return (Answer("Yes" if cells == AFFIRMED else "No"),)
    if variable.has_many_choices and len(cells) > max(_MOST_NAMED, 3 * len(variable.possible - cells)):
        return (Answer("Anything else"),)
    return tuple(replace(each, label=capitalized(each.label)) for each in names.answers(variable, cells))


def _only_whether(variable: Variable, branches: Collection[Cells]) -> bool:
    return set(branches) == {variable.answers, variable.absent}


def _asked(statement: Point) -> Point:
    return replace(statement, text=as_question(statement.text))


def _any_of(statements: Statements, variable: Variable) -> Point:
    points = tuple(replace(statements.outline(line.clause), cites=tuple(line.cites)) for line in variable.lines)
    if variable.kind == "exemptions":
        return Point(f"Does {'any of these exemptions' if points[1:] else 'this exemption'} fit?", points)
    return _asked(Point(LEADS["any"], points) if points[1:] else replace(points[0], cites=()))


def _comparison(names: Names, node: Operation, opens: tuple[str, ...]) -> Question:
    program, (one, other) = names.program, map(names.name, node.arguments)
    words = verb(program, node)
    relation = {"is": "the same as", "is not": "different from"}.get(words, words.removeprefix("is "))
    if isinstance(fact := program.nodes[unconverted(program, node.arguments[0])], Fact):
        return Question(
            Point(f"{question_of(program, fact)} Is that {relation} {other}?", opens=opens), fact.words.hint
        )
    return Question(Point(f"Is {one} {relation} {other}?", opens=opens))

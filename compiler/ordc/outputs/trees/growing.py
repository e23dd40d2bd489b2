"""Finds the plainest diagram that fits on a page: question by question if it can, else with conditions in lists."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from ordc.graph.nodes import Combination, Fact
from ordc.outputs.trees.cells import AFFIRMED, DENIED
from ordc.outputs.trees.clauses import NO, YES, Clause, Line, Variable
from ordc.outputs.trees.diagram import Diagram, End, Known, Way, forks
from ordc.outputs.trees.expansion import Expansion, Possible, TooLargeError
from ordc.outputs.trees.layout import Stop, repeats_a_choice, stops
from ordc.outputs.trees.ordinary import Ordinary, ordinary, own_questions, widened
from ordc.outputs.trees.problems import Case, Draft, Problem
from ordc.outputs.trees.translation import Translation

MOST_STEPS = 14
_MOST_BEFORE_ROWS = 6
_SLIGHT_EFFORT = 20
_MOST_TESTS = 60


@dataclass(frozen=True, slots=True)
class Grown:
    start: Way
    steps: list[Stop]
    case: Ordinary
    is_listed: bool = False


class Grower:
    def __init__(self, translation: Translation, possible: Possible, always: Known) -> None:
        self._always = always
        self._program, self._clauses, self._possible = translation.program, translation.clauses, possible

    def grow(self, draft: Draft, combination: Combination) -> Grown:
        asked: set[Variable] = set()
        grown = self._plainest(draft, combination, asked, _anything)
        facts = {each for each in grown.case.taken if isinstance(self._program.nodes[each.node], Fact)}
        if not grown.steps and facts and not grown.is_listed:
            # Where the exceptions are all there is to say, they are the tree.
            grown = self._plainest(draft, combination, asked := facts, _anything)
        ends = (way.to for stop in grown.steps for fork in stop.forks for _, way in fork.edges)
        if any(isinstance(end, End) and end.is_clash for end in ends):
            # The prover is slow to start, so it is asked only about a conflict that would otherwise be shown.
            grown = self._plainest(draft, combination, asked, self._possible)
        return replace(grown, case=replace(grown.case, taken=widened(self._clauses, draft, grown.case.taken)))

    def table(self, rule: Case) -> Grown:
        """A rule's value by itself, however large."""
        case = Case(YES, self._value_whole(rule.value), rule.rules)
        return self._grown(Ordinary(Problem((), (case,)), {}), "agree", _anything)

    def _plainest(self, draft: Draft, combination: Combination, asked: set[Variable], possible: Possible) -> Grown:
        own = ordinary(self._clauses, draft, asked | own_questions(self._program, draft))
        best: tuple[float, Grown] | None = None
        for handicap, case in self._attempts(own, draft, asked) if combination != "union" else ():
            try:
                grown = self._grown(case, combination, possible)
            except TooLargeError:
                continue
            if len(grown.steps) <= MOST_STEPS and not repeats_a_choice(grown.steps):
                if (effort := handicap * _effort(grown)) <= _SLIGHT_EFFORT:
                    return best[1] if best and best[0] <= effort else grown
                best = best if best and best[0] <= effort else (effort, grown)
        return best[1] if best else replace(self._listed(own), is_listed=True)

    def _attempts(self, own: Ordinary, draft: Draft, asked: set[Variable]) -> Iterator[tuple[float, Ordinary]]:
        """Each with a handicap: to ask is plainer than to list conditions, or than to leave a rule to the notes."""
        yield 1, own
        tried, bare = [own.problem], ordinary(self._clauses, draft, asked)
        gathers: dict[float, Callable[[Problem], Problem]] = {
            1: lambda problem: problem,
            1.1: self._exemptions_whole,
            1.7: self._all_whole,
            3: lambda problem: self._conditions_whole(self._all_whole(problem)),
        }
        for handicap, gather in gathers.items():
            for case in (own, bare):
                if (gathered := gather(case.problem)) not in tried:
                    tried.append(gathered)
                    yield handicap * (1 if case is own else 1.2), replace(case, problem=gathered)

    def _grown(self, case: Ordinary, combination: Combination, possible: Possible) -> Grown:
        if _tests_before_rules(case.problem) > _MOST_TESTS:
            raise TooLargeError
        diagram = Diagram(self._always)
        rules = Expansion(self._clauses, diagram, case.problem, combination, possible).run()
        return self._behind_conditions(diagram, case, rules)

    def _listed(self, case: Ordinary) -> Grown:
        """The rules one by one, which grows no faster than the source."""
        problem, rows = self._exemptions_whole(case.problem, every=True), Way(End("list"))
        if _tests_before_rules(problem) <= _MOST_TESTS:
            grown = self._behind_conditions(Diagram(self._always), replace(case, problem=problem), rows)
            if len(grown.steps) <= _MOST_BEFORE_ROWS and not repeats_a_choice(grown.steps):
                return grown
        return self._behind_conditions(
            Diagram(self._always), replace(case, problem=self._conditions_whole(problem)), rows
        )

    def _behind_conditions(self, diagram: Diagram, case: Ordinary, start: Way) -> Grown:
        for line in reversed(case.problem.conditions):
            start = diagram.condition(line.clause, start, Way(End("none"), line.cites), line.cites)
        for line in case.problem.unheld:
            start = diagram.condition(line.clause, Way(End("no text"), line.cites), start, line.cites)
        start = diagram.pruned(start)
        steps = stops(start)
        if len(steps) <= 3 * MOST_STEPS:
            for variable in dict.fromkeys(fork.variable for fork in forks(start) if fork.variable.has_many_choices):
                if len(steps) <= 3 * MOST_STEPS and repeats_a_choice(steps):
                    steps = stops(start := diagram.asking_once(start, variable))
        return Grown(start, steps, case)

    def _exemptions_whole(self, problem: Problem, every: bool = False) -> Problem:
        """The exemptions as one question, but for those that ask nothing new."""
        rest = replace(problem, conditions=tuple(line for line in problem.conditions if not line.is_exemption))
        asked = frozenset[Variable]().union(*(clause.support for clause in rest.clauses() if not every))
        gathered = [line for line in problem.conditions if line.is_exemption and not line.clause.support <= asked]
        if len({variable.node for line in gathered for variable in line.clause.support}) < 2:
            return problem
        exempt = self._clauses.whole("exemptions", [Line(self._clauses.negation(c), at) for c, at, *_ in gathered])
        instead = dict.fromkeys(gathered[1:], YES) | {gathered[0]: self._clauses.negation(exempt)}
        lines = (Line(instead[line], "") if line in instead else line for line in problem.conditions)
        return replace(problem, conditions=tuple(line for line in lines if line.clause is not YES))

    def _conditions_whole(self, problem: Problem) -> Problem:
        """After the first few that are one question already, all the other conditions as one."""
        apart = [line for line in problem.conditions if not line.address and line.clause.variable][:_MOST_BEFORE_ROWS]
        others = [line for line in problem.conditions if line not in apart]
        failures = [Line(self._clauses.negation(line.clause), line.address) for line in others]
        whole = self._clauses.negation(self._whole(failures))
        return replace(problem, conditions=(*apart, Line(whole, others[0].address))) if others else problem

    def _all_whole(self, problem: Problem) -> Problem:
        """Each condition as one question, and as one also those of the rules that give one value."""
        problem = self._exemptions_whole(problem)
        conditions = [line._replace(clause=self._whole([line])) for line in problem.conditions]
        below: dict[int, list[int]] = defaultdict(list)
        for place, case in enumerate(problem.cases):
            for other in case.above:
                below[other].append(place)
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for place, case in enumerate(problem.cases):
            if case.holds is not NO and case.holds.form != "table":
                alike[case.value, case.above, *below[place]].append(place)
        cases = list(problem.cases)
        for first, *others in alike.values():
            group = [cases[place] for place in (first, *others)]
            holds = self._whole([Line(case.holds, min(case.cites, default="")) for case in group])
            rules = tuple(rule for case in group for rule in case.rules)
            cases[first] = Case(holds, self._value_whole(group[0].value), rules, group[0].above)
            for place in others:
                cases[place] = cases[place]._replace(holds=NO)
        gaps = tuple((self._whole([Line(clause, "")]), gap) for clause, gap in problem.gaps)
        return replace(problem, conditions=tuple(conditions), cases=tuple(cases), gaps=gaps)

    def _value_whole(self, value: Clause) -> Clause:
        """The test of a requirement, or of a yes/no value, as one question."""
        if value.form != "table":
            return value
        keys = list(value.parts[0].parts)
        if len(keys) == 2:
            whole = self._whole([Line(keys[0], "")])
            keys = [whole, self._clauses.negation(whole)]
        return self._clauses.table(keys, [self._value_whole(entry) for entry in value.parts[1:]])

    def _whole(self, lines: Sequence[Line]) -> Clause:
        either = self._clauses.any(line.clause for line in lines)
        # Whether a set has any of some choices is one question already.
        together = AFFIRMED if either.form == "any" else DENIED
        is_run = all(part.variable and part.cells == together for part in either.parts)
        asked = {each.node if is_run and each.kind == "member" else each for each in either.support}
        return either if len(asked) < 2 else self._clauses.whole("reasons", lines)


def _anything(answers: object) -> bool:
    return True


def _tests_before_rules(problem: Problem) -> int:
    return sum(1 if line.clause.variable else line.clause.weight for line in (*problem.unheld, *problem.conditions))


def _effort(grown: Grown) -> int:
    """About how many lines there are to read."""
    asked = [level[0].variable for stop in grown.steps for level in stop.levels]
    listed = sum(line.clause.weight for variable in asked for line in variable.lines)
    return 2 * (len(asked) + listed) + sum(len(fork.edges) for stop in grown.steps for fork in stop.forks)

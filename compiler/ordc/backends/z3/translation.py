"""Each node's state as formulas, for a site that states every fact."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count

from ordc.backends.symbolic.algebra import Values
from ordc.backends.symbolic.evaluation import Evaluation
from ordc.backends.symbolic.operations import Calculation
from ordc.backends.symbolic.states import State, choose, unknown
from ordc.backends.symbolic.unrolling import Unrolled, unrolled
from ordc.backends.z3.algebra import FORMULAS, constant, fingerprint, free
from ordc.backends.z3.arithmetic import Worked, work_out
from ordc.backends.z3.logic import FALSE, Formula, every, integer, less
from ordc.backends.z3.periods import same_closures
from ordc.backends.z3.slicing import Relations, Slicer
from ordc.backends.z3.variables import TODAY, Variable, accepted, on_calendar, stated, variables_for
from ordc.graph.calendar import Calendar
from ordc.graph.nodes import Constant, Decision, Fact, Fold, ItemList, NodeId, Operation, Origin, inputs
from ordc.graph.program import Program
from ordc.run.traces import Trace

_SERIAL = count()


class Translation(Evaluation):
    """Nodes are translated when they are first needed."""

    def __init__(
        self,
        lists: Unrolled,
        variables: Mapping[str, Variable],
        calendar: Callable[[Calendar], Calendar] = lambda own: own,
    ) -> None:
        """A fact with no variable has its assumed value. `calendar` gives one calendar for all that are the same."""
        super().__init__(FORMULAS, lists.program)
        self.lists, self.variables, self._calendar = lists, variables, calendar
        self.worked: dict[NodeId, Worked] = {}
        self.accepts = cache(lambda key: accepted(self.variables[key], self.program.fact(key)))
        self.days = on_calendar(TODAY)
        self._peaceful: set[Origin] = set()
        self._smaller: dict[int, Translation] = {}
        self._free: dict[object, State] = {}

    @cached_property
    def relations(self) -> Relations:
        return Relations(self.program, self.needed)

    @cached_property
    def sketch(self) -> Translation:
        """The source, with any number of items: a fold may come to anything. What it rules out is impossible."""
        source = self.lists.source
        return Translation(Unrolled(source, source, {}, {}), self.variables) if source.lists else self

    @cached_property
    def outline(self) -> Translation:
        """The same, and an outcome may come to anything too, so that a question need not look behind it."""
        return _Outline(self.sketch.lists, self.variables)

    @cached_property
    def needed(self) -> Slicer:
        return Slicer(self.program)

    def take_effect(self) -> None:
        """Leave out the days before the source took effect, on which no outcome is known."""
        if effective := self.program.effective:
            self.days = self.days & ~less(TODAY, integer(effective.toordinal()))
            nodes = self.program.nodes
            for test in {entry.when for node in nodes if isinstance(node, Decision) for entry in node.unheld}:
                ends = [end.value for at in inputs(nodes[test]) if isinstance(end := nodes[at], Constant)]
                if isinstance(node := nodes[test], Operation) and node.operator == "less" and ends == [effective]:
                    self.states[test] = constant(False, "boolean")

    def with_items(self, items: int) -> Translation:
        """The same source for sites with fewer items, among which a witness is found far sooner."""
        if items not in self._smaller:
            (other,) = translate(self.lists.source, items=items)
            other.take_effect()
            other._peaceful = self._peaceful
            self._smaller[items] = other
        return self._smaller[items]

    def rule_out_clash(self, index: NodeId) -> None:
        """It is proved that an outcome's own rules never conflict, for its first item and so for any."""
        self._peaceful.add(self.program.nodes[index].origin)
        self.states[index] = self.state(index)

    def may_clash(self, node: Decision) -> bool:
        return node.origin not in self._peaceful

    def scope(self, roots: Iterable[NodeId], check: Callable[[], object] = lambda: None) -> Scope:
        """`check` is called between nodes, and may raise."""
        nodes = self.needed(roots)
        for index in nodes:
            if index not in self.states:
                check()
                self.states[index] = self.state(index)
        return Scope(self, nodes)

    def assuming(self, key: str, unaffected: Iterable[NodeId]) -> Translation:
        """The same sites, with one fact left out. The `unaffected` nodes are those that do not rest on it."""
        other = Translation(self.lists, {name: each for name, each in self.variables.items() if name != key})
        other.states = {index: self.states[index] for index in unaffected}
        other.worked = {index: self.worked[index] for index in other.states if index in self.worked}
        other.relations, other.accepts, other.needed = self.relations, self.accepts, self.needed
        other.sketch = self.sketch
        return other

    def fact(self, node: Fact) -> State:
        kind, variable = node.type.kind, self.variables.get(node.key)
        if variable and variable.omitted is FALSE:
            return stated(variable, node)
        instead = self.assumed(node, unknown(FORMULAS, kind))
        return choose(FORMULAS, variable.omitted, instead, stated(variable, node), kind) if variable else instead

    def listed(self, node: ItemList | Fold) -> State:
        """Only a sketch meets one. Two folds that are worked out in one way come to the same."""
        parts = (fingerprint(self.states[part]) for part in inputs(node))
        shape = node.key if isinstance(node, ItemList) else (node.operator, *parts)
        if shape not in self._free:
            self._free[shape] = free(f"fold {next(_SERIAL)}", node.type, node.type.optional)
        return self._free[shape]

    def calculate(
        self, index: NodeId, operator: Calculation, values: Sequence[Values], known: Formula
    ) -> tuple[Values, Formula]:
        node = self.program.nodes[index]
        types = [self.program.nodes[at].type for at in inputs(node)]
        calendar = self._calendar(self.program.calendar_at(node.origin.address))
        self.worked[index] = worked = work_out(operator, values, types, known, calendar)
        return worked.value, worked.mishap | worked.overrun


class _Outline(Translation):
    @cached_property
    def needed(self) -> Slicer:
        return Slicer(self.program, lambda node: not isinstance(node, Decision))

    def state(self, index: NodeId) -> State:
        node = self.program.nodes[index]
        return free(f"outcome {index}", node.type, True) if isinstance(node, Decision) else super().state(index)


@dataclass(frozen=True, eq=False)
class Scope:
    """The nodes of one version that a question is about, each after its inputs."""

    translation: Translation
    nodes: list[NodeId]

    @property
    def program(self) -> Program:
        return self.translation.program

    @property
    def is_bounded(self) -> bool:
        """It rests on a fold, so that what is proved of it holds only up to the number of items tried."""
        return not self.translation.lists.folds.isdisjoint(self.nodes)

    def as_in(self, trace: Trace, tests: Iterable[NodeId]) -> Formula:
        """Each of the tests that a site settles comes out as it did for that site."""
        within, states = set(self.nodes), self.translation.states
        settled_tests = (at for at in tests if at in within and isinstance(trace.states[at], bool))
        return every(states[at].yes if trace.states[at] else states[at].no for at in settled_tests)

    def facts(self) -> list[tuple[Fact, Variable]]:
        nodes, variables = (self.program.nodes[index] for index in self.nodes), self.translation.variables
        facts = sorted((node for node in nodes if isinstance(node, Fact)), key=lambda fact: fact.index)
        return [(fact, variables[fact.key]) for fact in facts if fact.key in variables]


def translate(*programs: Program, items: int) -> list[Translation]:
    """One program, or two versions over the same sites, with up to so many `items` in each list."""
    versions = [unrolled(program, items) for program in programs]
    variables = variables_for(*({key: each.program.fact(key) for key in each.program.facts} for each in versions))
    known: list[Calendar] = []

    @cache
    def calendar(own: Calendar) -> Calendar:
        known.append(own)
        return next(other for other in known if other.weekdays == own.weekdays and same_closures(other, own))

    return [Translation(each, own, calendar) for each, own in zip(versions, variables, strict=True)]

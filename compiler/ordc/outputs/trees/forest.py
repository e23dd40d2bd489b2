"""A decision tree for every outcome, and for every part that they share. This is the place to start reading.

`translation` turns the graph into `clauses` over `variables`, and `problems` says what each tree must settle.
`ordinary` takes the assumed facts out, for `notes` to tell. `growing` finds a `diagram` that fits on a page, and
`writing` puts it into words.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from ordc.base.diagnostics import cite_all
from ordc.explain.english import label_of
from ordc.explain.summary import in_brief
from ordc.graph.nodes import Decision, Node, NodeId, Step, inputs
from ordc.graph.program import Program
from ordc.graph.values import key_of
from ordc.outputs.trees.checks import part_check
from ordc.outputs.trees.clauses import Part
from ordc.outputs.trees.expansion import Possible
from ordc.outputs.trees.growing import Grower
from ordc.outputs.trees.leaves import Leaves
from ordc.outputs.trees.model import Point, Tree
from ordc.outputs.trees.names import Names
from ordc.outputs.trees.notes import Notes
from ordc.outputs.trees.problems import Case, Draft, Drafts
from ordc.outputs.trees.statements import Statements
from ordc.outputs.trees.translation import Translation
from ordc.outputs.trees.writing import Writer


@dataclass(frozen=True, slots=True)
class _Table:
    """The value of one rule, where that turns on more questions."""

    of: NodeId | Part
    case: Case


Subject = NodeId | Part | _Table


def forest(
    program: Program, prove: bool = True, headings: Mapping[str, str] | None = None, today: date | None = None
) -> dict[str, Tree]:
    """By key: the outcomes in the order printed, then the shared parts.

    With `prove` and z3, a conflict is shown only if some site has it. `headings`, by address, name provisions. Rules
    that were last in force before `today` go to the notes.
    """
    return _Forest(Translation(program, today or date.today()), _prover(program, prove), headings or {}).trees()


class _Forest:
    def __init__(self, translation: Translation, possible: Possible, headings: Mapping[str, str]) -> None:
        self._translation, self._program, self._headings = translation, translation.program, headings
        self._drafts = Drafts(translation)
        self._grower = Grower(translation, possible, self._drafts.known())
        self._keys: dict[Subject, str] = {index: key for key, index in self._program.outcomes.items()}
        self._taken = set(self._keys.values())
        self._pending: deque[Subject] = deque(self._keys)

    def trees(self) -> dict[str, Tree]:
        found = {}
        while self._pending:
            subject = self._pending.popleft()
            found[self._keys[subject]] = self._tree(subject)
        return self._with_doubts(found)

    def _key(self, subject: Subject) -> str:
        """That of a tree which is wanted, and is made in its turn."""
        if subject not in self._keys:
            stem = self._stem(subject)
            self._keys[subject] = stem if stem not in self._taken else f"{stem}--{len(self._taken)}"
            self._taken.add(self._keys[subject])
            self._pending.append(subject)
        return self._keys[subject]

    def _stem(self, subject: Subject) -> str:
        match subject:
            case _Table():
                return f"{self._keys[subject.of]}-{min(subject.case.cites, default='table')}"
            case Part(definition=None):
                return f"{'exempt' if subject.is_exemption else 'applies'}-{subject.home or 'at-all'}"
        node = self._node(subject)
        assert node
        return f"meaning-{key_of(node.name) if isinstance(node, Decision | Step) else node.origin.address}"

    def _node(self, subject: Subject) -> Node | None:
        """That whose words the tree's answers are in."""
        if isinstance(subject, _Table):
            return self._node(subject.of)
        index = subject.definition if isinstance(subject, Part) else subject
        return None if index is None else self._program.nodes[index]

    def _draft(self, subject: Subject) -> Draft:
        match subject:
            case _Table():
                return self._drafts.of_value(subject.case.value, subject.case.rules)
            case Part():
                return self._drafts.of_part(subject)
        return self._drafts.of_outcome.get(subject) or self._drafts.of_value(self._translation.value(subject, True))

    def _tree(self, subject: Subject) -> Tree:
        program, node, draft = self._program, self._node(subject), self._draft(subject)
        if isinstance(subject, _Table):
            grown = self._grower.table(subject.case)
        else:
            grown = self._grower.grow(draft, node.combination if isinstance(node, Decision) else "agree")

        def table_of(case: Case) -> str:
            return self._key(_Table(whole, case))

        addresses = {at for _, case in draft.cases for at in case.cites}
        addresses = addresses or {at for lines, _ in draft.cases for line in lines for at in line.cites}
        cites = in_brief(program, addresses or [node.origin.address if node else ""])
        statements = Statements(self._translation.clauses, Names(self._translation.subjects, self._key), self._headings)
        leaves = Leaves(statements.names, node, subject if isinstance(subject, Part) else None)
        writer = Writer(statements, grown, leaves, cites)
        whole = subject.of if isinstance(subject, _Table) else subject
        if isinstance(whole, Part):
            title, level = f"Whether {statements.of_part(whole)}", whole.level
        else:
            title = label_of(program, node) if isinstance(node, Decision | Step) else "The table"
            level = program.levels[whole]
        return Tree(
            key=self._keys[subject],
            node=subject if isinstance(subject, int) else None,
            title=f"{title}, by the table in {cite_all(cites)}" if isinstance(subject, _Table) else title,
            hint=node.words.hint if isinstance(node, Decision | Step) else "",
            each=level,
            cites=cites,
            steps=writer.steps(),
            only=writer.only(),
            rows=writer.rows(table_of) if grown.is_listed else (),
            notes=Notes(self._translation, draft, grown.case, statements, leaves, table_of).written(),
            meanings=tuple(statements.names.meanings()),
            means=part_check(subject) if isinstance(subject, Part) else None,
        )

    def _with_doubts(self, trees: dict[str, Tree]) -> dict[str, Tree]:
        """Tells each tree of the nearest outcomes that it rests on and whose own trees do not always settle them."""
        nothing: frozenset[NodeId] = frozenset()
        own = {tree.node: tree for tree in trees.values()}
        below: dict[NodeId | None, frozenset[NodeId]] = {}
        passed_on: dict[NodeId, frozenset[NodeId]] = {}
        for index in self._program.order:
            node = self._program.nodes[index]
            passed_on[index] = below[index] = nothing.union(*(passed_on[part] for part in inputs(node)))
            if isinstance(node, Decision) and index in own and (below[index] or own[index].may_be_unsettled):
                passed_on[index] = frozenset([index])
        return {
            key: replace(
                tree,
                doubts=tuple(Point(own[at].title, opens=(own[at].key,)) for at in sorted(below.get(tree.node, ()))),
            )
            for key, tree in trees.items()
        }


def _prover(program: Program, wanted: bool) -> Possible:
    """It is loaded only when a conflict turns up."""

    @cache
    def oracle() -> Possible:
        from ordc.backends.z3 import available

        if not wanted or not available():
            return lambda answers: True
        from ordc.backends.z3.oracle import Oracle

        return Oracle(program).possible

    return lambda answers: oracle()(answers)

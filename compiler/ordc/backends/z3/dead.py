"""Rules, table entries, exemptions and `apply:` lines that can never make a difference."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from ordc.backends.z3.decisions import unheld
from ordc.backends.z3.findings import Finding
from ordc.backends.z3.logic import TRUE, Formula, both, either, negated, some
from ordc.backends.z3.search import Search, Setting
from ordc.backends.z3.terms import Term, agree
from ordc.backends.z3.translation import Translation
from ordc.backends.z3.variables import TODAY
from ordc.base.diagnostics import cite
from ordc.base.words import listed
from ordc.explain.english import condition_words
from ordc.graph.analysis import ranked
from ordc.graph.nodes import Bar, Constant, Lookup, NodeId, Origin, Rule, Step, bars
from ordc.graph.program import Program

_MOST_CELLS = 500
"""In a larger table, only the rows and columns are tried."""


def dead_rules(version: Translation, key: str, setting: Setting) -> Iterator[Finding]:
    program, terms = version.program, version.terms
    node = program.decision(key)
    search = Search([(version, [program.outcomes[key], *(rule.condition for rule in node.rules)])], setting)
    outcome, held = terms[program.outcomes[key]], negated(unheld(node, terms))

    def never(*conditions: Formula) -> bool:
        return search.find(held, *conditions) is None

    for rule in node.rules:
        wins = _may(terms[rule.wins])
        gives = TRUE
        if node.combination in ("greatest", "least"):
            gives = either(outcome.unsettled, agree(terms[rule.value], outcome))
        subject = f'The rule for "{node.name}" in {cite(rule.origin.address)}'
        if not never(wins, gives):
            for origin, entry in _dead_entries(version, rule, search, both(held, wins)):
                sentence = f'The table for "{node.name}" in {cite(origin.address)} is never used where {entry}.'
                yield _finding(key, origin, "Dead table entry", sentence)
            continue
        others: Sequence[str] = ()
        if never(_may(terms[rule.condition])):
            why = "can never hold: no site meets its condition"
        elif never(_may(terms[rule.gate.test])):
            why = "can never hold: its provision is never in play"
        elif never(_may(terms[rule.holds])):
            why = "can never hold: whenever its condition is met, its provision is out of play"
        elif never(wins):
            rivals = (
                other
                for other in ranked(node, rule, upward=True)
                if not never(terms[rule.holds].true, terms[other.holds].true)
            )
            others = program.in_document_order(other.origin.address for other in rivals)
            why = f"can never win: whenever it holds, {listed([cite(at) for at in others], 'or')} outranks it"
        else:
            better = "more" if node.combination == "greatest" else "less"
            why = f"can never win: whenever it holds, another rule gives {better}"
        yield _finding(key, rule.origin, "Dead rule", f"{subject} {why}.")


def _may(term: Term) -> Formula:
    return negated(term.false)


def _dead_entries(version: Translation, rule: Rule, search: Search, wins: Formula) -> Iterator[tuple[Origin, str]]:
    program, table = version.program, version.program.nodes[rule.value]
    if not isinstance(table, Lookup) or rule.requirement is not None:
        return

    def unused(keys: Sequence[NodeId]) -> bool:
        return search.find(wins, *(_may(version.terms[key]) for key in keys)) is None

    cells = zip(product(*table.axes), (program.nodes[cell] for cell in table.cells), strict=True)
    filled = [keys for keys, cell in cells if not (isinstance(cell, Constant) and cell.value is None)]
    dead: list[tuple[NodeId, ...]] = [
        (key,) for key in dict.fromkeys(key for keys in filled for key in keys) if unused([key])
    ]
    if len(table.axes) > 1 and len(filled) <= _MOST_CELLS:
        live = [keys for keys in filled if not any((key,) in dead for key in keys)]
        dead += filter(unused, live)
    for keys in dead:
        yield program.nodes[keys[0]].origin, " and ".join(condition_words(program, key) for key in keys)


def bars_by_line(program: Program) -> Mapping[NodeId, list[Bar]]:
    """For each `exempt:` and `apply:` line, the bars that it sets or lifts on some provision."""
    found: dict[NodeId, list[Bar]] = defaultdict(list)
    for bar in dict.fromkeys(bar for gate in dict.fromkeys(program.gates.values()) for bar in bars(gate)):
        for line in (bar.line, *bar.lifts):
            found[line].append(bar)
    steps = ((index, node) for index, node in enumerate(program.nodes) if isinstance(node, Step))
    return {index: found[index] for index, node in steps if node.role in ("exempt", "apply")}


def dead_line(version: Translation, line: NodeId, own: Sequence[Bar], setting: Setting) -> Iterator[Finding]:
    program, terms, node = version.program, version.terms, version.program.nodes[line]
    search = Search([(version, [line, *(test for bar in own for test in (bar.passes, bar.clear))])], setting)
    holds = both(_may(terms[line]), program.effective.toordinal() <= TODAY if program.effective else TRUE)
    exempts = isinstance(node, Step) and node.role == "exempt"
    bites = some(negated(terms[bar.clear if exempts else bar.passes].true) for bar in own)
    if search.find(holds, bites if own else TRUE) is not None:
        return
    if search.find(holds) is None:
        why = "can never hold: no site meets its condition while it is in play"
    elif exempts:
        lifts = program.in_document_order(program.nodes[lift].origin.address for bar in own for lift in bar.lifts)
        why = f"can never win: whenever it holds, {listed([cite(at) for at in lifts], 'or')} lifts it"
    else:
        why = "is never needed: whenever it holds, there is nothing for it to lift"
    name = "exemption" if exempts else "apply: line"
    yield _finding(None, node.origin, f"Dead {name}", f"The {name} in {cite(node.origin.address)} {why}.")


def _finding(key: str | None, origin: Origin, title: str, sentence: str) -> Finding:
    return Finding("dead", key, (origin.address,), origin.span.line, title, sentence)

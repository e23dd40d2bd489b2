"""Puts the Python checker together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ordc.backends.checkers.packing import pack, to_run
from ordc.backends.checkers.python.embedding import support
from ordc.backends.checkers.python.expressions import Writer
from ordc.backends.checkers.python.layout import Layout
from ordc.backends.checkers.python.parameters import check, last_day_that_matters, parameter
from ordc.backends.checkers.python.statements import assignments
from ordc.backends.checkers.python.text import comment, indented, statement, string, strings
from ordc.backends.checkers.templating import fill, one_line
from ordc.base.diagnostics import cite
from ordc.graph.program import Program
from ordc.graph.values import DATE


def module(program: Program) -> str:
    layout = Layout(program)
    names, head = layout.names, Writer(layout, "")
    facts = [(replace(head, subject=names.facts[key]), program.fact(key)) for key in program.facts]
    body, last_day = assignments(layout), last_day_that_matters(program)
    needs = [head.needs, *(assignment.needs for assignment in body)]
    graph = replace(to_run(program), readings=(), relations=(), gaps=())
    renamed = {key: name for key, name in names.outcomes.items() if key != name}
    parts = {
        "title": _block(comment(", ".join(filter(None, [program.title, program.jurisdiction]))), 0),
        "attributes": _block(_attributes(layout)),
        "slots": _block(statement("__slots__ = ", f"({strings(['_variables', *names.outcomes.values()])},)")),
        "parameters": _block(line for fact in facts for line in parameter(*fact)),
        "respelled": [(string(key), name) for key, name in names.facts.items() if key != name],
        "renamed": [(string(key), name) for key, name in renamed.items()],
        "checks": _block(line for fact in facts for line in indented(check(*fact))),
        "effective": program.effective and head.literal(program.effective, DATE).text,
        "last_day": last_day and head.literal(last_day, DATE).text,
        "body": "\n\n".join(_block(assignment.lines) for assignment in body),
        "functions": {name: _block(lines, 0) for own in needs for name, lines in own.functions.items()}.values(),
        "keys": _table("_PARAMETERS", {name: key for key, name in names.facts.items()}),
        "outcome_keys": _table(
            "_ATTRIBUTES", {name: key for key, name in names.outcomes.items()} | {key: key for key in renamed}
        ),
        "packed": {"_PROGRAM": pack(graph, program), "_CALENDAR": pack(program.calendar, program)},
    }
    borrowed = {name: names.builtin(name) for name in ("date", "list", "locals", "str", "type")}
    constants = {name: lines for own in needs for name, lines in own.constants.items()}
    defaults = [constants.pop(name) for name in head.needs.constants if not name.startswith("_RATIO_")]
    return fill(
        "checker.py.jinja",
        program,
        **parts,
        **borrowed,
        aliases=sorted(names.aliases),
        early_constants=_block((line for lines in defaults for line in lines), 0),
        constants=_block((line for lines in constants.values() for line in lines), 0),
        support=support(),
    )


def _block(lines: Iterable[str], depth: int = 1) -> str:
    return "\n".join(indented(lines) if depth else lines)


def _table(name: str, entries: dict[str, str]) -> str:
    pairs = ", ".join(f"{string(key)}: {string(value)}" for key, value in entries.items())
    return _block(statement(f"{name}: dict[str, str] = ", f"{{{pairs}}}"), 0)


def _attributes(layout: Layout) -> Iterator[str]:
    for key, name in layout.names.outcomes.items():
        decision = layout.program.decision(key)
        unit = f", in {decision.type.unit.plural}" if decision.type.unit.plural else ""
        yield from statement(f"{name}: ", layout.names.annotation(decision.type))
        yield f'""{string(one_line(f"{decision.label}{unit} ({cite(decision.origin.address)})."))}""'

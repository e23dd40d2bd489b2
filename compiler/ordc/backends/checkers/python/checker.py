"""Puts the Python checker together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ordc.backends.checkers.packing import pack, to_run
from ordc.backends.checkers.python.deciding.passes import Passes
from ordc.backends.checkers.python.deciding.plan import Plan
from ordc.backends.checkers.python.embedding import interpreter, support
from ordc.backends.checkers.python.expressions import Writer
from ordc.backends.checkers.python.item_types import ItemTypes
from ordc.backends.checkers.python.layout import Layout
from ordc.backends.checkers.python.names import Names
from ordc.backends.checkers.python.parameters import check, last_day_that_matters, parameter
from ordc.backends.checkers.python.statements import assignments
from ordc.backends.checkers.python.text import comment, indented, statement, string, strings
from ordc.backends.checkers.templating import fill
from ordc.graph.nodes import Operation
from ordc.graph.operators import OPERATORS
from ordc.graph.program import Program
from ordc.graph.values import DATE


def module(program: Program) -> str:
    names = Names(program)
    layout, passes = Layout(program, names), Passes(Plan(program, names))
    head, types = Writer(layout, ""), ItemTypes(layout)
    facts = [(replace(head, subject=names.facts[key]), program.fact(key)) for key in program.facts]
    body, last_day = assignments(layout), last_day_that_matters(program)
    needs = [head.needs, *(assignment.needs for assignment in body), passes.states.writer.needs]
    renamed = {key: name for key, name in names.outcomes.items() if key != name}
    parameters = [line for fact in facts for line in parameter(*fact)]
    parameters += [line for key in program.lists for line in types.parameter(program.item_list(key))]
    early = [name for name in head.needs.constants if not name.startswith("_RATIO_")]
    closed_days = ["closed_days"] * _takes_closed_days(program)
    package, modules = interpreter()
    parts = {
        "title": _block(comment(", ".join(filter(None, [program.title, program.jurisdiction]))), 0),
        "attributes": _block(types.attributes("")),
        "item_types": _block(types.declarations()).rstrip(),
        "item_classes": [f"{name}{ending}" for name in types.classes.values() for ending in ("", "Outcomes")],
        "slots": _block(statement("__slots__ = ", f"({strings(['_variables', *names.outcomes.values()])},)")),
        "parameters": _block(parameters),
        "closed_days": closed_days,
        "left_to_decide": " or ".join(
            f"{name} is not _ABSENT" for name in [*map(names.facts.get, program.lists), *closed_days]
        ),
        "respelled": [(string(key), name) for key, name in names.facts.items() if key != name],
        "renamed": [(string(key), name) for key, name in renamed.items()],
        "checks": _block(line for fact in facts for line in indented(check(*fact))),
        "effective": program.effective and head.literal(program.effective, DATE).text,
        "last_day": last_day and head.literal(last_day, DATE).text,
        "body": "\n\n".join(_block(assignment.lines) for assignment in body),
        "work_out": _block(passes.function(), 0),
        "tables": _block([*_keys(program, names, closed_days), *passes.tables()], 0),
        "functions": {name: _block(lines, 0) for own in needs for name, lines in own.functions.items()}.values(),
        "packed": {
            "_PROGRAM": pack(to_run(program), program),
            "_CALENDARS": pack({"": program.calendar, **program.calendars}, program),
        },
        "modules": {name: f"r'''\n{text}'''" if "'''" not in text else repr(text) for name, text in modules.items()},
    }
    borrowed = {name: names.builtin(name) for name in ("date", "list", "locals", "str", "type")}
    constants = {name: lines for own in needs for name, lines in own.constants.items()}
    defaults = [constants.pop(name) for name in early]
    return fill(
        "checker.py.jinja",
        program,
        **parts,
        **borrowed,
        aliases=sorted(names.aliases),
        early_constants=_block((line for lines in defaults for line in lines), 0),
        constants=_block((line for lines in constants.values() for line in lines), 0),
        support=support(),
        package=package,
    )


def _block(lines: Iterable[str], depth: int = 1) -> str:
    return "\n".join(indented(lines) if depth else lines)


def _takes_closed_days(program: Program) -> bool:
    operators = (node.operator for node in program.nodes if isinstance(node, Operation))
    is_free = not any("closed_days" in keys for keys in (program.facts, program.lists, program.outcomes))
    return is_free and any(OPERATORS[operator].needs == "calendar" for operator in operators)


def _keys(program: Program, names: Names, others: list[str]) -> Iterator[str]:
    """The tables by which `evaluate` hands a site to `decide`, and reads the result."""
    keys = {name: key for key, name in names.facts.items()} | {name: name for name in others}
    spellings = {spelling: key for key, name in names.outcomes.items() for spelling in (name, key)}
    kinds = (f"{string(name)}: ({strings([key, program.decision(key).type.kind])})" for name, key in spellings.items())
    optional = (key for key in program.facts if program.fact(key).type.optional)
    pairs = (f"{string(name)}: {string(key)}" for name, key in keys.items())
    yield from statement("_PARAMETERS: dict[str, str] = ", f"{{{', '.join(pairs)}}}")
    yield from statement("_ATTRIBUTES: dict[str, tuple[str, str]] = ", f"{{{', '.join(kinds)}}}")
    yield from statement("_OPTIONAL: frozenset[str] = ", f"frozenset([{strings(optional)}])")
    yield from statement("_LISTS: frozenset[str] = ", f"frozenset([{strings(program.lists)}])")

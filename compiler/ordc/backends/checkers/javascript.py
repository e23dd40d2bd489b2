"""The JavaScript checker: the runtime in `runtime/js`, joined into one file around the packed ordinance.

All that can be put into English without the facts is put so here, by `english_data`.
"""

from __future__ import annotations

import json
import re
from functools import cache
from graphlib import TopologicalSorter

from ordc.backends.checkers.english import english_data
from ordc.backends.checkers.packing import pack, to_run
from ordc.backends.checkers.templating import RUNTIME, fill, one_line
from ordc.base import files, limits
from ordc.explain import answers
from ordc.explain.descriptions import describe_program
from ordc.graph import operators, units
from ordc.graph.given import CLOSED_DAYS
from ordc.graph.program import Program
from ordc.graph.values import DAY_NAMES, MONTH_NAMES
from ordc.run import results, shares
from ordc.run.facts import values as fact_values
from ordc.run.facts.items import MAX_ITEMS
from ordc.run.verdict import VERDICTS

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n+', re.M)
_EXPORTS = re.compile(r"^export (\{[^}]*\});\n", re.M)

_FAULTS = (
    operators.DATE_OUT_OF_RANGE,
    operators.DIVISION_BY_ZERO,
    operators.NUMBER_TOO_LONG,
    operators.PARTIAL_PERIOD,
    operators.PARTIAL_POWER,
)
_CONSTANTS = {
    "ANSWERS": fact_values.ANSWERS,
    "CLOSED_DAYS": CLOSED_DAYS,
    "DAYS": units.DAYS,
    "DAY_NAMES": DAY_NAMES,
    "FAULTS": dict(_FAULTS),
    "MAX_ITEMS": MAX_ITEMS,
    "NEVER_ADDED": tuple(sorted(shares._NEVER_ADDED)),
    "SELDOM_ADDED": tuple(sorted(shares._SELDOM_ADDED)),
    "VERDICTS": VERDICTS,
    "MAX_DIGITS": limits.MAX_DIGITS,
    "MAX_RESULT_DIGITS": limits.MAX_RESULT_DIGITS,
    "MEASURES": units.MEASURES,
    "MONTH_NAMES": MONTH_NAMES,
    "NUMBER": units.NUMBER,
    "PLAIN": files.PLAIN,
    "POINTS": answers.POINTS,
    "RATIO": units.RATIO,
    "SCHEMA": results.SCHEMA,
    "SHORT_UNITS": fact_values.SHORT_UNITS,
}
"""The interpreter's own tables and limits, so that the runtime need not repeat them."""


def module(program: Program) -> str:
    """An ES module."""
    packed = {
        "program": to_run(program),
        "derived": {"levels": program.levels, "summed": program.summed},
        "constants": _CONSTANTS,
        "english": english_data(program),
        "described": json.dumps(describe_program(program), separators=(",", ":")),
    }
    lines = pack(packed, program, brief=True)
    return fill("checker.js.jinja", program, title=title_of(program), packed=lines, runtime=_runtime())


def script(program: Program) -> str:
    """The same as a classic script, for pages opened from a file. It sets `globalThis.ordc[id]`."""
    name = json.dumps(program.id).replace("<", "\\u003c")
    body = _EXPORTS.sub(
        lambda found: f"(globalThis.ordc ??= Object.create(null))[{name}] = {found[1]};\n", module(program)
    )
    return f'(() => {{\n"use strict";\n{body}}})();\n'


@cache
def _runtime() -> str:
    """Each file after those that it imports, in one scope, and in ASCII, so that a page's encoding cannot matter."""
    sources = {path.name: path.read_text(encoding="utf-8") for path in sorted((RUNTIME / "js").glob("*.js"))}
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in sources.items()}).static_order()
    text = "\n".join(_IMPORT.sub("", sources[name]) for name in order if name != "packed.js")
    return _ascii(re.sub(r"^export (?!\{)", "", text, flags=re.M))


def _ascii(text: str) -> str:
    return re.sub(r"[^\0-~]", lambda found: json.dumps(found[0])[1:-1], text)


def title_of(program: Program) -> str:
    return _ascii(one_line(", ".join(filter(None, [program.title, program.jurisdiction])))).replace("<", "\\u003c")

"""The graph as a JSON file that loses nothing, and the program read back from one.

It is in networkx's node-link form. Besides, `graph.records` has every record of the program
once, after those that it holds. Reading needs no networkx.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from datetime import date, time
from fractions import Fraction
from hashlib import sha256
from typing import Any

from ordc.base.diagnostics import Diagnostic, SourceError, Span
from ordc.graph import calendar, given, nodes, program, units, values, wording
from ordc.graph.attributes import published
from ordc.graph.program import Program

FORMAT = 1

_RECORDS: Mapping[str, Callable[..., object]] = {
    "Span": Span,
    **{
        name: found
        for module in (calendar, given, nodes, program, units, values, wording)
        for name, found in vars(module).items()
        if isinstance(found, type) and is_dataclass(found)
    },
}
_WRITTEN: Mapping[str, Callable[[Any], object]] = {
    "number": Fraction, "date": date.fromisoformat, "time": time.fromisoformat,
}  # fmt: skip


def as_json(compiled: Program) -> str:
    import networkx

    rows = _Rows()
    graph = published(compiled)
    rows.write(compiled)
    graph.graph.update(format=FORMAT, records=rows.written)
    data = networkx.node_link_data(graph, edges="edges")
    data["graph"]["checksum"] = _checksum(data)
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace('},{"kind"', '},\n{"kind"') + "\n"


def from_json(text: str, path: str) -> Program:
    """Raises `SourceError`."""

    def refusal(cause: str) -> SourceError:
        help = "write it again from its source, with: ordc compile SOURCE --to json"
        return SourceError([Diagnostic("damaged-graph", f"{path} {cause}", help=help)])

    try:
        data = json.loads(text)
        if "ordinance" in data["graph"] and data["graph"].get("format") != FORMAT:
            raise refusal("was written by another release of ordc, and does not hold what this one needs")
        if data["graph"]["checksum"] != _checksum(data):
            raise refusal("is damaged, or was changed after it was written")
        made: list[object] = []
        for row in data["graph"]["records"]:
            made.append(_RECORDS[row["record"]](**{key: _read(cell, made) for key, cell in row["fields"].items()}))
        if not isinstance(made[-1], Program):
            raise TypeError
        return made[-1]
    except json.JSONDecodeError as cause:
        raise refusal(f"is damaged: its JSON breaks off or goes wrong at line {cause.lineno}") from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
        raise refusal("is not a graph that ordc wrote, or part of it is missing") from None


def _checksum(data: Mapping[str, Any]) -> str:
    """The same however the file is laid out, and after networkx has read and written it."""
    held = [
        {key: entry for key, entry in data["graph"].items() if key != "checksum"},
        sorted(data["nodes"], key=lambda node: node["id"]),
        sorted((edge["source"], edge["target"]) for edge in data["edges"]),
    ]
    return sha256(json.dumps(held, sort_keys=True).encode()).hexdigest()


class _Rows:
    def __init__(self) -> None:
        self.written: list[dict[str, object]] = []
        self._places: dict[int, int] = {}

    def write(self, value: Any) -> object:
        match value:
            case None | bool() | int() | str():
                return value
            case Fraction():
                return {"number": str(value)}
            case date() | time():
                return {type(value).__name__: value.isoformat()}
            case frozenset():
                return {"set": [self.write(member) for member in sorted(value)]}
            case Mapping():
                return {"table": [[key, self.write(entry)] for key, entry in value.items()]}
            case tuple() | list():
                return [self.write(member) for member in value]
        if id(value) not in self._places:
            held = ((field, getattr(value, field.name)) for field in fields(value))
            cells = {field.name: self.write(cell) for field, cell in held if cell is not field.default}
            self._places[id(value)] = len(self.written)
            self.written.append({"record": type(value).__name__, "fields": cells})
        return {"row": self._places[id(value)]}


def _read(cell: Any, made: list[object]) -> object:
    match cell:
        case list():
            return tuple(_read(member, made) for member in cell)
        case {"row": int(row)}:
            return made[row]
        case {"set": members}:
            return frozenset(_read(member, made) for member in members)
        case {"table": entries}:
            return {key: _read(entry, made) for key, entry in entries}
        case dict():
            ((form, text),) = cell.items()
            return _WRITTEN[form](text)
    return cell

"""Facts files in TOML, JSON and YAML."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ordc.base.diagnostics import Diagnostic, FactError, Span
from ordc.base.files import plain, read_text
from ordc.base.limits import MAX_FACT_FILE_BYTES, MAX_NESTING

_HOW = {
    "TOML": 'write one fact on a line, as in lot_area = "1.2 acres", with words in quotes',
    "JSON": 'write one object, as in {"lot_area": "1.2 acres"}',
    "YAML": "write one fact on a line, as in lot_area: 1.2 acres",
}
_FORMATS = {".toml": "TOML", ".json": "JSON", ".yaml": "YAML", ".yml": "YAML"}
_YAML_NULLS = ("", "~", "null", "Null", "NULL")
_MISREAD_AS_YAML = re.compile(r"(?:^|[:\[{,-]) *[“”„‘’]|[^\S \t\n]|^ *[\u2010\u2011\u2212]", re.M)
"""YAML would take such a quote, space or hyphen for part of a word, and find no fault."""
_MOST_MERGED = 1_000_000


def read_facts_file(path: Path) -> dict[str, Any]:
    """The names and values as written. Decimals stay text, so that no digit is lost."""
    text = read_text(path, FactError)
    if len(text) > MAX_FACT_FILE_BYTES:
        message = f"{path} is larger than the limit of {MAX_FACT_FILE_BYTES // 2**20} MB for a facts file"
        raise FactError([Diagnostic("too-large", message, help="for many sites, use ordc batch")])
    format = _FORMATS.get(path.suffix.lower()) or _guess_format(text)
    try:
        _check_depth(text)
        facts = _parsed(text, format) if text.strip() else {}
    except (ValueError, RecursionError) as cause:
        place = re.search(r"line (\d+),? column (\d+)", str(cause))
        span = Span(int(place[1]), int(place[2]), int(place[1]), int(place[2]) + 1) if place else None
        reason = re.sub(r":? \(?(?:at )?line \d+.*", "", str(cause), flags=re.S)
        reason = "it is nested too deeply" if isinstance(cause, RecursionError) else reason[:1].lower() + reason[1:]
        fault = Diagnostic("bad-facts", f"this cannot be read as {format}: {reason}", span, help=_HOW[format])
        raise FactError([fault], str(path), text.split("\n")) from None
    if not isinstance(facts, dict):
        raise FactError([Diagnostic("bad-facts", "this does not hold names with values", help=_HOW[format])], str(path))
    return facts


def placed_in(path: Path, error: FactError, overridden: Iterable[str] = ()) -> FactError:
    """The same faults, each pointing at the line of the file that names its fact."""
    lines = plain(read_text(path, FactError)).split("\n") if path.is_file() else []
    skipped = set(overridden)

    def place(fault: Diagnostic) -> Diagnostic:
        named = re.match(r'"([^"]+)"(?: of part "([^"]+)")?', fault.message)
        if not named or (named[1] in skipped and not named[2]):
            return fault
        start = _find(lines, named[2], 0) if named[2] else None
        return replace(fault, span=_find(lines, named[1], start.line - 1 if start else 0))

    faults = [place(fault) for fault in error.diagnostics]
    return FactError(faults, str(path) if any(fault.span for fault in faults) else "", lines)


def _find(lines: Sequence[str], name: str, start: int) -> Span | None:
    pattern = re.compile(rf"""^[^#]*?(?<!\w)({re.escape(plain(name))})["']?\s*[=:\]]""")
    for number, line in enumerate(lines[start:], start + 1):
        if found := pattern.search(line):
            return Span(number, found.start(1) + 1, number, found.end(1) + 1)
    return None


def _parsed(text: str, format: str) -> Any:
    """As it is written if that is sound, and otherwise with a word processor's quotes and spaces made plain."""
    parse = {"TOML": _toml, "JSON": _json, "YAML": _yaml}[format]
    if not (text.isascii() or (format == "YAML" and _MISREAD_AS_YAML.search(text))):
        with suppress(ValueError):
            return parse(text)
    return parse(plain(text))


def _guess_format(text: str) -> str:
    if text.lstrip().startswith("{"):
        return "JSON"
    return "TOML" if re.search(r"^[^#:\n]+=", text, re.M) else "YAML"


def _check_depth(text: str) -> None:
    depth = 0
    for bracket in re.findall(r"[][{}]", text):
        depth = max(0, depth + (1 if bracket in "[{" else -1))
        if depth > MAX_NESTING:
            raise ValueError(f"it is nested more than {MAX_NESTING} levels deep")


def _once_each(pairs: Iterable[tuple[Any, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if not isinstance(name, str):
            raise ValueError("a fact's name must be plain words")
        if name in found:
            raise ValueError(f'"{name}" is given twice')
        found[name] = value
    return found


def _toml(text: str) -> Mapping[str, Any]:
    return tomllib.loads(text, parse_float=lambda digits: digits.replace("_", ""))


def _json(text: str) -> Any:
    return json.loads(text, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_once_each)


def _yaml(text: str) -> Any:
    """Every scalar stays text, for YAML's own guesses would make a yes of "on" and an 8 of 010."""
    import yaml

    class Loader(yaml.BaseLoader):
        merged = 0

        def construct_scalar(self, node: Any) -> Any:
            return None if node.style is None and node.value in _YAML_NULLS else node.value

        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            own = _once_each(self.construct_pairs(node, deep))
            sources = own.pop("<<", [])
            for source in sources if isinstance(sources, list) else [sources]:
                if not isinstance(source, dict):
                    raise yaml.MarkedYAMLError(problem='"<<" takes names with values', problem_mark=node.start_mark)
                self.merged += len(source)
                if self.merged > _MOST_MERGED:
                    raise ValueError(f'"<<" copies more than {_MOST_MERGED:,} entries')
                own |= {name: value for name, value in source.items() if name not in own}
            return own

    try:
        return yaml.load(text.expandtabs(), Loader) or {}
    except yaml.MarkedYAMLError as cause:
        mark = cause.problem_mark
        raise ValueError(
            f"{cause.problem}" + (f" at line {mark.line + 1}, column {mark.column + 1}" if mark else "")
        ) from None
    except yaml.YAMLError as cause:
        raise ValueError(str(cause).splitlines()[0]) from None

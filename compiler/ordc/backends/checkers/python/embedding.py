"""Copies definitions out of ordc's own modules, with all that they use, so that a checker needs no ordc."""

from __future__ import annotations

import ast
import re
import textwrap
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

_PACKAGES = Path(__file__).parents[4]
_INNER_IMPORT = re.compile(r"^    from (ordc\.\S+) import (\w+)\n", re.M)


@dataclass(frozen=True, slots=True)
class _Module:
    lines: list[str]
    definitions: dict[str, ast.stmt]
    imports: dict[str, str]
    """For each imported name, its module; or "" where it is a module itself."""


@cache
def support() -> str:
    """`runtime/support.py` below its imports, with the interpreter in place of the import of it."""
    module = _module("ordc.backends.checkers.runtime.support")
    first = next(iter(module.definitions.values()))
    text = "\n".join(module.lines[first.lineno - 1 :])
    return _INNER_IMPORT.sub(lambda found: textwrap.indent(_with_needs(found[1], found[2]), "    "), text)


@cache
def _module(name: str) -> _Module:
    text = _PACKAGES.joinpath(*name.split(".")).with_suffix(".py").read_text(encoding="utf-8")
    module = _Module(text.rstrip().split("\n"), {}, {})
    for statement in ast.parse(text).body:
        match statement:
            case ast.Import(names):
                module.imports.update({alias.name: "" for alias in names})
            case ast.ImportFrom(str(source), names):
                module.imports.update({alias.name: source for alias in names})
            case ast.FunctionDef(defined) | ast.ClassDef(defined):
                module.definitions[defined] = statement
            case ast.Assign([ast.Name(defined)]) | ast.AnnAssign(ast.Name(defined)):
                module.definitions[defined] = statement
    return module


def _with_needs(home: str, root: str) -> str:
    homes: dict[str, str] = {}
    standard: dict[str, set[str]] = defaultdict(set, typing={"TypeAlias"})
    after: dict[str, dict[str, None]] = defaultdict(dict)
    pending = [(home, root)]
    for home, name in pending:
        module = _module(home)
        if name in module.definitions:
            if name not in homes:
                pending += [(home, used) for used in _names_used(module.definitions[name])]
            assert homes.setdefault(name, home) == home, f"{home} and {homes[name]} both define {name}"
        elif module.imports.get(name, "").startswith("ordc."):
            pending.append((module.imports[name], name))
            after[home][module.imports[name]] = None
        elif name in module.imports:
            standard[module.imports[name]].add(name)
    parts = [_imports(standard)]
    for home in TopologicalSorter(after).static_order():
        module = _module(home)
        parts += [_source(module, found) for name, found in module.definitions.items() if homes.get(name) == home]
    return "\n\n".join(parts) + "\n"


def _names_used(definition: ast.stmt) -> list[str]:
    names = [node for node in ast.walk(definition) if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return sorted({node.id for node in names} - (own if isinstance(definition, ast.FunctionDef) else set()))


def _source(module: _Module, definition: ast.stmt) -> str:
    match definition:
        case ast.Assign([ast.Name(alias)], ast.Name(meaning)) if not alias.isupper():
            # Inside a function, a type checker would take this for a variable.
            return f"{alias}: TypeAlias = {meaning}"
    first = min(part.lineno for part in (definition, *getattr(definition, "decorator_list", ())))
    text = "\n".join(module.lines[first - 1 : definition.end_lineno])
    # `dataclass` fails unless a class's module is in `sys.modules`, and a checker loaded by its path may not be.
    return f'{text}\n\n    __module__ = "dataclasses"' if text.startswith("@dataclass") else text


def _imports(standard: dict[str, set[str]]) -> str:
    lines = [f"import {name}" for name in sorted(standard.pop("", ()))]
    for source, names in sorted(standard.items()):
        lines.append(f"from {source} import {', '.join(sorted(names, key=lambda name: (not name.isupper(), name)))}")
    # Where only annotations use a name, a linter takes them to mean the checker's own import of it.
    return "\n".join(line + "  # noqa: F401" * (line.split()[1] in ("collections.abc", "typing")) for line in lines)

"""Copies code out of ordc's own modules, so that a checker needs no ordc."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGES = Path(__file__).parents[4]
_RUNTIME = "ordc.backends.checkers.runtime"
_SUPPORT = ("errors", "numbers", "evaluating", "deciding", "sites", "absences", "settling", "entries", "interpreting")
"""The modules that a checker holds as its own code, in this order."""
_ENTRIES = ((f"{_RUNTIME}.engine", "Engine"), (f"{_RUNTIME}.operating", "operate"))
"""What those ask of the interpreter."""


@dataclass(frozen=True, slots=True)
class _Module:
    lines: list[str]
    definitions: dict[str, ast.stmt]
    imports: dict[str, tuple[str, str]]
    """For each imported name, the module that it is taken from ("" for a plain `import`) and its name there."""


@cache
def support() -> str:
    """Each module below its imports."""
    modules = (_module(f"{_RUNTIME}.{name}") for name in _SUPPORT)
    return "\n\n\n".join("\n".join(module.lines[_first_line(module) :]).strip() for module in modules)


@cache
def interpreter() -> tuple[str, dict[str, str]]:
    """The name of a private package, and the text of its modules: ordc's own, cut down to what a checker uses."""
    used: dict[str, set[str]] = defaultdict(set)
    pending = list(_ENTRIES)
    for home, name in pending:
        if name not in used[home]:
            used[home].add(name)
            pending += _needs(home, name)
    texts = {home.removeprefix("ordc"): _cut_down(_module(home), used[home]) for home in sorted(used)}
    package = f"_ordc_{sha256(repr(texts).encode()).hexdigest()[:12]}"
    return package, {
        package + name: re.sub(r"^( *from )ordc(?=[. ])", rf"\1{package}", text, flags=re.M)
        for name, text in texts.items()
    }


def _path(name: str) -> Path:
    path = _PACKAGES.joinpath(*name.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _module(name: str) -> _Module:
    text = _path(name).read_text(encoding="utf-8")
    module = _Module(text.rstrip().split("\n"), {}, {})
    for statement in ast.parse(text).body:
        match statement:
            case ast.Import(names) | ast.ImportFrom(names=names):
                source = getattr(statement, "module", "")
                module.imports.update({alias.asname or alias.name: (source, alias.name) for alias in names})
            case ast.FunctionDef(defined) | ast.ClassDef(defined) | ast.AnnAssign(ast.Name(defined)):
                module.definitions[defined] = statement
            case ast.Assign([target]):
                module.definitions.update(
                    {node.id: statement for node in ast.walk(target) if isinstance(node, ast.Name)}
                )
    return module


def _needs(home: str, name: str) -> Iterator[tuple[str, str]]:
    """The names, each with its module, that one name cannot do without."""
    module = _module(home)
    source, original = module.imports.get(name, ("", ""))
    if source.startswith("ordc.") and not _path(f"{source}.{original}").exists():
        yield source, original
    if (definition := module.definitions.get(name)) is None:
        return
    for node in ast.walk(definition):
        match node:
            case ast.Name(used) if used in module.definitions or used in module.imports:
                yield home, used
            case ast.Attribute(ast.Name(owner), used) if owner in module.imports:
                inner = ".".join(module.imports[owner])
                if inner.startswith("ordc.") and _path(inner).exists():
                    yield inner, used
            case ast.ImportFrom(str(inner), names) if home.startswith(_RUNTIME):
                yield from ((inner, alias.name) for alias in names)


def _cut_down(module: _Module, names: set[str]) -> str:
    imports: dict[str, list[str]] = defaultdict(list, __future__=["annotations"])
    for name, (source, original) in module.imports.items():
        if name in names:
            imports[source].append(name if name == original else f"{original} as {name}")
    head = [f"{f'from {source} ' if source else ''}import {', '.join(taken)}" for source, taken in imports.items()]
    kept = dict.fromkeys(definition for name, definition in module.definitions.items() if name in names)
    texts = ("\n".join(module.lines[_start(definition) : definition.end_lineno]) for definition in kept)
    return "\n\n".join(["\n".join(head), *texts]) + "\n"


def _start(definition: ast.stmt) -> int:
    return min(part.lineno for part in (definition, *getattr(definition, "decorator_list", ()))) - 1


def _first_line(module: _Module) -> int:
    """Of the first definition, or of the comment above it."""
    line = _start(next(iter(module.definitions.values())))
    while module.lines[line - 1].startswith("#") or not module.lines[line - 1]:
        line -= 1
    return line

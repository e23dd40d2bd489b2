"""The scripts that pages load. All are classic scripts, since a page opened from a file can load no module."""

from __future__ import annotations

import json
import re
from graphlib import TopologicalSorter

from ordc.backends.checkers.javascript import script
from ordc.base.bundled import data_folder
from ordc.outputs.site.interview import guide
from ordc.outputs.site.volume import Volume
from ordc.outputs.site.words import words_data

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";$', re.M)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|class|function) (\w+))", re.M)
_ENTRIES = {"interview.js": "check", "compare.js": "compare", "answers.js": "for_trees"}


def scripts(volume: Volume) -> dict[str, str]:
    """An ordinance's data, by file name."""
    files = {"words.js": f"published.provideWords({_json(words_data(volume))});\n"}
    if volume.program.outcomes:
        files["checker.js"] = script(volume.program)
        files["guide.js"] = f"published.guides.push({_json(guide(volume))});\n"
    return files


def interview_assets() -> dict[str, str]:
    """The interview's modules as one script for each page, and the letter that it prints, by file name."""
    report = data_folder("site") / "report"
    letter = {name: (report / name).read_text(encoding="utf-8") for name in ("letter.js", "printed.css")}
    return letter | {name: joined(entry) for name, entry in _ENTRIES.items()}


def joined(entry: str) -> str:
    """A module of `site/interview` and all that it imports, each in a scope of its own. It evaluates to the exports."""
    imports: dict[str, list[str]] = {}
    for name in (pending := [entry]):
        imports[name] = [found[2] for found in _IMPORT.finditer(_source(name))]
        pending += [each for each in imports[name] if each not in pending]
    modules = "".join(map(_scoped, TopologicalSorter(imports).static_order()))
    return f'(() => {{\n"use strict";\nconst modules = {{}};\n{modules}return modules.{entry};\n}})();\n'


def _scoped(name: str) -> str:
    exports = ", ".join(found[2] for found in _EXPORT.finditer(_source(name)))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(r"const \1 = modules.\2;", _source(name)))
    return f"modules.{name} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"


def _source(name: str) -> str:
    return (data_folder("site") / "interview" / f"{name}.js").read_text(encoding="utf-8")


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))

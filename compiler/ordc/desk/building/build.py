"""From the page's sources and the pinned packages to a folder that any web server can host."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from ordc.base.bundled import data_folder
from ordc.base.limits import MAX_FILE_BYTES
from ordc.base.scratch import scratch_folder
from ordc.desk.building.fetching import Report, cached, digest, node_packages, run, tool, wheels
from ordc.desk.building.packing import Entry, files_in, own_files, wheel_files, words_of_site, zipped
from ordc.outputs.site.folder import files_made, install

_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_STANDARD = "python_stdlib.zip"
_NODE_HELP = "it needs Node.js 20 or later"
_EXAMPLES = (("site", "starter.ord"), ("ordinances", "bellevue.ord"), ("ordinances", "somerset.ord"))


def build(folder: Path, report: Report = lambda news: None) -> int:
    """Returns its size in bytes. Raises `OrdcError`, and then leaves `folder` as it was.

    All but the page and its service worker lie in folders named after their contents, so no cache can go stale.
    """
    files_made(folder)
    packages, own = node_packages(report), own_files()
    pyodide = packages / "node_modules" / "pyodide"
    archives = {f"{name}.zip": _archive(fetched, words_of_site(own)) for name, fetched in wheels(report).items()}
    report("Building the page.")
    libraries = {"core.zip": archives["core.zip"], _STANDARD: (pyodide / _STANDARD).read_bytes()}
    archives |= _precompiled(libraries, packages) | _precompiled({"ordc.zip": zipped(own)}, packages)
    files = _named("pyodide", [(name, (pyodide / name).read_bytes()) for name in _OF_PYODIDE])
    files |= _named("examples", [(name, (data_folder(place) / name).read_bytes()) for place, name in _EXAMPLES])
    for name, data in archives.items():
        files |= _named(Path(name).stem, [(name, data)])
    with scratch_folder() as scratch:
        sources, built = Path(scratch, "sources"), Path(scratch, "built")
        shutil.copytree(
            data_folder("site") / "desk", sources, ignore=lambda *_: ["node_modules"], copy_function=shutil.copyfile
        )
        files |= _page(sources, packages, files)
        for name, data in files.items():
            (built / name).parent.mkdir(parents=True, exist_ok=True)
            (built / name).write_bytes(data)
        install(built, folder)
    return sum(map(len, files.values()))


def _named(kind: str, entries: list[Entry]) -> dict[str, bytes]:
    folder = f"{kind}-{digest(data for _, data in entries)}"
    return {f"{folder}/{name}": data for name, data in entries}


def _archive(fetched: list[Path], wanted: frozenset[str]) -> bytes:
    def fill(folder: Path) -> None:
        (folder / "all.zip").write_bytes(zipped(entry for wheel in fetched for entry in wheel_files(wheel, wanted)))

    names = [wheel.name for wheel in fetched]
    names += sorted(wanted) if any("material" in name for name in names) else []
    key = digest([Path(__file__).with_name("packing.py").read_bytes(), " ".join(names).encode()])
    return (cached(f"packed-{key}", fill) / "all.zip").read_bytes()


def _precompiled(archives: Mapping[str, bytes], packages: Path) -> dict[str, bytes]:
    script, runner = Path(__file__).with_name("bytecode.py"), data_folder("site") / "desk" / "precompile.mjs"

    def fill(folder: Path) -> None:
        for name, data in archives.items():
            (folder / name).write_bytes(data)
        run([tool("node"), runner, packages, script, *archives], folder, "Pyodide could not be run", _NODE_HELP)

    folder = cached(f"compiled-{digest([packages.name.encode(), script.read_bytes(), *archives.values()])}", fill)
    return {name: (folder / name).read_bytes() for name in archives}


def _page(sources: Path, packages: Path, files: Mapping[str, bytes]) -> dict[str, bytes]:
    places = {Path(name).name: {"path": name, "size": len(data)} for name, data in files.items()}
    page = _named("page", _bundled(sources, packages, "page", {"files": places, "largestFile": MAX_FILE_BYTES}))
    folder = next(iter(page)).partition("/")[0]
    index = (sources / "index.html").read_text(encoding="utf-8").replace("PAGE/", f"{folder}/")
    kept = {"kept": [*files, *page], "name": digest([index.encode()])}
    root = dict(_bundled(sources, packages, "offline", kept))
    return page | root | {"index.html": index.encode(), "licenses.txt": b"\n\n".join(_licenses(packages))}


def _bundled(sources: Path, packages: Path, part: str, facts: object) -> list[Entry]:
    output = sources.parent / part
    command: list[str | Path] = [tool("node"), "bundle.mjs", packages, part, output, json.dumps(facts)]
    run(command, sources, "esbuild could not bundle the page", _NODE_HELP)
    return list(files_in(output))


def _licenses(packages: Path) -> Iterator[bytes]:
    yield b"The desk holds the packages below. Each Python package has its license inside its .zip."
    yield b"pyodide\nMozilla Public License 2.0, with CPython under the PSF license. Source: github.com/pyodide/pyodide"
    for name in json.loads((packages / "package.json").read_bytes())["dependencies"]:
        yield from (f"{name}\n".encode() + file.read_bytes() for file in packages.glob(f"node_modules/{name}/LICENSE"))

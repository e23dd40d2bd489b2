"""Fetches the page's pinned packages with the user's own npm and pip, and keeps them for the next build."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ordc.base.bundled import cache_folder, data_folder
from ordc.base.diagnostics import Diagnostic, OrdcError
from ordc.base.scratch import scratch_folder

Report = Callable[[str], None]

_PATIENCE = 900
"""Seconds, for one run of a tool."""
_NEEDS_NETWORK = "the first build fetches about 50 MB, so check the network and {}'s proxy settings, and try again"


def digest(parts: Iterable[bytes]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part).digest())
    return whole.hexdigest()[:12]


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder that `fill` writes once. It is there whole or not at all, even if two builds run together."""
    try:
        folder = cache_folder() / "desk" / name
        if not folder.is_dir():
            folder.parent.mkdir(exist_ok=True)
            with scratch_folder(folder.parent) as scratch:
                (fresh := Path(scratch, name)).mkdir()
                fill(fresh)
                with suppress(OSError):
                    fresh.rename(folder)
            folder.stat()
    except (OSError, RuntimeError) as cause:
        message = f"cannot keep the desk's packages in ordc's cache: {cause}"
        raise OrdcError([Diagnostic("unwritable-file", message, help="check that the disk has room")]) from None
    return folder


def tool(name: str) -> str:
    if found := shutil.which(name):
        return found
    message = f"building the desk needs {name}, which is not installed"
    help = "install Node.js 20 or later, which includes npm; those who only use the desk need nothing"
    raise OrdcError([Diagnostic("missing-tool", message, help=help)])


def run(command: Sequence[str | Path], folder: Path, failure: str, help: str) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired:
        said = f"it had not finished after {_PATIENCE // 60} minutes"
    else:
        if not done.returncode:
            return
        said = "\n  ".join(["it said:", *done.stderr.strip().splitlines()[-6:]])
    raise OrdcError([Diagnostic("build-failed", f"{failure}; {said}", help=help)])


def node_packages(report: Report) -> Path:
    """The folder whose `node_modules` holds Pyodide, CodeMirror and esbuild."""
    pins = (data_folder("site") / "desk" / "package.json").read_bytes()

    def fill(folder: Path) -> None:
        command = [tool("npm"), "install", "--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
        report("Fetching Pyodide and CodeMirror with npm.")
        (folder / "package.json").write_bytes(pins)
        run(command, folder, "npm could not fetch the desk's packages", _NEEDS_NETWORK.format("npm"))

    return cached(f"npm-{digest([pins])}", fill)


def wheels(report: Report) -> dict[str, list[Path]]:
    """By the archive that they go into."""
    pins = tomllib.loads((data_folder("site") / "desk" / "wheels.toml").read_text(encoding="utf-8"))

    def fetch(archive: str, wanted: list[str]) -> list[Path]:
        def fill(folder: Path) -> None:
            report(f"Fetching the {archive} wheels with pip.")
            command = [*_pip(), "download", "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"]
            command += [f"--python-version={pins['python']}", *(f"--platform={each}" for each in pins["platforms"])]
            run([*command, *wanted], folder, "pip could not fetch the desk's wheels", _NEEDS_NETWORK.format("pip"))

        key = digest(each.encode() for each in (pins["python"], *pins["platforms"], *wanted))
        return sorted(cached(f"wheels-{key}", fill).glob("*.whl"))

    return {archive: fetch(archive, wanted) for archive, wanted in pins["archives"].items()}


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if found := shutil.which("pip3") or shutil.which("pip"):
        return [found]
    message = "building the desk needs pip, which is not installed"
    raise OrdcError([Diagnostic("missing-tool", message, help="add it with: python -m ensurepip")])

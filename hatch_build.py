"""Adds `site/` and generates `ordc.checkers` whenever a wheel is built, from a checkout, an sdist or a git URL."""

import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CheckersHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        packages = Path(self.root) / "compiler"
        sys.path.insert(0, str(packages))
        from ordc.backends.checkers.bundled import write_checkers

        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            # An editable install reads the checkout, where git ignores them.
            write_checkers(packages / "ordc" / "checkers")
        else:
            # Forcing the whole folder in would take any packages that npm has installed there.
            site = Path(self.root) / "site"
            for path in site.rglob("*"):
                if path.is_file() and "node_modules" not in (inner := path.relative_to(site)).parts:
                    build_data["force_include"][str(path)] = f"ordc/_data/site/{inner.as_posix()}"
            for path in write_checkers(Path(self._scratch.name)):
                build_data["force_include"][str(path)] = f"ordc/checkers/{path.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

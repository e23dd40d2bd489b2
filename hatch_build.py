"""Generates `ordc.checkers` whenever a wheel is built, from a checkout, an sdist or a git URL."""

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
            for path in write_checkers(Path(self._scratch.name)):
                build_data["force_include"][str(path)] = f"ordc/checkers/{path.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

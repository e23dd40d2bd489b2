from importlib import import_module, invalidate_caches, reload
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from ordc.cli import group

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "design.md").is_file():
        pytest.skip("../shared, which holds the official texts, cases and corpus, is absent")
    return SHARED


@pytest.fixture(scope="session")
def bundled_checkers():
    """`ordc.checkers`, generated afresh: a checkout has none, or has those of its last install."""
    package = import_module("ordc.checkers")
    for path in import_module("ordc.backends.checkers.bundled").write_checkers(Path(package.__file__).parent):
        invalidate_caches()
        if path.suffix == ".py":
            reload(import_module(f"ordc.checkers.{path.stem}"))
    return package


@pytest.fixture(scope="session")
def ordc():
    def run(*arguments, input=None):
        runner = CliRunner(env={"COLUMNS": "100"})
        return runner.invoke(group, [str(argument) for argument in arguments], input=input, catch_exceptions=False)

    return run

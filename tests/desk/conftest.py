import shutil

import pytest


@pytest.fixture(scope="session")
def built(ordc, tmp_path_factory):
    """Under a prefix, as a town would host it. The first build on a machine fetches its packages."""
    if not shutil.which("npm"):
        pytest.skip("there is no npm on the PATH")
    folder = tmp_path_factory.mktemp("web") / "town" / "desk"
    done = ordc("desk", "-o", folder)
    assert done.exit_code == 0, done.output
    return folder

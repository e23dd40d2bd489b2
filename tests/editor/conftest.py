import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def fences():
    return Path(__file__).with_name("fences.ord").read_text(encoding="utf-8")


@pytest.fixture
def saved(tmp_path):
    def save(content, name="fences.ord"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def code(tmp_path):
    """Two chapters; and another government's source, which uses one of them."""
    return shutil.copytree(Path(__file__).with_name("code"), tmp_path / "code")

"""All that programs could see of the first release is still there. Later releases may add to it."""

import io
import json
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from released import surface

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RELEASE = "6483355"
RECORD = json.loads((HERE / "surface.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def released_files(tmp_path_factory):
    command = ["git", "archive", RELEASE, *surface.FOLDERS]
    done = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True)
    if not done or done.returncode:
        pytest.skip(f"the history, which holds the files of release {RELEASE}, is absent")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.mark.parametrize("area", surface.AREAS, ids=lambda area: area.__name__)
def test_nothing_released_is_lost(area, released_files, monkeypatch, request):
    if area is surface.bundled_checkers:
        request.getfixturevalue("bundled_checkers")
    if area is surface.javascript and not shutil.which("node"):
        pytest.skip("Node.js is absent")
    monkeypatch.chdir(released_files)
    now = surface.observe(area)
    lost = {name: sorted(set(words) - set(now.get(name, ()))) for name, words in RECORD[area.__name__].items()}
    assert not {name: words for name, words in lost.items() if words}


def test_every_released_diagnostic_code_is_still_given():
    code = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "compiler").rglob("*.py"))
    released = (HERE / "codes.txt").read_text(encoding="utf-8").split()
    assert set(released) - set(re.findall(r'"([a-z-]+)"', code)) == set()
